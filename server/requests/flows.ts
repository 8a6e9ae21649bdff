// The requests about flows, impact radius and tests.
import * as z from 'zod';
import { parseConfig } from '../config/config.ts';
import { changesIn } from '../gates/diff/comparison.ts';
import { asBlindSpot } from '../gates/places.ts';
import { Sides } from '../gates/sides.ts';
import { newExclusions, unreadChanges } from '../gates/unseen.ts';
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import type { Project } from '../indexing/project.ts';
import { UserError } from '../model/errors.ts';
import { CONFIG_FILE } from '../model/paths.ts';
import { runTask } from '../scheduler/task.ts';
import { DEFAULT_RADIUS, DIRECTIONS, type TestsAnswer } from '../queries/flows/answers.ts';
import { flowsOf, LastTrace, type FlowSet } from '../queries/flows/flow-set.ts';
import type { Gap } from '../queries/flows/guesses.ts';
import { listFlows } from '../queries/flows/list.ts';
import { radius } from '../queries/flows/radius.ts';
import { testsOfChange, testsOfSymbol } from '../queries/flows/selection.ts';
import { Trace } from '../queries/flows/tracing.ts';
import { listRoutes } from '../queries/routes.ts';
import { doubtsOutside, withDoubtOutside } from '../gates/outside.ts';
import { depthParam, findFiles, findTarget, limitParam as limit, targetParams } from './params.ts';
import { defineRequest, type Context } from './request.ts';

const paths = z.array(z.string().min(1, 'must not be empty'));
const base = z.string().min(1, 'must not be empty').optional();

/** The flows of a graph, traced from those in the cache. Those of the disk's graph go back into it. */
export async function storedFlows(
  project: Project,
  graph: Graph,
  signal?: AbortSignal,
  run = runTask,
): Promise<FlowSet> {
  const stored = project.recall('flows');
  graph.shared(LastTrace).trace ??= stored && new Trace(stored);
  const flows = await run(flowsOf(graph), signal);
  const { bytes } = flows.traced.trace;
  if (graph === project.latest() && bytes !== stored) project.remember('flows', bytes);
  return flows;
}

/** Answers depend on `[flows]` and `[services]`, so a fault in the config is an error here. */
async function checkedGraph(context: Context): Promise<Graph> {
  const graph = await context.graph();
  parseConfig(graph.configText(CONFIG_FILE));
  return graph;
}

/** What the working tree changed. `doubts` are the edited files that could not be parsed, and its new exclusions. */
async function changeSince(context: Context, revision: string) {
  const current = await context.graph();
  const sides = new Sides(context, { base: revision });
  const { comparison } = await sides.compare(current);
  const { paths, formerConfig } = await sides.changed();
  const damaged = [...comparison.unreadable.values()].filter(({ file }) => comparison.head.file(file));
  const doubts = [...newExclusions(formerConfig, parseConfig(current.configText(CONFIG_FILE))), ...damaged];
  return { ...comparison, comparison, listed: paths, doubts };
}

/** Tests outside the root cannot be selected, so no list is widened for them. */
async function gapsOutside(context: Context, graph: Graph, symbols: readonly GraphSymbol[]): Promise<Gap[]> {
  const doubts = await doubtsOutside(context, graph, symbols);
  return doubts.map(({ file, reason }) => ({ doubt: `${file}: ${reason}`, languages: [] }));
}

async function testsOfTarget(
  context: Context,
  graph: Graph,
  target: GraphSymbol,
  maxVia?: number,
): Promise<TestsAnswer> {
  return runTask(testsOfSymbol(graph, target.id, await gapsOutside(context, graph, [target]), maxVia), context.signal);
}

async function testsSince(context: Context, revision: string, maxVia?: number): Promise<TestsAnswer> {
  const since = await changeSince(context, revision);
  const gaps = since.doubts.map(({ file, reason }) => {
    const language = since.head.file(file)?.family;
    return { doubt: `${file}: ${reason}`, languages: language === undefined ? undefined : [language] };
  });
  const changes = await runTask(changesIn(since.comparison), context.signal);
  const altered = changes.flatMap(({ symbol, from }) => since.base.symbol(from ?? symbol) ?? []);
  const outside = await gapsOutside(context, since.base, altered);
  return runTask(testsOfChange({ ...since, changes }, [...gaps, ...outside], maxVia), context.signal);
}

export const flowRequests = {
  routes: defineRequest({
    summary: 'Each route with its handler, its callers and its tests, and the requests that match none.',
    params: z.object({ limit }),
    run: async (context, params) => runTask(listRoutes(await checkedGraph(context), params), context.signal),
  }),

  radius: defineRequest({
    summary: 'What some files, or the files changed since a revision, depend on and are used by.',
    params: z.object({
      files: paths.optional().describe('Files or directories'),
      base: base.describe('Start from the files changed since this revision'),
      depth: depthParam(DEFAULT_RADIUS),
      direction: z.enum(DIRECTIONS).optional().describe('in: dependents; out: dependencies; both by default'),
      limit,
    }),
    async run(context, { files = [], base, ...options }) {
      if (files.length === 0 && base === undefined) throw new UserError('give some files, or a base revision');
      const since = base === undefined ? undefined : await changeSince(context, base);
      const graph = since?.head ?? (await context.graph());
      const changed = since?.edited.filter((path) => graph.file(path) ?? since.base.file(path)) ?? [];
      const all = [...changed, ...(await findFiles(context, graph, files))];
      const unread = (since ? [...since.doubts, ...unreadChanges(since)] : []).map(asBlindSpot);
      const answer = await runTask(radius(graph, all, { ...options, base: since?.base, unread }), context.signal);
      const seeds = options.direction === 'out' ? [] : answer.changedNodes.map(({ id }) => graph.symbol(id)!);
      return withDoubtOutside(context, graph, seeds, answer, options.limit);
    },
  }),

  flows: defineRequest({
    summary: 'Execution flows from entry points, most critical first.',
    params: z.object({
      touching: paths.optional().describe('Keep only the flows through these files or directories'),
      includeTests: z.boolean().optional().describe('Also list the flows that start at tests'),
      tree: z.boolean().optional().describe('Add the caller and the place of each node'),
      limit,
    }),
    async run(context, params) {
      const graph = await checkedGraph(context);
      const touching = params.touching && (await findFiles(context, graph, params.touching));
      await storedFlows(context.project, graph, context.signal);
      return runTask(listFlows(graph, { ...params, touching }), context.signal);
    },
  }),

  tests: defineRequest({
    summary: 'The tests that reach a symbol, or what changed since a revision, nearest first.',
    params: z.object({
      ...targetParams,
      base: base.describe('In place of a target: the revision to compare with; HEAD by default'),
      limit,
      maxVia: z.number().int().min(0).optional().describe('Give only this many ids of each via'),
    }),
    async run(context, params) {
      const hasTarget = params.target !== undefined || params.file !== undefined;
      if (hasTarget && params.base !== undefined) throw new UserError('give a target or a base revision, not both');
      const graph = await checkedGraph(context);
      const answer = hasTarget
        ? await testsOfTarget(context, graph, await findTarget(context, graph, params), params.maxVia)
        : await testsSince(context, params.base ?? 'HEAD', params.maxVia);
      return {
        ...answer,
        tests: answer.tests.slice(0, params.limit),
        possible: answer.possible.slice(0, params.limit),
      };
    },
  }),
};
