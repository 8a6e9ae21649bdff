// One root's daemon: its clients, and the reasons for which it exits.
import fs from 'node:fs';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { entryPoint } from '../indexing/bundle.ts';
import { removeUnusedCaches } from '../indexing/cache-dir.ts';
import type { Project } from '../indexing/project.ts';
import { BUILD_ID, VERSION } from '../model/version.ts';
import type { Address } from './address.ts';
import { listen, type Listener } from './listener.ts';
import type { Log } from './log.ts';
import { readLine, type Greeting } from './protocol.ts';

const DEFAULT_IDLE_SECONDS = 30 * 60;
const CHECK_MS = 2000;
/** How long writing the cache and draining the pool may delay the exit. */
const CLOSE_MS = 15_000;

/** The entry names its chunks by their content, so it differs between any two builds. */
function ownCode(): string | undefined {
  try {
    return fs.readFileSync(entryPoint('daemon'), 'utf8');
  } catch {
    return undefined;
  }
}

export class Daemon {
  private readonly code = ownCode();
  private readonly idleMs = (Number(process.env.KNOCKON_IDLE_SECONDS) || DEFAULT_IDLE_SECONDS) * 1000;
  private readonly clients = new Set<Socket>();
  private listener?: Listener;
  private opening?: Promise<Project>;
  private project?: Project;
  private lastUsed = performance.now();
  private stopping = false;

  constructor(
    private readonly root: string,
    private readonly log: Log,
  ) {}

  /** Returns at once if the root has a daemon already, having loaded little. */
  async start(address: Address): Promise<void> {
    this.listener = await listen(address, (socket) => this.greet(socket));
    if (!this.listener) return;
    this.log.write(`knockon ${VERSION} started for ${this.root}`);
    setInterval(() => this.check(), Math.min(CHECK_MS, this.idleMs));
    this.project = await this.open();
    this.project.onUpdate((_graph, { parsed, resolved, milliseconds }) =>
      this.log.write(`parsed ${parsed} and resolved ${resolved} files in ${Math.round(milliseconds)} ms`),
    );
    await removeUnusedCaches();
  }

  async stop(reason: string, exitCode = 0): Promise<void> {
    if (this.stopping) return;
    this.stopping = true;
    this.log.write(`stopping: ${reason}`);
    this.listener?.close();
    // Clients go first, so that what they were asking fails as a lost connection, which they retry.
    for (const socket of this.clients) socket.destroy();
    await Promise.race([this.project?.close(), sleep(CLOSE_MS)]).finally(() => process.exit(exitCode));
  }

  private open(): Promise<Project> {
    return (this.opening ??= import('../indexing/open.ts').then(({ openProject }) =>
      openProject(this.root, { watch: true }),
    ));
  }

  private greet(socket: Socket): void {
    const greeting: Greeting = {
      version: VERSION,
      build: BUILD_ID,
      pid: process.pid,
      root: this.root,
      uptimeSeconds: Math.round(process.uptime()),
      clients: this.clients.size,
      memoryBytes: process.memoryUsage.rss(),
      progress: this.project?.progress,
    };
    this.clients.add(socket);
    socket.on('error', () => {}).once('close', () => this.clients.delete(socket));
    socket.write(`${JSON.stringify(greeting)}\n`);
    readLine(socket)
      .then((line) => this.obey(socket, line).catch((error: Error) => this.log.write(`${line}: ${error.stack}`)))
      .catch(() => {})
      .finally(() => socket.destroy());
  }

  private async obey(socket: Socket, line: string): Promise<void> {
    if (line === 'stop') {
      // This socket closes with the process, which is how its client knows.
      this.clients.delete(socket);
      await this.stop('asked to');
    } else if (line === 'retire') {
      this.log.write('giving way to another build');
      this.listener!.close();
    } else if (line === 'requests' || line === 'agent' || line === 'watch' || line === 'lsp') {
      const project = await this.open();
      const { serve } = await import('./services.ts');
      await serve(line, socket, project);
      this.lastUsed = performance.now();
    }
  }

  private check(): void {
    this.log.trim();
    if (!fs.existsSync(this.root)) void this.stop('the root is gone');
    // It loads its code as it needs it, and that of another build will not do. Its clients start a new daemon.
    else if (ownCode() !== this.code) void this.stop('knockon was upgraded or removed');
    else if (this.clients.size > 0) return;
    else if (!this.listener!.isReachable()) void this.stop('no client can reach it');
    else if (!this.project?.progress && performance.now() - this.lastUsed >= this.idleMs) void this.stop('idle');
  }
}
