import fs from 'node:fs';
import path from 'node:path';
import { Option, type Command } from 'commander';
import { asDirectories, asFiles } from '../../../server/frameworks/kit/runners.ts';
import { UserError } from '../../../server/model/errors.ts';
import { safe } from '../../../server/model/text.ts';
import type { TestsAnswer } from '../../../server/queries/flows/answers.ts';
import { findRoot } from '../../../server/workspace/root.ts';
import { write } from '../output.ts';
import { ask, Exit, limitOf, show, targetOf, type SharedOptions } from '../run.ts';

interface Options extends SharedOptions {
  base?: string;
  file?: string;
  format: 'text' | 'json' | 'files' | 'dirs';
}

const tell = (line: string) => process.stderr.write(`${line}\n`);

/** Commander drops the `--`, and would take the first word after it for the target. */
function splitArguments(words: readonly string[]): { target: string | undefined; command: string[] | undefined } {
  const dashes = process.argv.indexOf('--');
  const command = dashes < 0 ? undefined : process.argv.slice(dashes + 1);
  const [target, extra] = words.slice(0, words.length - (command?.length ?? 0));
  if (extra !== undefined) throw new UserError(`give one target, and put -- before a command: ${extra}`);
  if (command?.length === 0) throw new UserError('give a command after --');
  return { target, command };
}

/** With nothing to select and something unchecked, the command runs as it was given. */
async function runSelection({ files, complete }: TestsAnswer, command: string[], options: Options): Promise<number> {
  const { pathFrom, runCommand, runsFor } = await import('../runner.ts');
  const root = findRoot(options.root);
  const cwd = process.cwd();
  const here = files.map((file) => pathFrom(cwd, path.join(root, file)));
  const absent = here.find((file) => !fs.existsSync(file));
  if (absent !== undefined) throw new UserError(`${absent} has to be run, and is not checked out`);
  const runs = runsFor(command, { files: here, cwd, isComplete: complete, byDirectory: options.format === 'dirs' });
  if (runs.length === 0 && !complete) runs.push({ command });
  if (runs.length === 0) tell('knockon: no test is affected, so the command was not run');
  let failure = 0;
  for (const run of runs) {
    if (run.dir) tell(`knockon: in ${safe(run.dir)}`);
    const code = await runCommand(run);
    failure ||= code;
  }
  return failure;
}

export function register(program: Command): void {
  program
    .command('tests')
    .description('list the tests that reach a symbol or a change, nearest first')
    .argument('[target]', 'a name, Container.member, an id, file:line:column or a file')
    .argument('[command...]', 'after --: a test command, which is run with the selection appended')
    .option('--file <path>', 'the file or directory that declares the target')
    .option('--base <rev>', 'the changes since this revision (default without a target: HEAD)')
    .addOption(
      new Option('--format <format>', 'files and dirs print one path a line, for a test runner')
        .choices(['text', 'json', 'files', 'dirs'])
        .default('text'),
    )
    .action(async (_target, _command, options: Options, { args }: Command) => {
      const { target, command } = splitArguments(args);
      const { base, file, format } = options;
      const text = await import('../text/tests.ts');
      const answer = await ask(options, 'tests', (root) => ({
        ...(target === undefined ? { file } : targetOf(root, target, file)),
        base,
        limit: limitOf(options),
        maxVia: options.json ? undefined : text.NEEDED_VIA,
      }));
      if (!answer.complete) process.exitCode = Exit.Incomplete;
      if (!command && (options.json || format === 'text')) return show(options, answer, text.renderTests);
      text.renderDoubts(answer).forEach(tell);
      if (command) process.exitCode = await runSelection(answer, command, options);
      else
        await write(
          (format === 'dirs' ? asDirectories : asFiles)(answer.files)
            .map((each) => `${safe(each)}\n`)
            .join(''),
        );
    });
}
