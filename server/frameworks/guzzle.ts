import type { Framework } from './kit/framework.ts';

/** With Symfony's HttpClient. */
export const guzzle: Framework = {
  languages: 'php',
  packages: 'guzzlehttp/guzzle symfony/http-client*',
  client: { hasVerbs: true, calls: { 'request requestAsync': [0, 1], '*Async': [-1, 0] }, bases: 'base_uri' },
};
