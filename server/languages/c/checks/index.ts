// What compilers of C and C++ require of values, calls and classes.
import { BRACED, CField, CFlag, INITIALIZES } from '../../../../workers/languages/c/terms.ts';
import type { Holds } from '../../../graph/rulings.ts';
import type { Decl } from '../../../graph/source-file.ts';
import { Rule, type Demand } from '../../../model/demand.ts';
import type { ExprOf } from '../../../model/expr.ts';
import type { Site } from '../../../model/facts.ts';
import { CallFlag, DeclFlag, EdgeFlag, isCallableKind } from '../../../model/kinds.ts';
import { checkAccess, derives, typesAround, typesAt } from '../../../resolve/checks/access.ts';
import { CALL_RULES, checkCall, type CallRules } from '../../../resolve/checks/calls.ts';
import { checkBuiltinMember, CHECKS, conditionalLines } from '../../../resolve/checks/defaults.ts';
import {
  checkComplete,
  checkDefaultConstructor,
  checkOverride,
  noteOutsideBases,
  type Inheritance,
} from '../../../resolve/checks/inheritance.ts';
import { any, nameRange, unless, type Checks, type Inspection } from '../../../resolve/checks/inspection.ts';
import { declaredType } from '../../../resolve/evaluator/declarations.ts';
import { expand, selfType } from '../../../resolve/evaluator/generics.ts';
import { isPrimitive, type Type } from '../../../resolve/evaluator/types.ts';
import { basesOf, denoted, fieldsOf } from '../../../resolve/kit/members.ts';
import { ownerOf } from '../linkage.ts';
import { converts, convertible, identify, isCpp, isNumber, isPlainRecord, isText, typeOf } from './convertible.ts';
import { checkDefined, checkDefinition } from './declarations.ts';

const INHERITANCE: Inheritance = { identify, isOpen: () => true, isBarred: () => false };

const CALLS: CallRules = {
  ...CALL_RULES,
  isWhole(x, callee, { args, flags }) {
    if (!callee.file.isOurs || callee.kind === 'macro' || callee.generics.length > 0) return false;
    if (callee.parent!.flags & CFlag.HasMacros) return false;
    if (callee.kind !== 'constructor') return true;
    // The copy constructor is there without being written, and braces may fill an `initializer_list`.
    const [only = 0] = args;
    const type = x.typeOf(only);
    const mayCopy = args.length === 1 && !isNumber(type) && !isText(type) && identify(type) !== '*';
    return !mayCopy && !(flags & BRACED);
  },
};

/** A value that no built-in operator takes, and that has none of its own. */
function isInert(x: Inspection, type: Type): boolean {
  return isPrimitive(type, 'void') || (!isCpp(x.file) && x.file.path.endsWith('.c') && isPlainRecord(x.ev, type));
}

function checkConstructor(x: Inspection, demand: Demand): void {
  const { ev, file } = x;
  const self = expand(ev, denoted(ev, ev.type(file, demand.value)));
  if (self.kind !== 'named' || self.decl.flags & CFlag.Union) return;
  const named = x.parts(demand.other).flatMap((id) => ev.bind(file, id).targets.map(({ decl }) => decl));
  // It hands over to another constructor, or to a base under another name.
  if (named.length < x.parts(demand.other).length || named.some((each) => each === self.decl || each.kind === 'type'))
    return;
  const bases = basesOf(ev, self).filter(
    (base) => base.kind === 'named' && !named.some(({ name }) => name === base.decl.name),
  );
  const fields = fieldsOf(ev, self.decl).filter((each) => !named.includes(each) && each.bodyHash === 0);
  for (const type of [...bases, ...fields.map((each) => expand(ev, declaredType(ev, each)))])
    if (isPlainRecord(ev, type)) checkDefaultConstructor(x, demand, type, () => false);
}

function checkDemand(x: Inspection, demand: Demand): void {
  const { ev, file } = x;
  const { rule, value, other } = demand;
  if (rule === INITIALIZES) return checkConstructor(x, demand);
  if (rule === Rule.Value) return x.expect(demand, rule, value, ev.type(file, other));
  const type = x.typeOf(value);
  if (rule === Rule.Condition) {
    const isWrong = isInert(x, type) || isText(type) || (isPlainRecord(ev, type) && !converts(ev, type));
    return x.compare(demand, rule, unless(isWrong), type, 'a number or a pointer');
  }
  const right = x.typeOf(other);
  if (rule === '=') {
    // A class may have its own `operator=`, as a string has for a character.
    const isOwn = isText(type) || (type.kind === 'named' && !file.path.endsWith('.c'));
    return x.compare(demand, rule, isOwn ? 'maybe' : x.fits(right, type), right, type);
  }
  const isMixed = (a: Type, b: Type) =>
    isText(a) && isNumber(b) && !isPrimitive(b, 'char', 'number') && !(b.kind === 'primitive' && b.value === '0');
  const isWrong =
    isInert(x, type) || isInert(x, right) || isMixed(right, type) || (rule !== '+=' && isMixed(type, right));
  x.operands(demand, unless(isWrong), type, right);
}

function sees(x: Inspection, site: Site, target: Decl): [Holds, string] {
  const { ev, file } = x;
  const { flags, parent } = target;
  if (!(flags & (CFlag.Hidden | DeclFlag.Protected))) return ['yes', ''];
  // What is defined outside its class is still inside it.
  const holders = file.decls.filter(
    (each) => each.qualifier !== '' && each.start <= site.start && site.start < each.end,
  );
  const owners = holders.map((each) => ownerOf(ev, each));
  const inner = [
    ...typesAt(x, site),
    ...owners.flatMap((each) => (each.kind === 'named' ? typesAround(each.decl) : [])),
  ];
  const level = flags & CFlag.Hidden ? 'private' : 'protected';
  if (inner.some(({ name }) => name === parent!.name)) return ['yes', level];
  const owner = file.decls[site.owner]!;
  const isUnsure =
    owners.some(({ kind }) => kind !== 'named' && kind !== 'primitive') ||
    owner.kind === 'test' ||
    owner.kind === 'macro';
  const friends = CField.friends.of(parent!);
  const isNamed = [...inner, ...holders, owner].some(({ name }) => friends.includes(/\w*/.exec(name)![0]));
  const mayBeFriend =
    isNamed ||
    parent!.flags & CFlag.HasMacros ||
    parent!.generics.length > 0 ||
    (level === 'protected' && friends.length > 0);
  const verdict = level === 'private' ? 'no' : derives(ev, inner, parent!);
  return [any([verdict, isUnsure || mayBeFriend ? 'maybe' : 'no']), level];
}

function checkConstruction(x: Inspection, site: Site, call: ExprOf<'call'>): void {
  const { ev, file } = x;
  const type = expand(ev, denoted(ev, ev.type(file, call.callee)));
  if (site.kind === 'instantiates' && type.kind === 'named' && isPlainRecord(ev, type))
    checkComplete(x, INHERITANCE, site, type);
  // `count_(count)` among the initializers of a constructor.
  const isScalar = isNumber(type) || identify(type) === '*';
  if (call.args.length === 1 && (isScalar || isText(type)) && !(isText(type) && call.flags & BRACED)) {
    const from = x.typeOf(call.args[0]!);
    x.compare(site, Rule.Value, x.fits(from, type), from, type);
  }
}

function checkSite(x: Inspection, site: Site): void {
  if (site.flags & EdgeFlag.Tentative || x.file.decls[site.owner]!.kind === 'macro') return;
  const { facts } = x.file;
  const { line, column } = facts.position(site.start);
  const call = facts.expr(site.expr);
  const isMacro = x.ev.bind(x.file, site.expr).targets.some(({ decl }) => decl.kind === 'macro');
  // A macro may put anything before its argument, such as `::`.
  const isWrapped = /\b[A-Z][A-Z\d_]+\($/.test(facts.readLine(line).slice(0, column - 1));
  if (isMacro || isWrapped) return;
  // The reference that a constructor initializes is not constructed.
  const isField = call.op === 'call' && call.flags & CallFlag.New && site.kind === 'accesses-property';
  if (!isField || call.args.length !== 1) checkCall(x, site, CALLS);
  if (call.op === 'call' && call.flags & CallFlag.New) checkConstruction(x, site, call);
  if (site.kind !== 'uses-type' && site.kind !== 'imports') checkAccess(x, site, (target) => sees(x, site, target));
  checkDefined(x, site);
  checkBuiltinMember(x, site, (type) => isNumber(type) && !isPrimitive(type, 'number'));
}

/** A constructor that nobody wrote is an error only where it is used, and that is not followed. */
function doubtImplicitConstructor(x: Inspection, decl: Decl): void {
  const { ev } = x;
  const isWritten = ({ params, flags, bodyHash }: Decl) =>
    flags & DeclFlag.Bodiless || bodyHash !== 0 || params.length > 0;
  const constructors = ev.view.children(decl).filter(({ kind }) => kind === 'constructor');
  if (constructors.length > 0 && constructors.every(isWritten)) return;
  const first = x.rulings.length;
  const fields = fieldsOf(ev, decl).map((each) => expand(ev, declaredType(ev, each)));
  for (const type of [...basesOf(ev, selfType(ev, decl)), ...fields])
    checkDefaultConstructor(x, nameRange(decl), type, () => false);
  for (const ruling of x.rulings.slice(first)) ruling.holds = 'maybe';
}

function checkDeclaration(x: Inspection, decl: Decl): void {
  if (decl.kind === 'class' || decl.kind === 'struct') doubtImplicitConstructor(x, decl);
  if (decl.bases.length > 0)
    noteOutsideBases(
      x,
      decl,
      () => false,
      (each) => each.flags & DeclFlag.Virtual,
    );
  if (decl.kind === 'test' || !isCallableKind(decl.kind) || decl.key === '' || decl.flags & DeclFlag.Implicit) return;
  checkDefinition(x, decl);
  if (decl.flags & CFlag.Override && decl.generics.length === 0) checkOverride(x, INHERITANCE, decl);
}

export const checks: Checks = {
  ...CHECKS,
  typeOf,
  fits: convertible,
  spell: (type, [item]) => (identify(type) === '*' ? `${item}*` : isPrimitive(type, 'string') ? 'char*' : undefined),
  exempt: conditionalLines,
  demand: checkDemand,
  site: checkSite,
  declaration: checkDeclaration,
};
