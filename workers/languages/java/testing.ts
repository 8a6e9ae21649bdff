// Recognises the tests, fixtures and assertions of JUnit and TestNG, and those of AssertJ, Truth and Mockito.
import { DeclFlag } from '../../../server/model/kinds.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Context } from './context.ts';
import { hasAnnotation } from './modifiers.ts';

const TEST = /^(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory)$/;
const FIXTURE = /^(Before|After)(Each|All|Class|Method|Test|Suite)?$/;
const ASSERTION = /^(assert([A-Z_]|$)|fail$|verify($|No|Zero)|expectThrows$|andExpect)/;

export const isAssertion = (callee: string): boolean => ASSERTION.test(callee);

export const isFixture = (method: Draft): boolean => hasAnnotation(method, FIXTURE);

export function isTest(c: Context, method: Draft): boolean {
  const { inClass } = c.place;
  if (hasAnnotation(method, TEST)) return true;
  const isPublic = (method.flags & (DeclFlag.Exported | DeclFlag.Static)) === DeclFlag.Exported;
  if (!inClass || !isPublic || method.type !== c.b.primitive('void')) return false;
  // TestNG lets a class stand for its public methods, and JUnit 3 goes by name.
  if (hasAnnotation(inClass.decl, TEST)) return method.annotations.length === 0;
  return /Test(Case|Base)?$/.test(inClass.superName) && method.name.startsWith('test') && method.params.length === 0;
}

/** More fixtures than any real class has. It keeps the links linear in the size of a file. */
const MAX_FIXTURES = 16;

/** The framework runs a class's fixtures with each of its tests, so a test reaches what they reach. */
export function linkFixtures(c: Context, members: readonly Draft[]): void {
  const tests = members.filter(({ kind }) => kind === 'test');
  if (tests.length === 0) return;
  const fixtures = members.filter((each) => isFixture(each) || /^(setUp|tearDown)$/.test(each.name));
  for (const fixture of fixtures.slice(0, MAX_FIXTURES)) {
    const target = c.b.declaration(fixture.index, fixture.space);
    for (const test of tests) c.implicitSite(test.bodyStart, fixture.name, target, 'calls', test.index);
  }
}
