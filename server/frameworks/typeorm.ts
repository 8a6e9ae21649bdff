import type { Framework } from './kit/framework.ts';

export const typeorm: Framework = {
  loaders: [{ after: /(?:entities|subscribers|migrations)\s*:(?=\s*\[[^\]]{0,500}\*)/, takes: 'globs' }],
};
