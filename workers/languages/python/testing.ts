// The conventions of pytest and unittest.
import { knownInTests } from '../../../server/frameworks/kit/known.ts';
import type { ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag } from '../../../server/model/kinds.ts';
import { AUTOUSE, fixtureKey, Op, PyField, PyFlag } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { decoratorsOf, type Decorator } from './decorators.ts';

export const isAssertion = knownInTests('python', 'assertions');
const namesFixtures = knownInTests('python', 'requests');

const DOTTED_PATH = /^[A-Za-z_]\w*(\.[A-Za-z_]\w*)+$/;

/** What `patch("a.b.c")`, `patch.object(a, "b")` and `monkeypatch.setattr` replace, which has to exist. */
export function patched(x: Context, callee: Node, nodes: readonly Node[], args: readonly ExprId[]): void {
  const { tree, b } = x;
  const name = x.spelling(callee);
  if (!(name === 'patch' || name === 'setattr' || (name === 'object' && x.spelling(tree.first(callee)) === 'patch')))
    return;
  const [first, second] = [x.stringContent(nodes[0] ?? 0), x.stringContent(nodes[1] ?? 0)];
  if (!first && second && name !== 'patch') b.site(second, x.member(args[0]!, tree.text(second)), 'accesses-property');
  if (!DOTTED_PATH.test(tree.text(first))) return;
  const path = tree.text(first).split('.');
  const top = b.operator(Op.TopPackage, [], path.slice(0, -1).join('.'));
  const target = path.slice(1).reduce((of, part) => x.member(of, part), top);
  b.site({ start: tree.end(first) - path.at(-1)!.length, end: tree.end(first) }, target, 'accesses-property');
}

/** `whole` is the function with its decorators. */
export function isTestCase(x: Context, name: string, whole: Node): boolean {
  const { tree, frame } = x;
  if (!name.startsWith('test') || frame.kind === 'function') return false;
  if (frame.kind === 'module') return x.dialect === 'test';
  const bases = tree.text(tree.field(tree.parent(tree.parent(whole)), 'superclasses'));
  return bases.includes('TestCase') || (x.dialect === 'test' && (bases !== '' || frame.decl.name.includes('Test')));
}

export function markFixture(x: Context, decl: Draft, { args }: Decorator): void {
  const { tree } = x;
  decl.flags |= PyFlag.Fixture | DeclFlag.TestCode;
  PyField.fixture.set(decl, tree.text(x.stringContent(x.keyword(args, 'name'))) || decl.name);
  decl.published = [
    fixtureKey(PyField.fixture.of(decl)),
    ...(tree.type(x.keyword(args, 'autouse')) === 'true' ? [AUTOUSE] : []),
  ];
}

function request(x: Context, decl: Draft, name: Node, flags: number): ExprId {
  const fixture = x.b.operator(Op.Fixture, [x.b.declaration(decl.index)], x.tree.text(name));
  x.b.site(name, fixture, 'calls', flags);
  return fixture;
}

/** The sites of `@pytest.mark.usefixtures("a")`. */
export function usedFixtures(x: Context, decl: Draft, decorators: readonly Decorator[]): void {
  for (const { name, args } of decorators) {
    if (name !== 'usefixtures') continue;
    for (const each of x.tree.children(args)) if (x.stringContent(each)) request(x, decl, x.stringContent(each), 0);
  }
}

/** The sites of `request.getfixturevalue("a")` and its like. Which fixture is meant depends on the test that is running. */
export function namedFixtures(x: Context, call: Node, name: string, args: readonly Node[]): void {
  if (!namesFixtures(name) || x.tree.type(x.tree.parent(call)) === 'decorator') return;
  for (const each of args)
    if (x.stringContent(each)) request(x, x.frame.decl, x.stringContent(each), EdgeFlag.Tentative);
}

/** Returns a function from a parameter of a test or a fixture to the fixture that it asks for, if it does. */
export function fixtureRequests(x: Context, decl: Draft, whole: Node): (name: Node) => ExprId | undefined {
  const { tree } = x;
  const ofClass = x.frame.kind === 'class' ? decoratorsOf(x, tree.parent(tree.parent(tree.parent(whole)))) : [];
  const decorators = [...decoratorsOf(x, whole), ...ofClass];
  const given = decorators
    .filter(({ name, args }) => name === 'parametrize' && !x.keyword(args, 'indirect'))
    .flatMap(({ args }) => tree.text(x.keyword(args, 'argnames') || tree.firstNamed(args)).split(/\W+/));
  // These pass arguments of their own.
  const isInjected = decorators.some(({ annotation }) => /\b(patch|given|expand)\b/.test(annotation.name));
  return (name) =>
    given.includes(tree.text(name)) ? undefined : request(x, decl, name, isInjected ? EdgeFlag.Tentative : 0);
}
