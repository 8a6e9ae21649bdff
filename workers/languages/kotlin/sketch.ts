// How a sketch reads Kotlin. The grammar names few of its nodes' parts, so they are given their fields here.
import { Shape, type SketchSyntax } from '../../sketch/syntax.ts';
import { ROOT, Slot, Tree, type Node } from '../../syntax/tree.ts';

export const SKETCH: SketchSyntax = {
  nodes: {
    identifier: Shape.Name,
    this_expression: Shape.Self,
    super_expression: Shape.Self,
    string_literal: Shape.String,
    multiline_string_literal: Shape.String,
    navigation_expression: [Shape.Member, 'object', 'name'],
    call_expression: [Shape.Call, '', 'arguments'],
    constructor_invocation: Shape.Call,
    annotation: [Shape.Annotation, 'name'],
    binary_expression: Shape.Binary,
    if_expression: Shape.Choice,
    parenthesized_expression: Shape.Wrapper,
    as_expression: Shape.Wrapper,
    unary_expression: Shape.Wrapper,
    function_body: Shape.Wrapper,
    user_type: [Shape.Wrapper, 'name'],
    annotated_lambda: [Shape.Wrapper, 'value'],
    variable_declaration: [Shape.Wrapper, 'name'],
    collection_literal: Shape.Collection,
    value_argument: Shape.Pair,
    function_declaration: Shape.Function,
    primary_constructor: Shape.Function,
    secondary_constructor: Shape.Function,
    lambda_literal: Shape.Function,
    property_declaration: [Shape.Declaration, 'name', 'value'],
    assignment: [Shape.Assignment, 'left', 'right'],
    for_statement: [Shape.Loop, 'name', 'value'],
    return_expression: Shape.Return,
  },
};

const FIELDS = [
  'object',
  'name',
  'arguments',
  'initializer',
  'parameters',
  'body',
  'value',
  'consequence',
  'aside',
] as const;
type Field = (typeof FIELDS)[number];

/** By the type of a node and then of its child, or the token before that. */
const PARTS: Readonly<Record<string, Readonly<Record<string, Field>>>> = {
  navigation_expression: { '': 'object', '.': 'name', '?.': 'name', '::': 'name' },
  call_expression: { value_arguments: 'arguments', annotated_lambda: 'initializer' },
  annotation: { constructor_invocation: 'name', user_type: 'name' },
  annotated_lambda: { lambda_literal: 'value' },
  variable_declaration: { identifier: 'name' },
  if_expression: { ')': 'consequence' },
  function_declaration: { function_value_parameters: 'parameters', function_body: 'body' },
  function_value_parameters: { parameter_modifiers: 'aside', '=': 'aside' },
  primary_constructor: { class_parameters: 'parameters' },
  class_parameter: { '=': 'value', identifier: 'name' },
  secondary_constructor: { function_value_parameters: 'parameters', block: 'body' },
  lambda_literal: { lambda_parameters: 'parameters' },
  property_declaration: { '=': 'value', variable_declaration: 'name' },
  for_statement: { in: 'value', ')': 'body', variable_declaration: 'name' },
};

const PARTS_BY_TYPE = new Map(Object.entries(PARTS));

export function withFields(plain: Tree): Tree {
  const { vocabulary, data } = plain;
  const tree = new Tree(
    plain.source,
    data,
    { ...vocabulary, fields: [...vocabulary.fields, ...FIELDS] },
    plain.comments,
    plain.hasError,
  );
  const label = (node: Node, field: Field) =>
    (data[node * Slot.Size + Slot.Field] = vocabulary.fields.length + FIELDS.indexOf(field));
  for (let node = ROOT; node < tree.size; node++) {
    if (!tree.first(node)) continue;
    const type = tree.type(node);
    const parts = PARTS_BY_TYPE.get(type);
    if (type === 'user_type') label(tree.childrenOfType(node, 'identifier').at(-1) ?? node, 'name');
    if (!parts) continue;
    let [before, last] = ['', 0];
    for (
      let child = tree.first(node);
      child;
      before = tree.isNamed(child) ? ' ' : tree.type(child), child = tree.next(child)
    ) {
      const field = tree.isNamed(child) && (last = child) && (parts[before] ?? parts[tree.type(child)]);
      if (field) label(child, field);
    }
    if (type === 'lambda_literal' && last && tree.fieldName(last) === '') label(last, 'body');
  }
  return tree;
}
