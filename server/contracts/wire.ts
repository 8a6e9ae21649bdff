// The clients that know a field by its name in JSON. A type is on the wire if a handler takes or returns it, or a type
// that holds it. A client's type stands for it if the request names that type, and the two have their fields in common.
import { FRAMEWORKS } from '../frameworks/kit/known.ts';
import type { Edge } from '../graph/entry.ts';
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import { perGraph } from '../graph/per-graph.ts';
import type { Decl } from '../graph/source-file.ts';
import { cached, reachable, unique } from '../model/collections.ts';
import { isPackageId, parseId } from '../model/ids.ts';
import { DeclFlag, isCallableKind, isTypeKind } from '../model/kinds.ts';
import type { Task } from '../scheduler/task.ts';
import { linksOf, type Link } from './http/join.ts';
import { routesOf } from './http/routes.ts';

export interface Wire {
  /** What the field may be called in JSON. */
  names: string[];
  /** The requests whose handlers may take or return it. */
  links: Link[];
  /** The fields of clients' types that stand for it, */
  twins: GraphSymbol[];
  /** and those that only may. */
  namesakes: GraphSymbol[];
}

/** How many calls may lie between a handler and the function that names a type, and how many symbols are looked at. */
const MAX_CALLS = 2;
const MAX_SYMBOLS = 2000;

const STATED = FRAMEWORKS.flatMap(({ wireName }) => wireName ?? []);

/** The name in JSON that a field's tag, alias or annotation gives it. */
export function statedName({ file: { facts }, start, end }: Decl): string | undefined {
  const [first, last] = [facts.position(start).line, facts.position(end).line];
  const lines = Array.from({ length: Math.min(last - first + 1, 20) }, (_, at) => facts.readLine(first + at));
  const from = start - facts.lineStart(first)!;
  const text = lines.join('').slice(from, from + end - start);
  return STATED.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
}

/** The name that a field states, or else its own in the spellings that serializers give it. */
export function wireNames(field: Decl): string[] {
  const [stated, { name }] = [statedName(field), field];
  if (stated) return stated === '-' ? [] : [stated];
  const camel = name.replaceAll(/(?<=[^_])_([a-z\d])/g, (_, letter: string) => letter.toUpperCase());
  return unique([name, camel, name.replace(/^[A-Z]+(?![a-z])|^[A-Z]/, (capitals) => capitals.toLowerCase())]);
}

const kindOf = (id: string) => parseId(id)!.kind;
const isInheritance = ({ kind }: Edge): boolean => kind === 'extends';
const isField = ({ kind, decl }: GraphSymbol): boolean => kind === 'field' && !(decl!.flags & DeclFlag.Static);

/** With those that it inherits. */
export function fieldsOf(graph: Graph, type: string): GraphSymbol[] {
  const bases = reachable(type, (id) =>
    graph.outgoing(id).flatMap((edge) => (isInheritance(edge) && !isPackageId(edge.to) ? edge.to : [])),
  );
  return [type, ...bases].flatMap((id) => graph.members(id).filter(isField));
}

/** The functions that may take or return a type, or one that holds it. */
function* carriersOf(graph: Graph, type: string): Task<string[]> {
  const calls = new Map([[type, 0]]);
  for (const [id, distance] of calls) {
    const isType = isTypeKind(kindOf(id));
    if (calls.size > MAX_SYMBOLS || distance >= MAX_CALLS) continue;
    const bases = isType
      ? []
      : graph.outgoing(id).flatMap(({ kind, to }) => (kind === 'overrides' && !isPackageId(to) ? to : []));
    for (const base of bases) if (!calls.has(base)) calls.set(base, distance);
    for (const { from, kind, file } of graph.incoming(id)) {
      const user = kindOf(from) === 'field' ? graph.container(from)! : from;
      if (file.isTest || kindOf(user) === 'module' || (!isType && kind !== 'calls')) continue;
      if (!calls.has(user)) calls.set(user, isType ? 0 : distance + 1);
    }
    yield;
  }
  return [...calls.keys()];
}

/** The types that a request's function names, and those that they hold. */
const typesAround = perGraph((graph, from: string): ReadonlySet<string> => {
  const named = (id: string) =>
    graph.outgoing(id).flatMap(({ to }) => (!isPackageId(to) && isTypeKind(kindOf(to)) ? to : []));
  let count = 0;
  const types = reachable(from, (id) => {
    if (++count > MAX_SYMBOLS || kindOf(id) === 'module') return [];
    return [
      id,
      ...(isCallableKind(kindOf(id))
        ? []
        : graph
            .members(id)
            .filter(isField)
            .map((field) => field.id)),
    ].flatMap(named);
  });
  return new Set(types);
});

const fold = (name: string): string => name.replaceAll('_', '').toLowerCase();

const foldedNames = perGraph(
  (graph, type: string) =>
    new Set(
      fieldsOf(graph, type)
        .flatMap(({ decl }) => wireNames(decl!).slice(0, 1))
        .map(fold),
    ),
);

/** How alike two types are, from 0 to 1: the share of their fields that both have, and more if their names agree. */
function likeness(graph: Graph, ours: string, theirs: string): number {
  const [a, b] = [ours, theirs].map((id) => foldedNames(graph, id));
  const common = [...a!].filter((name) => b!.has(name)).length;
  const [x, y] = [ours, theirs].map((id) => fold(graph.symbol(id)!.name.replace(/^I(?=[A-Z])/, '')));
  const bonus = x === y ? 0.5 : x!.includes(y!) || y!.includes(x!) ? 0.3 : 0;
  return common / (a!.size + b!.size - common) + bonus;
}

const [ALIKE, SAME] = [0.5, 0.8];

function* findWire(graph: Graph, field: GraphSymbol): Task<Wire | undefined> {
  const type = graph.container(field.id)!;
  const { byHandler, services } = yield* routesOf(graph);
  if (byHandler.size === 0 || !isTypeKind(kindOf(type))) return undefined;
  const carriers = yield* carriersOf(graph, type);
  const handlers = carriers.filter((id) => byHandler.has(id));
  const all = handlers.length > 0 ? yield* linksOf(graph) : undefined;
  const links = unique(handlers.flatMap((id) => all!.to(id))).filter(({ need }) => need.kind === 'request');
  if (links.length === 0) return undefined;

  const names = wireNames(field.decl!);
  const clients = new Set(links.map(({ file }) => services.of(file)));
  const heirs = [
    type,
    ...reachable(type, (id) => graph.incoming(id).flatMap((edge) => (isInheritance(edge) ? edge.from : []))),
  ];
  const ours = new Set(carriers);
  const candidates = names
    .flatMap((name) => graph.symbolsNamed(name))
    .filter(
      (one) =>
        one.kind === 'field' &&
        one.id !== field.id &&
        one.decl!.file.generatedFrom === '' &&
        clients.has(services.of(one.decl!.file)),
    )
    .map((one) => ({ one, owner: graph.container(one.id)! }))
    .filter(
      ({ one, owner }) =>
        isTypeKind(kindOf(owner)) && !ours.has(owner) && services.of(one.decl!.file) !== services.of(field.decl!.file),
    )
    .map(({ one, owner }) => ({ one, owner, score: Math.max(...heirs.map((heir) => likeness(graph, heir, owner))) }));
  yield;
  const twins = new Set<GraphSymbol>();
  const near = new Set(candidates.filter(({ score }) => score >= ALIKE).map(({ one }) => one));
  for (const link of candidates.length > 0 ? links : []) {
    const types = typesAround(graph, link.from);
    const named = candidates.filter(({ owner }) => types.has(owner));
    const most = Math.max(SAME, ...named.map(({ score }) => score));
    for (const { one, score } of named) (link.isSure && score === most ? twins : near).add(one);
    yield;
  }
  return { names, links, twins: [...twins], namesakes: [...near].filter((one) => !twins.has(one)) };
}

const known = new WeakMap<Graph, Map<string, Wire | undefined>>();

/** Undefined unless the symbol is a field that some request may send or get. */
export function* wireOf(graph: Graph, symbol: GraphSymbol): Task<Wire | undefined> {
  if (!isField(symbol) || symbol.isTest) return undefined;
  const memo = cached(known, graph, () => new Map<string, Wire | undefined>());
  if (!memo.has(symbol.id)) memo.set(symbol.id, yield* findWire(graph, symbol));
  return memo.get(symbol.id);
}
