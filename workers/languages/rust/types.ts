// Types, bounds and type parameters. A trait stands for any type that implements it, so `dyn A + B`,
// `impl A + B` and the bounds `A + B` are one and the same intersection.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, Space, type EdgeKind } from '../../../server/model/kinds.ts';
import { DeclField } from '../../../server/model/declaration.ts';
import { EQUALS, SLICE } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
import { path } from './paths.ts';

const CALLABLE_TRAITS = /^(Async)?Fn(Mut|Once)?$/;

export const primitiveType = (x: Context, name: string): ExprId => x.b.primitive(name === 'str' ? 'string' : name);

export const futureOf = (x: Context, output: ExprId): ExprId => x.b.applied(`${EQUALS}Output`, output);

function allOf(x: Context, parts: ExprId[]): ExprId {
  return parts.length === 1 ? parts[0]! : x.b.add({ op: 'intersection', parts });
}

export function boundsIn(x: Context, list: Node, kind: EdgeKind = 'uses-type'): ExprId[] {
  const { tree } = x;
  const traits = tree
    .children(list)
    .filter((each) => !/^(lifetime|removed_trait_bound|use_bounds)$/.test(tree.type(each)));
  return traits.map((each) => typeOf(x, each, kind));
}

export function typeArguments(x: Context, list: Node): ExprId[] {
  const { tree } = x;
  const given = tree.children(list).filter((each) => !/^(lifetime|type_binding|trait_bounds)$/.test(tree.type(each)));
  return given.map((each) => {
    // A bare name may be a constant as well as a type.
    const isConstant = tree.type(each) === 'type_identifier' && /^[A-Z][A-Z\d_]+$/.test(tree.text(each));
    return isConstant ? constantOrType(x, each) : typeOf(x, each);
  });
}

function constantOrType(x: Context, node: Node): ExprId {
  path(x, node, Space.Type | Space.Value, 'references');
  const name = x.name(node);
  return x.typeNames.get(name)?.expr ?? x.b.name(name, x.parent, Space.Type);
}

export function withArguments(x: Context, generic: ExprId, list: Node): ExprId {
  const { tree, b } = x;
  const args = typeArguments(x, list);
  const parts = [args.length > 0 ? x.operator('generic', [generic, ...args]) : generic];
  for (const binding of tree.children(list)) {
    if (tree.type(binding) === 'trait_bounds') boundsIn(x, binding);
    if (tree.type(binding) !== 'type_binding') continue;
    const name = tree.field(binding, 'name');
    x.site(name, b.member(generic, x.name(name), Space.Type), 'uses-type');
    parts.push(b.applied(EQUALS + x.name(name), typeOf(x, tree.field(binding, 'type'))));
  }
  return allOf(x, parts);
}

function functionType(x: Context, node: Node): ExprId {
  const { tree } = x;
  const decl = x.declare(node, 0, { kind: 'function', flags: DeclFlag.Local | DeclFlag.Bodiless });
  const trait = tree.field(node, 'trait');
  if (trait && !CALLABLE_TRAITS.test(tree.text(trait))) typeOf(x, trait);
  decl.params = tree
    .children(tree.field(node, 'parameters'))
    .map((each) => x.b.parameter('', typeOf(x, tree.type(each) === 'parameter' ? tree.field(each, 'type') : each)));
  decl.type = typeOf(x, tree.field(node, 'return_type'));
  return x.b.declaration(decl.index);
}

export function typeOf(x: Context, node: Node, kind: EdgeKind = 'uses-type'): ExprId {
  const { tree, b } = x;
  switch (tree.type(node)) {
    case 'type_identifier':
      return tree.text(node) === '_' ? NO_EXPR : path(x, node, Space.Type, kind);
    case 'identifier':
    case 'scoped_identifier':
    case 'scoped_type_identifier':
      return path(x, node, Space.Type, kind);
    case 'generic_type':
      return withArguments(x, typeOf(x, tree.field(node, 'type'), kind), tree.field(node, 'type_arguments'));
    case 'primitive_type':
      return primitiveType(x, tree.text(node));
    case 'reference_type':
    case 'pointer_type':
    case 'higher_ranked_trait_bound':
      return typeOf(x, tree.field(node, 'type'), kind);
    case 'abstract_type':
    case 'dynamic_type':
      return typeOf(x, tree.field(node, 'trait'));
    case 'bounded_type':
      return allOf(x, boundsIn(x, node));
    case 'qualified_type':
      return x.operator('qualified', [typeOf(x, tree.field(node, 'type')), typeOf(x, tree.field(node, 'alias'))]);
    case 'array_type':
      expression(x, tree.field(node, 'length'));
      return b.applied(SLICE, typeOf(x, tree.field(node, 'element')));
    case 'unit_type':
      return x.b.tuple([]);
    case 'tuple_type': {
      const parts = tree.children(node).map((each) => typeOf(x, each));
      return parts.length === 1 && !tree.child(node, ',') ? parts[0]! : x.b.tuple(parts);
    }
    case 'function_type':
      return functionType(x, node);
    case 'never_type':
      return b.primitive('never');
    default:
      expression(x, node);
      return NO_EXPR;
  }
}

/** Adds a type parameter to the declaration that the walk is in. Returns it and its bounds, to be filled. */
export function addTypeParameter(x: Context, owner: Draft, node: Node, name: string): [Draft, ExprId[]] {
  const decl = x.declare(node, 0, { kind: 'type-parameter', name, space: Space.Type });
  const bounds: ExprId[] = [];
  decl.type = x.b.add({ op: 'intersection', parts: bounds });
  owner.typeParams = [...owner.typeParams, decl.index];
  x.typeNames.set(name, { expr: x.b.declaration(decl.index, Space.Type), bounds });
  return [decl, bounds];
}

/** The type parameters and the `where` clause of an item. `afterNames` runs before any bound is read. */
export function generics(x: Context, owner: Draft, node: Node, afterNames?: () => void): void {
  const { tree } = x;
  const written = tree
    .children(tree.field(node, 'type_parameters'))
    .filter((each) => tree.type(each) === 'type_parameter' || tree.type(each) === 'const_parameter');
  const added = written.map((each) => addTypeParameter(x, owner, each, x.name(tree.field(each, 'name'))));
  afterNames?.();
  written.forEach((each, index) => {
    const [decl, bounds] = added[index]!;
    bounds.push(...boundsIn(x, tree.field(each, 'bounds')));
    expression(x, tree.field(each, 'value'), typeOf(x, tree.field(each, 'type')));
    DeclField.default.set(decl, typeOf(x, tree.field(each, 'default_type')));
  });
  for (const predicate of tree.children(tree.child(node, 'where_clause'))) {
    const left = tree.field(predicate, 'left');
    typeOf(x, left);
    const bounds = boundsIn(x, tree.field(predicate, 'bounds'));
    x.typeNames.get(tree.text(tree.field(left, 'type') || left))?.bounds?.push(...bounds);
  }
}
