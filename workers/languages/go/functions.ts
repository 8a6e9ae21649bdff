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

function entries(x: Context, list: Node): Entry[] {
  const { tree } = x;
  if (list && tree.type(list) !== 'parameter_list')
    return [{ name: 0, annotation: list, type: type(x, list), isVariadic: false }];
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
    const id = type(x, annotation);
    const isVariadic = tree.type(node) === 'variadic_parameter_declaration';
    for (const name of isNamed ? [...names, ...tree.fields(node, 'name')] : [0])
      found.push({ name, annotation, type: id, isVariadic });
    names = [];
  }
  return found;
}

/** Fills in a declaration's parameters and result. Several results are a tuple. */
export function signature(x: Context, decl: Draft, node: Node): Signature {
  const { b, tree } = x;
  const parameters = entries(x, tree.field(node, 'parameters'));
  const results = entries(x, tree.field(node, 'result'));
  decl.params = parameters.map((each) =>
    b.parameter(x.text(each.name), each.type, each.isVariadic ? ParameterFlag.Rest : 0),
  );
  if (results.length === 1) decl.type = results[0]!.type;
  else if (results.length > 1) decl.type = b.tuple(results.map((each) => each.type));
  else decl.type = b.primitive('void');
  return { parameters, results };
}

/** Walks a body in the current scope, which it shares with the parameters. */
export function functionBody(x: Context, body: Node, { parameters, results }: Signature): void {
  if (!body) return;
  for (const each of [...parameters, ...results]) {
    if (each.name) x.bind(each.name, each.isVariadic ? x.b.applied(Form.Slice, each.type) : each.type, each.annotation);
  }
  const { results: outer, hasNamedResults } = x;
  x.hasNamedResults = results.some(({ name }) => name);
  x.results = results.map((each) => each.type);
  statements(x, body);
  x.results = outer;
  x.hasNamedResults = hasNamedResults;
}

/** A function literal or a function type. */
export function anonymousFunction(x: Context, node: Node): ExprId {
  const body = x.tree.field(node, 'body');
  const flags = DeclFlag.Local | (body ? 0 : DeclFlag.Bodiless);
  const decl = x.b.declare({ kind: 'function', parent: x.parent, node, body, flags });
  x.inside(decl.index, () => functionBody(x, body, signature(x, decl, node)));
  return x.b.declaration(decl.index);
}
