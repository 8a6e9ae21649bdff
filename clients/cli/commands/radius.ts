import { Option, type Command } from 'commander';
import type { Direction } from '../../../server/queries/flows/answers.ts';
import { ask, limitOf, repoPath, show, wholeNumber, type SharedOptions } from '../run.ts';

interface Options extends SharedOptions {
  base?: string;
  depth?: number;
  direction?: Direction;
  format: 'text' | 'json' | 'mermaid';
}

export function register(program: Command): void {
  program
    .command('radius')
    .description('list what some files depend on and are used by')
    .argument('[file...]', 'files or directories')
    .option('--base <rev>', 'start from the files changed since this revision')
    .option('--depth <n>', 'how many steps to follow (default: 2)', wholeNumber)
    .addOption(new Option('--direction <d>', 'dependents, dependencies or both').choices(['in', 'out', 'both']))
    .addOption(new Option('--format <format>', 'how to print it').choices(['text', 'json', 'mermaid']).default('text'))
    .action(async (files: string[], options: Options) => {
      const { base, depth, direction, format } = options;
      const limit = format === 'mermaid' ? options.limit : limitOf(options);
      const answer = await ask(options, 'radius', (root) => ({
        files: files.map((file) => repoPath(root, file)),
        base,
        depth,
        direction,
        limit,
      }));
      await show(options, answer, async () =>
        format === 'mermaid'
          ? (await import('../mermaid/answers.ts')).drawRadius(answer)
          : (await import('../text/radius.ts')).renderRadius(answer),
      );
    });
}
