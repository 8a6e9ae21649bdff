// Rust's rules for the shared evaluator.
import { checks } from './checks/index.ts';
import type { Decl } from '../../graph/source-file.ts';
import { NO_EXPR } from '../../model/expr.ts';
import { relationsOfEach } from '../../resolve/abandoned.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import type { Language, Relation } from '../../resolve/rules.ts';
import { CALLS, NAMES, SYMBOLS, TYPES } from '../../resolve/kit/defaults.ts';
import { relating } from '../../resolve/kit/fit.ts';
import { memberWalk, writtenIn } from '../../resolve/kit/members.ts';
import { bestOverloads } from '../../resolve/kit/overloads.ts';
import { earlyType, fit, infer, result, signatures } from './calls.ts';
import { headOf, isApplied, isTrait, PROJECTION } from './forms.ts';
import { project, traitOfImpl, typeOfImpl } from './impls.ts';
import { packageOf, preludes } from './library.ts';
import { member } from './members.ts';
import { bindModule, lookup } from './names.ts';
import { operator } from './operators.ts';
import { paths } from './paths.ts';

/** The type that an impl is for. */
function subjectOf(ev: Evaluator, block: Decl): Decl | undefined {
  const head = headOf(typeOfImpl(ev, block));
  return typeof head === 'string' ? undefined : head;
}

function* relationsOfImpl(ev: Evaluator, block: Decl): Iterable<Relation> {
  if (block.kind !== 'block' || block.type === NO_EXPR) return;
  const trait = traitOfImpl(ev, block);
  if (!isTrait(trait)) return;
  const from = subjectOf(ev, block);
  // Beside its type, the impl has a site for this.
  if (from && (from.parent !== block.parent || from.name !== block.qualifier))
    yield { at: block, from, kind: 'implements', to: trait.decl };
  for (const at of ev.view.children(block)) {
    const inherited = at.key === '' ? [] : ev.view.child(trait.decl, at.name);
    for (const to of inherited) if (to.kind === at.kind) yield { at, kind: 'overrides', to };
  }
}

export const rust: Language = {
  ...paths,
  files: {
    preludes,
    isTestFile: (path) => /(^|\/)(tests|benches)\/|(^|[/_])tests\.rs$/.test(path),
    exposure: {
      isMadeOfFields: () => true,
      hasPathMark: true,
      directoryFile: 'mod',
      // A derive makes types, and any crate's trait gives methods.
      isSureOfAbsence: ({ kind, name, outcome }) =>
        /^[a-z]/.test(name) &&
        (outcome === 'name not found'
          ? kind === 'calls'
          : outcome === 'member not found' && (kind === 'imports' || kind === 'accesses-property')),
    },
  },
  names: { ...NAMES, lookup, module: bindModule },
  types: {
    ...TYPES,
    operator,
    isReducible: (type) => isApplied(type, PROJECTION),
    reduce: (ev, type) =>
      isApplied(type, PROJECTION) ? project(ev, type.args[0]!, type.name.slice(PROJECTION.length)) : undefined,
  },
  member: {
    own: writtenIn,
    find: memberWalk(() => undefined),
    access: (ev, file, { name, space }, receiver) => member(ev, file, receiver, name, space),
  },
  calls: { ...CALLS, signatures, choose: bestOverloads(() => false), ranksOverloads: true, earlyType, result, infer },
  checks,
  relate: relating(fit),
  symbols: {
    ...SYMBOLS,
    container: (ev, decl) => (decl.parent!.kind === 'block' ? subjectOf(ev, decl.parent!) : undefined),
    packageOf,
    overrides: () => false,
    relations: (ev, file) => relationsOfEach(ev, file, file.decls, (decl) => relationsOfImpl(ev, decl)),
  },
};
