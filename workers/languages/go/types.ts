// Type expressions and type declarations.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { BASIC_TYPES, Form, GoFlag, GoKey, isExportedName, Operator } from './terms.ts';
import { DeclFlag, EdgeFlag, isTypeKind, Space, type DeclKind, type EdgeKind } from '../../../server/model/kinds.ts';
import { MODULE, type Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { qualifier, value } from './expressions.ts';
import { anonymousFunction, signature } from './functions.ts';
import { headOf, interfaceKeys } from './interface-keys.ts';
import { statement } from './statements.ts';

export function declareNamed(x: Context, kind: DeclKind, node: Node, nameNode: Node, body: Node = 0): Draft {
  const name = x.text(nameNode);
  const flags = name === '_' ? DeclFlag.Local : isExportedName(name) ? DeclFlag.Exported : 0;
  const space = isTypeKind(kind) ? Space.Type : Space.Value;
  return x.b.declare({ kind, parent: x.parent, node, nameNode, name, body, flags, space });
}

/** The identifier that names the type in `T`, `pkg.T` or `T[A]`; 0 for any other form. */
function nameIn(x: Context, node: Node): Node {
  const { tree } = x;
  const kind = tree.type(node);
  if (kind === 'generic_type') return nameIn(x, tree.field(node, 'type'));
  if (kind === 'qualified_type') return tree.field(node, 'name');
  if (kind === 'selector_expression')
    return tree.type(tree.field(node, 'operand')) === 'identifier' ? tree.field(node, 'field') : 0;
  return kind === 'type_identifier' || kind === 'identifier' ? node : 0;
}

/** Marks the site of a node that was just walked, if that node is nothing but a name. */
export function markSecondName(x: Context, node: Node): void {
  const name = nameIn(x, node);
  const { sites } = x.b;
  for (let index = sites.length - 1; name && index >= 0 && sites[index]!.start >= x.tree.start(name); index--) {
    if (sites[index]!.start === x.tree.start(name)) sites[index]!.flags |= EdgeFlag.SecondName;
  }
}

function typeName(x: Context, node: Node, kind: EdgeKind): ExprId {
  const name = x.text(node);
  const local = x.scopes.get(name);
  if (local && local.kind !== 'type') return local.expr;
  const basic = local ? undefined : BASIC_TYPES.get(name);
  if (basic) return x.b.primitive(basic);
  if (name === '_' || name === 'nil') return NO_EXPR;
  return x.b.site(node, local?.expr ?? x.b.name(name, MODULE, Space.Type), kind).expr;
}

/** `kind` is that of the edge to the outermost name. */
export function type(x: Context, node: Node, kind: EdgeKind = 'uses-type'): ExprId {
  const { b, tree } = x;
  const part = (field: string) => type(x, tree.field(node, field));
  switch (tree.type(node)) {
    case '':
      return NO_EXPR;
    case 'type_identifier':
      return typeName(x, node, kind);
    case 'qualified_type': {
      const name = tree.field(node, 'name');
      const pkg = qualifier(x, tree.field(node, 'package'), Space.Namespace);
      return b.site(name, b.member(pkg, x.text(name), Space.Type), kind).expr;
    }
    case 'generic_type': {
      const generic = type(x, tree.field(node, 'type'), kind);
      const args = tree.children(tree.field(node, 'type_arguments')).map((each) => type(x, each));
      return b.operator(Operator.Instantiate, [generic, ...args]);
    }
    case 'pointer_type':
      return b.applied(Form.Pointer, type(x, tree.firstNamed(node)));
    case 'slice_type':
      return b.applied(Form.Slice, part('element'));
    case 'array_type':
    case 'implicit_length_array_type':
      value(x, tree.field(node, 'length'));
      return b.applied(Form.Array, part('element'));
    case 'map_type':
      return b.applied(Form.Map, part('key'), part('value'));
    case 'channel_type':
      return b.applied(Form.Channel, part('value'));
    case 'function_type':
      return anonymousFunction(x, node);
    case 'struct_type':
    case 'interface_type':
      return anonymousType(x, node);
    case 'parenthesized_type':
    case 'negated_type':
    case 'type_elem':
    case 'type_constraint': {
      const parts = tree.children(node).map((each) => type(x, each));
      return parts.length === 1 ? parts[0]! : b.add({ op: 'union', parts });
    }
    default:
      statement(x, node);
      return NO_EXPR;
  }
}

function anonymousType(x: Context, node: Node): ExprId {
  const { b, tree } = x;
  if (tree.type(node) === 'interface_type' && !tree.firstNamed(node)) return b.primitive('any');
  const shape = b.declare({ kind: 'shape', parent: x.parent, node, space: Space.Type });
  // The fields of a struct that is itself a field are part of the named type around them.
  const holder = b.decls[x.parent]!;
  const isLocal = holder.kind !== 'field' || holder.flags & DeclFlag.Local;
  x.inside(shape.index, () => members(x, shape, node, isLocal ? DeclFlag.Local : 0));
  return b.declaration(shape.index, Space.Type);
}

function embeddedField(x: Context, node: Node): void {
  const { b, tree } = x;
  const annotation = tree.field(node, 'type');
  const field = declareNamed(x, 'field', node, nameIn(x, annotation));
  field.flags |= DeclFlag.Local | GoFlag.Embedded;
  field.type = type(x, annotation, 'extends');
  if (tree.child(node, '*')) field.type = b.applied(Form.Pointer, field.type);
}

function fields(x: Context, node: Node, flags: number): void {
  const { b, tree } = x;
  const names = tree.fields(node, 'name');
  if (names.length === 0) return embeddedField(x, node);
  const decls = names.map((name, index) => declareNamed(x, 'field', index === 0 ? node : name, name));
  for (const decl of decls) decl.flags |= flags;
  const firstSite = b.sites.length;
  const id = x.inside(decls[0]!.index, () => type(x, tree.field(node, 'type')));
  for (const decl of decls) decl.type = id;
  // A type that several fields share belongs to none of them.
  if (decls.length > 1) for (const site of b.sites.slice(firstSite)) if (site.owner < 0) site.owner = x.parent;
}

function interfaceElements(x: Context, owner: Draft, node: Node, flags: number): void {
  const { tree } = x;
  const bases: ExprId[] = [];
  const embedded: string[] = [];
  const methods: Draft[] = [];
  for (const element of tree.children(node)) {
    if (tree.type(element) === 'method_elem') {
      const method = declareNamed(x, 'method', element, tree.field(element, 'name'));
      method.flags |= flags | DeclFlag.Virtual | DeclFlag.Bodiless;
      x.inside(method.index, () => signature(x, method, element));
      methods.push(method);
      continue;
    }
    const only = tree.nextNamed(tree.firstNamed(element)) ? 0 : tree.firstNamed(element);
    const name = nameIn(x, only);
    if (name) embedded.push(GoKey.embeds(x.text(name)));
    bases.push(name ? type(x, only, 'extends') : type(x, element));
  }
  owner.flags |= GoFlag.Interface;
  if (methods.length === 1 && bases.length === 0) owner.flags |= GoFlag.OneMethod;
  owner.bases = bases;
  if (owner.kind === 'interface') owner.published = methods.length > 0 ? interfaceKeys(x.b, methods) : embedded;
}

function members(x: Context, owner: Draft, node: Node, flags: number): void {
  const { tree } = x;
  if (tree.type(node) === 'interface_type') return interfaceElements(x, owner, node, flags);
  for (const each of tree.children(tree.child(node, 'field_declaration_list'))) {
    if (tree.type(each) === 'field_declaration') fields(x, each, flags);
    else statement(x, each);
  }
}

export function declareTypeParameter(x: Context, name: Node): Draft {
  const decl = x.b.declare({ kind: 'type-parameter', parent: x.parent, node: name, nameNode: name, space: Space.Type });
  x.scopes.set(decl.name, { expr: x.b.declaration(decl.index, Space.Type), kind: 'type-parameter' });
  return decl;
}

/** A constraint may mention any parameter of the list, so all are declared first. */
export function typeParameters(x: Context, owner: Draft, node: Node): void {
  const { tree } = x;
  const groups = tree.children(tree.field(node, 'type_parameters'));
  if (groups.length === 0) return;
  const declared = groups.map((group) => tree.fields(group, 'name').map((name) => declareTypeParameter(x, name)));
  owner.typeParams = [...owner.typeParams, ...declared.flat().map(({ index }) => index)];
  groups.forEach((group, index) => {
    const constraint = type(x, tree.field(group, 'type'));
    for (const decl of declared[index]!) decl.type = constraint;
  });
}

const KINDS: Record<string, DeclKind | undefined> = { struct_type: 'struct', interface_type: 'interface' };

/** `whole` includes the keyword, unless the spec is one of a group. */
export function typeSpec(x: Context, spec: Node, whole: Node): void {
  const { b, tree } = x;
  const target = tree.field(spec, 'type');
  const isAlias = tree.type(spec) === 'type_alias';
  const kind = (!isAlias && KINDS[tree.type(target)]) || 'type';
  const decl = declareNamed(x, kind, whole, tree.field(spec, 'name'));
  const isTopLevel = x.parent === MODULE;
  if (!isTopLevel) x.scopes.set(decl.name, { expr: b.declaration(decl.index, Space.Type), kind: 'type' });

  x.inside(decl.index, () => {
    typeParameters(x, decl, spec);
    if (kind !== 'type') return members(x, decl, target, 0);
    decl.type = type(x, target);
    const name = x.text(nameIn(x, target));
    if (name && !BASIC_TYPES.has(name)) decl.published = [GoKey.embeds(name)];
    if (isAlias) {
      markSecondName(x, target);
      const keys = [GoKey.standsFor(headOf(b, decl.type).name), GoKey.aliases(x.packageName, name)];
      decl.published = [...decl.published, ...keys];
    } else decl.flags |= DeclFlag.Distinct;
  });
  if (isTopLevel) decl.published = [GoKey.name(x.packageName, decl.name), ...decl.published];
}
