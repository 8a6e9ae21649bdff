// What a component's template sees in place of a ref, a store or a computed option.
import { typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { parameterAt, resultOf, signaturesOf } from '../../resolve/evaluator/signatures.ts';
import type { Type } from '../../resolve/evaluator/types.ts';
import { findMember } from '../../resolve/kit/members.ts';
import { casesOf } from './unions.ts';

function memberType(ev: Evaluator, type: Type, name: string): Type | undefined {
  const found = findMember(ev, type, name);
  return found.targets.length > 0 ? typeOfBinding(ev, found) : undefined;
}

function firstParameter(ev: Evaluator, type: Type | undefined): Type | undefined {
  const [signature] = type ? signaturesOf(ev, type) : [];
  return signature && parameterAt(ev, signature, 0);
}

/** A model has a member for the purpose. Vue's own declarations brand a ref, and a store is whatever can be subscribed to. */
export function heldValue(ev: Evaluator, type: Type, holder: string): Type {
  const cases = casesOf(ev, type);
  const held = cases.map((each) => {
    if (holder === 'getter') return signaturesOf(ev, each).map((signature) => resultOf(ev, signature))[0];
    if (holder === 'store') return firstParameter(ev, firstParameter(ev, memberType(ev, each, 'subscribe')));
    return memberType(ev, each, '$$held') ?? (memberType(ev, each, '[RefSymbol]') && memberType(ev, each, 'value'));
  });
  return held.some(Boolean) ? ev.types.union(held.map((each, index) => each ?? cases[index]!)) : type;
}
