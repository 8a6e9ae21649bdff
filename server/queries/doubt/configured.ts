// A class that a setting names by its dotted path is made by a framework, which then calls methods that nothing names.
import { is } from '../../frameworks/kit/known.ts';
import type { Graph } from '../../graph/graph.ts';
import { perGraph } from '../../graph/per-graph.ts';
import { cached } from '../../model/collections.ts';
import { DeclFlag, isTypeKind } from '../../model/kinds.ts';
import { stemOf } from '../../model/paths.ts';
import { finish, inSteps, type Task } from '../../scheduler/task.ts';
import { subtypesOf } from '../foreign.ts';
import { suspectSpellings } from './spellings.ts';
import { Subject } from './subject.ts';
import type { Suspect } from './suspect.ts';

/** `shop.Order` is the label of a model, and `shop.auth.Backend.NAME` the path of a member. */
function isPathOfClass({ entry, start, end, reason }: Suspect, { file }: Subject): boolean {
  if (reason !== 'dotted path' || (entry.source && !is('configs', entry.path))) return false;
  const before = /[\w.:]*$/.exec(entry.facts!.readBefore(start, 200))![0].split(/[.:]+/);
  return !/^[.:]/.test(entry.facts!.readRange(end, end + 1)) && (before.length > 2 || before[0] === stemOf(file.path));
}

const settingsOf = perGraph((graph, id: string): Suspect[] => {
  const type = new Subject(graph, graph.symbol(id)!);
  return finish(suspectSpellings(graph, type, type.symbol.name)).filter((each) => isPathOfClass(each, type));
});

/** The settings that name a type or one of its subtypes. All its methods ask. */
const settingsOfFamily = new WeakMap<Graph, Map<string, Suspect[]>>();

export function* configuredSuspects(graph: Graph, { symbol, decl, home, containers }: Subject): Task<Suspect[]> {
  if ((symbol.kind !== 'method' && symbol.kind !== 'constructor') || home !== graph) return [];
  const [owner] = containers();
  if (!owner || !isTypeKind(owner.kind) || (symbol.kind === 'method' && !(decl.flags & DeclFlag.Exported))) return [];
  const known = cached(settingsOfFamily, graph, () => new Map<string, Suspect[]>());
  if (!known.has(owner.id)) {
    const [types, found]: [string[], Suspect[]] = [[owner.id, ...subtypesOf(graph, owner.id)], []];
    yield* inSteps(types.length, (index) => found.push(...settingsOf(graph, types[index]!)));
    known.set(owner.id, found);
  }
  return known.get(owner.id)!;
}
