// Long work is written as a generator that yields between steps. The pure layers then need no
// timers, and whoever runs the work decides when to let other clients in and when to give up.

export type Task<T> = Generator<void, T, void>;

/** Runs a task in one go. */
export function finish<T>(task: Task<T>): T {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}

/** About how long a hover can be kept waiting by other work. */
const SLICE_MS = 3;

/** Runs a task in slices, with a turn of the event loop between them. Rejects with the signal's reason. */
export async function runTask<T>(task: Task<T>, signal?: AbortSignal): Promise<T> {
  for (;;) {
    signal?.throwIfAborted();
    const deadline = performance.now() + SLICE_MS;
    do {
      const step = task.next();
      if (step.done) return step.value;
    } while (performance.now() < deadline);
    await new Promise((resume) => setImmediate(resume));
  }
}
