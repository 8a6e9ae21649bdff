import type { Framework } from './kit/framework.ts';

export const actix: Framework = {
  builders: 'route',
  targets: 'to',
  prefixes: 'scope resource',
  annotations: '*::main',
};
