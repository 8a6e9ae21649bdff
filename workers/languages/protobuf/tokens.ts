// The tokens of a .proto file, as a tree with no depth, and a cursor over them.
import { ROOT, Slot, Tree, type Node } from '../../syntax/tree.ts';

/** A `word` is no spelling. It becomes an `identifier` where it may name something that is not looked up. */
const TYPES = ['', 'file', 'word', 'identifier', 'number', 'string', 'mark'];
const VOCABULARY = { types: TYPES, named: TYPES.map((type) => type !== 'mark'), fields: [''] };
const TOKEN =
  /(\/\/.*|\/\*[^]*?(?:\*\/|$))|([A-Za-z_]\w*)|(\.?\d(?:[eE][+-]|[\w.])*)|("(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?)|\S/g;

export function tokenize(text: string): Tree {
  const data: number[] = [...Array<number>(Slot.Size).fill(0), TYPES.indexOf('file'), 0, 0, text.length, 0, 0];
  const comments: number[] = [];
  for (const { 0: token, 1: comment, 2: word, 3: number, 4: string, index } of text.matchAll(TOKEN)) {
    if (comment) comments.push(index, index + token.length);
    else {
      const type = TYPES.indexOf(word ? 'word' : number ? 'number' : string ? 'string' : 'mark');
      data.push(type, 0, index, index + token.length, ROOT, data.length / Slot.Size + 1);
    }
  }
  data[data.length - Slot.Size + Slot.Next] = 0;
  return new Tree(text, new Int32Array(data), VOCABULARY, comments, false);
}

/** Thrown where a statement cannot go on. */
export const UNEXPECTED = new Error('unexpected token');

export class Cursor {
  /** 0 at the end. */
  node: Node;
  /** Where the last token that was taken ends. */
  end = 0;

  constructor(readonly tree: Tree) {
    this.node = tree.first(ROOT);
  }

  get start(): number {
    return this.node ? this.tree.start(this.node) : this.tree.source.length;
  }

  peek(ahead = 0): string {
    return this.node && this.node + ahead < this.tree.size ? this.tree.text(this.node + ahead) : '';
  }

  is(type: 'word' | 'number' | 'string'): boolean {
    return this.tree.type(this.node) === type;
  }

  take(type?: 'word' | 'number' | 'string'): Node {
    const { node, tree } = this;
    if (!node || (type && !this.is(type))) throw UNEXPECTED;
    this.node = tree.next(node);
    this.end = tree.end(node);
    return node;
  }

  skip(text: string): boolean {
    return this.peek() === text && this.take() !== 0;
  }

  expect(text: string): void {
    if (!this.skip(text)) throw UNEXPECTED;
  }

  /** Takes any token. A word among them is a spelling. */
  passOver(): void {
    if (this.is('word')) this.tree.data[this.node * Slot.Size + Slot.Type] = TYPES.indexOf('identifier');
    this.take();
  }

  /** Strings that follow each other are one. */
  string(): string {
    let text = '';
    do text += this.tree.text(this.take('string')).slice(1, -1);
    while (this.is('string'));
    return text;
  }

  integer(): number {
    const sign = this.skip('-') ? -1 : 1;
    const text = this.tree.text(this.take('number'));
    return sign * (/^0\d/.test(text) ? Number.parseInt(text, 8) : Number(text));
  }
}
