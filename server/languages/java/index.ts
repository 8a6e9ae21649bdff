// Java's rules for the shared evaluator.
import { checks } from './checks/index.ts';
import type { Decl } from '../../graph/source-file.ts';
import type { Site } from '../../model/facts.ts';
import { isCallableKind, isTypeKind, type EdgeKind } from '../../model/kinds.ts';
import { CONSTRUCTORS } from '../../../workers/languages/java/terms.ts';
import { baseOf } from '../../model/paths.ts';
import type { Language } from '../../resolve/rules.ts';
import { CALLS, NAMES, plainEdgeKind, SYMBOLS, TYPES } from '../../resolve/kit/defaults.ts';
import { relating } from '../../resolve/kit/fit.ts';
import { memberWalk, writtenIn } from '../../resolve/kit/members.ts';
import { plainSignatures } from '../../resolve/evaluator/signatures.ts';
import { callResult } from '../../resolve/evaluator/calls.ts';
import { libraryOf } from '../library.ts';
import { functionalMethod, infer } from './functions.ts';
import { isAwaited } from './installed.ts';
import { accessibleMember, member } from './members.ts';
import { lookup } from './names.ts';
import { operator, resultOfCall } from './operators.ts';
import { earlyType, rankOverloads } from './overloads.ts';
import { fieldOf, overrides, relations } from './overrides.ts';
import { bindSpecifier, isPlatformPackage, packageOf } from './packages.ts';
import { isConvertible } from './conversions.ts';
import { erase } from './forms.ts';
import { paths } from './paths.ts';
import { templates } from './spring.ts';

const TEST_DIRECTORY = /(^|\/)(src\/(tests?|it|testFixtures|\w+Test)|javatests)\/|^tests?\//;

/** The property that an accessor stands for, by the JavaBeans convention. */
function propertyName({ kind, name }: Decl): string | undefined {
  const [, first, rest] = (kind === 'method' && /^(?:get|set|is)(\p{Lu})(.*)/u.exec(name)) || [];
  return first && first.toLowerCase() + rest;
}

function isTestFile(path: string): boolean {
  if (/(^|\/)src\/main\//.test(path)) return false;
  return TEST_DIRECTORY.test(path) || /(Tests?|TestCase|[a-z]IT)\.java$/.test(baseOf(path));
}

function edgeKind(site: Site, target: Decl): EdgeKind {
  const { kind } = site;
  if (kind === 'imports') return kind;
  const field = fieldOf(target);
  if (field && !isCallableKind(field.kind)) return 'accesses-property';
  // A type before a dot.
  return isTypeKind(target.kind) && (kind === 'references' || kind === 'accesses-property')
    ? 'references'
    : plainEdgeKind(site, target);
}

export const java: Language = {
  ...paths,
  files: {
    // One file for each package. Only types matter in them, so methods have no bodies.
    preludes: libraryOf('java'),
    isTestFile,
    exposure: {
      propertyName,
      isCalledUnnamed: ({ name }) => /^(toString|equals|hashCode|compareTo)$/.test(name),
      // An annotation processor makes types.
      isSureOfAbsence: ({ kind, name }) => kind !== 'imports' && /^[a-z]/.test(name),
    },
  },
  names: { ...NAMES, lookup, module: bindSpecifier, isAwaited: (ev, _, name) => isAwaited(ev, name) },
  types: { ...TYPES, operator: templates.beside(operator) },
  member: {
    own: writtenIn,
    find: memberWalk(member),
    access: (ev, file, { name, space }, receiver) => accessibleMember(ev, file, receiver, name, space),
  },
  calls: {
    ...CALLS,
    signatures: (ev, callee, call) =>
      callee.kind === 'named' ? functionalMethod(ev, callee) : plainSignatures(ev, callee, call, CONSTRUCTORS),
    ranksOverloads: true,
    earlyType,
    choose: rankOverloads,
    result: (ev, file, id, call) => resultOfCall(ev, file, id, call) ?? callResult(ev, file, id, call),
    infer: (inference, pattern, actual) => infer(inference, pattern, actual) || inference.step(pattern, actual),
  },
  checks,
  relate: relating((ev, from, to) => isConvertible(ev, erase(ev, from), erase(ev, to))),
  symbols: {
    ...SYMBOLS,
    homeOf: (_, decl) => (decl.key === '' && fieldOf(decl)) || decl,
    packageOf: ({ file }) => (isPlatformPackage(packageOf(file)) ? undefined : packageOf(file)),
    edgeKind,
    overrides,
    relations,
  },
};
