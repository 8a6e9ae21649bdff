// Types, extensions, aliases and imports, and what all declarations share.
import { NO_EXPR } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, isTypeKind, type DeclKind } from '../../../server/model/kinds.ts';
import { MODULE, type Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { enumCases, functionDeclaration } from './functions.ts';
import { attributesOf, flagsOf, hasAttribute, hasCustomAttribute } from './modifiers.ts';
import { memberwiseInitializer, property } from './properties.ts';
import { statement } from './statements.ts';
import { Meaning, Operator, Published, SELF_TYPE, SwiftFlag } from './terms.ts';
import { namesOf, typeFrom, typeIn, typeOf, typeParameters, whereClause } from './types.ts';

const AS_TYPE = Meaning.Type | Meaning.Value;

export const sideOf = (flags: number): number => (flags & DeclFlag.Static ? Meaning.Static : 0);

/** Gives a declaration what follows from where it stands. */
export function place(x: Context, decl: Draft): Draft {
  const owner = x.b.decls[decl.parentIndex]!;
  // The branches of an `#if` may each declare it.
  decl.merges = x.isConditional(decl.start);
  // A library may call what overrides or satisfies a member of its own, and may make a case from its raw value.
  const isPromised = owner.bases.length > 0 && (owner.kind === 'block' || decl.kind === 'enum-member');
  if (decl.flags & SwiftFlag.Override || (isPromised && decl.flags & DeclFlag.Exported && !isTypeKind(decl.kind)))
    decl.flags |= DeclFlag.Implicit;
  if (owner.index === MODULE) decl.published = [Published.top(decl.name)];
  else if (owner.kind === 'block' && !(owner.flags & DeclFlag.Local)) decl.published = [Published.added(decl.name)];
  else if (owner.kind === 'interface' && !isTypeKind(decl.kind)) {
    decl.flags |= DeclFlag.Virtual | DeclFlag.Bodiless;
    decl.published = [Published.added(decl.name)];
  } else if (owner.kind === 'class' && !isTypeKind(decl.kind) && !((decl.flags | owner.flags) & SwiftFlag.Final))
    decl.flags |= DeclFlag.Virtual;
  return decl;
}

const KINDS: Record<string, DeclKind> = { struct: 'struct', enum: 'enum', protocol: 'interface' };

/** The clause of an extension belongs to its `subject`, if that type is in this file. */
function supertypes(x: Context, node: Node, decl: Draft, subject?: Draft): void {
  const kind = decl.kind === 'interface' ? 'extends' : decl.kind === 'block' && !subject ? 'uses-type' : 'implements';
  const first = x.b.sites.length;
  decl.bases = x.tree.childrenOfType(node, 'inheritance_specifier').map((each) => typeOf(x, x.tree.first(each), kind));
  if (subject) for (const site of x.b.sites.slice(first)) site.owner = subject.index;
}

function inside(x: Context, node: Node, decl: Draft): void {
  x.place = { ...x.place, owner: decl.index, scope: decl.index, side: 0, returns: undefined, shorthands: undefined };
  whereClause(x, node, decl);
  members(x, x.tree.field(node, 'body'));
}

function typeDeclaration(x: Context, node: Node, keyword: string): void {
  const { b, tree } = x;
  const body = tree.field(node, 'body');
  const options = { kind: KINDS[keyword] ?? 'class', node, body, space: AS_TYPE, flags: flagsOf(x, node) };
  const decl = place(x, x.declare(options, tree.field(node, 'name')));
  decl.annotations = attributesOf(x, node);
  if (decl.parentIndex === MODULE) x.types.set(decl.name, decl);
  if (hasCustomAttribute(decl) || hasAttribute(decl, /^dynamicMemberLookup$/)) decl.flags |= SwiftFlag.Dynamic;
  x.within(() => {
    typeParameters(x, node, decl);
    supertypes(x, node, decl);
    if (decl.kind === 'interface') {
      const self = { kind: 'type-parameter', name: SELF_TYPE, space: Meaning.Type, flags: DeclFlag.Local } as const;
      const type = b.declaration(decl.index, Meaning.Type);
      b.declare({ ...self, parent: decl.index, node: { start: decl.start, end: decl.start }, type });
    }
    inside(x, node, decl);
    if (decl.kind === 'struct' && !tree.child(body, 'init_declaration')) memberwiseInitializer(x, decl);
  });
}

const SUGARED: Record<string, string> = {
  array_type: 'Array',
  dictionary_type: 'Dictionary',
  optional_type: 'Optional',
};

const pathOf = (x: Context, type: Node): string[] => {
  const sugared = SUGARED[x.tree.type(type)];
  return sugared ? [sugared] : namesOf(x, type);
};

function extension(x: Context, node: Node): void {
  const extended = typeIn(x, node);
  const names = pathOf(x, extended);
  const decl = x.declare({ kind: 'block', node, space: 0, flags: flagsOf(x, node), type: typeOf(x, extended) });
  decl.qualifier = names.join('.');
  decl.published = [Published.extension(names.at(-1) ?? '')];
  decl.nameStart = decl.nameEnd = x.tree.start(extended);
  decl.annotations = attributesOf(x, node);
  supertypes(x, node, decl, x.types.get(decl.qualifier));
  x.within(() => inside(x, node, decl));
}

function typeAlias(x: Context, node: Node): void {
  const { b, tree } = x;
  const isAssociated = tree.type(node) === 'associatedtype_declaration';
  const flags = flagsOf(x, node) | (isAssociated ? SwiftFlag.Associated : 0);
  const decl = place(x, x.declare({ kind: 'type', node, space: AS_TYPE, flags }, tree.child(node, 'type_identifier')));
  const target = typeFrom(x, tree.child(node, '='));
  decl.annotations = attributesOf(x, node);
  x.within(() => {
    typeParameters(x, node, decl);
    const first = b.sites.length;
    decl.type = typeOf(x, target);
    if (isAssociated) {
      const bound = typeOf(x, typeFrom(x, tree.child(node, ':')));
      if (bound !== NO_EXPR) decl.bases = [bound];
      return whereClause(x, node, b.decls[decl.parentIndex]!);
    }
    const names = pathOf(x, target);
    if (names.length > 0) decl.published = [...decl.published, Published.alias(names.at(-1)!)];
    const type = b.exprs[decl.type]!;
    const isPlain = type.op === 'name' || (type.op === 'operator' && type.name === Operator.Nested);
    if (isPlain && b.sites.length > first) b.sites.at(-1)!.flags |= EdgeFlag.SecondName;
  });
}

/** `import struct A.B` makes the rest of the module visible too, which code that compiles does not show. */
function importDeclaration(x: Context, node: Node): void {
  const { b, tree } = x;
  const path = tree.child(node, 'identifier');
  const names = tree.text(path).split('.');
  const start = tree.start(path);
  const module = b.add({ op: 'module', specifier: names[0]! });
  b.site({ start, end: start + names[0]!.length }, module, 'imports', EdgeFlag.Implicit);
  if (names.length === 2 && tree.type(tree.next(tree.child(node, 'import'))) !== 'identifier')
    b.site({ start: tree.end(path) - names[1]!.length, end: tree.end(path) }, b.member(module, names[1]!), 'imports');
  else b.inert.push(b.rangeOf(path));
  const decl = x.declare({ kind: 'wildcard', name: '*', node, type: module });
  decl.annotations = attributesOf(x, node);
  if (hasAttribute(decl, /^testable$/)) decl.flags |= SwiftFlag.Testable;
  if (hasAttribute(decl, /^_exported$/)) decl.published = [Published.exported];
}

/** Whether the node is one, other than of variables. */
export function declaration(x: Context, node: Node): boolean {
  switch (x.tree.type(node)) {
    case 'function_declaration':
    case 'protocol_function_declaration':
    case 'init_declaration':
    case 'deinit_declaration':
    case 'subscript_declaration':
    case 'macro_declaration':
      functionDeclaration(x, node);
      return true;
    case 'class_declaration':
    case 'protocol_declaration': {
      const keyword = x.tree.type(x.tree.field(node, 'declaration_kind'));
      if (keyword === 'extension') extension(x, node);
      else typeDeclaration(x, node, keyword);
      return true;
    }
    case 'typealias_declaration':
    case 'associatedtype_declaration':
      typeAlias(x, node);
      return true;
    case 'enum_entry':
      enumCases(x, node);
      return true;
    case 'import_declaration':
      importDeclaration(x, node);
      return true;
    default:
      return false;
  }
}

/** The body of a type, or a file. */
export function members(x: Context, list: Node): void {
  const { tree } = x;
  for (let node = tree.firstNamed(list); node; node = tree.nextNamed(node)) {
    const type = tree.type(node);
    if (type === 'property_declaration' || type === 'protocol_property_declaration') property(x, node);
    else if (type === 'ERROR') members(x, node);
    else statement(x, node);
  }
}
