// `knockon lsp`: the language server that editors start.
import { Option, type Command } from 'commander';
import type { SharedOptions } from '../run.ts';

/** How long work in this process may take to wind down after the editor has left. */
const GRACE_MS = 2000;

export function register(program: Command): void {
  program
    .command('lsp')
    .description('run the language server on standard input and output')
    .option('--stdio', 'the only transport; accepted because editors pass it')
    // VS Code passes this too, and the same id again in `initialize`.
    .addOption(new Option('--clientProcessId <pid>').hideHelp())
    .action(async ({ root, daemon }: SharedOptions) => {
      const { forward } = await import('../../lsp/forwarder.ts');
      process.exitCode = await forward({
        input: process.stdin,
        output: process.stdout,
        root,
        connect: async (each) => (await import('../../../server/daemon/client.ts')).connectLsp({ root: each, daemon }),
      });
      process.stdin.destroy();
      setTimeout(() => process.exit(), GRACE_MS).unref();
    });
}
