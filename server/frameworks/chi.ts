import type { Framework } from './kit/framework.ts';

export const chi: Framework = {
  languages: 'go',
  packages: 'github.com/go-chi/*',
  serves: { hasVerbs: true },
  anyVerb: 'Handle HandleFunc',
  mounts: 'Mount',
  middleware: 'Use With',
  verbFirst: 'Method MethodFunc',
  prefixes: 'Route',
  nests: 'Route Group',
};
