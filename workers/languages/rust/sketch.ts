// How a sketch reads Rust.
import { Shape, type SketchSyntax } from '../../sketch/syntax.ts';

export const SKETCH: SketchSyntax = {
  returnsTail: true,
  nodes: {
    identifier: Shape.Name,
    field_identifier: Shape.Name,
    self: Shape.Self,
    string_literal: Shape.String,
    raw_string_literal: Shape.String,
    field_expression: [Shape.Member, 'value', 'field'],
    scoped_identifier: [Shape.Member, 'path', 'name'],
    call_expression: [Shape.Call, 'function', 'arguments'],
    attribute: [Shape.Annotation, '', 'arguments'],
    binary_expression: Shape.Binary,
    parenthesized_expression: Shape.Wrapper,
    await_expression: Shape.Wrapper,
    try_expression: Shape.Wrapper,
    reference_expression: [Shape.Wrapper, 'value'],
    generic_function: [Shape.Wrapper, 'function'],
    array_expression: Shape.Collection,
    function_item: Shape.Function,
    closure_expression: Shape.Function,
    let_declaration: [Shape.Declaration, 'pattern', 'value'],
    const_item: [Shape.Declaration, 'name', 'value'],
    static_item: [Shape.Declaration, 'name', 'value'],
    assignment_expression: [Shape.Assignment, 'left', 'right'],
    for_expression: [Shape.Loop, 'pattern', 'value'],
    return_expression: Shape.Return,
  },
};
