import type { Framework } from './kit/framework.ts';
import { asDirectories } from './kit/runners.ts';

export const gotest: Framework = { runner: { command: 'go gotestsum', runs: /\.go$/, select: asDirectories } };
