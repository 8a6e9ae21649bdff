// What is said on a daemon's socket. The daemon sends its greeting as one line of JSON, and the
// client answers with one line that names a service. Any two builds can agree on that much.
// JSON-RPC follows for the services that stay open.
import type { Duplex } from 'node:stream';
import type { Progress } from '../indexing/project.ts';

export interface Greeting {
  version: string;
  build: string;
  pid: number;
  root: string;
  uptimeSeconds: number;
  /** Besides the one that is greeted. */
  clients: number;
  memoryBytes: number;
  /** Absent when idle. */
  progress?: Progress;
}

/**
 * `requests` answers by name. So do `agent`, which begins the index at once, and `watch`, which reports each update.
 * `lsp` is an editor's session.
 */
export type Service = 'requests' | 'agent' | 'watch' | 'lsp';

/** `retire` gives up the socket, and exits when the last client has left. `stop` exits now. */
export type Order = 'retire' | 'stop';

export const REQUEST_PREFIX = 'knockon/';
export const PROGRESS = 'knockon/progress';
export const UPDATE = 'knockon/update';

/** The JSON-RPC code of a `UserError`; LSP calls it RequestFailed. */
export const USER_ERROR = -32803;

const MAX_LINE_BYTES = 16 * 1024;
const LINE_TIMEOUT_MS = 10_000;

/** Leaves what follows the line in the stream, which is left paused. */
export function readLine(stream: Duplex): Promise<string> {
  return new Promise((resolve, reject) => {
    let bytes = Buffer.alloc(0);
    const finish = (end = -1) => {
      clearTimeout(timer);
      stream.off('data', onData).off('close', onClose).pause();
      if (end < 0) return reject(new Error('the other side did not introduce itself'));
      if (end + 1 < bytes.length) stream.unshift(bytes.subarray(end + 1));
      resolve(bytes.toString('utf8', 0, end));
    };
    const onData = (chunk: Buffer) => {
      bytes = Buffer.concat([bytes, chunk]);
      const end = bytes.indexOf('\n');
      if (end >= 0 || bytes.length > MAX_LINE_BYTES) finish(end);
    };
    const onClose = () => finish();
    const timer = setTimeout(onClose, LINE_TIMEOUT_MS);
    stream.on('data', onData).on('close', onClose);
  });
}

export interface Link {
  stream: Duplex;
  /** For work in this process: resolves once the stream is destroyed and the cache is written. */
  finished?: Promise<void>;
}
