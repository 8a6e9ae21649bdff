// Whether a submodule can be read, and what to tell the user when it cannot.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../model/errors.ts';
import { stampOf, statOf } from '../stamp.ts';

/** Whether a submodule is checked out in this very directory, and not behind a link. */
export function isCheckedOut(dir: string): boolean {
  return statOf(path.join(dir, '.git')) !== undefined && fs.realpathSync.native(dir) === path.resolve(dir);
}

/** '' for a submodule that is not checked out. It changes when the submodule is given another repository. */
export function checkoutStamp(dir: string): string {
  const stats = isCheckedOut(dir) ? statOf(path.join(dir, '.git')) : undefined;
  if (!stats) return '';
  // The times of a `.git` directory change with every command.
  return stats.isDirectory() ? `${stats.ino} ${stats.birthtimeMs}` : stampOf(stats);
}

/** From how git failed in it; with no failure, git was not asked. */
export function submoduleObstacle(failure?: unknown): string {
  if (failure === undefined) return 'the submodule is not checked out';
  if (!(failure instanceof UserError)) throw failure;
  if (/not a tree object|could not fetch/i.test(failure.message)) return "the submodule's commit is not in this clone";
  return `the submodule cannot be read (${failure.message.split('\n')[0]})`;
}
