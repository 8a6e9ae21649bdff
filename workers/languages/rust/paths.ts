// Paths such as `crate::a::B<T>::c`, in any position. Every segment that can be a symbol gets a site.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { Space, type EdgeKind } from '../../../server/model/kinds.ts';
import { SLICE, Specifier, TUPLE } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { primitiveType, typeOf, withArguments } from './types.ts';

export interface Path {
  expr: ExprId;
  /** The identifier that still needs a site; 0 if the path ends in something that is no symbol. */
  last: Node;
}

const PRIMITIVES = /^([iu](8|16|32|64|128|size)|f32|f64|bool|char|str)$/;
const MODULE_KEYWORDS = /^(\$?crate|self|super)$/;

/** The first segment of a path. */
export function pathStart(cx: Context, node: Node, space: number): Path {
  const name = cx.name(node);
  if (MODULE_KEYWORDS.test(name)) return { expr: cx.b.name(name.replace('$', ''), cx.parent, Space.Type), last: 0 };
  const own = space === Space.Macro ? undefined : cx.typeNames.get(name);
  if (own) return { expr: own.expr, last: 0 };
  if (space === Space.Type && PRIMITIVES.test(name)) return { expr: primitiveType(cx, name), last: 0 };
  return { expr: cx.b.name(name, cx.parent, space), last: node };
}

export function pathStep(cx: Context, of: ExprId, node: Node, space: number): Path {
  const name = cx.name(node);
  return name === 'super'
    ? { expr: cx.b.member(of, name, Space.Type), last: 0 }
    : { expr: cx.b.member(of, name, space), last: node };
}

export function withSite(cx: Context, { expr, last }: Path, kind: EdgeKind, flags = 0): ExprId {
  if (last) cx.site(last, expr, kind, flags);
  return expr;
}

/** Gives all segments but the last their sites. `base` is what the path continues, in a `use` list. */
export function readPath(cx: Context, node: Node, space: number, base = NO_EXPR): Path {
  const { tree } = cx;
  switch (tree.type(node)) {
    case 'scoped_identifier':
    case 'scoped_type_identifier': {
      const [qualifier, name] = [tree.field(node, 'path'), tree.field(node, 'name')];
      if (!qualifier)
        return { expr: cx.b.add({ op: 'module', specifier: Specifier.Crate + cx.name(name) }), last: name };
      return pathStep(cx, withSite(cx, readPath(cx, qualifier, Space.Type, base), 'references'), name, space);
    }
    case 'generic_type':
    case 'generic_type_with_turbofish':
    case 'generic_pattern': {
      const generic = withSite(cx, readPath(cx, tree.firstNamed(node), space), 'uses-type');
      return { expr: withArguments(cx, generic, tree.field(node, 'type_arguments')), last: 0 };
    }
    case 'bracketed_type':
      return { expr: typeOf(cx, tree.firstNamed(node)), last: 0 };
    case 'identifier':
    case 'type_identifier':
    case 'crate':
    case 'self':
    case 'super':
      return base === NO_EXPR ? pathStart(cx, node, space) : pathStep(cx, base, node, space);
    default:
      return { expr: NO_EXPR, last: 0 };
  }
}

export const path = (cx: Context, node: Node, space: number, kind: EdgeKind): ExprId =>
  withSite(cx, readPath(cx, node, space), kind);

/** The last name in the spelling of a type or path: `Vec` for `&std::vec::Vec<u8>`. */
export function headName(cx: Context, node: Node): string {
  const { tree } = cx;
  switch (tree.type(node)) {
    case 'array_type':
      return SLICE;
    case 'tuple_type':
    case 'unit_type':
      return TUPLE;
    case 'bounded_type':
      return headName(cx, tree.firstNamed(node));
    case 'function_type':
      return 'fn';
    default: {
      const inner = tree.field(node, 'name') || tree.field(node, 'type') || tree.field(node, 'trait');
      return inner ? headName(cx, inner) : cx.name(node);
    }
  }
}
