// The settings of V8 that knockon changes. They hold for every thread of the process.
import v8 from 'node:v8';

// Once a setting is changed, compiled code that was stored is of no use: Node's own modules and ours are compiled
// from source, and a thread takes twice as long to start. So each is changed as late as will do. Most of V8's other
// settings abort the process if they change while it runs.

let isLimited = false;

/** Indexing runs a great deal of code a moderate number of times, and optimising it was a third of the work. */
export function limitOptimisation(): void {
  if (isLimited) return;
  isLimited = true;
  v8.setFlagsFromString('--max-inlined-bytecode-size-cumulative=100');
  // An inlined `map` makes another kind of array, and all code that has met the first kind is then compiled again.
  v8.setFlagsFromString('--no-turbo-inline-array-builtins');
  // Code runs about twice as long before it is optimised. Later versions have a cheaper compiler for such code.
  if (process.versions.node.startsWith('20.')) v8.setFlagsFromString('--interrupt-budget=150000');
}

/** By default a heap may grow to several times what is live. While it is small, that saves many collections. */
export const limitHeapGrowth = (): void => v8.setFlagsFromString('--heap-growing-percent=40');
