// A request is the one implementation of a question. The command line, LSP and MCP all go through it.
import type * as z from 'zod';
import type { Context } from '../gates/sides.ts';

export type { Context };
export { contextOf } from '../gates/sides.ts';

export interface RequestSpec<Schema extends z.ZodType = z.ZodType, Result = unknown> {
  /** One sentence for the reference and for tool descriptions. */
  summary: string;
  params: Schema;
  /** Returns plain JSON. Throws a `UserError` for what the user can mend. */
  run(context: Context, params: z.output<Schema>): Promise<Result>;
}

export const defineRequest = <Schema extends z.ZodType, Result>(
  spec: RequestSpec<Schema, Result>,
): RequestSpec<Schema, Result> => spec;
