// Variable declarations: symbols at the top of a module or namespace, locals anywhere else.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { TsFlag } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { exportedInitializer, isImported, requiredNames } from './commonjs.ts';
import { classDeclaration } from './declarations.ts';
import { expression } from './expressions.ts';
import { isFunction, namedFunction } from './functions.ts';
import { nameMembers } from './literals.ts';
import { destructure, namesIn, type Binder } from './patterns.ts';
import { isPlainName, type } from './types.ts';
import type { Placement, Context } from './context.ts';

/** Calls that return what they are given, as far as its users can tell. */
const WRAPPER = /^(React\.)?(memo|forwardRef)$|^observer$|^Object\.freeze$/;

/** A closure may mention a local before its declaration is read, so a block names its locals first. */
export function reserveLocals(x: Context, declaration: Node): void {
  const { tree } = x;
  for (const declarator of tree.children(declaration)) {
    const isSymbol = isImported(x, tree.field(declarator, 'value'));
    for (const name of namesIn(x, tree.field(declarator, 'name'))) {
      if (!x.values.getOwn(tree.text(name))) x.values.set(tree.text(name), { expr: x.b.reserve(), isSymbol });
    }
  }
}

const defineLocal: Binder = (x, name, value) => {
  const local = x.values.get(x.tree.text(name));
  // `var` may declare a name again; the first type holds.
  if (!local || x.b.exprs[local.expr]!.op !== 'unknown') return;
  x.b.define(local.expr, local.isSymbol ? { op: 'apply', of: value, args: [] } : { op: 'same', of: value });
};

/** The type of a variable that starts empty is made of what it is given later. */
function evolving(x: Context, name: Node, value: Node): ExprId {
  const { tree } = x;
  const local = tree.type(name) === 'identifier' && x.values.get(tree.text(name));
  if (!local) return NO_EXPR;
  if (x.isBlank(value)) return x.b.add({ op: 'union', parts: (local.assigned = []) });
  const isEmptyArray = tree.type(value) === 'array' && !tree.firstNamed(value);
  return isEmptyArray ? x.standard('Array', x.b.add({ op: 'union', parts: (local.pushed = []) })) : NO_EXPR;
}

const annotationOf = (x: Context, declarator: Node, start: number): ExprId =>
  type(x, x.tree.field(declarator, 'type')) || (x.docs?.tagged(start, 'type') ?? NO_EXPR);

function noteProperties(x: Context, pattern: Node, value: Node): void {
  const { tree } = x;
  const note = (name: Node, of: Node, property: Node) => {
    const local = x.values.getOwn(tree.text(name));
    if (local) local.property = { of, name: tree.text(property) };
  };
  if (tree.type(pattern) === 'identifier' && tree.type(value) === 'member_expression') {
    note(pattern, tree.field(value, 'object'), tree.field(value, 'property'));
  }
  for (const each of tree.children(pattern)) {
    if (tree.type(each) === 'shorthand_property_identifier_pattern') note(each, value, each);
  }
}

function localVariable(x: Context, declarator: Node, start: number, isConstant: boolean): void {
  const { tree, b } = x;
  const name = tree.field(declarator, 'name');
  const value = tree.field(declarator, 'value');
  const declared = annotationOf(x, declarator, start) || evolving(x, name, value);
  if (isFunction(x, value)) x.docs?.lend(start, tree.start(value));
  const isEvolving = !tree.field(declarator, 'type') && !tree.firstNamed(value);
  const initial = expression(x, value, (isEvolving ? NO_EXPR : declared) || x.docs?.tagged(start, 'satisfies'));
  destructure(x, name, declared || (isConstant ? initial : b.operator('widen', [initial])), defineLocal);
  if (isConstant) noteProperties(x, name, value);
  const local = isConstant && tree.type(name) === 'identifier' && x.values.get(tree.text(name));
  const test = tree.type(x.unwrap(value));
  const isTest = test === 'call_expression' && /^(is|has)[A-Z]/.test(tree.text(tree.first(x.unwrap(value))));
  if (local && (isTest || test === 'binary_expression' || test === 'unary_expression')) local.condition = value;
}

function markSecondName(x: Context, value: Node): void {
  const { tree } = x;
  let node = value;
  while (tree.type(node) === 'call_expression' && WRAPPER.test(tree.text(tree.field(node, 'function')))) {
    node = tree.firstNamed(tree.field(node, 'arguments'));
  }
  const site = isPlainName(x, node) && x.finalSite(node);
  if (site) site.flags |= EdgeFlag.SecondName;
}

/** In JavaScript, `api.load = ...` gives a member to `const api = {}`, and to what `Object.create` made. */
function makeExpandable(x: Context, decl: Draft, value: Node): void {
  const { tree, b } = x;
  const expr = b.exprs[decl.type]!;
  const isCreated = tree.text(tree.field(value, 'function')) === 'Object.create';
  if (tree.type(value) !== 'object' && !isCreated) return;
  const shape = x.inside(decl, () => x.anonymous('shape', value));
  const initial = expr.op === 'operator' ? expr.args[0]! : decl.type;
  shape.bases = [isCreated ? x.narrowing.exprOf(tree.firstNamed(tree.field(value, 'arguments'))) : initial];
  shape.flags |= TsFlag.Literal;
  for (const each of tree.children(value)) x.members.add(`${shape.index} ${x.nameOf(tree.first(each) || each)}`);
  decl.type = b.declaration(shape.index, Space.Type);
  x.expandable.set(`${decl.parentIndex} ${decl.name}`, shape);
}

/** Declares a symbol that stands for a value: a function or a class if that is what the value is. */
export function namedValue(x: Context, at: Placement, kind: Draft['kind'], node: Node, name: Node, value: Node): Draft {
  const { tree, b } = x;
  if (tree.type(value) === 'class') return classDeclaration(x, value, at, name);
  const decl = x.declareAt(at, isFunction(x, value) ? 'function' : kind, node, name, { body: value });
  const declared = x.under(decl, () => annotationOf(x, node, at.start));
  if (decl.kind === 'function') {
    namedFunction(x, value, decl, declared);
    return decl;
  }
  if (x.isAmbient) decl.flags |= DeclFlag.Bodiless;
  nameMembers(x, value, declared ? 'methods' : 'all');
  const initial = x.inside(decl, () => expression(x, value, declared || x.docs?.tagged(at.start, 'satisfies')));
  decl.type = declared || (kind === 'constant' || !initial ? initial : b.operator('widen', [initial]));
  if (!declared && kind === 'variable' && x.isBlank(value)) decl.type = x.assignedType(decl);
  if (!declared) decl.flags |= DeclFlag.Inferred;
  if (kind === 'constant') markSecondName(x, value);
  if (x.isJavaScript && !declared) makeExpandable(x, decl, value);
  return decl;
}

function topLevelVariable(x: Context, declarator: Node, at: Placement, kind: Draft['kind']): void {
  const { tree } = x;
  const name = tree.field(declarator, 'name');
  const value = tree.field(declarator, 'value');
  if (requiredNames(x, declarator, at)) return;
  if (tree.type(name) === 'identifier') {
    return void namedValue(x, at, kind, declarator, name, exportedInitializer(x, name, value));
  }
  const declared = annotationOf(x, declarator, at.start);
  const initial = expression(x, value, declared);
  destructure(x, name, declared || initial, (_, each, part) => {
    const site = x.finalSite(each) ?? x.finalSite(tree.field(tree.parent(each), 'key'));
    if (site && kind === 'constant' && isPlainName(x, value)) site.flags |= EdgeFlag.SecondName;
    // A lone name stands for the whole statement, so that it is the consumer of the initializer.
    const isAlone = tree.children(name).length === 1;
    const range = isAlone ? { start: at.start, end: tree.end(declarator) } : each;
    x.declare(kind, range, each, { flags: at.flags | DeclFlag.Inferred, type: part });
  });
}

export function variables(x: Context, node: Node, at: Placement, isTopLevel: boolean): void {
  const { tree } = x;
  const isConstant = tree.child(node, 'const') !== 0;
  tree.children(node).forEach((declarator, index) => {
    const start = index === 0 ? at.start : tree.start(declarator);
    if (tree.type(declarator) !== 'variable_declarator') expression(x, declarator);
    else if (isTopLevel) topLevelVariable(x, declarator, { ...at, start }, isConstant ? 'constant' : 'variable');
    else localVariable(x, declarator, start, isConstant);
  });
}
