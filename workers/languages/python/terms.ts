// What Python's extractor and rules agree on.
import { DeclFlag, ParameterFlag } from '../../../server/model/kinds.ts';
import { EXPRESSION, textAt, TEXTS } from '../../../server/model/declaration.ts';

export const PyFlag = {
  /** A field that is only ever set through `self`, so it may be one that a base class has. */
  Assigned: DeclFlag.Language,
  /** A decorator may have replaced the function. */
  Decorated: DeclFlag.Language << 1,
  Generator: DeclFlag.Language << 2,
  /** A pytest fixture. */
  Fixture: DeclFlag.Language << 3,
  Protocol: DeclFlag.Language << 4,
  /** A module that tests `__name__`, so it may be run with its own directory on the path. */
  Script: DeclFlag.Language << 5,
  /** A list such as `__all__` that holds nothing but its `strings`. */
  Listed: DeclFlag.Language << 6,
  /** A type parameter that is a `TypeVarTuple`. */
  Variadic: DeclFlag.Language << 8,
  /** A class whose metaclass is `ABCMeta`. */
  AbstractBase: DeclFlag.Language << 7,
  /** An `__init__` that lets other distributions add modules to its package. */
  Shared: DeclFlag.Language << 9,
} as const;

export const PyParameter = {
  KeywordOnly: ParameterFlag.Language,
  PositionalOnly: ParameterFlag.Language << 1,
  /** `**kwargs` */
  Keywords: ParameterFlag.Language << 2,
} as const;

export const PyField = {
  /** Of a function: what its decorators return. */
  decorated: EXPRESSION,
  /** Of a class: its `metaclass=`, unless that is `ABCMeta`. */
  metaclass: EXPRESSION,
  /** Of a field that is a relation: the model at its other end. */
  related: EXPRESSION,
  /** Of a fixture: the name that tests ask for. */
  fixture: textAt(0),
  /** Of a list such as `__all__`. */
  strings: TEXTS,
};

/** Of a rendering: set if its `type` is a class-based view. */
export const ViewField = { isView: textAt(1) };

/** The names of `operator` expressions. Operands are in brackets; "text" is the expression's text. */
export const Op = {
  /** [class object]: what it means as an annotation. */
  Instance: 'instance',
  /** [type arguments]: an instance of the standard class named by the text. */
  Standard: 'standard',
  /** [module]: the name in the text, as `from module import name` finds it. */
  Imported: 'imported',
  /** The package `a` that `import a.b.c` binds. The text is the whole path. */
  TopPackage: 'top-package',
  /** [value, subscript] */
  Index: 'index',
  /** [value] */
  Slice: 'slice',
  /** [value]: the key in the text, if the value is a `TypedDict`. */
  Key: 'key',
  /** [first, second]: the first, unless nothing is known about it. */
  Either: 'either',
  /** [applied type, its arguments]: the same, with the last of them together if they are for a `TypeVarTuple`. */
  Pack: 'pack',
  /** [descriptor, content]: the first, unless its class is not known. */
  Held: 'held',
  /** [callee, first argument]: the field that the keyword in the text sets, if any. */
  Keyword: 'keyword',
  /** [callee, first argument, the rows of a query around it]: the model that a query is about. */
  Rows: 'rows',
  /** [rows]: the field in the text. As a value, the model that it leads to. */
  Lookup: 'lookup',
  /** [instance of a class, instance of it or its `Meta`, registered model]: the model whose fields the class lists. */
  Described: 'described',
  /** [callee]: the model that the text names. */
  Model: 'model',
  /** [callee, class, what the field holds]: the model that an ORM's call is given. */
  Related: 'related',
  /** [left, right]: the result of the special method in the text. */
  Binary: 'binary',
  /** [value]. For these two the text is `async` or empty. */
  Iterate: 'iterate',
  Enter: 'enter',
  /** [value] */
  Await: 'await',
  /** [value]: the item at the position in the text, which counts from the end if negative. */
  Unpack: 'unpack',
  /** [instance]: what a class pattern matches at the position in the text. */
  Positional: 'positional',
  /** [value, classes]: where `isinstance` holds, and where it does not. */
  Narrow: 'narrow',
  Exclude: 'exclude',
  /** [value, a `named` literal]: where the attribute of that name equals the literal, and where it does not. */
  Tagged: 'tagged',
  Untagged: 'untagged',
  /** [value, call]: where a call that may be a type guard is true. */
  Guard: 'guard',
  /** [declared type, value]: a variable just after an assignment. */
  Assigned: 'assigned',
  /** [instance]: the field in the text, if a base class has it. */
  Inherited: 'inherited',
  /** [generator]: what it is sent. */
  Sent: 'sent',
  /** [method]: the type that the method which it overrides declares for the parameter in the text. */
  Overridden: 'overridden',
  /** [value]: the repository's special methods, among those in the text, that a piece of syntax calls. */
  Special: 'special',
  /** [function]: the fixture in the text. As a value, what the fixture provides. */
  Fixture: 'fixture',
} as const;

/** The names of `applied` types, each with one argument but `Pack` and `Manager`, which has its model too. */
export const Form = {
  ClassOf: 'type',
  Super: 'super',
  Guard: 'guard',
  Pack: 'pack',
  TupleOf: 'tuple of',
  Manager: 'manager',
} as const;

/** `None` is spelled as the empty union, so that `Optional[T]` is simply `T`. */
export const NONE_TYPE = 'never';

/** Published by each `autouse` fixture. */
export const AUTOUSE = 'autouse';
export const fixtureKey = (name: string): string => `fixture ${name}`;

/** Published by models, and by relations for the model at their other end. */
export const ModelKey = {
  model: (name: string) => `model ${name}`,
  table: (name: string) => `table ${name}`,
  accessor: (name: string, isSingle: boolean) => `${isSingle ? 'row' : 'rows'} ${name}`,
  lookup: (name: string) => `lookup ${name}`,
};

export const isDunder = (name: string): boolean => name.startsWith('__') && name.endsWith('__');

/** Whether a name is spelled as classes are. */
export const isCapitalized = (name: string): boolean => /^_*[A-Z]/.test(name);
