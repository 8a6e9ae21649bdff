// A syntax tree copied into typed arrays. Crossing into the parser's binding costs more than
// parsing does, so extractors read this copy, which also hides the back end from them.
// Comments are left out; `comments` has their ranges.

/** An index into the tree, in document order. 0 is "no node", so a missing child is falsy and safe to pass on. */
export type Node = number;

export const ROOT: Node = 1;

/** The names behind a grammar's numeric ids. */
export interface Vocabulary {
  types: string[];
  named: boolean[];
  fields: string[];
}

/** The slots of one node. */
export enum Slot {
  Type,
  Field,
  Start,
  End,
  Parent,
  Next,
  Size,
}

export class Tree {
  /** One more than the last node. */
  readonly size: number;
  /** The tokens that a repair added. Like those that the parser invents, they have no width. */
  readonly added = new Set<Node>();
  readonly typeNames: readonly string[];
  private readonly named: readonly boolean[];

  constructor(
    readonly source: string,
    readonly data: Int32Array,
    readonly vocabulary: Vocabulary,
    /** Start and end offsets, in pairs. */
    readonly comments: ArrayLike<number>,
    readonly hasError: boolean,
  ) {
    this.size = data.length / Slot.Size;
    this.typeNames = vocabulary.types;
    this.named = vocabulary.named;
  }

  withNodes(data: Int32Array): Tree {
    return new Tree(this.source, data, this.vocabulary, this.comments, this.hasError);
  }

  /** The same nodes over the text that this tree's was made from. `locate` takes an offset there. */
  reading(source: string, locate: (offset: number) => number): Tree {
    if (source.length === this.source.length)
      return new Tree(source, this.data, this.vocabulary, this.comments, this.hasError);
    const tree = new Tree(source, this.data.slice(), this.vocabulary, Array.from(this.comments, locate), this.hasError);
    for (let node = ROOT; node < this.size; node++) {
      const start = (tree.data[node * Slot.Size + Slot.Start] = locate(this.start(node)));
      const end = (tree.data[node * Slot.Size + Slot.End] = locate(this.end(node)));
      if (start === end && this.start(node) < this.end(node)) tree.added.add(node);
    }
    return tree;
  }

  /** The grammar's name for the node; for a keyword or punctuation, its text. '' for no node. */
  type(node: Node): string {
    return this.typeNames[this.data[node * Slot.Size + Slot.Type]!]!;
  }

  /** The node's index in `typeNames`, for a pass that looks at every node. */
  typeCode(node: Node): number {
    return this.data[node * Slot.Size + Slot.Type]!;
  }

  isNamed(node: Node): boolean {
    return this.named[this.data[node * Slot.Size + Slot.Type]!]!;
  }

  /** The field of its parent that the node fills, or ''. */
  fieldName(node: Node): string {
    return this.vocabulary.fields[this.data[node * Slot.Size + Slot.Field]!]!;
  }

  start(node: Node): number {
    return this.data[node * Slot.Size + Slot.Start]!;
  }

  end(node: Node): number {
    return this.data[node * Slot.Size + Slot.End]!;
  }

  text(node: Node): string {
    return this.slice(this.data[node * Slot.Size + Slot.Start]!, this.data[node * Slot.Size + Slot.End]!);
  }

  slice(start: number, end: number): string {
    return this.source.slice(start, end);
  }

  parent(node: Node): Node {
    return this.data[node * Slot.Size + Slot.Parent]!;
  }

  /** The first child, tokens included. */
  first(node: Node): Node {
    return node !== 0 && node + 1 < this.size && this.data[(node + 1) * Slot.Size + Slot.Parent] === node
      ? node + 1
      : 0;
  }

  /** The next sibling, tokens included. */
  next(node: Node): Node {
    return this.data[node * Slot.Size + Slot.Next]!;
  }

  firstNamed(node: Node): Node {
    const child = this.first(node);
    return child === 0 || this.isNamed(child) ? child : this.nextNamed(child);
  }

  nextNamed(node: Node): Node {
    const { data, named } = this;
    let sibling = data[node * Slot.Size + Slot.Next]!;
    while (sibling !== 0 && !named[data[sibling * Slot.Size + Slot.Type]!])
      sibling = data[sibling * Slot.Size + Slot.Next]!;
    return sibling;
  }

  /** The named children. */
  children(node: Node): Node[] {
    const found: Node[] = [];
    for (let child = this.firstNamed(node); child; child = this.nextNamed(child)) found.push(child);
    return found;
  }

  childrenOfType(node: Node, type: string): Node[] {
    const found: Node[] = [];
    for (let child = this.firstNamed(node); child; child = this.nextNamed(child))
      if (this.type(child) === type) found.push(child);
    return found;
  }

  /** The first child in a field. */
  field(node: Node, name: string): Node {
    const { data } = this;
    const { fields } = this.vocabulary;
    let child = this.first(node);
    while (child !== 0 && fields[data[child * Slot.Size + Slot.Field]!] !== name)
      child = data[child * Slot.Size + Slot.Next]!;
    return child;
  }

  /** The named children in a field. */
  fields(node: Node, name: string): Node[] {
    return this.children(node).filter((child) => this.fieldName(child) === name);
  }

  /** The first child of a type, which may be a token such as `static`. */
  child(node: Node, type: string): Node {
    let child = this.first(node);
    while (child !== 0 && this.type(child) !== type) child = this.next(child);
    return child;
  }
}
