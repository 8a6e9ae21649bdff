// A repository to install from, which has the working tree as its one commit.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

const checkout = path.resolve(import.meta.dirname, '../..');

/** Returns its URL. `directory` must be new. */
export function snapshot(directory) {
  const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 26 });
  const files = git(checkout, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files) {
    if (fs.lstatSync(path.join(checkout, file), { throwIfNoEntry: false })?.isFile())
      fs.cpSync(path.join(checkout, file), path.join(directory, file));
  }
  git(directory, 'init', '--quiet', '--initial-branch=main');
  git(directory, 'add', '--all', '--force');
  const author = ['user.name=knockon', 'user.email=knockon@example.com', 'commit.gpgsign=false'];
  git(directory, ...author.flatMap((setting) => ['-c', setting]), 'commit', '--quiet', '--no-verify', '-m', 'Snapshot');
  return pathToFileURL(directory).href;
}
