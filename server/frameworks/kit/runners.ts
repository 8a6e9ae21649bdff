// What test runners have in common: the names of their configs, and the forms in which they take files.
import { unique } from '../../model/collections.ts';
import { dirOf, stemOf } from '../../model/paths.ts';

/** The user's command, and what it is to run. Paths are from the working directory. */
export interface Selection {
  command: readonly string[];
  /** The runner's own word, and those after it. */
  words: readonly string[];
  files: readonly string[];
  /** Whether no doubt remains. If one does, there may be tests in a language that is not read. */
  isComplete: boolean;
  read(path: string): string | undefined;
  /** The nearest directory above a file that holds one of these names; '' for the working directory. */
  nearest(file: string, ...names: string[]): string | undefined;
}

export interface Run {
  command: readonly string[];
  /** Where it starts, if not in the working directory. */
  dir?: string;
}

export interface Runner {
  /** The words that name it in a command, without the directory or the extension. */
  command: string;
  /** The files that could be its own. */
  runs: RegExp;
  /** Whether such a file is surely for another runner. */
  refuses?(file: string, selection: Selection): boolean;
  /** By default the files are appended. */
  select?(selection: Selection): Run[];
}

export const SCRIPT = /\.([cm]?[jt]sx?|vue|svelte)$/;

export const configOf = (...tools: string[]): RegExp =>
  new RegExp(String.raw`(^|/)(${tools.join('|')})[\w.-]*\.(config|conf|workspace)[\w.-]*\.\w+$`);

/** No path can be taken for an option, or for an import path. */
export const asFiles = (files: readonly string[]): string[] =>
  files.map((file) => (file.startsWith('-') ? `./${file}` : file));
export const asDirectories = (files: readonly string[]): string[] =>
  unique(files.map((file) => dirOf(file) || '.')).map((dir) => (/^\.\.?(\/|$)/.test(dir) ? dir : `./${dir}`));

/** The path of a file from a directory that holds it. */
export const within = (dir: string, file: string): string => (dir === '' ? file : file.slice(dir.length + 1));

/** The whole suite: what is safe when a selection cannot be put in the runner's terms. */
export const asGiven = ({ command }: Selection): Run[] => [{ command }];

export const appended = ({ command }: Selection, args: readonly string[]): Run[] => [
  { command: [...command, ...args] },
];

/** The command with some arguments before a word after which the runner reads none. */
export function inserted({ command, words }: Selection, end: string, args: readonly string[]): string[] {
  const at = command.length - words.length + (words.includes(end) ? words.indexOf(end) : words.length);
  return command.toSpliced(at, 0, ...args);
}

/** A filter that is longer would not fit on every system's command line. */
export const MAX_FILTER = 6000;

const CLASS = /\b(?:class|record(?: class| struct)?|object)\s+([\p{L}_][\p{L}\p{N}_]*)/gu;
const MAX_HEAD = 200;

/** The classes that a file declares. An abstract one has no test of its own to run. */
export const concreteClasses = (text: string): { name: string; isIndented: boolean }[] =>
  Array.from(text.matchAll(CLASS)).flatMap(({ 1: name, index }) => {
    const head = text
      .slice(Math.max(0, index - MAX_HEAD), index)
      .split('\n')
      .at(-1)!;
    return /\babstract [\w ]*$|\/\/|^\s*\/?\*/.test(head) ? [] : { name: name!, isIndented: /^\s/.test(head) };
  });

/** Those at the top of a file for the JVM. The one that the file is named for may hold concrete ones. */
export function outerClasses(file: string, { read }: Selection): string[] {
  const classes = concreteClasses(read(file) ?? '');
  const isAbstract = classes.length === 0 && /\b(abstract\s+class|interface)\s/.test(read(file) ?? '');
  const others = classes.flatMap(({ name, isIndented }) => (isIndented ? [] : name));
  return isAbstract ? [] : unique([stemOf(file), ...others]);
}
