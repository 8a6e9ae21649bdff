// Structs, enums, aliases, constants and functions.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, ParameterFlag, Space } from '../../../server/model/kinds.ts';
import { CONSTRUCTOR, Published, RustField } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import { Scopes } from '../../facts/scopes.ts';
import type { Node } from '../../syntax/tree.ts';
import { declareItem, derivedTraits, isTestCase, itemsIn, type Item } from './attributes.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
import { headName } from './paths.ts';
import { pattern } from './patterns.ts';
import { boundsIn, futureOf, generics, typeOf } from './types.ts';

/** A type with its own parameters as arguments, whatever their defaults. */
export function ownType(x: Context, { index, typeParams }: Draft): ExprId {
  const of = x.b.declaration(index, Space.Type);
  const args = typeParams.map((each) => x.b.declaration(each, Space.Type));
  return x.b.apply(of, args);
}

/** Declares the fields of a struct or variant. Returns its constructor if they are positional. */
function fields(x: Context, body: Node, result: ExprId, flags: number): ExprId {
  const { tree } = x;
  if (tree.type(body) !== 'ordered_field_declaration_list') {
    for (const item of itemsIn(x, body)) {
      if (tree.type(item.node) !== 'field_declaration') continue;
      declareItem(x, item, { kind: 'field', flags }).type = typeOf(x, tree.field(item.node, 'type'));
    }
    return NO_EXPR;
  }
  const builder = x.declare(body, 0, { kind: 'function', name: CONSTRUCTOR, flags: DeclFlag.Local, type: result });
  builder.params = tree.fields(body, 'type').map((node, index) => {
    const type = typeOf(x, node);
    x.declare(node, 0, { kind: 'field', name: String(index), flags: DeclFlag.Local, type });
    return x.b.parameter('', type);
  });
  return x.b.declaration(builder.index);
}

/** Reads the generics of a struct or enum, in which `Self` is the type. Its `extra` is what it derives. */
function openType(x: Context, decl: Draft, item: Item): ExprId {
  const { node } = item;
  RustField.derived.set(decl, derivedTraits(x, item));
  let self = NO_EXPR;
  generics(x, decl, node, () => x.typeNames.set('Self', { expr: (self = ownType(x, decl)) }));
  return self;
}

export function structItem(x: Context, item: Item): void {
  const body = x.tree.field(item.node, 'body');
  const space = x.tree.type(body) === 'field_declaration_list' ? Space.Type : Space.Type | Space.Value;
  const decl = declareItem(x, item, { kind: 'struct', space });
  x.inside(decl, () => fields(x, body, openType(x, decl, item), 0));
}

export function enumItem(x: Context, item: Item): void {
  const { tree } = x;
  const decl = declareItem(x, item, { kind: 'enum', space: Space.Type });
  x.inside(decl, () => {
    const self = openType(x, decl, item);
    const flags = decl.flags & DeclFlag.Exported;
    for (const each of itemsIn(x, tree.field(item.node, 'body'))) {
      if (tree.type(each.node) !== 'enum_variant') continue;
      const value = tree.field(each.node, 'value');
      const variant = declareItem(x, each, {
        kind: 'enum-member',
        space: Space.Type | Space.Value,
        flags,
        body: value,
      });
      variant.type = x.inside(variant, () => fields(x, tree.field(each.node, 'body'), self, flags));
      expression(x, value);
    }
  });
}

/** An alias, or an associated type. One that a trait leaves open has `bases` and no `type`. */
export function typeItem(x: Context, item: Item): Draft {
  const { tree, b } = x;
  const target = tree.field(item.node, 'type');
  const flags = target ? 0 : DeclFlag.Bodiless | DeclFlag.Distinct;
  const decl = declareItem(x, item, { kind: 'type', space: Space.Type, flags });
  const holder = b.decls[x.parent]!.kind;
  x.inside(decl, () => {
    generics(x, decl, item.node);
    decl.bases = boundsIn(x, tree.field(item.node, 'bounds'));
    decl.type = typeOf(x, target);
  });
  if (!target || holder === 'block' || holder === 'interface') return decl;
  decl.published = [Published.alias(headName(x, target))];
  const last = b.sites.at(-1);
  if (last?.expr === decl.type && tree.type(target).endsWith('type_identifier')) last.flags |= EdgeFlag.SecondName;
  return decl;
}

export function valueItem(x: Context, item: Item): Draft {
  const { tree } = x;
  const value = tree.field(item.node, 'value');
  const kind = tree.type(item.node) === 'const_item' ? 'constant' : 'variable';
  const decl = declareItem(x, item, { kind, body: value, flags: value ? 0 : DeclFlag.Bodiless });
  if (decl.name === '_') decl.flags |= DeclFlag.Local;
  x.inside(decl, () => {
    decl.type = typeOf(x, tree.field(item.node, 'type'));
    expression(x, value, decl.type);
  });
  return decl;
}

function parameters(x: Context, list: Node): ExprId[] {
  const { tree } = x;
  return itemsIn(x, list).map(({ node }) => {
    const form = tree.type(node);
    if (form === 'variadic_parameter') return x.b.parameter('', NO_EXPR, ParameterFlag.Rest);
    if (form !== 'parameter' && form !== 'self_parameter') return x.b.parameter('', typeOf(x, node));
    const name = tree.field(node, 'pattern');
    const type = name ? typeOf(x, tree.field(node, 'type')) : (x.typeNames.get('Self')?.expr ?? NO_EXPR);
    if (name && tree.type(name) !== 'self') {
      pattern(x, name, type);
      return x.b.parameter(tree.type(name) === 'identifier' ? x.name(name) : '', type);
    }
    x.locals.set('self', { expr: x.b.add({ op: 'same', of: type }) });
    return x.b.parameter('self', type, ParameterFlag.Receiver);
  });
}

export function functionItem(x: Context, item: Item): Draft {
  const { tree, locals } = x;
  const { node } = item;
  const body = tree.field(node, 'body');
  const holder = x.b.decls[x.parent]!.kind;
  const kind = holder === 'block' || holder === 'interface' ? 'method' : isTestCase(item) ? 'test' : 'function';
  const decl = declareItem(x, item, { kind, body, flags: body ? 0 : DeclFlag.Bodiless });
  // A nested function does not see the variables around it.
  x.locals = new Scopes(x.b.localNames);
  x.inside(decl, () => {
    generics(x, decl, node);
    decl.params = parameters(x, tree.field(node, 'parameters'));
    if (kind === 'method' && !x.locals.get('self')) decl.flags |= DeclFlag.Static;
    const written = tree.field(node, 'return_type');
    x.result = written ? typeOf(x, written) : x.b.tuple([]);
    decl.type = tree.child(tree.child(node, 'function_modifiers'), 'async') ? futureOf(x, x.result) : x.result;
    expression(x, body, x.result);
  });
  x.locals = locals;
  return decl;
}
