// Which tests reach which symbols. A missed test is the costly error, so this walk is wider than a
// flow: it follows every mention, module-level code, set-up and implicit calls (see outline.ts).
import { is } from '../../frameworks/kit/known.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { cached, NONE, unique } from '../../model/collections.ts';
import { compareText } from '../../model/hash.ts';
import { moduleId, pathOfId } from '../../model/ids.ts';
import { inSteps, type Task } from '../../scheduler/task.ts';
import { faultsOf } from '../doubt/faults.ts';
import { blindSpotsByLanguage } from '../doubt/index.ts';
import { Ledger } from '../doubt/ledger.ts';
import { Subject } from '../doubt/subject.ts';
import { Adjacency } from './adjacency.ts';
import type { ReachingTest } from './answers.ts';
import { examplesByWord } from './examples.ts';
import { guessesAbout, type Gap } from './guesses.ts';
import { Harness } from './harness.ts';
import { heirsOfCases } from './heirs.ts';
import { mixinLinks } from './mixins.ts';
import { networkOf, type Network } from './network.ts';
import { NodeSet } from './node-set.ts';
import { Trait } from './outline.ts';
import { placeOf } from './place.ts';
import { isSupport } from './suites.ts';
import { sharedTask } from '../../scheduler/shared-task.ts';

const NODES_PER_STEP = 512;

export class Reach {
  /** 1 for what a runner starts: test cases, classes that only inherit some, and test files with none that nothing loads. */
  readonly isTest: Uint8Array;
  readonly heirs: Map<number, number[]>;
  private readonly runner: Int32Array;
  private readonly byRunner = new Map<string, Adjacency>();

  constructor(
    graph: Graph,
    readonly network: Network,
    readonly harness: Harness,
  ) {
    this.runner = Int32Array.from(harness.pairs.concat(mixinLinks(graph, network)));
    this.heirs = heirsOfCases(graph, network);
    this.isTest = Uint8Array.from(network.traits, (traits) => (traits & Trait.TestCase ? 1 : 0));
    for (const node of harness.adopted) this.isTest[node] = 1;
    const withCases = new Set(network.files.filter((_, node) => this.isTest[node]));
    const cases = network.links('out', 'cases');
    for (const heir of new Set([...this.heirs.values()].flat())) {
      if (!cases.of(heir).some((each) => this.isTest[each])) this.isTest[heir] = 1;
      withCases.add(network.files[heir]!);
    }
    const loaders = this.steps('in');
    for (const file of harness.files) {
      const module = harness.node(file.module);
      const isLoaded = loaders.some((list) => list.of(module).some((user) => network.files[user] !== module));
      if (!withCases.has(module) && !isLoaded && !isSupport(file)) this.isTest[module] = 1;
    }
  }

  /** The tests that a search has found, each with the position from which it was. It can go on from a position. */
  testsIn({ seen: { nodes } }: Search, found = new Map<number, number>(), start = 0): Map<number, number> {
    for (let position = start; position < nodes.length; position++) {
      const node = nodes[position]!;
      if (this.isTest[node] && !found.has(node)) found.set(node, position);
      for (const heir of this.heirs.get(node) ?? NONE) if (!found.has(heir)) found.set(heir, position);
    }
    return found;
  }

  steps(direction: 'in' | 'out'): Adjacency[] {
    const { network, byRunner, runner } = this;
    const own = cached(byRunner, direction, () => new Adjacency(network.size, [runner], direction === 'in'));
    const relations = ['calls', 'exactCalls', 'uses'] as const;
    return [...relations.map((relation) => network.links(direction, relation)), own];
  }
}

export const reachOf = sharedTask(function* (graph: Graph): Task<Reach> {
  const network = yield* networkOf(graph);
  yield* network.prepare('in', 'calls', 'exactCalls', 'overriders', 'uses', 'types', 'fixtures');
  yield* network.prepare('in', 'bases');
  yield* network.prepare('out', 'cases', 'bases');
  return new Reach(graph, network, yield* new Harness(graph, network).run());
});

/** A breadth-first search from symbols towards tests. */
export class Search {
  readonly seen: NodeSet;
  /** This list and the next follow the order of `seen`. */
  readonly distances: number[] = [];
  /** The position of the node that each was reached from, or -1. */
  private readonly next: number[] = [];
  /** The length of each one's `via`. */
  readonly lengths: number[] = [];
  private readonly bases: Adjacency;

  constructor(private readonly network: Network) {
    this.seen = new NodeSet(network.size);
    this.bases = network.links('in', 'overriders');
  }

  /** Whoever uses a method may run its overriders, so the methods that it overrides come with it. */
  private visit(node: number, next: number, distance: number): void {
    if (!this.seen.add(node)) return;
    const position = this.distances.push(distance) - 1;
    this.next.push(next);
    this.lengths.push(next < 0 ? 0 : this.lengths[next]! + +this.network.is(this.seen.nodes[next]!, Trait.Declared));
    if (this.bases.degree(node) > 0) for (const base of this.bases.of(node)) this.visit(base, position, distance);
  }

  /** `guess` gives the steps that no link stands for. */
  *run(seeds: readonly number[], steps: readonly Adjacency[], guess?: (node: number) => Task<number[]>): Task<this> {
    const { network, distances } = this;
    const found = this.seen.nodes;
    const withTypes = [...steps, network.links('in', 'types')];
    for (const seed of seeds) this.visit(seed, -1, 0);
    for (let index = 0; index < found.length; index++) {
      const node = found[index]!;
      const distance = distances[index]!;
      // Naming a class as a type runs none of its code, so types lead only to a seed.
      const lists = distance === 0 || network.is(node, Trait.PureType) ? withTypes : steps;
      for (const { offsets, targets } of lists) {
        for (let at = offsets[node]!; at < offsets[node + 1]!; at++) this.visit(targets[at]!, index, distance + 1);
      }
      if (guess) for (const user of yield* guess(node)) this.visit(user, index, distance + 1);
      if (index % NODES_PER_STEP === 0) yield;
    }
    return this;
  }

  via(position: number, most = Infinity): string[] {
    const ids: string[] = [];
    for (let at = this.next[position]!; at >= 0 && ids.length < most; at = this.next[at]!) {
      if (this.network.is(this.seen.nodes[at]!, Trait.Declared)) ids.push(this.network.id(this.seen.nodes[at]!));
    }
    return ids;
  }
}

/** A test that uses a member reaches its container. A module stands only for its own statements. */
export function withMembers(graph: Graph, ids: Iterable<string>): Set<string> {
  const all = new Set(ids);
  for (const id of all) {
    if (graph.symbol(id)?.kind !== 'module') for (const member of graph.members(id)) all.add(member.id);
  }
  return all;
}

export const byDistance = (a: Omit<ReachingTest, 'via'>, b: Omit<ReachingTest, 'via'>): number =>
  a.distance - b.distance || compareText(a.file, b.file) || a.line - b.line || compareText(a.id, b.id);

function* describeTests(
  graph: Graph,
  reach: Reach,
  search: Search,
  maxVia?: number,
  except?: Search,
): Task<ReachingTest[]> {
  const tests: ReachingTest[] = [];
  const known = except && reach.testsIn(except);
  for (const [node, position] of reach.testsIn(search)) {
    if (known?.has(node)) continue;
    const via = search.via(position, maxVia);
    const distance = (except ? search.lengths : search.distances)[position]!;
    // Spreading into a literal is many times slower.
    tests.push(Object.assign(placeOf(graph, reach.network.id(node)), { distance, via }));
    yield;
  }
  return tests.toSorted(byDistance);
}

const searchFrom = (graph: Graph, reach: Reach, ids: readonly string[]): Task<Search> =>
  new Search(reach.network).run(reach.network.nodes(withMembers(graph, ids)), reach.steps('in'));

/** The ids of the tests that reach a symbol along edges, nearest first. */
export function* sureTests(graph: Graph, id: string): Task<string[]> {
  const reach = yield* reachOf(graph);
  const search = yield* searchFrom(graph, reach, [id]);
  const tests = Array.from(reach.testsIn(search), ([node, position]) =>
    Object.assign(placeOf(graph, reach.network.id(node)), { distance: search.distances[position]! }),
  );
  return tests.toSorted(byDistance).map((test) => test.id);
}

/** The files that hold a test. */
export function* testFiles(graph: Graph): Task<string[]> {
  const { isTest, network } = yield* reachOf(graph);
  const modules = new Set(network.files.filter((_, node) => isTest[node]));
  return Array.from(modules, (module) => pathOfId(network.id(module))).toSorted(compareText);
}

export interface TestReach {
  tests: ReachingTest[];
  /** Those that only guesses lead to. */
  possible: ReachingTest[];
  gaps: Gap[];
}

/** Why any test may be affected, given the symbols that surely are and those that may be. */
function* gapsAround(graph: Graph, { network, harness }: Reach, sure: Search, wider: Search): Task<Gap[]> {
  const gaps: Gap[] = [];
  const idsOf = ({ seen }: Search) =>
    seen.nodes.filter((node) => network.is(node, Trait.Declared)).map((node) => network.id(node));
  const hasCases = (path: string) => graph.symbolsIn(path).some(({ kind }) => kind === 'test');
  const isLoadedForAny = (path: string) => is('loads', path) && !harness.mocks.has(path) && !hasCases(path);
  for (const path of unique(idsOf(sure).map(pathOfId)).filter(isLoadedForAny)) {
    gaps.push({ doubt: `${path} is affected, and any test may load it`, languages: [graph.file(path)!.family] });
  }
  const ids = (yield* faultsOf(graph)).length > 0 ? idsOf(wider) : [];
  const subjects: Subject[] = [];
  yield* inSteps(ids.length, (index) => subjects.push(new Subject(graph, graph.symbol(ids[index]!)!)));
  for (const [language, spots] of yield* blindSpotsByLanguage(graph, subjects))
    for (const { file, message } of spots)
      gaps.push({ doubt: `${file}: ${message}`, languages: language === undefined ? undefined : [language] });
  return gaps;
}

/** The files whose examples spell the name of something that a search has found. */
function* examplesOn(graph: Graph, network: Network, search: Search): Task<ReachingTest[]> {
  const index = yield* examplesByWord(graph);
  const found = new Map<SourceFile, ReachingTest>();
  for (const [position, node] of index.size > 0 ? search.seen.nodes.entries() : []) {
    const symbol = network.is(node, Trait.TestCode) ? undefined : graph.symbol(network.id(node));
    for (const file of index.get(symbol?.name ?? '') ?? NONE) {
      if (found.has(file) || file.family !== symbol!.decl?.file.family) continue;
      const via = [symbol!.id, ...search.via(position)];
      found.set(file, { ...placeOf(graph, moduleId(file.path)), distance: via.length, via });
    }
    if (position % NODES_PER_STEP === 0) yield;
  }
  return [...found.values()].toSorted(byDistance);
}

/** Returns the guesses of one search, and adds the gaps that it meets to a list. */
function guesser(graph: Graph, network: Network, gaps: Gap[]): (node: number) => Task<number[]> {
  const ledger = new Ledger();
  let isServed = false;
  return function* (node) {
    if (!network.is(node, Trait.Declared) || network.is(node, Trait.TestCase)) return [];
    const guesses = yield* guessesAbout(graph, network.id(node), ledger);
    for (const gap of guesses.gaps) gaps.push(gap);
    const requesters = network.mayRequest(node);
    const isFirstServed = !isServed && (guesses.isLoadedByName || (network.triggers.has(node) && !requesters));
    isServed ||= isFirstServed;
    yield;
    return network.nodes(guesses.users).concat(requesters ?? [], isFirstServed ? network.requesters() : []);
  };
}

/** `guessed` are symbols that may be affected besides. `maxVia` keeps only the start of each test's way. */
export function* testsReaching(
  graph: Graph,
  ids: readonly string[],
  { guessed = [], maxVia }: { guessed?: readonly string[]; maxVia?: number } = {},
): Task<TestReach> {
  const reach = yield* reachOf(graph);
  const { network } = reach;
  const gaps: Gap[] = [];
  const sure = yield* searchFrom(graph, reach, ids);
  const seeds = network.nodes([...withMembers(graph, ids), ...guessed]);
  const wider = yield* new Search(network).run(seeds, reach.steps('in'), guesser(graph, network, gaps));
  return {
    tests: yield* describeTests(graph, reach, sure, maxVia),
    possible: [
      ...(yield* describeTests(graph, reach, wider, maxVia, sure)),
      ...(yield* examplesOn(graph, network, wider)),
    ],
    gaps: [...gaps, ...(yield* gapsAround(graph, reach, sure, wider))],
  };
}

/** The ids of all that `testsReaching` would list, sure or possible. */
export function* testsAround(graph: Graph, ids: readonly string[]): Task<Set<string>> {
  const reach = yield* reachOf(graph);
  const { network } = reach;
  const seeds = network.nodes(withMembers(graph, ids));
  const wider = yield* new Search(network).run(seeds, reach.steps('in'), guesser(graph, network, []));
  const examples = (yield* examplesOn(graph, network, wider)).map(({ id }) => id);
  return new Set([...Array.from(reach.testsIn(wider).keys(), (node) => network.id(node)), ...examples]);
}

/** How many tests `testsReaching` would list, and in how many files. Describing them is most of its cost. */
export function* countTests(graph: Graph, id: string): Task<{ count: number; files: number; surelyNone: boolean }> {
  const reach = yield* reachOf(graph);
  const { network, isTest } = reach;
  const sure = yield* searchFrom(graph, reach, [id]);
  const tests = [...reach.testsIn(sure).keys()];
  if (tests.length > 0)
    return { count: tests.length, files: new Set(tests.map((node) => network.files[node])).size, surelyNone: false };

  const gaps: Gap[] = [];
  const guess = guesser(graph, network, gaps);
  let isPossible = false;
  // One doubt settles it, and guesses are the costly steps.
  const wider = yield* new Search(network).run(
    network.nodes(withMembers(graph, [id])),
    reach.steps('in'),
    function* (node) {
      isPossible ||= isTest[node] === 1 || reach.heirs.has(node) || gaps.length > 0;
      return isPossible ? [] : yield* guess(node);
    },
  );
  isPossible ||= (yield* examplesOn(graph, network, wider)).length > 0;
  const surelyNone = !isPossible && gaps.length === 0 && (yield* gapsAround(graph, reach, sure, wider)).length === 0;
  return { count: 0, files: 0, surelyNone };
}

/** Answers for every symbol, after one walk from all tests, whether `testsReaching` would find a test. */
export const reachedByTests = sharedTask(function* (graph: Graph): Task<(id: string) => boolean> {
  const reach = yield* reachOf(graph);
  const { network } = reach;
  const steps = [...reach.steps('out'), network.links('out', 'overriders')];
  const [types, overriders] = [network.links('out', 'types'), network.links('out', 'overriders')];
  const walked = new Set(reach.heirs.keys());
  const named = new Set<number>();
  reach.isTest.forEach((isTest, node) => isTest && walked.add(node));
  let count = 0;
  for (const node of walked) {
    for (const list of steps) for (const next of list.of(node)) walked.add(next);
    for (const type of types.of(node)) (network.is(type, Trait.PureType) ? walked : named).add(type);
    if (++count % NODES_PER_STEP === 0) yield;
  }
  for (const node of named) for (const each of overriders.of(node)) named.add(each);
  return (id) => network.nodes(withMembers(graph, [id])).some((node) => walked.has(node) || named.has(node));
});
