// The settings of V8 that knockon changes. They hold for every thread of the process.
import v8 from 'node:v8';

let isTuned = false;

/** Most settings are unsafe to change while V8 runs, so try any new one under load. */
export function tuneEngine(): void {
  if (isTuned) return;
  isTuned = true;
  // Indexing runs a great deal of code a moderate number of times. Inlining more of it takes longer than it saves.
  v8.setFlagsFromString('--max-inlined-bytecode-size-cumulative=100');
  // By default a large heap may grow to several times what is live before it is collected.
  v8.setFlagsFromString('--heap-growing-percent=40');
  // V8 can abort while it optimises a large wasm grammar.
  if (Number.parseInt(process.versions.node) >= 22) v8.setFlagsFromString('--liftoff-only');
}
