import { scripts } from './kit/files.ts';
import type { Framework } from './kit/framework.ts';
import { configOf } from './kit/runners.ts';

export const bundlers: Framework = {
  loads: [configOf('vite', 'webpack', 'babel'), /(^|\/)\.babelrc\.\w+$/],
  // Every tool reads a script with such a name.
  conventions: [
    {
      files: scripts(
        String.raw`[^/]+\.(config|conf|workspace)(\.[\w-]+)?|\.config/[^/]+|\.[\w-]+rc|\.pnpmfile|(gulp|Grunt|knex|danger|plop)file(\.\w+)?|knip`,
      ),
    },
    { files: scripts(String.raw`\.(vitepress|vuepress)/(config|theme/index)`) },
  ],
  loaders: [
    { after: /import\.meta\.glob(?:Eager)?\s*(?:<[^;]{0,300}?>\s*)?\(/, takes: 'globs' },
    { after: /(?:require\.context|import\.meta\.webpackContext)\(/, takes: 'directory' },
  ],
};
