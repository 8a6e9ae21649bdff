import type { Framework } from './kit/framework.ts';

export const fastify: Framework = {
  builders: 'route',
  routers: 'fastify',
  events: 'addHook',
  loaders: [{ after: /dir\s*:/, beside: 'autoload', takes: 'directory' }],
};
