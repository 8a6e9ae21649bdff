// Whether the declarations of one function agree with each other, and whether a prototype has a definition.
import { CFlag, plainName, Published } from '../../../../workers/languages/c/terms.ts';
import type { Decl } from '../../../graph/source-file.ts';
import type { Site } from '../../../model/facts.ts';
import { DeclFlag, isCallableKind, ParameterFlag } from '../../../model/kinds.ts';
import { isSame, sameParameters, spellMember } from '../../../resolve/checks/inheritance.ts';
import { all, any, nameRange, qualified, type Inspection } from '../../../resolve/checks/inspection.ts';
import { NO_ENV } from '../../../resolve/evaluator/binding.ts';
import { declaredType } from '../../../resolve/evaluator/declarations.ts';
import { isPlainC } from '../files.ts';
import { visibleFrom } from '../includes.ts';
import { ownerOf, partsOf } from '../linkage.ts';
import { pathOf } from '../namespaces.ts';
import { identify } from './convertible.ts';

const method = (decl: Decl) => ({ decl, env: NO_ENV });
const isBodiless = ({ flags }: Decl): boolean => (flags & DeclFlag.Bodiless) !== 0;
const takesAnything = (decl: Decl): boolean => (decl.file.parametersOf(decl)[0]?.flags ?? 0) === ParameterFlag.Rest;

function prototypesOf({ ev, file }: Inspection, decl: Decl): Decl[] | undefined {
  if (decl.qualifier === '') {
    const isSeen = (each: Decl) =>
      isBodiless(each) && visibleFrom(ev, file).has(each.file) && pathOf(ev, each) === pathOf(ev, decl);
    const found =
      decl.kind === 'function'
        ? ev.view.published(decl.name).filter((each) => each.kind === 'function' && isSeen(each))
        : [];
    return found.length > 0 ? found : undefined;
  }
  const owner = ownerOf(ev, decl);
  if (owner.kind !== 'named' || !owner.decl.file.isOurs) return undefined;
  const found = partsOf(ev, owner.decl).flatMap((part) => ev.view.child(part, decl.name));
  return found.filter(({ kind }) => isCallableKind(kind));
}

/** In C++ a free function with other parameters is an overload. Anything else has to match a prototype. */
export function checkDefinition(x: Inspection, decl: Decl): void {
  const { ev } = x;
  const prototypes = decl.generics.length > 0 || isBodiless(decl) ? undefined : prototypesOf(x, decl);
  if (!prototypes || prototypes.some((each) => each.generics.length > 0)) return;
  const mayOverload = decl.qualifier === '' && !isPlainC(x.file.path);
  const verdicts = prototypes.map((each) => {
    const parameters = [decl, each].some(takesAnything)
      ? 'maybe'
      : sameParameters(ev, identify, method(decl), method(each));
    if (mayOverload && parameters !== 'yes') return 'maybe';
    return all([parameters, isSame(ev, identify, declaredType(ev, decl), declaredType(ev, each))]);
  });
  const [found, expected] = [decl, prototypes[0]].map((each) => each && spellMember(x, method(each)));
  x.note(nameRange(decl), {
    rule: 'definition',
    holds: any(verdicts),
    cause: 'type',
    message: `${qualified(decl)} matches no declaration${expected ? `: expected ${expected}, found ${found}` : ''}`,
    ...(expected && { expected, found }),
    about: [decl, ...prototypes],
    // A macro in the class may declare it.
    needsPrecedent: !expected,
  });
}

/** A use of a prototype links only while something defines its name. */
export function checkDefined(x: Inspection, site: Site): void {
  const { ev } = x;
  const about = ev.bind(x.file, site.expr).targets.map(({ decl }) => decl);
  const [first] = about;
  const needsDefinition = (decl: Decl) =>
    decl.file.isOurs &&
    isCallableKind(decl.kind) &&
    isBodiless(decl) &&
    !(decl.flags & (DeclFlag.Virtual | CFlag.Constrained));
  if (!first || !about.every(needsDefinition)) return;
  const keys = [first.name, Published.outside(plainName(first.parent!.name), first.name)];
  const namesakes = [...keys.flatMap((key) => ev.view.published(key)), ...ev.view.child(first.parent!, first.name)];
  x.note(site, {
    rule: 'defined',
    holds: namesakes.every(isBodiless) ? 'no' : 'yes',
    cause: 'missing',
    message: `${qualified(first)} is declared, and no longer defined`,
    about,
    needsPrecedent: true,
  });
}
