// What a language's checks say of a file in one graph. Rulings are made on demand, and no graph holds them.
import type { Decl } from './source-file.ts';

export type Holds = 'yes' | 'maybe' | 'no';

export interface Range {
  start: number;
  end: number;
}

export interface Ruling extends Range {
  /** Tells apart the rulings at one place, in the same way on both sides of a change. */
  rule: string;
  holds: Holds;
  cause: 'type' | 'missing' | 'argument' | 'visibility' | 'arity' | 'unimplemented';
  /** What is wrong, or would be. */
  message: string;
  expected?: string;
  found?: string;
  /** The declarations that it was judged by. */
  about?: readonly Decl[];
  /** A "no" that counts only where the base had a "yes", since what is lacking may come from outside the repository. */
  needsPrecedent?: boolean;
  /** A "no" that the compiler may not say: it may skip the line, or see a base that is not read here. */
  isExempt?: boolean;
  /** The methods, spelled out, that a type from outside may require. Nothing tells whether it can do without one. */
  offers?: readonly string[];
  /** Of a call: the callee's parameters and its result, spelled out. */
  parameters?: string;
  result?: string;
  /** Where the sites start whose own type was compared. */
  operands?: readonly number[];
}

/** For each path, the parts of the file to check. */
export type Extent = ReadonlyMap<string, readonly Range[]>;
