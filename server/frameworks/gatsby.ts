import { scripts } from './kit/files.ts';
import type { Framework } from './kit/framework.ts';

/** With Docusaurus, which has the same `pages`. */
export const gatsby: Framework = {
  conventions: [
    { files: scripts('gatsby-(config|node|browser|ssr)') },
    {
      packages: 'gatsby',
      files: scripts('src/(pages|templates|api)/.+'),
      names: 'default query *Query Head config getServerData',
    },
    { packages: '@docusaurus/core', files: scripts('sidebars|src/(pages|theme)/.+'), names: 'default' },
  ],
};
