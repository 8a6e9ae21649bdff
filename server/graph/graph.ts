// The symbol graph of one view. A graph never changes: an update derives a new one that shares
// every entry it did not touch, so a query can keep reading while the next graph is being made,
// and an editor's buffers or a git revision cost only what differs.
//
// Every list comes back in an order that depends on the content alone.
import { cached, flatMap, tableIn, unique } from '../model/collections.ts';
import { isOwner } from '../model/declaration.ts';
import { hashText } from '../model/hash.ts';
import { isPackageId, parseId, pathOfId } from '../model/ids.ts';
import type { Input } from '../model/input.ts';
import { DeclFlag, EdgeFlag, type SymbolKind } from '../model/kinds.ts';
import { baseOf, dirOf, isOnDemand } from '../model/paths.ts';
import type { Task } from '../scheduler/task.ts';
import type { Edge, Entry, UnboundSite } from './entry.ts';
import { FileIndex } from './file-index.ts';
import { PathTable } from './path-table.ts';
import { enclosingSymbol, isPlacedApart, ownId, type Decl, type SourceFile } from './source-file.ts';

export interface GraphSymbol {
  id: string;
  /** For a module, its path. */
  name: string;
  /** `Container.name`, with an overload's discriminator. */
  qualifiedName: string;
  kind: SymbolKind;
  /** The declaration that gives the symbol its id. Only an external package has none. */
  decl: Decl | undefined;
  /** Declared in a test file or in test code. */
  isTest: boolean;
}

const INDEX_KEYS = {
  directory: (entry: Entry) => (entry.isCode ? [hashText(dirOf(entry.path))] : undefined),
  baseName: (entry: Entry) => (entry.isCode || entry.source ? [hashText(baseOf(entry.path))] : undefined),
  published: (entry: Entry) => entry.source?.facts.publishedHashes,
  symbolName: (entry: Entry) => entry.resolution && entry.source?.facts.nameHashes,
  mention: (entry: Entry) => entry.resolution?.mentionHashes,
  unboundName: (entry: Entry) => entry.resolution?.unboundNameHashes,
  spelling: (entry: Entry) => (entry.source?.isOurs === false ? undefined : entry.facts?.spelledHashes),
  lookUp: (entry: Entry) => entry.resolution?.dependencies,
};
export type IndexName = keyof typeof INDEX_KEYS;
type Indexes = Record<IndexName, FileIndex<Entry>>;

const makeIndexes = (make: (name: IndexName) => FileIndex<Entry>): Indexes =>
  Object.fromEntries((Object.keys(INDEX_KEYS) as IndexName[]).map((name) => [name, make(name)])) as Indexes;

const isOurs = ({ source }: Entry) => source?.isOurs;
const isOurCode = ({ source }: Entry) => source?.isOurs && !source.isTemplate;
const isFaulty = ({ input, source, resolution }: Entry) =>
  input.kind === 'skipped' || (source?.isOurs && source.facts.damage.length + (resolution?.problems.length ?? 0) > 0);

/** Gives the inputs in which a revision differs from what is loaded so far. There, a file that is not parsed is an asset. */
export type Differing = (loaded: {
  view: Graph;
  textLeft(path: string): string | undefined;
}) => Promise<ReadonlyMap<string, Input | undefined>>;

/** Files read and items found, above which a list is not made twice. */
const MAX_RELISTED = 128;

export class Graph {
  /** False for one that loads what is read of it, where reading everything costs the answer its earliness. */
  readonly isWhole: boolean = true;
  private readonly lists = new Map<string, Map<string, readonly unknown[]>>();
  private sortedFiles?: SourceFile[];
  private codeFiles?: SourceFile[];

  protected constructor(
    /** Holds the models of standard libraries too. What is asked after each edit should use `where`, and not walk it. */
    readonly entries: PathTable<Entry>,
    /** What resolution has needed of installed packages and derived files, in this graph or an earlier one. No question reads it. */
    readonly installed: PathTable<Entry>,
    private readonly indexes: Indexes = makeIndexes((name) => new FileIndex(entries, INDEX_KEYS[name])),
    private readonly instances = new Map<unknown, unknown>(),
  ) {}

  static of(entries: Iterable<Entry> = []): Graph {
    return new Graph(PathTable.of(), PathTable.of()).with(new Map(Array.from(entries, (entry) => [entry.path, entry])));
  }

  /** Replaces entries as they are; `undefined` removes one. To change inputs, use `updateGraph`. */
  with(changes: ReadonlyMap<string, Entry | undefined>): Graph {
    if (changes.size === 0) return this;
    const [own, onDemand] = [new Map<string, Entry | undefined>(), new Map<string, Entry | undefined>()];
    for (const [path, entry] of changes) (isOnDemand(path) ? onDemand : own).set(path, entry);
    const [entries, changed] = [this.entries.with(own), [...own.keys()]];
    return new Graph(
      entries,
      this.installed.with(onDemand),
      makeIndexes((name) => this.indexes[name].derive(entries, changed)),
      this.instances,
    );
  }

  /** Comes before work that reads all of the graph. One that is not whole then gives its question up. */
  requireWhole(): void {}

  /** Of a graph that is not whole: that of another revision. `differing` is called once for each `revision`. */
  revised?(revision: object, differing: Differing): Graph;

  /** The one instance of a class that `with` passes on. It may hold only what is sound for any graph. */
  shared<T>(Kind: new () => T): T {
    return cached(this.instances, Kind, () => new Kind()) as T;
  }

  /** Builds the indexes now, so that no question has to wait for one. */
  *warm(names = Object.keys(INDEX_KEYS) as IndexName[]): Task<void> {
    for (const name of names) yield* this.indexes[name].build();
  }

  /** The entries that may have a key in an index, by path. Hashes collide, so check what comes back. */
  candidates(index: IndexName, key: string): Entry[] {
    return this.candidatePaths(index, key).map((path) => this.entries.get(path)!);
  }

  candidatePaths(index: IndexName, key: string): readonly string[] {
    return this.indexes[index].get(hashText(key));
  }

  /** The files whose resolution made one of the look-ups, sorted. */
  dependents(keys: ReadonlySet<number>): string[] {
    return this.indexes.lookUp.getAny(keys);
  }

  /** The paths whose entries are not the same in the two graphs, sorted. */
  changedSince(other: Graph): string[] {
    return this.entries.changedSince(other.entries);
  }

  /** The repository's source files, by path. */
  files(): readonly SourceFile[] {
    return (this.codeFiles ??= this.filePaths().map((path) => this.file(path)!));
  }

  /** The paths of `files`. It is the same list until a file comes or goes. */
  filePaths(): readonly string[] {
    return this.entries.pathsWhere(isOurCode);
  }

  filePathsUnder(dir: string): string[] {
    return this.filePaths().filter((path) => dir === '' || path.startsWith(`${dir}/`));
  }

  /** Those that are skipped or damaged, or whose resolution met a fault. */
  faultyEntries(): readonly Entry[] {
    return this.entries.where(isFaulty);
  }

  filesAndTemplates(): readonly SourceFile[] {
    return (this.sortedFiles ??= this.entries.pathsWhere(isOurs).map((path) => this.file(path)!));
  }

  file(path: string): SourceFile | undefined {
    const source = this.entries.get(path)?.source;
    return source?.isOurs ? source : undefined;
  }

  configText(path: string): string | undefined {
    return this.entries.get(path)?.configText;
  }

  /** The id of the symbol that a declaration declares: a C definition has the id of its prototype. */
  idOf(decl: Decl): string {
    return this.entries.get(decl.file.path)?.idOf(decl) ?? ownId(decl);
  }

  symbol(id: string): GraphSymbol | undefined {
    const parsed = parseId(id);
    if (!parsed) return undefined;
    const { path, key, qualifiedName, kind } = parsed;
    if (isPackageId(id)) return { id, name: qualifiedName, qualifiedName, kind, decl: undefined, isTest: false };
    const decl = this.file(path)?.withKey(key)[0];
    if (!decl) return undefined;
    const isTest = decl.file.isTest || kind === 'test' || (decl.flags & DeclFlag.TestCode) !== 0;
    return { id, name: decl.name || path, qualifiedName: qualifiedName || path, kind, decl, isTest };
  }

  private symbolsOf(decls: readonly Decl[]): GraphSymbol[] {
    const ids = unique(decls.filter((decl) => decl.key !== '').map((decl) => this.idOf(decl)));
    return ids.flatMap((id) => this.symbol(id) ?? []);
  }

  /** The symbols that a file has a declaration of, its module first. Without the keys of literals. */
  symbolsIn(path: string): GraphSymbol[] {
    return this.symbolsOf(this.file(path)?.decls.filter(isOwner) ?? []);
  }

  keysIn(path: string): GraphSymbol[] {
    return this.symbolsOf(this.file(path)?.decls.filter(({ flags }) => flags & DeclFlag.Key) ?? []);
  }

  isUsed(id: string): boolean {
    return this.candidates('mention', id).some((entry) => entry.edgesTo(id).length > 0);
  }

  /** Each of a thousand members may ask about its type, so a list that is long or comes from many files is kept. */
  private listed<T>(question: string, index: IndexName, key: string, list: () => T[]): readonly T[] {
    const known = this.lists.get(question)?.get(key) as T[] | undefined;
    if (known) return known;
    const found = list();
    if (this.isWhole && this.candidatePaths(index, key).length + found.length > MAX_RELISTED)
      tableIn(this.lists, question).set(key, found);
    return found;
  }

  symbolsNamed(name: string): readonly GraphSymbol[] {
    return this.listed('named', 'symbolName', name, () =>
      this.symbolsOf(this.candidates('symbolName', name).flatMap(({ source }) => source!.named(name))),
    );
  }

  /** The declarations of all files that a table of their resolution ties to a symbol. */
  protected tiedTo(id: string, table: 'merges' | 'containers'): Decl[] {
    return flatMap(this.candidates('mention', id), ({ source, resolution }) =>
      resolution!.tiedTo(id, table).map((index) => source!.decls[index]!),
    );
  }

  /** Every declaration of a symbol: prototypes, overload signatures, merged interfaces, partial classes. */
  declarations(id: string): readonly Decl[] {
    return this.listed('declarations', 'mention', id, () => {
      const own = this.file(pathOfId(id))?.withKey(parseId(id)?.key ?? '') ?? [];
      return unique([...own, ...this.tiedTo(id, 'merges')]);
    });
  }

  /** The symbol that this one is a member of or is written in; undefined for a module or a package. */
  container(id: string): string | undefined {
    const decl = this.symbol(id)?.decl;
    return decl && this.containerOf(decl);
  }

  private containerOf(decl: Decl): string | undefined {
    const outer = enclosingSymbol(decl);
    const placed = isPlacedApart(decl)
      ? this.entries.get(decl.file.path)?.resolution?.containers.get(decl.index)
      : undefined;
    return placed ?? (outer && this.idOf(outer));
  }

  /** The symbols whose container this one is, without the keys of literals. */
  members(id: string): readonly GraphSymbol[] {
    const inside = (decl: Decl): Decl[] =>
      decl.file.childrenOf(decl).flatMap((child) => (isOwner(child) ? [child] : inside(child)));
    return this.listed('members', 'mention', id, () => {
      const decls = [...this.declarations(id).flatMap(inside), ...this.tiedTo(id, 'containers')];
      return this.symbolsOf(decls.filter((decl) => this.containerOf(decl) === id));
    });
  }

  /** By file, then position. */
  incoming(id: string): Edge[] {
    return this.candidates('mention', id).flatMap((entry) => entry.edgesTo(id));
  }

  /** The entries that may have a site that spells a symbol. Their other edges to it may be missing. */
  naming(id: string): readonly Entry[] {
    return this.candidates('mention', id);
  }

  /** The `overrides` edges from and to a member, less those that only a passing makes. */
  statedOverrides(id: string): Edge[] {
    return [...this.outgoing(id), ...this.incoming(id)].filter((edge) => Graph.isStatedOverride(edge, id));
  }

  protected static isStatedOverride({ kind, flags, from, to }: Edge, id: string): boolean {
    return kind === 'overrides' && !(flags & EdgeFlag.Passed) && (from === id || to === id);
  }

  /** False if no code can have a file's module in hand as a value. Only worth asking of a graph that is not whole. */
  mayHoldModule(_file: SourceFile): boolean {
    return true;
  }

  /** Includes relations found in other files, such as an inherited method that satisfies an interface. */
  outgoing(id: string): readonly Edge[] {
    const home = this.entries.get(pathOfId(id));
    if (!home) return [];
    return this.listed('outgoing', 'mention', id, () => {
      const elsewhere = this.candidates('mention', id).filter((entry) => entry !== home && entry.speaksFor(id));
      return [home, ...elsewhere].flatMap((entry) => entry.edgesFrom(id));
    });
  }

  edgesIn(path: string): Edge[] {
    return this.entries.get(path)?.edges() ?? [];
  }

  unboundIn(path: string): UnboundSite[] {
    return this.entries.get(path)?.unbound() ?? [];
  }
}
