// Lays each new error of a compiler to the change that caused it.
import type { Edge } from '../../graph/entry.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { append, cached, groupBy, unique } from '../../model/collections.ts';
import { isTypeKind } from '../../model/kinds.ts';
import { contextOf } from '../../queries/describe.ts';
import type { BreakCause, BrokenSite, Change } from '../answers.ts';
import { predecessorOf, type Comparison } from '../diff/comparison.ts';
import { nameOfId, placeOf } from '../places.ts';
import type { Fresh } from './news.ts';
import type { Reach } from './reach.ts';
import type { Seed } from './seeds.ts';

const lastName = (id: string): string => nameOfId(id).replace(/^.*\./, '');

const namesOf = ({ symbol, change }: Seed): string[] => (change ? unique([symbol, change.symbol].map(lastName)) : []);

const quotedIn = (message: string): string[] => message.split("'").slice(1, -1);

/** A new type breaks nothing until something else is given it. */
const isNewType = ({ change }: Seed): boolean => change?.change === 'added' && isTypeKind(change.kind);

/** The first of the edges that are nearest to an error. */
function nearestTo({ start, end }: Fresh, edges: readonly Edge[]): Edge | undefined {
  const distance = (edge: Edge) => (edge.start >= end ? 2 * (edge.start - end + 1) : Math.max(0, start - edge.start));
  return edges.reduce((best, edge) => (distance(edge) < distance(best!) ? edge : best), edges[0]);
}

/** A seed that a message can quote. */
interface Quotable {
  seed: Seed;
  order: number;
  /** The first part of its name. */
  outer: string;
  paths: ReadonlySet<string>;
}

interface FileEdges {
  byLine: Map<number, Edge[]>;
  /** Those to a symbol that depends on a change. */
  reached: Edge[];
  /** Those to a changed symbol, by their consumer. */
  named: Map<string, Edge[]>;
}

/** A change may have thousands of seeds and of errors, so both the seeds and each file's edges are put in tables. */
export class Blame {
  private readonly comparison: Comparison;
  private readonly reach: Reach;
  /** The ids in the head of the symbols that changed in any way. */
  private readonly edited: ReadonlySet<string>;
  private readonly byDecl: ReadonlyMap<Decl | undefined, Seed[]>;
  private readonly orders: ReadonlyMap<Seed, number>;
  private readonly byName = new Map<string, Quotable[]>();
  private readonly edges = new Map<SourceFile, FileEdges>();

  constructor(comparison: Comparison, changes: readonly Change[], seeds: readonly Seed[], reach: Reach) {
    this.comparison = comparison;
    this.edited = new Set(changes.map(({ symbol }) => symbol));
    this.reach = reach;
    this.byDecl = groupBy(seeds, ({ decl }) => decl);
    this.orders = new Map(seeds.map((seed, order) => [seed, order]));
    for (const [order, seed] of seeds.entries()) {
      const quotable = { seed, order, outer: nameOfId(seed.symbol).split('.')[0]!, paths: new Set(seed.paths) };
      for (const name of isNewType(seed) ? [] : namesOf(seed)) append(this.byName, name, quotable);
    }
  }

  private readonly isReached = ({ to }: Edge): boolean => this.reach.symbols.has(to);
  private readonly isNamed = ({ to }: Edge): boolean => this.reach.symbols.get(to)?.change?.symbol === to;

  private edgesIn(file: SourceFile): FileEdges {
    return cached(this.edges, file, () => {
      const all = this.comparison.head.edgesIn(file.path);
      return {
        byLine: groupBy(all, ({ start }) => file.facts.position(start).line),
        reached: all.filter(this.isReached),
        named: groupBy(all.filter(this.isNamed), ({ from }) => from),
      };
    });
  }

  private onLine({ file, start }: Fresh): Edge[] {
    return this.edgesIn(file).byLine.get(file.facts.position(start).line) ?? [];
  }

  private innermost(path: string, offset: number): Seed | undefined {
    const around = this.comparison.head.file(path)?.around(offset) ?? [];
    const seeds = around.flatMap((decl) => (decl.parent && this.byDecl.get(decl)) || []);
    return seeds.toSorted((a, b) => this.orders.get(a)! - this.orders.get(b)!).at(-1);
  }

  private quoted({ file, message }: Fresh): Seed | undefined {
    // Members of many types have one name.
    const isNear = ({ paths, outer }: Quotable) => paths.has(file.path) || message.includes(outer);
    const found = quotedIn(message).flatMap((name) => this.byName.get(name)?.findLast(isNear) ?? []);
    return found.toSorted((a, b) => a.order - b.order).at(-1)?.seed;
  }

  /** By what the compiler points to or quotes, then by the nearest name that depends on a change. */
  private seedOf(error: Fresh): Seed | undefined {
    const { file, owner, related, isWritten } = error;
    const { symbols, paths } = this.reach;
    const id = this.comparison.head.idOf(owner);
    const onLine = this.onLine(error).filter(({ from }) => from === id);
    const nearest = (among: readonly Edge[] = []) => symbols.get(nearestTo(error, among)?.to ?? '');
    const sure =
      related.map((each) => this.innermost(each.path, each.start)).find(Boolean) ??
      this.quoted(error) ??
      nearest(onLine.filter(this.isNamed)) ??
      (isWritten ? undefined : this.byDecl.get(owner)?.[0]);
    if (sure || isWritten) return sure;
    const { named, reached } = this.edgesIn(file);
    const likely = nearest(onLine.filter(this.isReached)) ?? nearest(named.get(id));
    return likely || this.edited.has(id) ? likely : (nearest(reached) ?? paths.get(file.path));
  }

  siteOf(error: Fresh): BrokenSite & { event: string } {
    const { file, owner, start, code, kind, expected, found } = error;
    const { head } = this.comparison;
    const edge = nearestTo(error, this.onLine(error));
    const seed = this.seedOf(error);
    const consumer = head.idOf(owner);
    const event = seed?.event ?? `${nameOfId(consumer)} changed`;
    const isQuoted = seed && namesOf(seed).some((name) => quotedIn(error.message).includes(name));
    const change = isQuoted ? seed.change!.change : undefined;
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
      kind: edge?.start === start ? edge.kind : 'references',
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
