// The links between files that the structural rules judge, and what could hide one.
import type { Edge, Entry, UnboundSite } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import { isOwner } from '../../model/declaration.ts';
import { cached, unique } from '../../model/collections.ts';
import { isPackageId, moduleId, parseId, pathOfId } from '../../model/ids.ts';
import { isImportLine } from '../../queries/consumers.ts';
import type { Task } from '../../scheduler/task.ts';
import { locate } from '../../queries/describe.ts';
import { faultsOf } from '../../queries/doubt/faults.ts';
import { reasonOf } from '../../queries/doubt/sites.ts';
import type { Doubt } from '../answers.ts';
import { doubtAt, doubtOfFault } from '../places.ts';

export interface Import {
  edge: Edge;
  /** The modules that it passes through, from the one it names to the one that declares its target, or a package. */
  chain: string[];
}

const imports = new WeakMap<Entry, Import[]>();

/** A file's imports and re-exports. */
export function importsIn(graph: Graph, path: string): Import[] {
  const entry = graph.entries.get(path)!;
  return cached(imports, entry, () => {
    const chainOf = ({ route, to }: Edge) =>
      unique([...route.map((hop) => moduleId(hop.file)), isPackageId(to) ? to : moduleId(pathOfId(to))]);
    const all = entry.edges().filter(isImportLine);
    const found = all.map((edge) => ({ edge, chain: chainOf(edge).filter((id) => id !== moduleId(path)) }));
    return found.filter(({ chain }) => chain.length > 0);
  });
}

/** The path of a symbol's file, or the name of a package. */
export const homeOf = (id: string): string => (isPackageId(id) ? parseId(id)!.qualifiedName : pathOfId(id));

export const doubtOfSite = (site: UnboundSite): Doubt =>
  doubtAt(locate(site.file, site.start), `${site.name}: ${site.reason}`);

/** One for each line of a file that imports from a module that was not found, or may be no package after all. */
export function lostImports(graph: Graph, path: string): Doubt[] {
  const entry = graph.entries.get(path)!;
  const isOurs = (name: string) =>
    graph
      .symbolsNamed(name)
      .some(({ decl }) => decl!.file.family === entry.source!.family && decl!.parent?.kind === 'module');
  const doubts = entry.openSites().flatMap((site) => {
    const isLost =
      isImportLine(site) && (site.outcome === 'module not found' || (site.outcome === 'external' && isOurs(site.name)));
    return isLost ? doubtAt(locate(site.file, site.start), `${site.name}: ${reasonOf(site, entry)}`) : [];
  });
  return [...new Map(doubts.map((doubt) => [doubt.line, doubt])).values()];
}

/** The unbound sites of a file that spell the name of a symbol in one of the `wanted` files. */
export function lostReferences(graph: Graph, path: string, wanted: (path: string) => boolean): Doubt[] {
  const { family } = graph.file(path)!;
  const verdicts = new Map<string, boolean>();
  const isWanted = (name: string) =>
    graph
      .symbolsNamed(name)
      .some(({ decl }) => isOwner(decl!) && decl!.file.family === family && wanted(decl!.file.path));
  const sites = graph
    .unboundIn(path)
    .filter(({ name, reason }) => reason !== 'module not found' && cached(verdicts, name, () => isWanted(name)));
  return [...lostImports(graph, path), ...sites.map(doubtOfSite)];
}

/** The skipped and damaged files among those that a rule judges. */
export function* unreadFiles(graph: Graph, isJudged: (path: string) => boolean): Task<Doubt[]> {
  const faults = yield* faultsOf(graph);
  return faults.flatMap(({ diagnostic }) => (isJudged(diagnostic.file) ? doubtOfFault(diagnostic) : []));
}
