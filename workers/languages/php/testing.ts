// The tests of PHPUnit and of Pest.
import { knownInTests } from '../../../server/frameworks/kit/known.ts';
import type { Annotation } from '../../../server/model/declaration.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag } from '../../../server/model/kinds.ts';
import { lastName } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { valueOfArgument } from './calls.ts';
import type { Context } from './context.ts';
import { DocReader } from './doc-types.ts';
import type { Tag } from './docblocks.ts';
import { expression } from './expressions.ts';
import { closure, isClosure } from './functions.ts';
import { attributesOf } from './modifiers.ts';

export const isAssertion = knownInTests('php', 'assertions');
const isCase = knownInTests('php', 'cases');
const isSuite = knownInTests('php', 'suites');
const isFixture = knownInTests('php', 'fixtures');

/** The tags and attributes by which a test names another method of its class. */
const NAMES_METHOD = /^(?:dataProvider|depends)$/i;

/** A method of a class that is named like a test, or extends one that is. */
export function markTest(x: Context, node: Node, method: Draft, tags: readonly Tag[]): void {
  const { b, tree } = x;
  const { decl, self, parentName } = x.place.inClass!;
  const isMarked =
    tags.some(({ name }) => name === 'test') || method.annotations.some(({ name }) => /(^|\.)Test$/.test(name));
  if (!isMarked && !isSuite(decl.name) && !isSuite(lastName(parentName))) return;
  const isPublic = (method.flags & (DeclFlag.Exported | DeclFlag.Protected | DeclFlag.Bodiless)) === DeclFlag.Exported;
  if (isFixture(method.name)) method.flags |= DeclFlag.Implicit;
  if (!isPublic || !(isMarked || method.name.startsWith('test'))) return;
  method.kind = 'test';
  const inTags = tags.flatMap((tag) => {
    const reader = NAMES_METHOD.test(tag.name) && new DocReader(x, tag);
    return (reader && reader.sees(/^\w+(?![\w\\:])/) && reader.word()) || [];
  });
  const inAttributes = attributesOf(x, node).flatMap((each) => {
    const first = valueOfArgument(x, tree.firstNamed(tree.field(each, 'parameters')));
    const content = NAMES_METHOD.test(lastName(x.text(tree.firstNamed(each)))) && x.contentOf(first);
    return content ? b.rangeOf(content) : [];
  });
  for (const at of [...inTags, ...inAttributes])
    b.site(at, b.member(self, tree.slice(at.start, at.end)), 'calls').owner = method.index;
}

const MAX_TITLE = 300;

/** `it('works', function () {})` is a test, with all that is chained to it. Undefined for any other call. */
export function testCall(x: Context, node: Node, name: string, callee: ExprId): ExprId | undefined {
  const { b, tree } = x;
  const isDescribed = name === 'describe';
  if (x.place.inClass || !(isDescribed || isCase(name))) return undefined;
  const [title = 0, body = 0, more] = tree
    .children(tree.field(node, 'arguments'))
    .map((each) => valueOfArgument(x, each));
  let whole = node;
  const chained: Annotation[] = [];
  while (tree.type(tree.parent(whole)).startsWith('member_') && tree.first(tree.parent(whole)) === whole) {
    whole = tree.parent(whole);
    chained.push({ name: x.text(tree.field(whole, 'name')), argument: '' });
  }
  const isRun = body ? isClosure(x, body) : whole !== node;
  if (!tree.type(title).endsWith('string') || !isRun || more) return undefined;
  const nameNode = { start: tree.start(title) + 1, end: tree.end(title) - 1 };
  const text = tree
    .slice(nameNode.start, nameNode.end)
    .replaceAll(/\\(.)/g, '$1')
    .replaceAll(/\s+/g, ' ')
    .slice(0, MAX_TITLE);
  b.inert.push(nameNode);
  const args = [expression(x, title)];
  if (isDescribed) {
    x.suites.push(text);
    args.push(expression(x, body));
    x.suites.pop();
  } else {
    const decl = b.declare({ kind: 'test', parent: x.place.owner, node: whole, nameNode, name: text, body });
    decl.annotations = chained.filter(({ name }) => /^(skip|todo|only)/.test(name));
    decl.discriminator = ` (${x.suites.join(' > ')})`;
    if (body) args.push(closure(x, body, NO_EXPR, decl));
  }
  return b.call(callee, args);
}
