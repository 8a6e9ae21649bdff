// Which paths are indexed, given the `index.exclude` globs of knockon.toml.
import { isNegated, matchGlobs } from '../config/globs.ts';
import { isVendored } from '../dependencies/index.ts';
import { ancestorsOf, baseOf, BUILTIN_DIR, CONFIG_FILE, DERIVED_DIR, INSTALLED_DIR } from '../model/paths.ts';
import { roleOf } from '../resolve/database/inputs.ts';
import type { Selection } from '../workspace/scan.ts';

/** Build tools write these where git ignores them. */
const GENERATED_CONFIGS = ['compile_commands.json', 'build/compile_commands.json'];

export function selectionOf(exclude: readonly string[]): Selection {
  const isExcluded = matchGlobs(exclude);
  // A negated glob can bring back a file inside an excluded directory.
  const isPruned = exclude.some(isNegated) ? () => false : isExcluded;
  const always = [CONFIG_FILE, ...GENERATED_CONFIGS.filter((path) => !isExcluded(path))];
  // A link or a submodule can have the name of a directory.
  const wantsFile = (path: string) =>
    baseOf(path) !== '.git' && baseOf(path) !== 'node_modules' && !isVendored(path) && !isExcluded(path);
  const wantsDirectory = (path: string) =>
    baseOf(path) !== 'node_modules' &&
    path !== BUILTIN_DIR &&
    path !== INSTALLED_DIR &&
    path !== DERIVED_DIR &&
    !isVendored(`${path}/`) &&
    !isPruned(path);
  return {
    wantsFile,
    wantsDirectory,
    selects: (path) =>
      always.includes(path) || (wantsFile(path) && ancestorsOf(path).every((dir) => dir === '' || wantsDirectory(dir))),
    kindOf: (path) => roleOf(path).kind,
    always,
  };
}
