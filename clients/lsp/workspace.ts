// Decides which root an editor's folders and documents belong to. A folder's root is the one that the
// command line would find there, so both share a daemon.
import fs from 'node:fs';
import path from 'node:path';
import { fileOf, pathInside, realPathOf } from '../../server/lsp/common/uris.ts';
import { unique } from '../../server/model/collections.ts';
import { UserError } from '../../server/model/errors.ts';
import { enclosingRepository, findRoot } from '../../server/workspace/root.ts';

export class Workspace {
  /** Roots by the folder as the editor spells it. */
  private readonly folders = new Map<string, string>();
  /** The same for directories that are served only because a document is there. */
  private readonly adopted = new Map<string, string>();
  private hasFolders = false;

  constructor(private readonly explicitRoot: string | undefined) {}

  /** Throws a `UserError` if the folder cannot be served. */
  add(uri: string): void {
    const folder = fileOf(uri);
    if (folder === undefined) return;
    this.hasFolders = true;
    this.folders.set(folder, findRoot(this.explicitRoot, folder));
  }

  remove(uri: string): void {
    const folder = fileOf(uri) ?? '';
    const root = this.folders.get(folder);
    this.folders.delete(folder);
    if (root === undefined || [...this.folders.values()].includes(root)) return;
    for (const [directory, nested] of this.adopted) if (holds(root, nested)) this.adopted.delete(directory);
  }

  roots(): string[] {
    return unique([...this.folders.values(), ...this.adopted.values()]);
  }

  foldersOf(root: string): string[] {
    return [...this.folders, ...this.adopted].flatMap(([folder, each]) => (each === root ? folder : []));
  }

  /** The innermost root that holds a document. */
  rootOf(uri: string): string | undefined {
    const file = fileOf(uri);
    if (file === undefined) return undefined;
    const real = realPathOf(file);
    const holders = this.roots().filter((root) => holds(root, real));
    return holders.toSorted((a, b) => b.length - a.length)[0];
  }

  /**
   * Gives a document a root where none would index it: in an editor with no folders, or in a submodule or
   * a linked work tree inside a folder. Any other file, such as a library's, stays unserved.
   */
  adopt(uri: string): void {
    const file = fileOf(uri);
    if (file === undefined) return;
    const outer = this.rootOf(uri);
    const directory = path.dirname(file);
    if (outer === undefined ? !this.hasFolders : isLeftOut(outer, directory)) this.adoptDirectory(directory);
  }

  /** Serves the working directory, for a question about no document from an editor with no folder. */
  adoptWorkingDirectory(): void {
    if (!this.hasFolders && this.adopted.size === 0) this.adoptDirectory(process.cwd());
  }

  private adoptDirectory(directory: string): void {
    try {
      this.adopted.set(directory, findRoot(this.explicitRoot, directory));
    } catch (error) {
      // A stray file in the home directory is nothing to complain about.
      if (!(error instanceof UserError)) throw error;
    }
  }
}

const holds = (directory: string, file: string): boolean => pathInside(directory, file) !== undefined;

/** Whether a directory is in a nested repository that a root does not read. A plain folder reads its clones. */
function isLeftOut(root: string, directory: string): boolean {
  const nested = enclosingRepository(realPathOf(directory));
  if (nested === undefined || holds(nested, root)) return false;
  return enclosingRepository(root) !== undefined || !fs.statSync(path.join(nested, '.git')).isDirectory();
}
