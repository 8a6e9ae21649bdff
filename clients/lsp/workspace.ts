// Decides which root an editor's folders and documents belong to. A folder's root is the one that the
// command line would find there, so both share a daemon.
import path from 'node:path';
import { fileOf, pathInside, realPathOf } from '../../server/lsp/common/uris.ts';
import { unique } from '../../server/model/collections.ts';
import { UserError } from '../../server/model/errors.ts';
import { findRoot } from '../../server/workspace/root.ts';

export class Workspace {
  private readonly explicitRoot: string | undefined;
  /** Roots by the folder as the editor spells it. */
  private readonly folders = new Map<string, string>();
  /** Whether the editor named its folders. One that did not gets a folder for each place where it opens a file. */
  private hasFolders = false;

  constructor(explicitRoot: string | undefined) {
    this.explicitRoot = explicitRoot;
  }

  /** Throws a `UserError` if the folder cannot be served. */
  add(uri: string): void {
    const folder = fileOf(uri);
    if (folder === undefined) return;
    this.hasFolders = true;
    this.folders.set(folder, findRoot(this.explicitRoot, folder));
  }

  remove(uri: string): void {
    this.folders.delete(fileOf(uri) ?? '');
  }

  roots(): string[] {
    return unique(this.folders.values());
  }

  foldersOf(root: string): string[] {
    return [...this.folders].flatMap(([folder, each]) => (each === root ? folder : []));
  }

  /** The innermost root that holds a document. */
  rootOf(uri: unknown): string | undefined {
    const file = fileOf(uri);
    if (file === undefined) return undefined;
    const real = realPathOf(file);
    return this.roots()
      .filter((root) => pathInside(root, real) !== undefined)
      .toSorted((a, b) => b.length - a.length)[0];
  }

  /**
   * Gives a document a root of its own where none would index it: when the editor has no folders, or when
   * it lies in a repository nested in a folder. Any other file, such as a library's, stays unserved.
   */
  adopt(uri: unknown): void {
    const file = fileOf(uri);
    if (file === undefined) return;
    const outer = this.rootOf(uri);
    const directory = path.dirname(file);
    if (outer === undefined && !this.hasFolders) this.adoptDirectory(directory);
  }

  /** Serves the working directory, for a question about no document from an editor with no folder. */
  adoptWorkingDirectory(): void {
    if (!this.hasFolders && this.folders.size === 0) this.adoptDirectory(process.cwd());
  }

  private adoptDirectory(directory: string): void {
    try {
      this.folders.set(directory, findRoot(this.explicitRoot, directory));
    } catch (error) {
      // A stray file in the home directory is nothing to complain about.
      if (!(error instanceof UserError)) throw error;
    }
  }
}
