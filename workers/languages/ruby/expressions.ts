// Walks any node, and gives the expression of its value. In Ruby every statement has one.
import { words } from '../../../server/model/collections.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag, type EdgeKind } from '../../../server/model/kinds.ts';
import { Form as Spelled } from '../../../server/model/spelling.ts';
import type { Node } from '../../syntax/tree.ts';
import { assignment, compoundAssignment, variable } from './assignments.ts';
import { block } from './blocks.ts';
import { bareCall, call, operatorCall, superCall } from './calls.ts';
import type { Context } from './context.ts';
import * as control from './control.ts';
import { alias, anonymousClass, classBody, method, singletonBody } from './definitions.ts';
import { union } from './locals.ts';
import { Form, Lookup, Op } from './terms.ts';

const LITERALS: Record<string, string> = {
  integer: 'Integer',
  float: 'Float',
  true: 'TrueClass',
  false: 'FalseClass',
  nil: 'NilClass',
  character: 'String',
  chained_string: 'String',
  subshell: 'String',
  regex: 'Regexp',
  range: 'Range',
  hash: 'Hash',
};

const LOGICAL = words('&& || and or');
const NAME = /^@?[\p{ID_Start}_]\p{ID_Continue}*[?!=]?$/u;

export function walkChildren(x: Context, node: Node): ExprId {
  for (let child = x.tree.firstNamed(node); child; child = x.tree.nextNamed(child)) expression(x, child);
  return NO_EXPR;
}

/** The type of a node, a constant or `A::B`, with a site for each part. */
export function constant(
  x: Context,
  node: Node,
  kind: EdgeKind = 'references',
  space = Lookup.Plain,
  scope = x.frame.lexical,
): ExprId {
  const { tree, b } = x;
  const type = tree.type(node);
  if (type !== 'constant' && type !== 'scope_resolution') return expression(x, node);
  const at = type === 'constant' ? node : tree.field(node, 'name');
  let expr: ExprId;
  if (type === 'constant') expr = b.name(tree.text(at), scope.index, space);
  else {
    const outer = tree.field(node, 'scope');
    const of = outer ? constant(x, outer, 'references', space, scope) : b.operator(Op.Root, []);
    expr = b.member(of, tree.text(at), Lookup.Plain);
  }
  b.site(at, expr, kind);
  return expr;
}

/** A symbol or a key may name a method, for `send` or for a library. */
function spell(x: Context, node: Node, form: Spelled): string {
  const word = x.word(node);
  if (word && NAME.test(word.text)) x.b.words.push({ ...word, form });
  return word?.text ?? '';
}

function pair(x: Context, node: Node): ExprId {
  const { tree } = x;
  const [key, value] = [tree.field(node, 'key'), tree.field(node, 'value')];
  const isWord = tree.type(key) === 'hash_key_symbol' || tree.type(key) === 'simple_symbol';
  if (!isWord) expression(x, key);
  else if (!x.taken.has(key)) spell(x, key, Spelled.Key);
  // `{ total: }` reads `total`.
  if (value || !isWord) return expression(x, value);
  return /^[A-Z]/.test(tree.text(key)) ? x.constantIn(x.word(key)!) : identifier(x, key);
}

function identifier(x: Context, node: Node): ExprId {
  const name = x.tree.text(node);
  if (x.locals.has(name)) return x.locals.read(name);
  return /^__(FILE|LINE|ENCODING)__$/.test(name) ? NO_EXPR : bareCall(x, node, name);
}

function binary(x: Context, node: Node): ExprId {
  const { tree } = x;
  const operator = tree.field(node, 'operator');
  const [sign, leftNode] = [tree.type(operator), tree.field(node, 'left')];
  const left = expression(x, leftNode);
  if (!LOGICAL.has(sign)) return operatorCall(x, operator, sign, left, [expression(x, tree.field(node, 'right'))]);
  const isAnd = sign === '&&' || sign === 'and';
  let right = NO_EXPR;
  x.locals.either([
    () => {
      control.narrow(x, leftNode, isAnd);
      right = expression(x, tree.field(node, 'right'));
    },
    () => control.narrow(x, leftNode, !isAnd),
  ]);
  // What `a && b` gives of `a` is false or nil, which have no methods worth following.
  return isAnd ? right : union(x.b, [left, right]);
}

function array(x: Context, node: Node): ExprId {
  const items = x.tree.children(node).map((each) => expression(x, each));
  return x.b.applied(Form.List, items.length > 0 ? union(x.b, items) : NO_EXPR);
}

export function expression(x: Context, node: Node): ExprId {
  const { tree, b } = x;
  if (!node || x.taken.has(node)) return NO_EXPR;
  const type = tree.type(node);
  switch (type) {
    case 'identifier':
      return identifier(x, node);
    case 'call':
      return anonymousClass(x, node) ?? call(x, node);
    case 'constant':
    case 'scope_resolution':
      return constant(x, node);
    case 'self':
      return x.frame.self;
    case 'super':
      return superCall(x, node, undefined);
    case 'instance_variable':
      return variable(x, node, EdgeFlag.Read);
    case 'simple_symbol':
    case 'bare_symbol':
    case 'delimited_symbol':
      if (type !== 'simple_symbol') walkChildren(x, node);
      return b.primitive('Symbol', spell(x, node, Spelled.String));
    case 'string':
    case 'bare_string': {
      walkChildren(x, node);
      const text = x.word(node)?.text ?? '';
      // Any other string is spelled as those of every language are.
      if (/[?!=]$/.test(text)) spell(x, node, Spelled.String);
      return b.primitive('String', text);
    }
    case 'heredoc_beginning':
      walkChildren(x, x.heredocOf(node));
      return b.primitive('String');
    case 'string_content':
    case 'heredoc_body':
      return NO_EXPR;
    case 'pair':
      return pair(x, node);
    case 'array':
    case 'string_array':
    case 'symbol_array':
      return array(x, node);
    case 'element_reference':
      return control.subscript(x, node, '[]', []);
    case 'binary':
      return binary(x, node);
    case 'assignment':
      return assignment(x, node);
    case 'operator_assignment':
      return compoundAssignment(x, node);
    case 'method':
    case 'singleton_method':
      method(x, node);
      return b.primitive('Symbol');
    case 'class':
    case 'module':
      return classBody(x, node);
    case 'singleton_class':
      return singletonBody(x, node);
    case 'alias':
      return alias(
        x,
        node,
        ...tree.children(node).map((each) => x.word(each) ?? { ...b.rangeOf(each), text: tree.text(each) }),
      );
    case 'lambda':
      block(
        x,
        node,
        x.frame.method ? x.frame : { ...x.frame, self: x.unknownSelf, selfSide: undefined, isBody: false },
      );
      return b.primitive('Proc');
    default: {
      const walk = control.STATEMENTS[type];
      if (walk) return walk(x, node);
      walkChildren(x, node);
      return LITERALS[type] ? b.primitive(LITERALS[type]) : NO_EXPR;
    }
  }
}
