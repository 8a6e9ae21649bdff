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

export function declareNamed(c: Context, kind: DeclKind, node: Node, nameNode: Node, body: Node = 0): Draft {
  const name = c.text(nameNode);
  const flags = name === '_' ? DeclFlag.Local : isExportedName(name) ? DeclFlag.Exported : 0;
  const space = isTypeKind(kind) ? Space.Type : Space.Value;
  return c.b.declare({ kind, parent: c.parent, node, nameNode, name, body, flags, space });
}

/** The identifier that names the type in `T`, `pkg.T` or `T[A]`; 0 for any other form. */
function nameIn(c: Context, node: Node): Node {
  const { tree } = c;
  const kind = tree.type(node);
  if (kind === 'generic_type') return nameIn(c, tree.field(node, 'type'));
  if (kind === 'qualified_type') return tree.field(node, 'name');
  if (kind === 'selector_expression')
    return tree.type(tree.field(node, 'operand')) === 'identifier' ? tree.field(node, 'field') : 0;
  return kind === 'type_identifier' || kind === 'identifier' ? node : 0;
}

/** Marks the site of a node that was just walked, if that node is nothing but a name. */
export function markSecondName(c: Context, node: Node): void {
  const name = nameIn(c, node);
  const { sites } = c.b;
  for (let index = sites.length - 1; name && index >= 0 && sites[index]!.start >= c.tree.start(name); index--) {
    if (sites[index]!.start === c.tree.start(name)) sites[index]!.flags |= EdgeFlag.SecondName;
  }
}

function typeName(c: Context, node: Node, kind: EdgeKind): ExprId {
  const name = c.text(node);
  const local = c.scopes.get(name);
  if (local && local.kind !== 'type') return local.expr;
  const basic = local ? undefined : BASIC_TYPES.get(name);
  if (basic) return c.b.primitive(basic);
  if (name === '_' || name === 'nil') return NO_EXPR;
  return c.b.site(node, local?.expr ?? c.b.name(name, MODULE, Space.Type), kind).expr;
}

/** `kind` is that of the edge to the outermost name. */
export function type(c: Context, node: Node, kind: EdgeKind = 'uses-type'): ExprId {
  const { b, tree } = c;
  const part = (field: string) => type(c, tree.field(node, field));
  switch (tree.type(node)) {
    case '':
      return NO_EXPR;
    case 'type_identifier':
      return typeName(c, node, kind);
    case 'qualified_type': {
      const name = tree.field(node, 'name');
      const pkg = qualifier(c, tree.field(node, 'package'), Space.Namespace);
      return b.site(name, b.member(pkg, c.text(name), Space.Type), kind).expr;
    }
    case 'generic_type': {
      const generic = type(c, tree.field(node, 'type'), kind);
      const args = tree.children(tree.field(node, 'type_arguments')).map((each) => type(c, each));
      return b.operator(Operator.Instantiate, [generic, ...args]);
    }
    case 'pointer_type':
      return b.applied(Form.Pointer, type(c, tree.firstNamed(node)));
    case 'slice_type':
      return b.applied(Form.Slice, part('element'));
    case 'array_type':
    case 'implicit_length_array_type':
      value(c, tree.field(node, 'length'));
      return b.applied(Form.Array, part('element'));
    case 'map_type':
      return b.applied(Form.Map, part('key'), part('value'));
    case 'channel_type':
      return b.applied(Form.Channel, part('value'));
    case 'function_type':
      return anonymousFunction(c, node);
    case 'struct_type':
    case 'interface_type':
      return anonymousType(c, node);
    case 'parenthesized_type':
    case 'negated_type':
    case 'type_elem':
    case 'type_constraint': {
      const parts = tree.children(node).map((each) => type(c, each));
      return parts.length === 1 ? parts[0]! : b.add({ op: 'union', parts });
    }
    default:
      statement(c, node);
      return NO_EXPR;
  }
}

function anonymousType(c: Context, node: Node): ExprId {
  const { b, tree } = c;
  if (tree.type(node) === 'interface_type' && !tree.firstNamed(node)) return b.primitive('any');
  const shape = b.declare({ kind: 'shape', parent: c.parent, node, space: Space.Type });
  // The fields of a struct that is itself a field are part of the named type around them.
  const holder = b.decls[c.parent]!;
  const isLocal = holder.kind !== 'field' || holder.flags & DeclFlag.Local;
  c.inside(shape.index, () => members(c, shape, node, isLocal ? DeclFlag.Local : 0));
  return b.declaration(shape.index, Space.Type);
}

function embeddedField(c: Context, node: Node): void {
  const { b, tree } = c;
  const annotation = tree.field(node, 'type');
  const field = declareNamed(c, 'field', node, nameIn(c, annotation));
  field.flags |= DeclFlag.Local | GoFlag.Embedded;
  field.type = type(c, annotation, 'extends');
  if (tree.child(node, '*')) field.type = b.applied(Form.Pointer, field.type);
}

function fields(c: Context, node: Node, flags: number): void {
  const { b, tree } = c;
  const names = tree.fields(node, 'name');
  if (names.length === 0) return embeddedField(c, node);
  const decls = names.map((name, index) => declareNamed(c, 'field', index === 0 ? node : name, name));
  for (const decl of decls) decl.flags |= flags;
  const firstSite = b.sites.length;
  const id = c.inside(decls[0]!.index, () => type(c, tree.field(node, 'type')));
  for (const decl of decls) decl.type = id;
  // A type that several fields share belongs to none of them.
  if (decls.length > 1) for (const site of b.sites.slice(firstSite)) if (site.owner < 0) site.owner = c.parent;
}

function interfaceElements(c: Context, owner: Draft, node: Node, flags: number): void {
  const { tree } = c;
  const bases: ExprId[] = [];
  const embedded: string[] = [];
  const methods: Draft[] = [];
  for (const element of tree.children(node)) {
    if (tree.type(element) === 'method_elem') {
      const method = declareNamed(c, 'method', element, tree.field(element, 'name'));
      method.flags |= flags | DeclFlag.Virtual | DeclFlag.Bodiless;
      c.inside(method.index, () => signature(c, method, element));
      methods.push(method);
      continue;
    }
    const only = tree.nextNamed(tree.firstNamed(element)) ? 0 : tree.firstNamed(element);
    const name = nameIn(c, only);
    if (name) embedded.push(GoKey.embeds(c.text(name)));
    bases.push(name ? type(c, only, 'extends') : type(c, element));
  }
  owner.flags |= GoFlag.Interface;
  if (methods.length === 1 && bases.length === 0) owner.flags |= GoFlag.OneMethod;
  owner.bases = bases;
  if (owner.kind === 'interface') owner.published = methods.length > 0 ? interfaceKeys(c.b, methods) : embedded;
}

function members(c: Context, owner: Draft, node: Node, flags: number): void {
  const { tree } = c;
  if (tree.type(node) === 'interface_type') return interfaceElements(c, owner, node, flags);
  for (const each of tree.children(tree.child(node, 'field_declaration_list'))) {
    if (tree.type(each) === 'field_declaration') fields(c, each, flags);
    else statement(c, each);
  }
}

export function declareTypeParameter(c: Context, name: Node): Draft {
  const decl = c.b.declare({ kind: 'type-parameter', parent: c.parent, node: name, nameNode: name, space: Space.Type });
  c.scopes.set(decl.name, { expr: c.b.declaration(decl.index, Space.Type), kind: 'type-parameter' });
  return decl;
}

/** A constraint may mention any parameter of the list, so all are declared first. */
export function typeParameters(c: Context, owner: Draft, node: Node): void {
  const { tree } = c;
  const groups = tree.children(tree.field(node, 'type_parameters'));
  if (groups.length === 0) return;
  const declared = groups.map((group) => tree.fields(group, 'name').map((name) => declareTypeParameter(c, name)));
  owner.typeParams = [...owner.typeParams, ...declared.flat().map(({ index }) => index)];
  groups.forEach((group, index) => {
    const constraint = type(c, tree.field(group, 'type'));
    for (const decl of declared[index]!) decl.type = constraint;
  });
}

const KINDS: Record<string, DeclKind | undefined> = { struct_type: 'struct', interface_type: 'interface' };

/** `whole` includes the keyword, unless the spec is one of a group. */
export function typeSpec(c: Context, spec: Node, whole: Node): void {
  const { b, tree } = c;
  const target = tree.field(spec, 'type');
  const isAlias = tree.type(spec) === 'type_alias';
  const kind = (!isAlias && KINDS[tree.type(target)]) || 'type';
  const decl = declareNamed(c, kind, whole, tree.field(spec, 'name'));
  const isTopLevel = c.parent === MODULE;
  if (!isTopLevel) c.scopes.set(decl.name, { expr: b.declaration(decl.index, Space.Type), kind: 'type' });

  c.inside(decl.index, () => {
    typeParameters(c, decl, spec);
    if (kind !== 'type') return members(c, decl, target, 0);
    decl.type = type(c, target);
    const name = c.text(nameIn(c, target));
    if (name && !BASIC_TYPES.has(name)) decl.published = [GoKey.embeds(name)];
    if (isAlias) {
      markSecondName(c, target);
      const keys = [GoKey.standsFor(headOf(b, decl.type).name), GoKey.aliases(c.packageName, name)];
      decl.published = [...decl.published, ...keys];
    } else decl.flags |= DeclFlag.Distinct;
  });
  if (isTopLevel) decl.published = [GoKey.name(c.packageName, decl.name), ...decl.published];
}
