import { defineConfig } from 'vitest/config';
import { LIBRARIES } from './libraries.mjs';

export default defineConfig({
  define: LIBRARIES,
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/editors/**'],
    // Tests of the command line, the daemon and the pool run the real bundle.
    globalSetup: 'test/support/build.ts',
    // Generous, since these only catch a hang. Speed is measured in bench/.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
