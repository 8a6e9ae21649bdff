// Modifiers and annotations.
import type { Annotation } from '../../../server/model/declaration.ts';
import { DeclFlag } from '../../../server/model/kinds.ts';
import { JavaFlag, Meaning } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
import { typeName } from './types.ts';

interface Modifiers {
  flags: number;
  annotations: Annotation[];
}

const FLAGS = new Map<string, number>([
  ['public', DeclFlag.Exported],
  ['protected', DeclFlag.Exported],
  ['private', JavaFlag.Private],
  ['final', JavaFlag.Final],
  ['static', DeclFlag.Static],
]);

export const isAnnotation = (c: Context, node: Node): boolean =>
  c.tree.type(node) === 'annotation' || c.tree.type(node) === 'marker_annotation';

export const hasAnnotation = ({ annotations }: { annotations: readonly Annotation[] }, names: RegExp): boolean =>
  annotations.some(({ name }) => names.test(name.slice(name.lastIndexOf('.') + 1)));

/** Returns the first string in it. */
export function elementValue(c: Context, node: Node): string {
  if (isAnnotation(c, node)) annotation(c, node);
  else if (c.tree.type(node) === 'element_value_array_initializer')
    return c.tree.children(node).map((each) => elementValue(c, each))[0] ?? '';
  else {
    const value = c.b.exprs[expression(c, node)]!;
    if (value.op === 'primitive') return value.value;
  }
  return '';
}

export function annotation(c: Context, node: Node): Annotation {
  const { b, tree } = c;
  const nameNode = tree.field(node, 'name');
  const name = c.text(nameNode);
  const type = typeName(c, nameNode, 'uses-type', Meaning.Type);
  let argument = '';
  for (const each of tree.children(tree.field(node, 'arguments'))) {
    const key = tree.type(each) === 'element_value_pair' ? tree.field(each, 'key') : 0;
    const element = key ? c.text(key) : 'value';
    const member = b.member(type, element, Meaning.Method);
    if (key) b.site(key, member, 'references');
    else c.implicitSite(tree.start(tree.parent(each)), element, member, 'references', -1);
    const text = elementValue(c, key ? tree.field(each, 'value') : each);
    // A route's other elements, such as `produces`, are not its path.
    if (element === 'value' || element === 'path') argument = text;
    else if (!name.endsWith('Mapping')) argument ||= text;
  }
  return { name, argument };
}

export function readModifiers(c: Context, node: Node, list = c.tree.child(node, 'modifiers')): Modifiers {
  const modifiers: Modifiers = { flags: 0, annotations: [] };
  for (let each = c.tree.first(list); each; each = c.tree.next(each)) {
    if (isAnnotation(c, each)) modifiers.annotations.push(annotation(c, each));
    else modifiers.flags |= FLAGS.get(c.tree.type(each)) ?? 0;
  }
  return modifiers;
}

/** The flags of a member, with those that an interface gives without saying. */
export function memberFlags(c: Context, { flags }: Modifiers): number {
  const inInterface = c.b.decls[c.place.owner]!.kind === 'interface';
  return inInterface && !(flags & JavaFlag.Private) ? flags | DeclFlag.Exported : flags;
}
