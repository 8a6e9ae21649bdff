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
import { MODULE_VALUE } from '../model/sketch.ts';
import { ownerAt, unitOf } from './units.ts';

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

const answers = new WeakMap<Graph, Map<string, Entry[]>>();

/** Only a file with an active sketch can give a symbol a value, or call it with one. */
function ask(graph: Graph, question: Question, key: string): Entry[] {
  if (question === 'entry') return [graph.entries.get(key) ?? []].flat();
  return cached(
    cached(answers, graph, () => new Map<string, Entry[]>()),
    `${question} ${key}`,
    () =>
      graph
        .candidates(question === 'users' ? 'mention' : 'symbolName', key)
        .filter(({ source }) => source?.isOurs && source.facts.hasActiveSketch),
  );
}

/** What a reader was asked, and its answers. */
export class Readings extends Map<string, [Question, string, Entry[]]> {
  holdIn(graph: Graph): boolean {
    for (const [question, key, answer] of this.values())
      if (!sameItems(ask(graph, question, key), answer)) return false;
    return true;
  }
}

/** A type, and then its bases. */
interface Lineage {
  ids: string[];
  decls: Decl[];
  foreignBases: string[];
}

/** A place that gives a symbol a value. */
interface Giving {
  file: SourceFile;
  start: number;
  values: Source[];
}

const givings = new WeakMap<Entry, Map<string, Giving[]>>();

/** By symbol: where a file writes to it, fills it in a literal or overrides it. */
const givingsIn = (entry: Entry): Map<string, Giving[]> =>
  cached(givings, entry, () => {
    const bySymbol = new Map<string, Giving[]>();
    for (const { file, start, kind, flags, to } of entry.edges())
      if (kind === 'overrides' || flags & (EdgeFlag.Write | EdgeFlag.Key))
        append(bySymbol, to, { file, start, values: unitOf(file)!.at('values', start) });
    return bySymbol;
  });

export class Reader implements Program {
  readonly readings = new Readings();
  private readonly defined = new Map<string, Source[]>();
  private readonly lineages = new Map<string, Lineage>();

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

  classAt({ path }: Pick<Unit, 'path'>, at: number): string | undefined {
    const entry = this.entry(path)!;
    let decl: Decl | undefined = ownerAt(entry.source!, at);
    while (decl && decl.kind !== 'class') decl = decl.parent;
    return decl && entry.idOf(decl);
  }

  /** What a member is for one class: the nearest that it or a base gives, and all that other code does but for its siblings. */
  private forInstance(places: readonly Giving[], instanceOf: string, home: string | undefined): Giving[] {
    const { ids } = this.lineage(instanceOf);
    const owners = places.map(({ file, start }) => this.classAt(file, start));
    const nearest = ids.find((id) => owners.includes(id));
    return places.filter((_, at) => {
      const owner = owners[at];
      if (owner === undefined || ids.includes(owner)) return owner === undefined || owner === nearest;
      const bases = this.lineage(owner).ids;
      return bases.includes(instanceOf) || !bases.includes(home!);
    });
  }

  definitions(symbol: string, instanceOf?: string): Source[] {
    return cached(this.defined, `${symbol} ${instanceOf}`, () => this.findDefinitions(symbol, instanceOf));
  }

  private findDefinitions(symbol: string, instanceOf: string | undefined): Source[] {
    const kind = this.kindOf(symbol)!;
    const decls = this.declarations(symbol);
    if (kind === 'class' || kind === 'struct') {
      const members = decls.flatMap((decl) => decl.file.childrenOf(decl));
      return members.flatMap((member) => (member.kind === 'constructor' ? this.valuesOf(member) : []));
    }
    const places = decls.map((decl): Giving => ({
      file: decl.file,
      start: decl.nameStart,
      values: this.valuesOf(decl),
    }));
    for (const entry of kind === 'module' || kind === 'function' ? [] : this.ask('users', symbol)) {
      // What a test puts in a variable, or in place of a method, holds only in that test.
      if (!entry.source!.isTest || decls[0]?.file.isTest) places.push(...(givingsIn(entry).get(symbol) ?? []));
    }
    const given = places.filter(({ values }) => values.some(({ unit, id }) => unit.sketch.terms[id]!.op !== 'nothing'));
    const home = decls[0] && this.classAt(decls[0].file, decls[0].nameStart);
    const chosen = instanceOf && given.length > 1 ? this.forInstance(given, instanceOf, home) : given;
    return uniqueBy(
      chosen.flatMap(({ values }) => values),
      ({ unit, id }) => `${id} ${unit.path}`,
    );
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

  lineage(symbol: string): Lineage {
    return cached(this.lineages, symbol, () => this.findLineage(symbol));
  }

  private findLineage(symbol: string): Lineage {
    const ids = new Set([symbol]);
    const foreignBases: string[] = [];
    for (const id of ids) {
      const entry = this.entry(pathOfId(id));
      if (!this.declarations(id).some(({ bases }) => bases.length > 0)) continue;
      const clauses = [...this.outgoing(id), ...entry!.unbound().filter(({ from }) => from === id)];
      for (const clause of clauses.filter(
        ({ kind, site }) => site >= 0 && (kind === 'extends' || kind === 'implements'),
      )) {
        if ('to' in clause && !isPackageId(clause.to)) ids.add(clause.to);
        else foreignBases.push(clause.name);
      }
    }
    return { ids: [...ids], decls: [...ids].flatMap((id) => this.declarations(id)), foreignBases };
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
