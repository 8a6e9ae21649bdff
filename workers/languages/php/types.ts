// The types that are written in code, and how they combine with those of docblocks.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { Form, Meaning, Op } from './terms.ts';
import { MODULE, type Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { className } from './names.ts';

const SCALARS = new Map([
  ...['int', 'integer'].map((name) => [name, 'int'] as const),
  ...['float', 'double'].map((name) => [name, 'float'] as const),
  ...['bool', 'boolean', 'true', 'false'].map((name) => [name, 'bool'] as const),
  ...['null', 'void', 'never'].map((name) => [name, 'never'] as const),
  ['string', 'string'],
]);

/** Undefined if the name is that of a class. */
export function keywordType(x: Context, name: string): ExprId | undefined {
  const scalar = SCALARS.get(name);
  if (scalar) return x.b.primitive(scalar);
  if (name === 'array' || name === 'iterable') return x.b.applied(name, NO_EXPR, NO_EXPR);
  return name === 'mixed' || name === 'object' || name === 'callable' ? NO_EXPR : undefined;
}

export const builtinClass = ({ b }: Context, name: string, ...args: ExprId[]): ExprId =>
  b.apply(b.name(`\\${name}`, MODULE, Meaning.Type), args);

export function typeOf(x: Context, node: Node): ExprId {
  const { b, tree } = x;
  const parts = () => tree.children(node).map((each) => typeOf(x, each));
  switch (tree.type(node)) {
    case 'named_type':
    case 'primitive_type':
    case 'bottom_type': {
      const name = x.text(node).toLowerCase();
      if (name === 'static') return b.primitive('self');
      return keywordType(x, name) ?? className(x, tree.firstNamed(node), 'uses-type');
    }
    case 'intersection_type':
      return b.add({ op: 'intersection', parts: parts() });
    default:
      return node ? x.union(parts()) : NO_EXPR;
  }
}

/** A docblock says more than the code, unless what it names does not exist. */
export const documented = (x: Context, doc: ExprId, written: ExprId): ExprId =>
  doc && written && doc !== written ? x.b.operator(Op.Documented, [doc, written]) : doc || written;

const VAGUE =
  /^$|\b(?:array|iterable|mixed|object|callable|Closure|Generator|Traversable|\w*(?:Iterator|Collection|Builder)|(?:Has|Belongs|Morph)(?:One|Many|To|edBy)\w*)\b/;

/** Whether a type as it is written, or its absence, says nothing of what a value holds. */
export const isVague = (x: Context, type: Node): boolean => VAGUE.test(x.text(type));

/** A vague type of a member, or of its parameter at a position, with what its code and the members that it overrides add. */
export function refined(x: Context, type: ExprId, member: Draft, found: ExprId, position = ''): ExprId {
  const { inClass } = x.place;
  const inherits = inClass?.decl.index === member.parentIndex && inClass.decl.bases.length > 0;
  if (!inherits && !(type && found)) return type || found;
  const self = inherits && member.kind !== 'constructor' ? x.b.declaration(member.index, member.space) : NO_EXPR;
  return x.b.operator(Op.Refined, [type, self, found], position);
}

export const classString = (x: Context, type: ExprId): ExprId => x.b.applied(Form.ClassString, type);
