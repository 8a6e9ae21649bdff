// Answers `usages` and `impact`: runs the walk towards consumers, counts all it found, and describes
// only as many sites as were asked for.
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import type { SourceFile } from '../graph/source-file.ts';
import { unique } from '../model/collections.ts';
import { compareText } from '../model/hash.ts';
import { moduleId, pathOfId } from '../model/ids.ts';
import { DeclFlag } from '../model/kinds.ts';
import type { Hop } from '../model/resolution.ts';
import type { Task } from '../scheduler/task.ts';
import {
  DEFAULT_DEPTH,
  MAX_DEPTH,
  type EditKind,
  type Consumer,
  type ConsumersAnswer,
  type Summary,
} from './answers.ts';
import { renamedDeclarations } from './changes.ts';
import { isModuleId } from './consumers.ts';
import { accessOf, contextOf, countByDepth, describeSymbol, tally } from './describe.ts';
import { ConsumerWalk, type Step } from './walk.ts';

export interface ImpactOptions {
  depth?: number;
  change?: EditKind;
  /** How many sites to describe. With 0, no source text is read and the totals are still whole. */
  limit?: number;
}

const SITES_PER_TURN = 64;

function isTestSite(graph: Graph, { edge: { file, site, from } }: Step): boolean {
  if (file.isTest || site < 0) return file.isTest || graph.symbol(from)!.isTest;
  const { kind, flags } = file.decls[file.facts.site(site).owner]!;
  return kind === 'test' || (flags & DeclFlag.TestCode) !== 0;
}

function routeOf(graph: Graph, { edge, aliases }: Step): Hop[] {
  const declared = (id: string): Hop => ({ file: pathOfId(id), name: graph.symbol(id)?.name ?? id });
  return [...edge.route, ...aliases.flatMap((alias) => [declared(alias.from), ...alias.route])];
}

function viaOf(step: Step): string[] {
  const via: string[] = [];
  for (let at: Step | undefined = step; at; at = at.previous) {
    for (const { route, file, to } of [at.edge, ...at.aliases]) {
      const barrels =
        step.depth === 1 ? route.filter((hop) => hop.file !== file.path && hop.file !== pathOfId(to)) : [];
      via.push(...barrels.map((hop) => moduleId(hop.file)));
      if (at.member === undefined && to !== at.of) via.push(to);
    }
    if (at.previous) via.push(at.of);
  }
  return unique(via);
}

function* describeSteps(graph: Graph, walk: ConsumerWalk, steps: readonly Step[]): Task<Consumer[]> {
  const consumers: Consumer[] = [];
  for (const step of steps) {
    const { edge, renamed, depth } = step;
    const { line, column } = edge.file.facts.position(edge.start);
    const consumer: Consumer = {
      symbol: edge.from,
      file: edge.file.path,
      line,
      column,
      kind: edge.kind,
      name: edge.name,
      renamed,
      depth,
      properties: depth === 1 ? [...(walk.touched.get(edge.from) ?? [])].toSorted(compareText) : [],
      via: viaOf(step),
      context: contextOf(edge),
      ...accessOf(edge),
    };
    if (step.dispatch) consumer.dispatch = true;
    if (step.ambiguous) consumer.ambiguous = true;
    if (step.member !== undefined) consumer.membersOnly = true;
    if (renamed) consumer.route = routeOf(graph, step);
    if (isTestSite(graph, step)) consumer.test = true;
    if (consumers.push(consumer) % SITES_PER_TURN === 0) yield;
  }
  return consumers;
}

function* summarise(graph: Graph, walk: ConsumerWalk, steps: readonly Step[]): Task<Summary> {
  const symbols = new Set<string>();
  const files = new Set<SourceFile>();
  let tests = 0;
  for (const step of steps) {
    const { from, file } = step.edge;
    if (!symbols.has(from) && isTestSite(graph, step) && !isModuleId(from)) tests++;
    symbols.add(from);
    if (files.has(file)) continue;
    files.add(file);
    yield;
  }
  const requests = steps.filter(({ edge, depth }) => edge.kind === 'requests' && depth === 1 && !edge.file.isTest);
  const renamed = steps.filter((step) => step.renamed);
  return {
    symbols: symbols.size,
    files: files.size,
    depths: countByDepth(steps),
    renamed: renamed.length,
    renamedAs: tally(renamed.map(({ edge }) => edge.name)),
    members: tally([...walk.touched.values()].flatMap((names) => [...names])),
    ...(requests.length > 0 && {
      requesters: tally(requests.map(({ edge }) => graph.symbol(edge.from)!.qualifiedName)),
    }),
    tests,
  };
}

export function* impact(graph: Graph, target: GraphSymbol, options: ImpactOptions = {}): Task<ConsumersAnswer> {
  const { change, limit } = options;
  const isTransitive = change === undefined || change === 'body' || change === 'type';
  const depth = isTransitive ? (options.depth ?? DEFAULT_DEPTH) : 1;
  const walk = new ConsumerWalk(graph, target, change);
  const levels: Step[][] = [];
  while (levels.length < depth) levels.push(yield* walk.next());
  const deeper = isTransitive && (yield* walk.goesOn());
  // A changed body needs its tests, however far out they are, unless a depth was asked for.
  if (change === 'body' && options.depth === undefined) {
    while (levels.length < MAX_DEPTH) levels.push((yield* walk.next()).filter((step) => isTestSite(graph, step)));
  }

  const steps = levels.flat();
  return {
    target: describeSymbol(target),
    ...(change && { change }),
    ...(change === 'rename' && { declarations: renamedDeclarations(graph, target) }),
    consumers: yield* describeSteps(graph, walk, steps.slice(0, limit)),
    total: steps.length,
    summary: yield* summarise(graph, walk, steps),
    deeper,
    ...(yield* walk.doubt(limit)),
  };
}

export const usages = (graph: Graph, target: GraphSymbol, { limit }: { limit?: number } = {}): Task<ConsumersAnswer> =>
  impact(graph, target, { depth: 1, limit });
