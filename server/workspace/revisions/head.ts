// Reads HEAD off git's files. An editor needs it after every pause in typing, and starting git from a large
// process takes tens of milliseconds.
import path from 'node:path';
import { enclosingRepository } from '../root.ts';
import { readBytes } from '../stamp.ts';

function lineIn(file: string): string {
  try {
    return readBytes(file).toString().trim();
  } catch {
    return '';
  }
}

/** In a linked work tree or a submodule, `.git` is a file that names the directory. */
const gitDirOf = (top: string): string =>
  path.resolve(top, /^gitdir: (.+)/.exec(lineIn(path.join(top, '.git')))?.[1] ?? '.git');

export const isLinkedWorkTree = (top: string): boolean =>
  path.basename(path.dirname(gitDirOf(top))) === 'worktrees' && gitDirOf(top) !== path.join(top, '.git');

/**
 * What HEAD spells, through one branch. It is '' or no hash where branches are packed or kept in another format,
 * so it can only confirm an answer that git gave before.
 */
export function spelledHead(root: string): string {
  const top = enclosingRepository(root);
  if (top === undefined) return '';
  const own = gitDirOf(top);
  const head = lineIn(path.join(own, 'HEAD'));
  const branch = /^ref: (refs\/heads\/.+)/.exec(head)?.[1];
  return branch === undefined ? head : lineIn(path.resolve(own, lineIn(path.join(own, 'commondir')), branch));
}
