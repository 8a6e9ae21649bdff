// Structs, unions, classes and enums.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, Space, type DeclKind } from '../../../server/model/kinds.ts';
import { CFlag, Published, Wildcard } from './terms.ts';
import { MODULE, type Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { readAsides } from './asides.ts';
import { expression } from './expressions.ts';
import { declaredName, mention, spelling, templateArguments, type DeclaredName } from './names.ts';
import { items } from './statements.ts';
import type { Template } from './templates.ts';
import { typeOf, unwrap } from './types.ts';
import { ANY_TYPE, type Walk } from './walk.ts';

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
  draft.extra = name.owner;
  draft.published = [Published.outside(name.ownerName, draft.name)];
}

function declareType(w: Walk, node: Node, { typedefName = 0, template }: TypeContext): Draft {
  const { t, b } = w;
  const tag = t.field(node, 'name');
  const name = declaredName(w, tag || typedefName);
  const body = t.field(node, 'body');
  // In C, a struct that is written inside another still belongs to the file.
  const isHoisted = tag && !w.unit.isCpp && w.inClass && !w.at.callable && !w.at.macro;
  const outer = w.at;
  if (isHoisted) w.at = { ...outer, parent: MODULE };
  const whole = t.type(t.parent(node)) === 'template_declaration' || typedefName ? t.parent(node) : node;
  const draft = w.declare(kindOfTag(t.type(node)), whole, name.node, Space.Type | Space.Tag, name.text);
  if (!name.qualifier && !name.template) w.expose(draft);
  w.at = outer;

  draft.typeParams = template?.parameters ?? [];
  draft.flags |= (tag && !w.unit.isCpp ? CFlag.TagOnly : 0) | (body ? 0 : DeclFlag.Bodiless);
  if (body) draft.bodyStart = w.start(body);
  if (name.qualifier) placeOutside(draft, name);
  if (name.template) {
    const primary = name.qualifier ? b.member(name.owner, name.text, Space.Type) : w.global(name.text, Space.Type);
    w.site(name.node, primary, 'uses-type', EdgeFlag.Implicit);
    draft.type = b.add({ op: 'apply', of: primary, args: templateArguments(w, name.template) });
    draft.name += spelling(w, t.field(name.template, 'arguments'));
    draft.flags |= CFlag.Specialization;
    draft.published = [Published.specialization(name.text)];
  }
  return draft;
}

function mentionTag(w: Walk, node: Node, context: TypeContext): ExprId {
  const tag = w.t.field(node, 'name');
  if (context.isAlone && tag) return w.b.declaration(declareType(w, node, context).index, Space.Type);
  return mention(w, tag, Space.Tag, 'uses-type', undefined, context.flags);
}

/** In a class that is written in a function, its members come before the function's locals. */
function hideLocals(w: Walk, body: Node): void {
  const { t } = w;
  for (const member of t.children(body)) {
    for (const declarator of t.fields(member, 'declarator')) {
      const name = t.text(unwrap(w, declarator).name);
      const local = w.locals.get(name);
      if (local && !local.isType) w.locals.set(name, { expr: w.global(name, Space.Value), isSymbol: true });
    }
  }
}

export function recordType(w: Walk, node: Node, context: TypeContext): ExprId {
  const { t, b } = w;
  const body = t.field(node, 'body');
  if (!body) return mentionTag(w, node, context);
  if (w.at.macro && w.locals.get(t.text(t.field(node, 'name')))?.owners)
    mention(w, t.field(node, 'name'), Space.Tag, 'uses-type');
  const isNamed = t.field(node, 'name') || context.typedefName;
  if (!isNamed && context.isAlone && w.inClass) {
    // The members of an anonymous struct or union are those of the type around it.
    items(w, body);
    return NO_EXPR;
  }
  const draft = isNamed ? declareType(w, node, context) : w.declare('shape', node, 0, Space.Type);
  const self = b.declaration(draft.index, Space.Type);
  const bases = t.children(t.child(node, 'base_class_clause')).filter((base) => t.type(base) !== 'access_specifier');
  // The bases of `A::B` are looked up in `A`, but never among the members of `B`.
  const scope = draft.qualifier
    ? b.declare({ kind: 'block', parent: w.at.parent, node: w.range(node), space: 0 })
    : undefined;
  if (scope) scope.extra = draft.extra;
  draft.bases = w.within({ scope: scope?.index ?? w.at.scope }, () =>
    bases.map((base) => mention(w, base, ANY_TYPE, 'extends')),
  );
  const callable = w.at.macro && w.at.callable;
  const isLocal = w.at.callable && w.unit.isCpp;
  w.within({ parent: draft.index, scope: w.unit.usesCppGrammar ? draft.index : w.at.scope, self, callable }, () => {
    if (isLocal) hideLocals(w, body);
    items(w, body);
  });
  return self;
}

export function enumType(w: Walk, node: Node, context: TypeContext): ExprId {
  const { t, b } = w;
  const body = t.field(node, 'body');
  typeOf(w, t.field(node, 'base'));
  if (!body) return mentionTag(w, node, context);
  const draft = t.field(node, 'name') || context.typedefName ? declareType(w, node, context) : undefined;
  const self = draft ? b.declaration(draft.index, Space.Type) : b.primitive('int');
  const isScoped = t.child(node, 'class') || t.child(node, 'struct');
  if (draft && !isScoped && w.inClass) w.wildcard(Wildcard.Members, self, w.range(node));

  const outer = w.at;
  const isHoisted = !w.unit.isCpp && w.inClass && !outer.callable && !outer.macro;
  const inside = {
    ...outer,
    parent: draft?.index ?? (isHoisted ? MODULE : outer.parent),
    scope: isScoped && draft ? draft.index : outer.scope,
  };
  for (const item of t.children(body)) {
    if (t.type(item) !== 'enumerator') continue;
    w.at = inside;
    readAsides(w, w.start(item));
    const member = w.declare('enum-member', item, t.field(item, 'name'), Space.Value);
    if (!draft) member.type = self;
    expression(w, t.field(item, 'value'));
    w.at = isHoisted ? { ...outer, parent: MODULE } : outer;
    if (!isScoped) w.expose(member);
  }
  w.at = outer;
  return self;
}
