// Pairs the arguments of a call with the parameters of one declaration, by their labels.
import type { Decl, Parameter, SourceFile } from '../../graph/source-file.ts';
import type { ExprOf } from '../../model/expr.ts';
import { ParameterFlag } from '../../model/kinds.ts';
import { SwiftCall, TRAILING } from '../../../workers/languages/swift/terms.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { isModelled, UNKNOWN } from '../../resolve/evaluator/types.ts';
import { isFunction, isMeta, isTuple, unwrapped } from './forms.ts';
import { parameterTypes } from './generics.ts';

export const labelsOf = (file: SourceFile, { args }: ExprOf<'call'>): string[] =>
  args.map((id) => (file.facts.op(id) === 'named' ? (file.facts.expr(id) as ExprOf<'named'>).name : ''));

const canBeLeft = ({ flags }: Parameter): boolean => (flags & (ParameterFlag.Optional | ParameterFlag.Rest)) !== 0;

/** The first closure after the brackets goes to the next parameter that can take one, unless a later one needs it. */
function takesTrailing(
  ev: Evaluator,
  decl: Decl,
  parameters: readonly Parameter[],
  at: number,
  later: readonly string[],
): boolean {
  if (!canBeLeft(parameters[at]!)) return true;
  const type = unwrapped(parameterTypes(ev, decl)[at] ?? UNKNOWN);
  if ((type.kind === 'named' && !isModelled(type, 'Any')) || isTuple(type) || isMeta(type)) return false;
  const rest = parameters.slice(at + 1).filter(({ name }) => !later.includes(name));
  return isFunction(type) ? rest.every(canBeLeft) : rest.length === 0;
}

/** The parameter of each argument; undefined if the call does not suit the declaration. */
export function pair(ev: Evaluator, decl: Decl, labels: readonly string[], flags: number): Parameter[] | undefined {
  const parameters = decl.file.parametersOf(decl);
  if (flags & SwiftCall.Reference)
    return parameters.length === labels.length && parameters.every(({ name }, at) => name === labels[at])
      ? [...parameters]
      : undefined;
  const paired: Parameter[] = [];
  let at = flags & SwiftCall.Wraps && parameters[0]?.name === 'wrappedValue' && labels[0] !== 'wrappedValue' ? 1 : 0;
  for (let index = 0; index < labels.length; index++) {
    const label = labels[index]!;
    const previous = paired[index - 1];
    if (label === '' && previous && previous.flags & ParameterFlag.Rest) {
      paired.push(previous);
      continue;
    }
    for (; at < parameters.length; at++) {
      if (
        label === TRAILING
          ? takesTrailing(ev, decl, parameters, at, labels.slice(index + 1))
          : parameters[at]!.name === label
      )
        break;
      if (!canBeLeft(parameters[at]!)) return undefined;
    }
    if (at === parameters.length) return undefined;
    paired.push(parameters[at++]!);
  }
  for (; at < parameters.length; at++) if (!canBeLeft(parameters[at]!)) return undefined;
  return paired;
}
