import type { Framework } from './kit/framework.ts';
import { configOf } from './kit/runners.ts';

export const ava: Framework = {
  settings: /\bava\b/i,
  loads: configOf('ava'),
  tests: { language: 'typescript', assertions: /^t\.(is|not|ok|true|false|(deep|strict)?[eE]qual|throws\w*)$/ },
};
