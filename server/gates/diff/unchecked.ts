// The places that rely on what a change touched, where nothing could tell whether they still hold: the spellings of a
// name that is gone, and the consumers of a declaration whose type or shape is another.
import { isJoined } from '../../contracts/index.ts';
import type { Edge } from '../../graph/entry.ts';
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { cached } from '../../model/collections.ts';
import { DeclFlag, isCallableKind, isMemberKind } from '../../model/kinds.ts';
import type { Task } from '../../scheduler/task.ts';
import type { PossibleReason } from '../../queries/answers.ts';
import { directUses, dispatchKey, isImportLine, isModuleId } from '../../queries/consumers.ts';
import { locate } from '../../queries/describe.ts';
import { blindSpotsFor, describeSuspect, suspectsOf } from '../../queries/doubt/index.ts';
import { Ledger } from '../../queries/doubt/ledger.ts';
import { Subject } from '../../queries/doubt/subject.ts';
import { Likelihood, type Suspect } from '../../queries/doubt/suspect.ts';
import { overridden, overriders } from '../../queries/overrides.ts';
import type { BrokenSite, Change, Doubt } from '../answers.ts';
import { doubtAt, doubtOfFault, locationKey, nameOfId, type Span } from '../places.ts';
import { predecessorOf, successorOf, type Comparison } from './comparison.ts';
import { isRequired } from './implementations.ts';
import { reordersFields } from './likeness.ts';
import { fillsLiteral, reshapedLocals, retypesLiteral } from './locals.ts';
import { Shapes, type Likeness } from './shapes.ts';
import { Twins } from './twins.ts';
import { leftWithVariants, variantsAt } from './variants.ts';

export interface Unchecked {
  /** The id in the base of what changed. */
  symbol: string;
  /** What happened to it, as a clause. */
  event: string;
  doubt: Doubt;
  likelihood: Likelihood;
  /** Present if a compiler that accepts the place settles the doubt. With `named`, it must also know what the name means. */
  proof?: { file: SourceFile; start: number; needs: Proof };
}

export type Proof = 'accepted' | 'named';

/** A compiler sees no use in a string, so that stays a doubt when the name is gone. */
function proofOf({ reason, likelihood }: Suspect, isGone: boolean): Proof | undefined {
  if (reason === 'handed to a package' || reason === 'sent as a message' || reason === 'used whole') return 'accepted';
  if (reason === 'loaded by a pattern') return undefined;
  if (reason === 'computed name') return likelihood === Likelihood.High ? 'accepted' : undefined;
  return reason === 'in a string' && !isGone ? 'accepted' : 'named';
}

/** These go by the name alone, which a move keeps. */
const SURVIVES_MOVE = new Set<PossibleReason>(['in a string', 'in a template', 'in a schema', 'computed name']);

const isDynamic = ({ decl }: GraphSymbol): boolean => decl!.file.exposure.isDynamic?.(decl!.file) ?? false;
const isStructural = ({ decl }: GraphSymbol): boolean => decl!.file.exposure.isStructural ?? false;
const isCall = ({ kind }: Edge): boolean => kind === 'calls' || kind === 'instantiates';
const buildsOn = ({ kind }: Edge): boolean => kind === 'instantiates' || kind === 'extends' || kind === 'implements';

/** A client relies on the contract, whatever types its handler has. */
const isRemote = ({ kind, to }: Edge, { id }: GraphSymbol): boolean => kind === 'requests' && to !== id;

const isQuoted = ({ file, start }: Span): boolean =>
  /['"`]/.test(file.facts.readRange(Math.max(0, start - 1), start + 1));

const nameOf = ({ decl }: GraphSymbol): Span => ({ file: decl!.file, start: decl!.nameStart, end: decl!.nameEnd });

function* usesOf(graph: Graph, id: string, bases?: readonly string[]): Task<Edge[]> {
  return (yield* directUses(graph, id, bases)).flatMap(({ edge }) =>
    isImportLine(edge) || isJoined(edge) ? [] : edge,
  );
}

class Inquiry {
  readonly found: Unchecked[] = [];
  private readonly comparison: Comparison;
  private readonly shapes: Shapes;
  private readonly twins: Twins;
  /** The types whose consumers are listed already. */
  private readonly doubted = new Set<string>();
  private readonly typeUses = new Map<string, Edge[]>();
  /** One for each way in which a place is doubted. */
  private readonly ledgers = new Map<string, Ledger>();
  /** Of the base members whose uses and overriders were listed for some member under them. */
  private readonly hierarchies = new Ledger();
  private readonly isBroken: (site: Span) => boolean;

  constructor(comparison: Comparison, broken: readonly BrokenSite[]) {
    const places = new Set(broken.map(locationKey));
    this.isBroken = ({ file, start }) => places.has(locationKey(locate(file, start)));
    this.comparison = comparison;
    this.shapes = new Shapes(comparison);
    this.twins = new Twins(comparison);
  }

  private add(
    symbol: string,
    event: string,
    spans: readonly Span[],
    why: string,
    likelihood: Likelihood,
    needs: Proof | 'more' = 'accepted',
  ): void {
    for (const { file, start } of spans) {
      const doubt = doubtAt(locate(file, start), `${event}; ${why}`);
      this.found.push({
        symbol,
        event,
        likelihood,
        doubt,
        proof: needs === 'more' ? undefined : { file, start, needs },
      });
    }
  }

  private *addSuspects(
    symbol: string,
    event: string,
    subject: Subject,
    except?: ReadonlySet<PossibleReason>,
  ): Task<void> {
    const { head, unreadable } = this.comparison;
    const ledger = cached(this.ledgers, `${subject.home === head} ${!except}`, () => new Ledger(this.isBroken));
    for (const suspect of yield* suspectsOf(head, subject, ledger)) {
      // What a request relies on is its route, which `contracts.ts` judges.
      if (except?.has(suspect.reason) || suspect.reason === 'may request it') continue;
      const doubt = doubtAt(describeSuspect(suspect), `${event}; ${suspect.name} may mean it: ${suspect.reason}`);
      const [file, needs] = [suspect.entry.source, proofOf(suspect, subject.home !== head)];
      const proof = file && needs && { file, start: suspect.start, needs };
      this.found.push({ symbol, event, doubt, likelihood: suspect.likelihood, proof });
    }
    for (const spot of yield* blindSpotsFor(head, subject.family, [subject])) {
      if (!unreadable.has(spot.file))
        this.found.push({ symbol, event, doubt: doubtOfFault(spot), likelihood: Likelihood.Medium });
    }
  }

  /** A symbol of the base that no longer goes by its name or its path. */
  *gone(before: GraphSymbol, { change, symbol }: Change): Task<void> {
    const { comparison } = this;
    const { base } = comparison;
    const container = base.container(before.id);
    // A member is reached through its type, so it comes and goes with that.
    const isInType = container !== undefined && !isModuleId(container) && base.symbol(container)?.kind !== 'namespace';
    if (isInType && (change === 'moved' || !successorOf(comparison, container))) return;
    const name = nameOfId(before.id);
    const event = change === 'renamed' ? `${name} was renamed to ${nameOfId(symbol)}` : `${name} was ${change}`;
    yield* this.addSuspects(
      before.id,
      event,
      new Subject(base, before),
      change === 'moved' ? SURVIVES_MOVE : undefined,
    );
    const left = leftWithVariants(comparison, before);
    this.add(before.id, event, left, 'this may still need it on one platform', Likelihood.High, 'more');
    // A value fits a type without its optional members, so no compiler says when the two names have come apart.
    const needs = before.decl!.flags & DeclFlag.Optional ? 'more' : 'accepted';
    this.add(before.id, event, yield* this.twins.of(before), 'this may have to match it', Likelihood.Low, needs);
  }

  /** Those who make a value of a type depend on all its members, and need not name any. */
  private *addMakers(type: GraphSymbol, event: string, relies: (edge: Edge) => boolean): Task<void> {
    const { comparison } = this;
    const was = predecessorOf(comparison, type.id);
    if (!was || this.doubted.has(type.id)) return;
    if (!this.typeUses.has(type.id)) this.typeUses.set(type.id, yield* usesOf(comparison.head, type.id));
    const uses = this.typeUses.get(type.id)!.filter(relies);
    if (uses.length > 0) this.doubted.add(type.id);
    this.add(was.id, event, uses, `this use of ${type.name} was not checked`, Likelihood.Medium);
  }

  private typeOf({ id }: GraphSymbol): GraphSymbol | undefined {
    const { head } = this.comparison;
    const container = head.container(id);
    return container === undefined || isModuleId(container) ? undefined : head.symbol(container);
  }

  *added(member: GraphSymbol): Task<void> {
    const type = isMemberKind(member.kind) ? this.typeOf(member) : undefined;
    const { flags, bodyHash } = member.decl!;
    if (!type || (flags & (DeclFlag.Optional | DeclFlag.Static) && member.kind !== 'enum-member')) return;
    const event = `${member.qualifiedName} was added`;
    const isContract = type.kind === 'interface' || type.kind === 'type';
    const isDemanded = isRequired(this.comparison.head, member) || (member.kind === 'field' && isContract);
    const fitsUnnamed = isStructural(type) || (type.decl!.file.exposure.hasImplicitInterfaces ?? false);
    if (member.kind === 'enum-member') yield* this.addMakers(type, event, () => !isDynamic(type));
    else if (isDemanded) yield* this.addMakers(type, event, (edge) => (isContract && fitsUnnamed) || buildsOn(edge));
    else if (member.kind === 'field' && bodyHash === 0 && type.decl!.file.exposure.isMadeOfFields?.(type.decl!))
      yield* this.addMakers(type, event, ({ kind }) => kind === 'instantiates' || kind === 'calls');
  }

  private likeness(before: GraphSymbol, after: GraphSymbol, isReshaped: boolean): Likeness {
    const { base, head } = this.comparison;
    const [was, is] = [base.declarations(before.id), head.declarations(after.id)];
    if (before.kind !== after.kind || (isReshaped && was.length !== is.length)) return 'other';
    const verdicts = is.slice(0, was.length).map((decl, at): Likeness => {
      if (isReshaped) return this.shapes.compare(was[at]!, decl);
      return this.shapes.keepsInferredType(was[at]!, decl) ? 'same' : 'other';
    });
    return verdicts.includes('other') ? 'other' : verdicts.includes('wider') ? 'wider' : 'same';
  }

  /** `isReshaped` is false when only the body differs, which may still give it another inferred type. */
  *edited(before: GraphSymbol, after: GraphSymbol, isReshaped: boolean): Task<void> {
    const { head } = this.comparison;
    if (isReshaped && reordersFields(before, after))
      yield* this.addMakers(after, `the order of the fields of ${after.qualifiedName} changed`, isCall);
    const likeness = this.likeness(before, after, isReshaped);
    if (likeness === 'same') return;
    const isCallable = isCallableKind(after.kind);
    const part = isReshaped ? (isCallable ? 'signature' : 'type') : 'inferred type';
    const event = `the ${part} of ${after.qualifiedName} changed`;
    // Every override of a member has the same uses through it, and the same kin. The first few list them for all.
    const isFresh = (role: string) => (id: string) => this.hierarchies.isEarly(`${role} ${likeness} ${id}`);
    const above = overridden(head, after.id, isFresh(`above ${dispatchKey(after)}`));
    const uses = (yield* usesOf(head, after.id, above)).filter(
      (edge) => edge.kind !== 'overrides' && !isRemote(edge, after),
    );
    const isSafe = (edge: Edge) => likeness === 'wider' && (isCall(edge) || isDynamic(after));
    for (const edge of uses.filter((each) => !isSafe(each))) {
      // The graph may know a receiver that is untyped to a compiler, which lacks a package.
      const isAsked = isMemberKind(after.kind) && (edge.kind === 'calls' || edge.kind === 'accesses-property');
      this.add(
        before.id,
        event,
        [edge],
        'this use was not checked',
        Likelihood.High,
        variantsAt(head, edge).length > 0 ? 'more' : isAsked && !isQuoted(edge) ? 'named' : 'accepted',
      );
    }
    const bases = likeness === 'wider' && (isDynamic(after) || isStructural(after)) ? [] : above;
    const kin = [...bases, ...overriders(head, after.id, isFresh('below'))].flatMap((id) => head.symbol(id) ?? []);
    this.add(before.id, event, kin.map(nameOf), 'this has to agree with it', Likelihood.High);
    if (likeness === 'wider') return;

    yield* this.addSuspects(before.id, event, new Subject(head, after));
    const type = isMemberKind(after.kind) ? this.typeOf(after) : undefined;
    if (type && isReshaped) {
      const isFitted =
        isStructural(type) || (type.decl!.file.exposure.hasImplicitInterfaces && after.kind === 'method');
      const isPositional = after.kind === 'field' && type.decl!.file.exposure.isMadeOfFields?.(type.decl!);
      if (isFitted || isPositional) yield* this.addMakers(type, event, (edge) => isFitted || isCall(edge));
    }
    if (isReshaped && !isDynamic(after) && this.mayContradictItself(before, after))
      this.add(before.id, event, [nameOf(after)], 'the rest of its own declaration was not checked', Likelihood.Medium);
  }

  /** Whether a body, an overload or a prototype stayed as it was under a signature that did not. */
  private mayContradictItself(before: GraphSymbol, after: GraphSymbol): boolean {
    const { base, head } = this.comparison;
    const [was, is] = [base.declarations(before.id), head.declarations(after.id)];
    if (was.length !== is.length) return is.length < was.length && isCallableKind(after.kind);
    return is.some((decl, at) => {
      const former = was[at]!;
      if (fillsLiteral(decl)) return true;
      if (former.signatureHash === decl.signatureHash) return is.length > 1 && isCallableKind(after.kind);
      const isStale = decl.bodyHash !== 0 && former.bodyHash === decl.bodyHash;
      return isStale && !(isCallableKind(after.kind) && this.shapes.keepsParameters(former, decl));
    });
  }

  locals(before: GraphSymbol, after: GraphSymbol): void {
    const { base, head } = this.comparison;
    const was = base.declarations(before.id);
    for (const [at, decl] of isDynamic(after) ? [] : head.declarations(after.id).slice(0, was.length).entries()) {
      const names = reshapedLocals(this.shapes, was[at]!, decl);
      for (const name of retypesLiteral(this.shapes, was[at]!, decl) ? [...names, 'a function'] : names) {
        const event = `the declaration of ${name} in ${after.qualifiedName} changed`;
        this.add(before.id, event, [nameOf(after)], 'its uses there were not checked', Likelihood.Low);
      }
    }
  }
}

export function* findUnchecked(
  comparison: Comparison,
  changes: readonly Change[],
  broken: readonly BrokenSite[],
): Task<Unchecked[]> {
  const { base, head } = comparison;
  const inquiry = new Inquiry(comparison, broken);
  for (const each of changes) {
    const { change, symbol, from, also, kind } = each;
    if (kind === 'test') continue;
    const before = base.symbol(from ?? symbol)!;
    const edit = also ?? change;
    if (change === 'added') yield* inquiry.added(head.symbol(symbol)!);
    else if (change !== 'signature' && change !== 'body') yield* inquiry.gone(before, each);
    if (kind !== 'module' && (edit === 'signature' || edit === 'body')) {
      yield* inquiry.edited(before, head.symbol(symbol)!, edit === 'signature');
      inquiry.locals(before, head.symbol(symbol)!);
    }
    yield;
  }
  return inquiry.found;
}
