// The threads that turn text into facts. They start only when files need parsing.
import { createRequire } from 'node:module';
import os from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Piscina } from 'piscina';
import type { Extraction } from '../../workers/extract.ts';
import type { Job, Result } from '../../workers/main.ts';
import { messageOf, UserError } from '../model/errors.ts';
import { entryPoint } from './bundle.ts';
import { limitOptimisation } from './engine.ts';

export interface PoolOptions {
  /** The most threads. Default: `KNOCKON_WORKERS`, else one for each core, up to 8. */
  workers?: number;
  /** Default: `KNOCKON_PARSER`, else the fastest that loads. */
  backend?: Job['backend'];
  workerFile?: string;
}

type Threads = Piscina<Job[], Result[]>;

/** Starts the reason for skipping a file when the cause may be the machine's, such as a lack of memory. */
export const CRASHED = 'crashed the parser';

const CORES = os.availableParallelism();
const MAX_DEFAULT_WORKERS = 8;
/** Enough to keep a thread busy while the main one is. */
const JOBS_PER_WORKER = 12;
/** A message to a thread and back costs about as much as reading a short file. */
const JOBS_PER_MESSAGE = 4;
const BYTES_PER_MESSAGE = 32 * 1024;
/** Each thread compiles and optimises the extractor for itself, which costs about as much as reading this much source. */
const BYTES_PER_WORKER = 256 * 1024;
/** With less to read, the last core does more good by optimising the code of the others. */
const BYTES_FOR_EVERY_CORE = 1280 * 1024;
const IDLE_MS = 5000;

function workersFromEnvironment(): number {
  const value = process.env.KNOCKON_WORKERS;
  if (!value) return Math.min(CORES, MAX_DEFAULT_WORKERS);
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
  private threads?: Threads;
  /** The bytes that have been given, and that are expected, since the pool was last idle. */
  private given = 0;
  private expected = 0;
  private usedAt = 0;
  private failure?: UserError;
  private done = 0;
  private batch?: { jobs: Job[]; bytes: number; results: Promise<Result[]> };
  private retries: Promise<unknown> = Promise.resolve();

  constructor(options: PoolOptions) {
    this.workers = options.workers ?? workersFromEnvironment();
    this.backend = options.backend ?? backendFromEnvironment();
    this.workerFile = options.workerFile ?? entryPoint('worker');
  }

  /** How many files to have under way. More would only hold their text in memory. */
  get capacity(): number {
    return this.threadsWanted * JOBS_PER_WORKER;
  }

  /** Starts a thread ahead of the first file. */
  warm(): void {
    this.threads ??= this.start();
  }

  /** Says how much source is to come, so that the threads for it start with the first files. */
  expect(bytes: number): void {
    this.noteUse();
    this.expected = Math.max(this.expected, bytes);
  }

  /** A file that throws or kills its thread twice is skipped. */
  async extract(dialect: string, text: string): Promise<Extraction> {
    const threads = (this.threads ??= this.start());
    this.noteUse();
    this.given += text.length;
    threads.options.maxThreads = this.threadsWanted;
    const job = { dialect, text, backend: this.backend };
    const result = await this.runWithOthers(job).catch(() => {
      // A thread takes all its jobs down with it. One at a time, only the culprit fails again.
      const retry = this.retries
        .then(async () => (await this.run([job]))[0]!)
        .catch((error) => `${CRASHED}: ${messageOf(error)}`);
      this.retries = retry;
      return retry;
    });
    if (this.failure) throw this.failure;
    // By now the threads have started.
    if (++this.done > JOBS_PER_WORKER * (threads.maxThreads - 1)) limitOptimisation();
    return typeof result === 'string' ? { skipped: result } : { facts: new Uint8Array(result) };
  }

  /** Waits for running jobs, since ending a thread inside native code can abort the process. */
  async close(): Promise<void> {
    await this.threads?.close();
  }

  private async run(jobs: Job[]): Promise<Result[]> {
    if (this.batch?.jobs === jobs) this.batch = undefined;
    if (this.failure) throw this.failure;
    return this.threads!.run(jobs);
  }

  /** With those that come in the same turn. */
  private async runWithOthers(job: Job): Promise<Result> {
    if (!this.batch || this.batch.jobs.length === JOBS_PER_MESSAGE || this.batch.bytes > BYTES_PER_MESSAGE) {
      const jobs: Job[] = [];
      this.batch = { jobs, bytes: 0, results: nextTurn().then(() => this.run(jobs)) };
    }
    this.batch.bytes += job.text.length;
    const index = this.batch.jobs.push(job) - 1;
    return (await this.batch.results)[index]!;
  }

  private noteUse(): void {
    if (performance.now() - this.usedAt > IDLE_MS) this.given = this.expected = 0;
    this.usedAt = performance.now();
  }

  private get threadsWanted(): number {
    const bytes = Math.max(this.given, this.expected);
    const cores = bytes < BYTES_FOR_EVERY_CORE ? CORES - 1 : Infinity;
    return Math.max(1, Math.min(this.workers, cores, Math.floor(bytes / BYTES_PER_WORKER)));
  }

  private start(): Threads {
    const { Piscina } = createRequire(import.meta.url)('piscina') as typeof import('piscina');
    const threads: Threads = new Piscina({
      filename: this.workerFile,
      minThreads: 1,
      maxThreads: 1,
      concurrentTasksPerWorker: JOBS_PER_WORKER / JOBS_PER_MESSAGE,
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
