import type { Framework } from './kit/framework.ts';
import { configOf } from './kit/runners.ts';

export const bundlers: Framework = { loads: [configOf('vite', 'webpack', 'babel'), /(^|\/)\.babelrc\.\w+$/] };
