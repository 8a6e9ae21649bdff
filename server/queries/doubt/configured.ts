// A class that a setting names by its dotted path is made by a framework, which then calls methods that nothing names.
import { is } from '../../frameworks/kit/known.ts';
import type { Graph } from '../../graph/graph.ts';
import { DeclFlag, isTypeKind } from '../../model/kinds.ts';
import { stemOf } from '../../model/paths.ts';
import type { Task } from '../../scheduler/task.ts';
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

export function* configuredSuspects(graph: Graph, { symbol, decl, home, containers }: Subject): Task<Suspect[]> {
  if ((symbol.kind !== 'method' && symbol.kind !== 'constructor') || home !== graph) return [];
  const [owner] = containers();
  if (!owner || !isTypeKind(owner.kind) || (symbol.kind === 'method' && !(decl.flags & DeclFlag.Exported))) return [];
  const found: Suspect[] = [];
  for (const id of [owner.id, ...subtypesOf(graph, owner.id)]) {
    const type = new Subject(graph, graph.symbol(id)!);
    for (const each of yield* suspectSpellings(graph, type, type.symbol.name))
      if (isPathOfClass(each, type)) found.push(each);
  }
  return found;
}
