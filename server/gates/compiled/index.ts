// Has a language's compiler check what a change can reach, on both sides. Its new errors are broken sites, and where it
// vouches for a place the graph's doubts give way.
import { checkTypes } from '../checked/index.ts';
import type { Checker, Examiner, Session, Verdict } from '../../checkers/checker.ts';
import { CHECKERS } from '../../checkers/languages/index.ts';
import { withSession } from '../../checkers/sessions.ts';
import type { Graph } from '../../graph/graph.ts';
import { groupBy } from '../../model/collections.ts';
import { messageOf } from '../../model/errors.ts';
import { compareText } from '../../model/hash.ts';
import { moduleId } from '../../model/ids.ts';
import { runTask } from '../../scheduler/task.ts';
import { Likelihood } from '../../queries/doubt/suspect.ts';
import { breakageOf, settled, type Breakage } from '../diff/breakage.ts';
import type { Comparison } from '../diff/comparison.ts';
import type { Unchecked } from '../diff/unchecked.ts';
import { doubtAt, placeOfName, topOf } from '../places.ts';
import type { Context } from '../sides.ts';
import { Blame } from './blame.ts';
import { merge, type Examination } from './merge.ts';
import { sortComplaints } from './news.ts';
import { reachOf } from './reach.ts';
import { suspicionOf, type Seed } from './seeds.ts';
import { sourcesOf } from './standing.ts';

/** The doubts at names of which the compiler knows no more than that their value is untyped. */
async function unnamed(examiner: Examiner, verdicts: ReadonlyMap<string, Verdict>, doubts: readonly Unchecked[]) {
  const found = new Set<Unchecked>();
  const asked = doubts.filter(({ proof }) => proof?.needs === 'named' && verdicts.has(proof.file.path));
  for (const [path, own] of groupBy(asked, ({ proof }) => proof!.file.path)) {
    const known = await examiner.binds(
      path,
      own.map(({ proof }) => proof!.start),
    );
    for (const [at, doubt] of own.entries()) if (!known[at]) found.add(doubt);
  }
  return found;
}

function standsAlone(graph: Graph, path: string): boolean {
  const file = graph.file(path);
  return !file || (!file.exposure.isAmbient?.(file) && graph.incoming(moduleId(path)).length === 0);
}

/** A string says why there is no verdict. */
async function examine(
  session: Session,
  { project, signal }: Context,
  comparison: Comparison,
  paths: readonly string[],
  doubts: readonly Unchecked[],
): Promise<Examination | string> {
  const { base, head, edited, unreadable } = comparison;
  const disk = project.latest() ?? head;
  const now = await session.examine(head, disk, signal);
  // What follows from a syntax error is noise. What only one of the two parsers rejects is syntax of another version.
  const unparsed = new Set(await now.unparsed(paths.filter((path) => unreadable.has(path))));
  const fault = [...unparsed].find((path) => !standsAlone(base, path) || !standsAlone(head, path));
  if (fault) return `${fault} has a syntax error`;
  const verdicts = await now.check(paths.filter((path) => !unparsed.has(path)));
  const untyped = await unnamed(now, verdicts, doubts);

  // The base is asked only about files that have an error. Code can move between those that were edited.
  const faulty = [...verdicts].flatMap(([path, { complaints }]) => (complaints.length > 0 ? path : []));
  const isEdited = new Set(edited);
  const asked = new Set(faulty.some((path) => isEdited.has(path)) ? [...faulty, ...edited] : faulty);
  const before = asked.size > 0 ? await (await session.examine(base, disk, signal)).check([...asked]) : new Map();
  const { fresh, old } = await runTask(sortComplaints(comparison, before, verdicts), signal);

  const sources = new Set<string>();
  for (const error of fresh)
    if (error.isWritten || error.isAboutMembers || error.isAboutGlobals)
      for (const path of sourcesOf(head, error)) sources.add(path);
  const seen = [...verdicts, ...(await now.check([...sources]))];
  const lacking = new Set(seen.flatMap(([path, { isLacking }]) => (isLacking ? path : [])));
  return { verdicts, untyped, fresh, old, lacking };
}

function notRun(seeds: readonly Seed[], path: string, why: string): Unchecked {
  const [seed] = seeds;
  const event = seed?.event ?? `${path} changed`;
  const doubt = doubtAt(seed?.decl ? placeOfName(seed.decl) : topOf(path), `types were not checked: ${why}`);
  return { symbol: seed?.symbol ?? '', event, doubt, likelihood: Likelihood.High };
}

async function consult(
  checker: Checker,
  context: Context,
  comparison: Comparison,
  breakage: Breakage,
  onWait?: (known: Breakage) => void,
): Promise<Breakage> {
  const { head, edited } = comparison;
  const { project, signal } = context;
  const mayCheck = (path: string) =>
    head.file(path)?.language === checker.language && checker.mayCheck(head.file(path)!, head);
  const { seeds, paths: suspected } = await runTask(suspicionOf(checker, comparison, breakage), signal);
  const reach = await runTask(reachOf(head, checker.language, seeds), signal);
  const needed = [...reach.paths.keys(), ...suspected].filter(mayCheck);
  if (needed.length === 0) return breakage;
  head.requireWhole();
  const paths = [...new Set([...needed, ...edited.filter(mayCheck)])].toSorted(compareText);

  onWait?.(breakage);
  const config = [...comparison.unreadable.keys()].find((path) => checker.isSetting(path) && head.configText(path));
  const work = (session: Session) => examine(session, context, comparison, paths, breakage.unchecked);
  const outcome = config
    ? `${config} cannot be read`
    : await withSession(checker, project.root, signal, work).catch((error: unknown) => {
        signal.throwIfAborted();
        return `the compiler could not run: ${messageOf(error).split('\n')[0]}`;
      });
  if (typeof outcome === 'string')
    return settled({ ...breakage, unchecked: [notRun(seeds, paths[0]!, outcome), ...breakage.unchecked] });
  return runTask(
    merge(comparison, breakage, outcome, reach, new Blame(comparison, breakage.changes, seeds, reach)),
    signal,
  );
}

/** `onWait` is told what is known so far, before a compiler is asked. */
export async function checkedBreakage(
  context: Context,
  comparison: Comparison,
  onWait?: (known: Breakage) => void,
): Promise<Breakage> {
  let breakage = await runTask(breakageOf(comparison), context.signal);
  breakage = await runTask(checkTypes(comparison, breakage, context.project.check), context.signal);
  for (const checker of CHECKERS) breakage = await consult(checker, context, comparison, breakage, onWait);
  return breakage;
}
