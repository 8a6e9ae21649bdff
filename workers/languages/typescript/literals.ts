// Object and array literals. An object literal is a shape, and each key is a site on the expected type.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, ParameterFlag, Space } from '../../../server/model/kinds.ts';
import { DeclField } from '../../../server/model/declaration.ts';
import { INDEX_MEMBER, TsField, TsFlag } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { expression, identifier, inContext } from './expressions.ts';
import { callable, isFunction } from './functions.ts';
import { method } from './members.ts';
import { noteTags } from './passings.ts';
import { isPlainName } from './types.ts';
import type { Naming, Receiver, Context } from './context.ts';

/** Longer literals are arrays, and only this many of their items say what of. */
const MAX_TUPLE = 24;

/** Makes the members of the literal that `value` comes down to symbols: all of them, or its functions. */
export function nameMembers(x: Context, value: Node, naming: Naming): void {
  const { tree } = x;
  const node = x.unwrap(value);
  const kind = tree.type(node);
  if (kind === 'object') x.namings.set(node, naming);
  else if (kind === 'as_expression' || kind === 'satisfies_expression') {
    const isCast = kind === 'as_expression' && !tree.child(node, 'const');
    nameMembers(x, tree.firstNamed(node), isCast ? 'methods' : naming);
  } else if (kind === 'call_expression' && /^Object\.(freeze|seal)$/.test(tree.text(tree.first(node)))) {
    nameMembers(x, tree.firstNamed(tree.field(node, 'arguments')), naming);
  }
}

/** Whether a value has a function in it whose parameters come from the context. */
function isContextSensitive(x: Context, id: ExprId): boolean {
  const { decls, exprs } = x.b;
  const expr = exprs[id]!;
  if (expr.op === 'tuple' || expr.op === 'union') return expr.parts.some((part) => isContextSensitive(x, part));
  if (expr.op === 'parameter') return (expr.flags & ParameterFlag.Contextual) !== 0;
  if (expr.op !== 'declaration') return false;
  const decl = decls[expr.decl]!;
  return decl.kind === 'shape'
    ? DeclField.expected.of(decl) !== NO_EXPR
    : decl.params.some((each) => isContextSensitive(x, each));
}

/** Builds the shape of an object literal, or of the attributes of a JSX element. */
export class Literal {
  readonly shape: Draft;
  readonly value: ExprId;
  /** The expected type, less the members of a union that the literal's own keys rule out. */
  readonly context: ExprId;
  private readonly x: Context;
  private readonly expected: ExprId;
  private readonly sinceSpread: Draft[] = [];

  constructor(x: Context, node: Node, expected: ExprId) {
    this.x = x;
    this.shape = x.anonymous('shape', node);
    this.shape.flags |= TsFlag.Literal;
    this.value = x.b.declaration(this.shape.index, Space.Type);
    this.expected = expected;
    this.context = expected && x.b.operator('context', [expected, this.value]);
  }

  /** Emits the site of a key, and gives the type that is expected of its value. */
  key(node: Node): ExprId {
    const { x, context } = this;
    if (x.tree.type(node) === 'computed_property_name') {
      const key = expression(x, x.tree.firstNamed(node));
      return context && x.b.operator('index', [context, key]);
    }
    const expr = context && x.b.member(context, x.nameOf(node));
    if (expr) x.site(node, expr, 'accesses-property', EdgeFlag.Key | EdgeFlag.Write);
    if (this.shape.bases.length > 0 && x.tree.type(x.tree.parent(node)) !== 'jsx_attribute')
      x.passings.key(x.nameRange(node), this.shape.bases);
    return expr;
  }

  /** What is expected of a value that may hold a function, which the other members can help to type. */
  beside(key: Node, expected: ExprId): ExprId {
    const { x } = this;
    const isArgument = expected && x.b.exprs[this.expected]!.op === 'argument';
    return isArgument ? x.b.operator('beside', [expected, this.expected, this.value], x.nameOf(key)) : expected;
  }

  spread(node: Node): void {
    const { x, shape } = this;
    for (const decl of this.sinceSpread.splice(0)) decl.flags |= TsFlag.Replaceable;
    const value = x.tree.firstNamed(node);
    const isWhole = /^(identifier|this|member_expression)$/.test(x.tree.type(value));
    shape.bases = [expression(x, value, isWhole ? NO_EXPR : this.expected), ...shape.bases];
    if (isWhole) x.passings.value('spreads', x.tree.start(value), shape.bases[0]!, this.context);
  }

  /** Notes a member once its value has been read. */
  add(decl: Draft): void {
    this.sinceSpread.push(decl);
    const parts = decl.kind === 'method' ? decl.params : [decl.type];
    if (parts.some((part) => isContextSensitive(this.x, part))) DeclField.expected.set(this.shape, this.expected);
  }
}

function property(x: Context, literal: Literal, node: Node, naming: Naming | undefined, own: Receiver): Draft {
  const { tree } = x;
  const kind = tree.type(node);
  const key = tree.field(node, 'key') || tree.field(node, 'name') || node;
  const value = tree.field(node, 'value');
  const isComputed = tree.type(key) === 'computed_property_name';
  const isMethod = kind === 'method_definition' || isFunction(x, value);
  const isSymbol = !isComputed && (naming === 'all' || (naming === 'methods' && isMethod));
  const flags = isSymbol ? DeclFlag.Exported : DeclFlag.Local;
  const filled = isComputed && kind === 'method_definition' ? NO_EXPR : literal.key(key);
  const expected = isMethod || /^(object|array)$/.test(tree.type(value)) ? literal.beside(key, filled) : filled;

  // A function type may say what `this` is.
  const receiver =
    isMethod && filled ? { self: x.b.operator('or', [x.b.operator('this', [expected]), own.self]) } : own;

  let decl: Draft;
  if (kind === 'method_definition') decl = method(x, node, { ...x.placement(node), flags }, receiver, expected);
  else decl = x.declare(isMethod ? 'method' : 'field', node, key, { flags, body: tree.field(value, 'body') || value });
  decl.merges = true;
  // The member of the expected type that it fills, which a method thereby implements.
  if (isSymbol && isMethod) TsField.implemented.set(decl, filled);
  if (isComputed && !tree.text(key).startsWith('[Symbol.')) decl.name = INDEX_MEMBER;
  if (kind === 'method_definition') return decl;
  if (isMethod) {
    callable(x, value, decl, { expected, receiver: tree.type(value) === 'arrow_function' ? undefined : receiver });
    return decl;
  }

  noteTags(x.b, decl.name, [value]);
  if (naming && isSymbol) nameMembers(x, value, naming);
  decl.type = x.under(decl, () => (value ? expression(x, value, expected) : identifier(x, node)));
  if (!value) x.passings.value('fills', tree.start(node), decl.type, expected);
  decl.flags |= DeclFlag.Inferred;
  const site = isSymbol && (!value || isPlainName(x, value)) && x.finalSite(value || node);
  if (site && !(site.flags & EdgeFlag.Key)) site.flags |= EdgeFlag.SecondName;
  return decl;
}

export function objectLiteral(x: Context, node: Node, expected: ExprId): ExprId {
  const { tree, b } = x;
  const literal = new Literal(x, node, expected);
  const naming = x.namings.get(node);
  const outer = b.exprs[expected]!;
  const [argument, key] =
    outer.op === 'operator' && outer.name === 'beside' ? [outer.args[1]!, outer.text] : [expected, ''];
  const receiver = {
    self: expected ? b.operator('receiver', [literal.context, literal.value, argument], key) : literal.value,
  };
  x.inside(literal.shape, () => {
    for (const child of tree.children(node)) {
      const kind = tree.type(child);
      if (kind === 'spread_element') literal.spread(child);
      else if (kind === 'ERROR') expression(x, child);
      else literal.add(property(x, literal, child, naming, receiver));
    }
  });
  return literal.value;
}

export function arrayLiteral(x: Context, node: Node, expected: ExprId): ExprId {
  const { tree, b } = x;
  let anyItem = NO_EXPR;
  const parts = tree.children(node).map((child, index) =>
    inContext(x, child, () => {
      if (!expected || tree.type(child) === 'spread_element') return expected;
      return index < MAX_TUPLE
        ? b.operator('item', [expected], String(index))
        : (anyItem ||= b.operator('item', [expected]));
    }),
  );
  const tuple = b.add({ op: 'tuple', parts: parts.slice(0, MAX_TUPLE) });
  return parts.length > MAX_TUPLE ? x.standard('Array', b.operator('item', [tuple])) : tuple;
}
