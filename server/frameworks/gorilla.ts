import type { Framework } from './kit/framework.ts';

export const gorilla: Framework = {
  languages: 'go',
  packages: 'github.com/gorilla/mux',
  serves: {},
  anyVerb: 'Handle HandleFunc',
  middleware: 'Use',
  targets: 'Handler HandlerFunc',
  subtrees: 'PathPrefix',
  verbLists: 'Methods',
  prefixes: 'PathPrefix Path',
};
