// Classes, interfaces, enums, records and annotation types, named or not.
import type { ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, type DeclKind, type EdgeKind } from '../../../server/model/kinds.ts';
import { CONSTRUCTORS, JavaField, JavaFlag, Meaning, Published, qualify } from './terms.ts';
import { MODULE, type Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { invoke } from './calls.ts';
import type { ClassScope, Context } from './context.ts';
import { enumMembers, lombokMembers, recordMembers } from './generated.ts';
import { field, method, readParameter } from './members.ts';
import { memberFlags, readModifiers } from './modifiers.ts';
import { statement } from './statements.ts';
import { typeOf, typeParameters } from './types.ts';
import { repository } from './repositories.ts';
import { controller } from './views.ts';

export const TYPE_KINDS = new Map<string, DeclKind>([
  ['class_declaration', 'class'],
  ['record_declaration', 'class'],
  ['interface_declaration', 'interface'],
  ['annotation_type_declaration', 'interface'],
  ['enum_declaration', 'enum'],
]);

function enumConstant(x: Context, node: Node, { self }: ClassScope): Draft {
  const { b, tree } = x;
  const [args, body] = [tree.field(node, 'arguments'), tree.field(node, 'body')];
  const decl = b.declare({
    kind: 'enum-member',
    parent: x.place.owner,
    node,
    nameNode: tree.field(node, 'name'),
    body: args || body,
    space: Meaning.Variable,
    flags: DeclFlag.Exported | DeclFlag.Static,
  });
  decl.annotations = readModifiers(x, node).annotations;
  x.within(
    () => {
      const call = invoke(x, b.member(self, CONSTRUCTORS), node);
      x.implicitSite(args ? tree.start(args) : decl.nameEnd, decl.name, call, 'calls', decl.index);
      if (body) anonymousClass(x, body, self);
    },
    { owner: decl.index },
  );
  return decl;
}

/** Adds the fields, methods and constructors to `found`, which starts with a record's components. */
function members(x: Context, body: Node, scope: ClassScope, found: Draft[]): Draft[] {
  for (const node of x.tree.children(body)) {
    switch (x.tree.type(node)) {
      case 'field_declaration':
      case 'constant_declaration':
        for (const each of field(x, node)) found.push(each);
        break;
      case 'method_declaration':
      case 'constructor_declaration':
      case 'annotation_type_element_declaration':
        found.push(method(x, node));
        break;
      case 'compact_constructor_declaration':
        found.push(method(x, node, componentsAmong(found)));
        break;
      case 'enum_constant':
        found.push(enumConstant(x, node, scope));
        break;
      case 'enum_body_declarations':
      case 'ERROR':
        members(x, node, scope, found);
        break;
      default:
        statement(x, node);
    }
  }
  return found;
}

const componentsAmong = (found: readonly Draft[]): Draft[] =>
  found.filter(({ kind, flags }) => kind === 'field' && !(flags & DeclFlag.Static));

function component(x: Context, node: Node): Draft {
  const { name, type, spelling, annotations } = readParameter(x, node);
  const decl = x.b.declare({
    kind: 'field',
    parent: x.place.owner,
    node,
    nameNode: name,
    space: Meaning.Variable,
    flags: JavaFlag.Private,
    type,
  });
  JavaField.spelling.set(decl, spelling);
  return Object.assign(decl, { annotations });
}

function inside(x: Context, decl: Draft, superclass: ExprId, superName: string, visit: (scope: ClassScope) => void) {
  const scope = {
    decl,
    outer: x.place.inClass,
    self: x.b.declaration(decl.index, Meaning.Type),
    superclass,
    superName,
  };
  x.within(() => visit(scope), { owner: decl.index, inClass: scope, returns: undefined, yields: undefined });
}

/** The class is no symbol, but its methods are, so that they can override. Returns its type. */
export function anonymousClass(x: Context, body: Node, base: ExprId): ExprId {
  const { b } = x;
  const { owner } = x.place;
  const decl = b.declare({ kind: 'class', parent: owner, node: body, space: Meaning.Type, flags: DeclFlag.Local });
  decl.bases = [base];
  decl.flags |= JavaFlag.Extends;
  const isConstant = b.decls[owner]!.kind === 'enum-member';
  inside(x, decl, base, '', (scope) => {
    for (const { kind, index, name, start } of members(x, body, scope, [])) {
      // Whoever is handed the object may call these, so impact passes on to the code that makes it.
      if (kind === 'method' && !isConstant) x.implicitSite(start, name, b.declaration(index), 'references', owner);
    }
  });
  return b.declaration(decl.index, Meaning.Type);
}

function header(x: Context, node: Node, decl: Draft): [superclass: ExprId, spelled: string] {
  const { b, tree } = x;
  const listed = (clause: string, kind: EdgeKind) =>
    tree.children(tree.firstNamed(tree.child(node, clause))).map((each) => typeOf(x, each, kind));
  const written = tree.firstNamed(tree.field(node, 'superclass'));
  const bases = written ? [typeOf(x, written, 'extends')] : [];
  if (written) decl.flags |= JavaFlag.Extends;
  if (decl.kind === 'enum') bases.push(x.lang('Enum', b.declaration(decl.index, Meaning.Type)));
  const superclass = bases[0] ?? x.lang('Object');
  if (tree.type(node) === 'annotation_type_declaration') bases.push(x.lang('AnnotationType'));
  decl.bases = [...bases, ...listed('super_interfaces', 'implements'), ...listed('extends_interfaces', 'extends')];
  listed('permits', 'uses-type');
  return [superclass, x.text(written)];
}

export function typeDeclaration(x: Context, node: Node): void {
  const { b, tree } = x;
  const { owner, inClass } = x.place;
  const modifiers = readModifiers(x, node);
  const body = tree.field(node, 'body');
  const decl = b.declare({
    kind: TYPE_KINDS.get(tree.type(node))!,
    parent: owner,
    node,
    nameNode: tree.field(node, 'name'),
    body,
    space: Meaning.Type | Meaning.Qualifier,
    flags: memberFlags(x, modifiers),
  });
  decl.annotations = modifiers.annotations;
  if (owner === MODULE) decl.published = [Published.type(qualify(x.packageName, decl.name))];
  else if (owner !== inClass?.decl.index) x.localTypes.set(decl.name, decl.index);

  x.within(() => {
    typeParameters(x, node, decl);
    inside(x, decl, ...header(x, node, decl), (scope) => {
      const components = tree.children(tree.field(node, 'parameters')).map((each) => component(x, each));
      const written = members(x, body, scope, [...components]);
      if (decl.kind === 'enum') enumMembers(x, scope);
      if (tree.type(node) === 'record_declaration') recordMembers(x, scope, components, written);
      if (x.usesLombok) lombokMembers(x, scope, written);
      controller(x, node, decl, written);
      repository(x, decl, scope.self, written);
    });
  });
}
