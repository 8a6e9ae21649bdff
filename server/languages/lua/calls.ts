// What a call gives and expects. Lua passes nil for a missing argument, so only an annotation can require one.
import { CAPTURE, GENERIC, LuaCall, LuaFlag } from '../../../workers/languages/lua/terms.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, NONE } from '../../model/collections.ts';
import type { ExprId, ExprOf } from '../../model/expr.ts';
import { EdgeFlag, isCallableKind, ParameterFlag } from '../../model/kinds.ts';
import { withFlags, withTargets, type Binding } from '../../resolve/evaluator/binding.ts';
import { declaredType, typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { alternatives, argsOf, innerTypes, isPrimitive, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { lookupType } from './globals.ts';
import { entryOf, lineOf } from './members.ts';
import { casesOf, isMap, LIBRARY, tableOf, unionOf } from './values.ts';

type Call = ExprOf<'call'>;

/** The library's functions that give each item of a table to a callback, with the position of that table. */
const ITERATING = new Map(Object.entries({ 'table.sort': 0, 'vim.tbl_map': 1, 'vim.tbl_filter': 1 }));

const shiftOf = ({ flags }: Call): number => (flags & LuaCall.Colon ? 1 : 0);

const functionsIn = (ev: Evaluator, type: Type): Decl[] =>
  flatMap(casesOf(ev, type), (each) => (each.kind === 'function' ? each.decl : NONE));

function parameterOf(ev: Evaluator, callee: Type, index: number): Type {
  const types = functionsIn(ev, callee).map(({ file, params }) => ev.type(file, params[index] ?? 0));
  return unionOf(ev, types);
}

function resultOfFunction(ev: Evaluator, decl: Decl, index: number): Type {
  const results = declaredType(ev, decl);
  return results.kind === 'tuple' ? (results.parts[index] ?? ev.types.primitive('nil')) : UNKNOWN;
}

export const stepOf = (ev: Evaluator, iterator: Type, index: number): Type =>
  unionOf(
    ev,
    casesOf(ev, iterator).map((each) => (each.kind === 'function' ? resultOfFunction(ev, each.decl, index) : UNKNOWN)),
  );

function argumentAt(ev: Evaluator, file: SourceFile, call: Call, index: number): Type {
  const at = index - shiftOf(call);
  return ev.type(file, at < 0 ? (file.facts.expr(call.callee) as ExprOf<'member'>).of : (call.args[at] ?? 0));
}

const mentionsGeneric = (type: Type, depth = 0): boolean =>
  isPrimitive(type, GENERIC, CAPTURE) ||
  (depth < 3 && innerTypes(type).some((each) => mentionsGeneric(each, depth + 1)));

/** What an argument says of one parameter of `@generic`. */
function inferFrom(ev: Evaluator, name: string, pattern: Type, actual: () => Type): Type | undefined {
  for (const each of alternatives(pattern)) {
    if (each.kind === 'primitive' && each.value === name) {
      const given = actual();
      if (each.name !== CAPTURE) return given;
      return given.kind === 'primitive' ? typeOfBinding(ev, lookupType(ev, given.value)) : UNKNOWN;
    }
    for (const side of isMap(each) ? ([1, 0] as const) : NONE) {
      const found = inferFrom(ev, name, argsOf(each)[side]!, () => entryOf(ev, actual(), side));
      if (found) return found;
    }
  }
  return undefined;
}

function instantiate(ev: Evaluator, file: SourceFile, call: Call, callee: Decl, type: Type): Type {
  ev.memo.spend(1);
  const inner = () => innerTypes(type).map((each) => instantiate(ev, file, call, callee, each));
  if (type.kind === 'applied') return ev.types.applied(type.name, inner());
  if (type.kind === 'union') return unionOf(ev, inner());
  if (type.kind !== 'primitive' || !isPrimitive(type, GENERIC, CAPTURE)) return type;
  for (const [index, parameter] of callee.params.entries()) {
    const found = inferFrom(ev, type.value, ev.type(callee.file, parameter), () => argumentAt(ev, file, call, index));
    if (found) return found;
  }
  return UNKNOWN;
}

/** A parameter of a function that is written where the type of `context` is expected. */
export function lambdaParameter(ev: Evaluator, file: SourceFile, context: ExprId, index: number): Type {
  const type = parameterOf(ev, ev.type(file, context), index);
  const place = file.facts.expr(context);
  if (place.op !== 'argument') return type;
  const call = file.facts.expr(place.call) as Call;
  const callee = ev.type(file, call.callee);
  const list = callee.kind === 'primitive' ? ITERATING.get(callee.value) : undefined;
  if (list !== undefined) return entryOf(ev, argumentAt(ev, file, call, list), 1);
  const [decl] = functionsIn(ev, callee);
  return decl && mentionsGeneric(type) ? instantiate(ev, file, call, decl, type) : type;
}

export function resultAt(ev: Evaluator, file: SourceFile, call: Call, index: number): Type {
  const results = casesOf(ev, ev.type(file, call.callee)).map((value) => {
    const callee = (tableOf(value) && lineOf(ev, value).find(({ kind }) => kind === 'function')) ?? value;
    if (callee.kind === 'primitive' && callee.name === LIBRARY && index === 0)
      return /^(tostring|table\.concat|string\.(format|g?sub|lower|upper|rep|match))$/.test(callee.value)
        ? ev.types.primitive('string')
        : UNKNOWN;
    if (callee.kind !== 'function') return UNKNOWN;
    const { decl } = callee;
    if (index === 0 && decl.flags & LuaFlag.MakesSelf && shiftOf(call)) return argumentAt(ev, file, call, 0);
    const result = resultOfFunction(ev, decl, index);
    return mentionsGeneric(result) ? instantiate(ev, file, call, decl, result) : result;
  });
  return unionOf(ev, results);
}

export function expected(ev: Evaluator, file: SourceFile, id: ExprId, index: number): Type {
  const call = file.facts.expr(id) as Call;
  const callee = ev.type(file, call.callee);
  const isInsertion = callee === ev.types.primitive(LIBRARY, 'table.insert') && index > 0;
  return isInsertion ? entryOf(ev, ev.type(file, call.args[0]!), 1) : parameterOf(ev, callee, index + shiftOf(call));
}

function hasEnough(file: SourceFile, call: Call, callee: Decl): boolean {
  if (!isCallableKind(callee.kind) || call.args.some((id) => file.facts.op(id) === 'spread')) return true;
  const left = callee.file.parametersOf(callee).slice(call.args.length + shiftOf(call));
  return left.every(({ flags }) => flags & (ParameterFlag.Optional | ParameterFlag.Rest));
}

export function bindCall(ev: Evaluator, file: SourceFile, _: ExprId, call: Call): Binding {
  const found = ev.bind(file, call.callee);
  const { targets } = found;
  if (targets.length === 0 || targets.some(({ decl }) => hasEnough(file, call, decl))) return found;
  return withTargets(
    found,
    targets.map((target) => withFlags(target, EdgeFlag.WrongArity)),
  );
}
