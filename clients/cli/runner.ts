// Runs the user's test command on a selection, in the form that its runner takes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import path from 'node:path';
import { unique } from '../../server/model/collections.ts';
import { UserError } from '../../server/model/errors.ts';

interface Runner {
  /** Matches a word of the command. */
  name: RegExp;
  /** The test files that are its own. */
  runs: RegExp;
  /** From those files, relative to where the command runs. */
  select(files: string[]): string[];
}

/** No path can be taken for an option, or for a Go import path. */
export const asFiles = (files: readonly string[]): string[] =>
  files.map((file) => (file.startsWith('-') ? `./${file}` : file));
export const asDirectories = (files: readonly string[]): string[] =>
  unique(files.map((file) => path.posix.dirname(file))).map((dir) => (/^\.\.?(\/|$)/.test(dir) ? dir : `./${dir}`));

const SCRIPT = /\.([cm]?[jt]sx?|vue|svelte)$/;
const asLabels = (files: string[]) => files.map((file) => file.replace(/\.py$/, '').replaceAll('/', '.'));
/** These take a path for a filter of names, and would pass with no test run. */
const everything = () => [];

const RUNNERS: Runner[] = [
  { name: /^(vitest|mocha|playwright)$/, runs: SCRIPT, select: asFiles },
  // Otherwise a path is a regular expression, which `app/[id]/` does not match.
  { name: /^jest$/, runs: SCRIPT, select: (files) => ['--runTestsByPath', ...asFiles(files)] },
  { name: /^(pytest|unittest)$/, runs: /\.py$/, select: asFiles },
  { name: /^(manage\.py|django-admin)$/, runs: /\.py$/, select: asLabels },
  { name: /^(go|gotestsum)$/, runs: /\.go$/, select: asDirectories },
  { name: /^(cargo|mvnw?|gradlew?|dotnet|ctest|make)$/, runs: /./, select: everything },
];

/** The arguments to add to a command; undefined if none of the files is for it. */
export function selectionFor(command: readonly string[], files: string[], byDirectory: boolean): string[] | undefined {
  const runner = command.flatMap((word) => RUNNERS.find(({ name }) => name.test(path.basename(word))) ?? [])[0];
  const own = files.filter((file) => runner?.runs.test(file) ?? true);
  if (own.length === 0) return undefined;
  return byDirectory ? asDirectories(own) : (runner?.select ?? asFiles)(own);
}

/** Returns its exit code, as a shell would. */
export async function runCommand([program, ...args]: readonly string[]): Promise<number> {
  try {
    const [code, signal] = (await once(spawn(program!, args, { stdio: 'inherit' }), 'exit')) as [
      number | null,
      NodeJS.Signals,
    ];
    return code ?? 128 + constants.signals[signal];
  } catch (error) {
    throw new UserError(`cannot run ${program}: ${(error as Error).message}`);
  }
}
