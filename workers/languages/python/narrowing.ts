// What a condition says about the values that it tests.
import type { ExprId } from '../../../server/model/expr.ts';
import { Op } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { peek } from './names.ts';

/** Callees that may tell the type of their first argument: `isinstance`, `type` and, by convention, type guards. */
export const MAY_NARROW = /^_*(is|has_|type$)/;

function refine(x: Context, subject: Node, operator: string, by: ExprId): void {
  const reading = peek(x, subject);
  if (reading) x.frame.flow.set(reading.key, x.b.operator(operator, [reading.value, by]), false);
}

const firstArgument = ({ tree }: Context, call: Node): Node => tree.firstNamed(tree.field(call, 'arguments'));

/** `type(a) is B`, and `a.kind == "b"`, which picks from a union by a literal. */
function compare(x: Context, node: Node, holds: boolean): void {
  const { tree } = x;
  const [left = 0, right = 0, third] = tree.children(node);
  const sign = tree.type(tree.next(left));
  const isEqual = holds ? sign === 'is' || sign === '==' : sign === 'is not' || sign === '!=';
  const isUnequal = holds ? sign === '!=' : sign === '==';
  if (third || !(isEqual || isUnequal)) return;
  const tag = x.stringContent(right);
  if (tag && tree.type(left) === 'attribute') {
    const literal = x.b.primitive('string', tree.text(tag));
    const test = x.b.add({ op: 'named', name: x.spelling(left), of: literal });
    refine(x, tree.first(left), isEqual ? Op.Tagged : Op.Untagged, test);
  } else if (isEqual && x.guards.has(left) && x.spelling(tree.first(left)) === 'type') {
    const wanted = peek(x, right);
    if (wanted) refine(x, firstArgument(x, left), Op.Narrow, wanted.value);
  }
}

/** Takes a condition that was already read to be true or false from here on. */
export function assume(x: Context, node: Node, holds: boolean): void {
  const { tree } = x;
  switch (tree.type(node)) {
    case 'parenthesized_expression':
      return assume(x, tree.firstNamed(node), holds);
    case 'not_operator':
      return assume(x, tree.firstNamed(node), !holds);
    case 'comparison_operator':
      return compare(x, node, holds);
    case 'boolean_operator': {
      const operands = tree.children(node);
      if ((tree.type(tree.field(node, 'operator')) === 'and') === holds) {
        for (const operand of operands) assume(x, operand, holds);
      } else {
        const { flow } = x.frame;
        const cases = operands.map((operand) => flow.branch(() => assume(x, operand, holds)));
        // The case in which neither operand decides is ruled out.
        x.join([...cases, { ...flow.branch(), exits: true }]);
      }
      return;
    }
    case 'call': {
      const id = x.guards.get(node);
      const call = x.b.exprs[id ?? 0]!;
      if (call.op !== 'call') return;
      if (x.spelling(tree.first(node)) === 'isinstance' && call.args.length === 2)
        refine(x, firstArgument(x, node), holds ? Op.Narrow : Op.Exclude, call.args[1]!);
      else if (holds) refine(x, firstArgument(x, node), Op.Guard, id!);
    }
  }
}
