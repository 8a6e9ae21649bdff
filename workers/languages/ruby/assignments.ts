// Assignments to locals, instance variables, constants and attributes.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag } from '../../../server/model/kinds.ts';
import type { Draft, Range } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { receiverOf } from './calls.ts';
import type { Context } from './context.ts';
import { subscript } from './control.ts';
import { constantValue } from './definitions.ts';
import { expression } from './expressions.ts';
import { union } from './locals.ts';
import { tableName } from './rails.ts';
import { flagsOf, Key, RbFlag, type Side } from './terms.ts';

/** An instance variable that nothing sets is nil, so finding none is no failure. */
export function variable(x: Context, node: Node, flags: number): ExprId {
  const expr = x.b.member(x.frame.self, x.tree.text(node));
  x.b.site(node, expr, 'accesses-property', flags | EdgeFlag.Tentative);
  return expr;
}

/** Adds to what an instance variable of the current owner may hold. The first assignment declares it; returns whether it did. */
export function store(x: Context, at: Range, name: string, side: Side, value: ExprId): boolean {
  const { owner } = x.frame;
  const key = `${owner.index}${side}${name}`;
  const known = x.variables.get(key);
  if (known) {
    known.values.push(value);
    return false;
  }
  const flags = flagsOf(side) | DeclFlag.Inferred;
  const decl: Draft = x.b.declare({ kind: 'field', parent: owner.index, node: at, nameNode: at, name, flags });
  decl.merges = true;
  if (!(owner.flags & RbFlag.Group)) decl.published = [Key.method(name)];
  x.variables.set(key, { decl, values: [value] });
  return true;
}

export function settleVariables(x: Context): void {
  for (const { decl, values } of x.variables.values()) decl.type = union(x.b, values);
}

/** `a.b = value`. With `reads`, as in `a.b += 1`, returns what it reads. */
function attribute(x: Context, node: Node, value: ExprId, reads = false): ExprId {
  const { tree, b } = x;
  const at = tree.field(node, 'method');
  const receiver = receiverOf(x, tree.field(node, 'receiver'), '');
  const read = reads ? b.call(b.member(receiver, tree.text(at))) : NO_EXPR;
  if (reads) b.site(at, read, 'calls', EdgeFlag.Read);
  b.site(at, b.call(b.member(receiver, `${tree.text(at)}=`), [value]), 'calls', EdgeFlag.Write);
  return read;
}

export function assignTo(x: Context, node: Node, value: ExprId): void {
  const { tree, frame } = x;
  switch (tree.type(node)) {
    case 'identifier':
      return x.locals.assign(tree.text(node), value);
    case 'instance_variable':
      if (!frame.selfSide || !store(x, x.b.rangeOf(node), tree.text(node), frame.selfSide, value))
        variable(x, node, EdgeFlag.Write);
      return;
    case 'constant':
    case 'scope_resolution':
      return void constantValue(x, node, node, 0);
    case 'call':
      return void attribute(x, node, value);
    case 'element_reference':
      return void subscript(x, node, '[]=', [value]);
    default:
      for (const each of tree.children(node)) assignTo(x, each, NO_EXPR);
  }
}

const isConstant = ({ tree }: Context, node: Node): boolean => /^(constant|scope_resolution)$/.test(tree.type(node));

export function assignment(x: Context, node: Node): ExprId {
  const { tree, locals } = x;
  const [left, right] = [tree.field(node, 'left'), tree.field(node, 'right')];
  if (isConstant(x, left)) return constantValue(x, node, left, right);
  // A local exists from its name on, even in its own value.
  if (tree.type(left) === 'identifier' && !locals.has(tree.text(left))) locals.declare(tree.text(left), x.nil);
  if (x.frame.isBody && tree.text(left) === 'self.table_name') tableName(x, node, right);
  const value = expression(x, right);
  assignTo(x, left, value);
  return value;
}

export function compoundAssignment(x: Context, node: Node): ExprId {
  const { tree, locals, b } = x;
  const [left, right] = [tree.field(node, 'left'), tree.field(node, 'right')];
  const [type, isDefault] = [tree.type(left), tree.type(tree.field(node, 'operator')) === '||='];
  if (isConstant(x, left) && isDefault) return constantValue(x, node, left, right);
  if (type === 'identifier' && !locals.has(tree.text(left))) locals.declare(tree.text(left), x.nil);
  let given = NO_EXPR;
  locals.either([undefined, () => (given = expression(x, right))]);
  const value = isDefault ? given : NO_EXPR;
  if (type === 'call') return union(b, [attribute(x, left, value, true), value]);
  if (type === 'instance_variable') {
    if (x.frame.selfSide) store(x, b.rangeOf(left), tree.text(left), x.frame.selfSide, value);
    const read = variable(x, left, EdgeFlag.Read | EdgeFlag.Write);
    // It may be the declaration too, which would own it.
    if (x.frame.method) b.sites.at(-1)!.owner = x.frame.method.decl.index;
    return read;
  }
  const result = union(b, [expression(x, left), value]);
  if (type === 'identifier') locals.assign(tree.text(left), result);
  return result;
}
