// Lays each new error of a compiler to the change that caused it.
import type { Edge } from '../../graph/entry.ts';
import { isTypeKind } from '../../model/kinds.ts';
import { contextOf } from '../../queries/describe.ts';
import type { BreakCause, BrokenSite, Change } from '../answers.ts';
import { predecessorOf, type Comparison } from '../diff/comparison.ts';
import { nameOfId, placeOf } from '../places.ts';
import type { Fresh } from './news.ts';
import type { Reach } from './reach.ts';
import type { Seed } from './seeds.ts';

const lastName = (id: string): string => nameOfId(id).replace(/^.*\./, '');

const isQuoted = ({ symbol, change }: Seed, message: string): boolean =>
  change !== undefined && [symbol, change.symbol].some((id) => message.includes(`'${lastName(id)}'`));

export class Blame {
  private readonly comparison: Comparison;
  private readonly seeds: readonly Seed[];
  private readonly reach: Reach;
  /** The ids in the head of the symbols that changed in any way. */
  private readonly edited: ReadonlySet<string>;
  private readonly edges = new Map<string, Edge[]>();

  constructor(comparison: Comparison, changes: readonly Change[], seeds: readonly Seed[], reach: Reach) {
    this.comparison = comparison;
    this.edited = new Set(changes.map(({ symbol }) => symbol));
    this.seeds = seeds;
    this.reach = reach;
  }

  /** Those of the error's file, nearest to it first. */
  private edgesAround({ file, start, end }: Fresh): Edge[] {
    if (!this.edges.has(file.path)) this.edges.set(file.path, this.comparison.head.edgesIn(file.path));
    const distance = (edge: Edge) => (edge.start >= end ? 2 * (edge.start - end + 1) : Math.max(0, start - edge.start));
    return this.edges.get(file.path)!.toSorted((a, b) => distance(a) - distance(b));
  }

  /** By what the compiler points to or quotes, then by the nearest name that depends on a change. */
  private seedOf(error: Fresh, edges: readonly Edge[]): Seed | undefined {
    const { file, owner, start, related, message, isWritten } = error;
    const { symbols, paths } = this.reach;
    const holds = ({ decl }: Seed, path: string, offset: number) =>
      decl?.parent && decl.file.path === path && decl.start <= offset && offset < decl.end;
    const innermost = (path: string, offset: number) => this.seeds.findLast((seed) => holds(seed, path, offset));
    const id = this.comparison.head.idOf(owner);
    const inOwner = edges.filter(({ from }) => from === id);
    const { line } = file.facts.position(start);
    const onLine = inOwner.filter((edge) => file.facts.position(edge.start).line === line);
    const nearest = (among: readonly Edge[]) => among.map(({ to }) => symbols.get(to)).find(Boolean);
    const named = (among: readonly Edge[]) => nearest(among.filter(({ to }) => symbols.get(to)?.change?.symbol === to));
    // A new type breaks nothing until something else is given it.
    const isNewType = ({ change }: Seed) => change?.change === 'added' && isTypeKind(change.kind);
    const quoted = this.seeds.filter((seed) => isQuoted(seed, message) && !isNewType(seed));
    // Members of many types have one name.
    const isNear = (seed: Seed) =>
      seed.paths.includes(file.path) || message.includes(nameOfId(seed.symbol).split('.')[0]!);
    const sure =
      related.map((each) => innermost(each.path, each.start)).find(Boolean) ??
      quoted.findLast(isNear) ??
      named(onLine) ??
      (isWritten ? undefined : this.seeds.find(({ decl }) => decl === owner));
    if (sure || isWritten) return sure;
    const likely = nearest(onLine) ?? named(inOwner);
    return likely || this.edited.has(id) ? likely : (nearest(edges) ?? paths.get(file.path));
  }

  siteOf(error: Fresh): BrokenSite & { event: string } {
    const { file, owner, start, code, kind, expected, found } = error;
    const { head } = this.comparison;
    const edges = this.edgesAround(error);
    const seed = this.seedOf(error, edges);
    const consumer = head.idOf(owner);
    const event = seed?.event ?? `${nameOfId(consumer)} changed`;
    const change = seed && isQuoted(seed, error.message) ? seed.change!.change : undefined;
    const isGone = change === 'removed' || change === 'renamed' || change === 'moved';
    const isLost = kind === 'undefined' && !error.isWritten;
    // What old code no longer finds, and nobody took away, is a matter of its receiver's type.
    const cause: BreakCause = kind === 'undefined' && isGone ? change : isLost ? 'type' : kind;
    const { line } = file.facts.position(start);
    const span = {
      file,
      start,
      end: Math.min(error.end, file.facts.lineStart(line)! + file.facts.readLine(line).length),
    };
    return {
      ...placeOf(span),
      symbol: seed?.symbol ?? predecessorOf(this.comparison, consumer)?.id ?? consumer,
      name: /^[\p{L}\p{N}_$#]*/u.exec(file.facts.readRange(start, span.end))![0] || lastName(seed?.symbol ?? consumer),
      kind: edges[0]?.start === start ? edges[0].kind : 'references',
      consumer,
      cause,
      ...((cause === 'renamed' || cause === 'moved') && { now: seed!.change!.symbol }),
      message: `${event}: ${error.message}`,
      ...(expected !== undefined && { expected, found }),
      code,
      context: contextOf(span),
      event,
    };
  }
}
