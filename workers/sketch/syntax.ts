// What a language tells the sketcher of its grammar. Most of the grammars agree in the rest.
import type { Node, Tree } from '../syntax/tree.ts';

export enum Shape {
  Other,
  Name,
  Self,
  Nothing,
  String,
  /** A pattern or a truth value, which is kept as it is written. */
  Literal,
  /** Fields: what it is a member of, and its name. */
  Member,
  /** Fields: the callee, the arguments, and the receiver if the callee is only a name. */
  Call,
  /** Like a call, but it may have no arguments, and belongs to the declaration after it. */
  Annotation,
  /** Has `left`, `operator` and `right`. */
  Binary,
  /** Has `condition`, `consequence` and `alternative`, or else the condition between the two. */
  Choice,
  /** Stands for a child. Field: that child, if it is not the first. */
  Wrapper,
  /** A record if it holds pairs, and otherwise a list. Fields: what holds the items, if it does not, and its type. */
  Collection,
  /** Fields: the key and the value, if they are not the first and the last child. */
  Pair,
  Spread,
  /** Has `parameters` and `body`. What stands among the parameters and is none has the field `aside`. */
  Function,
  /** These three have fields for the name or pattern, and for the value. The default is the other child. */
  Declaration,
  Assignment,
  Loop,
  Return,
  /** Field: the value that it gives its module. */
  Export,
}

/** In place of a field, where the grammar has none. */
export const [FIRST, LAST] = ['<', '>'];

export type Rule = Shape | readonly [Shape, ...fields: string[]];

export interface SketchSyntax {
  nodes: Readonly<Record<string, Rule>>;
  /** Whether the first assignment to a name declares it, for its whole function. */
  declaresByAssigning?: boolean;
  /** The operator that joins strings, if it is not `+`. */
  joinsWith?: string;
  /** Names on which every call, and each that is chained to one, has to do with routes. */
  routers?: readonly string[];
  /** Whether a block's last expression is its value. */
  returnsTail?: boolean;
  /** Names that stand for the receiver when they are a function's first parameter. */
  receivers?: readonly string[];
}

/** By the code of a node's type. Each has a field, or '', at the positions 1 to 3. */
interface Rules {
  shapes: Uint8Array;
  fields: (readonly string[])[];
}

const NO_FIELDS: readonly string[] = ['', '', '', ''];

function rulesOf({ typeNames, vocabulary }: Tree, { nodes }: SketchSyntax): Rules {
  const rules = typeNames.map((type) => (Object.hasOwn(nodes, type) ? nodes[type]! : Shape.Other));
  return {
    shapes: Uint8Array.from(rules, (rule, code) =>
      !vocabulary.named[code] ? 0 : typeof rule === 'object' ? rule[0] : rule,
    ),
    fields: rules.map((rule) =>
      typeof rule === 'object' ? NO_FIELDS.map((_, at) => (at > 0 && (rule[at] as string)) || '') : NO_FIELDS,
    ),
  };
}

/** A tree as one language's rules read it. */
export class Reading {
  readonly tree: Tree;
  readonly syntax: SketchSyntax;
  private readonly shapes: Uint8Array;
  private readonly fields: Rules['fields'];

  private static readonly tables = new WeakMap<readonly string[], Rules>();

  constructor(tree: Tree, syntax: SketchSyntax) {
    this.tree = tree;
    this.syntax = syntax;
    let rules = Reading.tables.get(tree.typeNames);
    // One parser back end learns the names of the types as it meets them.
    if (rules?.shapes.length !== tree.typeNames.length)
      Reading.tables.set(tree.typeNames, (rules = rulesOf(tree, syntax)));
    this.shapes = rules.shapes;
    this.fields = rules.fields;
  }

  shape(node: Node): Shape {
    return this.shapes[this.tree.typeCode(node)] ?? Shape.Other;
  }

  /** The child in the first, second or third field of a node's rule; 0 if there is none. */
  part(node: Node, position: number): Node {
    const name = this.fields[this.tree.typeCode(node)]![position]!;
    if (name === '') return 0;
    if (name === FIRST || name === LAST) return name === FIRST ? this.tree.firstNamed(node) : this.last(node);
    return this.tree.field(node, name);
  }

  last(node: Node): Node {
    let last = 0;
    for (let child = this.tree.firstNamed(node); child; child = this.tree.nextNamed(child)) last = child;
    return last;
  }

  unwrap(node: Node): Node {
    while (this.shape(node) === Shape.Wrapper) node = this.part(node, 1) || this.tree.firstNamed(node);
    return node;
  }

  /** The key and the value of a pair, or the name and the value of a binding. A lone child is a value with no key. */
  sides(node: Node): [Node, Node] {
    const left = this.part(node, 1) || this.tree.firstNamed(node);
    const last = this.last(node);
    const other = last === left ? this.tree.firstNamed(node) : last;
    const right = this.fields[this.tree.typeCode(node)]![2] ? this.part(node, 2) : other;
    if (left !== right) return [left, right];
    return this.shape(node) === Shape.Pair ? [0, right] : [left, 0];
  }

  callee(call: Node): Node {
    return this.unwrap(this.part(call, 1) || this.tree.firstNamed(call));
  }

  receiver(call: Node): Node {
    const callee = this.callee(call);
    return this.unwrap(this.shape(callee) === Shape.Member ? this.part(callee, 1) : this.part(call, 3));
  }

  arguments(call: Node): Node[] {
    const { tree } = this;
    const list = this.part(call, 2) || tree.children(call).find((child) => /argument/.test(tree.type(child))) || 0;
    if (this.shape(list) === Shape.String) return [];
    const all = tree.children(list);
    const initializer = tree.field(call, 'initializer');
    if (initializer) all.push(initializer);
    return all;
  }

  /** The identifier that ends a name, a member or a call. */
  nameNode(wrapped: Node): Node {
    const node = this.unwrap(wrapped);
    const shape = this.shape(node);
    if (shape === Shape.Member) return this.unwrap(this.part(node, 2));
    if (shape === Shape.Call || shape === Shape.Annotation) return this.nameNode(this.callee(node));
    return shape === Shape.Name ? node : 0;
  }

  /** After the sigil of a variable, if it has one. */
  startOfName(node: Node): number {
    return this.tree.start(this.tree.firstNamed(node) || node);
  }

  nameOf(node: Node): string {
    return this.tree.text(this.nameNode(node));
  }

  /** The nearest node above another that passes a test; 0 if there is none. */
  above(node: Node, test: (each: Node) => boolean): Node {
    let each = this.tree.parent(node);
    while (each && !test(each)) each = this.tree.parent(each);
    return each;
  }

  functionAround(node: Node): Node {
    return this.above(node, (each) => this.shape(each) === Shape.Function);
  }

  contains(outer: Node, inner: Node): boolean {
    const { tree } = this;
    return tree.start(outer) <= tree.start(inner) && tree.end(inner) <= tree.end(outer);
  }
}
