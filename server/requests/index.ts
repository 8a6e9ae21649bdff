// Every request, by the name that follows `knockon/` on the wire.
import type * as z from 'zod';
import { UserError } from '../model/errors.ts';
import { flowRequests } from './flows.ts';
import { gateRequests } from './gates.ts';
import type { Context, RequestSpec } from './request.ts';
import { symbolRequests } from './symbols.ts';

export const REQUESTS = { ...symbolRequests, ...flowRequests, ...gateRequests };

export type RequestName = keyof typeof REQUESTS;
export type ParamsOf<Name extends RequestName> = z.input<(typeof REQUESTS)[Name]['params']>;
export type ResultOf<Name extends RequestName> = Awaited<ReturnType<(typeof REQUESTS)[Name]['run']>>;

/** Checks the parameters and runs a request. */
export async function answer(context: Context, name: string, params: unknown): Promise<unknown> {
  const specs: Record<string, RequestSpec> = REQUESTS;
  if (!Object.hasOwn(specs, name)) throw new UserError(`unknown request: ${name}`);
  const spec = specs[name]!;
  const parsed = spec.params.safeParse(params ?? {});
  if (!parsed.success) {
    const causes = parsed.error.issues.map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
    throw new UserError(causes.join('; '));
  }
  return spec.run(context, parsed.data);
}
