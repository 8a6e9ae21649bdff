import type { Framework } from './kit/framework.ts';

/** With MockK. Its matchers are also used in JUnit's tests. */
export const kotest: Framework = {
  tests: { language: 'kotlin', assertions: /^(should([A-Z]|$)|coVerify|verify(All|Order|Sequence)$)/ },
};
