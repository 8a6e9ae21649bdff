// What Go's compiler requires of values, calls and literals.
import { Form, GoFlag, NIL } from '../../../../workers/languages/go/terms.ts';
import type { Decl } from '../../../graph/source-file.ts';
import type { Holds, Range } from '../../../graph/rulings.ts';
import { Rule, type Demand } from '../../../model/demand.ts';
import type { ExprId, ExprOf } from '../../../model/expr.ts';
import type { Site } from '../../../model/facts.ts';
import { CALL_RULES, checkCall, type CallRules } from '../../../resolve/checks/calls.ts';
import { CHECKS } from '../../../resolve/checks/defaults.ts';
import { any, qualified, unless, type Checks, type Inspection } from '../../../resolve/checks/inspection.ts';
import { expectedArgument } from '../../../resolve/evaluator/calls.ts';
import { expand } from '../../../resolve/evaluator/generics.ts';
import { isPrimitive, UNKNOWN, type Type } from '../../../resolve/evaluator/types.ts';
import { fieldsOf } from '../../../resolve/kit/members.ts';
import { conversionTarget } from '../builtins.ts';
import { isInterface, pointee, underlying } from '../forms.ts';
import { elementOf, namesType } from '../operators.ts';
import { assignable, classOf, identify, isScalar, isUntyped, keyOf, typeOf, unmet, UNTYPED } from './assignable.ts';

const CALLS: CallRules = {
  ...CALL_RULES,
  // `T.Method(x)` and `f(g())` do not pair their arguments one by one.
  isWhole: ({ ev, file }, callee, call) =>
    !callee.file.isModel && ev.language.calls.checksArity(ev, file, callee, call),
};

/** Says which method keeps a value from being an interface. Returns whether one does. */
function checkMethods(x: Inspection, at: Range, value: ExprId, wanted: Type): boolean {
  const [from, to] = [expand(x.ev, x.typeOf(value)), expand(x.ev, wanted)];
  const [first] = (isInterface(to) && pointee(x.ev, from).kind === 'named' && unmet(x.ev, from, to)) || [];
  if (!first) return false;
  const lack = `${x.spell(from)} does not implement ${qualified(first.wanted)}`;
  x.note(at, {
    rule: Rule.Value,
    holds: 'no',
    cause: first.offered ? 'type' : 'missing',
    message: first.offered ? `${lack}: its ${first.offered.name} has another signature or receiver` : lack,
    expected: x.spell(to),
    found: x.spell(from),
    about: [first.wanted, first.offered ?? []].flat(),
  });
  return true;
}

function checkValue(x: Inspection, at: Range, value: ExprId, wanted: Type): void {
  if (!checkMethods(x, at, value, wanted)) x.expect(at, Rule.Value, value, wanted);
}

function checkCount(x: Inspection, demand: Demand): void {
  const { ev, file } = x;
  const [given, places] = [x.parts(demand.value), x.parts(demand.other)];
  const [lone = 0] = given;
  if (given.length !== 1) return x.count(demand, 'values', places.length, given.length);
  const expr = file.facts.expr(lone);
  if (expr.op !== 'call') return x.count(demand, 'values', places.length, 1);
  // A library's function may have any number of results.
  const type = ev.type(file, expr.callee).kind === 'function' ? ev.type(file, lone) : undefined;
  if (!type || type === UNKNOWN || type.kind === 'union') return;
  const results = type.kind === 'tuple' ? type.parts : isPrimitive(type, 'void') ? [] : [type];
  x.count(demand, 'values', places.length, results.length);
  for (const [index, result] of results.length === places.length ? results.entries() : []) {
    const wanted = ev.type(file, places[index]!);
    if (places[index]) x.compare(demand, `value ${index}`, x.fits(result, wanted), result, wanted);
  }
}

function operandsFit(x: Inspection, sign: string, left: Type, right: Type): Holds {
  const { ev } = x;
  const classes = [left, right].map((type) => classOf(ev, type));
  const isEquality = sign === '==' || sign === '!=';
  const takes = /^(&&|\|\|)$/.test(sign) ? ['bool'] : /^(\+|[<>]=?)$/.test(sign) ? ['number', 'string'] : ['number'];
  if (!isEquality && classes.some((each) => each && !takes.includes(each))) return 'no';
  if (sign === '<<' || sign === '>>') return 'maybe';
  if (isUntyped(left) && isUntyped(right)) return unless(classes[0] !== classes[1]);
  const isLiteral = (type: Type) => isUntyped(type) || isPrimitive(type, NIL);
  if (isLiteral(left) || isLiteral(right)) return isLiteral(left) ? x.fits(left, right) : x.fits(right, left);
  return any([x.fits(left, right), x.fits(right, left)]);
}

function checkDemand(x: Inspection, demand: Demand): void {
  const { ev, file } = x;
  const { rule, value, other } = demand;
  if (rule === Rule.Value) return checkValue(x, demand, value, ev.type(file, other));
  if (rule === Rule.Count) return checkCount(x, demand);
  const type = x.typeOf(value);
  const core = type.kind === 'parameter' ? UNKNOWN : underlying(ev, type);
  if (rule === Rule.Condition)
    return x.compare(demand, rule, unless(identify(core) !== undefined && !isPrimitive(core, 'bool')), type, 'bool');
  if (rule === Rule.Fields) {
    const fields =
      core.kind === 'named' && core.decl.kind === 'struct' && core.decl.file.isOurs && fieldsOf(ev, core.decl);
    return fields ? x.count(demand, 'fields', fields.length, x.parts(other).length, [core.decl]) : undefined;
  }
  if (rule === Rule.Items)
    return x.compare(demand, rule, unless(isScalar(ev, type) && classOf(ev, type) !== 'number'), type, 'a collection');
  if (rule !== Rule.Index)
    return x.operands(demand, operandsFit(x, rule, type, x.typeOf(other)), type, x.typeOf(other));
  if (isScalar(ev, type) && !namesType(ev, file, value)) return x.compare(demand, rule, 'no', type, 'a collection');
  const key = keyOf(ev, core);
  if (key) return other ? x.expect(demand, rule, other, key) : undefined;
  const isList = isPrimitive(core, 'string') || (core.kind === 'applied' && core.name.startsWith('['));
  const index = x.typeOf(other);
  if (isList) x.compare(demand, rule, unless(/^(string|bool)$/.test(classOf(ev, index) ?? '')), index, 'an integer');
}

function checkBuiltin(x: Inspection, site: Site, name: string, { args }: ExprOf<'call'>): void {
  const [first = 0, ...rest] = args;
  const type = x.typeOf(first);
  if (name === 'len' || name === 'cap' || name === 'append')
    x.compare(site, name, unless(isScalar(x.ev, type)), type, 'a collection');
  for (const item of name === 'append' && !isScalar(x.ev, type) ? rest : [])
    if (x.file.facts.op(item) !== 'spread') checkValue(x, site, item, elementOf(x.ev, type));
}

/** The result of a call has no address to pass as a receiver. */
function checkReceiver(x: Inspection, site: Site, call: ExprOf<'call'>, method: Decl): void {
  const access = x.file.facts.expr(call.callee);
  if (!(method.flags & GoFlag.PointerReceiver) || access.op !== 'member' || x.file.facts.op(access.of) !== 'call')
    return;
  const type = x.typeOf(access.of);
  if (type.kind === 'named' && type.decl.name === method.qualifier && method.file.isOurs)
    x.compare(site, 'receiver', 'no', type, x.ev.types.applied(Form.Pointer, [type]));
}

function checkSite(x: Inspection, site: Site): void {
  const { ev, file } = x;
  const call = file.facts.expr(site.expr);
  if (call.op !== 'call') return;
  const callee = ev.type(file, call.callee);
  if (callee.kind === 'primitive' && callee.name === 'builtin') return checkBuiltin(x, site, callee.value, call);
  const target = conversionTarget(ev, file, call);
  if (target) {
    const type = x.typeOf(call.args[0] ?? 0);
    const [from, to] = [classOf(ev, type), classOf(ev, target)];
    const isWrong = from && to && from !== to && !(from === 'number' && to === 'string');
    return x.compare(site, 'conversion', unless(isWrong), type, target);
  }
  if (callee.kind === 'function') checkReceiver(x, site, call, callee.decl);
  const isJudged = callee.kind === 'function' && ev.language.calls.checksArity(ev, file, callee.decl, call);
  const lacks = (id: ExprId, at: number) =>
    file.facts.op(id) !== 'spread' && checkMethods(x, site, id, expectedArgument(ev, file, site.expr, at));
  if (!isJudged || !call.args.some(lacks)) checkCall(x, site, CALLS);
}

function spell(type: Type, [first, second]: readonly string[]): string | undefined {
  if (type.kind === 'primitive')
    return type.value === UNTYPED ? `untyped ${type.name}` : type.name === 'void' ? 'no value' : undefined;
  if (type.kind !== 'applied') return undefined;
  return type.name === Form.Map ? `map[${first}]${second}` : `${type.name}${/\w$/.test(type.name) ? ' ' : ''}${first}`;
}

export const checks: Checks = {
  ...CHECKS,
  typeOf,
  fits: assignable,
  spell,
  demand: checkDemand,
  site: checkSite,
  declaration: () => {},
};
