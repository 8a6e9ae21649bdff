// A page as a tree, for the engines whose variables have an element as their scope.
import type { Range } from '../facts/builder.ts';
import { scanMarkup, type Braces, type Tag } from './markup.ts';

export interface Element {
  /** A block, such as `@if (ready) { }`, is an element whose one attribute has its parameters. */
  name: string;
  tag: Tag;
  /** The ranges are expressions in its text. */
  children: (Element | Range)[];
}

/** What is nested deeper is read as if it were not. */
const MAX_DEPTH = 200;
const CLOSED_BY_SIBLING = /^(li|p|tr|td|th|dt|dd|option)$/;

export function elementsOf(text: string, { start, end }: Range, braces: Braces): Element['children'] {
  const top: Element['children'] = [];
  const open: Element[] = [];
  for (const token of scanMarkup(text.slice(0, end), start, braces)) {
    if (token.kind === 'expression') {
      (open.at(-1)?.children ?? top).push(token.range);
      continue;
    }
    const name = text.slice(token.name.start, token.name.end);
    if (token.kind === 'close') {
      const at = open.findLastIndex((each) => (name === '}' ? /^[@{]/.test(each.name) : each.name === name));
      if (at >= 0) open.length = at;
      continue;
    }
    if (open.at(-1)?.name === name && CLOSED_BY_SIBLING.test(name)) open.pop();
    const element = { name, tag: token, children: [] };
    (open.at(-1)?.children ?? top).push(element);
    if (!token.isWhole && open.length < MAX_DEPTH) open.push(element);
  }
  return top;
}
