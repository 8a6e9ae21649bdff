import { scripts } from './kit/files.ts';
import type { Framework } from './kit/framework.ts';

export const astro: Framework = {
  conventions: [
    {
      packages: 'astro',
      files: /(^|\/)src\/pages\/.+\.(astro|[jt]s)$/,
      names: 'default GET HEAD POST PUT PATCH DELETE OPTIONS ALL getStaticPaths prerender partial',
    },
    { packages: 'astro', files: scripts('src/(middleware|actions)(/index)?'), names: 'onRequest server' },
    { files: /\.astro$/, names: 'Props' },
  ],
  loaders: [{ after: /Astro\.glob\(/, takes: 'globs' }],
};
