// What is Python's own about calls: callable objects, protocols as parameters, and when arity can be judged.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { words } from '../../model/collections.ts';
import { NO_EXPR, type ExprId, type ExprOf } from '../../model/expr.ts';
import { DeclFlag, isCallableKind, ParameterFlag } from '../../model/kinds.ts';
import { Form, isCapitalized, PyField, PyFlag } from '../../../workers/languages/python/terms.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { fit as sharedFit, Fit } from '../../resolve/kit/fit.ts';
import type { Inference } from '../../resolve/evaluator/inference.ts';
import { matchMembers, typeOfMember } from '../../resolve/kit/members.ts';
import {
  parameterType,
  PLAIN_CALL,
  plainSignatures,
  resultOf,
  signaturesOf,
  type Signature,
} from '../../resolve/evaluator/signatures.ts';
import { argsOf, isModelled, NEVER, UNKNOWN, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import { callResult, chooseOverload } from '../../resolve/evaluator/calls.ts';
import { asStandard, boxed, casesOf, classObjects, instanceOf, resolutionOrder } from './classes.ts';
import { isDependency } from './installed.ts';
import { entered, iterated } from './protocols.ts';
import { relationField } from './queries.ts';
import { contentOf, isOpaque } from './standard.ts';
import { isPack } from './variadics.ts';

type Call = ExprOf<'call'>;

/** Standard classes that a value is an instance of only by inheriting from them. */
const NOMINAL = words('str bytes bool int slice list dict set tuple');

/** An `__init__` that annotates `self` says which type arguments the instance gets. */
function specialized(ev: Evaluator, signature: Signature): Signature {
  const { decl, result: made } = signature;
  const receiver = decl?.file.parametersOf(decl)[0];
  if (!receiver?.type || !(receiver.flags & ParameterFlag.Receiver) || made?.kind !== 'named') return signature;
  const written = made.args.length > 0 ? parameterType(ev, signature, receiver) : UNKNOWN;
  return written.kind === 'named' && written.decl === made.decl
    ? { ...signature, self: UNKNOWN, result: written }
    : signature;
}

export function signatures(ev: Evaluator, callee: Type, call: Call): readonly Signature[] {
  if (callee.kind === 'applied')
    return callee.name === Form.ClassOf ? signaturesOf(ev, classObjects(ev, callee.args[0]!), call) : [];
  if (callee.kind !== 'named') {
    const all = plainSignatures(ev, callee, call, '__init__');
    return callee.kind === 'static' ? all.map((each) => specialized(ev, each)) : all;
  }
  // With a `result`, a call has an edge to the method, as it has to a constructor.
  const methods = signaturesOf(ev, typeOfMember(ev, callee, '__call__'), call);
  return call === PLAIN_CALL ? methods : methods.map((each) => ({ ...each, result: resultOf(ev, each) }));
}

/** What a call gives by the annotations of a package's decorator, which may have made it return something else. */
function decoratedResult(ev: Evaluator, callee: Type): Type | undefined {
  if (callee.kind !== 'function') return undefined;
  const { decl } = callee;
  if (!decl.file.isOurs || !(decl.flags & PyFlag.Decorated) || decl.generics.length > 0) return undefined;
  const id = PyField.decorated.of(decl);
  const outermost = decl.file.facts.op(id) === 'call' ? chooseOverload(ev, decl.file, id).pairings[0] : undefined;
  if (!outermost?.signature.decl || !isDependency(outermost.signature.decl)) return undefined;
  const [only, other] = signaturesOf(ev, ev.type(decl.file, id));
  const type = only && !other && only.decl !== decl ? resultOf(ev, only) : UNKNOWN;
  return type.kind === 'named' && type.args.some((each) => each !== UNKNOWN) && !type.generic ? type : undefined;
}

/** A library's class gives an instance of itself, and `type[T]` gives a `T`. */
export function result(ev: Evaluator, file: SourceFile, id: ExprId, call: Call): Type {
  const callee = ev.type(file, call.callee);
  if (callee.kind === 'applied' && callee.name === Form.ClassOf) return callee.args[0]!;
  if (callee.kind === 'external') return isCapitalized(callee.name) ? callee : UNKNOWN;
  const written = file.facts.expr(call.callee);
  const name = written.op === 'name' || written.op === 'member' ? written.name : '';
  if (isOpaque(callee)) return isCapitalized(name) ? callee : contentOf(callee);
  if (name === '__new__' && call.args.length > 0) return instanceOf(ev, ev.type(file, call.args[0]!));
  const first = () => ev.type(file, call.args[0] ?? NO_EXPR);
  return relationField(ev, callee, first) ?? decoratedResult(ev, callee) ?? callResult(ev, file, id, call);
}

const isClassOf = (type: Type): boolean => type.kind === 'applied' && type.name === Form.ClassOf;

/** Whether its values are surely no classes. Those of a metaclass are, and `type` is not modelled. */
const isInstance = (ev: Evaluator, type: DeclaredType): boolean =>
  !type.decl.file.isModel &&
  resolutionOrder(ev, type).every((each) => each.kind === 'named' || (isOpaque(each) && each.value !== 'type'));

export function fit(ev: Evaluator, argument: Type, parameter: Type): number | undefined {
  if (argument === NEVER || isOpaque(argument) || isOpaque(parameter)) return Fit.Unknown;
  if (parameter.kind === 'primitive' && argument.kind === 'named')
    return boxed(ev, parameter) === argument ? Fit.Unknown : Fit.None;
  if (isClassOf(parameter) && argument.kind === 'named') return isInstance(ev, argument) ? Fit.None : undefined;
  if (parameter.kind !== 'named') return undefined;
  const { file, name, flags } = parameter.decl;
  if (file.isModel ? !NOMINAL.has(name) : flags & PyFlag.Protocol) return Fit.Unknown;
  if (file.isModel && argument.kind === 'function') return Fit.None;
  const plain = boxed(ev, argument);
  return plain === argument ? undefined : sharedFit(ev, plain, parameter);
}

export function infer(inference: Inference, pattern: Type, actual: Type): void {
  const { ev } = inference;
  const matchFirst = (type: Type) => inference.match(argsOf(pattern)[0]!, type);
  // A class method's receiver is given as the instance.
  if (pattern.kind === 'applied' && pattern.name === Form.ClassOf)
    return actual.kind === 'primitive'
      ? undefined
      : matchFirst(actual.kind === 'named' ? actual : instanceOf(ev, actual));
  if (pattern.kind === 'union' && pattern.parts.some(isClassOf) && actual.kind !== 'union') {
    // In `type[T] | Column[T]`, a class is for the first and an instance for the others.
    const isClass = actual.kind === 'static' || isClassOf(actual);
    const parts = pattern.parts.filter((part) => isClassOf(part) === isClass);
    if (parts.length < pattern.parts.length) return inference.match(ev.types.union(parts), actual);
  }
  if (isPack(pattern) && !isPack(actual)) return matchFirst(actual);
  if (isModelled(pattern, 'Iterable')) return matchFirst(iterated(ev, actual));
  if (isModelled(pattern, 'AsyncIterable')) return matchFirst(iterated(ev, actual, true));
  if (isModelled(pattern, 'ContextManager')) return matchFirst(entered(ev, actual, false));
  if (isModelled(pattern, 'Sequence') && actual.kind === 'tuple') return matchFirst(iterated(ev, actual));
  const isProtocol = pattern.kind === 'named' && pattern.decl.flags & PyFlag.Protocol;
  inference.step(pattern, actual, isProtocol ? matchMembers : undefined);
}

/** Only a function or a class that is called by its own name, and that nothing may have replaced, is judged. */
export function checksArity(ev: Evaluator, file: SourceFile, callee: Decl, call: Call): boolean {
  if (callee.flags & PyFlag.Decorated || isDependency(callee)) return false;
  const { targets } = ev.bind(file, call.callee);
  if (!targets.every(({ decl }) => isCallableKind(decl.kind) || decl.kind === 'class')) return false;
  // A function that a class imports becomes a method, with no parameter marked as its receiver.
  if (callee.kind === 'function' && targets.some(({ receiver }) => receiver)) return false;
  if (callee.kind !== 'constructor') return true;
  // A keyword that names no field is a fault of its own site.
  const isStray = (id: ExprId) => {
    const argument = file.facts.expr(id);
    return argument.op === 'named' && !callee.file.parametersOf(callee).some(({ name }) => name === argument.name);
  };
  if (callee.flags & DeclFlag.Local && call.args.some(isStray)) return false;
  // A library's base class may come first with a constructor of its own, and an enum is called to look a value up.
  return casesOf(ev, instanceOf(ev, ev.type(file, call.callee))).every((instance) => {
    if (instance.kind !== 'named') return true;
    const order = resolutionOrder(ev, instance);
    const first = order.find((each) => each.kind !== 'named' || each.decl === callee.parent);
    return first?.kind === 'named' && !asStandard(ev, instance, 'Enum');
  });
}
