// What an expression starts with, if that is no name: literals, tuples, macros and the like.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import type { Node } from '../../syntax/tree.ts';
import { argumentsIn, closure, finishCall, type Written } from './calls.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
import { ifStatement, statements, switchStatement } from './statements.ts';
import { Hint, Meaning, Operator } from './terms.ts';
import { noteAssertion } from './testing.ts';
import { isType, typeIn, typeOf, typesIn } from './types.ts';

/** The rest of a large literal says nothing new about its type. */
const MAX_SAMPLED = 3;

function interpolations(x: Context, node: Node): void {
  const { b, tree } = x;
  for (let each = tree.firstNamed(node); each; each = tree.nextNamed(each)) {
    const type = tree.type(each);
    if (type === 'raw_str_interpolation') interpolations(x, each);
    if (type !== 'interpolated_expression') continue;
    const label = tree.field(each, 'name');
    if (label) b.inert.push(x.rangeOf(label));
    const { leanings } = x;
    expression(x, tree.field(each, 'value'));
    x.leanings = leanings;
  }
}

function collection(
  x: Context,
  node: Node,
  name: string,
  roles: string[],
  expected: ExprId,
  isWrittenType: boolean,
): ExprId {
  const { tree } = x;
  const { leanings } = x;
  const wanted = roles.map((role) => x.partOf(Operator.Item, expected, role));
  const items = roles.map((): ExprId[] => []);
  let count = 0;
  for (let each = tree.first(node); each; each = tree.next(each)) {
    if (tree.fieldName(each) === '' || tree.type(each) === '?') continue;
    const role = count++ % roles.length;
    const found = items[role]!;
    // With nothing expected, the first item says what the others are.
    const isAlone = expected === NO_EXPR && found.length > 0;
    const value = isWrittenType ? typeAsValue(x, each) : expression(x, each, isAlone ? found[0]! : wanted[role]!);
    if (found.length < MAX_SAMPLED) found.push(value);
  }
  if (isWrittenType) return x.meta(x.builtin(name, ...items.map(([type]) => x.of(Operator.Instance, type ?? NO_EXPR))));
  if (x.leanings !== leanings) x.hint = name === Hint.Array ? name + x.hint : name;
  return x.b.operator(
    Operator.Literal,
    items.map((values) => x.either(values)),
    name,
  );
}

function typeAsValue(x: Context, node: Node): ExprId {
  const type = x.tree.type(node);
  const isNested = type === 'array_literal' || type === 'dictionary_literal' || type === 'tuple_expression';
  return isNested ? operand(x, node, NO_EXPR, true) : expression(x, node);
}

function tuple(x: Context, node: Node, expected: ExprId, isWrittenType: boolean): ExprId {
  const { tree } = x;
  const values: Node[] = [];
  const labels: string[] = [];
  for (let each = tree.first(node); each; each = tree.next(each)) {
    if (tree.fieldName(each) === 'value' && tree.type(each) !== '?') labels[values.push(each) - 1] ??= '';
    else if (tree.fieldName(each) === 'name') {
      labels[values.length] = x.text(each);
      x.b.inert.push(x.rangeOf(each));
    }
  }
  if (values.length === 1) return expression(x, values[0]!, expected);
  if (isWrittenType)
    return x.meta(
      x.tuple(
        labels,
        values.map((each) => x.of(Operator.Instance, typeAsValue(x, each))),
      ),
    );
  const parts = values.map((each, at) =>
    expression(x, each, x.partOf(Operator.Part, expected, `${at}/${values.length}`)),
  );
  x.hint = '';
  return x.tuple(labels, parts);
}

/** A macro is called like a function, whose name has the `#`. */
function macro(x: Context, node: Node, expected: ExprId): ExprId {
  const { b, tree } = x;
  const name = tree.child(node, 'simple_identifier');
  const written: Written[] = [];
  argumentsIn(x, tree.child(node, 'call_suffix'), written);
  const call = b.reserve();
  x.site(name, call, 'calls');
  noteAssertion(x, `#${x.text(name)}`, node);
  return finishCall(x, call, x.name(`#${x.text(name)}`, Meaning.Value | Meaning.Called), written, expected);
}

/** The value that a key path starts from. */
export function keyPathRoot(x: Context, node: Node, expected: ExprId): ExprId {
  const { b, tree } = x;
  const name = tree.child(node, 'type_identifier');
  if (!name) return typeOf(x, typeIn(x, node)) || x.of(Operator.Parameter, expected, '0/1');
  const parameter = x.typeParameters.get(x.text(name));
  const type = parameter ?? x.site(name, x.name(x.text(name), Meaning.Type), 'uses-type').expr;
  const args = typesIn(x, tree.child(node, 'type_arguments'));
  return args.length > 0 ? b.operator(Operator.Apply, [type, ...args]) : type;
}

export function operand(x: Context, node: Node, expected: ExprId, isWrittenType: boolean): ExprId {
  switch (x.tree.type(node)) {
    case 'self_expression':
      return x.locals.get('self') ?? x.name('self', Meaning.Value);
    case 'super_expression':
      return x.name('super', Meaning.Value);
    case 'line_string_literal':
    case 'multi_line_string_literal':
    case 'raw_string_literal':
      interpolations(x, node);
      return x.literal('String');
    case 'integer_literal':
    case 'hex_literal':
    case 'oct_literal':
    case 'bin_literal':
      return x.literal('Int');
    case 'real_literal':
      return x.literal('Double');
    case 'boolean_literal':
      return x.literal('Bool');
    case 'fully_open_range':
      return x.builtin('UnboundedRange');
    case 'nil':
      return x.literal('nil');
    case 'lambda_literal':
      return closure(x, node, expected);
    case 'array_literal':
      return collection(x, node, Hint.Array, ['Element'], expected, isWrittenType);
    case 'dictionary_literal':
      return collection(x, node, Hint.Dictionary, ['Key', 'Value'], expected, isWrittenType);
    case 'tuple_expression':
      return tuple(x, node, expected, isWrittenType);
    case 'if_statement':
      return ifStatement(x, node, expected);
    case 'switch_statement':
      return switchStatement(x, node, expected);
    case 'macro_invocation':
      return macro(x, node, expected);
    case 'selector_expression':
    case 'key_path_string_expression':
      expression(x, x.tree.firstNamed(node));
      return NO_EXPR;
    case 'availability_condition':
    case 'directive':
    case 'playground_literal':
      x.b.inert.push(x.b.rangeOf(node));
      return NO_EXPR;
    case 'ERROR':
      statements(x, node);
      return NO_EXPR;
    default:
      return isType(x, node) ? x.meta(typeOf(x, node)) : NO_EXPR;
  }
}
