// The direct consumers of one symbol: its incoming edges, those of its second names, and those of
// the members that it overrides. Every walk towards consumers takes its steps from here.
import { requestsTo } from '../contracts/index.ts';
import type { Edge } from '../graph/entry.ts';
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import { cached } from '../model/collections.ts';
import { MODULE_KEY, parseId } from '../model/ids.ts';
import { DeclFlag, EdgeFlag, isCallableKind } from '../model/kinds.ts';
import { stemOf } from '../model/paths.ts';
import { isSchemaId } from '../model/schema.ts';
import type { Task } from '../scheduler/task.ts';
import { basesOf, overridden, overriders } from './overrides.ts';
import { handlersOf, rpcsOf } from '../contracts/rpcs.ts';

export interface Use {
  /** `edge.from` is the consumer. */
  edge: Edge;
  /** The edges by which the site's target is a second name for the symbol, from the site towards the symbol. */
  aliases: readonly Edge[];
  /** The site leads to a member that the symbol overrides. */
  dispatch: boolean;
  /** The site touches this member of the symbol, and need not name the symbol. */
  member?: string;
}

/** Import lines are listed, but nothing is reached through them. */
export const isImportLine = ({ kind }: Pick<Edge, 'kind'>): boolean => kind === 'imports' || kind === 're-exports';

export const isModuleId = (id: string): boolean => id.endsWith(MODULE_KEY);

/** `const port = config.port` only copies a value out of an object, so a field has no second names. */
export const isSecondName = ({ flags, from, to }: Edge): boolean =>
  (flags & EdgeFlag.SecondName) !== 0 && !isModuleId(from) && parseId(to)?.kind !== 'field';

/** Whether a member is asked of a base class, as in `super.save()` or `Base::save()`. */
export const namesBase = ({ flags }: Pick<Edge, 'flags'>): boolean => (flags & EdgeFlag.NamesBase) !== 0;

/** Whether a site that leads to a base member can end up in an override of it. `super.save()` cannot. */
export function canDispatch(graph: Graph, edge: Edge): boolean {
  if (edge.kind === 'overrides' || isImportLine(edge) || edge.flags & (EdgeFlag.Key | EdgeFlag.Exact)) return false;
  // Only an override is taken to call its base: `Trait::save(x)` elsewhere may reach any implementation.
  if (!namesBase(edge) || !edge.from.includes(edge.name)) return true;
  return !basesOf(graph, edge.from).includes(edge.to) && !overridden(graph, edge.from).includes(edge.to);
}

/** Whether a site that leads to what a member overrides is where the language lets it mean that member. */
export function isInReach(graph: Graph, id: string, { file, site }: Edge): boolean {
  const decl = site < 0 ? undefined : graph.symbol(id)?.decl;
  return decl?.file.exposure.canBeMeantAt?.(decl, file, site) ?? true;
}

/** The overrides of a member that are equal in this are `isInReach` of the same sites. */
export function dispatchKey({ id, decl }: GraphSymbol): string {
  const { canBeMeantAt, meantAs } = decl?.file.exposure ?? {};
  return canBeMeantAt ? (meantAs?.(decl!) ?? id) : '';
}

/** Returns where a site can end up: at its own target, and then at the members that override it. */
export function dispatcher(graph: Graph): (edge: Edge) => string[] {
  const known = new Map<string, string[]>();
  return (edge) => {
    if (edge.kind === 'requests') return [edge.to, ...handlersOf(graph, edge.to)];
    const others = cached(known, edge.to, () => overriders(graph, edge.to));
    return others.length > 0 && canDispatch(graph, edge) ? [edge.to, ...others] : [edge.to];
  };
}

/** Visits the edges that lead to a symbol, a file to a step. */
export function* eachIncoming(graph: Graph, id: string, visit: (edge: Edge) => unknown): Task<void> {
  for (const entry of graph.candidates('mention', id)) {
    entry.edgesTo(id).forEach(visit);
    yield;
  }
}

/** The sites that lead to some symbols and to their second names. Of those that lead to `bases`, only what `admits`. */
function* usesOfNames(
  graph: Graph,
  ids: readonly string[],
  bases: readonly string[],
  admits?: (edge: Edge) => boolean,
): Task<Use[]> {
  const uses: Use[] = [];
  const names = new Map<string, Omit<Use, 'edge'> & { isBase?: true }>();
  for (const id of ids) names.set(id, { aliases: [], dispatch: false });
  for (const base of bases) names.set(base, { aliases: [], dispatch: true, isBase: true });
  for (const [name, { aliases, dispatch, isBase }] of names) {
    yield* eachIncoming(graph, name, (edge) => {
      if (isBase && !(canDispatch(graph, edge) && (admits?.(edge) ?? true))) return;
      uses.push({ edge, aliases, dispatch });
      if (isSecondName(edge) && !names.has(edge.from)) names.set(edge.from, { aliases: [edge, ...aliases], dispatch });
    });
    for (const edge of yield* requestsTo(graph, name)) uses.push({ edge, aliases, dispatch });
  }
  for (const rpc of ids.flatMap((id) => rpcsOf(graph, id))) {
    const add = (edge: Edge) => edge.kind === 'requests' && uses.push({ edge, aliases: [], dispatch: true });
    yield* eachIncoming(graph, rpc, add);
    (yield* requestsTo(graph, rpc)).forEach(add);
  }
  return uses;
}

/** The sites that lead to a symbol itself, through second names and by dispatch too. */
export const directUses = (graph: Graph, id: string, bases: readonly string[] = overridden(graph, id)): Task<Use[]> =>
  usesOfNames(graph, [id], bases, (edge) => isInReach(graph, id, edge));

/** The part of those that one base member adds. */
export const dispatchedUses = (graph: Graph, id: string, base: string): Task<Use[]> =>
  usesOfNames(graph, [], [base], (edge) => isInReach(graph, id, edge));

export interface Inner {
  symbol: GraphSymbol;
  /** The name of the outer symbol's own member that this one is, or is in. */
  member: string;
}

/** Every symbol inside another, at any depth. */
export function* symbolsInside(graph: Graph, id: string): Task<Inner[]> {
  const found = graph.members(id).map((symbol) => ({ symbol, member: symbol.name }));
  const seen = new Set([id]);
  for (const { symbol, member } of found) {
    if (seen.has(symbol.id)) continue;
    seen.add(symbol.id);
    for (const inner of graph.members(symbol.id)) found.push({ symbol: inner, member });
    yield;
  }
  return found;
}

/** The symbols by which others can touch a type, a module or an object without naming it. */
export function* partsOf(graph: Graph, target: GraphSymbol): Task<Inner[]> {
  return isCallableKind(target.kind) ? [] : yield* symbolsInside(graph, target.id);
}

/** The sites outside a symbol that touch its `parts`. */
export function* memberUses(graph: Graph, id: string, parts: readonly Inner[]): Task<Use[]> {
  const inside = new Set([id, ...parts.map(({ symbol }) => symbol.id)]);
  const uses: Use[] = [];
  for (const { symbol, member } of parts) {
    // Whoever constructs a type is among its direct uses.
    if (symbol.kind === 'constructor') continue;
    yield* eachIncoming(graph, symbol.id, (edge) => {
      if (!inside.has(edge.from)) uses.push({ edge, aliases: [], dispatch: false, member });
    });
  }
  return uses;
}

/** The name that a site spells when it means a symbol and nothing renames it. */
export function plainName(graph: Graph, symbol: GraphSymbol): string {
  if ((symbol.decl?.flags ?? 0) & DeclFlag.NamedByFile) return stemOf(symbol.decl!.file.path);
  const written = symbol.decl?.file.exposure.writtenName?.(symbol.decl);
  if (written) return written;
  const container = symbol.kind === 'constructor' ? graph.container(symbol.id) : undefined;
  return (container && graph.symbol(container)?.name) || symbol.name;
}

const lastSegment = (name: string): string => name.replace(/^.*(?:\.|::)/s, '').replace(/^['"`]|['"`]$/g, '');

/** Whether a site spells a symbol with another name than its own. */
export function isRenamed(edge: Edge, symbol: GraphSymbol, plain: string): boolean {
  // A generator spells a name in each language's own way.
  if (isSchemaId(edge.to)) return false;
  if (edge.name === plain || edge.name === symbol.name || edge.flags & EdgeFlag.Implicit) return false;
  // These have no name of their own that a site could spell.
  if (symbol.kind === 'module' || symbol.kind === 'package') return false;
  if (symbol.kind === 'constructor' && edge.route.length === 0) return false;
  return lastSegment(edge.name) !== plain;
}

/** Whether a type is named as that of a parameter, and as nothing more. */
export function isParameterType({ file, site }: Edge): boolean {
  if (site < 0) return false;
  const { expr, owner } = file.facts.site(site);
  return file.parametersOf(file.decls[owner]!).some(({ type }) => type === expr);
}
