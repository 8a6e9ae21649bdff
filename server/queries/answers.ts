// The JSON that questions about symbols return. Lines and columns are 1-based.
import type { EdgeKind, Failure, SymbolKind } from '../model/kinds.ts';
import type { Hop } from '../model/resolution.ts';

export interface Location {
  file: string;
  line: number;
  column: number;
}

/** A symbol at its name. An external package is at 1:1 of `<external>`. */
export interface SymbolInfo extends Location {
  id: string;
  name: string;
  qualifiedName: string;
  kind: SymbolKind;
}

export interface Count {
  name: string;
  count: number;
}

/** One site that a walk reached. */
interface Reached extends Location {
  symbol: string;
  kind: EdgeKind;
  /** As spelled at the site. */
  name: string;
  renamed: boolean;
  depth: number;
  /** The members of the target that this symbol touches. */
  properties: string[];
  /** What lies between this symbol and the target, nearest first: barrels, second names, base methods, other symbols. */
  via: string[];
  /** The source line. */
  context: string;
  access?: 'read' | 'write' | 'read-write';
  /** The site names an interface or base member, so it may or may not reach the implementation. */
  dispatch?: true;
  /** The site could mean another overload just as well. */
  ambiguous?: true;
}

export interface Consumer extends Reached {
  /** For a renamed consumer: the name at each import, export and second name, from the site towards the target. */
  route?: Hop[];
  /** The consumer never names the target; the site is where it first touches a member. */
  membersOnly?: true;
  test?: true;
}

/** The location is that of the site, which is in `from`. */
export interface Dependency extends Reached {
  from: string;
  declaration: Location;
}

/** Why a place is not known to mean the target, or known not to. docs/requests.md explains each. */
export type PossibleReason =
  | Failure
  | 'package not declared'
  | 'taken for a library'
  | 'linked by name'
  | 'computed name'
  | 'handed to a package'
  | 'used whole'
  | 'loaded by a pattern'
  | 'sent as a message'
  | 'called without its name'
  | 'may serve it'
  | 'not analysed'
  | 'in a string'
  | 'dotted path'
  | 'path of its file'
  | 'used as a key'
  | 'in a template'
  | 'in a schema'
  | 'in a language that is not read'
  | 'may request it'
  | 'its name on the wire'
  | 'outside the root';

/** A place that may mean the target. */
export interface Possible extends Location {
  reason: PossibleReason;
  name: string;
  /** The nearest enclosing symbol. */
  symbol: string;
  context: string;
}

export interface Diagnostic {
  severity: 'error' | 'warning' | 'info';
  category: 'parse' | 'resolution' | 'skip';
  file: string;
  line?: number;
  message: string;
}

/** What an answer could not see. */
export interface Completeness {
  /** Likeliest first. */
  possible: Possible[];
  /** Before any limit. */
  possibleTotal: number;
  /** The skipped files, damaged files and broken config files that could hide something from this answer. */
  blindSpots: Diagnostic[];
  complete: boolean;
}

/** Totals over the whole answer, whatever the limit. Lists are most frequent first. */
export interface Summary {
  symbols: number;
  files: number;
  /** Sites at each depth, from 1. */
  depths: number[];
  renamed: number;
  renamedAs: Count[];
  /** How many consumers touch each member of the target. */
  members: Count[];
  /** The consumers that request it from outside its tests, if there are any. */
  requesters?: Count[];
  tests: number;
}

export const DEFAULT_DEPTH = 3;
export const MAX_DEPTH = 10;

export const EDIT_KINDS = ['rename', 'remove', 'signature', 'type', 'require', 'body'] as const;
export type EditKind = (typeof EDIT_KINDS)[number];

export interface ConsumersAnswer extends Completeness {
  target: SymbolInfo;
  change?: EditKind;
  /** For a rename: the declarations that spell the name, those of related members too. */
  declarations?: Location[];
  consumers: Consumer[];
  total: number;
  summary: Summary;
  /** Whether the walk stopped at its depth with more to find. */
  deeper: boolean;
}

export interface DependenciesAnswer extends Completeness {
  target: SymbolInfo;
  dependencies: Dependency[];
  total: number;
  summary: Pick<Summary, 'symbols' | 'files' | 'depths'>;
  deeper: boolean;
}

/** One site of a chain: `from` uses `to` there. */
export interface Link extends Location, Pick<Reached, 'kind' | 'name' | 'context' | 'dispatch' | 'ambiguous'> {
  from: string;
  to: string;
}

export interface PathAnswer extends Completeness {
  from: SymbolInfo;
  to: SymbolInfo;
  /** Each runs from `from` towards `to`. */
  chains: Link[][];
  total: number;
  /** Whether the search found no chain, and stopped at its depth with more to find. */
  deeper: boolean;
}

export interface SearchAnswer {
  query: string;
  results: SymbolInfo[];
  total: number;
}

/** The `data` of the error for a target that names no single symbol. */
export type TargetProblem =
  { code: 'ambiguous-target'; candidates: SymbolInfo[] } | { code: 'unknown-target'; suggestions: SymbolInfo[] };

export interface Counts {
  files: number;
  symbols: number;
  edges: number;
}

export interface Census extends Counts {
  /** Files by language. */
  languages: Count[];
  /** `bound` is to the repository's symbols; `elsewhere` to packages, built-ins and locals. */
  sites: { total: number; bound: number; elsewhere: number; unbound: number };
  /** The share of sites whose meaning is known, from 0 to 1. */
  boundShare: number;
  /** Unbound sites by cause. */
  unbound: Count[];
  /** The files with the most unbound sites. */
  leastBound: Count[];
  /** The packages that are declared and not installed, with the sites that wait on each. */
  notInstalled: Count[];
  /** Files by language, for languages that knockon does not read. */
  unread: Count[];
  diagnostics: Diagnostic[];
}

export interface StatusAnswer extends Census {
  root: string;
  version: string;
  /** Whether the graph had every change when the answer was finished. */
  fresh: boolean;
  /** The SHA-256 of what `export` prints. */
  digest: string;
  notices: string[];
  /** With `verify`: how the graph compares with one built from nothing. */
  verification?: { matches: boolean; digest: string; differingFiles: string[] };
}

export interface IndexAnswer extends Counts {
  root: string;
  parsed: number;
  resolved: number;
  milliseconds: number;
  diagnostics: Diagnostic[];
  notices: string[];
}
