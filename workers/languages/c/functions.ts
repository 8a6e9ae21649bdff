// Functions, methods and lambdas.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, ParameterFlag, Space, type DeclKind } from '../../../server/model/kinds.ts';
import { CFlag, plainName } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { construct } from './calls.ts';
import { bindLocal, declaration, hasSpecifier, makePrivate } from './declarations.ts';
import { expression } from './expressions.ts';
import { declaredName, nameOf, templateArguments, type DeclaredName } from './names.ts';
import { placeOutside } from './records.ts';
import { item, items } from './statements.ts';
import { templateParameters, type Template } from './templates.ts';
import { applySteps, isAuto, parameters, signatureText, typeOf, unwrap, type Declarator } from './types.ts';
import { ANY_VALUE, type Walk } from './walk.ts';

function kindOf(w: Walk, name: DeclaredName): DeclKind {
  const owner = name.qualifier ? name.ownerName : w.inClass ? plainName(w.parent.name) : undefined;
  return owner === undefined ? 'function' : owner === name.text ? 'constructor' : 'method';
}

function flagsOf(w: Walk, node: Node, signature: Node, name: string, template?: Template): number {
  const { t } = w;
  const isWritten =
    t.field(node, 'body') || t.child(node, 'default_method_clause') || t.child(node, 'delete_method_clause');
  const isConstrained =
    template &&
    (template.isConstrained ||
      t.text(t.field(node, 'type')).includes('enable_if') ||
      t.child(signature, 'trailing_return_type'));
  return (
    (isWritten ? 0 : DeclFlag.Bodiless) |
    (hasSpecifier(w, node, 'virtual') || t.child(signature, 'virtual_specifier') ? DeclFlag.Virtual : 0) |
    (w.inClass && hasSpecifier(w, node, 'static') ? DeclFlag.Static : 0) |
    (hasSpecifier(w, node, 'explicit') ? CFlag.Explicit : 0) |
    (/^(?:~|operator\b)/.test(name) ? DeclFlag.Implicit : 0) |
    (isConstrained ? CFlag.Constrained : 0)
  );
}

function memberInitializers(w: Walk, list: Node): void {
  const { t } = w;
  for (const each of t.children(list)) {
    const [target = 0, args = 0] = t.children(each);
    // In `x(x)` the first is the member, whatever the parameters are called.
    const isPlain = t.type(target) === 'field_identifier' && !w.locals.get(t.text(target))?.isType;
    const name = isPlain ? { expr: w.global(t.text(target), ANY_VALUE), at: target } : nameOf(w, target, ANY_VALUE);
    construct(w, name, args, 'accesses-property', EdgeFlag.Write);
  }
}

/** The nearest declaration that is no class or function: where a friend or a local prototype belongs. */
function enclosingNamespace(w: Walk): number {
  let scope = w.parent;
  while (!['module', 'namespace', 'block'].includes(scope.kind)) scope = w.b.decls[scope.parentIndex]!;
  return scope.index;
}

function declareName(w: Walk, node: Node, name: DeclaredName): Draft {
  const { t } = w;
  const outer = w.at;
  const isFriend = t.type(t.parent(node)) === 'friend_declaration';
  const isLocal = outer.callable && !w.inClass && !outer.macro;
  if (isFriend || isLocal) w.at = { ...outer, parent: enclosingNamespace(w), callable: undefined };
  let whole = node;
  while (t.type(t.parent(whole)) === 'template_declaration') whole = t.parent(whole);
  const kind = kindOf(w, name);
  // A constructor has no name that a look-up could find.
  const draft = w.declare(kind, whole, name.node, kind === 'constructor' ? 0 : Space.Value, name.text);
  if (name.qualifier) placeOutside(draft, name);
  else w.expose(draft);
  if (!w.inClass && hasSpecifier(w, node, 'static')) makePrivate(draft);
  w.at = outer;
  return draft;
}

/** A prototype or a definition. `base` gives the type before the declarator. */
export function declareFunction(
  w: Walk,
  node: Node,
  declarator: Declarator,
  base: () => ExprId,
  template?: Template,
): void {
  const { t, b } = w;
  const name = declaredName(w, declarator.name);
  const conversion = t.type(name.node) === 'operator_cast' ? name.node : 0;
  const steps = conversion ? unwrap(w, t.field(conversion, 'declarator')).steps : declarator.steps;
  const signature = steps.at(-1) ?? 0;
  if (conversion) name.node = t.first(conversion);
  if (name.template) templateArguments(w, name.template);

  const draft = declareName(w, node, name);
  if (t.type(name.node) === 'destructor_name') draft.nameStart = w.start(t.firstNamed(name.node));
  draft.flags |= flagsOf(w, node, signature, name.text, template);
  draft.typeParams = template?.parameters ?? [];
  draft.detail = signatureText(w, signature);
  if (w.unit.usesCppGrammar) draft.discriminator = draft.detail;
  const body = t.field(node, 'body');
  const initializers = t.child(node, 'field_initializer_list');
  if (body) draft.bodyStart = w.start(initializers || body);

  const result = conversion ? typeOf(w, t.field(conversion, 'type')) : base();
  const inside = name.qualifier ? { scope: draft.index, self: b.applied('instance', name.owner) } : {};
  w.within({ ...inside, parent: draft.index, callable: draft }, () => {
    const list = t.field(signature, 'parameters');
    draft.params = parameters(w, list);
    // In C, `f()` says nothing about the parameters.
    if (!w.unit.usesCppGrammar && !t.firstNamed(list)) {
      draft.params = [b.add({ op: 'parameter', name: '', type: NO_EXPR, flags: ParameterFlag.Rest })];
    }
    const trailing = t.child(signature, 'trailing_return_type');
    if (!trailing && isAuto(w, t.field(node, 'type'))) draft.flags |= DeclFlag.Inferred;
    else draft.type = trailing ? typeOf(w, trailing) : applySteps(w, result, steps.slice(0, -1));
    expression(w, t.child(signature, 'noexcept'));
    expression(w, t.child(signature, 'requires_clause'));
    if (!body) return;
    w.locals.within(() => {
      for (const each of t.children(node)) if (t.type(each) === 'declaration') declaration(w, each);
      memberInitializers(w, initializers || t.child(body, 'field_initializer_list'));
      item(w, body);
    });
  });
}

export function lambda(w: Walk, node: Node): ExprId {
  const { t, b } = w;
  const draft = w.declare('function', node, 0, Space.Value);
  const signature = t.field(node, 'declarator');
  w.within({ parent: draft.index, callable: draft }, () => {
    for (const capture of t.children(t.field(node, 'captures'))) {
      if (t.type(capture) !== 'lambda_capture_initializer') continue;
      bindLocal(w, t.field(capture, 'left'), expression(w, t.field(capture, 'right')));
    }
    draft.typeParams = templateParameters(w, t.field(node, 'template_parameters')).parameters;
    draft.params = parameters(w, t.field(signature, 'parameters'));
    draft.type = typeOf(w, t.child(signature, 'trailing_return_type'));
    if (!draft.type) draft.flags |= DeclFlag.Inferred;
    w.locals.within(() => items(w, t.field(node, 'body')));
  });
  return b.declaration(draft.index);
}
