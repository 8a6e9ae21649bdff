// C and C++, as one language: a header may be included from either.
import { checks } from './checks/index.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import type { ExprOf } from '../../model/expr.ts';
import type { Site } from '../../model/facts.ts';
import type { EdgeKind } from '../../model/kinds.ts';
import { CFlag } from '../../../workers/languages/c/terms.ts';
import { typed, type Binding } from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import type { Language } from '../../resolve/rules.ts';
import { CALLS, homeBy, NAMES, plainEdgeKind, SYMBOLS, TYPES } from '../../resolve/kit/defaults.ts';
import { relating } from '../../resolve/kit/fit.ts';
import { memberWalk } from '../../resolve/kit/members.ts';
import { bestOverloads } from '../../resolve/kit/overloads.ts';
import { callResult } from '../../resolve/evaluator/calls.ts';
import { isTestFile } from './files.ts';
import { bindInclude } from './includes.ts';
import { canonical, container, isLinkedByName, isPrivateToUnit, partsOf } from './linkage.ts';
import { lookup, lookupCallee } from './lookup.ts';
import { bindArgument, forwardedOwners, macroResult } from './macros.ts';
import { access, member, ownMembers } from './members.ts';
import { namespaceType } from './namespaces.ts';
import { reduce } from './operators.ts';
import { bindOperator } from './overloaded-operators.ts';
import { conversionResult, fit, overrides, signatures } from './overloads.ts';
import { paths } from './paths.ts';
import { PRELUDE } from './standard.ts';

const OPERATORS: Record<string, (ev: Evaluator, file: SourceFile, expr: ExprOf<'operator'>) => Binding> = {
  '::': (ev) => typed(namespaceType(ev, '')),
  callee: lookupCallee,
  overloaded: bindOperator,
  argument: bindArgument,
  owner: forwardedOwners,
};

/** What a name in a type's place, or before parentheses, turns out to be. */
function edgeKind(site: Site, target: Decl): EdgeKind {
  const { kind } = target;
  if (site.kind === 'imports') return site.kind;
  if (kind === 'constructor') return 'calls';
  if (kind === 'type' || kind === 'enum') return site.kind === 'extends' ? site.kind : 'uses-type';
  if (site.kind !== 'uses-type' && site.kind !== 'instantiates') return plainEdgeKind(site, target);
  if (kind === 'field' || kind === 'enum-member') return 'accesses-property';
  return kind === 'class' || kind === 'struct' || kind === 'interface' ? site.kind : 'references';
}

export const c: Language = {
  ...paths,
  files: {
    preludes: [PRELUDE],
    isTestFile,
    exposure: {
      // `dlsym` and a linker's script know only the names that are linked.
      isReflected: isLinkedByName,
      isLinkedByName,
      confinedTo: (decl) => (isPrivateToUnit(decl) ? 'unit' : undefined),
      isCalledUnnamed: ({ name }) => /^(?:~|operator\b|(?:begin|end)$)/.test(name),
      hasPathMark: true,
    },
  },
  names: { ...NAMES, lookup, module: bindInclude },
  types: {
    ...TYPES,
    operator: (ev, file, expr) => OPERATORS[expr.name]!(ev, file, expr),
    isReducible: () => true,
    reduce,
    parts: partsOf,
  },
  member: { own: ownMembers, find: memberWalk(member), access },
  calls: {
    ...CALLS,
    signatures,
    ranksOverloads: true,
    choose: bestOverloads(({ flags }) => (flags & CFlag.Constrained) !== 0),
    result: (ev, file, id, call) =>
      macroResult(ev, file, call) ?? conversionResult(ev, file, call) ?? callResult(ev, file, id, call),
  },
  checks,
  relate: relating(fit),
  symbols: { ...SYMBOLS, homeOf: homeBy(canonical), container, edgeKind, overrides },
};
