// The include directories in compile_commands.json. Its paths are absolute, and may be those of
// another machine, so the root is found from the file's own entries and never from the checkout.
import { flatMap, groupBy, unique } from '../../model/collections.ts';
import { messageOf } from '../../model/errors.ts';
import { baseOf, dirOf, joinPath } from '../../model/paths.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';
import { highest } from './files.ts';

export const COMPILE_COMMANDS = 'compile_commands.json';

interface Command {
  file: string;
  directories: string[];
}

interface IncludePaths {
  byFile: ReadonlyMap<string, readonly string[]>;
  /** For headers and for files that have no entry. */
  all: readonly string[];
}

const INCLUDE_FLAG = /^(?:-I|\/I|-iquote|-isystem|-idirafter|--include-directory=?)(.*)$/;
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
  const directories = flatMap(words, (word, index) => {
    const flag = INCLUDE_FLAG.exec(word);
    return flag ? resolvePath(base, flag[1] || (words[index + 1] ?? '')) : [];
  });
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

const includePaths = shared({ byFile: new Map(), all: [] }, (ev: Evaluator, name: string): IncludePaths => {
  const byFile = new Map<string, string[]>();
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
      for (const source of inside(file))
        byFile.set(source, unique([...(byFile.get(source) ?? []), ...flatMap(directories, inside)]));
    }
  }
  return { byFile, all: unique([...byFile.values()].flat()) };
});

/** The directories that the compiler searches for a file's includes. `isOwn` is false when they are other files'. */
export function includeDirectories(ev: Evaluator, path: string): { directories: readonly string[]; isOwn: boolean } {
  const { byFile, all } = includePaths(ev, COMPILE_COMMANDS);
  return { directories: byFile.get(path) ?? all, isOwn: byFile.has(path) };
}
