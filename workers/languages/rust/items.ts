// Structs, enums, aliases, constants and functions.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, ParameterFlag, Space } from '../../../server/model/kinds.ts';
import { CONSTRUCTOR, Published } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import { Scopes } from '../../facts/scopes.ts';
import type { Node } from '../../syntax/tree.ts';
import { declareItem, derivedTraits, isTestCase, itemsIn, type Item } from './attributes.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
import { headName } from './paths.ts';
import { pattern } from './patterns.ts';
import { boundsIn, futureOf, generics, parameter, typeOf } from './types.ts';

/** A type with its own parameters as arguments, whatever their defaults. */
export function ownType(cx: Context, { index, typeParams }: Draft): ExprId {
  const of = cx.b.declaration(index, Space.Type);
  const args = typeParams.map((each) => cx.b.declaration(each, Space.Type));
  return args.length > 0 ? cx.b.add({ op: 'apply', of, args }) : of;
}

/** Declares the fields of a struct or variant. Returns its constructor if they are positional. */
function fields(cx: Context, body: Node, result: ExprId, flags: number): ExprId {
  const { tree } = cx;
  if (tree.type(body) !== 'ordered_field_declaration_list') {
    for (const item of itemsIn(cx, body)) {
      if (tree.type(item.node) !== 'field_declaration') continue;
      declareItem(cx, item, { kind: 'field', flags }).type = typeOf(cx, tree.field(item.node, 'type'));
    }
    return NO_EXPR;
  }
  const builder = cx.declare(body, 0, { kind: 'function', name: CONSTRUCTOR, flags: DeclFlag.Local, type: result });
  builder.params = tree.fields(body, 'type').map((node, index) => {
    const type = typeOf(cx, node);
    cx.declare(node, 0, { kind: 'field', name: String(index), flags: DeclFlag.Local, type });
    return parameter(cx, '', type);
  });
  return cx.b.declaration(builder.index);
}

/** Reads the generics of a struct or enum, in which `Self` is the type. Its `extra` is what it derives. */
function openType(cx: Context, decl: Draft, item: Item): ExprId {
  const { node } = item;
  decl.extra = derivedTraits(cx, item);
  let self = NO_EXPR;
  generics(cx, decl, node, () => cx.typeNames.set('Self', { expr: (self = ownType(cx, decl)) }));
  return self;
}

export function structItem(cx: Context, item: Item): void {
  const body = cx.tree.field(item.node, 'body');
  const space = cx.tree.type(body) === 'field_declaration_list' ? Space.Type : Space.Type | Space.Value;
  const decl = declareItem(cx, item, { kind: 'struct', space });
  cx.inside(decl, () => fields(cx, body, openType(cx, decl, item), 0));
}

export function enumItem(cx: Context, item: Item): void {
  const { tree } = cx;
  const decl = declareItem(cx, item, { kind: 'enum', space: Space.Type });
  cx.inside(decl, () => {
    const self = openType(cx, decl, item);
    const flags = decl.flags & DeclFlag.Exported;
    for (const each of itemsIn(cx, tree.field(item.node, 'body'))) {
      if (tree.type(each.node) !== 'enum_variant') continue;
      const value = tree.field(each.node, 'value');
      const variant = declareItem(cx, each, {
        kind: 'enum-member',
        space: Space.Type | Space.Value,
        flags,
        body: value,
      });
      variant.type = cx.inside(variant, () => fields(cx, tree.field(each.node, 'body'), self, flags));
      expression(cx, value);
    }
  });
}

/** An alias, or an associated type. One that a trait leaves open has `bases` and no `type`. */
export function typeItem(cx: Context, item: Item): Draft {
  const { tree, b } = cx;
  const target = tree.field(item.node, 'type');
  const flags = target ? 0 : DeclFlag.Bodiless | DeclFlag.Distinct;
  const decl = declareItem(cx, item, { kind: 'type', space: Space.Type, flags });
  const holder = b.decls[cx.parent]!.kind;
  cx.inside(decl, () => {
    generics(cx, decl, item.node);
    decl.bases = boundsIn(cx, tree.field(item.node, 'bounds'));
    decl.type = typeOf(cx, target);
  });
  if (!target || holder === 'block' || holder === 'interface') return decl;
  decl.published = [Published.alias(headName(cx, target))];
  const last = b.sites.at(-1);
  if (last?.expr === decl.type && tree.type(target).endsWith('type_identifier')) last.flags |= EdgeFlag.SecondName;
  return decl;
}

export function valueItem(cx: Context, item: Item): Draft {
  const { tree } = cx;
  const value = tree.field(item.node, 'value');
  const kind = tree.type(item.node) === 'const_item' ? 'constant' : 'variable';
  const decl = declareItem(cx, item, { kind, body: value, flags: value ? 0 : DeclFlag.Bodiless });
  if (decl.name === '_') decl.flags |= DeclFlag.Local;
  cx.inside(decl, () => {
    decl.type = typeOf(cx, tree.field(item.node, 'type'));
    expression(cx, value, decl.type);
  });
  return decl;
}

function parameters(cx: Context, list: Node): ExprId[] {
  const { tree } = cx;
  return itemsIn(cx, list).map(({ node }) => {
    const form = tree.type(node);
    if (form === 'variadic_parameter') return parameter(cx, '', NO_EXPR, ParameterFlag.Rest);
    if (form !== 'parameter' && form !== 'self_parameter') return parameter(cx, '', typeOf(cx, node));
    const name = tree.field(node, 'pattern');
    const type = name ? typeOf(cx, tree.field(node, 'type')) : (cx.typeNames.get('Self')?.expr ?? NO_EXPR);
    if (name && tree.type(name) !== 'self') {
      pattern(cx, name, type);
      return parameter(cx, tree.type(name) === 'identifier' ? cx.name(name) : '', type);
    }
    cx.locals.set('self', { expr: cx.b.add({ op: 'same', of: type }) });
    return parameter(cx, 'self', type, ParameterFlag.Receiver);
  });
}

export function functionItem(cx: Context, item: Item): Draft {
  const { tree, locals } = cx;
  const { node } = item;
  const body = tree.field(node, 'body');
  const holder = cx.b.decls[cx.parent]!.kind;
  const kind = holder === 'block' || holder === 'interface' ? 'method' : isTestCase(item) ? 'test' : 'function';
  const decl = declareItem(cx, item, { kind, body, flags: body ? 0 : DeclFlag.Bodiless });
  // A nested function does not see the variables around it.
  cx.locals = new Scopes(cx.b.localNames);
  cx.inside(decl, () => {
    generics(cx, decl, node);
    decl.params = parameters(cx, tree.field(node, 'parameters'));
    if (kind === 'method' && !cx.locals.get('self')) decl.flags |= DeclFlag.Static;
    const written = tree.field(node, 'return_type');
    cx.result = written ? typeOf(cx, written) : cx.tuple([]);
    decl.type = tree.child(tree.child(node, 'function_modifiers'), 'async') ? futureOf(cx, cx.result) : cx.result;
    expression(cx, body, cx.result);
  });
  cx.locals = locals;
  return decl;
}
