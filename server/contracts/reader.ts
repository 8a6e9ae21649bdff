// The graph as the interpreter sees it. A reader notes all that it is asked, so that what was worked out from its
// answers can be kept for any later graph that would give the same ones.
import { is } from '../frameworks/kit/known.ts';
import type { Class, Program, Source, Unit } from '../frameworks/kit/values.ts';
import type { Edge, Entry } from '../graph/entry.ts';
import type { Graph } from '../graph/graph.ts';
import type { Decl, SourceFile } from '../graph/source-file.ts';
import { append, cached, groupBy, sameItems, unique, uniqueBy } from '../model/collections.ts';
import { isOwner } from '../model/declaration.ts';
import { isPackageId, parseId, pathOfId } from '../model/ids.ts';
import { EdgeFlag, isTypeKind, type SymbolKind } from '../model/kinds.ts';
import { MODULE_VALUE, type Sketch, type TermId } from '../model/sketch.ts';

/** A file's sketch, with its terms by offset. */
export class FileUnit implements Unit {
  readonly path: string;
  readonly language: string;
  readonly isTest: boolean;
  private readonly tables = new Map<string, Map<number, TermId[]>>();

  constructor(
    file: SourceFile,
    readonly sketch: Sketch,
  ) {
    ({ path: this.path, language: this.language, isTest: this.isTest } = file);
  }

  /** `calls` go by the offset of the callee's name. */
  at(table: 'values' | 'annotations' | 'calls', offset: number): Source[] {
    const ids = cached(this.tables, table, () => {
      const byOffset = new Map<number, TermId[]>();
      if (table !== 'calls') for (const [at, id] of this.sketch[table]) append(byOffset, at, id);
      else this.sketch.terms.forEach((term, id) => term.op === 'call' && append(byOffset, term.spans[0]!, id));
      return byOffset;
    }).get(offset);
    return ids?.map((id) => ({ unit: this, id })) ?? [];
  }
}

const units = new WeakMap<SourceFile, FileUnit | null>();

export const unitOf = (file: SourceFile): FileUnit | null =>
  cached(units, file, () => {
    const sketch = file.facts.readSketch();
    return sketch ? new FileUnit(file, sketch) : null;
  });

/** The innermost symbol around an offset. */
export function ownerAt(file: SourceFile, offset: number): Decl {
  let owner = file.module;
  for (let outer: Decl | undefined = owner; outer;) {
    if (isOwner(outer)) owner = outer;
    const around: Decl[] = file.childrenOf(outer).filter(({ start, end }) => start <= offset && offset < end);
    outer = around.findLast(isOwner) ?? around.findLast((decl) => file.childrenOf(decl).length > 0);
  }
  return owner;
}

const NOT_READ = EdgeFlag.Key | EdgeFlag.Passed | EdgeFlag.Tentative;
const targets = new WeakMap<Entry, Map<number, string[]>>();

/** What each offset of a file names. */
const targetsIn = (entry: Entry): Map<number, string[]> =>
  cached(targets, entry, () => {
    const byOffset = new Map<number, string[]>();
    for (const { site, flags, start, end, to } of entry.edges())
      if (site >= 0 && start < end && !(flags & NOT_READ)) append(byOffset, start, to);
    return byOffset;
  });

/** A use of a standard library has no edge to say which package it is from, so the file's imports say. */
function standardAt({ source, resolution }: Entry, at: number): string | undefined {
  const isStandard = source!.facts.sitesAt(at).some((site) => resolution!.outcome(site) === 'builtin');
  const imported = isStandard ? [...resolution!.packages].map((id) => parseId(id)!.qualifiedName) : [];
  return imported.find((name) => is('standardPackages', name));
}

type Question = 'entry' | 'users' | 'namesakes';

/** Only a file with an active sketch can give a symbol a value, or call it with one. */
function ask(graph: Graph, question: Question, key: string): Entry[] {
  if (question === 'entry') return [graph.entries.get(key) ?? []].flat();
  const found = graph.candidates(question === 'users' ? 'mention' : 'symbolName', key);
  return found.filter(({ source }) => source?.isOurs && source.facts.hasActiveSketch);
}

/** What a reader was asked, and its answers. */
export class Readings extends Map<string, [Question, string, Entry[]]> {
  holdIn(graph: Graph): boolean {
    for (const [question, key, answer] of this.values())
      if (!sameItems(ask(graph, question, key), answer)) return false;
    return true;
  }
}

export class Reader implements Program {
  readonly readings = new Readings();

  constructor(private readonly graph: Graph) {}

  private ask(question: Question, key: string): Entry[] {
    return cached(this.readings, `${question} ${key}`, (): [Question, string, Entry[]] => [
      question,
      key,
      ask(this.graph, question, key),
    ])[2];
  }

  entry(path: string): Entry | undefined {
    return this.ask('entry', path)[0];
  }

  private declarations(id: string): readonly Decl[] {
    return this.entry(pathOfId(id))?.source?.withKey(parseId(id)?.key ?? '') ?? [];
  }

  private incoming(id: string): Edge[] {
    return this.ask('users', id).flatMap((entry) => entry.edgesTo(id));
  }

  private outgoing(id: string): Edge[] {
    return this.entry(pathOfId(id))?.edgesFrom(id) ?? [];
  }

  referent(unit: Unit, at: number): ReturnType<Program['referent']> {
    const all = unique(targetsIn(this.entry(unit.path)!).get(at) ?? []);
    const ours = all.filter((id) => !isPackageId(id));
    // `new A()` leads to the class and to its constructor.
    const symbols = ours.length > 1 ? ours.filter((id) => this.kindOf(id) !== 'constructor') : ours;
    return {
      symbols,
      package:
        all.length > 0 ? parseId(all.find(isPackageId) ?? '')?.qualifiedName : standardAt(this.entry(unit.path)!, at),
    };
  }

  kindOf(symbol: string): SymbolKind | undefined {
    return parseId(symbol)?.kind;
  }

  holdsFunction(symbol: string): boolean {
    return this.declarations(symbol).some((decl) => decl.file.childrenOf(decl).some(({ kind }) => kind === 'function'));
  }

  private valuesOf({ file, nameStart, nameEnd, name, parent }: Decl): Source[] {
    const unit = unitOf(file);
    const own = parent && nameStart < nameEnd ? unit?.at('values', nameStart) : undefined;
    return own?.length ? own : ((!parent || name === 'default') && unit?.at('values', MODULE_VALUE)) || [];
  }

  definitions(symbol: string): Source[] {
    const kind = this.kindOf(symbol)!;
    const decls = this.declarations(symbol);
    if (kind === 'class' || kind === 'struct') {
      const members = decls.flatMap((decl) => decl.file.childrenOf(decl));
      return members.flatMap((member) => (member.kind === 'constructor' ? this.valuesOf(member) : []));
    }
    const own = decls.flatMap((decl) => this.valuesOf(decl));
    if (kind === 'module' || kind === 'function') return own;
    const others = this.incoming(symbol).flatMap(({ file, start, kind: relation, flags }) => {
      // What a test puts in a variable, or in place of a method, holds only in that test.
      if (file.isTest && !decls[0]?.file.isTest) return [];
      const gives = relation === 'overrides' || flags & (EdgeFlag.Write | EdgeFlag.Key);
      return gives ? unitOf(file)!.at('values', start) : [];
    });
    return uniqueBy([...own, ...others], ({ unit, id }) => `${id} ${unit.path}`);
  }

  callers(source: Source): Source[] {
    const { unit, id } = source;
    const entry = this.entry(unit.path)!;
    const term = unit.sketch.terms[id]!;
    const local = unit.sketch.terms.flatMap((each, at) =>
      each.op === 'call' && each.of === id ? { unit, id: at } : [],
    );
    if (term.op !== 'function') return local;
    const offsets = unit.sketch.values.flatMap(([at, value]) => (value === id ? at : []));
    const named = entry.source!.decls.filter(
      ({ key, nameStart, parent, name }) =>
        key !== '' &&
        (offsets.includes(nameStart) || (offsets.includes(MODULE_VALUE) && (!parent || name === 'default'))),
    );
    const ids = named.flatMap((decl) => {
      const own = entry.idOf(decl);
      if (decl.kind === 'constructor') return [own, entry.idOf(decl.parent!)];
      return [
        own,
        ...this.outgoing(own).flatMap(({ kind, to }) => (kind === 'overrides' && !isPackageId(to) ? to : [])),
      ];
    });
    const calls = ids
      .flatMap((each) => this.incoming(each))
      .flatMap(({ file, start }) => unitOf(file)!.at('calls', start));
    const all = uniqueBy([...local, ...calls], (each) => `${each.id} ${each.unit.path}`);
    return all.filter((each) => unit.isTest || !each.unit.isTest);
  }

  symbolOf({ unit, id }: Source): string {
    const entry = this.entry(unit.path)!;
    const term = unit.sketch.terms[id]!;
    // A decorator or a keyword may come before the declaration, but its end is the function's.
    return entry.idOf(ownerAt(entry.source!, term.op === 'function' ? term.end - 1 : 0));
  }

  /** A type's declarations, and then those of its bases. */
  lineage(symbol: string): { decls: Decl[]; foreignBases: string[] } {
    const ids = new Set([symbol]);
    const foreignBases: string[] = [];
    for (const id of ids) {
      const entry = this.entry(pathOfId(id));
      const clauses = [...this.outgoing(id), ...(entry?.unbound().filter(({ from }) => from === id) ?? [])];
      for (const clause of clauses.filter(
        ({ kind, site }) => site >= 0 && (kind === 'extends' || kind === 'implements'),
      )) {
        if ('to' in clause && !isPackageId(clause.to)) ids.add(clause.to);
        else foreignBases.push(clause.name);
      }
    }
    return { decls: [...ids].flatMap((id) => this.declarations(id)), foreignBases };
  }

  classOf(symbol: string): Class | undefined {
    if (!isTypeKind(this.kindOf(symbol) ?? 'module')) return undefined;
    const { decls, foreignBases } = this.lineage(symbol);
    // A method may be written outside its type.
    const outside = decls.flatMap(({ file, name }) => file.decls.filter(({ qualifier }) => qualifier === name));
    const own = [...decls.flatMap((decl) => decl.file.childrenOf(decl)), ...outside].filter(isOwner);
    const members = Array.from(
      groupBy(own, ({ name }) => name),
      ([name, [decl]]) => ({
        name,
        symbol: this.entry(decl!.file.path)!.idOf(decl!),
        annotations: unitOf(decl!.file)?.at('annotations', decl!.nameStart) ?? [],
      }),
    );
    return { members, foreignBases };
  }

  filesDeclaring(name: string): string[] {
    return this.ask('namesakes', name).flatMap(({ path, source }) =>
      source!.childrenNamed(source!.module, name).length > 0 ? path : [],
    );
  }
}

/** Makes a function of a file that runs again only when something that it read has changed. */
export function perFile<T>(work: (reader: Reader, entry: Entry) => T): (graph: Graph, entry: Entry) => T {
  const kept = new WeakMap<Entry, { readings: Readings; result: T }>();
  return (graph, entry) => {
    let known = kept.get(entry);
    if (!known?.readings.holdIn(graph)) {
      const reader = new Reader(graph);
      kept.set(entry, (known = { result: work(reader, entry), readings: reader.readings }));
    }
    return known.result;
  };
}
