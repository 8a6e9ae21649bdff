import type { Framework } from './kit/framework.ts';

export const express: Framework = {
  languages: 'typescript',
  packages: 'express express-serve-static-core koa koa-router @koa/router restify polka',
  serves: { hasVerbs: true, ignoresCase: true },
  subrouters: 'Router',
  binders: 'bind',

  anyVerb: 'ws',
  prefixes: 'route',
  middleware: 'use',
  routers: /^(app|\w*[rR]outer)$/,
};
