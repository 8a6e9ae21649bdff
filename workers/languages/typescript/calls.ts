// Calls and constructions, and the calls that declare tests.
import { knownInTests } from '../../../server/frameworks/kit/known.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { CallFlag, EdgeFlag } from '../../../server/model/kinds.ts';
import { Loader, TsCallFlag } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import { requiredModule } from './commonjs.ts';
import { expression, inContext } from './expressions.ts';
import { callable, isFunction } from './functions.ts';
import { importedModule } from './modules.ts';
import { typeArguments } from './types.ts';
import type { Context } from './context.ts';

const MODIFIERS =
  /(\.(only|skip|todo|concurrent|sequential|serial|parallel|fails|failing|fixme|each|for|skipIf|runIf))+$/;
const opensCase = knownInTests('typescript', 'cases');
const opensSuite = knownInTests('typescript', 'suites');
const isAssertion = knownInTests('typescript', 'assertions');
const isSkip = knownInTests('typescript', 'skips');
const MAX_CALLEE = 40;

/** The callee as written, if it is short. */
function spelling(x: Context, callee: Node): string {
  const { tree } = x;
  return tree.end(callee) - tree.start(callee) > MAX_CALLEE ? '' : tree.text(callee);
}

const MAX_TITLE = 300;

function titleOf(x: Context, node: Node): string {
  const text = x.tree.text(node);
  const title = x.tree.type(node).endsWith('string') ? text.slice(1, -1).replaceAll(/\\(.)/g, '$1') : text;
  return title.replaceAll(/\s+/g, ' ').slice(0, MAX_TITLE);
}

/** What decides whether a case or a suite runs: `it.skip`, `xit`, `fit`, or an option such as `{ skip: true }`. */
function modifiersOf({ tree }: Context, head: string, args: readonly Node[]): string[] {
  const options = args.flatMap((each) => (tree.type(each) === 'object' ? tree.children(each) : []));
  const keys = options.flatMap((pair) =>
    tree.text(tree.field(pair, 'value')) === 'false' ? [] : tree.text(tree.field(pair, 'key')),
  );
  const words = [...head.replace(/^x\w+/, 'skip').replace(/^f\w+/, 'only').split('.'), ...keys];
  return words.filter((word) => word === 'only' || isSkip(word));
}

/** The callback of a case is the test itself. One that is wrapped or named is read as a part of it. */
function testCase(
  x: Context,
  node: Node,
  args: readonly Node[],
  modifiers: readonly string[],
  expectedAt: (index: number) => () => ExprId,
): ExprId[] {
  const callback = args.findLast((each) => isFunction(x, each));
  const decl = x.declare('test', node, 0, {
    name: titleOf(x, args[0]!),
    nameNode: x.nameRange(args[0]!),
    body: callback ? x.tree.field(callback, 'body') : args[1],
  });
  decl.annotations = [...x.suiteModifiers.flat(), ...modifiers].map((name) => ({ name, argument: '' }));
  decl.discriminator = ` (${x.suites.join(' > ')})`;
  return args.map((each, index) => {
    if (each !== callback) return x.inside(decl, () => inContext(x, each, expectedAt(index)));
    callable(x, callback, decl, { expected: expectedAt(index)() });
    return x.b.declaration(decl.index);
  });
}

/** Whether arguments look like those of a case or a suite: a title, then something to run. */
function isTitled(x: Context, [title = 0, second = 0, third = 0]: readonly Node[]): boolean {
  const { tree } = x;
  if (isFunction(x, second) || isFunction(x, third)) return !isFunction(x, title);
  return x.isString(title) && !third && /^(identifier|call_expression)$/.test(tree.type(second));
}

function readArguments(x: Context, node: Node, callee: Node, id: ExprId): ExprId[] {
  const { tree, b } = x;
  const list = tree.field(node, 'arguments');
  const expectedAt = (index: number) => () => b.add({ op: 'argument', call: id, index });
  if (tree.type(list) === 'template_string') {
    const parts = tree.children(list).filter((part) => tree.type(part) === 'template_substitution');
    return [NO_EXPR, ...parts.map((part, index) => inContext(x, tree.firstNamed(part), expectedAt(index + 1)))];
  }
  const args = tree.children(list);
  const head = isTitled(x, args) ? spelling(x, tree.field(callee, 'function') || callee) : '';
  const name = head.replace(MODIFIERS, '');
  // A function of the file's own may happen to be called `test`.
  if (opensCase(name) && !x.expandable.has(`${x.scope} ${name}`))
    return testCase(x, node, args, modifiersOf(x, head, args), expectedAt);
  const isSuite = opensSuite(name);
  if (isSuite) x.suites.push(titleOf(x, args[0]!));
  if (isSuite) x.suiteModifiers.push(modifiersOf(x, head, args));
  if (isSuite && x.isString(args[0]!)) b.inert.push(b.rangeOf(args[0]!));
  const values = args.map((each, index) => inContext(x, each, expectedAt(index)));
  if (isSuite) x.suites.pop();
  if (isSuite) x.suiteModifiers.pop();
  return values;
}

/** What holds the callee and the type arguments. A repair gives those of a tagged template a call of their own. */
function headOf({ tree }: Context, node: Node): Node {
  const inner = tree.added.size > 0 ? tree.field(node, 'function') : 0;
  return tree.added.has(tree.field(inner, 'arguments')) ? inner : node;
}

function invocation(x: Context, node: Node, calleeNode: Node, expected: ExprId): ExprId {
  const { tree, b } = x;
  const isSuper = tree.type(calleeNode) === 'super';
  const isNew = tree.type(node) === 'new_expression';
  const callee = isSuper ? (x.receiver.base?.value ?? NO_EXPR) : expression(x, calleeNode);
  const site = isSuper ? x.site(calleeNode, callee, 'calls', EdgeFlag.Implicit) : x.finalSite(calleeNode);
  const id = b.reserve();
  if (site) {
    site.expr = id;
    site.kind = isNew ? 'instantiates' : 'calls';
    site.flags &= ~EdgeFlag.Read;
  }
  const typeArgs = typeArguments(x, headOf(x, node));
  const args = readArguments(x, node, calleeNode, id);
  const name = spelling(x, calleeNode);
  if (isAssertion(name)) b.assertion(node);
  if (name.endsWith('.push') || name.endsWith('.unshift'))
    x.values
      .get(name.slice(0, name.lastIndexOf('.')))
      ?.pushed?.push(b.operator('item', [b.add({ op: 'tuple', parts: args })]));
  const flags = (isNew || isSuper ? CallFlag.New : 0) | (x.isJavaScript ? TsCallFlag.Lenient : 0);
  return b.define(id, { op: 'call', callee, args, typeArgs, expected, flags });
}

/** The outermost of the accesses and calls that follow an expression. */
function endOfChain({ tree }: Context, start: Node): Node {
  const continues = (node: Node) =>
    /^(member|call|subscript|non_null)_expression$/.test(tree.type(tree.parent(node))) &&
    tree.first(tree.parent(node)) === node;
  let node = start;
  while (continues(node)) node = tree.parent(node);
  return node;
}

export function call(x: Context, node: Node, expected: ExprId): ExprId {
  const { tree, b } = x;
  const imported = importedModule(x, node, Loader.Import);
  if (imported) return b.operator('import', [imported]);
  const required = requiredModule(x, node);
  if (required) return required;

  const callee = tree.field(headOf(x, node), 'function') || tree.field(node, 'constructor');
  // In `await f<T>(x)` and `!f<T>(x)` the grammar puts the operator inside the callee.
  const kind = tree.type(callee);
  if (kind === 'await_expression') {
    x.awaited.add(endOfChain(x, node));
    return invocation(x, node, tree.firstNamed(callee), NO_EXPR);
  }
  if (kind === 'unary_expression') return invocation(x, node, tree.field(callee, 'argument'), NO_EXPR);
  return invocation(x, node, callee, expected);
}
