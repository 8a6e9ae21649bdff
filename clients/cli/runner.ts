// Runs the user's test command on a selection, in the form that its runner takes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { constants } from 'node:os';
import path from 'node:path';
import { anyOf, FRAMEWORKS } from '../../server/frameworks/kit/known.ts';
import { appended, asDirectories, asFiles, asGiven } from '../../server/frameworks/kit/runners.ts';
import type { Run, Runner, Selection } from '../../server/frameworks/kit/runners.ts';
import { UserError } from '../../server/model/errors.ts';
import { decodeText } from '../../server/workspace/text.ts';

const RUNNERS = FRAMEWORKS.flatMap(({ runner }) => (runner ? { runner, isNamed: anyOf([runner.command]) } : []));
const LAUNCHER = /\.([cm]?js|cmd|bat|exe)$/;

/** The first word that names a runner decides. */
function runnerIn(command: readonly string[]): { runner?: Runner; words: readonly string[] } {
  for (const [at, word] of command.entries()) {
    const found = RUNNERS.find(({ isNamed }) => isNamed(path.basename(word).replace(LAUNCHER, '')));
    if (found) return { runner: found.runner, words: command.slice(at) };
  }
  return { words: command };
}

export const pathFrom = (dir: string, file: string): string => path.relative(dir, file).replaceAll(path.sep, '/');

function diskAt(cwd: string): Pick<Selection, 'read' | 'nearest'> {
  const isFile = (file: string) => fs.existsSync(file) && fs.statSync(file).isFile();
  return {
    read: (file) =>
      isFile(path.resolve(cwd, file)) ? decodeText(fs.readFileSync(path.resolve(cwd, file))) : undefined,
    nearest(file, ...names) {
      for (let dir = path.resolve(cwd, file); dir !== (dir = path.dirname(dir));)
        if (names.some((name) => isFile(path.join(dir, name)))) return pathFrom(cwd, dir);
      return undefined;
    },
  };
}

export interface Wanted {
  /** From `cwd`. */
  files: readonly string[];
  cwd: string;
  isComplete: boolean;
  byDirectory?: boolean;
}

/** What to run in place of a command; nothing if none of the files is for it. */
export function runsFor(command: readonly string[], { files, cwd, isComplete, byDirectory }: Wanted): Run[] {
  const given = { command, words: command, files, isComplete, ...diskAt(cwd) };
  const script = FRAMEWORKS.flatMap((each) => each.script?.(given) ?? [])[0];
  const { runner, words } = runnerIn(script ? script.text.split(/\s+/) : command);
  const own = files.filter((file) => !runner || (runner.runs.test(file) && !runner.refuses?.(file, given)));
  // Only the last command of a script would get the arguments.
  if (script && /[;&|]/.test(script.text)) return files.length > 0 ? asGiven(given) : [];
  if (own.length === 0) return [];
  const selection = { ...given, command: [...command, ...(script?.separator ?? [])], words, files: own };
  if (byDirectory) return appended(selection, asDirectories(own));
  if (!runner?.select) return appended(selection, asFiles(own));
  const runs = runner.select(selection);
  // What a script says cannot be edited, nor started elsewhere.
  const isAppended = (run: Run) => !run.dir && selection.command.every((word, at) => run.command[at] === word);
  return script && !runs.every(isAppended) ? asGiven(given) : runs;
}

/** Returns its exit code, as a shell would. */
export async function runCommand({ command: [program = '', ...args], dir }: Run): Promise<number> {
  try {
    const file = dir && path.basename(program) !== program ? path.resolve(program) : program;
    const child = spawn(file, args, { stdio: 'inherit', cwd: path.resolve(dir ?? '') });
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
    return code ?? 128 + constants.signals[signal];
  } catch (error) {
    throw new UserError(`cannot run ${program}: ${(error as Error).message}`);
  }
}
