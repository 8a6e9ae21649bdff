// The locals of one method or body, and what each holds at the current point.
import { append, tableIn, unique } from '../../../server/model/collections.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import type { FactsBuilder } from '../../facts/builder.ts';
import { Flow } from '../../facts/flow.ts';
import { Scopes } from '../../facts/scopes.ts';

/** A value that may be one which is not known is not known. */
export function union(b: FactsBuilder, values: readonly ExprId[]): ExprId {
  const parts = unique(values);
  return parts.includes(NO_EXPR) ? NO_EXPR : parts.length === 1 ? parts[0]! : b.add({ op: 'union', parts });
}

interface Local {
  key: string;
  /** The number of loops around its declaration. */
  depth: number;
}

/** A loop or a block. What is assigned late in it can be read early in its next round. */
interface Loop {
  /** For each local and the value that it came in with, what stands for its reads. */
  reads: Map<string, Map<ExprId, ExprId>>;
  writes: Map<string, ExprId[]>;
}

export class Locals {
  readonly flow = new Flow();
  private readonly scopes: Scopes<Local>;
  private readonly loops: Loop[] = [];
  private count = 0;

  constructor(private readonly b: FactsBuilder) {
    this.scopes = new Scopes(b.localNames);
  }

  has(name: string): boolean {
    return this.scopes.get(name) !== undefined;
  }

  declare(name: string, value: ExprId): void {
    const local = { key: `${this.count++}`, depth: this.loops.length };
    this.scopes.set(name, local);
    this.flow.set(local.key, value, true);
  }

  assign(name: string, value: ExprId): void {
    const local = this.scopes.get(name);
    if (!local) return this.declare(name, value);
    this.flow.set(local.key, value, true);
    const loop = this.loops[local.depth];
    if (loop) append(loop.writes, local.key, value);
  }

  narrow(name: string, value: ExprId): void {
    const local = this.scopes.get(name);
    if (local) this.flow.set(local.key, value, false);
  }

  read(name: string): ExprId {
    const { key, depth } = this.scopes.get(name)!;
    const value = this.flow.get(key) ?? NO_EXPR;
    const loop = this.loops[depth];
    if (!loop || value === NO_EXPR || loop.writes.has(key)) return value;
    const reads = tableIn(loop.reads, key);
    if (!reads.has(value)) reads.set(value, this.b.reserve());
    return reads.get(value)!;
  }

  /** Continues after some alternatives, exactly one of which runs. */
  either(alternatives: readonly ((() => unknown) | undefined)[]): void {
    const branches = alternatives.map((visit) => this.flow.branch(visit));
    this.flow.join(branches, (parts) => union(this.b, parts));
  }

  /** Code that runs any number of times. */
  repeat(visit: () => void): void {
    const { b, flow } = this;
    const loop: Loop = { reads: new Map(), writes: new Map() };
    this.loops.push(loop);
    const branches = [flow.branch()];
    const exited = flow.collectExits(() => branches.push({ ...flow.branch(visit), exits: false }));
    this.loops.pop();
    flow.join([...branches, ...exited], (parts) => union(b, parts));
    for (const [key, reads] of loop.reads) {
      for (const [value, id] of reads)
        b.define(id, { op: 'same', of: union(b, [value, ...(loop.writes.get(key) ?? [])]) });
    }
  }

  /** A block, whose new locals end with it. */
  closure(visit: () => void): void {
    this.repeat(() => this.scopes.within(visit));
  }
}
