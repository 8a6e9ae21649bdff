// `node_modules`, as npm, pnpm and Yarn lay it out, and generated code that git ignores. Paths are those from the root.
import fs from 'node:fs';
import path from 'node:path';
import { hashText } from '../model/hash.ts';
import { installedPath, joinPath } from '../model/paths.ts';
import { realPathIn } from '../workspace/finding.ts';
import { stampAt, statOf } from '../workspace/stamp.ts';
import { onDisk, type Ecosystem, type Repository } from './ecosystem.ts';

const MODULES = 'node_modules';
const OUTERMOST = /^(?:.*?\/)??node_modules(?=\/|$)/;
const TOP_PACKAGE = /^node_modules\/(?:@[^/]+\/)?[^/]+/;

/** The root, and the folders above it in the same work tree, to which a workspace hoists its packages. */
export function hoistsOf(root: string): string[] {
  const dirs = [root];
  for (let dir = root; !statOf(path.join(dir, '.git')); dirs.push(dir)) {
    if (dir === path.dirname(dir)) return [root];
    dir = path.dirname(dir);
  }
  return dirs;
}

export function npm({ root, ignores }: Repository): Ecosystem {
  const hoists = hoistsOf(root);

  function locate(file: string): string {
    const name = hoists.length > 1 && TOP_PACKAGE.exec(file)?.[0];
    return path.join((name && hoists.find((dir) => statOf(path.join(dir, name)))) || root, file);
  }

  /** pnpm links each package to a folder that has its own dependencies beside it. `node_modules` may be a link too. */
  function realOf(dir: string, outermost: string): string | undefined {
    const homes = [
      [outermost, path.join(root, outermost)],
      ...hoists.map((each) => [MODULES, path.join(each, MODULES)]),
    ];
    for (const [prefix, home] of homes) {
      const rest = stampAt(home!) ? realPathIn(fs.realpathSync.native(home!), locate(dir)) : undefined;
      if (rest !== undefined) return installedPath('npm', joinPath(prefix!, rest));
    }
    const own = realPathIn(root, locate(dir));
    return own !== undefined && OUTERMOST.test(own) ? installedPath('npm', own) : own;
  }

  const disk = onDisk(locate);
  /** What git does not ignore is the repository's, and a revision that lacks it must not find it here. */
  function generatedIn(dir: string): string[] {
    return disk.list(dir).names.filter((name) => !name.endsWith('/') && ignores(joinPath(dir, name)));
  }

  return {
    ...disk,
    stamp: (file) =>
      OUTERMOST.test(file) ? disk.stamp(file) : `${disk.stamp(file)} ${hashText(generatedIn(file).join('/'))}`,
    isVolatile: (file) => !OUTERMOST.test(file),
    list(dir) {
      const outermost = OUTERMOST.exec(dir)?.[0];
      if (!outermost) return { names: generatedIn(dir) };
      const { names } = disk.list(dir);
      const real = names.includes('package.json') ? realOf(dir, outermost) : undefined;
      return real === undefined || real === installedPath('npm', dir) ? { names } : { names, real };
    },
  };
}
