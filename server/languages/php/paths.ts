// Which files are PHP.
import { baseOf } from '../../model/paths.ts';
import type { Paths } from '../../resolve/rules.ts';

export const MANIFEST = 'composer.json';

export const paths: Paths = {
  name: 'php',
  family: 'php',
  dialectOf: (path) => (/(?<!\.blade)\.(?:php|phtml)$/.test(path) ? 'source' : undefined),
  isConfig: (path) => baseOf(path) === MANIFEST,
};
