// Patterns: binds their variables, and gives the types, variants and fields in them their sites.
import type { Site } from '../../../server/model/facts.ts';
import { Rule } from '../../../server/model/demand.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { isCapitalised } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
import { path } from './paths.ts';

function bind(x: Context, name: Node, of: ExprId): void {
  x.locals.set(x.name(name), { expr: of === NO_EXPR ? of : x.b.add({ op: 'same', of }) });
}

/** `_` is a token, and takes a position all the same. After `..` the positions are not known. */
function positional(x: Context, node: Node, typeAt: (index: number) => ExprId): void {
  const { tree } = x;
  let index = 0;
  for (let child = tree.next(tree.child(node, '(')); child; child = tree.next(child)) {
    if (tree.type(child) === ',') index++;
    else if (tree.type(child) === 'remaining_field_pattern') index = NaN;
    else if (tree.isNamed(child)) pattern(x, child, Number.isNaN(index) ? NO_EXPR : typeAt(index));
  }
}

function structPattern(x: Context, node: Node, value: ExprId): void {
  const { tree } = x;
  const owner = path(x, tree.field(node, 'type'), Space.Type, 'references');
  const named: ExprId[] = [];
  for (const each of tree.children(node)) {
    if (tree.type(each) !== 'field_pattern') continue;
    const name = tree.field(each, 'name');
    const field = x.operator('field', [owner, value], x.name(name));
    const isShort = tree.type(name) === 'shorthand_field_identifier';
    x.site(name, field, 'accesses-property', EdgeFlag.Read | (isShort ? EdgeFlag.Shorthand : 0));
    if (isShort) bind(x, name, field);
    else pattern(x, tree.field(each, 'pattern'), field);
    named.push(x.b.add({ op: 'named', name: x.name(name), of: field }));
  }
  if (!tree.child(node, 'remaining_field_pattern')) x.demand(node, Rule.Fields, owner, x.b.tuple(named));
}

export function pattern(x: Context, node: Node, value: ExprId): void {
  const { tree } = x;
  switch (tree.type(node)) {
    case 'identifier':
      if (isCapitalised(x.name(node))) path(x, node, Space.Value, 'references');
      else bind(x, node, value);
      return;
    case 'scoped_identifier':
    case 'generic_pattern':
      path(x, node, Space.Value, 'references');
      return;
    case 'tuple_pattern':
      if (!tree.child(node, ',')) return pattern(x, tree.firstNamed(node), value);
      return positional(x, node, (index) => x.operator('field', [NO_EXPR, value], String(index)));
    case 'tuple_struct_pattern': {
      const owner = path(x, tree.field(node, 'type'), Space.Value, 'references');
      const parts: ExprId[] = [];
      for (let each = tree.next(tree.child(node, '(')); each; each = tree.next(each))
        if (tree.type(each) !== ',' && tree.type(each) !== ')') parts.push(NO_EXPR);
      if (!tree.child(node, 'remaining_field_pattern')) x.demand(node, Rule.Count, owner, x.b.tuple(parts));
      return positional(x, node, (index) => x.operator('field', [owner, value], String(index)));
    }
    case 'struct_pattern':
      return structPattern(x, node, value);
    case 'slice_pattern': {
      const item = x.operator('associated', [value], 'Item');
      for (const each of tree.children(node)) {
        const isRest = tree.child(each, 'remaining_field_pattern') && tree.type(each) === 'captured_pattern';
        pattern(x, each, isRest ? value : item);
      }
      return;
    }
    case 'macro_invocation':
    case 'const_block':
      expression(x, node);
      return;
    case 'integer_literal':
    case 'char_literal':
    case 'string_literal':
    case 'boolean_literal':
      return x.demand(node, '==', value, expression(x, node));
    default:
      for (const each of tree.children(node)) pattern(x, each, value);
  }
}

/** The variants that a pattern names at its top, given its sites. What may match anything else is an unknown. */
export function casesIn(x: Context, node: Node, sites: readonly Site[]): ExprId[] {
  const { tree } = x;
  if (/^(or|reference)_pattern$/.test(tree.type(node)) && !tree.child(node, '_'))
    return tree.children(node).flatMap((each) => casesIn(x, each, sites));
  const name = /^(tuple_)?struct_pattern$/.test(tree.type(node)) ? tree.field(node, 'type') : node;
  const { end } = x.range(name);
  return [(tree.type(name).endsWith('identifier') && sites.find((site) => site.end === end)?.expr) || NO_EXPR];
}
