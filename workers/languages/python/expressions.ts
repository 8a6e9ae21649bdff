// Expressions: their sites, and the placeholder for each one's type.
import { Rule } from '../../../server/model/demand.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import { Form, Op, PyFlag } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import { assignTo, targetNames } from './assignments.ts';
import { call } from './calls.ts';
import type { Context } from './context.ts';
import { lambda } from './functions.ts';
import { readName, readSymbol } from './names.ts';
import { assume } from './narrowing.ts';
import { ARITHMETIC, compared, FORMATS, UNARY } from './special-methods.ts';
import { statement } from './statements.ts';
import { annotation, isTypeExpression } from './types.ts';

const COMPREHENSIONS: Record<string, string> = {
  list_comprehension: 'list',
  set_comprehension: 'set',
  dictionary_comprehension: 'dict',
  generator_expression: 'Generator',
};

/** The grammar binds the star of `*a.b()` to `a` alone, so the text is what tells. */
export const isStarred = ({ tree }: Context, node: Node): boolean => tree.source[tree.start(node)] === '*';

export function attribute(x: Context, node: Node, flags: number): ExprId {
  const { tree } = x;
  const name = tree.field(node, 'attribute');
  const member = x.member(expression(x, tree.first(node)), tree.text(name));
  if (tree.end(name) > tree.start(name)) x.b.site(name, member, 'accesses-property', flags | x.baseFlag(member));
  return member;
}

/** The site of a string that may be a key of a `TypedDict`. */
export function keySite(x: Context, node: Node, of: ExprId, flags: number): ExprId {
  const content = x.stringContent(node);
  const text = x.tree.text(content);
  if (of === NO_EXPR || !/^[A-Za-z_]\w*$/.test(text)) return NO_EXPR;
  const key = x.b.operator(Op.Key, [of], text);
  x.b.site(content, key, 'accesses-property', EdgeFlag.Key | flags);
  return key;
}

export function subscript(x: Context, node: Node, flags: number): ExprId {
  const { tree, b } = x;
  if (isTypeExpression(x, node)) return b.applied(Form.ClassOf, annotation(x, node));
  const [base = 0, ...indexes] = tree.children(node);
  const [index = 0] = indexes;
  const of = expression(x, base);
  const values = indexes.map((each) => expression(x, each));
  b.demand(node, Rule.Index, of, values.length === 1 ? values[0] : NO_EXPR);
  const store = tree.type(tree.parent(node)) === 'delete_statement' ? '__delitem__' : '__setitem__';
  x.special(
    tree.child(node, ']'),
    of,
    `${flags & EdgeFlag.Read ? '__getitem__' : ''} ${flags & EdgeFlag.Write ? store : ''}`.trim(),
  );
  if (tree.type(index) === 'slice') return b.operator(Op.Slice, [of]);
  keySite(x, index, of, flags);
  const text = tree.end(index) - tree.start(index) <= 3 ? tree.text(index) : '';
  return b.operator(Op.Index, [of, ...values], /^-?\d+$/.test(text) ? text : '');
}

function string(x: Context, node: Node): ExprId {
  const { tree } = x;
  let previous = 0;
  for (let part = tree.first(node); part; previous = part, part = tree.next(part)) {
    if (tree.type(part) === 'interpolation') expression(x, part);
    // Only the escapes in such a text are tokens.
    else if (tree.first(part))
      x.countInBody(tree.source.slice(tree.end(previous), tree.start(tree.next(part))).replaceAll('\r', ''));
  }
  if (/b/i.test(tree.text(tree.first(node)))) return x.standard('bytes');
  const content = x.stringContent(node);
  const value = x.b.primitive('string', tree.text(content));
  x.renderings.string(content, value);
  return value;
}

function items(x: Context, node: Node, expected: ExprId): ExprId[] {
  const item = expected && x.b.operator(Op.Iterate, [expected]);
  return x.tree.children(node).map((each) => {
    return isStarred(x, each) ? x.b.operator(Op.Iterate, [expression(x, each)]) : expression(x, each, item);
  });
}

function tuple(x: Context, node: Node): ExprId {
  const parts = items(x, node, NO_EXPR);
  // The comma is all that tells `(a,)` from `(a)`.
  if (parts.length === 1) x.countInBody(',');
  const isOpen = x.tree.children(node).some((each) => isStarred(x, each));
  return isOpen ? x.standard('tuple', x.union(parts)) : x.b.tuple(parts);
}

function dictionary(x: Context, node: Node, expected: ExprId): ExprId {
  const { tree } = x;
  const keys: ExprId[] = [];
  const values: ExprId[] = [];
  const entries: [string, ExprId][] = [];
  for (const pair of tree.children(node)) {
    if (tree.type(pair) !== 'pair') {
      const other = expression(x, pair);
      entries.push(['**', other]);
      values.push(x.b.operator(Op.Index, [other, NO_EXPR]));
      continue;
    }
    const key = tree.field(pair, 'key');
    keys.push(expression(x, key));
    values.push(expression(x, tree.field(pair, 'value'), keySite(x, key, expected, EdgeFlag.Write)));
    entries.push([tree.text(x.stringContent(key)), values.at(-1)!]);
  }
  const result = x.standard('dict', x.union(keys), x.union(values));
  for (const [key, value] of entries) x.renderings.put(result, key, value);
  return result;
}

function comprehension(x: Context, node: Node): ExprId {
  const { tree, frame } = x;
  const [body = 0, ...clauses] = tree.children(node);
  let results: ExprId[] = [];
  const visit = () => {
    for (const clause of clauses) {
      if (tree.type(clause) === 'for_in_clause') {
        const [source = NO_EXPR] = tree.fields(clause, 'right').map((each) => expression(x, each));
        const left = tree.field(clause, 'left');
        for (const name of targetNames(x, left)) {
          frame.temporaries.set(name, true);
          x.b.localNames.add(name);
        }
        assignTo(x, left, x.iterate(clause, source));
      } else {
        expression(x, clause);
        assume(x, tree.firstNamed(clause), true);
      }
    }
    results = (tree.type(body) === 'pair' ? tree.children(body) : [body]).map((each) => expression(x, each));
  };
  frame.temporaries.within(() => frame.flow.branch(visit));
  return x.standard(COMPREHENSIONS[tree.type(node)]!, ...results);
}

/** A whole chain of `and`, or of `or`, at once: each operand is read knowing how the earlier ones came out. */
function logical(x: Context, node: Node): ExprId {
  const { tree } = x;
  const signOf = (each: Node) => tree.type(each) === 'boolean_operator' && tree.type(tree.field(each, 'operator'));
  const sign = signOf(node);
  const later: Node[] = [];
  let previous = node;
  for (; signOf(previous) === sign; previous = tree.first(previous)) later.push(tree.field(previous, 'right'));
  const values = [expression(x, previous)];
  x.maybe(() => {
    for (const operand of later.toReversed()) {
      assume(x, previous, sign === 'and');
      values.push(expression(x, (previous = operand)));
    }
  });
  return sign === 'and' ? values.at(-1)! : x.union(values);
}

function conditional(x: Context, node: Node, expected: ExprId): ExprId {
  const [yes = 0, condition = 0, no = 0] = x.tree.children(node);
  expression(x, condition);
  const values: ExprId[] = [];
  const side = (value: Node, holds: boolean) =>
    x.frame.flow.branch(() => {
      assume(x, condition, holds);
      values.push(expression(x, value, expected));
    });
  x.join([side(yes, true), side(no, false)]);
  return x.union(values);
}

/** `expected` is the type that the context declares, which lambdas and dictionaries draw on. */
export function expression(x: Context, node: Node, expected: ExprId = NO_EXPR): ExprId {
  const { tree, b } = x;
  const type = tree.type(node);
  switch (type) {
    case '':
    case 'ellipsis':
      return NO_EXPR;
    case 'identifier': {
      const name = tree.text(node);
      const { symbol, value } = readName(x, name);
      if (symbol && name !== '' && !x.typeParameters.get(name)) b.site(node, symbol, 'references');
      if (name === '__name__' && tree.type(tree.parent(node)) === 'comparison_operator')
        x.module.decl.flags |= PyFlag.Script;
      return value;
    }
    case 'attribute':
      return readSymbol(x, attribute(x, node, EdgeFlag.Read)).value;
    case 'call':
      return call(x, node);
    case 'subscript':
      return subscript(x, node, EdgeFlag.Read);
    case 'string':
      return string(x, node);
    case 'none':
      return x.none;
    case 'true':
    case 'false':
      return b.primitive('bool', tree.text(node));
    case 'integer':
      return x.standard('int');
    case 'float':
      return x.standard('float');
    case 'parenthesized_expression':
    case 'list_splat':
    case 'dictionary_splat':
    case 'type':
      return x.union(tree.children(node).map((each) => expression(x, each, expected)));
    case 'unary_operator':
    case 'await': {
      const value = expression(x, tree.firstNamed(node), type === 'await' ? NO_EXPR : expected);
      x.special(tree.first(node), value, UNARY[tree.type(tree.first(node))] ?? '__await__');
      return type === 'await' ? b.operator(Op.Await, [value]) : value;
    }
    case 'comparison_operator': {
      const operands = tree.children(node).map((each) => expression(x, each));
      const sign = tree.type(tree.next(tree.first(node)));
      if (/^[<>]=?$/.test(sign)) b.demand(node, sign, operands[0]!, operands[1]);
      compared(x, node, operands);
      return x.standard('bool');
    }
    case 'interpolation': {
      const [value = NO_EXPR] = tree.children(node).map((each) => expression(x, each));
      x.special(tree.first(node), value, FORMATS[tree.text(tree.field(node, 'type_conversion'))] ?? '');
      return NO_EXPR;
    }
    case 'list':
    case 'set':
      return x.standard(type, x.union(items(x, node, expected)));
    case 'tuple':
    case 'expression_list':
    case 'pattern_list':
      return tuple(x, node);
    case 'dictionary':
      return dictionary(x, node, expected);
    case 'boolean_operator':
      return logical(x, node);
    case 'conditional_expression':
      return conditional(x, node, expected);
    case 'binary_operator': {
      const operands = tree.children(node).map((each) => expression(x, each));
      const sign = tree.field(node, 'operator');
      const name = ARITHMETIC[tree.type(sign)];
      x.special(sign, operands[0] ?? NO_EXPR, `__${name}__`);
      x.special(sign, operands[1] ?? NO_EXPR, `__r${name}__`);
      if (/^[-+/]/.test(tree.type(sign))) b.demand(node, tree.type(sign), operands[0] ?? NO_EXPR, operands[1]);
      return b.operator(Op.Binary, operands, name);
    }
    case 'lambda':
      return lambda(x, node, expected);
    case 'named_expression': {
      const value = expression(x, tree.field(node, 'value'));
      assignTo(x, tree.first(node), value);
      return value;
    }
    case 'as_pattern':
      expression(x, tree.first(node));
      assignTo(x, tree.field(node, 'alias'), NO_EXPR);
      return NO_EXPR;
    case 'keyword_argument':
      return expression(x, tree.field(node, 'value'));
    case 'yield': {
      const value = expression(x, tree.firstNamed(node));
      x.frame.yields.push(tree.child(node, 'from') ? b.operator(Op.Iterate, [value]) : value);
      return b.operator(Op.Sent, [x.frame.expected]);
    }
    case 'format_specifier':
      x.countInBody(tree.text(node));
  }
  if (type in COMPREHENSIONS) return comprehension(x, node);
  // Inside damage, anything may stand here.
  for (let child = tree.firstNamed(node); child; child = tree.nextNamed(child)) statement(x, child);
  if (type === 'concatenated_string') return b.primitive('string');
  return type === 'not_operator' ? x.standard('bool') : NO_EXPR;
}
