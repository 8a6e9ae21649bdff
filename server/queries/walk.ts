// The breadth-first walk towards consumers. Each consumer is found once, at its least depth, with all
// its sites there. The walk stays narrow: only the target's own members count as touching it, and
// nothing is reached through an import line or a file's top-level code.
import { statedName } from '../contracts/wire.ts';
import type { Edge } from '../graph/entry.ts';
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import { append } from '../model/collections.ts';
import { compareText } from '../model/hash.ts';
import { EdgeFlag } from '../model/kinds.ts';
import type { Task } from '../scheduler/task.ts';
import type { EditKind, Completeness } from './answers.ts';
import { renameUses, requireUses, runs, signatureUses, takesType, typeUses } from './changes.ts';
import {
  directUses,
  isImportLine,
  isModuleId,
  isRenamed,
  isSecondName,
  memberUses,
  partsOf,
  plainName,
  type Use,
} from './consumers.ts';
import { comparePlaces } from './describe.ts';
import { Sought } from './doubt/sought.ts';
import { wireUses } from './wire.ts';

export interface Step extends Use {
  depth: number;
  /** The symbol that this site consumes. */
  of: string;
  /** The step by which the walk came to that symbol. */
  previous: Step | undefined;
  renamed: boolean;
  /** This site, or one on the way to it, could mean another overload. */
  ambiguous: boolean;
}

const STEPS_PER_TURN = 1024;

const isAmbiguous = ({ flags }: Edge): boolean => (flags & EdgeFlag.Ambiguous) !== 0;

/** Renamed sites come first, and those that only touch a member last. */
const rankOf = ({ renamed, member }: Step): number => (renamed ? 0 : member === undefined ? 1 : 2);

const isCertain = (step: Step): boolean => !step.ambiguous && !step.dispatch;

/** A function's import line says nothing about whether its code is reached, so the two are found apart. */
const consumerKey = ({ edge }: Use): string => (isImportLine(edge) ? `import ${edge.from}` : edge.from);

export class ConsumerWalk {
  /** The names of the target's members that each consumer touches. */
  readonly touched = new Map<string, Set<string>>();
  private readonly sought: Sought;
  private readonly isOnWire: boolean;
  private readonly found = new Set<string>();
  private readonly expanded = new Set<string>();
  private frontier = new Map<string, Step | undefined>();
  private depth = 0;

  constructor(
    private readonly graph: Graph,
    private readonly target: GraphSymbol,
    private readonly change?: EditKind,
  ) {
    // A field that states its name in JSON keeps that when it is renamed.
    this.isOnWire = change !== 'rename' || (target.kind === 'field' && statedName(target.decl!) === undefined);
    this.sought = new Sought(graph, target, this.isOnWire);
    this.frontier.set(target.id, undefined);
  }

  /** The sites one level further out, by rank and then by position; none when the walk is over. */
  *next(): Task<Step[]> {
    const steps: Step[] = [];
    this.depth++;
    for (const id of this.frontier.keys()) this.expanded.add(id);
    for (const [id, previous] of this.frontier) yield* this.expand(id, previous, steps);
    steps.sort(
      (a, b) => comparePlaces(a.edge, b.edge) || +isCertain(b) - +isCertain(a) || compareText(a.edge.from, b.edge.from),
    );
    yield;
    const sites = steps.filter(({ edge }, index) => {
      const before = steps[index - 1]?.edge;
      return !before || comparePlaces(edge, before) !== 0 || edge.from !== before.from;
    });

    this.found.add(this.target.id);
    this.frontier = new Map();
    for (const step of sites) {
      this.found.add(consumerKey(step));
      if (!this.spreads(step)) continue;
      const rival = this.frontier.get(step.edge.from);
      if (!rival || (rival.ambiguous && !step.ambiguous)) this.frontier.set(step.edge.from, step);
    }
    return sites.toSorted((a, b) => rankOf(a) - rankOf(b));
  }

  /** Whether another level would find anything. */
  *goesOn(): Task<boolean> {
    // One use settles it, and those that spell a name are the cheapest to find.
    for (const id of this.frontier.keys()) {
      const isNamed = !['constructor', 'test', undefined].includes(this.graph.symbol(id)?.kind);
      for (const entry of isNamed ? this.graph.naming(id) : [])
        if (entry.edgesTo(id).some((edge) => this.admits({ edge, aliases: [], dispatch: false }))) return true;
      yield;
    }
    for (const id of this.frontier.keys()) {
      for (const use of yield* directUses(this.graph, id)) if (this.admits(use)) return true;
    }
    return false;
  }

  /** What could hide a consumer from the levels so far. */
  doubt(limit?: number): Task<Completeness> {
    return this.sought.doubt(this.found, limit);
  }

  private spreads({ edge }: Step): boolean {
    if (this.change === 'type' && !takesType(edge)) return false;
    return !isImportLine(edge) && !this.expanded.has(edge.from) && !isModuleId(edge.from);
  }

  private admits(use: Use): boolean {
    if (this.change === 'type' && isImportLine(use.edge)) return false;
    return !this.found.has(consumerKey(use)) && (this.change !== 'body' || runs(use.edge));
  }

  private *expand(id: string, previous: Step | undefined, steps: Step[]): Task<void> {
    const { depth } = this;
    const symbol = this.graph.symbol(id);
    if (!symbol) return;
    const plain = plainName(this.graph, symbol);
    const uses = previous
      ? yield* directUses(this.graph, id)
      : [...(yield* this.usesOfTarget()), ...(yield* this.usesOnWire())];
    this.sought.add(symbol);
    for (const use of uses) {
      const { edge, aliases, dispatch, member } = use;
      // Those who would have to supply a member do not spell it yet.
      const renamed = member === undefined && this.change !== 'require' && isRenamed(edge, symbol, plain);
      if (renamed && edge.name !== 'default') this.sought.add(symbol, edge.name);
      const secondName = isSecondName(edge) && this.graph.symbol(edge.from);
      if (secondName && this.change !== 'rename') this.sought.add(secondName);
      if (!this.admits(use)) continue;
      const ambiguous = previous?.ambiguous || isAmbiguous(edge) || aliases.some(isAmbiguous);
      // Spreading `use` into this literal would be the slowest part of a large answer.
      steps.push({
        edge,
        aliases,
        dispatch,
        member,
        depth,
        of: id,
        previous,
        renamed: renamed && !previous,
        ambiguous,
      });
      if (steps.length % STEPS_PER_TURN === 0) yield;
    }
  }

  private *usesOnWire(): Task<Use[]> {
    const edges = this.isOnWire ? yield* wireUses(this.graph, this.target) : [];
    return edges.map((edge) => ({
      edge: { ...edge, flags: edge.flags | EdgeFlag.Implicit },
      aliases: [],
      dispatch: false,
    }));
  }

  private *usesOfTarget(): Task<Use[]> {
    const { graph, target, change } = this;
    if (change === 'rename') return yield* renameUses(graph, target);
    if (change === 'signature') return yield* signatureUses(graph, target);
    if (change === 'type') return yield* typeUses(graph, target);
    if (change === 'require') return yield* requireUses(graph, target);
    const direct = yield* directUses(graph, target.id);
    const parts = yield* partsOf(graph, target);
    if (parts.length === 0) return direct;
    this.sought.parts = parts.map(({ symbol }) => symbol).filter(({ kind }) => kind !== 'constructor');

    const byConsumer = new Map<string, Use[]>();
    for (const use of yield* memberUses(graph, target.id, parts)) {
      if (!this.admits(use)) continue;
      append(byConsumer, consumerKey(use), use);
      this.touched.set(use.edge.from, (this.touched.get(use.edge.from) ?? new Set<string>()).add(use.member!));
    }
    // A consumer that never names the target is listed where it first touches a member.
    for (const use of direct) if (this.admits(use)) byConsumer.delete(consumerKey(use));
    const first = (uses: Use[]) => uses.reduce((a, b) => (comparePlaces(b.edge, a.edge) < 0 ? b : a));
    return [...direct, ...Array.from(byConsumer.values(), first)];
  }
}
