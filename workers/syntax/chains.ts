// Grammars nest `a | b | c` to the left, so a generated list of thousands is a tree too deep to walk.
// Such a chain is regrouped in halves, which keeps its operands and their order.
import { MAX_NESTING } from '../../server/model/limits.ts';
import { tooDeep } from './refusals.ts';
import { ROOT, Slot, type Node, type Tree } from './tree.ts';

/** The operators for which grouping makes no difference to what is used. */
const ASSOCIATIVE = new Set(['|', '&', '+', '||', '&&', '??', 'or', 'and', ',']);
const LONG_CHAIN = 64;

function operatorOf(tree: Tree, node: Node): string {
  const operator = tree.next(tree.first(node));
  const right = tree.next(operator);
  return right && !tree.next(right) && ASSOCIATIVE.has(tree.type(operator)) ? tree.type(operator) : '';
}

/** The links of the chain that `node` heads, from the innermost out. */
function linksOf(tree: Tree, node: Node): Node[] {
  const operator = operatorOf(tree, node);
  const links: Node[] = [];
  for (let link = node; operator && tree.type(link) === tree.type(node); link = tree.first(link)) {
    if (operatorOf(tree, link) !== operator) break;
    links.push(link);
  }
  return links.toReversed();
}

/** Throws if the tree is too deep all the same. */
export function regroupChains(tree: Tree): Tree {
  const from = tree.data;
  const data = new Int32Array(from.length);
  let count = ROOT;
  const slot = (node: Node, name: Slot) => node * Slot.Size + name;

  /** A node like `model`, in the field that `place` has, with the children that `fill` makes. */
  function add(model: Node, place: Node, depth: number, fill: () => Node[]): Node {
    if (depth > MAX_NESTING) throw tooDeep();
    const node = count++;
    data.set(from.subarray(slot(model, Slot.Type), slot(model, Slot.Parent)), slot(node, Slot.Type));
    data[slot(node, Slot.Field)] = from[slot(place, Slot.Field)]!;
    const children = fill();
    children.forEach((child, index) => {
      data[slot(child, Slot.Parent)] = node;
      data[slot(child, Slot.Next)] = children[index + 1] ?? 0;
      if (index === 0) data[slot(node, Slot.Start)] = data[slot(child, Slot.Start)]!;
      data[slot(node, Slot.End)] = data[slot(child, Slot.End)]!;
    });
    return node;
  }

  /** Joins the operands from `first` to `last`. Link n stands between operand n and the next. */
  function join(links: readonly Node[], first: number, last: number, place: Node, depth: number): Node {
    if (first === last) {
      const operand = first === 0 ? tree.first(links[0]!) : tree.next(tree.next(tree.first(links[first - 1]!)));
      return copy(operand, place, depth);
    }
    const middle = (first + last) >> 1;
    const left = tree.first(links[middle]!);
    const operator = tree.next(left);
    return add(links[middle]!, place, depth, () => [
      join(links, first, middle, left, depth + 1),
      copy(operator, operator, depth + 1),
      join(links, middle + 1, last, tree.next(operator), depth + 1),
    ]);
  }

  function copy(node: Node, place: Node, depth: number): Node {
    const links = linksOf(tree, node);
    if (links.length > LONG_CHAIN) return join(links, 0, links.length, place, depth);
    return add(node, place, depth, () => {
      const children: Node[] = [];
      for (let child = tree.first(node); child; child = tree.next(child)) children.push(copy(child, child, depth + 1));
      return children;
    });
  }

  copy(ROOT, ROOT, 0);
  return tree.withNodes(data);
}
