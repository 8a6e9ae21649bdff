// For the languages whose compiler is not run: has knockon's own checks look at what a change reaches, on both sides.
// A new "no" is a broken site, a "maybe" whose types the change altered is a doubt, and a "yes" may settle one.
import { CHECKERS } from '../../checkers/languages/index.ts';
import type { Edge } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import type { Decl } from '../../graph/source-file.ts';
import type { Project } from '../../indexing/project.ts';
import { cached, groupBy } from '../../model/collections.ts';
import type { Task } from '../../scheduler/task.ts';
import { contextOf, locate } from '../../queries/describe.ts';
import { Likelihood } from '../../queries/doubt/suspect.ts';
import type { BrokenSite, Change } from '../answers.ts';
import { eventOf } from '../compiled/seeds.ts';
import { settled, type Breakage } from '../diff/breakage.ts';
import type { Comparison } from '../diff/comparison.ts';
import { touchesDamage } from '../diff/delta.ts';
import { doubtAt, placeOf } from '../places.ts';
import { clearing } from './cleared.ts';
import { pairRulings, type Paired } from './news.ts';
import { extentOf, reachOf, type Reach } from './reach.ts';

const lineKey = ({ file, line }: { file: string; line: number }): string => `${line} ${file}`;

const edgesOf = (graph: Graph, decl: Decl): readonly Edge[] =>
  graph.entries.get(decl.file.path)!.edgesFrom(graph.idOf(decl));

/** Returns a function from a ruling to the change behind it. Written code has one only if it names what changed. */
function blaming(
  { head }: Comparison,
  changes: readonly Change[],
  reach: Reach,
): (ruling: Paired) => Change | undefined {
  const changed = new Map(changes.map((each) => [each.symbol, each]));
  const known = new Map<Decl, { uses: Edge[]; byLine: Map<number, Edge[]> }>();
  const usesIn = (owner: Decl) => {
    const { file } = owner;
    const uses = edgesOf(head, owner).filter(({ to }) => changed.has(to));
    return { uses, byLine: groupBy(uses, (edge) => file.facts.position(edge.start).line) };
  };
  return ({ file, start, owner, about = [], isWritten, cause, former }) => {
    const ids = about.flatMap((decl) => (decl.key !== '' && decl.file.isOurs ? head.idOf(decl) : []));
    const { line } = file.facts.position(start);
    const { uses, byLine } = cached(known, owner, () => usesIn(owner));
    const onLine = byLine.get(line) ?? [];
    const near = [...ids, ...onLine.map(({ to }) => to), head.idOf(owner)].map((id) => changed.get(id));
    const found =
      near.find((each) => each && each.change !== 'added') ??
      near.find((each) => each && each.symbol !== head.idOf(owner));
    // New code that names only new code is its author's own affair, like the rest of a body.
    if (isWritten)
      return found?.change !== 'added' || cause === 'missing' || former?.holds === 'yes' ? found : undefined;
    if (found) return found;
    const earlier = uses.findLast((edge) => edge.start < start);
    return changed.get(earlier?.to ?? '') ?? [...ids, head.idOf(owner)].map((id) => reach.get(id)).find(Boolean);
  };
}

function siteOf({ head }: Comparison, ruling: Paired, change: Change): BrokenSite {
  const { file, start, owner, cause, message, expected, found } = ruling;
  const text = file.facts.readRange(start, ruling.end).trimEnd();
  const span = { file, start, end: start + text.length };
  const consumer = head.idOf(owner);
  const edges = start === owner.nameStart ? edgesOf(head, owner) : head.entries.get(file.path)!.edgesAt(start);
  return {
    ...placeOf(span),
    symbol: change.from ?? change.symbol,
    name: /^[\p{L}\p{N}_$]+/u.exec(text)?.[0] ?? text,
    kind:
      edges.find((edge) => edge.start === start && edge.file === file && edge.from === consumer)?.kind ?? 'references',
    consumer,
    cause,
    message: `${eventOf(change)}: ${message}`,
    ...(expected !== undefined && { expected, found }),
    context: contextOf(span),
  };
}

/** A syntax error may have garbled the code or what it was judged by. */
function isObscured({ unreadable }: Comparison, { file, owner, about = [] }: Paired): boolean {
  const isDamaged = owner.parent ? touchesDamage(file, owner.start, owner.end) : file.facts.damage.length > 0;
  return isDamaged || about.some((decl) => unreadable.has(decl.file.path));
}

const isCompiled = (language: string): boolean => CHECKERS.some((each) => each.language === language);

/** Why a "maybe" is a doubt about this change; undefined if it is just as it was. */
function doubtOf({ former, offers, isWritten, cause, message, expected, found }: Paired): string | undefined {
  const lost = former?.offers?.find((each) => !offers!.includes(each));
  if (lost) return `a type from outside may require ${lost}`;
  const isAltered = former
    ? former.holds === 'yes' || former.message !== message || former.expected !== expected || former.found !== found
    : cause === 'visibility' || cause === 'missing';
  return isAltered && !isWritten ? 'this depends on it, and was not checked' : undefined;
}

/** The graph sees that some sites fail, and the checks why. */
const explains = ({ cause }: Paired, site: BrokenSite): boolean =>
  (site.cause === 'arity' && cause === 'argument') || (site.cause === 'unreachable' && cause === 'visibility');

/** Returns whether the graph has reported that a type of a ruling's file lacks the member. */
function knownLapses(broken: readonly BrokenSite[]): (ruling: Paired) => boolean {
  const lapses = broken.filter(({ cause }) => cause === 'unimplemented');
  const keys = new Set(lapses.map(({ file, message }) => `${message.slice(message.lastIndexOf('.') + 1)} ${file}`));
  return ({ file, about = [] }) => about.some(({ name }) => keys.has(`${name} ${file.path}`));
}

function* merge(
  comparison: Comparison,
  breakage: Breakage,
  rulings: readonly Paired[],
  blame: ReturnType<typeof blaming>,
): Task<Breakage> {
  const broken = breakage.broken.map((site) => ({ ...site }));
  const brokenLines = groupBy(broken, lineKey);
  const isKnownLapse = knownLapses(broken);
  const isCleared = clearing(comparison, rulings);
  const unchecked = breakage.unchecked.filter((each) => !isCleared(each));
  const doubted = new Set(unchecked.map(({ doubt }) => lineKey(doubt)));
  const news = new Map<string, BrokenSite>();
  for (const ruling of rulings) {
    const { holds, former, file, start, cause, message } = ruling;
    if (holds === 'yes' || (holds === 'no' && ruling.needsPrecedent && !former)) continue;
    const why = holds === 'no' ? `this may be an error: ${message}` : doubtOf(ruling);
    const change = why && blame(ruling);
    if (!change) continue;
    const at = locate(file, start);
    const known = brokenLines.get(lineKey(at));
    if (holds === 'no' && !ruling.isExempt && !isObscured(comparison, ruling)) {
      const twin = known?.find((site) => site.column === at.column && explains(ruling, site));
      if (twin) Object.assign(twin, { cause, message });
      else if (!known && !isKnownLapse(ruling))
        news.set(`${lineKey(at)} ${message}`, siteOf(comparison, ruling, change));
    } else if (!known && !doubted.has(lineKey(at))) {
      const event = eventOf(change);
      const doubt = doubtAt(at, `${event}; ${why}`);
      unchecked.push({ symbol: change.from ?? change.symbol, event, doubt, likelihood: Likelihood.Medium });
      doubted.add(lineKey(at));
    }
    yield;
  }
  const rejected = new Set([...news.values()].map(lineKey));
  return settled({
    ...breakage,
    broken: [...broken, ...news.values()],
    unchecked: unchecked.filter(({ doubt }) => !rejected.has(lineKey(doubt))),
  });
}

export function* checkTypes(comparison: Comparison, breakage: Breakage, check: Project['check']): Task<Breakage> {
  const { base, head } = comparison;
  const changes = breakage.changes.filter(
    ({ change, kind, file }) =>
      change !== 'body' &&
      kind !== 'test' &&
      kind !== 'module' &&
      !isCompiled((head.file(file) ?? base.file(file))!.language),
  );
  if (changes.length === 0) return breakage;
  const reach = yield* reachOf(comparison, changes);
  const extent = extentOf(comparison, changes, reach);
  const rulings = yield* pairRulings(comparison, yield* check(base, extent), yield* check(head, extent));
  return yield* merge(comparison, breakage, rulings, blaming(comparison, changes, reach));
}
