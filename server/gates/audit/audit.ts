// Answers `audit`: runs the detectors, which need no config, and applies `[suppress]`.
import { createHash } from 'node:crypto';
import type { Config } from '../../config/config.ts';
import type { Task } from '../../scheduler/task.ts';
import type { AuditAnswer, BrokenSite, Compared, Doubt, Finding } from '../answers.ts';
import { doubtsOf, type Breakage } from '../diff/breakage.ts';
import type { Comparison } from '../diff/comparison.ts';
import { byLocation, distinctDoubts } from '../places.ts';
import { deadOnArrival } from './dead.ts';
import type { Detection } from './detection.ts';
import { weakenedTests } from './tests.ts';

const ID_DIGITS = 12;

function contractErosion({ file, line, column, endColumn, symbol, consumer, name, message }: BrokenSite): Detection {
  return { detector: 'contract-erosion', file, line, column, endColumn, symbol, message, about: [consumer, name] };
}

/** An id is made of symbols and never of positions. Findings that those do not tell apart are numbered. */
function identify(detections: readonly Detection[]): Finding[] {
  const counts = new Map<string, number>();
  return detections.toSorted(byLocation).map(({ about, ...finding }) => {
    const key = [finding.detector, finding.symbol, ...about].join('\0');
    const ordinal = counts.get(key) ?? 0;
    counts.set(key, ordinal + 1);
    const digest = createHash('sha256').update(`${key}\0${ordinal}`).digest('hex').slice(0, ID_DIGITS);
    const severity = finding.detector === 'dead-on-arrival' ? 'warning' : 'error';
    return { id: `${finding.detector}-${digest}`, severity, ...finding };
  });
}

export function* audit(
  names: Compared,
  comparison: Comparison,
  breakage: Breakage,
  unseen: Doubt[],
  { suppress, lineOf }: Config,
): Task<AuditAnswer> {
  const { changes } = breakage;
  const tests = yield* weakenedTests(comparison, changes);
  const all = identify([
    ...breakage.broken.map(contractErosion),
    ...tests.found,
    ...(yield* deadOnArrival(comparison, changes)),
  ]);
  const possible = [...doubtsOf(comparison, breakage, unseen), ...distinctDoubts(tests.possible)];

  const reasons = new Map(Object.entries(suppress));
  const ids = new Set(all.map(({ id }) => id));
  const findings = all.filter(({ id }) => !reasons.has(id));
  return {
    ...names,
    findings,
    suppressed: all.flatMap((finding) =>
      reasons.has(finding.id) ? { ...finding, reason: reasons.get(finding.id)! } : [],
    ),
    stale: [...reasons].flatMap(([id, reason]) => (ids.has(id) ? [] : { id, reason, line: lineOf(['suppress', id]) })),
    possible,
    complete: possible.length === 0,
    failed: findings.some(({ severity }) => severity === 'error'),
  };
}
