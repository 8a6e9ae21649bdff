// PHP's rules for the shared evaluator.
import type { Decl } from '../../graph/source-file.ts';
import type { Site } from '../../model/facts.ts';
import { EdgeFlag, isTypeKind, type EdgeKind } from '../../model/kinds.ts';
import { NAMES, plainEdgeKind, SYMBOLS, TYPES } from '../../resolve/kit/defaults.ts';
import { relating } from '../../resolve/kit/fit.ts';
import { writtenIn } from '../../resolve/kit/members.ts';
import type { Language } from '../../resolve/rules.ts';
import { itemOf } from './arrays.ts';
import { calls } from './calls.ts';
import { checks } from './checks/index.ts';
import { isAwaited, isRequired } from './composer.ts';
import { exposure } from './exposure.ts';
import { access, find } from './members.ts';
import { included, lookup, packageOf, PRELUDES } from './names.ts';
import { operator } from './operators.ts';
import { overrides, relations } from './overrides.ts';
import { paths } from './paths.ts';

function edgeKind(site: Site, target: Decl): EdgeKind {
  // Reading an accessor or a relation runs it.
  if (target.kind === 'method' && site.kind === 'accesses-property') return 'calls';
  const isNamed = site.kind === 'references' && (isTypeKind(target.kind) || site.flags & EdgeFlag.Key);
  return isNamed ? 'references' : plainEdgeKind(site, target);
}

export const php: Language = {
  ...paths,
  files: {
    preludes: PRELUDES,
    isTestFile: (path) => /(^|\/)[Tt]ests?\/(.+\/)?[^/]+\.php$|\w(Test|Cest)\.php$/.test(path),
    exposure,
  },
  names: {
    ...NAMES,
    lookup,
    module: included,
    isAwaited,
    isDeclaredPackage: (ev, from, name) => name === 'composer' || isRequired(ev, from, name),
  },
  types: { ...TYPES, operator, elementOf: (ev, list) => itemOf(ev, list) },
  member: { own: writtenIn, find, access },
  calls,
  checks,
  relate: relating(() => undefined),
  symbols: { ...SYMBOLS, packageOf, edgeKind, overrides, relations },
};
