// The only way in which resolution reads other files. Every look-up is recorded, failed ones too,
// since a new file or export repairs an old import. A declaration that a look-up returns may be
// read freely, with its parents and its expressions: the look-up's key covers all of those.
// A path may pass through symbolic links. It is recorded and answered as the real one.
//
// What is installed is reached by path alone, since an index would show whatever else happens to be loaded.
import { createHash } from 'node:crypto';
import type { Entry } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, NONE } from '../../model/collections.ts';
import { compareText } from '../../model/hash.ts';
import type { FolderInput } from '../../model/input.ts';
import { realPath } from '../../model/links.ts';
import { ancestorsOf, baseOf, dirOf, isInstalled, joinPath } from '../../model/paths.ts';
import { SCHEMA, SchemaKey } from '../../model/schema.ts';
import { Key } from './keys.ts';
import { linksOf, type GraphLinks } from './links.ts';
import { NOT_LOADED, type Memo } from './memo.ts';

/** The files that a first question has not needed yet. The graph has their paths and nothing else. */
export interface Unparsed {
  has(path: string): boolean;
  /** Those that may publish a key. */
  publishing(family: string, key: string, dir?: string): readonly string[];
}

/** What has been loaded during one update, and what was found missing. */
export class Arrivals {
  readonly entries = new Map<string, Entry>();
  readonly missed = new Set<string>();
  /** The derived files that were missed. */
  readonly drafts = new Map<string, { text: string; stamp: string }>();

  constructor(readonly unparsed?: Unparsed) {}

  takeMissed(): string[] {
    const paths = [...this.missed];
    this.missed.clear();
    return paths;
  }
}

export class View {
  private readonly graph: Graph;
  private readonly family: string;
  private readonly memo: Memo;
  private readonly links: GraphLinks;
  private readonly arrivals: Arrivals;

  constructor(graph: Graph, family: string, memo: Memo, arrivals: Arrivals) {
    this.arrivals = arrivals;
    this.graph = graph;
    this.family = family;
    this.memo = memo;
    this.links = linksOf(graph);
  }

  /** The path with no link in it that this one leads to. */
  realPath(path: string): string {
    return realPath(this.links.targets, path);
  }

  /** The links that lead to a path, sorted. */
  linksTo(path: string): readonly string[] {
    return this.links.byRealPath.get(path) ?? NONE;
  }

  /** Has installed files loaded together, where they will be read one after the other. It changes no answer. */
  expect(paths: readonly string[]): void {
    const { entries } = this.arrivals;
    this.waitFor(paths.filter((path) => !entries.has(path) && !this.graph.installed.has(path)));
  }

  private waitFor(lacking: readonly string[] = NONE): void {
    for (const path of lacking) this.arrivals.missed.add(path);
    if (lacking.length > 0) throw NOT_LOADED;
  }

  private parsed(entry: Entry | undefined): Entry | undefined {
    if (entry && this.arrivals.unparsed?.has(entry.path)) this.waitFor([entry.path]);
    return entry;
  }

  /** Like `items.map(read)`. What several of them have to wait for is loaded together. */
  together<T, U>(items: readonly T[], read: (item: T) => U): U[] {
    const results: U[] = [];
    for (const item of items) {
      try {
        results.push(read(item));
      } catch (error) {
        if (error !== NOT_LOADED) throw results.length < items.indexOf(item) ? NOT_LOADED : error;
      }
    }
    if (results.length < items.length) throw NOT_LOADED;
    return results;
  }

  private installed(path: string): Entry {
    this.memo.record(Key.installed);
    const entry = this.arrivals.entries.get(path) ?? this.graph.installed.get(path);
    if (!entry) this.expect([path]);
    return entry!;
  }

  /** The listing of an installed folder. */
  folder(dir: string): FolderInput {
    return this.installed(`${dir}/`).input as FolderInput;
  }

  private entry(path: string): Entry | undefined {
    if (isInstalled(path)) return this.exists(path) ? this.installed(path) : undefined;
    const real = this.realPath(path);
    this.memo.record(Key.file(real));
    return this.graph.entries.get(real);
  }

  /** A source file of this family of languages, or a model of its standard library. */
  file(path: string): SourceFile | undefined {
    const source = this.parsed(this.entry(path))?.source;
    if (source?.isOurs) this.memo.meetOurs(source);
    return source?.family === this.family && !source.isTemplate ? source : undefined;
  }

  /** Whether the view has source or config at a path, even a file that was skipped, or an installed file of any kind. */
  exists(path: string): boolean {
    if (isInstalled(path)) return this.folder(dirOf(path)).names.includes(baseOf(path));
    return this.entry(path)?.isCode ?? false;
  }

  /** Whether the view has a file of any kind at a path. */
  hasFile(path: string): boolean {
    return this.entry(path) !== undefined;
  }

  /** The text of a config file. */
  text(path: string): string | undefined {
    if (isInstalled(path)) return this.entry(path)?.configText;
    const real = this.realPath(path);
    this.memo.record(Key.text(real));
    if (real === path) return this.graph.configText(path);
    // A generated config is kept under its usual path, even where that leads through a link to an ignored folder.
    this.memo.record(Key.text(path));
    return this.graph.configText(path) ?? this.graph.configText(real);
  }

  /** Like `text`, for a file that only another one shows to be config: a script, or JSON of any name. */
  anyText(path: string): string | undefined {
    if (isInstalled(path)) return this.text(path);
    const real = this.realPath(path);
    this.memo.record(Key.anyText(real));
    return (
      (real === path ? undefined : this.text(path)) ?? this.parsed(this.graph.entries.get(real))?.facts?.readText()
    );
  }

  /** The paths directly in a directory, or in the one that it links to, sorted. */
  pathsIn(dir: string): string[] {
    if (isInstalled(dir))
      return flatMap(this.folder(dir).names, (name) => (name.endsWith('/') ? [] : `${dir}/${name}`));
    const real = this.realPath(dir);
    this.memo.record(Key.directory(real));
    const paths = flatMap(this.graph.candidates('directory', real), ({ path }) => (dirOf(path) === real ? path : []));
    const linked = this.links.byDirectory.get(real)?.filter((link) => this.exists(link));
    return linked ? [...paths, ...linked].toSorted(compareText) : paths;
  }

  /** The config files directly in a directory, sorted. Unlike `pathsIn`, a new source file does not change it. */
  configsIn(dir: string): string[] {
    this.memo.record(Key.configs(dir));
    const isOwn = ({ path, input }: Entry) => input.kind === 'config' && dirOf(path) === dir;
    return flatMap(this.graph.candidates('directory', dir), (entry) => (isOwn(entry) ? entry.path : []));
  }

  /** The paths whose last segment is `name`, sorted. */
  pathsNamed(name: string): string[] {
    this.memo.record(Key.baseName(name));
    return flatMap(this.graph.candidates('baseName', name), ({ path, isCode }) =>
      isCode && baseOf(path) === name ? path : [],
    );
  }

  /** The templates of this family of languages whose last segment is `name`, by path. */
  templatesNamed(name: string): SourceFile[] {
    this.memo.record(Key.baseName(name));
    const found = flatMap(this.graph.candidates('baseName', name), ({ path, source }) =>
      source?.isTemplate && source.family === this.family && baseOf(path) === name ? source : [],
    );
    for (const file of found) {
      this.memo.record(Key.file(file.path));
      this.memo.meetOurs(file);
    }
    return found;
  }

  /** Like `pathsNamed`, with the other paths that lead to those files through one link, and the links of that name. */
  routesNamed(name: string): string[] {
    const paths = this.pathsNamed(name);
    const { targets, byName, byRealPath } = this.links;
    if (targets.size === 0) return paths;
    const direct = [...paths, ...(byName.get(name) ?? []).filter((link) => this.exists(link))];
    const routes = flatMap(direct, (path) =>
      flatMap(
        ancestorsOf(path),
        (dir) => byRealPath.get(dir)?.map((link) => joinPath(link, path.slice(dir.length))) ?? [],
      ),
    );
    return [...direct, ...routes].toSorted(compareText);
  }

  /** The declarations of a name that are written directly in another. */
  child(parent: Decl, name: string): readonly Decl[] {
    if (parent.file.origin !== 'dependency') this.memo.record(Key.child(parent, name));
    return parent.file.childrenNamed(parent, name);
  }

  /** All declarations written directly in another. Depends on each of them, so prefer `child`. */
  children(parent: Decl): readonly Decl[] {
    if (parent.file.origin !== 'dependency') this.memo.record(Key.children(parent));
    return parent.file.childrenOf(parent);
  }

  /** The declarations that publish a key, by path; with `dir`, only those of files directly in it. */
  published(key: string, dir?: string): Decl[] {
    const real = dir === undefined ? undefined : this.realPath(dir);
    this.memo.record(real === undefined ? Key.published(this.family, key) : Key.publishedIn(real, key));
    const linked =
      real === undefined ? undefined : this.links.byDirectory.get(real)?.map((link) => this.realPath(link));
    for (const path of linked ?? NONE) this.memo.record(Key.publishedIn(dirOf(path), key));
    this.waitFor(this.arrivals.unparsed?.publishing(this.family, key, linked ? undefined : real));
    const found: Decl[] = [];
    for (const path of this.graph.candidatePaths('published', key)) {
      if (real !== undefined && !(path.startsWith(real) && dirOf(path) === real) && !linked?.includes(path)) continue;
      const { source } = this.graph.entries.get(path)!;
      if (source!.family !== this.family) continue;
      const decls = source!.publishedAs(key);
      for (const decl of decls) found.push(decl);
      if (decls.length > 0 && source!.isOurs) this.memo.meetOurs(source!);
    }
    return found;
  }

  /** A schema, whatever the family. The look-up covers all of its text. */
  schema(path: string): SourceFile | undefined {
    this.memo.record(Key.anyText(path));
    this.parsed(this.graph.entries.get(path));
    const file = this.graph.file(path);
    if (file) this.memo.meetOurs(file);
    return file?.family === SCHEMA ? file : undefined;
  }

  /** Whether there is any. Unlike `schemas`, this does not depend on what they say. */
  hasSchemas(): boolean {
    this.memo.record(Key.published(SCHEMA, SchemaKey.any));
    this.waitFor(this.arrivals.unparsed?.publishing(SCHEMA, SchemaKey.any));
    return this.graph
      .candidatePaths('published', SchemaKey.any)
      .some((path) => this.graph.file(path)?.family === SCHEMA);
  }

  /** The schemas that publish a key, by path. */
  schemas(key: string): SourceFile[] {
    this.memo.record(Key.published(SCHEMA, key));
    this.waitFor(this.arrivals.unparsed?.publishing(SCHEMA, key));
    return flatMap(this.graph.candidates('published', key), ({ path, source }) =>
      source!.family === SCHEMA && source!.publishedAs(key).length > 0 ? this.schema(path)! : [],
    );
  }

  /** The file that has a text which was written from a schema. Undefined if it is past a limit. */
  derived(path: string, text: string): SourceFile | undefined {
    const stamp = createHash('sha1').update(text).digest('base64url');
    const entry = this.arrivals.entries.get(path) ?? this.graph.installed.get(path);
    if (entry?.input.stamp === stamp) return entry.source;
    this.arrivals.drafts.set(path, { text, stamp });
    this.arrivals.missed.add(path);
    throw NOT_LOADED;
  }

  /** Tells the user about a fault in a config file. */
  report(file: string, message: string): void {
    if (!isInstalled(file)) this.memo.report({ file, message });
  }
}
