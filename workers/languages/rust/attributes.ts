// Attributes, which the grammar puts beside the item that they are on.
import { RustFlag } from './terms.ts';
import { knownInTests } from '../../../server/frameworks/kit/known.ts';
import type { Annotation } from '../../../server/model/declaration.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, Space } from '../../../server/model/kinds.ts';
import type { DeclOptions, Draft } from '../../facts/builder.ts';
import type { Node, Tree } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { readTokens } from './tokens.ts';

interface Attribute extends Annotation {
  start: number;
  tokens: Node;
  /** Its arguments as written, without layout. */
  text: string;
}

/** A node with the attributes in front of it. */
export interface Item {
  node: Node;
  attributes: readonly Attribute[];
}

const marksTest = knownInTests('rust', 'cases');
const STANDARD_DERIVES = /^(Debug|Clone|Copy|Default|Hash|(Partial)?(Eq|Ord))$/;
/** `test`, or an `all(…)` with `test` directly in it. */
const ONLY_IN_TESTS = /^\((test\)|all\(([^()]*,)?test[,)]|all\(.*\),test\)\)$)/;

/** The value of a string literal; '' if it has escapes. */
export function stringValue(tree: Tree, node: Node): string {
  const content = tree.firstNamed(node);
  return tree.type(content) === 'string_content' && !tree.nextNamed(content) ? tree.text(content) : '';
}

export function readAttribute(x: Context, node: Node): Attribute {
  const { tree } = x;
  const attribute = tree.firstNamed(node);
  const args = tree.field(attribute, 'arguments');
  const literal = tree.field(attribute, 'value') || tree.child(args, 'string_literal');
  return {
    name: tree.text(tree.firstNamed(attribute)),
    argument: stringValue(tree, literal),
    options: tree
      .children(args)
      .filter((each) => tree.type(tree.next(each)) === '=')
      .map((key) => [tree.text(key), tree.text(tree.nextNamed(key))]),
    start: x.range(node).start,
    tokens: args,
    text: tree.text(args).replace(/\s+/g, ''),
  };
}

export function itemsIn(x: Context, list: Node): Item[] {
  const items: Item[] = [];
  let attributes: Attribute[] = [];
  for (const node of x.tree.children(list)) {
    if (x.tree.type(node) === 'attribute_item') attributes.push(readAttribute(x, node));
    else {
      items.push({ node, attributes });
      attributes = [];
    }
  }
  return items;
}

export const attributeNamed = ({ attributes }: Item, name: string): Attribute | undefined =>
  attributes.find((each) => each.name === name);

export const isTestCase = ({ attributes }: Item): boolean => attributes.some(({ name }) => marksTest(name));

export const isTestOnly = ({ name, text }: Attribute): boolean => name === 'cfg' && ONLY_IN_TESTS.test(text);

/** The traits that `#[derive]` names, except those of the standard library, which every type is taken to have. */
export function derivedTraits({ b, parent }: Context, { attributes }: Item): ExprId {
  const paths = attributes.flatMap(({ name, text }) => (name === 'derive' ? (text.match(/[\w:]+/g) ?? []) : []));
  const parts = paths
    .filter((each) => !STANDARD_DERIVES.test(each))
    .map((each) => {
      const [first = '', ...rest] = each.split('::').filter(Boolean);
      return rest.reduce((of, name) => b.member(of, name, Space.Type), b.name(first, parent, Space.Type));
    });
  return parts.length > 0 ? b.add({ op: 'intersection', parts }) : NO_EXPR;
}

/** What follows a `=` among the arguments is nearly always an expression, as in `#[arg(default_value_t = PORT)]`. */
function readValues(x: Context, list: Node): void {
  const { tree } = x;
  for (let token = tree.first(list); token; token = tree.next(token)) {
    if (tree.type(token) === 'token_tree') readValues(x, token);
    if (tree.type(token) !== '=') continue;
    const first = tree.next(token);
    while (tree.next(tree.next(token)) && tree.type(tree.next(token)) !== ',') token = tree.next(token);
    if (first === token && tree.type(first) === 'identifier')
      x.site(first, x.b.name(x.name(first), x.parent, Space.Value | Space.Type), 'references', EdgeFlag.Tentative);
    else readTokens(x, first, token);
  }
}

/** Declares an item with what its attributes and visibility say. */
export function declareItem(x: Context, item: Item, options: Omit<DeclOptions, 'node' | 'parent'>): Draft {
  const { node, attributes } = item;
  const decl = x.declare(node, x.tree.field(node, 'name'), options);
  const visibility = x.tree.child(node, 'visibility_modifier');
  if (visibility) decl.flags |= DeclFlag.Exported | (x.tree.child(visibility, '(') ? RustFlag.Restricted : 0);
  if (x.tree.type(node) === 'union_item') decl.flags |= RustFlag.Union;
  if (attributes.length > 0) {
    decl.start = attributes[0]!.start;
    decl.annotations = attributes;
    for (const { tokens } of attributes) readValues(x, tokens);
    if (attributes.some(isTestOnly)) decl.flags |= DeclFlag.TestCode;
  }
  // The variants of an item for different builds are one symbol.
  decl.merges = x.conditional.has(x.parent) || attributeNamed(item, 'cfg') !== undefined;
  if (decl.merges) x.conditional.add(decl.index);
  return decl;
}
