import type { Framework } from './kit/framework.ts';

export const click: Framework = { annotations: 'command *.group *.callback' };
