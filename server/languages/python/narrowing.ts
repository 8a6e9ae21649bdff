// What a value can be once a test or an assignment has said more about it.
import { flatMap } from '../../model/collections.ts';
import { DeclFlag } from '../../model/kinds.ts';
import { PyFlag } from '../../../workers/languages/python/terms.ts';
import { typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { findMember } from '../../resolve/kit/members.ts';
import { UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { boxed, casesOf, isSubclass } from './classes.ts';

/** Where a value is an instance of one of `wanted`. */
export function narrowed(ev: Evaluator, type: Type, wanted: Type): Type {
  const cases = casesOf(ev, type);
  const found = flatMap(casesOf(ev, wanted), (target) => {
    if (target === UNKNOWN) return [...cases, UNKNOWN];
    const fitting = cases.filter((each) => isSubclass(ev, each, target));
    if (fitting.length > 0) return fitting;
    // A class need not name a protocol to be an instance of it.
    const isStructural = target.kind === 'named' && target.decl.flags & PyFlag.Protocol;
    const [only] = cases;
    const isAlsoKnown = isStructural && cases.length === 1 && only!.kind === 'named' && only!.decl.file.isOurs;
    return isAlsoKnown ? ev.types.compound('intersection', [only!, target]) : target;
  });
  return ev.types.union(found);
}

export function excluded(ev: Evaluator, type: Type, unwanted: Type): Type {
  const targets = casesOf(ev, unwanted).filter((each) => each.kind === 'named');
  const left = casesOf(ev, type).filter((each) => !targets.some((target) => isSubclass(ev, each, target)));
  return left.length > 0 ? ev.types.union(left) : type;
}

/** The members of a union whose attribute, declared as a `Literal`, can be a tag, or can be something else. */
export function tagged(ev: Evaluator, type: Type, name: string, tag: Type, isEqual: boolean): Type {
  const cases = casesOf(ev, type);
  if (cases.length < 2) return type;
  const left = cases.filter((each) => {
    const field = findMember(ev, each, name);
    if (field.targets.some(({ decl }) => decl.flags & DeclFlag.Inferred)) return true;
    const values = casesOf(ev, typeOfBinding(ev, field));
    const isLiteral = values.every((value) => value.kind === 'primitive' && value.name === 'string' && value.value);
    return !isLiteral || values.some((value) => (value === tag) === isEqual);
  });
  return left.length > 0 ? ev.types.union(left) : type;
}

/** A value of the repository's own class is what it is. For a container, the declaration knows the items better. */
export function assigned(ev: Evaluator, declared: Type, value: Type): Type {
  const options = casesOf(ev, declared);
  const values = casesOf(ev, value);
  if (values.length === 0) return declared;
  const found = flatMap(values, (each) => {
    const plain = boxed(ev, each);
    if (plain.kind === 'static') return each;
    if (plain.kind !== 'named') return options;
    if (plain.args.length === 0) return each;
    const fitting = options.filter((option) => isSubclass(ev, plain, boxed(ev, option)));
    return fitting.length > 0 ? fitting : each;
  });
  return found.length > 0 ? ev.types.union(found) : value;
}
