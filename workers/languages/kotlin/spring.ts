// What Spring reads in a class: the views that a controller's functions name, and a repository's derived queries.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { hasAnnotation } from '../java/modifiers.ts';
import { derivedQueries } from '../java/repositories.ts';
import { UNNAMED } from '../java/terms.ts';
import { renderViews, type Handler } from '../java/views.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';

/** The expressions whose value a node has. */
function outcomes(x: Context, node: Node): Node[] {
  const { tree } = x;
  const parts = tree.children(node);
  switch (tree.type(node)) {
    case 'if_expression':
    case 'when_expression':
      return parts.slice(Number(tree.type(parts[0] ?? 0) !== 'when_entry')).flatMap((each) => outcomes(x, each));
    case 'block':
    case 'when_entry':
      return outcomes(x, parts.at(-1) ?? 0);
    default:
      return [node];
  }
}

/** Its model is always taken to be open, since any lambda may add to it. */
function handlerOf(x: Context, node: Node, decl: Draft, constants: ReadonlyMap<string, string>): Handler {
  const { b, tree } = x;
  const literal = (id: ExprId) => (b.exprs[id]!.op === 'primitive' ? b.exprs[id].value : '');
  const attributes: Handler['attributes'] = [];
  tree.childrenOfType(tree.field(node, 'parameters'), 'parameter').forEach((each, index, all) => {
    const modifiers = tree.slice(tree.end(all[index - 1] ?? tree.field(node, 'name')), tree.start(each));
    const name = /@ModelAttribute\([^)"]*"(\w+)"/.exec(modifiers)?.[1];
    if (!/@(?!Valid|ModelAttribute)/.test(modifiers)) attributes.push([name ?? UNNAMED, decl.params[index] ?? NO_EXPR]);
  });
  for (const { start, name, expr } of b.sites) {
    const call =
      decl.start <= start && start < decl.end && /^(addAttribute|addObject|put|set)$/.test(name) && b.exprs[expr]!;
    const [key = NO_EXPR, value] = call && call.op === 'call' ? call.args : [];
    if (value !== undefined && literal(key)) attributes.push([literal(key), value]);
    else if (key && value === undefined && name.startsWith('add')) attributes.push([UNNAMED, key]);
  }
  const body = tree.field(node, 'body');
  const results = tree.child(body, '=') ? outcomes(x, tree.firstNamed(body)) : [];
  for (let inner = body; inner && inner < tree.size && tree.start(inner) < decl.end; inner++) {
    const isView = tree.type(inner) === 'call_expression' && x.text(tree.first(inner)) === 'ModelAndView';
    if (isView) results.push(tree.firstNamed(tree.firstNamed(tree.field(inner, 'arguments'))));
    else if (tree.type(inner) === 'return_expression') results.push(...outcomes(x, tree.firstNamed(inner)));
  }
  const views = results.map((each) => [each, constants.get(tree.text(each)) ?? tree.text(each)] as const);
  return { decl, attributes, views, isOpen: true };
}

/** Once the class is read. */
export function springClass(x: Context, body: Node, decl: Draft, self: ExprId): void {
  const { b, tree } = x;
  const isController = hasAnnotation(decl, /^Controller(Advice)?$/);
  if (!isController && (decl.kind !== 'interface' || decl.bases.length === 0)) return;
  const members = b.decls
    .slice(decl.index)
    .filter(({ parentIndex, nameStart, nameEnd }) => parentIndex === decl.index && nameStart < nameEnd);
  const [, stated = NO_EXPR] = decl.bases
    .map((id) => b.exprs[id]!)
    .flatMap((base) => (base.op === 'operator' && base.args.length > 1 ? base.args : []));
  if (!isController) return derivedQueries(b, self, stated, members);
  const constants = new Map(
    b.decls.flatMap(({ name, type, params }) =>
      b.exprs[type]!.op === 'primitive' && params.length === 0 ? [[name, `"${b.exprs[type].value}"`]] : [],
    ),
  );
  const handlers = tree.childrenOfType(body, 'function_declaration').flatMap((node) => {
    const member = members.find(({ start }) => start === tree.start(node));
    return member ? handlerOf(x, node, member, constants) : [];
  });
  renderViews(b, decl, handlers, true);
}
