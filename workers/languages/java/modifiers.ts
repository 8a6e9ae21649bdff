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
  ['protected', DeclFlag.Exported | DeclFlag.Protected],
  ['abstract', DeclFlag.Abstract],
  ['private', JavaFlag.Private],
  ['final', JavaFlag.Final],
  ['static', DeclFlag.Static],
]);

export const isAnnotation = (x: Context, node: Node): boolean =>
  x.tree.type(node) === 'annotation' || x.tree.type(node) === 'marker_annotation';

export const hasAnnotation = (
  { annotations }: { annotations: readonly Annotation[] },
  names: Pick<RegExp, 'test'>,
): boolean => annotations.some(({ name }) => names.test(name.slice(name.lastIndexOf('.') + 1)));

/** Returns the first string in it. */
export function elementValue(x: Context, node: Node): string {
  if (isAnnotation(x, node)) annotation(x, node);
  else if (x.tree.type(node) === 'element_value_array_initializer')
    return x.tree.children(node).map((each) => elementValue(x, each))[0] ?? '';
  else {
    const value = x.b.exprs[expression(x, node)]!;
    if (value.op === 'primitive') return value.value;
  }
  return '';
}

export function annotation(x: Context, node: Node): Annotation {
  const { b, tree } = x;
  const nameNode = tree.field(node, 'name');
  const name = x.text(nameNode);
  if (name.startsWith('lombok.')) x.usesLombok = true;
  const type = typeName(x, nameNode, 'uses-type', Meaning.Type);
  let argument = '';
  const options: [string, string][] = [];
  for (const each of tree.children(tree.field(node, 'arguments'))) {
    const key = tree.type(each) === 'element_value_pair' ? tree.field(each, 'key') : 0;
    const element = key ? x.text(key) : 'value';
    const member = b.member(type, element, Meaning.Method);
    if (key) b.site(key, member, 'references');
    else x.implicitSite(tree.start(tree.parent(each)), element, member, 'references', -1);
    const value = key ? tree.field(each, 'value') : each;
    if (key || /^(field_access|identifier)$/.test(tree.type(value))) options.push([element, x.text(value)]);
    const text = elementValue(x, value);
    // A route's other elements, such as `produces`, are not its path.
    if (element === 'value' || element === 'path') argument = text;
    else if (!name.endsWith('Mapping')) argument ||= text;
  }
  return { name, argument, options };
}

export function readModifiers(x: Context, node: Node, list = x.tree.child(node, 'modifiers')): Modifiers {
  const modifiers: Modifiers = { flags: 0, annotations: [] };
  for (let each = x.tree.first(list); each; each = x.tree.next(each)) {
    if (isAnnotation(x, each)) modifiers.annotations.push(annotation(x, each));
    else modifiers.flags |= FLAGS.get(x.tree.type(each)) ?? 0;
  }
  return modifiers;
}

/** The flags of a member, with those that an interface gives without saying. */
export function memberFlags(x: Context, { flags }: Modifiers): number {
  const inInterface = x.b.decls[x.place.owner]!.kind === 'interface';
  return inInterface && !(flags & JavaFlag.Private) ? flags | DeclFlag.Exported : flags;
}
