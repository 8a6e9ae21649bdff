// The members of classes, interfaces and object types, and their decorators.
import { NO_EXPR } from '../../../server/model/expr.ts';
import { DeclFlag, Space } from '../../../server/model/kinds.ts';
import { INDEX_MEMBER, TsField } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { expression } from './expressions.ts';
import { callable, hideImplementation, isFunction, namedFunction } from './functions.ts';
import { PUBLIC } from './modules.ts';
import { noteTags } from './passings.ts';
import { statement } from './statements.ts';
import { type } from './types.ts';
import type { Placement, Receiver, Context } from './context.ts';

export function decorate(x: Context, decl: Draft | undefined, decorators: readonly Node[]): void {
  const { tree } = x;
  for (const decorator of decorators) {
    const node = tree.firstNamed(decorator);
    expression(x, node);
    const site = x.finalSite(node);
    if (site) site.kind = 'calls';
    if (!decl) continue;
    const first = tree.children(tree.field(node, 'arguments')).find((each) => x.isString(each));
    const name = tree.text(tree.field(node, 'function') || node);
    decl.annotations = [...decl.annotations, { name, argument: first ? x.nameOf(first) : '' }];
  }
}

const isPrivate = (x: Context, node: Node, name: Node): boolean =>
  x.tree.text(x.tree.child(node, 'accessibility_modifier')) === 'private' || x.tree.text(name).startsWith('#');

function modifiers(x: Context, node: Node, name: Node): number {
  const { tree } = x;
  const isStatic = tree.child(node, 'static') || tree.child(node, 'static get');
  let flags = isStatic ? DeclFlag.Static : 0;
  if (!isPrivate(x, node, name)) flags |= DeclFlag.Exported | (isStatic ? 0 : DeclFlag.Virtual);
  if (tree.child(node, '?')) flags |= DeclFlag.Optional;
  return flags;
}

/** The field that `constructor(private a: A)` declares. */
export function parameterProperty(x: Context, node: Node, name: Node, constructor: Draft): Draft | undefined {
  const { tree } = x;
  if (!['accessibility_modifier', 'readonly', 'override_modifier'].some((each) => tree.child(node, each))) return;
  return x.declareAt({ ...x.placement(node), flags: modifiers(x, node, name) }, 'field', node, name, {
    parent: constructor.parentIndex,
  });
}

/** Reads a computed name. Such a member goes by its text, as `[Symbol.iterator]` does. */
function readName(x: Context, name: Node): void {
  if (x.tree.type(name) === 'computed_property_name') expression(x, x.tree.firstNamed(name));
}

/** A method, or an accessor, which is a field with a body. */
export function method(x: Context, node: Node, at: Placement, receiver?: Receiver, expected = NO_EXPR): Draft {
  const { tree } = x;
  const name = tree.field(node, 'name');
  const isSetter = tree.child(node, 'set') !== 0;
  const isAccessor = isSetter || tree.child(node, 'get') !== 0 || tree.child(node, 'static get') !== 0;
  const isConstructor = x.nameOf(name) === 'constructor' && x.b.decls[x.parent]!.kind === 'class';
  const kind = isAccessor ? 'field' : isConstructor ? 'constructor' : 'method';
  const decl = x.declareAt(at, kind, node, name, { body: tree.field(node, 'body') });
  if (isConstructor) decl.flags &= ~DeclFlag.Virtual;
  if (tree.text(name).startsWith('[Symbol.')) decl.flags |= DeclFlag.Implicit;
  decorate(x, decl, at.decorators);
  readName(x, name);
  callable(x, node, decl, { receiver, expected: isAccessor ? NO_EXPR : expected });
  if (isSetter) decl.type = decl.params[0] ?? NO_EXPR;
  if (!isAccessor) hideImplementation(x, decl);
  return decl;
}

function field(x: Context, node: Node, name: Node, at: Placement, receiver?: Receiver): void {
  const { tree, b } = x;
  const value = tree.field(node, 'value');
  const decl = x.declareAt(at, isFunction(x, value) ? 'method' : 'field', node, name, { body: value });
  decorate(x, decl, at.decorators);
  readName(x, name);
  const isNamed = !(decl.flags & DeclFlag.Local);
  const annotation = tree.field(node, 'type');
  if (tree === b.tree) noteTags(b, decl.name, [annotation]);
  const declared = annotation ? x.inside(decl, () => type(x, annotation, isNamed)) : x.docs?.tagged(at.start, 'type');
  if (decl.kind === 'method') return namedFunction(x, value, decl, declared ?? NO_EXPR, receiver);
  const read = () => x.withReceiver(receiver ?? x.receiver, () => expression(x, value, declared));
  // The keys of a literal are named through the field.
  const initial = value && (/^(object|array)$/.test(tree.type(value)) ? x.under(decl, read) : read());
  decl.type = declared || (initial && !tree.child(node, 'readonly') ? b.operator('widen', [initial]) : initial);
  if (!declared && x.isBlank(value)) decl.type = x.assignedType(decl);
  if (!declared) decl.flags |= DeclFlag.Inferred;
}

const SIGNATURE_NAMES: Record<string, string> = { call_signature: '()', construct_signature: 'new()' };

export function member(x: Context, node: Node, at: Placement, receiver?: Receiver): void {
  const { tree } = x;
  const kind = tree.type(node);
  const name = tree.field(node, 'name') || tree.field(node, 'property');
  const placed = { ...at, flags: at.flags | modifiers(x, node, name) };
  switch (kind) {
    case 'method_definition':
    case 'method_signature':
    case 'abstract_method_signature':
      method(x, node, placed, receiver);
      return;
    case 'public_field_definition':
    case 'field_definition':
    case 'property_signature':
      return field(x, node, name, placed, receiver);
    case 'call_signature':
    case 'construct_signature':
      return callable(x, node, x.declare('method', node, 0, { name: SIGNATURE_NAMES[kind], flags: DeclFlag.Local }));
    case 'index_signature': {
      const flags = DeclFlag.Local | DeclFlag.Optional | (placed.flags & DeclFlag.Static);
      const decl = x.declare('field', node, 0, { name: INDEX_MEMBER, flags });
      TsField.key.set(decl, type(x, tree.field(node, 'index_type')));
      decl.type = type(x, tree.field(node, 'type'));
      return;
    }
    case 'ERROR':
      for (const child of tree.children(node)) member(x, child, { ...at, start: tree.start(child) }, receiver);
      return;
    default:
      x.withReceiver(receiver ?? x.receiver, () => statement(x, node));
  }
}

export function typeMembers(x: Context, body: Node, flags: number): void {
  for (const node of x.tree.children(body)) member(x, node, { ...x.placement(node), flags });
}

export function enumMembers(x: Context, body: Node, owner: Draft): void {
  const { tree, b } = x;
  for (const node of tree.children(body)) {
    const value = tree.field(node, 'value');
    const flags = PUBLIC;
    const name = tree.field(node, 'name') || node;
    const decl = x.declare('enum-member', node, name, { flags, space: Space.Value | Space.Type });
    // Each member is a literal type of its own, so that it can tell the members of a union apart.
    decl.type = x.isString(value) ? expression(x, value) : b.primitive('number', `${owner.name}.${decl.name}`);
    if (!x.isString(value)) expression(x, value);
    x.values.set(decl.name, { expr: b.declaration(decl.index), isSymbol: true });
  }
}
