// The globs of knockon.toml: what makes one valid, and what it matches.
import picomatch from 'picomatch';
import * as z from 'zod';
import { messageOf } from '../model/errors.ts';
import { tooManyStars } from '../model/wildcards.ts';

const OPTIONS = { dot: true, strictBrackets: true, windows: false, nonegate: true };

const tidy = (glob: string): string =>
  glob
    .replace(/^!/, '')
    .replace(/^\.?\//, '')
    .replace(/\/+$/, '');

function faultOf(glob: string): string | undefined {
  if (tidy(glob) === '') return 'it is empty';
  if (tidy(glob).split('/').includes('..')) return 'it leaves the root';
  const excess = tooManyStars(glob);
  if (excess) return excess;
  try {
    picomatch.makeRe(tidy(glob), { ...OPTIONS, debug: true });
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

export const isGlob = (glob: string): boolean => faultOf(glob) === undefined;

const globSchema = z.string().superRefine((glob, context) => {
  const fault = faultOf(glob);
  if (fault) context.addIssue({ code: 'custom', message: `bad glob "${glob}": ${fault}`, params: { value: glob } });
});

/** One value or a list of them, as a list. */
export const listOf = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (value === undefined || Array.isArray(value) ? value : [value]), z.array(item));

export const globsSchema = listOf(globSchema);

export const isNegated = (glob: string): boolean => glob.startsWith('!');

/** Ignores a leading `!`. A glob that matches a directory matches all that is in it. */
export function matchGlob(glob: string): (path: string) => boolean {
  const pattern = tidy(glob);
  if (pattern === '.') return () => true;
  const matches = picomatch([pattern, `${pattern}/**`], OPTIONS);
  return (path) => matches(path);
}

/** How many names of a glob lead up to its last one that is just `*`; 0 if it has none, or has `**` before it. */
export function depthOfStar(glob: string): number {
  const names = tidy(glob).split('/');
  const depth = names.lastIndexOf('*') + 1;
  return names.slice(0, depth).some((name) => name.includes('**') || /\{[^}]*$/.test(name)) ? 0 : depth;
}

/** Whether each glob of an entry has a `*` for a whole name, as `src/features/*` does. */
export const isFamily = (globs: readonly string[]): boolean =>
  globs.every((glob) => isNegated(glob) || depthOfStar(glob) > 0);

/** Whether one of the patterns matches and none that starts with `!` does. */
export function anyOf<T>(globs: readonly string[], compile: (glob: string) => (value: T) => boolean) {
  const included = globs.filter((glob) => !isNegated(glob)).map(compile);
  const excluded = globs.filter(isNegated).map(compile);
  return (value: T): boolean => included.some((test) => test(value)) && !excluded.some((test) => test(value));
}

export const matchGlobs = (globs: readonly string[]): ((path: string) => boolean) => anyOf(globs, matchGlob);
