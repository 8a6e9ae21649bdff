import type { Task } from './task.ts';

interface SharedTask<Key, T> {
  (key: Key): Task<T>;
  isBegun(key: Key): boolean;
}

/**
 * Runs `work` once for each key. Callers that overlap take turns at the same work, and what a
 * cancelled caller did is kept for the next.
 */
export function sharedTask<Key extends object, T>(work: (key: Key) => Task<T>): SharedTask<Key, T> {
  const runs = new WeakMap<Key, { task: Task<T>; outcome?: { value: T } | { error: unknown } }>();
  function* shared(key: Key): Task<T> {
    const run = runs.get(key) ?? { task: work(key) };
    runs.set(key, run);
    while (!run.outcome) {
      try {
        const step = run.task.next();
        if (step.done) run.outcome = { value: step.value };
      } catch (error) {
        run.outcome = { error };
      }
      if (!run.outcome) yield;
    }
    if ('error' in run.outcome) throw run.outcome.error;
    return run.outcome.value;
  }
  return Object.assign(shared, { isBegun: (key: Key) => runs.has(key) });
}
