// How a client reaches a root's project: through the root's daemon, or in its own process.
// Every command loads this file, so it imports very little.
import type { Duplex } from 'node:stream';
import type { Progress } from '../indexing/project.ts';
import type { ParamsOf, RequestName, ResultOf } from '../requests/index.ts';
import type { UpdateReport } from '../requests/updates.ts';
import { callerOn, ConnectionLost } from './caller.ts';
import { openService } from './dial.ts';
import { PROGRESS, REQUEST_PREFIX, UPDATE, type Link, type Service } from './protocol.ts';

export interface ClientOptions {
  /** From `findRoot`. */
  root: string;
  /** Whether to use the root's daemon, starting it if need be. Where none can start, the work is done in this process. */
  daemon: boolean;
  /** Whether to begin the index before the first request. */
  isEager?: boolean;
  onProgress?(progress: Progress | undefined): void;
}

export interface Client {
  /** Throws a `UserError` for what the user can mend. */
  request<Name extends RequestName>(name: Name, params: ParamsOf<Name>, signal?: AbortSignal): Promise<ResultOf<Name>>;
  close(): Promise<void>;
}

/** Daemons that may die under one request before it is answered in this process. */
const MAX_DAEMONS = 2;
const RECONNECT_MS = 500;

async function openLink({ root, daemon }: ClientOptions, service: Service): Promise<Link> {
  const stream = daemon ? await openService(root, service) : undefined;
  return stream ? { stream } : (await import('./local.ts')).localLink(root, service);
}

async function openCaller(options: ClientOptions, onUpdate?: (report: UpdateReport) => void) {
  const link = await openLink(options, onUpdate ? 'watch' : options.isEager ? 'agent' : 'requests');
  const call = callerOn(link.stream, (method, params) => {
    if (method === PROGRESS) options.onProgress?.((params as { progress?: Progress }).progress);
    else if (method === UPDATE) onUpdate?.(params as UpdateReport);
  });
  return { ...link, call };
}

export async function connect(options: ClientOptions): Promise<Client> {
  let session = openCaller(options);
  let closed = false;
  await session;
  return {
    // No request changes anything, so one that a dying daemon left unanswered is simply made again.
    async request(name, params, signal) {
      for (let lost = 1; ; lost++) {
        const used = session;
        try {
          return (await (await used).call(REQUEST_PREFIX + name, params, signal)) as never;
        } catch (error) {
          if (!(error instanceof ConnectionLost) || closed || lost > MAX_DAEMONS) throw error;
          if (session === used) session = openCaller({ ...options, daemon: options.daemon && lost < MAX_DAEMONS });
        }
      }
    },
    async close() {
      closed = true;
      const { stream, finished } = await session;
      stream.destroy();
      await finished;
    },
  };
}

/** Reports the graph as it is and then each update, through restarts of the daemon, until the signal aborts. */
export async function watchUpdates(
  options: ClientOptions,
  onUpdate: (report: UpdateReport) => void,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    const { stream, finished } = await openCaller(options, onUpdate);
    const leave = () => void stream.destroy();
    signal.addEventListener('abort', leave);
    if (signal.aborted) leave();
    await new Promise((resume) => stream.once('close', resume));
    signal.removeEventListener('abort', leave);
    await finished;
    if (!signal.aborted) await new Promise((resume) => setTimeout(resume, RECONNECT_MS));
  }
}

/** A byte stream to an LSP session. Destroying it ends the session. */
export async function connectLsp(options: ClientOptions): Promise<Duplex> {
  const { stream } = await openLink(options, 'lsp');
  // The handshake left it paused, and then a `data` listener alone does not start it again.
  return stream.on('newListener', (event) => event === 'data' && queueMicrotask(() => stream.resume()));
}
