// What Kotlin's extractor and rules agree on, beyond Java's terms. Its types are Java's: `Int` is `int`, and `List` is
// `java.util.List`.
import { EXPRESSION, textAt } from '../../../server/model/declaration.ts';
import { DeclFlag, ParameterFlag } from '../../../server/model/kinds.ts';
import { Meaning } from '../java/terms.ts';

/** The meaning of a name that is assigned to, which may stand for a Java setter. */
export const ASSIGNED = Meaning.Variable | Meaning.Constructor;

/** The lower bits are Java's. Flags for different kinds of declarations may share a bit. */
export const KotlinFlag = {
  Override: DeclFlag.Language << 5,
  /** An `object`, whose name is also its one value. */
  Singleton: DeclFlag.Language << 6,
  Inner: DeclFlag.Language << 7,
  Expect: DeclFlag.Language << 8,
  Actual: DeclFlag.Language << 9,
  Sealed: DeclFlag.Language << 10,
  /** A property that only its own class can assign. */
  PrivateSetter: DeclFlag.Language << 10,
  /** What the compiler generates for Java's use. Kotlin cannot name it. */
  ForJava: DeclFlag.Language << 11,
  /** A primary constructor or a `copy`, and the properties that their parameters stand for. */
  OfProperties: DeclFlag.Language << 12,
  /** Type parameters that are `out` and `in`. */
  Covariant: DeclFlag.Language << 13,
  Contravariant: DeclFlag.Language << 14,
  /** A lambda that has no `->`. */
  TakesIt: DeclFlag.Language << 14,
  /** A class that implements an interface `by` a value. */
  Delegates: DeclFlag.Language << 14,
} as const;

export const NULLABLE_PARAMETER = ParameterFlag.Language;

export const KotlinField = {
  /** Of a lambda: the type of `this`, or `void`. Of a block: what `this` is known to be in it. */
  receiver: EXPRESSION,
  /** Of a class: its companion. */
  companion: EXPRESSION,
  /** Of a lambda: the name by which `this@` means it. */
  label: textAt(0),
};

export const Operator = {
  /** A type as written. Operands: its name and its arguments. The text is `?` if it is nullable. */
  Type: 'type',
  /** A function type. Operands: the result and the parameters. The text has `.` if the first is a receiver, and `?`. */
  Function: 'function',
  /** A receiver with the scope in which its extensions are looked up. Operands: the value, and the name `this`. */
  Scoped: 'scoped',
  /** A smart cast. Operands: a value, and the type that it is known to have too. */
  Narrowed: 'narrowed',
  /** The nearest type that all operands have. */
  Common: 'common',
  /** Operands: the call of the operator's function, whose name is the text, and the sides. */
  Arithmetic: 'arithmetic',
  /** As a callee. Operands: a local, what its name means if that cannot be called, and the name `this`. */
  Invoked: 'invoked',
  /** As a callee. Operands: a type, and its name. */
  Constructed: 'constructed',
  /** A keyword argument, as a use of the property that it sets. Operand: the call. */
  Keyword: 'keyword',
  /** `::text`. Operands: the name `this`, the type that is expected, and the qualifier if there is one. */
  Reference: 'reference',
  /** A type, as the qualifier of a reference. */
  Static: 'static',
  /** Operands: the call of `provideDelegate`, and the delegate if there is no such function. */
  Provided: 'provided',
  /** `X::class`. */
  Class: 'class',
  /** Operand: the class that `super` is written in. */
  Super: 'super',
  /** Operand: what is expected of a lambda. */
  Receiver: 'receiver',
  Result: 'result',
  /** The same, and the text is the parameter's position. */
  Parameter: 'parameter',
  /** Operands: what is expected of a lambda, and the `it` around it. */
  It: 'it',
} as const;

/** The primitive of `*` as a type argument. */
export const STAR = '*';
/** The value of an `int` that is a literal, and so may also be a `Long`, a `Short` or a `Byte`. */
export const LITERAL = 'literal';
/** The name of a companion that is given none. */
export const COMPANION = 'Companion';
/** What the packages of the library's model start with, so that Java cannot name them. */
export const MODEL_PREFIX = '__model.';

/** By each named class, for the last name of each of its supertypes. It finds the cases of a sealed one. */
export const publishedSubtype = (name: string): string => `subtype ${name}`;

/** By each extension, wherever it is. Most names have none, which spares a search of every scope. */
export const publishedExtension = (name: string): string => `extension ${name}`;

export const publishedCallable = (qualifiedName: string): string => `callable ${qualifiedName}`;
