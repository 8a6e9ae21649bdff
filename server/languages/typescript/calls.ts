// What calling means in TypeScript, beyond the shared behaviour.
import type { SourceFile, Decl } from '../../graph/source-file.ts';
import { NO_EXPR, type ExprId, type ExprOf } from '../../model/expr.ts';
import { CallFlag } from '../../model/kinds.ts';
import { TsField, TsFlag } from '../../../workers/languages/typescript/terms.ts';
import { NO_ENV, type Env } from '../../resolve/evaluator/binding.ts';
import { callResult } from '../../resolve/evaluator/calls.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent, defaultOf, envOf, substitute } from '../../resolve/evaluator/generics.ts';
import {
  contextualSignature,
  parameterAt,
  PLAIN_CALL,
  plainSignatures,
  resultOf,
  signatureOf,
  signaturesOf,
  type Signature,
} from '../../resolve/evaluator/signatures.ts';
import { isModelled, isPrimitive, UNKNOWN, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import { ancestorsOf } from '../../resolve/kit/members.ts';
import { isPredicate } from './assignable.ts';
import { instanceOfComponent, isComponent } from './components.ts';
import { rpcResult } from './rpc.ts';
import { standardDecl } from './standard.ts';
import { UNTYPED } from './unions.ts';

type Call = ExprOf<'call'>;

export const NEW_CALL: Call = { ...PLAIN_CALL, flags: CallFlag.New };

/** The type that a function has to its users, if its variable is annotated. */
export function annotationOf(ev: Evaluator, type: Type): Type | undefined {
  if (type.kind !== 'function' || !(type.decl.flags & TsFlag.Annotated)) return undefined;
  return substitute(ev, ev.type(type.decl.file, TsField.annotation.of(type.decl)), envOf(type), type.self);
}

/** `new F()` for a function that is used as a class. */
function constructorFunction(ev: Evaluator, callee: DeclaredType): Signature {
  return { ...signatureOf(ev, callee), result: ev.types.declared('named', callee.decl, callee.args) };
}

/** An interface may extend a function type, as Angular's signals do. */
function inheritedSignatures(ev: Evaluator, type: Type): Signature[] {
  if (type.kind !== 'named' || type.decl.kind !== 'interface' || type.decl.bases.length === 0) return [];
  return ancestorsOf(ev, type).flatMap((each) => (each.kind === 'function' ? signatureOf(ev, each) : []));
}

export function signatures(ev: Evaluator, callee: Type, call: Call): readonly Signature[] {
  if (callee.kind === 'external' || isPrimitive(callee, UNTYPED)) {
    // With no type arguments, nothing ties the keys of a literal passed to a package to the repository's types.
    const decl =
      (callee.kind !== 'external' || (call !== PLAIN_CALL && call.typeArgs.length === 0)) &&
      standardDecl(ev, 'acceptAnything');
    return decl ? [{ decl, env: NO_ENV, self: undefined, open: [] }] : [];
  }
  if (callee.kind !== 'function') {
    const own = plainSignatures(ev, callee, call);
    return own.length > 0 || call.flags & CallFlag.New ? own : inheritedSignatures(ev, callee);
  }
  if (call.flags & CallFlag.New && isComponent(callee.decl))
    return [{ ...signatureOf(ev, callee), result: instanceOfComponent(ev, callee.decl) }];
  const annotation = annotationOf(ev, callee);
  const declared = annotation ? signaturesOf(ev, annotation, call) : [];
  if (declared.length > 0 && annotation?.kind !== 'external') return declared;
  return call.flags & CallFlag.New && callee.decl.kind === 'function' && callee.decl.key !== ''
    ? [constructorFunction(ev, callee)]
    : [signatureOf(ev, callee)];
}

/** Once a call writes a type argument, those that it leaves out take their defaults. */
export function givenOrDefault(ev: Evaluator, { open, env }: Signature, written: readonly Type[]): Env {
  const given = new Map<Decl, Type>();
  for (const [index, each] of open.entries()) {
    const type = written[index] ?? defaultOf(ev, each, new Map([...env, ...given]));
    if (type) given.set(each, type);
  }
  return given;
}

/** A function that stands for several overloads must take what any of them does. */
export function lambdaParameter(ev: Evaluator, expected: readonly Signature[], index: number): Type {
  const [first = UNKNOWN, ...others] = expected.map((signature) => parameterAt(ev, signature, index));
  const known = first === UNKNOWN ? [] : others.filter((each) => each !== UNKNOWN);
  return known.length > 0 ? ev.types.union([first, ...known]) : first;
}

/** `f.bind(...)`, `f.call(...)` and `f.apply(...)`. */
function reflectedResult(ev: Evaluator, file: SourceFile, call: Call): Type | undefined {
  const callee = file.facts.expr(call.callee);
  if (callee.op !== 'member' || !/^(bind|call|apply)$/.test(callee.name)) return undefined;
  const receiver = ev.type(file, callee.of);
  const signature = ev.bind(file, call.callee).targets.length === 0 && signaturesOf(ev, receiver)[0];
  if (!signature) return undefined;
  if (callee.name === 'bind') return call.args.length <= 1 ? receiver : UNKNOWN;
  return substitute(ev, resultOf(ev, signature), new Map(signature.open.map((each) => [each, UNKNOWN])));
}

/** Whether a value could carry a type of the repository into a package, and so back out of it. */
function isForeign(ev: Evaluator, file: SourceFile, id: ExprId): boolean {
  const { op } = file.facts.expr(id);
  if (op === 'primitive' || op === 'declaration') return op === 'primitive';
  const type = apparent(ev, ev.type(file, id));
  return type.kind === 'external' || type.kind === 'primitive' || isModelled(type, 'Host');
}

/** The calls of a test runner that hand the repository's values back: `it.each(rows)`, `vi.mocked(api)`. */
function handsBack(file: SourceFile, call: Call): boolean {
  const callee = file.facts.expr(call.callee);
  return callee.op === 'member' && /^(each|mocked|(require|import)Actual)$/.test(callee.name);
}

/** Inference cannot carry a generic function's type parameters through a wrapper, so one that keeps the signature gives back the function. */
function wrappedGeneric(ev: Evaluator, file: SourceFile, callee: Type, call: Call): Type | undefined {
  const argument = file.facts.expr(call.args[0] ?? NO_EXPR);
  if (callee.kind !== 'function' || argument.op !== 'declaration' || file.decls[argument.decl]!.typeParams.length === 0)
    return undefined;
  const wrapper = signatureOf(ev, callee);
  const [taken, given] = [parameterAt(ev, wrapper, 0), resultOf(ev, wrapper)].map((each) =>
    contextualSignature(ev, each),
  );
  const isKept =
    taken && given && resultOf(ev, taken).kind === 'parameter' && resultOf(ev, taken) === resultOf(ev, given);
  return isKept ? ev.type(file, call.args[0]!) : undefined;
}

export function resultOfCall(ev: Evaluator, file: SourceFile, id: ExprId, call: Call): Type {
  const made = rpcResult(ev, file, call);
  if (made) return made;
  const callee = apparent(ev, ev.type(file, call.callee));
  if (callee.kind === 'external') {
    const isClosed =
      callee.name === 'expect' || (call.typeArgs.length === 0 && call.args.every((arg) => isForeign(ev, file, arg)));
    // A package's own name would make its members look like exports.
    return isClosed ? ev.types.external(callee.package, callee.name || 'default') : UNKNOWN;
  }
  if (isModelled(callee, 'Host') && (!call.typeArgs.every((arg) => isForeign(ev, file, arg)) || handsBack(file, call)))
    return UNKNOWN;
  const result =
    reflectedResult(ev, file, call) ?? wrappedGeneric(ev, file, callee, call) ?? callResult(ev, file, id, call);
  return isPredicate(result) ? ev.types.primitive('boolean') : result;
}
