import path from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: path.resolve(import.meta.dirname, '../..'),
  test: {
    include: ['test/editors/*.test.ts'],
    globalSetup: ['test/support/build.ts', 'test/editors/setup.ts'],
    // One editor at a time: a hover that the server cannot give within 100 ms is not given.
    fileParallelism: false,
    testTimeout: 300_000,
    hookTimeout: 600_000,
  },
});
