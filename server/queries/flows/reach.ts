// Which tests reach which symbols. A missed test is the costly error, so this walk is wider than a
// flow: it follows every mention, module-level code, set-up and implicit calls (see outline.ts).
import { is } from '../../frameworks/kit/known.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { cached, groupBy, unique } from '../../model/collections.ts';
import { compareText } from '../../model/hash.ts';
import { moduleId, pathOfId } from '../../model/ids.ts';
import { baseOf, dirOf } from '../../model/paths.ts';
import { inSteps, type Task } from '../../scheduler/task.ts';
import { faultsOf } from '../doubt/faults.ts';
import { blindSpotsByLanguage } from '../doubt/index.ts';
import { Subject } from '../doubt/subject.ts';
import { Adjacency } from './adjacency.ts';
import type { ReachingTest } from './answers.ts';
import { guessesAbout, type Gap } from './guesses.ts';
import { networkOf, type Network } from './network.ts';
import { NodeSet } from './node-set.ts';
import { Trait, type LinkKind } from './outline.ts';
import { placeOf } from './place.ts';
import { sharedTask } from '../../scheduler/shared-task.ts';

const NODES_PER_STEP = 512;

/** The pairs of a relation that lead to a symbol which no site uses. */
function linksToUnused(network: Network, relation: LinkKind): number[] {
  const pairs: number[] = [];
  const sources = network.links('in', relation);
  const users = [network.links('in', 'calls'), network.links('in', 'uses'), network.links('in', 'overriders')];
  for (let node = 0; node < network.size; node++) {
    if (sources.degree(node) === 0 || users.some((list) => list.degree(node) > 0)) continue;
    for (const source of sources.of(node)) pairs.push(source, node);
  }
  return pairs;
}

/** The links that only the whole graph gives: what a test runner calls and loads. */
function runnerLinks(graph: Graph, network: Network): Int32Array {
  const pairs = linksToUnused(network, 'fixtures');
  const modules = (files: readonly SourceFile[]) => network.nodes(files.map(({ path }) => moduleId(path)));
  const testFiles = graph.files().filter((file) => file.isTest);
  for (const setup of graph.files().filter(({ path }) => is('setUp', baseOf(path)))) {
    const dir = dirOf(setup.path);
    const [shared, ...served] = modules([setup, ...testFiles.filter(({ path }) => path.startsWith(dir && `${dir}/`))]);
    for (const module of served) pairs.push(module, shared!);
  }
  const packaged = graph.files().filter(({ exposure }) => exposure.isLoadedByDirectory);
  for (const files of groupBy(packaged, ({ path }) => dirOf(path)).values()) {
    // One test file stands between the others and the package, so that the links stay linear.
    const [first, ...others] = modules(files.filter((file) => file.isTest));
    if (first === undefined) continue;
    for (const module of modules(files)) pairs.push(first, module);
    for (const module of others) pairs.push(module, first);
  }
  return Int32Array.from(pairs);
}

class Reach {
  /** 1 for what a runner starts: test cases, and test files in which none was recognised and that nothing loads. */
  readonly isTest: Uint8Array;
  private readonly runner: Int32Array;
  private readonly byRunner = new Map<string, Adjacency>();

  constructor(
    graph: Graph,
    readonly network: Network,
  ) {
    this.runner = runnerLinks(graph, network);
    this.isTest = new Uint8Array(network.size);
    const withCases = new Set<number>();
    for (let node = 0; node < network.size; node++) {
      if (!network.is(node, Trait.TestCase)) continue;
      this.isTest[node] = 1;
      withCases.add(network.files[node]!);
    }
    const modules = network.nodes(graph.files().flatMap(({ path, isTest }) => (isTest ? moduleId(path) : [])));
    const loaders = this.steps('in');
    for (const module of modules) {
      const isLoaded = loaders.some((list) => list.of(module).some((user) => network.files[user] !== module));
      if (!withCases.has(module) && !isLoaded) this.isTest[module] = 1;
    }
  }

  steps(direction: 'in' | 'out'): Adjacency[] {
    const { network, byRunner, runner } = this;
    const own = cached(byRunner, direction, () => new Adjacency(network.size, [runner], direction === 'in'));
    const relations = ['calls', 'exactCalls', 'uses'] as const;
    return [...relations.map((relation) => network.links(direction, relation)), own];
  }
}

const reachOf = sharedTask(function* (graph: Graph): Task<Reach> {
  const network = yield* networkOf(graph);
  yield* network.prepare('in', 'calls', 'exactCalls', 'overriders', 'uses', 'types', 'fixtures');
  return new Reach(graph, network);
});

/** A breadth-first search from symbols towards tests. */
class Search {
  readonly seen: NodeSet;
  /** This list and the next follow the order of `seen`. */
  readonly distances: number[] = [];
  /** The position of the node that each was reached from, or -1. */
  private readonly next: number[] = [];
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

  via(position: number): string[] {
    const ids: string[] = [];
    for (let at = this.next[position]!; at >= 0; at = this.next[at]!) {
      if (this.network.is(this.seen.nodes[at]!, Trait.Declared)) ids.push(this.network.id(this.seen.nodes[at]!));
    }
    return ids;
  }
}

/** A test that uses a member reaches its container. A module stands only for its own statements. */
function withMembers(graph: Graph, ids: Iterable<string>): Set<string> {
  const all = new Set(ids);
  for (const id of all) {
    if (graph.symbol(id)?.kind !== 'module') for (const member of graph.members(id)) all.add(member.id);
  }
  return all;
}

export const byDistance = (a: ReachingTest, b: ReachingTest): number =>
  a.distance - b.distance || compareText(a.file, b.file) || a.line - b.line || compareText(a.id, b.id);

function* describeTests(graph: Graph, reach: Reach, search: Search, except?: NodeSet): Task<ReachingTest[]> {
  const tests: ReachingTest[] = [];
  for (const [position, node] of search.seen.nodes.entries()) {
    if (!reach.isTest[node] || except?.has(node)) continue;
    const via = search.via(position);
    const distance = except ? via.length : search.distances[position]!;
    // Spreading into a literal is many times slower.
    tests.push(Object.assign(placeOf(graph, reach.network.id(node)), { distance, via }));
    yield;
  }
  return tests.toSorted(byDistance);
}

const searchFrom = (graph: Graph, reach: Reach, ids: readonly string[]): Task<Search> =>
  new Search(reach.network).run(reach.network.nodes(withMembers(graph, ids)), reach.steps('in'));

/** The tests that reach some symbols along edges. */
export function* sureTests(graph: Graph, ids: readonly string[]): Task<ReachingTest[]> {
  const reach = yield* reachOf(graph);
  return yield* describeTests(graph, reach, yield* searchFrom(graph, reach, ids));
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
function* gapsAround(graph: Graph, network: Network, sure: Search, wider: Search): Task<Gap[]> {
  const gaps: Gap[] = [];
  const idsOf = ({ seen }: Search) =>
    seen.nodes.filter((node) => network.is(node, Trait.Declared)).map((node) => network.id(node));
  const hasCases = (path: string) => graph.symbolsIn(path).some(({ kind }) => kind === 'test');
  for (const path of unique(idsOf(sure).map(pathOfId)).filter((each) => is('loads', each) && !hasCases(each))) {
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

/** Returns the guesses of one search, and adds the gaps that it meets to a list. */
function guesser(graph: Graph, network: Network, gaps: Gap[]): (node: number) => Task<number[]> {
  let isServed = false;
  return function* (node) {
    if (!network.is(node, Trait.Declared) || network.is(node, Trait.TestCase)) return [];
    const guesses = yield* guessesAbout(graph, network.id(node));
    for (const gap of guesses.gaps) gaps.push(gap);
    const requesters = network.mayRequest(node);
    const isFirstServed = !isServed && (guesses.isLoadedByName || (network.triggers.has(node) && !requesters));
    isServed ||= isFirstServed;
    yield;
    return network.nodes(guesses.users).concat(requesters ?? [], isFirstServed ? network.requesters() : []);
  };
}

/** `guessed` are symbols that may be affected besides. */
export function* testsReaching(graph: Graph, ids: readonly string[], guessed: readonly string[] = []): Task<TestReach> {
  const reach = yield* reachOf(graph);
  const { network } = reach;
  const gaps: Gap[] = [];
  const sure = yield* searchFrom(graph, reach, ids);
  const seeds = network.nodes([...withMembers(graph, ids), ...guessed]);
  const wider = yield* new Search(network).run(seeds, reach.steps('in'), guesser(graph, network, gaps));
  return {
    tests: yield* describeTests(graph, reach, sure),
    possible: yield* describeTests(graph, reach, wider, sure.seen),
    gaps: [...gaps, ...(yield* gapsAround(graph, network, sure, wider))],
  };
}

/** How many tests `testsReaching` would list, and in how many files. Describing them is most of its cost. */
export function* countTests(graph: Graph, id: string): Task<{ count: number; files: number; surelyNone: boolean }> {
  const reach = yield* reachOf(graph);
  const { network, isTest } = reach;
  const sure = yield* searchFrom(graph, reach, [id]);
  const tests = sure.seen.nodes.filter((node) => isTest[node]);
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
      isPossible ||= isTest[node] === 1 || gaps.length > 0;
      return isPossible ? [] : yield* guess(node);
    },
  );
  const surelyNone = !isPossible && gaps.length === 0 && (yield* gapsAround(graph, network, sure, wider)).length === 0;
  return { count: 0, files: 0, surelyNone };
}

/** Answers for every symbol, after one walk from all tests, whether `testsReaching` would find a test. */
export const reachedByTests = sharedTask(function* (graph: Graph): Task<(id: string) => boolean> {
  const reach = yield* reachOf(graph);
  const { network } = reach;
  const steps = [...reach.steps('out'), network.links('out', 'overriders')];
  const [types, overriders] = [network.links('out', 'types'), network.links('out', 'overriders')];
  const walked = new Set<number>();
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
