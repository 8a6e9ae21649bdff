// Calls, closures and struct literals: the places where a type is expected of a value.
import { NO_EXPR, type ExprId, type ExprOf } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, ParameterFlag, Space } from '../../../server/model/kinds.ts';
import { METHOD } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import { itemsIn } from './attributes.ts';
import type { Context } from './context.ts';
import { expression, learn } from './expressions.ts';
import { path, readPath, type Path } from './paths.ts';
import { pattern } from './patterns.ts';
import { parameter, typeArguments, typeOf } from './types.ts';

/** Methods of collections whose arguments are the collection's type arguments. */
const INSERTS = /^(push|push_back|push_front|insert)$/;
/** Forms whose type never depends on what is expected of them. */
const SELF_TYPED = /_literal$|^(field|binary|struct|index|type_cast)_expression$|^self$/;

function calleeOf(cx: Context, node: Node): Path {
  const { tree } = cx;
  const form = tree.type(node);
  if (form === 'field_expression' && tree.type(tree.field(node, 'field')) === 'field_identifier') {
    const last = tree.field(node, 'field');
    return { expr: cx.b.member(expression(cx, tree.field(node, 'value')), cx.name(last), METHOD), last };
  }
  const isPath = form === 'scoped_identifier' || (form === 'identifier' && !cx.locals.get(cx.name(node)));
  return isPath ? readPath(cx, node, Space.Value) : { expr: expression(cx, node), last: 0 };
}

/** The standard library hands these calls on to an impl of the type that is wanted. */
function conversion(cx: Context, name: Node, { callee, args, typeArgs, expected }: ExprOf<'call'>): void {
  const { b } = cx;
  const written = b.exprs[callee]!;
  if (written.op !== 'member' || args.length > 0) return;
  const passOn = (type: ExprId | undefined, to: string, given: ExprId[]): void => {
    if (!type) return;
    const call = b.add({
      op: 'call',
      callee: b.member(type, to),
      args: given,
      typeArgs: [],
      expected: NO_EXPR,
      flags: 0,
    });
    cx.site(name, call, 'calls', EdgeFlag.Implicit | EdgeFlag.Tentative);
  };
  const of = b.exprs[written.of]!;
  if (written.name === 'into') passOn(expected, 'from', [written.of]);
  else if (written.name === 'parse' && written.space === METHOD) passOn(typeArgs[0], 'from_str', [written.of]);
  else if (written.name === 'default' && of.op === 'name' && of.name === 'Default') passOn(expected, 'default', []);
}

export function call(cx: Context, node: Node, expected: ExprId): ExprId {
  const { tree, b } = cx;
  const written = tree.field(node, 'function');
  const isGeneric = tree.type(written) === 'generic_function';
  const target = isGeneric ? tree.field(written, 'function') : written;
  const { expr: callee, last } = calleeOf(cx, target);
  const typeArgs = isGeneric ? typeArguments(cx, tree.field(written, 'type_arguments')) : [];
  const id = b.reserve();
  const args = itemsIn(cx, tree.field(node, 'arguments')).map(({ node: each }, index) => {
    const form = tree.type(each);
    const isPlain = form === 'identifier' ? !cx.locals.get(cx.name(each))?.evidence : SELF_TYPED.test(form);
    return expression(cx, each, isPlain ? NO_EXPR : b.add({ op: 'argument', call: id, index }));
  });
  const expr: ExprOf<'call'> = { op: 'call', callee, args, typeArgs, expected, flags: 0 };
  b.define(id, expr);
  if (!last) return id;
  conversion(cx, last, expr);
  if (INSERTS.test(cx.site(last, id, 'calls').name))
    learn(cx, tree.field(target, 'value'), () => b.add({ op: 'spread', of: cx.tuple(args) }));
  return id;
}

export function closure(cx: Context, node: Node, expected: ExprId): ExprId {
  const { tree, b } = cx;
  const body = tree.field(node, 'body');
  const decl = cx.declare(node, 0, { kind: 'function', flags: DeclFlag.Local, body });
  cx.inside(decl, () => {
    const params: ExprId[] = [];
    for (let each = tree.first(tree.field(node, 'parameters')); each; each = tree.next(each)) {
      if (!tree.isNamed(each) && tree.type(each) !== '_') continue;
      const isTyped = tree.type(each) === 'parameter';
      const type = isTyped
        ? typeOf(cx, tree.field(each, 'type'))
        : b.add({ op: 'parameter-of', of: expected, index: params.length });
      pattern(cx, isTyped ? tree.field(each, 'pattern') : each, type);
      params.push(parameter(cx, '', type, isTyped ? 0 : ParameterFlag.Contextual));
    }
    decl.params = params;
    const declared = typeOf(cx, tree.field(node, 'return_type'));
    cx.result = declared || (expected && b.add({ op: 'result-of', of: expected }));
    const value = expression(cx, body, cx.result);
    decl.type = declared || value;
  });
  return b.declaration(decl.index);
}

export function structLiteral(cx: Context, node: Node): ExprId {
  const { tree, b } = cx;
  const owner = path(cx, tree.field(node, 'name'), Space.Type, 'instantiates');
  const values: ExprId[] = [];
  for (const each of tree.children(tree.field(node, 'body'))) {
    const key = tree.field(each, 'field') || tree.child(each, 'identifier');
    if (!/^(shorthand_)?field_initializer$/.test(tree.type(each))) {
      expression(cx, tree.firstNamed(each), owner);
      continue;
    }
    const name = cx.name(key);
    const field = cx.operator('field', [owner], name);
    cx.site(key, field, 'accesses-property', EdgeFlag.Key | EdgeFlag.Write);
    values.push(b.add({ op: 'named', name, of: expression(cx, tree.field(each, 'value') || key, field) }));
  }
  return b.add({ op: 'same', of: cx.operator('literal', [owner, ...values]) });
}
