// Keeps each root's compilers running between questions, lends them to one question at a time, and stops them when idle.
import type { Checker, Session } from './checker.ts';

const DEFAULT_IDLE_SECONDS = 120;

interface Slot {
  session?: Session;
  /** Settles when the last borrower is done. */
  queue: Promise<unknown>;
  timer?: NodeJS.Timeout;
}

const slots = new Map<string, Slot>();

function stop(slot: Slot): void {
  slot.session?.close();
  slot.session = undefined;
}

export function withSession<T>(
  checker: Checker,
  root: string,
  signal: AbortSignal,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const key = `${checker.language} ${root}`;
  const slot = slots.get(key) ?? { queue: Promise.resolve() };
  slots.set(key, slot);
  const turn = slot.queue.then(async () => {
    signal.throwIfAborted();
    clearTimeout(slot.timer);
    try {
      if (!slot.session?.isFresh()) stop(slot);
      return await work((slot.session ??= checker.start(root)));
    } catch (error) {
      if (error !== signal.reason) stop(slot);
      throw error;
    } finally {
      const seconds = Number(process.env.KNOCKON_COMPILER_IDLE_SECONDS) || DEFAULT_IDLE_SECONDS;
      slot.timer = setTimeout(() => stop(slot), seconds * 1000).unref();
    }
  });
  slot.queue = turn.catch(() => {});
  return turn;
}
