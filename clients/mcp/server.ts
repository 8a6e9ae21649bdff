// The MCP server: the tools over standard input and output, answered by the root's daemon.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Client } from '../../server/daemon/client.ts';
import { messageOf } from '../../server/model/errors.ts';
import { VERSION } from '../../server/model/version.ts';
import { compact } from './compact.ts';
import { DEFAULT_LIMIT, TOOLS } from './tools.ts';

const INSTRUCTIONS = [
  'Answers "what breaks if I change this?" from a symbol graph of the repository, which follows saved files by itself.',
  'Paths are relative to the root; lines and columns start at 1.',
  'When `complete` is false, `possible` has the places that could not be checked, likeliest first: read them before trusting an empty list.',
  'A list `x` that was cut has `xOmitted` beside it.',
].join(' ');

const reply = (text: string) => ({ content: [{ type: 'text' as const, text }] });

/** Resolves when the client has left. A root that cannot be served fails each call, where the agent can read why. */
export async function serveMcp(connect: () => Promise<Client>): Promise<void> {
  let connecting: Promise<Client> | undefined;
  const client = () =>
    (connecting ??= connect().catch((error: unknown) => {
      connecting = undefined;
      throw error;
    }));

  const server = new McpServer({ name: 'knockon', version: VERSION }, { instructions: INSTRUCTIONS });
  const annotations = { readOnlyHint: true, openWorldHint: false };
  for (const [name, { description, input, call }] of Object.entries(TOOLS)) {
    server.registerTool(name, { description, inputSchema: input, annotations }, async (given, { signal }) => {
      const limit = (given['limit'] as number | undefined) ?? DEFAULT_LIMIT;
      try {
        const connected = await client();
        const ask: Client['request'] = (request, params) => connected.request(request, params, signal);
        return reply(compact(await call(ask, { ...given, limit }), limit));
      } catch (error) {
        // The message of an ambiguous or unknown target lists the candidates.
        return { ...reply(messageOf(error)), isError: true };
      }
    });
  }

  const left = new Promise<void>((resolve) => {
    server.server.onclose = resolve;
    process.stdin.once('end', resolve);
  });
  await server.connect(new StdioServerTransport());
  await left;
  await server.close();
  await (await connecting?.catch(() => undefined))?.close();
}
