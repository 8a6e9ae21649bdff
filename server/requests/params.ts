// The parameters that several requests share.
import path from 'node:path';
import * as z from 'zod';
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import { UserError } from '../model/errors.ts';
import { runTask } from '../scheduler/task.ts';
import { MAX_DEPTH } from '../queries/answers.ts';
import { resolveTarget, scopeOf } from '../queries/target.ts';
import type { Context } from './request.ts';

export const limitParam = z.int().min(0).optional().describe('List at most this many; totals still count all');

const OUT_OF_RANGE = `must be a whole number from 1 to ${MAX_DEPTH}`;

export const depthParam = (byDefault: number) =>
  z
    .int(OUT_OF_RANGE)
    .min(1, OUT_OF_RANGE)
    .max(MAX_DEPTH, OUT_OF_RANGE)
    .optional()
    .describe(`How many steps to follow; ${byDefault} by default`);

/** Either `target`, which `file` may narrow, or `file`, `line` and `column`. */
export const targetParams = {
  target: z
    .string()
    .min(1, 'must not be empty')
    .optional()
    .describe('A name, Container.member, an id, file:line:column, or the path of a file'),
  file: z.string().min(1).optional().describe('The file or directory that declares the target'),
  line: z.int().min(1).optional().describe('In place of target: a 1-based line of file'),
  column: z.int().min(1).optional().describe('A 1-based column of that line'),
};
export type TargetParams = z.output<z.ZodObject<typeof targetParams>>;

const relative = (root: string, text: string): string =>
  text.startsWith(root + path.sep) ? text.slice(root.length + 1) : text;

/** The source files at or under some paths. */
export async function findFiles({ project, signal }: Context, graph: Graph, paths: string[]): Promise<string[]> {
  const found: Set<string>[] = [];
  for (const each of paths) found.push(await runTask(scopeOf(graph, relative(project.root, each)), signal));
  return found.flatMap((files) => [...files]);
}

export async function findTarget(
  { project, signal }: Context,
  graph: Graph,
  { target, file, line, column }: TargetParams,
): Promise<GraphSymbol> {
  const wanted = target ?? (file && [file, line, line && column].filter(Boolean).join(':'));
  if (!wanted) throw new UserError('no target was given');
  const narrowed = target && file && relative(project.root, file);
  return runTask(resolveTarget(graph, { target: relative(project.root, wanted), file: narrowed }), signal);
}
