// Python's rules for the shared evaluator.
import { checks } from './checks/index.ts';
import type { Decl } from '../../graph/source-file.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import type { Language } from '../../resolve/rules.ts';
import { CALLS, homeBy, NAMES, SYMBOLS, TYPES } from '../../resolve/kit/defaults.ts';
import { relating } from '../../resolve/kit/fit.ts';
import { memberWalk, writtenIn } from '../../resolve/kit/members.ts';
import { checksArity, fit, infer, result, signatures } from './calls.ts';
import { homeOfField } from './classes.ts';
import { conformances } from './conformance.ts';
import { testRelations } from './fixtures.ts';
import { isAwaited, isDependency } from './installed.ts';
import { access, member } from './members.ts';
import { bindModule, hasLooseModule, twinOf } from './modules.ts';
import { operator } from './operators.ts';
import { COLLECTED, paths } from './paths.ts';
import { iterated } from './protocols.ts';
import { lookup } from './scopes.ts';
import { packageOf, PRELUDE } from './standard.ts';
import { templates } from './templates.ts';
import { isReducible, reduce } from './variadics.ts';

const TEST_SUPPORT = /(^|\/)(tests?\/|conftest\.py$)/;

function canonical(ev: Evaluator, decl: Decl): Decl {
  if (isDependency(decl)) return decl;
  const inSource = (each: Decl) => (each.file.path.endsWith('.pyi') && twinOf(ev, each)) || each;
  const own = inSource(decl);
  return own.kind === 'field' ? inSource(homeOfField(ev, own)) : own;
}

export const python: Language = {
  ...paths,
  files: {
    preludes: [PRELUDE],
    isTestFile: (path) => COLLECTED.test(path) || TEST_SUPPORT.test(path),
    exposure: {
      isDynamic: () => true,
      hasCooperativeBases: true,
      directoryFile: '__init__',
      // An object can be given any attribute, a build adds modules, and code may try a name to see if it is there.
      isSureOfAbsence: ({ file, kind, name, outcome, owner }) =>
        (outcome === 'name not found' || (outcome === 'member not found' && kind === 'imports')) &&
        !/^_|_pb2/.test(name) &&
        !/\bexcept\s*:|\b(Name|Import|ModuleNotFound)Error\b|\bglobals\(/.test(
          file.facts.readText().slice(owner.start, owner.end),
        ),
      // A decorator or a base makes the constructor of a data class.
      isMadeOfFields: ({ annotations, bases }) => annotations.length + bases.length > 0,
    },
  },
  names: {
    ...NAMES,
    lookup,
    module: bindModule,
    isAwaited,
    isDeclaredPackage: (ev, _from, name) => !hasLooseModule(ev, name),
  },
  types: {
    ...TYPES,
    operator: templates.beside(operator),
    isReducible,
    reduce,
    elementOf: (ev, list) => iterated(ev, list),
  },
  member: {
    own: writtenIn,
    find: memberWalk(member),
    access,
  },
  calls: { ...CALLS, signatures, result, infer, checksArity },
  checks,
  relate: relating(fit),
  symbols: {
    ...SYMBOLS,
    homeOf: homeBy(canonical),
    packageOf,
    // A `self.x = ...` that means a base's field does not make that field override another base's.
    overrides: (ev, own, inherited) => SYMBOLS.overrides(ev, own, inherited) && homeOfField(ev, own) === own,
    relations: (ev, file) => [...testRelations(ev, file), ...conformances(ev, file)],
  },
};
