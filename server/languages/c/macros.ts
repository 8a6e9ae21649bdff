// Invocations of macros: what they evaluate to, and what a lone word among their arguments means.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, unique } from '../../model/collections.ts';
import { NO_EXPR, type ExprId, type ExprOf } from '../../model/expr.ts';
import { Space } from '../../model/kinds.ts';
import { AS_TAG, CFlag, TEXT_ONLY } from '../../../workers/languages/c/terms.ts';
import { LOCAL, RECEIVER_UNKNOWN, typed, type Binding } from '../../resolve/evaluator/binding.ts';
import { declaredType, typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { ownParameters, substitute } from '../../resolve/evaluator/generics.ts';
import { denoted, findMember } from '../../resolve/kit/members.ts';
import { shared } from '../../resolve/database/memo.ts';
import { NEVER, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { lookup } from './lookup.ts';

type Call = ExprOf<'call'>;

/** The function-like macros that a call invokes, unless it may also call a function. */
function invoked(ev: Evaluator, file: SourceFile, call: Call): Decl[] {
  const decls = ev.bind(file, call.callee).targets.map(({ decl }) => decl);
  return decls.every(({ kind }) => kind === 'macro') ? decls.filter(({ flags }) => flags & CFlag.FunctionLike) : [];
}

function withArguments(ev: Evaluator, file: SourceFile, call: Call, macro: Decl, type: Type): Type {
  if (!type.generic) return type;
  const typeAt = (index: number): Type => {
    const id = call.args[index] ?? NO_EXPR;
    const tag = ownersOf(ev, macro)[index]?.some(isTagMark) && bindTag(ev, file, id);
    return tag ? typeOfBinding(ev, tag, Space.Tag) : denoted(ev, ev.type(file, id));
  };
  return substitute(ev, type, new Map(ownParameters(macro).map((each, index) => [each, typeAt(index)])));
}

const isTagMark = (type: Type): boolean => type.kind === 'primitive' && type.name === AS_TAG;

function bindTag(ev: Evaluator, file: SourceFile, id: ExprId): Binding | undefined {
  const expr = file.facts.expr(id);
  return expr.op === 'name' ? lookup(ev, file.decls[expr.scope]!, expr.name, Space.Tag) : undefined;
}

export function macroResult(ev: Evaluator, file: SourceFile, call: Call): Type | undefined {
  const macros = invoked(ev, file, call);
  if (macros.length === 0) return undefined;
  const macro = macros.find((each) => declaredType(ev, each) !== UNKNOWN);
  return macro ? withArguments(ev, file, call, macro, declaredType(ev, macro)) : UNKNOWN;
}

/** Without repeats, which would double with each macro that passes its argument on twice. */
function flatten(ev: Evaluator, type: Type): readonly Type[] {
  if (type.kind !== 'tuple') return type === NEVER ? [] : [type];
  return ev.memo.nested(() => unique(flatMap(type.parts, (part) => flatten(ev, part))));
}

/** For each parameter of a macro, the types that its body looks for a member of that name in. */
const ownersOf = shared([], (ev: Evaluator, macro: Decl): readonly (readonly Type[])[] =>
  macro.file.parametersOf(macro).map(({ type }) => (type ? flatten(ev, ev.type(macro.file, type)) : [])),
);

function placeOf(file: SourceFile, [call, place]: readonly ExprId[]): [Call, number] {
  return [file.facts.expr(call!) as Call, Number((file.facts.expr(place!) as ExprOf<'primitive'>).value)];
}

function ownersAt(ev: Evaluator, file: SourceFile, call: Call, index: number): Type[] {
  return flatMap(invoked(ev, file, call), (macro) =>
    (ownersOf(ev, macro)[index] ?? []).map((owner) => withArguments(ev, file, call, macro, owner)),
  );
}

/** A macro's parameter that is passed on to another macro names a member of whatever it does there. */
export function forwardedOwners(ev: Evaluator, file: SourceFile, { args }: ExprOf<'operator'>): Binding {
  return typed(ev.types.compound('tuple', ownersAt(ev, file, ...placeOf(file, args))));
}

export function bindArgument(ev: Evaluator, file: SourceFile, { args, text }: ExprOf<'operator'>): Binding {
  const [call, index] = placeOf(file, args);
  const macros = invoked(ev, file, call);
  const owners = macros.length > 0 ? ownersAt(ev, file, call, index) : [];
  if (owners.some(isTagMark)) return bindTag(ev, file, args[2]!) ?? RECEIVER_UNKNOWN;
  for (const owner of owners) {
    const found = findMember(ev, owner, text);
    if (found.targets.length > 0) return found;
  }
  if (owners.length > 0) return RECEIVER_UNKNOWN;
  const isText =
    macros.length > 0 && macros.every((macro) => (macro.file.parametersOf(macro)[index]?.flags ?? 0) & TEXT_ONLY);
  return isText ? LOCAL : ev.bind(file, args[2]!);
}
