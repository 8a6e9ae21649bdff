// Modifiers and annotations.
import type { Annotation } from '../../../server/model/declaration.ts';
import { DeclFlag } from '../../../server/model/kinds.ts';
import { JavaFlag } from '../java/terms.ts';
import type { Node } from '../../syntax/tree.ts';
import { construction, keywordOf } from './calls.ts';
import type { Context } from './context.ts';
import { KotlinFlag } from './terms.ts';
import { typeIn } from './types.ts';

export interface Modifiers {
  /** `Exported` is set unless it is private. */
  flags: number;
  words: string[];
  annotations: Annotation[];
}

const FLAGS = new Map<string, number>([
  ['private', JavaFlag.Private],
  ['protected', DeclFlag.Protected],
  ['abstract', DeclFlag.Abstract],
  ['sealed', DeclFlag.Abstract | KotlinFlag.Sealed],
  ['override', KotlinFlag.Override],
  ['inner', KotlinFlag.Inner],
  ['expect', KotlinFlag.Expect],
  ['actual', KotlinFlag.Actual],
]);

const FIRST_STRING = /^(?:\[\s*|arrayOf\(\s*)?"(?:"")?((?:\\.|[^"\\])*)"/;

function oneAnnotation(x: Context, node: Node): Annotation {
  const { tree } = x;
  const isCalled = tree.type(node) === 'constructor_invocation';
  const [type, list] = isCalled ? [typeIn(x, node), tree.child(node, 'value_arguments')] : [node, 0];
  // A repair shows `context(...)` as an annotation.
  const name = tree.source[tree.start(type) - 1] === 'c' ? '' : tree.text(type);
  construction(x, name ? type : 0, list, 'uses-type');
  let argument = '';
  const options: [string, string][] = [];
  for (const [index, each] of tree.children(list).entries()) {
    const key = keywordOf(x, each);
    const [element, value] = [key ? x.text(key) : 'value', tree.text(tree.children(each).at(-1)!)];
    const text = FIRST_STRING.exec(value)?.[1]?.replaceAll('\\$', '$') ?? '';
    if (key || /^[\w.]+$/.test(value)) options.push([element, value]);
    // A route's other elements, such as `produces`, are not its path.
    if (key ? element === 'value' || element === 'path' : index === 0) argument = text;
    else if (!name.endsWith('Mapping')) argument ||= text;
  }
  return { name, argument, options };
}

/** One `@` may stand for several, in brackets. */
export const annotationsIn = (x: Context, node: Node): Annotation[] =>
  x.tree.children(node).flatMap((each) => (x.tree.type(each) === 'use_site_target' ? [] : oneAnnotation(x, each)));

const WORD = /[a-z]+/y;

export function readModifiers(x: Context, list: Node): Modifiers {
  const modifiers: Modifiers = { flags: 0, words: [], annotations: [] };
  for (let each = x.tree.first(list); each; each = x.tree.next(each)) {
    if (x.tree.type(each) === 'annotation') modifiers.annotations.push(...annotationsIn(x, each));
    else if (!x.isAdded(each)) {
      // The parser may have been shown a shorter word.
      WORD.lastIndex = x.tree.start(each);
      const word = WORD.exec(x.tree.source)?.[0] ?? '';
      modifiers.words.push(word);
      modifiers.flags |= FLAGS.get(word) ?? 0;
    }
  }
  if (!(modifiers.flags & JavaFlag.Private)) modifiers.flags |= DeclFlag.Exported;
  return modifiers;
}

export const modifiersOf = (x: Context, node: Node): Modifiers => readModifiers(x, x.tree.child(node, 'modifiers'));
