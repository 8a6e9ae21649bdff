// Functions, methods and lambdas.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, ParameterFlag, Space, type DeclKind } from '../../../server/model/kinds.ts';
import { CField, CFlag, INITIALIZES, plainName } from './terms.ts';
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
import { ANY_VALUE, type Context } from './context.ts';

function kindOf(x: Context, name: DeclaredName): DeclKind {
  const owner = name.qualifier ? name.ownerName : x.inClass ? plainName(x.parent.name) : undefined;
  return owner === undefined ? 'function' : owner === name.text ? 'constructor' : 'method';
}

function flagsOf(x: Context, node: Node, signature: Node, name: string, template?: Template): number {
  const { t } = x;
  const isWritten =
    t.field(node, 'body') || t.child(node, 'default_method_clause') || t.child(node, 'delete_method_clause');
  const isPure =
    !name.startsWith('~') && (t.child(node, 'pure_virtual_clause') || t.text(t.field(node, 'default_value')) === '0');
  const isConstrained =
    template &&
    (template.isConstrained ||
      t.text(t.field(node, 'type')).includes('enable_if') ||
      t.child(signature, 'trailing_return_type'));
  return (
    (isWritten ? 0 : DeclFlag.Bodiless) |
    (hasSpecifier(x, node, 'virtual') || t.child(signature, 'virtual_specifier') ? DeclFlag.Virtual : 0) |
    (x.inClass && hasSpecifier(x, node, 'static') ? DeclFlag.Static : 0) |
    (isPure ? DeclFlag.Abstract : 0) |
    (t.text(t.child(signature, 'virtual_specifier')) === 'override' ? CFlag.Override : 0) |
    (hasSpecifier(x, node, 'explicit') ? CFlag.Explicit : 0) |
    (/^(?:~|operator\b)/.test(name) ? DeclFlag.Implicit : 0) |
    (isConstrained ? CFlag.Constrained : 0)
  );
}

/** Returns what they name. */
function memberInitializers(x: Context, list: Node): ExprId[] {
  const { t } = x;
  return t.children(list).map((each) => {
    const [target = 0, args = 0] = t.children(each);
    // In `x(x)` the first is the member, whatever the parameters are called.
    const isPlain = t.type(target) === 'field_identifier' && !x.locals.get(t.text(target))?.isType;
    const name = isPlain ? { expr: x.global(t.text(target), ANY_VALUE), at: target } : nameOf(x, target, ANY_VALUE);
    construct(x, name, args, 'accesses-property', EdgeFlag.Write);
    return name.expr;
  });
}

/** The nearest declaration that is no class or function: where a friend or a local prototype belongs. */
function enclosingNamespace(x: Context): number {
  let scope = x.parent;
  while (!['module', 'namespace', 'block'].includes(scope.kind)) scope = x.b.decls[scope.parentIndex]!;
  return scope.index;
}

function declareName(x: Context, node: Node, name: DeclaredName): Draft {
  const { t } = x;
  const outer = x.at;
  const isFriend = t.type(t.parent(node)) === 'friend_declaration';
  const isLocal = outer.callable && !x.inClass && !outer.macro;
  if (isFriend || isLocal) x.at = { ...outer, parent: enclosingNamespace(x), callable: undefined };
  let whole = node;
  while (t.type(t.parent(whole)) === 'template_declaration') whole = t.parent(whole);
  const kind = kindOf(x, name);
  // A constructor has no name that a look-up could find.
  const draft = x.declare(kind, whole, name.node, kind === 'constructor' ? 0 : Space.Value, name.text);
  if (name.qualifier) placeOutside(draft, name);
  else x.expose(draft);
  if (!x.inClass && hasSpecifier(x, node, 'static')) makePrivate(draft);
  x.at = outer;
  return draft;
}

/** A prototype or a definition. `base` gives the type before the declarator. */
export function declareFunction(
  x: Context,
  node: Node,
  declarator: Declarator,
  base: () => ExprId,
  template?: Template,
): void {
  const { t, b } = x;
  const name = declaredName(x, declarator.name);
  const conversion = t.type(name.node) === 'operator_cast' ? name.node : 0;
  const steps = conversion ? unwrap(x, t.field(conversion, 'declarator')).steps : declarator.steps;
  const signature = steps.at(-1) ?? 0;
  if (conversion) name.node = t.first(conversion);
  if (name.template) templateArguments(x, name.template);

  const draft = declareName(x, node, name);
  if (t.type(name.node) === 'destructor_name') draft.nameStart = x.start(t.firstNamed(name.node));
  draft.flags |= flagsOf(x, node, signature, name.text, template);
  draft.typeParams = template?.parameters ?? [];
  CField.signature.set(draft, signatureText(x, signature));
  if (x.unit.usesCppGrammar) draft.discriminator = CField.signature.of(draft);
  const body = t.field(node, 'body');
  const initializers = t.child(node, 'field_initializer_list');
  if (body) draft.bodyStart = x.start(initializers || body);

  const result = conversion ? typeOf(x, t.field(conversion, 'type')) : base();
  const inside = name.qualifier ? { scope: draft.index, self: b.applied('instance', name.owner) } : {};
  x.within({ ...inside, parent: draft.index, callable: draft }, () => {
    const list = t.field(signature, 'parameters');
    draft.params = parameters(x, list);
    // In C, `f()` says nothing about the parameters.
    if (!x.unit.usesCppGrammar && !t.firstNamed(list)) {
      draft.params = [b.parameter('', NO_EXPR, ParameterFlag.Rest)];
    }
    const trailing = t.child(signature, 'trailing_return_type');
    if (!trailing && isAuto(x, t.field(node, 'type'))) draft.flags |= DeclFlag.Inferred;
    else draft.type = trailing ? typeOf(x, trailing) : applySteps(x, result, steps.slice(0, -1));
    expression(x, t.child(signature, 'noexcept'));
    expression(x, t.child(signature, 'requires_clause'));
    if (!body) return;
    x.locals.within(() => {
      for (const each of t.children(node)) if (t.type(each) === 'declaration') declaration(x, each);
      const named = memberInitializers(x, initializers || t.child(body, 'field_initializer_list'));
      if (draft.kind === 'constructor') x.demand(name.node, INITIALIZES, x.at.self, b.tuple(named));
      item(x, body);
    });
  });
}

export function lambda(x: Context, node: Node): ExprId {
  const { t, b } = x;
  const draft = x.declare('function', node, 0, Space.Value);
  const signature = t.field(node, 'declarator');
  x.within({ parent: draft.index, callable: draft }, () => {
    for (const capture of t.children(t.field(node, 'captures'))) {
      if (t.type(capture) !== 'lambda_capture_initializer') continue;
      bindLocal(x, t.field(capture, 'left'), expression(x, t.field(capture, 'right')));
    }
    draft.typeParams = templateParameters(x, t.field(node, 'template_parameters')).parameters;
    draft.params = parameters(x, t.field(signature, 'parameters'));
    draft.type = typeOf(x, t.child(signature, 'trailing_return_type'));
    if (!draft.type) draft.flags |= DeclFlag.Inferred;
    x.locals.within(() => items(x, t.field(node, 'body')));
  });
  return b.declaration(draft.index);
}
