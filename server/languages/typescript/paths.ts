// Which files are TypeScript and JavaScript.
import { flatMap } from '../../model/collections.ts';
import { baseOf, dirOf, extensionOf } from '../../model/paths.ts';
import type { Paths } from '../../resolve/rules.ts';

const DIALECTS = new Map(
  flatMap(
    Object.entries({
      ts: '.ts .mts .cts',
      tsx: '.tsx',
      js: '.js .jsx .mjs .cjs',
      vue: '.vue',
      svelte: '.svelte',
      astro: '.astro',
    }),
    ([dialect, extensions]) => extensions.split(' ').map((extension) => [extension, dialect] as const),
  ),
);

const CONFIG = /^(package\.json|lerna\.json|pnpm-workspace\.yaml)$|([tj]sconfig.*|base)\.json$/;
/** A shared tsconfig may have any name, but it lives in a directory such as `tsconfig` or `typescript-config`. */
const CONFIG_DIRECTORY = /^(tsconfigs?|(ts|typescript)-?config|config-typescript|typescript)$/;

export const isJavaScript = (path: string): boolean => DIALECTS.get(extensionOf(path)) === 'js';

const SYNTAX = /\s(?:\*ng[A-Z]\w*|\[\(?[\w.-]+\)?\]|\([\w.]+\))="|^\s*@(?:if|for|switch|defer) \(/m;

/** One with no binding in it is known by its name, or by its place. */
const isTemplate = (path: string, text: string): boolean =>
  path.endsWith('.html') &&
  !text.includes('{%') &&
  (path.endsWith('.component.html') ||
    SYNTAX.test(text) ||
    (/(^|\/)src\/(app|lib)\//.test(path) && !/<html\b/i.test(text)));

export const paths: Paths = {
  name: 'typescript',
  family: 'typescript',
  dialectOf: (path) => (/\.d\.[cm]?ts$/.test(path) ? 'dts' : DIALECTS.get(extensionOf(path))),
  isConfig: (path) =>
    CONFIG.test(baseOf(path)) || (path.endsWith('.json') && CONFIG_DIRECTORY.test(baseOf(dirOf(path)))),
  isTemplate,
};
