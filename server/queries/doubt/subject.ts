// A symbol whose spellings are accounted for, with what decides whether one of them can mean it.
// Most names have no spelling to account for, so everything here is worked out on demand.
import type { Entry } from '../../graph/entry.ts';
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import { perGraph } from '../../graph/per-graph.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { unique } from '../../model/collections.ts';
import { hashText } from '../../model/hash.ts';
import { isPackageId, moduleId, pathOfId } from '../../model/ids.ts';
import { DeclFlag, EdgeFlag, isCallableKind, isMemberKind } from '../../model/kinds.ts';
import { dirOf, stemOf } from '../../model/paths.ts';
import { pathWord } from '../../model/spelling.ts';
import type { Task } from '../../scheduler/task.ts';
import { isImportLine, isModuleId, plainName } from '../consumers.ts';
import { countBases } from '../foreign.ts';
import { overridden } from '../overrides.ts';
import { canHold, dependsOn } from './sight.ts';

function once<T>(compute: () => T): () => T {
  let known: { value: T } | undefined;
  return () => (known ??= { value: compute() }).value;
}

/** What a module goes by in a path: its own name, or that of its directory if it is what the directory stands for. */
function moduleWords({ path, exposure }: SourceFile): string[] {
  const isIndex = exposure.directoryFile === stemOf(path) && dirOf(path) !== '';
  return isIndex ? [pathWord(path), pathWord(dirOf(path))] : [pathWord(path)];
}

const isHeld = perGraph((graph, path: string): boolean => {
  const modules = new Set([moduleId(path)]);
  for (const id of modules) {
    for (const edge of graph.incoming(id)) {
      if (edge.kind === 're-exports') modules.add(moduleId(edge.file.path));
      if (!isImportLine(edge) || !(edge.flags & EdgeFlag.Implicit) || !isModuleId(edge.from)) return true;
    }
  }
  return false;
});

export class Subject {
  readonly decl: Decl;
  readonly file: SourceFile;
  /** The names that it goes by. A walk adds those that imports give it. */
  readonly names = new Set<string>();

  constructor(
    /** The graph that has the symbol. One that is gone is looked for in a later graph. */
    readonly home: Graph,
    readonly symbol: GraphSymbol,
  ) {
    this.decl = symbol.decl!;
    this.file = this.decl.file;
    if (symbol.kind === 'module') for (const word of moduleWords(this.file)) this.names.add(word);
    else if (symbol.kind !== 'test') this.names.add(plainName(home, symbol));
    for (const name of this.file.exposure.otherNames?.(this.decl) ?? []) this.names.add(name);
    for (const name of this.file.exposure.generatedNames?.(this.decl) ?? []) this.names.add(name);
  }

  /** The family of languages that can use it; undefined if any can. */
  get family(): string | undefined {
    return this.file.exposure.generatedNames ? undefined : this.file.family;
  }

  /** The symbols that it is in, nearest first, without its module. */
  readonly containers = once((): GraphSymbol[] => {
    const found: GraphSymbol[] = [];
    for (let id = this.home.container(this.symbol.id); id && !isModuleId(id); id = this.home.container(id)) {
      const container = this.home.symbol(id);
      if (!container || found.some((each) => each.id === id)) break;
      found.push(container);
    }
    return found;
  });

  /** Whether it is reached through a value. A constructor is called by the name of its type. */
  readonly isMember = (): boolean => isMemberKind(this.symbol.kind);

  /** Whether a library may look into its type, because it is given the type by inheritance or an annotation. */
  readonly isOpenToLibraries = once((): boolean => {
    const { home } = this;
    const [outer] = this.containers();
    const types = new Set(outer ? [outer.id] : []);
    for (const id of types) {
      const decl = home.symbol(id)?.decl;
      if (!decl || decl.annotations.length > 0) return true;
      const bases = home.outgoing(id).filter(({ kind }) => kind === 'extends');
      if (bases.length < countBases(home, decl) || bases.some(({ to }) => isPackageId(to))) return true;
      for (const { to } of bases) types.add(to);
    }
    return this.decl.annotations.length > 0;
  });

  /** Whether its module, or one that passes it on, is held as a value: by `import * as` or `import()`. */
  readonly hasModuleValue = (): boolean =>
    this.containers().length > 0 || (this.home.mayHoldModule(this.file) && isHeld(this.home, this.file.path));

  /** Whether naming its file is a way to use it. */
  readonly goesByFile = once((): boolean => {
    const { decl, file, symbol } = this;
    if (symbol.kind === 'module' || decl.flags & DeclFlag.NamedByFile) return true;
    return file.exposure.isDefaultExport?.(decl) ?? false;
  });

  /** Hashes of the words that can stand before its name in a dotted path. */
  readonly qualifiers = once((): Set<number> => {
    const around = this.containers().flatMap(({ name }) => [name, name.toLowerCase(), ...name.split(/\.|::/)]);
    const path = this.isMember() ? [] : this.file.path.split(/[/.]/).slice(0, -1);
    return new Set([...around, ...path].map(hashText));
  });

  private readonly declarations = once(() => this.home.declarations(this.symbol.id));

  private readonly bases = once(() => overridden(this.home, this.symbol.id));

  /** The files that one must depend on to have it in hand. */
  private readonly homes = once((): string[] => {
    const ids = [this.symbol.id, ...this.containers().map(({ id }) => id), ...this.bases()];
    return unique([...ids.map(pathOfId), ...this.declarations().map(({ file }) => file.path)]);
  });

  private readonly confinement = once(() => this.file.exposure.confinedTo?.(this.decl));

  get isReflected(): boolean {
    return this.file.exposure.isReflected?.(this.decl) ?? true;
  }

  /** Whether the language lets a file name it at all. */
  isVisibleIn(path: string): boolean {
    const confinement = this.confinement();
    const own = this.file.path;
    if (!confinement || path === own) return true;
    if (confinement === 'unit') return dependsOn(this.home, own, path) || dependsOn(this.home, path, own);
    return confinement === 'directory' && dirOf(path) === dirOf(own);
  }

  /** The body of a macro names what is private to a file only if that file expands it. */
  isHiddenFromMacro(id: string): boolean {
    if (this.confinement() !== 'unit' || this.home.symbol(id)?.kind !== 'macro') return false;
    const macros = new Set([id]);
    for (const macro of macros) {
      for (const { from, file } of this.home.incoming(macro)) {
        if (file === this.file || dependsOn(this.home, file.path, this.file.path)) return false;
        if (this.home.symbol(from)?.kind === 'macro') macros.add(from);
      }
    }
    return pathOfId(id) !== this.file.path;
  }

  /** Whether a file of `graph` depends on it, at any distance. */
  isInSightOf(graph: Graph, path: string): boolean {
    const sees = (each: Graph) => this.homes().some((home) => dependsOn(each, path, home));
    return sees(graph) || (graph !== this.home && sees(this.home));
  }

  /** The types that have it as a member. */
  private readonly owners = once((): string[] => {
    const { home, symbol } = this;
    return unique([symbol.id, ...this.bases()].flatMap((id) => home.container(id) ?? []));
  });

  /** Whether typed code in a symbol of `graph` can get at it. */
  *isInReachOf(graph: Graph, from: string): Task<boolean> {
    if (!this.isMember()) return this.isInSightOf(graph, pathOfId(from));
    const owners = this.owners();
    return (yield* canHold(graph, from, owners)) || (graph !== this.home && (yield* canHold(this.home, from, owners)));
  }

  /** Whether a string in code could find it only as a member of its module, and nothing holds that as a value. */
  isOutOfReachOfStrings(): boolean {
    return (this.file.exposure.isNamedOnlyByModule?.(this.decl) ?? false) && !this.hasModuleValue();
  }

  /** Whether it is a member of a literal, or of a type that exists for the compiler alone. */
  get isErased(): boolean {
    const [type] = this.containers();
    if (this.decl.parent?.kind === 'shape' && !this.file.exposure.isDynamic?.(this.file)) return true;
    return this.isMember() && type !== undefined && (this.file.exposure.isErased?.(type.decl!) ?? false);
  }

  /** Hashes of the ids of itself and its type or module, and of the name of the latter. */
  private readonly marks = once(() => {
    const [outer] = this.containers();
    const ids = [this.symbol.id, outer?.id ?? moduleId(this.file.path)].map(hashText);
    return { ids, word: hashText(outer?.name ?? pathWord(this.file.path)) };
  });

  /** Whether a file has an edge to it or its type, or spells the name of its type or module. */
  isNamedBy(entry: Entry): boolean {
    const { ids, word } = this.marks();
    const mentions = (each: Entry | undefined) => ids.some((id) => each?.resolution?.mentionHashes.includes(id));
    const former = this.home.entries.get(entry.path);
    if (entry.path === this.file.path || mentions(entry) || (former !== entry && mentions(former))) return true;
    return entry.facts!.spelledHashes.includes(word);
  }

  /** Whether an offset is in a declaration of its name, where a string is a label for that and no use of it. */
  holds({ source }: Entry, offset: number): boolean {
    const isLabelled = (decl: Decl) =>
      decl.name === this.decl.name && (isCallableKind(decl.kind) || this.declarations().includes(decl));
    return this.symbol.kind !== 'module' && (source?.around(offset).some(isLabelled) ?? false);
  }
}
