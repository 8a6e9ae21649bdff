import { Option, type Command } from 'commander';
import { ask, repoPath, show, type SharedOptions } from '../run.ts';

interface Options extends SharedOptions {
  touching?: string[];
  includeTests?: boolean;
  full?: boolean;
  format: 'text' | 'json' | 'mermaid';
}

const DEFAULT_LIMITS = { text: 20, mermaid: 5, json: undefined };

export function register(program: Command): void {
  program
    .command('flows')
    .description('list execution flows from entry points, most critical first')
    .option('--touching <file...>', 'only the flows through these files or directories')
    .option('--include-tests', 'also list the flows that start at tests')
    .option('--full', 'print whole call trees, however long')
    .addOption(new Option('--format <format>', 'how to print it').choices(['text', 'json', 'mermaid']).default('text'))
    .action(async (options: Options) => {
      const format = options.json ? 'json' : options.format;
      const answer = await ask(options, 'flows', (root) => ({
        touching: options.touching?.map((file) => repoPath(root, file)),
        includeTests: options.includeTests,
        tree: format !== 'json',
        limit: options.limit ?? DEFAULT_LIMITS[format],
      }));
      await show(options, answer, async () =>
        format === 'mermaid'
          ? (await import('../mermaid/answers.ts')).drawFlows(answer)
          : (await import('../text/flows.ts')).renderFlows(answer, options.full ?? false),
      );
    });
}
