// Types as written, generic parameters and `where` clauses.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, type EdgeKind } from '../../../server/model/kinds.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { attribute } from './modifiers.ts';
import { Meaning, Operator, SELF_TYPE, Shape, SwiftField } from './terms.ts';

const TYPES = new Set(
  `user_type tuple_type function_type array_type dictionary_type optional_type metatype opaque_type existential_type
  protocol_composition_type type_parameter_pack type_pack_expansion suppressed_constraint`.split(/\s+/),
);

export const isType = ({ tree }: Context, node: Node): boolean => TYPES.has(tree.type(node));

/** The first type from a node on, among its siblings. */
export function typeFrom(x: Context, first: Node): Node {
  let node = first;
  while (node && !isType(x, node)) node = x.tree.next(node);
  return node;
}

export const typeIn = (x: Context, parent: Node): Node => typeFrom(x, x.tree.first(parent));

export function typesIn(x: Context, parent: Node): ExprId[] {
  const types: ExprId[] = [];
  for (let node = typeIn(x, parent); node; node = typeFrom(x, x.tree.next(node))) types.push(typeOf(x, node));
  return types;
}

/** The names of a type such as `A.B<C>`. */
export const namesOf = (x: Context, node: Node): string[] =>
  x.tree.childrenOfType(node, 'type_identifier').map((each) => x.text(each));

/** What a name after a dot makes of a type. */
export function nested(x: Context, type: ExprId, part: Node): ExprId {
  const { b } = x;
  const name = x.text(part);
  if (name === 'Type' || name === 'Protocol') {
    b.inert.push(x.rangeOf(part));
    return x.meta(type);
  }
  const member = b.member(type, name, Meaning.Type);
  x.site(part, x.place.constraints.length > 0 ? x.member(type, name, Meaning.Type) : member, 'uses-type');
  return b.operator(Operator.Nested, [type, member], name);
}

/** `A.B<C>.D`, whose last name has a site of the given kind. */
function path(x: Context, node: Node, kind: EdgeKind): ExprId {
  const { b, tree } = x;
  let type = NO_EXPR;
  let last;
  for (let part = tree.firstNamed(node); part; part = tree.nextNamed(part)) {
    if (tree.type(part) === 'type_arguments') {
      type = b.operator(Operator.Apply, [type, ...typesIn(x, part)]);
      continue;
    }
    const name = x.text(part);
    if (type === NO_EXPR) {
      const parameter = x.typeParameters.get(name);
      type = parameter ?? x.name(name, Meaning.Type);
      if (name === SELF_TYPE) b.inert.push(x.rangeOf(part));
      else if (parameter === undefined) last = x.site(part, type, 'uses-type');
    } else {
      const count = b.sites.length;
      type = nested(x, type, part);
      last = b.sites[count] ?? last;
    }
  }
  if (last) last.kind = kind;
  return type;
}

function tupleItems(x: Context, node: Node): { labels: string[]; parts: ExprId[] } {
  const { tree } = x;
  const labels: string[] = [];
  const parts = tree.children(node).map((item) => {
    const label = tree.child(item, 'simple_identifier');
    if (label) x.b.inert.push(x.rangeOf(label));
    labels.push(label ? x.text(label) : '');
    return typeOf(x, typeIn(x, item));
  });
  return { labels, parts };
}

export function typeOf(x: Context, node: Node, kind: EdgeKind = 'uses-type'): ExprId {
  const { b, tree } = x;
  switch (tree.type(node)) {
    case 'user_type':
      return path(x, node, kind);
    case 'optional_type':
      return x.builtin('Optional', typeOf(x, tree.first(node)));
    case 'array_type':
      return x.builtin('Array', ...typesIn(x, node));
    case 'dictionary_type':
      return x.builtin('Dictionary', ...typesIn(x, node));
    case 'tuple_type': {
      const { labels, parts } = tupleItems(x, node);
      return x.tuple(labels, parts);
    }
    case 'function_type': {
      const first = tree.first(node);
      const parameters = tree.type(first) === 'tuple_type' ? tupleItems(x, first).parts : [typeOf(x, first)];
      return b.applied(Shape.Function, typeOf(x, typeFrom(x, tree.next(first))), ...parameters);
    }
    case 'metatype':
      return x.meta(typeOf(x, tree.first(node)));
    case 'protocol_composition_type':
      return b.add({ op: 'intersection', parts: typesIn(x, node) });
    case 'opaque_type':
    case 'existential_type':
    case 'type_parameter_pack':
    case 'type_pack_expansion':
      return typeOf(x, typeIn(x, node));
    case 'suppressed_constraint':
      return x.builtin('Any');
    default:
      return NO_EXPR;
  }
}

/** The type in an annotation or a parameter, with the attributes before it. */
export function annotated(x: Context, parent: Node): ExprId {
  const { tree } = x;
  for (let each = tree.first(tree.child(parent, 'type_modifiers')); each; each = tree.next(each)) attribute(x, each);
  return typeOf(x, typeIn(x, parent));
}

export function bound(x: Context, parameter: Draft, type: ExprId): void {
  parameter.type = parameter.type === NO_EXPR ? type : x.b.add({ op: 'intersection', parts: [parameter.type, type] });
}

/** Brings a declaration's generic parameters into scope. Those of a protocol only name its primary associated types. */
export function typeParameters(x: Context, node: Node, owner: Draft): void {
  const { b, tree } = x;
  const list = tree.child(node, 'type_parameters');
  if (!list) return;
  const written = tree.childrenOfType(list, 'type_parameter');
  owner.typeParams = written.map((each) => {
    const name = tree.child(each, 'type_identifier') || tree.first(typeIn(x, typeIn(x, each)));
    const options = { kind: 'type-parameter', node: each, space: Meaning.Type, flags: DeclFlag.Local } as const;
    const { index } = b.declare({ ...options, parent: owner.index, nameNode: x.rangeOf(name) });
    if (owner.kind === 'interface') x.site(name, b.name(x.text(name), owner.index, Meaning.Type), 'uses-type');
    else x.typeParameters.set(x.text(name), b.declaration(index, Meaning.Type));
    return index;
  });
  written.forEach((each, at) => {
    b.decls[owner.typeParams[at]!]!.type = typeOf(x, typeFrom(x, tree.child(each, ':')));
  });
}

/** The grammar gives `T.Element` before a constraint's sign as one token, or as a list of names. */
function constrained(x: Context, node: Node): ExprId {
  const { b, tree } = x;
  if (isType(x, node)) return typeOf(x, node);
  let type = NO_EXPR;
  for (const { 0: name, index } of tree.text(node).matchAll(/[^.\s]+/g)) {
    const at = { start: tree.start(node) + index, end: tree.start(node) + index + name.length };
    const parameter = type === NO_EXPR ? x.typeParameters.get(name) : undefined;
    const named = parameter ?? (type === NO_EXPR ? x.name(name, Meaning.Type) : b.member(type, name, Meaning.Type));
    if (parameter === undefined && name !== SELF_TYPE) b.site(at, named, 'uses-type');
    else b.inert.push(at);
    type = type === NO_EXPR ? named : b.operator(Operator.Nested, [type, named], name);
  }
  return type;
}

/** Reads a declaration's `where` clause, which holds until the scope ends. */
export function whereClause(x: Context, node: Node, owner: Draft): void {
  const { b, tree } = x;
  const clause = tree.child(node, 'type_constraints');
  if (!clause) return;
  const parts: ExprId[] = [];
  const inside = x.place;
  for (const each of tree.childrenOfType(clause, 'type_constraint')) {
    const constraint = tree.first(each);
    const subject = tree.field(constraint, 'constrained_type');
    const isBound = tree.type(constraint) === 'inheritance_constraint';
    const name = tree.text(subject);
    const left = constrained(x, subject);
    const isOfSelf = name === SELF_TYPE && owner.kind !== 'method';
    // What `Self` is decides what names mean inside.
    if (isOfSelf) x.place = { ...inside, scope: owner.parentIndex };
    const right = typeOf(x, typeFrom(x, tree.next(subject)));
    x.place = inside;
    const own = owner.typeParams.map((id) => b.decls[id]!).find((parameter) => parameter.name === name);
    if (isOfSelf && owner.kind === 'interface') owner.bases = [...owner.bases, right];
    else if (isOfSelf && owner.kind === 'block') owner.params = [...owner.params, b.parameter(SELF_TYPE, right)];
    else if (own && isBound && owner.kind !== 'interface') bound(x, own, right);
    else parts.push(b.applied(isBound ? Shape.Conforms : Shape.Equals, left, right));
  }
  if (parts.length === 0) return;
  const earlier = b.exprs[SwiftField.constraints.of(owner)]!;
  const all = b.tuple(earlier.op === 'tuple' ? [...earlier.parts, ...parts] : parts);
  SwiftField.constraints.set(owner, all);
  x.place = { ...inside, constraints: [...inside.constraints, all] };
}
