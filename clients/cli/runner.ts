// Runs the user's test command on a selection, in the form that its runner takes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import path from 'node:path';
import { anyOf, FRAMEWORKS } from '../../server/frameworks/kit/known.ts';
import { asDirectories, asFiles } from '../../server/frameworks/kit/runners.ts';
import { UserError } from '../../server/model/errors.ts';

const RUNNERS = FRAMEWORKS.flatMap(({ runner }) => runner ?? []);

/** The arguments to add to a command; undefined if none of the files is for it. */
export function selectionFor(command: readonly string[], files: string[], byDirectory: boolean): string[] | undefined {
  const runner = command.flatMap((word) => RUNNERS.find((each) => anyOf([each.command])(path.basename(word))) ?? [])[0];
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
