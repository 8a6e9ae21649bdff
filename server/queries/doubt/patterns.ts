// The places that load files by a pattern, and the files that each could get.
import { isGlob, isNegated, matchGlob } from '../../config/globs.ts';
import type { Loader } from '../../frameworks/kit/framework.ts';
import type { Entry } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import { cached, NONE } from '../../model/collections.ts';
import { hashText } from '../../model/hash.ts';
import { moduleId } from '../../model/ids.ts';
import { ancestorsOf, dirOf, extensionOf, joinPath, stemOf } from '../../model/paths.ts';
import type { Spelling } from '../../model/spelling.ts';
import { doorsOf } from '../doors.ts';
import { pathsIn } from './path-text.ts';
import type { Subject } from './subject.ts';
import { Likelihood, type Suspect } from './suspect.ts';

type Kind = Loader['takes'];
type Test = (path: string) => boolean;

interface Pattern {
  entry: Entry;
  spelling: Spelling;
  kind: Kind;
  matches: Test;
}

const KINDS: readonly Kind[] = ['globs', 'directory', 'listing', 'specifier', 'dotted'];
/** The root, an alias, or a directory that is not known. */
const ANYWHERE = /^(?:\/|(?:[@~$#]\w*|\*+)\/)+/;

/** Here a star may stand for slashes too. */
function matchLoosely(pattern: string): Test {
  const [first, ...pieces] = pattern.split(/\*+/);
  const last = pieces.pop();
  return (path) => {
    if (last === undefined || !path.startsWith(first!)) return path === first;
    let at = first!.length;
    for (const piece of pieces) {
      at = path.indexOf(piece, at);
      if (at < 0) return false;
      at += piece.length;
    }
    return path.length - last.length >= at && path.endsWith(last);
  };
}

/** One that is refused is taken for all that is under its fixed start. */
const matchAsGlob = (glob: string): Test =>
  isGlob(glob) ? matchGlob(glob) : matchLoosely(glob.replace(/[*{[(?].*|$/s, '*'));

/** A relative pattern starts at the file that holds it. Of any other, only the end is compared. */
function anchored(from: string, pattern: string, compile: (rest: string) => Test, isRunTime = false): Test {
  const [steps] = /^(?:\.\.?(?:\/|$))*/.exec(pattern)!;
  const rest = steps ? pattern.slice(steps.length) : pattern.replace(ANYWHERE, '');
  const namesSomething = /^[^*]|\*[^*.]*\w/.test(rest.replace(/\.[^/]*$/, ''));
  if (!steps && !namesSomething && !pattern.startsWith('/')) return () => false;
  const matches = compile(rest);
  // A program may be run in any directory above its file.
  const homes = isRunTime && namesSomething ? ancestorsOf(from) : [dirOf(from)];
  const bases = homes.map((dir) => joinPath(dir, steps));
  return (path) =>
    ancestorsOf(path).some(
      (dir) => (!steps || bases.includes(dir)) && matches(path.slice(dir === '' ? 0 : dir.length + 1)),
    );
}

function matchGlobs(from: string, globs: readonly string[]): Test {
  const compile = (glob: string) => anchored(from, glob.replace(/^!/, '').replace(/^\*\*\//, '/$&'), matchAsGlob);
  const [included, excluded] = [
    globs.filter((glob) => !isNegated(glob)).map(compile),
    globs.filter(isNegated).map(compile),
  ];
  return (path) => included.some((test) => test(path)) && !excluded.some((test) => test(path));
}

/** The arguments of `require.context`. A repository's regular expression is never run: only its last words are read. */
function matchDirectory(from: string, dir: string, args: string): Test {
  const isFlat = /^[^,]*,\s*false\b|\brecursive:\s*false\b/.test(args);
  const endings = /\\\.\(?(?:\?:)?([\w|]{1,100})\)?\$\//.exec(args)?.[1]!.split('|');
  const isInside = anchored(
    from,
    `${dir.replace(/\/$/, '')}/*`,
    (rest) => {
      const matches = matchLoosely(rest);
      return (path) => matches(path) && (!isFlat || path.split('/').length === rest.split('/').length);
    },
    true,
  );
  return (path) => isInside(path) && (endings?.includes(extensionOf(path).slice(1)) ?? true);
}

/** `shop.plugins.*` and `.*`. A last name with a capital may be a class of the module. */
function matchDotted(from: string, dotted: string): Test {
  const path = dotted
    .replace(/^\.\/\.?/, '.')
    .replaceAll(/\/?\./g, '/')
    .replace(/^\/+/, (dots) => `./${'../'.repeat(dots.length - 1)}`);
  const tests = [path, path.replace(/\/[A-Z]\w*$/, '')].map((each) => anchored(from, each, matchLoosely));
  return (each) => tests.some((test) => test(each));
}

function compilePattern({ path: from }: Entry, text: string, { start, end }: Spelling, kind: Kind): Test {
  const paths = pathsIn(text, start, end);
  if (kind === 'globs') return matchGlobs(from, paths);
  const tests = paths.map((path) => {
    if (kind === 'specifier') return anchored(from, path, matchLoosely);
    if (kind === 'dotted') return matchDotted(from, path);
    return path.includes('*')
      ? anchored(from, path, matchAsGlob, true)
      : matchDirectory(from, path, text.slice(start, end));
  });
  return (path) => tests.some((test) => test(path));
}

const byEntry = new WeakMap<Entry, Pattern[]>();

function patternsIn(entry: Entry): Pattern[] {
  const text = entry.facts!.readText();
  return KINDS.flatMap((kind) =>
    entry
      .facts!.spellingsOf(hashText(`*${kind}`))
      .map((spelling) => ({ entry, spelling, kind, matches: compilePattern(entry, text, spelling, kind) })),
  );
}

const isByName = ({ kind }: Pattern): boolean => kind === 'specifier' || kind === 'dotted';

/** What a specifier may call a file: with no extension, with that of its build, or by its directory. */
function namesOf(graph: Graph, path: string): string[] {
  const file = graph.file(path);
  if (!file) return [path];
  const bare = path.slice(0, -extensionOf(path).length);
  const built = path.replace(/\.([cm]?)tsx?$/, '.$1js');
  return [path, bare, built, ...(file.exposure.directoryFile === stemOf(path) ? [dirOf(path)] : [])];
}

function canLoad(graph: Graph, pattern: Pattern, path: string): boolean {
  const { entry, kind, matches } = pattern;
  const file = graph.file(path);
  if (path === entry.path || (file && file.family !== entry.source!.family)) return false;
  // To list source files is not to run them, unless the same file loads something by a computed name.
  if (file && kind === 'listing' && !byEntry.get(entry)!.some(isByName)) return false;
  if (!file && kind === 'dotted') return false;
  return isByName(pattern) ? namesOf(graph, path).some(matches) : matches(path);
}

const byGraph = new WeakMap<Graph, { patterns: Pattern[]; loaders: Map<string, Pattern[]> }>();

function patternsOf(graph: Graph) {
  return cached(byGraph, graph, () => {
    const entries = new Set(KINDS.flatMap((kind) => graph.candidates('spelling', `*${kind}`)));
    const patterns = [...entries].flatMap((entry) =>
      entry.source ? cached(byEntry, entry, () => patternsIn(entry)) : [],
    );
    return { patterns, loaders: new Map<string, Pattern[]>() };
  });
}

/** `isWhole` is for a file itself, which may be loaded with the module that holds the pattern. */
function suspectAt({ entry, spelling: { start, end, owner } }: Pattern, isWhole: boolean): Suspect {
  const name = entry
    .facts!.readRange(start, end)
    .split('\n', 1)[0]!
    .replace(/[)\s]+$/, '');
  const from = isWhole ? moduleId(entry.path) : entry.idOf(entry.source!.decls[owner]!);
  return {
    entry,
    start,
    end: start + name.length,
    name,
    from,
    reason: 'loaded by a pattern',
    likelihood: Likelihood.Medium,
  };
}

/** The patterns that could load a file of any kind. */
export function patternsOver(graph: Graph, path: string, isWhole = true): readonly Suspect[] {
  const { patterns, loaders } = patternsOf(graph);
  if (patterns.length === 0) return NONE;
  const found = cached(loaders, path, () => patterns.filter((pattern) => canLoad(graph, pattern, path)));
  return found.map((pattern) => suspectAt(pattern, isWhole));
}

/** Whoever gets a module by a pattern gets all that it exports. */
export function patternSuspects(graph: Graph, { home, symbol, decl, file }: Subject): readonly Suspect[] {
  if (symbol.kind === 'module') return patternsOver(graph, file.path);
  // Such a package is linked in when the program is built, and no call loads its files.
  if (file.exposure.isLoadedByDirectory) return NONE;
  if (patternsOf(graph).patterns.length === 0 || file.exposure.isErased?.(decl)) return NONE;
  return doorsOf(home, symbol).flatMap(({ path }) => patternsOver(graph, path, false));
}
