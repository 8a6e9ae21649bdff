import type { Framework } from './kit/framework.ts';

export const actix: Framework = {
  languages: 'rust',
  packages: 'actix_web actix-web rocket',
  serves: {},
  mounts: 'service configure',
  pathAnnotations: 'route',
  pathFirst: 'route',

  builders: 'route',
  targets: 'to',
  prefixes: 'scope resource',
  annotations: '*::main',
};
