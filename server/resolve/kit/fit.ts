// How well an argument suits a parameter. It only has to tell overloads apart, so it says `None`
// when it is sure and `Unknown` otherwise. It is not a type checker.
import type { SourceFile } from '../../graph/source-file.ts';
import type { ExprId } from '../../model/expr.ts';
import { DeclFlag, isCallableKind } from '../../model/kinds.ts';
import { MEMBER_NOT_FOUND } from '../evaluator/binding.ts';
import type { Evaluator } from '../evaluator/evaluator.ts';
import { apparent, expand } from '../evaluator/generics.ts';
import { ancestorsOf, findMember, memberNames } from './members.ts';
import { CALL_MEMBER, NEW_MEMBER, signaturesOf } from '../evaluator/signatures.ts';
import { alternatives, UNKNOWN, type DeclaredType, type Type } from '../evaluator/types.ts';

export const Fit = { None: 0, Unknown: 1, Converted: 2, Subtype: 3, Exact: 4 } as const;

const isFunction = (type: Type): boolean => type.kind === 'function' || type.kind === 'overloads';
const isObject = (type: Type): type is DeclaredType => type.kind === 'named' || type.kind === 'shape';

function lacksRequiredMember(ev: Evaluator, argument: Type, parameter: DeclaredType): boolean {
  return memberNames(ev, parameter).some((name) => {
    if (name === CALL_MEMBER) return signaturesOf(ev, argument).length === 0;
    const isOptional = findMember(ev, parameter, name).targets.some(({ decl }) => decl.flags & DeclFlag.Optional);
    if (isOptional || name === NEW_MEMBER) return false;
    const found = findMember(ev, argument, name);
    return found === MEMBER_NOT_FOUND || (found.outcome === 'builtin' && !parameter.decl.file.isBuiltin);
  });
}

function fitObject(ev: Evaluator, argument: Type, parameter: DeclaredType): number {
  const ancestors = ancestorsOf(ev, argument);
  const index = ancestors.findIndex((each) => each.kind === 'named' && each.decl === parameter.decl);
  if (index >= 0) {
    const { args } = ancestors[index] as DeclaredType;
    const clash = args.some((arg, at) => fit(ev, arg, parameter.args[at] ?? UNKNOWN) === Fit.None);
    // A nearer base fits better than a further one.
    return clash && !ev.rules.structural ? Fit.None : index === 0 ? Fit.Exact : Fit.Subtype + 0.5 / index;
  }
  if (ev.rules.structural) return lacksRequiredMember(ev, argument, parameter) ? Fit.None : Fit.Converted;
  if (isFunction(argument) || ancestors.some((each) => each.kind === 'unknown')) return Fit.Unknown;
  return Fit.None;
}

function fitExpanded(ev: Evaluator, argument: Type, parameter: Type): number {
  if (argument === UNKNOWN || parameter === UNKNOWN) return Fit.Unknown;
  if (argument === parameter) return Fit.Exact;
  const custom = ev.rules.fit?.(ev, argument, parameter);
  if (custom !== undefined) return custom;

  if (parameter.kind === 'parameter') {
    return fit(ev, argument, apparent(ev, parameter)) === Fit.None ? Fit.None : Fit.Subtype;
  }
  if (argument.kind === 'parameter') return fit(ev, apparent(ev, argument), parameter);
  // Narrowing is not tracked everywhere, so any member of a union may be the one that is passed.
  if (argument.kind === 'union') return Math.max(...argument.parts.map((part) => fit(ev, part, parameter)));
  if (parameter.kind === 'union') return Math.max(...parameter.parts.map((part) => fit(ev, argument, part)));
  if (parameter.kind === 'intersection') return Math.min(...parameter.parts.map((part) => fit(ev, argument, part)));
  if (argument.kind === 'applied' && parameter.kind === 'applied' && argument.name === parameter.name) {
    return Math.min(Fit.Exact, ...argument.args.map((arg, index) => fit(ev, arg, parameter.args[index] ?? UNKNOWN)));
  }
  const isOpaque = ({ kind }: Type) => kind === 'external' || kind === 'applied' || kind === 'deferred';
  if (isOpaque(argument) || isOpaque(parameter)) return Fit.Unknown;

  if (parameter.kind === 'primitive') {
    if (argument.kind !== 'primitive') return argument.kind === 'intersection' ? Fit.Unknown : Fit.None;
    if (argument.name !== parameter.name) return Fit.None;
    return parameter.value === '' ? Fit.Exact : argument.value === '' ? Fit.Unknown : Fit.None;
  }
  if (isFunction(parameter)) return signaturesOf(ev, argument).length > 0 ? Fit.Converted : Fit.None;
  if (isObject(parameter)) return fitObject(ev, argument, parameter);
  return Fit.Unknown;
}

export function fit(ev: Evaluator, argument: Type, parameter: Type): number {
  return ev.memo.nested(() => fitExpanded(ev, expand(ev, argument), expand(ev, parameter)));
}

/** For an argument whose type depends on the parameter: judges a lambda or a literal by its form alone. */
export function fitOfLiteral(ev: Evaluator, file: SourceFile, id: ExprId, parameter: Type): number {
  const expr = file.facts.expr(id);
  if (expr.op !== 'declaration') return Fit.Unknown;
  const isLambda = isCallableKind(file.decls[expr.decl]!.kind);
  // The members of a literal are looked up by name here, never typed, so this asks nothing of the call.
  const literal = ev.type(file, id);
  const fits = alternatives(expand(ev, parameter)).map((each) => {
    const type = expand(ev, each);
    return isLambda && isObject(type) && signaturesOf(ev, type).length > 0 ? Fit.Converted : fit(ev, literal, type);
  });
  return Math.max(Fit.None, ...fits);
}
