import { scripts } from './kit/files.ts';
import type { Framework } from './kit/framework.ts';

export const sveltekit: Framework = {
  conventions: [
    { files: scripts(String.raw`\+(page|layout|error|server)(\.server|@[^/]*)?`) },
    { packages: '@sveltejs/kit', files: scripts(String.raw`src/(hooks(\.server|\.client)?(/index)?|params/[^/]+)`) },
  ],
};
