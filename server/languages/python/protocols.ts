// What iteration, `with`, `await`, subscripts and arithmetic give, through the special methods behind them.
import { DeclFlag } from '../../model/kinds.ts';
import { LOCAL, withTargets, type Binding, type Target } from '../../resolve/evaluator/binding.ts';
import { typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { fit, Fit } from '../../resolve/kit/fit.ts';
import { applyArguments } from '../../resolve/evaluator/generics.ts';
import { ancestorsOf, findMember } from '../../resolve/kit/members.ts';
import { parameterAt, parameterType, signaturesOf } from '../../resolve/evaluator/signatures.ts';
import { alternatives, NEVER, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { asStandard, casesOf, instanceOf, mapCases } from './classes.ts';
import { resultFor } from './descriptors.ts';
import { contentOf, isOpaque, standard } from './standard.ts';

/** The result of a special method; undefined if the type has none. */
function invoke(ev: Evaluator, type: Type, name: string, argument: Type = UNKNOWN): Type | undefined {
  const method = type.kind === 'static' ? undefined : findMember(ev, type, name);
  const signatures = method?.targets.length ? signaturesOf(ev, typeOfBinding(ev, method)) : [];
  const fitting = signatures.find((each) => fit(ev, argument, parameterAt(ev, each, 0)) !== Fit.None);
  const signature = fitting ?? signatures[0];
  return signature && resultFor(ev, signature, type, [argument]);
}

/** The repository's own methods of these names that a value has. */
export function specialMethods(ev: Evaluator, type: Type, names: readonly string[]): Binding {
  const targets: Target[] = [];
  for (const part of casesOf(ev, type)) {
    if (part.kind !== 'named' || !part.decl.file.isOurs) continue;
    for (const choices of names) {
      const found = choices.split('|').map((name) => findMember(ev, part, name).targets);
      targets.push(...(found.find((each) => each[0]?.decl.file.isOurs) ?? []));
    }
  }
  return withTargets(LOCAL, targets);
}

export function awaited(ev: Evaluator, type: Type): Type {
  return mapCases(ev, type, (part) => {
    // The stubs of `grpc.aio` are the same classes, and their replies are awaited.
    if (part.kind === 'named' && part.decl.file.origin === 'derived') return part;
    const result = asStandard(ev, part, 'Awaitable')?.args[0];
    return result ?? asStandard(ev, invoke(ev, part, '__await__') ?? UNKNOWN, 'Generator')?.args[2] ?? UNKNOWN;
  });
}

/** The types of the fields of a dataclass or a named tuple, in order. */
export function fieldTypes(ev: Evaluator, type: Type): Type[] | undefined {
  if (type.kind !== 'named') return undefined;
  const constructor = findMember(ev, type, '__init__');
  if (!((constructor.targets[0]?.decl.flags ?? 0) & DeclFlag.Local)) return undefined;
  const [signature] = signaturesOf(ev, typeOfBinding(ev, constructor));
  return signature?.decl!.file.parametersOf(signature.decl!).map((each) => parameterType(ev, signature, each));
}

function positionsOf(ev: Evaluator, type: Type): readonly Type[] | undefined {
  if (type.kind === 'tuple') return type.parts;
  if (asStandard(ev, type, 'NamedTuple')) return fieldTypes(ev, type);
  const base = asStandard(ev, type, 'tuple') && ancestorsOf(ev, type).find(({ kind }) => kind === 'tuple');
  return base?.kind === 'tuple' ? base.parts : undefined;
}

export function iterated(ev: Evaluator, type: Type, isAsync = false): Type {
  return mapCases(ev, type, (part) => {
    const positions = positionsOf(ev, part);
    if (positions) return ev.types.union(positions);
    if (part.kind === 'static') return asStandard(ev, instanceOf(ev, part), 'Enum') ? instanceOf(ev, part) : UNKNOWN;
    const iterator = invoke(ev, part, isAsync ? '__aiter__' : '__iter__');
    if (!iterator) return invoke(ev, part, '__getitem__') ?? contentOf(part);
    return mapCases(ev, iterator, (each) => {
      if (isAsync) return awaited(ev, invoke(ev, each, '__anext__') ?? UNKNOWN);
      // `__iter__` is often annotated as an `Iterable`.
      return invoke(ev, each, '__next__') ?? asStandard(ev, each, 'Iterable')?.args[0] ?? UNKNOWN;
    });
  });
}

export const unpacked = (ev: Evaluator, type: Type, position: number): Type =>
  mapCases(ev, type, (part) => positionsOf(ev, part)?.at(position) ?? iterated(ev, part));

/** A context manager whose `__enter__` is a library's is taken to give itself, as nearly all do. */
export function entered(ev: Evaluator, type: Type, isAsync: boolean): Type {
  return mapCases(ev, type, (part) => {
    const result = invoke(ev, part, isAsync ? '__aenter__' : '__enter__');
    if (!result) return part;
    return isAsync ? awaited(ev, result) : result;
  });
}

/** `position` is the subscript, if it is a small integer. */
export function indexed(ev: Evaluator, type: Type, subscripts: readonly Type[], position?: number): Type {
  return mapCases(ev, type, (part) => {
    if (part.kind === 'static') {
      const instance = instanceOf(ev, part);
      const args = subscripts.map((each) => instanceOf(ev, each));
      return asStandard(ev, instance, 'Enum') ? instance : applyArguments(ev, part, args);
    }
    const positions = positionsOf(ev, part);
    if (positions) return position === undefined ? ev.types.union(positions) : (positions.at(position) ?? UNKNOWN);
    return invoke(ev, part, '__getitem__', subscripts[0]) ?? contentOf(part);
  });
}

export function sliced(ev: Evaluator, type: Type): Type {
  return mapCases(ev, type, (part) => {
    const positions = positionsOf(ev, part);
    if (positions) return standard(ev, 'tuple', [ev.types.union(positions)]);
    const isOwn = findMember(ev, part, '__getitem__').targets.some(({ decl }) => !decl.file.isModel);
    return (isOwn && invoke(ev, part, '__getitem__', standard(ev, 'slice'))) || part;
  });
}

const isClassObject = (type: Type): boolean => type.kind === 'static' || type.kind === 'applied';

/** `name` is that of the special method without its underscores. */
export function combined(ev: Evaluator, left: Type, right: Type, name: string): Type {
  const isUnionOfTypes = name === 'or' && [left, right].some((side) => alternatives(side).some(isClassObject));
  if (isUnionOfTypes || left === NEVER) return ev.types.union([left, right]);
  return mapCases(ev, left, (part) => {
    const result = invoke(ev, part, `__${name}__`, right) ?? invoke(ev, right, `__r${name}__`, part);
    if (result) return result;
    if (part.kind === 'tuple') return standard(ev, 'tuple', [iterated(ev, ev.types.union([part, right]))]);
    if (part.kind === 'primitive')
      return part.name === 'string' ? standard(ev, 'str') : isOpaque(part) ? part : UNKNOWN;
    if (part.kind !== 'named') return UNKNOWN;
    // Joining two lists gives the items of both.
    return part.args.length > 0 && name === 'add' ? ev.types.union([part, right]) : part;
  });
}
