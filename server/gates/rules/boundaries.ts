// The rules about which files may, or must, depend on which.
import { depthOfStar, isFamily, isNegated, matchGlob, matchGlobs } from '../../config/globs.ts';
import type { Graph } from '../../graph/graph.ts';
import { requestsIn } from '../../contracts/index.ts';
import { isPackageId, moduleId } from '../../model/ids.ts';
import { stemOf } from '../../model/paths.ts';
import type { Task } from '../../scheduler/task.ts';
import { nameOfId, placeOf, topOf } from '../places.ts';
import type { Judge, Findings, Subject } from './judge.ts';
import { homeOf, importsIn, lostImports, lostReferences, unreadFiles } from './links.ts';

interface Boundary {
  isJudged(path: string): boolean;
  /** Why a file may not depend on another file or a package; undefined if it may. */
  objection(from: string, to: string, isPackage: boolean): string | undefined;
}

/** One violation for each module that a file must not import, even by way of a barrel. */
function* judgeImports({ graph, files }: Subject, { isJudged, objection }: Boundary): Task<Findings> {
  const findings: Findings = { found: [], possible: yield* unreadFiles(graph, isJudged) };
  for (const { path } of files.filter((file) => isJudged(file.path))) {
    const reported = new Set<string>();
    for (const { edge, chain } of importsIn(graph, path)) {
      const why = (id: string) => objection(path, homeOf(id), isPackageId(id));
      const target = chain.find(why);
      if (target === undefined || reported.has(target)) continue;
      reported.add(target);
      const through = target === chain[0] ? '' : ` through ${homeOf(chain[0]!)}`;
      const message = `${path} ${edge.kind} ${homeOf(target)}${through}, ${why(target)}`;
      findings.found.push({ ...placeOf(edge), message, symbol: edge.from, target, key: [moduleId(path), target] });
    }
    findings.possible.push(...lostImports(graph, path));
    yield;
  }
  return findings;
}

/** One violation for each site. */
function* judgeEdges({ graph, files }: Subject, { isJudged, objection }: Boundary): Task<Findings> {
  const findings: Findings = { found: [], possible: yield* unreadFiles(graph, isJudged) };
  for (const { path } of files.filter((file) => isJudged(file.path))) {
    const reported = new Set<number>();
    for (const edge of [...graph.edgesIn(path), ...(yield* requestsIn(graph, path))]) {
      const { from, to, kind, start } = edge;
      const why = homeOf(to) !== path && objection(path, homeOf(to), isPackageId(to));
      if (!why || reported.has(start)) continue;
      reported.add(start);
      const target = nameOfId(to) === homeOf(to) ? homeOf(to) : `${nameOfId(to)} in ${homeOf(to)}`;
      const message = `${nameOfId(from)} ${kind} ${target}, ${why}`;
      findings.found.push({ ...placeOf(edge), message, symbol: from, target: to, key: [from, to, kind] });
    }
    findings.possible.push(...lostReferences(graph, path, (to) => to !== path && !!objection(path, to, false)));
    yield;
  }
  return findings;
}

/** Globs are slow next to a look-up, and the same few paths are asked about for every edge. */
function remembered<T>(compute: (path: string) => T): (path: string) => T {
  const known = new Map<string, T>();
  return (path) => known.get(path) ?? known.set(path, compute(path)).get(path)!;
}

function forbidden({ from, to }: { from: string[]; to: string[] }): Boundary {
  const isForbidden = remembered(matchGlobs(to));
  return { isJudged: matchGlobs(from), objection: (_, path) => (isForbidden(path) ? 'which is forbidden' : undefined) };
}

/** The index of the first group that holds a path; -1 if none does. */
function grouping(groups: readonly string[][]): (path: string) => number {
  const tests = groups.map(matchGlobs);
  return remembered((path) => tests.findIndex((test) => test(path)));
}

export const forbidDependency: Judge<'forbid-dependency'> = (rule, subject) => judgeImports(subject, forbidden(rule));

export const forbidReference: Judge<'forbid-reference'> = (rule, subject) => judgeEdges(subject, forbidden(rule));

export const layers: Judge<'layers'> = (rule, subject) => {
  const layerOf = grouping(rule.layers);
  return judgeImports(subject, {
    isJudged: (path) => layerOf(path) > 0,
    objection: (from, to, isPackage) =>
      !isPackage && layerOf(to) >= 0 && layerOf(to) < layerOf(from)
        ? `which is in the outer layer ${rule.layers[layerOf(to)]!.join(', ')}`
        : undefined,
  });
};

/** The name of the module that each path is in, if it is in one. */
function modulesOf(entries: readonly string[][], graph: Graph): (path: string) => string | undefined {
  const entryOf = grouping(entries);
  // `["ui/*", "db/*"]` sets two directories against each other.
  const [family, ...others] = entries.filter(isFamily);
  const splits =
    others.length > 0
      ? []
      : (family ?? [])
          .filter((glob) => !isNegated(glob))
          .map((glob) => ({ matches: matchGlob(glob), depth: depthOfStar(glob) }));
  return remembered((path) => {
    const entry = entries[entryOf(path)];
    const split = entry === family ? splits.find(({ matches }) => matches(path)) : undefined;
    if (!split) return entry?.join(', ');
    const match = path.split('/').slice(0, split.depth).join('/');
    if (match !== path) return match;
    if (entries.length > 1) return entry!.join(', ');
    // The index of the directory is there to gather its modules.
    return stemOf(path) === graph.file(path)?.exposure.directoryFile ? undefined : path;
  });
}

export const independence: Judge<'independence'> = ({ modules }, subject) => {
  const moduleOf = modulesOf(modules, subject.graph);
  return judgeEdges(subject, {
    isJudged: (path) => moduleOf(path) !== undefined,
    objection: (from, to, isPackage) =>
      !isPackage && moduleOf(to) !== undefined && moduleOf(to) !== moduleOf(from)
        ? `which joins ${moduleOf(from)} to ${moduleOf(to)}`
        : undefined,
  });
};

export const requiresDependency: Judge<'requires-dependency'> = function* ({ from, to }, { graph, files }) {
  const [isJudged, isRequired] = [matchGlobs(from), remembered(matchGlobs(to))];
  const unread = yield* unreadFiles(graph, isJudged);
  const findings: Findings = { found: [], possible: unread.filter(({ file }) => !graph.file(file)) };
  for (const { path } of files.filter((file) => isJudged(file.path))) {
    yield;
    if (isRequired(path) || graph.edgesIn(path).some((edge) => isRequired(homeOf(edge.to)))) continue;
    const doubts = [...unread.filter(({ file }) => file === path), ...lostReferences(graph, path, isRequired)];
    const [symbol, message] = [moduleId(path), `${path} uses nothing from ${to.join(', ')}`];
    if (doubts.length > 0) findings.possible.push(...doubts);
    else findings.found.push({ ...topOf(path), message, symbol, key: [symbol] });
  }
  return findings;
};
