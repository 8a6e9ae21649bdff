// Git's ignore files, applied without git.
import ignore from 'ignore';
import { MAX_FILE_BYTES } from '../model/limits.ts';
import { tooManyStars } from '../model/wildcards.ts';
import { readBytes, statOf } from './stamp.ts';
import { decodeText } from './text.ts';

export const IGNORE_FILE = '.gitignore';

/** '' for a file that is missing or cannot be read, as in git. */
export function readIgnoreFile(file: string): string {
  const stats = statOf(file, { follow: true });
  try {
    return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? decodeText(readBytes(file)) : '';
  } catch {
    return '';
  }
}

/** Restates a pattern of the ignore file in `dir` so that it means the same at the top of the work tree. */
function rebase(line: string, dir: string): string {
  if (dir === '' || line.trim() === '' || line.startsWith('#')) return line;
  const negation = line.startsWith('!') ? '!' : '';
  const pattern = line.slice(negation.length);
  const anchored = pattern.trimEnd().slice(0, -1).includes('/');
  const base = dir.replaceAll(/[\\*?[]/g, '\\$&');
  return `${negation}/${base}/${anchored ? pattern.replace(/^\//, '') : `**/${pattern}`}`;
}

/** The patterns in force in one directory. Paths are relative to the top of the work tree. */
export class IgnoreRules {
  constructor(private readonly matcher = ignore({ ignorecase: false, allowRelativePaths: true })) {}

  /** These rules, then those of an ignore file in `dir`, which win. */
  extend(dir: string, text: string): IgnoreRules {
    if (text === '') return this;
    const patterns = text
      .split(/\r?\n/)
      .filter((line) => !tooManyStars(line))
      .map((line) => rebase(line, dir));
    return new IgnoreRules(new IgnoreRules().matcher.add(this.matcher).add(patterns));
  }

  ignores(path: string, isDirectory: boolean): boolean {
    return this.matcher.ignores(isDirectory ? `${path}/` : path);
  }
}
