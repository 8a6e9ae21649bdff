// Types as they are written, and type parameters.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, type EdgeKind } from '../../../server/model/kinds.ts';
import { ARRAY, isCapitalised, Meaning } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { annotation, isAnnotation, readModifiers } from './modifiers.ts';

/** The identifiers of a dotted name. */
export function segmentsOf(c: Context, name: Node): Node[] {
  const segments: Node[] = [];
  let node = name;
  for (; c.tree.type(node) === 'scoped_identifier'; node = c.tree.field(node, 'scope'))
    segments.push(c.tree.field(node, 'name'));
  return node ? [node, ...segments.toReversed()] : [];
}

/** The named children of a node, less its annotations, which are read on the way. */
export function unannotated(c: Context, node: Node): Node[] {
  const parts: Node[] = [];
  for (const child of c.tree.children(node)) {
    if (isAnnotation(c, child)) annotation(c, child);
    else if (c.tree.type(child) === 'modifiers') readModifiers(c, node);
    else parts.push(child);
  }
  return parts;
}

/** A simple or dotted name. With `outer`, a simple name is a member of that. */
export function typeName(c: Context, node: Node, kind: EdgeKind, meaning: number, outer?: ExprId): ExprId {
  const { b, tree } = c;
  let last = node;
  if (tree.type(node).startsWith('scoped_')) {
    const parts = unannotated(c, node);
    last = parts.at(-1)!;
    outer = typeOf(c, parts[0]!, 'uses-type', Meaning.Qualifier);
  }
  const name = c.text(last);
  const expr = outer === undefined ? c.name(name, meaning) : b.member(outer, name, meaning);
  const known = b.exprs[expr]!;
  const isParameter = known.op === 'declaration' && b.decls[known.decl]!.kind === 'type-parameter';
  const isPackage = !isCapitalised(name) && kind === 'uses-type' && meaning === Meaning.Qualifier;
  if (!isParameter && !isPackage) b.site(last, expr, kind);
  return expr;
}

export const typeArguments = (c: Context, list: Node): ExprId[] => c.tree.children(list).map((each) => typeOf(c, each));

/** Wraps a type in one array for each `[]` or `[n]` in a node. */
export function withDimensions(c: Context, element: ExprId, dimensions: Node): ExprId {
  let type = element;
  for (let token = c.tree.first(dimensions); token; token = c.tree.next(token)) {
    if (c.tree.type(token) === '[') type = c.b.applied(ARRAY, type);
  }
  return type;
}

export function typeOf(
  c: Context,
  node: Node,
  kind: EdgeKind = 'uses-type',
  meaning: number = Meaning.Type,
  outer?: ExprId,
): ExprId {
  const { b, tree } = c;
  switch (tree.type(node)) {
    case 'type_identifier':
    case 'identifier':
    case 'scoped_type_identifier':
    case 'scoped_identifier':
      return c.text(node) === 'var' ? NO_EXPR : typeName(c, node, kind, meaning, outer);
    case 'generic_type': {
      const of = typeOf(c, tree.firstNamed(node), kind, meaning, outer);
      const args = typeArguments(c, tree.child(node, 'type_arguments'));
      // With `<>` or `<?>` the parameters stay open, and so stand for their bounds.
      return args.every((arg) => arg === NO_EXPR) ? of : b.add({ op: 'apply', of, args });
    }
    case 'array_type':
      return withDimensions(c, typeOf(c, tree.field(node, 'element')), tree.field(node, 'dimensions'));
    case 'annotated_type':
    case 'wildcard':
      return typeOf(c, unannotated(c, node).at(-1) ?? 0, kind, meaning);
    case 'integral_type':
    case 'floating_point_type':
    case 'boolean_type':
    case 'void_type':
      return b.primitive(c.text(node));
    default:
      return NO_EXPR;
  }
}

/** The type of something with a `type` and, as in `int a[]`, perhaps `dimensions`. */
export const declaredTypeOf = (c: Context, node: Node): ExprId =>
  withDimensions(c, typeOf(c, c.tree.field(node, 'type')), c.tree.field(node, 'dimensions'));

export function allOf(c: Context, types: ExprId[]): ExprId {
  return types.length > 1 ? c.b.add({ op: 'intersection', parts: types }) : (types[0] ?? NO_EXPR);
}

export function typeParameters(c: Context, node: Node, owner: Draft): void {
  const { b, tree } = c;
  const nodes = tree.children(tree.field(node, 'type_parameters'));
  if (nodes.length === 0) return;
  const drafts = nodes.map((each) =>
    b.declare({
      kind: 'type-parameter',
      parent: owner.index,
      node: each,
      nameNode: unannotated(c, each)[0],
      space: Meaning.Type | Meaning.Qualifier,
      flags: DeclFlag.Local,
    }),
  );
  owner.typeParams = drafts.map(({ index }) => index);
  for (const { name, index } of drafts) c.localTypes.set(name, index);
  drafts.forEach((draft, index) => {
    draft.type = allOf(c, typeArguments(c, tree.child(nodes[index]!, 'type_bound')));
  });
}
