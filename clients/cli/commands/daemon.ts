// `knockon daemon status|stop`.
import type { Command } from 'commander';
import type { DaemonStatus } from '../../../server/daemon/control.ts';
import { number, plural, safe } from '../../../server/model/text.ts';
import { findRoot } from '../../../server/workspace/root.ts';
import { show, type SharedOptions } from '../run.ts';

const control = () => import('../../../server/daemon/control.ts');

const notRunning = (root: string): string => `No daemon is running for ${safe(root)}.`;

function describe(status: DaemonStatus): string[] {
  if (!status.running) return [notRunning(status.root)];
  const { progress } = status;
  const rows = {
    process: `${status.pid}, knockon ${status.version}`,
    state: progress ? `${progress.phase} ${number(progress.done)}/${number(progress.total)}` : 'idle',
    uptime: plural(status.uptimeSeconds, 'second'),
    clients: number(status.clients),
    memory: `${number(Math.round(status.memoryBytes / 2 ** 20))} MiB`,
    socket: status.socket,
    log: status.log,
  };
  const lines = Object.entries(rows).map(([label, value]) => `  ${label.padEnd(8)} ${safe(value)}`);
  return [`A daemon is running for ${safe(status.root)}.`, ...lines];
}

export function register(program: Command): void {
  const daemon = program.command('daemon').description('inspect or stop the background process of this root');
  daemon
    .command('status')
    .description('say whether a daemon is running, and where its log is')
    .action(async (options: SharedOptions) => {
      await show(options, await (await control()).daemonStatus(findRoot(options.root)), describe);
    });
  daemon
    .command('stop')
    .description('write the cache and stop the daemon')
    .action(async (options: SharedOptions) => {
      const root = findRoot(options.root);
      const pid = await (await control()).stopDaemon(root);
      await show(options, { stopped: pid !== undefined, root, pid }, ({ stopped }) => [
        stopped ? `Stopped the daemon for ${safe(root)} (process ${pid}).` : notRunning(root),
      ]);
    });
}
