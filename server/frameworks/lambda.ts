import type { Framework } from './kit/framework.ts';

export const lambda: Framework = { entryNames: 'lambda_handler' };
