// `knockon radius`, `knockon flows` and `knockon routes`, whose answers can be drawn.
import { Option, type Command } from 'commander';
import type { Direction } from '../../../server/queries/flows/answers.ts';
import { ask, limitOf, repoPath, show, wholeNumber, type SharedOptions } from '../run.ts';

interface Options extends SharedOptions {
  base?: string;
  depth?: number;
  direction?: Direction;
  touching?: string[];
  includeTests?: boolean;
  full?: boolean;
  format: 'text' | 'json' | 'mermaid';
}

const DEFAULT_LIMITS = { text: 20, mermaid: 5, json: undefined };

const formatOption = (): Option =>
  new Option('--format <format>', 'how to print it').choices(['text', 'json', 'mermaid']).default('text');

export function register(program: Command): void {
  program
    .command('radius')
    .description('list what some files depend on and are used by')
    .argument('[file...]', 'files or directories')
    .option('--base <rev>', 'start from the files changed since this revision')
    .option('--depth <n>', 'how many steps to follow (default: 2)', wholeNumber)
    .addOption(new Option('--direction <d>', 'dependents, dependencies or both').choices(['in', 'out', 'both']))
    .addOption(formatOption())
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

  program
    .command('flows')
    .description('list execution flows from entry points, most critical first')
    .option('--touching <file...>', 'only the flows through these files or directories')
    .option('--include-tests', 'also list the flows that start at tests')
    .option('--full', 'print whole call trees, however long')
    .addOption(formatOption())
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

  program
    .command('routes')
    .description('list routes and rpcs with their handlers, callers and tests')
    .addOption(formatOption())
    .action(async (options: Options) => {
      const answer = await ask(options, 'routes', () => ({ limit: options.limit }));
      await show(options, answer, async () =>
        options.format === 'mermaid'
          ? (await import('../mermaid/services.ts')).drawServices(answer)
          : (await import('../text/routes.ts')).renderRoutes(answer),
      );
    });
}
