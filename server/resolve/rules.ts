// The seam between the shared evaluator and a language. Every part is required: a language puts
// them together from `kit`, which has the usual answers, member walks and overload choices.
//
// Rules read other files through `ev.view` alone, and cache through `shared` alone.
import type { Checks } from './checks/inspection.ts';
import type { Decl, SourceFile, Exposure } from '../graph/source-file.ts';
import type { ExprId, ExprOf } from '../model/expr.ts';
import type { Site } from '../model/facts.ts';
import type { EdgeKind } from '../model/kinds.ts';
import type { Pairing } from './evaluator/arguments.ts';
import type { Binding, Env } from './evaluator/binding.ts';
import type { Evaluator } from './evaluator/evaluator.ts';
import type { Inference } from './evaluator/inference.ts';
import type { Signature } from './evaluator/signatures.ts';
import type { AppliedType, DeferredType, Type, DeclaredType } from './evaluator/types.ts';
import type { FileText, Sieve } from './sieve.ts';

/** A compact model of a standard library, written in the language itself. */
export interface Prelude {
  /** Under `BUILTIN_DIR`, with an extension that `dialectOf` knows. */
  path: string;
  text: string;
}

/** An edge that no site spells. */
export interface Relation {
  /** A declaration of the file being resolved, at whose name the edge stands. */
  at: Decl;
  /** Defaults to `at`. May be in another file, as when an inherited method satisfies an interface. */
  from?: Decl;
  /** `lacks` makes no edge: the code at `at` needs the type `from` to have the member `to`, and it has none. */
  kind: EdgeKind | 'lacks';
  to: Decl;
  /** `EdgeFlag` bits. */
  flags?: number;
}

/** Whether a value of one type fits another. Made by `judged`, which keeps one for each rank. */
export interface Judgement {
  readonly holds: 'yes' | 'maybe' | 'no';
  /** On the scale of `Fit`. Of two overloads, the one that an argument fits with the higher rank is the better. */
  readonly rank: number;
}

/** What is asked of every language in every repository, so it imports none of the rules. */
export interface Paths {
  /** Also its key among the workers' languages. */
  readonly name: string;
  /** Files of one family see each other's declarations. It is the name of the language whose types they all use. */
  readonly family: string;
  /** The extractor for a path, or undefined if the file is not source in this language. */
  dialectOf(path: string): string | undefined;
  /** Whether resolution may want to read this file's text. */
  isConfig(path: string): boolean;
  /** Whether a file that is no source is written for one of this language's template engines. */
  isTemplate?(path: string, text: string): boolean;
}

export interface Language extends Paths {
  readonly files: Files;
  readonly names: Names;
  readonly types: Types;
  readonly member: Members;
  readonly calls: Calls;
  relate(ev: Evaluator, from: Type, to: Type): Judgement;
  readonly symbols: Symbols;
  /** What `diff` asks of changed types. A language whose own compiler is run has none. */
  readonly checks: Checks | undefined;
}

/** A language, and then the others of its family. The rules of one are asked for only when it has a file to read. */
export interface Family {
  readonly names: readonly string[];
  rulesOf(name: string): Language;
}

export interface Files {
  readonly preludes: readonly Prelude[];
  isTestFile(path: string): boolean;
  readonly exposure: Exposure;
  /** Without one, a first question waits for the whole graph. */
  readonly glance?: Glance;
}

/**
 * What a file's text alone tells, so that a first question need not parse it. Each sieve must pass every file that
 * matters, and may pass more. Where a part gives none, the question waits for the whole graph.
 */
export interface Glance {
  /** Whether the other parts hold for this repository. */
  suits(ev: Evaluator): boolean;
  /** Reads all that a config says, so that any fault in it is reported. */
  readConfig(ev: Evaluator, path: string): void;
  /** Those of the files that may publish a key. One list of files serves for many keys. */
  publishing(key: string, files: readonly FileText[]): readonly FileText[];
  /** Whether its sites may write a name in another case, or with hyphens. */
  isLoose(path: string): boolean;
  /** The files that can name a symbol, if every site that is not `Implicit` spells its name or one that an import gives it. */
  naming(decl: Decl, all: readonly FileText[]): Sieve | undefined;
  /** Whether another file, which then spells its name, may declare the same symbol. */
  canMerge(decl: Decl): boolean;
  /** The files that may relate a member to a namesake other than by a passing, besides those that declare one. */
  overriding(decl: Decl, namesakes: readonly Decl[]): Sieve | 'none' | undefined;
  /** How other files get at a declaration or an export: by its name, or by loading its file. */
  offeredBy(decl: Decl): 'name' | 'file' | undefined;
  /** The files that may import one. */
  importing(file: SourceFile, all: readonly FileText[]): Sieve | undefined;
  /** Whether code may have a module in hand as a value, if that does not depend on how it is imported. */
  isHeld(file: SourceFile): boolean | undefined;
  /** Whether the specifier at a site gives its module as a value. */
  takesModule(file: SourceFile, site: number): boolean;
  /** Whether resolution may read a source file's text, as it does a config's. */
  isSetting(path: string): boolean;
  /** The name that an import brings in, if it is one, and a text that is equal for imports which mean the same. */
  importedBy(decl: Decl): { name: string | undefined; source: string };
  /** Whether code can depend on which names a file has, beyond those that it spells. */
  readonly hasListedNames: boolean;
}

export interface Names {
  /** A name that is no local, seen from a scope. `bindDecls` turns what it finds into the answer. */
  lookup(ev: Evaluator, scope: Decl, name: string, space: number): Binding;
  /** What a specifier names: usually the `module` declaration of a file. */
  module(ev: Evaluator, from: SourceFile, specifier: string): Binding;
  /** The file that a specifier names, if it is no source: a style sheet, a picture, JSON. */
  assetOf(ev: Evaluator, from: SourceFile, specifier: string): string | undefined;
  /** Whether a package is known to be outside the repository. If not, its name may be an alias. */
  isDeclaredPackage(ev: Evaluator, from: SourceFile, name: string): boolean;
  /** Whether a manifest declares a package that is not installed. */
  isAwaited(ev: Evaluator, from: SourceFile, name: string): boolean;
}

export interface Types {
  /** An `operator` expression. As a site it binds to the targets; as a value it has the binding's type. */
  operator(ev: Evaluator, file: SourceFile, expr: ExprOf<'operator'>): Binding;
  /** Whether `reduce` could simplify it. What it makes of such a type is memoised. */
  isReducible(type: AppliedType | DeferredType): boolean;
  /** One step of simplifying a type constructor; undefined if it is as simple as it gets. */
  reduce(ev: Evaluator, type: AppliedType | DeferredType): Type | undefined;
  /** All declarations that make up a type or namespace: merged interfaces, partial classes, a definition. */
  parts(ev: Evaluator, decl: Decl): readonly Decl[];
  /** The type of one item of a list: what a spread gives, and what a packed rest parameter takes. */
  elementOf(ev: Evaluator, list: Type): Type;
  /** Whether the compiler may let a value of a type be anything. */
  isUntyped(file: SourceFile, type: Type): boolean;
}

export interface Members {
  /** The members of a name that a type, namespace or module has without inheriting. */
  own(ev: Evaluator, owner: DeclaredType, name: string, space: number): readonly Decl[];
  /** A member of any type, whoever asks. Called through `findMember`. */
  find(ev: Evaluator, receiver: Type, name: string, space: number, self: Type | undefined): Binding;
  /** A `member` expression, as the file that has it sees it. */
  access(ev: Evaluator, file: SourceFile, expr: ExprOf<'member'>, receiver: Type): Binding;
}

export interface Calls {
  /** The ways to call an expanded type. Called through `signaturesOf`. */
  signatures(ev: Evaluator, callee: Type, call: ExprOf<'call'>): readonly Signature[];
  /** The best of several overloads that all take this many arguments. Several are a tie. */
  choose(ev: Evaluator, file: SourceFile, possible: readonly Pairing[]): readonly Pairing[];
  /** Whether overloads go by the names of their parameters' types, for calls and overrides alike, and never by their order. */
  readonly ranksOverloads: boolean;
  /** The type of an argument as far as it is known before an overload is chosen; undefined if it has only a form. */
  earlyType(ev: Evaluator, file: SourceFile, id: ExprId): Type | undefined;
  /** What a call is a use of. */
  bind(ev: Evaluator, file: SourceFile, id: ExprId, call: ExprOf<'call'>): Binding;
  result(ev: Evaluator, file: SourceFile, id: ExprId, call: ExprOf<'call'>): Type;
  /** The type that a call expects of one argument. */
  expected(ev: Evaluator, file: SourceFile, call: ExprId, index: number): Type;
  /** The type parameters that are decided by the type arguments written at a call. */
  given(ev: Evaluator, signature: Signature, written: readonly Type[]): Env;
  /** Matches one pair of types. `inference.step` does so by their form. */
  infer(inference: Inference, pattern: Type, actual: Type): void;
  /** The type of a parameter of a function that is written where these signatures are expected. */
  lambdaParameter(ev: Evaluator, expected: readonly Signature[], index: number): Type;
  /** What an argument is told of a type parameter that no other argument decides. `expected` is of a result that has it. */
  unconstrained(ev: Evaluator, expected: Type | undefined): Type;
  /** Whether a wrong number of arguments is an error for this call. It never is where the callee is a model. */
  checksArity(ev: Evaluator, file: SourceFile, callee: Decl, call: ExprOf<'call'>): boolean;
}

/** How declarations and bindings become the graph's symbols and edges. */
export interface Symbols {
  /** The declaration whose id stands for this one: its first part, its definition, the field of a generated accessor. */
  homeOf(ev: Evaluator, decl: Decl): Decl;
  /** The type that a declaration with a `qualifier`, or in a block with one, is a member of. */
  container(ev: Evaluator, decl: Decl): Decl | undefined;
  /** The package of a declaration that is not the repository's; undefined for a built-in. */
  packageOf(decl: Decl): string | undefined;
  edgeKind(site: Site, target: Decl): EdgeKind;
  /** Whether a member overrides a namesake of a base. */
  overrides(ev: Evaluator, member: Decl, inherited: Decl): boolean;
  /** Relations beyond those that `bases` give, such as structural interface satisfaction. */
  relations(ev: Evaluator, file: SourceFile): Iterable<Relation>;
}
