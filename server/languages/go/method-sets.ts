// The methods that a type offers or an interface wants, and whether the one has those of the other.
import type { Decl } from '../../graph/source-file.ts';
import { append, flatMap } from '../../model/collections.ts';
import { isExportedName } from '../../../workers/languages/go/terms.ts';
import { ParameterFlag } from '../../model/kinds.ts';
import { MEMBER_NOT_FOUND, type Binding, type Target } from '../../resolve/evaluator/binding.ts';
import { typeOfTarget } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { expand } from '../../resolve/evaluator/generics.ts';
import { shared } from '../../resolve/database/memo.ts';
import { parametersOf, parameterType, resultOf, signatureOf } from '../../resolve/evaluator/signatures.ts';
import { alternatives, SPREAD, UNKNOWN, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import { Fit, isObject, verdict } from '../../resolve/kit/fit.ts';
import { ancestorsOf, findMember, memberNames } from '../../resolve/kit/members.ts';
import { buildTogether, headerOf } from './builds.ts';
import { depthsOf, isAmbiguous, type Offer, type Source } from './embedding.ts';
import { FOREIGN, isForm, isInterface } from './forms.ts';
import { isPartial, isSameDeclaration } from './installed.ts';
import { declaredIn, methodsOf } from './selectors.ts';

export interface MethodSet {
  /** By name, with a variant for each build. A name that is not exported is qualified by its directory. */
  readonly methods: ReadonlyMap<string, readonly Target[]>;
  /** Whether it embeds a type whose methods are not known. */
  readonly isOpen: boolean;
  /** Whether it is an interface that lists types, which no method set satisfies on its own. */
  readonly isConstraint: boolean;
}

const NO_METHODS: MethodSet = { methods: new Map(), isOpen: true, isConstraint: false };

const identity = ({ name, file }: Decl): string => (isExportedName(name) ? name : `${name} ${headerOf(file).dir}`);

const isUnlisted = (type: Type): boolean => type === UNKNOWN || type.kind === 'external' || isForm(type, FOREIGN);

function membersOf(ev: Evaluator, sources: readonly Source[]): Map<string, Target[]> {
  const members = new Map<string, Target[]>();
  for (const { type, fieldsOnly } of sources) {
    if (!isObject(type)) continue;
    const decls = [...ev.view.children(type.decl), ...(fieldsOnly ? [] : methodsOf(ev, type.decl))];
    for (const name of new Set(decls.map((decl) => decl.name))) {
      for (const target of declaredIn(ev, undefined, type, name)) append(members, identity(target.decl), target);
    }
  }
  return members;
}

/** That of a pointer to the type, so both kinds of receiver count. */
export const methodSetOf = shared(NO_METHODS, (ev: Evaluator, type: Type): MethodSet => {
  const taken = new Set<string>();
  const methods = new Map<string, Target[]>();
  const types: Type[] = [];
  for (const candidates of depthsOf(ev, type)) {
    const byName = new Map<string, Offer[]>();
    for (const { sources, route } of candidates) {
      types.push(...flatMap(sources, (source) => (source.fieldsOnly && !isUnlisted(source.type) ? [] : source.type)));
      for (const [name, targets] of membersOf(ev, sources)) append(byName, name, { targets, route });
    }
    for (const [name, offers] of byName) {
      const found = flatMap(offers, ({ targets }) => targets).filter(({ decl }) => decl.kind !== 'field');
      if (!taken.has(name) && found.length > 0 && !isAmbiguous(offers)) methods.set(name, found);
      taken.add(name);
    }
  }
  const isTerm = (each: Type) =>
    !isUnlisted(each) && !isObject(each) && !(each.kind === 'primitive' && each.name === 'any');
  const isOpen = types.some(
    (each) => isUnlisted(each) || (isObject(each) && isPartial(ev, headerOf(each.decl.file).dir)),
  );
  return { methods, isOpen, isConstraint: isInterface(type) && types.some(isTerm) };
});

/** `trusting`: the code uses the one as the other, so what cannot be compared must be the same. */
function identical(ev: Evaluator, left: Type, right: Type, trusting: boolean): boolean {
  const a = expand(ev, left);
  const b = expand(ev, right);
  if (a === UNKNOWN || b === UNKNOWN) return trusting;
  if (a === b || a.kind === 'parameter' || b.kind === 'parameter') return true;
  const all = (these: readonly Type[], those: readonly Type[]) =>
    these.length === those.length &&
    ev.memo.nested(() => these.every((each, i) => identical(ev, each, those[i]!, trusting)));
  if (a.kind === 'union' || b.kind === 'union')
    return alternatives(a).some((one) => alternatives(b).some((other) => all([one], [other])));
  // Another module may have two names for one type.
  if (a.kind === 'external' || b.kind === 'external') return trusting;
  if (a.kind === 'applied') return b.kind === 'applied' && a.name === b.name && all(a.args, b.args);
  if (a.kind === 'tuple') return b.kind === 'tuple' && all(a.parts, b.parts);
  if (a.kind === 'named') return b.kind === 'named' && isSameDeclaration(a.decl, b.decl) && all(a.args, b.args);
  if (a.kind === 'function') return b.kind === 'function' && all(partsOf(ev, a), partsOf(ev, b));
  if (a.kind !== 'shape' || b.kind !== 'shape') return false;
  const names = ({ decl }: DeclaredType) =>
    ev.view
      .children(decl)
      .map(({ name }) => name)
      .join();
  return isInterface(a) === isInterface(b) && names(a) === names(b);
}

/** The types of a function's parameters, then that of its result. */
export const partsOf = shared([], (ev: Evaluator, type: DeclaredType): readonly Type[] => {
  const signature = signatureOf(ev, type);
  const parameters = parametersOf(signature).map((each) => {
    const declared = parameterType(ev, signature, each);
    return each.flags & ParameterFlag.Rest ? ev.types.applied(SPREAD, [declared]) : declared;
  });
  return [...parameters, resultOf(ev, signature)];
});

export type Match = readonly [offered: Decl, wanted: Decl];

/** Pairs each wanted method with those that satisfy it; undefined if one has none. */
export function satisfies(
  ev: Evaluator,
  offered: MethodSet,
  wanted: MethodSet,
  trusting: boolean,
): Match[] | undefined {
  const mayLack = trusting && offered.isOpen;
  for (const name of wanted.methods.keys()) if (!mayLack && !offered.methods.has(name)) return undefined;
  const matches: Match[] = [];
  for (const [name, declarations] of wanted.methods) {
    const methods = offered.methods.get(name);
    const before = matches.length;
    for (const method of methods ?? []) {
      for (const declaration of declarations) {
        const agree = identical(ev, typeOfTarget(ev, method), typeOfTarget(ev, declaration), trusting);
        if (agree && buildTogether(method.decl.file, declaration.decl.file))
          matches.push([method.decl, declaration.decl]);
      }
    }
    if (methods && matches.length === before) return undefined;
  }
  return matches;
}

/** Only the variants of a function for several builds are ever chosen among, so structs are compared by names alone. */
export function fit(ev: Evaluator, from: Type, to: Type): number | undefined {
  if (!isObject(to) || /^(parameter|union|external|applied)$/.test(from.kind)) return undefined;
  if (ancestorsOf(ev, from).some((each) => each.kind === 'named' && each.decl === to.decl)) return Fit.Subtype;
  if (isInterface(to)) return verdict(!!satisfies(ev, methodSetOf(ev, from), methodSetOf(ev, to), true));
  const isLacking = (found: Binding) =>
    found === MEMBER_NOT_FOUND || (found.outcome === 'builtin' && !to.decl.file.isModel);
  return verdict(!memberNames(ev, to).some((name) => isLacking(findMember(ev, from, name))));
}
