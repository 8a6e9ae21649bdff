// Small helpers for both ends of a connection.
import type { Readable, Writable } from 'node:stream';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-jsonrpc/node';
import type { CancellationToken, MessageConnection } from 'vscode-jsonrpc';

export function connectionOn(input: Readable, output: Writable): MessageConnection {
  const reader = new StreamMessageReader(input);
  // Its timer would outlive a peer that vanished in the middle of a message.
  reader.partialMessageTimeout = 0;
  return createMessageConnection(reader, new StreamMessageWriter(output));
}

/** A request can be cancelled while it is still queued, and its token then raises no event. */
export function onCancel(token: CancellationToken, listener: () => void): void {
  if (token.isCancellationRequested) listener();
  else token.onCancellationRequested(listener);
}

/** For a peer that may have left. Its stream reports that by itself, so a failed write adds nothing. */
export function sendQuietly(
  connection: { sendNotification(method: string, params: unknown): Promise<void> },
  method: string,
  params: unknown,
): void {
  // A closed connection throws at once, and a closing one rejects.
  (async () => connection.sendNotification(method, params))().catch(() => {});
}

/** The promise's value, or undefined if it takes longer than `milliseconds`. The work behind it goes on. */
export function within<T>(milliseconds: number, promise: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), milliseconds);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
