// Functional interfaces, method references, and what they and other arguments say about type parameters.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import type { ExprOf } from '../../model/expr.ts';
import { DeclFlag, EdgeFlag } from '../../model/kinds.ts';
import { CONSTRUCTORS, Meaning, Operator } from '../../../workers/languages/java/terms.ts';
import { bound, lazilyTyped, withFlags, withType, type Binding, type Target } from '../../resolve/evaluator/binding.ts';
import { typeOfTarget } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { envOf, selfType, substitute } from '../../resolve/evaluator/generics.ts';
import { Inference } from '../../resolve/evaluator/inference.ts';
import { shared } from '../../resolve/database/memo.ts';
import {
  contextualSignature,
  parameterAt,
  PLAIN_CALL,
  resultOf,
  signatureOf,
  signaturesOf,
  type Signature,
} from '../../resolve/evaluator/signatures.ts';
import { isPrimitive, UNKNOWN, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import { takesCount } from '../../resolve/kit/overloads.ts';
import { asInstanceOf, boxed, erase, lineage } from './forms.ts';
import { classMember } from './members.ts';
import { mostSpecific } from './overloads.ts';

const isAbstract = ({ flags }: Decl): boolean => (flags & (DeclFlag.Bodiless | DeclFlag.Static)) === DeclFlag.Bodiless;

const OF_OBJECT = new Set(['equals 1', 'hashCode 0', 'toString 0']);

const soleAbstractMethod = shared(undefined, (ev: Evaluator, decl: Decl): Decl | undefined => {
  const self = selfType(ev, decl);
  const found = new Set<Decl>();
  for (const base of lineage(ev, self)) {
    for (const each of base.kind === 'named' ? ev.view.children(base.decl) : []) {
      if (!isAbstract(each) || OF_OBJECT.has(`${each.name} ${each.params.length}`)) continue;
      if (classMember(ev, self, each.name, Meaning.Method).targets.some((target) => target.decl === each))
        found.add(each);
      if (found.size > 1) return undefined;
    }
  }
  return [...found][0];
});

/** The method that a lambda of this type implements; none if the type is no functional interface. */
export function functionalMethod(ev: Evaluator, type: DeclaredType): Signature[] {
  const decl = type.decl.kind === 'interface' ? soleAbstractMethod(ev, type.decl) : undefined;
  const owner = decl && asInstanceOf(ev, type, decl.parent!);
  return owner ? [{ decl, env: envOf(owner), self: undefined, open: [] }] : [];
}

/** One way to read a method reference, with the arguments that it would get. */
interface Reading {
  signature: Signature;
  /** In `Type::method`, the type whose instance comes first among the arguments. */
  receiver?: Type;
  args: readonly Type[];
}

function readingOf(ev: Evaluator, target: Target, qualifier: Type, given: readonly Type[]): Reading {
  const { decl } = target;
  const read = (of: Target) => signatureOf(ev, typeOfTarget(ev, of) as DeclaredType);
  if (qualifier.kind !== 'static' || decl.flags & DeclFlag.Static) return { signature: read(target), args: given };
  // The first argument has the type arguments that `Map.Entry::getKey` leaves out.
  const actual = given[0] && asInstanceOf(ev, given[0], decl.parent!);
  const receiver = ev.types.declared('named', qualifier.decl, qualifier.args);
  return { signature: read(actual ? { ...target, env: envOf(actual) } : target), receiver, args: given.slice(1) };
}

/** The `applied` type of a method reference: its result, then its parameters. */
function referenceType(ev: Evaluator, { signature, receiver, args }: Reading): Type {
  const parameters = (signature.decl?.params ?? []).map((_, index) => parameterAt(ev, signature, index));
  const inference = new Inference(ev, signature.open);
  args.forEach((arg, index) => inference.add(parameterAt(ev, signature, index), arg));
  const env = inference.complete('default', signature.env);
  const types = [resultOf(ev, signature), ...(receiver ? [receiver] : []), ...parameters];
  return ev.types.applied(
    Operator.MethodReference,
    types.map((type) => substitute(ev, type, env)),
  );
}

function choose(ev: Evaluator, all: readonly Reading[], count: number | undefined): readonly Reading[] {
  if (all.length < 2 || count === undefined) return all;
  const possible = all.filter(({ signature, receiver }) => takesCount(signature.decl!, count - (receiver ? 1 : 0)));
  const groups = [possible.filter((each) => !each.receiver), possible.filter((each) => each.receiver)];
  return flatMap(groups, (group) => {
    if (group.length < 2) return group;
    const signatures = group.map(({ signature }) => signature);
    const args = group[0]!.args.map((arg) => erase(ev, arg));
    return mostSpecific(ev, signatures, args).map((index) => group[index]!);
  });
}

export function methodReference(ev: Evaluator, file: SourceFile, { args, text }: ExprOf<'operator'>): Binding {
  const qualifier = ev.type(file, args[0]!);
  const found = ev.bind(file, args[1]!);
  const isNew = text === CONSTRUCTORS;
  if (isNew && qualifier.kind !== 'static')
    return lazilyTyped(() => ev.types.applied(Operator.MethodReference, [qualifier]));
  if (found.targets.length === 0 && !isNew) return withType(found, () => UNKNOWN);

  const wanted = contextualSignature(ev, ev.type(file, args[2]!));
  const given = wanted?.decl!.params.map((_, index) => parameterAt(ev, wanted, index));
  const all = isNew
    ? signaturesOf(ev, qualifier, PLAIN_CALL).map((signature) => ({ signature, args: given ?? [] }))
    : found.targets.map((target) => readingOf(ev, target, qualifier, given ?? []));
  const fitting = choose(ev, all, given?.length);
  const chosen = fitting.length > 0 ? fitting : all;
  const flags = fitting.length === 0 ? EdgeFlag.WrongArity : chosen.length > 1 ? EdgeFlag.Ambiguous : 0;
  const targets = found.targets.filter(({ decl }) => chosen.some(({ signature }) => signature.decl === decl));
  const type = (): Type => {
    const types = chosen.map((reading) => referenceType(ev, reading));
    if (types.length === 1) return types[0]!;
    const results = new Set(types.map((each) => (each.kind === 'applied' ? each.args[0]! : UNKNOWN)));
    return results.size === 1 ? ev.types.applied(Operator.MethodReference, [...results]) : UNKNOWN;
  };
  return bound(
    targets.map((target) => withFlags(target, flags)),
    type,
  );
}

export function infer(inference: Inference, pattern: Type, actual: Type): boolean {
  const { ev } = inference;
  if (isPrimitive(actual, 'null') || isPrimitive(actual, 'void')) return true;
  if (actual.kind === 'applied' && actual.name === Operator.MethodReference) {
    const wanted = contextualSignature(ev, pattern);
    if (!wanted) return true;
    inference.match(resultOf(ev, wanted), actual.args[0]!);
    actual.args.slice(1).forEach((type, index) => {
      const parameter = parameterAt(ev, wanted, index);
      if (parameter.kind === 'parameter' && inference.wants(parameter) && type !== UNKNOWN)
        inference.suggest(parameter.decl, boxed(ev, type));
    });
    return true;
  }
  // A function is no value until it has the type of an interface.
  if (actual.kind === 'function') return pattern.kind === 'parameter';
  const box = boxed(ev, actual);
  if (box !== actual) inference.match(pattern, box);
  return box !== actual;
}
