import type { Framework } from './kit/framework.ts';

export const echo: Framework = {
  renderers: 'Render',
  templatePackages: 'github.com/labstack/echo*',
  languages: 'go',
  packages: 'github.com/labstack/echo*',
  serves: { hasVerbs: true },
  middleware: 'Use Pre',
  verbFirst: 'Add Match',
  statics: 'Static StaticFS',
  groups: 'Group',
  handlerFirst: /^[A-Z]+$/,
};
