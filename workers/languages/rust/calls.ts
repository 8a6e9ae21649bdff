// Calls, closures and struct literals: the places where a type is expected of a value.
import { Rule } from '../../../server/model/demand.ts';
import { NO_EXPR, type ExprId, type ExprOf } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, ParameterFlag, Space } from '../../../server/model/kinds.ts';
import { METHOD } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import { itemsIn } from './attributes.ts';
import type { Context } from './context.ts';
import { expression, learn } from './expressions.ts';
import { path, readPath, type Path } from './paths.ts';
import { pattern } from './patterns.ts';
import { typeArguments, typeOf } from './types.ts';
import { callTrait } from './unnamed.ts';

/** Methods of collections whose arguments are the collection's type arguments. */
const INSERTS = /^(push|push_back|push_front|insert)$/;
/** Forms whose type never depends on what is expected of them. */
const SELF_TYPED = /_literal$|^(field|binary|struct|index|type_cast)_expression$|^self$/;

function calleeOf(x: Context, node: Node): Path {
  const { tree } = x;
  const form = tree.type(node);
  if (form === 'field_expression' && tree.type(tree.field(node, 'field')) === 'field_identifier') {
    const last = tree.field(node, 'field');
    return { expr: x.b.member(expression(x, tree.field(node, 'value')), x.name(last), METHOD), last };
  }
  const isPath = form === 'scoped_identifier' || (form === 'identifier' && !x.locals.get(x.name(node)));
  return isPath ? readPath(x, node, Space.Value) : { expr: expression(x, node), last: 0 };
}

/** The standard library hands these calls on to an impl of the type that is wanted. */
function conversion(x: Context, name: Node, { callee, args, typeArgs, expected }: ExprOf<'call'>): void {
  const { b } = x;
  const written = b.exprs[callee]!;
  if (written.op !== 'member' || args.length > 0) return;
  const passOn = (type: ExprId | undefined, to: string, given: ExprId[]): void => {
    if (!type) return;
    const call = b.call(b.member(type, to), given);
    x.site(name, call, 'calls', EdgeFlag.Implicit | EdgeFlag.Tentative);
  };
  const of = b.exprs[written.of]!;
  if (written.name === 'into') passOn(expected, 'from', [written.of]);
  else if (written.name === 'to_string') callTrait(x, x.range(name), written.of, 'Display', 'fmt');
  else if (written.name === 'parse' && written.space === METHOD) passOn(typeArgs[0], 'from_str', [written.of]);
  else if (written.name === 'default' && of.op === 'name' && of.name === 'Default') passOn(expected, 'default', []);
}

export function call(x: Context, node: Node, expected: ExprId): ExprId {
  const { tree, b } = x;
  const written = tree.field(node, 'function');
  const isGeneric = tree.type(written) === 'generic_function';
  const target = isGeneric ? tree.field(written, 'function') : written;
  const { expr: callee, last } = calleeOf(x, target);
  const typeArgs = isGeneric ? typeArguments(x, tree.field(written, 'type_arguments')) : [];
  const id = b.reserve();
  const args = itemsIn(x, tree.field(node, 'arguments')).map(({ node: each }, index) => {
    const form = tree.type(each);
    const isPlain = form === 'identifier' ? !x.locals.get(x.name(each))?.evidence : SELF_TYPED.test(form);
    return expression(x, each, isPlain ? NO_EXPR : b.add({ op: 'argument', call: id, index }));
  });
  const expr: ExprOf<'call'> = { op: 'call', callee, args, typeArgs, expected, flags: 0 };
  b.define(id, expr);
  if (!last) return id;
  conversion(x, last, expr);
  if (INSERTS.test(x.site(last, id, 'calls').name))
    learn(x, tree.field(target, 'value'), () => b.add({ op: 'spread', of: x.b.tuple(args) }));
  return id;
}

export function closure(x: Context, node: Node, expected: ExprId): ExprId {
  const { tree, b } = x;
  const body = tree.field(node, 'body');
  const decl = x.declare(node, 0, { kind: 'function', flags: DeclFlag.Local, body });
  x.inside(decl, () => {
    const params: ExprId[] = [];
    for (let each = tree.first(tree.field(node, 'parameters')); each; each = tree.next(each)) {
      if (!tree.isNamed(each) && tree.type(each) !== '_') continue;
      const isTyped = tree.type(each) === 'parameter';
      const type = isTyped
        ? typeOf(x, tree.field(each, 'type'))
        : b.add({ op: 'parameter-of', of: expected, index: params.length });
      pattern(x, isTyped ? tree.field(each, 'pattern') : each, type);
      params.push(x.b.parameter('', type, isTyped ? 0 : ParameterFlag.Contextual));
    }
    decl.params = params;
    const declared = typeOf(x, tree.field(node, 'return_type'));
    x.result = declared || (expected && b.add({ op: 'result-of', of: expected }));
    const value = expression(x, body, x.result);
    decl.type = declared || value;
  });
  return b.declaration(decl.index);
}

export function structLiteral(x: Context, node: Node): ExprId {
  const { tree, b } = x;
  const owner = path(x, tree.field(node, 'name'), Space.Type, 'instantiates');
  const values: ExprId[] = [];
  for (const each of tree.children(tree.field(node, 'body'))) {
    const key = tree.field(each, 'field') || tree.child(each, 'identifier');
    if (!/^(shorthand_)?field_initializer$/.test(tree.type(each))) {
      expression(x, tree.firstNamed(each), owner);
      continue;
    }
    const name = x.name(key);
    const field = x.operator('field', [owner], name);
    const shorthand = tree.field(each, 'value') ? 0 : EdgeFlag.Shorthand;
    x.site(key, field, 'accesses-property', EdgeFlag.Key | EdgeFlag.Write | shorthand);
    values.push(b.add({ op: 'named', name, of: expression(x, tree.field(each, 'value') || key, field) }));
  }
  if (!tree.child(tree.field(node, 'body'), 'base_field_initializer'))
    x.demand(node, Rule.Fields, owner, b.tuple(values));
  return b.add({ op: 'same', of: x.operator('literal', [owner, ...values]) });
}
