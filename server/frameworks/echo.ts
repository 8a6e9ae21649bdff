import type { Framework } from './kit/framework.ts';

export const echo: Framework = { verbFirst: 'Add', groups: 'Group', handlerFirst: /^[A-Z]+$/ };
