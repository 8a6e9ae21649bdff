// Which impls apply to a type, which traits it has, and what its associated types are.
import type { Decl } from '../../graph/source-file.ts';
import { flatMap, groupBy, unique } from '../../model/collections.ts';
import { EQUALS, Published, RustField } from '../../../workers/languages/rust/terms.ts';
import { targetOf, type Env } from '../../resolve/evaluator/binding.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { envOf, ownParameters, substitute } from '../../resolve/evaluator/generics.ts';
import { Inference } from '../../resolve/evaluator/inference.ts';
import { shared, sharedPair } from '../../resolve/database/memo.ts';
import { CROWD, UNKNOWN, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import { DeclField } from '../../model/declaration.ts';
import { symbolBases } from '../../resolve/kit/members.ts';
import { headOf, isApplied, isOutside, isTrait, mayBeSame, plain, PROJECTION } from './forms.ts';
import { opaque } from './library.ts';

export interface Impl {
  readonly block: Decl;
  readonly env: Env;
}

const MAX_BOUNDS = 100;
const MAX_DEREFS = 8;

export const typeOfImpl = shared(UNKNOWN, (ev: Evaluator, block: Decl): Type =>
  plain(ev, ev.type(block.file, DeclField.owner.of(block))),
);

export const traitOfImpl = (ev: Evaluator, block: Decl): Type => plain(ev, declaredType(ev, block));

/** The impls that spell a name or an alias of it, by the type that they mean. */
const blocksNamed = shared(new Map(), (ev: Evaluator, name: string): ReadonlyMap<unknown, readonly Decl[]> => {
  const spellings = unique([name, ...ev.view.published(Published.alias(name)).map((alias) => alias.name)]);
  const blocks = flatMap(spellings, (each) => ev.view.published(Published.impl(each)));
  return groupBy(blocks, (block) => headOf(typeOfImpl(ev, block)));
});

/** The arguments that a path such as `Vec::new` leaves out are the type's own parameters. */
function withoutOwnParameters(ev: Evaluator, type: Type, block: Decl): Type {
  if (type.kind !== 'named' || !type.generic) return type;
  const own = ownParameters(type.decl);
  const isOpen = (arg: Type) => arg.kind === 'parameter' && own.includes(arg.decl) && arg.decl.parent !== block;
  return ev.types.declared(
    'named',
    type.decl,
    type.args.map((arg) => (isOpen(arg) ? UNKNOWN : arg)),
  );
}

/** The impls whose type matches. Their bounds are not checked: code that compiles meets them. */
export const implsOf = shared([], (ev: Evaluator, type: Type): readonly Impl[] => {
  const head = headOf(type);
  if (head === undefined) return [];
  const blocks = blocksNamed(ev, typeof head === 'string' ? head : head.name).get(head) ?? [];
  return flatMap(blocks, (block): Impl[] => {
    const [pattern, actual] = [typeOfImpl(ev, block), withoutOwnParameters(ev, type, block)];
    if (!mayBeSame(ev, pattern, actual)) return [];
    const inference = new Inference(ev, ownParameters(block));
    inference.match(pattern, actual);
    return [{ block, env: inference.found() }];
  });
});

/** The parameters of an impl that its type does not decide are unknown, except while a call infers them. */
export const closed = ({ block, env }: Impl): Env =>
  new Map(ownParameters(block).map((each) => [each, env.get(each) ?? UNKNOWN]));

/** The arguments of a trait as `self` implements it. */
export const traitEnv = (trait: DeclaredType, self: Type): Env =>
  new Map([...envOf(trait), [ownParameters(trait.decl).at(-1)!, self]]);

/** The declaration of an associated type in the traits that bound a type. */
function associatedDecl(ev: Evaluator, owner: Type, name: string): { decl: Decl; env: Env } | undefined {
  for (const trait of boundsOf(ev, owner).filter(isTrait)) {
    const decl = ev.view.child(trait.decl, name).find(({ kind }) => kind === 'type');
    if (decl) return targetOf(decl, traitEnv(trait, owner));
  }
  return undefined;
}

function writtenBounds(ev: Evaluator, type: Type): readonly Type[] {
  if (type.kind === 'parameter') return [declaredType(ev, type.decl)];
  if (isApplied(type, PROJECTION)) {
    const found = associatedDecl(ev, plain(ev, type.args[0]!), type.name.slice(PROJECTION.length));
    return found ? symbolBases(ev, found.decl).map((base) => substitute(ev, base, found.env)) : [];
  }
  return isTrait(type) || type.kind === 'intersection' || isApplied(type, EQUALS) ? [type] : [];
}

/** All that is known of a type parameter, a trait object or an associated type: traits, supertraits and `A = B`. */
export const boundsOf = shared([], (ev: Evaluator, type: Type): readonly Type[] => {
  const found = new Set(writtenBounds(ev, type).map((each) => plain(ev, each)));
  for (const bound of found) {
    if (found.size > MAX_BOUNDS) break;
    if (bound.kind === 'intersection') for (const part of bound.parts) found.add(plain(ev, part));
    if (!isTrait(bound)) continue;
    for (const base of symbolBases(ev, bound.decl)) found.add(plain(ev, substitute(ev, base, traitEnv(bound, type))));
  }
  return [...found].filter(({ kind }) => kind !== 'intersection');
});

export const derivedTraits = shared([], (ev: Evaluator, decl: Decl): readonly DeclaredType[] =>
  boundsOf(ev, ev.type(decl.file, RustField.derived.of(decl))).filter(isTrait),
);

/** The impls of a trait for every type that meets some bounds. */
export const blanketsOf = shared([], (ev: Evaluator, trait: Decl): readonly Decl[] =>
  ev.view.published(Published.blanket(trait.name)).filter((block) => headOf(traitOfImpl(ev, block)) === trait),
);

/** Traits from outside are taken on trust: they may be derived, or implemented there. */
export function meetsBounds(ev: Evaluator, type: Type, blanket: Decl, depth = 0): boolean {
  const has = (trait: Decl): boolean =>
    boundsOf(ev, type).some((bound) => headOf(bound) === trait) ||
    (type.kind === 'named' && derivedTraits(ev, type.decl).some(({ decl }) => decl === trait)) ||
    implsOf(ev, type).some(({ block }) => headOf(traitOfImpl(ev, block)) === trait) ||
    (depth < 2 && blanketsOf(ev, trait).some((each) => meetsBounds(ev, type, each, depth + 1)));
  return boundsOf(ev, typeOfImpl(ev, blanket)).every(
    (bound) => !isTrait(bound) || bound.decl.file.isModel || has(bound.decl),
  );
}

/** An associated type, where a bound or an impl gives it. Traits are not told apart. */
export function associatedType(ev: Evaluator, type: Type, name: string): Type | undefined {
  const given = boundsOf(ev, type).find((bound) => bound.kind === 'applied' && bound.name === EQUALS + name);
  if (given?.kind === 'applied') return given.args[0];
  const impls = implsOf(ev, type);
  return impls.length > CROWD ? sharedAssociated(ev, type, name) : associatedIn(ev, impls, name);
}

function associatedIn(ev: Evaluator, impls: readonly Impl[], name: string): Type | undefined {
  for (const impl of impls) {
    const decl = ev.view.child(impl.block, name).find(({ kind }) => kind === 'type');
    if (decl) return substitute(ev, declaredType(ev, decl), closed(impl));
  }
  return undefined;
}

const sharedAssociated = sharedPair(undefined, (ev: Evaluator, type: Type, name: string): Type | undefined =>
  associatedIn(ev, implsOf(ev, type), name),
);

/** A type, then what it dereferences to, and so on. */
export const derefChain = shared([], (ev: Evaluator, start: Type): readonly Type[] => {
  const chain = [plain(ev, start)];
  while (chain.length < MAX_DEREFS) {
    const target = associatedType(ev, chain.at(-1)!, 'Target');
    if (!target || chain.includes(plain(ev, target))) break;
    chain.push(plain(ev, target));
  }
  return chain;
});

/** What `T::name` is; undefined while `T` is too generic to tell. */
export function project(ev: Evaluator, owner: Type, name: string): Type | undefined {
  const chain = derefChain(ev, owner);
  for (const type of chain) {
    const found = associatedType(ev, type, name);
    if (found) return found;
    if (type.kind === 'parameter' || isApplied(type, PROJECTION) || associatedDecl(ev, type, name))
      return type === chain[0] ? undefined : ev.types.applied(PROJECTION + name, [type]);
  }
  const last = chain.at(-1) ?? UNKNOWN;
  return last.kind === 'external' ? ev.types.external(last.package, RESULT) : isOutside(last) ? opaque(ev) : UNKNOWN;
}

/** Names whatever comes out of another crate's value. */
export const RESULT = '…';
