import type { Framework } from './kit/framework.ts';

export const gin: Framework = { verbFirst: 'Handle', groups: 'Group' };
