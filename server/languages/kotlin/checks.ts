// What Kotlin's compiler requires of values, calls and classes. Whether a value can be null is not judged.
import type { Holds } from '../../graph/rulings.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { Rule, type Demand } from '../../model/demand.ts';
import type { ExprId } from '../../model/expr.ts';
import type { Site } from '../../model/facts.ts';
import { DeclFlag, EdgeFlag, isTypeKind } from '../../model/kinds.ts';
import { JavaFlag } from '../../../workers/languages/java/terms.ts';
import { KotlinFlag, publishedSubtype } from '../../../workers/languages/kotlin/terms.ts';
import { checkAccess, derives, typesAround, typesAt } from '../../resolve/checks/access.ts';
import { checkCall } from '../../resolve/checks/calls.ts';
import { CHECKS } from '../../resolve/checks/defaults.ts';
import { membersIn, noteOffers } from '../../resolve/checks/inheritance.ts';
import { nameRange, qualified, unless, type Checks, type Inspection } from '../../resolve/checks/inspection.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { instanceWith, selfType } from '../../resolve/evaluator/generics.ts';
import { argsOf, isPrimitive, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { Verdict } from '../../resolve/kit/fit.ts';
import { basesOf } from '../../resolve/kit/members.ts';
import { assignable } from '../java/checks/assignable.ts';
import { checks as ofJava } from '../java/checks/index.ts';
import { asInstanceOf, boxed, itemOf, lineage, unboxed } from '../java/forms.ts';
import { publishers } from '../java/packages.ts';
import { Fitting } from './fit.ts';
import { isKotlin, valueOf } from './forms.ts';
import { instanceMembers, OF_ANY } from './members.ts';
import { overridden } from './overrides.ts';

function fits(ev: Evaluator, value: Type, to: Type): Holds {
  const from = valueOf(ev, value);
  if (from.kind === 'function' || to.generic || isPrimitive(to, 'void')) return 'maybe';
  // The keyword of a `vararg` takes an array.
  if (itemOf(from) && !itemOf(to) && new Fitting(ev).fits(itemOf(from)!, to) !== Verdict.No) return 'maybe';
  const verdict = new Fitting(ev).fits(from, to);
  if (verdict === Verdict.Yes)
    return from === UNKNOWN || isPrimitive(from, 'null') || argsOf(to).length > 0 ? 'maybe' : 'yes';
  // A smart cast that is not followed, such as a contract's, may make it fit.
  if (verdict === Verdict.Maybe || new Fitting(ev).fits(to, from) !== Verdict.No) return 'maybe';
  return unless(assignable(ev, boxed(ev, from), boxed(ev, to)) === 'no');
}

const isOurs = (type: Type): boolean => type.kind === 'named' && type.decl.file.isOurs;

/** The entries of an enum, or the final classes under a sealed one. */
function casesOf(ev: Evaluator, decl: Decl, covered: readonly Decl[]): Decl[] {
  if (covered.includes(decl)) return [];
  if (decl.kind === 'enum')
    return ev.view.children(decl).filter((each) => each.kind === 'enum-member' && !covered.includes(each));
  if (!isKotlin(decl) || !(decl.flags & KotlinFlag.Sealed)) return [decl];
  const isDirect = (each: Decl) =>
    basesOf(ev, selfType(ev, each)).some((base) => base.kind === 'named' && base.decl === decl);
  const isCovered = (each: Decl) => covered.some((other) => asInstanceOf(ev, selfType(ev, each), other));
  const subtypes = publishers(ev, publishedSubtype(decl.name)).filter((each) => isDirect(each) && !isCovered(each));
  return subtypes.flatMap((each) => ev.memo.nested(() => casesOf(ev, each, covered)));
}

function checkDemand(x: Inspection, demand: Demand): void {
  const { ev, file } = x;
  if (demand.rule === Rule.Value) return x.expect(demand, demand.rule, demand.value, ev.type(file, demand.other));
  const subject = ev.type(file, demand.value);
  if (subject.kind !== 'named' || !isOurs(subject)) return;
  if (subject.decl.kind !== 'enum' && !(isKotlin(subject.decl) && subject.decl.flags & KotlinFlag.Sealed)) return;
  const named = x.parts(demand.other).map((id) => {
    const [target] = ev.bind(file, id).targets;
    const type = valueOf(ev, ev.type(file, id));
    return target?.decl.kind === 'enum-member'
      ? target.decl
      : type.kind === 'named'
        ? type.decl
        : isPrimitive(type, 'null')
          ? file.module
          : undefined;
  });
  if (!named.includes(undefined)) x.cover(demand, 'when', casesOf(ev, subject.decl, named as Decl[]), []);
}

function sees(x: Inspection, site: Site, target: Decl): [Holds, string] {
  const { flags, file, parent } = target;
  // The keyword of an argument names a parameter, which is as visible as its constructor.
  if (!isKotlin(target) || x.file.facts.op(site.expr) === 'operator') return ['yes', ''];
  const isSetPrivately = site.flags & EdgeFlag.Write && flags & KotlinFlag.PrivateSetter;
  if (flags & JavaFlag.Private || isSetPrivately) {
    const outermost = typesAround(parent).at(-1);
    const isInside = file === x.file && (!outermost || site.kind === 'imports' || typesAt(x, site).includes(outermost));
    // In its own file, the call may be of a companion's `invoke`.
    return [
      isInside ? 'yes' : unless(file !== x.file || target.kind !== 'constructor'),
      isSetPrivately ? 'set privately' : 'private',
    ];
  }
  if (!(flags & DeclFlag.Protected) || target.kind === 'constructor' || parent!.flags & KotlinFlag.Singleton)
    return ['yes', ''];
  return [derives(x.ev, typesAt(x, site), parent!), 'protected'];
}

function checkSite(x: Inspection, site: Site): void {
  if (site.flags & EdgeFlag.Tentative) return;
  checkCall(x, site);
  checkAccess(x, site, (target) => sees(x, site, target));
}

function checkOverride(x: Inspection, decl: Decl): void {
  const { ev } = x;
  const about = overridden(ev, decl);
  if (OF_ANY.has(decl.name)) return;
  const ancestors = lineage(ev, selfType(ev, decl.parent!));
  if (about.length === 0 && !ancestors.every(isOurs)) return noteOffers(x, nameRange(decl), [decl]);
  const isOpen = about.some(({ flags, file }) => flags & DeclFlag.Virtual || !file.isOurs);
  x.note(nameRange(decl), {
    rule: 'overrides',
    // A plug-in opens the classes that have some annotations.
    holds: isOpen ? 'yes' : unless(about.every((each) => each.parent!.annotations.length === 0)),
    cause: 'unimplemented',
    message: `${qualified(decl)} overrides nothing`,
    about: [decl, ...membersIn(ev, ancestors.slice(1), decl.name).map((each) => each.decl)],
  });
}

/** Requires a class to have all that its supertypes in the repository leave abstract. */
function checkComplete(x: Inspection, decl: Decl): void {
  const { ev } = x;
  const self = selfType(ev, decl);
  const ancestors = lineage(ev, self);
  const isAbstract = ({ flags, file, name }: Decl) => flags & DeclFlag.Bodiless && file.isOurs && !OF_ANY.has(name);
  const delegates = ancestors.some(
    (each) => each.kind === 'named' && isKotlin(each.decl) && each.decl.flags & KotlinFlag.Delegates,
  );
  // A superclass that is not Kotlin's may have it under another name, or unseen.
  const lends = (each: Type) =>
    each.kind !== 'named' || (each.decl.kind !== 'interface' && !(isKotlin(each.decl) && isOurs(each)));
  for (const { decl: wanted } of membersIn(ev, ancestors).filter((each) => isAbstract(each.decl))) {
    if (wanted.flags & KotlinFlag.ForJava || (delegates && wanted.parent!.kind === 'interface')) continue;
    const isLacking = instanceMembers(ev, self, wanted.name).targets.some((each) => each.decl === wanted);
    x.note(nameRange(decl), {
      rule: `implements ${qualified(wanted)} ${wanted.address}`,
      holds: isLacking ? 'no' : 'yes',
      isExempt: isLacking && wanted.parent!.kind === 'interface' && ancestors.some(lends),
      cause: 'missing',
      message: `${decl.name || 'this object'} does not implement ${qualified(wanted)}`,
      about: [wanted],
    });
  }
}

function checkDeclaration(x: Inspection, decl: Decl): void {
  if (decl.flags & KotlinFlag.Override && decl.key !== '' && isTypeKind(decl.parent!.kind)) checkOverride(x, decl);
  if (decl.kind === 'class' && !(decl.flags & (DeclFlag.Abstract | KotlinFlag.Expect))) checkComplete(x, decl);
}

/** The compiler infers a call's type arguments from the whole context, so those are not known. */
function typeOf(ev: Evaluator, file: SourceFile, value: ExprId): Type {
  const type = valueOf(ev, (file.facts.op(value) === 'call' ? ofJava : CHECKS).typeOf(ev, file, value));
  return type.kind === 'named' && type.args.length === 0 && type.decl.typeParams.length > 0
    ? instanceWith(ev, type.decl, [])
    : type;
}

const capitalised = (name: string): string => name[0]!.toUpperCase() + name.slice(1);

function spell(type: Type, inner: readonly string[]): string | undefined {
  if (itemOf(type)) return `Array<${inner[0]}>`;
  if (unboxed(type) || isPrimitive(type, 'string')) return capitalised(unboxed(type) ?? 'string');
  if (isPrimitive(type, 'void')) return 'Unit';
  return type.kind === 'named' && type.decl.name === 'Object' ? 'Any' : ofJava.spell(type, inner);
}

export const checks: Checks = {
  ...ofJava,
  typeOf,
  fits,
  spell,
  demand: checkDemand,
  site: checkSite,
  declaration: checkDeclaration,
};
