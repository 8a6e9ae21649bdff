// Answers `deps`: the breadth-first walk over outgoing edges. A type or a module depends on whatever the
// symbols in it do. A call to an interface or base method also leads to its implementations.
import { requestsFrom } from '../contracts/index.ts';
import type { Edge, Entry } from '../graph/entry.ts';
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import type { SourceFile } from '../graph/source-file.ts';
import { unique } from '../model/collections.ts';
import { compareText } from '../model/hash.ts';
import { isPackageId, pathOfId } from '../model/ids.ts';
import { EdgeFlag } from '../model/kinds.ts';
import type { Task } from '../scheduler/task.ts';
import { DEFAULT_DEPTH, type DependenciesAnswer, type Dependency, type Completeness } from './answers.ts';
import { dispatcher, isImportLine, isModuleId, isRenamed, plainName, symbolsInside } from './consumers.ts';
import { accessOf, comparePlaces, contextOf, countByDepth, describeSymbol, locate, locateSymbol } from './describe.ts';
import { blindSpots } from './doubt/blind-spots.ts';
import { describeDoubt } from './doubt/index.ts';
import { Likelihood, type Suspect } from './doubt/suspect.ts';

interface Step {
  edge: Edge;
  /** Not the edge's own target when the site dispatches. */
  to: string;
  depth: number;
  previous: Step | undefined;
}

type Frontier = Map<string, Step | undefined>;

function* stepsFrom(graph: Graph, frontier: Frontier, found: ReadonlySet<string>, depth: number): Task<Step[]> {
  const steps: Step[] = [];
  const targetsOf = dispatcher(graph);
  for (const [id, previous] of frontier) {
    for (const edge of [...graph.outgoing(id), ...(yield* requestsFrom(graph, id))]) {
      for (const to of targetsOf(edge)) if (!found.has(to)) steps.push({ edge, to, depth, previous });
    }
    yield;
  }
  return steps.toSorted((a, b) => comparePlaces(a.edge, b.edge) || compareText(a.to, b.to));
}

function* describeSteps(graph: Graph, steps: readonly Step[]): Task<Dependency[]> {
  const described: Dependency[] = [];
  for (const step of steps) {
    const { edge, to, depth } = step;
    const symbol = graph.symbol(to)!;
    const via: string[] = [];
    for (let at: Step | undefined = step; at; at = at.previous) via.push(at.to, at.edge.to);
    described.push({
      symbol: to,
      ...locate(edge.file, edge.start),
      kind: edge.kind,
      name: edge.name,
      renamed: isRenamed(edge, symbol, plainName(graph, symbol)),
      depth,
      properties: [],
      via: unique(via).slice(1),
      context: contextOf(edge),
      from: edge.from,
      declaration: locateSymbol(symbol),
      ...accessOf(edge),
      ...(to !== edge.to && { dispatch: true }),
      ...((edge.flags & EdgeFlag.Ambiguous) !== 0 && { ambiguous: true }),
    });
    yield;
  }
  return described;
}

/** The unbound sites and the damage inside the symbols that the walk went through. */
function* doubtWithin(graph: Graph, target: GraphSymbol, ids: ReadonlySet<string>, limit?: number): Task<Completeness> {
  const files = new Set<SourceFile>();
  for (const id of ids) {
    for (const { file } of graph.declarations(id)) files.add(file);
    yield;
  }
  const sites: Suspect[] = [];
  for (const { path } of files) {
    const entry = graph.entries.get(path)!;
    for (const site of entry.unbound())
      if (ids.has(site.from)) sites.push({ ...site, entry, likelihood: Likelihood.High });
    for (const [index] of entry.resolution!.computed) {
      const site = entry.openSite(index);
      if (ids.has(site.from)) sites.push({ ...site, entry, reason: 'computed name', likelihood: Likelihood.Medium });
    }
    yield;
  }
  const hides = ({ source: file }: Entry) => {
    if (!file) return true;
    const decls = files.has(file) ? file.decls.filter((decl) => decl.key !== '' && ids.has(graph.idOf(decl))) : [];
    return file.facts.damage.some(({ start, end }) => decls.some((decl) => start <= decl.end && decl.start <= end));
  };
  const spots = target.decl ? yield* blindSpots(graph, target.decl.file.family, hides) : [];
  return describeDoubt(sites, spots, limit);
}

export function* dependencies(
  graph: Graph,
  target: GraphSymbol,
  { depth = DEFAULT_DEPTH, limit }: { depth?: number; limit?: number } = {},
): Task<DependenciesAnswer> {
  const own = [target.id, ...(yield* symbolsInside(graph, target.id)).map(({ symbol }) => symbol.id)];
  const found = new Set(own);
  const expanded = new Set<string>();
  const levels: Step[][] = [];
  let frontier: Frontier = new Map(own.map((id) => [id, undefined]));
  while (levels.length < depth) {
    const level = yield* stepsFrom(graph, frontier, found, levels.length + 1);
    levels.push(level);
    for (const id of frontier.keys()) expanded.add(id);
    frontier = new Map();
    for (const step of level) {
      found.add(step.to);
      const spreads = !isImportLine(step.edge) && !isModuleId(step.to) && !isPackageId(step.to);
      if (spreads && !frontier.has(step.to)) frontier.set(step.to, step);
    }
  }

  const steps = levels.flat();
  const symbols = unique(steps.map(({ to }) => to));
  const files = new Set(symbols.filter((id) => !isPackageId(id)).map(pathOfId));
  return {
    target: describeSymbol(target),
    dependencies: yield* describeSteps(graph, steps.slice(0, limit)),
    total: steps.length,
    summary: { symbols: symbols.length, files: files.size, depths: countByDepth(steps) },
    deeper: (yield* stepsFrom(graph, frontier, found, depth + 1)).length > 0,
    ...(yield* doubtWithin(graph, target, expanded, limit)),
  };
}
