// Expressions. Each gives a placeholder for its type, and records the sites inside it.
import { Rule } from '../../../server/model/demand.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag, Space } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import { applyOperator, call, construct } from './calls.ts';
import { lambda } from './functions.ts';
import { mention, nameOf, type Name } from './names.ts';
import { item } from './statements.ts';
import { parameters, typeOf } from './types.ts';
import { ANY_TYPE, ANY_VALUE, type Context } from './context.ts';

const BOOLEAN = /^(?:[=!<>]=|[<>]|&&|\|\||and|or|not|!)$/;

function numberType(text: string): string {
  if (/^\d{1,9}$/.test(text)) return 'int';
  if (!/^-?0x/i.test(text) && /[.e]/i.test(text))
    return /f$/i.test(text) ? 'float' : /l$/i.test(text) ? 'double long' : 'double';
  const suffix = /[ul]*$/i.exec(text)![0].toLowerCase();
  if (suffix === '') return text.length > 9 ? 'number' : 'int';
  return Array.from(suffix, (letter) => (letter === 'u' ? 'unsigned' : 'long'))
    .toSorted()
    .join(' ');
}

/** The member that `a.b` or `a->b` names. */
export function accessed(x: Context, node: Node): Name {
  const { t } = x;
  const object = expression(x, t.field(node, 'argument'));
  const field = t.field(node, 'field');
  // `a.Base::f` is looked up in `Base`.
  if (t.type(field) === 'qualified_identifier') return nameOf(x, field, Space.Value);
  const operator = t.text(t.field(node, 'operator'));
  if (operator.endsWith('*')) return { expr: expression(x, field), at: 0 };
  return nameOf(x, field, Space.Value, operator === '->' && object ? x.b.applied('->', object) : object);
}

/** Something that can be read or assigned. */
function place(x: Context, node: Node, access: number): ExprId {
  switch (x.t.type(node)) {
    case 'identifier':
    case 'qualified_identifier':
    case 'template_function':
      return mention(x, node, ANY_VALUE, 'references', undefined, access);
    case 'field_expression': {
      const { expr, at } = accessed(x, node);
      if (at) x.site(at, expr, 'accesses-property', access);
      return expr;
    }
    default:
      return expression(x, node);
  }
}

function designated(x: Context, pair: Node, whole: ExprId): void {
  const { t, b } = x;
  let type = whole;
  for (const designator of t.fields(pair, 'designator')) {
    if (t.type(designator).startsWith('subscript')) {
      expression(x, designator);
      type = b.applied('[]', type);
    } else {
      const name = t.firstNamed(designator) || designator;
      type = mention(x, name, Space.Value, 'accesses-property', type, EdgeFlag.Key | EdgeFlag.Write);
    }
  }
  expression(x, t.field(pair, 'value'), type);
}

export function initializerList(x: Context, node: Node, expected: ExprId): void {
  const { t, b } = x;
  t.children(node).forEach((child, index) => {
    if (t.type(child) === 'initializer_pair') return designated(x, child, expected);
    const isNested = expected && t.type(child) === 'initializer_list';
    expression(x, child, isNested ? b.applied('slot', expected, b.primitive('int', `${index}`)) : NO_EXPR);
  });
}

function binary(x: Context, node: Node): ExprId {
  const { t, b } = x;
  const left = expression(x, t.field(node, 'left'));
  const right = expression(x, t.field(node, 'right'));
  const operator = t.type(t.field(node, 'operator'));
  if (/^(?:&&|\|\|)$/.test(operator)) {
    x.demand(t.field(node, 'left'), Rule.Condition, left);
    x.demand(t.field(node, 'right'), Rule.Condition, right);
  } else {
    applyOperator(x, t.field(node, 'operator'), operator, [left, right]);
    x.demand(node, operator, left, right);
  }
  return BOOLEAN.test(operator) ? b.primitive('bool') : b.applied('binary', left, right, b.primitive('name', operator));
}

/** A GNU statement expression has the value of its last statement. */
function block(x: Context, node: Node): ExprId {
  const statements = x.t.children(node);
  return x.locals.within(() => {
    const last = x.t.type(statements.at(-1) ?? 0) === 'expression_statement' ? statements.pop()! : 0;
    for (const statement of statements) item(x, statement);
    return expression(x, x.t.firstNamed(last));
  });
}

function creation(x: Context, node: Node): ExprId {
  const { t, b } = x;
  expression(x, t.field(node, 'placement'));
  expression(x, t.field(node, 'declarator'));
  const type = t.field(node, 'type');
  // `new T*[n]` makes no `T`.
  if (/^\s*\*/.test(b.text.slice(x.range(type).end, x.range(node).end)))
    return b.applied('*', b.applied('*', typeOf(x, type)));
  if (/identifier$|^template_type$/.test(t.type(type))) {
    return b.applied('*', construct(x, nameOf(x, type, ANY_TYPE), t.field(node, 'arguments')));
  }
  expression(x, t.field(node, 'arguments'));
  return b.applied('*', typeOf(x, type));
}

function compoundLiteral(x: Context, node: Node): ExprId {
  const { t } = x;
  const typeNode = t.field(node, 'type');
  if (!/^(?:type_descriptor|primitive_type)$/.test(t.type(typeNode))) {
    return construct(x, nameOf(x, typeNode, ANY_TYPE), t.field(node, 'value'));
  }
  const type = typeOf(x, typeNode);
  initializerList(x, t.field(node, 'value'), type);
  return type;
}

/** `expected` is the type that braces in this place would initialize. */
export function expression(x: Context, node: Node, expected: ExprId = NO_EXPR): ExprId {
  const { t, b } = x;
  const type = t.type(node);
  switch (type) {
    case '':
    case 'statement_identifier':
    case 'access_specifier':
      return NO_EXPR;
    case 'identifier':
    case 'qualified_identifier':
    case 'template_function':
    case 'field_expression':
      return place(x, node, EdgeFlag.Read);
    case 'call_expression':
      return call(x, node);
    case 'number_literal':
      return b.primitive(numberType(t.text(node)), t.text(node) === '0' ? '0' : '');
    case 'string_literal':
      return t.text(node).startsWith('"') ? b.primitive('string', t.text(node).slice(1, -1)) : NO_EXPR;
    case 'raw_string_literal':
    case 'concatenated_string':
      return /^R?"/.test(t.text(node)) ? b.primitive('string') : NO_EXPR;
    case 'char_literal':
      return b.primitive(t.text(node).startsWith("'") ? 'char' : 'number');
    case 'true':
    case 'false':
    case 'null':
      // The grammar has `TRUE`, `FALSE` and `NULL` as keywords, but they are macros.
      if (/^[A-Z]/.test(t.text(node))) mention(x, node, ANY_VALUE, 'references');
      return b.primitive(type === 'null' ? 'null' : 'bool');
    case 'this':
      // In a C header it is a name like any other.
      return x.locals.get('this')?.expr ?? b.applied('*', x.at.self);
    case 'binary_expression':
      return binary(x, node);
    case 'unary_expression': {
      const operand = expression(x, t.field(node, 'argument'));
      if (t.type(t.first(node)) === '!') x.demand(node, Rule.Condition, operand);
      applyOperator(x, t.first(node), t.type(t.first(node)), [operand]);
      return BOOLEAN.test(t.type(t.first(node))) ? b.primitive('bool') : operand;
    }
    case 'pointer_expression': {
      const operand = expression(x, t.field(node, 'argument'));
      if (t.type(t.first(node)) === '&') return b.applied('*', operand);
      applyOperator(x, t.first(node), '*', [operand]);
      return b.applied('deref', operand);
    }
    case 'assignment_expression': {
      const isPlain = t.type(t.field(node, 'operator')) === '=';
      const target = place(x, t.field(node, 'left'), EdgeFlag.Write | (isPlain ? 0 : EdgeFlag.Read));
      const value = expression(x, t.field(node, 'right'), target);
      const sign = t.field(node, 'operator');
      x.demand(node, t.type(sign), target, value);
      applyOperator(x, sign, t.type(sign), [target, value]);
      return target;
    }
    case 'update_expression': {
      const operand = place(x, t.field(node, 'argument'), EdgeFlag.Read | EdgeFlag.Write);
      const sign = t.field(node, 'operator');
      // An `int` that is never passed tells the postfix form from the prefix one.
      applyOperator(x, sign, t.type(sign), sign === t.first(node) ? [operand] : [operand, b.primitive('int')]);
      x.demand(node, '+', operand, b.primitive('int'));
      return operand;
    }
    case 'subscript_expression': {
      const list = expression(x, t.field(node, 'argument'));
      const indices = t.field(node, 'indices');
      const index = expression(x, indices || t.field(node, 'index'));
      applyOperator(x, t.first(indices), '[]', [list, index]);
      return b.applied('[]', list);
    }
    case 'cast_expression': {
      expression(x, t.field(node, 'value'));
      return typeOf(x, t.field(node, 'type'));
    }
    case 'conditional_expression': {
      const [condition = 0, ...branches] = t.children(node).map((child) => expression(x, child, expected));
      return b.applied('either', ...(branches.length === 2 ? branches : [condition, ...branches]));
    }
    case 'initializer_list':
      initializerList(x, node, expected);
      return NO_EXPR;
    case 'compound_literal_expression':
      return compoundLiteral(x, node);
    case 'new_expression':
      return creation(x, node);
    case 'lambda_expression':
      return lambda(x, node);
    case 'compound_statement':
      return block(x, node);
    case 'offsetof_expression':
      x.site(
        { start: x.start(node), end: x.start(node) + 'offsetof'.length },
        x.global('offsetof', ANY_VALUE),
        'calls',
      );
      mention(x, t.field(node, 'member'), Space.Value, 'accesses-property', typeOf(x, t.field(node, 'type')));
      return b.primitive('size_t');
    case 'type_descriptor':
    case 'type_identifier':
    case 'template_type':
      return typeOf(x, node);
    case 'requires_expression':
      return x.locals.within(() => {
        parameters(x, t.field(node, 'parameters'));
        expression(x, t.field(node, 'requirements'));
        return b.primitive('bool');
      });
    case 'parameter_declaration':
      return misreadArgument(x, node);
    case 'field_identifier':
      return mention(x, node, Space.Value, 'accesses-property', NO_EXPR);
    default:
      return otherwise(x, node, type);
  }
}

/** An argument of `T x(a, b(c), d[e])`, which the grammar took for a parameter. */
function misreadArgument(x: Context, node: Node): ExprId {
  const { t } = x;
  const typeNode = t.field(node, 'type');
  const declarator = t.field(node, 'declarator');
  if (!/identifier$|^template_type$/.test(t.type(typeNode))) return otherwise(x, node, '');
  const name = nameOf(x, typeNode, ANY_VALUE);
  const isCall = /function_declarator|parenthesized_declarator/.test(t.type(declarator));
  if (name.at) x.site(name.at, name.expr, isCall ? 'calls' : 'references');
  expression(x, declarator);
  return declarator ? NO_EXPR : name.expr;
}

function otherwise(x: Context, node: Node, type: string): ExprId {
  const { t } = x;
  let last = NO_EXPR;
  for (let child = t.firstNamed(node); child; child = t.nextNamed(child)) {
    if (/(?:_statement|^declaration|_definition|_specifier)$/.test(t.type(child)) && type === 'ERROR') item(x, child);
    else last = expression(x, child);
  }
  if (type === 'sizeof_expression' || type === 'alignof_expression') return x.b.primitive('size_t');
  return /^(?:parenthesized_expression|comma_expression|extension_expression|(?:subscript_)?argument_list)$/.test(type)
    ? last
    : NO_EXPR;
}
