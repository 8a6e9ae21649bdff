// Annotations, and the type parameters that they introduce.
import { words } from '../../../server/model/collections.ts';
import { DeclField } from '../../../server/model/declaration.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, ParameterFlag, Space, type EdgeKind } from '../../../server/model/kinds.ts';
import { Form, Op, PyFlag } from './terms.ts';
import type { Draft, Range } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
import { readName } from './names.ts';
import { quotedSyntax, typeSyntax, type TypeSyntax } from './type-syntax.ts';

interface TypeOptions {
  /** The declaration that a type variable met for the first time makes generic. */
  generic?: Draft;
  /** Whether `Self` is left for the receiver to fill in. Otherwise it is the enclosing class. */
  keepsSelf?: boolean;
  /** Whether every name is a type variable, as in `Generic[...]`. */
  listsVariables?: boolean;
  /** Whether it is a function's result. A `Callable` there is generic in the variables that no parameter has. */
  isResult?: boolean;
  /** Whether it stands in `type[...]` among a function's parameters, where `ModelType` is a variable too. */
  isClassOf?: boolean;
  /** Whether it stands in `Unpack[...]`. */
  isVariadic?: boolean;
}

const TYPING = /^(typing|typing_extensions|collections\.abc)$/;
/** Packages often pass these on through a module of their own. */
const SPECIAL_FORMS = words('Annotated Union Optional Literal Callable');
const BUILTIN_GENERICS = words('list dict set frozenset tuple type');
const WRAPPERS = words('ClassVar Final Required NotRequired ReadOnly InitVar');

/**
 * How type variables are spelled. Whether an imported name is one cannot be seen from here, but a wrong
 * guess is harmless: the parameter's constraint is then the class that the name really means.
 */
const TYPE_VARIABLE = /^(_[A-Z]{2,3}|_?([A-Z][T\d]?|Ts|T_?[A-Z][a-z]\w*|[A-Z]\w*[a-z_]T))(_co|_contra)?$/;

const textOf = (x: Context, { start, end }: Range): string => x.tree.source.slice(start, end);

/** The last name of a possibly subscripted type, as its module calls it. */
export function headOf(x: Context, syntax: TypeSyntax): string {
  if (syntax.kind === 'subscript') return headOf(x, syntax.of);
  if (syntax.kind !== 'name') return '';
  const text = textOf(x, syntax.path.at(-1)!);
  return syntax.path.length === 1 ? (x.imports.get(text)?.name ?? text) : text;
}

/** Whether an expression such as `Optional[A]` or `list[A]` can only be a type. */
export function isTypeExpression(x: Context, node: Node): boolean {
  const { tree } = x;
  if (tree.type(node) !== 'subscript') return false;
  const base = tree.first(node);
  const root = tree.type(base) === 'attribute' ? tree.first(base) : base;
  if (tree.type(root) !== 'identifier') return false;
  const name = tree.text(root);
  const origin = x.imports.get(name);
  if (origin) return TYPING.test(origin.module) || (root === base && SPECIAL_FORMS.has(origin.name));
  return root === base && BUILTIN_GENERICS.has(name) && !x.module.variables.has(name) && !!readName(x, name).symbol;
}

function declareParameter(x: Context, owner: Draft, name: Range, constraint: ExprId): Draft {
  const options = { parent: owner.index, node: name, nameNode: name, space: Space.Type, type: constraint };
  const decl = x.b.declare({ kind: 'type-parameter', ...options });
  if (isStarred(x, name)) decl.flags |= PyFlag.Variadic;
  owner.typeParams = [...owner.typeParams, decl.index];
  x.typeParameters.set(decl.name, x.b.declaration(decl.index, Space.Type));
  return decl;
}

/** `[T, U: Bound, *Ts]` after the name of a function, a class or an alias. */
export function typeParameters(x: Context, owner: Draft, list: Node): void {
  const { tree } = x;
  const declared = tree.children(list).flatMap((each): [Draft, TypeSyntax[]][] => {
    const syntax = typeSyntax(tree, each);
    const [name, ...bounds] = syntax.kind === 'union' ? syntax.parts : [syntax];
    return name?.kind === 'name' ? [[declareParameter(x, owner, name.path[0]!, NO_EXPR), bounds]] : [];
  });
  for (const [decl, bounds] of declared) decl.type = x.union(bounds.map((each) => typeOf(x, each, {})));
}

function named(x: Context, path: readonly Range[], kind: EdgeKind): ExprId {
  const { symbol, value } = readName(x, textOf(x, path[0]!), true);
  let expr = symbol ?? value;
  if (symbol) x.b.site(path[0]!, symbol, path.length > 1 ? 'references' : kind);
  for (const part of path.slice(1)) {
    expr = x.member(expr, textOf(x, part));
    x.b.site(part, expr, part === path.at(-1) ? kind : 'references');
  }
  return x.b.operator(Op.Instance, [expr]);
}

function isTypeVariable(x: Context, name: string): boolean {
  return x.typeVariables.has(name) || (x.imports.has(name) && TYPE_VARIABLE.test(name));
}

function plainType(x: Context, syntax: TypeSyntax & { kind: 'name' }, options: TypeOptions, kind: EdgeKind): ExprId {
  const { path } = syntax;
  const name = path.length === 1 ? textOf(x, path[0]!) : '';
  if (name === 'None') return x.none;
  if (name === 'True' || name === 'False') return x.b.primitive('bool', name);
  const known = x.typeParameters.get(name);
  // One that was declared in brackets is no symbol.
  if (known && !x.typeVariables.has(name) && !x.imports.has(name)) return known;
  const type = named(x, path, kind);
  if (known) return known;
  if (headOf(x, syntax) === 'Never') return x.none;
  if (headOf(x, syntax) === 'Self')
    return options.keepsSelf ? x.b.primitive('self') : (x.enclosingClass()?.instance ?? NO_EXPR);
  if (!options.generic || name === '') return type;
  if (options.listsVariables || isTypeVariable(x, name)) x.typeVariables.add(name);
  else if (!(options.isClassOf && x.imports.has(name) && /.Type$/.test(name))) return type;
  const fallback = x.typeDefaults.get(name);
  const given = fallback && (x.typeParameters.get(fallback.name) ?? fallback.type);
  const decl = declareParameter(x, options.generic, path[0]!, type);
  DeclField.default.set(decl, given ?? NO_EXPR);
  if (options.isVariadic) decl.flags |= PyFlag.Variadic;
  return x.typeParameters.get(name)!;
}

function callable(x: Context, at: Range, [list, result]: TypeSyntax[], options: TypeOptions): ExprId {
  const flags = DeclFlag.Local | DeclFlag.Bodiless;
  const decl = x.b.declare({ kind: 'function', parent: x.parent.index, node: at, flags });
  const inner = options.isResult ? { ...options, generic: decl, isResult: false } : options;
  const read = (syntax?: TypeSyntax) => (syntax ? typeOf(x, syntax, inner) : NO_EXPR);
  const fill = () => {
    if (list?.kind === 'list') decl.params = list.parts.map((part) => x.b.parameter('', read(part)));
    else {
      read(list);
      decl.params = [x.b.parameter('', NO_EXPR, ParameterFlag.Rest)];
    }
    decl.type = read(result);
  };
  if (options.isResult) x.inside(decl, fill);
  else fill();
  return x.b.declaration(decl.index);
}

/** What a subscript holds where it is a value and no type: in `Literal`, and the metadata of `Annotated`. */
function literal(x: Context, syntax: TypeSyntax): ExprId {
  if (syntax.kind === 'string') return x.b.primitive('string', textOf(x, syntax.content));
  return syntax.kind === 'other' ? expression(x, syntax.node) : typeOf(x, syntax, {});
}

const isStarred = ({ tree }: Context, { start }: Range): boolean =>
  /^[^*]\*$/.test(tree.source.slice(start - 2, start));

/** `*Ts` or `Unpack[Ts]`. */
const isUnpacked = (x: Context, syntax: TypeSyntax): boolean =>
  syntax.kind === 'name' ? isStarred(x, syntax.path[0]!) : headOf(x, syntax) === 'Unpack';

function subscripted(x: Context, syntax: TypeSyntax & { kind: 'subscript' }, options: TypeOptions, kind: EdgeKind) {
  const { b } = x;
  const { of, args } = syntax;
  const head = headOf(x, of);
  const base = of.kind === 'name' ? named(x, of.path, kind) : typeOf(x, of, options);
  if (head === 'Literal') return x.union(args.map((arg) => literal(x, arg)));
  if (head === 'Callable' && of.kind === 'name') return callable(x, of.path[0]!, args, options);
  if (head === 'Annotated') for (const arg of args.slice(1)) literal(x, arg);
  const isClassOf = /^[Tt]ype$/.test(head) && options.generic?.kind !== 'class' && options.generic?.kind !== 'type';
  const inner = { ...options, isResult: false, isClassOf };
  const isTuple = head === 'Tuple' || head === 'tuple';
  const read = (arg: TypeSyntax): ExprId => {
    if (arg.kind !== 'subscript' || !isUnpacked(x, arg)) return typeOf(x, arg, inner);
    typeOf(x, arg.of, {});
    const type = x.union(arg.args.map((each) => typeOf(x, each, { ...inner, isVariadic: true })));
    // What is unpacked may also be a tuple of any length.
    return b.exprs[type]!.op === 'declaration' ? type : NO_EXPR;
  };
  const types = (head === 'Annotated' ? args.slice(0, 1) : args).map(read);
  if (isTuple && args.some((arg) => isUnpacked(x, arg)))
    return args.length === 1 ? b.applied(Form.TupleOf, types[0]!) : x.standard('tuple');
  const [first = NO_EXPR] = types;
  if (head === 'Annotated' || WRAPPERS.has(head)) return first;
  switch (head) {
    case 'Optional':
    case 'Union':
      return x.union(types);
    case 'Type':
    case 'type':
      return b.applied(Form.ClassOf, first);
    case 'TypeGuard':
    case 'TypeIs':
      return b.applied(Form.Guard, first);
    case 'Tuple':
    case 'tuple':
      return args[1]?.kind === 'ellipsis' ? x.standard('tuple', first) : b.tuple(types);
    case 'Mapped':
      return b.operator(Op.Held, [b.add({ op: 'apply', of: base, args: types }), first]);
  }
  const applied = b.add({ op: 'apply', of: base, args: types });
  return types.length > 1 && !/^[Dd]ict$/.test(head) ? b.operator(Op.Pack, [applied, ...types]) : applied;
}

/** `kind` is that of the site on the outermost name. */
export function typeOf(x: Context, syntax: TypeSyntax, options: TypeOptions, kind: EdgeKind = 'uses-type'): ExprId {
  switch (syntax.kind) {
    case 'name':
      return plainType(x, syntax, options, kind);
    case 'subscript':
      return subscripted(x, syntax, options, kind);
    case 'union':
    case 'list':
      return x.union(syntax.parts.map((part) => typeOf(x, part, options)));
    case 'string': {
      const quoted = quotedSyntax(x.tree.source, syntax.content);
      return quoted ? typeOf(x, quoted, options) : NO_EXPR;
    }
    case 'ellipsis':
      return NO_EXPR;
    case 'other':
      return x.b.operator(Op.Instance, [expression(x, syntax.node)]);
  }
}

export const annotation = (x: Context, node: Node, options: TypeOptions = {}): ExprId =>
  node ? typeOf(x, typeSyntax(x.tree, node), options) : NO_EXPR;
