// The daemon's entry point. A client starts it, detached, with the root as its argument.
import { addressOf } from './address.ts';
import { Daemon } from './daemon.ts';
import { Log } from './log.ts';

const root = process.argv[2]!;
const address = addressOf(root);
const log = new Log(address.log);
const daemon = new Daemon(root, log);

// Graphs never change in place, so a fault in serving one client leaves nothing half done for the others.
process.on('uncaughtException', (error) => log.write(`unexpected: ${error?.stack ?? error}`));
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => void daemon.stop(signal));

daemon.start(address).catch((error: Error) => daemon.stop(`cannot start: ${error.message}`, 1));
