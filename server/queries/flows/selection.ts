// The answer of `tests`: for one symbol, or for everything that differs between two graphs.
import type { Graph } from '../../graph/graph.ts';
import { unique } from '../../model/collections.ts';
import { baseOf, CONFIG_FILE } from '../../model/paths.ts';
import type { Task } from '../../model/task.ts';
import type { ReachingTest, TestReach, TestsAnswer } from './answers.ts';
import { placeOf } from './place.ts';
import { byDistance, reachedByTests, testsReaching } from './reach.ts';

/** Files that no test is expected to read. */
const PROSE = /\.(md|rst|adoc)$|^(README|LICEN[CS]E|CHANGELOG|AUTHORS|NOTICE|CODEOWNERS)|^\.(git\w+|editorconfig)$/;

export interface Difference {
  base: Graph;
  head: Graph;
  files: readonly string[];
  changes: readonly { symbol: string }[];
}

function* answer(graph: Graph, ids: readonly string[], reach: TestReach): Task<TestsAnswer> {
  const isReached = yield* reachedByTests(graph);
  const targets = ids.map((id) => placeOf(graph, id));
  return {
    targets,
    tests: reach.tests,
    total: reach.tests.length,
    possible: reach.possible,
    files: unique([...reach.tests, ...reach.possible].map(({ file }) => file)),
    unreached: targets.filter(({ id, kind }) => kind !== 'module' && !graph.symbol(id)!.isTest && !isReached(id)),
    complete: reach.complete,
    doubts: reach.doubts,
  };
}

/** A module stands for its whole file. */
export function* testsOfSymbol(graph: Graph, id: string): Task<TestsAnswer> {
  const { kind, decl } = graph.symbol(id)!;
  const ids = kind === 'module' ? graph.symbolsIn(decl!.file.path).map((symbol) => symbol.id) : [id];
  return yield* answer(graph, ids, yield* testsReaching(graph, ids));
}

/** Each test once, at its least distance. */
function nearest(tests: readonly ReachingTest[], except: ReadonlySet<string> = new Set()): ReachingTest[] {
  const seen = new Set(except);
  return tests.toSorted(byDistance).filter(({ id }) => !seen.has(id) && seen.add(id));
}

export function* testsOfChange({ base, head, files, changes }: Difference): Task<TestsAnswer> {
  const changed = unique(changes.map(({ symbol }) => symbol)).filter((id) => head.symbol(id));
  const now = yield* testsReaching(head, changed);

  // A site that was left behind by a removal, a rename or a move leads to its old target only in the base.
  const gone = files.flatMap((path) => base.symbolsIn(path).flatMap(({ id }) => (head.symbol(id) ? [] : id)));
  const before = gone.length > 0 ? yield* testsReaching(base, gone) : undefined;
  const surviving = (tests: readonly ReachingTest[] = []) =>
    tests.flatMap((test) => (head.symbol(test.id) ? { ...test, ...placeOf(head, test.id) } : []));

  const tests = nearest([...now.tests, ...surviving(before?.tests)]);
  const possible = nearest([...now.possible, ...surviving(before?.possible)], new Set(tests.map(({ id }) => id)));
  const isSource = (path: string) => head.file(path) ?? (!head.entries.has(path) && base.file(path));
  const opaque = files.filter((path) => !isSource(path) && path !== CONFIG_FILE && !PROSE.test(baseOf(path)));
  const doubts = unique([
    ...now.doubts,
    ...(before?.doubts ?? []),
    ...opaque.map((path) => `${path} changed, and is no source that knockon reads`),
  ]);
  return yield* answer(head, changed, { tests, possible, complete: doubts.length === 0, doubts });
}
