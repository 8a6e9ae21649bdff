// Small helpers for both ends of a connection.
import type { CancellationToken } from 'vscode-jsonrpc';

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
