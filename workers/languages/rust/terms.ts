// What Rust's extractor and rules agree on.
import { DeclFlag, Space } from '../../../server/model/kinds.ts';
import { EXPRESSION, textAt } from '../../../server/model/declaration.ts';

export const RustFlag = {
  /** A module whose macros stay in scope after it ends. */
  MacroUse: DeclFlag.Language,
  /** An import that is an `extern crate`. */
  ExternCrate: DeclFlag.Language << 1,
  /** `pub(crate)`, or narrower. */
  Restricted: DeclFlag.Language << 2,
  Union: DeclFlag.Language << 3,
} as const;

export const RustField = {
  /** Of a type: the traits that it derives. */
  derived: EXPRESSION,
  /** Of an inline module: its `#[path]`. */
  path: textAt(0),
};

/** The spaces of `a.b` and `a.b()`. Any other member expression is a path, `a::b`. */
export const FIELD = Space.Tag;
export const METHOD = Space.Tag | Space.Value;
/** A `use` brings in every meaning of a name. */
export const IMPORTED = Space.Value | Space.Type | Space.Macro;

/** Names of `applied` types. References and raw pointers have none: they stand for what they point at. */
export const SLICE = '[]';
/** Before a name: the `Item = T` of a bound. */
export const EQUALS = '=';

/** The name that impls for tuples are published under. */
export const TUPLE = '()';
/** The primitive for a type of the standard library that is not modelled. Its value is the end of its path, or ''. */
export const STD = 'std';
/** The rule of a demand that an impl, all of whose items are written out, has what its trait requires. */
export const IMPLEMENTS = 'implements';

/** The function inside a tuple struct or tuple variant that builds it. */
export const CONSTRUCTOR = '()';

/** The first character of a module specifier. Without one it is `crate`, or starts at `self`. */
export const Specifier = {
  /** `mod b;` inside `mod a { }` is `/a/b`. */
  Declared: '/',
  /** The same with a `#[path]`, after a newline. */
  Located: '@',
  Crate: ':',
} as const;

export const Published = {
  /** An impl, by the name that it spells its type with. */
  impl: (type: string) => `impl ${type}`,
  /** An impl for a type parameter, by the name of its trait. */
  blanket: (trait: string) => `blanket ${trait}`,
  /** Also any impl of a trait that the language calls. */
  implicit: (trait: string) => `implicit ${trait}`,
  /** A type alias or a renaming import, by the name that it stands for. */
  alias: (name: string) => `alias ${name}`,
  traitMember: (name: string) => `member ${name}`,
  macro: (name: string) => `macro ${name}`,
  module: (name: string) => `mod ${name}`,
  /** A module with a `#[path]`, by the last segment of that. */
  located: (fileName: string) => `path ${fileName}`,
};

export type Operator =
  | 'associated'
  | 'arithmetic'
  | 'either'
  | 'field'
  | 'generic'
  | 'index'
  | 'literal'
  | 'qualified'
  | 'model'
  | 'scalar'
  | 'trait'
  | 'try'
  | 'word';

/** By convention only types, variants and constants start with a capital, and the compiler warns otherwise. */
export const isCapitalised = (name: string): boolean => /^_*\p{Lu}/u.test(name);
