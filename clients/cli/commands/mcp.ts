// `knockon mcp`: the server that coding agents start.
import type { Command } from 'commander';
import { findRoot } from '../../../server/workspace/root.ts';
import type { SharedOptions } from '../run.ts';

export function register(program: Command): void {
  program
    .command('mcp')
    .description('run the MCP server on standard input and output')
    .action(async ({ root, daemon }: SharedOptions) => {
      const { serveMcp } = await import('../../mcp/server.ts');
      const { connect } = await import('../../../server/daemon/client.ts');
      await serveMcp(async () => connect({ root: findRoot(root), daemon }));
    });
}
