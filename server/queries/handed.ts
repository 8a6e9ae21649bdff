// Objects that are handed to a package, which may then call their methods. A value is followed through variables,
// literals and the results of functions, by the expressions that give those their types.
import { is } from '../frameworks/kit/known.ts';
import type { Entry } from '../graph/entry.ts';
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import { perGraph } from '../graph/per-graph.ts';
import type { Decl, SourceFile } from '../graph/source-file.ts';
import { append, cached, flatMap, NONE, unique } from '../model/collections.ts';
import { isOwner } from '../model/declaration.ts';
import type { ExprId } from '../model/expr.ts';
import type { Site } from '../model/facts.ts';
import { isPackageId, parseId, pathOfId } from '../model/ids.ts';
import { DeclFlag, EdgeFlag, isFailure, isTypeKind } from '../model/kinds.ts';
import type { Task } from '../scheduler/task.ts';
import { isImportLine } from './consumers.ts';
import { ownBases } from './foreign.ts';

export interface Handover {
  entry: Entry;
  /** The call, or the key of a package's struct. */
  site: number;
  /** The symbol that the site is in. */
  from: string;
  /** The object is made right there, so for the package alone. */
  isFresh: boolean;
  /** The standard library gets it, which goes through the keys of a table and calls no other method by surprise. */
  isStandard: boolean;
}

interface Flows {
  /** By the symbol that is handed over. */
  handed: Map<string, Handover[]>;
  /** The symbols that each one's value or result is made of, and the reverse. */
  contents: Map<string, string[]>;
  holders: Map<string, string[]>;
}

/** Expressions of one value that are followed. */
const MAX_STEPS = 2000;

/** Elsewhere a package can call only what an interface or a base declares. */
const hasDuckTyping = (file: SourceFile): boolean =>
  !!(file.exposure.isStructural || file.exposure.hasImplicitInterfaces || file.exposure.isDynamic?.(file));

/** The symbols that a value is made of, each with whether it is constructed on the way. */
function partsOf(
  entry: Entry,
  targets: ReadonlyMap<ExprId, string[]>,
  values: readonly ExprId[],
): Map<string, boolean> {
  const file = entry.source!;
  const found = new Map<string, boolean>();
  const seen = new Set(values);
  const namesType = (id: ExprId) => targets.get(id)?.some((target) => isTypeKind(parseId(target)!.kind));
  let steps = 0;
  for (const id of seen) {
    if (++steps > MAX_STEPS) break;
    const expr = file.facts.expr(id);
    const named = targets.get(id) ?? NONE;
    for (const target of named) found.set(target, expr.op === 'call' && values.includes(id));
    let inner: readonly ExprId[] = NONE;
    if (expr.op === 'declaration') {
      const decl = file.decls[expr.decl]!;
      // As `this` and `self` are.
      if (decl.kind === 'class' && !found.has(entry.idOf(decl))) found.set(entry.idOf(decl), false);
      const members = decl.kind === 'shape' ? file.childrenOf(decl) : NONE;
      for (const member of members) if (isOwner(member)) found.set(entry.idOf(member), false);
      inner = [decl.type, ...decl.bases, ...members.map(({ type }) => type)];
    } else if (expr.op === 'parameter') inner = [expr.type];
    // What is not the repository's and is given a type, as in `new(Server)`, may make a value of it.
    else if (expr.op === 'call' && named.length === 0) inner = expr.args.filter(namesType);
    else if (expr.op === 'apply') inner = [expr.of, ...expr.args];
    else if ('parts' in expr) inner = expr.parts;
    else if (expr.op === 'operator' || expr.op === 'applied') inner = expr.args;
    else if (expr.op === 'same' || expr.op === 'named' || expr.op === 'spread' || expr.op === 'element')
      inner = [expr.of];
    for (const each of inner) seen.add(each);
  }
  return found;
}

/** The arguments of a call, or the value of a struct's key. */
function valuesAt({ facts }: SourceFile, { kind, flags, name, expr: id }: Site): readonly ExprId[] {
  if (flags & EdgeFlag.Passed || !(kind === 'calls' || kind === 'instantiates' || flags & EdgeFlag.Key)) return NONE;
  const expr = facts.expr(id);
  if (expr.op === 'call') return expr.args.length === 0 || is('inspectors', name) ? NONE : expr.args;
  return expr.op === 'operator' && flags & EdgeFlag.Key && expr.args.length > 1 ? expr.args.slice(-1) : NONE;
}

const holdsValue = ({ kind }: Decl): boolean =>
  kind === 'variable' || kind === 'constant' || kind === 'field' || kind === 'function' || kind === 'method';

function trace(entry: Entry): Flows {
  const flows: Flows = { handed: new Map(), contents: new Map(), holders: new Map() };
  const file = entry.source!;
  const resolution = entry.resolution!;
  if (!hasDuckTyping(file)) return flows;
  const targets = new Map<ExprId, string[]>();
  for (let index = 0; index < resolution.linkCount; index++) {
    const [at, to] = [resolution.origin(index), resolution.target(index)];
    if (at >= 0 && !isPackageId(to)) append(targets, file.facts.site(at).expr, to);
  }
  for (let site = 0; site < file.facts.siteCount; site++) {
    const outcome = resolution.outcome(site);
    const isStandard = outcome === 'builtin';
    if (outcome !== 'external' && !isStandard && !isFailure(outcome)) continue;
    const at = file.facts.site(site);
    const values = valuesAt(file, at);
    if (values.length === 0) continue;
    const from = entry.idOf(file.decls[at.owner]!);
    for (const [id, isFresh] of partsOf(entry, targets, values))
      append(flows.handed, id, { entry, site, from, isFresh, isStandard });
  }
  for (const decl of file.decls) {
    if (!isOwner(decl) || !holdsValue(decl) || !decl.type) continue;
    for (const id of partsOf(entry, targets, [decl.type]).keys()) {
      append(flows.contents, entry.idOf(decl), id);
      append(flows.holders, id, entry.idOf(decl));
    }
  }
  return flows;
}

const traced = new WeakMap<Entry, Flows>();
const flowsIn = (entry: Entry): Flows => cached(traced, entry, () => trace(entry));

/** What one who holds its container can call: a function of a literal, an export of a module, a public method. */
function isOnOffer({ kind, decl }: GraphSymbol): boolean {
  const { flags, parent } = decl!;
  const isCallable =
    kind === 'method' || (parent!.kind === 'module' && kind !== 'test' && !decl!.file.exposure.isErased?.(decl!));
  return isCallable && (flags & DeclFlag.Exported) !== 0;
}

/** A package knows few of the methods of a class. Unless the object is made for it, those are taken to be the idle ones. */
function mayCall(graph: Graph, member: GraphSymbol, container: GraphSymbol): (handover: Handover) => boolean {
  if (!isTypeKind(container.kind)) return () => true;
  if (member.decl!.flags & DeclFlag.Bodiless) return () => false;
  const isIdle = graph.incoming(member.id).every(({ file }) => file.isTest);
  return ({ isFresh, isStandard }) => !isStandard && (isFresh || isIdle);
}

/** Where one value goes next: to packages, and into other values. */
const stepFrom = perGraph((graph, id: string): { handed: Handover[]; next: string[] } => {
  const isAsValue = (entry: Entry) => entry.edgesTo(id).some((edge) => !isImportLine(edge));
  const home = graph.entries.get(pathOfId(id))!;
  const entries = [home, ...graph.candidates('mention', id).filter((each) => each !== home && isAsValue(each))];
  // What a class inherits is handed over with it.
  const uses = isTypeKind(graph.symbol(id)?.kind ?? 'module') ? graph.incoming(id) : [];
  return {
    handed: flatMap(entries, (entry): readonly Handover[] => flowsIn(entry).handed.get(id) ?? NONE),
    next: unique([
      ...flatMap(entries, (entry): readonly string[] => flowsIn(entry).holders.get(id) ?? NONE),
      ...uses.flatMap(({ kind, from }) => (kind === 'extends' ? from : [])),
    ]),
  };
});

/** All members of a type or a module are handed over at the same places. */
const byContainer = new WeakMap<Graph, Map<string, Handover[]>>();

interface Handovers {
  /** The id of what is handed over. Its members all have the same `places`. */
  start: string;
  places: readonly Handover[];
  reachesMember(place: Handover): boolean;
}

/** Where what holds a symbol is given to a package; undefined if nowhere. */
export function* handoversAround(graph: Graph, member: GraphSymbol): Task<Handovers | undefined> {
  if (!member.decl?.parent || !hasDuckTyping(member.decl.file) || !isOnOffer(member)) return undefined;
  const container = graph.symbol(graph.container(member.id) ?? '');
  if (!container || (container.kind === 'module' && !graph.mayHoldModule(member.decl.file))) return undefined;
  const start = member.decl.parent.kind === 'shape' ? member.id : container.id;
  const known = cached(byContainer, graph, () => new Map<string, Handover[]>());
  if (!known.has(start)) {
    const found: Handover[] = [];
    // A value that has the type of a base may be of this one.
    for (const base of isTypeKind(container.kind) ? ownBases(graph, start) : NONE)
      for (const each of stepFrom(graph, base).handed) if (!each.isFresh) found.push(each);
    const values = new Set([start]);
    for (const id of values) {
      const { handed, next } = stepFrom(graph, id);
      for (const each of handed) found.push(id === container.id ? each : { ...each, isFresh: false });
      for (const each of next) values.add(each);
      yield;
    }
    known.set(start, found);
  }
  const places = known.get(start)!;
  return places.length > 0 ? { start, places, reachesMember: mayCall(graph, member, container) } : undefined;
}
