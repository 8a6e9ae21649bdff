import { routerAt, type Rule } from './kit/declaring.ts';
import type { Framework } from './kit/framework.ts';
import { under, type Registration } from './kit/routes.ts';
import type { Spelling } from './kit/syntax.ts';
import { chainOf, each, type Value } from './kit/values.ts';

const MAKERS = 'router create*Router mergeRouters';
const isKind = (name: string): boolean => name === 'query' || name === 'mutation' || name === 'subscription';

/** Each key of a router is a procedure, another router, or a plain literal of more such keys. */
const declareRouter: Rule = (call, out) => {
  const router = routerAt(call.key);
  const read = (value: Value | undefined, path: string, key: string): void => {
    for (const one of each(value)) {
      const made = one.is === 'thing' ? one.call : undefined;
      if (one.is === 'record')
        for (const inner of one.keys.filter(Boolean)) read(one.field(inner), `${path}/${inner}`, inner);
      else if (!made || !isKind(made.name))
        for (const child of out.mountable(one)) out.mounts.push({ parent: router, prefix: path, child });
      else {
        const given = chainOf(one.is === 'thing' ? one.on : undefined).flatMap((link) =>
          link.call?.name === 'use' ? link.call.args : [],
        );
        const middleware = [...given, ...chainOf(made.receiver)].flatMap((part) => out.handlers(part));
        const place = made.source.unit === call.source.unit ? made.span() : call.span();
        for (const handler of out.handlers(made.arg(0)))
          out.routes.push({ ...place, router, method: made.name.toUpperCase(), path, handler, middleware, key });
      }
    }
  };
  for (const part of call.args) read(part, '', '');
  return false;
};

/** `publicProcedure.input(schema).query(() => ...)` */
function registrations(file: Spelling): Registration[] {
  return file.callsOf(isKind).flatMap((call) => {
    const root = file.receiver(file.chain(file.receiver(call), false).at(-1) ?? call);
    const inline = /procedure$/i.test(file.name(root)) ? file.lambda(call.args[0] ?? 0) : undefined;
    return inline
      ? under({ name: file.name(call.callee).toUpperCase(), argument: file.nameAround(inline) }, [inline])
      : [];
  });
}

export const trpc: Framework = {
  languages: 'typescript',
  packages: '@trpc/server',
  serves: {},
  sketched: MAKERS,
  declares: { [MAKERS]: declareRouter },
  registrations,
};
