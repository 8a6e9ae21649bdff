// The tools. Each is a thin name for a request; the descriptions tell an agent when to reach for which.
import * as z from 'zod';
import type { Client } from '../../server/daemon/client.ts';
import { UserError } from '../../server/model/errors.ts';
import { pathOfId } from '../../server/model/ids.ts';
import { SYMBOL_KINDS } from '../../server/model/kinds.ts';
import { checkLayout, diffLayout } from './layouts/gates.ts';
import { flowsLayout, routesLayout, stepsLayout, testsLayout } from './layouts/reach.ts';
import {
  consumersLayout,
  dependenciesLayout,
  indexLayout,
  pathLayout,
  radiusLayout,
  searchLayout,
} from './layouts/symbols.ts';
import { DEFAULT_LIMIT, type Layout, type Paging } from './pages.ts';

type Ask = Client['request'];

export interface Tool {
  description: string;
  input: z.ZodType<Paging>;
  /** `limit` is how many rows of each list the page needs. */
  call(ask: Ask, input: { limit: number }): Promise<Layout>;
}

const PAGING = {
  limit: z.int().min(1).max(500).optional().describe(`Items per list and page (${DEFAULT_LIMIT})`),
  cursor: z.string().optional().describe('The `next` of the previous page'),
};

/** A misspelt argument would be a different question, with an answer that looks right. */
function tool<Shape extends z.ZodRawShape>(definition: {
  description: string;
  input: Shape;
  call(ask: Ask, input: z.output<z.ZodObject<Shape>> & { limit: number }): Promise<Layout>;
}): Tool {
  const shape = { ...definition.input, ...PAGING };
  const known = Object.keys(shape).join(', ');
  const input = z.strictObject(shape, {
    error: ({ code, keys }) =>
      code === 'unrecognized_keys' ? `unknown argument ${String(keys)}; this tool takes ${known}` : undefined,
  });
  return { ...definition, input } as Tool;
}

const text = (description: string) => z.string().min(1).optional().describe(description);
const depth = (fallback: string) => z.int().min(1).max(10).optional().describe(`Steps to follow (${fallback})`);

const TARGET = 'name, Container.member, a symbol id, or file:line:column';
const target = text(`A ${TARGET}`);
const file = text('The file that declares the target, to tell namesakes apart; alone, the whole file');
const base = text('The revision to compare with (HEAD); a branch means its merge base');
const head = text('The revision to look at (the working tree)');
const staged = z.boolean().optional().describe('Look at what is staged');

export const TOOLS: Record<string, Tool> = {
  get_blast_radius: tool({
    description:
      'What can break if a symbol or a file changes: its consumers, then theirs. Call it before an edit. ' +
      'Consumers that use another name ("as Name") come first; text search misses those.',
    input: {
      target,
      file,
      depth: depth('3 for a symbol, 2 for a file'),
      change: z
        .enum(['rename', 'remove', 'signature', 'type', 'require', 'body'])
        .optional()
        .describe('Keep what this kind of edit affects'),
    },
    async call(ask, input) {
      if (input.target !== undefined || input.change !== undefined) return consumersLayout(await ask('impact', input));
      if (input.file === undefined) throw new UserError('give a target, a file or both');
      return radiusLayout(await ask('radius', { ...input, files: [input.file], direction: 'in' }));
    },
  }),

  get_symbol_usages: tool({
    description:
      'Every direct consumer of a symbol, with its source line, through renamed imports, barrels and type aliases. ' +
      'Namesakes are left out.',
    input: { target, file, depth: depth('1') },
    call: async (ask, input) => consumersLayout(await ask((input.depth ?? 1) > 1 ? 'impact' : 'usages', input)),
  }),

  get_dependencies: tool({
    description: 'What a symbol or a file uses, breadth-first, with where each dependency is declared.',
    input: { target, file, depth: depth('3') },
    call: async (ask, input) => dependenciesLayout(await ask('dependencies', input)),
  }),

  get_path: tool({
    description: 'Why one symbol, file or test depends on another: the shortest chains of sites between them.',
    input: {
      from: z.string().min(1).describe(`What depends: a file, a ${TARGET}`),
      to: z.string().min(1).describe('What it depends on, in the same forms'),
    },
    call: async (ask, input) => pathLayout(await ask('path', input)),
  }),

  search_symbols: tool({
    description: 'Finds declarations by name, best match first. Pass a result on as the target file:line:column.',
    input: {
      query: z.string().min(1).describe('A name, a part of one, or an abbreviation'),
      kind: z.enum(SYMBOL_KINDS).optional().describe('Keep only symbols of this kind'),
    },
    call: async (ask, input) => searchLayout(await ask('search', input)),
  }),

  graph_diff: tool({
    description:
      'The symbols that changed between two revisions, the sites that the change left broken, and its risk. ' +
      'Call it after an edit: `broken` lists what is still to be mended.',
    input: { base, head, staged },
    call: async (ask, input) => diffLayout(await ask('diff', input)),
  }),

  check_rules: tool({
    description: 'Evaluates the architecture rules of knockon.toml. With a base, only new violations fail.',
    input: { base: text('Report only violations that this revision does not have'), head, staged },
    call: async (ask, input) => checkLayout(await ask('check', input)),
  }),

  refresh_graph_index: tool({
    description:
      'Looks at every file again, and gives counts and the files that could not be read. ' +
      'Not needed after an edit: every tool sees what has been saved.',
    input: {},
    call: async (ask) => indexLayout(await ask('index', {})),
  }),

  get_flows: tool({
    description: 'Execution flows from entry points such as routes and commands, most critical first.',
    input: {
      file: text('Keep the flows that run through this file'),
      touching: z.array(z.string().min(1)).optional().describe('The same for several files'),
      includeTests: z.boolean().optional().describe('Count tests as entry points'),
      entryPoint: text('List the steps of the flow that has this entryPoint'),
    },
    async call(ask, { file: one, touching = [], entryPoint, ...rest }) {
      if (entryPoint !== undefined) {
        const { flows } = await ask('flows', {
          touching: [pathOfId(entryPoint)],
          includeTests: rest.includeTests,
          tree: true,
        });
        const flow = flows.find((each) => each.entryPoint === entryPoint);
        if (!flow) throw new UserError(`no flow starts at ${entryPoint}`);
        return stepsLayout(flow);
      }
      const files = one === undefined ? touching : [one, ...touching];
      return flowsLayout(await ask('flows', { ...rest, touching: files.length > 0 ? files : undefined }));
    },
  }),

  get_routes: tool({
    description:
      'The HTTP routes and rpcs with their handlers, and the requests that match none. ' +
      'A route such as "GET /parcels/:id" is a target: get_symbol_usages lists what requests it.',
    input: {},
    call: async (ask, input) => routesLayout(await ask('routes', input)),
  }),

  get_affected_tests: tool({
    description:
      'The tests that reach a symbol or a file, or else the changes since a revision, nearest first. ' +
      '`files` is all that there is to run; if `complete` is false, more tests may be affected.',
    input: { target, file, base },
    call: async (ask, input) => testsLayout(await ask('tests', input)),
  }),
};
