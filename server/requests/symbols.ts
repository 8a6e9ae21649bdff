// The requests about symbols.
import * as z from 'zod';
import { UserError } from '../model/errors.ts';
import { SYMBOL_KINDS } from '../model/kinds.ts';
import { runTask } from '../scheduler/task.ts';
import { EDIT_KINDS, DEFAULT_DEPTH, MAX_DEPTH } from '../queries/answers.ts';
import { dependencies } from '../queries/dependencies.ts';
import { impact, type ImpactOptions } from '../queries/impact.ts';
import { DEFAULT_CHAINS, path } from '../queries/path.ts';
import { search } from '../queries/search.ts';
import { withDoubtOutside } from '../gates/outside.ts';
import { depthParam, findTarget, limitParam as limit, targetParams, type TargetParams } from './params.ts';
import { defineRequest, type Context } from './request.ts';
import { statusRequests } from './status.ts';

const depth = depthParam(DEFAULT_DEPTH);

const consumers = (context: Context, params: TargetParams & ImpactOptions) =>
  context.ask(async (graph) => {
    const target = await findTarget(context, graph, params);
    const answer = await runTask(impact(graph, target, params), context.signal);
    return withDoubtOutside(context, graph, [target], answer, params.limit);
  });

export const symbolRequests = {
  usages: defineRequest({
    summary: 'The direct consumers of a symbol, those that use it under another name first.',
    params: z.object({ ...targetParams, limit }),
    run: (context, params) => consumers(context, { ...params, depth: 1 }),
  }),

  impact: defineRequest({
    summary: 'What a change to a symbol can break: its consumers, then theirs, breadth-first.',
    params: z.object({
      ...targetParams,
      depth,
      change: z.enum(EDIT_KINDS).optional().describe('Keep only what this kind of edit affects'),
      limit,
    }),
    run: consumers,
  }),

  dependencies: defineRequest({
    summary: 'What a symbol depends on, breadth-first.',
    params: z.object({ ...targetParams, depth, limit }),
    async run(context, params) {
      const graph = await context.graph();
      return runTask(dependencies(graph, await findTarget(context, graph, params), params), context.signal);
    },
  }),

  path: defineRequest({
    summary: 'The shortest chains of sites by which one symbol, file or test depends on another.',
    params: z.object({
      from: targetParams.target.unwrap().describe('The target that depends'),
      to: targetParams.target.unwrap().describe('The target that is depended on'),
      depth: depthParam(MAX_DEPTH),
      limit: limit.describe(`List at most this many; ${DEFAULT_CHAINS} chains by default`),
    }),
    async run(context, params) {
      const graph = await context.graph();
      // A client that lets the user choose among candidates has to know for which end.
      const end = (parameter: 'from' | 'to') =>
        findTarget(context, graph, { target: params[parameter] }).catch((error: unknown) => {
          throw error instanceof UserError
            ? new UserError(error.message, { ...(error.data as object), parameter })
            : error;
        });
      const [from, to] = [await end('from'), await end('to')];
      if (from.id === to.id) throw new UserError(`both ends are ${from.id}`);
      const answer = await runTask(path(graph, from, to, params), context.signal);
      return withDoubtOutside(context, graph, [to], answer, params.limit);
    },
  }),

  search: defineRequest({
    summary: 'Symbols by all or part of their name, best match first.',
    params: z.object({
      query: z.string().trim().min(1, 'must not be empty').describe('A name, a part of one, or an abbreviation'),
      kind: z.enum(SYMBOL_KINDS).optional().describe('Keep only symbols of this kind'),
      limit,
    }),
    run: async (context, params) => runTask(search(await context.graph(), params.query, params), context.signal),
  }),

  ...statusRequests,
};
