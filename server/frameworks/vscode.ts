import type { Framework } from './kit/framework.ts';

export const vscode: Framework = { commands: 'registerCommand' };
