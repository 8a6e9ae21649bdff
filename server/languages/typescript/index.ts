// The rules of TypeScript and JavaScript.
import { TsCallFlag } from '../../../workers/languages/typescript/terms.ts';
import { relating } from '../../resolve/kit/fit.ts';
import type { Language } from '../../resolve/rules.ts';
import { CALLS, homeBy, SYMBOLS } from '../../resolve/kit/defaults.ts';
import { memberWalk } from '../../resolve/kit/members.ts';
import { alternatives, isPrimitive } from '../../resolve/evaluator/types.ts';
import { templates } from './angular.ts';
import { acceptsArgument } from './assignable.ts';
import { givenOrDefault, lambdaParameter, resultOfCall, signatures } from './calls.ts';
import { libraryOf } from '../library.ts';
import { unconstrained } from './context.ts';
import { exposure } from './exposure.ts';
import { glance } from './glance.ts';
import { infer, matchMembers } from './inference.ts';
import { isAwaited, packageNameOf } from './installed.ts';
import { itemOf } from './lists.ts';
import { access, member, ownMembers, relations } from './members.ts';
import { canonical, partsOf } from './merging.ts';
import { assetOf, resolveModule } from './modules.ts';
import { operator } from './operators.ts';
import { choose } from './overloads.ts';
import { isDeclaredPackage } from './packages.ts';
import { isJavaScript, paths } from './paths.ts';
import { reduce } from './reduce.ts';
import { expectedByCall } from './rpc.ts';
import { lookup } from './scopes.ts';
import { UNTYPED } from './unions.ts';

const TEST_FILE =
  /(^|\/)(__tests__|__mocks__|tests?|e2e|cypress)\/|[._-](test|spec|cy|test-d)\.[cm]?[jt]sx?$|(^|\/)(test|setupTests)\.[cm]?[jt]sx?$/;

export const typescript: Language = {
  ...paths,
  files: {
    preludes: libraryOf('typescript'),
    isTestFile: (path) => TEST_FILE.test(path),
    exposure,
    glance,
  },
  names: { lookup, module: resolveModule, assetOf, isDeclaredPackage, isAwaited },
  types: {
    operator: templates.beside(operator),
    isReducible: () => true,
    reduce,
    parts: partsOf,
    elementOf: itemOf,
    isUntyped: ({ path }, type) =>
      alternatives(type).some((each) => isJavaScript(path) || isPrimitive(each, 'any', 'unknown', 'object', UNTYPED)),
  },
  member: { own: ownMembers, find: memberWalk(member), access },
  calls: {
    ...CALLS,
    signatures,
    choose,
    result: resultOfCall,
    expected: expectedByCall,
    given: givenOrDefault,
    infer: (inference, pattern, actual) =>
      infer(inference, pattern, actual) || inference.step(pattern, actual, matchMembers),
    lambdaParameter,
    unconstrained,
    checksArity: (_ev, _file, callee, call) => !(call.flags & TsCallFlag.Lenient) && !isJavaScript(callee.file.path),
  },
  relate: relating(acceptsArgument),
  checks: undefined,
  symbols: {
    ...SYMBOLS,
    homeOf: homeBy(canonical),
    packageOf: ({ file }) =>
      file.isModel ? /\/packages\/(.+)\.d\.ts$/.exec(file.path)?.[1] : packageNameOf(file.path),
    relations,
  },
};
