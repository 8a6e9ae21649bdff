import type { Framework } from './kit/framework.ts';

/** With the other stand-ins for a server. Their calls look like routes or requests, and are neither. */
export const msw: Framework = {
  languages: 'typescript python',
  packages: 'msw nock fetch-mock axios-mock-adapter miragejs responses respx requests_mock',
};
