import type { Framework } from './kit/framework.ts';

export const node: Framework = {
  events: 'on once addListener prependListener',
  tests: {
    language: 'typescript',
    cases: 't.test Deno.test',
    assertions: /^(assert(\.\w+|[A-Z]\w*)?|t\.assert\.\w+)$/,
  },
};
