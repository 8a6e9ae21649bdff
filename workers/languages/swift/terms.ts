// What Swift's extractor and rules agree on. A parameter's name is its label, and '' if it has none.
import { EXPRESSION, textAt } from '../../../server/model/declaration.ts';
import { CallFlag, DeclFlag, Space } from '../../../server/model/kinds.ts';

/** What a look-up asks for. Types and values share their names, so the other bits say how a value is used. */
export enum Meaning {
  Value = Space.Value,
  Type = Space.Type,
  /** The name stands where `self` is a type. */
  Static = Space.Namespace,
  Called = Space.Macro,
  /** In a pattern, where a case comes before a property. */
  Matched = Space.Tag,
}

/** `Exported` is set on all that is not private. */
export enum SwiftFlag {
  /** `private` or `fileprivate`. */
  Private = DeclFlag.Language,
  /** Seen from other modules: `open`, `public` or `package`. */
  Public = DeclFlag.Language << 1,
  /** In a model: the real type has more members. */
  Open = DeclFlag.Language << 2,
  Override = DeclFlag.Language << 3,
  Async = DeclFlag.Language << 4,
  /** An `init?`. */
  Failable = DeclFlag.Language << 5,
  /** The initializer that the compiler makes of a struct's properties. */
  Memberwise = DeclFlag.Language << 6,
  Associated = DeclFlag.Language << 7,
  /** A property that only its own file can assign. */
  PrivateSetter = DeclFlag.Language << 8,
  /** An import. */
  Testable = DeclFlag.Language << 9,
  /** A type with `@dynamicMemberLookup`, or with an attribute that may be a macro. */
  Dynamic = DeclFlag.Language << 10,
  Final = DeclFlag.Language << 11,
  /** An overload that is marked as the last choice, or as unavailable. */
  Disfavoured = DeclFlag.Language << 12,
}

export enum SwiftCall {
  Awaited = CallFlag.Language,
  /** `f(a:b:)`, which only names the function. */
  Reference = CallFlag.Language << 1,
  /** In an attribute, where `wrappedValue` is not written. */
  Wraps = CallFlag.Language << 2,
}

export const SwiftField = {
  /** A tuple of what a `where` clause requires. An extension has its type in `type`, and the bounds of `Self` in `params`. */
  constraints: EXPRESSION,
  /** Of a function: its labels, as in `_:to:`. */
  labels: textAt(0),
};

/** The names of `applied` types. */
export const Shape = {
  /** The result, then the parameters. */
  Function: '->',
  /** `T.Type`. */
  Meta: 'Type',
  /** Followed by the labels, with commas between them. */
  Tuple: '(',
  /** Followed by the name of an associated type, of the one argument. */
  Projection: '.',
  /** Followed by the name of a type that neither the repository nor the model declares. */
  Library: '@',
  /** Constraints. */
  Conforms: ':',
  Equals: '==',
} as const;

export const Operator = {
  /** The standard type that the text names, whatever the file means by that name. Operands: its arguments. */
  Builtin: 'builtin',
  /** The same as the type of a literal, which may also become another. */
  Literal: 'literal',
  /** An argument whose type depends on the parameter's. The text is a `Hint`. A second operand is a closure's result. */
  Leaning: 'leaning',
  /** Operands: a generic type, and its arguments. */
  Apply: 'apply',
  /** `A.text` as a type. Operands: `A`, and the `member` expression. */
  Nested: 'nested',
  /** The associated type that the text names. */
  Project: 'project',
  /** The type that a metatype stands for. */
  Instance: 'instance',
  Unwrap: 'unwrap',
  /** Makes a type optional, unless it is. */
  Wrap: 'wrap',
  /** A receiver. Operands: the value, and the constraints that hold there. */
  Scoped: 'scoped',
  /** The first of the operands that is known. */
  Either: 'either',
  Coalesce: '??',
  /** The parameter of a function type, the part of a tuple, or the value of an enum's case, at `INDEX/COUNT`. */
  Parameter: 'parameter',
  Part: 'part',
  Payload: 'payload',
  Result: 'result',
  /** What an item of a literal is expected to be. The text is `Element`, `Key` or `Value`. */
  Item: 'item',
  /** The text is the sign. Operands: the two sides, or the one. */
  Sign: 'sign',
  /** The label in the text, as a use of the property that it sets. Operand: the call. */
  Label: 'label',
  /** The member in the text, which is run around a test. Operand: the suite. */
  Hook: 'hook',
} as const;

/** What is known of a leaning argument. `Member` is followed by a name, `KeyPath` by its text, `Closure` by a count, and `Array` by an item's hint. */
export const Hint = { Member: '.', Closure: '{', KeyPath: '\\', Array: 'Array', Dictionary: 'Dictionary' } as const;

/** The label of the first closure after a call's brackets. */
export const TRAILING = '{';
export const INIT = 'init';
export const SUBSCRIPT = 'subscript';
/** The type parameter of a protocol that stands for the type that conforms. */
export const SELF_TYPE = 'Self';

export const Published = {
  top: (name: string): string => `top ${name}`,
  /** By the last name of the type. */
  extension: (name: string): string => `extension ${name}`,
  /** By a type alias, for the last name of what it stands for. */
  alias: (name: string): string => `alias ${name}`,
  /** By the members of extensions, which a library's type may have. */
  added: (name: string): string => `added ${name}`,
  /** By each `@_exported import`. */
  exported: 'exported',
};
