// Lays each new error of a compiler to the change that caused it.
import type { Edge } from '../../graph/entry.ts';
import { contextOf } from '../../queries/describe.ts';
import type { BreakCause, BrokenSite } from '../answers.ts';
import { predecessorOf, type Comparison } from '../diff/comparison.ts';
import { nameOfId, placeOf } from '../places.ts';
import type { Fresh } from './news.ts';
import type { Reach } from './reach.ts';
import type { Seed } from './seeds.ts';

const lastName = (id: string): string => nameOfId(id).replace(/^.*\./, '');

export class Blame {
  private readonly comparison: Comparison;
  private readonly seeds: readonly Seed[];
  private readonly reach: Reach;
  private readonly edges = new Map<string, Edge[]>();

  constructor(comparison: Comparison, seeds: readonly Seed[], reach: Reach) {
    this.comparison = comparison;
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
    const isQuoted = ({ symbol, change }: Seed) =>
      change && [symbol, change.symbol].some((id) => message.includes(`'${lastName(id)}'`));
    const isOwn = ({ decl }: Seed) => decl === owner;
    const inOwner = edges.filter(({ from }) => from === this.comparison.head.idOf(owner));
    const line = file.facts.position(start).line;
    const onLine = inOwner.filter((edge) => file.facts.position(edge.start).line === line);
    const direct = (edge: Edge) => {
      const seed = symbols.get(edge.to);
      return seed?.change?.symbol === edge.to ? seed : undefined;
    };
    const first = <T>(items: readonly T[], find: (item: T) => Seed | undefined) => items.map(find).find(Boolean);
    const isMember = ({ change }: Seed) => change?.name.includes('.');
    const near =
      first(related, (each) => innermost(each.path, each.start)) ??
      this.seeds.find((seed) => isQuoted(seed) && (isMember(seed) || !seed.decl)) ??
      first(onLine, direct) ??
      first(onLine, ({ to }) => symbols.get(to));
    if (near || isWritten) return near;
    return (
      this.seeds.find(isOwn) ??
      first(inOwner, direct) ??
      first(edges, ({ to }) => symbols.get(to)) ??
      paths.get(file.path)
    );
  }

  siteOf(error: Fresh): BrokenSite & { event: string } {
    const { file, owner, start, code, kind, expected, found } = error;
    const { head } = this.comparison;
    const edges = this.edgesAround(error);
    const seed = this.seedOf(error, edges);
    const consumer = head.idOf(owner);
    const event = seed?.event ?? `${nameOfId(consumer)} changed`;
    const change = seed?.change?.change;
    const isGone = change === 'removed' || change === 'renamed' || change === 'moved';
    const isLost = kind === 'undefined' && !error.isWritten;
    // A member that a value no longer has is a matter of its type.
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
