// The answer of `tests`: for one symbol, or for everything that differs between two graphs.
import type { Sources } from '../../frameworks/kit/suites.ts';
import { isTestData } from '../../graph/formats.ts';
import type { Graph } from '../../graph/graph.ts';
import { unique, uniqueBy } from '../../model/collections.ts';
import { moduleId } from '../../model/ids.ts';
import { CONFIG_FILE } from '../../model/paths.ts';
import type { Task } from '../../scheduler/task.ts';
import { changedFiles, isInert, unreadReason, type ChangedFile, type Difference } from '../doubt/changed-files.ts';
import { importersOf, mentionsOfFile } from '../doubt/paths.ts';
import type { ReachingTest, TestsAnswer } from './answers.ts';
import { examplesIn } from './examples.ts';
import { follow, type Gap } from './guesses.ts';
import { placeOf } from './place.ts';
import { byDistance, reachedByTests, testFiles, testsReaching, type TestReach } from './reach.ts';
import { sourcesOf, SUITES } from './suites.ts';

function* answer(graph: Graph, ids: readonly string[], { tests, possible, gaps }: TestReach): Task<TestsAnswer> {
  const isReached = yield* reachedByTests(graph);
  const targets = ids.map((id) => placeOf(graph, id));
  const isInGap = (path: string) => gaps.some(({ languages }) => languages?.includes(graph.file(path)!.family) ?? true);
  const widened = gaps.length > 0 ? (yield* testFiles(graph)).filter(isInGap) : [];
  const doubts = unique(gaps.map(({ doubt }) => doubt));
  if (possible.length > 0) doubts.push('code that could not be bound may lead to more tests');
  return {
    targets,
    tests,
    total: tests.length,
    possible,
    possibleTotal: possible.length,
    files: unique([...[...tests, ...possible].map(({ file }) => file), ...widened]),
    unreached: targets.filter(({ id, kind }) => kind !== 'module' && !graph.symbol(id)!.isTest && !isReached(id)),
    complete: doubts.length === 0,
    doubts,
  };
}

/** A module stands for its whole file. */
export function* testsOfSymbol(
  graph: Graph,
  id: string,
  outside: readonly Gap[] = [],
  maxVia?: number,
): Task<TestsAnswer> {
  const { kind, decl } = graph.symbol(id)!;
  const ids = kind === 'module' ? graph.symbolsIn(decl!.file.path).map((symbol) => symbol.id) : [id];
  const reach = yield* testsReaching(graph, ids, { maxVia });
  return yield* answer(graph, ids, { ...reach, gaps: [...reach.gaps, ...outside] });
}

/** Each test once, at its least distance. */
function nearest(tests: readonly ReachingTest[], except: ReadonlySet<string> = new Set()): ReachingTest[] {
  return uniqueBy(tests.toSorted(byDistance), ({ id }) => id).filter(({ id }) => !except.has(id));
}

/** Who depends on a changed file that is no source. */
interface Readers {
  /** The modules that import it. */
  sure: string[];
  guessed: string[];
  gaps: Gap[];
}

/** What has a file built in, and the test that a snapshot is of. */
function knownReaders(graph: Graph, sources: Sources, path: string): string[] {
  return SUITES.flatMap(({ readersOf: find }) => find?.(path, sources) ?? []).map(
    (reader) => graph.symbolsIn(reader.path).find(({ name }) => name === reader.name)?.id ?? moduleId(reader.path),
  );
}

function readersOf({ base, head }: Difference, file: ChangedFile, known: readonly string[]): Readers {
  const { path, role, format, change } = file;
  const importers = importersOf(change === 'removed' ? base : head, path);
  const sure = importers.map(({ entry }) => moduleId(entry.path));
  const { users, gaps } = follow(head, mentionsOfFile(head, path), { what: path, path });
  const isPassive = isInert(file) || (format.nature === 'media' && !isTestData(path));
  // A test may also walk the directory of its data.
  const isRead = known.some((id) => !isTestData(path) || head.symbol(id)!.kind === 'module');
  const isAccounted = role === 'other' && (importers.length > 0 || isRead) && format.nature !== 'code';
  if (isPassive || isAccounted) return { sure, guessed: users, gaps: isPassive ? [] : gaps };
  const input = head.entries.get(path)?.input;
  const language = input?.kind === 'skipped' ? input.language : undefined;
  const languages = language === undefined ? format.reaches : [language];
  return { sure, guessed: users, gaps: [{ doubt: `${path} ${unreadReason(file)}`, languages }] };
}

/** `unseen` is what else the change did that no graph shows. */
export function* testsOfChange(
  difference: Difference & { changes: readonly { symbol: string }[] },
  unseen: readonly Gap[] = [],
  maxVia?: number,
): Task<TestsAnswer> {
  const { base, head, edited, changes } = difference;
  const changed = unique(changes.map(({ symbol }) => symbol)).filter((id) => head.symbol(id));
  const files = changedFiles(difference);
  const sources = sourcesOf(head);
  const known = new Map(files.map(({ path }) => [path, knownReaders(head, sources, path)]));
  const opaque = files.filter(({ role, path }) => role !== 'source' && path !== CONFIG_FILE);
  const readers = opaque.map((file) => readersOf(difference, file, known.get(file.path)!));
  const seeds = [...changed, ...[...known.values()].flat(), ...readers.flatMap(({ sure }) => sure)];
  const now = yield* testsReaching(head, seeds, { guessed: readers.flatMap(({ guessed }) => guessed), maxVia });

  // A site that was left behind by a removal, a rename or a move leads to its old target only in the base.
  const gone = edited.flatMap((path) => base.symbolsIn(path).flatMap(({ id }) => (head.symbol(id) ? [] : id)));
  const before = gone.length > 0 ? yield* testsReaching(base, gone, { maxVia }) : undefined;
  const surviving = (tests: readonly ReachingTest[] = []) =>
    tests.flatMap((test) => (head.symbol(test.id) ? { ...test, ...placeOf(head, test.id) } : []));

  const examples = edited
    .filter((path) => ![examplesIn(base, base.file(path)), ''].includes(examplesIn(head, head.file(path))))
    .map((path) => ({ ...placeOf(head, moduleId(path)), distance: 0, via: [] }));

  const tests = nearest([...now.tests, ...examples, ...surviving(before?.tests)]);
  const possible = nearest([...now.possible, ...surviving(before?.possible)], new Set(tests.map(({ id }) => id)));
  const gaps = [...unseen, ...readers.flatMap((each) => each.gaps), ...now.gaps, ...(before?.gaps ?? [])];
  return yield* answer(head, changed, { tests, possible, gaps });
}
