import type { Framework } from './kit/framework.ts';

export const express: Framework = {
  anyVerb: 'ws',
  prefixes: 'route',
  middleware: 'use',
  routers: /^(app|\w*[rR]outer)$/,
};
