// Types, type parameters and attributes.
import type { Annotation } from '../../../server/model/declaration.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag, Space, type EdgeKind } from '../../../server/model/kinds.ts';
import { withArity } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { expression, stringValue } from './expressions.ts';
import type { Context } from './context.ts';

export interface SimpleName {
  identifier: Node;
  /** With its arity. */
  name: string;
  typeArgs: ExprId[];
}

/** `Name` or `Name<A, B>`. */
export function simpleName(x: Context, node: Node): SimpleName {
  const { tree } = x;
  if (tree.type(node) !== 'generic_name') return { identifier: node, name: x.nameOf(node), typeArgs: [] };
  const [identifier, list] = [tree.firstNamed(node), tree.child(node, 'type_argument_list')];
  const typeArgs = tree.children(list).map((each) => type(x, each));
  // `typeof(Map<,>)` has no arguments, only commas.
  const arity = typeArgs.length || tree.text(list).split(',').length;
  return { identifier, name: withArity(x.nameOf(identifier), arity), typeArgs };
}

export function typeName(x: Context, node: Node, space: number, kind: EdgeKind, suffix = ''): ExprId {
  const { tree, b } = x;
  const form = tree.type(node);
  const isQualified = form === 'qualified_name' || form === 'alias_qualified_name';
  const parameter = form === 'identifier' && x.typeParameters.get(x.nameOf(node));
  if (parameter) return parameter;
  const qualifier = isQualified && (tree.field(node, 'qualifier') || tree.field(node, 'alias'));
  const outer = qualifier && typeName(x, qualifier, Space.Type | Space.Namespace, 'uses-type');
  if (tree.fieldName(node) === 'alias' && tree.text(node) === 'global') return b.primitive('namespace');
  const { identifier, name, typeArgs } = simpleName(x, isQualified ? tree.field(node, 'name') : node);
  const named = (spelled: string) => (outer ? b.member(outer, spelled, space) : b.name(spelled, x.scope, space));
  const expr = suffix
    ? b.operator('either', [named(name.replace(/(`\d+)?$/, `${suffix}$1`)), named(name)])
    : named(name);
  if (tree.end(identifier) > tree.start(identifier)) b.site(identifier, expr, kind);
  return b.apply(expr, typeArgs);
}

/** `var` gives no expression. A nullable type stands for the type itself. */
export function type(x: Context, node: Node, kind: EdgeKind = 'uses-type'): ExprId {
  const { tree, b } = x;
  switch (tree.type(node)) {
    case 'predefined_type':
      return b.primitive(tree.text(node));
    case 'identifier':
    case 'generic_name':
    case 'qualified_name':
    case 'alias_qualified_name':
      return tree.text(node) === 'dynamic' ? NO_EXPR : typeName(x, node, Space.Type, kind);
    case 'array_type':
      for (const size of tree.children(tree.field(node, 'rank'))) expression(x, size);
      return x.standard('Array', type(x, tree.field(node, 'type')));
    case 'tuple_type': {
      const item = (each: Node) => [x.nameOf(tree.field(each, 'name')), type(x, tree.field(each, 'type'))] as const;
      return x.tuple(node, tree.children(node).map(item));
    }
    case 'pointer_type':
      return x.standard('Array', type(x, tree.field(node, 'type')));
    default:
      return tree.children(node).map((child) => type(x, child, kind))[0] ?? NO_EXPR;
  }
}

/** Declares a declaration's type parameters in the current scope. Returns a function that reads their constraints. */
export function typeParameters(x: Context, node: Node, owner: Draft): () => void {
  const { tree, b } = x;
  const declared = tree.children(tree.child(node, 'type_parameter_list')).map((each) => {
    const nameNode = tree.field(each, 'name');
    const decl = b.declare({ kind: 'type-parameter', parent: owner.index, node: each, nameNode, space: Space.Type });
    x.typeParameters.set(decl.name, b.declaration(decl.index, Space.Type));
    return decl;
  });
  owner.typeParams = declared.map(({ index }) => index);
  return () => {
    for (const clause of x.tree.childrenOfType(node, 'type_parameter_constraints_clause')) {
      const [name = 0, ...constraints] = tree.children(clause);
      const types = constraints
        .map((each) => tree.field(each, 'type'))
        .filter((each) => !/^(|notnull|unmanaged)$/.test(tree.text(each)));
      const parts = types.map((each) => type(x, each));
      const decl = declared.find((each) => each.name === tree.text(name));
      if (decl && parts.length > 0) decl.type = b.add({ op: 'intersection', parts });
    }
  };
}

export function attribute(x: Context, node: Node): Annotation {
  const { tree, b } = x;
  const name = tree.field(node, 'name');
  const instance = typeName(x, name, Space.Type, 'instantiates', 'Attribute');
  const options: [string, string][] = [];
  const values = tree.children(tree.child(node, 'attribute_argument_list')).map((argument) => {
    const value = tree.children(argument).at(-1) ?? 0;
    const isAssignment = tree.type(value) === 'assignment_expression';
    const key = isAssignment ? tree.field(value, 'left') : tree.child(argument, '=') && tree.firstNamed(argument);
    if (key) b.site(key, b.member(instance, x.nameOf(key)), 'accesses-property', EdgeFlag.Key | EdgeFlag.Write);
    const given = isAssignment ? tree.field(value, 'right') : value;
    expression(x, given);
    if (key) options.push([x.nameOf(key), tree.text(given)]);
    return key ? undefined : stringValue(x, value);
  });
  const argument = values.find((each) => each !== undefined) ?? '';
  return { name: tree.text(name).replace(/Attribute$/, ''), argument, options };
}

export const attributes = (x: Context, node: Node): Annotation[] =>
  x.tree
    .childrenOfType(node, 'attribute_list')
    .flatMap((list) => x.tree.childrenOfType(list, 'attribute').map((each) => attribute(x, each)));
