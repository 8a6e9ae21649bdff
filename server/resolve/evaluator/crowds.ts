// A name with very many overloads, as a visitor or a generated converter has. Each call and each override would try
// them all, so they are first sorted by the type that one of their parameters names.
import type { Decl, Parameter, SourceFile } from '../../graph/source-file.ts';
import { append, flatMap, NONE, unique } from '../../model/collections.ts';
import type { ExprOf } from '../../model/expr.ts';
import { CallFlag, ParameterFlag } from '../../model/kinds.ts';
import { shared, sharedPair } from '../database/memo.ts';
import { fit, Fit } from '../kit/fit.ts';
import { ancestorsOf } from '../kit/members.ts';
import { NO_ENV } from './binding.ts';
import type { Evaluator } from './evaluator.ts';
import { expand } from './generics.ts';
import { parametersOf, parameterType, signaturesOf, type Signature } from './signatures.ts';
import { CROWD, isDeclared, UNKNOWN, type CompoundType, type DeclaredType, type Type } from './types.ts';

/** The repository's type that a type is, or that it is a pointer to or an array of. */
function headOf(ev: Evaluator, start: Type): DeclaredType | undefined {
  const type = expand(ev, start);
  if (type.kind === 'applied' && type.args.length === 1) return ev.memo.nested(() => headOf(ev, type.args[0]!));
  return (type.kind === 'named' || type.kind === 'static') && type.decl.file.isOurs ? type : undefined;
}

const namesOf = (types: readonly Type[]): string[] =>
  flatMap(types, (each) => (isDeclared(each) ? each.decl.name : NONE));

/** By name, since one type may have several declarations. A type parameter has none, whatever it stands for. */
function headsOf(ev: Evaluator, signature: Signature): (string | undefined)[] {
  const open = { decl: signature.decl, env: NO_ENV, self: undefined, open: NONE };
  return parametersOf(signature).map((each) => headOf(ev, parameterType(ev, open, each))?.decl.name);
}

/** Some overloads, by their head at the position that tells most of them apart. */
class Sorted<T> {
  readonly position: number = 0;
  private readonly byHead = new Map<string | undefined, number[]>();

  constructor(
    readonly all: readonly T[],
    heads: readonly (string | undefined)[][],
  ) {
    const distinct: Set<string | undefined>[] = [];
    for (const list of heads) list.forEach((head, at) => (distinct[at] ??= new Set()).add(head));
    for (const [at, { size }] of distinct.entries()) if (size > distinct[this.position]!.size) this.position = at;
    heads.forEach((list, index) => append(this.byHead, list[this.position], index));
  }

  /** Those that have one of some heads, in their order. */
  with(heads: readonly (string | undefined)[]): T[] {
    const indexes = flatMap(unique(heads), (head): readonly number[] => this.byHead.get(head) ?? NONE);
    return indexes.toSorted((a, b) => a - b).map((index) => this.all[index]!);
  }
}

const headsOfDecl = (ev: Evaluator, decl: Decl) => headsOf(ev, { decl, env: NO_ENV, self: undefined, open: NONE });

/** Of every written parameter, a receiver too. */
const writtenHeads = shared([], (ev: Evaluator, decl: Decl): readonly (string | undefined)[] =>
  ev.typesOf(decl.file, decl.params).map((type) => headOf(ev, type)?.decl.name),
);

interface Overload {
  readonly decl: Decl;
}

const sort = <T extends Overload>(ev: Evaluator, methods: readonly T[]): Sorted<T> =>
  new Sorted(
    methods,
    methods.map(({ decl }) => headsOfDecl(ev, decl)),
  );

function alike<T>(ev: Evaluator, sorted: Sorted<T>, decl: Decl): readonly T[] {
  const head = headsOfDecl(ev, decl)[sorted.position];
  return head === undefined ? sorted.all : sorted.with([head, undefined]);
}

/** Returns, for a method, those of a list that may have the same parameters. */
export function lookalikes<T extends Overload>(ev: Evaluator, methods: readonly T[]): (decl: Decl) => readonly T[] {
  const sorted = methods.length > CROWD ? sort(ev, methods) : undefined;
  return (decl) => (sorted ? alike(ev, sorted, decl) : methods);
}

const sortedMethods = shared(undefined, (ev: Evaluator, methods: readonly Overload[]): Sorted<Overload> | undefined =>
  sort(ev, methods),
);

/** The same for a list that is a shared value, which is sorted once. */
export function lookalikesIn<T extends Overload>(ev: Evaluator, methods: readonly T[], decl: Decl): readonly T[] {
  const sorted = methods.length > CROWD ? (sortedMethods(ev, methods) as Sorted<T> | undefined) : undefined;
  return sorted ? alike(ev, sorted, decl) : methods;
}

/** Leaves out of a crowd the functions that could take a value at some position only by a conversion. */
export function takers<T>(
  ev: Evaluator,
  all: readonly T[],
  declOf: (each: T) => Decl,
  position: number,
  value: Type,
): readonly T[] {
  const head = all.length > CROWD ? headOf(ev, value) : undefined;
  const ancestors = head ? ancestorsOf(ev, head) : [];
  if (!head || ancestors.length > CROWD || ancestors.includes(UNKNOWN)) return all;
  const heads = new Set<string | undefined>([undefined, ...namesOf(ancestors)]);
  return all.filter((each) => heads.has(writtenHeads(ev, declOf(each))[position]));
}

const sortedSignatures = shared(undefined, (ev: Evaluator, callee: Type): Sorted<Signature> | undefined => {
  const all = signaturesOf(ev, callee);
  return new Sorted(
    all,
    all.map((each) => headsOf(ev, each)),
  );
});

/** How well the worst of some arguments suits a signature. */
function worstFit(ev: Evaluator, signature: Signature, given: readonly Type[]): number {
  const parameters = parametersOf(signature);
  if (!signature.decl || parameters.some(({ flags }) => flags & ParameterFlag.Rest)) return Fit.Unknown;
  const lacks = ({ flags }: Parameter, at: number) => at >= given.length && !(flags & ParameterFlag.Optional);
  if (given.length > parameters.length || parameters.some(lacks)) return Fit.None;
  const fits = given.map((type, at) => {
    const wanted = parameterType(ev, signature, parameters[at]!);
    return wanted.generic && signature.open.length > 0 ? Fit.Unknown : fit(ev, type, wanted);
  });
  return Math.min(Fit.Exact, ...fits);
}

export interface Shortlist {
  readonly suiting: readonly Signature[];
  /** They are still a crowd of the repository's, as the argument that would tell them apart has no known type. */
  readonly isTie: boolean;
}

const NO_SHORTLIST: Shortlist = { suiting: NONE, isTie: false };

const shortlistFor = sharedPair(NO_SHORTLIST, (ev: Evaluator, callee: Type, list: CompoundType): Shortlist => {
  const sorted = sortedSignatures(ev, callee);
  if (!sorted) return NO_SHORTLIST;
  const given = list.parts;
  const surelySuits = (each: Signature) => worstFit(ev, each, given) > Fit.Unknown;
  const head = headOf(ev, given[sorted.position] ?? UNKNOWN);
  const heads = head ? namesOf(ancestorsOf(ev, head)) : NONE;
  // Any other could take the argument only by a conversion, and so cannot be better than one of these that surely suits.
  if (sorted.with(heads).some(surelySuits)) return { suiting: sorted.with([...heads, undefined]), isTie: false };
  const suiting = sorted.all.filter((each) => worstFit(ev, each, given) > Fit.None);
  const isBlind = given[sorted.position] === UNKNOWN;
  return { suiting, isTie: isBlind && suiting.length > CROWD && suiting.every(({ decl }) => decl?.file.isOurs) };
});

/** A list of overloads, or a list of such lists. */
export const isCrowd = (type: Type): boolean =>
  (type.kind === 'overloads' || type.kind === 'tuple') &&
  (type.parts.length > CROWD || (type.kind === 'tuple' && type.parts.some(isCrowd)));

/** Those of a crowd that a call may mean. None if that cannot be told from the types of its arguments by position. */
export function shortlist(ev: Evaluator, file: SourceFile, call: ExprOf<'call'>, callee: Type): Shortlist {
  const isPlaced = (id: number) => file.facts.op(id) !== 'named' && file.facts.op(id) !== 'spread';
  if (call.flags & (CallFlag.Trailing | CallFlag.New) || call.typeArgs.length > 0 || !call.args.every(isPlaced))
    return NO_SHORTLIST;
  const given = call.args.map((id) => ev.language.calls.earlyType(ev, file, id));
  const found = shortlistFor(
    ev,
    callee,
    ev.types.compound(
      'tuple',
      given.map((type) => type ?? UNKNOWN),
    ) as CompoundType,
  );
  // An argument that has no type yet may still tell them apart by its form.
  return found.isTie && given.includes(undefined) ? { suiting: found.suiting, isTie: false } : found;
}
