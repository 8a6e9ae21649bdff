// Two ways to choose among overloads by how well the arguments fit.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import type { ExprId } from '../../model/expr.ts';
import { isCallableKind, ParameterFlag } from '../../model/kinds.ts';
import { needsContext, type Pairing } from '../evaluator/arguments.ts';
import { expectedOf } from '../evaluator/calls.ts';
import type { Evaluator } from '../evaluator/evaluator.ts';
import { expand } from '../evaluator/generics.ts';
import { signaturesOf } from '../evaluator/signatures.ts';
import { alternatives, type Type } from '../evaluator/types.ts';
import type { Calls } from '../rules.ts';
import { fit, Fit, isObject } from './fit.ts';

/** Whether a function can be called with this many arguments, all by position. */
export function takesCount(decl: Decl, count: number): boolean {
  const parameters = decl.file.parametersOf(decl);
  const needed = parameters.filter(({ flags }) => !(flags & (ParameterFlag.Optional | ParameterFlag.Rest))).length;
  return count >= needed && (count <= parameters.length || parameters.some(({ flags }) => flags & ParameterFlag.Rest));
}

/** For an argument whose type depends on the parameter: judges a lambda or a literal by its form alone. */
function fitOfLiteral(ev: Evaluator, file: SourceFile, id: ExprId, parameter: Type): number {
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

function fitsOf(ev: Evaluator, file: SourceFile, { signature, args }: Pairing): number[] {
  return args.map((arg) => {
    if (arg.isSpread) return Fit.Unknown;
    const expected = expectedOf(ev, signature, arg);
    if (needsContext(file, arg.id)) return fitOfLiteral(ev, file, arg.id, expected);
    return fit(ev, ev.type(file, arg.id), expected);
  });
}

const isSubtler = ({ signature, args }: Pairing): boolean =>
  signature.open.length > 0 || args.some(({ parameter }) => (parameter?.flags ?? 0) & ParameterFlag.Rest);

/** Drops each overload that another beats on what is known. An argument of unknown type favours none. */
function best(
  ev: Evaluator,
  viable: readonly (readonly [Pairing, number[]])[],
  isConditional: (overload: Decl) => boolean,
): Pairing[] {
  const beats = ([a, fitsA]: (typeof viable)[number], [b, fitsB]: (typeof viable)[number]): boolean => {
    if (a.signature.decl && isConditional(a.signature.decl)) return false;
    // A parameter of unknown type may suit better than anything but an exact match.
    if (fitsB.some((each, index) => each === Fit.Unknown && fitsA[index]! > each && fitsA[index]! < Fit.Exact))
      return false;
    // Where the two take different types, an argument of unknown type may not suit this one at all.
    const differ = (index: number) =>
      expectedOf(ev, a.signature, a.args[index]!) !== expectedOf(ev, b.signature, b.args[index]!);
    if (fitsA.some((each, index) => each === Fit.Unknown && differ(index))) return false;
    const gains = fitsA.map((each, index) => each - fitsB[index]!);
    if (gains.some((gain) => gain < 0)) return false;
    return gains.some((gain) => gain > 0) || (!fitsA.includes(Fit.Unknown) && !isSubtler(a) && isSubtler(b));
  };
  return viable.filter((each) => !viable.some((other) => beats(other, each))).map(([pairing]) => pairing);
}

export const firstOverload: Calls['choose'] = (ev, file, possible) => [
  possible.find((pairing) => !fitsOf(ev, file, pairing).includes(Fit.None)) ?? possible[0]!,
];

/** An overload that is conditional takes part only if something holds that is not evaluated, so it rules out no other. */
export function bestOverloads(isConditional: (overload: Decl) => boolean): Calls['choose'] {
  return (ev, file, possible) => {
    const rated = possible.map((pairing) => [pairing, fitsOf(ev, file, pairing)] as const);
    const viable = rated.filter(([, fits]) => !fits.includes(Fit.None));
    return viable.length > 0 ? best(ev, viable, isConditional) : possible;
  };
}
