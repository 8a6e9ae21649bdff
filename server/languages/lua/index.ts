// Lua's rules for the shared evaluator.
import { LuaFlag, OWN_KEY } from '../../../workers/languages/lua/terms.ts';
import type { Decl, Exposure, SourceFile } from '../../graph/source-file.ts';
import { NONE } from '../../model/collections.ts';
import { Space } from '../../model/kinds.ts';
import { CHECKS } from '../../resolve/checks/defaults.ts';
import { RECEIVER_UNKNOWN } from '../../resolve/evaluator/binding.ts';
import { CALLS, homeBy, NAMES, plainEdgeKind, SYMBOLS, TYPES } from '../../resolve/kit/defaults.ts';
import { relating } from '../../resolve/kit/fit.ts';
import type { Language } from '../../resolve/rules.ts';
import { bindCall, expected, resultAt } from './calls.ts';
import { homeOfName, lookup } from './globals.ts';
import { containerOf, findMember, homeOfMember } from './members.ts';
import { bindModule } from './modules.ts';
import { operator } from './operators.ts';
import { paths, TEST } from './paths.ts';
import { relations } from './relations.ts';

const isMember = ({ flags }: Decl): boolean => (flags & (LuaFlag.Member | LuaFlag.Patch)) !== 0;

const isLocal = ({ flags, kind, published }: Decl): boolean =>
  !(flags & (LuaFlag.Member | LuaFlag.Returned)) && published.length === 0 && /^(variable|function|class)$/.test(kind);

/** A name is a global or a type, and what follows a dot is in a table, which may be that of the globals. */
function canBeMeantAt(decl: Decl, { facts }: SourceFile, site: number): boolean {
  const callee = facts.expr(facts.callee(site));
  if (callee.op === 'member' && callee.space === OWN_KEY) return (decl.flags & LuaFlag.Annotated) !== 0;
  if (callee.op === 'member') return isMember(decl) || (decl.flags & LuaFlag.Global) !== 0;
  if (callee.op !== 'name') return true;
  // `module` and `setfenv` make the members of a table look like globals.
  return callee.space === Space.Type ? decl.space === Space.Any : !isLocal(decl);
}

const exposure: Exposure = {
  isDynamic: () => true,
  isReflected: (decl) => !isLocal(decl),
  isDefaultExport: ({ flags }) => (flags & LuaFlag.Returned) !== 0,
  canBeMeantAt,
  meantAs: (decl) => [decl.flags, decl.space, isMember(decl), isLocal(decl)].join(),
  canBeSpelled: (decl) => !isLocal(decl),
  directoryFile: 'init',
};

export const lua: Language = {
  ...paths,
  files: {
    preludes: [],
    isTestFile: (path) => TEST.test(path),
    exposure,
  },
  names: { ...NAMES, lookup, module: bindModule },
  types: { ...TYPES, operator, parts: () => NONE },
  member: {
    own: () => NONE,
    find: () => RECEIVER_UNKNOWN,
    access: (ev, file, { name }, receiver) => findMember(ev, file, receiver, name),
  },
  calls: {
    ...CALLS,
    signatures: () => NONE,
    bind: bindCall,
    result: (ev, file, _, call) => resultAt(ev, file, call, 0),
    expected,
  },
  checks: { ...CHECKS, fits: () => 'maybe', demand: () => {}, site: () => {}, declaration: () => {} },
  relate: relating(() => undefined),
  symbols: {
    ...SYMBOLS,
    homeOf: homeBy((ev, decl) => (isMember(decl) ? homeOfMember(ev, decl) : homeOfName(ev, decl))),
    container: containerOf,
    edgeKind: (site, target) =>
      site.kind === 'calls' && target.kind !== 'class' ? 'calls' : plainEdgeKind(site, target),
    // Metatables decide, which `relations` knows.
    overrides: () => false,
    relations,
  },
};
