// Variables, fields, typedefs, namespaces and `using`.
import { Rule } from '../../../server/model/demand.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { CField, CFlag, Published, Wildcard } from './terms.ts';
import { MODULE, type Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { construct } from './calls.ts';
import { expression } from './expressions.ts';
import { declareFunction } from './functions.ts';
import { declaredName, mention, nameOf, spelling } from './names.ts';
import { enumType, kindOfTag, placeOutside, recordType, type TypeContext } from './records.ts';
import { BLANK } from './repairs/editor.ts';
import { items } from './statements.ts';
import type { Template } from './templates.ts';
import { applySteps, declaresFunction, isAuto, typeOf, unwrap, type Declarator } from './types.ts';
import { ANY_SCOPE, ANY_TYPE, ANY_VALUE, type Context } from './context.ts';

const TAGGED = /^(?:struct|class|union|enum)_specifier$/;
const NAMED_TYPE = /^(?:type_identifier|qualified_identifier|template_type)$/;

export function specifier(x: Context, node: Node, context: TypeContext): ExprId {
  const type = x.t.type(node);
  if (!TAGGED.test(type)) return typeOf(x, node, context.flags);
  return type === 'enum_specifier' ? enumType(x, node, context) : recordType(x, node, context);
}

/** Whether a keyword such as `static` stands before the declarators. */
export function hasSpecifier(x: Context, node: Node, keyword: string): boolean {
  const { t } = x;
  for (let child = t.first(node); child && t.fieldName(child) !== 'declarator'; child = t.next(child)) {
    if (t.type(child) === keyword || t.type(t.first(child)) === keyword) return true;
  }
  return false;
}

export function makePrivate(draft: Draft): void {
  draft.flags = (draft.flags & ~DeclFlag.Exported) | CFlag.Private;
}

export function bindLocal(x: Context, name: Node, type: ExprId): void {
  const { t, b } = x;
  if (t.type(name) === 'structured_binding_declarator') {
    t.children(name).forEach((part, index) =>
      bindLocal(x, part, b.applied('slot', type, b.primitive('int', `${index}`))),
    );
    return;
  }
  // Only two branches of a conditional can declare one name twice.
  const twin = x.locals.getOwn(t.text(name));
  x.locals.set(t.text(name), {
    expr: b.add(twin ? { op: 'union', parts: [twin.expr, type] } : { op: 'same', of: type }),
  });
}

function declareVariable(x: Context, node: Node, declarator: Declarator): Draft {
  const name = declaredName(x, declarator.name);
  const isConstant =
    declarator.steps.length === 0 && (hasSpecifier(x, node, 'const') || hasSpecifier(x, node, 'constexpr'));
  const kind = x.inClass || name.qualifier ? 'field' : isConstant ? 'constant' : 'variable';
  const draft = x.declare(kind, node, name.node, Space.Value, name.text);
  if (name.qualifier) placeOutside(draft, name);
  else if (!name.template) x.expose(draft);
  if (hasSpecifier(x, node, 'static')) {
    if (x.inClass) draft.flags |= DeclFlag.Static;
    else makePrivate(draft);
  }
  if (hasSpecifier(x, node, 'extern') && !declarator.value) draft.flags |= DeclFlag.Bodiless;
  return draft;
}

/** Whether `T x(a)` in a function makes an object, though the grammar reads a prototype. */
const isConstruction = (x: Context, node: Node, declarator: Declarator): boolean =>
  x.unit.usesCppGrammar &&
  !!x.at.callable &&
  !hasSpecifier(x, node, 'extern') &&
  x.t.firstNamed(x.t.field(declarator.steps.at(-1)!, 'parameters')) !== 0;

function variable(
  x: Context,
  node: Node,
  declarator: Declarator & { isOnly: boolean },
  base: () => ExprId,
  template?: Template,
): Draft | undefined {
  const { t } = x;
  const typeNode = t.field(node, 'type');
  const isCall = declaresFunction(x, declarator);
  const value = isCall ? t.field(declarator.steps.pop()!, 'parameters') : declarator.value;
  const draft = x.at.callable && !x.inClass ? undefined : declareVariable(x, node, declarator);
  if (draft) draft.typeParams = template?.parameters ?? [];
  if (draft && value) draft.bodyStart = x.start(value);

  const isPlain = declarator.steps.length === 0 && t.type(t.parent(declarator.name)) !== 'reference_declarator';
  const hasArguments = value ? t.type(value).endsWith('_list') : !x.inClass && !hasSpecifier(x, node, 'extern');
  const isObject = x.unit.isCpp && isPlain && hasArguments && NAMED_TYPE.test(t.type(typeNode));
  if (isObject && declarator.isOnly && !x.repaired.typeMacros.has(x.start(typeNode))) {
    const type = construct(x, nameOf(x, typeNode, ANY_TYPE), value);
    if (draft) draft.type = type;
    else bindLocal(x, declarator.name, type);
    return draft;
  }
  const scoped = (read: () => ExprId) => (draft?.qualifier ? x.within({ scope: draft.index }, read) : read());
  const written = base();
  const element = isAuto(x, typeNode) ? undefined : written;
  const declared = element === undefined ? NO_EXPR : scoped(() => applySteps(x, element, declarator.steps));
  // A variable is in scope in its own initializer, as in `T *p = malloc(sizeof *p)`.
  if (!draft && declared) bindLocal(x, declarator.name, declared);
  const initial = scoped(() => expression(x, value, declared));
  if (value && !t.type(value).endsWith('_list')) x.demand(value, Rule.Value, initial, declared);
  if (draft) draft.type = declared || initial;
  else if (!declared) bindLocal(x, declarator.name, initial);
  if (draft && !declared) draft.flags |= DeclFlag.Inferred;
  return draft;
}

/** A `declaration` or a `field_declaration`. */
export function declaration(x: Context, node: Node, template?: Template): void {
  const { t } = x;
  const typeNode = t.field(node, 'type');
  const nodes = t
    .fields(node, 'declarator')
    .filter((each) => t.type(each) !== 'gnu_asm_expression' && t.text(each) !== '' && t.text(each) !== BLANK);
  let type: ExprId | undefined;
  const base = () =>
    (type ??= specifier(x, typeNode, {
      isAlone: nodes.length === 0,
      template: nodes.length === 0 ? template : undefined,
    }));
  if (nodes.length === 0 || TAGGED.test(t.type(typeNode))) base();
  nodes.forEach((each, index) => {
    const declarator = unwrap(x, each);
    if (
      t.type(declarator.name) === 'operator_cast' ||
      (declaresFunction(x, declarator) && !isConstruction(x, node, declarator))
    ) {
      declareFunction(x, node, declarator, base, template);
      return;
    }
    for (let next = t.nextNamed(each); next && t.fieldName(next) !== 'declarator'; next = t.nextNamed(next)) {
      if (t.type(next) === 'bitfield_clause') expression(x, next);
      else if (t.fieldName(next).endsWith('value')) declarator.value = next;
    }
    const draft = variable(x, node, { ...declarator, isOnly: nodes.length === 1 }, base, template);
    // Of `int a, b;` each owns its own declarator, and the first the type as well.
    if (draft && index > 0) draft.start = x.start(each);
    if (draft && index + 1 < nodes.length) draft.end = x.start(nodes[index + 1]!);
  });
}

export function typedef(x: Context, node: Node): void {
  const { t } = x;
  const typeNode = t.field(node, 'type');
  const nodes = t.fields(node, 'declarator');
  const declarators = nodes.map((each) => unwrap(x, each));
  const plain = declarators.find(({ steps }) => steps.length === 0);
  const isTagged = TAGGED.test(t.type(typeNode));
  const tag = isTagged ? t.field(typeNode, 'name') : 0;
  const hasBody = isTagged && t.field(typeNode, 'body') !== 0;
  const typedefName = hasBody && !tag ? plain?.name : undefined;
  const isNamesake = (name: Node) => tag !== 0 && t.text(name) === t.text(tag);
  const flags = declarators[0] === plain && plain && !isNamesake(plain.name) ? EdgeFlag.SecondName : 0;
  const base = specifier(x, typeNode, { typedefName, flags });

  declarators.forEach(({ name, steps }, index) => {
    if (name === typedefName) return;
    // `typedef struct a a` declares the struct again, now under a name that needs no keyword.
    const isAgain = steps.length === 0 && isNamesake(name);
    const whole = hasBody || index > 0 ? nodes[index]! : node;
    const draft = x.declare(
      isAgain ? kindOfTag(t.type(typeNode)) : 'type',
      whole,
      name,
      isAgain ? Space.Type | Space.Tag : Space.Type,
    );
    if (isAgain) {
      draft.flags |= DeclFlag.Bodiless;
      draft.merges = true;
      if (x.at.callable) return;
    } else draft.type = applySteps(x, base, steps);
    if (!isAgain && hasBody && steps.length === 0)
      x.site(name, base, 'uses-type', EdgeFlag.SecondName | EdgeFlag.Implicit);
    x.expose(draft);
  });
}

/** `using A = B`. */
export function alias(x: Context, node: Node, template?: Template): Draft {
  const { t } = x;
  const target = t.field(node, 'type');
  const draft = x.declare('type', template ? t.parent(node) : node, t.field(node, 'name'), Space.Type);
  draft.typeParams = template?.parameters ?? [];
  const flags = t.field(target, 'declarator') ? 0 : EdgeFlag.SecondName;
  draft.type = x.within({ parent: draft.index }, () => typeOf(x, target, flags));
  return draft;
}

export function namespace(x: Context, node: Node): void {
  const { t } = x;
  const names: Node[] = [];
  let rest = t.field(node, 'name');
  for (; t.type(rest) === 'nested_namespace_specifier'; rest = t.children(rest)[1] ?? 0) names.push(t.firstNamed(rest));
  names.push(rest);

  const outer = x.at;
  enterNamespaces(x, node, names);
  items(x, t.field(node, 'body'));
  x.at = outer;
}

/** `node` is the definition, or the damaged code that it is in. */
export function enterNamespaces(x: Context, node: Node, names: readonly Node[]): void {
  const { t } = x;
  for (const name of names) {
    const draft = x.declare('namespace', node, name, Space.Namespace);
    draft.bodyStart = x.start(t.field(node, 'body') || name);
    const isInline = t.child(names.length > 1 ? 0 : node, 'inline') || t.type(name - 1) === 'inline';
    if (!name || isInline) draft.flags |= CFlag.Transparent;
    if (name && x.unit.isHeader) draft.published = [Published.namespace(draft.name)];
    x.at = { ...x.at, parent: draft.index, scope: draft.index, isPrivate: x.at.isPrivate || !name };
  }
}

/** Gives a name in the current scope to something that is declared elsewhere. */
function forward(x: Context, node: Node, name: Node, target: ExprId, space: number): Draft | undefined {
  const text = spelling(x, name);
  if (x.at.callable && !x.inClass) {
    x.locals.set(text, { expr: target, isSymbol: true, isType: true });
    return undefined;
  }
  const draft = x.declare('import', node, name, space, text);
  draft.type = target;
  x.expose(draft);
  return draft;
}

export function namespaceAlias(x: Context, node: Node): void {
  const { t } = x;
  const target = t.children(node).at(-1)!;
  const draft = forward(
    x,
    node,
    t.field(node, 'name'),
    mention(x, target, Space.Namespace, 'imports'),
    Space.Namespace,
  );
  if (draft) CField.target.set(draft, spelling(x, target));
}

export function using(x: Context, node: Node): void {
  const { t, b } = x;
  const target = t.firstNamed(node);
  if (t.child(node, 'namespace')) {
    mention(x, target, Space.Namespace, 'imports');
    const { callable } = x.at;
    const directive = x.wildcard(Wildcard.Using, NO_EXPR, x.range(node), callable?.index ?? MODULE);
    CField.target.set(directive, spelling(x, target));
    if (callable) x.at = { ...x.at, scope: callable.index };
    else CField.scope.set(directive, b.declaration(x.at.parent, Space.Namespace));
  } else if (t.child(node, 'enum')) {
    const members = mention(x, target, ANY_SCOPE, 'imports');
    const { callable } = x.at;
    if (x.inClass) x.wildcard(Wildcard.Members, members, x.range(node));
    else if (callable) {
      x.wildcard(Wildcard.Using, members, x.range(node), callable.index);
      x.at = { ...x.at, scope: callable.index };
    }
  } else {
    const { expr, at } = nameOf(x, target, ANY_VALUE);
    if (!at) return;
    x.site(at, expr, 'imports');
    forward(x, node, at, expr, Space.Value | Space.Type | Space.Tag);
  }
}
