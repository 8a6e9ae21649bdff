// The rules of TypeScript and JavaScript.
import { flatMap } from '../../model/collections.ts';
import { TsCallFlag } from '../../../workers/languages/typescript/terms.ts';
import { baseOf, dirOf, extensionOf } from '../../model/paths.ts';
import { relating } from '../../resolve/kit/fit.ts';
import type { Language } from '../../resolve/rules.ts';
import { CALLS, homeBy, SYMBOLS } from '../../resolve/kit/defaults.ts';
import { memberWalk } from '../../resolve/kit/members.ts';
import { alternatives, isPrimitive } from '../../resolve/evaluator/types.ts';
import { isTemplate, templates } from './angular.ts';
import { acceptsArgument } from './assignable.ts';
import { givenOrDefault, lambdaParameter, resultOfCall, signatures } from './calls.ts';
import { libraryOf } from '../library.ts';
import { unconstrained } from './context.ts';
import { exposure } from './exposure.ts';
import { infer, matchMembers } from './inference.ts';
import { isAwaited, packageNameOf } from './installed.ts';
import { itemOf } from './lists.ts';
import { access, member, ownMembers, relations } from './members.ts';
import { canonical, partsOf } from './merging.ts';
import { assetOf, resolveModule } from './modules.ts';
import { operator } from './operators.ts';
import { choose } from './overloads.ts';
import { isDeclaredPackage } from './packages.ts';
import { reduce } from './reduce.ts';
import { expectedByCall } from './rpc.ts';
import { lookup } from './scopes.ts';
import { UNTYPED } from './unions.ts';

const DIALECTS = new Map(
  flatMap(
    Object.entries({
      ts: '.ts .mts .cts',
      tsx: '.tsx',
      js: '.js .jsx .mjs .cjs',
      vue: '.vue',
      svelte: '.svelte',
      astro: '.astro',
    }),
    ([dialect, extensions]) => extensions.split(' ').map((extension) => [extension, dialect] as const),
  ),
);

const CONFIG = /^(package\.json|lerna\.json|pnpm-workspace\.yaml)$|([tj]sconfig.*|base)\.json$/;
/** A shared tsconfig may have any name, but it lives in a directory such as `tsconfig` or `typescript-config`. */
const CONFIG_DIRECTORY = /^(tsconfigs?|(ts|typescript)-?config|config-typescript|typescript)$/;
const TEST_FILE =
  /(^|\/)(__tests__|__mocks__|tests?|e2e|cypress)\/|[._-](test|spec|cy|test-d)\.[cm]?[jt]sx?$|(^|\/)(test|setupTests)\.[cm]?[jt]sx?$/;

const isJavaScript = (path: string): boolean => DIALECTS.get(extensionOf(path)) === 'js';

export const typescript: Language = {
  name: 'typescript',
  family: 'typescript',
  files: {
    preludes: libraryOf('typescript'),
    dialectOf: (path) => (/\.d\.[cm]?ts$/.test(path) ? 'dts' : DIALECTS.get(extensionOf(path))),
    isConfig: (path) =>
      CONFIG.test(baseOf(path)) || (path.endsWith('.json') && CONFIG_DIRECTORY.test(baseOf(dirOf(path)))),
    isTemplate,
    isTestFile: (path) => TEST_FILE.test(path),
    exposure,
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
