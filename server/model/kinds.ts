// The vocabulary of the graph. The order of each list is part of the stored format.

export const SYMBOL_KINDS = [
  'module',
  'namespace',
  'class',
  'struct',
  'interface',
  'type',
  'enum',
  'enum-member',
  'function',
  'method',
  'constructor',
  'field',
  'variable',
  'constant',
  'macro',
  'test',
  'package',
] as const;
export type SymbolKind = (typeof SYMBOL_KINDS)[number];

/** Declarations that are never symbols, but that resolution needs. */
export const DECL_KINDS = [
  ...SYMBOL_KINDS,
  // A name for something declared elsewhere. Its `type` expression names that; look-ups pass through it.
  'import',
  'export',
  // `export *`, `using namespace`, `#include`, a dot import. Named '*'; its `type` names the source.
  'wildcard',
  'type-parameter',
  // An anonymous object literal or object type.
  'shape',
  // Something that only holds other declarations, such as a Rust `impl`.
  'block',
] as const;
export type DeclKind = (typeof DECL_KINDS)[number];

export const EDGE_KINDS = [
  'imports',
  're-exports',
  'calls',
  'instantiates',
  'extends',
  'implements',
  'overrides',
  'uses-type',
  'accesses-property',
  'references',
  'requests',
] as const;
export type EdgeKind = (typeof EDGE_KINDS)[number];

/** What became of a site. Those from `receiver type unknown` on are failures to bind. */
export const OUTCOMES = [
  'bound',
  'external',
  'builtin',
  // Bound to something that is no symbol, such as a local or a member of an anonymous type.
  'local',
  // An optional site, such as a key of a literal, whose type is known and has no such member.
  'absent',
  // A `Passed` site that uses nothing.
  'idle',
  'receiver type unknown',
  // The receiver's type is known and lacks the member, but could inherit it from one that is not known.
  'base type unknown',
  'member not found',
  'name not found',
  'module not found',
  'too complex',
] as const;
export type Outcome = (typeof OUTCOMES)[number];
export type Failure = Exclude<Outcome, 'bound' | 'external' | 'builtin' | 'local' | 'absent' | 'idle'>;

const FAILURES = new Set(OUTCOMES.slice(OUTCOMES.indexOf('receiver type unknown')));
export const isFailure = (outcome: Outcome): outcome is Failure => FAILURES.has(outcome);

/** The look-up got to where the name would be. The other failures did not get so far. */
export const isNotFound = (outcome: Outcome | undefined): boolean =>
  outcome === 'member not found' || outcome === 'name not found' || outcome === 'module not found';

export const isCallableKind = (kind: DeclKind): boolean =>
  kind === 'function' || kind === 'method' || kind === 'constructor' || kind === 'test';

export const isTypeKind = (kind: DeclKind): boolean =>
  kind === 'class' || kind === 'struct' || kind === 'interface' || kind === 'type' || kind === 'enum';

export const isMemberKind = (kind: DeclKind): boolean =>
  kind === 'field' || kind === 'method' || kind === 'enum-member';

// Tables of numbers that are read at every site are enums, whose values the bundler writes in place.

/** Which meanings a name has. A look-up asks for some of them, so a type and a value may share a name. */
export enum Space {
  Value = 1,
  Type = 2,
  Namespace = 4,
  Macro = 8,
  Tag = 16,
  Any = 31,
}

export enum DeclFlag {
  /** Not a symbol, unless it is a `Key`: a lambda, a local, a member of an anonymous type. */
  Local = 1 << 0,
  /** Visible outside its file or package. */
  Exported = 1 << 1,
  Static = 1 << 2,
  /** Has no body or storage here: a prototype, an overload signature, an abstract method. */
  Bodiless = 1 << 3,
  Optional = 1 << 4,
  /** Calls dispatch on the receiver, so a namesake in a subtype overrides it. */
  Virtual = 1 << 5,
  /** `type` was taken from an initializer or a body, not from an annotation. */
  Inferred = 1 << 6,
  /** A callback promoted to a symbol because it is registered under a route, command or event. */
  Handler = 1 << 7,
  /** Test support inside a file that is no test file, such as a Rust `#[cfg(test)]` module. Inherited by children. */
  TestCode = 1 << 8,
  /** Called by the language itself, with no site: a destructor, an operator, a static initializer. */
  Implicit = 1 << 9,
  /** A key of a literal or of an inline type. It has uses, but its code belongs to the symbol that it is written in. */
  Key = 1 << 10,
  /** A key whose type may depend on the expressions around it. */
  InContext = 1 << 11,
  /** A member that every concrete subtype has to supply, or a class that cannot be instantiated. */
  Abstract = 1 << 12,
  Protected = 1 << 13,
  /** Has no name of its own and goes by that of its file, as a single-file component does. */
  NamedByFile = 1 << 14,
  /** A `type` that is no alias but a new type with members of its own, such as Go's `type Celsius float64`. */
  Distinct = 1 << 15,
  /** This bit and those above it are each language's own. */
  Language = 1 << 16,
}

export enum ParameterFlag {
  Optional = 1 << 0,
  /** Takes all remaining arguments. The type is that of one of them, unless `Packed` is set too. */
  Rest = 1 << 1,
  /** The type of a rest parameter is the whole list, as in TypeScript. */
  Packed = 1 << 2,
  /** Has no annotation: the type comes from where the function is used. */
  Contextual = 1 << 3,
  /** Stands for the receiver (`this: T`, `self`, an extension method's first parameter). */
  Receiver = 1 << 4,
  Language = 1 << 8,
}

export enum CallFlag {
  /** Constructs its callee. */
  New = 1 << 0,
  /** Its last argument is a function written after the others, which goes to the last parameter. */
  Trailing = 1 << 1,
  Language = 1 << 8,
}

/** Flags of a site, which its edges inherit, and those that resolution adds to an edge. */
export enum EdgeFlag {
  Read = 1 << 0,
  Write = 1 << 1,
  /** The enclosing symbol is only a second name for the target: `type A = B`, `const f = g`. */
  SecondName = 1 << 2,
  /** A key of a literal. It need not name a member, so finding none is no failure. */
  Key = 1 << 3,
  /** The text here does not spell the target: a module specifier, a structural relation, a default constructor. */
  Implicit = 1 << 4,
  /** Introduces a new name for the target: the `B` of `A as B`, or a default import. */
  NewName = 1 << 5,
  /** Needs the target only as a type (`import type`). */
  TypeOnly = 1 << 6,
  /** A mention that may mean nothing, such as a word in a macro body. Finding nothing is no failure. */
  Tentative = 1 << 7,
  /** One of several candidates that the argument types could not tell apart. */
  Ambiguous = 1 << 8,
  /** A call with a number of arguments that no signature of the target takes. */
  WrongArity = 1 << 9,
  /** `object[name]`, whose expression is the pair of the two. It makes no edge; see `Resolution.computed`. */
  Computed = 1 << 10,
  /** Says which type's member it wants, as `super.save` and `Base::save` do. */
  NamesBase = 1 << 11,
  /** A value or a string that uses a member, or a class that implements one, only by where it is passed. */
  Passed = 1 << 12,
  /** Its receiver is a class that is named, so it reaches no override in a subclass. */
  Exact = 1 << 16,
  /** One word that is both a key and a variable, as in `{ email }`. */
  Shorthand = 1 << 21,
}
