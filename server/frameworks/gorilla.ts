import type { Framework } from './kit/framework.ts';

export const gorilla: Framework = { prefixes: 'PathPrefix' };
