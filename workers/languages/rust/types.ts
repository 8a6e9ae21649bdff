// Types, bounds and type parameters. A trait stands for any type that implements it, so `dyn A + B`,
// `impl A + B` and the bounds `A + B` are one and the same intersection.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, Space, type EdgeKind } from '../../../server/model/kinds.ts';
import { EQUALS, SLICE } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
import { path } from './paths.ts';

const CALLABLE_TRAITS = /^(Async)?Fn(Mut|Once)?$/;

export const primitiveType = (cx: Context, name: string): ExprId => cx.b.primitive(name === 'str' ? 'string' : name);

export const futureOf = (cx: Context, output: ExprId): ExprId => cx.b.applied(`${EQUALS}Output`, output);

export const parameter = (cx: Context, name: string, type: ExprId, flags = 0): ExprId =>
  cx.b.add({ op: 'parameter', name, type, flags });

function allOf(cx: Context, parts: ExprId[]): ExprId {
  return parts.length === 1 ? parts[0]! : cx.b.add({ op: 'intersection', parts });
}

export function boundsIn(cx: Context, list: Node, kind: EdgeKind = 'uses-type'): ExprId[] {
  const { tree } = cx;
  const traits = tree
    .children(list)
    .filter((each) => !/^(lifetime|removed_trait_bound|use_bounds)$/.test(tree.type(each)));
  return traits.map((each) => typeOf(cx, each, kind));
}

export function typeArguments(cx: Context, list: Node): ExprId[] {
  const { tree } = cx;
  const given = tree.children(list).filter((each) => !/^(lifetime|type_binding|trait_bounds)$/.test(tree.type(each)));
  return given.map((each) => {
    // A bare name may be a constant as well as a type.
    const isConstant = tree.type(each) === 'type_identifier' && /^[A-Z][A-Z\d_]+$/.test(tree.text(each));
    return isConstant ? constantOrType(cx, each) : typeOf(cx, each);
  });
}

function constantOrType(cx: Context, node: Node): ExprId {
  path(cx, node, Space.Type | Space.Value, 'references');
  const name = cx.name(node);
  return cx.typeNames.get(name)?.expr ?? cx.b.name(name, cx.parent, Space.Type);
}

export function withArguments(cx: Context, generic: ExprId, list: Node): ExprId {
  const { tree, b } = cx;
  const args = typeArguments(cx, list);
  const parts = [args.length > 0 ? cx.operator('generic', [generic, ...args]) : generic];
  for (const binding of tree.children(list)) {
    if (tree.type(binding) === 'trait_bounds') boundsIn(cx, binding);
    if (tree.type(binding) !== 'type_binding') continue;
    const name = tree.field(binding, 'name');
    cx.site(name, b.member(generic, cx.name(name), Space.Type), 'uses-type');
    parts.push(b.applied(EQUALS + cx.name(name), typeOf(cx, tree.field(binding, 'type'))));
  }
  return allOf(cx, parts);
}

function functionType(cx: Context, node: Node): ExprId {
  const { tree } = cx;
  const decl = cx.declare(node, 0, { kind: 'function', flags: DeclFlag.Local | DeclFlag.Bodiless });
  const trait = tree.field(node, 'trait');
  if (trait && !CALLABLE_TRAITS.test(tree.text(trait))) typeOf(cx, trait);
  decl.params = tree
    .children(tree.field(node, 'parameters'))
    .map((each) => parameter(cx, '', typeOf(cx, tree.type(each) === 'parameter' ? tree.field(each, 'type') : each)));
  decl.type = typeOf(cx, tree.field(node, 'return_type'));
  return cx.b.declaration(decl.index);
}

export function typeOf(cx: Context, node: Node, kind: EdgeKind = 'uses-type'): ExprId {
  const { tree, b } = cx;
  switch (tree.type(node)) {
    case 'type_identifier':
      return tree.text(node) === '_' ? NO_EXPR : path(cx, node, Space.Type, kind);
    case 'identifier':
    case 'scoped_identifier':
    case 'scoped_type_identifier':
      return path(cx, node, Space.Type, kind);
    case 'generic_type':
      return withArguments(cx, typeOf(cx, tree.field(node, 'type'), kind), tree.field(node, 'type_arguments'));
    case 'primitive_type':
      return primitiveType(cx, tree.text(node));
    case 'reference_type':
    case 'pointer_type':
    case 'higher_ranked_trait_bound':
      return typeOf(cx, tree.field(node, 'type'), kind);
    case 'abstract_type':
    case 'dynamic_type':
      return typeOf(cx, tree.field(node, 'trait'));
    case 'bounded_type':
      return allOf(cx, boundsIn(cx, node));
    case 'qualified_type':
      return cx.operator('qualified', [typeOf(cx, tree.field(node, 'type')), typeOf(cx, tree.field(node, 'alias'))]);
    case 'array_type':
      expression(cx, tree.field(node, 'length'));
      return b.applied(SLICE, typeOf(cx, tree.field(node, 'element')));
    case 'unit_type':
      return cx.tuple([]);
    case 'tuple_type': {
      const parts = tree.children(node).map((each) => typeOf(cx, each));
      return parts.length === 1 && !tree.child(node, ',') ? parts[0]! : cx.tuple(parts);
    }
    case 'function_type':
      return functionType(cx, node);
    case 'never_type':
      return b.primitive('never');
    default:
      expression(cx, node);
      return NO_EXPR;
  }
}

/** Adds a type parameter to the declaration that the walk is in. Returns it and its bounds, to be filled. */
export function addTypeParameter(cx: Context, owner: Draft, node: Node, name: string): [Draft, ExprId[]] {
  const decl = cx.declare(node, 0, { kind: 'type-parameter', name, space: Space.Type });
  const bounds: ExprId[] = [];
  decl.type = cx.b.add({ op: 'intersection', parts: bounds });
  owner.typeParams = [...owner.typeParams, decl.index];
  cx.typeNames.set(name, { expr: cx.b.declaration(decl.index, Space.Type), bounds });
  return [decl, bounds];
}

/** The type parameters and the `where` clause of an item. `afterNames` runs before any bound is read. */
export function generics(cx: Context, owner: Draft, node: Node, afterNames?: () => void): void {
  const { tree } = cx;
  const written = tree
    .children(tree.field(node, 'type_parameters'))
    .filter((each) => tree.type(each) === 'type_parameter' || tree.type(each) === 'const_parameter');
  const added = written.map((each) => addTypeParameter(cx, owner, each, cx.name(tree.field(each, 'name'))));
  afterNames?.();
  written.forEach((each, index) => {
    const [decl, bounds] = added[index]!;
    bounds.push(...boundsIn(cx, tree.field(each, 'bounds')));
    typeOf(cx, tree.field(each, 'type'));
    decl.extra = typeOf(cx, tree.field(each, 'default_type'));
  });
  for (const predicate of tree.children(tree.child(node, 'where_clause'))) {
    const left = tree.field(predicate, 'left');
    typeOf(cx, left);
    const bounds = boundsIn(cx, tree.field(predicate, 'bounds'));
    cx.typeNames.get(tree.text(tree.field(left, 'type') || left))?.bounds?.push(...bounds);
  }
}
