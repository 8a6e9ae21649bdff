// Finds the sites that a change broke: bound in the base, still there in the head, and now unbound
// or called with an impossible number of arguments. Only the files that resolve differently are read.
//
// A site that the head merely cannot see through is doubt, not breakage: its receiver's type became
// unknown, or its target is in a file that no longer parses.
import type { Edge } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { groupBy } from '../../model/collections.ts';
import { isPackageId, pathOfId } from '../../model/ids.ts';
import { EdgeFlag, isFailure, type Outcome } from '../../model/kinds.ts';
import type { Task } from '../../model/task.ts';
import { isModuleId } from '../../queries/consumers.ts';
import { contextReader } from '../../queries/describe.ts';
import type { BreakCause, BrokenSite, Doubt } from '../answers.ts';
import { byLocation, distinctDoubts, doubtAt, nameOfId, placeOf } from '../places.ts';
import { Aligner, type BaseSite } from './align.ts';
import { relocationOf, successorOf, type Comparison } from './comparison.ts';
import { isIntact, touchesDamage } from './delta.ts';
import { brokenImplementations } from './implementations.ts';

export interface Breakage {
  broken: BrokenSite[];
  possible: Doubt[];
}

/** A site of the head that was sound in the base and is not now. */
interface Casualty {
  index: number;
  outcome: Outcome;
  /** Its edge in the base. */
  was: Edge;
  cause: BreakCause;
}

const hasWrongArity = ({ flags }: Edge): boolean => (flags & EdgeFlag.WrongArity) !== 0;

/** Returns a function from a site to its edges into the repository. */
function edgeReader(graph: Graph): (site: BaseSite) => Edge[] {
  const files = new Map<string, Map<number, Edge[]>>();
  return ({ file: { path }, index }) => {
    if (!files.has(path)) {
      const own = graph.edgesIn(path).filter(({ to }) => !isPackageId(to));
      files.set(
        path,
        groupBy(own, ({ site }) => site),
      );
    }
    return files.get(path)!.get(index) ?? [];
  };
}

function describeBreak(symbol: string, cause: BreakCause, now?: string): string {
  const name = nameOfId(symbol);
  if (cause === 'removed') return `${name} was removed`;
  if (cause === 'renamed') return `${name} was renamed to ${nameOfId(now!)}`;
  if (cause === 'moved') return `${name} was moved to ${pathOfId(now!)}`;
  return cause === 'arity' ? `${name} does not take this number of arguments` : `${name} can no longer be reached`;
}

class Inspector {
  readonly broken: BrokenSite[] = [];
  readonly possible: Doubt[] = [];
  private readonly comparison: Comparison;
  private readonly aligner: Aligner;
  private readonly baseEdges: (site: BaseSite) => Edge[];
  private readonly contextOf = contextReader();

  constructor(comparison: Comparison) {
    this.comparison = comparison;
    this.aligner = new Aligner(comparison);
    this.baseEdges = edgeReader(comparison.base);
  }

  private fateOf(id: string): BreakCause {
    const after = successorOf(this.comparison, id);
    return after ? (relocationOf(this.comparison.base.symbol(id)!, after) ?? 'unreachable') : 'removed';
  }

  private isMember(id: string): boolean {
    const container = this.comparison.base.container(id);
    return container !== undefined && !isModuleId(container);
  }

  private formerEdges(file: SourceFile, index: number, isEdited: boolean): Edge[] {
    if (!isEdited) return this.baseEdges({ file, index });
    // Most unbound sites always were, and need no aligning.
    if (!this.aligner.candidates(file, index).some((each) => this.baseEdges(each).length > 0)) return [];
    const former = this.aligner.find(file, index);
    return former ? this.baseEdges(former) : [];
  }

  private casualtiesIn(file: SourceFile, isEdited: boolean): Casualty[] {
    const resolution = this.comparison.head.entries.get(file.path)!.resolution!;
    const former = this.comparison.base.entries.get(file.path)?.resolution;
    const miscalled = new Set<number>();
    for (let link = 0; link < resolution.linkCount; link++) {
      const { at, flags } = resolution.link(link);
      if (flags & EdgeFlag.WrongArity) miscalled.add(at);
    }
    const casualties: Casualty[] = [];
    for (let index = 0; index < file.facts.siteCount; index++) {
      const outcome = resolution.outcome(index);
      // A base type from a library may have a member of any name, so a site can fall through to it.
      const fellThrough = !isEdited && outcome === 'external' && former!.outcome(index) === 'bound';
      if (!isFailure(outcome) && outcome !== 'absent' && !miscalled.has(index) && !fellThrough) continue;
      const edges = this.formerEdges(file, index, isEdited);
      if (edges.length === 0) continue;
      if (miscalled.has(index)) {
        // Constructing a type also reaches its constructor, which is the last edge and the one that changed.
        if (!edges.some(hasWrongArity)) casualties.push({ index, outcome, was: edges.at(-1)!, cause: 'arity' });
        continue;
      }
      const was = edges.find(({ to }) => this.fateOf(to) !== 'unreachable') ?? edges[0]!;
      casualties.push({ index, outcome, was, cause: this.fateOf(was.to) });
    }
    return casualties;
  }

  /** Whether a syntax error, and not the change, may be why the site fails. */
  private isObscured(file: SourceFile, { index, was, cause }: Casualty): boolean {
    const { unreadable } = this.comparison;
    if (unreadable.size === 0) return false;
    const { start, end } = file.facts.site(index);
    if (unreadable.has(file.path) && touchesDamage(file, start, end)) return true;
    if (cause === 'removed') return unreadable.has(pathOfId(was.to));
    if (cause === 'unreachable') return this.mayHide(file, was);
    return !isIntact(this.comparison, successorOf(this.comparison, was.to)?.decl ?? file.module);
  }

  /** A name is found through the files on its route, but a member through any type at all, and a module through any config. */
  private mayHide(file: SourceFile, was: Edge): boolean {
    const { unreadable } = this.comparison;
    const isMember = this.isMember(was.to);
    const passed = new Set([file.path, pathOfId(was.to), ...was.route.map((hop) => hop.file)]);
    return [...unreadable.keys()].some((path) => isMember || passed.has(path) || !this.comparison.head.file(path));
  }

  inspect(file: SourceFile, isEdited: boolean): void {
    const casualties = this.casualtiesIn(file, isEdited).filter((each) => !this.isObscured(file, each));
    const isGone = ({ cause }: Casualty) => cause === 'removed' || cause === 'renamed';
    const isCertain = (each: Casualty): boolean => {
      if (each.outcome === 'absent') return isGone(each) && !(file.facts.site(each.index).flags & EdgeFlag.Tentative);
      return each.cause === 'arity' || each.outcome.endsWith('not found');
    };
    // In a file with a broken import or type name, that is why receivers went unknown.
    const hasRootCause = casualties.some((each) => isCertain(each) && each.cause !== 'arity');
    const reported = new Set<number>();
    for (const casualty of casualties) {
      const { index, outcome, was } = casualty;
      const site = file.facts.site(index);
      const hasLeft = isGone(casualty) || (casualty.cause === 'moved' && !this.isMember(was.to));
      const isBehind = hasRootCause && outcome === 'receiver type unknown' && hasLeft;
      if (!isCertain(casualty) && !isBehind) {
        const reason = `${site.name} was bound to ${nameOfId(was.to)}; now: ${outcome}`;
        if (outcome !== 'absent') this.possible.push(doubtAt(placeOf({ file, ...site }), reason));
      } else if (!reported.has(site.start)) {
        reported.add(site.start);
        this.report(file, casualty);
      }
    }
  }

  private report(file: SourceFile, { index, was, cause }: Casualty): void {
    const { start, end, name, owner } = file.facts.site(index);
    const now = cause === 'renamed' || cause === 'moved' ? this.comparison.forward.get(was.to) : undefined;
    this.broken.push({
      ...placeOf({ file, start, end }),
      symbol: was.to,
      name,
      kind: was.kind,
      consumer: this.comparison.head.idOf(file.decls[owner]!),
      cause,
      ...(now && { now }),
      message: describeBreak(was.to, cause, now),
      context: this.contextOf({ file, start }),
    });
  }
}

export function* findBroken(comparison: Comparison): Task<Breakage> {
  const { head, affected, unreadable } = comparison;
  const edited = new Set(comparison.edited);
  const inspector = new Inspector(comparison);
  for (const path of affected) {
    const file = head.file(path);
    if (file) inspector.inspect(file, edited.has(path));
    yield;
  }
  const broken = [...inspector.broken, ...(yield* brokenImplementations(comparison))];
  return {
    broken: broken.toSorted(byLocation),
    possible: distinctDoubts([...unreadable.values(), ...inspector.possible]),
  };
}
