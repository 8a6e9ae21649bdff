// Parameters, and the blocks that calls are given. What `self` is in a block depends on who runs it.
import { words } from '../../../server/model/collections.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { ParameterFlag } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Call, Context, Frame } from './context.ts';
import { lastNameAt, openBlock } from './definitions.ts';
import { expression } from './expressions.ts';
import { ITERATORS, MAPPER, Op, RbParameter, Side } from './terms.ts';

const FLAGS: Record<string, number> = {
  optional_parameter: ParameterFlag.Optional,
  splat_parameter: ParameterFlag.Rest,
  forward_parameter: ParameterFlag.Rest,
  hash_splat_parameter: ParameterFlag.Rest | RbParameter.Keyword,
  keyword_parameter: RbParameter.Keyword,
};

/** These run their block with the `self` that it was written with. */
const PLAIN = words(`tap then yield_self times upto downto step loop each_pair each_key each_value each_line each_char
  each_slice each_cons each_index with_index with_object inject reduce zip sort gsub gsub! sub sub! scan fetch open
  transform_values transform_keys synchronize catch chdir glob silence_warnings transaction respond_to html json js
  xml csv any expect`);

/** Declares the locals of a list of parameters. `given` are the values of those at each position. */
export function parameters(x: Context, list: Node, given: readonly ExprId[] = []): ExprId[] {
  const { tree, b, locals } = x;
  return tree.children(list).flatMap((node, index) => {
    const type = tree.type(node);
    const name = tree.text(type === 'identifier' ? node : tree.field(node, 'name'));
    if (type === 'destructured_parameter') parameters(x, node);
    else if (name) locals.declare(name, type === 'identifier' ? (given[index] ?? NO_EXPR) : NO_EXPR);
    const value = tree.field(node, 'value');
    expression(x, value);
    if (type === 'block_parameter' || type === 'hash_splat_nil') return [];
    return b.parameter(name, NO_EXPR, (FLAGS[type] ?? 0) | (value ? ParameterFlag.Optional : 0));
  });
}

/** Walks a block or a lambda, and gives its value and its parameters. */
export function block(
  x: Context,
  node: Node,
  frame: Frame,
  given: readonly ExprId[] = [],
): { value: ExprId; params: ExprId[] } {
  const { tree } = x;
  const list = tree.field(node, 'parameters');
  const body = tree.field(tree.type(node) === 'lambda' ? tree.field(node, 'body') : node, 'body');
  const found = { value: NO_EXPR, params: [] as ExprId[] };
  x.taken.add(node);
  x.within(frame, () =>
    x.locals.closure(() => {
      found.params = parameters(x, list, given);
      if (
        !list &&
        /\b(_\d|it)\b/.test(tree.slice(tree.start(body), Math.min(tree.end(body), tree.start(body) + 400)))
      ) {
        // `it` is a method wherever it has arguments, and those are no identifiers.
        for (const name of ['_1', 'it'])
          if (name === '_1' || !frame.isBody) x.locals.declare(name, given[0] ?? NO_EXPR);
        x.locals.declare('_2', NO_EXPR);
      }
      found.value = body ? expression(x, body) : x.nil;
    }),
  );
  return found;
}

/** A lambda, `proc { }` or `lambda { }`, as the node that `block` takes; else 0. */
export function lambdaAt({ tree }: Context, node: Node): Node {
  if (tree.type(node) === 'lambda') return node;
  const isProc =
    tree.type(node) === 'call' &&
    /^(lambda|proc|Proc\.new)$/.test(tree.slice(tree.start(node), tree.end(tree.field(node, 'method'))));
  return isProc ? tree.field(node, 'block') : 0;
}

/** Walks the lambdas among some arguments, which a macro runs in a frame of its choice. */
export function lambdas(x: Context, nodes: readonly Node[], frame: Frame): void {
  for (const node of nodes) {
    const body = lambdaAt(x, node);
    if (!body) continue;
    if (body !== node) x.b.inert.push({ start: x.tree.start(node), end: x.tree.start(body) });
    block(x, body, frame);
    x.taken.add(node);
  }
}

function frameOf(x: Context, { name, receiverNode, node }: Call, receiver: ExprId, callee: ExprId): Frame {
  const { frame, b, tree } = x;
  if (ITERATORS.has(name) || PLAIN.has(name) || (name.startsWith('assert') && !receiverNode)) return frame;
  if (x.dialect === 'routes') return { ...frame, self: b.primitive(MAPPER), selfSide: undefined, isBody: false };
  const elsewhere = { ...frame, self: x.unknownSelf, selfSide: undefined, isBody: false };
  if (/^(class|module)_(eval|exec)$/.test(name)) {
    if (receiver === x.selfOf(frame.owner, Side.Includer))
      return x.bodyOf(frame.lexical, frame.owner, Side.Instance, Side.Includer);
    if (receiver === frame.self && frame.isBody) return frame;
    const isNamed = lastNameAt(x, receiverNode) !== '';
    return x.bodyOf(
      frame.lexical,
      openBlock(x, node, isNamed ? receiver : NO_EXPR, isNamed ? tree.text(receiverNode) : ''),
    );
  }
  if (/^instance_(eval|exec)$/.test(name)) return { ...elsewhere, self: b.operator(Op.Sent, [receiver]) };
  // Outside a method, a block is most often for a language of some library's own.
  if (frame.isBody || !frame.selfSide || /^define_(singleton_)?method$|^draw$/.test(name)) return elsewhere;
  return { ...frame, self: b.operator(Op.BlockSelf, [frame.self, callee]) };
}

/** Walks the block of a call that is no macro, and gives its value. */
export function callBlock(x: Context, call: Call, receiver: ExprId, callee: ExprId): ExprId {
  const { name } = call;
  const count = x.tree.children(x.tree.field(call.block, 'parameters')).length;
  const item = () => (receiver === NO_EXPR || !call.receiverNode ? NO_EXPR : x.b.operator(Op.Item, [receiver]));
  let given: ExprId[] = [];
  if (name === 'tap' || name === 'then') given = count < 2 ? [receiver] : [];
  else if (name === 'inject' || name === 'reduce') given = [NO_EXPR, item()];
  else if (ITERATORS.has(name) && (count < 2 || name.startsWith('each_with'))) given = [item()];
  return block(x, call.block, frameOf(x, call, receiver, callee), given).value;
}
