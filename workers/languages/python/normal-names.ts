// Python compares names in Unicode's form NFKC, so a letter with an accent is the same however it is composed.
import { Tree } from '../../syntax/tree.ts';

const NAME = /^[\p{XID_Continue}.]+$/u;

class NormalTree extends Tree {
  override slice(start: number, end: number): string {
    const text = super.slice(start, end);
    return NAME.test(text) ? text.normalize('NFKC') : text;
  }
}

export const withNormalNames = (tree: Tree): Tree =>
  tree.source.normalize('NFKC') === tree.source
    ? tree
    : new NormalTree(tree.source, tree.data, tree.vocabulary, tree.comments, tree.hasError);
