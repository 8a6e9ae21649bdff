// Statements, and the locals that they and patterns declare.
import { Rule } from '../../../server/model/demand.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag, Space } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import { expression, given } from './expressions.ts';
import { callable } from './members.ts';
import { type } from './types.ts';
import { callMethod, convert } from './unnamed.ts';
import type { Context } from './context.ts';

export const initializerOf = (x: Context, declarator: Node): Node => x.tree.nextNamed(x.tree.child(declarator, '='));

/** A local function may be called before it is declared. */
export function hoist(x: Context, nodes: readonly Node[]): void {
  for (const node of nodes) {
    if (x.tree.type(node) !== 'local_function_statement') continue;
    x.values.set(x.nameOf(x.tree.field(node, 'name')), { expr: x.b.reserve(), isSymbol: true });
  }
}

/** Reads a block or an expression body, and gives what it returns. */
export function functionBody(x: Context, body: Node, expected: ExprId): ExprId[] {
  const { tree } = x;
  const returned: ExprId[] = [];
  x.result = { expected, returned };
  if (tree.type(body) === 'block') statement(x, body);
  else if (body) {
    const value = tree.type(body) === 'arrow_expression_clause' ? tree.firstNamed(body) : body;
    // A setter and a lambda may drop the value.
    const holder = tree.parent(body);
    const isDropped =
      tree.type(holder) === 'lambda_expression' ||
      (tree.type(holder) === 'accessor_declaration' && !tree.child(holder, 'get'));
    returned.push((isDropped ? expression : given)(x, value, expected));
  }
  return returned;
}

/** A name, or a tuple of them, that takes a value. */
export function designate(x: Context, node: Node, value: ExprId): void {
  const { tree, b } = x;
  const form = tree.type(node);
  const part = (index: number) => b.operator('part', [value], String(index));
  if (tree.type(tree.first(node)) === '(')
    callMethod(x, tree.first(node), value, 'Deconstruct', tree.children(node).length);
  if (form === 'identifier') x.bind(node, value);
  else if (form === 'declaration_expression')
    x.bind(tree.field(node, 'name'), type(x, tree.field(node, 'type')) || value);
  else if (form !== 'tuple_expression') tree.children(node).forEach((each, index) => designate(x, each, part(index)));
  else {
    tree.children(node).forEach((argument, index) => {
      const inner = tree.firstNamed(argument);
      if (/^(declaration|tuple)_expression$/.test(tree.type(inner))) designate(x, inner, part(index));
      else expression(x, inner, NO_EXPR, EdgeFlag.Write);
    });
  }
}

/** `Name:` or `A.B:` in a property pattern. */
function propertyPath(x: Context, node: Node, subject: ExprId): ExprId {
  const { tree, b } = x;
  const isNested = tree.type(node) !== 'identifier';
  const name = isNested ? tree.field(node, 'name') : node;
  const expr = b.member(isNested ? propertyPath(x, tree.firstNamed(node), subject) : subject, x.nameOf(name));
  if (name) b.site(name, expr, 'accesses-property', EdgeFlag.Read);
  return isNested && !name ? NO_EXPR : expr;
}

export function pattern(x: Context, node: Node, subject: ExprId): void {
  const { tree, b } = x;
  const form = tree.type(node);
  // A bare name may be a constant or a type.
  if (form === 'constant_pattern')
    return void expression(x, tree.firstNamed(node), NO_EXPR, EdgeFlag.Read, Space.Value | Space.Type);
  if (!form.endsWith('pattern') && !form.endsWith('pattern_clause')) return void expression(x, node);
  const annotation = tree.field(node, 'type');
  const narrowed = type(x, annotation) || subject;
  if (form === 'positional_pattern_clause')
    callMethod(x, tree.first(node), subject, 'Deconstruct', tree.children(node).length);
  tree.children(node).forEach((child, index) => {
    if (child === annotation) return;
    if (tree.fieldName(child) === 'name' || tree.type(child) === 'parenthesized_variable_designation')
      return designate(x, child, narrowed);
    if (tree.type(child) !== 'subpattern')
      return pattern(x, child, form === 'list_pattern' ? b.operator('item', [subject]) : narrowed);
    const [first = 0, inner] = tree.children(child);
    const isProperty = inner && form === 'property_pattern_clause';
    pattern(
      x,
      inner ?? first,
      isProperty ? propertyPath(x, first, subject) : b.operator('part', [subject], String(index)),
    );
  });
}

function dispose(x: Context, owner: Node, value: ExprId): void {
  const { tree } = x;
  const keyword = tree.child(owner, 'using');
  if (keyword) callMethod(x, keyword, value, tree.child(owner, 'await') ? 'DisposeAsync' : 'Dispose');
}

function variables(x: Context, node: Node): void {
  const { tree } = x;
  const declared = type(x, tree.field(node, 'type'));
  for (const each of x.tree.childrenOfType(node, 'variable_declarator')) {
    const initial = (tree.type(tree.parent(node)) === 'fixed_statement' ? expression : given)(
      x,
      initializerOf(x, each),
      declared,
    );
    convert(x, tree.child(each, '='), initial, declared, 'implicit');
    dispose(x, tree.parent(node), declared || initial);
    designate(x, tree.firstNamed(each), declared || x.b.operator('variable', [initial]));
  }
}

function switchStatement(x: Context, node: Node): void {
  const { tree } = x;
  const subject = expression(x, tree.field(node, 'value'));
  for (const section of tree.children(tree.field(node, 'body'))) {
    for (const child of tree.children(section)) {
      if (tree.type(child).endsWith('pattern')) pattern(x, child, subject);
      else statement(x, child);
    }
  }
}

const OPENS_SCOPE = /^(block|(for|foreach|using|fixed|switch|while)_statement|catch_clause)$/;

function read(x: Context, node: Node, form: string): void {
  const { tree, b } = x;
  switch (form) {
    case 'variable_declaration':
      return variables(x, node);
    case 'local_function_statement': {
      const { index, name } = callable(x, node, 'function');
      const local = x.values.get(name);
      if (local?.isSymbol) b.define(local.expr, { op: 'declaration', decl: index, space: Space.Value });
      return;
    }
    case 'return_statement':
      if (!tree.firstNamed(node)) return;
      x.result.returned.push(given(x, tree.firstNamed(node), x.result.expected));
      return convert(x, tree.first(node), x.result.returned.at(-1)!, x.result.expected, 'implicit');
    case 'using_statement': {
      const resource = tree.firstNamed(node);
      if (tree.type(resource) === 'variable_declaration') variables(x, resource);
      else dispose(x, node, expression(x, resource));
      return statement(x, tree.field(node, 'body'));
    }
    case 'yield_statement':
      return void expression(x, tree.firstNamed(node), b.operator('item', [x.result.expected]));
    case 'foreach_statement': {
      const list = expression(x, tree.field(node, 'right'));
      const item = b.operator('item', [list]);
      callMethod(x, tree.child(node, 'in'), list, tree.child(node, 'await') ? 'GetAsyncEnumerator' : 'GetEnumerator');
      designate(x, tree.field(node, 'left'), type(x, tree.field(node, 'type')) || item);
      return statement(x, tree.field(node, 'body'));
    }
    case 'catch_declaration':
      return x.bind(tree.field(node, 'name'), type(x, tree.field(node, 'type')));
    case 'switch_statement':
      return switchStatement(x, node);
    case 'labeled_statement':
      return statement(x, tree.children(node)[1] ?? 0);
    case 'goto_statement':
      return tree.child(node, 'case') ? statement(x, tree.firstNamed(node)) : undefined;
    default: {
      if (!/^(block|ERROR)$|_(statement|clause)$/.test(form)) return void expression(x, node);
      const children = tree.children(node);
      hoist(x, children);
      for (const child of children) {
        if (tree.fieldName(child) === 'condition') b.demand(child, Rule.Condition, expression(x, child));
        else statement(x, child);
      }
    }
  }
}

export function statement(x: Context, node: Node): void {
  const form = x.tree.type(node);
  if (OPENS_SCOPE.test(form)) x.values.within(() => read(x, node, form));
  else if (node) read(x, node, form);
}
