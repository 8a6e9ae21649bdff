// Calls, construction, lambdas and callable references.
import { knownInTests } from '../../../server/frameworks/kit/known.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { CallFlag, DeclFlag, EdgeFlag, ParameterFlag, type EdgeKind } from '../../../server/model/kinds.ts';
import { Meaning } from '../java/terms.ts';
import { isAssertion } from '../java/testing.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context, Sink } from './context.ts';
import { common, expression } from './expressions.ts';
import { callable } from './members.ts';
import { annotationsIn } from './modifiers.ts';
import { bindVariables, lastOf } from './statements.ts';
import { KotlinField, KotlinFlag, Operator } from './terms.ts';
import { typeArguments, typeIn, typeOf, userType, type Named } from './types.ts';

export const keywordOf = ({ tree }: Context, argument: Node): Node =>
  tree.type(argument) === 'value_argument' && tree.child(argument, '=') ? tree.first(argument) : 0;

const isReference = ({ tree }: Context, node: Node): boolean =>
  tree.type(node) === 'callable_reference' ||
  (tree.type(node) === 'navigation_expression' && tree.child(node, '::') !== 0);

/** Whether its type can depend on what is expected of it. Of calls, only such as `compareBy { it.name }` are taken to. */
function isContextual(x: Context, node: Node): boolean {
  const { tree } = x;
  switch (tree.type(node)) {
    case 'lambda_literal':
    case 'annotated_lambda':
    case 'labeled_expression':
    case 'anonymous_function':
      return true;
    case 'call_expression':
      return (
        tree.type(tree.first(node)) === 'identifier' &&
        /^(compareBy|[A-Z])/.test(tree.text(tree.first(node))) &&
        argumentsIn(x, node).some((each) =>
          isContextual(x, tree.type(each) === 'value_argument' ? tree.children(each).at(-1)! : each),
        )
      );
    default:
      return isReference(x, node);
  }
}

function argumentsIn({ tree }: Context, call: Node): Node[] {
  const lambda = tree.child(call, 'annotated_lambda');
  return [...tree.children(tree.child(call, 'value_arguments')), ...(lambda ? [lambda] : [])];
}

export interface Invocation {
  callee: ExprId;
  /** Arguments, a lambda after them, or plain expressions. */
  nodes: readonly Node[];
  /** By which a lambda is named. */
  label?: string;
  typeArgs?: ExprId[];
  expected?: ExprId;
  flags?: number;
  /** The suffixes that belong to the one argument of an infix call. */
  hung?: readonly Node[];
}

export function invoke(
  x: Context,
  { callee, nodes, label = '', typeArgs = [], expected = NO_EXPR, flags = 0, hung }: Invocation,
): ExprId {
  const { b, tree } = x;
  const call = b.reserve();
  const args = nodes.map((each, index) => {
    const node = tree.type(each) === 'value_argument' ? tree.children(each).at(-1)! : each;
    const wanted = isContextual(x, node) ? b.add({ op: 'argument', call, index }) : NO_EXPR;
    const isSpread = tree.type(node) === 'spread_expression' || (node !== each && tree.child(each, '*'));
    const isLambda = /_lambda$|^lambda_l/.test(tree.type(node)) && !hung?.length;
    const value = isLambda ? lambda(x, node, wanted, label) : expression(x, node, wanted, hung);
    const keyword = keywordOf(x, each);
    if (!keyword) return isSpread ? b.add({ op: 'spread', of: value }) : value;
    x.site(keyword, b.operator(Operator.Keyword, [call], x.text(keyword)), 'accesses-property', EdgeFlag.Write);
    return b.add({ op: 'named', name: x.text(keyword), of: value });
  });
  if (tree.type(nodes.at(-1) ?? 0) === 'annotated_lambda') flags |= CallFlag.Trailing;
  return b.define(call, { op: 'call', callee, args, typeArgs, expected, flags });
}

/** A supertype or an annotation with its arguments. */
export function construction(x: Context, type: Node | Named, list: Node, kind: EdgeKind): void {
  const nodes = x.tree.children(list);
  if (typeof type === 'number' && x.tree.type(type) !== 'user_type') {
    typeOf(x, type);
    return void invoke(x, { callee: NO_EXPR, nodes });
  }
  const named = typeof type === 'number' ? userType(x, type) : type;
  const callee = x.b.operator(Operator.Constructed, [named.type, named.name]);
  x.site(named.at, list ? invoke(x, { callee, nodes, flags: CallFlag.New }) : named.name, kind);
}

/** An enum's entry, or the call of one constructor by another. */
export function unnamedConstruction(x: Context, at: number, name: string, type: ExprId, list: Node): void {
  const callee = x.b.operator(Operator.Constructed, [type]);
  const call = invoke(x, { callee, nodes: x.tree.children(list), flags: CallFlag.New });
  const site = x.b.site({ start: at, end: at }, call, 'calls', EdgeFlag.Implicit);
  Object.assign(site, { name, owner: x.place.owner });
}

const isMatcher = knownInTests('kotlin', 'assertions');

const THROWING = /^(error|TODO|fail)$/;
const VOUCHING = /^(require|check|assertTrue)$/;

/** What the standard library's contracts say about the code after a call. */
function afterContract(x: Context, name: string, id: ExprId): void {
  const call = x.b.exprs[id]!;
  if (call.op !== 'call') return;
  const [first = NO_EXPR] = call.args;
  const path = x.paths.get(first);
  if (THROWING.test(name)) x.exits.add(id);
  else if (VOUCHING.test(name)) x.assume(x.tests.get(first)?.yes);
  else if (name === 'assertIs' && path && call.typeArgs[0]) x.assume([[path, first, call.typeArgs[0]]]);
}

export interface Callee {
  /** Absent for a plain name. */
  receiver?: ExprId;
  name: Node;
  /** The call. */
  whole: Node;
  isSuper?: boolean;
}

/** The call of a name. `nodes` are its arguments. */
export function namedCall(
  x: Context,
  { receiver, name, whole, isSuper }: Callee,
  rest: Omit<Invocation, 'callee'>,
): ExprId {
  const { b } = x;
  const label = x.text(name);
  const local = x.locals.get(label);
  const meant = receiver === undefined ? x.name(label, Meaning.Method) : x.member(receiver, label, Meaning.Method);
  const value = local && (local.property ?? x.stable(local.value, x.paths.get(local.value)));
  const call = invoke(x, {
    ...rest,
    label,
    callee: value ? b.operator(Operator.Invoked, [value, meant, x.name('this', Meaning.Variable)]) : meant,
  });
  x.site(name, call, 'calls', isSuper ? EdgeFlag.NamesBase : 0);
  if (isAssertion(label) || isMatcher(label)) b.assertion(whole);
  if (receiver === undefined) afterContract(x, label, call);
  return call;
}

/** `nodes` are one call, or one and the lambda after it, which the grammar may take for a second. */
export function invocationOf(x: Context, nodes: readonly Node[], expected: ExprId): Omit<Invocation, 'callee'> {
  const typeArgs = typeArguments(x, x.tree.child(nodes[0]!, 'type_arguments'));
  return { nodes: nodes.flatMap((each) => argumentsIn(x, each)), typeArgs, expected };
}

export function lambda(x: Context, written: Node, expected: ExprId, label = ''): ExprId {
  const { b, tree } = x;
  const node =
    tree.child(written, 'lambda_literal') && tree.type(written) === 'annotated_lambda'
      ? tree.child(written, 'lambda_literal')
      : written;
  if (node !== written) {
    for (const each of tree.childrenOfType(written, 'annotation')) annotationsIn(x, each);
    label = tree.text(tree.child(written, 'label')).slice(0, -1) || label;
  }
  const takesIt = !tree.child(node, '->');
  const flags = DeclFlag.Local | DeclFlag.Inferred | (takesIt ? KotlinFlag.TakesIt : 0);
  const decl = x.declare({ kind: 'function', node, body: node, flags });
  const of = (operator: string, text = '') => expected && b.operator(operator, [expected], text);
  KotlinField.label.set(decl, label);
  KotlinField.receiver.set(decl, expected ? of(Operator.Receiver) : b.primitive('void'));
  const returns: Sink = { label, isLambda: true, expected: of(Operator.Result), values: [], outer: x.place.returns };
  x.within(
    () => {
      const list = tree.child(node, 'lambda_parameters');
      decl.params = tree.children(list).map((each, index) => {
        const type = bindVariables(x, each, of(Operator.Parameter, String(index)));
        return b.parameter('', type, typeIn(x, each) ? 0 : ParameterFlag.Contextual);
      });
      // One more makes every lambda wait for the other arguments, since its receiver may come from them.
      decl.params = [...decl.params, b.parameter('', NO_EXPR, ParameterFlag.Contextual | ParameterFlag.Optional)];
      const outer = x.locals.get('it')?.value ?? NO_EXPR;
      if (takesIt && expected) x.declareLocal('it', b.operator(Operator.It, [expected, outer]));
      returns.values.unshift(
        lastOf(
          x,
          tree.children(node).filter((each) => each !== list),
          returns.expected,
        ),
      );
    },
    { owner: decl.index, scope: expected ? decl.index : x.place.scope, returns },
  );
  decl.type = common(x, returns.values);
  return b.declaration(decl.index);
}

export function anonymousFunction(x: Context, node: Node): ExprId {
  const decl = x.declare({ kind: 'function', node, body: x.tree.child(node, 'function_body'), flags: DeclFlag.Local });
  callable(x, node, decl);
  return x.b.declaration(decl.index);
}

/** `qualifier::name`, where the qualifier is absent, a value or a type. */
export function reference(x: Context, qualifier: ExprId | undefined, name: Node, expected: ExprId): ExprId {
  const { b } = x;
  const text = x.text(name);
  if (x.tree.text(name) === 'class') {
    b.inert.push(b.rangeOf(name));
    return b.operator(Operator.Class, [qualifier ?? NO_EXPR]);
  }
  const scope = x.name('this', Meaning.Variable);
  const local = qualifier === undefined ? x.locals.get(text)?.property : undefined;
  const expr =
    local ?? b.operator(Operator.Reference, [scope, expected, ...(qualifier === undefined ? [] : [qualifier])], text);
  x.site(name, expr, 'references');
  return expr;
}
