// The suites, cases and assertions of busted, and of the runners that follow it.
import { knownInTests } from '../../../server/frameworks/kit/known.ts';
import { DeclFlag } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import { argumentsOf } from './calls.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
import { defineFunction, isFunction } from './functions.ts';

const isAssertion = knownInTests('lua', 'assertions');
const isCase = knownInTests('lua', 'cases');
const isSuite = knownInTests('lua', 'suites');

const MAX_TITLE = 100;

/** Returns whether the call is a suite or a case, and has been walked. */
export function testCall(x: Context, node: Node, library: string): boolean {
  const { tree, b, frame } = x;
  const callee = tree.field(node, 'name');
  const path = tree.end(callee) - tree.start(callee) < MAX_TITLE ? tree.text(callee) : '';
  if (/^[\w.]+$/.test(path) && isAssertion(x.locals.get(path)?.path ?? path)) b.assertion(node);
  const [title = 0, body = 0] = argumentsOf(x, node);
  if (!isFunction(x, body) || !(isCase(library) || isSuite(library)) || frame.owner.kind === 'test') return false;
  const word = x.string(title);
  if (word) b.inert.push(word);
  else expression(x, title);
  const decl = b.declare({
    kind: isCase(library) ? 'test' : 'namespace',
    parent: frame.owner.index,
    node,
    nameNode: word,
    name: (word?.text ?? tree.text(title)).slice(0, MAX_TITLE).replaceAll(/\s+/g, ' ').trim() || library,
    body,
    flags: DeclFlag.TestCode,
  });
  if (library === 'pending') decl.annotations = [{ name: 'skip', argument: '' }];
  b.inert.push(b.rangeOf(callee));
  defineFunction(x, body, { decl });
  return true;
}
