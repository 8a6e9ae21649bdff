// Classes, interfaces, type aliases, enums and namespaces.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { Published, TsField, TsFlag } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { angularClass } from './angular/classes.ts';
import { expression } from './expressions.ts';
import { decorate, enumMembers, member, typeMembers } from './members.ts';
import { PUBLIC } from './modules.ts';
import { statements } from './statements.ts';
import { heritage, isPlainName, type, typeArguments, typeParameters } from './types.ts';
import type { Placement, Receiver, Context } from './context.ts';

function baseClass(x: Context, decl: Draft, clauses: Node): Receiver['base'] {
  const { tree, b } = x;
  const clause = tree.child(clauses, 'extends_clause');
  const node = clause ? tree.field(clause, 'value') : tree.child(clauses, 'extends') && tree.firstNamed(clauses);
  if (!node) return undefined;
  const value = expression(x, node);
  const site = x.finalSite(node);
  if (site) site.kind = 'extends';
  const args = typeArguments(x, clause);
  const instance = x.docs?.tagged(decl.start, 'extends') || b.operator('instance', [value, ...args]);
  decl.bases = [instance];
  return { value: b.operator('class-of', [instance, value]), instance };
}

function classMembers(x: Context, body: Node, decl: Draft, base: Receiver['base']): void {
  const { tree, b } = x;
  const onInstance: Receiver = { self: b.declaration(decl.index, Space.Type), base, owner: decl };
  const onClass: Receiver = { self: b.declaration(decl.index), base: base && { ...base, instance: base.value } };
  const nodes = tree.children(body);
  for (const node of x.isJavaScript ? nodes : []) {
    x.members.add(`${decl.index} ${x.nameOf(tree.field(node, 'name') || tree.field(node, 'property'))}`);
  }
  let decorators: Node[] = [];
  for (const node of nodes) {
    if (tree.type(node) === 'decorator') {
      decorators.push(node);
      continue;
    }
    const start = tree.start(decorators[0] ?? node);
    decorators.push(...tree.fields(node, 'decorator'));
    member(x, node, { start, flags: 0, decorators }, tree.child(node, 'static') ? onClass : onInstance);
    decorators = [];
  }
}

/** `name` is the identifier that the class goes by, which for an expression may be that of its variable. */
export function classDeclaration(x: Context, node: Node, at: Placement, name = x.tree.field(node, 'name')): Draft {
  const { tree, b } = x;
  const body = tree.field(node, 'body');
  const decl = x.declareAt(at, 'class', node, name, { body, space: Space.Value | Space.Type });
  x.expandable.set(`${decl.parentIndex} ${decl.name}`, decl);
  const decorators = [...at.decorators, ...tree.fields(node, 'decorator')];
  decorate(x, decl, decorators);
  x.inside(decl, () => {
    const ownName = tree.type(node) === 'class' ? tree.text(tree.field(node, 'name')) : '';
    if (ownName) {
      x.values.set(ownName, { expr: b.declaration(decl.index), isSymbol: true });
      x.types.set(ownName, { expr: b.declaration(decl.index, Space.Type), isSymbol: true });
    }
    typeParameters(x, decl, node);
    x.docs?.templates(decl);
    const clauses = tree.child(node, 'class_heritage');
    const base = baseClass(x, decl, clauses);
    // A class inherits nothing from what it implements, so those are not among its bases.
    const parts = heritage(x, tree.child(clauses, 'implements_clause'), 'implements');
    const documented = x.docs?.tagged(decl.start, 'implements');
    if (documented) parts.push(documented);
    if (parts.length > 0) TsField.implemented.set(decl, b.add({ op: 'tuple', parts }));
    classMembers(x, body, decl, base);
  });
  angularClass(x, decl, decorators, body);
  return decl;
}

export function classExpression(x: Context, node: Node): ExprId {
  return x.b.declaration(classDeclaration(x, node, x.placement(node)).index);
}

export function interfaceDeclaration(x: Context, node: Node, at: Placement): Draft {
  const { tree } = x;
  const body = tree.field(node, 'body');
  const decl = x.declareAt(at, 'interface', node, tree.field(node, 'name'), { body, space: Space.Type });
  x.inside(decl, () => {
    typeParameters(x, decl, node);
    decl.bases = heritage(x, tree.child(node, 'extends_type_clause'), 'extends');
    typeMembers(x, body, 0);
  });
  return decl;
}

export function aliasDeclaration(x: Context, node: Node, at: Placement): Draft {
  const { tree } = x;
  const value = tree.field(node, 'value');
  const decl = x.declareAt(at, 'type', node, tree.field(node, 'name'), { space: Space.Type });
  x.inside(decl, () => {
    typeParameters(x, decl, node);
    decl.type = type(x, value, true);
  });
  const site = isPlainName(x, value) && x.finalSite(value);
  if (site) site.flags |= EdgeFlag.SecondName;
  return decl;
}

export function enumDeclaration(x: Context, node: Node, at: Placement): Draft {
  const body = x.tree.field(node, 'body');
  const space = Space.Value | Space.Type | Space.Namespace;
  const decl = x.declareAt(at, 'enum', node, x.tree.field(node, 'name'), { body, space });
  x.inside(decl, () => enumMembers(x, body, decl));
  return decl;
}

/** Reads the body of a namespace, of `declare module 'x'` or of `declare global`. */
export function namespaceBody(x: Context, decl: Draft, body: Node): void {
  const { scope, function: outer } = x;
  x.scope = decl.index;
  x.function = undefined;
  x.inside(decl, () => statements(x, body, x.isAmbient ? PUBLIC : 0));
  x.scope = scope;
  x.function = outer;
}

const segmentsOf = (x: Context, name: Node): Node[] =>
  x.tree.firstNamed(name) ? x.tree.children(name).flatMap((each) => segmentsOf(x, each)) : [name];

export function namespaceDeclaration(x: Context, node: Node, at: Placement): void {
  const { tree, b } = x;
  const name = tree.field(node, 'name');
  const body = tree.field(node, 'body');
  const options = { body, space: Space.Value | Space.Namespace };
  if (x.isString(name)) {
    const decl = x.declareAt(at, 'namespace', node, name, { ...options, flags: DeclFlag.Local | TsFlag.Hidden });
    decl.type = b.add({ op: 'module', specifier: decl.name });
    decl.published = body ? [Published.module(decl.name)] : [];
    return namespaceBody(x, decl, body);
  }
  let decl: Draft | undefined;
  for (const segment of segmentsOf(x, name)) {
    const inner = decl && { parent: decl.index, flags: PUBLIC };
    decl = x.declareAt(at, 'namespace', node, segment, { ...options, ...inner, type: NO_EXPR });
  }
  namespaceBody(x, decl!, body);
}
