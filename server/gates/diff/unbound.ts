// New code that names what does not exist, or what the same change took away. That is how a merge breaks.
import type { Edge, Entry, OpenSite } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { cached, groupBy } from '../../model/collections.ts';
import { moduleId, pathOfId } from '../../model/ids.ts';
import { EdgeFlag, isMemberKind, isNotFound } from '../../model/kinds.ts';
import { dirOf, joinPath, stemOf } from '../../model/paths.ts';
import type { Task } from '../../scheduler/task.ts';
import { contextOf } from '../../queries/describe.ts';
import { Likelihood } from '../../queries/doubt/suspect.ts';
import type { BrokenSite, Change } from '../answers.ts';
import { doubtAt, locationKey, placeOf } from '../places.ts';
import { describeBreak } from './broken.ts';
import { predecessorOf, type Comparison } from './comparison.ts';
import type { Unchecked } from './unchecked.ts';

function failuresIn(entry: Entry | undefined): Map<string, OpenSite[]> {
  if (!entry?.resolution) return new Map();
  const miscalled = entry.edges().filter(({ flags }) => flags & EdgeFlag.WrongArity);
  const sites = [
    ...entry.openSites().filter(({ outcome }) => isNotFound(outcome)),
    ...Array.from(new Set(miscalled.map(({ site }) => site)), (site) => entry.openSite(site)),
  ];
  return groupBy(sites, ({ name, outcome }) => `${outcome} ${name}`);
}

/**
 * The sites that name nothing, or pass an impossible number of arguments.
 * A name that the file could not find before either says more about knockon than about the change.
 */
export function newFailures(comparison: Comparison, path: string): OpenSite[] {
  const { base, head } = comparison;
  const now = failuresIn(head.entries.get(path));
  if (now.size === 0) return [];
  const former = failuresIn(base.entries.get(predecessorOf(comparison, moduleId(path))?.decl!.file.path ?? path));
  return [...now].flatMap(([key, sites]) => (former.has(key) ? [] : sites));
}

const stem = (path: string): string => joinPath(dirOf(path), stemOf(path));

/** Returns the change that took away what a site asks for. */
function lossFinder({ base }: Comparison, changes: readonly Change[]): (site: OpenSite) => Change | undefined {
  const losses = changes.flatMap((each, order) => {
    const { change, symbol, from = symbol } = each;
    const isLoss = change === 'removed' || change === 'renamed' || change === 'moved';
    return isLoss ? { change: each, order, was: base.symbol(from)! } : [];
  });
  const bySought = groupBy(losses, ({ change, was: { name, decl } }) =>
    change.kind === 'module'
      ? `${decl!.file.family} module ${stem(decl!.file.path)}`
      : `${decl!.file.family} name ${name}`,
  );
  return ({ file, name, outcome }) => {
    if (outcome !== 'module not found') {
      return bySought
        .get(`${file.family} name ${name}`)
        ?.find(
          ({ change, was }) =>
            !isMemberKind(change.kind) || outcome === 'member not found' || was.decl!.file.path === file.path,
        )?.change;
    }
    const sought = joinPath(dirOf(file.path), name);
    const paths = name.includes('/') && sought !== undefined ? [sought, stem(sought)] : [];
    const found = paths.flatMap((path) => bySought.get(`${file.family} module ${path}`)?.[0] ?? []);
    return found.toSorted((a, b) => a.order - b.order)[0]?.change;
  };
}

/** The edges of a file that no name stands for, by the expression of their site. */
const modulesIn = new WeakMap<Entry, Map<number, Edge[]>>();

/** The file that an import asks for a name. */
function sourceOf(graph: Graph, { file, site, kind }: OpenSite): SourceFile | undefined {
  const expr = file.facts.expr(file.facts.callee(site));
  const isImported = (kind === 'imports' || kind === 're-exports') && expr.op === 'member';
  if (!isImported || file.facts.op(expr.of) !== 'module') return undefined;
  const entry = graph.entries.get(file.path)!;
  const modules = cached(modulesIn, entry, () =>
    groupBy(
      entry.edges().filter((each) => each.flags & EdgeFlag.Implicit && each.site >= 0),
      (each) => file.facts.site(each.site).expr,
    ),
  );
  const edge = modules.get(expr.of)?.[0];
  return edge && graph.file(pathOfId(edge.to));
}

/** Whether an import asks a mere folder for a name. An installed package that is called the same would come first. */
function asksFolder(graph: Graph, { file, site, kind, outcome }: OpenSite): boolean {
  if (kind !== 'imports' || outcome !== 'member not found' || !file.exposure.isDynamic?.(file)) return false;
  let at = site;
  while (at > 0 && file.facts.op(file.facts.site(at).expr) !== 'module') at--;
  return !graph.entries.get(file.path)!.resolution!.isLinked(at);
}

/** Returns whether all of a directory was read, and none of its names was missing before the change. */
function clearDirectories({ base, head }: Comparison): (dir: string) => boolean {
  const known = new Map<string, boolean>();
  const isUnread = ({ input, source }: Entry) => input.kind === 'skipped' || source?.facts.damage.length;
  const lacksNames = (entry: Entry) => entry.unbound().some(({ outcome }) => isNotFound(outcome));
  return (dir) =>
    cached(
      known,
      dir,
      () => !head.candidates('directory', dir).some(isUnread) && !base.candidates('directory', dir).some(lacksNames),
    );
}

/** Beyond the language's own word, nothing may hint at a part of the program that knockon does not see. */
function isSurelyAbsent({ head }: Comparison, site: OpenSite, isClear: (dir: string) => boolean): boolean {
  const { file, name } = site;
  const source = sourceOf(head, site);
  // An annotation in quotes is never evaluated.
  if (site.kind === 'uses-type' && /['"]/.test(file.facts.readRange(site.start - 1, site.start))) return false;
  if (!file.exposure.isSureOfAbsence?.({ ...site, source, owner: file.decls[file.facts.site(site.site).owner]! }))
    return false;
  if (source) return source.facts.damage.length === 0 && !head.candidatePaths('spelling', name).includes(source.path);
  if (asksFolder(head, site)) return false;
  return isClear(dirOf(file.path)) && !head.candidatePaths('spelling', name).some((path) => path !== file.path);
}

/** `known` are the sites that were there before the change, and that it broke. */
export function* findUndefined(
  comparison: Comparison,
  changes: readonly Change[],
  known: readonly BrokenSite[],
): Task<{ broken: BrokenSite[]; unchecked: Unchecked[] }> {
  const { edited, unreadable } = comparison;
  const [broken, unchecked]: [BrokenSite[], Unchecked[]] = [[], []];
  // What seems to be missing may be behind a syntax error.
  if (unreadable.size > 0) return { broken, unchecked };
  const lossOf = lossFinder(comparison, changes);
  const isClear = clearDirectories(comparison);
  const places = new Set(known.map(locationKey));
  for (const path of edited) {
    for (const site of newFailures(comparison, path)) {
      const { name, kind, from, outcome, flags } = site;
      const place = placeOf(site);
      if (!isNotFound(outcome) || flags & EdgeFlag.Tentative || places.has(locationKey(place))) continue;
      places.add(locationKey(place));
      const found = { ...place, name, kind, consumer: from, context: contextOf(site) };
      const loss = lossOf(site);
      const own = predecessorOf(comparison, from)?.id ?? from;
      if (loss) {
        const cause = loss.change as 'removed' | 'renamed' | 'moved';
        const [symbol, now] = loss.from ? [loss.from, loss.symbol] : [loss.symbol];
        broken.push({ ...found, symbol, cause, ...(now && { now }), message: describeBreak(symbol, cause, now) });
      } else if (isSurelyAbsent(comparison, site, isClear)) {
        broken.push({ ...found, symbol: own, cause: 'undefined', message: `${name} does not exist` });
      } else if (outcome === 'module not found' && /^\.\.?\//.test(name)) {
        const event = `${name} was not found`;
        unchecked.push({
          symbol: own,
          event,
          doubt: doubtAt(place, `${event}; a build may make it`),
          likelihood: Likelihood.High,
        });
      }
    }
    yield;
  }
  return { broken, unchecked };
}
