// How each test of an edited file stands to the changed symbols that it reached in the base. A test may reach all of
// them, so it keeps only the nearest one that each kind of finding could be about.
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import { pathOfId } from '../../model/ids.ts';
import type { Task } from '../../scheduler/task.ts';
import { symbolsInside } from '../../queries/consumers.ts';
import { Coverage, skipsOf } from '../../queries/flows/index.ts';
import { batchesOf, eachIn, firstIn } from '../../queries/flows/waves.ts';
import { predecessorOf, successorOf, type Comparison } from '../diff/comparison.ts';

interface Assertions {
  count: number;
  strictness: number;
}

/** A changed symbol. */
export interface Tested {
  symbol: GraphSymbol;
  /** Its id in the base. */
  former: string;
  /** Its place among the changes. */
  order: number;
  /** Those of its newcomers: the tests that reach it now and did not before, and that run. */
  gained: Assertions;
}

interface Nearest {
  tested: Tested;
  distance: number;
}

export interface Standing {
  test: GraphSymbol;
  after: GraphSymbol | undefined;
  /** What newly keeps it from running. */
  skip: string | undefined;
  was: Assertions;
  is: Assertions;
  /** One that it no longer reaches, and that has no newcomer. */
  lost?: Nearest;
  /** If it asserts less: one that it still reaches. */
  kept?: Nearest;
  /** If it has a `skip`: one that it still reaches, and that has no newcomer. */
  orphaned?: Nearest;
}

const KINDS = ['lost', 'kept', 'orphaned'] as const;

/** Those of the test, and of the test code that it calls, so that moving some into a helper loses none. */
function* assertionsOf(graph: Graph, id: string): Task<Assertions> {
  const total = { count: 0, strictness: 0 };
  const ids = new Set([id, ...(yield* symbolsInside(graph, id)).map(({ symbol }) => symbol.id)]);
  const helpers = [...ids].flatMap((each) =>
    graph.outgoing(each).flatMap(({ kind, to }) => (kind === 'calls' && graph.symbol(to)?.isTest ? to : [])),
  );
  for (const { assertions, strictness } of [...ids, ...helpers].flatMap((each) => graph.declarations(each))) {
    total.count += assertions;
    total.strictness += strictness;
  }
  return total;
}

export class Standings {
  /** By node of the base; undefined for a test that is no suspect. */
  private readonly standings = new Map<number, Standing | undefined>();
  /** By node of the head; undefined for a test that does not run. */
  private readonly newcomers = new Map<number, Assertions | undefined>();

  private constructor(
    private readonly comparison: Comparison,
    private readonly suspects: ReadonlySet<string>,
    readonly before: Coverage,
    readonly after: Coverage,
  ) {}

  /** `suspects` are the paths whose tests count, and `changed` are ids in the head. */
  static *of(comparison: Comparison, suspects: ReadonlySet<string>, changed: readonly string[]): Task<Standings> {
    const { base, head } = comparison;
    const standings = new Standings(comparison, suspects, yield* Coverage.of(base), yield* Coverage.of(head));
    const all = changed.map((id, order) => ({
      symbol: head.symbol(id)!,
      former: predecessorOf(comparison, id)!.id,
      order,
      gained: { count: 0, strictness: 0 },
    }));
    for (const batch of batchesOf(all)) yield* standings.add(batch);
    return standings;
  }

  /** The tests that have lost one symbol stand together. */
  list(): Standing[] {
    const orderOf = ({ lost }: Standing) => lost?.tested.order ?? -1;
    return [...this.standings.values()].flatMap((each) => each ?? []).toSorted((a, b) => orderOf(a) - orderOf(b));
  }

  private *standingOf(id: string): Task<Standing> {
    const { base, head } = this.comparison;
    const after = successorOf(this.comparison, id);
    const former = skipsOf(base, id);
    const skip = after && skipsOf(head, after.id).find((each) => !former.includes(each));
    const was = yield* assertionsOf(base, id);
    return { test: base.symbol(id)!, after, skip, was, is: after ? yield* assertionsOf(head, after.id) : was };
  }

  /** Credits the symbols with their newcomers, and returns the mask of those that have one. */
  private *welcome(batch: readonly Tested[]): Task<number> {
    const { before, after, newcomers } = this;
    const { head, backward } = this.comparison;
    let joined = 0;
    for (const node of after.tests.nodes) {
      const id = after.id(node);
      const fresh = after.tests.masks[node]! & ~before.maskOf(backward.get(id) ?? id);
      if (fresh === 0) continue;
      if (!newcomers.has(node))
        newcomers.set(node, skipsOf(head, id).length > 0 ? undefined : yield* assertionsOf(head, id));
      const assertions = newcomers.get(node);
      if (!assertions) continue;
      joined |= fresh;
      eachIn(fresh, (at) => {
        batch[at]!.gained.count += assertions.count;
        batch[at]!.gained.strictness += assertions.strictness;
      });
    }
    return joined;
  }

  private *add(batch: readonly Tested[]): Task<void> {
    const { before, after, standings } = this;
    yield* before.search(batch.map(({ former }) => former));
    yield* after.search(batch.map(({ symbol }) => symbol.id));
    const alone = ~(yield* this.welcome(batch));
    const wanted = new Map<number, number[]>();
    for (const node of before.tests.nodes) {
      const id = before.id(node);
      if (!standings.has(node))
        standings.set(node, this.suspects.has(pathOfId(id)) ? yield* this.standingOf(id) : undefined);
      const standing = standings.get(node);
      if (!standing) continue;
      const { was, is, skip } = standing;
      const [reached, reaches] = [before.tests.masks[node]!, after.maskOf(standing.after?.id)];
      const kept = reached & reaches;
      const isWeaker = is.count < was.count || is.strictness < was.strictness;
      const masks = [reached & ~reaches & alone, isWeaker ? kept : 0, skip ? kept & alone : 0];
      if (masks.some((mask) => mask !== 0)) wanted.set(node, masks);
    }
    if (wanted.size === 0) return;
    before.replay((node, arrived, distance) => {
      wanted.get(node)?.forEach((mask, kind) => {
        if ((mask & arrived) === 0) return;
        const [standing, tested] = [standings.get(node)!, batch[firstIn(mask & arrived)]!];
        const best = standing[KINDS[kind]!];
        if (!best || (distance - best.distance || tested.order - best.tested.order) < 0)
          standing[KINDS[kind]!] = { tested, distance };
      });
    });
  }
}
