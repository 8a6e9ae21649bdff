import type { Framework } from './kit/framework.ts';

export const swr: Framework = {
  languages: 'typescript',
  packages: 'swr',
  client: {
    calls: { 'useSWR useSWRImmutable useSWRInfinite': [-1, 0] },
    takesFunctions: true,
    isIndirect: true,
    isRelative: true,
  },
};
