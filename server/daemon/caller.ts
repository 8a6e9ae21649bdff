// A client's end of the `requests` and `watch` services.
import type { Duplex } from 'node:stream';
import { CancellationTokenSource, ResponseError } from 'vscode-jsonrpc/node';
import { connectionOn } from '../lsp/common/wire.ts';
import { UserError } from '../model/errors.ts';
import { USER_ERROR } from './protocol.ts';

export class ConnectionLost extends Error {
  constructor() {
    super('lost the connection to the daemon');
  }
}

export type Caller = (method: string, params: unknown, signal?: AbortSignal) => Promise<unknown>;

export function callerOn(stream: Duplex, onNotification: (method: string, params: unknown) => void): Caller {
  const connection = connectionOn(stream, stream);
  connection.onNotification(onNotification);
  // Rejects the calls that are waiting.
  connection.onClose(() => connection.dispose());
  connection.listen();
  stream.resume();

  return async (method, params, signal) => {
    signal?.throwIfAborted();
    const source = new CancellationTokenSource();
    const cancel = () => source.cancel();
    signal?.addEventListener('abort', cancel);
    try {
      return await new Promise((resolve, reject) => {
        connection.sendRequest(method, params ?? {}, source.token).then(resolve, reject);
        // Whoever aborts does not wait for the daemon to agree.
        source.token.onCancellationRequested(reject);
      });
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof ResponseError && error.code === USER_ERROR) throw new UserError(error.message, error.data);
      throw stream.writable ? error : new ConnectionLost();
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  };
}
