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

export function isTest(x: Context, method: Draft): boolean {
  const { inClass } = x.place;
  if (hasAnnotation(method, TEST)) return true;
  const isPublic = (method.flags & (DeclFlag.Exported | DeclFlag.Static)) === DeclFlag.Exported;
  if (!inClass || !isPublic || method.type !== x.b.primitive('void')) return false;
  // TestNG lets a class stand for its public methods, and JUnit 3 goes by name.
  if (hasAnnotation(inClass.decl, TEST)) return method.annotations.length === 0;
  return /Test(Case|Base)?$/.test(inClass.superName) && method.name.startsWith('test') && method.params.length === 0;
}
