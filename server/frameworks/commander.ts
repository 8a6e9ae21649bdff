import type { Framework } from './kit/framework.ts';

export const commander: Framework = { commands: 'command', actions: 'action' };
