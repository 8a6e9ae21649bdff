import type { Framework } from './kit/framework.ts';

export const hono: Framework = { verbFirst: 'on', prefixes: 'basePath' };
