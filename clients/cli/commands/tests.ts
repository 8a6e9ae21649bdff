import { Option, type Command } from 'commander';
import { write } from '../output.ts';
import { ask, Exit, limitOf, show, targetOf, type SharedOptions } from '../run.ts';

interface Options extends SharedOptions {
  base?: string;
  file?: string;
  format: 'text' | 'json' | 'files' | 'dirs';
}

export function register(program: Command): void {
  program
    .command('tests')
    .description('list the tests that reach a symbol or a change, nearest first')
    .argument('[target]', 'a name, Container.member, an id, file:line:column or a file')
    .option('--file <path>', 'the file or directory that declares the target')
    .option('--base <rev>', 'the changes since this revision (default without a target: HEAD)')
    .addOption(
      new Option('--format <format>', 'files and dirs print one path a line, for a test runner')
        .choices(['text', 'json', 'files', 'dirs'])
        .default('text'),
    )
    .action(async (target: string | undefined, given: Options) => {
      const { base, file, format } = given;
      const options = { ...given, json: given.json || format === 'json' };
      const answer = await ask(options, 'tests', (root) => ({
        ...(target === undefined ? { file } : targetOf(root, target, file)),
        base,
        limit: limitOf(options),
      }));
      const text = await import('../text/tests.ts');
      if (options.json || format === 'text') await show(options, answer, text.renderTests);
      else {
        for (const line of text.renderDoubts(answer)) process.stderr.write(`${line}\n`);
        await write(text.runnerArguments(answer.files, format === 'dirs'));
      }
      if (!answer.complete) process.exitCode = Exit.Incomplete;
    });
}
