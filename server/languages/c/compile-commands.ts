// The include directories in compile_commands.json. Its paths are absolute, and may be those of
// another machine, so the root is found from the file's own entries and never from the checkout.
import { flatMap, groupBy } from '../../model/collections.ts';
import { messageOf } from '../../model/errors.ts';
import { baseOf, dirOf, joinPath } from '../../model/paths.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';
import { highest } from './files.ts';
import { COMPILE_COMMANDS } from './paths.ts';

interface Directory {
  path: string;
  /** Its place in `SEARCH_ORDER`. */
  rank: number;
}

interface Command {
  file: string;
  directories: Directory[];
}

interface IncludePaths {
  byFile: ReadonlyMap<string, readonly Directory[]>;
  /** For headers and for files that have no entry. */
  all: readonly Directory[];
}

/** The compiler goes through each kind in turn, wherever the flags stand. The first is for quoted names alone. */
const SEARCH_ORDER = [
  /^-iquote(.*)$/,
  /^(?:[-/]I|--include-directory(?!-after)=?)(.*)$/,
  /^(?:-isystem|[-/]imsvc|[-/]external:I)(.*)$/,
  /^(?:-idirafter|--include-directory-after=?)(.*)$/,
];
/** This many entries are enough to tell where the root was. */
const SAMPLE = 32;

/** Absolute paths keep a leading slash, and gain one before a drive letter. */
function resolvePath(base: string, written: string): string {
  const path = written.replaceAll('\\', '/');
  if (/^(?:\/|[A-Za-z]:\/)/.test(path)) return `/${joinPath(path)}`;
  return (base.startsWith('/') ? '/' : '') + joinPath(base, path);
}

function commandOf(entry: unknown, home: string): Command[] {
  const { directory, file, command, arguments: list } = (entry ?? {}) as Record<string, unknown>;
  if (typeof file !== 'string') return [];
  const base = resolvePath(home, typeof directory === 'string' ? directory : '');
  const written = typeof command === 'string' ? (command.match(/(?:[^\s"']|"[^"]*"|'[^']*')+/g) ?? []) : [];
  const words = Array.isArray(list) ? list.map(String) : written.map((word) => word.replace(/["']/g, ''));
  const named = flatMap(words, (word, index) => {
    const rank = SEARCH_ORDER.findIndex((flag) => flag.test(word));
    return rank < 0
      ? []
      : { rank, path: resolvePath(base, SEARCH_ORDER[rank]!.exec(word)![1] || (words[index + 1] ?? '')) };
  });
  // `-I` does not move a system directory forward.
  const system = new Set(flatMap(named, ({ rank, path }) => (rank > 1 ? path : [])));
  const directories = named.filter(({ rank, path }) => rank !== 1 || !system.has(path));
  return [{ file: resolvePath(base, file), directories }];
}

function readCommands(ev: Evaluator, path: string): Command[] {
  const text = ev.view.text(path);
  if (text === undefined) return [];
  try {
    const entries: unknown = JSON.parse(text);
    if (Array.isArray(entries)) return flatMap(entries, (entry) => commandOf(entry, dirOf(path)));
    ev.view.report(path, 'not a list of compile commands');
  } catch (error) {
    ev.view.report(path, `not valid JSON: ${messageOf(error)}`);
  }
  return [];
}

/** The absolute directory, with its last slash, that most entries put the repository's files under. */
function rootOf(ev: Evaluator, commands: readonly Command[]): string | undefined {
  const roots = flatMap(commands.slice(0, SAMPLE), ({ file }) => {
    const matches = ev.view.pathsNamed(baseOf(file)).filter((path) => file.endsWith(`/${path}`));
    return highest(matches, (path) => path.length).map((path) => file.slice(0, -path.length));
  });
  return highest([...groupBy(roots, (root) => root).values()], (votes) => votes.length)[0]?.[0];
}

const inOrder = (directories: readonly Directory[]): Directory[] =>
  [...new Map(directories.map((each) => [`${each.rank} ${each.path}`, each])).values()].toSorted(
    (a, b) => a.rank - b.rank,
  );

const includePaths = shared({ byFile: new Map(), all: [] }, (ev: Evaluator, name: string): IncludePaths => {
  const byFile = new Map<string, Directory[]>();
  for (const path of ev.view.pathsNamed(name)) {
    const commands = readCommands(ev, path);
    const root = rootOf(
      ev,
      commands.filter(({ file }) => file.startsWith('/')),
    );
    const inside = (each: string): string[] => {
      if (!each.startsWith('/')) return [each];
      return root !== undefined && `${each}/`.startsWith(root) ? [each.slice(root.length)] : [];
    };
    for (const { file, directories } of commands) {
      const own = flatMap(directories, (each) => inside(each.path).map((dir) => ({ path: dir, rank: each.rank })));
      for (const source of inside(file)) byFile.set(source, inOrder([...(byFile.get(source) ?? []), ...own]));
    }
  }
  return { byFile, all: inOrder([...byFile.values()].flat()) };
});

/** The directories that the compiler searches for a file's includes. `isOwn` is false when they are other files'. */
export function includeDirectories(
  ev: Evaluator,
  path: string,
  isQuoted: boolean,
): { directories: readonly string[]; isOwn: boolean } {
  const { byFile, all } = includePaths(ev, COMPILE_COMMANDS);
  const directories = flatMap(byFile.get(path) ?? all, (each) => (isQuoted || each.rank > 0 ? each.path : []));
  return { directories, isOwn: byFile.has(path) };
}
