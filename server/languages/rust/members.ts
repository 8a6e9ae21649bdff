// `a.field`, `a.method()` and `A::item`.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, NONE, unique } from '../../model/collections.ts';
import { NO_EXPR } from '../../model/expr.ts';
import { DeclFlag, Space } from '../../model/kinds.ts';
import { EQUALS, FIELD, METHOD, Published } from '../../../workers/languages/rust/terms.ts';
import {
  bound,
  BUILTIN,
  external,
  MEMBER_NOT_FOUND,
  RECEIVER_UNKNOWN,
  targetOf,
  typed,
  withType,
  type Binding,
  type Env,
  type Target,
} from '../../resolve/evaluator/binding.ts';
import { sharedPair } from '../../resolve/database/memo.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { envOf, ownParameters, substitute } from '../../resolve/evaluator/generics.ts';
import { CROWD, UNKNOWN, type DeclaredType, type Type } from '../../resolve/evaluator/types.ts';
import {
  headOf,
  isApplied,
  isForeign,
  isOutside,
  isTrait,
  mayBeSame,
  plain,
  PROJECTION,
  QUALIFIED,
  WRAPPER,
} from './forms.ts';
import {
  blanketsOf,
  boundsOf,
  closed,
  derefChain,
  derivedTraits,
  implsOf,
  meetsBounds,
  RESULT,
  traitEnv,
  traitOfImpl,
  typeOfImpl,
  type Impl,
} from './impls.ts';
import { externalItem, isStandard, lastSegment, modelOf, opaque, standardItem } from './library.ts';
import { isModule } from './modules.ts';
import { moduleItem, seesTrait } from './names.ts';

const isAbstract = (type: Type): boolean =>
  type.kind === 'parameter' || type.kind === 'intersection' || isTrait(type) || isApplied(type, PROJECTION);

/** What a type's impls and bounds have of one name, whichever file asks. */
interface Offers {
  /** Its inherent items, or else those of its bounds. */
  own: readonly Target[];
  /** Without any, those of each trait that it implements. */
  offers: readonly { trait: Decl | undefined; targets: readonly Target[] }[];
  traits: readonly Decl[];
  offered: readonly Target[];
}

/** The key is a space and a name. The offers do not depend on the asking file, so any will do. */
const sharedOffers = sharedPair(
  { own: NONE, offers: NONE, traits: NONE, offered: NONE },
  (ev: Evaluator, type: Type, key: string): Offers => {
    const [space, name] = key.split(' ');
    const impls = implsOf(ev, type);
    return new Selection(ev, impls[0]!.block.file, name!, Number(space)).offers(type, impls);
  },
);

/** One look-up of a method or an associated item. */
class Selection {
  private readonly ev: Evaluator;
  private readonly file: SourceFile;
  private readonly name: string;
  private readonly space: number;

  constructor(ev: Evaluator, file: SourceFile, name: string, space: number) {
    this.ev = ev;
    this.file = file;
    this.name = name;
    this.space = space;
  }

  /** In the compiler's order: the type's own items, those of its bounds, then those of the traits that it implements. */
  on(type: Type): readonly Target[] {
    const { ev } = this;
    const impls = implsOf(ev, type);
    const { own, offers, traits, offered } =
      impls.length > CROWD ? sharedOffers(ev, type, `${this.space} ${this.name}`) : this.offers(type, impls);
    if (own.length > 0) return own;
    const isOwn = type.kind === 'named' && !type.decl.file.isModel;
    if (offers.length === 0) return isOwn ? this.inTraits(derivedTraits(ev, type.decl), type) : [];
    // A lone offer to one of the repository's own types needs no check: the code would not compile otherwise.
    if ((isOwn && offers.length === 1) || this.space & Space.Type) return offered;
    const unseen = traits.filter((trait) => !seesTrait(ev, this.file, trait));
    if (unseen.length === 0) return offered;
    return flatMap(offers, ({ trait, targets }) => (trait && unseen.includes(trait) ? [] : targets));
  }

  offers(type: Type, impls: readonly Impl[]): Offers {
    const { ev } = this;
    const inherent = flatMap(impls, (impl) => (impl.block.type === NO_EXPR ? this.inImpl(impl, type) : []));
    const own = inherent.length > 0 ? inherent : this.inTraits(boundsOf(ev, type), type);
    if (own.length > 0) return { own, offers: NONE, traits: NONE, offered: NONE };
    const offers = flatMap(impls, (impl) => {
      const targets = impl.block.type === NO_EXPR ? [] : this.inTraitImpl(impl, type);
      if (targets.length === 0) return [];
      const trait = traitOfImpl(ev, impl.block);
      return [{ trait: isTrait(trait) ? trait.decl : undefined, targets }];
    });
    const traits = unique(flatMap(offers, ({ trait }) => trait ?? NONE));
    return { own, offers, traits, offered: flatMap(offers, ({ targets }) => targets) };
  }

  private inTraits(traits: readonly Type[], type: Type): Target[] {
    for (const trait of traits) {
      const found = isTrait(trait) ? this.among(trait.decl, traitEnv(trait, type), type) : [];
      if (found.length > 0) return found;
    }
    return [];
  }

  /** The item of one trait, as a type implements it. */
  as(type: Type, trait: DeclaredType): Target[] {
    const { ev } = this;
    const impls = implsOf(ev, type).filter(({ block }) => mayBeSame(ev, traitOfImpl(ev, block), trait));
    const written = flatMap(impls, (impl) => (impl.block.type === NO_EXPR ? [] : this.inImpl(impl, type)));
    return written.length > 0 ? written : this.inTraits([trait], type);
  }

  /** The traits of the repository that have the name, and that the file can see. */
  traits(): Decl[] {
    const { ev } = this;
    const members = this.space & Space.Type ? [] : ev.view.published(Published.traitMember(this.name));
    return flatMap(members, ({ parent, file }) => (!file.isModel && seesTrait(ev, this.file, parent!) ? parent! : []));
  }

  blanket(type: Type): Target[] {
    const { ev } = this;
    for (const block of flatMap(this.traits(), (trait) => blanketsOf(ev, trait))) {
      const self = typeOfImpl(ev, block);
      if (self.kind === 'parameter' && meetsBounds(ev, type, block))
        return this.inTraitImpl({ block, env: new Map([[self.decl, type]]) }, type);
    }
    return [];
  }

  /** What derives and the standard library's blanket impls give nearly every type. */
  universal(type: Type): Target[] {
    const trait = modelOf(this.ev, 'Universal');
    return trait ? this.among(trait, new Map([[ownParameters(trait)[0]!, type]]), type) : [];
  }

  private among(owner: Decl, env: Env, type: Type): Target[] {
    const { space } = this;
    const suits = (decl: Decl) =>
      space === METHOD ? decl.kind === 'method' && !(decl.flags & DeclFlag.Static) : decl.space & space;
    const decls = this.ev.view.child(owner, this.name).filter((decl) => decl.kind !== 'type-parameter' && suits(decl));
    return decls.map((decl) => ({ decl, env, receiver: space === METHOD ? type : undefined }));
  }

  private inImpl(impl: Impl, type: Type): Target[] {
    if (this.ev.view.child(impl.block, this.name).length === 0) return [];
    return this.among(impl.block, this.space === METHOD ? closed(impl) : impl.env, type);
  }

  private inTraitImpl(impl: Impl, type: Type): Target[] {
    const { ev } = this;
    const written = this.inImpl(impl, type);
    const open = traitOfImpl(ev, impl.block);
    if (written.length > 0 || !isTrait(open) || ev.view.child(open.decl, this.name).length === 0) return written;
    return this.inTraits([substitute(ev, open, closed(impl))], type);
  }
}

/** The outcome for a member that nothing in the repository or the models supplies. */
function unmodelled(ev: Evaluator, type: Type, receiver: Type): Binding {
  if (type === UNKNOWN || isApplied(type, WRAPPER)) return RECEIVER_UNKNOWN;
  if (type.kind === 'external') return external(ev.types.external(type.package, RESULT));
  if (isAbstract(type)) {
    const bounds = boundsOf(ev, type);
    const foreign = bounds.map((bound) => (isApplied(bound, WRAPPER) ? bound.args[0]! : bound));
    const crate = foreign.find((bound) => bound.kind === 'external');
    if (crate) return withType(unmodelled(ev, crate, receiver), () => UNKNOWN);
    if (bounds.length === 0 || bounds.includes(UNKNOWN)) return RECEIVER_UNKNOWN;
    const isOwn = bounds.some((bound) => isTrait(bound) && !bound.decl.file.isModel);
    return isOwn ? MEMBER_NOT_FOUND : BUILTIN;
  }
  if (type.kind === 'named' && !type.decl.file.isModel) return MEMBER_NOT_FOUND;
  return isForeign(ev, receiver) ? typed(opaque(ev), 'builtin') : BUILTIN;
}

export function fieldOf(ev: Evaluator, owner: Decl, name: string, env: Env): Binding | undefined {
  const decls = ev.view.child(owner, name).filter(({ kind }) => kind === 'field');
  return decls.length > 0 ? bound(decls.map((decl) => targetOf(decl, env))) : undefined;
}

export function field(ev: Evaluator, receiver: Type, name: string): Binding {
  const chain = derefChain(ev, receiver);
  for (const type of chain) {
    if (type.kind === 'tuple') return typed(type.parts[Number(name)] ?? UNKNOWN);
    const found = type.kind === 'named' && fieldOf(ev, type.decl, name, envOf(type));
    if (found) return found;
  }
  const last = chain.at(-1) ?? UNKNOWN;
  return isAbstract(last) ? RECEIVER_UNKNOWN : unmodelled(ev, last, receiver);
}

function method(ev: Evaluator, selection: Selection, receiver: Type): Binding {
  const chain = derefChain(ev, receiver);
  const known = chain.filter((type) => type !== UNKNOWN);
  for (const select of [(type: Type) => selection.on(type), (type: Type) => selection.blanket(type)]) {
    for (const type of known) {
      const targets = select(type);
      if (targets.length > 0) return bound(targets);
    }
  }
  const universal = known.length > 0 ? selection.universal(known[0]!) : [];
  if (universal.length > 0) return bound(universal);
  const last = chain.at(-1) ?? UNKNOWN;
  // A trait of the repository may be implemented for a type from outside whose name is lost.
  const isNameless = headOf(last) === undefined || headOf(last) === RESULT;
  return isOutside(last) && isNameless && selection.traits().length > 0
    ? RECEIVER_UNKNOWN
    : unmodelled(ev, last, receiver);
}

/** The type that a trait leaves open is worked out when `owner` is known. */
function associatedItem(ev: Evaluator, targets: readonly Target[], owner: Type): Binding {
  const { kind, name, parent } = targets[0]!.decl;
  const isOpen = kind === 'type' && parent!.kind === 'interface';
  return isOpen ? bound(targets, () => ev.types.applied(PROJECTION + name, [owner])) : bound(targets);
}

function pathItem(ev: Evaluator, selection: Selection, type: Type, name: string, space: number): Binding {
  if (type.kind === 'static' && isModule(type.decl)) return moduleItem(ev, type.decl, name, space);
  if (type.kind === 'named' && type.decl.kind === 'enum') {
    const variants = ev.view.child(type.decl, name).filter(({ kind }) => kind === 'enum-member');
    const env = envOf(type);
    if (variants.length > 0) return bound(variants.map((decl) => targetOf(decl, env)));
  }
  // In `Trait::f(x)` the call decides what `Self` is.
  const self = isTrait(type) ? ownParameters(type.decl).at(-1)! : undefined;
  let targets = selection.on(type);
  if (self)
    targets = targets.map((each) => ({ ...each, env: new Map([...each.env].filter(([, arg]) => arg !== type)) }));
  if (targets.length === 0) targets = selection.blanket(type);
  if (targets.length > 0) return associatedItem(ev, targets, type);
  if (isStandard(type)) return standardItem(ev, lastSegment(type.value), name, space);
  if (type.kind === 'external') return externalItem(ev, type, name, space);
  const universal = selection.universal(type);
  if (universal.length > 0) return bound(universal);
  const isGiven = boundsOf(ev, type).some((bound) => isApplied(bound, EQUALS + name));
  const outcome = unmodelled(ev, isApplied(type, WRAPPER) ? type.args[0]! : type, type);
  const isType = space === Space.Type && (isGiven || isAbstract(type));
  return isType ? withType(outcome, () => ev.types.applied(PROJECTION + name, [type])) : outcome;
}

export function member(ev: Evaluator, file: SourceFile, receiver: Type, name: string, space: number): Binding {
  if (receiver === UNKNOWN) return RECEIVER_UNKNOWN;
  if (space === FIELD) return field(ev, receiver, name);
  const selection = new Selection(ev, file, name, space);
  if (space === METHOD) return method(ev, selection, receiver);
  const [type = UNKNOWN, trait = UNKNOWN] = (isApplied(receiver, QUALIFIED) ? receiver.args : [receiver]).map((each) =>
    plain(ev, each),
  );
  const targets = isTrait(trait) ? selection.as(type, trait) : [];
  if (targets.length > 0) return associatedItem(ev, targets, type);
  return type === UNKNOWN ? RECEIVER_UNKNOWN : pathItem(ev, selection, type, name, space);
}
