// How a client reaches a root's project. Every command loads this file, so it imports very little.
import type { Duplex } from 'node:stream';
import type { Progress } from '../indexing/project.ts';
import type { ParamsOf, RequestName, ResultOf } from '../requests/index.ts';

export interface ClientOptions {
  /** From `findRoot`. */
  root: string;
  /** Whether to use the root's daemon, starting it if need be. Where none can start, the work is done in this process. */
  daemon: boolean;
  onProgress?(progress: Progress | undefined): void;
}

export interface Client {
  /** Throws a `UserError` for what the user can mend. */
  request<Name extends RequestName>(name: Name, params: ParamsOf<Name>, signal?: AbortSignal): Promise<ResultOf<Name>>;
  close(): Promise<void>;
}

export async function connect(options: ClientOptions): Promise<Client> {
  return (await import('./local.ts')).localClient(options);
}

/** A byte stream to an LSP session. Destroying it ends the session. */
export async function connectLsp({ root }: ClientOptions): Promise<Duplex> {
  return (await import('./local.ts')).localLsp(root);
}
