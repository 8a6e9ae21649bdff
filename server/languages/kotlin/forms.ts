// The forms that a Kotlin type takes here. They are Java's, with function types and objects on top.
import type { Decl } from '../../graph/source-file.ts';
import { NO_EXPR } from '../../model/expr.ts';
import { ParameterFlag } from '../../model/kinds.ts';
import { ARRAY, Published } from '../../../workers/languages/java/terms.ts';
import { KotlinField, KotlinFlag, MODEL_PREFIX, STAR } from '../../../workers/languages/kotlin/terms.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { applyArguments, envOf, expand, instanceWith, selfType, substitute } from '../../resolve/evaluator/generics.ts';
import { Inference } from '../../resolve/evaluator/inference.ts';
import { parameterType, resultOf } from '../../resolve/evaluator/signatures.ts';
import {
  declaresAlias,
  isPrimitive,
  NEVER,
  UNKNOWN,
  type DeclaredType,
  type Type,
} from '../../resolve/evaluator/types.ts';
import { commonType } from '../java/conversions.ts';
import { asInstanceOf, boxed, langType, unboxed, upperBound } from '../java/forms.ts';
import { functionalMethod } from '../java/functions.ts';
import { packageOf, publishers } from '../java/packages.ts';

export const isKotlin = ({ file }: Decl): boolean => file.language === 'kotlin';

export const isExtension = (decl: Decl): boolean =>
  decl.params.length > 0 && (decl.file.parametersOf(decl)[0]!.flags & ParameterFlag.Receiver) !== 0;

/** The name of a class of Kotlin's own model; '' for any other type. */
export const modelName = (type: Type): string =>
  (type.kind === 'named' || type.kind === 'static') && type.decl.file.isModel && isKotlin(type.decl)
    ? type.decl.name
    : '';

export const modelType = (ev: Evaluator, name: string, args: readonly Type[], inPackage = 'kotlin'): Type =>
  instanceWith(ev, publishers(ev, Published.type(`${MODEL_PREFIX}${inPackage}.${name}`))[0], args);

/** A value's type with each `*` as the bound of its parameter, which is what can be read from it. */
export function projected(ev: Evaluator, type: Type): Type {
  if (type.kind !== 'named' || !type.args.some((each) => isPrimitive(each, STAR))) return type;
  const args = type.args.map((arg, at) => {
    const parameter = type.decl.generics[at]!;
    return isPrimitive(arg, STAR) && parameter.type !== NO_EXPR
      ? substitute(ev, declaredType(ev, parameter), envOf(type))
      : arg;
  });
  return ev.types.declared('named', type.decl, args);
}

/** A type as written, with no alias left at its top. A number that cannot be null is a primitive, as on the JVM. */
export function writtenType(ev: Evaluator, named: Type, written: readonly Type[], isNullable: boolean): Type {
  if (named.kind !== 'named') return named;
  const name = modelName(named);
  if (name === 'Unit' || name === 'Nothing')
    return name === 'Unit' ? ev.types.primitive('void') : isNullable ? ev.types.primitive('null') : NEVER;
  if (name === 'Array') return ev.types.applied(ARRAY, [written[0] ?? UNKNOWN]);
  const type = expand(ev, written.length > 0 ? applyArguments(ev, named, written) : named);
  if (isNullable) return boxed(ev, type);
  return name !== '' && unboxed(type) ? ev.types.primitive(unboxed(type)!) : type;
}

/** The class that a qualifier names, through an alias. */
export function qualifierOf(ev: Evaluator, type: DeclaredType): Type {
  if (!declaresAlias(type.decl)) return type;
  const target = boxed(ev, expand(ev, ev.types.declared('named', type.decl, type.args)));
  return target.kind === 'named' ? ev.types.declared('static', target.decl, target.args) : target;
}

export function companionOf(ev: Evaluator, decl: Decl): Type | undefined {
  const id = isKotlin(decl) ? KotlinField.companion.of(decl) : NO_EXPR;
  return id === NO_EXPR || decl.kind === 'type' ? undefined : ev.type(decl.file, id);
}

/** The name of an object is its value, and that of a class is its companion. */
export function valueOf(ev: Evaluator, written: Type): Type {
  const type = written.kind === 'static' ? qualifierOf(ev, written) : written;
  if (type.kind !== 'static') return type;
  if (modelName(type) === 'Unit') return ev.types.primitive('void');
  return isKotlin(type.decl) && type.decl.flags & KotlinFlag.Singleton
    ? selfType(ev, type.decl)
    : (companionOf(ev, type.decl) ?? UNKNOWN);
}

/** The class whose members a value has. */
export function classOf(ev: Evaluator, value: Type): Type {
  const type = boxed(ev, upperBound(ev, valueOf(ev, value)));
  if (type.kind === 'function') return functionType(ev, shapeOfFunction(ev, type));
  return isPrimitive(type, STAR, 'void', 'null') ? langType(ev, 'Object') : projected(ev, type);
}

/** How a function is called. */
export interface Shape {
  receiver?: Type;
  parameters: readonly Type[];
  result: Type;
}

export function functionType(ev: Evaluator, { receiver, parameters, result }: Shape): Type {
  const name = `${receiver ? 'Extension' : 'Function'}${parameters.length}`;
  return modelType(ev, name, [...(receiver ? [receiver] : []), ...parameters, result]);
}

/** Of a lambda, only the parameters whose types are written are known. */
export function shapeOfFunction(ev: Evaluator, { decl }: DeclaredType, result = declaredType(ev, decl)): Shape {
  const written = decl.file.parametersOf(decl).filter(({ flags }) => !(flags & ParameterFlag.Optional));
  const parameters = written.map(({ type, flags }) =>
    flags & ParameterFlag.Contextual ? UNKNOWN : ev.type(decl.file, type),
  );
  return { parameters, result };
}

export const isFunctionType = (type: Type): type is DeclaredType & { decl: { file: { isModel: true } } } =>
  /^(Function|Extension)\d/.test(modelName(type));

/** Of a function type, or of an interface that a lambda can implement. */
export function shapeOf(ev: Evaluator, type: Type): Shape | undefined {
  if (type.kind === 'union') {
    const [first, ...others] = type.parts.map((part) => shapeOf(ev, part));
    const agreed = (pick: (shape: Shape) => Type | undefined) =>
      others.every((each) => each && pick(each) === pick(first!)) ? pick(first!) : UNKNOWN;
    return (
      first && {
        receiver: agreed((each) => each.receiver),
        parameters: first.parameters.map((_, at) => agreed((each) => each.parameters[at])!),
        result: agreed((each) => each.result)!,
      }
    );
  }
  if (type.kind !== 'named') return undefined;
  if (isFunctionType(type)) {
    const hasReceiver = type.decl.name.startsWith('E');
    return {
      receiver: hasReceiver ? type.args[0] : undefined,
      parameters: type.args.slice(Number(hasReceiver), -1),
      result: type.args.at(-1)!,
    };
  }
  // A compiled function type does not say whether its first parameter is a receiver.
  const [method] = packageOf(type.decl.file) === 'kotlin.jvm.functions' ? [] : functionalMethod(ev, type);
  if (!method) return undefined;
  const types = method.decl!.file.parametersOf(method.decl!).map((each) => parameterType(ev, method, each));
  const receiver = isExtension(method.decl!) ? types.shift() : undefined;
  return { receiver, parameters: types, result: resultOf(ev, method) };
}

/** With the receiver as the first. */
export const allParameters = ({ receiver, parameters }: Shape): readonly Type[] =>
  receiver ? [receiver, ...parameters] : parameters;

/** An unknown branch is left out: what all the branches have, the known ones have too. */
export function common(ev: Evaluator, a: Type, b: Type): Type {
  const isEmpty = (type: Type) => type === UNKNOWN || type === NEVER || isPrimitive(type, 'null', STAR);
  if (a === b || isEmpty(b)) return a === NEVER || (b === UNKNOWN && isEmpty(a)) ? b : a;
  if (isEmpty(a)) return b;
  if (a.kind === 'function' || b.kind === 'function') return a.kind === 'function' ? b : a;
  const [x, y] = [valueOf(ev, a), valueOf(ev, b)];
  if (isPrimitive(x, 'void') || isPrimitive(y, 'void')) return ev.types.primitive('void');
  const found = commonType(ev, upperBound(ev, x), upperBound(ev, y));
  const other = found.kind === 'named' && found.args.length > 0 ? asInstanceOf(ev, y, found.decl) : undefined;
  if (!other || found.kind !== 'named' || other === found) return found;
  // A type may be its own argument, as in `Comparable<T>`.
  const merge = (arg: Type, at: number) =>
    arg === x
      ? UNKNOWN
      : ev.memo.nested(() =>
          (arg.generic || (arg.kind === 'named' && arg.args.length > 0)) && arg !== UNKNOWN
            ? arg
            : common(ev, arg, other.args[at]!),
        );
  return ev.types.declared('named', found.decl, found.args.map(merge));
}

/** A value after a smart cast. `is Success` takes its arguments from the `Result<T>` that was tested. */
export function narrowed(ev: Evaluator, value: Type, cast: Type): Type {
  const [was, is] = [valueOf(ev, value), valueOf(ev, cast)];
  if (is.kind === 'function' || is === NEVER || isPrimitive(is, 'null')) return was;
  if (is.kind !== 'named')
    return was === is ? was : ev.types.compound('intersection', [classOf(ev, is), classOf(ev, was)]);
  const known = classOf(ev, was);
  if (asInstanceOf(ev, known, is.decl)) return was;
  const own = selfType(ev, is.decl);
  const base = known.kind === 'named' ? asInstanceOf(ev, own, known.decl) : undefined;
  if (!base) return known === langType(ev, 'Object') ? is : ev.types.compound('intersection', [is, known]);
  const inference = new Inference(ev, is.decl.generics);
  inference.add(base, known);
  const found = inference.found();
  const isLeftOut = (arg: Type, at: number) => arg === own.args[at] || arg === UNKNOWN || isPrimitive(arg, STAR);
  return ev.types.declared(
    'named',
    is.decl,
    is.args.map((arg, at) => (isLeftOut(arg, at) && found.get(is.decl.generics[at]!)) || arg),
  );
}
