// The calling half of JSON-RPC. The daemon speaks through vscode-jsonrpc, but loading that takes
// a command longer than the daemon takes to answer it.
import type { Duplex } from 'node:stream';
import { UserError } from '../model/errors.ts';
import { USER_ERROR } from './protocol.ts';

interface Message {
  id?: number;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { code: number; message: string; data?: unknown };
}

export class ConnectionLost extends Error {
  constructor() {
    super('lost the connection to the daemon');
  }
}

const HEADER_END = '\r\n\r\n';

export class Caller {
  private readonly stream: Duplex;
  private readonly onNotification: (method: string, params: unknown) => void;
  private readonly waiting = new Map<number, { resolve(result: unknown): void; reject(error: unknown): void }>();
  private lastId = 0;
  private chunks: Buffer[] = [];
  private received = 0;
  /** How many bytes it takes to finish the message that has begun. */
  private needed = 0;

  constructor(stream: Duplex, onNotification: (method: string, params: unknown) => void) {
    this.stream = stream;
    this.onNotification = onNotification;
    stream.on('data', (chunk: Buffer) => this.read(chunk)).resume();
    stream.on('close', () => this.waiting.forEach(({ reject }) => reject(new ConnectionLost())));
  }

  async call(method: string, params: unknown, signal?: AbortSignal): Promise<unknown> {
    signal?.throwIfAborted();
    if (this.stream.destroyed) throw new ConnectionLost();
    const id = ++this.lastId;
    const cancel = () => {
      this.send({ method: '$/cancelRequest', params: { id } });
      this.waiting.get(id)?.reject(signal!.reason);
    };
    signal?.addEventListener('abort', cancel);
    try {
      return await new Promise((resolve, reject) => {
        this.waiting.set(id, { resolve, reject });
        this.send({ id, method, params: params ?? {} });
      });
    } finally {
      this.waiting.delete(id);
      signal?.removeEventListener('abort', cancel);
    }
  }

  private send(message: Message): void {
    const body = JSON.stringify({ jsonrpc: '2.0', ...message });
    this.stream.write(`Content-Length: ${Buffer.byteLength(body)}${HEADER_END}${body}`);
  }

  private read(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.received += chunk.length;
    while (this.received > 0 && this.received >= this.needed) {
      const bytes = this.chunks.length === 1 ? this.chunks[0]! : Buffer.concat(this.chunks);
      const headerLength = bytes.indexOf(HEADER_END);
      if (headerLength < 0) return;
      const start = headerLength + HEADER_END.length;
      const end = start + Number(/\d+/.exec(bytes.toString('ascii', 0, headerLength)));
      if (end > bytes.length) return void (this.needed = end);
      [this.chunks, this.received, this.needed] = [[bytes.subarray(end)], bytes.length - end, 0];
      this.handle(JSON.parse(bytes.toString('utf8', start, end)) as Message);
    }
  }

  private handle({ id, method, params, result, error }: Message): void {
    if (method !== undefined) return this.onNotification(method, params);
    const call = this.waiting.get(id!);
    if (!error) call?.resolve(result);
    else call?.reject(error.code === USER_ERROR ? new UserError(error.message, error.data) : new Error(error.message));
  }
}
