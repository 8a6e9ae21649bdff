// The seam between the shared evaluator and a language. Only the first few entries are required.
// An optional hook that returns `undefined` leaves the case to the shared behaviour.
//
// Rules read other files through `ev.view` alone, and cache through `shared` alone.
import type { Exposure } from '../graph/exposure.ts';
import type { Decl, SourceFile } from '../graph/source-file.ts';
import type { ExprId, ExprOf } from '../model/expr.ts';
import type { Site } from '../model/facts.ts';
import type { EdgeKind } from '../model/kinds.ts';
import type { Pairing } from './evaluator/arguments.ts';
import type { Binding } from './evaluator/binding.ts';
import type { Evaluator } from './evaluator/evaluator.ts';
import type { Inference } from './evaluator/inference.ts';
import type { Signature } from './evaluator/signatures.ts';
import type { AppliedType, DeferredType, Type } from './evaluator/types.ts';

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
}

export interface LanguageRules {
  /** Also its key among the workers' languages. */
  readonly name: string;
  readonly preludes: readonly Prelude[];
  /** The extractor for a path, or undefined if the file is not source in this language. */
  dialectOf(path: string): string | undefined;
  /** Whether resolution may want to read this file's text. */
  isConfig(path: string): boolean;
  isTestFile(path: string): boolean;
  readonly exposure: Exposure;

  /** A name that is no local, seen from a scope. `bindDecls` turns what it finds into the answer. */
  lookup(ev: Evaluator, scope: Decl, name: string, space: number): Binding;
  /** What a specifier names: usually the `module` declaration of a file. */
  module(ev: Evaluator, from: SourceFile, specifier: string): Binding;

  /** The file that a specifier names, if it is no source: a style sheet, a picture, JSON. */
  assetOf?(ev: Evaluator, from: SourceFile, specifier: string): string | undefined;
  /** Whether a package is known to be outside the repository. If not, its name may be an alias. Default true. */
  isDeclaredPackage?(ev: Evaluator, from: SourceFile, name: string): boolean;
  /** Whether the compiler lets a value of a type be anything. Without this hook, every value may be. */
  isUntyped?(file: SourceFile, type: Type): boolean;

  /** An `operator` expression. As a site it binds to the targets; as a value it has the binding's type. */
  operator?(ev: Evaluator, file: SourceFile, expr: ExprOf<'operator'>): Binding;
  /** One step of simplifying a type constructor; undefined if it is as simple as it gets. */
  reduce?(ev: Evaluator, type: AppliedType | DeferredType): Type | undefined;

  /** Whether a class object has only the static members, and an instance only the others. */
  readonly separateStatics?: boolean;
  /** Whether a type has the members of another by having them, not by naming it. */
  readonly structural?: boolean;
  /** Whether members and results of external things are external too, since they cannot be the repository's. */
  readonly opaqueExternals?: boolean;
  /** All declarations that make up a type or namespace: merged interfaces, partial classes, a definition. */
  parts?(ev: Evaluator, decl: Decl): readonly Decl[];
  /** The members of a name that a type, namespace or module has without inheriting. Default: children of its parts. */
  ownMembers?(ev: Evaluator, owner: Decl, name: string, space: number): readonly Decl[] | undefined;
  /** Runs first, on the expanded receiver: pointers, primitives, modules, mapped types. */
  member?(ev: Evaluator, receiver: Type, name: string, space: number): Binding | undefined;
  /** Runs first on a `member` expression, for when what is visible depends on the file that asks. */
  memberFrom?(ev: Evaluator, file: SourceFile, expr: ExprOf<'member'>, receiver: Type): Binding | undefined;
  /** Runs when a `member` expression found no target: extension methods, index signatures. */
  missingMember?(ev: Evaluator, file: SourceFile, expr: ExprOf<'member'>, receiver: Type): Binding | undefined;
  /** How namesakes among the bases compete. Default `first`: the first base that has the name wins. */
  readonly inheritance?: 'first' | 'all';

  /** Default `first`: the first overload that fits. `best` ranks them and reports a tie as ambiguous. */
  readonly overloads?: 'first' | 'best';
  /** In place of that ranking: the best of several overloads that all take this many arguments. Several are a tie. */
  rankOverloads?(ev: Evaluator, file: SourceFile, possible: readonly Pairing[]): readonly Pairing[];
  /** Whether an overload takes part only if a condition holds that is not evaluated. It then rules out no other. */
  isConditional?(overload: Decl): boolean;
  /** The member that constructing a type calls. Default `constructor`. */
  constructorName?(type: Decl): string;
  /** The ways to call an expanded type. */
  signatures?(ev: Evaluator, callee: Type, call: ExprOf<'call'>): readonly Signature[] | undefined;
  /** Runs first on a call's result: built-in functions, conversions, `require`. */
  callResult?(ev: Evaluator, file: SourceFile, id: ExprId, call: ExprOf<'call'>): Type | undefined;
  /** The type of one item of a list: what a spread gives, and what a packed rest parameter takes. */
  elementOf?(ev: Evaluator, list: Type): Type;
  /** How well an argument suits a parameter, as a `Fit`. Both types are expanded. */
  fit?(ev: Evaluator, argument: Type, parameter: Type): number | undefined;
  /** Runs first on each step of inference. Returns true if it dealt with the pair. */
  infer?(inference: Inference, pattern: Type, actual: Type): boolean;
  /** Whether a wrong number of arguments is an error for this call. Default true. */
  checksArity?(ev: Evaluator, file: SourceFile, callee: Decl, call: ExprOf<'call'>): boolean;

  /** The declaration whose id stands for the symbol, if not this one. Must return itself for that one. */
  canonical?(ev: Evaluator, decl: Decl): Decl;
  /** The symbol that gets the uses of a generated declaration, as a field gets those of its accessor. */
  generatedFrom?(decl: Decl): Decl | undefined;
  /** The type that a declaration with a `qualifier`, or in a block with one, is a member of. */
  container?(ev: Evaluator, decl: Decl): Decl | undefined;
  /** The external package that a prelude's declaration models; undefined for a built-in. */
  packageOf?(decl: Decl): string | undefined;
  /** The kind of the edge from a site to a target. */
  edgeKind?(site: Site, target: Decl): EdgeKind | undefined;
  /** Whether a member overrides a namesake of a base. Default: the base's is `Virtual`. */
  overrides?(ev: Evaluator, member: Decl, inherited: Decl): boolean;
  /** Relations beyond those that `bases` give, such as structural interface satisfaction. */
  relations?(ev: Evaluator, file: SourceFile): Iterable<Relation>;
}
