// Classes, interfaces, enums, records and annotation types, named or not.
import type { ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, type DeclKind, type EdgeKind } from '../../../server/model/kinds.ts';
import { CONSTRUCTORS, JavaFlag, Meaning, Published, qualify } from './terms.ts';
import { MODULE, type Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { invoke } from './calls.ts';
import type { ClassScope, Context } from './context.ts';
import { enumMembers, lombokMembers, recordMembers } from './generated.ts';
import { field, method, readParameter } from './members.ts';
import { memberFlags, readModifiers } from './modifiers.ts';
import { statement } from './statements.ts';
import { typeOf, typeParameters } from './types.ts';

export const TYPE_KINDS = new Map<string, DeclKind>([
  ['class_declaration', 'class'],
  ['record_declaration', 'class'],
  ['interface_declaration', 'interface'],
  ['annotation_type_declaration', 'interface'],
  ['enum_declaration', 'enum'],
]);

function enumConstant(c: Context, node: Node, { self }: ClassScope): Draft {
  const { b, tree } = c;
  const [args, body] = [tree.field(node, 'arguments'), tree.field(node, 'body')];
  const decl = b.declare({
    kind: 'enum-member',
    parent: c.place.owner,
    node,
    nameNode: tree.field(node, 'name'),
    body: args || body,
    space: Meaning.Variable,
    flags: DeclFlag.Exported | DeclFlag.Static,
  });
  decl.annotations = readModifiers(c, node).annotations;
  c.within(
    () => {
      const call = invoke(c, b.member(self, CONSTRUCTORS), node);
      c.implicitSite(args ? tree.start(args) : decl.nameEnd, decl.name, call, 'calls', decl.index);
      if (body) anonymousClass(c, body, self);
    },
    { owner: decl.index },
  );
  return decl;
}

/** Adds the fields, methods and constructors to `found`, which starts with a record's components. */
function members(c: Context, body: Node, scope: ClassScope, found: Draft[]): Draft[] {
  for (const node of c.tree.children(body)) {
    switch (c.tree.type(node)) {
      case 'field_declaration':
      case 'constant_declaration':
        for (const each of field(c, node)) found.push(each);
        break;
      case 'method_declaration':
      case 'constructor_declaration':
      case 'annotation_type_element_declaration':
        found.push(method(c, node));
        break;
      case 'compact_constructor_declaration':
        found.push(method(c, node, componentsAmong(found)));
        break;
      case 'enum_constant':
        found.push(enumConstant(c, node, scope));
        break;
      case 'enum_body_declarations':
      case 'ERROR':
        members(c, node, scope, found);
        break;
      default:
        statement(c, node);
    }
  }
  return found;
}

const componentsAmong = (found: readonly Draft[]): Draft[] =>
  found.filter(({ kind, flags }) => kind === 'field' && !(flags & DeclFlag.Static));

function component(c: Context, node: Node): Draft {
  const { name, type, spelling, annotations } = readParameter(c, node);
  const decl = c.b.declare({
    kind: 'field',
    parent: c.place.owner,
    node,
    nameNode: name,
    space: Meaning.Variable,
    flags: JavaFlag.Private,
    type,
  });
  return Object.assign(decl, { annotations, detail: spelling });
}

function inside(c: Context, decl: Draft, superclass: ExprId, superName: string, visit: (scope: ClassScope) => void) {
  const scope = {
    decl,
    outer: c.place.inClass,
    self: c.b.declaration(decl.index, Meaning.Type),
    superclass,
    superName,
  };
  c.within(() => visit(scope), { owner: decl.index, inClass: scope, returns: undefined, yields: undefined });
}

/** The class is no symbol, but its methods are, so that they can override. Returns its type. */
export function anonymousClass(c: Context, body: Node, base: ExprId): ExprId {
  const { b } = c;
  const { owner } = c.place;
  const decl = b.declare({ kind: 'class', parent: owner, node: body, space: Meaning.Type, flags: DeclFlag.Local });
  decl.bases = [base];
  const isConstant = b.decls[owner]!.kind === 'enum-member';
  inside(c, decl, base, '', (scope) => {
    for (const { kind, index, name, start } of members(c, body, scope, [])) {
      // Whoever is handed the object may call these, so impact passes on to the code that makes it.
      if (kind === 'method' && !isConstant) c.implicitSite(start, name, b.declaration(index), 'references', owner);
    }
  });
  return b.declaration(decl.index, Meaning.Type);
}

function header(c: Context, node: Node, decl: Draft): [superclass: ExprId, spelled: string] {
  const { b, tree } = c;
  const listed = (clause: string, kind: EdgeKind) =>
    tree.children(tree.firstNamed(tree.child(node, clause))).map((each) => typeOf(c, each, kind));
  const written = tree.firstNamed(tree.field(node, 'superclass'));
  const bases = written ? [typeOf(c, written, 'extends')] : [];
  if (decl.kind === 'enum') bases.push(c.lang('Enum', b.declaration(decl.index, Meaning.Type)));
  const superclass = bases[0] ?? c.lang('Object');
  if (tree.type(node) === 'annotation_type_declaration') bases.push(c.lang('AnnotationType'));
  decl.bases = [...bases, ...listed('super_interfaces', 'implements'), ...listed('extends_interfaces', 'extends')];
  listed('permits', 'uses-type');
  return [superclass, c.text(written)];
}

export function typeDeclaration(c: Context, node: Node): void {
  const { b, tree } = c;
  const { owner, inClass } = c.place;
  const modifiers = readModifiers(c, node);
  const body = tree.field(node, 'body');
  const decl = b.declare({
    kind: TYPE_KINDS.get(tree.type(node))!,
    parent: owner,
    node,
    nameNode: tree.field(node, 'name'),
    body,
    space: Meaning.Type | Meaning.Qualifier,
    flags: memberFlags(c, modifiers),
  });
  decl.annotations = modifiers.annotations;
  if (owner === MODULE) decl.published = [Published.type(qualify(c.packageName, decl.name))];
  else if (owner !== inClass?.decl.index) c.localTypes.set(decl.name, decl.index);

  c.within(() => {
    typeParameters(c, node, decl);
    inside(c, decl, ...header(c, node, decl), (scope) => {
      const components = tree.children(tree.field(node, 'parameters')).map((each) => component(c, each));
      const written = members(c, body, scope, [...components]);
      if (decl.kind === 'enum') enumMembers(c, scope);
      if (tree.type(node) === 'record_declaration') recordMembers(c, scope, components, written);
      if (c.usesLombok) lombokMembers(c, scope, written);
    });
  });
}
