// The entry point of a pool thread.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { move } from 'piscina';
import { extract } from './extract.ts';
import type { Backend } from './syntax/parser.ts';

export interface Job {
  dialect: string;
  text: string;
  backend: Backend | undefined;
}

// Standard output may be carrying a protocol.
console.log = console.error;

/** Does nothing, but a thread has to start for it. */
export function warm(): void {}

export default async function run({ dialect, text, backend }: Job): Promise<unknown> {
  // Native trees are freed only by finalizers, which run between turns of the event loop.
  await nextTurn();
  const result = await extract(dialect, text, backend);
  return 'facts' in result ? move(result.facts.buffer as ArrayBuffer) : result.skipped;
}
