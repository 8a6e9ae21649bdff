// Signatures and bodies, for declared functions, literals, function types and methods of interfaces.
import type { ExprId } from '../../../server/model/expr.ts';
import { Form } from './terms.ts';
import { DeclFlag, ParameterFlag } from '../../../server/model/kinds.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { statements } from './statements.ts';
import { type } from './types.ts';

interface Entry {
  name: Node;
  annotation: Node;
  type: ExprId;
  isVariadic: boolean;
}

export interface Signature {
  parameters: Entry[];
  results: Entry[];
}

function entries(c: Context, list: Node): Entry[] {
  const { tree } = c;
  if (list && tree.type(list) !== 'parameter_list')
    return [{ name: 0, annotation: list, type: type(c, list), isVariadic: false }];
  const groups = tree.children(list);
  const isNamed = groups.some((node) => tree.field(node, 'name'));
  const found: Entry[] = [];
  let names: Node[] = [];
  for (const node of groups) {
    const annotation = tree.field(node, 'type');
    // The grammar reads the first of ten or more names that share a type as types.
    if (isNamed && !tree.field(node, 'name') && tree.type(annotation) === 'type_identifier') {
      names.push(annotation);
      continue;
    }
    const id = type(c, annotation);
    const isVariadic = tree.type(node) === 'variadic_parameter_declaration';
    for (const name of isNamed ? [...names, ...tree.fields(node, 'name')] : [0])
      found.push({ name, annotation, type: id, isVariadic });
    names = [];
  }
  return found;
}

/** Fills in a declaration's parameters and result. Several results are a tuple. */
export function signature(c: Context, decl: Draft, node: Node): Signature {
  const { b, tree } = c;
  const parameters = entries(c, tree.field(node, 'parameters'));
  const results = entries(c, tree.field(node, 'result'));
  decl.params = parameters.map((each) =>
    b.add({
      op: 'parameter',
      name: c.text(each.name),
      type: each.type,
      flags: each.isVariadic ? ParameterFlag.Rest : 0,
    }),
  );
  if (results.length === 1) decl.type = results[0]!.type;
  else if (results.length > 1) decl.type = b.add({ op: 'tuple', parts: results.map((each) => each.type) });
  else decl.type = b.primitive('void');
  return { parameters, results };
}

/** Walks a body in the current scope, which it shares with the parameters. */
export function functionBody(c: Context, body: Node, { parameters, results }: Signature): void {
  if (!body) return;
  for (const each of [...parameters, ...results]) {
    if (each.name) c.bind(each.name, each.isVariadic ? c.b.applied(Form.Slice, each.type) : each.type, each.annotation);
  }
  const outer = c.results;
  c.results = results.map((each) => each.type);
  statements(c, body);
  c.results = outer;
}

/** A function literal or a function type. */
export function anonymousFunction(c: Context, node: Node): ExprId {
  const body = c.tree.field(node, 'body');
  const flags = DeclFlag.Local | (body ? 0 : DeclFlag.Bodiless);
  const decl = c.b.declare({ kind: 'function', parent: c.parent, node, body, flags });
  c.inside(decl.index, () => functionBody(c, body, signature(c, decl, node)));
  return c.b.declaration(decl.index);
}
