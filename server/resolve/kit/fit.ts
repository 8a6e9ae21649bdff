// How well an argument suits a parameter. It only has to tell overloads apart, so it says `None`
// when it is sure and `Unknown` otherwise. It is not a type checker.
import type { Evaluator } from '../evaluator/evaluator.ts';
import { apparent, expand } from '../evaluator/generics.ts';
import type { Judgement, Language } from '../rules.ts';
import { ancestorsOf } from './members.ts';
import { signaturesOf } from '../evaluator/signatures.ts';
import { UNKNOWN, type DeclaredType, type Type } from '../evaluator/types.ts';

export const Fit = { None: 0, Unknown: 1, Converted: 2, Subtype: 3, Exact: 4 } as const;

/** The foot of that scale, for a comparison that does not rank. */
export const Verdict = { No: Fit.None, Maybe: Fit.Unknown, Yes: Fit.Converted } as const;

export const verdict = (holds: boolean): number => (holds ? Verdict.Yes : Verdict.No);

const judgements = new Map<number, Judgement>();

export function judged(rank: number): Judgement {
  let found = judgements.get(rank);
  if (!found)
    judgements.set(rank, (found = { holds: rank > Fit.Unknown ? 'yes' : rank > Fit.None ? 'maybe' : 'no', rank }));
  return found;
}

export const fit = (ev: Evaluator, from: Type, to: Type): number => ev.language.relate(ev, from, to).rank;

const isFunction = (type: Type): boolean => type.kind === 'function' || type.kind === 'overloads';
export const isObject = (type: Type): type is DeclaredType & { kind: 'named' | 'shape' } =>
  type.kind === 'named' || type.kind === 'shape';

function fitObject(ev: Evaluator, argument: Type, parameter: DeclaredType): number {
  const ancestors = ancestorsOf(ev, argument);
  const index = ancestors.findIndex((each) => each.kind === 'named' && each.decl === parameter.decl);
  if (index >= 0) {
    const { args } = ancestors[index] as DeclaredType;
    const clash = args.some((arg, at) => fit(ev, arg, parameter.args[at] ?? UNKNOWN) === Fit.None);
    // A nearer base fits better than a further one.
    return clash ? Fit.None : index === 0 ? Fit.Exact : Fit.Subtype + 0.5 / index;
  }
  if (isFunction(argument) || ancestors.some((each) => each.kind === 'unknown')) return Fit.Unknown;
  return Fit.None;
}

function fitByForm(ev: Evaluator, argument: Type, parameter: Type): number {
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

/** `rule` ranks two expanded types that are known and differ, or leaves them to be judged by their form. */
export function relating(rule: (ev: Evaluator, from: Type, to: Type) => number | undefined): Language['relate'] {
  return (ev, argument, parameter) => {
    ev.memo.descend();
    try {
      const from = expand(ev, argument);
      const to = expand(ev, parameter);
      if (from === UNKNOWN || to === UNKNOWN) return judged(Fit.Unknown);
      return judged(from === to ? Fit.Exact : (rule(ev, from, to) ?? fitByForm(ev, from, to)));
    } finally {
      ev.memo.ascend();
    }
  };
}
