// Placeholders: small expressions that a worker emits for what it cannot know from one file.
// They hold no position, so moving code leaves them equal. Values and types share one language:
// a value expression evaluates to its type, and a type expression to the type that it denotes.

/** An index into a file's expressions. 0 is "nothing known". */
export type ExprId = number;
/** An index into a file's declarations. 0 is the file's own module. */
export type DeclId = number;

export const NO_EXPR: ExprId = 0;

export type Expr =
  | { op: 'unknown' }
  /** A built-in type. `value` is the text of a literal when it matters (strings, discriminants), else ''. */
  | { op: 'primitive'; name: string; value: string }
  /** A name that is no local, to be looked up from a scope by the language's rules. */
  | { op: 'name'; name: string; scope: DeclId; space: number }
  /** A declaration of this file that the worker bound itself: a lambda, a literal, a type parameter. */
  | { op: 'declaration'; decl: DeclId; space: number }
  /** The module, package or header that a specifier names. */
  | { op: 'module'; specifier: string }
  | { op: 'member'; of: ExprId; name: string; space: number }
  /** `expected` is the type that the context wants of the result. As a site, a call binds to the chosen overload. */
  | { op: 'call'; callee: ExprId; args: ExprId[]; typeArgs: ExprId[]; expected: ExprId; flags: number }
  /** A generic type or function with its type arguments. Binds as `of` does. */
  | { op: 'apply'; of: ExprId; args: ExprId[] }
  | { op: 'union' | 'intersection' | 'tuple'; parts: ExprId[] }
  /** One position of a tuple or of multiple results. Position 0 of anything else is itself. */
  | { op: 'element'; of: ExprId; index: number }
  /** The type of `of`, binding nothing: what a local variable stands for. */
  | { op: 'same'; of: ExprId }
  /** The type that a call expects of one argument. */
  | { op: 'argument'; call: ExprId; index: number }
  /** The type of a parameter of a function type. Gives an unannotated lambda its parameters. */
  | { op: 'parameter-of'; of: ExprId; index: number }
  /** The result type of a function type. */
  | { op: 'result-of'; of: ExprId }
  /** Only in a declaration's `params`. Evaluates to `type`. */
  | { op: 'parameter'; name: string; type: ExprId; flags: number }
  /** Only among a call's `args`: a keyword argument. */
  | { op: 'named'; name: string; of: ExprId }
  /** Among a call's `args` or a tuple's `parts`: stands for any number of them. Evaluates to `of`. */
  | { op: 'spread'; of: ExprId }
  /** A type constructor that the language's rules give meaning to: a pointer, a slice, `keyof`. */
  | { op: 'applied'; name: string; args: ExprId[] }
  /** Like `applied`, but the arguments stay generic until the rules reduce it: a conditional or mapped type. */
  | { op: 'deferred'; name: string; scope: DeclId; args: ExprId[] }
  /** An operation that the language's rules evaluate: `await`, indexing, iteration, `super`. */
  | { op: 'operator'; name: string; args: ExprId[]; text: string };

export type ExprOf<Op extends Expr['op']> = Expr & { op: Op };

export type FieldKind = 'text' | 'number' | 'expr' | 'exprs' | 'decl';

/** The fields of each expression in stored order. Encoding, decoding and comparison all follow it. */
export const EXPR_FIELDS: { [Op in Expr['op']]: Record<Exclude<keyof ExprOf<Op>, 'op'>, FieldKind> } = {
  unknown: {},
  primitive: { name: 'text', value: 'text' },
  name: { name: 'text', scope: 'decl', space: 'number' },
  declaration: { decl: 'decl', space: 'number' },
  module: { specifier: 'text' },
  member: { of: 'expr', name: 'text', space: 'number' },
  call: { callee: 'expr', args: 'exprs', typeArgs: 'exprs', expected: 'expr', flags: 'number' },
  apply: { of: 'expr', args: 'exprs' },
  union: { parts: 'exprs' },
  intersection: { parts: 'exprs' },
  tuple: { parts: 'exprs' },
  element: { of: 'expr', index: 'number' },
  same: { of: 'expr' },
  argument: { call: 'expr', index: 'number' },
  'parameter-of': { of: 'expr', index: 'number' },
  'result-of': { of: 'expr' },
  parameter: { name: 'text', type: 'expr', flags: 'number' },
  named: { name: 'text', of: 'expr' },
  spread: { of: 'expr' },
  applied: { name: 'text', args: 'exprs' },
  deferred: { name: 'text', scope: 'decl', args: 'exprs' },
  operator: { name: 'text', args: 'exprs', text: 'text' },
};
