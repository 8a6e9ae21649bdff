// Patterns: binds their variables, and gives the types, variants and fields in them their sites.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { isCapitalised } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
import { path } from './paths.ts';

function bind(cx: Context, name: Node, of: ExprId): void {
  cx.locals.set(cx.name(name), { expr: of === NO_EXPR ? of : cx.b.add({ op: 'same', of }) });
}

/** `_` is a token, and takes a position all the same. After `..` the positions are not known. */
function positional(cx: Context, node: Node, typeAt: (index: number) => ExprId): void {
  const { tree } = cx;
  let index = 0;
  for (let child = tree.next(tree.child(node, '(')); child; child = tree.next(child)) {
    if (tree.type(child) === ',') index++;
    else if (tree.type(child) === 'remaining_field_pattern') index = NaN;
    else if (tree.isNamed(child)) pattern(cx, child, Number.isNaN(index) ? NO_EXPR : typeAt(index));
  }
}

function structPattern(cx: Context, node: Node, value: ExprId): void {
  const { tree } = cx;
  const owner = path(cx, tree.field(node, 'type'), Space.Type, 'references');
  for (const each of tree.children(node)) {
    if (tree.type(each) !== 'field_pattern') continue;
    const name = tree.field(each, 'name');
    const field = cx.operator('field', [owner, value], cx.name(name));
    cx.site(name, field, 'accesses-property', EdgeFlag.Read);
    if (tree.type(name) === 'shorthand_field_identifier') bind(cx, name, field);
    else pattern(cx, tree.field(each, 'pattern'), field);
  }
}

export function pattern(cx: Context, node: Node, value: ExprId): void {
  const { tree } = cx;
  switch (tree.type(node)) {
    case 'identifier':
      if (isCapitalised(cx.name(node))) path(cx, node, Space.Value, 'references');
      else bind(cx, node, value);
      return;
    case 'scoped_identifier':
    case 'generic_pattern':
      path(cx, node, Space.Value, 'references');
      return;
    case 'tuple_pattern':
      if (!tree.child(node, ',')) return pattern(cx, tree.firstNamed(node), value);
      return positional(cx, node, (index) => cx.operator('field', [NO_EXPR, value], String(index)));
    case 'tuple_struct_pattern': {
      const owner = path(cx, tree.field(node, 'type'), Space.Value, 'references');
      return positional(cx, node, (index) => cx.operator('field', [owner, value], String(index)));
    }
    case 'struct_pattern':
      return structPattern(cx, node, value);
    case 'slice_pattern': {
      const item = cx.operator('associated', [value], 'Item');
      for (const each of tree.children(node)) {
        const isRest = tree.child(each, 'remaining_field_pattern') && tree.type(each) === 'captured_pattern';
        pattern(cx, each, isRest ? value : item);
      }
      return;
    }
    case 'macro_invocation':
    case 'const_block':
      expression(cx, node);
      return;
    default:
      for (const each of tree.children(node)) pattern(cx, each, value);
  }
}
