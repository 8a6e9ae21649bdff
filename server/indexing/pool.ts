// The threads that turn text into facts. They start only when files need parsing.
import os from 'node:os';
import type { Piscina } from 'piscina';
import type { Extraction } from '../../workers/extract.ts';
import type { Job } from '../../workers/main.ts';
import { messageOf, UserError } from '../model/errors.ts';
import { entryPoint } from './bundle.ts';
import { limitOptimisation } from './engine.ts';

export interface PoolOptions {
  /** Default: `KNOCKON_WORKERS`, else one for each core, up to 8. */
  workers?: number;
  /** Default: `KNOCKON_PARSER`, else the fastest that loads. */
  backend?: Job['backend'];
  workerFile?: string;
}

/** Starts the reason for skipping a file when the cause may be the machine's, such as a lack of memory. */
export const CRASHED = 'crashed the parser';

const MAX_DEFAULT_WORKERS = 8;
/** Enough to keep a thread busy while the main one is. */
const JOBS_PER_WORKER = 4;
const WARM_WORKERS = 2;
const IDLE_MS = 5000;

function workersFromEnvironment(): number {
  const value = process.env.KNOCKON_WORKERS;
  if (!value) return Math.min(os.availableParallelism(), MAX_DEFAULT_WORKERS);
  if (/^\d+$/.test(value) && Number(value) >= 1 && Number(value) <= 64) return Number(value);
  throw new UserError(`KNOCKON_WORKERS must be a whole number from 1 to 64, not "${value}"`);
}

function backendFromEnvironment(): Job['backend'] {
  const value = process.env.KNOCKON_PARSER || undefined;
  if (value === undefined || value === 'addon' || value === 'native' || value === 'wasm') return value;
  throw new UserError(`KNOCKON_PARSER must be addon, native or wasm, not "${value}"`);
}

export class Pool {
  private readonly workers: number;
  private readonly backend: Job['backend'];
  private readonly workerFile: string;
  private threads?: Promise<Piscina<Job, ArrayBuffer | string>>;
  private failure?: UserError;
  private done = 0;
  private retries: Promise<unknown> = Promise.resolve();

  constructor(options: PoolOptions) {
    this.workers = options.workers ?? workersFromEnvironment();
    this.backend = options.backend ?? backendFromEnvironment();
    this.workerFile = options.workerFile ?? entryPoint('worker');
  }

  /** How many files to have under way. More would only hold their text in memory. */
  get capacity(): number {
    return this.workers * JOBS_PER_WORKER;
  }

  /** Starts the first threads ahead of the first file. */
  async warm(): Promise<void> {
    const threads = await (this.threads ??= this.start());
    const count = Math.min(this.workers, WARM_WORKERS);
    await Promise.all(Array.from({ length: count }, () => threads.run(undefined as never, { name: 'warm' })));
  }

  /** A file that throws or kills its thread twice is skipped. */
  async extract(dialect: string, text: string): Promise<Extraction> {
    const threads = await (this.threads ??= this.start());
    const run = async () => {
      if (this.failure) throw this.failure;
      return threads.run({ dialect, text, backend: this.backend });
    };
    const result = await run().catch(() => {
      // A thread takes all its jobs down with it. One at a time, only the culprit fails again.
      const retry = this.retries.then(run).catch((error) => `${CRASHED}: ${messageOf(error)}`);
      this.retries = retry;
      return retry;
    });
    if (this.failure) throw this.failure;
    // By now every thread has started.
    if (++this.done === 2 * this.capacity) limitOptimisation();
    return typeof result === 'string' ? { skipped: result } : { facts: new Uint8Array(result) };
  }

  /** Waits for running jobs, since ending a thread inside native code can abort the process. */
  async close(): Promise<void> {
    await (await this.threads)?.close();
  }

  private async start(): Promise<Piscina<Job, ArrayBuffer | string>> {
    const { Piscina } = await import('piscina');
    const threads = new Piscina<Job, ArrayBuffer | string>({
      filename: this.workerFile,
      minThreads: 1,
      maxThreads: this.workers,
      concurrentTasksPerWorker: JOBS_PER_WORKER,
      idleTimeout: IDLE_MS,
      // A thread that blocks between jobs never runs the finalizers that free native trees.
      atomics: 'disabled',
      recordTiming: false,
      execArgv: [],
      resourceLimits: { stackSizeMb: 16, maxYoungGenerationSizeMb: 16 },
    });
    // A thread that dies between jobs is replaced. One that cannot start is not, and its jobs would wait for ever.
    return threads.on('error', (error) => {
      if (threads.threads.length > 0) return;
      this.failure = new UserError(`cannot start a parser thread: ${messageOf(error)}`);
      void threads.destroy();
    });
  }
}
