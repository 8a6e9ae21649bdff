// Kotlin's rules for the shared evaluator. Its types, packages and class path are Java's.
import type { Decl } from '../../graph/source-file.ts';
import type { Site } from '../../model/facts.ts';
import { isTypeKind, type EdgeKind } from '../../model/kinds.ts';
import { JavaFlag } from '../../../workers/languages/java/terms.ts';
import { KotlinFlag, MODEL_PREFIX } from '../../../workers/languages/kotlin/terms.ts';
import { UNKNOWN } from '../../resolve/evaluator/types.ts';
import { CALLS, homeBy, plainEdgeKind, SYMBOLS, TYPES } from '../../resolve/kit/defaults.ts';
import { judged } from '../../resolve/kit/fit.ts';
import type { Language } from '../../resolve/rules.ts';
import { itemOf } from '../java/forms.ts';
import { java } from '../java/index.ts';
import { fieldOf } from '../java/overrides.ts';
import { packageOf } from '../java/packages.ts';
import { templates } from '../java/spring.ts';
import { libraryOf } from '../library.ts';
import { signatures } from './callees.ts';
import { bindCall, infer, result } from './calls.ts';
import { checks } from './checks.ts';
import { Fitting } from './fit.ts';
import { isExtension } from './forms.ts';
import { access, lookup } from './names.ts';
import { operator } from './operators.ts';
import { choose, earlyType } from './overloads.ts';
import { relations } from './overrides.ts';
import { bindImport, expectedBy, isStandard } from './packages.ts';
import { paths } from './paths.ts';

const isTestFile = (path: string): boolean =>
  java.files.isTestFile(path.replace(/\.kt$/, '.java')) || (path.endsWith('Spec.kt') && /(^|\/)tests?\//.test(path));

function edgeKind(site: Site, target: Decl): EdgeKind {
  const { kind } = site;
  if (kind === 'imports') return kind;
  if (target.kind === 'constructor') return 'calls';
  if (target.flags & JavaFlag.Accessor) return 'accesses-property';
  if (kind === 'implements' && target.kind === 'class') return 'extends';
  if (kind === 'calls' && isTypeKind(target.kind)) return 'instantiates';
  // A property's name stands for a Java getter or setter.
  if (target.kind === 'method' && site.flags !== 0 && kind !== 'calls' && site.name !== target.name) return 'calls';
  if (kind === 'calls' && target.kind === 'field') return 'accesses-property';
  return isTypeKind(target.kind) && (kind === 'references' || kind === 'accesses-property')
    ? 'references'
    : plainEdgeKind(site, target);
}

const expectedHome = homeBy((ev, decl) => expectedBy(ev, decl) ?? decl);

export const kotlin: Language = {
  ...paths,
  files: {
    preludes: libraryOf('kotlin'),
    isTestFile,
    exposure: {
      ...java.files.exposure,
      confinedTo: ({ flags, parent }) => (flags & JavaFlag.Private && !parent?.parent ? 'file' : undefined),
      isExtension,
      isSealed: ({ flags }) => (flags & KotlinFlag.Sealed) !== 0,
      // A plug-in makes `serializer`, and a wildcard may bring an extension.
      isSureOfAbsence: ({ file, kind, name }) =>
        kind !== 'imports' &&
        /^(?!serializer$)[a-z]/.test(name) &&
        file.childrenNamed(file.module, '*').length === 0 &&
        !file.childrenNamed(file.module, name).some((each) => each.kind === 'import'),
    },
  },
  names: { ...java.names, lookup, module: bindImport },
  types: { ...TYPES, operator: templates.beside(operator), elementOf: (_, list) => itemOf(list) ?? UNKNOWN },
  member: { ...java.member, access },
  calls: { ...CALLS, signatures, choose, ranksOverloads: true, earlyType, bind: bindCall, result, infer },
  checks,
  relate: (ev, from, to) => judged(new Fitting(ev, to.kind === 'parameter' ? [to.decl] : []).fits(from, to)),
  symbols: {
    ...SYMBOLS,
    homeOf(ev, decl) {
      const own = (decl.key === '' && fieldOf(decl)) || decl;
      return own.flags & KotlinFlag.Actual ? expectedHome(ev, own) : own;
    },
    packageOf: ({ file }) => (isStandard(packageOf(file)) ? undefined : packageOf(file).slice(MODEL_PREFIX.length)),
    edgeKind,
    overrides: () => false,
    relations,
  },
};
