// A small Language Server Protocol client over stdio. Standard library only.
import { spawn } from 'node:child_process';

/** Calls `onMessage` with each JSON-RPC message framed on `stream`, and `onError` if one is malformed. */
export function readMessages(stream, onMessage, onError) {
  let buffer = Buffer.alloc(0);
  stream.on('data', (chunk) => {
    buffer = Buffer.concat([buffer, chunk]);
    for (let headerEnd; (headerEnd = buffer.indexOf('\r\n\r\n')) >= 0;) {
      const header = buffer.toString('latin1', 0, headerEnd);
      const end = headerEnd + 4 + Number(/^content-length: *(\d+)/im.exec(header)?.[1]);
      if (Number.isNaN(end)) return onError(new Error(`no Content-Length in ${JSON.stringify(header.slice(0, 200))}`));
      if (buffer.length < end) return;
      let message;
      try {
        message = JSON.parse(buffer.toString('utf8', headerEnd + 4, end));
      } catch (error) {
        return onError(error);
      }
      buffer = buffer.subarray(end);
      onMessage(message);
    }
  });
}

export function writeMessage(stream, message) {
  const body = JSON.stringify({ jsonrpc: '2.0', ...message });
  stream.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
}

export class LspClient {
  /** Why the connection is unusable (exit, failed spawn, malformed output); undefined while it works. */
  failure;
  #nextId = 1;
  #pending = new Map();
  #listeners = new Map();
  #handlers = new Map([
    ['window/workDoneProgress/create', () => null],
    ['window/showMessageRequest', () => null],
    ['client/registerCapability', () => null],
    ['client/unregisterCapability', () => null],
    ['workspace/configuration', ({ items }) => items.map(() => null)],
  ]);

  /** Spawns the server. `timeout` is the default limit of a request in milliseconds. */
  constructor(command, args = [], { cwd, env, stderr = 'inherit', timeout = 60_000 } = {}) {
    this.timeout = timeout;
    this.process = spawn(command, args, { cwd, env, stdio: ['pipe', 'pipe', stderr] });
    /** Resolves to the exit code or signal name; null if the server never started. */
    this.exited = new Promise((resolve) => {
      this.process.on('exit', (code, signal) => resolve(code ?? signal));
      this.process.on('error', () => resolve(null));
    });
    this.process.on('error', (error) => this.#fail(error));
    this.process.on('close', (code, signal) => this.#fail(new Error(`server exited (${code ?? signal})`)));
    this.process.stdin.on('error', () => {}); // a broken pipe is reported as the exit
    readMessages(
      this.process.stdout,
      (message) => this.#receive(message),
      (error) => this.#fail(error),
    );
  }

  /** Resolves to the result. Rejects on a timeout, a failed connection or an error response (with its `code`). */
  request(method, params, { timeout = this.timeout } = {}) {
    if (this.failure) return Promise.reject(this.failure);
    const id = this.#nextId++;
    let timer;
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { resolve, reject });
      timer = setTimeout(() => {
        this.notify('$/cancelRequest', { id });
        reject(Object.assign(new Error(`${method} timed out after ${timeout} ms`), { code: 'ETIMEDOUT' }));
      }, timeout);
      writeMessage(this.process.stdin, { id, method, params });
    }).finally(() => {
      clearTimeout(timer);
      this.#pending.delete(id);
    });
  }

  notify(method, params) {
    writeMessage(this.process.stdin, { method, params });
  }

  /** Calls `listener(params)` for each such notification. Returns a function that unsubscribes. */
  onNotification(method, listener) {
    if (!this.#listeners.has(method)) this.#listeners.set(method, new Set());
    this.#listeners.get(method).add(listener);
    return () => this.#listeners.get(method).delete(listener);
  }

  /** Answers the server's requests for `method` with `handler(params)`. */
  onRequest(method, handler) {
    this.#handlers.set(method, handler);
  }

  /** Sends shutdown and exit, kills a server that lingers, and resolves like `exited`. */
  async close({ timeout = 3000 } = {}) {
    await this.request('shutdown', undefined, { timeout }).catch(() => {});
    this.notify('exit');
    this.process.stdin.end();
    const timer = setTimeout(() => this.process.kill('SIGKILL'), timeout);
    const status = await this.exited;
    clearTimeout(timer);
    this.process.stdout.destroy();
    return status;
  }

  #receive({ id, method, params, result, error }) {
    if (method === undefined) {
      if (error) this.#pending.get(id)?.reject(Object.assign(new Error(error.message), error));
      else this.#pending.get(id)?.resolve(result);
    } else if (id === undefined) {
      for (const listener of this.#listeners.get(method) ?? []) listener(params);
    } else {
      this.#answer(id, method, params).then((response) => writeMessage(this.process.stdin, response));
    }
  }

  async #answer(id, method, params) {
    const handler = this.#handlers.get(method);
    if (!handler) return { id, error: { code: -32601, message: `unsupported: ${method}` } };
    try {
      return { id, result: (await handler(params)) ?? null };
    } catch (error) {
      return { id, error: { code: -32603, message: error.message } };
    }
  }

  #fail(error) {
    this.failure ??= error;
    for (const { reject } of this.#pending.values()) reject(this.failure);
  }
}
