import type { Framework } from './kit/framework.ts';

export const axum: Framework = {
  languages: 'rust',
  packages: 'axum',
  serves: {},
  mounts: 'nest merge',
  middleware: 'layer route_layer',
  wireName: /\bserde\([^)]*\brename\s*=\s*"([^"]+)/,
  pathFirst: 'route',
  annotations: '*::main',
};
