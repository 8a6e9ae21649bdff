// `knockon watch`: stays attached, and prints each update with what it broke or mended.
import type { Command } from 'commander';
import { findRoot } from '../../../server/workspace/root.ts';
import { printJson, printLines } from '../output.ts';
import { progressBar } from '../progress.ts';
import { limitOf, type SharedOptions } from '../run.ts';

async function watch(options: SharedOptions): Promise<void> {
  const root = findRoot(options.root);
  const { watchUpdates } = await import('../../../server/daemon/client.ts');
  const render = (await import('../text/updates.ts')).updateRenderer(root, limitOf(options));
  const bar = progressBar();
  const interrupted = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => interrupted.abort());
  await watchUpdates(
    { root, daemon: options.daemon, onProgress: bar },
    (report) => {
      bar?.(undefined);
      void (options.json ? printJson(report) : printLines(render(report)));
    },
    interrupted.signal,
  );
}

export function register(program: Command): void {
  program.command('watch').description('stay attached, and print each update and what it broke').action(watch);
}
