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

const ITEMS_PER_STEP = 256;

/** Visits each index below `count`, some hundreds to a step. */
export function* inSteps(count: number, visit: (index: number) => unknown): Task<void> {
  for (let start = 0; start < count; start += ITEMS_PER_STEP) {
    visitRange(start, Math.min(start + ITEMS_PER_STEP, count), visit);
    yield;
  }
}

// A function of its own, since V8 is slow to optimise a loop in a generator.
function visitRange(start: number, end: number, visit: (index: number) => unknown): void {
  for (let index = start; index < end; index++) visit(index);
}

/** About how long a question can be kept waiting by another. It waits so at each of the turns that it takes. */
const SLICE_MS = 3;
const BACKGROUND_SLICE_MS = 1;
/** A question that takes longer may itself be waiting for background work. */
const MAX_URGENT_MS = 100;

const nextTurn = (): Promise<void> => new Promise((resume) => setImmediate(resume));

async function runSlices<T>(task: Task<T>, milliseconds: number, pause: () => Promise<unknown>, signal?: AbortSignal) {
  for (;;) {
    signal?.throwIfAborted();
    const deadline = performance.now() + milliseconds;
    do {
      const step = task.next();
      if (step.done) return step.value;
    } while (performance.now() < deadline);
    await pause();
  }
}

/** Runs a task in slices, with a turn of the event loop between them. Rejects with the signal's reason. */
export const runTask = <T>(task: Task<T>, signal?: AbortSignal, pause?: () => Promise<unknown>): Promise<T> =>
  runSlices(task, SLICE_MS, pause ? () => nextTurn().then(pause) : nextTurn, signal);

/** For work in a loop that is no task: awaited at each round, it gives up the thread once in a slice. */
export function pacer(): () => Promise<void> {
  let pause = Promise.resolve();
  let deadline = performance.now() + SLICE_MS;
  return () => {
    if (performance.now() > deadline) [pause, deadline] = [nextTurn(), performance.now() + SLICE_MS];
    return pause;
  };
}

const urgent = new Set<Promise<unknown>>();

/** Holds background work back while a question is answered. */
export async function urgently<T>(work: () => Promise<T>): Promise<T> {
  let release!: () => void;
  const held: Promise<unknown> = new Promise<void>((resolve) => (release = resolve)).then(() => urgent.delete(held));
  urgent.add(held);
  const timer = setTimeout(release, MAX_URGENT_MS);
  try {
    return await work();
  } finally {
    clearTimeout(timer);
    // The answer is written in the next turn.
    void nextTurn().then(nextTurn).then(release);
  }
}

export async function afterQuestions(): Promise<void> {
  await nextTurn();
  await Promise.all(urgent);
}

/** Like `runTask`, for work that nobody is waiting for. */
export const runInBackground = <T>(task: Task<T>, signal?: AbortSignal): Promise<T> =>
  runSlices(task, BACKGROUND_SLICE_MS, afterQuestions, signal);
