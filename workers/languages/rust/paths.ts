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
export function pathStart(x: Context, node: Node, space: number): Path {
  const name = x.name(node);
  if (MODULE_KEYWORDS.test(name)) return { expr: x.b.name(name.replace('$', ''), x.parent, Space.Type), last: 0 };
  const own = space === Space.Macro ? undefined : x.typeNames.get(name);
  if (own) return { expr: own.expr, last: 0 };
  if (space === Space.Type && PRIMITIVES.test(name)) return { expr: primitiveType(x, name), last: 0 };
  return { expr: x.b.name(name, x.parent, space), last: node };
}

export function pathStep(x: Context, of: ExprId, node: Node, space: number): Path {
  const name = x.name(node);
  return name === 'super'
    ? { expr: x.b.member(of, name, Space.Type), last: 0 }
    : { expr: x.b.member(of, name, space), last: node };
}

export function withSite(x: Context, { expr, last }: Path, kind: EdgeKind, flags = 0): ExprId {
  if (last) x.site(last, expr, kind, flags);
  return expr;
}

/** Gives all segments but the last their sites. `base` is what the path continues, in a `use` list. */
export function readPath(x: Context, node: Node, space: number, base = NO_EXPR): Path {
  const { tree } = x;
  switch (tree.type(node)) {
    case 'scoped_identifier':
    case 'scoped_type_identifier': {
      const [qualifier, name] = [tree.field(node, 'path'), tree.field(node, 'name')];
      if (!qualifier) return { expr: x.b.add({ op: 'module', specifier: Specifier.Crate + x.name(name) }), last: name };
      return pathStep(x, withSite(x, readPath(x, qualifier, Space.Type, base), 'references'), name, space);
    }
    case 'generic_type':
    case 'generic_type_with_turbofish':
    case 'generic_pattern': {
      const generic = withSite(x, readPath(x, tree.firstNamed(node), space), 'uses-type');
      return { expr: withArguments(x, generic, tree.field(node, 'type_arguments')), last: 0 };
    }
    case 'bracketed_type':
      return { expr: typeOf(x, tree.firstNamed(node)), last: 0 };
    case 'identifier':
    case 'type_identifier':
    case 'crate':
    case 'self':
    case 'super':
      return base === NO_EXPR ? pathStart(x, node, space) : pathStep(x, base, node, space);
    default:
      return { expr: NO_EXPR, last: 0 };
  }
}

export const path = (x: Context, node: Node, space: number, kind: EdgeKind): ExprId =>
  withSite(x, readPath(x, node, space), kind);

/** The last name in the spelling of a type or path: `Vec` for `&std::vec::Vec<u8>`. */
export function headName(x: Context, node: Node): string {
  const { tree } = x;
  switch (tree.type(node)) {
    case 'array_type':
      return SLICE;
    case 'tuple_type':
    case 'unit_type':
      return TUPLE;
    case 'bounded_type':
      return headName(x, tree.firstNamed(node));
    case 'function_type':
      return 'fn';
    default: {
      const inner = tree.field(node, 'name') || tree.field(node, 'type') || tree.field(node, 'trait');
      return inner ? headName(x, inner) : x.name(node);
    }
  }
}
