// Which paths are indexed, given the `index.exclude` globs of knockon.toml.
import { isNegated, matchGlobs } from '../config/globs.ts';
import { ancestorsOf, baseOf, BUILTIN_DIR, CONFIG_FILE } from '../model/paths.ts';
import { roleOf } from '../resolve/inputs.ts';
import type { Selection } from '../workspace/file-tree.ts';

/** Build tools write these where git ignores them. */
const GENERATED_CONFIGS = ['compile_commands.json', 'build/compile_commands.json'];

export function selectionOf(exclude: readonly string[]): Selection {
  const isExcluded = matchGlobs(exclude);
  // A negated glob can bring back a file inside an excluded directory.
  const isPruned = exclude.some(isNegated) ? () => false : isExcluded;
  return {
    wantsFile: (path) => baseOf(path) !== '.git' && !isExcluded(path),
    wantsDirectory: (path) => baseOf(path) !== 'node_modules' && path !== BUILTIN_DIR && !isPruned(path),
    followsLink: (path) => roleOf(path).kind === 'config',
    always: [CONFIG_FILE, ...GENERATED_CONFIGS.filter((path) => !isExcluded(path))],
  };
}

/** Judges a path that no walk has led to. */
export const selects = (selection: Selection, path: string): boolean =>
  selection.always.includes(path) ||
  (selection.wantsFile(path) && ancestorsOf(path).every((dir) => dir === '' || selection.wantsDirectory(dir)));
