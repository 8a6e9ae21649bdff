// Which files are Lua.
import type { Paths } from '../../resolve/rules.ts';

export const TEST = /(^|\/)(tests?|specs?)\/|[_.](spec|test)\.lua$|(^|\/)test_[^/]*\.lua$/;

export const isManifest = (path: string): boolean => /\.rockspec$|(^|\/)(\.luarc\.jsonc?|\.busted)$/.test(path);

export const paths: Paths = {
  name: 'lua',
  family: 'lua',
  dialectOf: (path) => (path.endsWith('.lua') ? (TEST.test(path) ? 'test' : 'source') : undefined),
  isConfig: isManifest,
};
