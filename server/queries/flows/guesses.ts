// The steps from a symbol towards tests that no edge vouches for: the places that may mean it, and the code that names
// a template which may. Where such a trail ends in a file that nothing is known to run, any test may be on it.
import { is } from '../../frameworks/kit/known.ts';
import type { Entry } from '../../graph/entry.ts';
import { formatOf, isDocumentation, isTestData } from '../../graph/formats.ts';
import type { Graph } from '../../graph/graph.ts';
import { cached } from '../../model/collections.ts';
import { baseOf } from '../../model/paths.ts';
import { pathWord } from '../../model/spelling.ts';
import type { Task } from '../../scheduler/task.ts';
import { suspectsOf } from '../doubt/index.ts';
import type { Ledger } from '../doubt/ledger.ts';
import { importersOf, mentionsOfFile } from '../doubt/paths.ts';
import { Subject } from '../doubt/subject.ts';
import type { Suspect } from '../doubt/suspect.ts';
import { openedBy } from './inheritors.ts';
import { launchersOf } from './programs.ts';
import { isLoadedBy } from './suites.ts';

/** A reason why any test of some languages may be affected. */
export interface Gap {
  doubt: string;
  /** Undefined for all. */
  languages: readonly string[] | undefined;
}

export interface Guesses {
  /** The symbols that may use it. */
  users: string[];
  gaps: Gap[];
  /** Whether a framework may load it by a name in a string. */
  isLoadedByName: boolean;
}

/** What some suspects may use. */
interface Used {
  what: string;
  path: string;
  language?: string;
}

const TEST_SETTING = /test|setup|preload|plugin|entry.?points/i;

const TASKS = /^((GNU)?[Mm]akefile|\.?[Jj]ustfile|Taskfile\.ya?ml)$/;

/** A manifest names files for its scripts and its exports too. The key or the task that a value stands under tells them apart. */
function isForBuild(graph: Graph, { configText, path, facts }: Entry, offset: number): boolean {
  // A test may run a task, if it names the file or lies beside it.
  const isTasks =
    TASKS.test(baseOf(path)) &&
    !isTestData(path) &&
    !mentionsOfFile(graph, path).some(({ entry }) => entry.source?.isTest);
  if (configText === undefined && !isTasks) return false;
  const lines = facts!
    .readText()
    .slice(Math.max(0, offset - 2000), offset)
    .split('\n');
  const own = lines.pop()!;
  const depth = own.search(/\S|$/);
  const opening = lines.findLast((line) => line.startsWith('[') || (line.trim() !== '' && line.search(/\S/) < depth));
  return !TEST_SETTING.test(`${opening} ${own}`) && !is('settings', `${opening} ${own}`);
}

/** Follows suspects out of the files that are no source. */
export function follow(graph: Graph, suspects: readonly Suspect[], used: Used): Guesses {
  const { what, language } = used;
  const guesses: Guesses = { users: [], gaps: [], isLoadedByName: false };
  const languages = language === undefined ? undefined : [language];
  const pending = [...suspects];
  const passed = new Set<string>();
  for (const { entry, start, from, reason, name: spelled, anyTest } of pending) {
    const { path, source } = entry;
    if (isLoadedBy(graph, path, used.path) && reason === 'path of its file') continue;
    const gap = (why: string) =>
      guesses.gaps.push({
        doubt: `${path}:${entry.facts!.position(start).line} may use ${what}, and ${why}`,
        languages,
      });
    if (source && !source.isTemplate) {
      guesses.users.push(from);
      guesses.isLoadedByName ||= reason === 'dotted path' && !source.isTest;
      if (anyTest) gap(anyTest);
      if (reason === 'dotted path' && what !== used.path && is('configs', path)) gap('any test may use a setting');
      // A directory in a runner's config says where to look, not what to load.
      const namesFile = reason === 'path of its file' && pathWord(spelled) === pathWord(used.path);
      if (namesFile && is('loads', path)) gap('a test runner loads it');
      continue;
    }
    const { nature, name } = formatOf(path);
    if (passed.has(path) || nature === 'tooling' || isForBuild(graph, entry, start)) continue;
    passed.add(path);
    const loaders = nature === 'template' ? [...importersOf(graph, path), ...mentionsOfFile(graph, path)] : [];
    for (const loader of loaders) pending.push(loader);
    if (source) guesses.users.push(from);
    else if (loaders.length === 0 || is('loads', path))
      gap(name ? `${name} is not read` : 'what loads it is not known');
  }
  return guesses;
}

const known = new WeakMap<Graph, Map<string, Guesses>>();

/** `ledger` is that of one search, which need not be told again of a user that it has. */
export function* guessesAbout(graph: Graph, id: string, ledger: Ledger): Task<Guesses> {
  const memo = cached(known, graph, () => new Map<string, Guesses>());
  if (memo.has(id)) return memo.get(id)!;
  const { shortened } = ledger;
  const subject = new Subject(graph, graph.symbol(id)!);
  const { symbol, file } = subject;
  const what = symbol.kind === 'module' ? file.path : symbol.qualifiedName;
  const suspects = yield* suspectsOf(graph, subject, file.isTemplate ? undefined : ledger);
  const guesses = follow(graph, suspects, { what, path: file.path, language: subject.family });
  if (file.isTemplate && !isDocumentation(file.path) && guesses.users.length === 0 && graph.incoming(id).length === 0)
    guesses.gaps.push({ doubt: `${what} is affected, and what loads it is not known`, languages: [file.family] });
  guesses.users.push(...launchersOf(graph, id), ...openedBy(graph, subject));
  if (ledger.shortened === shortened) memo.set(id, guesses);
  return guesses;
}
