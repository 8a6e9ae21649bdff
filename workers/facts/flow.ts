// What each variable holds at the current point of a walk, with branches that are undone and joined.
import { append } from '../../server/model/collections.ts';
import type { ExprId } from '../../server/model/expr.ts';

/** A local's name, or the expression of a global or an attribute, which stands for itself until it is set. */
export type FlowKey = string | ExprId;

export interface Branch {
  values: Map<FlowKey, ExprId>;
  /** The keys that were assigned, not just narrowed. */
  assigned: Set<FlowKey>;
  /** Whether it ends in `return`, `raise`, `break` or `continue`. */
  exits: boolean;
}

export class Flow {
  exits = false;
  private exited: Branch[] | undefined;
  private readonly values = new Map<FlowKey, ExprId | undefined>();
  private readonly trail: { key: FlowKey; before: ExprId | undefined; isAssigned: boolean }[] = [];

  get(key: FlowKey): ExprId | undefined {
    return this.values.get(key);
  }

  set(key: FlowKey, value: ExprId, isAssigned: boolean): void {
    this.trail.push({ key, before: this.values.get(key), isAssigned });
    this.values.set(key, value);
  }

  /** Runs `visit`, undoes what it did, and returns that. */
  branch(visit?: () => unknown): Branch {
    const { trail, exits } = this;
    const mark = trail.length;
    this.exits = false;
    visit?.();
    const branch: Branch = { values: new Map(), assigned: new Set(), exits: this.exits };
    while (trail.length > mark) {
      const { key, before, isAssigned } = trail.pop()!;
      if (!branch.values.has(key)) branch.values.set(key, this.values.get(key)!);
      if (isAssigned) branch.assigned.add(key);
      this.values.set(key, before);
    }
    this.exits = exits;
    return branch;
  }

  /** Runs a loop, and returns the branches that left its body early: what they assigned holds after it. */
  collectExits(visit: () => void): Branch[] {
    const outer = this.exited;
    const exited: Branch[] = (this.exited = []);
    visit();
    this.exited = outer;
    return exited;
  }

  /** Continues after alternatives, exactly one of which ran. */
  join(branches: readonly Branch[], union: (parts: ExprId[]) => ExprId): void {
    // Most branches neither assign nor narrow.
    if (branches.every(({ values }) => values.size === 0)) {
      this.exits ||= branches.every(({ exits }) => exits);
      return;
    }
    const live = branches.filter(({ exits }) => !exits);
    for (const each of branches) if (each.exits && each.assigned.size > 0) this.exited?.push({ ...each, exits: false });
    if (live.length === 0) this.exits = true;
    const assigned = new Set<FlowKey>();
    for (const branch of live) for (const key of branch.assigned) assigned.add(key);
    const found = new Map<FlowKey, ExprId[]>();
    for (const { values } of live) for (const [key, value] of values) append(found, key, value);
    for (const [key, parts] of found) {
      const isEverywhere = parts.length === live.length;
      // Narrowings that cover all cases add up to what was known before.
      if (!assigned.has(key) && (!isEverywhere || live.length === branches.length)) continue;
      const before = isEverywhere ? undefined : (this.values.get(key) ?? (typeof key === 'number' ? key : undefined));
      this.set(key, union(before === undefined ? parts : [before, ...parts]), assigned.has(key));
    }
  }
}
