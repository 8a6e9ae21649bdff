// The entry point of a pool thread.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { extract } from './extract.ts';
import type { Backend } from './syntax/parser.ts';

export interface Job {
  dialect: string;
  text: string;
  backend: Backend | undefined;
}

/** The facts, or why the file was skipped. */
export type Result = ArrayBuffer | string;

// Standard output may be carrying a protocol.
console.log = (...args) => console.error(...args);

export default async function run(jobs: Job[]): Promise<Result[]> {
  const results: Result[] = [];
  for (const { dialect, text, backend } of jobs) {
    // Native trees are freed only by finalizers, which run between turns of the event loop.
    await nextTurn();
    const extraction = await extract(dialect, text, backend);
    // Copying the facts costs less than loading the library that could move them.
    results.push('facts' in extraction ? (extraction.facts.buffer as ArrayBuffer) : extraction.skipped);
  }
  return results;
}
