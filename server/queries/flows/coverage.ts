// Which tests reach each of many symbols, without describing any. `sureTests` gives the same tests for one symbol.
import type { Graph } from '../../graph/graph.ts';
import { NONE } from '../../model/collections.ts';
import type { Task } from '../../scheduler/task.ts';
import { Trait } from './outline.ts';
import { reachOf, Search, withMembers, type Reach } from './reach.ts';
import { Marks, Waves, type Visitor } from './waves.ts';

export class Coverage {
  /** Of the last `search`: which of its symbols each test reaches. */
  readonly tests: Marks;
  private readonly waves: Waves;
  /** The search for a route that was last asked for, as far as it has had to go. */
  private trail?: { id: string; search: Search; task: Task<unknown>; tests: Map<number, number>; read: number };

  private constructor(
    private readonly graph: Graph,
    private readonly reach: Reach,
  ) {
    const { network } = reach;
    this.tests = new Marks(network.size);
    this.waves = new Waves(network.size, network.links('in', 'overriders'));
  }

  static *of(graph: Graph): Task<Coverage> {
    return new Coverage(graph, yield* reachOf(graph));
  }

  id(test: number): string {
    return this.reach.network.id(test);
  }

  /** Which symbols of the last search a test reaches. */
  maskOf(id: string | undefined): number {
    return id === undefined ? 0 : (this.tests.masks[this.reach.network.catalog.find(id) ?? -1] ?? 0);
  }

  private seeds(id: string): number[] {
    return this.reach.network.nodes(withMembers(this.graph, [id]));
  }

  /** Takes one of `batchesOf`. */
  *search(ids: readonly string[]): Task<void> {
    const { waves, tests } = this;
    const { network, isTest, heirs } = this.reach;
    const [steps, types] = [this.reach.steps('in'), network.links('in', 'types')];
    waves.clear();
    tests.clear();
    ids.forEach((id, at) => this.seeds(id).forEach((node) => waves.add(node, 1 << at)));
    yield* waves.spread((node, mask, depth) => {
      for (let at = 0; at < steps.length; at++) waves.follow(steps[at]!, node, mask);
      if (depth === 0 || network.is(node, Trait.PureType)) waves.follow(types, node, mask);
    });
    for (const node of waves.seen.nodes) {
      if (isTest[node]) tests.add(node, waves.seen.masks[node]!);
      for (const heir of heirs.get(node) ?? NONE) tests.add(heir, waves.seen.masks[node]!);
    }
  }

  /** Visits the tests of the last search, with their distance from some of its symbols. The least comes first. */
  replay(visit: Visitor): void {
    const { isTest, heirs } = this.reach;
    this.waves.replay((node, mask, distance) => {
      if (isTest[node]) visit(node, mask, distance);
      if (heirs.size > 0) for (const heir of heirs.get(node) ?? NONE) visit(heir, mask, distance);
    });
  }

  /** The symbols by which a test gets to one; undefined if it does not. Ask about one symbol after another. */
  *route(test: string, id: string): Task<string[] | undefined> {
    const { reach } = this;
    if (this.trail?.id !== id) {
      const search = new Search(reach.network);
      this.trail = { id, search, task: search.run(this.seeds(id), reach.steps('in')), tests: new Map(), read: 0 };
    }
    const { trail } = this;
    const goal = reach.network.catalog.find(test) ?? -1;
    for (let isOver = false; !trail.tests.has(goal); yield) {
      if (isOver) return undefined;
      isOver = trail.task.next().done!;
      reach.testsIn(trail.search, trail.tests, trail.read);
      trail.read = trail.search.seen.nodes.length;
    }
    return trail.search.via(trail.tests.get(goal)!);
  }
}
