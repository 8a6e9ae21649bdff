// Calls: by name, by `super`, by an operator, and by `send` and its relatives.
import { words } from '../../../server/model/collections.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import { callBlock } from './blocks.ts';
import type { Call, Context } from './context.ts';
import { constant, expression } from './expressions.ts';
import { macro } from './macros.ts';
import { attributeKeys, table } from './rails.ts';
import { reflection } from './reflection.ts';
import { requirement } from './requires.ts';
import { noteUrlCall } from './sketch.ts';
import { isAssertion, testCall, testMacro } from './testing.ts';
import { Op, RbFlag } from './terms.ts';

/** What these give does not depend on their receiver. */
const CONVERSIONS: Record<string, string> = {
  to_s: 'String',
  to_i: 'Integer',
  to_f: 'Float',
  to_sym: 'Symbol',
  inspect: 'String',
};
const REBINDING = words('instance_eval instance_exec class_eval class_exec module_eval module_exec define_method');
const WRAPPING = words('read_attribute write_attribute _read_attribute attributes association');

export function callOf({ tree }: Context, node: Node): Call {
  const call: Call = { node, name: 'call', at: 0, receiverNode: 0, args: [], pairs: [], block: 0 };
  for (let child = tree.firstNamed(node); child; child = tree.nextNamed(child)) {
    const field = tree.fieldName(child);
    if (field === 'method') [call.at, call.name] = [child, tree.text(child)];
    else if (field === 'receiver') call.receiverNode = child;
    else if (field === 'block') call.block = child;
    else if (field === 'arguments') {
      for (const each of tree.children(child)) {
        const type = tree.type(each);
        if (type === 'block_argument') call.block = each;
        else if (type !== 'heredoc_body') (type === 'pair' ? call.pairs : call.args).push(each);
      }
    }
  }
  return call;
}

export const receiverOf = (x: Context, node: Node, name: string): ExprId =>
  node ? constant(x, node, name === 'new' ? 'instantiates' : 'references') : x.frame.self;

/** A keyword that is no symbol is named ''. So are those of a `**` argument, which is a spread too. */
function argumentsOf(x: Context, { args, pairs }: Call): ExprId[] {
  const { tree, b } = x;
  const values = args.map((node) => {
    const of = expression(x, node);
    return tree.type(node).endsWith('_argument') ? b.add({ op: 'spread', of }) : of;
  });
  for (const pair of pairs) {
    const key = tree.field(pair, 'key');
    const name = tree.type(key) === 'string' && !tree.child(pair, ':') ? '' : (x.word(key)?.text ?? '');
    values.push(b.add({ op: 'named', name, of: expression(x, pair) }));
  }
  return values;
}

/** `&:name` calls a method of each item. Gives what that returns. */
function blockArgument(x: Context, { block, name }: Call, receiver: ExprId): ExprId {
  const { tree, b, frame } = x;
  const value = tree.firstNamed(block);
  const word = tree.type(value) === 'simple_symbol' ? x.word(value) : undefined;
  if (!word) {
    if (frame.method && REBINDING.has(name)) frame.method.decl.flags |= RbFlag.Rebinds;
    expression(x, value);
    return NO_EXPR;
  }
  const item =
    receiver === NO_EXPR || name === 'inject' || name === 'reduce' ? NO_EXPR : b.operator(Op.Item, [receiver]);
  return b.call(x.mention(word, item, 'calls'));
}

function blockOf(x: Context, call: Call, receiver: ExprId, callee: ExprId): ExprId {
  if (!call.block || x.taken.has(call.block)) return NO_EXPR;
  return x.tree.type(call.block) === 'block_argument'
    ? blockArgument(x, call, receiver)
    : callBlock(x, call, receiver, callee);
}

/** A word with no receiver, no arguments and no block. */
export function bareCall(x: Context, node: Node, name: string): ExprId {
  return send(x, { node, name, at: node, receiverNode: 0, args: [], pairs: [], block: 0 });
}

/** Without parentheses it passes on the method's own arguments, whose number is not checked. */
export function superCall(x: Context, at: Node, args: ExprId[] | undefined): ExprId {
  const { b, frame } = x;
  const decl = frame.method?.decl;
  if (!decl) return NO_EXPR;
  decl.flags |= RbFlag.Wraps;
  const callee = b.operator(Op.Super, [b.declaration(decl.index)], decl.name);
  const expr = b.call(callee, args ?? [b.add({ op: 'spread', of: NO_EXPR })]);
  b.site(at, expr, 'calls', EdgeFlag.Implicit | EdgeFlag.NamesBase).name = decl.name;
  return expr;
}

/** Most operators are those of the library's classes, so only a receiver that may be known makes a site. */
export function operatorCall(x: Context, at: Node, name: string, receiver: ExprId, args: ExprId[]): ExprId {
  const { b } = x;
  if (receiver === NO_EXPR || b.exprs[receiver]!.op === 'primitive') return NO_EXPR;
  const expr = b.call(b.member(receiver, name === '!=' ? '==' : name), args);
  b.site(at, expr, 'calls', EdgeFlag.Implicit | EdgeFlag.Passed).name = name;
  return expr;
}

function send(x: Context, call: Call): ExprId {
  const { b, frame } = x;
  const { name, at, receiverNode } = call;
  const receiver = receiverOf(x, receiverNode, name);
  const special =
    testMacro(x, call) ??
    macro(x, call, receiver) ??
    requirement(x, call) ??
    reflection(x, call, receiver) ??
    testCall(x, call);
  if (call.pairs.length > 0 && receiver !== NO_EXPR) attributeKeys(x, call, receiver);
  noteUrlCall(x, call);
  const callee = b.member(receiver, name);
  const args = argumentsOf(x, call);
  const expr = receiver === NO_EXPR ? callee : b.call(callee, args);
  const site = b.site(at || x.tree.field(call.node, 'arguments'), expr, 'calls');
  // `handler.(event)`
  if (!at) Object.assign(site, { end: site.start + 1, name, flags: EdgeFlag.Implicit });
  const given = blockOf(x, call, receiver, callee);
  if (x.dialect === 'test' && isAssertion(name)) b.assertion(at);
  if (frame.method && !receiverNode && WRAPPING.has(name)) frame.method.decl.flags |= RbFlag.Wraps;

  if (special) return special;
  if (!receiverNode && (name === 'raise' || name === 'fail')) {
    x.locals.flow.exits = true;
    return x.never;
  }
  if (Object.hasOwn(CONVERSIONS, name)) return b.primitive(CONVERSIONS[name]!);
  if (receiver === NO_EXPR) return NO_EXPR;
  return call.block && /^(map|collect|filter_map)$/.test(name) ? b.operator(Op.Mapped, [receiver, given]) : expr;
}

export function call(x: Context, node: Node): ExprId {
  const parts = callOf(x, node);
  if (x.dialect === 'schema' && table(x, parts)) return NO_EXPR;
  if (x.tree.type(parts.at) !== 'super') return send(x, parts);
  const args = argumentsOf(x, parts);
  const expr = superCall(x, parts.at, x.tree.field(node, 'arguments') ? args : undefined);
  blockOf(x, parts, NO_EXPR, NO_EXPR);
  return expr;
}
