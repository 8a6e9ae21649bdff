// `require`, and the assignments that declare something: `module.exports`, `exports.a`,
// `F.prototype.m`, `F.helper`, and `this.x` in a JavaScript class.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { EXPORT_ASSIGNMENT, Loader, TsFlag } from './terms.ts';
import { MODULE, type Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { expression } from './expressions.ts';
import { functionDeclaration, instanceReceiver, isFunction, namedFunction } from './functions.ts';
import { method } from './members.ts';
import { forward, moduleAt, rename, wildcard } from './modules.ts';
import { isPlainName } from './types.ts';
import { namedValue } from './variables.ts';
import type { Placement, Context } from './context.ts';

const EXPORTS = /^(module\.)?exports$/;
/** Declared by an assignment to the exports: visible to other files, and no name in this one. */
const ASSIGNED = DeclFlag.Exported | TsFlag.Public | TsFlag.Unscoped;

function requireSpecifier(x: Context, node: Node): Node {
  const { tree } = x;
  const callee = tree.first(node);
  if (tree.type(node) !== 'call_expression' || tree.type(callee) !== 'identifier') return 0;
  const specifier = tree.text(callee) === 'require' ? tree.firstNamed(tree.field(node, 'arguments')) : 0;
  return x.isString(specifier) ? specifier : 0;
}

/** The value of `require('x')`, if that is what the node is. */
export function requiredModule(x: Context, node: Node): ExprId {
  const specifier = requireSpecifier(x, node);
  if (!specifier) return NO_EXPR;
  x.isModule = true;
  return x.b.operator('require', [moduleAt(x, x.nameRange(specifier), 'imports', 0, Loader.Require)]);
}

/** The value of `exports` and of `module.exports`. */
export const ownExports = (x: Context): ExprId => x.b.operator('require', [x.b.declaration(MODULE)]);

/** Whether a value is a module or a part of one: `require('x')`, `await import('x')`, `require('x').a`. */
export function isImported(x: Context, wrapped: Node): boolean {
  const { tree } = x;
  const node = x.unwrap(wrapped);
  if (tree.type(node) === 'member_expression') return isImported(x, tree.first(node));
  if (tree.type(node) === 'await_expression') return tree.type(tree.first(tree.firstNamed(node))) === 'import';
  return requireSpecifier(x, node) !== 0;
}

/** Reads a name or a path in every meaning, as an import or export does. */
function aliased(x: Context, node: Node, kind: 'imports' | 're-exports'): ExprId {
  const expr = expression(x, node);
  const site = x.finalSite(node);
  if (site) Object.assign(site, { kind, flags: 0 });
  return expr;
}

/** Declares `const a = require('x')` and `const { a, b: c } = require('x')` as the imports that they are. */
export function requiredNames(x: Context, declarator: Node, at: Placement): boolean {
  const { tree, b } = x;
  const pattern = tree.field(declarator, 'name');
  const value = tree.field(declarator, 'value');
  if (!isImported(x, value) || tree.field(declarator, 'type')) return false;
  if (tree.type(pattern) === 'identifier') {
    rename(x, 'import', pattern, aliased(x, value, 'imports')).flags |= at.flags;
    return true;
  }
  const parts = tree
    .children(pattern)
    .map((each) => [tree.field(each, 'key') || each, tree.field(each, 'value') || each]);
  const isPlain = parts.every(([, name]) => /^(identifier|shorthand_\w+)$/.test(tree.type(name!)));
  if (tree.type(pattern) !== 'object_pattern' || !isPlain) return false;
  const module = expression(x, value);
  for (const [key = 0, name = 0] of parts) {
    const expr = b.member(module, x.nameOf(key), Space.Any);
    if (x.nameOf(key) !== 'default') x.site(key, expr, 'imports');
    (key === name ? forward : rename)(x, 'import', name, expr).flags |= at.flags;
  }
  return true;
}

const isAlias = (x: Context, value: Node): boolean => isPlainName(x, value) || isImported(x, value);

/** One export: `exports.name = value`, or a member of the literal that is assigned to `module.exports`. */
function namedExport(x: Context, node: Node, name: Node, value: Node): void {
  const { tree } = x;
  // Compiled modules first set every export to `void 0`.
  if (/(^|= )(void 0|undefined)$/.test(tree.text(value)) || x.nameOf(name) === '__esModule') return;
  if (!isAlias(x, value))
    return void namedValue(x, { ...x.placement(node), flags: ASSIGNED }, 'constant', node, name, value);
  rename(x, 'export', name, aliased(x, value, 're-exports'));
}

function exportMembers(x: Context, object: Node): void {
  const { tree, b } = x;
  for (const node of tree.children(object)) {
    const kind = tree.type(node);
    if (kind === 'pair') namedExport(x, node, tree.field(node, 'key'), tree.field(node, 'value'));
    else if (kind === 'method_definition') functionDeclaration(x, node, { ...x.placement(node), flags: ASSIGNED });
    else if (kind === 'spread_element') wildcard(x, node, expression(x, tree.firstNamed(node)));
    else if (kind === 'shorthand_property_identifier') {
      const expr = x.values.get(tree.text(node))?.expr ?? b.name(tree.text(node), x.scope, Space.Any);
      x.site(node, expr, 're-exports');
      forward(x, 'export', node, expr);
    } else expression(x, node);
  }
}

/** The value in `exports = module.exports = value`. */
function pastExports(x: Context, wrapped: Node): Node {
  const { tree } = x;
  const node = x.unwrap(wrapped);
  const isExport = tree.type(node) === 'assignment_expression' && EXPORTS.test(tree.text(tree.first(node)));
  return isExport ? pastExports(x, tree.field(node, 'right')) : node;
}

/** In `var app = module.exports = value` the variable is the module. Gives the value. */
export function exportedInitializer(x: Context, name: Node, initializer: Node): Node {
  const value = pastExports(x, initializer);
  if (value === x.unwrap(initializer)) return initializer;
  x.isModule = true;
  forward(x, 'export', name, x.b.name(x.nameOf(name), x.scope, Space.Any)).name = EXPORT_ASSIGNMENT;
  return value;
}

/** `module.exports = value` and `export = value`. `keyword` stands for the name of a value that has none. */
export function exportValue(x: Context, node: Node, keyword: Node, wrapped: Node): void {
  const { tree, b } = x;
  const value = pastExports(x, wrapped);
  if (tree.type(value) === 'object') return exportMembers(x, value);
  let expr: ExprId;
  if (tree.type(value) === 'identifier') {
    expr = x.values.get(tree.text(value))?.expr ?? b.name(tree.text(value), x.scope, Space.Any);
    x.site(value, expr, 're-exports');
  } else if (isAlias(x, value)) expr = aliased(x, value, 're-exports');
  else {
    const name = tree.field(value, 'name');
    const at = { ...x.placement(node), flags: DeclFlag.Exported | TsFlag.Unscoped };
    const decl = namedValue(x, at, 'constant', node, name || keyword, value);
    if (!name) decl.name = 'default';
    expr = b.declaration(decl.index, Space.Any);
  }
  forward(x, 'export', keyword, expr).name = EXPORT_ASSIGNMENT;
}

/** Gives a function or a class a member, unless it has one of that name. */
function assignedMember(x: Context, owner: Draft, node: Node, name: Node, value: Node, flags: number): boolean {
  const key = `${owner.index} ${x.nameOf(name)}`;
  if (x.members.has(key)) return false;
  x.members.add(key);
  const kind = isFunction(x, value) ? 'method' : 'field';
  const range = kind === 'method' || flags & DeclFlag.Static ? node : name;
  const decl = x.declare(kind, range, name, { parent: owner.index, flags: flags | DeclFlag.Exported, body: value });
  const declared = x.docs?.tagged(x.tree.start(node), 'type') ?? NO_EXPR;
  if (kind === 'method') {
    const receiver =
      flags & DeclFlag.Static
        ? { self: x.b.declaration(owner.index), owner: owner.kind === 'shape' ? owner : undefined }
        : instanceReceiver(x, owner);
    namedFunction(x, value, decl, declared, x.tree.type(value) === 'arrow_function' ? undefined : receiver);
    return true;
  }
  const initial = expression(x, value, declared);
  decl.type = declared || (x.isBlank(value) ? x.assignedType(decl) : x.b.operator('widen', [initial]));
  if (!declared) decl.flags |= DeclFlag.Inferred;
  const site = flags & DeclFlag.Static && isPlainName(x, value) && x.finalSite(value);
  if (site) site.flags |= EdgeFlag.SecondName;
  return true;
}

function prototypeMembers(x: Context, owner: Draft, object: Node): void {
  const { tree } = x;
  for (const node of tree.children(object)) {
    if (tree.type(node) === 'method_definition') {
      x.inside(owner, () =>
        method(x, node, { ...x.placement(node), flags: DeclFlag.Virtual }, instanceReceiver(x, owner)),
      );
    } else if (tree.type(node) === 'pair') {
      assignedMember(x, owner, node, tree.field(node, 'key'), tree.field(node, 'value'), DeclFlag.Virtual);
    } else expression(x, node);
  }
}

function expandoAssignment(x: Context, node: Node, object: Node, name: Node, value: Node): boolean {
  const { tree } = x;
  const onPrototype = tree.text(tree.field(object, 'property')) === 'prototype';
  const ownerName = onPrototype ? tree.first(object) : object;
  const owner = tree.type(ownerName) === 'identifier' && x.expandable.get(`${x.parent} ${tree.text(ownerName)}`);
  if (!owner || owner.flags & TsFlag.Annotated || (!x.isJavaScript && (onPrototype || owner.kind === 'class')))
    return false;
  if (tree.text(name) === 'prototype') {
    if (tree.type(value) !== 'object') return false;
    prototypeMembers(x, owner, value);
  } else if (!assignedMember(x, owner, node, name, value, onPrototype ? DeclFlag.Virtual : DeclFlag.Static))
    return false;
  expression(x, ownerName);
  return true;
}

function exportingCall(x: Context, node: Node): boolean {
  const { tree } = x;
  if (tree.type(node) !== 'call_expression' || tree.type(tree.first(node)) === 'call_expression') return false;
  const callee = tree.text(tree.first(node));
  const [first = 0, second = 0, third = 0] = tree.children(tree.field(node, 'arguments'));
  if (/(^|\.)__exportStar$/.test(callee)) wildcard(x, node, expression(x, first));
  else if (!callee.startsWith('Object.') || !EXPORTS.test(tree.text(first))) return false;
  else if (callee === 'Object.assign') {
    for (const each of tree.children(tree.parent(first)).slice(1)) {
      if (tree.type(each) === 'object') exportMembers(x, each);
      else wildcard(x, each, expression(x, each));
    }
  } else if (callee === 'Object.defineProperty' && x.isString(second)) {
    const entry = tree.children(third).find((each) => /^(value|get)$/.test(tree.text(tree.first(each)))) ?? 0;
    const held = tree.field(entry, 'value') || entry;
    const body = tree.text(tree.first(entry)) === 'get' ? tree.field(held, 'body') : held;
    const value = tree.type(body) === 'statement_block' ? tree.firstNamed(tree.child(body, 'return_statement')) : body;
    if (!value) return false;
    namedExport(x, node, second, value);
  } else return false;
  return (x.isModule = true);
}

/** Reads an expression statement if it declares something. */
export function declaringAssignment(x: Context, node: Node, isTopLevel: boolean): boolean {
  const { tree } = x;
  if (isTopLevel && x.isJavaScript && exportingCall(x, node)) return true;
  if (tree.type(node) !== 'assignment_expression') return false;
  const left = tree.field(node, 'left');
  const value = tree.field(node, 'right');
  const object = tree.field(left, 'object');
  const name = tree.field(left, 'property') || (x.isString(tree.field(left, 'index')) ? tree.field(left, 'index') : 0);
  if (tree.text(left) === 'exports' && !x.function) return declaringAssignment(x, value, isTopLevel);
  if (!name) return false;

  if (tree.type(object) === 'this') {
    const { owner } = x.receiver;
    return x.isJavaScript && !!owner && assignedMember(x, owner, node, name, value, DeclFlag.Virtual);
  }
  const isWhole = tree.text(left) === 'module.exports';
  if (!isWhole && !EXPORTS.test(tree.text(object))) return expandoAssignment(x, node, object, name, value);
  if (x.values.get('exports') && x.values.get('module')) return false;
  const { parent } = x;
  x.isModule = true;
  x.parent = x.scope;
  if (isWhole) exportValue(x, node, name, value);
  else namedExport(x, node, name, value);
  x.parent = parent;
  return true;
}
