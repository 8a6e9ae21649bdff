// C and C++, as one language: a header may be included from either.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import type { ExprOf } from '../../model/expr.ts';
import type { Site } from '../../model/facts.ts';
import type { EdgeKind } from '../../model/kinds.ts';
import { CFlag } from '../../../workers/languages/c/terms.ts';
import { baseOf } from '../../model/paths.ts';
import { typed, type Binding } from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import type { LanguageRules } from '../../resolve/rules.ts';
import { COMPILE_COMMANDS } from './compile-commands.ts';
import { dialectOf, isTestFile } from './files.ts';
import { bindInclude } from './includes.ts';
import { canonical, container, isLinkedByName, isPrivateToUnit, partsOf } from './linkage.ts';
import { lookup, lookupCallee } from './lookup.ts';
import { bindArgument, forwardedOwners, macroResult } from './macros.ts';
import { member, missingMember, ownMembers } from './members.ts';
import { namespaceType } from './namespaces.ts';
import { reduce } from './operators.ts';
import { bindOperator } from './overloaded-operators.ts';
import { conversionResult, fit, overrides, signatures } from './overloads.ts';
import { PRELUDE } from './prelude.ts';

const OPERATORS: Record<string, (ev: Evaluator, file: SourceFile, expr: ExprOf<'operator'>) => Binding> = {
  '::': (ev) => typed(namespaceType(ev, '')),
  callee: lookupCallee,
  overloaded: bindOperator,
  argument: bindArgument,
  owner: forwardedOwners,
};

/** What a name in a type's place, or before parentheses, turns out to be. */
function edgeKind(site: Site, { kind }: Decl): EdgeKind | undefined {
  if (site.kind === 'imports') return undefined;
  if (kind === 'constructor') return 'calls';
  if (kind === 'type' || kind === 'enum') return site.kind === 'extends' ? undefined : 'uses-type';
  if (site.kind !== 'uses-type' && site.kind !== 'instantiates') return undefined;
  if (kind === 'field' || kind === 'enum-member') return 'accesses-property';
  return kind === 'class' || kind === 'struct' || kind === 'interface' ? undefined : 'references';
}

export const c: LanguageRules = {
  name: 'c',
  preludes: [PRELUDE],
  dialectOf,
  isConfig: (path) => baseOf(path) === COMPILE_COMMANDS,
  isTestFile,
  exposure: {
    // `dlsym` and a linker's script know only the names that are linked.
    isReflected: isLinkedByName,
    isLinkedByName,
    confinedTo: (decl) => (isPrivateToUnit(decl) ? 'unit' : undefined),
    hasPathMark: true,
  },
  lookup,
  module: bindInclude,
  operator: (ev, file, expr) => OPERATORS[expr.name]!(ev, file, expr),
  reduce,
  parts: partsOf,
  ownMembers,
  member,
  missingMember,
  overloads: 'best',
  isConditional: ({ flags }) => (flags & CFlag.Constrained) !== 0,
  signatures,
  callResult: (ev, file, _id, call) => macroResult(ev, file, call) ?? conversionResult(ev, file, call),
  fit,
  checksArity: (_ev, _file, callee) => !callee.file.isBuiltin,
  canonical,
  container,
  edgeKind,
  overrides,
};
