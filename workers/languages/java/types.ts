// Types as they are written, and type parameters.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, type EdgeKind } from '../../../server/model/kinds.ts';
import { ARRAY, isCapitalised, Meaning } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { annotation, isAnnotation, readModifiers } from './modifiers.ts';

/** The identifiers of a dotted name. */
export function segmentsOf(x: Context, name: Node): Node[] {
  const segments: Node[] = [];
  let node = name;
  for (; x.tree.type(node) === 'scoped_identifier'; node = x.tree.field(node, 'scope'))
    segments.push(x.tree.field(node, 'name'));
  return node ? [node, ...segments.toReversed()] : [];
}

/** The named children of a node, less its annotations, which are read on the way. */
export function unannotated(x: Context, node: Node): Node[] {
  const parts: Node[] = [];
  for (const child of x.tree.children(node)) {
    if (isAnnotation(x, child)) annotation(x, child);
    else if (x.tree.type(child) === 'modifiers') readModifiers(x, node);
    else parts.push(child);
  }
  return parts;
}

/** A simple or dotted name. With `outer`, a simple name is a member of that. */
export function typeName(x: Context, node: Node, kind: EdgeKind, meaning: number, outer?: ExprId): ExprId {
  const { tree } = x;
  let last = node;
  if (tree.type(node).startsWith('scoped_')) {
    const parts = unannotated(x, node);
    last = parts.at(-1)!;
    outer = typeOf(x, parts[0]!, 'uses-type', Meaning.Qualifier);
  }
  // A repair makes one identifier of the dotted name in a record pattern.
  const names = x.text(last).split('.');
  let start = tree.start(last);
  for (const name of names.slice(0, -1)) {
    outer = segment(x, name, start, 'uses-type', Meaning.Qualifier, outer);
    start += name.length + 1;
  }
  return segment(x, names.at(-1)!, start, kind, meaning, outer);
}

function segment(x: Context, name: string, start: number, kind: EdgeKind, meaning: number, outer?: ExprId): ExprId {
  const { b } = x;
  const expr = outer === undefined ? x.name(name, meaning) : b.member(outer, name, meaning);
  const known = b.exprs[expr]!;
  const isParameter = known.op === 'declaration' && b.decls[known.decl]!.kind === 'type-parameter';
  const isPackage = !isCapitalised(name) && kind === 'uses-type' && meaning === Meaning.Qualifier;
  if (!isParameter && !isPackage) b.site({ start, end: start + name.length }, expr, kind);
  return expr;
}

export const typeArguments = (x: Context, list: Node): ExprId[] => x.tree.children(list).map((each) => typeOf(x, each));

/** Wraps a type in one array for each `[]` or `[n]` in a node. */
export function withDimensions(x: Context, element: ExprId, dimensions: Node): ExprId {
  let type = element;
  for (let token = x.tree.first(dimensions); token; token = x.tree.next(token)) {
    if (x.tree.type(token) === '[') type = x.b.applied(ARRAY, type);
  }
  return type;
}

export function typeOf(
  x: Context,
  node: Node,
  kind: EdgeKind = 'uses-type',
  meaning: number = Meaning.Type,
  outer?: ExprId,
): ExprId {
  const { b, tree } = x;
  switch (tree.type(node)) {
    case 'type_identifier':
    case 'identifier':
    case 'scoped_type_identifier':
    case 'scoped_identifier':
      return x.text(node) === 'var' ? NO_EXPR : typeName(x, node, kind, meaning, outer);
    case 'generic_type': {
      const of = typeOf(x, tree.firstNamed(node), kind, meaning, outer);
      const args = typeArguments(x, tree.child(node, 'type_arguments'));
      // With `<>` or `<?>` the parameters stay open, and so stand for their bounds.
      return args.every((arg) => arg === NO_EXPR) ? of : b.add({ op: 'apply', of, args });
    }
    case 'array_type':
      return withDimensions(x, typeOf(x, tree.field(node, 'element')), tree.field(node, 'dimensions'));
    case 'annotated_type':
    case 'wildcard':
      return typeOf(x, unannotated(x, node).at(-1) ?? 0, kind, meaning);
    case 'integral_type':
    case 'floating_point_type':
    case 'boolean_type':
    case 'void_type':
      return b.primitive(x.text(node));
    default:
      return NO_EXPR;
  }
}

/** The type of something with a `type` and, as in `int a[]`, perhaps `dimensions`. */
export const declaredTypeOf = (x: Context, node: Node): ExprId =>
  withDimensions(x, typeOf(x, x.tree.field(node, 'type')), x.tree.field(node, 'dimensions'));

export function allOf(x: Context, types: ExprId[]): ExprId {
  return types.length > 1 ? x.b.add({ op: 'intersection', parts: types }) : (types[0] ?? NO_EXPR);
}

export function typeParameters(x: Context, node: Node, owner: Draft): void {
  const { b, tree } = x;
  const nodes = tree.children(tree.field(node, 'type_parameters'));
  if (nodes.length === 0) return;
  const drafts = nodes.map((each) =>
    b.declare({
      kind: 'type-parameter',
      parent: owner.index,
      node: each,
      nameNode: unannotated(x, each)[0],
      space: Meaning.Type | Meaning.Qualifier,
      flags: DeclFlag.Local,
    }),
  );
  owner.typeParams = drafts.map(({ index }) => index);
  for (const { name, index } of drafts) x.localTypes.set(name, index);
  drafts.forEach((draft, index) => {
    draft.type = allOf(x, typeArguments(x, tree.child(nodes[index]!, 'type_bound')));
  });
}
