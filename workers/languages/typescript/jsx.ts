// A JSX element is a call of its component with one object literal.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag } from '../../../server/model/kinds.ts';
import { TsCallFlag } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import { expression, inContext } from './expressions.ts';
import { isFunction } from './functions.ts';
import { Literal } from './literals.ts';
import { typeArguments } from './types.ts';
import type { Context } from './context.ts';

function isComponent(x: Context, name: Node): boolean {
  const kind = x.tree.type(name);
  return kind === 'member_expression' || (kind === 'identifier' && !/^[a-z]|-/.test(x.tree.text(name)));
}

function attribute(x: Context, props: Literal, node: Node): void {
  const { tree, b } = x;
  const [name = 0, value = 0] = tree.children(node);
  if (tree.type(name) === 'spread_element') return props.spread(name);
  if (tree.type(node) !== 'jsx_attribute') return void expression(x, node);
  const filled = /^key$|[-:]/.test(tree.text(name)) ? NO_EXPR : props.key(name);
  const expected = isFunction(x, tree.firstNamed(value)) ? props.beside(name, filled) : filled;
  const decl = x.declare('field', node, name, { flags: DeclFlag.Local });
  decl.type = value ? expression(x, value, expected) : b.primitive('boolean', 'true');
  props.add(decl);
}

function component(x: Context, tag: Node, name: Node, children: readonly Node[]): void {
  const { tree, b } = x;
  const callee = expression(x, name);
  const site = x.finalSite(name);
  const id = b.reserve();
  if (site) Object.assign(site, { expr: id, kind: 'calls', flags: site.flags & ~EdgeFlag.Read });
  const typeArgs = typeArguments(x, tag);
  const props = new Literal(x, tag, b.add({ op: 'argument', call: id, index: 0 }));
  x.inside(props.shape, () => {
    for (const node of tree.fields(tag, 'attribute')) attribute(x, props, node);
  });
  for (const child of children) inContext(x, child, () => b.member(props.context, 'children'));
  const flags = TsCallFlag.Lenient;
  b.define(id, { op: 'call', callee, args: [props.value], typeArgs, expected: NO_EXPR, flags });
}

export function jsxElement(x: Context, node: Node): ExprId {
  const { tree } = x;
  const tag = tree.field(node, 'open_tag') || node;
  const closing = tree.field(node, 'close_tag');
  const name = tree.field(tag, 'name');
  const children = tag === node ? [] : tree.children(node).filter((child) => child !== tag && child !== closing);
  const host = x.b.operator('host', []);
  if (isComponent(x, name)) {
    component(x, tag, name, children);
    expression(x, tree.field(closing, 'name'));
    return host;
  }
  // The attributes of an intrinsic element, and the events that it hands to them, are the platform's.
  for (const each of tree.fields(tag, 'attribute')) {
    const [first = 0, value = 0] = tree.children(each);
    if (tree.type(each) !== 'jsx_attribute') expression(x, first);
    else expression(x, value, tree.text(first).startsWith('on') ? host : NO_EXPR);
  }
  for (const child of children) expression(x, child);
  return host;
}
