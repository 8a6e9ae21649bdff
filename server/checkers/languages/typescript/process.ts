// The compiler's process. The package's own client can neither be bundled nor stop a compiler that hangs, so this speaks
// its protocol, which is fixed by the pinned version.
import { spawn, type ChildProcessByStdio } from 'node:child_process';
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import path from 'node:path';
import type { Readable, Writable } from 'node:stream';
import type { APIMethodInfo } from 'typescript/proto';
import {
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
  type MessageConnection,
} from 'vscode-jsonrpc/node';

const MAX_REQUEST_SECONDS = 120;

/** Found from knockon's own files, and never from the repository's. */
function executable(): string {
  const { platform, arch } = process;
  try {
    const own = createRequire(import.meta.url).resolve('typescript/package.json');
    const manifest = createRequire(own).resolve(`@typescript/typescript-${platform}-${arch}/package.json`);
    return path.join(path.dirname(manifest), 'lib', platform === 'win32' ? 'tsc.exe' : 'tsc');
  } catch {
    throw new Error(`@typescript/typescript-${platform}-${arch} is not installed`);
  }
}

export class Compiler {
  hasEnded = false;
  private readonly child: ChildProcessByStdio<Writable, Readable, null>;
  private readonly connection: MessageConnection;
  private failure?: Error;

  constructor(root: string) {
    // Without --runExternalCode it starts no content mapper, it has no plug-ins, and with no PATH it finds no npm.
    this.child = spawn(executable(), ['--api', '--async', '--cwd', root, '--useCaseSensitiveFileNames=true'], {
      stdio: ['pipe', 'pipe', 'ignore'],
      env: {},
      windowsHide: true,
    });
    const { stdin, stdout } = this.child;
    const reader = new StreamMessageReader(stdout);
    reader.partialMessageTimeout = 0;
    this.connection = createMessageConnection(reader, new StreamMessageWriter(stdin));
    this.connection.listen();
    this.child.on('error', (error) => this.end(error));
    this.child.on('exit', (code, signal) => this.end(new Error(`it stopped with ${signal ?? `code ${code}`}`)));
    stdin.on('error', (error) => this.end(error));
    // Only a request's timer keeps Node running. The compiler exits when its input closes.
    for (const handle of [this.child, stdin as Socket, stdout as Socket]) handle.unref();
  }

  async ask<Method extends keyof APIMethodInfo>(
    method: Method,
    params: APIMethodInfo[Method]['params'],
  ): Promise<APIMethodInfo[Method]['result']> {
    const giveUp = () => this.end(new Error(`it gave no answer in ${MAX_REQUEST_SECONDS} seconds`));
    const timer = setTimeout(giveUp, MAX_REQUEST_SECONDS * 1000);
    try {
      return await this.connection.sendRequest(method, params);
    } catch (error) {
      throw this.failure ?? error;
    } finally {
      clearTimeout(timer);
    }
  }

  end(failure?: Error): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.failure = failure;
    this.connection.dispose();
    this.child.kill('SIGKILL');
  }
}
