// Variables, fields, typedefs, namespaces and `using`.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { CFlag, Published, Wildcard } from './terms.ts';
import { MODULE, type Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { construct } from './calls.ts';
import { expression } from './expressions.ts';
import { declareFunction } from './functions.ts';
import { declaredName, mention, nameOf, spelling } from './names.ts';
import { enumType, kindOfTag, placeOutside, recordType, type TypeContext } from './records.ts';
import { items } from './statements.ts';
import type { Template } from './templates.ts';
import { applySteps, declaresFunction, isAuto, typeOf, unwrap, type Declarator } from './types.ts';
import { ANY_SCOPE, ANY_TYPE, ANY_VALUE, type Walk } from './walk.ts';

const TAGGED = /^(?:struct|class|union|enum)_specifier$/;
const NAMED_TYPE = /^(?:type_identifier|qualified_identifier|template_type)$/;

export function specifier(w: Walk, node: Node, context: TypeContext): ExprId {
  const type = w.t.type(node);
  if (!TAGGED.test(type)) return typeOf(w, node, context.flags);
  return type === 'enum_specifier' ? enumType(w, node, context) : recordType(w, node, context);
}

/** Whether a keyword such as `static` stands before the declarators. */
export function hasSpecifier(w: Walk, node: Node, keyword: string): boolean {
  const { t } = w;
  for (let child = t.first(node); child && t.fieldName(child) !== 'declarator'; child = t.next(child)) {
    if (t.type(child) === keyword || t.type(t.first(child)) === keyword) return true;
  }
  return false;
}

export function makePrivate(draft: Draft): void {
  draft.flags = (draft.flags & ~DeclFlag.Exported) | CFlag.Private;
}

export function bindLocal(w: Walk, name: Node, type: ExprId): void {
  const { t, b } = w;
  if (t.type(name) === 'structured_binding_declarator') {
    t.children(name).forEach((part, index) =>
      bindLocal(w, part, b.applied('slot', type, b.primitive('int', `${index}`))),
    );
    return;
  }
  // Only two branches of a conditional can declare one name twice.
  const twin = w.locals.getOwn(t.text(name));
  w.locals.set(t.text(name), {
    expr: b.add(twin ? { op: 'union', parts: [twin.expr, type] } : { op: 'same', of: type }),
  });
}

function declareVariable(w: Walk, node: Node, declarator: Declarator): Draft {
  const name = declaredName(w, declarator.name);
  const isConstant =
    declarator.steps.length === 0 && (hasSpecifier(w, node, 'const') || hasSpecifier(w, node, 'constexpr'));
  const kind = w.inClass || name.qualifier ? 'field' : isConstant ? 'constant' : 'variable';
  const draft = w.declare(kind, node, name.node, Space.Value, name.text);
  if (name.qualifier) placeOutside(draft, name);
  else if (!name.template) w.expose(draft);
  if (hasSpecifier(w, node, 'static')) {
    if (w.inClass) draft.flags |= DeclFlag.Static;
    else makePrivate(draft);
  }
  if (hasSpecifier(w, node, 'extern') && !declarator.value) draft.flags |= DeclFlag.Bodiless;
  return draft;
}

/** Whether `T x(a)` in a function makes an object, though the grammar reads a prototype. */
const isConstruction = (w: Walk, node: Node, declarator: Declarator): boolean =>
  w.unit.usesCppGrammar &&
  !!w.at.callable &&
  !hasSpecifier(w, node, 'extern') &&
  w.t.firstNamed(w.t.field(declarator.steps.at(-1)!, 'parameters')) !== 0;

function variable(
  w: Walk,
  node: Node,
  declarator: Declarator & { isOnly: boolean },
  base: () => ExprId,
  template?: Template,
): Draft | undefined {
  const { t } = w;
  const typeNode = t.field(node, 'type');
  const isCall = declaresFunction(w, declarator);
  const value = isCall ? t.field(declarator.steps.pop()!, 'parameters') : declarator.value;
  const draft = w.at.callable && !w.inClass ? undefined : declareVariable(w, node, declarator);
  if (draft) draft.typeParams = template?.parameters ?? [];
  if (draft && value) draft.bodyStart = w.start(value);

  const isPlain = declarator.steps.length === 0 && t.type(t.parent(declarator.name)) !== 'reference_declarator';
  const hasArguments = value ? t.type(value).endsWith('_list') : !w.inClass && !hasSpecifier(w, node, 'extern');
  const isObject = w.unit.isCpp && isPlain && hasArguments && NAMED_TYPE.test(t.type(typeNode));
  if (isObject && declarator.isOnly && !w.repaired.typeMacros.has(w.start(typeNode))) {
    const type = construct(w, nameOf(w, typeNode, ANY_TYPE), value);
    if (draft) draft.type = type;
    else bindLocal(w, declarator.name, type);
    return draft;
  }
  const scoped = (read: () => ExprId) => (draft?.qualifier ? w.within({ scope: draft.index }, read) : read());
  const element = isAuto(w, typeNode) ? undefined : base();
  const declared = element === undefined ? NO_EXPR : scoped(() => applySteps(w, element, declarator.steps));
  // A variable is in scope in its own initializer, as in `T *p = malloc(sizeof *p)`.
  if (!draft && declared) bindLocal(w, declarator.name, declared);
  const initial = scoped(() => expression(w, value, declared));
  if (draft) draft.type = declared || initial;
  else if (!declared) bindLocal(w, declarator.name, initial);
  if (draft && !declared) draft.flags |= DeclFlag.Inferred;
  return draft;
}

/** A `declaration` or a `field_declaration`. */
export function declaration(w: Walk, node: Node, template?: Template): void {
  const { t } = w;
  const typeNode = t.field(node, 'type');
  const nodes = t
    .fields(node, 'declarator')
    .filter((each) => t.type(each) !== 'gnu_asm_expression' && t.text(each) !== '');
  let type: ExprId | undefined;
  const base = () =>
    (type ??= specifier(w, typeNode, {
      isAlone: nodes.length === 0,
      template: nodes.length === 0 ? template : undefined,
    }));
  if (nodes.length === 0 || TAGGED.test(t.type(typeNode))) base();
  nodes.forEach((each, index) => {
    const declarator = unwrap(w, each);
    if (
      t.type(declarator.name) === 'operator_cast' ||
      (declaresFunction(w, declarator) && !isConstruction(w, node, declarator))
    ) {
      declareFunction(w, node, declarator, base, template);
      return;
    }
    for (let next = t.nextNamed(each); next && t.fieldName(next) !== 'declarator'; next = t.nextNamed(next)) {
      if (t.type(next) === 'bitfield_clause') expression(w, next);
      else if (t.fieldName(next).endsWith('value')) declarator.value = next;
    }
    const draft = variable(w, node, { ...declarator, isOnly: nodes.length === 1 }, base, template);
    // Of `int a, b;` each owns its own declarator, and the first the type as well.
    if (draft && index > 0) draft.start = w.start(each);
    if (draft && index + 1 < nodes.length) draft.end = w.start(nodes[index + 1]!);
  });
}

export function typedef(w: Walk, node: Node): void {
  const { t } = w;
  const typeNode = t.field(node, 'type');
  const nodes = t.fields(node, 'declarator');
  const declarators = nodes.map((each) => unwrap(w, each));
  const plain = declarators.find(({ steps }) => steps.length === 0);
  const isTagged = TAGGED.test(t.type(typeNode));
  const tag = isTagged ? t.field(typeNode, 'name') : 0;
  const hasBody = isTagged && t.field(typeNode, 'body') !== 0;
  const typedefName = hasBody && !tag ? plain?.name : undefined;
  const isNamesake = (name: Node) => tag !== 0 && t.text(name) === t.text(tag);
  const flags = declarators[0] === plain && plain && !isNamesake(plain.name) ? EdgeFlag.SecondName : 0;
  const base = specifier(w, typeNode, { typedefName, flags });

  declarators.forEach(({ name, steps }, index) => {
    if (name === typedefName) return;
    // `typedef struct a a` declares the struct again, now under a name that needs no keyword.
    const isAgain = steps.length === 0 && isNamesake(name);
    const whole = hasBody || index > 0 ? nodes[index]! : node;
    const draft = w.declare(
      isAgain ? kindOfTag(t.type(typeNode)) : 'type',
      whole,
      name,
      isAgain ? Space.Type | Space.Tag : Space.Type,
    );
    if (isAgain) {
      draft.flags |= DeclFlag.Bodiless;
      draft.merges = true;
      if (w.at.callable) return;
    } else draft.type = applySteps(w, base, steps);
    if (!isAgain && hasBody && steps.length === 0)
      w.site(name, base, 'uses-type', EdgeFlag.SecondName | EdgeFlag.Implicit);
    w.expose(draft);
  });
}

/** `using A = B`. */
export function alias(w: Walk, node: Node, template?: Template): Draft {
  const { t } = w;
  const target = t.field(node, 'type');
  const draft = w.declare('type', template ? t.parent(node) : node, t.field(node, 'name'), Space.Type);
  draft.typeParams = template?.parameters ?? [];
  const flags = t.field(target, 'declarator') ? 0 : EdgeFlag.SecondName;
  draft.type = w.within({ parent: draft.index }, () => typeOf(w, target, flags));
  return draft;
}

export function namespace(w: Walk, node: Node): void {
  const { t } = w;
  const names: Node[] = [];
  let rest = t.field(node, 'name');
  for (; t.type(rest) === 'nested_namespace_specifier'; rest = t.children(rest)[1] ?? 0) names.push(t.firstNamed(rest));
  names.push(rest);

  const outer = w.at;
  enterNamespaces(w, node, names);
  items(w, t.field(node, 'body'));
  w.at = outer;
}

/** `node` is the definition, or the damaged code that it is in. */
export function enterNamespaces(w: Walk, node: Node, names: readonly Node[]): void {
  const { t } = w;
  for (const name of names) {
    const draft = w.declare('namespace', node, name, Space.Namespace);
    draft.bodyStart = w.start(t.field(node, 'body') || name);
    if (!name || t.child(node, 'inline')) draft.flags |= CFlag.Transparent;
    if (name && w.unit.isHeader) draft.published = [Published.namespace(draft.name)];
    w.at = { ...w.at, parent: draft.index, scope: draft.index, isPrivate: w.at.isPrivate || !name };
  }
}

/** Gives a name in the current scope to something that is declared elsewhere. */
function forward(w: Walk, node: Node, name: Node, target: ExprId, space: number): Draft | undefined {
  const text = spelling(w, name);
  if (w.at.callable && !w.inClass) {
    w.locals.set(text, { expr: target, isSymbol: true, isType: true });
    return undefined;
  }
  const draft = w.declare('import', node, name, space, text);
  draft.type = target;
  w.expose(draft);
  return draft;
}

export function namespaceAlias(w: Walk, node: Node): void {
  const { t } = w;
  const target = t.children(node).at(-1)!;
  const draft = forward(
    w,
    node,
    t.field(node, 'name'),
    mention(w, target, Space.Namespace, 'imports'),
    Space.Namespace,
  );
  if (draft) draft.detail = spelling(w, target);
}

export function using(w: Walk, node: Node): void {
  const { t, b } = w;
  const target = t.firstNamed(node);
  if (t.child(node, 'namespace')) {
    mention(w, target, Space.Namespace, 'imports');
    const { callable } = w.at;
    const directive = w.wildcard(Wildcard.Using, NO_EXPR, w.range(node), callable?.index ?? MODULE);
    directive.detail = spelling(w, target);
    if (callable) w.at = { ...w.at, scope: callable.index };
    else directive.extra = b.declaration(w.at.parent, Space.Namespace);
  } else if (t.child(node, 'enum')) {
    const members = mention(w, target, ANY_SCOPE, 'imports');
    if (w.inClass) w.wildcard(Wildcard.Members, members, w.range(node));
  } else {
    const { expr, at } = nameOf(w, target, ANY_VALUE);
    if (!at) return;
    w.site(at, expr, 'imports');
    forward(w, node, at, expr, Space.Value | Space.Type | Space.Tag);
  }
}
