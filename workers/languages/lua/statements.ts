// Statements and their scopes.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag } from '../../../server/model/kinds.ts';
import { MODULE } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { docOf, NO_DOC, type Doc } from './annotations.ts';
import { assign, declareLocal, fill, type Value } from './assignments.ts';
import { argumentsOf, guardedCall, libraryName, loadModule, protectedModule } from './calls.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
import { defineFunction, isFunction } from './functions.ts';
import { conform, slotOf } from './tables.ts';
import { LuaFlag, Op } from './terms.ts';

const resultAt = ({ b }: Context, call: ExprId, index: number): ExprId =>
  b.exprs[call]!.op === 'call' ? b.operator(Op.Result, [call], `${index}`) : NO_EXPR;

/** One value for each of so many names. A last call gives those that are left. */
function valuesFor(x: Context, count: number, nodes: readonly Node[]): Value[] {
  for (const extra of nodes.slice(count)) expression(x, extra);
  const last = nodes.at(-1) ?? 0;
  if (count <= nodes.length || !/^(function_call|vararg_expression)$/.test(x.tree.type(last)))
    return nodes.slice(0, count);
  const module = protectedModule(x, last);
  if (module) x.b.inert.push({ start: x.tree.start(last), end: module.start });
  const call = module ? NO_EXPR : expression(x, last);
  const guarded = guardedCall(x, last, call);
  const resultOf = (index: number) => (guarded ? resultAt(x, guarded, index) : resultAt(x, call, index + 1));
  const rest = Array.from({ length: count - nodes.length }, (_, index) => ({
    expr: module && index === 0 ? loadModule(x, module, EdgeFlag.Tentative) : resultOf(index),
  }));
  return [...nodes.slice(0, -1), { expr: call }, ...rest];
}

const docAt = (doc: Doc, index: number): Doc => (index === 0 ? doc : { ...NO_DOC, types: doc.types.slice(index) });

function assignment(x: Context, statement: Node, doc: Doc, isLocal: boolean): void {
  const { tree } = x;
  const node = tree.child(statement, 'assignment_statement') || statement;
  const targets = tree.children(tree.child(node, 'variable_list')).filter((each) => tree.type(each) !== 'attribute');
  const values = valuesFor(x, targets.length, tree.children(tree.child(node, 'expression_list')));
  // Of several, each has only its name, and the values are the code of what is around them.
  const extentOf = (target: Node) => (targets.length > 1 ? target : statement);
  if (!isLocal) {
    targets.forEach((each, index) =>
      assign(x, extentOf(each), each, values[index] ?? { expr: x.nil }, docAt(doc, index)),
    );
    return;
  }
  const slots = targets.map((name, index) => {
    const slot = declareLocal(x, extentOf(name), name, values[index] ?? { expr: x.nil }, docAt(doc, index));
    if (values[index] === undefined) Object.assign(slot, { values: [], current: undefined });
    return slot;
  });
  targets.forEach((name, index) => x.locals.set(tree.text(name), slots[index]!));
}

/** What a file returns is its module. */
function exported(x: Context, node: Node, doc: Doc): ExprId {
  const { b } = x;
  if (isFunction(x, node)) {
    const flags = DeclFlag.Exported | DeclFlag.NamedByFile;
    return defineFunction(x, node, {
      decl: b.declare({ kind: 'function', parent: MODULE, node, name: 'default', flags }),
      doc,
    });
  }
  const named = slotOf(x, libraryName(x, node) === 'setmetatable' ? (argumentsOf(x, node)[0] ?? 0) : node)?.decl;
  const slot = x.slot(named ? undefined : x.module);
  const count = b.sites.length;
  fill(x, slot, node, doc, { isNamed: true });
  if (!named) return doc.types[0] === undefined ? slot.values[0]! : slot.value;
  named.flags |= DeclFlag.Exported | LuaFlag.Returned;
  if (b.sites.length > count) b.sites[count]!.kind = 're-exports';
  return b.declaration(named.index);
}

function returned(x: Context, node: Node, doc: Doc): void {
  const { tree, frame } = x;
  const nodes = tree.children(tree.child(node, 'expression_list'));
  const values = nodes.map((each, index) => {
    if (x.isTop && index === 0) return exported(x, each, doc);
    const expected = frame.results[index] ?? NO_EXPR;
    const isPassed = expected !== NO_EXPR && x.b.exprs[expected]!.op !== 'primitive';
    if (isPassed) conform(x, each, () => expected);
    return expression(x, each, expected, { doc, isPassed });
  });
  if (tree.type(nodes.at(-1) ?? 0) === 'function_call') {
    const call = values.at(-1)!;
    values.push(resultAt(x, call, 1), resultAt(x, call, 2));
  }
  frame.returns.push(values);
}

function loopVariables(x: Context, clause: Node): [Node, ExprId][] {
  const { tree, b } = x;
  if (tree.type(clause) === 'for_numeric_clause') {
    const [name = 0, ...bounds] = tree.children(clause);
    for (const bound of bounds) expression(x, bound);
    return [[name, b.primitive('number')]];
  }
  const nodes = tree.children(tree.child(clause, 'expression_list'));
  const [iterator = NO_EXPR] = nodes.map((each) => expression(x, each));
  const call = b.exprs[iterator]!;
  const table = call.op === 'call' && /^(vim\.s|i)?pairs$/.test(libraryName(x, nodes[0]!)) ? call.args[0] : undefined;
  return tree.children(tree.child(clause, 'variable_list')).map((name, index) => {
    if (table === undefined) return [name, b.operator(Op.Step, [iterator], `${index}`)];
    return [name, b.operator(index === 0 ? Op.Key : Op.Item, [table])];
  });
}

function loop(x: Context, node: Node, doc: Doc): void {
  const { tree } = x;
  const variables = loopVariables(x, tree.field(node, 'clause'));
  x.within(() => {
    variables.forEach(([name, expr], index) => {
      const slot = x.slot();
      fill(x, slot, { expr: doc.params.get(tree.text(name))?.type ?? expr }, docAt(doc, index));
      x.locals.set(tree.text(name), slot);
    });
    statements(x, tree.field(node, 'body'));
  }, true);
}

function statement(x: Context, node: Node): void {
  const { tree } = x;
  const type = tree.type(node);
  // A block starts where its first statement does, and the annotations there are that one's.
  const doc = type === 'block' ? NO_DOC : docOf(x, node);
  x.described = doc.params.size > 0 ? doc : undefined;
  switch (type) {
    case 'variable_declaration':
    case 'assignment_statement':
      return assignment(x, node, doc, type === 'variable_declaration');
    case 'function_declaration':
      if (tree.type(tree.first(node)) === 'local') declareLocal(x, node, tree.field(node, 'name'), node, doc);
      else assign(x, node, tree.field(node, 'name'), node, doc);
      return;
    case 'return_statement':
      return returned(x, node, doc);
    case 'for_statement':
      return loop(x, node, doc);
    case 'repeat_statement':
      // Its condition sees the locals of its body.
      return x.within(() => {
        statements(x, tree.field(node, 'body'));
        expression(x, tree.field(node, 'condition'));
      }, true);
    case 'label_statement':
      // A `goto` may come back to it.
      x.block.run = {};
      return void x.b.inert.push(x.b.rangeOf(node));
    case 'goto_statement':
      return;
    case 'block':
    case 'while_statement':
      return x.within(() => statements(x, node), type !== 'block');
    case 'do_statement':
    case 'if_statement':
    case 'elseif_statement':
    case 'else_statement':
    case 'ERROR':
      return statements(x, node);
    default:
      expression(x, node);
  }
}

export function statements(x: Context, node: Node): void {
  for (let child = x.tree.firstNamed(node); child; child = x.tree.nextNamed(child)) statement(x, child);
}
