// What the compiler of C# requires of values, calls and classes.
import { CsFlag } from '../../../../workers/languages/csharp/terms.ts';
import type { Holds } from '../../../graph/rulings.ts';
import type { Decl } from '../../../graph/source-file.ts';
import { Rule, type Demand } from '../../../model/demand.ts';
import type { Site } from '../../../model/facts.ts';
import { CallFlag, DeclFlag, isMemberKind } from '../../../model/kinds.ts';
import { checkAccess, checkStatic, derives, typesAround, typesAt } from '../../../resolve/checks/access.ts';
import { CALL_RULES, checkCall, type CallRules } from '../../../resolve/checks/calls.ts';
import { checkBuiltinMember, CHECKS, conditionalLines } from '../../../resolve/checks/defaults.ts';
import {
  checkComplete,
  checkDefaultConstructor,
  noteOffers,
  checkOverride,
  noteOutsideBases,
  type Inheritance,
} from '../../../resolve/checks/inheritance.ts';
import { nameRange, qualified, unless, type Checks, type Inspection } from '../../../resolve/checks/inspection.ts';
import { selfType } from '../../../resolve/evaluator/generics.ts';
import { isModelled, isPrimitive, type Type } from '../../../resolve/evaluator/types.ts';
import { ancestorsOf, basesOf } from '../../../resolve/kit/members.ts';
import { partsOf } from '../namespaces.ts';
import { assignable, classOf, identify, isOurs, typeOf } from './assignable.ts';

const OF_OBJECT = /^(Equals|GetHashCode|ToString|PrintMembers|EqualityContract)$/;
/** What strings and collections have, and a number or a `bool` never. */
const OF_SEQUENCES =
  /^(Length|Count|Substring|(Last)?IndexOf|(Starts|Ends)With|Contains|Replace|Split|Trim\w*|To(Lower|Upper)\w*|this\[\])$/;

/** A library's interfaces go by their names. An attribute may have a generator write another part of a class. */
const mayHaveMore = (type: Type): boolean =>
  type.kind === 'named' && isOurs(type)
    ? (type.decl.flags & CsFlag.Partial) !== 0 && type.decl.annotations.length > 0
    : !/^I[A-Z]/.test(String(identify(type)));

const INHERITANCE: Inheritance = {
  identify,
  isOpen: (_, ancestors) => ancestors.some(mayHaveMore),
  isBarred: ({ flags }, inherited) =>
    (flags & (CsFlag.Private | CsFlag.Explicit)) === CsFlag.Private || !(inherited.flags & DeclFlag.Virtual),
};

const CALLS: CallRules = {
  ...CALL_RULES,
  isWhole({ ev, file }, callee, call) {
    if (!callee.file.isOurs || callee.kind === 'constructor') return callee.file.isOurs;
    // A delegate is made from a method.
    if (call.flags & CallFlag.New) return false;
    // A library may have an overload in a base, or among its own extension methods.
    const access = file.facts.expr(call.callee);
    const receiver = access.op === 'member' ? ev.type(file, access.of) : undefined;
    if (callee.published.length > 0)
      return !receiver || receiver.kind === 'static' || (receiver.kind === 'named' && isOurs(receiver));
    const [owner] = typesAround(callee);
    return !owner || ancestorsOf(ev, selfType(ev, owner)).every((each) => isOurs(each) || !mayHaveMore(each));
  },
};

function operandsFit(sign: string, left: Type, right: Type): Holds {
  const [a, b] = [classOf(left), classOf(right)];
  // Any other type may have operators of its own.
  if (!a || !b || sign.startsWith('??')) return 'maybe';
  if (sign === '==' || sign === '!=') return unless(a !== b);
  if ((sign === '+' && b === 'string') || (sign.startsWith('+') && a === 'string')) return 'maybe';
  const takes = /^(&&|\|\|)$/.test(sign) ? ['bool'] : /^[&|^]=?$/.test(sign) ? ['bool', 'number'] : ['number'];
  return unless(a !== b || !takes.includes(a));
}

function checkDemand(x: Inspection, demand: Demand): void {
  const { ev, file } = x;
  const { rule, value, other } = demand;
  if (rule === Rule.Value) return x.expect(demand, rule, value, ev.type(file, other));
  const type = x.typeOf(value);
  if (rule === Rule.Condition)
    return x.compare(demand, rule, unless(classOf(type) && classOf(type) !== 'bool'), type, 'bool');
  const right = x.typeOf(other);
  // The result of `a += b` has to fit `a`.
  const narrows = /^[-+*/%&|^]=$/.test(rule) && classOf(type) === 'number' && x.fits(right, type) === 'no';
  x.operands(demand, narrows ? 'no' : operandsFit(rule, type, right), type, right);
}

function sees(x: Inspection, site: Site, target: Decl): [Holds, string] {
  const { flags, parent } = target;
  if (!(flags & (CsFlag.Private | DeclFlag.Protected)) || typesAround(parent)[0] !== parent) return ['yes', ''];
  // Another part of a partial class may give its visibility.
  if (flags & CsFlag.Partial) return ['yes', ''];
  const around = typesAt(x, site);
  if (flags & DeclFlag.Protected) return [derives(x.ev, around, parent!), 'protected'];
  return [around.some((each) => partsOf(x.ev, each).includes(parent!)) ? 'yes' : 'no', 'private'];
}

function checkSite(x: Inspection, site: Site): void {
  checkCall(x, site, CALLS);
  checkAccess(x, site, (target) => sees(x, site, target));
  checkStatic(x, site);
  checkBuiltinMember(
    x,
    site,
    (type, name) =>
      /^(number|bool)$/.test(classOf(type) ?? '') && !isPrimitive(type, 'char') && OF_SEQUENCES.test(name),
  );
}

function checkDeclaration(x: Inspection, decl: Decl): void {
  const { ev } = x;
  const { kind, flags } = decl;
  if (isMemberKind(kind) && flags & (CsFlag.Override | CsFlag.Explicit)) {
    if (OF_OBJECT.test(decl.name)) noteOffers(x, nameRange(decl), [decl]);
    else checkOverride(x, INHERITANCE, decl);
  }
  if (kind !== 'class' && kind !== 'struct') return;
  noteOutsideBases(
    x,
    decl,
    (base) => !mayHaveMore(base),
    (each) => each.flags & (CsFlag.Override | CsFlag.Explicit),
  );
  const parts = partsOf(ev, decl);
  const self = selfType(ev, decl);
  // An extension method is static, though it has no such flag.
  const needsInstance = (each: Decl) =>
    isMemberKind(each.kind) && !(each.flags & DeclFlag.Static) && each.published.length === 0;
  for (const member of parts.some((each) => each.flags & DeclFlag.Static)
    ? ev.view.children(decl).filter(needsInstance)
    : []) {
    const message = `${qualified(member)} is not static, and its class is`;
    x.note(nameRange(decl), { rule: `static ${member.name}`, holds: 'no', cause: 'type', message, about: [member] });
  }
  if (decl.bases.length > 0 && !parts.some((each) => each.flags & DeclFlag.Abstract))
    checkComplete(x, INHERITANCE, nameRange(decl), self);
  const base = basesOf(ev, self).find((each) => each.kind === 'named' && each.decl.kind === 'class');
  const constructors = parts.flatMap((part) => ev.view.children(part)).filter((each) => each.kind === 'constructor');
  const implicit = constructors.filter(
    (each) => each.parent === decl && !(each.flags & (CsFlag.Chained | DeclFlag.Bodiless)),
  );
  for (const each of constructors.length > 0 ? implicit : flags & CsFlag.Partial ? [] : [decl])
    if (base)
      checkDefaultConstructor(x, nameRange(each), base, (own) => own.flags & CsFlag.Private && own.file !== x.file);
}

export const checks: Checks = {
  ...CHECKS,
  typeOf,
  fits: assignable,
  spell: (type, [item]) => (isModelled(type, 'Array') ? `${item}[]` : undefined),
  exempt: conditionalLines,
  demand: checkDemand,
  site: checkSite,
  declaration: checkDeclaration,
};
