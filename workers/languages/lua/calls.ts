// Calls, and those of the standard library whose results come from their arguments.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import { withMetatable } from './assignments.ts';
import type { Context, Word } from './context.ts';
import { expression, fetchesAny, selection } from './expressions.ts';
import { conform } from './tables.ts';
import { testCall } from './testing.ts';
import { LuaCall, Op } from './terms.ts';

/** The functions that libraries of classes make a subclass with. */
const SUBCLASSING = /^(extends?|subclass|inherit|derive|[cC]lass)$/;
const PASSING = /^(assert|vim\.(deepcopy|schedule_wrap))$/;

export function argumentsOf({ tree }: Context, node: Node): Node[] {
  return tree.children(tree.field(node, 'arguments'));
}

/** The callee of a call as it is written, if that is a global or a path from one; else ''. */
export function libraryName(x: Context, node: Node): string {
  const { tree } = x;
  const callee = tree.type(node) === 'function_call' ? tree.field(node, 'name') : 0;
  const text = tree.end(callee) - tree.start(callee) < 30 ? tree.text(callee) : '';
  const [root] = /^\w*/.exec(text)!;
  const local = x.locals.get(root);
  // `local pairs = pairs` changes nothing.
  return !local ? text : local.isAlias && local.path ? local.path + text.slice(root.length) : '';
}

/** Gives what the module returns. */
export function loadModule({ b }: Context, name: Word, flags = 0): ExprId {
  const module = b.add({ op: 'module', specifier: name.text });
  b.site(name, module, 'imports', EdgeFlag.Implicit | flags);
  return b.operator(Op.Required, [module]);
}

/** The module of `pcall(require, 'name')`. */
export function protectedModule(x: Context, node: Node): Word | undefined {
  const [first = 0, second = 0] = libraryName(x, node) === 'pcall' ? argumentsOf(x, node) : [];
  return x.tree.text(first) === 'require' ? x.string(second) : undefined;
}

/** The call that `pcall` makes, whose results follow its own first one. */
export function guardedCall(x: Context, node: Node, value: ExprId): ExprId | undefined {
  const outer = x.b.exprs[value]!;
  if (outer.op !== 'call' || libraryName(x, node) !== 'pcall') return undefined;
  const [callee = NO_EXPR, ...args] = outer.args;
  return x.b.call(callee, args);
}

/** What the class that a call makes inherits from; undefined if the call makes none. */
export function parentsOf(x: Context, node: Node, value: ExprId): ExprId[] | undefined {
  const { exprs } = x.b;
  const [made, name] = [exprs[value]!, x.tree.field(node, 'name')];
  if (made.op !== 'call' || !SUBCLASSING.test((selection(x, name)?.name ?? x.word(name))?.text ?? '')) return undefined;
  const callee = exprs[made.callee]!;
  const receiver = callee.op === 'member' && made.flags & LuaCall.Colon ? [callee.of] : [];
  return [...receiver, ...made.args.filter((each) => exprs[each]!.op !== 'primitive')];
}

function required(x: Context, node: Node, name: Word): ExprId {
  const value = loadModule(x, name);
  // It is a use of the function or the table that the module returns.
  const at = { start: x.tree.end(node), end: x.tree.end(node) };
  x.b.site(at, value, 'references', EdgeFlag.Implicit | EdgeFlag.Passed);
  return value;
}

export function call(x: Context, node: Node): ExprId {
  const { tree, b } = x;
  const [calleeNode, nodes, library] = [tree.field(node, 'name'), argumentsOf(x, node), libraryName(x, node)];
  const [first = 0] = nodes;
  const module = library === 'require' ? x.string(first) : undefined;
  if (module || (library === 'setmetatable' && nodes.length === 2)) {
    b.inert.push(b.rangeOf(calleeNode));
    return module ? required(x, node, module) : withMetatable(x, node);
  }
  if (x.isTest && testCall(x, node, library)) return NO_EXPR;

  const count = b.sites.length;
  const callee = expression(x, calleeNode);
  const last = b.sites.length > count ? b.sites.at(-1)! : undefined;
  const id = b.reserve();
  const isIterated = /^(i?pairs|vim\.spairs)$/.test(library);
  // What makes the value of a top-level variable may well return its argument.
  const isKept =
    x.isTop &&
    tree.type(tree.parent(node)) === 'expression_list' &&
    tree.type(tree.parent(tree.parent(tree.parent(node)))) === 'variable_declaration';
  const args = nodes.map((each, index) => {
    const takesType = /^(table_constructor|function_definition|binary_expression)$/.test(tree.type(each));
    const expected = takesType && callee ? b.add({ op: 'argument', call: id, index }) : NO_EXPR;
    const value = expression(x, each, expected, { isPassed: !isIterated && !isKept });
    if (callee && !isIterated) conform(x, each, () => b.add({ op: 'argument', call: id, index }));
    const isOpen = index === nodes.length - 1 && /^(function_call|vararg_expression)$/.test(tree.type(each));
    return isOpen ? b.add({ op: 'spread', of: value }) : value;
  });
  const flags = tree.type(calleeNode) === 'method_index_expression' ? LuaCall.Colon : 0;
  b.define(id, { op: 'call', callee, args, typeArgs: [], expected: NO_EXPR, flags });
  const isNamed = tree.type(calleeNode) === 'identifier' || selection(x, calleeNode);
  if (last && isNamed) {
    // A local's site names its declaration, and its value may be any that it is given.
    const expr = last.expr === callee ? id : b.call(last.expr, args, flags);
    Object.assign(last, { kind: 'calls', expr, flags: last.flags & ~EdgeFlag.Read });
  }

  if (!first) return callee && id;
  if (PASSING.test(library)) return b.add({ op: 'same', of: args[0]! });
  if (library === 'table.remove') return b.operator(Op.Item, [args[0]!]);
  if (library === 'rawget' || (isIterated && library !== 'ipairs')) fetchesAny(x, first, first, args[0]!);
  return callee && id;
}
