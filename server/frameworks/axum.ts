import type { Framework } from './kit/framework.ts';

export const axum: Framework = { pathFirst: 'route', annotations: '*::main' };
