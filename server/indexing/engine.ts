// The settings of V8 that knockon changes. They hold for every thread of the process.
import v8 from 'node:v8';

let isTuned = false;

/** Call it before any code is hot: V8 aborts if a limit changes under a compilation that has begun. */
export function tuneEngine(): void {
  if (isTuned) return;
  isTuned = true;
  // Indexing runs a great deal of code a moderate number of times. Inlining more of it takes longer than it saves.
  v8.setFlagsFromString('--max-inlined-bytecode-size=40 --max-inlined-bytecode-size-cumulative=200');
  // By default a large heap may grow to several times what is live before it is collected.
  v8.setFlagsFromString('--heap-growing-percent=40');
  // V8 can abort while it optimises a large wasm grammar.
  if (Number.parseInt(process.versions.node) >= 22) v8.setFlagsFromString('--liftoff-only');
}
