// Finds a method. What is not among a receiver's ancestors is a library's only if no method of the repository can be meant.
import { Form, Key, RbFlag, Side } from '../../../workers/languages/ruby/terms.ts';
import type { Decl } from '../../graph/source-file.ts';
import { append, flatMap, uniqueBy } from '../../model/collections.ts';
import { shared, sharedPair } from '../../resolve/database/memo.ts';
import {
  bound,
  BUILTIN,
  external,
  MEMBER_NOT_FOUND,
  RECEIVER_UNKNOWN,
  targetOf,
  withOutcome,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { argsOf, type Type } from '../../resolve/evaluator/types.ts';
import {
  ancestry,
  heirsOf,
  holderOf,
  holdersBelow,
  isLoose,
  isModule,
  isUnlisted,
  pathIn,
  sideIn,
} from './ancestry.ts';
import { libraryOf, OBJECT, partsAt } from './constants.ts';
import { groupMember } from './groups.ts';
import { conventionalMethod, helperMethod, isModel, queryMethod } from './rails.ts';
import { MIXIN_METHODS, MODULE_METHODS, OBJECT_METHODS } from './standard.ts';
import { casesOf, holderOfType, isForm, isGroup } from './values.ts';

/** Taken for a method of one of Ruby's own classes, whose names are not listed. */
const PRESUMED = withOutcome(BUILTIN, 'external');

type Definers = ReadonlyMap<string, readonly Decl[]>;

/** The declarations of a name by their holders. One look-up serves every receiver. */
export const definersOf = shared(new Map(), (ev: Evaluator, name: string): Definers => {
  const definers = new Map<string, Decl[]>();
  for (const decl of ev.view.published(Key.method(name))) {
    const holder = holderOf(ev, decl);
    append(definers, holder, decl);
    if (decl.flags & RbFlag.BothSides) append(definers, pathIn(holder) + Side.Instance, decl);
  }
  return definers;
});

export const boundTo = (decls: readonly Decl[]): Binding => bound(decls.map((decl) => targetOf(decl)));

/** A file's last definition replaces its others. What an association makes is behind the class's own methods. */
function inForce(decls: readonly Decl[]): readonly Decl[] {
  if (decls.length === 1) return decls;
  const own = decls.filter(({ flags }) => !(flags & RbFlag.Stored));
  const rivals = own.length > 0 ? own : decls;
  return rivals.filter((decl, index) => rivals[index + 1]?.file !== decl.file);
}

/** In the first of some holders that has it. */
export function firstIn(ev: Evaluator, holders: readonly string[], name: string): Binding | undefined {
  const definers = definersOf(ev, name);
  const holder = definers.size > 0 ? holders.find((each) => definers.has(each) && !isUnlisted(each)) : undefined;
  return holder === undefined ? undefined : boundTo(inForce(definers.get(holder)!));
}

/** The ones that every class or object has, whose methods are listed. */
const COMMON = /^(Object|Module|Class|Kernel|BasicObject|Struct|Data)[#.]$/;

/** What a holder's ancestors may have beyond the repository's declarations. */
interface Beyond {
  /** They may answer to anything, by a way that leads back into the repository. */
  isOpen: boolean;
  /** The gems that they come from, with '' for Ruby's own library. */
  libraries: readonly string[];
}

const beyond = shared({ isOpen: true, libraries: [] }, (ev: Evaluator, holder: string): Beyond => {
  const holders = ancestry(ev, holder);
  const missing = definersOf(ev, 'method_missing');
  const libraries = flatMap(holders, (each) => {
    const listed =
      (sideIn(each) !== Side.Class && Object.hasOwn(MIXIN_METHODS, pathIn(each) + Side.Instance)) ||
      (COMMON.test(each) && !/^(Struct|Data)/.test(each));
    const isOwn = partsAt(ev, pathIn(each)).some(({ bases }) => bases.length > 0);
    return (listed || isOwn ? undefined : libraryOf(ev, pathIn(each))) ?? [];
  });
  return { isOpen: holders.some((each) => isUnlisted(each) || missing.has(each)), libraries };
});

export const hasLibraries = (ev: Evaluator, holder: string): boolean => beyond(ev, holder).libraries.length > 0;

const MIXED_NAMES = new Set(Object.values(MIXIN_METHODS).flatMap((names) => [...names]));

function isStandard(ev: Evaluator, holder: string, name: string): boolean {
  if (OBJECT_METHODS.has(name) || (sideIn(holder) !== Side.Instance && MODULE_METHODS.has(name))) return true;
  if (holder === OBJECT + Side.Instance && (MODULE_METHODS.has(name) || /^(describe|feature|shared_\w+)$/.test(name)))
    return true;
  return (
    MIXED_NAMES.has(name) && ancestry(ev, holder).some((each) => MIXIN_METHODS[pathIn(each) + Side.Instance]?.has(name))
  );
}

const looseDefiners = shared([], (ev: Evaluator, name: string): readonly string[] =>
  [...definersOf(ev, name).keys()].filter((holder) => isLoose(ev, holder)),
);

export function definersBelow(ev: Evaluator, holder: string, name: string): Decl[] {
  const definers = definersOf(ev, name);
  const below = definers.size > 0 ? holdersBelow(ev, holder) : undefined;
  return below?.size ? flatMap([...definers], ([each, decls]) => (below.has(each) ? decls : [])) : [];
}

/** What becomes of a name that none of a holder's ancestors declares. `isExact` rules out its heirs. */
export function absent(ev: Evaluator, holder: string, name: string, isExact: boolean): Binding {
  const { isOpen, libraries } = beyond(ev, holder);
  const isOurs =
    partsAt(ev, pathIn(holder)).length > 0 && (libraries.length === 0 || libraryOf(ev, pathIn(holder)) !== '');
  if (!isExact && definersBelow(ev, holder, name).length > 0) return RECEIVER_UNKNOWN;
  if (isOurs && name !== 'initialize' && looseDefiners(ev, name).length > 0) return RECEIVER_UNKNOWN;
  if (isStandard(ev, holder, name)) return BUILTIN;
  // Every class is an heir of `Object`.
  if (holder === OBJECT + Side.Instance && definersOf(ev, name).size > 0) return RECEIVER_UNKNOWN;
  if (isOpen) return RECEIVER_UNKNOWN;
  const holders = ancestry(ev, holder);
  const isMentioned = (decl: Decl) => holders.some((each) => pathIn(each) === pathIn(holderOf(ev, decl)));
  if (isOurs && ev.view.published(Key.mentioned(name.replace(/[=?!]$/, ''))).some(isMentioned)) return RECEIVER_UNKNOWN;
  if (libraries.length === 0) return MEMBER_NOT_FOUND;
  // Rails is last, since what it has is better known.
  const gem = libraries.find((each) => each !== '' && each !== 'rails') ?? libraries.find(Boolean);
  return gem ? external(ev.types.external(gem, name)) : isOurs ? RECEIVER_UNKNOWN : PRESUMED;
}

/** What several receivers find together. One that may find anything leaves the whole in doubt. */
export function together(all: readonly Binding[]): Binding {
  if (all.length === 1) return all[0]!;
  if (all.length === 0 || all.includes(RECEIVER_UNKNOWN)) return RECEIVER_UNKNOWN;
  const targets = uniqueBy(
    flatMap(all, (each) => each.targets),
    ({ decl }) => decl,
  );
  return targets.length > 0 ? bound(targets) : (all.find((each) => each !== MEMBER_NOT_FOUND) ?? MEMBER_NOT_FOUND);
}

export const isMixin = (ev: Evaluator, holder: string): boolean =>
  sideIn(holder) === Side.Includer || (sideIn(holder) === Side.Instance && isModule(ev, pathIn(holder)));

/** The classes, and the modules as objects, that a mixin ends up in. Undefined if they are not all known. */
export const takersOf = shared(undefined, (ev: Evaluator, holder: string): readonly string[] | undefined => {
  const found = new Set([holder]);
  for (const each of found) {
    if (!isMixin(ev, each)) continue;
    if (isLoose(ev, pathIn(each) + Side.Instance)) return undefined;
    for (const heir of heirsOf(ev, each)) found.add(heir);
  }
  const takers = [...found].filter((each) => !isMixin(ev, each));
  return takers.length > 0 ? takers : undefined;
});

/** A mixin may call what the classes that take it in have. */
function fromMixin(ev: Evaluator, holder: string, name: string): Binding {
  const helper = helperMethod(ev, holder, name);
  if (helper) return helper;
  if (definersOf(ev, name === 'new' ? 'initialize' : name).size === 0 && isStandard(ev, holder, name)) return BUILTIN;
  const found = together(takersOf(ev, holder)?.map((taker) => anyMethod(ev, name, taker)) ?? []);
  // Other programs may include it too.
  return found === MEMBER_NOT_FOUND && definersOf(ev, name).size > 0 ? RECEIVER_UNKNOWN : found;
}

function methodOf(ev: Evaluator, holder: string, name: string, isExact: boolean): Binding {
  const own = firstIn(ev, ancestry(ev, holder), name);
  if (own) return own;
  if (isMixin(ev, holder)) return fromMixin(ev, holder, name);
  if (name === 'new' && sideIn(holder) === Side.Class)
    return methodOf(ev, pathIn(holder) + Side.Instance, 'initialize', isExact);
  return conventionalMethod(ev, holder, name) ?? absent(ev, holder, name, isExact);
}

const anyMethod = sharedPair(RECEIVER_UNKNOWN, (ev: Evaluator, name: string, holder: string): Binding =>
  methodOf(ev, holder, name, false),
);
const exactMethod = sharedPair(RECEIVER_UNKNOWN, (ev: Evaluator, name: string, holder: string): Binding =>
  methodOf(ev, holder, name, true),
);

export const methodAt = (ev: Evaluator, holder: string, name: string, isExact = false): Binding =>
  (isExact ? exactMethod : anyMethod)(ev, name, holder);

/** For a receiver that is no union. */
export function methodOfCase(ev: Evaluator, type: Type, name: string, isExact: boolean): Binding {
  if (isGroup(type)) return groupMember(ev, type, name);
  if (isForm(type, Form.Query)) return queryMethod(ev, argsOf(type)[0]!, name);
  const holder = holderOfType(ev, type);
  return holder ? methodAt(ev, holder, name, isExact) : RECEIVER_UNKNOWN;
}

export const findMethod = (ev: Evaluator, receiver: Type, name: string, isExact = false): Binding =>
  together(casesOf(receiver).map((each) => methodOfCase(ev, each, name, isExact)));

/** What comes after a holder, among the ancestors of another. */
export const after = (holders: readonly string[], holder: string): readonly string[] =>
  holders.slice(holders.indexOf(holder) + 1);

/** What `super` calls in a method. */
export function superMethod(ev: Evaluator, method: Decl): Binding {
  const { name, parent } = method;
  if (parent!.flags & RbFlag.Group) return RECEIVER_UNKNOWN;
  const holder = holderOf(ev, method);
  const association = definersOf(ev, name)
    .get(holder)
    ?.find(({ flags }) => flags & RbFlag.Stored);
  if (association) return boundTo([association]);
  const from = (start: string): Binding => {
    const found = firstIn(ev, after(ancestry(ev, start), holder), name);
    if (found || isMixin(ev, start)) return found ?? together(takersOf(ev, start)?.map(from) ?? []);
    if (name === 'new' && sideIn(start) === Side.Class)
      return methodAt(ev, pathIn(start) + Side.Instance, 'initialize');
    return (isModel(ev, start) ? conventionalMethod(ev, start, name) : undefined) ?? absent(ev, start, name, true);
  };
  const found = isUnlisted(holder) ? RECEIVER_UNKNOWN : from(holder);
  // A hook's `super` ends in Ruby's own.
  return found === MEMBER_NOT_FOUND &&
    /^(inherited|included|extended|prepended|\w+_missing\??|initialize_\w+|method_added)$/.test(name)
    ? BUILTIN
    : found;
}
