// The only way in which resolution reads other files. Every look-up is recorded, failed ones too,
// since a new file or export repairs an old import. A declaration that a look-up returns may be
// read freely, with its parents and its expressions: the look-up's key covers all of those.
import type { Graph } from '../graph/graph.ts';
import type { Decl, SourceFile } from '../graph/source-file.ts';
import { flatMap } from '../model/collections.ts';
import { baseOf, dirOf } from '../model/paths.ts';
import { Key } from './keys.ts';
import type { Memo } from './memo.ts';

export class View {
  private readonly graph: Graph;
  private readonly language: string;
  private readonly memo: Memo;

  constructor(graph: Graph, language: string, memo: Memo) {
    this.graph = graph;
    this.language = language;
    this.memo = memo;
  }

  /** A source file of this language, or a model of its standard library. */
  file(path: string): SourceFile | undefined {
    this.memo.record(Key.file(path));
    const source = this.graph.entries.get(path)?.source;
    return source?.language === this.language ? source : undefined;
  }

  /** Whether the view has source or config at a path, even a file that was skipped. */
  exists(path: string): boolean {
    this.memo.record(Key.file(path));
    return this.graph.entries.get(path)?.isCode ?? false;
  }

  /** Whether the view has a file of any kind at a path. */
  hasFile(path: string): boolean {
    this.memo.record(Key.file(path));
    return this.graph.entries.has(path);
  }

  /** The text of a config file. */
  text(path: string): string | undefined {
    this.memo.record(Key.text(path));
    return this.graph.configText(path);
  }

  /** The paths directly in a directory, sorted. */
  pathsIn(dir: string): string[] {
    this.memo.record(Key.directory(dir));
    return flatMap(this.graph.candidates('directory', dir), ({ path }) => (dirOf(path) === dir ? path : []));
  }

  /** The paths whose last segment is `name`, sorted. */
  pathsNamed(name: string): string[] {
    this.memo.record(Key.baseName(name));
    return flatMap(this.graph.candidates('baseName', name), ({ path }) => (baseOf(path) === name ? path : []));
  }

  /** The declarations of a name that are written directly in another. */
  child(parent: Decl, name: string): readonly Decl[] {
    this.memo.record(Key.child(parent, name));
    return parent.file.childrenNamed(parent, name);
  }

  /** All declarations written directly in another. Depends on each of them, so prefer `child`. */
  children(parent: Decl): readonly Decl[] {
    this.memo.record(Key.children(parent));
    return parent.file.childrenOf(parent);
  }

  /** The declarations that publish a key, by path; with `dir`, only those of files directly in it. */
  published(key: string, dir?: string): Decl[] {
    this.memo.record(dir === undefined ? Key.published(this.language, key) : Key.publishedIn(dir, key));
    const found: Decl[] = [];
    for (const { source } of this.graph.candidates('published', key)) {
      if (source!.language !== this.language || (dir !== undefined && dirOf(source!.path) !== dir)) continue;
      for (const decl of source!.publishedAs(key)) found.push(decl);
    }
    return found;
  }

  /** Tells the user about a fault in a config file. */
  report(file: string, message: string): void {
    this.memo.report({ file, message });
  }
}
