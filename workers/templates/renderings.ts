// The declarations by which code tells templates something: that it renders one, or offers a filter or a tag.
import { NO_EXPR, type ExprId } from '../../server/model/expr.ts';
import { DeclFlag, EdgeFlag } from '../../server/model/kinds.ts';
import { NOTICE, Rendering, renderingKey, TemplateOp } from '../../server/model/template.ts';
import { MODULE, type Draft, type FactsBuilder, type Range } from '../facts/builder.ts';

export type Variables = Iterable<readonly [name: string, value: ExprId]>;

export function declareNotice(b: FactsBuilder, { start }: Range, keys: readonly string[], type = NO_EXPR): Draft {
  const node = { start, end: start };
  const notice = b.declare({ kind: 'block', parent: MODULE, node, name: NOTICE, flags: DeclFlag.Local, type });
  notice.published = keys;
  return notice;
}

/** `at` gets a site that leads to the template. */
export function declareRendering(b: FactsBuilder, at: Range, template: string, type = NO_EXPR, flags = 0): Draft {
  const rendering = declareNotice(b, at, [renderingKey(template)], type);
  Rendering.template.set(rendering, template);
  b.site(at, b.operator(TemplateOp.File, [b.declaration(rendering.index)]), 'references', EdgeFlag.Passed | flags);
  return rendering;
}

export function giveVariables(b: FactsBuilder, rendering: Draft, variables: Variables): void {
  rendering.params = Array.from(variables, ([name, value]) => b.parameter(name, value));
}

/** The `type` of a rendering that may give any other variable too. */
export const anyVariables = (b: FactsBuilder): ExprId => b.add({ op: 'same', of: NO_EXPR });
