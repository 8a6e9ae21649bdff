// Which tests reach which symbols. A missed test is the costly error, so this walk is wider than a
// flow: it follows every mention, module-level code, set-up and implicit calls (see outline.ts).
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { groupBy } from '../../model/collections.ts';
import { compareText } from '../../model/hash.ts';
import { moduleId } from '../../model/ids.ts';
import { baseOf, dirOf } from '../../model/paths.ts';
import type { Task } from '../../model/task.ts';
import { Adjacency } from './adjacency.ts';
import type { ReachingTest, TestReach } from './answers.ts';
import { networkOf, type Network } from './network.ts';
import { NodeSet } from './node-set.ts';
import { Trait, type Relation } from './outline.ts';
import { placeOf } from './place.ts';
import { sharedTask } from './shared-task.ts';

/** Set-up that a runner loads for every test in and below its directory. */
const SHARED_SETUP = /^(conftest\.py|setupTests\.\w+|(jest|vitest)[.-]setup\.\w+)$/;
/** Files whose initializers all run, `TestMain` too, before any test in their directory. */
const LOADED_BY_DIRECTORY = /\.go$/;
const NODES_PER_STEP = 512;

/** The pairs of a relation that lead to a symbol which no site uses. */
function linksToUnused(network: Network, relation: Relation): number[] {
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
  for (const setup of graph.files().filter(({ path }) => SHARED_SETUP.test(baseOf(path)))) {
    const dir = dirOf(setup.path);
    const [shared, ...served] = modules([setup, ...testFiles.filter(({ path }) => path.startsWith(dir && `${dir}/`))]);
    for (const module of served) pairs.push(module, shared!);
  }
  const packaged = graph.files().filter(({ path }) => LOADED_BY_DIRECTORY.test(path));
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
  readonly network: Network;
  /** 1 for what a runner starts: test cases, and test files in which none was recognised and that nothing loads. */
  readonly isTest: Uint8Array;
  /** Incoming links that stand for what could not be bound. */
  readonly guesses: Adjacency[];
  private readonly runner: Int32Array;
  private readonly byRunner = new Map<string, Adjacency>();

  constructor(graph: Graph, network: Network) {
    this.network = network;
    this.runner = runnerLinks(graph, network);
    const computed = Int32Array.from(linksToUnused(network, 'computed'));
    this.guesses = [network.links('in', 'guesses'), new Adjacency(network.size, [computed], true)];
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
    const { network, byRunner } = this;
    if (!byRunner.has(direction))
      byRunner.set(direction, new Adjacency(network.size, [this.runner], direction === 'in'));
    const relations = ['calls', 'exactCalls', 'uses'] as const;
    return [...relations.map((relation) => network.links(direction, relation)), byRunner.get(direction)!];
  }
}

const reachOf = sharedTask(function* (graph: Graph): Task<Reach> {
  const network = yield* networkOf(graph);
  yield* network.prepare('in', 'calls', 'exactCalls', 'overriders', 'uses', 'types', 'guesses', 'fixtures', 'computed');
  return new Reach(graph, network);
});

/** A breadth-first search from symbols towards tests. */
class Search {
  /** In the order they were found in. The next two lists follow it. */
  readonly found: number[] = [];
  readonly distances: number[] = [];
  /** The position of the node that each was reached from, or -1. */
  private readonly next: number[] = [];
  readonly seen: NodeSet;
  private readonly network: Network;
  private readonly bases: Adjacency;

  constructor(network: Network) {
    this.network = network;
    this.seen = new NodeSet(network.size);
    this.bases = network.links('in', 'overriders');
  }

  /** Whoever uses a method may run its overriders, so the methods that it overrides come with it. */
  private visit(node: number, next: number, distance: number): void {
    if (!this.seen.add(node)) return;
    const position = this.found.push(node) - 1;
    this.distances.push(distance);
    this.next.push(next);
    if (this.bases.degree(node) > 0) for (const base of this.bases.of(node)) this.visit(base, position, distance);
  }

  *run(seeds: readonly number[], steps: readonly Adjacency[]): Task<this> {
    const { network, distances, found } = this;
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
      if (index % NODES_PER_STEP === 0) yield;
    }
    return this;
  }

  via(position: number): string[] {
    const ids: string[] = [];
    for (let at = this.next[position]!; at >= 0; at = this.next[at]!) {
      if (this.network.is(this.found[at]!, Trait.Declared)) ids.push(this.network.id(this.found[at]!));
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

const blindFiles = sharedTask(function* (graph: Graph): Task<{ path: string; language?: string; why: string }[]> {
  const found = [];
  for (const { path, input, source } of graph.entries.values()) {
    if (input.kind === 'skipped') found.push({ path, why: `was skipped: ${input.reason}` });
    else if (source?.facts.damage.length) found.push({ path, language: source.language, why: 'has syntax errors' });
    yield;
  }
  return found.toSorted((a, b) => compareText(a.path, b.path));
});

export function* testsReaching(graph: Graph, ids: readonly string[]): Task<TestReach> {
  const reach = yield* reachOf(graph);
  const { network } = reach;
  const seeds = network.nodes(withMembers(graph, ids));
  const steps = reach.steps('in');
  const sure = yield* new Search(network).run(seeds, steps);
  const guessed = yield* new Search(network).run(seeds, [...steps, ...reach.guesses]);

  function* list(search: Search, wanted: (node: number) => boolean): Task<ReachingTest[]> {
    const tests: ReachingTest[] = [];
    for (const [position, node] of search.found.entries()) {
      if (!reach.isTest[node] || !wanted(node)) continue;
      const via = search.via(position);
      const distance = search === sure ? sure.distances[position]! : via.length;
      // Spreading into a literal is many times slower.
      tests.push(Object.assign(placeOf(graph, network.id(node)), { distance, via }));
      yield;
    }
    return tests.toSorted(byDistance);
  }
  const tests = yield* list(sure, () => true);
  const possible = yield* list(guessed, (node) => !sure.seen.has(node));

  const guesses = network.links('in', 'guesses');
  const isSpelled = (node: number) => guesses.of(node).some((name) => guesses.degree(name) > 0);
  const isDoubtful = possible.length > 0 || network.nodes(ids).some(isSpelled);
  const doubts = isDoubtful ? ['sites that could not be bound may lead to more tests'] : [];
  const languages = new Set(ids.map((id) => graph.symbol(id)?.decl?.file.language));
  for (const { path, language, why } of seeds.length > 0 ? yield* blindFiles(graph) : []) {
    if (language === undefined || languages.has(language)) doubts.push(`${path} ${why}`);
  }
  return { tests, possible, complete: doubts.length === 0, doubts };
}

/** How many tests `testsReaching` would list, and in how many files. Describing them is most of its cost. */
export function* countTests(graph: Graph, id: string): Task<{ count: number; files: number; surelyNone: boolean }> {
  const reach = yield* reachOf(graph);
  const { network } = reach;
  const { found } = yield* new Search(network).run(network.nodes(withMembers(graph, [id])), reach.steps('in'));
  const tests = found.filter((node) => reach.isTest[node]);
  const surelyNone = tests.length === 0 && (yield* testsReaching(graph, [id])).complete;
  return { count: tests.length, files: new Set(tests.map((node) => network.files[node])).size, surelyNone };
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
