// What PHP's extractor and rules agree on.
import { textAt } from '../../../server/model/declaration.ts';
import { CallFlag, DeclFlag, Space } from '../../../server/model/kinds.ts';

/** A method, a property, a constant and a class may share a name. */
export const Meaning = {
  Function: Space.Value,
  Property: Space.Tag,
  Constant: Space.Macro,
  /** The instances of a class. Static members are looked up on those too, so that `static` has a type. */
  Type: Space.Type,
  /** The class itself, after `new`. */
  Class: Space.Namespace,
  AnyClass: Space.Type | Space.Namespace,
} as const;

export const PhpFlag = {
  Private: DeclFlag.Language,
  Final: DeclFlag.Language << 1,
  Trait: DeclFlag.Language << 2,
  /** A member that only `@method` or `@property` declares. */
  Documented: DeclFlag.Language << 3,
  /** A property that is a parameter of the constructor. */
  Promoted: DeclFlag.Language << 4,
  /** A property whose type PHP enforces. */
  Enforced: DeclFlag.Language << 5,
  /** A module that declares `strict_types`. */
  Strict: DeclFlag.Language << 6,
  UsesTraits: DeclFlag.Language << 7,
} as const;

/** A call that names a class other than the caller's own, and so has no object. */
export const STATIC_CALL = CallFlag.Language;

export const PhpField = {
  /** Of the `block` that is the scope of unqualified names. */
  namespace: textAt(0),
  /** Of a class. */
  fullName: textAt(0),
};

export const Op = {
  /** What iterating over the operand gives. */
  Item: 'item',
  Key: 'key',
  /** Operands: an array and a key. */
  Index: 'index',
  /** Operands: an array, a key and a value. It is the array after the assignment. */
  Put: 'put',
  /** Operands: a value, and the classes that it is, or is not, an instance of. */
  Narrow: 'narrow',
  Exclude: 'exclude',
  /** An instance of the class that a value names or has. */
  Instance: 'instance',
  /** Operands: the type in a docblock, and the one in the code. */
  Documented: 'documented',
  /**
   * Operands: a vague or missing type, the member that has it, and the type that its code suggests. The member that it
   * overrides may say more. The text is the position of a parameter, or ''.
   */
  Refined: 'refined',
  /** Operand: a class. The text is the name of an argument of its constructor. */
  Promoted: 'promoted',
} as const;

/** The `applied` types. */
export const Form = {
  /** Key and value. */
  Array: 'array',
  Iterable: 'iterable',
  /** Each key, and then its value. */
  Shape: 'shape',
  ClassString: 'class-string',
  /** A base, and the object that it is asked for. */
  Parent: 'parent',
  /** A class of PHP or of an extension that has no model. */
  Builtin: 'builtin',
  /** A scope of Eloquent as a query has it. Calling it gives the argument. */
  Scope: 'scope',
} as const;

/** In the type of a parameter that PHP does not enforce. */
export const ANYTHING = 'anything';
export const CONSTRUCTOR = '__construct';
/** The name of the `wildcard` that each `@mixin` of a class is. */
export const MIXIN = '*';

export const qualify = (outer: string, name: string): string => (outer === '' ? name : `${outer}\\${name}`);
export const lastName = (name: string): string => name.slice(name.lastIndexOf('\\') + 1);
export const namespaceOf = (name: string): string => name.slice(0, Math.max(0, name.lastIndexOf('\\')));

/** Names have no backslash in front. Only those of constants are sensitive to case. */
export const Published = {
  class: (name: string) => `class ${name.toLowerCase()}`,
  function: (name: string) => `function ${name.toLowerCase()}`,
  constant: (name: string) => `constant ${namespaceOf(name).toLowerCase()} ${lastName(name)}`,
  /** By each file that has code in it. */
  namespace: (name: string) => `namespace ${name.toLowerCase()}`,
  /** By each class that extends, implements or uses it. */
  heir: (name: string) => `heir ${name.toLowerCase()}`,
};
