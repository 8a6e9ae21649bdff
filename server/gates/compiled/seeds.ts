// The parts of a change that can break a type. Without any, no compiler is started.
import type { Checker } from '../../checkers/checker.ts';
import type { Edge } from '../../graph/entry.ts';
import type { Graph, GraphSymbol } from '../../graph/graph.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { cached, unique } from '../../model/collections.ts';
import { moduleId, pathOfId } from '../../model/ids.ts';
import { EdgeFlag, isCallableKind } from '../../model/kinds.ts';
import type { Task } from '../../scheduler/task.ts';
import { isImportLine, isModuleId } from '../../queries/consumers.ts';
import type { Change } from '../answers.ts';
import type { Breakage } from '../diff/breakage.ts';
import { predecessorOf, successorOf, type Comparison } from '../diff/comparison.ts';
import { retypesLiteral } from '../diff/locals.ts';
import { Shapes } from '../diff/shapes.ts';
import { newFailures } from '../diff/unbound.ts';
import { nameOfId } from '../places.ts';

/** A change that errors can be laid to. */
export interface Seed {
  /** The id in the base, or in the head if it is new. */
  symbol: string;
  /** What happened, as a clause. */
  event: string;
  change?: Change;
  /** Where it is in the head. */
  decl?: Decl;
  /** The symbols of the head whose types it alters. */
  carriers: string[];
  /** The files that it touches without any edge of the head to say so. */
  paths: string[];
  isEverywhere?: boolean;
}

export function eventOf({ change, symbol, from, name, kind }: Change): string {
  if (change === 'renamed') return `${nameOfId(from!)} was renamed to ${name}`;
  if (change === 'moved') return `${name} was moved to ${pathOfId(symbol)}`;
  if (change === 'added' || change === 'removed') return `${name} was ${change}`;
  if (kind === 'module') return `${name} changed`;
  return `the ${change === 'body' ? 'inferred type' : isCallableKind(kind) ? 'signature' : 'type'} of ${name} changed`;
}

function keepsType({ base, head }: Comparison, shapes: Shapes, before: GraphSymbol, after: GraphSymbol): boolean {
  const [was, is] = [base.declarations(before.id), head.declarations(after.id)];
  return (
    was.length === is.length &&
    is.every((decl, at) => shapes.keepsLiteralType(was[at]!, decl) && !retypesLiteral(shapes, was[at]!, decl))
  );
}

function seedOf(comparison: Comparison, shapes: Shapes, change: Change): Seed | undefined {
  const { base, head } = comparison;
  const before = change.change === 'added' ? undefined : base.symbol(change.from ?? change.symbol)!;
  const after = change.change === 'removed' ? undefined : head.symbol(change.symbol)!;
  const { id, kind, decl } = (before ?? after)!;
  const isAmbient = [before, after].some((each) => each?.decl!.file.exposure.isAmbient?.(each.decl!.file));
  if (kind === 'test') return undefined;
  const carriers = after ? [after.id] : [];
  if (change.change === 'body' && kind === 'module') {
    // What a statement takes apart into several names is in the text of none of them.
    for (const each of head.members(after!.id)) {
      const former = predecessorOf(comparison, each.id);
      if (former && !keepsType(comparison, shapes, former, each)) carriers.push(each.id);
    }
    if (carriers.length === 1 && !isAmbient) return undefined;
  } else if (change.change === 'body' && keepsType(comparison, shapes, before!, after!)) return undefined;

  const paths = [decl!.file.path];
  if (before && before.id !== after?.id) {
    // Those who used it have no edge to it any more.
    const users = base.incoming(id);
    const outer = base.container(id);
    for (const each of [...users.map(({ from }) => from), ...(outer ? [outer] : [])])
      carriers.push(...[successorOf(comparison, each)?.id ?? []].flat());
    paths.push(...users.map(({ file }) => file.path));
  }
  // The body of a function in such a file is its own affair.
  const isEverywhere = isAmbient && !(isCallableKind(kind) && change.change === 'body');
  return { symbol: id, event: eventOf(change), change, decl: after?.decl, carriers, paths, isEverywhere };
}

/** The names that a file imports or passes on. */
function importsOf(graph: Graph, path: string): Map<string, Edge> {
  const isNamed = ({ kind, flags }: Edge) => kind !== 'imports' || !(flags & EdgeFlag.Implicit);
  const lines = graph.edgesIn(path).filter((edge) => isImportLine(edge) && isModuleId(edge.from) && isNamed(edge));
  return new Map(lines.map((edge) => [`${edge.kind} ${edge.name}`, edge]));
}

const namesUsed = new WeakMap<SourceFile, Set<string>>();

function uses(file: SourceFile, name: string): boolean {
  const { facts } = file;
  const nameAt = (_: unknown, site: number) => (facts.op(facts.callee(site)) === 'name' ? facts.site(site).name : '');
  return cached(namesUsed, file, () => new Set(Array.from({ length: facts.siteCount }, nameAt))).has(name);
}

/** A file in which a name has come to mean something else may have changed in all that it declares. */
function rebound(comparison: Comparison, after: SourceFile): Seed | undefined {
  const { base, head, forward } = comparison;
  const { path } = after;
  const module = predecessorOf(comparison, moduleId(path));
  if (!module) return undefined;
  const before = module.decl!.file;
  const [was, is] = [importsOf(base, before.path), importsOf(head, path)];
  const isRebound = (key: string): boolean => {
    const [old, now] = [was.get(key), is.get(key)];
    if (old && now)
      return now.to !== (forward.get(old.to) ?? old.to) || (now.flags & ~old.flags & EdgeFlag.TypeOnly) !== 0;
    if (!old) return now!.kind === 'imports' && uses(before, now!.name);
    // What was renamed or removed is a seed itself.
    if (!head.symbol(old.to)) return false;
    return old.kind !== 'imports' || before === after || uses(after, old.name);
  };
  const key = [...was.keys(), ...is.keys()].find(isRebound);
  if (key === undefined) return undefined;
  const event = `the import of ${(was.get(key) ?? is.get(key))!.name} in ${path} changed`;
  return { symbol: module.id, event, carriers: head.symbolsIn(path).map(({ id }) => id), paths: [path] };
}

export interface Suspicion {
  seeds: Seed[];
  /** Files that no seed need reach, where the graph sees something amiss. */
  paths: string[];
}

export function* suspicionOf(checker: Checker, comparison: Comparison, breakage: Breakage): Task<Suspicion> {
  const { base, head, edited, affected, unreadable } = comparison;
  const isOurs = (path: string) => (head.file(path) ?? base.file(path))?.language === checker.language;
  const shapes = new Shapes(comparison);
  const seeds: Seed[] = [];
  for (const change of breakage.changes.filter(({ file }) => isOurs(file))) {
    seeds.push(...[seedOf(comparison, shapes, change) ?? []].flat());
    yield;
  }
  for (const path of affected.filter((each) => isOurs(each) && head.file(each))) {
    seeds.push(...[rebound(comparison, head.file(path)!) ?? []].flat());
    // Only the compiler can tell whether what the parser stumbles on is an error.
    const carriers = unreadable.has(path) ? head.symbolsIn(path).map(({ id }) => id) : [];
    if (carriers.length > 0) seeds.push({ symbol: moduleId(path), event: `${path} changed`, carriers, paths: [path] });
    yield;
  }
  for (const path of edited) {
    if (!checker.isSetting(path) || (head.configText(path) ?? base.configText(path)) === undefined) continue;
    seeds.push({ symbol: moduleId(path), event: `${path} changed`, carriers: [], paths: [], isEverywhere: true });
  }
  const paths = [
    ...breakage.broken.map(({ file }) => file),
    ...breakage.unchecked.flatMap(({ proof }) => proof?.file.path ?? []),
    ...edited.filter((path) => isOurs(path) && newFailures(comparison, path).length > 0),
  ];
  return { seeds, paths: unique(paths).filter(isOurs) };
}
