// The order in which Ruby looks for a method, as a list of holders, and the reverse: who looks in a holder.
import { Key, lastName, RbField, RbFlag, Side, sideOf } from '../../../workers/languages/ruby/terms.ts';
import type { Decl } from '../../graph/source-file.ts';
import { flatMap, reachable, unique } from '../../model/collections.ts';
import { NO_EXPR } from '../../model/expr.ts';
import { shared } from '../../resolve/database/memo.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { libraryOf, OBJECT, partsAt, pathOf, pathOfClass } from './constants.ts';
import { FORWARDING, SUPERCLASSES } from './standard.ts';

/** The path of what is not known. As a holder among ancestors, it may have any method. */
export const UNLISTED = '?';

export const pathIn = (holder: string): string => holder.slice(0, -1);
export const sideIn = (holder: string): Side => holder.at(-1) as Side;
export const isUnlisted = (holder: string): boolean => pathIn(holder) === UNLISTED;

/** Of a method, a field or a mixin. */
export function holderOf(ev: Evaluator, decl: Decl): string {
  const named = decl.kind === 'wildcard' ? RbField.owner.of(decl) : NO_EXPR;
  const path = named ? pathOfClass(ev, ev.type(decl.file, named)) : pathOf(ev, decl.parent!);
  return (path ?? UNLISTED) + sideOf(decl.flags);
}

export const isModule = (ev: Evaluator, path: string): boolean => partsAt(ev, path)[0]?.kind === 'namespace';

/** Undefined for `Object` and for a module. */
export const superclassOf = shared(undefined, (ev: Evaluator, path: string): string | undefined => {
  if (path === OBJECT || path === UNLISTED || isModule(ev, path)) return undefined;
  const part = partsAt(ev, path).find(({ bases }) => bases.length > 0);
  if (!part) return Object.hasOwn(SUPERCLASSES, path) ? SUPERCLASSES[path] : OBJECT;
  const base = pathOfClass(ev, ev.type(part.file, part.bases[0]!));
  const isOpaque =
    base === undefined || (base !== 'Struct' && FORWARDING.test(base) && libraryOf(ev, base) !== undefined);
  return isOpaque ? UNLISTED : base;
});

/** The module that a mixin brings. */
export const mixedBy = (ev: Evaluator, { file, type }: Decl): string =>
  pathOfClass(ev, ev.type(file, type)) ?? UNLISTED;

/** The last comes first. */
const mixinsOf = (ev: Evaluator, holder: string): Decl[] =>
  ev.view
    .published(Key.mixin(lastName(pathIn(holder))))
    .filter((decl) => holderOf(ev, decl) === holder)
    .toReversed();

const isConcern = (ev: Evaluator, path: string): boolean =>
  mixinsOf(ev, path + Side.Class).some((mixin) => mixedBy(ev, mixin) === 'ActiveSupport::Concern');

/** A holder with what is mixed into it, and none of its superclasses. */
export const mixture = shared([], (ev: Evaluator, holder: string): readonly string[] => {
  if (isUnlisted(holder)) return [holder];
  const path = pathIn(holder);
  const [before, after]: [string[], string[]] = [[], []];
  for (const mixin of mixinsOf(ev, holder))
    (mixin.flags & RbFlag.Prepended ? before : after).push(...mixture(ev, mixedBy(ev, mixin) + Side.Instance));
  if (sideIn(holder) === Side.Includer && partsAt(ev, `${path}::ClassMethods`).length > 0 && isConcern(ev, path))
    after.push(...mixture(ev, `${path}::ClassMethods${Side.Instance}`));
  // A module gives class methods to the classes that include it, and not to the modules.
  if (sideIn(holder) === Side.Includer || (sideIn(holder) === Side.Class && !isModule(ev, path))) {
    for (const mixin of mixinsOf(ev, path + Side.Instance))
      if (mixin.type !== NO_EXPR) after.push(...mixture(ev, mixedBy(ev, mixin) + Side.Includer));
  }
  return unique([...before, holder, ...after]);
});

/** Those of a module's instances end with the module's own mixins, since its includer's come next. */
export const ancestry = shared([], (ev: Evaluator, holder: string): readonly string[] => {
  const [path, side] = [pathIn(holder), sideIn(holder)];
  const superclass = side === Side.Includer ? undefined : superclassOf(ev, path);
  const next = superclass
    ? superclass + side
    : side === Side.Class
      ? `${isModule(ev, path) ? 'Module' : 'Class'}#`
      : path === UNLISTED
        ? `${OBJECT}#`
        : '';
  const rest = next ? ancestry(ev, next) : [];
  // A module that a superclass has already is not mixed in again.
  return [...mixture(ev, holder).filter((each) => !rest.includes(each) || isUnlisted(each)), ...rest];
});

/** The holders that inherit from one directly, or have it mixed in. */
export const heirsOf = shared([], (ev: Evaluator, holder: string): readonly string[] => {
  const [path, side] = [pathIn(holder), sideIn(holder)];
  const heirs = flatMap(ev.view.published(Key.heir(lastName(path))), (decl) => {
    if (decl.kind !== 'wildcard')
      return side !== Side.Includer && superclassOf(ev, pathOf(ev, decl)) === path ? pathOf(ev, decl) + side : [];
    if (side === Side.Class || mixedBy(ev, decl) !== path) return [];
    const taker = holderOf(ev, decl);
    if (side === Side.Instance) return taker;
    return sideIn(taker) === Side.Instance
      ? pathIn(taker) + (isModule(ev, pathIn(taker)) ? Side.Includer : Side.Class)
      : [];
  });
  const concern =
    side === Side.Instance && path.endsWith('::ClassMethods') ? path.slice(0, path.lastIndexOf('::')) : '';
  return unique(concern && isConcern(ev, concern) ? [...heirs, concern + Side.Includer] : heirs);
});

/** The holders that a value may have beyond those of its known class, because it may be of an heir. */
export const holdersBelow = shared(new Set<string>(), (ev: Evaluator, holder: string): ReadonlySet<string> => {
  const heirs = reachable(holder, (each) => heirsOf(ev, each));
  const found = new Set(flatMap(heirs, (heir) => ancestry(ev, heir)));
  for (const each of heirs.length > 0 ? ancestry(ev, holder) : []) found.delete(each);
  return found;
});

/** Whether it may be mixed into anything, as by `object.extend(Module)`. */
export function isLoose(ev: Evaluator, holder: string): boolean {
  if (isUnlisted(holder)) return true;
  if (sideIn(holder) === Side.Class || !isModule(ev, pathIn(holder))) return false;
  return [
    holder,
    ...reachable(holder, (each) => heirsOf(ev, each).filter((heir) => isModule(ev, pathIn(heir)) || isUnlisted(heir))),
  ].some((each) => isUnlisted(each) || ev.view.published(Key.loose(lastName(pathIn(each)))).length > 0);
}
