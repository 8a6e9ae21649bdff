// Answers `path`: the shortest chains of sites by which one symbol or file depends on another. It walks from the far end
// towards consumers, as `impact` does, so each row of an impact has a path. Two files that no such chain joins may still
// load one another, which a chain of import lines then shows.
import type { Edge } from '../graph/entry.ts';
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import { groupBy, uniqueBy } from '../model/collections.ts';
import { isPackageId, moduleId, pathOfId } from '../model/ids.ts';
import { EdgeFlag } from '../model/kinds.ts';
import type { Task } from '../scheduler/task.ts';
import { MAX_DEPTH, type Completeness, type Link, type PathAnswer } from './answers.ts';
import { isImportLine, isModuleId, symbolsInside, type Use } from './consumers.ts';
import { contextOf, describeSymbol, locate } from './describe.ts';
import { describeDoubt } from './doubt/index.ts';
import { Likelihood, type Suspect } from './doubt/suspect.ts';
import { ConsumerWalk, type Step } from './walk.ts';

/** The number of chains can double with each step. */
export const DEFAULT_CHAINS = 10;

/** A step from one symbol or file to the next. */
interface Hop {
  from: string;
  to: string;
  use: Use;
}

/** The hops of each step, from the start outwards. Each hop leads to some hop of the next. */
type Levels = Hop[][];

/** One for each pair of ends, and the surest of them. */
const distinct = (hops: readonly Hop[]): Hop[] =>
  uniqueBy(
    hops.toSorted((a, b) => +a.use.dispatch - +b.use.dispatch),
    ({ from, to }) => `${from}\0${to}`,
  );

const hopOf = (use: Step): Hop => ({ from: use.edge.from, to: use.of, use });

function* byUse(walk: ConsumerWalk, starts: ReadonlySet<string>, depth: number): Task<Levels | undefined> {
  const levels: Levels = [];
  while (levels.length < depth) {
    const steps = yield* walk.next();
    if (steps.length === 0) break;
    const arrived = steps.filter(({ edge }) => starts.has(edge.from));
    const used = arrived.filter(({ edge }) => !isImportLine(edge));
    if (arrived.length > 0) return [distinct((used.length > 0 ? used : arrived).map(hopOf)), ...levels];
    levels.unshift(distinct(steps.filter(({ edge }) => !isImportLine(edge)).map(hopOf)));
  }
  return undefined;
}

/** `loaded` is filled with the files that the start loads. */
function* byImport(graph: Graph, start: string, end: string, loaded: Set<string>): Task<Levels | undefined> {
  const levels: Levels = [];
  for (let frontier = [start]; frontier.length > 0;) {
    const hops: Hop[] = [];
    for (const id of frontier) loaded.add(id);
    for (const from of frontier) {
      for (const edge of graph.edgesIn(pathOfId(from)).filter(isImportLine)) {
        const to = isPackageId(edge.to) ? edge.to : moduleId(pathOfId(edge.to));
        if (!loaded.has(to)) hops.push({ from, to, use: { edge, aliases: [], dispatch: false } });
      }
      yield;
    }
    const arrived = hops.filter(({ to }) => to === end);
    if (arrived.length > 0) return [...levels, distinct(arrived)];
    levels.push(distinct(hops));
    frontier = [...new Set(hops.map(({ to }) => to))].filter(isModuleId);
  }
  return undefined;
}

function linksOf({ to, use: { edge, aliases, dispatch } }: Hop): Link[] {
  const link = (site: Edge, isLast: boolean): Link => ({
    from: site.from,
    to: isLast && dispatch ? to : site.to,
    ...locate(site.file, site.start),
    kind: site.kind,
    name: site.name,
    context: contextOf(site),
    ...(isLast && dispatch && { dispatch: true }),
    ...((site.flags & EdgeFlag.Ambiguous) !== 0 && { ambiguous: true }),
  });
  return [edge, ...aliases].map((site, index) => link(site, index === aliases.length));
}

/** Counts the chains, and lists the first of them. */
function chainsOf(levels: Levels, limit: number): Pick<PathAnswer, 'chains' | 'total'> {
  const onward: Map<string, Hop[]>[] = [];
  let counts: Map<string, number> | undefined;
  for (const hops of levels.toReversed()) {
    const after = counts;
    const ways = (hop: Hop) => (after ? (after.get(hop.to) ?? 0) : 1);
    const byStart = groupBy(hops.filter(ways), ({ from }) => from);
    counts = new Map(Array.from(byStart, ([from, own]) => [from, own.reduce((sum, hop) => sum + ways(hop), 0)]));
    onward.unshift(byStart);
  }
  const chains: Link[][] = [];
  const follow = (hops: readonly Hop[], before: readonly Hop[]): void => {
    for (const hop of hops) {
      if (chains.length >= limit) return;
      const next = onward[before.length + 1];
      if (next) follow(next.get(hop.to)!, [...before, hop]);
      else chains.push([...before, hop].flatMap(linksOf));
    }
  };
  follow([...(onward[0]?.values() ?? [])].flat(), []);
  return { chains, total: [...(counts?.values() ?? [])].reduce((sum, count) => sum + count, 0) };
}

/** The import lines that lead nowhere known, in some files. */
function openImports(graph: Graph, modules: Iterable<string>): Completeness {
  const suspects = [...modules].flatMap((id): Suspect[] => {
    const entry = graph.entries.get(pathOfId(id))!;
    const sites = entry.unbound().filter(isImportLine);
    return sites.map((site) => ({ ...site, entry, likelihood: Likelihood.Low }));
  });
  return describeDoubt(suspects, [], undefined);
}

export function* path(
  graph: Graph,
  from: GraphSymbol,
  to: GraphSymbol,
  { depth = MAX_DEPTH, limit }: { depth?: number; limit?: number } = {},
): Task<PathAnswer> {
  const inside = from.kind === 'module' ? graph.symbolsIn(from.name) : [];
  const members = (yield* symbolsInside(graph, from.id)).map(({ symbol }) => symbol);
  const starts = new Set([from, ...inside, ...members].map(({ id }) => id));
  const walk = new ConsumerWalk(graph, to);
  const loaded = new Set<string>();
  let levels = yield* byUse(walk, starts, depth);
  if (from.kind === 'module' && (to.kind === 'module' || to.kind === 'package'))
    levels ??= yield* byImport(graph, from.id, to.id, loaded);

  const deeper = !levels && (yield* walk.goesOn());
  const [doubt, open] = [yield* walk.doubt(), openImports(graph, loaded)];
  const possible = uniqueBy([...doubt.possible, ...open.possible], ({ file, line, column }) =>
    [line, column, file].join(' '),
  ).toSorted((a, b) => +starts.has(b.symbol) - +starts.has(a.symbol));
  return {
    from: describeSymbol(from),
    to: describeSymbol(to),
    ...chainsOf(levels ?? [], limit ?? DEFAULT_CHAINS),
    deeper,
    possible: possible.slice(0, limit),
    possibleTotal: possible.length,
    blindSpots: doubt.blindSpots,
    complete: doubt.complete && open.complete && !deeper,
  };
}
