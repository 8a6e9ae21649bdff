// Destructuring, in declarations, parameters and assignments.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import { expression } from './expressions.ts';
import type { Context } from './context.ts';

/** Gives a value to one name of a pattern. */
export type Binder = (x: Context, name: Node, value: ExprId) => void;

export const bindLocal: Binder = (x, name, value) => {
  x.values.set(x.tree.text(name), { expr: x.b.add({ op: 'same', of: value }) });
};

/** The identifiers that a pattern declares. */
export function namesIn(x: Context, pattern: Node): Node[] {
  const { tree } = x;
  switch (tree.type(pattern)) {
    case 'identifier':
    case 'shorthand_property_identifier_pattern':
      return [pattern];
    case 'pair_pattern':
      return namesIn(x, tree.field(pattern, 'value'));
    case 'assignment_pattern':
    case 'object_assignment_pattern':
      return namesIn(x, tree.field(pattern, 'left'));
    default:
      return tree.children(pattern).flatMap((child) => namesIn(x, child));
  }
}

function property(x: Context, key: Node, of: ExprId): ExprId {
  const { tree, b } = x;
  if (tree.type(key) === 'computed_property_name')
    return b.operator('index', [of, expression(x, tree.firstNamed(key))]);
  const expr = b.member(of, x.nameOf(key));
  x.site(key, expr, 'accesses-property', EdgeFlag.Read);
  return expr;
}

const withDefault = (x: Context, value: ExprId, fallback: Node): ExprId =>
  x.b.operator('default', [value, expression(x, fallback, value)]);

function destructureObject(x: Context, pattern: Node, value: ExprId, bind: Binder): void {
  const { tree } = x;
  for (const node of tree.children(pattern)) {
    const kind = tree.type(node);
    if (kind === 'shorthand_property_identifier_pattern') bind(x, node, property(x, node, value));
    else if (kind === 'rest_pattern') destructure(x, tree.firstNamed(node), value, bind);
    else if (kind === 'pair_pattern') {
      destructure(x, tree.field(node, 'value'), property(x, tree.field(node, 'key'), value), bind);
    } else if (kind === 'object_assignment_pattern') {
      const name = tree.field(node, 'left');
      bind(x, name, withDefault(x, property(x, name, value), tree.field(node, 'right')));
    }
  }
}

function destructureArray(x: Context, pattern: Node, value: ExprId, bind: Binder): void {
  const { tree, b } = x;
  let index = 0;
  for (let node = tree.first(pattern); node; node = tree.next(node)) {
    if (tree.type(node) === ',') index++;
    else if (tree.type(node) === 'rest_pattern') {
      destructure(x, tree.firstNamed(node), b.operator('slice', [value], String(index)), bind);
    } else if (tree.isNamed(node)) destructure(x, node, b.operator('item', [value], String(index)), bind);
  }
}

export function destructure(x: Context, pattern: Node, value: ExprId, bind: Binder): void {
  const { tree } = x;
  switch (tree.type(pattern)) {
    case '':
      return;
    case 'object_pattern':
      return destructureObject(x, pattern, value, bind);
    case 'array_pattern':
      return destructureArray(x, pattern, value, bind);
    case 'assignment_pattern': {
      const fallback = withDefault(x, value, tree.field(pattern, 'right'));
      return destructure(x, tree.field(pattern, 'left'), value === NO_EXPR ? value : fallback, bind);
    }
    default:
      bind(x, pattern, value);
  }
}
