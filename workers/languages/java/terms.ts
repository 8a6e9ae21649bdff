// What Java's extractor and rules agree on.
import { DeclFlag, Space } from '../../../server/model/kinds.ts';
import { EXPRESSION, textAt, TEXTS } from '../../../server/model/declaration.ts';

/** A method, a field and a type may share a name. */
export const Meaning = {
  Method: Space.Value,
  Variable: Space.Tag,
  Constructor: Space.Macro,
  Type: Space.Type,
  /** A type or a package, before a dot or after `new`. */
  Qualifier: Space.Namespace,
  /** Before a dot in an expression: a variable if there is one, else a qualifier. */
  Receiver: Space.Tag | Space.Namespace,
} as const;

export const JavaFlag = {
  Private: DeclFlag.Language,
  Final: DeclFlag.Language << 1,
  /** A member that is generated for a field, or for a declaration of Kotlin's. */
  Accessor: DeclFlag.Language << 2,
  /** A lambda whose body is an expression that could be a statement, so that its value may be dropped. */
  Statement: DeclFlag.Language << 3,
  /** A class whose first base is its superclass, or may be. */
  Extends: DeclFlag.Language << 4,
} as const;

export const JavaField = {
  /** Of a module. */
  package: textAt(0),
  /** Of a method: its parameters' types, without qualifiers and type arguments. */
  parameters: TEXTS,
  /** Of a record's component: its type, spelled likewise. */
  spelling: textAt(0),
  /** Of an accessor: the `declaration` of its field. */
  field: EXPRESSION,
};

export const Operator = {
  /** Numeric promotion of all operands. With the text `+`, a string if any is one. */
  Arithmetic: 'arithmetic',
  /** The nearest type that all operands have. */
  Common: 'common',
  /** What indexing or iterating the operand gives. */
  Item: 'item',
  /** Operands: a record as a pattern spells it, and the value that is matched. The text is a component's position. */
  Component: 'component',
  /** Operands: the subject of the switch, and the label as a plain name. The text is that name. */
  Case: 'case',
  /** Operands: a local class, and a local from outside it. A field named as the text hides the local. */
  Captured: 'captured',
  /** Operands: a call such as `toList()`, and what is expected of it. It is typed after the lambdas to its left. */
  Late: 'late',
  /** Operands: the qualifier, the member, and the type that is expected. */
  MethodReference: 'method-reference',
  /** Operands: a repository, and the first type argument of its base. The text is a path of its entity's properties. */
  Property: 'property',
} as const;

/** The `applied` type of arrays. */
export const ARRAY = '[]';
/** A primitive whose value is the name of a package; '' is the one that holds all others. */
export const PACKAGE = 'package';
/** The member that stands for a type's constructors. */
export const CONSTRUCTORS = '<init>';

export const qualify = (outer: string, name: string): string => (outer === '' ? name : `${outer}.${name}`);

export const isCapitalised = (name: string): boolean => /^[$_]*\p{Lu}/u.test(name);

/** Capitalised, but not all in capitals as a constant is. */
export const looksLikeType = (name: string): boolean => isCapitalised(name) && /\p{Ll}/u.test(name);

export const Published = {
  /** What advice puts in the model of every view. */
  attribute: (name: string) => `attribute ${name}`,
  type: (qualifiedName: string) => `type ${qualifiedName}`,
  /** By each file of the package. */
  package: (name: string) => `package ${name}`,
  /** For the starts of a package's name that look like something else: its first segment, and capitalised ones. */
  prefix: (name: string) => `prefix ${name}`,
  /** By each Kotlin file of the package that is a class named after it, as `Text.kt` is `TextKt`. */
  facade: (name: string) => `facade ${name}`,
};

/** What a file of a package publishes. */
export function publishedPackage(name: string): string[] {
  const segments = name === '' ? [] : name.split('.');
  const prefixes = segments.flatMap((segment, index) =>
    index === 0 || isCapitalised(segment) ? Published.prefix(segments.slice(0, index + 1).join('.')) : [],
  );
  return [Published.package(name), ...prefixes];
}

/** The name of an attribute of a view's model that is named after its type. */
export const UNNAMED = '<unnamed>';
/** An operator of templates. The operand has the property in the text, which a form sets. */
export const SETTER = 'template:setter';

export const templateOfView = (name: string): string => `${name.replace(/^\/|\.html$/g, '')}.html`;
