// Finds the docblock of a node, and the tags in it.
import { NONE } from '../../../server/model/collections.ts';
import type { Range } from '../../facts/builder.ts';
import type { Node, Tree } from '../../syntax/tree.ts';

/** Its range is the text after the name, up to the next tag. */
export interface Tag extends Range {
  /** Without the prefix of an analyser. */
  name: string;
  /** Whether it had one. Such a tag says more than the plain one beside it. */
  isExact: boolean;
}

const TAG = /(?<=[\s*])@((?:phpstan|psalm|phan)-)?([\w\\-]+)/g;

export class Docblocks {
  /** By the offset of the code that they stand before. */
  private readonly before = new Map<number, Range[]>();
  private readonly tree: Tree;

  constructor(tree: Tree) {
    this.tree = tree;
    const { comments, source } = tree;
    let run: Range[] = [];
    for (let index = 0; index < comments.length; index += 2) {
      const [start, end] = [comments[index]!, comments[index + 1]!];
      if (source.startsWith('/**', start) || source.startsWith('/* @', start)) run.push({ start, end });
      let next = end;
      while (source.charCodeAt(next) <= 32) next++;
      if (next === comments[index + 2] || run.length === 0) continue;
      this.before.set(next, run);
      run = [];
    }
  }

  /** The tags before a node, or between it and its attributes. Each is given out once. */
  take(node: Node): readonly Tag[] {
    const { tree, before } = this;
    if (before.size === 0) return NONE;
    const first = tree.first(node);
    let at = tree.start(node);
    if (!before.has(at) && tree.type(first) === 'attribute_list') at = tree.start(tree.next(first));
    const blocks = before.get(at);
    if (!blocks) return NONE;
    before.delete(at);
    return blocks.flatMap((block) => this.tagsIn(block));
  }

  private tagsIn({ start, end }: Range): Tag[] {
    const tags: Tag[] = [];
    for (const { 0: whole, 1: prefix, 2: name, index } of this.tree.slice(start, end).matchAll(TAG)) {
      if (tags.length > 0) tags.at(-1)!.end = start + index;
      tags.push({ name: name!, isExact: prefix !== undefined, start: start + index + whole.length, end: end - 2 });
    }
    return tags;
  }
}
