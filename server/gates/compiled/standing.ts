// Where a package is not installed or a file not generated, new code gets errors that it would not have otherwise, and the
// base has no such error to compare with. Code that was there before is judged by that comparison alone.
import type { Verdict } from '../../checkers/checker.ts';
import { pathOfId } from '../../model/ids.ts';
import { isNotFound } from '../../model/kinds.ts';
import type { BrokenSite } from '../answers.ts';
import type { Comparison } from '../diff/comparison.ts';
import { newFailures } from '../diff/unbound.ts';
import type { Fresh } from './news.ts';

type Standing = 'broken' | 'possible' | 'noise';

export function standing(
  comparison: Comparison,
  verdicts: ReadonlyMap<string, Verdict>,
): (error: Fresh, site: BrokenSite) => Standing {
  const { base, head } = comparison;
  const lacking = new Set(
    [...verdicts].flatMap(([path, { complaints }]) => (complaints.some(({ isAbsence }) => isAbsence) ? path : [])),
  );
  const wasUnknown = (name: string) =>
    base
      .candidates('unboundName', name)
      .some((entry) => entry.openSitesNamed(name).some(({ outcome }) => outcome === 'name not found'));

  return ({ file, start, kind, isAbsence, isVague, isWritten }, { name, symbol }) => {
    if (isAbsence) return 'noise';
    if (!isWritten) return 'broken';
    if (isVague && lacking.size > 0) return 'noise';
    const outcome = newFailures(comparison, file.path).find((site) => site.start === start)?.outcome;
    const isDeclared = head.symbolsNamed(name).length > 0;
    // A global that other code uses too.
    if (kind === 'undefined' && !isDeclared && wasUnknown(name)) return 'noise';
    if (!lacking.has(file.path) && !lacking.has(pathOfId(symbol))) return 'broken';
    // The graph knows where a type has parts that it cannot see.
    const isSeenByBoth =
      kind === 'arity' ||
      kind === 'visibility' ||
      (kind === 'undefined' && isNotFound(outcome) && (outcome !== 'name not found' || isDeclared));
    return isSeenByBoth ? 'broken' : 'possible';
  };
}
