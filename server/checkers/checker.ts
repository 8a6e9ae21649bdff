// What a language brings if its own compiler can judge a graph with no checkout and no build. The gates choose the
// files and compare the two sides. Nothing that a checker says enters a graph.
import type { Graph } from '../graph/graph.ts';
import type { SourceFile } from '../graph/source-file.ts';

export type ComplaintKind = 'type' | 'missing' | 'argument' | 'visibility' | 'arity' | 'unimplemented' | 'undefined';

/** One error of the compiler. */
export interface Complaint {
  start: number;
  end: number;
  /** The compiler's own name for the error. */
  code: string;
  kind: ComplaintKind;
  message: string;
  expected?: string;
  found?: string;
  /** The declarations that the compiler points to. */
  related: { path: string; start: number }[];
  /** It says that a package or a generated file is not there. Other errors in the file may follow from that. */
  isAbsence: boolean;
  /** It says only that a type is not known, as many are where something is absent. */
  isVague: boolean;
  /** It is what one gets without the globals that a package declares, though no file imports that. */
  isAboutGlobals: boolean;
  /** It says that a type has no such member, which a base that is absent could have given it. */
  isAboutMembers: boolean;
  /** It says that a function needs more arguments than it would be given, whatever their types. */
  isAboutCount: boolean;
}

export interface Verdict {
  complaints: Complaint[];
  /** It missed a package, a generated file or a part of its config. */
  isLacking: boolean;
  /** Whether the want of an error on a line means anything. The source can tell the compiler to keep quiet. */
  vouchesFor(line: number): boolean;
}

/** The compiler's view of one graph. */
export interface Examiner {
  /** Those of some files that have a syntax error. */
  unparsed(paths: readonly string[]): Promise<string[]>;
  /** A file that the compiler does not check has no verdict. */
  check(paths: readonly string[]): Promise<Map<string, Verdict>>;
  /** For each offset, whether the compiler knows which declaration the name there means. Of an untyped value it does not. */
  binds(path: string, offsets: readonly number[]): Promise<boolean[]>;
}

/** A running compiler. It is asked one thing at a time, and any failure ends it. */
export interface Session {
  /** `disk` tells which files the compiler would find by itself. The examiners of the last two calls can be used. */
  examine(graph: Graph, disk: Graph, signal: AbortSignal): Promise<Examiner>;
  /** False once it has ended, or something that it read from the disk has changed. */
  isFresh(): boolean;
  close(): void;
}

export interface Checker {
  language: string;
  /** False for a file that it is sure not to check, which is known without starting it. */
  mayCheck(file: SourceFile, graph: Graph): boolean;
  /** Whether a config file can change its verdicts. */
  isSetting(path: string): boolean;
  start(root: string): Session;
}
