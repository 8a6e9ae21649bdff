// What a change to a schema, or to the code that serves it, does to the other side of the wire.
import type { Task } from '../../../scheduler/task.ts';
import type { Comparison } from '../comparison.ts';
import { lostConsumers } from './consumers.ts';
import { Findings } from './findings.ts';
import { lostHandlers } from './handlers.ts';
import { wireChanges } from './wire.ts';

export function* schemaBreaks(comparison: Comparison): Task<Findings> {
  const findings = new Findings(comparison);
  yield* lostConsumers(findings);
  yield* lostHandlers(findings);
  yield* wireChanges(findings);
  return findings;
}
