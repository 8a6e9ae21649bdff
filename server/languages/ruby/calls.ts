// A method as one site sees it, and whether it takes the site's arguments.
import { Lookup, Op, RbParameter, Side } from '../../../workers/languages/ruby/terms.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import type { ExprId, ExprOf } from '../../model/expr.ts';
import { EdgeFlag, isCallableKind, ParameterFlag, Space } from '../../model/kinds.ts';
import { RECEIVER_UNKNOWN, withFlags, withTargets, type Binding } from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { holdersBelow, pathIn } from './ancestry.ts';
import { memberConstant, partsAt, pathOfClass } from './constants.ts';
import { definersOf, findMethod } from './methods.ts';
import { findVariable } from './variables.ts';

/** Whether a receiver is a class that is called by its name, and so none of its subclasses. */
export function isExact({ facts }: SourceFile, id: ExprId, type: Type): boolean {
  if (type.kind !== 'static' && type.kind !== 'external') return false;
  const expr = facts.expr(id);
  return expr.op === 'name' || (expr.op === 'member' && expr.space !== Space.Value);
}

export function operatorOf({ facts }: SourceFile, id: ExprId): string {
  return facts.op(id) === 'operator' ? (facts.expr(id) as ExprOf<'operator'>).name : '';
}

/** Of several definitions in one holder, those that a file sees. Scripts and tests have their own. */
function seenBy(file: SourceFile, found: Binding): Binding {
  const { targets } = found;
  const isRedefined = targets.length > 1 && targets.some(({ decl }) => decl.file.isTest || decl.kind === 'function');
  if (!isRedefined) return found;
  const own = targets.filter(({ decl }) => decl.file === file);
  const seen = own.length > 0 ? own : targets.filter(({ decl }) => !decl.file.isTest && decl.kind !== 'function');
  return seen.length > 0 ? withTargets(found, seen) : RECEIVER_UNKNOWN;
}

export function access(
  ev: Evaluator,
  file: SourceFile,
  { of, name, space }: ExprOf<'member'>,
  receiver: Type,
): Binding {
  if (receiver === UNKNOWN) return RECEIVER_UNKNOWN;
  if (space === Lookup.Plain) {
    const path = pathOfClass(ev, receiver);
    // `self.class::LIMIT` may be a subclass's.
    const heirs =
      receiver.kind === 'static' && !isExact(file, of, receiver) ? holdersBelow(ev, path + Side.Instance) : [];
    const isRedefined = [...heirs].some((heir) => partsAt(ev, `${pathIn(heir)}::${name}`).length > 0);
    return isRedefined ? RECEIVER_UNKNOWN : memberConstant(ev, file, path, name);
  }
  if (name[0] === '@') return findVariable(ev, receiver, name);
  const exact = isExact(file, of, receiver);
  const found = seenBy(file, findMethod(ev, receiver, name, exact));
  const [first] = found.targets;
  const operator = operatorOf(file, of);
  // Whoever runs a block may give it another `self`.
  if (!first) return operator === Op.BlockSelf && definersOf(ev, name).size > 0 ? RECEIVER_UNKNOWN : found;
  // What is defined at the top level is private to every object.
  if (first.decl.kind === 'function' && operator !== Op.Self && operator !== Op.BlockSelf && operator !== Op.Sent)
    return RECEIVER_UNKNOWN;
  return exact
    ? withTargets(
        found,
        found.targets.map((target) => withFlags(target, EdgeFlag.Exact)),
      )
    : found;
}

/** The keywords that a method requires and a call lacks, and those that a call has and the method does not take. */
export function keywordFaults(
  file: SourceFile,
  call: ExprOf<'call'>,
  method: Decl,
): { missing: string[]; unknown: string[] } {
  const keywords = method.file.parametersOf(method).filter(({ flags }) => flags & RbParameter.Keyword);
  const given = flatMap(call.args, (id) =>
    file.facts.op(id) === 'named' ? (file.facts.expr(id) as ExprOf<'named'>).name : [],
  );
  if (keywords.length === 0 || given.includes('') || call.args.some((id) => file.facts.op(id) === 'spread'))
    return { missing: [], unknown: [] };
  const required = keywords.filter(({ flags }) => !(flags & (ParameterFlag.Optional | ParameterFlag.Rest)));
  const takesAny = keywords.some(({ flags }) => flags & ParameterFlag.Rest);
  return {
    missing: flatMap(required, ({ name }) => (given.includes(name) ? [] : name)),
    unknown: takesAny ? [] : given.filter((each) => !keywords.some(({ name }) => name === each)),
  };
}

/** Keywords for a method that has none are one more argument, a hash. */
function takesCount(file: SourceFile, { args }: ExprOf<'call'>, method: Decl): boolean {
  let [count, hasKeywords] = [0, false];
  for (const id of args) {
    const op = file.facts.op(id);
    if (op === 'spread') return true;
    if (op === 'named') hasKeywords = true;
    else count++;
  }
  let [least, most, takesKeywords] = [0, 0, false];
  for (const { flags } of method.file.parametersOf(method)) {
    if (flags & RbParameter.Keyword) takesKeywords = true;
    else if (flags & ParameterFlag.Rest) most = Infinity;
    else [least, most] = [least + +!(flags & ParameterFlag.Optional), most + 1];
  }
  if (hasKeywords && !takesKeywords) count++;
  return least <= count && count <= most;
}

export function bindCall(ev: Evaluator, file: SourceFile, _: ExprId, call: ExprOf<'call'>): Binding {
  const found = ev.bind(file, call.callee);
  const { targets } = found;
  const fits = targets.some(
    ({ decl, flags = 0 }) => !isCallableKind(decl.kind) || flags & EdgeFlag.Implicit || takesCount(file, call, decl),
  );
  return fits || targets.length === 0
    ? found
    : withTargets(
        found,
        targets.map((target) => withFlags(target, EdgeFlag.WrongArity)),
      );
}
