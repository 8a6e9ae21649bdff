// Decorators: how they are spelled, and the calls that they are.
import type { Annotation } from '../../../server/model/declaration.ts';
import type { ExprId } from '../../../server/model/expr.ts';
import type { Node } from '../../syntax/tree.ts';
import { callee } from './calls.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';

export const ACCESSORS = new Set(['setter', 'getter', 'deleter']);

export interface Decorator {
  /** The expression after the `@`, and its arguments if it is a call. */
  node: Node;
  args: Node;
  /** Its last name, as its module calls it. */
  name: string;
  annotation: Annotation;
}

export function decoratorsOf(x: Context, whole: Node): Decorator[] {
  const { tree } = x;
  if (tree.type(whole) !== 'decorated_definition') return [];
  const written = tree.childrenOfType(whole, 'decorator');
  return written.map((each) => {
    const node = tree.firstNamed(each);
    const args = tree.field(node, 'arguments');
    const target = args ? tree.first(node) : node;
    const first = x.stringContent(tree.firstNamed(args)) || x.stringContent(x.keyword(args, 'path'));
    const options = tree
      .childrenOfType(args, 'keyword_argument')
      .map((option) => [tree.text(tree.first(option)), tree.text(tree.field(option, 'value'))] as const);
    const annotation = { name: tree.text(target), argument: tree.text(first), options };
    return { node, args, name: x.spelling(target), annotation };
  });
}

/** Leaves the decorators' sites, and returns what they make of a value. */
export function decorate(x: Context, decorators: readonly Decorator[], value: ExprId): ExprId {
  return decorators.reduceRight((inner, { node, args, name }) => {
    // `@name.setter` asks the property itself, not its value.
    if (ACCESSORS.has(name)) return expression(x, x.tree.first(node));
    if (args) return x.b.call(expression(x, node), [inner]);
    const [target, leaveSite] = callee(x, node);
    const call = x.b.call(target, [inner]);
    leaveSite(call);
    return call;
  }, value);
}
