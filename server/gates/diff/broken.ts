// Decides which of a change's casualties are broken. A site that the head merely cannot see through
// is doubt: its receiver's type became unknown, or its target is in a file that no longer parses.
import type { Graph } from '../../graph/graph.ts';
import type { Decl } from '../../graph/source-file.ts';
import { parseId, pathOfId } from '../../model/ids.ts';
import { sameInput } from '../../model/input.ts';
import { EdgeFlag, isCallableKind, isNotFound, isTypeKind, ParameterFlag } from '../../model/kinds.ts';
import { isOfTemplate } from '../../model/template.ts';
import type { Task } from '../../scheduler/task.ts';
import { isModuleId } from '../../queries/consumers.ts';
import { contextOf } from '../../queries/describe.ts';
import { Likelihood } from '../../queries/doubt/suspect.ts';
import type { BreakCause, BrokenSite } from '../answers.ts';
import { doubtAt, nameOfId, placeOf } from '../places.ts';
import { findCasualties, type Casualty } from './casualties.ts';
import { successorOf, type Comparison } from './comparison.ts';
import { isIntact, touchesDamage } from './delta.ts';
import { brokenImplementations } from './implementations.ts';
import type { Unchecked } from './unchecked.ts';

function isMember(graph: Graph, id: string): boolean {
  const container = graph.container(id);
  return container !== undefined && !isModuleId(container);
}

const isGone = ({ cause }: Casualty): boolean => cause === 'removed' || cause === 'renamed';

/** Whether a syntax error, and not the change, may be why the site fails. */
function isObscured(comparison: Comparison, { file, start, end, was, cause }: Casualty): boolean {
  const { base, head, unreadable } = comparison;
  if (unreadable.size === 0) return false;
  if (unreadable.has(file.path) && touchesDamage(file, start, end)) return true;
  if (cause === 'removed') return unreadable.has(pathOfId(was.to));
  if (cause !== 'unreachable') return !isIntact(comparison, successorOf(comparison, was.to)?.decl ?? file.module);
  // A name is found through the files on its route and any config, but a member through any type at all.
  const passed = new Set([file.path, pathOfId(was.to), ...was.route.map((hop) => hop.file)]);
  return isMember(base, was.to) || [...unreadable.keys()].some((path) => passed.has(path) || !head.file(path));
}

/** Whether a library's base type may have a member of this name too. */
function mayOverride(graph: Graph, id: string): boolean {
  const { kind, decl } = graph.symbol(id)!;
  const { file, start, end, name } = decl!;
  if (graph.outgoing(id).some((edge) => edge.kind === 'overrides')) return true;
  // A method is renamed to get out of a base's way as often as for its own sake.
  return (
    kind === 'method' &&
    (file.exposure.isDynamic?.(file) || file.facts.readText().slice(start, end).includes(`.${name}(`))
  );
}

function libraryAt(graph: Graph, { file, start }: Casualty): string {
  const edges = graph.entries.get(file.path)!.edgesAt(start);
  return parseId(edges.find((edge) => edge.start === start)?.to ?? '')?.qualifiedName ?? '';
}

/** The look-up got to the place where the target was, and found nothing that fits. */
function isCertain({ base, head }: Comparison, casualty: Casualty): boolean {
  const { outcome, cause, flags, file, was } = casualty;
  if (outcome === 'absent') return isGone(casualty) && !(flags & EdgeFlag.Tentative);
  if (casualty.isPresumed && isTypeKind(parseId(was.to)!.kind))
    return isGone(casualty) && !(flags & EdgeFlag.Tentative);
  const target = base.symbol(was.to)?.decl;
  const isExtension = target?.file.exposure.isExtension?.(target);
  if (
    isExtension ? outcome === 'external' || outcome === 'builtin' : outcome === 'external' && isMember(base, was.to)
  ) {
    // In another edited file, the receiver may have been given the library's type on purpose.
    const isUntouched =
      sameInput(base.entries.get(file.path)?.input, head.entries.get(file.path)!.input) ||
      file.path === pathOfId(was.to) ||
      casualty.isPresumed;
    const { decl } = base.symbol(was.to)!;
    const { mayHide } = decl!.file.exposure;
    if (mayHide && !isExtension)
      return (
        isGone(casualty) && isUntouched && !(flags & EdgeFlag.Tentative) && !mayHide(decl!, libraryAt(head, casualty))
      );
    return cause === 'renamed' && isUntouched && !mayOverride(base, was.to);
  }
  if (casualty.isPresumed) return false;
  // Where any name that the repository lacks is taken for a library, the import of a deleted module still binds.
  if (outcome === 'external') return cause !== 'unreachable' && isModuleId(was.to);
  return cause === 'arity' || isNotFound(outcome);
}

/** Returns whether a look-up that ended in the unknown did so behind one of the sites that are certainly broken. */
function behind(base: Graph, certain: readonly Casualty[]): (casualty: Casualty) => boolean {
  const roots = certain.filter(({ cause }) => cause !== 'arity');
  const files = new Set(roots.map(({ file }) => file.path));
  const lostBases = new Set(roots.flatMap(({ was }) => (was.kind === 'extends' ? was.to : [])));
  for (const id of lostBases) for (const { kind, to } of base.outgoing(id)) if (kind === 'extends') lostBases.add(to);
  return (casualty) => {
    const { file, outcome, was, cause } = casualty;
    if (casualty.flags & EdgeFlag.Tentative) return false;
    if (outcome === 'base type unknown' && lostBases.has(base.container(was.to)!)) return true;
    if (outcome !== 'receiver type unknown' && outcome !== 'base type unknown' && outcome !== 'external') return false;
    const target = base.symbol(was.to)?.decl;
    if (casualty.isPresumed && target?.file.exposure.mayHide?.(target, '')) return false;
    if (isMember(base, was.to)) return isGone(casualty) && files.has(file.path);
    return cause !== 'unreachable' && [file.path, ...was.route.map((hop) => hop.file)].some((path) => files.has(path));
  };
}

export function describeBreak(symbol: string, cause: BreakCause, now?: string): string {
  const name = nameOfId(symbol);
  if (cause === 'removed') return `${name} was removed`;
  if (cause === 'renamed') return `${name} was renamed to ${nameOfId(now!)}`;
  if (cause === 'moved') return `${name} was moved to ${pathOfId(now!)}`;
  return cause === 'arity' ? `${name} does not take this number of arguments` : `${name} can no longer be reached`;
}

/** How many arguments a call passes and may pass, where the two declarations show it. */
function countsOf({ file, expr }: Casualty, target: Decl | undefined, message: string): Partial<BrokenSite> {
  const call = file.facts.expr(expr);
  if (!target || !isCallableKind(target.kind) || call.op !== 'call') return {};
  const parameters = target.file.parametersOf(target).filter(({ flags }) => !(flags & ParameterFlag.Receiver));
  const least = parameters.filter(({ flags }) => !(flags & (ParameterFlag.Optional | ParameterFlag.Rest))).length;
  const most = parameters.some(({ flags }) => flags & ParameterFlag.Rest) ? Infinity : parameters.length;
  const { length } = call.args;
  if (least <= length && length <= most) return {};
  const expected = most === least ? `${least}` : most === Infinity ? `at least ${least}` : `${least}-${most}`;
  return { expected, found: `${length}`, message: `${message}: expected ${expected}, found ${length}` };
}

export function* findBroken(comparison: Comparison): Task<{ broken: BrokenSite[]; unchecked: Unchecked[] }> {
  const { base, head, forward } = comparison;
  const casualties = (yield* findCasualties(comparison)).filter((each) => !isObscured(comparison, each));
  const isBehind = behind(
    base,
    casualties.filter((each) => isCertain(comparison, each)),
  );
  // By place, since a shorthand property is two sites at one.
  const broken = new Map<string, BrokenSite>();
  const unchecked: Unchecked[] = [];
  for (const casualty of casualties) {
    const { file, start, name, owner, outcome, was, cause } = casualty;
    const place = placeOf(casualty);
    const now = cause === 'renamed' || cause === 'moved' ? forward.get(was.to) : undefined;
    const message = describeBreak(was.to, cause, now);
    if (isCertain(comparison, casualty) || isBehind(casualty)) {
      broken.set(`${start} ${file.path}`, {
        ...place,
        symbol: was.to,
        name,
        kind: was.kind,
        consumer: head.idOf(file.decls[owner]!),
        cause,
        ...(now && { now }),
        message,
        ...(cause === 'arity' && countsOf(casualty, successorOf(comparison, was.to)?.decl, message)),
        context: contextOf(casualty),
      });
    } else if (outcome !== 'absent' || isGone(casualty) || isOfTemplate(file.facts, casualty.expr)) {
      const state = outcome === 'external' || outcome === 'builtin' ? 'taken for a library' : outcome;
      const doubt = doubtAt(place, `${name} was bound to ${nameOfId(was.to)}; now: ${state}`);
      const proof = outcome === 'absent' ? undefined : { file, start, needs: 'named' as const };
      unchecked.push({ symbol: was.to, event: message, doubt, likelihood: Likelihood.High, proof });
    }
    yield;
  }
  return { broken: [...broken.values(), ...(yield* brokenImplementations(comparison))], unchecked };
}
