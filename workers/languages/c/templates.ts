// Template parameters. Those that are values are type parameters too, so that arguments keep their places.
import type { DeclId } from '../../../server/model/expr.ts';
import { Space } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import { DeclField } from '../../../server/model/declaration.ts';
import { expression } from './expressions.ts';
import { applySteps, typeOf, unwrap } from './types.ts';
import type { Context } from './context.ts';

/** What the `template <...>` headers before a declaration say. */
export interface Template {
  parameters: DeclId[];
  /** Whether a parameter is only there to switch the template off, as with `enable_if`. */
  isConstrained: boolean;
}

/** Declares the parameters and binds them in the current scope. */
export function templateParameters(x: Context, list: Node, outer?: Template): Template {
  const { t, b } = x;
  const template = { parameters: [...(outer?.parameters ?? [])], isConstrained: false };
  for (const each of t.children(list)) {
    const node = t.type(each) === 'template_template_parameter_declaration' ? t.children(each).at(-1)! : each;
    const isType = t.type(node).includes('type_parameter');
    const declarator = unwrap(x, t.field(node, 'declarator'));
    const name = isType
      ? t.field(node, 'name') || (t.field(node, 'default_type') ? 0 : t.firstNamed(node))
      : declarator.name;
    const parameter = x.declare('type-parameter', node, name, Space.Any);
    if (!isType) parameter.type = applySteps(x, typeOf(x, t.field(node, 'type')), declarator.steps);
    DeclField.default.set(
      parameter,
      isType ? typeOf(x, t.field(node, 'default_type')) : expression(x, t.field(node, 'default_value')),
    );
    if (name) x.locals.set(parameter.name, { expr: b.declaration(parameter.index, Space.Type), isType: true });
    else template.isConstrained = true;
    template.parameters.push(parameter.index);
  }
  return template;
}
