// Walks what stands in a file, a class or a block.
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
import { ANY_TYPE, ANY_VALUE, type Walk } from './walk.ts';

/** The children of a node, with the asides among them. */
export function items(w: Walk, node: Node): void {
  const { t } = w;
  for (let child = t.firstNamed(node); child; child = t.nextNamed(child)) {
    readAsides(w, w.start(child));
    item(w, child);
  }
  readAsides(w, w.range(node).end);
}

/** An unclosed bracket takes the namespaces around it apart, but what was read whole in them is still theirs. */
function damaged(w: Walk, node: Node): void {
  const { t } = w;
  const outer = w.at;
  for (let child = t.first(node); child; child = t.next(child)) {
    if (t.type(child) === 'namespace' && t.type(t.next(t.next(child))) === '{') {
      child = t.next(child);
      enterNamespaces(w, node, [child]);
    } else if (t.isNamed(child)) {
      readAsides(w, w.start(child));
      item(w, child);
    }
  }
  w.at = outer;
}

function definition(w: Walk, node: Node, template?: Template): void {
  const { t } = w;
  const head = w.repaired.heads.get(w.start(node));
  if (head) return macroDefinedFunction(w, node, head);
  const declarator = unwrap(w, t.field(node, 'declarator'));
  const isFunction =
    declaresFunction(w, declarator) || /^(?:operator_cast|qualified_identifier)$/.test(t.type(declarator.name));
  if (isFunction) return declareFunction(w, node, declarator, () => typeOf(w, t.field(node, 'type')), template);
  // No function has this form, so something in its head was misread.
  if (!w.at.macro) w.b.damage({ start: w.start(node), end: w.start(t.field(node, 'body')) });
  item(w, t.field(node, 'body'));
}

function templated(w: Walk, node: Node, outer?: Template): void {
  const { t } = w;
  const inner = t.children(node).at(-1)!;
  w.locals.within(() => {
    const template = templateParameters(w, t.field(node, 'parameters'), outer);
    const requires = t.child(node, 'requires_clause');
    expression(w, requires);
    template.isConstrained ||= requires !== 0;
    readAsides(w, w.start(inner));
    item(w, inner, template);
  });
}

function friend(w: Walk, node: Node, template?: Template): void {
  const inner = w.t.firstNamed(node);
  if (/^(?:declaration|function_definition)$/.test(w.t.type(inner))) item(w, inner, template);
  else mention(w, inner, Space.Type | Space.Tag, 'uses-type');
}

function rangeLoop(w: Walk, node: Node): void {
  const { t, b } = w;
  item(w, t.field(node, 'initializer'));
  const each = b.applied('each', expression(w, t.field(node, 'right')));
  const { name, steps } = unwrap(w, t.field(node, 'declarator'));
  const type = t.field(node, 'type');
  bindLocal(w, name, isAuto(w, type) ? each : applySteps(w, typeOf(w, type), steps));
  item(w, t.field(node, 'body'));
}

function returned(w: Walk, node: Node): void {
  const { callable } = w.at;
  const isInferred = !!callable && (callable.flags & DeclFlag.Inferred) !== 0;
  const value = expression(w, w.t.firstNamed(node), isInferred ? undefined : callable?.type);
  if (isInferred) callable.type ||= value;
}

export function item(w: Walk, node: Node, template?: Template): void {
  const { t } = w;
  switch (t.type(node)) {
    case 'expression_statement':
      expression(w, t.firstNamed(node));
      return;
    case 'declaration':
    case 'field_declaration':
      return declaration(w, node, template);
    case 'compound_statement':
    case 'if_statement':
    case 'for_statement':
    case 'while_statement':
    case 'switch_statement':
      return w.locals.within(() => items(w, node));
    case 'return_statement':
      return returned(w, node);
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
      return items(w, node);
    case 'ERROR':
      return damaged(w, node);
    case 'function_definition':
      return definition(w, node, template);
    case 'for_range_loop':
      return w.locals.within(() => rangeLoop(w, node));
    case 'catch_clause':
      return w.locals.within(() => {
        parameters(w, t.field(node, 'parameters'));
        item(w, t.field(node, 'body'));
      });
    case 'type_definition':
      return typedef(w, node);
    case 'alias_declaration':
      return w.expose(alias(w, node, template));
    case 'template_declaration':
      return templated(w, node, template);
    case 'friend_declaration':
      return friend(w, node, template);
    case 'namespace_definition':
      return namespace(w, node);
    case 'namespace_alias_definition':
      return namespaceAlias(w, node);
    case 'using_declaration':
      return using(w, node);
    case 'concept_definition': {
      w.expose(w.declare('interface', t.parent(node), t.field(node, 'name'), Space.Type));
      expression(w, t.children(node).at(-1)!);
      return;
    }
    case 'struct_specifier':
    case 'class_specifier':
    case 'union_specifier':
    case 'enum_specifier':
      specifier(w, node, { isAlone: t.type(t.parent(node)) !== 'ERROR', template });
      return;
    case 'type_identifier':
    case 'template_type':
      mention(w, node, t.type(t.parent(node)) === 'ERROR' ? ANY_VALUE : ANY_TYPE, 'uses-type');
      return;
    case 'field_initializer_list':
      return;
    default:
      expression(w, node);
  }
}
