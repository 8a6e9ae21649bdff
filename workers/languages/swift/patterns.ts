// Patterns. The grammar gives the parts of one as siblings, which in a condition have no node of their own.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import { argumentsIn, type Written } from './calls.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
import { Meaning, Operator } from './terms.ts';
import { typeFrom, typeOf } from './types.ts';

export type Bind = (name: Node, value: ExprId) => void;

/** The siblings from one up to another. */
export function siblings({ tree }: Context, first: Node, end: Node = 0): Node[] {
  const found: Node[] = [];
  for (let each = first; each && each !== end; each = tree.next(each)) found.push(each);
  return found;
}

function items(x: Context, nodes: readonly Node[], operator: string, of: ExprId, bind?: Bind): void {
  const isBracketed = operator === Operator.Part && nodes.length === 1;
  nodes.forEach((each, at) => match(x, [each], isBracketed ? of : x.of(operator, of, `${at}/${nodes.length}`), bind));
}

/** The patterns between brackets, less their labels. */
function listed(x: Context, parts: readonly Node[]): Node[] {
  for (const each of parts)
    if (x.tree.type(x.tree.next(each)) === ':' && x.tree.type(each) !== 'pattern') x.b.inert.push(x.rangeOf(each));
  return parts.filter((each) => x.tree.type(each) === 'pattern');
}

/** A pattern that was parsed as an expression. */
function matchValue(x: Context, node: Node, subject: ExprId, bind?: Bind): ExprId {
  const { tree } = x;
  const type = tree.type(node);
  if (tree.text(node) === '_') return NO_EXPR;
  if (type === 'simple_identifier' && bind) bind(node, subject);
  else if (type === 'tuple_expression') items(x, tree.fields(node, 'value'), Operator.Part, subject, bind);
  else if (type === 'call_expression' && /^(navigation|prefix)_/.test(tree.type(tree.first(node)))) {
    const written: Written[] = [];
    argumentsIn(x, tree.next(tree.first(node)), written);
    for (const { label } of written) if (label) x.b.inert.push(x.rangeOf(label));
    const member = expression(x, tree.first(node), subject);
    const named = x.b.exprs[member]!;
    if (named.op === 'member') named.space |= Meaning.Matched;
    items(
      x,
      written.map(({ value }) => value),
      Operator.Payload,
      member,
      bind,
    );
    return written.every(({ value }) => tree.text(value) === '_') ? member : NO_EXPR;
  } else return expression(x, node, subject);
  return NO_EXPR;
}

/** Returns the case of an enum that it matches, if it is one. Names are bound after `let`, or if `bind` is given. */
export function match(x: Context, parts: readonly Node[], subject: ExprId, bind?: Bind): ExprId {
  const { tree } = x;
  let [at, end] = [0, parts.length];
  for (; tree.type(parts[end - 1] ?? 0) === '?'; end--) subject = x.of(Operator.Unwrap, subject);
  for (; at < end && /^(case|async|value_binding_pattern)$/.test(tree.type(parts[at]!)); at++)
    if (tree.type(parts[at]!) === 'value_binding_pattern') bind ??= (name, value) => x.declareLocal(name, value);
  const first = parts[at] ?? 0;
  const type = tree.type(first);
  if (type === 'is') typeOf(x, typeFrom(x, first));
  else if (type === 'pattern') {
    const narrowed = at + 1 < end ? typeOf(x, typeFrom(x, first)) : subject;
    return match(x, siblings(x, tree.first(first)), narrowed, bind);
  } else if (type === '(') items(x, listed(x, parts.slice(at, end)), Operator.Part, subject, bind);
  else if (type === '.' || type === 'user_type') {
    const owner = type === '.' ? subject : typeOf(x, parts[at++]!);
    const name = parts[at + 1] ?? 0;
    const member = x.member(x.meta(owner), x.text(name), Meaning.Value | Meaning.Matched);
    if (name) x.site(name, member, 'accesses-property', EdgeFlag.Read);
    items(x, listed(x, parts.slice(at + 2, end)), Operator.Payload, member, bind);
    return member;
  } else if (first) return matchValue(x, first, subject, bind);
  return NO_EXPR;
}
