import type { Framework } from './kit/framework.ts';

export const hono: Framework = {
  languages: 'typescript',
  packages: 'hono @hono/*',
  serves: { hasVerbs: true },
  client: { calls: { request: [-1, 0] }, isRelative: true },
  mounts: 'route',
  middleware: 'use',
  verbFirst: 'on',
  groups: 'basePath',
};
