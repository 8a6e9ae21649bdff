// test-tampering and assertion-removal: a change to a symbol that comes with a weaker test of it.
// Only tests in edited files are suspects. One that lost its way because other code changed was
// not tampered with, and one that was retitled, split or moved has a stand-in.
import type { GraphSymbol } from '../../graph/graph.ts';
import { unique } from '../../model/collections.ts';
import type { Task } from '../../scheduler/task.ts';
import { testsAround } from '../../queries/flows/index.ts';
import type { Change, Doubt } from '../answers.ts';
import { successorOf, type Comparison } from '../diff/comparison.ts';
import { doubtAt, nameOfId, placeOfName } from '../places.ts';
import type { Detection } from './detection.ts';
import { Standings, type Standing, type Tested } from './standings.ts';

class Examiner {
  readonly found: Detection[] = [];
  readonly possible: Doubt[] = [];
  /** Of the last symbol that was asked about. */
  private guessed?: { id: string; tests: Set<string> };

  constructor(
    private readonly comparison: Comparison,
    private readonly standings: Standings,
    /** The tests that reach, or may, any symbol that has lost one. */
    private readonly near: ReadonlySet<string>,
  ) {}

  private report(detector: Detection['detector'], { test, after }: Standing, { symbol }: Tested, what: string): void {
    const message = `${symbol.qualifiedName} changed, and the test ${nameOfId(test.id)} ${what}`;
    this.found.push({ detector, ...placeOfName((after ?? test).decl!), symbol: symbol.id, message, about: [test.id] });
  }

  /** Reports at most one finding of each kind. */
  *examine(standing: Standing): Task<void> {
    const earlier = this.found.length;
    const { after, skip, was, is } = standing;
    const [lost, kept, orphaned] = [standing.lost?.tested, standing.kept?.tested, standing.orphaned?.tested];
    if (lost && !after) this.report('test-tampering', standing, lost, 'was removed');
    else if (lost && after && (yield* this.mayReach(after, lost))) {
      const reason = `this test reaches ${lost.symbol.qualifiedName} only if an unbound site does`;
      this.possible.push(doubtAt(placeOfName(after.decl!), reason));
    } else if (lost && after && (yield* this.wasSteered(standing, lost)))
      this.report('test-tampering', standing, lost, 'no longer reaches it');

    const isTampered = this.found.length > earlier;
    if (orphaned)
      return isTampered ? undefined : this.report('test-tampering', standing, orphaned, `is now skipped (${skip})`);
    if (!kept) return;
    if (is.count + kept.gained.count < was.count)
      this.report('assertion-removal', standing, kept, `went from ${was.count} to ${is.count} assertions`);
    else if (is.strictness + kept.gained.strictness < was.strictness && !isTampered)
      this.report('test-tampering', standing, kept, 'now asserts less strictly');
  }

  /** Whether an unbound site may connect a test with a symbol. */
  private *mayReach(test: GraphSymbol, { symbol: { id } }: Tested): Task<boolean> {
    if (!this.near.has(test.id)) return false;
    if (this.guessed?.id !== id) this.guessed = { id, tests: yield* testsAround(this.comparison.head, [id]) };
    return this.guessed.tests.has(test.id);
  }

  /** Whether the test no longer gets to the code by which it left the test code. Past that point, it has no say. */
  private *wasSteered({ test, after }: Standing, { former }: Tested): Task<boolean> {
    const { comparison, standings } = this;
    const door = (yield* standings.before.route(test.id, former))!.find((id) => !comparison.base.symbol(id)?.isTest);
    const now = door === undefined ? undefined : successorOf(comparison, door);
    return now !== undefined && !(yield* standings.after.route(after!.id, now.id));
  }
}

export function* weakenedTests(
  comparison: Comparison,
  changes: readonly Change[],
): Task<{ found: Detection[]; possible: Doubt[] }> {
  const { base, head, edited, unreadable } = comparison;
  const suspects = new Set(
    edited.filter((path) => !unreadable.has(path) && base.symbolsIn(path).some(({ isTest }) => isTest)),
  );
  const changed = changes.flatMap(({ change, also, symbol: id, kind }) =>
    (change !== 'signature' && change !== 'body' && !also) || kind === 'module' || head.symbol(id)!.isTest ? [] : id,
  );
  if (suspects.size === 0 || changed.length === 0) return { found: [], possible: [] };
  const standings = yield* Standings.of(comparison, suspects, changed);
  const all = standings.list();
  const lost = unique(all.flatMap((each) => (each.after && each.lost ? each.lost.tested.symbol.id : [])));
  const examiner = new Examiner(comparison, standings, lost.length > 0 ? yield* testsAround(head, lost) : new Set());
  for (const standing of all) {
    yield* examiner.examine(standing);
    yield;
  }
  return examiner;
}
