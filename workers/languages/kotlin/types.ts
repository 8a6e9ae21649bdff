// Types as they are written, and type parameters.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, type EdgeKind } from '../../../server/model/kinds.ts';
import { isCapitalised, Meaning } from '../java/terms.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { readModifiers } from './modifiers.ts';
import { KotlinFlag, Operator, STAR } from './terms.ts';

export const isType = (x: Context, node: Node): boolean => x.tree.type(node).endsWith('_type');

export function typeIn(x: Context, node: Node): Node {
  let child = x.tree.firstNamed(node);
  while (child && !isType(x, child)) child = x.tree.nextNamed(child);
  return child;
}

export const typeArguments = (x: Context, list: Node): ExprId[] =>
  x.tree.children(list).map((each) => (x.tree.child(each, '*') ? x.b.primitive(STAR) : typeOf(x, typeIn(x, each))));

export interface Named {
  type: ExprId;
  /** The expression of its last name, and where that stands. */
  name: ExprId;
  at: Node;
}

/** A simple or dotted name. The site of its last segment is left to the caller. */
export function userType(x: Context, node: Node, isNullable = false): Named {
  const { b, tree } = x;
  let [name, at, args] = [NO_EXPR, 0, [] as ExprId[]];
  const segments = tree.childrenOfType(node, 'identifier');
  readModifiers(x, tree.child(node, 'type_modifiers'));
  for (const segment of segments) {
    if (at && isCapitalised(x.text(at))) x.site(at, name, 'uses-type');
    const meaning = segment === segments.at(-1) ? Meaning.Type : Meaning.Qualifier;
    name = at ? b.member(name, x.text(segment), meaning) : x.name(x.text(segment), meaning);
    const list = tree.nextNamed((at = segment));
    args = tree.type(list) === 'type_arguments' ? typeArguments(x, list) : [];
  }
  return { type: x.type(name, args, isNullable), name, at };
}

function functionType(x: Context, node: Node, isNullable: boolean): ExprId {
  const { b, tree } = x;
  readModifiers(x, tree.child(node, 'type_modifiers'));
  const list = tree.child(node, 'function_type_parameters');
  const receiver = tree.child(node, '.') ? [typeOf(x, typeIn(x, node))] : [];
  const parameters = tree.children(list).map((each) => {
    if (isType(x, each)) return typeOf(x, each);
    b.inert.push(b.rangeOf(tree.first(each)));
    return typeOf(x, typeIn(x, each));
  });
  const marks = (receiver.length > 0 ? '.' : '') + (isNullable ? '?' : '');
  return b.operator(Operator.Function, [typeOf(x, tree.nextNamed(list)), ...receiver, ...parameters], marks);
}

export function typeOf(x: Context, node: Node, kind: EdgeKind = 'uses-type', isNullable = false): ExprId {
  const { b, tree } = x;
  switch (tree.type(node)) {
    case 'user_type': {
      if (tree.text(node) === 'dynamic' || x.isAdded(node)) return NO_EXPR;
      const { type, name, at } = userType(x, node, isNullable);
      if (b.exprs[name]!.op !== 'declaration') x.site(at, name, kind);
      return type;
    }
    case 'function_type':
      return functionType(x, node, isNullable);
    case 'nullable_type':
      readModifiers(x, tree.child(node, 'type_modifiers'));
      return typeOf(x, typeIn(x, node), kind, isNullable || !x.isAdded(tree.child(node, '?')));
    case 'non_nullable_type':
      typeOf(x, x.after(node, '&'));
      return typeOf(x, typeIn(x, node), kind);
    case 'parenthesized_type':
      return typeOf(x, typeIn(x, node), kind, isNullable);
    default:
      return NO_EXPR;
  }
}

export function isNullable({ b }: Context, type: ExprId): boolean {
  const expr = b.exprs[type]!;
  return expr.op === 'operator' && expr.text.endsWith('?');
}

/** Without qualifiers and type arguments. It tells overloads apart in ids. */
export function spell(x: Context, type: Node): string {
  const { tree } = x;
  if (tree.type(type) === 'user_type') return x.text(tree.childrenOfType(type, 'identifier').at(-1) ?? 0);
  return tree.type(type) === 'function_type' ? 'Function' : type ? spell(x, typeIn(x, type)) : '';
}

const VARIANCES = new Map([
  ['out', KotlinFlag.Covariant],
  ['in', KotlinFlag.Contravariant],
]);

export function typeParameters(x: Context, node: Node, owner: Draft): void {
  const { b, tree } = x;
  const nodes = tree.children(tree.child(node, 'type_parameters'));
  if (nodes.length === 0) return;
  const drafts = nodes.map((each) => {
    const modifiers = tree.child(each, 'type_parameter_modifiers');
    readModifiers(x, modifiers);
    return b.declare({
      kind: 'type-parameter',
      parent: owner.index,
      node: each,
      nameNode: x.rangeOf(tree.child(each, 'identifier')),
      space: Meaning.Type | Meaning.Qualifier,
      flags: DeclFlag.Local | (VARIANCES.get(tree.text(tree.child(modifiers, 'variance_modifier'))) ?? 0),
    });
  });
  owner.typeParams = drafts.map(({ index }) => index);
  for (const { name, index } of drafts) x.typeParameters.set(name, index);
  const constraints = tree.children(tree.child(node, 'type_constraints'));
  drafts.forEach((draft, index) => {
    const holders = [nodes[index]!, ...constraints.filter((each) => x.text(tree.first(each)) === draft.name)];
    const parts = holders.map((each) => typeOf(x, typeIn(x, each))).filter((each) => each !== NO_EXPR);
    draft.type = parts.length > 1 ? b.add({ op: 'intersection', parts }) : (parts[0] ?? NO_EXPR);
  });
}
