// A field that holds a descriptor reads as what its `__get__` returns.
import { ParameterFlag } from '../../model/kinds.ts';
import { typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { expand, substitute } from '../../resolve/evaluator/generics.ts';
import { Inference } from '../../resolve/evaluator/inference.ts';
import {
  parameterAt,
  parameterType,
  resultOf,
  signaturesOf,
  type Signature,
} from '../../resolve/evaluator/signatures.ts';
import { NEVER, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import { fit, Fit } from '../../resolve/kit/fit.ts';
import { findMember } from '../../resolve/kit/members.ts';

/** The result of a method that was read from `receiver`, for arguments of these types. */
export function resultFor(ev: Evaluator, signature: Signature, receiver: Type, args: readonly Type[]): Type {
  const result = resultOf(ev, signature);
  if (signature.open.length === 0) return result;
  const inference = new Inference(ev, signature.open);
  const [first] = signature.decl!.file.parametersOf(signature.decl!);
  if (first && first.flags & ParameterFlag.Receiver) inference.add(parameterType(ev, signature, first), receiver);
  args.forEach((each, index) => inference.add(parameterAt(ev, signature, index), each));
  return substitute(ev, result, inference.complete('constraint', signature.env));
}

/** `owner` is the instance or the class object that the field is read from. */
export function described(ev: Evaluator, type: Type, owner: DeclaredType): Type {
  const plain = expand(ev, type);
  if (plain.kind !== 'named' || plain.decl.file.isModel) return type;
  const getter = findMember(ev, plain, '__get__');
  const signatures = getter.targets.length > 0 ? signaturesOf(ev, typeOfBinding(ev, getter)) : [];
  const instance = owner.kind === 'static' ? NEVER : owner;
  const applies = (each: Signature) => {
    const wanted = parameterAt(ev, each, 0);
    if (parameterAt(ev, each, 1) === NEVER) return false;
    return instance === NEVER ? wanted === NEVER : wanted !== NEVER && fit(ev, instance, wanted) !== Fit.None;
  };
  const signature = (signatures.length > 1 && signatures.find(applies)) || signatures.at(-1);
  const args = [instance, ev.types.declared('static', owner.decl, owner.args)];
  return signature ? resultFor(ev, signature, plain, args) : type;
}
