// What variables hold: assignments, and what conditions say of them.
import { append } from '../../../server/model/collections.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import { Op } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context, Test } from './context.ts';
import { expression, isProperty, property } from './expressions.ts';

const held = (x: Context, name: string): ExprId | undefined =>
  x.flow.get(name) ?? (name === 'this' ? x.place.inClass?.self : undefined);

/** In a loop, one that is still empty has what a later line of an earlier round gave it. */
export function variable(x: Context, name: string): ExprId {
  const value = held(x, name);
  const { carried } = x.place.frame;
  if (!carried || !(value === undefined || value === x.nothing || value === x.emptyArray)) return value ?? NO_EXPR;
  if (!carried.has(name)) carried.set(name, { id: x.b.reserve(), values: [] });
  return carried.get(name)!.id;
}

export function setVariable(x: Context, name: string, value: ExprId): void {
  const { flow, versions, carried } = x.place.frame;
  flow.set(name, value, true);
  versions.set(name, (versions.get(name) ?? 0) + 1);
  carried?.get(name)?.values.push(value);
}

/** Runs the body of a loop, any number of times. */
export function looping(x: Context, visit: () => void): void {
  const { frame } = x.place;
  const { flow } = frame;
  const carried = frame.carried ? undefined : (frame.carried = new Map<string, { id: ExprId; values: ExprId[] }>());
  const branches = [flow.branch()];
  const exits = flow.collectExits(() => branches.push({ ...flow.branch(visit), exits: false }));
  flow.join([...branches, ...exits], x.union);
  if (!carried) return;
  frame.carried = undefined;
  for (const { id, values } of carried.values())
    if (values.length > 0) x.b.define(id, { op: 'same', of: x.union(values) });
}

const MAX_PATH = 120;

/** The key under which a variable, or a path such as `$a->b()[0]`, is narrowed. '' for anything else. */
export function keyOf(x: Context, node: Node): string {
  const { tree } = x;
  const type = tree.type(node);
  if (type === 'variable_name') return x.text(x.nameOf(node));
  if (type === 'parenthesized_expression' || type === 'assignment_expression') return keyOf(x, tree.firstNamed(node));
  if (tree.end(node) - tree.start(node) > MAX_PATH) return '';
  const text = x.text(node);
  const root = /^\$(\w+)/.exec(text)?.[1];
  return root ? `${text}#${x.place.frame.versions.get(root) ?? 0}` : '';
}

/** The value of a path, or what a condition has made of it. */
export const narrowedPath = (x: Context, node: Node, value: ExprId): ExprId =>
  (x.place.frame.hasNarrowedPaths && x.flow.get(keyOf(x, node))) || value;

export function applyTests(x: Context, tests: readonly Test[]): void {
  for (const { key, value, classes, holds } of tests) {
    x.place.frame.hasNarrowedPaths ||= key[0] === '$';
    x.flow.set(key, x.b.operator(holds ? Op.Narrow : Op.Exclude, [x.flow.get(key) ?? value, classes]), false);
  }
}

/** Goes on where a condition that has been read is true, or false. */
export const assume = (x: Context, condition: Node, isTrue: boolean): void =>
  applyTests(x, x.tests.get(condition)?.[isTrue ? 0 : 1] ?? []);

/** Records that a condition tests whether `subject` is an instance. */
export function testsInstance(x: Context, condition: Node, subject: Node, value: ExprId, classes: ExprId): void {
  const key = keyOf(x, subject);
  if (key) x.tests.set(condition, [[{ key, value, classes, holds: true }], [{ key, value, classes, holds: false }]]);
}

/** What is known if at least one of two lists holds. */
export function eitherOf(x: Context, first: readonly Test[], second: readonly Test[]): Test[] {
  return first.flatMap((test) => {
    const other = test.holds && second.find(({ key, holds }) => holds && key === test.key);
    return other ? { ...test, classes: x.union([test.classes, other.classes]) } : [];
  });
}

function destructure(x: Context, list: Node, value: ExprId): void {
  const { b, tree } = x;
  let [position, key] = [0, NO_EXPR];
  for (let each = tree.first(list); each; each = tree.next(each)) {
    if (tree.type(each) === ',') [position, key] = [position + 1, NO_EXPR];
    else if (tree.type(tree.next(each)) === '=>') key = expression(x, each);
    else if (tree.isNamed(each))
      assign(x, each, b.operator(Op.Index, [value, key || b.primitive('int', `${position}`)]));
  }
}

function noteProperty(x: Context, node: Node, value: ExprId): void {
  const { tree } = x;
  const { inClass } = x.place;
  if (inClass && /^(\$this|self|static)$/.test(x.text(tree.first(node))))
    append(inClass.assigned, x.text(tree.field(node, 'name')).replace('$', ''), value);
}

/** `$a[key] = value`, where `$a` may be an element too. */
function put(x: Context, target: Node, value: ExprId): void {
  const { b, tree } = x;
  const array = tree.firstNamed(target);
  const key = expression(x, tree.nextNamed(array));
  const after = (before: ExprId) => b.operator(Op.Put, [before, key, value]);
  if (tree.type(array) === 'variable_name') {
    const name = x.text(x.nameOf(array));
    if (name !== 'this') setVariable(x, name, after(held(x, name) ?? x.emptyArray));
  } else if (tree.type(array) === 'subscript_expression') put(x, array, after(x.emptyArray));
  else if (isProperty(tree.type(array))) {
    property(x, array, EdgeFlag.Read | EdgeFlag.Write);
    noteProperty(x, array, after(x.emptyArray));
  } else expression(x, array);
}

/** Returns the property that is assigned, if it is one. */
export function assign(x: Context, target: Node, value: ExprId, flags = 0): ExprId {
  const { tree } = x;
  const type = tree.type(target);
  if (type === 'variable_name' || (type === 'by_ref' && tree.type(tree.firstNamed(target)) === 'variable_name'))
    setVariable(x, x.text(x.nameOf(target)), value);
  else if (type === 'list_literal') destructure(x, target, value);
  else if (type === 'subscript_expression') put(x, target, value);
  else if (isProperty(type)) {
    const member = property(x, target, EdgeFlag.Write | flags);
    noteProperty(x, target, value);
    if (narrowedPath(x, target, member) !== member) x.flow.set(keyOf(x, target), member, false);
    return member;
  } else expression(x, target);
  return NO_EXPR;
}
