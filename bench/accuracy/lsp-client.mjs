// A language server as a child process, with time limits on its answers.
import { spawn } from 'node:child_process';
import { CancellationTokenSource, createMessageConnection, StreamMessageReader } from 'vscode-jsonrpc/node';

const ANSWERS = {
  'window/workDoneProgress/create': () => null,
  'window/showMessageRequest': () => null,
  'client/registerCapability': () => null,
  'client/unregisterCapability': () => null,
  'workspace/configuration': ({ items }) => items.map(() => null),
};

export class LspClient {
  /** Why the connection is unusable (exit, failed spawn, malformed output); undefined while it works. */
  failure;
  #connection;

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
    const reader = new StreamMessageReader(this.process.stdout);
    // Its timer would outlive a server that died in the middle of a message.
    reader.partialMessageTimeout = 0;
    this.#connection = createMessageConnection(reader, this.process.stdin);
    this.#connection.onError(([error]) => this.#fail(error));
    for (const [method, answer] of Object.entries(ANSWERS)) this.#connection.onRequest(method, answer);
    this.#connection.listen();
  }

  /** Resolves to the result. Rejects on a timeout, a failed connection or an error response (with its `code`). */
  request(method, params, { timeout = this.timeout } = {}) {
    const source = new CancellationTokenSource();
    let timer;
    return new Promise((resolve, reject) => {
      timer = setTimeout(() => {
        reject(Object.assign(new Error(`${method} timed out after ${timeout} ms`), { code: 'ETIMEDOUT' }));
        source.cancel();
      }, timeout);
      this.#connection.sendRequest(method, ...(params ? [params] : []), source.token).then(resolve, reject);
    })
      .catch((error) => Promise.reject(this.failure ?? error))
      .finally(() => clearTimeout(timer));
  }

  /** A failure shows in the next request. */
  async notify(method, ...params) {
    try {
      await this.#connection.sendNotification(method, ...params);
    } catch (error) {
      this.#fail(error);
    }
  }

  onNotification(method, listener) {
    this.#connection.onNotification(method, listener);
  }

  /** Sends shutdown and exit, kills a server that lingers, and resolves like `exited`. */
  async close({ timeout = 3000 } = {}) {
    await this.request('shutdown', undefined, { timeout }).catch(() => {});
    const timer = setTimeout(() => this.process.kill('SIGKILL'), timeout);
    await this.notify('exit');
    this.process.stdin.end();
    const status = await this.exited;
    clearTimeout(timer);
    this.process.stdout.destroy();
    return status;
  }

  #fail(error) {
    this.failure ??= error;
    this.#connection.dispose();
  }
}
