// Where calls and inference in Rust differ from the shared ones.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import type { ExprOf, ExprId } from '../../model/expr.ts';
import { CONSTRUCTOR, EQUALS, SLICE } from '../../../workers/languages/rust/terms.ts';
import { needsContext } from '../../resolve/evaluator/arguments.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { Fit } from '../../resolve/kit/fit.ts';
import type { Inference } from '../../resolve/evaluator/inference.ts';
import { plainSignatures, signatureOf, type Signature } from '../../resolve/evaluator/signatures.ts';
import { innerTypes, isModelled, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { callResult } from '../../resolve/evaluator/calls.ts';
import { headOf, isApplied, isForeign, isOutside, isTrait, mayBeSame, merge, plain, PROJECTION } from './forms.ts';
import { boundsOf, derefChain, project, RESULT } from './impls.ts';
import { opaque } from './library.ts';

type Call = ExprOf<'call'>;

const TAKES_TYPE_PARAMETERS = /^(block|interface|struct|enum-member)$/;

/** A call through a path, such as `Vec::new()` or `Some(x)`, infers the parameters of the type too. */
function functionSignature(ev: Evaluator, type: Type & { kind: 'function' }): Signature {
  const signature = signatureOf(ev, type);
  const { decl, self } = type;
  if (self || decl.name === '' || !TAKES_TYPE_PARAMETERS.test(decl.parent!.kind)) return signature;
  const outer = decl.parent!.generics.filter((each) => signature.env.get(each) === ev.types.parameter(each));
  // Explicit type arguments are for the function's own parameters, so those come first.
  return { ...signature, open: [...signature.open, ...outer] };
}

const isFunction = (type: Type): type is Type & { kind: 'function' } => type.kind === 'function';

export function signatures(ev: Evaluator, callee: Type, call: Call): readonly Signature[] {
  if (callee.kind === 'overloads') return plainSignatures(ev, callee, call);
  if (isFunction(callee)) return [functionSignature(ev, callee)];
  const chain = derefChain(ev, callee);
  const [type] = chain;
  const builder: Decl | undefined = type?.kind === 'named' ? ev.view.child(type.decl, CONSTRUCTOR)[0] : undefined;
  const candidates = builder
    ? [ev.types.declared('function', builder, innerTypes(type!))]
    : flatMap(chain, (each) => [each, ...boundsOf(ev, each)]);
  return candidates
    .filter(isFunction)
    .slice(0, 1)
    .map((each) => functionSignature(ev, each));
}

/** The type that `collect` makes, with the items put in. */
function collected(ev: Evaluator, start: Type, items: Type): Type {
  const [target, item] = [plain(ev, start), plain(ev, items)];
  if (target.kind !== 'named' || !target.decl.file.isModel || target.args.length === 0) return target;
  const isFallible = (isModelled(target, 'Result') || isModelled(target, 'Option')) && headOf(item) === target.decl;
  const [value = UNKNOWN, ...rest] = innerTypes(item);
  let args = target.args.length === 2 && item.kind === 'tuple' ? item.parts : [item];
  if (isFallible) args = [ev.memo.nested(() => collected(ev, target.args[0]!, value)), ...rest];
  else if (isModelled(target, 'Result') || isModelled(target, 'Option')) return target;
  return merge(ev, target, ev.types.declared('named', target.decl, args));
}

export function result(ev: Evaluator, file: SourceFile, id: ExprId, call: Call): Type {
  const callee = ev.type(file, call.callee);
  if (isOutside(callee)) {
    // It may hand back whatever it is given.
    const given = [...call.typeArgs, ...call.args];
    if (!given.every((each) => isForeign(ev, ev.type(file, each)))) return UNKNOWN;
    return callee.kind === 'external' ? ev.types.external(callee.package, RESULT) : opaque(ev);
  }
  if (callee.kind !== 'function' || !callee.self || !callee.decl.file.isModel || callee.decl.name !== 'collect')
    return callResult(ev, file, id, call);
  const items = ev.types.applied(`${PROJECTION}Item`, [callee.self]);
  return collected(ev, ev.type(file, call.typeArgs[0] ?? call.expected), items);
}

/** The name of a unit struct is a value of it. */
export const earlyType = (ev: Evaluator, file: SourceFile, id: ExprId): Type | undefined =>
  needsContext(file, id) ? undefined : plain(ev, ev.type(file, id));

export function fit(ev: Evaluator, argument: Type, parameter: Type): number {
  if (!mayBeSame(ev, argument, parameter)) return isTrait(parameter) ? Fit.Unknown : Fit.None;
  return headOf(argument) !== undefined && headOf(argument) === headOf(parameter) ? Fit.Exact : Fit.Unknown;
}

export function infer(inference: Inference, pattern: Type, given: Type): void {
  const { ev } = inference;
  if (pattern.kind === 'parameter') {
    // A bound such as `F: Fn(A) -> B` decides its own parameters from the same argument.
    inference.match(declaredType(ev, pattern.decl), given);
    return inference.step(pattern, given);
  }
  if (pattern.kind === 'intersection' || pattern.kind === 'function') return inference.step(pattern, given);
  if (isApplied(pattern, PROJECTION)) return;
  if (isApplied(pattern, EQUALS)) {
    const name = pattern.name.slice(EQUALS.length);
    return inference.match(pattern.args[0]!, project(ev, given, name) ?? ev.types.applied(PROJECTION + name, [given]));
  }
  // An argument is dereferenced until it fits, as a `&Vec<T>` is for a `&[T]`.
  const wanted = plain(ev, pattern);
  if (wanted !== pattern) return inference.match(wanted, given);
  const isHead = (type: Type) => headOf(type) === headOf(wanted);
  const start = plain(ev, given);
  const actual = isHead(start)
    ? start
    : isTrait(wanted)
      ? boundsOf(ev, start).find(isHead)
      : isApplied(wanted, SLICE) || wanted.kind === 'named'
        ? derefChain(ev, start).find(isHead)
        : undefined;
  innerTypes(wanted).forEach((part, index) => inference.match(part, (actual && innerTypes(actual)[index]) ?? UNKNOWN));
}
