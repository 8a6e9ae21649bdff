// Walks what stands in a file, a class or a block.
import { NO_EXPR } from '../../../server/model/expr.ts';
import { CField } from './terms.ts';
import { Rule } from '../../../server/model/demand.ts';
import { DeclFlag, Space } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import { readAsides } from './asides.ts';
import {
  alias,
  bindLocal,
  declaration,
  enterNamespaces,
  namespace,
  namespaceAlias,
  specifier,
  typedef,
  using,
} from './declarations.ts';
import { expression } from './expressions.ts';
import { declareFunction } from './functions.ts';
import { macroDefinedFunction } from './heads.ts';
import { mention } from './names.ts';
import { templateParameters, type Template } from './templates.ts';
import { applySteps, declaresFunction, isAuto, parameters, typeOf, unwrap } from './types.ts';
import { ANY_TYPE, ANY_VALUE, type Context } from './context.ts';

/** The children of a node, with the asides among them. */
export function items(x: Context, node: Node): void {
  const { t } = x;
  for (let child = t.firstNamed(node); child; child = t.nextNamed(child)) {
    readAsides(x, x.start(child));
    item(x, child);
  }
  readAsides(x, x.range(node).end);
}

/** An unclosed bracket takes the namespaces around it apart, but what was read whole in them is still theirs. */
function damaged(x: Context, node: Node): void {
  const { t } = x;
  const outer = x.at;
  for (let child = t.first(node); child; child = t.next(child)) {
    if (t.type(child) === 'namespace' && t.type(t.next(t.next(child))) === '{') {
      child = t.next(child);
      enterNamespaces(x, node, [child]);
    } else if (t.type(t.next(child)) === '{' && declaresFunction(x, unwrap(x, child))) {
      // The head of a function whose body is not closed yet.
      declareFunction(x, child, unwrap(x, child), () => NO_EXPR);
    } else if (t.isNamed(child)) {
      readAsides(x, x.start(child));
      item(x, child);
    }
  }
  x.at = outer;
}

function definition(x: Context, node: Node, template?: Template): void {
  const { t } = x;
  const head = x.repaired.heads.get(x.start(node));
  if (head) return macroDefinedFunction(x, node, head);
  const declarator = unwrap(x, t.field(node, 'declarator'));
  const isFunction =
    declaresFunction(x, declarator) || /^(?:operator_cast|qualified_identifier)$/.test(t.type(declarator.name));
  if (isFunction) return declareFunction(x, node, declarator, () => typeOf(x, t.field(node, 'type')), template);
  // No function has this form, so something in its head was misread.
  if (!x.at.macro) x.b.damage({ start: x.start(node), end: x.start(t.field(node, 'body')) });
  item(x, t.field(node, 'body'));
}

function templated(x: Context, node: Node, outer?: Template): void {
  const { t } = x;
  const inner = t.children(node).at(-1)!;
  x.locals.within(() => {
    const template = templateParameters(x, t.field(node, 'parameters'), outer);
    const requires = t.child(node, 'requires_clause');
    expression(x, requires);
    template.isConstrained ||= requires !== 0;
    readAsides(x, x.start(inner));
    item(x, inner, template);
  });
}

function friend(x: Context, node: Node, template?: Template): void {
  const inner = x.t.firstNamed(node);
  if (x.parent.kind !== 'macro')
    CField.friends.set(x.parent, [
      ...CField.friends.of(x.parent),
      ...(x.t.text(node).split(/[({]/, 1)[0]!.match(/\w+/g) ?? []),
    ]);
  if (/^(?:declaration|function_definition)$/.test(x.t.type(inner))) item(x, inner, template);
  else mention(x, inner, Space.Type | Space.Tag, 'uses-type');
}

function rangeLoop(x: Context, node: Node): void {
  const { t, b } = x;
  item(x, t.field(node, 'initializer'));
  const each = b.applied('each', expression(x, t.field(node, 'right')));
  const { name, steps } = unwrap(x, t.field(node, 'declarator'));
  const type = t.field(node, 'type');
  bindLocal(x, name, isAuto(x, type) ? each : applySteps(x, typeOf(x, type), steps));
  item(x, t.field(node, 'body'));
}

function returned(x: Context, node: Node): void {
  const { callable } = x.at;
  const isInferred = !!callable && (callable.flags & DeclFlag.Inferred) !== 0;
  const value = expression(x, x.t.firstNamed(node), isInferred ? undefined : callable?.type);
  if (isInferred) callable.type ||= value;
  else if (callable?.name) x.demand(x.t.firstNamed(node), Rule.Value, value, callable.type);
}

export function item(x: Context, node: Node, template?: Template): void {
  const { t } = x;
  switch (t.type(node)) {
    case 'expression_statement':
      expression(x, t.firstNamed(node));
      return;
    case 'declaration':
    case 'field_declaration':
      return declaration(x, node, template);
    case 'compound_statement':
    case 'if_statement':
    case 'for_statement':
    case 'while_statement':
    case 'switch_statement':
      return x.locals.within(() => items(x, node));
    case 'return_statement':
      return returned(x, node);
    case 'else_clause':
    case 'do_statement':
    case 'case_statement':
    case 'labeled_statement':
    case 'attributed_statement':
    case 'try_statement':
    case 'seh_try_statement':
    case 'seh_except_clause':
    case 'seh_finally_clause':
    case 'condition_clause':
    case 'init_statement':
    case 'linkage_specification':
    case 'declaration_list':
    case 'field_declaration_list':
      return items(x, node);
    case 'ERROR':
      return damaged(x, node);
    case 'function_definition':
      return definition(x, node, template);
    case 'for_range_loop':
      return x.locals.within(() => rangeLoop(x, node));
    case 'catch_clause':
      return x.locals.within(() => {
        parameters(x, t.field(node, 'parameters'));
        item(x, t.field(node, 'body'));
      });
    case 'type_definition':
      return typedef(x, node);
    case 'alias_declaration':
      return x.expose(alias(x, node, template));
    case 'template_declaration':
      return templated(x, node, template);
    case 'friend_declaration':
      return friend(x, node, template);
    case 'namespace_definition':
      return namespace(x, node);
    case 'namespace_alias_definition':
      return namespaceAlias(x, node);
    case 'using_declaration':
      return using(x, node);
    case 'concept_definition': {
      x.expose(x.declare('interface', t.parent(node), t.field(node, 'name'), Space.Type));
      expression(x, t.children(node).at(-1)!);
      return;
    }
    case 'struct_specifier':
    case 'class_specifier':
    case 'union_specifier':
    case 'enum_specifier':
      specifier(x, node, { isAlone: t.type(t.parent(node)) !== 'ERROR', template });
      return;
    case 'type_identifier':
    case 'template_type':
      mention(x, node, t.type(t.parent(node)) === 'ERROR' ? ANY_VALUE : ANY_TYPE, 'uses-type');
      return;
    case 'field_initializer_list':
      return;
    default: {
      const value = expression(x, node);
      const test = t.type(t.parent(node)) === 'condition_clause' ? t.parent(node) : node;
      if (t.fieldName(test) === 'condition') x.demand(node, Rule.Condition, value);
    }
  }
}
