// The statements and items of a file, a module or a block.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import { isTestOnly, itemsIn, readAttribute, type Item } from './attributes.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
import { implItem, traitItem } from './impls.ts';
import { externCrate, moduleItem, useDeclaration } from './imports.ts';
import { enumItem, functionItem, structItem, typeItem, valueItem } from './items.ts';
import { macroDefinition } from './macros.ts';
import { pattern } from './patterns.ts';
import { typeOf } from './types.ts';

/** Initializers that leave a part of the type to later statements. */
const INCOMPLETE = /^(None$|vec!\s*[[(]\s*[\])]$|[\w:]+::(new\(\)$|default\(\)$|with_capacity\())/;
const MAX_INCOMPLETE_LENGTH = 120;

function letDeclaration(x: Context, { node }: Item): void {
  const { tree } = x;
  const [name, annotation, value] = [tree.field(node, 'pattern'), tree.field(node, 'type'), tree.field(node, 'value')];
  const declared = typeOf(x, annotation);
  const initial = expression(x, value, declared);
  expression(x, tree.field(node, 'alternative'));
  const hasHole = annotation !== 0 && /\b_\b/.test(tree.text(annotation));
  const type = hasHole ? x.either([declared, initial]) : annotation ? declared : initial;

  const isShort = tree.end(value) - tree.start(value) < MAX_INCOMPLETE_LENGTH;
  const isOpen = annotation ? hasHole : !value || (isShort && INCOMPLETE.test(tree.text(value)));
  if (!isOpen || tree.type(name) !== 'identifier') return pattern(x, name, type);
  const evidence = [type];
  x.locals.set(x.name(name), { expr: x.b.add({ op: 'same', of: x.operator('either', evidence) }), evidence });
}

function innerAttribute(x: Context, { node }: Item): void {
  if (isTestOnly(readAttribute(x, node))) x.b.decls[x.parent]!.flags |= DeclFlag.TestCode;
}

function readerOf(form: string): ((x: Context, item: Item) => unknown) | undefined {
  switch (form) {
    case 'let_declaration':
      return letDeclaration;
    case 'function_item':
    case 'function_signature_item':
      return functionItem;
    case 'struct_item':
    case 'union_item':
      return structItem;
    case 'enum_item':
      return enumItem;
    case 'type_item':
    case 'associated_type':
      return typeItem;
    case 'const_item':
    case 'static_item':
      return valueItem;
    case 'trait_item':
      return traitItem;
    case 'impl_item':
      return implItem;
    case 'use_declaration':
      return useDeclaration;
    case 'extern_crate_declaration':
      return externCrate;
    case 'mod_item':
      return moduleItem;
    case 'foreign_mod_item':
      return (x, { node }) => statements(x, x.tree.field(node, 'body'));
    case 'macro_definition':
      return macroDefinition;
    case 'inner_attribute_item':
      return innerAttribute;
    default:
      return undefined;
  }
}

/** Returns the value that a block has if it ends with this. */
export function statement(x: Context, item: Item, expected = NO_EXPR): ExprId {
  const { tree, b } = x;
  const { node } = item;
  const read = readerOf(tree.type(node));
  if (read) {
    read(x, item);
    return NO_EXPR;
  }
  if (tree.type(node) !== 'expression_statement') return expression(x, node, expected);
  if (!tree.child(node, ';')) return expression(x, tree.firstNamed(node), expected);
  const value = expression(x, tree.firstNamed(node));
  return value === b.primitive('never') ? value : NO_EXPR;
}

export function statements(x: Context, list: Node, expected = NO_EXPR): ExprId {
  const items = itemsIn(x, list);
  let value = NO_EXPR;
  for (const item of items) value = statement(x, item, item === items.at(-1) ? expected : NO_EXPR);
  return value;
}
