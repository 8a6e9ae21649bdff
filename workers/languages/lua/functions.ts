// Functions: their parameters, their bodies and what they return.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, ParameterFlag } from '../../../server/model/kinds.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { NO_DOC, type Doc } from './annotations.ts';
import type { Context, Frame, Table } from './context.ts';
import { statements } from './statements.ts';
import { Op } from './terms.ts';

const MAX_RESULTS = 4;

export const isFunction = ({ tree }: Context, node: Node): boolean =>
  tree.type(node) === 'function_definition' || tree.type(node) === 'function_declaration';

interface Definition {
  /** The symbol that it is. Without one, its code is that of the symbol around it. */
  decl?: Draft;
  doc?: Doc;
  expected?: ExprId;
  /** The table that it is put in. */
  self?: Table | ExprId;
}

function parameters(x: Context, node: Node, { doc = NO_DOC, expected, self }: Definition): ExprId[] {
  const { tree, b, frame } = x;
  const names = tree.children(tree.field(node, 'parameters')).map((each) => tree.text(each));
  const hasColon = tree.type(tree.field(node, 'name')) === 'method_index_expression';
  return (hasColon ? ['self', ...names] : names).map((name, index) => {
    const written = doc.params.get(name);
    const slot = x.slot();
    const isSelf = index === 0 && name === 'self' && self !== undefined && (hasColon || !written);
    if (isSelf && typeof self === 'number')
      Object.assign(slot, { declared: self, isAlias: frame.owner === frame.decl });
    else if (isSelf && typeof self !== 'number') Object.assign(slot, { table: self, values: [x.valueOf(self)] });
    else if (written?.type) slot.declared = written.type;
    else slot.values.push(expected ? b.operator(Op.Parameter, [expected], `${index}`) : NO_EXPR);
    if (slot.values.length > 0) slot.current = { value: slot.values[0]!, block: x.block };
    if (index === 0 && self !== undefined) frame.first = slot;
    x.locals.set(name, slot);
    const need = name === '...' ? ParameterFlag.Rest : written && !written.isOptional ? 0 : ParameterFlag.Optional;
    return b.parameter(name, written?.type ?? NO_EXPR, hasColon && index === 0 ? ParameterFlag.Receiver : need);
  });
}

function resultsOf(x: Context, { results, returns }: Frame): ExprId {
  if (results.length > 0) return x.b.tuple([...results]);
  const length = returns.reduce((most, each) => Math.max(most, Math.min(each.length, MAX_RESULTS)), 1);
  return x.b.tuple(Array.from({ length }, (_, index) => x.union(returns.map((each) => each[index] ?? x.nil))));
}

export function defineFunction(x: Context, node: Node, definition: Definition): ExprId {
  const { b, tree, frame: outer, generics, described } = x;
  const { doc = NO_DOC } = definition;
  const decl =
    definition.decl ?? b.declare({ kind: 'function', parent: outer.decl.index, node, flags: DeclFlag.Local });
  const frame: Frame = { decl, owner: definition.decl ?? outer.owner, returns: [], results: doc.results };
  if (decl.kind !== 'test' && decl.kind !== 'namespace') decl.bodyStart = tree.end(tree.field(node, 'parameters'));
  x.frame = frame;
  x.generics = doc.generics ?? generics;
  x.within(() => {
    const params = parameters(x, node, definition);
    statements(x, tree.field(node, 'body'));
    if (decl.kind !== 'namespace') Object.assign(decl, { params, type: resultsOf(x, frame) });
  }, true);
  if (doc.results.length === 0) decl.flags |= DeclFlag.Inferred;
  x.frame = outer;
  x.described = described;
  x.generics = generics;
  return b.declaration(decl.index);
}
