// The requests about the graph as a whole: index, status and export.
import { createHash } from 'node:crypto';
import * as z from 'zod';
import type { Graph } from '../graph/graph.ts';
import { unique } from '../model/collections.ts';
import { UserError } from '../model/errors.ts';
import { compareText } from '../model/hash.ts';
import { sharedTask } from '../scheduler/shared-task.ts';
import { runTask, type Task } from '../scheduler/task.ts';
import { VERSION } from '../model/version.ts';
import type { IndexAnswer, StatusAnswer } from '../queries/answers.ts';
import { census } from '../queries/census.ts';
import { exportSections, type Section } from '../queries/export.ts';
import { defineRequest } from './request.ts';

const digestOf = sharedTask(function* (graph: Graph): Task<string> {
  const hash = createHash('sha256');
  for (const section of yield* exportSections(graph)) {
    hash.update(section.text());
    yield;
  }
  return hash.digest('hex');
});

function* verify(graph: Graph, clean: Graph): Task<StatusAnswer['verification']> {
  const digest = yield* digestOf(clean);
  if (digest === (yield* digestOf(graph))) return { matches: true, digest, differingFiles: [] };
  const byFile = (sections: Section[]) => new Map(sections.map((section) => [section.file, section]));
  const [ours, theirs] = [byFile(yield* exportSections(graph)), byFile(yield* exportSections(clean))];
  const differingFiles: string[] = [];
  for (const file of unique([...ours.keys(), ...theirs.keys()]).toSorted(compareText)) {
    if (ours.get(file)?.text() !== theirs.get(file)?.text()) differingFiles.push(file);
    yield;
  }
  return { matches: false, digest, differingFiles };
}

const PAGE_LENGTH = 4_000_000;
const CURSOR_LIFE_MS = 10 * 60_000;

/** What is left of each export under way, last section first. It stays on one graph, whatever changes meanwhile. */
const cursors = new Map<number, { rest: Section[]; expiry: NodeJS.Timeout }>();
let lastCursor = 0;

function keep(rest: Section[]): number {
  const cursor = ++lastCursor;
  cursors.set(cursor, { rest, expiry: setTimeout(() => cursors.delete(cursor), CURSOR_LIFE_MS).unref() });
  return cursor;
}

function resume(cursor: number): Section[] {
  const kept = cursors.get(cursor);
  if (!kept) throw new UserError('the export was left unread for too long; start it again');
  clearTimeout(kept.expiry);
  cursors.delete(cursor);
  return kept.rest;
}

function* takePage(rest: Section[]): Task<string> {
  let text = '';
  while (rest.length > 0 && text.length < PAGE_LENGTH) {
    text += rest.pop()!.text();
    yield;
  }
  return text;
}

export const statusRequests = {
  index: defineRequest({
    summary: 'Looks at every file again and brings the graph up to date.',
    params: z.object({}),
    async run({ project, signal }): Promise<IndexAnswer> {
      const { graph, work } = await project.refresh(signal);
      const { files, symbols, edges, diagnostics } = await runTask(census(graph), signal);
      return { root: project.root, files, symbols, edges, ...work, diagnostics, notices: project.notices() };
    },
  }),

  status: defineRequest({
    summary: 'Counts, the share of sites that are bound, and what the graph cannot see.',
    params: z.object({
      verify: z.boolean().optional().describe('Also build the graph from nothing and compare the two'),
    }),
    async run(context, params): Promise<StatusAnswer> {
      const { project, signal } = context;
      // A rebuild is of the disk, so unsaved buffers must stay out of the comparison.
      const graph = await (params.verify ? project.current(signal) : context.graph());
      return {
        root: project.root,
        version: VERSION,
        ...(await runTask(census(graph), signal)),
        digest: await runTask(digestOf(graph), signal),
        ...(params.verify && { verification: await runTask(verify(graph, await project.rebuild(signal)), signal) }),
        fresh: graph === (await (params.verify ? project.current(signal) : context.graph())),
        notices: project.notices(),
      };
    },
  }),

  export: defineRequest({
    summary: 'One page of the whole graph as sorted JSON Lines.',
    params: z.object({ cursor: z.int().optional().describe('The `next` of the previous page') }),
    async run(context, { cursor }): Promise<{ text: string; next?: number }> {
      const { signal } = context;
      const rest =
        cursor === undefined
          ? (await runTask(exportSections(await context.graph()), signal)).toReversed()
          : resume(cursor);
      const text = await runTask(takePage(rest), signal);
      return rest.length > 0 ? { text, next: keep(rest) } : { text };
    },
  }),
};
