// The parameters that several requests share.
import path from 'node:path';
import { z } from 'zod';
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import { UserError } from '../model/errors.ts';
import { runTask } from '../model/task.ts';
import { resolveTarget } from '../queries/target.ts';
import type { Context } from './request.ts';

export const limitParam = z.int().min(0).optional().describe('List at most this many; totals still count all');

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

export async function findTarget(
  { project, signal }: Context,
  graph: Graph,
  { target, file, line, column }: z.output<z.ZodObject<typeof targetParams>>,
): Promise<GraphSymbol> {
  const relative = (text: string) =>
    text.startsWith(project.root + path.sep) ? text.slice(project.root.length + 1) : text;
  const wanted = target ?? (file && [file, line, line && column].filter(Boolean).join(':'));
  if (!wanted) throw new UserError('no target was given');
  const narrowed = target && file && relative(file);
  return runTask(resolveTarget(graph, { target: relative(wanted), file: narrowed }), signal);
}
