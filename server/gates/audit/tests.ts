// test-tampering and assertion-removal: a change to a symbol that comes with a weaker test of it.
// Only tests in edited files are suspects. One that lost its way because other code changed was
// not tampered with, and one that was retitled, split or moved has a stand-in.
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import { append } from '../../model/collections.ts';
import { pathOfId } from '../../model/ids.ts';
import type { Task } from '../../scheduler/task.ts';
import { symbolsInside } from '../../queries/consumers.ts';
import { skipsOf, sureTests, testsReaching } from '../../queries/flows/index.ts';
import type { Change, Doubt } from '../answers.ts';
import { predecessorOf, successorOf, type Comparison } from '../diff/comparison.ts';
import { doubtAt, nameOfId, placeOfName } from '../places.ts';
import type { Detection } from './detection.ts';

/** How the tests of one changed symbol stand in the head. */
interface Coverage {
  symbol: GraphSymbol;
  reaching: Set<string>;
  /** The tests that only an unbound site may connect with it. */
  possible: Set<string>;
  /** The tests that reach it now and did not before, and that run. */
  newcomers: string[];
  /** How one of its tests got to it in the base. */
  via: string[];
}

/** Those of the test, and of the test code that it calls, so that moving some into a helper loses none. */
function* assertionsOf(graph: Graph, tests: readonly string[]): Task<{ count: number; strictness: number }> {
  const total = { count: 0, strictness: 0 };
  for (const id of tests) {
    const ids = new Set([id, ...(yield* symbolsInside(graph, id)).map(({ symbol }) => symbol.id)]);
    const helpers = [...ids].flatMap((each) =>
      graph.outgoing(each).flatMap(({ kind, to }) => (kind === 'calls' && graph.symbol(to)?.isTest ? to : [])),
    );
    for (const { assertions, strictness } of [...ids, ...helpers].flatMap((each) => graph.declarations(each))) {
      total.count += assertions;
      total.strictness += strictness;
    }
  }
  return total;
}

class Examiner {
  readonly found: Detection[] = [];
  readonly possible: Doubt[] = [];

  constructor(private readonly comparison: Comparison) {}

  private report(detector: Detection['detector'], test: GraphSymbol, { symbol }: Coverage, what: string): void {
    const after = successorOf(this.comparison, test.id);
    const message = `${symbol.qualifiedName} changed, and the test ${nameOfId(test.id)} ${what}`;
    this.found.push({ detector, ...placeOfName((after ?? test).decl!), symbol: symbol.id, message, about: [test.id] });
  }

  /** Reports at most one finding of each kind. `coverages` come nearest first. */
  *examine(test: GraphSymbol, coverages: readonly Coverage[]): Task<void> {
    const { comparison } = this;
    const earlier = this.found.length;
    const after = successorOf(comparison, test.id);
    const lost = coverages.find(
      ({ reaching, newcomers }) => !(after && reaching.has(after.id)) && newcomers.length === 0,
    );
    if (lost && !after) this.report('test-tampering', test, lost, 'was removed');
    else if (lost && after && lost.possible.has(after.id)) {
      const reason = `this test reaches ${lost.symbol.qualifiedName} only if an unbound site does`;
      this.possible.push(doubtAt(placeOfName(after.decl!), reason));
    } else if (lost && after && (yield* this.wasSteered(after, lost)))
      this.report('test-tampering', test, lost, 'no longer reaches it');

    const kept = after && coverages.find(({ reaching }) => reaching.has(after.id));
    if (!kept) return;
    const isTampered = this.found.length > earlier;
    const former = skipsOf(comparison.base, test.id);
    const skip = skipsOf(comparison.head, after.id).find((each) => !former.includes(each));
    const orphaned = coverages.find(({ reaching, newcomers }) => reaching.has(after.id) && newcomers.length === 0);
    if (skip && orphaned)
      return isTampered ? undefined : this.report('test-tampering', test, orphaned, `is now skipped (${skip})`);

    const [was, is] = [
      yield* assertionsOf(comparison.base, [test.id]),
      yield* assertionsOf(comparison.head, [after.id]),
    ];
    const moved = yield* assertionsOf(
      comparison.head,
      is.count < was.count || is.strictness < was.strictness ? kept.newcomers : [],
    );
    if (is.count + moved.count < was.count)
      this.report('assertion-removal', test, kept, `went from ${was.count} to ${is.count} assertions`);
    else if (is.strictness + moved.strictness < was.strictness && !isTampered)
      this.report('test-tampering', test, kept, 'now asserts less strictly');
  }

  /** Whether the test no longer gets to the code by which it left the test code. Past that point, it has no say. */
  private *wasSteered(test: GraphSymbol, { via }: Coverage): Task<boolean> {
    const { base, head } = this.comparison;
    const door = via.find((id) => !base.symbol(id)?.isTest);
    const now = door === undefined ? undefined : successorOf(this.comparison, door);
    return now !== undefined && !(yield* sureTests(head, [now.id])).some(({ id }) => id === test.id);
  }
}

export function* weakenedTests(
  comparison: Comparison,
  changes: readonly Change[],
): Task<{ found: Detection[]; possible: Doubt[] }> {
  const { base, head, edited, forward, unreadable } = comparison;
  const examiner = new Examiner(comparison);
  const suspects = new Set(
    edited.filter((path) => !unreadable.has(path) && base.symbolsIn(path).some(({ isTest }) => isTest)),
  );
  const tested = new Map<string, { distance: number; coverage: Coverage }[]>();
  for (const { change, also, symbol: id, kind } of suspects.size > 0 ? changes : []) {
    if ((change !== 'signature' && change !== 'body' && !also) || kind === 'module') continue;
    const symbol = head.symbol(id)!;
    if (symbol.isTest) continue;
    const before = yield* sureTests(base, [predecessorOf(comparison, id)!.id]);
    const after = yield* testsReaching(head, [id]);
    const former = new Set(before.map((test) => forward.get(test.id) ?? test.id));
    const coverage = {
      symbol,
      reaching: new Set(after.tests.map((test) => test.id)),
      possible: new Set(after.possible.map((test) => test.id)),
      newcomers: after.tests.flatMap((test) =>
        former.has(test.id) || skipsOf(head, test.id).length > 0 ? [] : test.id,
      ),
    };
    for (const test of before)
      if (suspects.has(pathOfId(test.id)))
        append(tested, test.id, { distance: test.distance, coverage: { ...coverage, via: test.via } });
  }
  for (const [id, reached] of tested) {
    const nearestFirst = reached.toSorted((a, b) => a.distance - b.distance);
    yield* examiner.examine(
      base.symbol(id)!,
      nearestFirst.map(({ coverage }) => coverage),
    );
  }
  return examiner;
}
