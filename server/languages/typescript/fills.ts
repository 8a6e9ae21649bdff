// What a value uses by being passed where a type is expected, though its text spells no member of that type.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, unique } from '../../model/collections.ts';
import type { ExprId, ExprOf } from '../../model/expr.ts';
import { DeclFlag, EdgeFlag } from '../../model/kinds.ts';
import { TsFlag } from '../../../workers/languages/typescript/terms.ts';
import { relationsOfEach } from '../../resolve/abandoned.ts';
import { shared, TOO_COMPLEX } from '../../resolve/database/memo.ts';
import { bound, LOCAL, typed, withFlags, type Binding, type Target } from '../../resolve/evaluator/binding.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent, expandOnce } from '../../resolve/evaluator/generics.ts';
import { isAlias, isDeclared, isModelled, isPrimitive, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { ancestorsOf, findMember } from '../../resolve/kit/members.ts';
import type { Relation } from '../../resolve/rules.ts';
import { itemOf } from './lists.ts';
import { isOptional, memberNamesOf } from './mapped.ts';
import { casesOf, isLiteral, UNTYPED } from './unions.ts';

type Operator = ExprOf<'operator'>;

/** Levels of aliases and operators that are searched for a `keyof`. */
const MAX_KEYOF_DEPTH = 6;
/** Levels of lists that are looked into. */
const MAX_NESTING = 2;

const ours = ({ targets }: Binding): Target[] =>
  targets.filter(({ decl }) => decl.file.isOursOrDerived && decl.key !== '');
const objectsOf = (ev: Evaluator, type: Type): Type[] =>
  casesOf(ev, apparent(ev, type)).filter(({ kind }) => kind !== 'primitive');
const isSelection = (type: Type): boolean =>
  type.kind === 'applied' && type.name === 'index' && isLiteral(type.args[1]!);
const isList = (type: Type): boolean => type.kind === 'tuple' || isModelled(type, 'Array');
const isObjectLiteral = (type: Type): boolean =>
  type.kind === 'shape' && type.decl.file.isOurs && !!(type.decl.flags & TsFlag.Literal);
const isInstance = (type: Type): boolean =>
  type.kind === 'named' && type.decl.file.isOurs && type.decl.kind === 'class';

/** The types `T` of each `keyof T` that a type is made of. */
function keyOwners(ev: Evaluator, type: Type, depth: number): Type[] {
  if (depth > MAX_KEYOF_DEPTH) return [];
  const within = (types: readonly Type[]) => flatMap(types, (each) => keyOwners(ev, each, depth + 1));
  ev.memo.spend(1);
  if (type.kind === 'applied' && type.name === 'keyof') return [type.args[0]!];
  if (type.kind === 'union' || type.kind === 'intersection') return within(type.parts);
  if (type.kind === 'parameter') return within([declaredType(ev, type.decl)]);
  if (isModelled(type, 'Extract') || isModelled(type, 'Exclude') || isModelled(type, 'NonNullable'))
    return within(type.args.slice(0, 1));
  return isAlias(type) || isSelection(type) ? within([expandOnce(ev, type)!]) : [];
}

export const keyOwnersOf = shared([], (ev: Evaluator, type: Type): Type[] => unique(keyOwners(ev, type, 0)));

/** Whether it is a choice of literals that are written out. Where those are spelled is what may follow a key's name. */
const isListed = shared(false, (ev: Evaluator, type: Type): boolean => {
  if (type.kind === 'primitive') return isLiteral(type) || !isPrimitive(type, 'string', 'any', 'unknown', UNTYPED);
  if (type.kind === 'union') return type.parts.every((part) => isListed(ev, part));
  return (isAlias(type) || isSelection(type)) && isListed(ev, expandOnce(ev, type)!);
});

/** A string where a `keyof` is expected. One that is known to name nothing of the repository is `absent`. */
export function namedKey(ev: Evaluator, file: SourceFile, { args, text }: Operator): Binding {
  const expected = ev.type(file, args[0]!);
  const found = keyOwnersOf(ev, expected).map((owner) => findMember(ev, owner, text));
  const targets = flatMap(found, ours);
  if (targets.length > 0) return bound(targets);
  return found.some((each) => each.targets.length > 0) || isListed(ev, expected) ? typed(UNKNOWN, 'absent') : LOCAL;
}

/** Each object of interest in a value, with each that may be expected in its place. */
function meetings(
  ev: Evaluator,
  value: Type,
  expected: () => Type,
  accepts: (type: Type) => boolean,
  depth = 0,
): [Type, Type][] {
  return flatMap(objectsOf(ev, value), (each): [Type, Type][] => {
    if (accepts(each)) {
      const cases = objectsOf(ev, expected());
      const isAmong = ancestorsOf(ev, each).some((own) =>
        cases.some((wanted) => isDeclared(own) && isDeclared(wanted) && own.decl === wanted.decl),
      );
      return isAmong ? [] : flatMap(cases, (wanted): [Type, Type][] => (wanted.isOurs ? [[each, wanted]] : []));
    }
    const isSearched = depth < MAX_NESTING && isList(each);
    return isSearched ? meetings(ev, itemOf(ev, each), () => itemOf(ev, expected()), accepts, depth + 1) : [];
  });
}

/** Most values are of no interest, so the side that is cheaper to type is asked first. */
function meetingsAt(
  ev: Evaluator,
  file: SourceFile,
  [value, expected]: readonly ExprId[],
  accepts: (type: Type) => boolean,
): [Type, Type][] {
  const call = file.facts.op(value!) === 'call' && (file.facts.expr(value!) as ExprOf<'call'>);
  // A package's function passes what is expected of it on to the literals in its arguments.
  if (call && !ev.type(file, call.callee).isOurs) return [];
  if (file.facts.op(expected!) !== 'argument' && !ev.type(file, expected!).isOurs) return [];
  const type = ev.type(file, value!);
  return type.isOurs ? meetings(ev, type, () => ev.type(file, expected!), accepts) : [];
}

function hasAllOf(ev: Evaluator, value: Type, wanted: Type): boolean {
  const names = memberNamesOf(ev, value);
  return memberNamesOf(ev, wanted).every((name) => names.includes(name) || isOptional(ev, wanted, name));
}

/** The members that are filled by a literal that comes in a variable, or by a spread, and those that fill them. */
export function filledMembers(ev: Evaluator, file: SourceFile, { args, name: how }: Operator): Binding {
  const isSpread = how === 'spreads';
  const pairs = meetingsAt(ev, file, args, (type) => (isSpread ? !isList(type) : isObjectLiteral(type)));
  const targets = flatMap(pairs, ([value, wanted]) => {
    if (!isSpread && pairs.length > 1 && !hasAllOf(ev, value, wanted)) return [];
    return flatMap(memberNamesOf(ev, value), (name) => {
      const filled = findMember(ev, wanted, name);
      const filling = findMember(ev, value, name);
      // A key that is written where its type is expected has a site of its own.
      const others = filled.targets.filter(({ decl }) => !filling.targets.some((each) => each.decl === decl));
      if (others.length === 0) return [];
      const written = ours(bound(others)).map((each) => withFlags(each, EdgeFlag.Write));
      return [...written, ...ours(filling).map((each) => withFlags(each, EdgeFlag.Read))];
    });
  });
  return targets.length > 0 ? bound(targets) : LOCAL;
}

function conformance(ev: Evaluator, at: Decl, value: Type, wanted: Type): Relation[] {
  if (value.kind !== 'named' || (wanted.kind !== 'named' && wanted.kind !== 'shape')) return [];
  if (!wanted.decl.file.isOursOrDerived || wanted.decl.flags & TsFlag.Literal) return [];
  if (!hasAllOf(ev, value, wanted)) return [];
  const members = flatMap(memberNamesOf(ev, wanted), (name): Relation[] => {
    const [from, to] = [value, wanted].map((type) => findMember(ev, type, name).targets[0]?.decl);
    return from && to && from !== to ? [{ at, from, kind: 'overrides', to, flags: EdgeFlag.Passed }] : [];
  });
  const isNamed = members.length > 0 && wanted.decl.kind === 'interface';
  return isNamed
    ? [{ at, from: value.decl, kind: 'implements', to: wanted.decl, flags: EdgeFlag.Passed }, ...members]
    : members;
}

/** A value that is too complex is as one of unknown type, and its own sites say so. */
function isAffordable(ev: Evaluator, file: SourceFile, value: ExprId): boolean {
  try {
    ev.type(file, value);
    return true;
  } catch (error) {
    if (error === TOO_COMPLEX) return false;
    throw error;
  }
}

/** A class that is used as an interface implements it, unless it says so already. */
export function conformances(
  ev: Evaluator,
  file: SourceFile,
  declares: (type: Decl, wanted: Type) => boolean,
): Iterable<Relation> {
  const { facts } = file;
  const passings: [ExprId[], number][] = [];
  for (let index = 0; index < facts.siteCount; index++) {
    const callee = facts.callee(index);
    const expr = facts.op(callee) === 'operator' && (facts.expr(callee) as Operator);
    if (expr && expr.name === 'fills') passings.push([expr.args, facts.site(index).owner]);
  }
  return relationsOfEach(ev, file, passings, ([args, owner]) => {
    const pairs = isAffordable(ev, file, args[0]!) ? meetingsAt(ev, file, args, isInstance) : [];
    const unnamed = pairs.filter(([each, wanted]) => each.kind === 'named' && !declares(each.decl, wanted));
    return flatMap(unnamed, (pair) => conformance(ev, file.decls[owner]!, ...pair));
  });
}

/** In `{ ...row, label }` the key takes the place of the row's. */
export function replaced(ev: Evaluator, file: SourceFile, { args, text }: Operator): Binding {
  const targets = flatMap(ev.typesOf(file, args), (spread) => ours(findMember(ev, spread, text)));
  const fields = targets.filter(({ decl }) => !(decl.flags & DeclFlag.Static));
  return fields.length > 0 ? bound(fields) : LOCAL;
}
