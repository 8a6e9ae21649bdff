// Small tools for work that many callers share.
import type { Unsubscribe } from './project.ts';

/** Runs a job one at a time. Each caller gets a run that begins after its call, shared with whoever else is waiting. */
export class Serial<T> {
  private readonly job: () => Promise<T>;
  private last: Promise<unknown> = Promise.resolve();
  private next?: Promise<T>;
  private timer?: NodeJS.Timeout;

  constructor(job: () => Promise<T>) {
    this.job = job;
  }

  run(): Promise<T> {
    if (this.next) return this.next;
    const next = this.last.then(() => {
      this.next = undefined;
      this.cancelTimer();
      return this.job();
    });
    this.last = next.catch(() => {});
    return (this.next = next);
  }

  /** Makes sure of a run within the delay. If it fails, the next caller of `run` meets the failure itself. */
  schedule(delayMs: number): void {
    this.timer ??= setTimeout(() => void this.run(), delayMs).unref();
  }

  /** Drops a scheduled run and waits for those under way. */
  async settle(): Promise<void> {
    this.cancelTimer();
    await this.last;
  }

  private cancelTimer(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}

/** Stops waiting when the signal aborts. The work goes on for the others. */
export function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return promise;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

export class Listeners<Args extends unknown[]> {
  private readonly listeners = new Set<(...args: Args) => void>();

  add(listener: (...args: Args) => void): Unsubscribe {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** One client's failure must not fail the update that the others wait for. */
  emit(...args: Args): void {
    for (const listener of this.listeners) {
      try {
        listener(...args);
      } catch (error) {
        console.error(error);
      }
    }
  }
}
