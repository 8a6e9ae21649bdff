// Assignments. In a function they set locals. In a module or a class, the first one declares a symbol and the
// others write to it. An assignment to `self.x` or to a `global` declares one only if nothing else does.
import { Rule } from '../../../server/model/demand.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, type DeclKind } from '../../../server/model/kinds.ts';
import { Op, PyFlag } from './terms.ts';
import type { Draft, Range } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { TYPE_VARIABLES } from './calls.ts';
import { visibility, type Context, type Frame, type Store } from './context.ts';
import { attribute, expression, isStarred, subscript } from './expressions.ts';
import { nameList } from './imports.ts';
import { classAttribute } from './models.ts';
import { GROUPS, methodOfReceiver, readName } from './names.ts';
import { typeSyntax } from './type-syntax.ts';
import { annotation, headOf, isTypeExpression, typeParameters } from './types.ts';

/** An annotation, with the offset at which it ends. */
interface Declared {
  type: ExprId;
  end: number;
}

export function targetNames(x: Context, node: Node): string[] {
  const { tree } = x;
  if (GROUPS.has(tree.type(node))) return tree.children(node).flatMap((each) => targetNames(x, each));
  return tree.type(node) === 'identifier' ? [tree.text(node)] : [];
}

function kindOf(frame: Frame, name: string): DeclKind {
  if (frame.kind === 'module') return /^_*[A-Z][A-Z\d_]+$/.test(name) ? 'constant' : 'variable';
  return frame.isEnum && !name.startsWith('_') ? 'enum-member' : 'field';
}

function declareVariable(x: Context, frame: Frame, name: Node, node: Node | Range, kind?: DeclKind): Draft {
  const text = x.tree.text(name);
  kind ??= kindOf(frame, text);
  const flags = (frame.kind === 'function' ? 0 : visibility(text)) | (kind === 'field' ? DeclFlag.Virtual : 0);
  const decl = x.b.declare({ kind, parent: frame.decl.index, node, nameNode: name, flags });
  frame.variable(text).decl ??= decl;
  return decl;
}

const narrowed = (x: Context, declared: ExprId, value: ExprId): ExprId =>
  value === x.none || value === NO_EXPR
    ? x.b.add({ op: 'same', of: declared })
    : x.b.operator(Op.Assigned, [declared, value]);

export function bindLocal(x: Context, name: string, value: ExprId, declared?: ExprId): void {
  const { frame } = x;
  const variable = frame.temporaries.get(name) ? undefined : (frame.foreign.get(name) ?? frame).variable(name);
  if (variable && declared) variable.annotation = declared;
  variable?.values.push(value);
  if (variable?.annotation) frame.flow.set(name, narrowed(x, variable.annotation, value), true);
  else frame.flow.set(name, value === x.none ? value : x.b.add({ op: 'same', of: value }), true);
}

function store(x: Context, home: Frame, name: Node, read: ExprId, value: ExprId, declared?: Declared): void {
  const variable = home.variable(x.tree.text(name));
  const end = declared?.end ?? x.tree.end(name);
  variable.stores.push({ name, end, annotation: declared?.type, read, owner: x.frame.decl });
  variable.values.push(value);
  // A declaration's name is not among the tokens of the function around it.
  x.countInBody(x.tree.text(name));
}

/** The target of `for`, `with` or `except`, which is worth writing though nothing reads it. */
function isBoundBySyntax({ tree }: Context, name: Node): boolean {
  let outer = tree.parent(name);
  while (GROUPS.has(tree.type(outer))) outer = tree.parent(outer);
  return tree.type(outer) === 'for_statement' || tree.type(outer) === 'as_pattern';
}

function assignName(x: Context, node: Node, value: ExprId, declared?: Declared, fresh?: Draft): void {
  const { frame, b } = x;
  const name = x.tree.text(node);
  const home = frame.foreign.get(name) ?? frame;
  if (home.kind === 'function' || frame.temporaries.get(name)) {
    b.gives(node, value, declared?.type ?? home.variables.get(name)?.annotation ?? NO_EXPR);
    bindLocal(x, name, value, declared?.type);
    // A name that the function also defines or imports is a symbol, and may now hold something else.
    const shared = home.variables.get(name)?.isDefined ? readName(x, name).symbol : undefined;
    if (!shared) return;
    b.site(node, shared, 'references', EdgeFlag.Write);
    return frame.flow.set(shared, x.union([shared, value]), true);
  }
  const variable = home.variable(name);
  if (home !== frame) return store(x, home, node, readName(x, name).symbol!, value);
  const isFirst = fresh !== undefined || !variable.decl;
  if (!variable.decl) declareVariable(x, home, node, node).flags |= isBoundBySyntax(x, node) ? DeclFlag.Implicit : 0;
  variable.annotation ??= declared?.type;
  variable.values.push(value);
  const symbol = readName(x, name).symbol!;
  if (!isFirst) b.site(node, symbol, 'references', EdgeFlag.Write);
  if (variable.assignments > 1 && !variable.isDefined)
    frame.flow.set(symbol, narrowed(x, variable.annotation ?? symbol, value), true);
}

function assignAttribute(x: Context, node: Node, value: ExprId, declared?: Declared): void {
  const { tree } = x;
  const [object, name] = [tree.first(node), tree.field(node, 'attribute')];
  const method = methodOfReceiver(x, object);
  const member = method ? x.member(expression(x, object), tree.text(name)) : attribute(x, node, EdgeFlag.Write);
  if (method) store(x, method.outer!, name, member, value, declared);
  x.b.gives(name, value, declared?.type ?? member);
  x.frame.flow.set(member, narrowed(x, member, value), true);
}

export function assignTo(x: Context, node: Node, value: ExprId, declared?: Declared): void {
  const { tree, b } = x;
  const type = tree.type(node);
  if (type === 'identifier') return assignName(x, node, value, declared);
  if (type === 'attribute') return assignAttribute(x, node, value, declared);
  if (type === 'subscript') {
    const target = b.exprs[subscript(x, node, EdgeFlag.Write)]!;
    const key = tree.text(x.stringContent(tree.field(node, 'subscript')));
    return target.op === 'operator' ? x.renderings.put(target.args[0]!, key, value) : undefined;
  }
  if (!GROUPS.has(type)) return void expression(x, node);
  const parts = tree.children(node);
  if (parts.length === 1 && !tree.child(node, ',') && !tree.child(node, '[')) return assignTo(x, parts[0]!, value);
  const star = parts.findIndex((part) => isStarred(x, part));
  if (star < 0) b.demand(node, Rule.Count, value, b.tuple(parts.map(() => NO_EXPR)));
  parts.forEach((part, index) => {
    const position = star >= 0 && index > star ? index - parts.length : index;
    if (index === star) assignTo(x, part, x.standard('list', b.operator(Op.Iterate, [value])));
    else assignTo(x, part, b.operator(Op.Unpack, [value], String(position)));
  });
}

/** Marks the last site, if the value is nothing but the name that it is on. */
function markSecondName(x: Context, value: Node): void {
  const { tree, b } = x;
  const last = b.sites.at(-1);
  if (last?.end === tree.end(value) && /^[\w.]+$/.test(tree.text(value))) last.flags |= EdgeFlag.SecondName;
}

export function typeAlias(x: Context, node: Node, name: Node, value: Node, parameters: Node = 0): void {
  const decl = declareVariable(x, x.frame, name, node, 'type');
  x.frame.variable(decl.name).isDefined = true;
  x.inside(decl, () => {
    typeParameters(x, decl, parameters);
    decl.type = annotation(x, value, { generic: decl });
  });
  markSecondName(x, value);
}

/** `name = value` as the statement that declares a module's or a class's variable. */
function declaration(x: Context, node: Node, name: Node, type: Node, value: Node): ExprId {
  const { tree, frame } = x;
  const text = tree.text(name);
  const isOnly = frame.variable(text).assignments <= 1;
  const head = type ? headOf(x, typeSyntax(tree, type)) : '';
  if (value && isOnly && (head === 'TypeAlias' || (!type && isTypeExpression(x, value)))) {
    annotation(x, type);
    typeAlias(x, node, name, value);
    return NO_EXPR;
  }
  // The name is not in scope until its value has been read: `date = date.today()` in a class.
  const variable = frame.variable(text);
  const earlier = variable.decl;
  const decl = declareVariable(x, frame, name, node, frame.isEnum && !value ? 'field' : undefined);
  variable.decl = earlier;
  if (value) decl.bodyStart = tree.start(value);
  const [declared, result] = x.inside(decl, () => {
    const written = annotation(x, type, { keepsSelf: true });
    const isBare = tree.type(tree.first(type)) === 'identifier' && (head === 'Final' || head === 'ClassVar');
    return [isBare ? NO_EXPR : written, classAttribute(x, text, value, () => assigned(x, value, written))];
  });
  variable.decl = decl;
  x.b.gives(value, result, declared);
  if (value && isOnly) markSecondName(x, value);
  assignName(x, name, result, declared ? { type: declared, end: tree.end(type) } : undefined, decl);
  return result;
}

const assigned = (x: Context, value: Node, expected: ExprId): ExprId =>
  x.tree.type(value) === 'assignment' ? assignment(x, value) : expression(x, value, expected);

/** Whether assigning to a name gives its module or class a new symbol. `x = None` after an import is only a fallback. */
function declares(x: Context, name: Node, value: Node): boolean {
  const { tree, frame } = x;
  if (frame.kind === 'function' || tree.type(name) !== 'identifier' || frame.foreign.has(tree.text(name))) return false;
  const earlier = frame.variables.get(tree.text(name))?.decl;
  return !earlier || (earlier.kind === 'import' && tree.type(value) !== 'none');
}

export function assignment(x: Context, node: Node): ExprId {
  const { tree } = x;
  const [left, type, right] = [tree.first(node), tree.field(node, 'type'), tree.field(node, 'right')];
  if (tree.type(right) === 'call' && TYPE_VARIABLES.has(x.spelling(tree.first(right))))
    x.typeVariables.add(tree.text(left));
  let value: ExprId;
  if (declares(x, left, right)) value = declaration(x, node, left, type, right);
  else {
    const declared = annotation(x, type);
    value = assigned(x, right, declared);
    assignTo(x, left, value, declared ? { type: declared, end: tree.end(type) } : undefined);
  }
  nameList(x, left, right, true);
  return value;
}

/** The target of `+=` or `del`, which keeps its type. */
export function update(x: Context, node: Node, flags: number): ExprId {
  const { tree } = x;
  const type = tree.type(node);
  if (type === 'attribute') return attribute(x, node, flags);
  if (type === 'subscript') return subscript(x, node, flags);
  if (type === 'identifier') {
    const { symbol, value } = readName(x, tree.text(node));
    if (symbol) x.b.site(node, symbol, 'references', flags);
    return value;
  }
  if (!GROUPS.has(type)) return expression(x, node);
  for (const each of tree.children(node)) update(x, each, flags);
  return NO_EXPR;
}

function declareFromStore(x: Context, frame: Frame, { name, end, annotation: type, owner }: Store): void {
  const kind = frame.kind === 'class' ? 'field' : undefined;
  const decl = declareVariable(x, frame, name, { start: x.tree.start(name), end }, kind);
  if (!kind || type) return;
  decl.flags |= PyFlag.Assigned;
  if (frame.decl.bases.length === 0) return;
  const inherited = x.b.operator(Op.Inherited, [frame.instance], decl.name);
  x.b.site(name, inherited, 'accesses-property', EdgeFlag.Write).owner = owner.index;
}

const VARIABLE_KINDS = new Set<DeclKind>(['variable', 'constant', 'field']);

/** Once a module or a class is read: declares what only functions assign, and gives each variable its type. */
export function settleVariables(x: Context, frame: Frame): void {
  const access = frame.kind === 'class' ? 'accesses-property' : 'references';
  for (const variable of frame.variables.values()) {
    const { stores, values } = variable;
    const annotated = stores.find((each) => each.annotation);
    const first = variable.decl
      ? undefined
      : (annotated ?? stores.find((each) => each.owner.kind === 'constructor') ?? stores[0]);
    if (first) declareFromStore(x, frame, first);
    for (const each of stores) if (each !== first) x.b.site(each.name, each.read, access, EdgeFlag.Write);
    const { decl } = variable;
    // A property is a field too, but has parameters and a type of its own.
    if (!decl || !VARIABLE_KINDS.has(decl.kind) || decl.params.length > 0) continue;
    const declared = variable.annotation ?? annotated?.annotation;
    decl.type = declared ?? x.union(values);
    if (!declared) decl.flags |= DeclFlag.Inferred;
  }
}
