// What PHP refuses when it loads a class or runs a line.
import type { Holds } from '../../../graph/rulings.ts';
import type { Decl } from '../../../graph/source-file.ts';
import { Rule, type Demand } from '../../../model/demand.ts';
import type { Site } from '../../../model/facts.ts';
import { CallFlag, DeclFlag, EdgeFlag, isTypeKind, ParameterFlag } from '../../../model/kinds.ts';
import { ANYTHING, Form, PhpFlag, STATIC_CALL } from '../../../../workers/languages/php/terms.ts';
import { checkAccess, derives, typesAround, typesAt } from '../../../resolve/checks/access.ts';
import { CALL_RULES, checkCall, type CallRules } from '../../../resolve/checks/calls.ts';
import { checkBuiltinMember, CHECKS } from '../../../resolve/checks/defaults.ts';
import { membersIn, spellMember } from '../../../resolve/checks/inheritance.ts';
import { any, nameRange, qualified, type Checks, type Inspection } from '../../../resolve/checks/inspection.ts';
import { NO_ENV } from '../../../resolve/evaluator/binding.ts';
import { declaredType } from '../../../resolve/evaluator/declarations.ts';
import { selfType } from '../../../resolve/evaluator/generics.ts';
import { alternatives, isPrimitive, NEVER, type Type } from '../../../resolve/evaluator/types.ts';
import { basesOf, findMember } from '../../../resolve/kit/members.ts';
import { isArray } from '../arrays.ts';
import { isTrait, lineage } from '../classes.ts';
import { assignable, isWhollyKnown } from './assignable.ts';

const CALLS: CallRules = {
  ...CALL_RULES,
  isWhole: (_, { file, flags, key }) => file.isOurs && key !== '' && !(flags & PhpFlag.Documented),
};

const hasMagic = ({ ev }: Inspection, owner: Decl): boolean =>
  ['__get', '__call'].some((name) => findMember(ev, selfType(ev, owner), name).targets.length > 0);

function sees(x: Inspection, site: Site, { flags, parent }: Decl): [Holds, string] {
  const level = flags & PhpFlag.Private ? 'private' : 'protected';
  if (!(flags & (PhpFlag.Private | DeclFlag.Protected))) return ['yes', level];
  const around = typesAt(x, site);
  if (around.includes(parent!)) return ['yes', level];
  const isHeir = derives(x.ev, around, parent!);
  const isRelated = any([isHeir, ...around.map((each) => derives(x.ev, typesAround(parent), each))]);
  const holds = level === 'protected' ? isRelated : isTrait(parent!) ? isHeir : 'no';
  return [holds === 'no' && (around.some(isTrait) || hasMagic(x, parent!)) ? 'maybe' : holds, level];
}

function checkCallee(x: Inspection, site: Site): void {
  const call = x.file.facts.expr(site.expr);
  const [target] = call.op === 'call' ? x.ev.bind(x.file, call.callee).targets : [];
  if (call.op !== 'call' || !target?.decl.file.isOurs) return;
  const { decl } = target;
  const refuse = (rule: string, fault: string) =>
    x.note(site, { rule, holds: 'no', cause: 'type', message: `${qualified(decl)} ${fault}`, about: [decl] });
  const isAbstract = decl.flags & DeclFlag.Abstract || decl.kind !== 'class';
  if (call.flags & CallFlag.New && isAbstract && !(site.flags & EdgeFlag.Implicit))
    refuse('concrete', 'cannot be instantiated');
  // A subclass may name its base, and a facade or a scope is found by a magic method.
  const needsObject = call.flags & STATIC_CALL && decl.kind === 'method' && !(decl.flags & DeclFlag.Static);
  const { of } = x.file.facts.expr(call.callee) as { of: number };
  if (needsObject && findMember(x.ev, x.typeOf(of), site.name).targets[0]?.decl === decl && !hasMagic(x, decl.parent!))
    if (derives(x.ev, typesAt(x, site), decl.parent!) === 'no') refuse('static', 'is not static');
}

function checkSite(x: Inspection, site: Site): void {
  if (site.flags & (EdgeFlag.Tentative | EdgeFlag.Key) || site.kind === 'imports') return;
  checkCall(x, site, CALLS);
  checkCallee(x, site);
  checkAccess(x, site, (target) => sees(x, site, target));
  const isPlain = (type: Type) =>
    isPrimitive(type, 'int', 'float', 'string', 'bool') || (isArray(type) && type.name !== Form.Iterable);
  checkBuiltinMember(x, site, (type) => type !== NEVER && alternatives(type).every(isPlain));
}

function checkDemand(x: Inspection, demand: Demand): void {
  const { ev, file } = x;
  if (demand.rule === Rule.Value) {
    const { targets } = ev.bind(file, demand.other);
    const isProperty = file.facts.op(demand.other) === 'member';
    if (!isProperty || (targets.length === 1 && targets[0]!.decl.flags & PhpFlag.Enforced))
      x.expect(demand, demand.rule, demand.value, ev.type(file, demand.other));
    return;
  }
  const type = x.typeOf(demand.value);
  if (type.kind !== 'named' || type.decl.kind !== 'enum') return;
  const labels = x.parts(demand.other).map((each) => ev.bind(file, each).targets[0]?.decl);
  const cases = ev.view.children(type.decl).filter(({ kind }) => kind === 'enum-member');
  if (labels.every((each) => each?.kind === 'enum-member'))
    x.cover(
      demand,
      'match',
      cases,
      labels.map((each) => each!.name),
    );
}

/** A class that can be instantiated has a body for each abstract method. */
function checkComplete(x: Inspection, decl: Decl): void {
  const { ev } = x;
  const type = selfType(ev, decl);
  const methods = membersIn(ev, lineage(ev, type)).filter((each) => each.decl.kind === 'method');
  const given = new Set(
    methods.flatMap(({ decl: { flags, name } }) => (flags & DeclFlag.Bodiless ? [] : name.toLowerCase())),
  );
  for (const { decl: wanted } of methods) {
    if (!(wanted.flags & DeclFlag.Abstract) || !wanted.file.isOurs) continue;
    const isGiven =
      given.has(wanted.name.toLowerCase()) || ev.view.child(decl, wanted.name).some(({ kind }) => kind === 'import');
    x.note(nameRange(decl), {
      rule: `implements ${qualified(wanted)}`,
      holds: isGiven ? 'yes' : 'no',
      isExempt: !isGiven && !isWhollyKnown(ev, type),
      cause: 'missing',
      message: `${decl.name || 'this class'} does not implement ${qualified(wanted)}`,
      about: [wanted],
    });
  }
}

const isNeeded = ({ flags }: { flags: number }): boolean => !(flags & (ParameterFlag.Optional | ParameterFlag.Rest));

/** A method takes every call that the one it overrides does, and gives what that promises. */
function checkOverride(x: Inspection, decl: Decl, inherited: Decl): void {
  const { ev, file } = x;
  const [own, wanted] = [file.parametersOf(decl), inherited.file.parametersOf(inherited)];
  const takesAll = own.length >= wanted.length || own.some(({ flags }) => flags & ParameterFlag.Rest);
  const strict = (from: Type, to: Type) => assignable(ev, from, to, true) === 'no';
  const clashes =
    !takesAll ||
    own.filter(isNeeded).length > wanted.filter(isNeeded).length ||
    (decl.flags ^ inherited.flags) & DeclFlag.Static ||
    inherited.flags & PhpFlag.Final ||
    wanted.some(({ type }, at) => own[at] && strict(ev.type(inherited.file, type), ev.type(file, own[at].type))) ||
    (!((decl.flags | inherited.flags) & DeclFlag.Inferred) &&
      strict(declaredType(ev, decl), declaredType(ev, inherited)));
  const [found, expected] = [decl, inherited].map((each) => spellMember(x, { decl: each, env: NO_ENV }));
  const fault = inherited.flags & PhpFlag.Final ? 'which is final' : `expected ${expected}, found ${found}`;
  x.note(nameRange(decl), {
    rule: `overrides ${qualified(inherited)}`,
    holds: clashes ? 'no' : 'maybe',
    cause: 'type',
    message: `${qualified(decl)} cannot override ${qualified(inherited)}: ${fault}`,
    expected,
    found,
    about: [decl, inherited],
  });
}

function checkDeclaration(x: Inspection, decl: Decl): void {
  const { ev } = x;
  if (decl.kind === 'method' && !(decl.flags & PhpFlag.Documented)) {
    const inherited = basesOf(ev, selfType(ev, decl.parent!)).flatMap(
      (base) => findMember(ev, base, decl.name).targets,
    );
    for (const { decl: other } of inherited) {
      const binds = isTrait(other.parent!) ? other.flags & DeclFlag.Abstract : other.flags & DeclFlag.Virtual;
      if (binds && other.file.isOurs) checkOverride(x, decl, other);
    }
  }
  if (!isTypeKind(decl.kind) || decl.bases.length === 0) return;
  if (decl.kind !== 'interface' && !(decl.flags & DeclFlag.Abstract)) checkComplete(x, decl);
  for (const base of basesOf(ev, selfType(ev, decl))) {
    if (base.kind !== 'named' || !(base.decl.flags & PhpFlag.Final)) continue;
    x.note(nameRange(decl), {
      rule: 'final',
      holds: 'no',
      cause: 'type',
      message: `${base.decl.name} is final`,
      about: [base.decl],
    });
  }
}

function spell(type: Type, inner: readonly string[]): string | undefined {
  if (type === NEVER) return 'null';
  if (type.kind === 'union') return inner.filter((each) => each !== ANYTHING).join('|');
  if (type.kind === 'named') return type.decl.name;
  if (type.kind !== 'applied') return undefined;
  return type.name === Form.Builtin ? inner[0] : type.name === Form.Shape ? Form.Array : type.name;
}

export const checks: Checks = {
  ...CHECKS,
  fits: (ev, from, to, file) => assignable(ev, from, to, (file.module.flags & PhpFlag.Strict) !== 0),
  spell,
  demand: checkDemand,
  site: checkSite,
  declaration: checkDeclaration,
};
