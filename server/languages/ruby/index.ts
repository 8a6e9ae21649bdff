// Ruby's rules for the shared evaluator.
import { RbFlag } from '../../../workers/languages/ruby/terms.ts';
import type { Decl } from '../../graph/source-file.ts';
import { NONE } from '../../model/collections.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { CALLS, NAMES, SYMBOLS, TYPES } from '../../resolve/kit/defaults.ts';
import { relating } from '../../resolve/kit/fit.ts';
import type { Language } from '../../resolve/rules.ts';
import { access, bindCall } from './calls.ts';
import { checks } from './checks.ts';
import { lookupConstant, partsAt, pathOf } from './constants.ts';
import { exposure } from './exposure.ts';
import { findMethod } from './methods.ts';
import { operator } from './operators.ts';
import { overrides } from './overrides.ts';
import { paths, TEST } from './paths.ts';
import { bindRequire } from './requires.ts';
import { result } from './results.ts';
import { itemOf } from './values.ts';
import { homeOfVariable } from './variables.ts';

const isConstant = ({ kind, flags }: Decl): boolean =>
  kind === 'class' || kind === 'constant' || (kind === 'namespace' && !(flags & RbFlag.Group));

function homeOf(ev: Evaluator, decl: Decl): Decl {
  if (isConstant(decl)) return partsAt(ev, pathOf(ev, decl))[0] ?? decl;
  return decl.name[0] === '@' && decl.kind === 'field' ? homeOfVariable(ev, decl) : decl;
}

function container(ev: Evaluator, decl: Decl): Decl | undefined {
  const path = pathOf(ev, isConstant(decl) ? decl : decl.parent!);
  return partsAt(ev, isConstant(decl) ? path.slice(0, Math.max(0, path.lastIndexOf('::'))) : path)[0];
}

export const ruby: Language = {
  ...paths,
  files: { preludes: [], isTestFile: (path) => TEST.test(path), exposure },
  names: { ...NAMES, lookup: lookupConstant, module: bindRequire },
  types: { ...TYPES, operator, elementOf: itemOf, parts: () => NONE },
  member: { own: () => NONE, find: (ev, receiver, name) => findMethod(ev, receiver, name), access },
  calls: { ...CALLS, signatures: () => NONE, bind: bindCall, result },
  checks,
  relate: relating(() => undefined),
  symbols: {
    ...SYMBOLS,
    homeOf,
    container,
    edgeKind: (site, { kind }) =>
      site.kind === 'calls' && kind === 'class'
        ? 'references'
        : kind === 'field' && site.kind === 'calls'
          ? 'accesses-property'
          : site.kind,
    // The order of ancestors decides, which `relations` knows.
    overrides: () => false,
    relations: overrides,
  },
};
