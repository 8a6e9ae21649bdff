// Expressions: the sites in them, and a placeholder for the value of each.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag, Space, type EdgeKind } from '../../../server/model/kinds.ts';
import { Form } from '../../../server/model/spelling.ts';
import { MODULE } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { assertedType, docOf, NO_DOC, type Doc } from './annotations.ts';
import { call, loadModule } from './calls.ts';
import type { Context, Word } from './context.ts';
import { defineFunction } from './functions.ts';
import { anonymousTable, constructor, IDENTIFIER, slotOf } from './tables.ts';
import { Op } from './terms.ts';

/** What a mapping, a command or `load` may run. */
const CODE = /\blua[ .]|\brequire\s*[('"]|^\s*return\s/;
const REQUIRE = /\brequire\s*\(?\s*\\?["']([\w./-]+)/g;

/** The parts of `of.name`, `of:name` and `of["name"]`. */
export function selection(x: Context, node: Node): { of: Node; name: Word } | undefined {
  const { tree } = x;
  const type = tree.type(node);
  if (!type.endsWith('_index_expression')) return undefined;
  const key = tree.field(node, type[0] === 'm' ? 'method' : 'field');
  const name = type[0] === 'b' ? x.string(key) : x.word(key);
  return name && (type[0] !== 'b' || IDENTIFIER.test(name.text)) ? { of: tree.field(node, 'table'), name } : undefined;
}

function global(x: Context, name: Word, kind: EdgeKind): ExprId {
  return x.b.site(name, x.b.name(name.text, MODULE, Space.Value), kind).expr;
}

function variable(x: Context, node: Node): ExprId {
  const { b } = x;
  const slot = x.locals.get(x.tree.text(node));
  if (!slot) return global(x, x.word(node)!, 'references');
  if (!slot.decl) return b.add({ op: 'same', of: x.read(slot) });
  const { expr } = b.site(node, b.declaration(slot.decl.index), 'references');
  return slot.decl.kind === 'function' ? expr : slot.value;
}

/** Records that any function of a table may be fetched, if the table is one that has a name. */
export function fetchesAny(x: Context, at: Node, tableNode: Node, table: ExprId, isCalled = false): void {
  const slot = slotOf(x, tableNode);
  const isNamed = slot ? slot.table || slot.isAlias : selection(x, tableNode) || x.b.exprs[table]!.op !== 'same';
  if (isCalled || isNamed) x.b.computed(at, table, NO_EXPR);
}

function index(x: Context, node: Node): ExprId {
  const { tree, b } = x;
  const selected = selection(x, node);
  if (selected && tree.text(selected.of) === '_G') return global(x, selected.name, 'references');
  const tableNode = tree.field(node, 'table');
  const table = expression(x, tableNode);
  if (selected) {
    const owner = slotOf(x, tableNode);
    const flags = EdgeFlag.Read | (owner?.table && owner.table.decl === owner.decl ? EdgeFlag.Exact : 0);
    return b.site(selected.name, b.member(table, selected.name.text), 'accesses-property', flags).expr;
  }
  const key = tree.field(node, 'field');
  const given = b.exprs[expression(x, key)]!;
  const isCalled = tree.fieldName(node) === 'name' && tree.type(tree.parent(node)) === 'function_call';
  if (key && !(given.op === 'primitive' && given.name === 'number')) fetchesAny(x, key, tableNode, table, isCalled);
  return table && b.operator(Op.Item, [table]);
}

/** The words of code in a string may name anything. */
function string(x: Context, node: Node): ExprId {
  const { tree, b } = x;
  const content = tree.field(node, 'content');
  const [text, start] = [tree.text(content), tree.start(content)];
  const wordAt = (at: number, word: string) => ({ start: start + at, end: start + at + word.length, text: word });
  if (CODE.test(text)) {
    for (const { 0: whole, 1: name, index: at } of text.matchAll(REQUIRE))
      loadModule(x, wordAt(at + whole.length - name!.length, name!), EdgeFlag.Tentative);
    for (const { 0: word, index: at } of text.matchAll(/(?<=[.:])[A-Za-z_]\w*|\b[A-Za-z_]\w*(?=\s*[.:(])/g))
      b.words.push({ ...wordAt(at, word), form: Form.Name });
  }
  return b.primitive('string', /^[\w.]+$/.test(text) ? text : '');
}

function binary(x: Context, node: Node, expected: ExprId, options: Options): ExprId {
  const { tree, b } = x;
  const operator = tree.type(tree.field(node, 'operator'));
  const isChoice = operator === 'and' || operator === 'or';
  // A long chain may have been regrouped into one node.
  const values = tree
    .children(node)
    .map((each) => (isChoice ? expression(x, each, expected, options) : expression(x, each)));
  if (operator === 'and') return values.at(-1) ?? NO_EXPR;
  if (operator === 'or') return x.union(values);
  if (operator === '..') return b.primitive('string');
  if (/^([<>]=?|[=~]=)$/.test(operator)) return b.primitive('boolean');
  // Arithmetic on tables gives whatever their metamethods do.
  return values.some((value) => b.exprs[value]!.op === 'primitive') ? b.primitive('number') : NO_EXPR;
}

interface Options {
  doc?: Doc;
  /** Nothing reads a table here but by the type that is expected, so its keys declare nothing. */
  isPassed?: boolean;
}

function docOfFunction(x: Context, node: Node, { doc }: Options): Doc | undefined {
  const own = doc && doc !== NO_DOC ? doc : docOf(x, node);
  return own === NO_DOC ? x.described : own;
}

function evaluate(x: Context, node: Node, expected: ExprId, options: Options): ExprId {
  const { tree, b } = x;
  const type = tree.type(node);
  switch (type) {
    case 'identifier':
      return variable(x, node);
    case 'dot_index_expression':
    case 'method_index_expression':
    case 'bracket_index_expression':
      return index(x, node);
    case 'function_call':
      return call(x, node);
    case 'string':
      return string(x, node);
    case 'number':
    case 'nil':
      return b.primitive(type);
    case 'true':
    case 'false':
      return b.primitive('boolean');
    case 'function_definition':
      return defineFunction(x, node, { doc: docOfFunction(x, node, options), expected });
    case 'table_constructor': {
      const table = options.isPassed ? undefined : anonymousTable(x, node);
      const item = constructor(x, node, { table, expected });
      if (item) return x.listOf(item);
      return table ? x.valueOf(table) : tree.firstNamed(node) ? NO_EXPR : x.nil;
    }
    case 'binary_expression':
      return binary(x, node, expected, options);
    case 'unary_expression':
      expression(x, tree.field(node, 'operand'));
      return b.primitive(tree.type(tree.first(node)) === 'not' ? 'boolean' : 'number');
    case 'parenthesized_expression':
      return expression(x, tree.firstNamed(node), expected, options);
    default:
      for (const child of tree.children(node)) expression(x, child);
      return NO_EXPR;
  }
}

export function expression(x: Context, node: Node, expected: ExprId = NO_EXPR, options: Options = {}): ExprId {
  if (!node) return NO_EXPR;
  const asserted = assertedType(x, node);
  const value = evaluate(x, node, asserted ?? expected, options);
  return asserted ?? value;
}
