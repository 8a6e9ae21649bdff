// How a sketch reads PHP.
import { FIRST, LAST, Shape, type SketchSyntax } from '../../sketch/syntax.ts';

const METHOD_CALL = [Shape.Call, 'name', 'arguments', 'object'] as const;

export const SKETCH: SketchSyntax = {
  declaresByAssigning: true,
  joinsWith: '.',
  routers: ['Route', '$router', '$routes'],
  nodes: {
    name: Shape.Name,
    variable_name: Shape.Name,
    relative_scope: Shape.Self,
    null: Shape.Nothing,
    boolean: Shape.Literal,
    string: Shape.String,
    encapsed_string: Shape.String,
    member_access_expression: [Shape.Member, 'object', 'name'],
    class_constant_access_expression: [Shape.Member, FIRST, LAST],
    function_call_expression: [Shape.Call, 'function', 'arguments'],
    member_call_expression: METHOD_CALL,
    nullsafe_member_call_expression: METHOD_CALL,
    scoped_call_expression: [Shape.Call, 'name', 'arguments', 'scope'],
    object_creation_expression: Shape.Call,
    attribute: [Shape.Annotation, FIRST, 'parameters'],
    binary_expression: Shape.Binary,
    conditional_expression: Shape.Choice,
    parenthesized_expression: Shape.Wrapper,
    qualified_name: [Shape.Wrapper, LAST],
    array_creation_expression: Shape.Collection,
    array_element_initializer: Shape.Pair,
    argument: Shape.Pair,
    variadic_unpacking: Shape.Spread,
    function_definition: Shape.Function,
    method_declaration: Shape.Function,
    anonymous_function: Shape.Function,
    arrow_function: Shape.Function,
    property_element: [Shape.Declaration, 'name', 'default_value'],
    const_element: Shape.Declaration,
    assignment_expression: [Shape.Assignment, 'left', 'right'],
    return_statement: Shape.Return,
  },
};
