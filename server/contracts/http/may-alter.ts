// Rules out that a change touches any route or request, where not all of them can be read yet.
import type { Entry } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import { groupBy } from '../../model/collections.ts';
import { isCallableKind } from '../../model/kinds.ts';
import { moveSketch } from '../../model/sketch.ts';
import { Reader } from '../reader.ts';
import { ownerAt, unitOf } from '../units.ts';
import { isRoutedByPath } from './provides.ts';

/** All that a `Reader` can learn of a file's sketch and of its variables, without positions. */
function gistOf(graph: Graph, entry: Entry): string {
  const file = entry.source!;
  const reader = new Reader(graph);
  const holders = file
    .childrenOf(file.module)
    .filter((decl) => decl.key !== '' && !isCallableKind(decl.kind) && reader.holdsFunction(entry.idOf(decl)));
  const unit = unitOf(file);
  if (!unit) return JSON.stringify(holders.map(({ key }) => key));
  const met = new Set<number>();
  moveSketch(unit.sketch, (offset) => (met.add(offset), offset));
  const offsets = [...met].toSorted((a, b) => a - b);
  const ranks = new Map(offsets.map((offset, rank) => [offset, rank]));
  const edges = groupBy(entry.edges(), ({ start }) => start);
  const declared = groupBy(file.decls, ({ nameStart }) => nameStart);
  const meanings = offsets.map((offset) => [
    ownerAt(file, offset).key,
    declared.get(offset)?.map(({ key, annotations }) => [key, annotations]),
    edges.get(offset)?.map(({ kind, flags, to }) => [kind, flags, to]),
    reader.referent(unit, offset),
  ]);
  return JSON.stringify([holders.map(({ key }) => key), moveSketch(unit.sketch, (at) => ranks.get(at)!), meanings]);
}

/** For two graphs that are not whole. Those differ only in bodies, and in what none but the changed files can name. */
export function mayAlterRoutes(base: Graph, head: Graph): boolean {
  return head.changedSince(base).some((path) => {
    const file = head.file(path);
    if (!file) return false;
    return (
      isRoutedByPath(head, file) || gistOf(base, base.entries.get(path)!) !== gistOf(head, head.entries.get(path)!)
    );
  });
}
