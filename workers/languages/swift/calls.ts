// Arguments and closures.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context, Sink } from './context.ts';
import { expression, valueNamed } from './expressions.ts';
import { body } from './statements.ts';
import { Hint, Operator, Shape, SwiftCall, TRAILING } from './terms.ts';
import { annotated } from './types.ts';

/** An argument. One with no value only names a label, as in `f(a:b:)`. */
export interface Written {
  label: Node;
  value: Node;
  isTrailing: boolean;
}

/** Adds the arguments in a call's suffix. */
export function argumentsIn({ tree }: Context, suffix: Node, found: Written[]): void {
  let label = 0;
  if (tree.type(suffix) === 'tuple_expression') {
    for (let part = tree.first(suffix); part; part = tree.next(part)) {
      if (tree.fieldName(part) === 'value') found.push({ label, value: part, isTrailing: false });
      if (tree.type(part) !== ':') label = tree.fieldName(part) === 'name' ? part : 0;
    }
    return;
  }
  for (let part = tree.firstNamed(suffix); part; part = tree.nextNamed(part)) {
    const type = tree.type(part);
    if (type === 'lambda_literal') found.push({ label, value: part, isTrailing: true });
    else if (type !== 'value_arguments') label = part;
    else {
      for (let each = tree.firstNamed(part); each; each = tree.nextNamed(each)) {
        const value = tree.field(each, 'value');
        if (value) found.push({ label: tree.field(each, 'name'), value, isTrailing: false });
        else for (const name of tree.children(each)) found.push({ label: name, value: 0, isTrailing: false });
      }
    }
  }
}

/** Reads the arguments of a call whose id was reserved. With `setsProperties`, a label may name one. */
export function finishCall(
  x: Context,
  call: ExprId,
  callee: ExprId,
  written: readonly Written[],
  expected: ExprId,
  flags = 0,
  typeArgs: ExprId[] = [],
  setsProperties = false,
): ExprId {
  const { b } = x;
  const { leanings, hint } = x;
  const args: ExprId[] = [];
  for (const { label, value, isTrailing } of written) {
    const name = label ? x.text(label) : isTrailing ? TRAILING : '_';
    if (label && setsProperties)
      x.site(label, x.of(Operator.Label, call, name), 'accesses-property', EdgeFlag.Key | EdgeFlag.Write);
    else if (label) b.inert.push(x.rangeOf(label));
    if (!value) flags |= SwiftCall.Reference;
    x.leanings = 0;
    let id = value ? expression(x, value, b.add({ op: 'argument', call, index: args.length })) : NO_EXPR;
    const stated = x.statedResults.get(id);
    if (x.leanings > 0) id = b.operator(Operator.Leaning, stated ? [id, stated] : [id], x.hint);
    args.push(name === '_' ? id : b.add({ op: 'named', name, of: id }));
  }
  x.leanings = leanings;
  x.hint = hint;
  return b.define(call, {
    op: 'call',
    callee,
    args,
    typeArgs,
    expected: x.isUnsettled(expected) ? NO_EXPR : expected,
    flags,
  });
}

function captures(x: Context, list: Node): void {
  const { tree } = x;
  for (const item of tree.children(list)) {
    const [name, value] = [tree.field(item, 'name'), tree.field(item, 'value')];
    // What is captured under its own name is still that inside.
    if (value) x.declareLocal(name, expression(x, value));
    else valueNamed(x, name);
  }
}

/** Its type is a function type. A closure is no declaration, so its code belongs to the symbol around it. */
export function closure(x: Context, node: Node, expected: ExprId): ExprId {
  const { b, tree } = x;
  const head = tree.child(node, 'lambda_function_type');
  const shorthands: ExprId[] = [];
  const returns: Sink = { expected: NO_EXPR, values: [] };
  let parameters = shorthands;
  let result = NO_EXPR;
  const given = (index: number, count: number) => x.of(Operator.Parameter, expected, `${index}/${count}`);
  x.within(
    () => {
      captures(x, tree.child(node, 'capture_list'));
      if (head) {
        const written = tree.children(tree.child(head, 'lambda_function_type_parameters'));
        parameters = written.map((each, index) => {
          const type = annotated(x, each) || given(index, written.length);
          // The projection of a wrapper binds the plain name too.
          const name = tree.text(tree.field(each, 'name') || each);
          x.declareLocal(tree.field(each, 'name') || each, type);
          if (name[0] === '$') x.declareLocal(name.slice(1), NO_EXPR);
          return type;
        });
        result = annotated(x, head);
      }
      returns.expected = result || x.of(Operator.Result, expected);
      body(x, node, returns);
    },
    { returns, shorthands: head ? x.place.shorthands : shorthands },
  );
  shorthands.forEach((id, index) => b.define(id, { op: 'same', of: given(index, shorthands.length) }));
  x.lean(Hint.Closure + (head || shorthands.length > 0 ? parameters.length : ''));
  const type = b.applied(
    Shape.Function,
    result || x.either(returns.values),
    ...Array.from(parameters, (id) => id ?? NO_EXPR),
  );
  if (result) x.statedResults.set(type, result);
  return type;
}
