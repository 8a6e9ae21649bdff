// Expressions. Reading one emits its sites and gives the placeholder for its type.
// `expected` is the type that its context wants, which lambdas and `new()` take theirs from.
import { Rule } from '../../../server/model/demand.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag, Space } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import { assignKey, creation, indexing, initializer, invocation, lambda } from './calls.ts';
import { designate, pattern, statement } from './statements.ts';
import { simpleName, type, typeName } from './types.ts';
import { applyOperator, callMethod, convert } from './unnamed.ts';
import type { Context } from './context.ts';

const QUALIFIER = Space.Value | Space.Type | Space.Namespace;
const COMPARISON = /^([<>]=?|[=!]=|&&|\|\|)$/;

export interface Reference {
  expr: ExprId;
  /** 0 for a local, which is no site. */
  identifier: Node;
  typeArgs: ExprId[];
}

export function stringValue(x: Context, node: Node): string | undefined {
  return x.tree.type(node).endsWith('string_literal') ? x.tree.text(node).replaceAll(/^@?"+|"+$|\r/g, '') : undefined;
}

/** `Color.Red` means the type even where a property `Color` of that type hides it, so the next name matters. */
function qualifier(x: Context, node: Node, next: string): ExprId {
  const { tree, b } = x;
  const sites = b.sites.length;
  const expr = expression(x, node, NO_EXPR, EdgeFlag.Read, QUALIFIER);
  if (tree.type(node) !== 'identifier' || b.sites.length === sites || !/^[A-Z]/.test(tree.text(node))) return expr;
  return (b.sites.at(-1)!.expr = b.operator('qualifier', [expr], next));
}

export const baseFlag = ({ tree }: Context, access: Node): number =>
  tree.type(tree.first(access)) === 'base' ? EdgeFlag.NamesBase : 0;

/** A name or a member access, without its own site; undefined for any other expression. */
export function reference(x: Context, node: Node, space: number): Reference | undefined {
  const { tree, b } = x;
  const form = tree.type(node);
  if (form === 'identifier' || form === 'generic_name') {
    const { identifier, name, typeArgs } = simpleName(x, node);
    const local = x.values.get(x.nameOf(identifier));
    const known = local?.expr ?? x.typeParameters.get(name) ?? (name === '_' ? NO_EXPR : undefined);
    if (known !== undefined) return { expr: known, identifier: local?.isSymbol ? identifier : 0, typeArgs };
    return { expr: b.name(name, x.scope, space & Space.Any), identifier: name ? identifier : 0, typeArgs };
  }
  const holder = form === 'member_access_expression' ? node : tree.child(node, 'member_binding_expression');
  if (!holder || !form.endsWith('access_expression')) return undefined;
  const { identifier, name, typeArgs } = simpleName(x, tree.field(holder, 'name'));
  const receiver = qualifier(x, tree.field(node, 'expression') || tree.field(node, 'condition'), name);
  return { expr: b.member(receiver, name, space), identifier: name ? identifier : 0, typeArgs };
}

function numberType(text: string, isReal: boolean): string {
  const suffix = (isReal ? /[fdm]$/i : /[ul]*$/i).exec(text)?.[0].toLowerCase() ?? '';
  if (isReal) return suffix === 'f' ? 'float' : suffix === 'm' ? 'decimal' : 'double';
  return (suffix.includes('u') ? 'u' : '') + (suffix.includes('l') ? 'long' : 'int');
}

function query(x: Context, node: Node): ExprId {
  const { tree, b } = x;
  let item = NO_EXPR;
  for (const clause of tree.children(node)) {
    const form = tree.type(clause);
    const annotation = tree.field(clause, 'type');
    const [first = 0, second = 0, ...rest] = tree.children(clause).filter((each) => each !== annotation);
    if (form === 'identifier') x.bind(clause, item);
    else if (form === 'let_clause') x.bind(first, expression(x, second));
    else if (form === 'select_clause') item = expression(x, first);
    else if (form === 'group_clause') item = x.standard('IGrouping', expression(x, second), expression(x, first));
    else if (form !== 'from_clause' && form !== 'join_clause') statement(x, clause);
    else {
      const source = b.operator('item', [expression(x, second)]);
      x.bind(first, type(x, annotation) || source);
      for (const each of rest) {
        if (tree.type(each) === 'join_into_clause') x.bind(tree.firstNamed(each), x.standard('IEnumerable', source));
        else expression(x, each);
      }
    }
  }
  return x.standard('IEnumerable', item);
}

function anonymousObject(x: Context, node: Node): ExprId {
  const { tree } = x;
  const fields: [string, ExprId][] = [];
  let name = '';
  for (const child of tree.children(node)) {
    if (tree.type(tree.next(child)) === '=') name = x.nameOf(child);
    else {
      fields.push([name || x.nameOf(tree.field(child, 'name') || child), expression(x, child)]);
      name = '';
    }
  }
  return x.shape(node, fields);
}

function switchExpression(x: Context, node: Node, expected: ExprId): ExprId {
  const [value = 0, ...arms] = x.tree.children(node);
  const subject = expression(x, value);
  const results = arms.map((arm) =>
    x.values.within(() => {
      const [test = 0, ...rest] = x.tree.children(arm);
      pattern(x, test, subject);
      return rest.map((each) => expression(x, each, expected)).at(-1) ?? NO_EXPR;
    }),
  );
  return x.b.operator('first', results);
}

/** A value that has to fit a type. */
export const given = (x: Context, node: Node, wanted: ExprId): ExprId =>
  x.b.gives(node, expression(x, node, wanted), wanted);

/** `access` says whether a member is read or written, and `space` what a name may mean. */
export function expression(
  x: Context,
  node: Node,
  expected = NO_EXPR,
  access: number = EdgeFlag.Read,
  space: number = Space.Value,
): ExprId {
  const { tree, b } = x;
  if (!node) return NO_EXPR;
  const named = reference(x, node, space);
  if (named) {
    if (named.identifier) b.site(named.identifier, named.expr, 'references', access | baseFlag(x, node));
    return b.apply(named.expr, named.typeArgs);
  }
  const form = tree.type(node);
  const field = (name: string, wanted = NO_EXPR) => expression(x, tree.field(node, name), wanted);
  const inner = tree.firstNamed(node);
  switch (form) {
    case 'this':
      return x.self;
    case 'base':
      return x.b.add({ op: 'same', of: x.base });
    case 'predefined_type':
    case 'array_type':
    case 'nullable_type':
      return type(x, node);
    case 'qualified_name':
    case 'alias_qualified_name':
      return typeName(x, node, space | Space.Type, 'uses-type');
    case 'string_literal':
    case 'verbatim_string_literal':
    case 'raw_string_literal':
      return b.primitive('string', stringValue(x, node));
    case 'interpolated_string_expression':
      for (const part of x.tree.childrenOfType(node, 'interpolation'))
        for (const each of tree.children(part)) callMethod(x, tree.first(part), expression(x, each), 'ToString');
      return b.primitive('string');
    case 'integer_literal':
    case 'real_literal':
      return b.primitive(numberType(tree.text(node), form === 'real_literal'), 'literal');
    case 'boolean_literal':
      return b.primitive('bool');
    case 'character_literal':
      return b.primitive('char');
    case 'null_literal':
      return b.primitive('null');
    case 'invocation_expression':
      return invocation(x, node);
    case 'element_access_expression': {
      const [list, subscript] = [field('expression'), tree.field(node, 'subscript')];
      const item = indexing(x, list, subscript);
      const isSlice = tree.type(tree.firstNamed(tree.firstNamed(subscript))) === 'range_expression';
      return isSlice ? b.add({ op: 'same', of: list }) : item;
    }
    case 'conditional_access_expression':
      return indexing(x, field('condition'), tree.child(node, 'element_binding_expression'));
    case 'object_creation_expression':
    case 'implicit_object_creation_expression':
      return creation(x, node, expected);
    case 'array_creation_expression':
    case 'stackalloc_expression': {
      const array = type(x, tree.field(node, 'type'));
      initializer(x, tree.child(node, 'initializer_expression'), array);
      return array;
    }
    case 'implicit_array_creation_expression':
      return x.standard('Array', b.operator('first', initializer(x, inner, NO_EXPR).slice(0, 8)));
    case 'initializer_expression':
    case 'collection_expression':
      initializer(x, node, expected);
      return NO_EXPR;
    case 'anonymous_object_creation_expression':
      return anonymousObject(x, node);
    case 'tuple_expression':
      return x.tuple(
        node,
        tree.children(node).map((each) => {
          const value = tree.children(each).at(-1) ?? 0;
          const name = tree.field(each, 'name') || tree.field(value, 'name') || (tree.first(value) ? 0 : value);
          return [x.nameOf(name), expression(x, value)];
        }),
      );
    case 'with_expression': {
      const instance = expression(x, inner);
      for (const each of x.tree.childrenOfType(node, 'with_initializer')) {
        assignKey(x, tree.firstNamed(each), tree.nextNamed(tree.firstNamed(each)), instance);
      }
      return b.add({ op: 'same', of: instance });
    }
    case 'lambda_expression':
    case 'anonymous_method_expression':
      return lambda(x, node, expected);
    case 'assignment_expression': {
      const left = tree.field(node, 'left');
      if (/^(tuple|declaration)_expression$/.test(tree.type(left))) {
        designate(x, left, field('right'));
        return NO_EXPR;
      }
      const isPlain = tree.type(tree.field(node, 'operator')) === '=';
      const declared = expression(x, left, NO_EXPR, EdgeFlag.Write | (isPlain ? 0 : EdgeFlag.Read));
      const [sign, value] = [tree.field(node, 'operator'), field('right', declared)];
      if (isPlain) b.gives(tree.field(node, 'right'), value, declared);
      else b.demand(node, tree.type(sign), declared, value);
      if (isPlain) convert(x, sign, value, declared, 'implicit');
      else applyOperator(x, sign, [declared, value]);
      return declared;
    }
    case 'binary_expression': {
      const operator = tree.type(tree.field(node, 'operator'));
      const left = field('left');
      const operands = [left, field('right', operator === '??' ? left : NO_EXPR)];
      // The grammar may take `a<b>(c)` for two comparisons.
      if (operator === '>' && tree.child(tree.field(node, 'left'), '<')) return NO_EXPR;
      b.demand(node, operator, left, operands[1]);
      const overloaded = applyOperator(x, tree.field(node, 'operator'), operands);
      if (COMPARISON.test(operator)) return b.primitive('bool');
      return operator === '??'
        ? b.operator('first', operands)
        : b.operator('arithmetic', [...(/^(<<|>>)/.test(operator) ? [left, left] : operands), overloaded]);
    }
    case 'conditional_expression':
      b.demand(tree.field(node, 'condition'), Rule.Condition, field('condition'));
      return b.operator('first', [field('consequence', expected), field('alternative', expected)]);
    case 'switch_expression':
      return switchExpression(x, node, expected);
    case 'cast_expression':
    case 'as_expression': {
      const declared = type(x, tree.field(node, form === 'as_expression' ? 'right' : 'type'));
      const value = field(form === 'as_expression' ? 'left' : 'value', declared);
      convert(x, tree.child(node, '('), value, declared, 'explicit');
      return declared;
    }
    case 'is_expression':
      field('left');
      expression(x, tree.field(node, 'right'), NO_EXPR, EdgeFlag.Read, Space.Value | Space.Type);
      return b.primitive('bool');
    case 'is_pattern_expression':
      pattern(x, tree.field(node, 'pattern'), field('expression'));
      return b.primitive('bool');
    case 'default_expression':
      return type(x, inner);
    case 'typeof_expression':
    case 'sizeof_expression':
      type(x, inner);
      return form === 'typeof_expression' ? x.standard('Type') : b.primitive('int');
    case 'await_expression': {
      const value = expression(x, inner);
      callMethod(x, tree.first(node), value, 'GetAwaiter');
      return b.operator('await', [value]);
    }
    case 'query_expression':
      return x.values.within(() => query(x, node));
    case 'declaration_expression':
      designate(x, node, NO_EXPR);
      return NO_EXPR;
    case 'prefix_unary_expression':
    case 'postfix_unary_expression': {
      const changes = tree.child(node, '++') || tree.child(node, '--');
      const value = expression(
        x,
        inner || tree.child(node, 'this'),
        expected,
        changes ? EdgeFlag.Read | EdgeFlag.Write : access,
      );
      applyOperator(x, changes || (form.startsWith('prefix') ? tree.first(node) : 0), [value]);
      const sign = tree.type(tree.first(node));
      if (sign === '!') b.demand(node, Rule.Condition, value);
      else if (changes) b.demand(node, '-', value, b.primitive('int'));
      // A pointer is taken for an array, and an index from the end is no number.
      if (sign === '&') return x.standard('Array', value);
      return sign === '*' ? b.operator('item', [value]) : sign === '^' ? NO_EXPR : value;
    }
    case 'range_expression':
      for (const each of tree.children(node)) expression(x, each);
      return NO_EXPR;
    case 'throw_expression':
      expression(x, inner);
      return b.primitive('null');
    case 'block':
    case 'ERROR':
      statement(x, node);
      return NO_EXPR;
    default:
      // Parentheses and the like give what they hold. `this` is a token, not a named node.
      if (tree.child(node, 'this')) return x.self;
      return tree.children(node).map((child) => expression(x, child, expected, access))[0] ?? NO_EXPR;
  }
}
