import type { Framework } from './kit/framework.ts';

export const swiftTesting: Framework = {
  conditions: '#expect #require',
  tests: {
    language: 'swift',
    cases: 'Test Testing.Test',
    skipOptions: 'disabled=* enabled=*',
    skipCalls: 'withKnownIssue',
    assertions: '#expect #require confirmation',
    classHooks: 'init deinit',
  },
};
