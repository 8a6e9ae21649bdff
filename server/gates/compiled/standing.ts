// Where a package is not installed or a file not generated, new code gets errors that it would not have otherwise, and the
// base has no such error to compare with. So does old code, if a type that it uses gains a base from such a package.
import type { Entry, OpenSite } from '../../graph/entry.ts';
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import { perGraph } from '../../graph/per-graph.ts';
import { cached, groupBy, unique } from '../../model/collections.ts';
import { isPackageId, pathOfId } from '../../model/ids.ts';
import { isNotFound, isTypeKind } from '../../model/kinds.ts';
import { isInheritance } from '../../queries/changes.ts';
import type { Comparison } from '../diff/comparison.ts';
import { newFailures } from '../diff/unbound.ts';
import type { Fresh } from './news.ts';

type Standing = 'broken' | 'possible' | 'noise';

/** The types of the repository that an error names, and their bases. */
function typesIn(graph: Graph, { message }: Fresh): GraphSymbol[] {
  const names = new Set(message.match(/(?<=['&<|] ?)[\p{L}_$][\p{L}\p{N}_$]*/gu));
  const ids = new Set(
    [...names].flatMap((name) => graph.symbolsNamed(name).flatMap(({ id, kind }) => (isTypeKind(kind) ? id : []))),
  );
  for (const id of ids)
    for (const { kind, to } of graph.outgoing(id)) if (kind === 'extends' && !isPackageId(to)) ids.add(to);
  return [...ids].flatMap((id) => graph.symbol(id) ?? []);
}

const filesUsedBy = perGraph((graph, id: string) =>
  unique(graph.outgoing(id).flatMap(({ to }) => (isPackageId(to) ? [] : pathOfId(to)))),
);

/** The files that the types at an error are likely to come from. */
export function sourcesOf(graph: Graph, error: Fresh): string[] {
  const { file, owner } = error;
  return [file.path, ...filesUsedBy(graph, graph.idOf(owner)), ...typesIn(graph, error).map(({ id }) => pathOfId(id))];
}

const failures = new WeakMap<Comparison, Map<string, Map<number, OpenSite[]>>>();

function newFailureAt(comparison: Comparison, path: string, offset: number): OpenSite | undefined {
  const byPath = cached(failures, comparison, () => new Map<string, Map<number, OpenSite[]>>());
  return cached(byPath, path, () => groupBy(newFailures(comparison, path), ({ start }) => start)).get(offset)?.[0];
}

/** `lacking` are the files in which the compiler missed something. */
export function standingOf(comparison: Comparison, lacking: ReadonlySet<string>, error: Fresh, name: string): Standing {
  const { base, head } = comparison;
  const { file, start, kind, isAbsence, isVague, isWritten, isAboutMembers, isAboutGlobals } = error;
  if (isAbsence) return 'noise';
  const hasUnseenBase = ({ id, decl }: GraphSymbol) =>
    lacking.has(pathOfId(id)) &&
    decl!.bases.length > head.outgoing(id).filter((edge) => isInheritance(edge) && !isPackageId(edge.to)).length;
  if (isAboutMembers && typesIn(head, error).some(hasUnseenBase)) return 'possible';
  // What is implicitly untyped here may have its type from a package.
  if (isVague && !isWritten && lacking.has(file.path)) return 'possible';
  if (!isWritten && !isAboutGlobals) return 'broken';
  const outcome = newFailureAt(comparison, file.path, start)?.outcome;
  const seesAll = lacking.size === 0 || !sourcesOf(head, error).some((path) => lacking.has(path));
  if (isAboutGlobals && !seesAll && !outcome) return isWritten ? 'noise' : 'possible';
  if (!isWritten) return 'broken';
  if (isVague && lacking.size > 0) return 'noise';

  const isDeclared = head.symbolsNamed(name).length > 0;
  const missedBefore = (entry: Entry) => entry.openSitesNamed(name).some(({ outcome }) => outcome === 'name not found');
  // A global that other code uses too.
  if (kind === 'undefined' && !isDeclared && base.candidates('unboundName', name).some(missedBefore)) return 'noise';
  if (kind === 'arity' || error.isAboutCount || kind === 'visibility' || seesAll) return 'broken';
  // The graph knows where a type has parts that it cannot see.
  return kind === 'undefined' && isNotFound(outcome) && (outcome !== 'name not found' || isDeclared)
    ? 'broken'
    : 'possible';
}
