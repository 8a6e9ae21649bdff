// Decides which of a change's casualties are broken. A site that the head merely cannot see through
// is doubt: its receiver's type became unknown, or its target is in a file that no longer parses.
import type { Graph } from '../../graph/graph.ts';
import { parseId, pathOfId } from '../../model/ids.ts';
import { EdgeFlag, isTypeKind } from '../../model/kinds.ts';
import type { Task } from '../../model/task.ts';
import { isModuleId } from '../../queries/consumers.ts';
import { contextOf } from '../../queries/describe.ts';
import type { BreakCause, BrokenSite, Doubt } from '../answers.ts';
import { byLocation, distinctDoubts, doubtAt, nameOfId, placeOf } from '../places.ts';
import { findCasualties, type Casualty } from './casualties.ts';
import { successorOf, type Comparison } from './comparison.ts';
import { isIntact, touchesDamage } from './delta.ts';
import { brokenImplementations } from './implementations.ts';

export interface Breakage {
  broken: BrokenSite[];
  possible: Doubt[];
}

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

/** The look-up got to the place where the target was, and found nothing that fits. */
function isCertain(casualty: Casualty): boolean {
  const { outcome, cause, flags } = casualty;
  if (outcome === 'absent') return isGone(casualty) && !(flags & EdgeFlag.Tentative);
  if (casualty.isPresumed) return isGone(casualty) && isTypeKind(parseId(casualty.was.to)!.kind);
  // Where any name that the repository lacks is taken for a library, the import of a deleted module still binds.
  if (outcome === 'external') return cause !== 'unreachable' && isModuleId(casualty.was.to);
  return cause === 'arity' || outcome.endsWith('not found');
}

/** Returns whether a look-up that ended in the unknown did so behind one of the sites that are certainly broken. */
function behind(base: Graph, certain: readonly Casualty[]): (casualty: Casualty) => boolean {
  const roots = certain.filter(({ cause }) => cause !== 'arity');
  const files = new Set(roots.map(({ file }) => file.path));
  const lostBases = new Set(roots.flatMap(({ was }) => (was.kind === 'extends' ? was.to : [])));
  for (const id of lostBases) for (const { kind, to } of base.outgoing(id)) if (kind === 'extends') lostBases.add(to);
  return (casualty) => {
    const { file, outcome, was, cause } = casualty;
    if (outcome === 'base type unknown' && lostBases.has(base.container(was.to)!)) return true;
    if (!outcome.endsWith('unknown') && outcome !== 'external') return false;
    if (isMember(base, was.to)) return isGone(casualty) && files.has(file.path);
    return cause !== 'unreachable' && [file.path, ...was.route.map((hop) => hop.file)].some((path) => files.has(path));
  };
}

function describeBreak(symbol: string, cause: BreakCause, now?: string): string {
  const name = nameOfId(symbol);
  if (cause === 'removed') return `${name} was removed`;
  if (cause === 'renamed') return `${name} was renamed to ${nameOfId(now!)}`;
  if (cause === 'moved') return `${name} was moved to ${pathOfId(now!)}`;
  return cause === 'arity' ? `${name} does not take this number of arguments` : `${name} can no longer be reached`;
}

export function* findBroken(comparison: Comparison): Task<Breakage> {
  const { base, head, forward, unreadable } = comparison;
  const casualties = (yield* findCasualties(comparison)).filter((each) => !isObscured(comparison, each));
  const isBehind = behind(base, casualties.filter(isCertain));
  // By place, since a shorthand property is two sites at one.
  const broken = new Map<string, BrokenSite>();
  const possible = [...unreadable.values()];
  for (const casualty of casualties) {
    const { file, start, name, owner, outcome, was, cause } = casualty;
    const place = placeOf(casualty);
    if (isCertain(casualty) || isBehind(casualty)) {
      const now = cause === 'renamed' || cause === 'moved' ? forward.get(was.to) : undefined;
      broken.set(`${start} ${file.path}`, {
        ...place,
        symbol: was.to,
        name,
        kind: was.kind,
        consumer: head.idOf(file.decls[owner]!),
        cause,
        ...(now && { now }),
        message: describeBreak(was.to, cause, now),
        context: contextOf(casualty),
      });
    } else if (outcome !== 'absent')
      possible.push(doubtAt(place, `${name} was bound to ${nameOfId(was.to)}; now: ${outcome}`));
    yield;
  }
  const all = [...broken.values(), ...(yield* brokenImplementations(comparison))];
  return { broken: all.toSorted(byLocation), possible: distinctDoubts(possible) };
}
