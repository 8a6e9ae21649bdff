import type { Framework } from './kit/framework.ts';

export const jquery: Framework = {
  languages: 'typescript',
  packages: 'jquery',
  client: { calls: { 'ajax get getJSON post': [-1, 0] }, globals: '$ jQuery', isRelative: true },
  clientNames: '$ jQuery',
};
