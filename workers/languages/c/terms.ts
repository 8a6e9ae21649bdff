// What the C and C++ extractor and its rules agree on.
import { CallFlag, DeclFlag, ParameterFlag } from '../../../server/model/kinds.ts';
import { EXPRESSION, textAt, TEXTS } from '../../../server/model/declaration.ts';

export const CFlag = {
  /** Has internal linkage: `static`, or in an anonymous namespace. */
  Private: DeclFlag.Language,
  /** A macro that takes arguments. */
  FunctionLike: DeclFlag.Language << 1,
  /** A template's specialization. Its `type` is the template with the arguments that select it. */
  Specialization: DeclFlag.Language << 2,
  /** An inline or anonymous namespace, whose names are also those of the one around it. */
  Transparent: DeclFlag.Language << 3,
  /** A struct, union or enum without a typedef of its name, so C can only name it with the keyword. */
  TagOnly: DeclFlag.Language << 4,
  /** A constructor or conversion that is never applied implicitly. */
  Explicit: DeclFlag.Language << 5,
  /** A template that takes part in overload resolution only if a condition holds. */
  Constrained: DeclFlag.Language << 6,
  /** The first argument of an entry in a list of macro calls. */
  Listed: DeclFlag.Language << 7,
  /** A private member. */
  Hidden: DeclFlag.Language << 12,
  /** A method that says `override`. */
  Override: DeclFlag.Language << 8,

  Union: DeclFlag.Language << 10,
  /** A class with a macro among its members, which may stand for a label, a friend or an overload. */
  HasMacros: DeclFlag.Language << 11,
} as const;

export const CField = {
  /** Of a function: its parameter types and qualifiers, as spelled. */
  signature: textAt(0),
  /** What an `#include`, a `using namespace`, a namespace alias or a region names, as spelled. */
  target: textAt(0),
  /** Of a macro: how it opens and closes namespaces, or the one name that it stands for. */
  steps: TEXTS,
  /** Of a class: the words of its `friend` declarations. */
  friends: TEXTS,
  /** Of a `using namespace` outside functions: the `declaration` of the scope that it is in. */
  scope: EXPRESSION,
};

/** A specialization is named with its arguments, as in `hash<Key>`. This is the name without them. */
export const plainName = (name: string): string => name.split('<', 1)[0]!;

/** A macro parameter that is only ever quoted or pasted, so its argument names nothing. */
export const TEXT_ONLY = ParameterFlag.Language;

/** Among the owners of a macro's parameter, this primitive says that the body puts `struct` before it. */
export const AS_TAG = 'tag';

/** The names of wildcards: an `#include`, a `using namespace`, and what lends its members to a struct. */
export const Wildcard = { Include: '*', Using: '*using', Members: '*members' } as const;

/** Before the name of a C++ module, in the place of a header's. */
export const MODULE_MARK = 'module ';

/** The rule of a demand on a constructor: its class, and a tuple of the names in its list of initializers. */
export const INITIALIZES = 'initializes';

/** A construction from braces. */
export const BRACED = CallFlag.Language;

/** The name of the block that holds what follows a macro such as `BEGIN_NAMESPACE`. */
export const REGION = '*region';

/** Keys in the global index. Anything at namespace scope is published under its plain name. */
export const Published = {
  /** Defined outside its class or namespace, whose own name is `owner`. */
  outside: (owner: string, name: string) => `${owner}.${name}`,
  namespace: (name: string) => `namespace ${name}`,
  specialization: (name: string) => `template<> ${name}`,
  /** An `#include` of a file with this base name. */
  include: (base: string) => `#include ${base}`,
  /** The same, inside an enum. */
  enumerators: (base: string) => `enum ${base}`,
  listed: (name: string) => `listed ${name}`,
  /** By the file that exports a C++ module or a partition. */
  module: (name: string) => MODULE_MARK + name,
  /** A macro whose body opens a namespace of this name. */
  opens: (name: string) => `opens ${name}`,
  /** The code that follows a use of such a macro. */
  region: (macro: string) => `after ${macro}`,
};
