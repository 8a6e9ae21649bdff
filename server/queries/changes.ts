// Which direct uses each kind of edit affects.
import type { Edge } from '../graph/entry.ts';
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import { EdgeFlag, isCallableKind, type EdgeKind } from '../model/kinds.ts';
import type { Task } from '../scheduler/task.ts';
import type { Location } from './answers.ts';
import { directUses, eachIncoming, isImportLine, plainName, type Use } from './consumers.ts';
import { comparePlaces, locate } from './describe.ts';
import { namesakes, overriders } from './overrides.ts';

const CALLS = new Set<EdgeKind>(['calls', 'instantiates']);
const EXECUTION = new Set<EdgeKind>([...CALLS, 'accesses-property', 'references']);

/** Whether a site runs or reads its target, or hands it to something that will. */
export const runs = ({ kind }: Edge): boolean => EXECUTION.has(kind);

const plainUse = (edge: Edge): Use => ({ edge, aliases: [], dispatch: false });

/** A site keeps its text if it, or any import on its way, gives the symbol a name of its own. */
function follows({ name, flags, route, kind }: Edge, symbol: GraphSymbol, plain: string): boolean {
  if (symbol.kind === 'module' || symbol.kind === 'package') return kind === 'imports' || kind === 're-exports';
  // A value that fills a member, or a key that follows one, has to change with it.
  if (flags & EdgeFlag.Passed) return true;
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
  return uses;
}

export function renamedDeclarations(graph: Graph, { id }: GraphSymbol): Location[] {
  const decls = [id, ...namesakes(graph, id)].flatMap((each) => graph.declarations(each));
  const places = decls.flatMap(({ file, nameStart, nameEnd }) =>
    nameEnd > nameStart ? { file, start: nameStart } : [],
  );
  return places.toSorted(comparePlaces).map(({ file, start }) => locate(file, start));
}

/** Call sites and overriders. What cannot be called has its type for a signature, and every use relies on that. */
export function* signatureUses(graph: Graph, { id, kind }: GraphSymbol): Task<Use[]> {
  const isCalled = isCallableKind(kind) || kind === 'class';
  const direct = yield* directUses(graph, id);
  const overrides = [id, ...overriders(graph, id)].flatMap((each) => graph.incoming(each).filter(isOverride));
  // An accessor is a method that is read.
  const relies = (edge: Edge) => CALLS.has(edge.kind) || edge.kind === 'extends' || edge.kind === 'accesses-property';
  const sites = direct.filter(({ edge }) => !isOverride(edge) && (isCalled ? relies(edge) : !isImportLine(edge)));
  return [...sites, ...overrides.map(plainUse)];
}

const isOverride = ({ kind }: Edge): boolean => kind === 'overrides';
