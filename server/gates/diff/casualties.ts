// The sites that were sound in the base, are still there in the head, and are not sound now.
// Only the files that resolve differently are read.
import type { Edge } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { groupBy } from '../../model/collections.ts';
import type { Site } from '../../model/facts.ts';
import { isPackageId } from '../../model/ids.ts';
import { EdgeFlag, isFailure, isMemberKind, type Outcome } from '../../model/kinds.ts';
import type { Task } from '../../scheduler/task.ts';
import type { BreakCause } from '../answers.ts';
import { Aligner, type BaseSite } from './align.ts';
import { relocationOf, successorOf, type Comparison } from './comparison.ts';

export interface Casualty extends Site {
  file: SourceFile;
  outcome: Outcome;
  /** Taken for a library's, although no import says so. */
  isPresumed: boolean;
  /** Its edge in the base. */
  was: Edge;
  cause: BreakCause;
}

const hasWrongArity = ({ flags }: { flags: number }): boolean => (flags & EdgeFlag.WrongArity) !== 0;

/** Returns a function from a site to its edges into the repository. */
function edgeReader(graph: Graph): (site: BaseSite) => Edge[] {
  const files = new Map<string, Map<number, Edge[]>>();
  return ({ file: { path }, index }) => {
    if (!files.has(path)) {
      const own = graph.edgesIn(path).filter(({ to }) => !isPackageId(to));
      files.set(
        path,
        groupBy(own, ({ site }) => site),
      );
    }
    return files.get(path)!.get(index) ?? [];
  };
}

function fateOf(comparison: Comparison, id: string): BreakCause {
  const after = successorOf(comparison, id);
  return after ? (relocationOf(comparison.base.symbol(id)!, after) ?? 'unreachable') : 'removed';
}

export function* findCasualties(comparison: Comparison): Task<Casualty[]> {
  const { base, head, affected } = comparison;
  const edited = new Set(comparison.edited);
  const aligner = new Aligner(comparison);
  const baseEdges = edgeReader(base);
  const mayHaveBeenBound = aligner.anyCandidate((each) => baseEdges(each).length > 0);
  const formerEdges = (file: SourceFile, index: number): Edge[] => {
    if (!edited.has(file.path)) return baseEdges({ file, index });
    // Most unbound sites always were, and need no aligning.
    const former = mayHaveBeenBound(file, index) && aligner.find(file, index);
    return former ? baseEdges(former) : [];
  };

  const gone = [...comparison.removed, ...Array.from(comparison.forward.keys(), (id) => base.symbol(id)!)];
  const renamed = new Set(gone.flatMap(({ id, name }) => (fateOf(comparison, id) === 'renamed' ? name : [])));
  const members = new Set(gone.flatMap(({ kind, name }) => (isMemberKind(kind) ? name : [])));
  // A use of what is gone may find a namesake in the standard library, or any name at all in a package's base type.
  const isLeftBehind = (file: SourceFile, index: number, outcome: Outcome) =>
    (outcome === 'builtin' ? renamed : members).has(file.facts.site(index).name);
  const casualties: Casualty[] = [];
  for (const file of affected.flatMap((path) => head.file(path) ?? [])) {
    const resolution = head.entries.get(file.path)!.resolution!;
    const before = edited.has(file.path) ? undefined : base.entries.get(file.path)!.resolution;
    const links = Array.from({ length: resolution.linkCount }, (_, link) => resolution.link(link));
    const linked = new Set(links.map(({ at }) => at));
    const miscalled = new Set(links.filter(hasWrongArity).map(({ at }) => at));
    for (let index = 0; index < file.facts.siteCount; index++) {
      const outcome = resolution.outcome(index);
      // A base type from a library may have a member of any name, so a site can fall through to it.
      // Where imports do not list their names, so can a type's. It is then taken for a library's, with no edge.
      const isPresumed = outcome === 'external' && !linked.has(index) && file.facts.site(index).kind !== 'imports';
      const isShadowed = (outcome === 'builtin' || outcome === 'external') && isLeftBehind(file, index, outcome);
      const isLost = before ? outcome === 'external' && before.outcome(index) === 'bound' : isPresumed;
      const fellThrough = isLost || isShadowed;
      if (!isFailure(outcome) && outcome !== 'absent' && !miscalled.has(index) && !fellThrough) continue;
      const edges = formerEdges(file, index);
      if (edges.length === 0) continue;
      const site = { ...file.facts.site(index), file, outcome, isPresumed };
      const was = edges.find(({ to }) => fateOf(comparison, to) !== 'unreachable') ?? edges[0]!;
      if (!miscalled.has(index)) casualties.push({ ...site, was, cause: fateOf(comparison, was.to) });
      // Constructing a type also reaches its constructor, which is the last edge and the one that changed.
      else if (!edges.some(hasWrongArity)) casualties.push({ ...site, was: edges.at(-1)!, cause: 'arity' });
    }
    yield;
  }
  return casualties;
}
