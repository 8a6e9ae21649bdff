import { scripts } from './kit/files.ts';
import type { Framework } from './kit/framework.ts';

/** With its server, Nitro. */
export const nuxt: Framework = {
  conventions: [
    {
      packages: 'nuxt',
      files: scripts(String.raw`app|error|router\.options|(pages|layouts|middleware|plugins|modules)/.+`),
      names: 'default',
    },
    { packages: 'nuxt nitropack nitro', files: scripts('(api|routes|middleware|plugins|tasks)/.+'), names: 'default' },
  ],
};
