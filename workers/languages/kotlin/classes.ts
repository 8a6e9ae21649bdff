// Classes, interfaces, enums and objects, named or not, and type aliases.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, type DeclKind } from '../../../server/model/kinds.ts';
import { JavaFlag, Meaning, Published, qualify } from '../java/terms.ts';
import { MODULE, type Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { construction, unnamedConstruction } from './calls.ts';
import type { Context, Local } from './context.ts';
import { expression } from './expressions.ts';
import { dataMembers, defaultConstructor, enumMembers, singletonForJava } from './generated.ts';
import { primaryConstructor, property, secondaryConstructor } from './members.ts';
import { annotationsIn, modifiersOf, type Modifiers } from './modifiers.ts';
import { springClass } from './spring.ts';
import { statement, statements } from './statements.ts';
import { COMPANION, KotlinField, KotlinFlag, publishedSubtype } from './terms.ts';
import { isType, spell, typeIn, typeOf, typeParameters, userType } from './types.ts';

const AS_TYPE = Meaning.Type | Meaning.Qualifier;

/** The parameters of a primary constructor, which only initializers see. */
export type Initials = readonly (readonly [name: string, local: Local])[];

export function withInitials<R>(x: Context, initials: Initials, visit: () => R): R {
  return x.within(() => {
    for (const [name, local] of initials) x.locals.set(name, local);
    return visit();
  });
}

export const selfOf = ({ b }: Context, { index }: Draft): ExprId => b.declaration(index, Meaning.Type);

function enumEntry(x: Context, node: Node, owner: Draft): void {
  const { tree } = x;
  const [args, body] = [tree.child(node, 'value_arguments'), tree.child(node, 'class_body')];
  const flags = DeclFlag.Exported | DeclFlag.Static;
  const decl = x.declare(
    { kind: 'enum-member', node, body: args || body, space: Meaning.Variable, flags },
    tree.child(node, 'identifier'),
  );
  decl.annotations = modifiersOf(x, node).annotations;
  x.within(
    () => {
      unnamedConstruction(x, args ? tree.start(args) : decl.nameEnd, decl.name, selfOf(x, owner), args);
      if (body) inClass(x, anonymous(x, body, [selfOf(x, owner)]), body, []);
    },
    { owner: decl.index },
  );
}

function members(x: Context, body: Node, decl: Draft, initials: Initials): void {
  for (const node of x.tree.children(body)) {
    const type = x.tree.type(node);
    if (type === 'enum_entry') enumEntry(x, node, decl);
    else if (type === 'property_declaration') property(x, node, initials);
    else if (type === 'anonymous_initializer') withInitials(x, initials, () => inBody(x, node));
    else if (type === 'secondary_constructor') secondaryConstructor(x, node, decl);
    else if (type === 'ERROR') members(x, node, decl, initials);
    else statement(x, node);
  }
}

/** What an `init` block declares is no member. */
function inBody(x: Context, node: Node): void {
  x.enterBlock(0);
  statements(x, node);
}

function inClass(x: Context, decl: Draft, body: Node, initials: Initials): void {
  x.within(() => members(x, body, decl, initials), {
    owner: decl.index,
    scope: decl.index,
    inClass: decl,
    returns: undefined,
  });
}

function anonymous(x: Context, node: Node, bases: ExprId[]): Draft {
  const flags = DeclFlag.Local | KotlinFlag.Inner | JavaFlag.Final;
  return Object.assign(x.declare({ kind: 'class', node, space: Meaning.Type, flags }), { bases });
}

/** Reads the supertypes, and returns what reads the arguments and delegates, which see more. */
function supertypes(x: Context, node: Node, decl: Draft): () => void {
  const { tree } = x;
  const later: (() => unknown)[] = [];
  const bases: ExprId[] = [];
  for (const each of tree.children(tree.child(node, 'delegation_specifiers'))) {
    for (const annotation of tree.childrenOfType(each, 'annotation')) annotationsIn(x, annotation);
    const part = tree.children(each).at(-1) ?? 0;
    const type = isType(x, part) ? part : typeIn(x, part);
    if (x.isAdded(type)) continue;
    if (decl.name !== '') decl.published = [...decl.published, publishedSubtype(spell(x, type))];
    if (tree.type(part) === 'constructor_invocation' && tree.type(type) === 'user_type') {
      const named = userType(x, type);
      decl.flags |= JavaFlag.Extends;
      bases.unshift(named.type);
      later.push(() => construction(x, named, tree.child(part, 'value_arguments'), 'extends'));
    } else bases.push(typeOf(x, type, decl.kind === 'interface' ? 'extends' : 'implements'));
    if (tree.type(part) !== 'explicit_delegation') continue;
    decl.flags |= KotlinFlag.Delegates;
    later.push(() => expression(x, x.after(part, 'by')));
  }
  if (decl.kind === 'enum') bases.unshift(x.builtin('Enum', selfOf(x, decl)));
  decl.bases = bases;
  return () => later.forEach((read) => read());
}

/** The class is no symbol, but its members are, so that they can override. Returns its type. */
export function objectLiteral(x: Context, node: Node): ExprId {
  const { b } = x;
  const { owner } = x.place;
  const decl = anonymous(x, node, []);
  supertypes(x, node, decl)();
  inClass(x, decl, x.tree.child(node, 'class_body'), []);
  // Whoever is handed the object may call these, so impact passes on to the code that makes it.
  for (let index = decl.index + 1; index < b.decls.length; index++) {
    const { kind, parentIndex, name, start, flags } = b.decls[index]!;
    if (kind !== 'method' || parentIndex !== decl.index || flags & DeclFlag.Local) continue;
    Object.assign(b.site({ start, end: start }, b.declaration(index), 'references', EdgeFlag.Implicit), {
      name,
      owner,
    });
  }
  return selfOf(x, decl);
}

/** Publishes a top-level type, and brings a local one into scope. */
function expose(x: Context, decl: Draft): void {
  if (decl.parentIndex !== MODULE) x.place = { ...x.place, scope: decl.parentIndex };
  else if (!(decl.flags & JavaFlag.Private)) decl.published = [Published.type(qualify(x.packageName, decl.name))];
}

function kindOf({ tree }: Context, node: Node, { words }: Modifiers): DeclKind {
  if (tree.child(node, 'interface') || words.includes('annotation')) return 'interface';
  return words.includes('enum') ? 'enum' : 'class';
}

export function classDeclaration(x: Context, node: Node): void {
  const { tree } = x;
  const modifiers = modifiersOf(x, node);
  const { words } = modifiers;
  const [name, isCompanion] = [tree.field(node, 'name'), tree.type(node) === 'companion_object'];
  const isObject = tree.type(node) !== 'class_declaration';
  const body = tree.child(node, 'class_body') || tree.child(node, 'enum_class_body');
  const kind = kindOf(x, node, modifiers);
  const outer = x.b.decls[x.place.owner]!;
  const isLocal = outer.index !== MODULE && outer !== x.place.inClass;
  let flags = modifiers.flags | (isObject ? KotlinFlag.Singleton : 0) | (isLocal ? KotlinFlag.Inner : 0);
  if (isCompanion) flags |= DeclFlag.Static | (name ? 0 : DeclFlag.Local);
  if (kind !== 'interface' && !(flags & DeclFlag.Abstract) && !words.includes('open')) flags |= JavaFlag.Final;
  const decl = x.declare({ kind, node, name: name ? undefined : COMPANION, body, space: AS_TYPE, flags }, name);
  decl.annotations = modifiers.annotations;
  const self = selfOf(x, decl);
  if (isCompanion) KotlinField.companion.set(outer, self);
  expose(x, decl);

  x.within(() => {
    typeParameters(x, node, decl);
    const readArguments = supertypes(x, node, decl);
    const primary = tree.child(node, 'primary_constructor');
    x.place = { owner: decl.index, scope: decl.index, inClass: decl, returns: undefined };
    const { initials, properties } = primaryConstructor(x, primary, decl);
    withInitials(x, initials, () => {
      if (decl.flags & (JavaFlag.Extends | KotlinFlag.Delegates)) x.enterBlock(DeclFlag.Static);
      readArguments();
    });
    inClass(x, decl, body, initials);
    if (!primary && !isObject && kind !== 'interface' && !tree.child(body, 'secondary_constructor'))
      defaultConstructor(x, decl);
    if (words.includes('data') && !isObject) dataMembers(x, decl, self, properties);
    springClass(x, body, decl, self);
    if (kind === 'enum') enumMembers(x, decl, self);
    if (isObject) singletonForJava(x, decl, self);
  });
}

export function typeAlias(x: Context, node: Node): void {
  const { flags, annotations } = modifiersOf(x, node);
  const decl = x.declare(
    { kind: 'type', node, space: AS_TYPE, flags, type: NO_EXPR },
    x.tree.child(node, 'identifier'),
  );
  decl.annotations = annotations;
  expose(x, decl);
  x.within(() => {
    typeParameters(x, node, decl);
    const first = x.b.sites.length;
    decl.type = typeOf(x, typeIn(x, node));
    if (x.b.sites.length === first + 1 && x.tree.type(typeIn(x, node)) === 'user_type')
      x.b.sites[first]!.flags |= EdgeFlag.SecondName;
  });
}
