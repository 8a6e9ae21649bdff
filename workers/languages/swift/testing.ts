// Recognises tests, what runs around them, and assertions.
import { knownInTests, namesInTests } from '../../../server/frameworks/kit/known.ts';
import { NO_EXPR } from '../../../server/model/expr.ts';
import { DeclFlag } from '../../../server/model/kinds.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { Meaning, Operator, SwiftFlag } from './terms.ts';

const isCase = knownInTests('swift', 'cases');
const isSuite = knownInTests('swift', 'suites');
const isAssertion = knownInTests('swift', 'assertions');
const HOOKS = namesInTests('swift', 'classHooks');

export function noteAssertion(x: Context, name: string, call: Node): void {
  if (isAssertion(name)) x.b.assertion(call);
}

/** The base of a test's class may be in another file, so the names of the class and of its base have to do. */
function isNamedTest({ b }: Context, decl: Draft, owner: Draft): boolean {
  if (!decl.name.startsWith('test') || decl.params.length > 0 || decl.flags & (DeclFlag.Static | SwiftFlag.Private))
    return false;
  const base = b.exprs[owner.bases[0] ?? NO_EXPR]!;
  if (owner.kind === 'block') return isSuite(owner.qualifier);
  return owner.kind === 'class' && base.op === 'name' && (isSuite(base.name) || isSuite(owner.name));
}

export function noteTest(x: Context, decl: Draft, owner: Draft): void {
  if (!decl.annotations.some(({ name }) => isCase(name)) && !isNamedTest(x, decl, owner)) return;
  const isMember = decl.kind === 'method';
  decl.kind = 'test';
  for (const name of isMember ? HOOKS : []) {
    const hook = x.b.operator(Operator.Hook, [x.name('self', Meaning.Value)], name);
    x.unnamedSite({ start: decl.start, end: decl.start }, name, hook);
  }
}
