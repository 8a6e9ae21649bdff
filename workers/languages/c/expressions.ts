// Expressions. Each gives a placeholder for its type, and records the sites inside it.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag, Space } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import { applyOperator, call, construct } from './calls.ts';
import { lambda } from './functions.ts';
import { mention, nameOf, type Name } from './names.ts';
import { item } from './statements.ts';
import { parameters, typeOf } from './types.ts';
import { ANY_TYPE, ANY_VALUE, type Walk } from './walk.ts';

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
export function accessed(w: Walk, node: Node): Name {
  const { t } = w;
  const object = expression(w, t.field(node, 'argument'));
  const field = t.field(node, 'field');
  // `a.Base::f` is looked up in `Base`.
  if (t.type(field) === 'qualified_identifier') return nameOf(w, field, Space.Value);
  const operator = t.text(t.field(node, 'operator'));
  if (operator.endsWith('*')) return { expr: expression(w, field), at: 0 };
  return nameOf(w, field, Space.Value, operator === '->' && object ? w.b.applied('->', object) : object);
}

/** Something that can be read or assigned. */
function place(w: Walk, node: Node, access: number): ExprId {
  switch (w.t.type(node)) {
    case 'identifier':
    case 'qualified_identifier':
    case 'template_function':
      return mention(w, node, ANY_VALUE, 'references', undefined, access);
    case 'field_expression': {
      const { expr, at } = accessed(w, node);
      if (at) w.site(at, expr, 'accesses-property', access);
      return expr;
    }
    default:
      return expression(w, node);
  }
}

function designated(w: Walk, pair: Node, whole: ExprId): void {
  const { t, b } = w;
  let type = whole;
  for (const designator of t.fields(pair, 'designator')) {
    if (t.type(designator).startsWith('subscript')) {
      expression(w, designator);
      type = b.applied('[]', type);
    } else {
      const name = t.firstNamed(designator) || designator;
      type = mention(w, name, Space.Value, 'accesses-property', type, EdgeFlag.Key | EdgeFlag.Write);
    }
  }
  expression(w, t.field(pair, 'value'), type);
}

export function initializerList(w: Walk, node: Node, expected: ExprId): void {
  const { t, b } = w;
  t.children(node).forEach((child, index) => {
    if (t.type(child) === 'initializer_pair') return designated(w, child, expected);
    const isNested = expected && t.type(child) === 'initializer_list';
    expression(w, child, isNested ? b.applied('slot', expected, b.primitive('int', `${index}`)) : NO_EXPR);
  });
}

function binary(w: Walk, node: Node): ExprId {
  const { t, b } = w;
  const left = expression(w, t.field(node, 'left'));
  const right = expression(w, t.field(node, 'right'));
  const operator = t.type(t.field(node, 'operator'));
  if (!/^(?:&&|\|\|)$/.test(operator)) applyOperator(w, t.field(node, 'operator'), operator, [left, right]);
  return BOOLEAN.test(operator) ? b.primitive('bool') : b.applied('binary', left, right, b.primitive('name', operator));
}

/** A GNU statement expression has the value of its last statement. */
function block(w: Walk, node: Node): ExprId {
  const statements = w.t.children(node);
  return w.locals.within(() => {
    const last = w.t.type(statements.at(-1) ?? 0) === 'expression_statement' ? statements.pop()! : 0;
    for (const statement of statements) item(w, statement);
    return expression(w, w.t.firstNamed(last));
  });
}

function creation(w: Walk, node: Node): ExprId {
  const { t, b } = w;
  expression(w, t.field(node, 'placement'));
  expression(w, t.field(node, 'declarator'));
  const type = t.field(node, 'type');
  if (/identifier$|^template_type$/.test(t.type(type))) {
    return b.applied('*', construct(w, nameOf(w, type, ANY_TYPE), t.field(node, 'arguments')));
  }
  expression(w, t.field(node, 'arguments'));
  return b.applied('*', typeOf(w, type));
}

function compoundLiteral(w: Walk, node: Node): ExprId {
  const { t } = w;
  const typeNode = t.field(node, 'type');
  if (!/^(?:type_descriptor|primitive_type)$/.test(t.type(typeNode))) {
    return construct(w, nameOf(w, typeNode, ANY_TYPE), t.field(node, 'value'));
  }
  const type = typeOf(w, typeNode);
  initializerList(w, t.field(node, 'value'), type);
  return type;
}

/** `expected` is the type that braces in this place would initialize. */
export function expression(w: Walk, node: Node, expected: ExprId = NO_EXPR): ExprId {
  const { t, b } = w;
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
      return place(w, node, EdgeFlag.Read);
    case 'call_expression':
      return call(w, node);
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
      if (/^[A-Z]/.test(t.text(node))) mention(w, node, ANY_VALUE, 'references');
      return b.primitive(type === 'null' ? 'null' : 'bool');
    case 'this':
      // In a C header it is a name like any other.
      return w.locals.get('this')?.expr ?? b.applied('*', w.at.self);
    case 'binary_expression':
      return binary(w, node);
    case 'unary_expression': {
      const operand = expression(w, t.field(node, 'argument'));
      return BOOLEAN.test(t.type(t.first(node))) ? b.primitive('bool') : operand;
    }
    case 'pointer_expression':
      return b.applied(t.type(t.first(node)) === '&' ? '*' : 'deref', expression(w, t.field(node, 'argument')));
    case 'assignment_expression': {
      const isPlain = t.type(t.field(node, 'operator')) === '=';
      const target = place(w, t.field(node, 'left'), EdgeFlag.Write | (isPlain ? 0 : EdgeFlag.Read));
      const value = expression(w, t.field(node, 'right'), target);
      const sign = t.field(node, 'operator');
      if (!isPlain) applyOperator(w, sign, t.type(sign), [target, value]);
      return target;
    }
    case 'update_expression':
      return place(w, t.field(node, 'argument'), EdgeFlag.Read | EdgeFlag.Write);
    case 'subscript_expression': {
      const list = expression(w, t.field(node, 'argument'));
      const indices = t.field(node, 'indices');
      const index = expression(w, indices || t.field(node, 'index'));
      applyOperator(w, t.first(indices), '[]', [list, index]);
      return b.applied('[]', list);
    }
    case 'cast_expression': {
      expression(w, t.field(node, 'value'));
      return typeOf(w, t.field(node, 'type'));
    }
    case 'conditional_expression': {
      const [condition = 0, ...branches] = t.children(node).map((child) => expression(w, child, expected));
      return b.applied('either', ...(branches.length === 2 ? branches : [condition, ...branches]));
    }
    case 'initializer_list':
      initializerList(w, node, expected);
      return NO_EXPR;
    case 'compound_literal_expression':
      return compoundLiteral(w, node);
    case 'new_expression':
      return creation(w, node);
    case 'lambda_expression':
      return lambda(w, node);
    case 'compound_statement':
      return block(w, node);
    case 'offsetof_expression':
      w.site(
        { start: w.start(node), end: w.start(node) + 'offsetof'.length },
        w.global('offsetof', ANY_VALUE),
        'calls',
      );
      mention(w, t.field(node, 'member'), Space.Value, 'accesses-property', typeOf(w, t.field(node, 'type')));
      return b.primitive('size_t');
    case 'type_descriptor':
    case 'type_identifier':
    case 'template_type':
      return typeOf(w, node);
    case 'requires_expression':
      return w.locals.within(() => {
        parameters(w, t.field(node, 'parameters'));
        expression(w, t.field(node, 'requirements'));
        return b.primitive('bool');
      });
    case 'parameter_declaration':
      return misreadArgument(w, node);
    case 'field_identifier':
      return mention(w, node, Space.Value, 'accesses-property', NO_EXPR);
    default:
      return otherwise(w, node, type);
  }
}

/** An argument of `T x(a, b(c), d[e])`, which the grammar took for a parameter. */
function misreadArgument(w: Walk, node: Node): ExprId {
  const { t } = w;
  const typeNode = t.field(node, 'type');
  const declarator = t.field(node, 'declarator');
  if (!/identifier$|^template_type$/.test(t.type(typeNode))) return otherwise(w, node, '');
  const name = nameOf(w, typeNode, ANY_VALUE);
  const isCall = /function_declarator|parenthesized_declarator/.test(t.type(declarator));
  if (name.at) w.site(name.at, name.expr, isCall ? 'calls' : 'references');
  expression(w, declarator);
  return declarator ? NO_EXPR : name.expr;
}

function otherwise(w: Walk, node: Node, type: string): ExprId {
  const { t } = w;
  let last = NO_EXPR;
  for (let child = t.firstNamed(node); child; child = t.nextNamed(child)) {
    if (/(?:_statement|^declaration|_definition|_specifier)$/.test(t.type(child)) && type === 'ERROR') item(w, child);
    else last = expression(w, child);
  }
  if (type === 'sizeof_expression' || type === 'alignof_expression') return w.b.primitive('size_t');
  return /^(?:parenthesized_expression|comma_expression|extension_expression|(?:subscript_)?argument_list)$/.test(type)
    ? last
    : NO_EXPR;
}
