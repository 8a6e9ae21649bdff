// Go's rules for the shared evaluator.
import { checks } from './checks/index.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import type { ExprOf } from '../../model/expr.ts';
import type { Site } from '../../model/facts.ts';
import { GoFlag, NIL } from '../../../workers/languages/go/terms.ts';
import { DeclFlag, EdgeFlag, isCallableKind, isMemberKind, isTypeKind, type EdgeKind } from '../../model/kinds.ts';
import { dirOf } from '../../model/paths.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import type { Inference } from '../../resolve/evaluator/inference.ts';
import type { Language } from '../../resolve/rules.ts';
import { plainSignatures, signaturesOf } from '../../resolve/evaluator/signatures.ts';
import { isPrimitive, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { CALLS, NAMES, plainEdgeKind, SYMBOLS, TYPES } from '../../resolve/kit/defaults.ts';
import { relating } from '../../resolve/kit/fit.ts';
import { matchMembers } from '../../resolve/kit/members.ts';
import { apparent } from '../../resolve/evaluator/generics.ts';
import { libraryOf } from '../library.ts';
import { result } from './builtins.ts';
import { isDistinct, isInterface, underlying } from './forms.ts';
import { glance, isValueOfPackage } from './glance.ts';
import { importPathOf } from './installed.ts';
import { isAwaited } from './modules.ts';
import { elementOf, namesType, operator } from './operators.ts';
import { bindImport, lookup } from './packages.ts';
import { paths } from './paths.ts';
import { relations } from './relations.ts';
import { ownMembers, receiversOf, select } from './selectors.ts';
import { fit } from './method-sets.ts';
import { templates } from './templates.ts';

function infer(inference: Inference, pattern: Type, actual: Type): void {
  const { ev } = inference;
  if (isPrimitive(actual, NIL)) return;
  // `Must(f())` passes the results of f one by one.
  if (actual.kind === 'tuple' && pattern.kind !== 'tuple') return inference.match(pattern, actual.parts[0] ?? UNKNOWN);
  // A constraint such as `~[]E` decides E from the same argument.
  if (pattern.kind === 'parameter') {
    const constraint = declaredType(ev, pattern.decl);
    inference.match(constraint, actual);
    if (isInterface(constraint)) inference.match(underlying(ev, constraint), actual);
  } else if (pattern.kind === 'applied' && isDistinct(actual)) inference.match(pattern, underlying(ev, actual));
  else if (isDistinct(pattern) && actual.kind !== 'named') inference.match(underlying(ev, pattern), actual);
  inference.step(pattern, actual, matchMembers);
}

/** `T.Method(x)` passes the receiver too, and `f(g())` passes as many arguments as g has results. */
function checksArity(ev: Evaluator, file: SourceFile, callee: Decl, call: ExprOf<'call'>): boolean {
  const target = file.facts.expr(call.callee);
  const isIndirect =
    callee.kind === 'method' &&
    (target.op !== 'member' ||
      ev.bind(file, call.callee).targets[0]?.decl.kind !== 'method' ||
      namesType(ev, file, target.of));
  if (isIndirect) return false;
  if (call.args.length !== 1 || file.facts.expr(call.args[0]!).op !== 'call') return true;
  const { kind } = ev.type(file, call.args[0]!);
  return kind !== 'tuple' && kind !== 'external' && kind !== 'unknown' && kind !== 'union';
}

function edgeKind(site: Site, target: Decl): EdgeKind {
  const { kind, flags } = site;
  // A conversion, or an embedded field, which goes by the name of its type.
  if (isTypeKind(target.kind))
    return kind === 'calls' || kind === 'accesses-property' ? 'uses-type' : plainEdgeKind(site, target);
  const isIndexed = kind === 'calls' && flags & EdgeFlag.Read && !isCallableKind(target.kind);
  if (!isIndexed && !(flags & EdgeFlag.Key)) return plainEdgeKind(site, target);
  return target.kind === 'field' ? 'accesses-property' : 'references';
}

export const go: Language = {
  ...paths,
  files: {
    preludes: libraryOf('go'),
    isTestFile: (path) => /_test\.go$|(^|\/)testdata\//.test(path),
    glance,
    exposure: {
      isAlwaysNamed: isValueOfPackage,
      isMadeOfFields: () => true,
      // A whole package may be generated.
      isSureOfAbsence: ({ outcome }) => outcome !== 'module not found',
      hasImplicitInterfaces: true,
      isLoadedByDirectory: true,
      confinedTo: ({ flags, parent }) => (flags & DeclFlag.Exported || !parent ? undefined : 'directory'),
      // Reflection finds exported fields and methods by name, and nothing else.
      isReflected: ({ flags, kind }) => (flags & DeclFlag.Exported) !== 0 && isMemberKind(kind),
    },
  },
  names: { ...NAMES, lookup, module: bindImport, isAwaited },
  types: { ...TYPES, operator: templates.beside(operator), elementOf },
  member: {
    own: ownMembers,
    find: (ev, receiver, name, space) => select(ev, undefined, apparent(ev, receiver), name, space),
    access: (ev, file, { name, space }, receiver) => select(ev, file, receiver, name, space),
  },
  calls: {
    ...CALLS,
    signatures(ev, callee, call) {
      if (callee.kind === 'function' || callee.kind === 'union') return plainSignatures(ev, callee, call);
      const core = callee.kind === 'static' ? UNKNOWN : underlying(ev, callee);
      return core.kind === 'function' || core.kind === 'union' ? signaturesOf(ev, core, call) : [];
    },
    result,
    infer,
    checksArity,
  },
  checks,
  relate: relating(fit),
  symbols: {
    ...SYMBOLS,
    container: (ev, decl) => receiversOf(ev, decl)[0],
    packageOf: ({ file }) => (file.isModel ? undefined : importPathOf(dirOf(file.path))),
    edgeKind,
    overrides: (_, member) => (member.parent!.flags & GoFlag.Interface) !== 0,
    relations,
  },
};
