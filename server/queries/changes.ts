// Which direct uses each kind of edit affects.
import type { Edge } from '../graph/entry.ts';
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import type { Decl } from '../graph/source-file.ts';
import { groupBy } from '../model/collections.ts';
import type { ExprId } from '../model/expr.ts';
import { DeclFlag, EdgeFlag, isCallableKind, isMemberKind, isTypeKind, type EdgeKind } from '../model/kinds.ts';
import { isSchemaId } from '../model/schema.ts';
import type { Task } from '../scheduler/task.ts';
import type { Location } from './answers.ts';
import { directUses, eachIncoming, isImportLine, plainName, type Use } from './consumers.ts';
import { comparePlaces, locate } from './describe.ts';
import { namesakes, overriders } from './overrides.ts';
import { callersOf, isServing, rpcsOf } from '../contracts/rpcs.ts';

const CALLS = new Set<EdgeKind>(['calls', 'instantiates', 'requests']);
const EXECUTION = new Set<EdgeKind>([...CALLS, 'accesses-property', 'references']);

/** Whether a site runs or reads its target, or hands it to something that will. */
export const runs = ({ kind }: Edge): boolean => EXECUTION.has(kind);

const plainUse = (edge: Edge): Use => ({ edge, aliases: [], dispatch: false });

/** A site keeps its text if it, or any import on its way, gives the symbol a name of its own. */
function follows({ name, flags, route, kind }: Edge, symbol: GraphSymbol, plain: string): boolean {
  if (symbol.kind === 'module' || symbol.kind === 'package') return kind === 'imports' || kind === 're-exports';
  if (isSchemaId(symbol.id)) return true;
  // A value that fills a member, or a key that follows one, has to change with it.
  if (flags & EdgeFlag.Passed) return kind === 'accesses-property';
  if (flags & EdgeFlag.Implicit) return name === plain && (kind === 'overrides' || (flags & EdgeFlag.Key) !== 0);
  return name === plain && !(flags & EdgeFlag.NewName) && route.every((hop) => hop.name === plain || hop.name === '*');
}

/** The sites whose text must change with the name. Members that override each other are renamed together. */
export function* renameUses(graph: Graph, target: GraphSymbol): Task<Use[]> {
  const plain = plainName(graph, target);
  const uses: Use[] = [];
  for (const id of [target.id, ...namesakes(graph, target.id)]) {
    yield* eachIncoming(graph, id, (edge) => {
      if (edge.from === target.id && edge.kind === 'overrides') return;
      if (follows(edge, target, plain)) uses.push({ ...plainUse(edge), dispatch: id !== target.id });
    });
  }
  // A method serves an rpc by its name.
  for (const rpc of target.kind === 'method' ? rpcsOf(graph, target.id) : [])
    for (const edge of callersOf(graph, rpc)) uses.push({ ...plainUse(edge), dispatch: true });
  return uses;
}

export function renamedDeclarations(graph: Graph, { id }: GraphSymbol): Location[] {
  const decls = [id, ...namesakes(graph, id)].flatMap((each) => graph.declarations(each));
  const places = decls.flatMap(({ file, nameStart, nameEnd }) =>
    nameEnd > nameStart ? { file, start: nameStart } : [],
  );
  return places.toSorted(comparePlaces).map(({ file, start }) => locate(file, start));
}

/** Call sites and overriders. A class, and what cannot be called, has its type for a signature. */
export function* signatureUses(graph: Graph, target: GraphSymbol): Task<Use[]> {
  const uses = yield* typeUses(graph, target);
  // An accessor is a method that is read.
  const relies = (edge: Edge) =>
    CALLS.has(edge.kind) || ['extends', 'overrides', 'accesses-property'].includes(edge.kind) || isServing(edge);
  return isCallableKind(target.kind) ? uses.filter(({ edge }) => relies(edge)) : uses;
}

const isOverride = ({ kind }: Edge): boolean => kind === 'overrides';

/** Whether an inferred type is the same whatever the names in the body mean, as that of markup or of nothing is. */
export function isClosed({ file: { facts }, type }: Decl): boolean {
  const pending = new Set<ExprId>([type]);
  for (const id of pending) {
    const expr = facts.expr(id);
    if (expr.op === 'union') for (const part of expr.parts) pending.add(part);
    else if (expr.op !== 'primitive' && !(expr.op === 'operator' && expr.args.length === 0)) return false;
  }
  return true;
}

/** Whether the symbol that a site is in may get its own type from the site's target. */
export function takesType({ file, site }: Edge): boolean {
  const owner = site < 0 ? undefined : file.decls[file.facts.site(site).owner]!;
  if (!owner || owner.kind === 'test') return false;
  return owner.kind === 'type' || ((owner.flags & DeclFlag.Inferred) !== 0 && !isClosed(owner));
}

/** Every use but import lines, and the overriders, which have to agree with it. */
export function* typeUses(graph: Graph, { id }: GraphSymbol): Task<Use[]> {
  const direct = (yield* directUses(graph, id)).filter(({ edge }) => !isImportLine(edge) && !isOverride(edge));
  const overrides = [id, ...overriders(graph, id)].flatMap((each) => graph.incoming(each).filter(isOverride));
  return [...direct, ...overrides.map(plainUse)];
}

const keysOf = (graph: Graph, id: string): Edge[] => graph.incoming(id).filter(({ flags }) => flags & EdgeFlag.Key);

/** Where a literal can stand for a type with no mention of it: at its keys, and in calls of what names the type. */
function* unnamedMakers(graph: Graph, type: string, mentions: readonly Use[], member?: string): Task<Use[]> {
  const given = groupBy(member === undefined ? [] : keysOf(graph, member), ({ from }) => from);
  const lists = graph.members(type).map(({ id }) => keysOf(graph, id));
  for (const id of new Set(mentions.map(({ edge }) => edge.from))) {
    if (isCallableKind(graph.symbol(id)!.kind))
      lists.push((yield* directUses(graph, id)).flatMap(({ edge }) => (CALLS.has(edge.kind) ? edge : [])));
  }
  // A consumer that gives the member as often as it makes such a value has nothing to add.
  const found = new Map<string, Edge[]>();
  for (const list of lists) {
    for (const [from, edges] of groupBy(list, (edge) => edge.from))
      if (edges.length > Math.max(given.get(from)?.length ?? 0, found.get(from)?.length ?? 0)) found.set(from, edges);
  }
  return [...found.values()].flat().map(plainUse);
}

/** Those who would have to supply a member that becomes required, or a new one of a type, or a function's new parameter. */
export function* requireUses(graph: Graph, target: GraphSymbol): Task<Use[]> {
  const container = isMemberKind(target.kind) ? graph.symbol(graph.container(target.id) ?? '') : undefined;
  const isPromise = target.kind === 'field' || container?.kind === 'interface';
  const type = isTypeKind(target.kind) ? target : isPromise ? container : undefined;
  if (!type) return yield* signatureUses(graph, target);

  const { isStructural, hasImplicitInterfaces } = type.decl!.file.exposure;
  const uses = (yield* directUses(graph, type.id)).filter(({ edge }) => !isImportLine(edge));
  const heirs = new Set(uses.flatMap(({ edge }) => (isInheritance(edge) ? edge.from : [])));
  for (const heir of heirs) {
    for (const edge of graph.incoming(heir).filter(isInheritance)) {
      uses.push(plainUse(edge));
      heirs.add(edge.from);
    }
  }
  const supplying = new Set(overriders(graph, target.id).map((id) => graph.container(id)));
  const isFitted = type.kind !== 'class' && (isStructural || (hasImplicitInterfaces && type.kind === 'interface'));
  const makes = (edge: Edge) => (isInheritance(edge) ? !supplying.has(edge.from) : isFitted || CALLS.has(edge.kind));
  const unnamed = isFitted && isStructural ? yield* unnamedMakers(graph, type.id, uses, container && target.id) : [];
  return [...uses.filter(({ edge }) => makes(edge)), ...unnamed];
}

export const isInheritance = ({ kind }: Edge): boolean => kind === 'extends' || kind === 'implements';
