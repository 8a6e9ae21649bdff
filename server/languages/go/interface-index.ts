// Finds the interfaces that a method could help to satisfy, without looking at any other.
import type { Decl } from '../../graph/source-file.ts';
import { flatMap, groupBy, NONE, unique } from '../../model/collections.ts';
import { Space } from '../../model/kinds.ts';
import { Form, GoFlag, GoKey } from '../../../workers/languages/go/terms.ts';
import { targetOf, type Target } from '../../resolve/evaluator/binding.ts';
import { typeOfTarget } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { expand } from '../../resolve/evaluator/generics.ts';
import { shared } from '../../resolve/database/memo.ts';
import {
  CROWD,
  declaresAlias,
  isCompound,
  SPREAD,
  type DeclaredType,
  type Type,
} from '../../resolve/evaluator/types.ts';
import { headerOf } from './builds.ts';
import { FOREIGN, isInterface, underlying } from './forms.ts';
import { methodSetOf, partsOf, type MethodSet } from './method-sets.ts';

export const typeOf = (ev: Evaluator, decl: Decl): Type => typeOfTarget(ev, targetOf(decl), Space.Type);

export const isAbstract = (ev: Evaluator, type: Type): boolean =>
  isInterface(type) || isInterface(underlying(ev, type));

/** Whether having an interface's methods is telling on its own. */
const isDistinctive = ({ methods, isOpen, isConstraint }: MethodSet): boolean =>
  methods.size > 1 && !isOpen && !isConstraint;

interface Wanted {
  readonly decl: Decl;
  readonly methods: MethodSet;
  /** If it stands for a crowd of identical interfaces: all of them, by directory. */
  readonly twins?: ReadonlyMap<string, readonly Wanted[]>;
}

/** Equal only for interfaces that any type satisfies alike. */
function printOf(ev: Evaluator, { decl, methods: { methods } }: Wanted): string | Decl {
  const print = ([name, targets]: [string, readonly Target[]]) => {
    const parts = flatMap(targets, (each) => partsOf(ev, typeOfTarget(ev, each) as DeclaredType));
    return `${name} ${parts.map((part) => expand(ev, part).id).join()}`;
  };
  const files = [decl.file, ...flatMap([...methods.values()], (targets) => targets.map((each) => each.decl.file))];
  const isPlain =
    decl.key !== '' && decl.typeParams.length === 0 && files.every((file) => headerOf(file).constraint === '');
  return isPlain ? Array.from(methods, print).toSorted().join(';') : decl;
}

/** Every type would be related to each of a crowd of identical interfaces, so the first stands for the rest. */
function withoutTwins(ev: Evaluator, all: readonly Wanted[]): readonly Wanted[] {
  return flatMap([...groupBy(all, (each) => printOf(ev, each)).values()], (same) =>
    same.length > CROWD ? { ...same[0]!, twins: groupBy(same, ({ decl }) => headerOf(decl.file).dir) } : same,
  );
}

/** Among `ownTypesOf`, for what can match any type. */
const ANY = '*';

/** The repository's types that some methods take or give, also behind pointers and slices. */
function ownTypesOf(ev: Evaluator, { methods }: MethodSet): string[] {
  const within = (start: Type): string[] => {
    const type = expand(ev, start);
    if (type.kind === 'parameter' || type.kind === 'union') return [ANY];
    if (type.kind === 'named')
      return type.decl.file.isOurs ? [`${headerOf(type.decl.file).dir} ${type.decl.name}`] : [];
    const inner = type.kind === 'tuple' ? type.parts : type.kind === 'applied' ? type.args : [];
    return ev.memo.nested(() => flatMap(inner, within));
  };
  // Of a method with a variant for each build, any one may be matched.
  return flatMap([...methods.values()], ([only, other]) =>
    other ? [ANY] : flatMap(partsOf(ev, typeOfTarget(ev, only!) as DeclaredType), within),
  );
}

/**
 * The distinctive interfaces that publish a key, or that only embed such ones. A crowd is sorted by a type of the
 * repository that each needs, since packages that read alike have types of their own. The rest are under ''.
 */
const interfacesWanting = shared(new Map(), (ev: Evaluator, key: string): ReadonlyMap<string, readonly Wanted[]> => {
  const found = new Set(ev.view.published(key));
  const names = new Set<string>();
  for (const { name } of found) {
    if (!names.has(name)) for (const each of ev.view.published(GoKey.embeds(name))) found.add(each);
    names.add(name);
  }
  const all = flatMap([...found], (decl): Wanted[] => {
    if (decl.flags & GoFlag.OneMethod) return [];
    const type = typeOf(ev, decl);
    const wanted = decl.file.isOurs && !declaresAlias(decl) && isAbstract(ev, type) && methodSetOf(ev, type);
    return wanted && isDistinctive(wanted) ? [{ decl, methods: wanted }] : [];
  });
  const isCrowd = all.length > CROWD;
  const needs = ({ methods }: Wanted) => (isCrowd && ownTypesOf(ev, methods).find((each) => each !== ANY)) || '';
  return groupBy(isCrowd ? withoutTwins(ev, all) : all, needs);
});

const WRAPPERS = new Set([Form.Pointer, Form.Slice, Form.Array, FOREIGN, SPREAD]);

/** The names behind pointers and slices; '' for a type that has none. */
function headsOf(ev: Evaluator, start: Type): string[] {
  const type = expand(ev, start);
  if (type.kind === 'named') return [type.decl.name];
  if (type.kind === 'external') return [type.name];
  const inner = isCompound(type)
    ? type.parts
    : type.kind === 'applied' && WRAPPERS.has(type.name)
      ? [type.args[0]!]
      : [];
  return inner.length === 0 ? [''] : ev.memo.nested(() => flatMap(inner, (each) => headsOf(ev, each)));
}

/** Those of a name and its aliases that some interface has published. */
const spellingsOf = shared([], (ev: Evaluator, head: string): readonly string[] => {
  const names = new Set([head]);
  for (const name of names) for (const alias of ev.view.published(GoKey.standsFor(name))) names.add(alias.name);
  return [...names].filter((name) => ev.view.published(GoKey.mentions(name)).length > 0);
});

function interfacesWith(ev: Evaluator, method: Target): ReadonlyMap<string, readonly Wanted[]>[] {
  const { name, params } = method.decl;
  const heads = flatMap(partsOf(ev, typeOfTarget(ev, method) as DeclaredType), (part) => headsOf(ev, part));
  const spellings = unique(['', ...flatMap(unique(heads), (head) => spellingsOf(ev, head))]);
  return flatMap(spellings, (type) => {
    const key = GoKey.requires(name, params.length, type);
    // Most keys are nobody's, and are not worth remembering.
    return ev.view.published(key).length > 0 ? interfacesWanting(ev, key) : [];
  });
}

/** The interfaces that want one of some methods, and that the others do not rule out at a glance. */
export function interfacesFor(ev: Evaluator, offered: MethodSet): Wanted[] {
  const methods = flatMap([...offered.methods.values()], (variants) => variants);
  let own: string[] | undefined;
  return flatMap(
    flatMap(methods, (method) => interfacesWith(ev, method)),
    (byNeed) => {
      if (byNeed.size <= 1) return flatMap([...byNeed.values()], (each) => each);
      own ??= unique(ownTypesOf(ev, offered));
      return flatMap(
        own.includes(ANY) ? [...byNeed.keys()] : ['', ...own],
        (need): readonly Wanted[] => byNeed.get(need) ?? NONE,
      );
    },
  );
}
