// The JSON of flows, tests and radius. Lines and columns are 1-based.
import type { EdgeKind } from '../../model/kinds.ts';
import type { Completeness, Location, SymbolInfo } from '../answers.ts';
import type { Factors } from './criticality.ts';
import type { EntryRule } from './entry-points.ts';

export interface FlowSummary {
  name: string;
  /** What to call it: its route, command or event, else `Container.name`. */
  label: string;
  entryPoint: string;
  rule: EntryRule;
  /** Present for an HTTP handler. The method is `ANY` where the source gives none. */
  route?: { method: string; path: string };
  /** Every route, command, event and annotation that it is registered under. */
  triggers: string[];
  depth: number;
  nodeCount: number;
  fileCount: number;
  criticality: number;
  /** Each capped at 1, before weighting. */
  factors: Factors;
}

export interface FlowStep {
  name: string;
  file: string;
  line: number;
  /** The position in `path` of its caller; -1 for the entry point. */
  parent: number;
  /** Reached as an implementation of the method that the caller names. */
  dispatch: boolean;
}

export interface Flow extends FlowSummary {
  file: string;
  line: number;
  /** In breadth-first order. */
  path: string[];
  /** One for each id in `path`, when the request asks for the tree. */
  steps?: FlowStep[];
}

export interface FlowsAnswer {
  flows: Flow[];
  total: number;
}

/** A test case, or the module of a test file that has none. */
export interface ReachingTest extends SymbolInfo {
  /** 1 if it uses the symbol itself, 0 if it is the symbol. */
  distance: number;
  /** The symbols between the test and the one it reaches, that one included. */
  via: string[];
}

export interface TestsAnswer {
  /** Nearest first. */
  tests: ReachingTest[];
  /** Tests that may reach it through something that could not be bound. */
  possible: ReachingTest[];
  possibleTotal: number;
  complete: boolean;
  /** Why it may be incomplete. */
  doubts: string[];
  /** The target, or the changed symbols. */
  targets: SymbolInfo[];
  total: number;
  /** The files to run: nearest first, then those of possible tests, then all that a doubt could concern. */
  files: string[];
  /** The targets that no test reaches. */
  unreached: SymbolInfo[];
}

export const DEFAULT_RADIUS = 2;

export const DIRECTIONS = ['in', 'out', 'both'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export type RadiusRelation = 'dependent' | 'dependency' | 'mixed';

export interface RadiusNode extends SymbolInfo {
  depth: number;
  relation: RadiusRelation;
}

/** At the first site that makes it. */
export interface RadiusEdge extends Location {
  from: string;
  to: string;
  kind: EdgeKind;
  sites: number;
  /** The sites name a method that `to` implements. */
  dispatch?: true;
}

export interface RadiusAnswer extends Completeness {
  changedFiles: string[];
  changedNodes: SymbolInfo[];
  impactedNodes: RadiusNode[];
  impactedFiles: string[];
  edges: RadiusEdge[];
  /** The number of impacted nodes, before any limit. */
  total: number;
}
