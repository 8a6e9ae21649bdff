// Joins what a compiler says to what the graph says.
import type { Verdict } from '../../checkers/checker.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { cached, groupBy } from '../../model/collections.ts';
import { pathOfId } from '../../model/ids.ts';
import type { EdgeKind } from '../../model/kinds.ts';
import { isOfTemplate } from '../../model/template.ts';
import type { Task } from '../../scheduler/task.ts';
import type { Location } from '../../queries/answers.ts';
import { isImportLine } from '../../queries/consumers.ts';
import { locate } from '../../queries/describe.ts';
import { Likelihood } from '../../queries/doubt/suspect.ts';
import type { BrokenSite } from '../answers.ts';
import { settled, type Breakage } from '../diff/breakage.ts';
import type { Comparison } from '../diff/comparison.ts';
import type { Unchecked } from '../diff/unchecked.ts';
import { doubtAt } from '../places.ts';
import type { Blame } from './blame.ts';
import type { Fresh, Located } from './news.ts';
import { standingOf } from './standing.ts';
import type { Reach } from './reach.ts';

export interface Examination {
  /** Of the head. */
  verdicts: ReadonlyMap<string, Verdict>;
  fresh: Fresh[];
  old: Located[];
  /** The doubts at names whose meaning the compiler does not know. */
  untyped: ReadonlySet<Unchecked>;
  /** The files in which it missed a package or a generated file. */
  lacking: ReadonlySet<string>;
}

const HIDES_USES: EdgeKind[] = ['imports', 're-exports', 'extends'];

const lineKey = ({ file, line }: Pick<Location, 'file' | 'line'>): string => `${line} ${file}`;

/** A cast tells the compiler to take the value for something else, whatever it has become. */
const isCast = ({ file, start }: NonNullable<Unchecked['proof']>): boolean =>
  /^[\w$]+(\([^()]*\))?!?\s+as\s+(?!const\b)/.test(file.facts.readRange(start, start + 200));

/** To a compiler, a template that is written in the code is only a string. */
function templateLines({ facts }: SourceFile): Set<number> {
  const sites = Array.from({ length: facts.siteCount }, (_, index) => facts.site(index));
  return new Set(sites.flatMap(({ expr, start }) => (isOfTemplate(facts, expr) ? facts.position(start).line : [])));
}

/** The first use of a doubted change in each file that has types of its own, which the compiler cannot read. */
function unread({ head }: Comparison, { unchecked }: Breakage, { verdicts }: Examination, reach: Reach): Unchecked[] {
  const doubted = new Set(unchecked.map(({ symbol }) => symbol));
  const listed = new Set(unchecked.map(({ doubt }) => doubt.file));
  return [...reach.paths.keys()].flatMap((path) => {
    const file = head.file(path);
    if (!file || verdicts.has(path) || listed.has(path) || file.exposure.isDynamic?.(file)) return [];
    const use = head
      .edgesIn(path)
      .find((edge) => !isImportLine(edge) && doubted.has(reach.symbols.get(edge.to)?.symbol ?? ''));
    if (!use) return [];
    const { symbol, event } = reach.symbols.get(use.to)!;
    const doubt = doubtAt(
      locate(file, use.start),
      `${event}; ${use.name} depends on it, in a file that the compiler does not check`,
    );
    return { symbol, event, doubt, likelihood: Likelihood.Medium };
  });
}

export function* merge(
  comparison: Comparison,
  breakage: Breakage,
  examination: Examination,
  reach: Reach,
  blame: Blame,
): Task<Breakage> {
  const { verdicts, fresh, old, untyped, lacking } = examination;
  // An error that was there already may hide a new one.
  const masked = new Set(
    old
      .filter(({ isAbsence, isVague }) => !isAbsence && !isVague)
      .map(({ file, start }) => lineKey(locate(file, start))),
  );
  const inTemplates = new Map<string, Set<number>>();
  const vouches = (at: Location) =>
    verdicts.get(at.file)?.vouchesFor(at.line) &&
    !masked.has(lineKey(at)) &&
    !cached(inTemplates, at.file, () => templateLines(comparison.head.file(at.file)!)).has(at.line);

  const known = groupBy(breakage.broken, lineKey);
  const broken: BrokenSite[] = [];
  const unchecked: Unchecked[] = [];
  /** The symbols that hold a new error, and those behind whose broken import or clause the compiler sees no type. */
  const [faulty, cutOff] = [new Set<string>(), new Set<string>()];
  const rejected = new Set<string>();
  for (const error of fresh) {
    const { event, ...site } = blame.siteOf(error);
    const beside = known.get(lineKey(site)) ?? [];
    for (const { symbol, kind } of beside) if (HIDES_USES.includes(kind)) cutOff.add(symbol);
    const standing = standingOf(comparison, lacking, error, site.name);
    if (standing === 'possible') {
      const doubt = doubtAt(site, `${error.message} This may be for want of a package that is not installed`);
      unchecked.push({ symbol: site.symbol, event, doubt, likelihood: Likelihood.Low });
    } else if (standing === 'broken' || beside.length > 0) {
      faulty.add(site.consumer);
      rejected.add(lineKey(site));
      // The graph knows better what became of the target.
      const isKnown = beside.some(
        ({ column, cause }) => (site.column <= column && column <= site.endColumn) || cause === site.cause,
      );
      if (standing === 'broken' && !isKnown) broken.push(site);
    }
    yield;
  }

  const doubted = new Set(unchecked.map(({ doubt }) => lineKey(doubt)));
  const reshaped = new Set(breakage.changes.flatMap(({ change, symbol }) => (change === 'signature' ? symbol : [])));
  for (const site of breakage.broken) {
    const { symbol, message, consumer, kind } = site;
    // Of a picture or a style sheet the compiler knows nothing, and a type's clause stands apart from its members.
    const isAsset = kind === 'imports' && !comparison.base.symbol(symbol) && site.cause === 'removed';
    const isFaulty =
      faulty.has(consumer) || (kind === 'overrides' && faulty.has(comparison.head.container(consumer) ?? ''));
    // A package that is not installed leaves the compiler unsure. Only a type with a new base gets the old name from one.
    const isRenamedAway =
      site.cause === 'renamed' &&
      (doubted.has(lineKey(site)) || lacking.has(pathOfId(symbol))) &&
      !reshaped.has(comparison.base.container(symbol) ?? '');
    if (
      !vouches(site) ||
      isRenamedAway ||
      isAsset ||
      site.cause === 'contract' ||
      cutOff.has(symbol) ||
      rejected.has(lineKey(site)) ||
      (isFaulty && !doubted.has(lineKey(site)))
    )
      broken.push(site);
    else if (!doubted.has(lineKey(site))) {
      const doubt = doubtAt(site, `${message}, though the compiler accepts this`);
      unchecked.push({ symbol, event: message, doubt, likelihood: Likelihood.High });
    }
  }
  for (const each of breakage.unchecked) {
    const { proof, doubt } = each;
    const isSettled =
      proof && vouches(doubt) && (rejected.has(lineKey(doubt)) || (!untyped.has(each) && !isCast(proof)));
    if (!isSettled) unchecked.push(each);
  }
  return settled({
    ...breakage,
    broken,
    unchecked: [...unchecked, ...unread(comparison, breakage, examination, reach)],
  });
}
