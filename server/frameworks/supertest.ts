import type { Framework } from './kit/framework.ts';

export const supertest: Framework = {
  languages: 'typescript',
  packages: 'supertest chai-http pactum',
  client: { hasVerbs: true, isRelative: true },
};
