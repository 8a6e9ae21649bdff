// Swift's rules for the shared evaluator.
import type { Decl } from '../../graph/source-file.ts';
import { NONE } from '../../model/collections.ts';
import type { Site } from '../../model/facts.ts';
import { isTypeKind, type EdgeKind } from '../../model/kinds.ts';
import { SwiftFlag } from '../../../workers/languages/swift/terms.ts';
import { CALLS, NAMES, plainEdgeKind, SYMBOLS, TYPES } from '../../resolve/kit/defaults.ts';
import { judged } from '../../resolve/kit/fit.ts';
import type { Language } from '../../resolve/rules.ts';
import { libraryOf } from '../library.ts';
import { bindCall, expected, result } from './calls.ts';
import { checks } from './checks.ts';
import { fit } from './fit.ts';
import { extendedBy, isExtension, ownMembers } from './lineage.ts';
import { memberOf } from './members.ts';
import { access, bindModule, lookup } from './names.ts';
import { operator } from './operators.ts';
import { paths } from './paths.ts';
import { relations } from './witnesses.ts';

/** Operators, and what loops, literals, hashing and coding call. */
const UNNAMED =
  /^([^\p{L}_]|(deinit|subscript|callAsFunction|hash|encode|next|makeIterator|appendInterpolation|build[A-Z]\w+)$)/u;

function edgeKind(site: Site, target: Decl): EdgeKind {
  const { kind } = site;
  if (kind === 'implements' && target.kind !== 'interface') return target.kind === 'class' ? 'extends' : 'uses-type';
  if (kind === 'calls' && isTypeKind(target.kind)) return 'instantiates';
  if (kind === 'calls' && (target.kind === 'field' || target.kind === 'enum-member')) return 'accesses-property';
  return plainEdgeKind(site, target);
}

export const swift: Language = {
  ...paths,
  files: {
    preludes: libraryOf('swift'),
    isTestFile: (path) => /(^|\/)(\w*Tests|tests?)\/|(Tests?|Spec)\.swift$/.test(path),
    exposure: {
      confinedTo: ({ flags }) => (flags & SwiftFlag.Private ? 'file' : undefined),
      // Only Objective-C's run time and the keys of `Codable` go by strings.
      isReflected: ({ kind, annotations }) =>
        kind === 'class' || kind === 'field' || annotations.some(({ name }) => /^(objc|IB)/.test(name)),
      isExtension: ({ parent }) => isExtension(parent),
      isCalledUnnamed: ({ name, kind }) => kind === 'method' && UNNAMED.test(name),
      callsInto: 'c',
      mayHide: ({ flags }) => (flags & SwiftFlag.Override) !== 0,
      isMadeOfFields: (type) => type.file.childrenOf(type).some(({ flags }) => flags & SwiftFlag.Memberwise),
      isSureOfAbsence: ({ outcome }) => outcome === 'member not found',
    },
  },
  names: { ...NAMES, lookup, module: bindModule },
  types: { ...TYPES, operator },
  member: {
    own: (ev, { decl }, name) => ownMembers(ev, decl, name),
    find: (ev, receiver, name, space) => memberOf(ev, undefined, receiver, name, space),
    access,
  },
  // Labels pair arguments with parameters here, so the shared signatures are not used.
  calls: { ...CALLS, signatures: () => NONE, bind: bindCall, result, expected },
  checks,
  relate: (ev, from, to) => judged(fit(ev, from, to)),
  symbols: {
    ...SYMBOLS,
    container(ev, { parent }) {
      const type = isExtension(parent) ? extendedBy(ev, parent!) : undefined;
      return type?.kind === 'named' ? type.decl : undefined;
    },
    edgeKind,
    overrides: () => false,
    relations,
  },
};
