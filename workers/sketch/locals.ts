// Finds what a local stands for where it is used. It follows the order of statements, and takes a branch as a choice.
import { append, cached } from '../../server/model/collections.ts';
import { ROOT, type Node } from '../syntax/tree.ts';
import { Shape, type Reading } from './syntax.ts';

export interface Local {
  /** The identifier. */
  name: Node;
  /** The declaration, assignment, loop or function that binds it. */
  by: Node;
  /** Where it is sure to hold, once it has run. */
  block: Node;
  value: Node;
  /** The keys and positions that lead from the value to the name, in a pattern. */
  steps: (string | number)[];
  /** Of a parameter. The receiver has -1. */
  index?: number;
  fallback?: Node;
}

const BLOCK = /block$|^(?:statement_list|compound_statement|\w*_case|\w*_clause)$/;
const blockTypes = new Map<string, boolean>([['with_clause', false]]);
const isBlock = (type: string): boolean => cached(blockTypes, type, () => BLOCK.test(type));

/** How many earlier bindings of a name are looked at. */
const MAX_BINDINGS = 64;

export class Locals {
  /** In order of position. */
  readonly all: Local[] = [];
  /** What is assigned to a member or an element, with the assignment. */
  readonly writes: [target: Node, value: Node, by: Node][] = [];
  readonly returns = new Map<Node, Node[]>();
  private readonly byName = new Map<string, Local[]>();
  private readonly r: Reading;

  constructor(r: Reading) {
    this.r = r;
    for (let node = ROOT; node < r.tree.size; node++) {
      const shape = r.shape(node);
      if (shape === Shape.Function) this.function(node);
      else if (shape === Shape.Return) append(this.returns, r.functionAround(node), node);
      else if (shape === Shape.Declaration || shape === Shape.Assignment || shape === Shape.Loop) this.binding(node);
    }
  }

  private blockOf(node: Node): Node {
    const { r } = this;
    return r.above(node, (each) => isBlock(r.tree.type(each)) || r.shape(each) === Shape.Function) || ROOT;
  }

  private binding(by: Node): void {
    const { r } = this;
    const { tree } = r;
    const [target, value] = r.sides(by);
    if (r.shape(tree.parent(by)) === Shape.Collection) return;
    if (r.shape(by) === Shape.Loop) {
      // Of `for index, item := range items`, the item.
      const item = tree.type(target) === 'expression_list' ? tree.children(target)[1] : target;
      const block = tree.field(by, 'body') ? by : tree.parent(by);
      return this.pattern(item ?? 0, { name: 0, by, block, value, steps: [] });
    }
    const block = this.blockOf(by);
    const [targets, values] = [target, value].map((each) =>
      tree.type(each) === 'expression_list' ? tree.children(each) : [each],
    ) as [Node[], Node[]];
    targets.forEach((each, index) => this.pattern(each, { name: 0, by, block, value: values[index] ?? 0, steps: [] }));
  }

  private function(by: Node): void {
    const { r } = this;
    const { tree } = r;
    const name = tree.field(by, 'name');
    if (name) this.add({ name, by, block: this.blockOf(by), value: by, steps: [] });
    const receiver = tree.field(tree.firstNamed(tree.field(by, 'receiver')), 'name');
    if (receiver) this.add({ name: receiver, by, block: by, value: 0, steps: [], index: -1 });
    const list = tree.field(by, 'parameters') || tree.field(by, 'parameter');
    const isLone = r.shape(list) === Shape.Name;
    let index = 0;
    for (const parameter of isLone ? [list] : tree.children(list)) {
      if (/self|separator/.test(tree.type(parameter)) || tree.fieldName(parameter) === 'aside') continue;
      const fallback = tree.field(parameter, 'value') || tree.field(parameter, 'right');
      const named = tree.fields(parameter, 'name');
      const inner = tree.field(parameter, 'pattern') || tree.field(parameter, 'left');
      const bare = /parameter/.test(tree.type(parameter)) ? tree.firstNamed(parameter) || parameter : parameter;
      for (const each of named.length > 0 ? named : [inner || bare]) {
        const isReceiver = index === 0 && r.syntax.receivers?.includes(tree.text(each));
        this.pattern(each, { name: 0, by, block: by, value: 0, steps: [], index: isReceiver ? -1 : index++, fallback });
      }
    }
  }

  private pattern(wrapped: Node, local: Local): void {
    const { r } = this;
    const { tree } = r;
    const node = r.unwrap(wrapped);
    const type = tree.type(node);
    const further = (step: string | number) => ({ ...local, steps: [...local.steps, step] });
    if (type === 'shorthand_property_identifier_pattern') this.add({ ...further(tree.text(node)), name: node });
    else if (r.shape(node) === Shape.Name) this.add({ ...local, name: node });
    else if (r.shape(node) === Shape.Member)
      this.writes.push([node, local.steps.length > 0 ? 0 : local.value, local.by]);
    else if (type === 'pair_pattern')
      this.pattern(tree.field(node, 'value'), further(tree.text(tree.field(node, 'key'))));
    else if (type.endsWith('assignment_pattern'))
      this.pattern(tree.field(node, 'left'), { ...local, fallback: tree.field(node, 'right') });
    else if (/^(?:array|tuple|list)_pattern$|^pattern_list$/.test(type))
      tree.children(node).forEach((child, index) => this.pattern(child, further(index)));
    else if (/pattern/.test(type)) for (const child of tree.children(node)) this.pattern(child, local);
  }

  private add(local: Local): void {
    this.all.push(local);
    append(this.byName, this.r.tree.text(local.name), local);
  }

  /** Outside any function, a name is a symbol, and its site says which. */
  isSymbol({ by, index }: Local): boolean {
    return index === undefined && this.r.shape(by) !== Shape.Loop && !this.r.functionAround(by);
  }

  /** The bindings that may hold at a use, latest first; none if the name is no local. */
  at(use: Node): Local[] {
    const { r } = this;
    const { tree } = r;
    const all = this.byName.get(tree.text(use)) ?? [];
    // In `url = base + url`, the use comes before the binding.
    const isBefore = ({ by, block, index }: Local) =>
      index === undefined && block !== by && r.shape(by) !== Shape.Function
        ? tree.end(by) <= tree.start(use)
        : by < use;
    let [low, high] = [0, all.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (all[middle]!.by < use) low = middle + 1;
      else high = middle;
    }
    const found: Local[] = [];
    for (const local of all.slice(Math.max(0, low - MAX_BINDINGS), low).toReversed()) {
      const isAssigned = local.index === undefined && r.shape(local.by) === Shape.Assignment;
      if (!isBefore(local)) continue;
      if (r.contains(local.block, use)) {
        if (this.isSymbol(local)) return [];
        return [...found, local];
      }
      const scope = r.syntax.declaresByAssigning && r.functionAround(local.by);
      if (isAssigned && (scope === false || scope === undefined || (scope && r.contains(scope, use))))
        found.push(local);
    }
    if (r.syntax.declaresByAssigning && found.length > 0) return found;
    // A function may use what is declared after it.
    const later = all.slice(low, low + MAX_BINDINGS).find((local) => r.contains(local.block, use));
    return later && !this.isSymbol(later) && r.shape(later.by) !== Shape.Assignment ? [later] : [];
  }
}
