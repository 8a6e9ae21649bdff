import type { Framework } from './kit/framework.ts';
import type { Rule } from './kit/declaring.ts';
import { each } from './kit/values.ts';

/** A router that is given as a handler sees the whole path, unless `StripPrefix` takes some off. */
const handle: Rule = (call, out) => {
  const wrappers = new Set(each(call.arg(1)).flatMap((handler) => handler.call ?? []));
  for (const { args } of wrappers) for (const part of args) if (part.call && !part.symbol) wrappers.add(part.call);
  const [prefix = ''] = out.pathsOf([...wrappers].find(({ name }) => name === 'StripPrefix')?.arg(0));
  const middleware = out.wrappers(call.arg(1));
  for (const parent of out.routersOf(call.receiver))
    for (const child of out.mountable(call.arg(1)))
      out.mounts.push({ parent: { ...parent, middleware }, prefix, child });
  return false;
};

export const netHttp: Framework = {
  renderers: 'ExecuteTemplate',
  templatePackages: 'html/template text/template',
  languages: 'go',
  packages: 'net/http net/http/*',
  serves: { hasSubtrees: true },
  client: { calls: { 'Get Head Post PostForm': [-1, 0], NewRequest: [0, 1], NewRequestWithContext: [1, 2] } },
  declares: { 'Handle HandleFunc': handle },
  transparent: 'HandlerFunc',
  wireName: /\bjson:"([^",]+)/,
  standardPackages: 'net/http net/http/*',
  manifests: 'go.mod',
  hooks: 'ServeHTTP',
  anyVerb: 'Handle HandleFunc',
  routers: 'mux',
};
