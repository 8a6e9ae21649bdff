// What Java's compiler requires of values, calls and classes.
import { functionalMethod } from '../functions.ts';
import { ARRAY, JavaFlag } from '../../../../workers/languages/java/terms.ts';
import type { Holds } from '../../../graph/rulings.ts';
import type { Decl } from '../../../graph/source-file.ts';
import { Rule, type Demand } from '../../../model/demand.ts';
import type { Site } from '../../../model/facts.ts';
import { DeclFlag, isTypeKind } from '../../../model/kinds.ts';
import { checkAccess, checkStatic, derives, typesAround, typesAt } from '../../../resolve/checks/access.ts';
import { checkCall } from '../../../resolve/checks/calls.ts';
import { checkBuiltinMember, CHECKS } from '../../../resolve/checks/defaults.ts';
import {
  checkComplete,
  checkDefaultConstructor,
  noteOffers,
  checkOverride,
  noteOutsideBases,
  type Inheritance,
} from '../../../resolve/checks/inheritance.ts';
import { nameRange, unless, type Checks, type Inspection } from '../../../resolve/checks/inspection.ts';
import { selfType } from '../../../resolve/evaluator/generics.ts';
import { isPrimitive, type Type } from '../../../resolve/evaluator/types.ts';
import { basesOf } from '../../../resolve/kit/members.ts';
import { builtinName, isOpaque, isValueType, itemOf, lineage, unboxed } from '../forms.ts';
import { packageOf } from '../packages.ts';
import { FULLY_MODELLED } from '../platform.ts';
import { assignable, identify, isText, typeOf } from './assignable.ts';

const OF_OBJECT = /^(equals|hashCode|toString|clone|finalize)$/;

const INHERITANCE: Inheritance = {
  identify,
  isOpen: (ev, ancestors) =>
    ancestors.some((each) => {
      if (each.kind !== 'named' || each.decl.kind === 'interface') return false;
      if (!each.decl.file.isOurs) return !FULLY_MODELLED.has(each.decl.name);
      const delegates = ev.view.children(each.decl).some((member) => isAnnotated(member, 'Delegate'));
      return delegates || (each.decl.flags & JavaFlag.Extends && basesOf(ev, each)[0]?.kind !== 'named');
    }),
  isBarred: ({ flags, kind }, inherited) =>
    kind !== 'method' ||
    (flags & (JavaFlag.Private | DeclFlag.Static)) !== 0 ||
    (inherited.flags & ~flags & DeclFlag.Exported) !== 0 ||
    (inherited.flags & (JavaFlag.Private | DeclFlag.Static | JavaFlag.Final)) !== 0,
};

const isAnnotated = ({ annotations }: Decl, name: string): boolean => annotations.some((each) => each.name === name);

/** `number`, `boolean`, `text` or `object`; undefined where the type is not known, or may hold a number. */
function classOf(type: Type): string | undefined {
  const held = unboxed(type);
  if (held) return held === 'boolean' ? held : 'number';
  if (isText(type)) return 'text';
  if (isPrimitive(type, 'null', 'void') || itemOf(type)) return 'object';
  return type.kind === 'named' && !/^(Object|Number|Comparable|Serializable)$/.test(builtinName(type))
    ? 'object'
    : undefined;
}

function operandsFit(sign: string, left: Type, right: Type): Holds {
  const [a, b] = [classOf(left), classOf(right)];
  if (sign === '==' || sign === '!=') return unless(a && b && a !== b && (isValueType(left) || isValueType(right)));
  if (sign === '+' && (!a || !b || a === 'text' || b === 'text')) return 'maybe';
  // `+=` on a number takes no text.
  if (sign === '+=' && a !== 'number' && a !== 'boolean') return 'maybe';
  const takes = /^(&&|\|\|)$/.test(sign) ? ['boolean'] : /^[&|^]=?$/.test(sign) ? ['boolean', 'number'] : ['number'];
  return unless([a, b].some((each) => each && !takes.includes(each)) || (a && b && a !== b));
}

function checkDemand(x: Inspection, demand: Demand): void {
  const { ev, file } = x;
  const { rule, value, other } = demand;
  if (rule === Rule.Value) return x.expect(demand, rule, value, ev.type(file, other));
  if (rule === Rule.Condition) return x.expect(demand, rule, value, ev.types.primitive('boolean'));
  const type = x.typeOf(value);
  if (rule === Rule.Cases) {
    const members = type.kind === 'named' && type.decl.file.isOurs ? ev.view.children(type.decl) : [];
    const names = x.parts(other).map((id) => ev.bind(file, id).targets[0]?.decl.name ?? '');
    return x.cover(
      demand,
      'switch',
      members.filter(({ kind }) => kind === 'enum-member'),
      names,
    );
  }
  if (rule === Rule.Items)
    return x.compare(demand, rule, unless(unboxed(type) || isText(type)), type, 'an array or an Iterable');
  if (rule !== Rule.Index) return x.operands(demand, operandsFit(rule, type, x.typeOf(other)), type, x.typeOf(other));
  if (itemOf(type)) x.expect(demand, rule, other, ev.types.primitive('int'));
  else x.compare(demand, rule, unless(type.kind === 'named' || isValueType(type)), type, 'an array');
}

function sees(x: Inspection, site: Site, target: Decl): [Holds, string] {
  const { flags, file, parent } = target;
  if (flags & JavaFlag.Private) {
    const isInside = file === x.file && typesAt(x, site).includes(typesAround(target).at(-1)!);
    // An import may name a private class of its own file, and a header a private class of its body.
    return [isInside || (file === x.file && isTypeKind(target.kind)) ? 'yes' : 'no', 'private'];
  }
  if (packageOf(file) === packageOf(x.file) || target.kind === 'module' || target.kind === 'type-parameter')
    return ['yes', ''];
  if (!(flags & DeclFlag.Exported)) return ['no', 'private to its package'];
  // The body of an anonymous class follows the call of a protected constructor.
  if (!(flags & DeclFlag.Protected) || target.kind === 'constructor' || site.kind === 'imports') return ['yes', ''];
  return [derives(x.ev, typesAt(x, site), parent!), 'protected'];
}

function checkSite(x: Inspection, site: Site): void {
  checkCall(x, site);
  checkAccess(x, site, (target) => sees(x, site, target));
  checkStatic(x, site);
  checkBuiltinMember(x, site, (type) => isValueType(type) || isPrimitive(type, 'void'));
}

function checkFunctional(x: Inspection, decl: Decl): void {
  const self = selfType(x.ev, decl);
  const isListed = lineage(x.ev, self).every((each) => each.kind === 'named' && each.decl.file.isOurs);
  x.note(nameRange(decl), {
    rule: 'functional',
    holds: functionalMethod(x.ev, self).length > 0 ? 'yes' : unless(isListed),
    cause: 'type',
    message: `${decl.name} is a @FunctionalInterface, and has no single abstract method`,
    about: x.ev.view.children(decl),
  });
}

function checkDeclaration(x: Inspection, decl: Decl): void {
  const { ev } = x;
  if (decl.kind === 'method' && isAnnotated(decl, 'Override') && OF_OBJECT.test(decl.name))
    noteOffers(x, nameRange(decl), [decl]);
  else if (decl.kind === 'method' && isAnnotated(decl, 'Override')) {
    // A record's accessor may say so too.
    const isAccessor =
      decl.params.length === 0 && ev.view.child(decl.parent!, decl.name).some(({ kind }) => kind === 'field');
    if (!isAccessor) checkOverride(x, INHERITANCE, decl);
  }
  if (decl.kind === 'interface' && isAnnotated(decl, 'FunctionalInterface')) checkFunctional(x, decl);
  if (decl.kind !== 'class' && decl.kind !== 'enum') return;
  noteOutsideBases(
    x,
    decl,
    (_, index) => index > 0 || !decl.name || !(decl.flags & JavaFlag.Extends),
    (each) => isAnnotated(each, 'Override'),
  );
  const members = ev.view.children(decl);
  const hasBodies = members.some(
    (each) => each.kind === 'enum-member' && ev.view.children(each).some(({ kind }) => kind === 'class'),
  );
  if (!(decl.flags & DeclFlag.Abstract) && !hasBodies)
    checkComplete(x, INHERITANCE, nameRange(decl), selfType(ev, decl));
  // A constructor that is written has a site for this.
  const [base] = decl.name && decl.flags & JavaFlag.Extends ? basesOf(ev, selfType(ev, decl)) : [];
  if (base && !members.some(({ kind, key }) => kind === 'constructor' && key !== ''))
    checkDefaultConstructor(x, nameRange(decl), base, ({ flags, file }) => flags & JavaFlag.Private && file !== x.file);
}

export const checks: Checks = {
  ...CHECKS,
  typeOf,
  fits: assignable,
  spell: (type, [item]) => (identify(type) === ARRAY ? `${item}[]` : isOpaque(type) ? identify(type) : undefined),
  demand: checkDemand,
  site: checkSite,
  declaration: checkDeclaration,
};
