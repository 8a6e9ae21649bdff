// Modifiers and attributes.
import type { Annotation } from '../../../server/model/declaration.ts';
import { DeclFlag } from '../../../server/model/kinds.ts';
import { PhpFlag } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import { construct, valueOfArgument } from './calls.ts';
import type { Context } from './context.ts';
import type { Tag } from './docblocks.ts';
import { annotationsIn } from './tags.ts';

const FLAGS = new Map<string, number>([
  ['protected', DeclFlag.Protected],
  ['private', PhpFlag.Private],
  ['abstract', DeclFlag.Abstract],
  ['final', PhpFlag.Final],
  ['static', DeclFlag.Static],
]);

export function flagsOf(x: Context, node: Node): number {
  const { tree } = x;
  let flags = 0;
  for (let each = tree.firstNamed(node); each; each = tree.nextNamed(each))
    if (tree.type(each).endsWith('_modifier')) flags |= FLAGS.get(x.text(each).toLowerCase()) ?? 0;
  return flags & PhpFlag.Private ? flags : flags | DeclFlag.Exported;
}

export const attributesOf = ({ tree }: Context, node: Node): Node[] =>
  tree.children(tree.field(node, 'attributes')).flatMap((group) => tree.childrenOfType(group, 'attribute'));

function attribute(x: Context, node: Node): Annotation {
  const { tree } = x;
  const [name, list] = [tree.firstNamed(node), tree.field(node, 'parameters')];
  construct(x, name, list);
  let argument: string | undefined;
  const options: [string, string][] = [];
  for (const each of tree.children(list)) {
    const [key, value] = [x.text(tree.field(each, 'name')), valueOfArgument(x, each)];
    if (key) options.push([key, x.text(value)]);
    if (key === '' || key === 'path') argument ??= x.text(x.contentOf(value));
  }
  return { name: x.text(name).replace(/^\\/, '').replaceAll('\\', '.'), argument: argument ?? '', options };
}

/** The attributes of a declaration, and the annotations in its docblock. */
export const annotationsOf = (x: Context, node: Node, tags: readonly Tag[] = []): Annotation[] => [
  ...attributesOf(x, node).map((each) => attribute(x, each)),
  ...annotationsIn(x, tags),
];
