// Evaluates the tests that the extractor found in conditions. Each gives what is left of a type
// where the test holds, or where it does not.
import type { SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import type { ExprOf } from '../../model/expr.ts';
import { EMPTY_TEXT } from '../../../workers/languages/typescript/terms.ts';
import { MEMBER_NOT_FOUND } from '../../resolve/evaluator/binding.ts';
import { callResult } from '../../resolve/evaluator/calls.ts';
import { typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent, expand } from '../../resolve/evaluator/generics.ts';
import { ancestorsOf, findMember } from '../../resolve/kit/members.ts';
import { shared } from '../../resolve/database/memo.ts';
import { signaturesOf } from '../../resolve/evaluator/signatures.ts';
import {
  isModelled,
  isPrimitive,
  NEVER,
  UNKNOWN,
  type CompoundType,
  type Type,
} from '../../resolve/evaluator/types.ts';
import { Verdict } from '../../resolve/kit/fit.ts';
import { assignable, isPredicate } from './assignable.ts';
import { isOptional } from './mapped.ts';
import { instanceOf } from './members.ts';
import { casesOf, filterCases, isLiteral, isNullish, primitiveIn, UNTYPED } from './unions.ts';

const isOpen = (type: Type): boolean => type === UNKNOWN || isPrimitive(type, 'any', 'unknown', UNTYPED);
const isOpaque = (type: Type): boolean =>
  isOpen(type) ||
  type.kind === 'parameter' ||
  type.kind === 'external' ||
  type.kind === 'applied' ||
  isModelled(type, 'Host');
const isUnit = (type: Type): boolean => isLiteral(type) || isNullish(type);

function mayBeTruthy(type: Type, holds: boolean): boolean {
  if (isNullish(type)) return !holds;
  if (isLiteral(type))
    return (
      holds !== (type.name === 'string' ? type.value === EMPTY_TEXT : type.value === 'false' || type.value === '0')
    );
  const isObject = !primitiveIn(type);
  return holds || !isObject || isOpaque(type) || (type.kind === 'named' && type.decl.kind === 'enum');
}

function mayEqual(ev: Evaluator, type: Type, values: readonly Type[], holds: boolean): boolean {
  const cases = values.map((value) => casesOf(ev, value));
  if (!holds)
    return (
      !isUnit(type) ||
      !cases.some(
        (list) =>
          list.length === 1 && (list[0] === type || (isPrimitive(type, 'void') && isPrimitive(list[0]!, 'undefined'))),
      )
    );
  return cases.some((list) =>
    list.some((value) => !isUnit(value) || assignable(ev, value, type) !== Verdict.No || isOpaque(type)),
  );
}

function typeName(ev: Evaluator, type: Type): string | undefined {
  const primitive = primitiveIn(type);
  if (isOpaque(type) || (type.kind === 'named' && type.decl.kind === 'enum')) return undefined;
  if (primitive) return primitive.name === 'null' ? 'object' : primitive.name === 'void' ? 'undefined' : primitive.name;
  return isModelled(type, 'Function') || signaturesOf(ev, type).length > 0 ? 'function' : 'object';
}

/** Keeps the cases for which a test of the case itself, or of one of its members, can come out as it did. */
function byValue(ev: Evaluator, type: Type, name: string, may: (value: Type) => boolean): Type {
  if (name === '') return filterCases(ev, type, may);
  if (casesOf(ev, type).length < 2) return type;
  const absent = ev.types.primitive('undefined');
  return filterCases(ev, type, (each) => {
    if (isNullish(each)) return may(absent);
    const found = findMember(ev, each, name);
    if (found === MEMBER_NOT_FOUND) return may(absent);
    return casesOf(ev, typeOfBinding(ev, found)).some(may) || (may(absent) && isOptional(ev, each, name));
  });
}

/** `isNominal`: as `instanceof` does, it goes by inheritance and not by members. */
function byType(ev: Evaluator, type: Type, candidate: Type, holds: boolean, isNominal: boolean): Type {
  const wanted = expand(ev, candidate);
  const is = (from: Type, to: Type): boolean =>
    isNominal && to.kind === 'named'
      ? ancestorsOf(ev, from).some(
          (each) =>
            (each.kind === 'named' && each.decl === to.decl) || (each.kind === 'tuple' && isModelled(to, 'Array')),
        )
      : !isOpaque(from) && !isOpaque(to) && assignable(ev, from, to) !== Verdict.No;
  if (!holds) {
    const isCertain = (each: Type) => (isNominal ? is(each, wanted) : assignable(ev, each, wanted) === Verdict.Yes);
    return isOpaque(wanted) ? type : filterCases(ev, type, (each) => !isCertain(each));
  }
  if (wanted === UNKNOWN) return type;
  const kept = flatMap(casesOf(ev, type), (each) => {
    if (isOpen(each) || (isOpaque(each) && each.kind !== 'parameter')) return candidate;
    if (each.kind === 'parameter')
      return is(apparent(ev, each), wanted) ? each : ev.types.compound('intersection', [candidate, each]);
    return is(each, wanted) ? each : casesOf(ev, wanted).filter((narrower) => is(narrower, each));
  });
  return kept.length > 0 ? ev.types.union(kept) : ev.types.compound('intersection', [candidate, type]);
}

/** The same guards meet the same unions all over a repository. The key is the type, the candidate and the outcome. */
const byGuard = shared(UNKNOWN, (ev: Evaluator, { parts }: CompoundType): Type =>
  byType(ev, parts[0]!, parts[1]!, parts[2] !== NEVER, false),
);

function applyTest(ev: Evaluator, file: SourceFile, type: Type, { name, args, text }: ExprOf<'operator'>): Type {
  const holds = name.startsWith('if ');
  const operands = () => ev.typesOf(file, args.slice(1));
  switch (name.slice(name.indexOf(' ') + 1)) {
    case 'truthy':
      return byValue(ev, type, text, (value) => mayBeTruthy(value, holds));
    case 'equals': {
      const values = operands();
      return byValue(ev, type, text, (value) => mayEqual(ev, value, values, holds));
    }
    case 'typeof': {
      const names = flatMap(operands(), (each) => (isLiteral(each) ? each.value : []));
      if (holds && isOpen(type) && /^(string|number|boolean)$/.test(names.join())) return ev.types.primitive(names[0]!);
      return filterCases(ev, type, (each) => {
        const actual = typeName(ev, each);
        return actual === undefined || names.includes(actual) === holds;
      });
    }
    case 'in':
      return filterCases(ev, type, (each) => {
        const found = findMember(ev, each, text);
        if (found.targets.length > 0) return holds || isOptional(ev, each, text);
        return !holds || (found !== MEMBER_NOT_FOUND && found.outcome !== 'builtin') || isOpaque(each);
      });
    case 'instanceof':
      return byType(ev, type, instanceOf(ev, operands()[0]!, []), holds, true);
    default: {
      const call = file.facts.expr(args[1]!);
      const result = call.op === 'call' ? callResult(ev, file, args[1]!, call) : UNKNOWN;
      const isAboutThis = isPredicate(result) && result.args[1] === ev.types.primitive('string', text);
      if (!isAboutThis) return type;
      return byGuard(ev, ev.types.compound('tuple', [type, result.args[0]!, holds ? UNKNOWN : NEVER]) as CompoundType);
    }
  }
}

export function narrow(ev: Evaluator, file: SourceFile, expr: ExprOf<'operator'>): Type {
  const type = ev.type(file, expr.args[0]!);
  const constraint = apparent(ev, type);
  const subject = type.kind === 'parameter' && casesOf(ev, constraint).length > 1 ? constraint : type;
  const narrowed = applyTest(ev, file, subject, expr);
  // Code that is there is taken to be reachable.
  return narrowed === subject || narrowed === NEVER ? type : narrowed;
}
