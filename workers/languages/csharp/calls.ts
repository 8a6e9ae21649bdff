// Calls, constructions, initializers and lambdas.
import { knownInTests } from '../../../server/frameworks/kit/known.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { CallFlag, EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { ARGUMENTS, INDEXER, INVOKED } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import { baseFlag, expression, given, reference } from './expressions.ts';
import { parameters } from './members.ts';
import { designate, functionBody } from './statements.ts';
import { type } from './types.ts';
import { callAt, methodOf } from './unnamed.ts';
import type { Context } from './context.ts';

const isAssertion = knownInTests('csharp', 'assertions');
const USES_CONTEXT =
  /^(lambda|anonymous_method|implicit_object_creation|collection|declaration|conditional|switch)_expression$/;

function argumentsOf(x: Context, list: Node, call: ExprId): ExprId[] {
  const { tree, b } = x;
  return tree.children(list).map((argument, index) => {
    const isWrapped = tree.type(argument) === 'argument';
    const node = (isWrapped && tree.children(argument).at(-1)) || argument;
    const form = tree.type(node);
    const expected = USES_CONTEXT.test(form) ? b.add({ op: 'argument', call, index }) : NO_EXPR;
    const access = tree.child(argument, 'out')
      ? EdgeFlag.Write
      : EdgeFlag.Read | (tree.child(argument, 'ref') ? EdgeFlag.Write : 0);
    let value = expected;
    if (form === 'declaration_expression') {
      designate(x, node, expected);
      if (tree.type(tree.field(node, 'type')) !== 'implicit_type')
        value = x.values.get(x.nameOf(tree.field(node, 'name')))?.expr ?? value;
    } else {
      const read = expression(x, node, expected, access);
      if (form !== 'implicit_object_creation_expression') value = read;
    }
    const name = isWrapped && tree.field(argument, 'name');
    return name ? b.add({ op: 'named', name: x.nameOf(name), of: value }) : value;
  });
}

function call(x: Context, id: ExprId, callee: ExprId, list: Node, typeArgs: ExprId[] = [], flags = 0): ExprId {
  return x.b.define(id, { op: 'call', callee, args: argumentsOf(x, list, id), typeArgs, expected: NO_EXPR, flags });
}

export function invocation(x: Context, node: Node): ExprId {
  const { tree, b } = x;
  const [callee, list] = [tree.field(node, 'function'), tree.field(node, 'arguments')];
  const length = tree.end(callee) - tree.start(callee);
  if (length === 6 && tree.text(callee) === 'nameof') {
    expression(x, tree.firstNamed(tree.firstNamed(list)), NO_EXPR, 0, Space.Value | Space.Type | Space.Namespace);
    return b.primitive('string');
  }
  const tail = tree.source.slice(tree.end(callee) - Math.min(length, 60), tree.end(callee));
  if (isAssertion(tail)) b.assertion(node);
  const id = b.reserve();
  const named = reference(x, callee, Space.Value | INVOKED | (tree.children(list).length << ARGUMENTS));
  if (named?.identifier) b.site(named.identifier, id, 'calls', baseFlag(x, callee));
  return call(x, id, named ? named.expr : expression(x, callee), list, named?.typeArgs);
}

export function indexing(x: Context, receiver: ExprId, list: Node): ExprId {
  const id = x.b.reserve();
  x.b.site(x.tree.first(list), id, 'calls', EdgeFlag.Implicit | EdgeFlag.Tentative);
  return call(x, id, x.b.member(receiver, INDEXER), list);
}

/** A construction that does not spell the type: `new()`, `base(...)`, `this(...)`. */
export function construct(x: Context, at: Node, instance: ExprId, list: Node): void {
  const id = x.b.reserve();
  x.b.site(at, id, 'instantiates', EdgeFlag.Implicit | EdgeFlag.Tentative);
  call(x, id, x.b.operator('class-of', [instance]), list, [], CallFlag.New);
}

/** `Name = value`, in an initializer or a `with`. */
export function assignKey(x: Context, key: Node, value: Node, instance: ExprId): void {
  const field = x.b.member(instance, x.nameOf(key));
  x.b.site(key, field, 'accesses-property', EdgeFlag.Key | EdgeFlag.Write);
  given(x, value, field);
}

/** The braces of an object, a collection or an array. Gives the values of its items. */
export function initializer(x: Context, node: Node, instance: ExprId): ExprId[] {
  const { tree, b } = x;
  const item = instance && b.operator('item', [instance]);
  const isCollection = instance && /(object_creation|assignment)_expression$/.test(tree.type(tree.parent(node)));
  return tree.children(node).map((child) => {
    const key = tree.type(child) === 'assignment_expression' ? tree.field(child, 'left') : 0;
    const isNested = tree.type(child) === 'initializer_expression' && instance;
    if (!key) {
      const add = (count: number) => methodOf(x, instance, 'Add', count);
      const value = isNested
        ? call(x, b.reserve(), add(tree.children(child).length), child)
        : expression(x, child, item);
      if (isCollection)
        callAt(x, isNested ? tree.first(child) : tree.next(child), 'Add', isNested ? value : b.call(add(1), [value]));
      return value;
    }
    if (tree.type(key) === 'identifier') assignKey(x, key, tree.field(child, 'right'), instance);
    else
      expression(
        x,
        tree.field(child, 'right'),
        tree.type(key) === 'element_binding_expression' ? indexing(x, instance, key) : expression(x, key),
      );
    return NO_EXPR;
  });
}

export function creation(x: Context, node: Node, expected: ExprId): ExprId {
  const { tree, b } = x;
  const [named, list] = [tree.field(node, 'type'), tree.child(node, 'argument_list')];
  const sites = b.sites.length;
  const instance = named ? type(x, named, 'instantiates') : expected;
  const site = b.sites.length > sites ? b.sites.at(-1) : undefined;
  if (site?.kind === 'instantiates')
    site.expr = call(x, b.reserve(), b.operator('class-of', [instance], 'spelled'), list, [], CallFlag.New);
  else construct(x, tree.first(node), instance, list);
  initializer(x, tree.child(node, 'initializer_expression'), instance);
  return b.add({ op: 'same', of: instance });
}

export function lambda(x: Context, node: Node, expected: ExprId): ExprId {
  const { tree, b } = x;
  const decl = x.anonymous('function', node);
  const isAsync = x.modifiers(node).includes('async');
  x.inside(decl, () => {
    decl.params = parameters(
      x,
      tree.child(node, 'implicit_parameter') ? node : tree.field(node, 'parameters'),
      expected,
    );
    const declared = type(x, tree.field(node, 'type'));
    const result = declared || (expected && b.add({ op: 'result-of', of: expected }));
    const body = tree.field(node, 'body') || tree.child(node, 'block');
    const returned = b.operator('first', functionBody(x, body, isAsync ? b.operator('await', [result]) : result));
    decl.type = declared || (isAsync ? x.standard('Task', returned) : returned);
  });
  return b.declaration(decl.index);
}
