import type { Framework } from './kit/framework.ts';

export const fastify: Framework = {
  loaders: [{ after: /dir\s*:/, beside: 'autoload', takes: 'directory' }],
  languages: 'typescript',
  packages: 'fastify fastify-plugin',
  serves: { hasVerbs: true },
  client: { calls: { inject: [-1, 0] }, isRelative: true },
  mounts: 'register',
  middleware: 'addHook',
  builders: 'route',
  routers: 'fastify',
  events: 'addHook',
};
