// The JSON that diff, check and audit answer with. Lines and columns are 1-based.
import type { RuleKind, Severity } from '../config/rules.ts';
import type { EdgeKind, SymbolKind } from '../model/kinds.ts';

/** Runs from `column` to just before `endColumn`, on one line. */
export interface Place {
  file: string;
  line: number;
  column: number;
  endColumn: number;
}

/** Something that kept a gate from seeing all of the change. */
export interface Doubt {
  file: string;
  line: number;
  column: number;
  reason: string;
}

export type ChangeKind = 'added' | 'removed' | 'renamed' | 'moved' | 'signature' | 'body';

/** Stands at the declaration's name: in the base for a removed symbol, else in the head. */
export interface Change extends Place {
  change: ChangeKind;
  /** The id in the head; for a removed symbol, in the base. */
  symbol: string;
  /** `Container.name`. */
  name: string;
  kind: SymbolKind;
  /** The id in the base, for a renamed or moved symbol or an overload whose id changed. */
  from?: string;
  /** What else changed in a renamed or moved symbol. */
  also?: 'signature' | 'body';
}

export type BreakCause =
  | 'removed'
  | 'renamed'
  | 'moved'
  | 'unreachable'
  | 'arity'
  | 'unimplemented'
  | 'type'
  | 'missing'
  | 'argument'
  | 'visibility'
  | 'contract'
  | 'undefined';

export interface BrokenSite extends Place {
  /** The id of what it was bound to, or of what else changed and broke it: in the base, unless that is new. */
  symbol: string;
  /** As spelled here. */
  name: string;
  kind: EdgeKind;
  /** The id of the symbol that it is written in. */
  consumer: string;
  cause: BreakCause;
  /** The id that the target has now, if it was renamed or moved. */
  now?: string;
  message: string;
  /** What the site has to be and what it is, where two types or counts disagree. */
  expected?: string;
  found?: string;
  /** The compiler's name for its error, if a compiler found the site. */
  code?: string;
  /** The source line. */
  context: string;
}

/** The broken sites of one symbol, placed in the head where its declaration is or was. */
export interface BreakSummary extends Place {
  /** The id in the base. */
  symbol: string;
  sites: number;
  files: number;
  message: string;
}

/** The places that a change to one symbol may have broken, placed as a `BreakSummary` is. */
export interface UncheckedSummary extends Place {
  symbol: string;
  /** Likeliest first. */
  possible: Doubt[];
  message: string;
}

export interface RiskFactors {
  reach: number;
  renamedConsumers: number;
  flowCriticality: number;
  testGap: number;
}

export interface SymbolRisk {
  symbol: string;
  name: string;
  change: ChangeKind;
  score: number;
  /** Each from 0 to 1, before its weight. */
  factors: RiskFactors;
  /** The symbols within three steps that use it. */
  reach: number;
  renamedConsumers: number;
  broken: number;
  /** How many flows run through it. */
  flowTotal: number;
  /** How many tests reach it. */
  testTotal: number;
  /** The ids of those flows' entry points, most critical first. A huge answer has both lists only for its riskiest symbols. */
  flows?: string[];
  /** The ids of those tests, nearest first. */
  tests?: string[];
}

export interface Risk {
  /** That of the riskiest symbol. */
  score: number;
  level: 'none' | 'low' | 'medium' | 'high';
  symbols: SymbolRisk[];
}

/** A commit's full hash, `worktree`, `staged`, or `empty` before the first commit. */
export interface Compared {
  base: string;
  head: string;
}

export interface DiffAnswer extends Compared {
  files: string[];
  changes: Change[];
  broken: BrokenSite[];
  risk: Risk;
  possible: Doubt[];
  /** False when `possible` has something. */
  complete: boolean;
}

export interface Violation extends Place {
  message: string;
  symbol?: string;
  target?: string;
  /** One walk of a cycle, back to where it started. */
  cycle?: string[];
}

export type Verdict = 'satisfied' | 'violated' | 'inconclusive' | 'skipped';

export interface RuleResult {
  name: string;
  kind: RuleKind;
  severity: Severity;
  /** Of its table in knockon.toml. */
  line: number;
  verdict: Verdict;
  /** With a base, only the new ones. */
  violations: Violation[];
  /** The violations that the base has too. */
  existing: Violation[];
  /** What could hide a violation, or undo one. */
  possible: Doubt[];
  /** Why it is inconclusive or skipped. */
  reason?: string;
}

export interface CheckAnswer {
  base: string | null;
  head: string;
  rules: RuleResult[];
  /** The globs and symbols of knockon.toml that match nothing. */
  faults: { file: string; line: number; message: string }[];
  /** With a base: what the change did to the rules, and to files that they could not judge. */
  possible: Doubt[];
  /** False when `possible` has something, or a rule is inconclusive. */
  complete: boolean;
  /** Whether a rule of severity `error` is violated. */
  failed: boolean;
}

export type Detector = 'contract-erosion' | 'test-tampering' | 'assertion-removal' | 'dead-on-arrival';

export interface Finding extends Place {
  id: string;
  detector: Detector;
  severity: Severity;
  symbol: string;
  message: string;
}

export interface AuditAnswer extends Compared {
  findings: Finding[];
  suppressed: (Finding & { reason: string })[];
  /** Suppressions that match no finding. */
  stale: { id: string; reason: string; line: number }[];
  possible: Doubt[];
  complete: boolean;
  /** Whether a finding has severity `error`. */
  failed: boolean;
}

/** What an editor shows while the user types. */
export interface LiveFindings {
  broken: BrokenSite[];
  summaries: BreakSummary[];
  unchecked: UncheckedSummary[];
  /** Those that the base does not have. */
  violations: (Violation & { rule: string; severity: Severity })[];
  /** Faults in knockon.toml. */
  configFaults: { line: number; message: string }[];
}
