// The tools. Each is a thin name for a request; the descriptions tell an agent when to reach for which.
import * as z from 'zod';
import type { Client } from '../../server/daemon/client.ts';
import { UserError } from '../../server/model/errors.ts';

export const DEFAULT_LIMIT = 30;

export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  description: string;
  input: Shape;
  call(ask: Client['request'], input: z.output<z.ZodObject<Shape>> & { limit: number }): Promise<object>;
}

const tool = <Shape extends z.ZodRawShape>(definition: Tool<Shape>): Tool<Shape> => definition;

const text = (description: string) => z.string().min(1).optional().describe(description);
const depth = (fallback: string) => z.int().min(1).max(10).optional().describe(`Steps to follow (${fallback})`);

const target = text('A name, Container.member, a symbol id, or file:line:column');
const file = text('The file that declares the target, to tell namesakes apart; alone, the whole file');
const limit = z.int().min(1).max(500).optional().describe(`Items per list (${DEFAULT_LIMIT}); totals count all`);
const base = text('The revision to compare with (HEAD); a branch means its merge base');
const head = text('The revision to look at (the working tree)');
const staged = z.boolean().optional().describe('Look at what is staged');

export const TOOLS: Record<string, Tool> = {
  get_blast_radius: tool({
    description:
      'What can break if a symbol or a file changes: its consumers, then theirs. Call it before an edit. ' +
      'Consumers that use another name (renamed: true) come first; text search misses those.',
    input: {
      target,
      file,
      depth: depth('3 for a symbol, 2 for a file'),
      change: z
        .enum(['rename', 'remove', 'signature', 'type', 'require', 'body'])
        .optional()
        .describe('Keep what this kind of edit affects'),
      limit,
    },
    async call(ask, input) {
      if (input.target !== undefined || input.change !== undefined) return ask('impact', input);
      if (input.file === undefined) throw new UserError('give a target, a file or both');
      // The edges would outweigh the rest, and each node already says how it is related.
      const { edges, ...radius } = await ask('radius', { files: [input.file], depth: input.depth, direction: 'in' });
      return { ...radius, edgeCount: edges.length };
    },
  }),

  get_symbol_usages: tool({
    description:
      'Every direct consumer of a symbol, with its source line, through renamed imports, barrels and type aliases. ' +
      'Namesakes are left out.',
    input: { target, file, depth: depth('1'), limit },
    call: (ask, input) => ask((input.depth ?? 1) > 1 ? 'impact' : 'usages', input),
  }),

  get_dependencies: tool({
    description: 'What a symbol or a file uses, breadth-first, with where each dependency is declared.',
    input: { target, file, depth: depth('3'), limit },
    call: (ask, input) => ask('dependencies', input),
  }),

  graph_diff: tool({
    description:
      'The symbols that changed between two revisions, the sites that the change left broken, and its risk. ' +
      'Call it after an edit: `broken` lists what is still to be mended.',
    input: { base, head, staged, limit },
    call: (ask, input) => ask('diff', input),
  }),

  check_rules: tool({
    description: 'Evaluates the architecture rules of knockon.toml. With a base, only new violations fail.',
    input: { base: text('Report only violations that this revision does not have'), head, staged, limit },
    call: (ask, input) => ask('check', input),
  }),

  refresh_graph_index: tool({
    description:
      'Looks at every file again, and gives counts and the files that could not be read. ' +
      'Not needed after an edit: every tool sees what has been saved.',
    input: {},
    call: (ask) => ask('index', {}),
  }),

  get_flows: tool({
    description: 'Execution flows from entry points such as routes and commands, most critical first.',
    input: {
      file: text('Keep the flows that run through this file'),
      touching: z.array(z.string().min(1)).optional().describe('The same for several files'),
      includeTests: z.boolean().optional().describe('Count tests as entry points'),
      limit,
    },
    call(ask, { file: one, touching = [], ...rest }) {
      const files = one === undefined ? touching : [one, ...touching];
      return ask('flows', { ...rest, touching: files.length > 0 ? files : undefined });
    },
  }),

  get_affected_tests: tool({
    description:
      'The tests that reach a symbol or a file, or else the changes since a revision, nearest first. ' +
      '`files` is what to run; if `complete` is false, more tests may be affected.',
    input: { target, file, base, limit },
    call: (ask, input) => ask('tests', input),
  }),
};
