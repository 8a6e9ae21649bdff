// What a test runner's configs and conventions add to the graph's edges.
import picomatch from 'picomatch';
import { joinPath } from '../../model/paths.ts';
import { tooManyStars } from '../../model/wildcards.ts';

/** What one config says. Paths and globs are from its directory. */
export interface SuiteSettings {
  /** The modules that it loads for every test, as they are written. */
  loads?: readonly string[];
  /** Those that it puts in the place of others. They may also be mere aliases for the repository's code. */
  substitutes?: readonly string[];
  /** The files that hold tests, besides those that are named as usual. */
  files?: readonly string[];
  /** The globs of the functions in them that are tests. Without any, the file is one. */
  functions?: readonly string[];
  /** Whether every module is mocked without being asked for. */
  mocksAll?: boolean;
  /** Whether the examples in documentation are run. */
  runsExamples?: boolean;
}

/** A file that reads another, and the name of the declaration that does, if one does. */
export interface Reader {
  path: string;
  name?: string;
}

export interface Sources {
  /** The source files that are directly in a directory. */
  in(dir: string): string[];
  text(path: string): string;
}

export interface Suite {
  language: string;
  configs?: RegExp;
  read?(text: string, path: string): SuiteSettings;
  /** Test code that is never started on its own. */
  support?: RegExp;
  /** The file of a directory that is loaded before any module in it or below it. */
  packageFile?: string;
  /** A case is declared by a call, so it belongs to whichever file runs that call. */
  declaresByCalls?: boolean;
  /** What a file stands in for, if it is a mock: a module's path less the extension, or a package of that name. */
  mocked?(path: string): { module: string; name: string } | undefined;
  /** The modules, less their extensions, for which a file may be given a mock, and whether it asks for one. */
  mockable?(text: string): { specifier: string; isAsked: boolean }[];
  /** Whether a file asks for fixtures by names that it computes. */
  computesFixtures?(text: string): boolean;
  /** In a test, what starts one of the repository's programs in a process of its own. */
  launches?: RegExp;
  /** What makes a module a program, besides a `#!` line: in its path, or in its text. */
  programs?: RegExp;
  /** The code of the examples in a file's documentation. */
  examples?(text: string): string[];
  /** The source files that read a snapshot or have a file built in. */
  readersOf?(path: string, sources: Sources): Reader[];
}

const STRING = /"([^"\n]*)"|'([^'\n]*)'|`([^`\n]*)`/g;
const TOKEN = new RegExp(String.raw`${STRING.source}|//.*|[[\]{}(),]`, 'g');
const MAX_VALUE = 5000;

/** The strings in the values of some keys, wherever those stand in a script or in JSON. */
export function stringsUnder(source: string, keys: string): string[] {
  const text = source.replaceAll(/^[ \t]*\/\/.*/gm, '');
  const found: string[] = [];
  const key = new RegExp(String.raw`(?<![\w$-])(?:${keys.trim().replaceAll(/\s+/g, '|')})["']?\s*[:=]`, 'g');
  for (const { 0: head, index } of text.matchAll(key)) {
    const start = index + head.length;
    let depth = 0;
    for (const [token, ...contents] of text.slice(start, start + MAX_VALUE).matchAll(TOKEN)) {
      const content = contents.find((each) => each !== undefined);
      if (content !== undefined) found.push(content);
      else if ('[{('.includes(token)) depth++;
      else if (']})'.includes(token) ? --depth < 0 : token === ',' && depth === 0) break;
    }
  }
  return found;
}

const ENDINGS = [
  '',
  ...['', '/index'].flatMap((to) => 'ts tsx js jsx mjs cjs mts cts'.split(' ').map((each) => `${to}.${each}`)),
];

/** The paths that a script may have, if it is named so from a directory. */
export function scriptPaths(dir: string, specifier: string): string[] {
  const path = joinPath(dir, specifier.replace(/^(<\w+>|\$\{\w+\})\/?/, './'));
  return [...ENDINGS.map((ending) => path + ending), path.replace(/\.([cm]?)js(x?)$/, '.$1ts$2')];
}

/** The test file of `__snapshots__/a.test.ts.snap`, which is found by the snapshot's name or that of its folder. */
export function snapshotOwners(path: string, sources: Sources): Reader[] {
  const [, dir = '', name] = /^(?:(.*)\/)?(?:__snapshots__\/([^/]+))(?:\/.+)?$/.exec(path) ?? [];
  const stem = (file: string) => file.replace(/\.\w+$/, '');
  const owner = name === undefined ? undefined : joinPath(dir, name.replace(/\.(snap|ambr)$/, ''));
  return owner === undefined
    ? []
    : sources.in(dir).flatMap((file) => ([file, stem(file)].includes(owner) ? { path: file } : []));
}

/** One that is too costly to match is taken to match everything, and one that excludes, nothing. */
export function globMatcher(globs: readonly string[]): (text: string) => boolean {
  const including = globs.filter((glob) => /^[^!]/.test(glob)).map((glob) => glob.replace(/^\.\//, ''));
  if (including.some((glob) => glob.length > MAX_VALUE || tooManyStars(glob))) return () => true;
  const matches = picomatch(including, { dot: true, windows: false });
  return (text) => matches(text);
}
