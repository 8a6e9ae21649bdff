// What is expected of a literal, of its members and of a function, given what is expected around them.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import type { ExprOf } from '../../model/expr.ts';
import { ParameterFlag } from '../../model/kinds.ts';
import { shared } from '../../resolve/database/memo.ts';
import { needsContext } from '../../resolve/evaluator/arguments.ts';
import { MEMBER_NOT_FOUND, NO_ENV } from '../../resolve/evaluator/binding.ts';
import { chooseOverload, typeArguments } from '../../resolve/evaluator/calls.ts';
import { declaredType, typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent, expand, substitute } from '../../resolve/evaluator/generics.ts';
import { Inference } from '../../resolve/evaluator/inference.ts';
import { basesOf, findMember } from '../../resolve/kit/members.ts';
import { contextualSignature, parametersOf, parameterType } from '../../resolve/evaluator/signatures.ts';
import {
  alternatives,
  argsOf,
  innerTypes,
  isModelled,
  isPrimitive,
  NEVER,
  SPREAD,
  UNKNOWN,
  type Type,
} from '../../resolve/evaluator/types.ts';
import { Verdict } from '../../resolve/kit/fit.ts';
import { TsField } from '../../../workers/languages/typescript/terms.ts';
import { assignable } from './assignable.ts';
import { casesOf, filterCases, isLiteral, UNTYPED } from './unions.ts';

/** Each member looks at all the others, so only the first of a very large literal take part. */
const MAX_SIBLINGS = 40;

/** The cases of an expected type that the constant members of a literal, such as its `kind`, do not rule out. */
export function contextOf(ev: Evaluator, expected: Type, literal: Type): Type {
  const type = apparent(ev, expected);
  if (isPrimitive(type, 'any', 'unknown', 'object', UNTYPED)) return ev.types.primitive(UNTYPED);
  const objects = filterCases(ev, type, (each) => each.kind !== 'primitive' && each.kind !== 'function');
  if (literal.kind !== 'shape' || casesOf(ev, objects).length < 2) return objects === NEVER ? type : objects;
  let remaining = objects;
  for (const field of ev.view.children(literal.decl).slice(0, MAX_SIBLINGS)) {
    const { op } = field.file.facts.expr(field.type);
    const isConstant = field.kind === 'field' && (op === 'primitive' || op === 'member' || op === 'name');
    const value = isConstant ? expand(ev, declaredType(ev, field)) : UNKNOWN;
    if (!isLiteral(value) && !isPrimitive(value, 'null')) continue;
    const kept = filterCases(ev, remaining, (each) => {
      const found = findMember(ev, each, field.name);
      return found !== MEMBER_NOT_FOUND && assignable(ev, value, typeOfBinding(ev, found)) !== Verdict.No;
    });
    if (kept !== NEVER) remaining = kept;
  }
  return remaining;
}

const waitsForContext = (decl: Decl): boolean =>
  decl.kind === 'method'
    ? decl.file.parametersOf(decl).some(({ flags }) => flags & ParameterFlag.Contextual)
    : needsContext(decl.file, decl.type);

/**
 * In `list({ items: users, render: (user) => ... })` one member tells the type of another. The operands are
 * what is expected of the member without that, the argument, and the literal; the text is the member's name.
 */
export function expectedBeside(ev: Evaluator, file: SourceFile, { args, text }: ExprOf<'operator'>): Type {
  const alone = () => ev.type(file, args[0]!);
  const argument = file.facts.expr(args[1]!) as ExprOf<'argument'>;
  const call = file.facts.expr(argument.call) as ExprOf<'call'>;
  const [pairing] = chooseOverload(ev, file, argument.call).pairings;
  const parameter = pairing?.args[argument.index]?.parameter;
  if (!parameter || pairing.signature.open.length === 0 || call.typeArgs.length > 0) return alone();
  const declared = parameterType(ev, pairing.signature, parameter);
  const memberOf = (type: Type, name: string) => typeOfBinding(ev, findMember(ev, type, name));
  const inference = new Inference(ev, pairing.signature.open);
  const wanted = memberOf(declared, text);
  const literal = ev.type(file, args[2]!);
  if (!inference.wants(wanted) || literal.kind !== 'shape') return alone();

  const siblings = ev.view.children(literal.decl).slice(0, MAX_SIBLINGS);
  const position = siblings.findIndex(({ name }) => name === text);
  siblings.forEach((sibling, index) => {
    if (index === position || (index > position && waitsForContext(sibling))) return;
    const pattern = memberOf(declared, sibling.name);
    if (inference.wants(pattern)) inference.add(pattern, memberOf(literal, sibling.name));
  });
  for (const spread of basesOf(ev, literal)) if (inference.wants(wanted)) inference.add(declared, spread);
  const found = new Map(inference.found());
  // What the others only suggest does not count against a member that is the type parameter itself.
  for (const each of alternatives(expand(ev, wanted)))
    if (each.kind === 'parameter' && inference.wants(each)) found.delete(each.decl);
  const isLambda = siblings[position]?.kind === 'method';
  if (found.size === 0 && !isLambda) return alone();
  return substitute(ev, wanted, typeArguments(ev, file, call, pairing, argument.index, { known: found, isLambda }));
}

/** The list that a rest parameter takes, from the function type that is expected. */
export function expectedRest(ev: Evaluator, expected: Type, from: number): Type {
  const signature = contextualSignature(ev, expected);
  if (!signature) return UNKNOWN;
  const all = parametersOf(signature).map((each) => {
    const type = parameterType(ev, signature, each);
    return each.flags & ParameterFlag.Packed ? ev.types.applied(SPREAD, [type]) : type;
  });
  return ev.types.compound('tuple', all.slice(Math.min(from, all.length - 1)));
}

/** The `this` that a function type declares. */
export function expectedThis(ev: Evaluator, expected: Type): Type {
  const { decl, env = NO_ENV, self } = contextualSignature(ev, expected) ?? {};
  return decl?.name === '' ? substitute(ev, ev.type(decl.file, TsField.self.of(decl)), env, self) : UNKNOWN;
}

function thisMarkedIn(ev: Evaluator, type: Type): Type | undefined {
  const parts = flatMap(casesOf(ev, type), (each) => (each.kind === 'intersection' ? each.parts : each));
  const marker = parts.find((each) => isModelled(each, 'ThisType'));
  return marker && argsOf(marker)[0];
}

/** A call's options often make `this` of themselves, so all of them have a say here. `key` is that of a group among them. */
function thisOfOptions(ev: Evaluator, file: SourceFile, argument: ExprOf<'argument'>, key: string): Type | undefined {
  const [pairing] = chooseOverload(ev, file, argument.call).pairings;
  const parameter = pairing?.args[argument.index]?.parameter;
  if (!parameter) return undefined;
  const markedIn = (type: Type) =>
    (key !== '' && thisMarkedIn(ev, typeOfBinding(ev, findMember(ev, type, key)))) || thisMarkedIn(ev, type);
  const marked = markedIn(parameterType(ev, pairing.signature, parameter));
  return (
    marked && substitute(ev, marked, typeArguments(ev, file, file.facts.expr(argument.call) as ExprOf<'call'>, pairing))
  );
}

/**
 * The `this` of a literal's methods: what a `ThisType` says, or else the literal itself. The operands are its
 * context, the literal, and the argument that it is or is directly in; the text is then its key.
 */
export function receiverIn(ev: Evaluator, file: SourceFile, { args, text }: ExprOf<'operator'>): Type {
  const argument = file.facts.expr(args[2]!);
  const marked = argument.op === 'argument' ? thisOfOptions(ev, file, argument, text) : undefined;
  const parts = marked ? [] : ev.typesOf(file, args.slice(0, 2));
  return marked ?? thisMarkedIn(ev, parts[0]!) ?? ev.types.compound('intersection', parts);
}

/** Whether a type is known through and through, and has nothing of the repository in it. */
const isForeign = shared(
  false,
  (ev: Evaluator, type: Type): boolean =>
    type !== UNKNOWN && !type.isOurs && innerTypes(type).every((each) => isForeign(ev, each)),
);

/** Where the result is expected to be the repository's, inference may only have failed to see what that asks of the argument. */
export const unconstrained = (ev: Evaluator, expected: Type | undefined): Type =>
  !expected || isForeign(ev, expected) ? ev.types.primitive(UNTYPED) : UNKNOWN;
