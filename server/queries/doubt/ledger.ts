// One question may ask for the suspects of a thousand symbols of one name, and each would be given the same thousand
// places. A question that needs only their union keeps a ledger, which leaves out what it has been given many times.
import type { OpenSite } from '../../graph/entry.ts';
import type { Task } from '../../scheduler/task.ts';
import type { Suspect } from './suspect.ts';

/** So many who ask about one thing are each told all of it. */
const FULL_ANSWERS = 32;

/** Says whether the item is spent. */
type Visit<T> = (item: T) => Task<boolean> | boolean;

export class Ledger {
  /** How many answers have been short. */
  shortened = 0;
  private readonly asked = new Map<string, number>();
  private readonly left = new Map<string, readonly unknown[]>();

  /** `isMoot` says of a site that the question has no use for a doubt there. */
  constructor(readonly isMoot?: (site: OpenSite) => boolean) {}

  /** Counts a question, and says whether it is among the first of its kind. */
  isEarly(key: string): boolean {
    const count = this.asked.get(key) ?? 0;
    this.asked.set(key, count + 1);
    return count < FULL_ANSWERS;
  }

  *sift<T>(key: string, list: () => readonly T[], visit: Visit<T>): Task<boolean> {
    const known = this.left.get(key) as readonly T[] | undefined;
    const isKept = known !== undefined || !this.isEarly(key);
    if (known) this.shortened++;
    const left = yield* unspent(known ?? list(), visit);
    if (isKept) this.left.set(key, left);
    return isKept && left.length === 0;
  }
}

function* unspent<T>(items: readonly T[], visit: Visit<T>): Task<T[]> {
  const left: T[] = [];
  for (const item of items) {
    const outcome = visit(item);
    if (!(typeof outcome === 'boolean' ? outcome : yield* outcome)) left.push(item);
  }
  return left;
}

/**
 * Visits the items of a list. With a ledger, those that a visit has spent are in time left out, and the result says
 * whether all have been.
 */
export function* sift<T>(
  ledger: Ledger | undefined,
  key: string,
  list: () => readonly T[],
  visit: Visit<T>,
): Task<boolean> {
  if (ledger) return yield* ledger.sift(key, list, visit);
  yield* unspent(list(), visit);
  return false;
}

/** Adds a suspect to a list, and returns whether it is spent: what follows from it is the same whatever it may mean. */
export function give(found: Suspect[], suspect: Suspect): boolean {
  const { entry, reason } = suspect;
  found.push(suspect);
  return entry.source?.isTemplate === false && reason !== 'dotted path' && reason !== 'path of its file';
}
