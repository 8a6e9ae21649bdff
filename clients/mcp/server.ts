// The MCP server: the tools over standard input and output, answered by the root's daemon.
import { McpServer, type ServerContext } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Client, ClientOptions } from '../../server/daemon/client.ts';
import type { Progress } from '../../server/indexing/project.ts';
import { messageOf } from '../../server/model/errors.ts';
import { VERSION } from '../../server/model/version.ts';
import { page, rowsNeeded } from './pages.ts';
import { TOOLS } from './tools.ts';

const INSTRUCTIONS = [
  'Answers "what breaks if I change this?" from a symbol graph of the repository, which follows saved files by itself.',
  'Places are grouped by file, as "line:column what | source". Paths are relative to the root, and lines and columns start at 1.',
  'When `complete` is false, `possible` has the places that could not be checked, likeliest first: read them before trusting an empty list.',
  'When an answer has `next`, repeat the call with it as `cursor` for more; `xOmitted` counts what is left of list `x`.',
].join(' ');

/** Hosts may give up on a call that says nothing, and a compiler reports no progress while it works. */
const PROGRESS_MS = 1000;

const reply = (text: string) => ({ content: [{ type: 'text' as const, text }] });

/** Tells the calls that asked for it how far the index is. */
class Reporter {
  private latest?: Progress;
  private readonly waiting = new Set<() => void>();

  progressed(progress: Progress | undefined): void {
    const isNewPhase = progress !== undefined && progress.phase !== this.latest?.phase;
    this.latest = progress;
    if (isNewPhase) for (const send of this.waiting) send();
  }

  async during<T>({ mcpReq }: ServerContext, work: () => Promise<T>): Promise<T> {
    const progressToken = mcpReq['_meta']?.progressToken;
    if (progressToken === undefined) return work();
    // The number has to rise, and each phase counts from zero.
    let progress = 0;
    const send = () => {
      const { phase = 'answering', done, total } = this.latest ?? {};
      const params = { progressToken, progress: ++progress, message: total ? `${phase} ${done}/${total}` : phase };
      mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
    };
    const timer = setInterval(send, PROGRESS_MS);
    this.waiting.add(send);
    if (this.latest) send();
    try {
      return await work();
    } finally {
      clearInterval(timer);
      this.waiting.delete(send);
    }
  }
}

function createServer(client: () => Promise<Client>, reporter: Reporter): McpServer {
  const server = new McpServer({ name: 'knockon', version: VERSION }, { instructions: INSTRUCTIONS });
  const annotations = { readOnlyHint: true, openWorldHint: false };
  for (const [name, { description, input, call }] of Object.entries(TOOLS)) {
    server.registerTool(name, { description, inputSchema: input, annotations }, (given, context) =>
      reporter.during(context, async () => {
        try {
          const connected = await client();
          const ask: Client['request'] = (request, params) => connected.request(request, params, context.mcpReq.signal);
          return reply(page(await call(ask, { ...given, limit: rowsNeeded(given) }), given));
        } catch (error) {
          // The message of an ambiguous or unknown target lists the candidates.
          return { ...reply(messageOf(error)), isError: true };
        }
      }),
    );
  }
  return server;
}

/**
 * Resolves when the client has left. A root that cannot be served fails each call, where the agent can read why.
 * With `isEager`, the index is begun before the first call.
 */
export async function serveMcp(
  connect: (onProgress: ClientOptions['onProgress']) => Promise<Client>,
  isEager: boolean,
): Promise<void> {
  const reporter = new Reporter();
  let connecting: Promise<Client> | undefined;
  const client = () =>
    (connecting ??= connect((progress) => reporter.progressed(progress)).catch((error: unknown) => {
      connecting = undefined;
      throw error;
    }));
  if (isEager) client().catch(() => {});

  const server = serveStdio(() => createServer(client, reporter));
  await new Promise((left) => process.stdin.once('end', left).once('close', left));
  await server.close();
  await (await connecting?.catch(() => undefined))?.close();
}
