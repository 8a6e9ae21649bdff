// Structs, unions, classes and enums.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, Space, type DeclKind } from '../../../server/model/kinds.ts';
import { DeclField } from '../../../server/model/declaration.ts';
import { CFlag, Published, Wildcard } from './terms.ts';
import { MODULE, type Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { readAsides } from './asides.ts';
import { expression } from './expressions.ts';
import { declaredName, mention, spelling, templateArguments, type DeclaredName } from './names.ts';
import { items } from './statements.ts';
import type { Template } from './templates.ts';
import { typeOf, unwrap } from './types.ts';
import { ANY_TYPE, type Context } from './context.ts';

export interface TypeContext {
  /** For the site of its name, when it is only mentioned. */
  flags?: number;
  /** The name that a typedef gives to an anonymous type. */
  typedefName?: Node;
  /** Whether it is the whole declaration, as in `struct a;`. */
  isAlone?: boolean;
  template?: Template;
}

export const kindOfTag = (type: string): DeclKind =>
  type === 'class_specifier' ? 'class' : type === 'enum_specifier' ? 'enum' : 'struct';

/** Ties a declaration that is written outside its class or namespace to it. */
export function placeOutside(draft: Draft, name: DeclaredName): void {
  draft.qualifier = name.qualifier;
  DeclField.owner.set(draft, name.owner);
  draft.published = [Published.outside(name.ownerName, draft.name)];
}

function declareType(x: Context, node: Node, { typedefName = 0, template }: TypeContext): Draft {
  const { t, b } = x;
  const tag = t.field(node, 'name');
  const name = declaredName(x, tag || typedefName);
  const body = t.field(node, 'body');
  // In C, a struct that is written inside another still belongs to the file.
  const isHoisted = tag && !x.unit.isCpp && x.inClass && !x.at.callable && !x.at.macro;
  const outer = x.at;
  if (isHoisted) x.at = { ...outer, parent: MODULE };
  const whole = t.type(t.parent(node)) === 'template_declaration' || typedefName ? t.parent(node) : node;
  const draft = x.declare(kindOfTag(t.type(node)), whole, name.node, Space.Type | Space.Tag, name.text);
  if (!name.qualifier && !name.template) x.expose(draft);
  x.at = outer;

  draft.typeParams = template?.parameters ?? [];
  draft.flags |= (tag && !x.unit.isCpp ? CFlag.TagOnly : 0) | (body ? 0 : DeclFlag.Bodiless);
  if (body) draft.bodyStart = x.start(body);
  if (name.qualifier) placeOutside(draft, name);
  if (name.template) {
    const primary = name.qualifier ? b.member(name.owner, name.text, Space.Type) : x.global(name.text, Space.Type);
    x.site(name.node, primary, 'uses-type', EdgeFlag.Implicit);
    draft.type = b.add({ op: 'apply', of: primary, args: templateArguments(x, name.template) });
    draft.name += spelling(x, t.field(name.template, 'arguments'));
    draft.flags |= CFlag.Specialization;
    draft.published = [Published.specialization(name.text)];
  }
  return draft;
}

function mentionTag(x: Context, node: Node, context: TypeContext): ExprId {
  const tag = x.t.field(node, 'name');
  if (context.isAlone && tag) return x.b.declaration(declareType(x, node, context).index, Space.Type);
  return mention(x, tag, Space.Tag, 'uses-type', undefined, context.flags);
}

/** In a class that is written in a function, its members come before the function's locals. */
function hideLocals(x: Context, body: Node): void {
  const { t } = x;
  for (const member of t.children(body)) {
    for (const declarator of t.fields(member, 'declarator')) {
      const name = t.text(unwrap(x, declarator).name);
      const local = x.locals.get(name);
      if (local && !local.isType) x.locals.set(name, { expr: x.global(name, Space.Value), isSymbol: true });
    }
  }
}

const ACCESS: Record<string, number> = { private: CFlag.Hidden, protected: DeclFlag.Protected };

/** Gives the members of a class, which have just been read, the access of the label above each. */
function markAccess(x: Context, node: Node, owner: Draft): void {
  const { t, b } = x;
  const body = t.field(node, 'body');
  const labels = t.childrenOfType(body, 'access_specifier');
  const first = t.type(node) === 'class_specifier' ? CFlag.Hidden : 0;

  const { start, end } = x.range(body);
  if (/^[ \t]*[A-Z][A-Z\d_]+(?:\(.*|[;:]?[ \t]*)$/m.test(b.text.slice(start, end))) owner.flags |= CFlag.HasMacros;
  for (let index = owner.index + 1; index < b.decls.length; index++) {
    const member = b.decls[index]!;
    if (member.parentIndex !== owner.index || member.kind === 'type-parameter' || member.kind === 'macro') continue;
    const label = labels.findLast((each) => x.start(each) < member.start);
    const access = label ? (ACCESS[t.text(label).replace(/\W+$/, '')] ?? 0) : first;
    member.flags |= access;
    // The label is no token of the member, and yet part of its signature.
    member.signatureHash ^= access;
  }
}

export function recordType(x: Context, node: Node, context: TypeContext): ExprId {
  const { t, b } = x;
  const body = t.field(node, 'body');
  if (!body) return mentionTag(x, node, context);
  if (x.at.macro && x.locals.get(t.text(t.field(node, 'name')))?.owners)
    mention(x, t.field(node, 'name'), Space.Tag, 'uses-type');
  const isNamed = t.field(node, 'name') || context.typedefName;
  if (!isNamed && context.isAlone && x.inClass) {
    // The members of an anonymous struct or union are those of the type around it.
    items(x, body);
    return NO_EXPR;
  }
  const draft = isNamed ? declareType(x, node, context) : x.declare('shape', node, 0, Space.Type);
  const self = b.declaration(draft.index, Space.Type);
  const bases = t.children(t.child(node, 'base_class_clause')).filter((base) => t.type(base) !== 'access_specifier');
  // The bases of `A::B` are looked up in `A`, but never among the members of `B`.
  const scope = draft.qualifier
    ? b.declare({ kind: 'block', parent: x.at.parent, node: x.range(node), space: 0 })
    : undefined;
  if (scope) DeclField.owner.set(scope, DeclField.owner.of(draft));
  draft.bases = x.within({ scope: scope?.index ?? x.at.scope }, () =>
    bases.map((base) => mention(x, base, ANY_TYPE, 'extends')),
  );
  const callable = x.at.macro && x.at.callable;
  const isLocal = x.at.callable && x.unit.isCpp;
  x.within({ parent: draft.index, scope: x.unit.usesCppGrammar ? draft.index : x.at.scope, self, callable }, () => {
    if (isLocal) hideLocals(x, body);
    items(x, body);
  });
  if (t.type(node) === 'union_specifier') draft.flags |= CFlag.Union;
  if (x.unit.isCpp) markAccess(x, node, draft);
  return self;
}

export function enumType(x: Context, node: Node, context: TypeContext): ExprId {
  const { t, b } = x;
  const body = t.field(node, 'body');
  typeOf(x, t.field(node, 'base'));
  if (!body) return mentionTag(x, node, context);
  const draft = t.field(node, 'name') || context.typedefName ? declareType(x, node, context) : undefined;
  const self = draft ? b.declaration(draft.index, Space.Type) : b.primitive('int');
  const isScoped = t.child(node, 'class') || t.child(node, 'struct');
  if (draft && !isScoped && x.inClass) x.wildcard(Wildcard.Members, self, x.range(node));

  const outer = x.at;
  const isHoisted = !x.unit.isCpp && x.inClass && !outer.callable && !outer.macro;
  const inside = {
    ...outer,
    inEnum: true,
    parent: draft?.index ?? (isHoisted ? MODULE : outer.parent),
    scope: isScoped && draft ? draft.index : outer.scope,
  };
  readAsides(x, x.start(body));
  for (const item of t.children(body)) {
    if (t.type(item) !== 'enumerator') continue;
    x.at = inside;
    readAsides(x, x.start(item));
    const member = x.declare('enum-member', item, t.field(item, 'name'), Space.Value);
    if (!draft) member.type = self;
    expression(x, t.field(item, 'value'));
    x.at = isHoisted ? { ...outer, parent: MODULE } : outer;
    if (!isScoped) x.expose(member);
  }
  x.at = inside;
  readAsides(x, x.range(body).end);
  x.at = outer;
  return self;
}
