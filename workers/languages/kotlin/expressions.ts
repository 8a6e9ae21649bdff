// Expressions other than calls and functions. Each gives a placeholder for its type.
//
// The grammar may hang a suffix on a whole operation, reading `!a.b()` as `(!a).b()` and `a + b<T>()` as `(a + b)<T>()`.
// So an operation takes the suffixes that were hung on it, and hands them to its last operand.
import { NONE } from '../../../server/model/collections.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import { Meaning } from '../java/terms.ts';
import type { Node } from '../../syntax/tree.ts';
import { anonymousFunction, invocationOf, invoke, lambda, namedCall, reference, type Callee } from './calls.ts';
import { objectLiteral, selfOf } from './classes.ts';
import type { Context } from './context.ts';
import { annotationsIn } from './modifiers.ts';
import { isOperation, operation, stepped } from './operators.ts';
import { conditional, jump, statements, tryExpression, whenExpression } from './statements.ts';
import { ASSIGNED, LITERAL, Operator } from './terms.ts';
import { typeIn, typeOf } from './types.ts';

export function common(x: Context, values: readonly ExprId[]): ExprId {
  const live = values.filter((each) => !x.exits.has(each));
  return live.length > 1 ? x.b.operator(Operator.Common, live) : (live[0] ?? x.never);
}

/** A value that has to fit a type. */
export const given = (x: Context, node: Node, type: ExprId): ExprId => x.b.gives(node, expression(x, node, type), type);

/** How a name or an index is used. */
export interface Use {
  flags: number;
  /** Of an index that is assigned to: reads the value. */
  stored?: () => ExprId;
}

const READ: Use = { flags: EdgeFlag.Read };
const meaningOf = (flags: number): number => (flags & EdgeFlag.Write ? ASSIGNED : Meaning.Receiver);

function variable(x: Context, node: Node, flags: number): ExprId {
  const [name, at] = [x.text(node), x.rangeOf(node)];
  const local = x.locals.get(name);
  if (local?.property) x.b.site(at, local.property, 'accesses-property', flags);
  const value = local?.value ?? x.b.site(at, x.name(name, meaningOf(flags)), 'references', flags).expr;
  const known = x.stable(value, local && !local.property ? x.paths.get(value) : name);
  return flags === EdgeFlag.Write ? value : known;
}

function identifier(x: Context, node: Node, flags: number): ExprId {
  const text = x.tree.text(node);
  const isJump = /^(break|continue)($|@)/.test(text);
  if (isJump || /^(null|true|false)$/.test(text)) {
    x.b.inert.push(x.b.rangeOf(node));
    return isJump ? x.never : x.b.primitive(text === 'null' ? 'null' : 'boolean');
  }
  return text === '' ? NO_EXPR : variable(x, node, flags);
}

function self(x: Context, label: string): ExprId {
  const name = label ? `this@${label}` : 'this';
  return x.stable(x.name(name, Meaning.Variable), name);
}

function text(x: Context, node: Node): ExprId {
  const { b, tree } = x;
  const templates = tree.childrenOfType(node, 'interpolation');
  for (const each of templates) expression(x, tree.firstNamed(each));
  const isPlain = templates.length === 0;
  return b.primitive('string', isPlain ? tree.text(node).replace(/^"("")?|"("")?$/g, '') : '');
}

function number({ b }: Context, written: string): ExprId {
  if (/u/i.test(written)) return NO_EXPR;
  return /l$/i.test(written) ? b.primitive('long') : b.primitive('int', LITERAL);
}

function primary(x: Context, node: Node, expected: ExprId, flags: number): ExprId {
  const { b, tree } = x;
  switch (tree.type(node)) {
    case '':
      return NO_EXPR;
    case 'identifier':
      return identifier(x, node, flags);
    case 'string_literal':
    case 'multiline_string_literal':
      return text(x, node);
    case 'character_literal':
      return b.primitive('char');
    case 'number_literal':
      return number(x, tree.text(node));
    case 'float_literal':
      return b.primitive(/f$/i.test(tree.text(node)) ? 'float' : 'double');
    case 'this_expression':
      b.inert.push(b.rangeOf(node));
      return self(x, x.text(tree.firstNamed(node)));
    case 'super_expression': {
      const label = tree.child(node, 'identifier');
      const owner = label ? self(x, x.text(label)) : x.place.inClass ? selfOf(x, x.place.inClass) : NO_EXPR;
      b.inert.push(b.rangeOf(node));
      return typeOf(x, typeIn(x, node)) || b.operator(Operator.Super, [owner]);
    }
    case 'parenthesized_expression':
    case 'spread_expression':
      return expression(x, tree.firstNamed(node), expected);
    case 'lambda_literal':
      return lambda(x, node, expected);
    case 'anonymous_function':
      return anonymousFunction(x, node);
    case 'object_literal':
      return objectLiteral(x, node);
    case 'callable_reference': {
      const type = typeIn(x, node);
      const qualifier = type ? b.operator(Operator.Static, [typeOf(x, type)]) : undefined;
      return reference(x, qualifier, tree.next(tree.child(node, '::')), expected);
    }
    case 'if_expression':
      return conditional(x, node, expected);
    case 'when_expression':
      return x.within(() => whenExpression(x, node, expected));
    case 'try_expression':
      return tryExpression(x, node, expected);
    case 'return_expression':
    case 'throw_expression':
      return jump(x, node);
    case 'annotation':
      annotationsIn(x, node);
      return NO_EXPR;
    default:
      statements(x, node);
      return NO_EXPR;
  }
}

function isSuffixed({ tree }: Context, node: Node): boolean {
  const type = tree.type(node);
  if (type === 'unary_expression') return tree.fieldName(tree.first(node)) === 'argument';
  return type === 'call_expression' || type === 'navigation_expression' || type === 'index_expression';
}

function indexed(x: Context, value: ExprId, node: Node, { flags, stored }: Use): ExprId {
  const bracket = x.tree.child(node, '[');
  const args = x.tree
    .children(node)
    .slice(1)
    .map((each) => expression(x, each));
  const read = flags & EdgeFlag.Read ? x.unnamedSite(bracket, 'get', x.unnamedCall(value, 'get', args)) : NO_EXPR;
  if (flags & EdgeFlag.Write)
    x.unnamedSite(bracket, 'set', x.unnamedCall(value, 'set', [...args, stored?.() ?? NO_EXPR]));
  return read;
}

function accessed(x: Context, value: ExprId, name: Node, flags: number): ExprId {
  const member = x.site(name, x.member(value, x.text(name), meaningOf(flags)), 'accesses-property', flags).expr;
  const outer = x.paths.get(value);
  const known = x.stable(member, outer === 'this' ? x.text(name) : outer && `${outer}.${x.text(name)}`);
  return flags === EdgeFlag.Write ? member : known;
}

/** `expected` is the type that the context wants, from which lambdas and generic calls take theirs. */
export function expression(
  x: Context,
  node: Node,
  expected = NO_EXPR,
  hung: readonly Node[] = NONE,
  use = READ,
): ExprId {
  const { tree } = x;
  let [head, suffixes] = [node, hung];
  if (isSuffixed(x, head)) {
    const own: Node[] = [];
    for (; isSuffixed(x, head); head = tree.first(head)) own.push(head);
    suffixes = [...own.toReversed(), ...hung];
  }
  if (isOperation(x, head)) return operation(x, head, expected, suffixes, use);
  if (suffixes.length === 0) return primary(x, head, expected, use.flags);

  const typeAt = (index: number) => tree.type(suffixes[index] ?? 0);
  const flagsBefore = (index: number) =>
    index === suffixes.length
      ? use.flags
      : /^(\+\+|--)$/.test(tree.type(tree.field(suffixes[index]!, 'operator')))
        ? EdgeFlag.Read | EdgeFlag.Write
        : EdgeFlag.Read;
  const isCalled = tree.type(head) === 'identifier' && typeAt(0) === 'call_expression';
  let callee: Callee | undefined = isCalled ? { name: head, whole: suffixes[0]! } : undefined;
  let value = isCalled ? NO_EXPR : primary(x, head, NO_EXPR, flagsBefore(0));
  const casts = x.casts.get(value);
  for (let index = 0; index < suffixes.length; index++) {
    const suffix = suffixes[index]!;
    if (typeAt(index) === 'call_expression') {
      const takesNext =
        typeAt(index + 1) === 'call_expression' &&
        !tree.child(suffix, 'annotated_lambda') &&
        !tree.child(suffixes[index + 1]!, 'value_arguments');
      const calls = takesNext ? [suffix, suffixes[++index]!] : [suffix];
      const invocation = invocationOf(x, calls, index === suffixes.length - 1 ? expected : NO_EXPR);
      if (callee) value = namedCall(x, callee, invocation);
      else {
        const start = tree.start(tree.nextNamed(tree.first(suffix)));
        const call = invoke(x, { ...invocation, callee: x.member(value, 'invoke', Meaning.Method) });
        value = x.unnamedSite({ start, end: start }, 'invoke', call);
      }
      callee = undefined;
    } else if (typeAt(index) === 'navigation_expression') {
      const name = tree.nextNamed(tree.first(suffix));
      const isSuper = index === 0 && tree.type(head) === 'super_expression';
      if (tree.child(suffix, '::'))
        value = reference(x, value, name, index === suffixes.length - 1 ? expected : NO_EXPR);
      else if (typeAt(index + 1) === 'call_expression')
        callee = { receiver: value, name, whole: suffixes[index + 1]!, isSuper };
      else value = accessed(x, value, name, flagsBefore(index + 1));
    } else if (typeAt(index) === 'index_expression')
      value = indexed(x, value, suffix, index === suffixes.length - 1 ? use : { flags: flagsBefore(index + 1) });
    else if (!tree.child(suffix, '!!')) stepped(x, tree.field(suffix, 'operator'), value);
  }
  // `(a as? B)?.c` is null unless the cast holds.
  if (casts) x.casts.set(value, casts);
  return value;
}
