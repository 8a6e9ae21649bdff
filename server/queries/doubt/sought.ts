// What a walk towards consumers looked for, and the doubt that this leaves.
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import type { Task } from '../../scheduler/task.ts';
import type { Completeness } from '../answers.ts';
import { rpcsOf } from '../../contracts/rpcs.ts';
import { wireSuspects } from '../wire.ts';
import { blindSpots, hiding } from './blind-spots.ts';
import { describeDoubt, suspectsOf } from './index.ts';
import { unlinkedHandlers } from './schemas.ts';
import { suspectSites } from './sites.ts';
import { Subject } from './subject.ts';
import { Likelihood, type Suspect } from './suspect.ts';

export class Sought {
  private readonly subjects = new Map<string, Subject>();
  /** The members of the target, by which one can touch it without naming it. */
  parts: readonly GraphSymbol[] = [];

  constructor(
    private readonly graph: Graph,
    private readonly target: GraphSymbol,
    /** Whether the clients that know the target by its name in JSON count. */
    private readonly isOnWire = true,
  ) {}

  /** `name` is one that an import gives the symbol. */
  add(symbol: GraphSymbol, name?: string): void {
    if (!symbol.decl) return;
    if (!this.subjects.has(symbol.id)) {
      this.subjects.set(symbol.id, new Subject(this.graph, symbol));
      for (const rpc of rpcsOf(this.graph, symbol.id)) this.add(this.graph.symbol(rpc)!);
    }
    if (name) this.subjects.get(symbol.id)!.names.add(name);
  }

  /**
   * An unbound `.status` says little about a type that has a `status`. It counts where the file names the type, and only
   * once for a symbol that is not listed already.
   */
  private *touches(listed: ReadonlySet<string>): Task<Suspect[]> {
    const { graph, target } = this;
    const users = new Set(graph.candidatePaths('mention', target.id));
    const found = new Map<string, Suspect>();
    for (const part of this.parts) {
      if (!graph.candidatePaths('unboundName', part.name).some((path) => users.has(path))) continue;
      for (const suspect of yield* suspectSites(graph, new Subject(graph, part), part.name, { within: users })) {
        const { from, reason, start } = suspect;
        const isInside = from === target.id || graph.container(from) === target.id;
        if (
          listed.has(from) ||
          isInside ||
          reason === 'member not found' ||
          reason === 'name not found' ||
          start > (found.get(from)?.start ?? Infinity)
        )
          continue;
        found.set(from, { ...suspect, likelihood: Likelihood.Low });
      }
    }
    return [...found.values()];
  }

  /** `listed` are the consumers that the walk found. */
  *doubt(listed: ReadonlySet<string>, limit?: number): Task<Completeness> {
    const { graph, target, parts } = this;
    const lists = [yield* this.touches(listed), this.isOnWire ? yield* wireSuspects(graph, target) : []];
    for (const subject of this.subjects.values()) lists.push(yield* suspectsOf(graph, subject));
    const own = this.subjects.get(target.id);
    if (own) lists.push(unlinkedHandlers(graph, own));
    const isShared = [...this.subjects.values()].some(({ family }) => family === undefined);
    const names = [...this.subjects.values()].flatMap((subject) => [...subject.names]);
    const hidesName = hiding(target.decl ? names : [target.name, ...names]);
    const hidesPart = hiding(parts.map(({ name }) => name));
    const spots = yield* blindSpots(
      graph,
      isShared ? undefined : target.decl?.file.family,
      (entry) =>
        !(isShared && entry.source?.generatedFrom) && (hidesName(entry) || (!!entry.source && hidesPart(entry))),
      !own || [...this.subjects.values()].some(({ decl, file }) => !file.exposure.isAlwaysNamed?.(decl)),
    );
    return describeDoubt(lists.flat(), spots, limit);
  }
}
