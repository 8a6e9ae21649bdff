// The operations that the extractor leaves to be evaluated.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import type { ExprOf } from '../../model/expr.ts';
import { DeclFlag } from '../../model/kinds.ts';
import { ANYTHING, CONSTRUCTOR, Form, Meaning, Op, PhpFlag } from '../../../workers/languages/php/terms.ts';
import { bound, LOCAL, MEMBER_NOT_FOUND, targetOf, typed, type Binding } from '../../resolve/evaluator/binding.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { selfType, substitute } from '../../resolve/evaluator/generics.ts';
import { parameterType } from '../../resolve/evaluator/signatures.ts';
import {
  alternatives,
  argsOf,
  innerTypes,
  isPrimitive,
  NEVER,
  SELF,
  UNKNOWN,
  type Type,
} from '../../resolve/evaluator/types.ts';
import { basesOf, findMember } from '../../resolve/kit/members.ts';
import { elementAt, isArray, itemOf, withElement } from './arrays.ts';
import { casesOf, derives, lineage } from './classes.ts';

const instanceOf = (ev: Evaluator, value: Type): Type =>
  ev.types.union(
    alternatives(value).map((each) => {
      if (each.kind === 'applied' && each.name === Form.ClassString) return each.args[0]!;
      return isPrimitive(each, 'string') ? UNKNOWN : each;
    }),
  );

/** Whether some class could derive from both. */
const mayOverlap = (ev: Evaluator, ...types: Type[]): boolean =>
  types.some((type) => type.kind !== 'named' || type.decl.kind === 'interface' || type.decl.flags & PhpFlag.Trait);

function narrow(ev: Evaluator, value: Type, classes: Type): Type {
  const { types } = ev;
  const objects = casesOf(ev, value).filter((each) => each.kind === 'named' || each.kind === 'intersection');
  const narrowed = alternatives(classes).map((wanted) => {
    const exact = objects.filter((each) => derives(ev, each, wanted));
    if (objects.some((each) => derives(ev, wanted, each) && !exact.includes(each))) return wanted;
    if (exact.length > 0) return types.union(exact);
    const both = objects.filter((each) => mayOverlap(ev, each, wanted));
    return both.length > 0 ? types.union(both.map((each) => types.compound('intersection', [wanted, each]))) : wanted;
  });
  return types.union(narrowed);
}

function exclude(ev: Evaluator, value: Type, classes: Type): Type {
  const cases = casesOf(ev, value);
  const isOut = (type: Type) => type.kind === 'named' && alternatives(classes).some((each) => derives(ev, type, each));
  const left = cases.filter((each) => !isOut(each));
  return left.length === cases.length ? value : left.length > 0 ? ev.types.union(left) : UNKNOWN;
}

/** Whether a class is in it, at any depth. */
function hasClass(ev: Evaluator, type: Type): boolean {
  if (type.kind === 'parameter') return !type.decl.file.isModel;
  return (
    type.kind === 'named' ||
    type.kind === 'function' ||
    ev.memo.nested(() => innerTypes(type).some((each) => hasClass(ev, each)))
  );
}

/** Whether a type is the vague one with more said about it. */
function refines(ev: Evaluator, vague: Type, type: Type): boolean {
  if (vague === UNKNOWN) return type !== UNKNOWN && type !== NEVER;
  const cases = alternatives(type);
  const isSame = (own: Type, other: Type) =>
    isArray(own)
      ? isArray(other) || (own.name === Form.Iterable && other.kind === 'named')
      : own.kind === 'named'
        ? derives(ev, other, own)
        : other.kind === 'applied' && isPrimitive(own, 'string');
  const says = (each: Type) => argsOf(each).some((arg) => hasClass(ev, arg));
  return cases.some((other) => says(other) && alternatives(vague).some((own) => isSame(own, other)));
}

/** What the member that one overrides says of its type, or of its parameter at a position. */
function inherited(ev: Evaluator, member: Decl, position: string): Type {
  for (const base of basesOf(ev, selfType(ev, member.parent!))) {
    for (const { decl, env } of findMember(ev, base, member.name, member.space).targets) {
      if (decl.flags & (DeclFlag.Inferred | PhpFlag.Private) && position === '') continue;
      const parameter = position === '' ? undefined : decl.file.parametersOf(decl)[Number(position)];
      const type = parameter
        ? parameterType(ev, { decl, env, self: undefined, open: [] }, parameter)
        : position === ''
          ? substitute(ev, declaredType(ev, decl), env)
          : UNKNOWN;
      if (type !== UNKNOWN && !(type.kind === 'parameter' && type.decl.file.isModel))
        return ev.types.union(alternatives(type).filter((each) => !isPrimitive(each, ANYTHING)));
    }
  }
  return UNKNOWN;
}

function refined(
  ev: Evaluator,
  file: SourceFile,
  { args: [written = 0, self = 0, found = 0], text }: ExprOf<'operator'>,
): Type {
  const vague = ev.type(file, written);
  const member = self ? file.decls[(file.facts.expr(self) as ExprOf<'declaration'>).decl] : undefined;
  const declared = member ? inherited(ev, member, text) : UNKNOWN;
  if (refines(ev, vague, declared) && (hasClass(ev, declared) || !found || declared === SELF)) return declared;
  const inferred = ev.type(file, found);
  if (!refines(ev, vague, inferred)) return vague === UNKNOWN ? declared : vague;
  // A subclass may give another kind of what the type says.
  const [own] = alternatives(vague);
  const widened =
    own?.kind === 'named' && lineage(ev, inferred).find((each) => each.kind === 'named' && each.decl === own.decl);
  return (vague.kind === 'named' && widened) || inferred;
}

function promoted(ev: Evaluator, type: Type, name: string): Binding {
  const [constructor] = findMember(ev, type, CONSTRUCTOR).targets;
  if (!constructor) return LOCAL;
  const fields = ev.view.child(constructor.decl.parent!, name);
  const own = fields.filter(({ flags, space }) => flags & PhpFlag.Promoted && space === Meaning.Property);
  return own.length > 0 ? bound(own.map((each) => targetOf(each))) : MEMBER_NOT_FOUND;
}

function valueOf(ev: Evaluator, file: SourceFile, expr: ExprOf<'operator'>): Type {
  if (expr.name === Op.Refined) return refined(ev, file, expr);
  const operand = (index: number) => ev.type(file, expr.args[index] ?? 0);
  const first = operand(0);
  switch (expr.name) {
    case Op.Item:
      return itemOf(ev, first);
    case Op.Key:
      return itemOf(ev, first, 0);
    case Op.Index:
      return elementAt(ev, first, operand(1));
    case Op.Put:
      return withElement(ev, first, operand(1), operand(2));
    case Op.Narrow:
      return narrow(ev, first, operand(1));
    case Op.Exclude:
      return exclude(ev, first, operand(1));
    case Op.Instance:
      return instanceOf(ev, first);
    default: {
      const isLost = first === UNKNOWN || (first.kind === 'external' && operand(1).kind === 'named');
      // `Post[]` beside `Collection` says what that holds.
      return isLost
        ? operand(1)
        : isArray(first) && operand(1).kind !== 'applied'
          ? ev.types.union([operand(1), first])
          : first;
    }
  }
}

export const operator = (ev: Evaluator, file: SourceFile, expr: ExprOf<'operator'>): Binding =>
  expr.name === Op.Promoted ? promoted(ev, ev.type(file, expr.args[0]!), expr.text) : typed(valueOf(ev, file, expr));
