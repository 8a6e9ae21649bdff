// Names, plain or qualified, with their template arguments.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { Space, type EdgeKind } from '../../../server/model/kinds.ts';
import { AS_TAG } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import { expression } from './expressions.ts';
import { BLANK } from './repairs/editor.ts';
import { compact } from './tokens.ts';
import { typeOf } from './types.ts';
import { ANY_SCOPE, ANY_TYPE, type Context } from './context.ts';
import { PASTED, TYPE_KEYWORDS } from './words.ts';

export interface Name {
  expr: ExprId;
  /** Its last identifier, if that could be a symbol; else 0. */
  at: Node;
}

const NOTHING: Name = { expr: NO_EXPR, at: 0 };

/** `operator ==` and `~ Foo` are spelled without blanks. */
export const spelling = (x: Context, node: Node): string =>
  x.t.first(node) ? compact(x.t.text(node)) : x.t.text(node);

export const templateArguments = (x: Context, template: Node): ExprId[] =>
  x.t.children(x.t.field(template, 'arguments')).map((arg) => {
    return x.t.type(arg) === 'type_descriptor' ? typeOf(x, arg) : expression(x, arg);
  });

function plainName(x: Context, node: Node, space: number, of: ExprId | undefined): Name {
  const text = spelling(x, node);
  if (text === '' || text === BLANK || TYPE_KEYWORDS.has(text) || text.includes(PASTED)) return NOTHING;
  const local = x.locals.get(text);
  if (local?.owners && of !== undefined) {
    local.owners.push(of);
    return NOTHING;
  }
  if (of !== undefined) return { expr: x.b.member(of, text, space), at: node };
  const isTag = x.repaired.typeArguments.get(x.start(node))?.isTag;
  if (isTag || space === Space.Tag) local?.owners?.push(x.b.primitive(AS_TAG));
  if (isTag && !local?.isType) return { expr: x.global(text, Space.Tag), at: node };
  const wantsType = space === Space.Tag || space === ANY_SCOPE;
  if (local && (local.isType || !wantsType)) return { expr: local.expr, at: local.isSymbol ? node : 0 };
  return { expr: x.global(text, space), at: node };
}

/** What stands before a `::`. */
export function qualifier(x: Context, scope: Node, of?: ExprId): ExprId {
  if (!scope) return x.b.operator('::', []);
  if (x.t.type(scope) === 'decltype') return typeOf(x, scope);
  return mention(x, scope, x.t.type(scope) === 'template_type' ? ANY_TYPE : ANY_SCOPE, 'uses-type', of);
}

/** Records the sites inside a name, and leaves that of its last identifier to the caller. With `of`, it is a member. */
export function nameOf(x: Context, node: Node, space: number, of?: ExprId): Name {
  const { t } = x;
  switch (t.type(node)) {
    case 'qualified_identifier': {
      const name = t.fields(node, 'name').at(-1) ?? 0;
      return nameOf(x, name, space, qualifier(x, t.field(node, 'scope'), of));
    }
    case 'nested_namespace_specifier': {
      const [first = 0, rest] = t.children(node);
      return rest ? nameOf(x, rest, space, qualifier(x, first, of)) : nameOf(x, first, space, of);
    }
    case 'template_type':
    case 'template_function':
    case 'template_method': {
      const { expr, at } = nameOf(x, t.field(node, 'name'), space, of);
      return { expr: x.b.add({ op: 'apply', of: expr, args: templateArguments(x, node) }), at };
    }
    case 'dependent_name':
      return nameOf(x, t.firstNamed(node), space, of);
    case 'destructor_name':
      mention(x, t.firstNamed(node), Space.Type, 'uses-type');
      return NOTHING;
    case 'pointer_type_declarator':
    case 'operator_cast':
      return NOTHING;
    default:
      return plainName(x, node, space, of);
  }
}

/** A name with all its sites. */
export function mention(x: Context, node: Node, space: number, kind: EdgeKind, of?: ExprId, flags = 0): ExprId {
  const { expr, at } = nameOf(x, node, space, of);
  if (at) x.site(at, expr, kind, flags);
  return expr;
}

/** The name in a declaration, which may say where it belongs: `A<T>::B::f`. */
export interface DeclaredName {
  node: Node;
  text: string;
  /** `A.B` */
  qualifier: string;
  /** `B` */
  ownerName: string;
  owner: ExprId;
  /** The node that holds the arguments of a specialization, or 0. */
  template: Node;
}

export function declaredName(x: Context, start: Node): DeclaredName {
  const { t } = x;
  const path: string[] = [];
  let owner: ExprId | undefined;
  let ownerName = '';
  let node = start;
  while (t.type(node) === 'qualified_identifier') {
    const scope = t.field(node, 'scope');
    owner = qualifier(x, scope, owner);
    ownerName = t.text(t.field(scope, 'name') || scope);
    // Arguments that are not the template's own parameters name a specialization.
    const isGeneric = t
      .children(t.field(scope, 'arguments'))
      .every((arg) => x.locals.get(t.text(arg).replace(/\W+$/, '')));
    if (scope) path.push(isGeneric ? ownerName : spelling(x, scope));
    node = t.fields(node, 'name').at(-1) ?? 0;
  }
  const template = t.type(node).startsWith('template_') ? node : 0;
  if (template) node = t.field(template, 'name');
  const text =
    t.type(node) === 'operator_cast'
      ? `operator ${spelling(x, t.field(node, 'type'))}`
      : (x.repaired.conversions.get(x.start(node)) ?? spelling(x, node));
  return { node, text, qualifier: path.join('.'), ownerName, owner: path.length > 0 ? owner! : NO_EXPR, template };
}
