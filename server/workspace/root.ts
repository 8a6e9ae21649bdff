// Which directory a command is about.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { UserError } from '../model/errors.ts';

export function realPath(dir: string): string | undefined {
  try {
    return fs.realpathSync.native(dir);
  } catch {
    return undefined;
  }
}

/** The nearest directory, from `dir` upwards, that is the top of a git work tree. */
export function enclosingRepository(dir: string): string | undefined {
  if (fs.existsSync(path.join(dir, '.git'))) return dir;
  return path.dirname(dir) === dir ? undefined : enclosingRepository(path.dirname(dir));
}

/** One absolute path from another, with `/`. */
export const pathFrom = (dir: string, to: string): string => path.relative(dir, to).replaceAll(path.sep, '/');

/** `file` relative to `directory`, with `/`; undefined if it lies outside. */
export function pathInside(directory: string, file: string): string | undefined {
  const relative = pathFrom(directory, file);
  return /^\.\.(\/|$)/.test(relative) || path.isAbsolute(relative) ? undefined : relative;
}

const isTooWide = (dir: string): boolean => path.dirname(dir) === dir || dir === realPath(os.homedir());

/** The given directory, else the repository that encloses `from`, else `from` itself; with links resolved. */
export function findRoot(explicit?: string, from = '.'): string {
  const start = realPath(explicit ?? from);
  if (start === undefined) throw new UserError(`no such directory: ${explicit ?? from}`);
  if (!fs.statSync(start).isDirectory()) throw new UserError(`not a directory: ${explicit ?? from}`);
  const repository = explicit === undefined ? enclosingRepository(start) : undefined;
  // A home directory is often a repository of dotfiles, which the projects below it are no part of.
  const root = repository && !isTooWide(repository) ? repository : start;
  if (isTooWide(root)) {
    throw new UserError(`will not index ${root}, a home or drive root: run knockon in a project, or pass --root DIR`);
  }
  return root;
}
