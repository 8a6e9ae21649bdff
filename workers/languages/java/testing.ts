// Recognises tests, fixtures and assertions.
import { knownInTests } from '../../../server/frameworks/kit/known.ts';
import { DeclFlag } from '../../../server/model/kinds.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Context } from './context.ts';
import { hasAnnotation } from './modifiers.ts';

export const TEST = { test: knownInTests('java', 'cases') };
const FIXTURE = { test: knownInTests('java', 'fixtures') };
const isSuite = knownInTests('java', 'suites');

export const isAssertion = knownInTests('java', 'assertions');

export const isFixture = (method: Draft): boolean => hasAnnotation(method, FIXTURE);

export function isTest(x: Context, method: Draft): boolean {
  const { inClass } = x.place;
  if (hasAnnotation(method, TEST)) return true;
  const isPublic = (method.flags & (DeclFlag.Exported | DeclFlag.Static)) === DeclFlag.Exported;
  if (!inClass || !isPublic || method.type !== x.b.primitive('void')) return false;
  // TestNG lets a class stand for its public methods, and JUnit 3 goes by name.
  if (hasAnnotation(inClass.decl, TEST)) return method.annotations.length === 0;
  return isSuite(inClass.superName) && method.name.startsWith('test') && method.params.length === 0;
}
