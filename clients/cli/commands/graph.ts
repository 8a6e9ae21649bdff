// The commands about the graph as a whole.
import type { Command } from 'commander';
import { write } from '../output.ts';
import { ask, Exit, show, withClient, type SharedOptions } from '../run.ts';

export function register(program: Command): void {
  program
    .command('index')
    .description('build or refresh the graph, and print counts and time')
    .action(async (options: SharedOptions) => {
      const answer = await ask(options, 'index', {});
      await show(options, answer, async () => (await import('../text/status.ts')).renderIndex(answer));
    });

  program
    .command('status')
    .description('show freshness, counts, the share of sites bound, and blind spots')
    .option('--verify', 'also build the graph from nothing, and exit 1 if the two differ')
    .action(async (options: SharedOptions & { verify?: boolean }) => {
      const answer = await ask(options, 'status', { verify: options.verify });
      if (answer.verification?.matches === false) process.exitCode = Exit.Failed;
      await show(options, answer, async () => (await import('../text/status.ts')).renderStatus(answer, options.limit));
    });

  program
    .command('export')
    .description('print the whole graph as sorted JSON Lines')
    .action((options: SharedOptions) =>
      withClient(options, async (client) => {
        let cursor: number | undefined;
        do {
          const page = await client.request('export', { cursor });
          await write(page.text);
          cursor = page.next;
        } while (cursor !== undefined);
      }),
    );
}
