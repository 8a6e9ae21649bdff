// The language server that editors start, and the MCP server that coding agents do.
import { Option, type Command } from 'commander';
import { enclosingRepository, findRoot } from '../../../server/workspace/root.ts';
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

  program
    .command('mcp')
    .description('run the MCP server on standard input and output')
    .action(async ({ root, daemon }: SharedOptions) => {
      const { serveMcp } = await import('../../mcp/server.ts');
      const { connect } = await import('../../../server/daemon/client.ts');
      // A host may start its servers anywhere, and only a repository is sure to be worth an index.
      const isEager = root !== undefined || enclosingRepository(process.cwd()) !== undefined;
      await serveMcp(async (onProgress) => connect({ root: findRoot(root), daemon, isEager, onProgress }), isEager);
    });
}
