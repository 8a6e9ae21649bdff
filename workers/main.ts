// The entry point of a pool thread.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { extract } from './extract.ts';
import type { Backend } from './syntax/parser.ts';

export interface Job {
  dialect: string;
  text: string;
  backend: Backend | undefined;
}

// Standard output may be carrying a protocol.
console.log = (...args) => console.error(...args);

export default async function run({ dialect, text, backend }: Job): Promise<unknown> {
  // Native trees are freed only by finalizers, which run between turns of the event loop.
  await nextTurn();
  const result = await extract(dialect, text, backend);
  // Copying the facts costs less than loading the library that could move them.
  return 'facts' in result ? result.facts.buffer : result.skipped;
}
