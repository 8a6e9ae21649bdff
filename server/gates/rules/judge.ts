// What every rule is given, and what it hands back.
import type { RuleKind, RuleOf } from '../../config/rules.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import type { Task } from '../../scheduler/task.ts';
import type { Doubt, Violation } from '../answers.ts';
import type { Comparison } from '../diff/comparison.ts';

/** Symbol ids and other words that name a violation wherever its lines move. */
export type Key = readonly string[];

export interface Found extends Violation {
  key: Key;
  /** Other keys that are no news once this violation is known. */
  covers?: Key[];
}

export interface Findings {
  found: Found[];
  possible: Doubt[];
}

export interface Subject {
  graph: Graph;
  /** The files to judge. A rule may look at the others too. */
  files: readonly SourceFile[];
  /** Present when `graph` is the head of a comparison. */
  comparison?: Comparison;
  /** Whether the base has a violation with this key. */
  isKnown(key: Key): boolean;
}

export type Judge<Kind extends RuleKind> = (rule: RuleOf<Kind>, subject: Subject) => Task<Findings>;
