// Whether a site may use the member that it names, in languages whose classes have private and protected ones.
import type { Holds } from '../../graph/rulings.ts';
import type { Decl } from '../../graph/source-file.ts';
import type { Site } from '../../model/facts.ts';
import { DeclFlag, EdgeFlag, isMemberKind, isTypeKind, Space } from '../../model/kinds.ts';
import type { Evaluator } from '../evaluator/evaluator.ts';
import { selfType } from '../evaluator/generics.ts';
import { ancestorsOf, findMember, partsOf } from '../kit/members.ts';
import { any, qualified, type Inspection } from './inspection.ts';

/** The types that a declaration is or is written in, innermost first. */
export function typesAround(start: Decl | undefined): Decl[] {
  const found: Decl[] = [];
  for (let decl = start; decl; decl = decl.parent) if (isTypeKind(decl.kind)) found.push(decl);
  return found;
}

/** Whether any of some types is `base`, or derives from it. */
export function derives(ev: Evaluator, types: readonly Decl[], base: Decl): Holds {
  const ancestors = types.flatMap((each) => ancestorsOf(ev, selfType(ev, each)));
  if (ancestors.some((each) => each.kind === 'named' && partsOf(ev, each.decl).includes(base))) return 'yes';
  return ancestors.every(({ kind }) => kind === 'named' || kind === 'external' || kind === 'primitive')
    ? 'no'
    : 'maybe';
}

/** The types around a site. An anonymous class is no symbol, so the site's owner need not be in it. */
export const typesAt = ({ file }: Inspection, { start }: Site): Decl[] =>
  file.decls.filter((decl) => isTypeKind(decl.kind) && decl.start <= start && start < decl.end);

/** What a site binds to, or would if it could see all members. */
function meantBy({ ev, file }: Inspection, site: Site): Decl[] {
  const { targets, outcome } = ev.bind(file, site.expr);
  if (outcome !== 'member not found') return targets.map(({ decl }) => decl);
  const whole = file.facts.expr(site.expr);
  const expr = whole.op === 'call' ? file.facts.expr(whole.callee) : whole;
  if (expr.op !== 'member') return [];
  return findMember(ev, ev.type(file, expr.of), expr.name, expr.space & Space.Any).targets.map(({ decl }) => decl);
}

/** `sees` gives the verdict, and the word for how far the declaration is visible. */
export function checkAccess(x: Inspection, site: Site, sees: (target: Decl) => readonly [Holds, string]): void {
  const meant = meantBy(x, site);
  // Constructing a type reaches the type too.
  const constructors = meant.filter(({ kind }) => kind === 'constructor');
  const targets = constructors.length > 0 ? constructors : meant;
  if (targets.length === 0 || targets.some(({ file }) => !file.isOurs)) return;
  const verdicts = targets.map(sees);
  const holds = any(verdicts.map(([each]) => each));
  if (holds !== 'yes') x.hidden(site, targets[0]!, holds, verdicts[0]![1]);
}

/** Requires a member that is called through its type to be static. */
export function checkStatic(x: Inspection, site: Site): void {
  const { ev, file } = x;
  const call = file.facts.expr(site.expr);
  const callee = call.op === 'call' ? file.facts.expr(call.callee) : undefined;
  if (callee?.op !== 'member' || site.flags & EdgeFlag.NamesBase || ev.type(file, callee.of).kind !== 'static') return;
  const about = ev.bind(file, site.expr).targets.map(({ decl }) => decl);
  const needsInstance = ({ file: home, kind, flags, published }: Decl) =>
    home.isOurs && isMemberKind(kind) && !(flags & DeclFlag.Static) && published.length === 0;
  if (about.length > 0 && about.every(needsInstance))
    x.note(site, {
      rule: 'static',
      holds: 'no',
      cause: 'type',
      message: `${qualified(about[0]!)} is not static`,
      about,
    });
}
