// The ways in which a name can be called. As a type they are a tuple of levels, nearest first, and each level a tuple
// of functions, classes to construct, and the `invoke` functions of values.
import type { Decl, Parameter } from '../../graph/source-file.ts';
import { flatMap, NONE } from '../../model/collections.ts';
import { DeclFlag, isCallableKind, isTypeKind, ParameterFlag } from '../../model/kinds.ts';
import { Meaning } from '../../../workers/languages/java/terms.ts';
import { KotlinFlag, MODEL_PREFIX, publishedCallable } from '../../../workers/languages/kotlin/terms.ts';
import { shared } from '../../resolve/database/memo.ts';
import { LOCAL, NO_ENV, withTargets, withType, type Binding, type Target } from '../../resolve/evaluator/binding.ts';
import { typeOfBinding, typeOfTarget } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { envOf, expand, ownParameters } from '../../resolve/evaluator/generics.ts';
import { signatureOf, type Signature } from '../../resolve/evaluator/signatures.ts';
import { UNKNOWN, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import { isOpaque } from '../java/forms.ts';
import { publishers } from '../java/packages.ts';
import { classOf, isExtension, isKotlin, modelName, valueOf } from './forms.ts';
import { overridden } from './overrides.ts';
import { expectedBy } from './packages.ts';
import { Search } from './search.ts';

/** Operands: what is called, and the class or the property that the site names. */
const VIA = 'via';
/** What cannot be seen, and so takes any arguments. Operand: its result. */
const OPEN = 'open';

export interface Candidate extends Signature {
  readonly level: number;
  /** What the site names, if that is not the function itself. */
  readonly via?: Decl;
  /** It is called only if nothing that is known suits. */
  readonly isOpen?: boolean;
}

export const tuple = (ev: Evaluator, parts: readonly Type[]): Type => ev.types.compound('tuple', parts);

export const via = (ev: Evaluator, callee: Type, named: Decl | undefined): Type =>
  named ? ev.types.applied(VIA, [callee, ev.types.declared('static', named, NONE)]) : callee;

export const openCall = (ev: Evaluator, result: Type = UNKNOWN): Type => ev.types.applied(OPEN, [result]);

/** How a value can be called. */
export function invocations(ev: Evaluator, scope: Decl, value: Type): Type[] {
  const type = classOf(ev, value);
  if (type === UNKNOWN) return [openCall(ev)];
  const targets = new Search(ev, scope, 'invoke', Meaning.Method).on(type).levels.flat();
  const functions = flatMap(targets, (each) => (isCallableKind(each.decl.kind) ? typeOfTarget(ev, each) : []));
  return isOpaque(type) || (type.kind === 'named' && type.decl.file.origin === 'dependency')
    ? [...functions, openCall(ev)]
    : functions;
}

/** `hasFunction` says that a function of this name is in reach, which a property may be initialised from. */
function calleesOf(ev: Evaluator, scope: Decl, target: Target, hasFunction: boolean): Type[] {
  const { decl } = target;
  if (isCallableKind(decl.kind)) return [typeOfTarget(ev, target)];
  if (hasFunction && decl.flags & DeclFlag.Inferred) return [];
  const type = typeOfTarget(ev, target);
  const isClass = isTypeKind(decl.kind);
  const invoked = isClass && valueOf(ev, type) === UNKNOWN ? [] : invocations(ev, scope, type);
  const isMade = isClass && !(isKotlin(decl) && decl.flags & KotlinFlag.Singleton);
  return [...(isMade ? [type] : []), ...invoked].map((each) => via(ev, each, decl));
}

/** `otherwise` is what else the name may mean, and `missing` its outcome if there is nothing. */
export function asCallee(
  ev: Evaluator,
  scope: Decl,
  levels: readonly (readonly Target[])[],
  otherwise: Binding | undefined,
  missing: Binding,
): Binding {
  const targets = levels.length === 1 ? levels[0]! : levels.flat();
  const type = () => {
    const hasFunction = targets.some(({ decl }) => !(decl.space & Meaning.Variable));
    const all = levels.map((level) =>
      tuple(
        ev,
        flatMap(level, (each) => calleesOf(ev, scope, each, hasFunction)),
      ),
    );
    // A library's class, called by its name, gives an instance of itself.
    const made = otherwise && typeOfBinding(ev, otherwise);
    const isClass =
      made &&
      isOpaque(made) &&
      /^\p{Lu}/u.test(made.kind === 'primitive' ? made.value : (made as { name: string }).name);
    return tuple(ev, made ? [...all, tuple(ev, [openCall(ev, isClass ? made : UNKNOWN)])] : all);
  };
  return withType(withTargets(otherwise ?? missing, targets), type);
}

export const hasReceiver = (type: Type): boolean => modelName(type).startsWith('Extension');

/** A local value before what else its name means. */
export function invokedValue(
  ev: Evaluator,
  scope: Decl,
  value: Type,
  property: Binding,
  named: Binding,
  isMember: boolean,
): Binding {
  if (isMember && !hasReceiver(value)) return named;
  const own = invocations(ev, scope, value).map((each) => via(ev, each, property.targets[0]?.decl));
  if (own.length === 0) return named;
  const others = typeOfBinding(ev, named);
  const levels = others.kind === 'tuple' && named.targets.length > 0 ? others.parts : [];
  return withType(withTargets(LOCAL, [...property.targets, ...named.targets]), () =>
    tuple(ev, [tuple(ev, own), ...levels]),
  );
}

/** An override and an `actual` function take the defaults of what they stand for. Undefined if they have none. */
const inheritedDefaults = shared(undefined, (ev: Evaluator, decl: Decl): readonly Parameter[] | undefined => {
  const own = decl.file.parametersOf(decl);
  const isOptional = (base: Decl, { index }: Parameter): boolean => {
    const theirs = (isKotlin(base) && inheritedDefaults(ev, base)) || base.file.parametersOf(base);
    return ((theirs.find((each) => each.index === index)?.flags ?? 0) & ParameterFlag.Optional) !== 0;
  };
  const bases = [...overridden(ev, decl), ...[expectedBy(ev, decl) ?? []].flat()];
  // What a library's function leaves optional is not known.
  const isUnknown = decl.flags & KotlinFlag.Override && !bases.some(({ file }) => file.origin !== 'dependency');
  const all = own.map((each) =>
    isUnknown || bases.some((base) => isOptional(base, each))
      ? { ...each, flags: each.flags | ParameterFlag.Optional }
      : each,
  );
  return all.some((each, at) => each !== own[at]) ? all.slice(Number(isExtension(decl))) : undefined;
});

const defaultsOf = (ev: Evaluator, decl: Decl): readonly Parameter[] | undefined =>
  decl.params.length > 0 && isKotlin(decl) && decl.flags & (KotlinFlag.Override | KotlinFlag.Actual)
    ? inheritedDefaults(ev, decl)
    : undefined;

function constructors(ev: Evaluator, type: DeclaredType): Signature[] {
  const result = expand(ev, ev.types.declared('named', type.decl, type.args));
  const own = envOf(type);
  const open = ownParameters(type.decl).filter((each) => own.get(each) === ev.types.parameter(each));
  const unwritten = { decl: undefined, env: NO_ENV, self: undefined, open, result };
  if (result.kind !== 'named') return isOpaque(result) || result === UNKNOWN ? [unwritten] : [];
  if (modelName(result) === 'Array') return [];
  const written = ev.view.child(result.decl, result.decl.name).filter(({ kind }) => kind === 'constructor');
  const env = envOf(result);
  const all = written.map((decl) => ({
    decl,
    env,
    self: undefined,
    open: [...open, ...ownParameters(decl)],
    result,
    parameters: defaultsOf(ev, decl),
  }));
  if (result.decl.kind !== 'interface' || all.length > 0)
    return all.length > 0 && result.decl.file.isOurs ? all : [...all, unwritten];
  // `Listener { ... }` makes an instance of an interface. An annotation of Java's is one too.
  const [convert] = publishers(ev, publishedCallable(`${MODEL_PREFIX}kotlin.__convert`));
  return [{ ...unwritten, decl: convert, env: new Map([[convert!.generics[0]!, result]]) }, unwritten];
}

function candidatesOf(ev: Evaluator, callee: Type, level: number, named?: Decl): Candidate[] {
  const candidate = ({ decl, env, self, open, result, parameters }: Signature, isOpen = !decl): Candidate => ({
    decl,
    env,
    self,
    open,
    result,
    parameters,
    level,
    via: named,
    isOpen,
  });
  if (callee.kind === 'function')
    return [candidate({ ...signatureOf(ev, callee), parameters: defaultsOf(ev, callee.decl) })];
  if (callee.kind === 'static')
    return constructors(ev, callee).map((each, _, all) => candidate(each, !each.decl && all.length > 1));
  if (callee.kind !== 'applied') return [];
  if (callee.name === VIA) return candidatesOf(ev, callee.args[0]!, level, (callee.args[1] as DeclaredType).decl);
  return callee.name === OPEN
    ? [candidate({ decl: undefined, env: NO_ENV, self: undefined, open: NONE, result: callee.args[0]! })]
    : [];
}

export function signatures(ev: Evaluator, callee: Type): readonly Candidate[] {
  if (callee.kind !== 'tuple') return candidatesOf(ev, callee, 0);
  return flatMap(callee.parts, (level, index) =>
    flatMap(level.kind === 'tuple' ? level.parts : NONE, (each) => candidatesOf(ev, each, index)),
  );
}
