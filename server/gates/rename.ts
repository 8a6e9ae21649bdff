// Renames that are tried before they are offered: the edited text is resolved, and has to mean what the old text did.
import type { Graph, GraphSymbol } from '../graph/graph.ts';
import type { Supplied } from '../indexing/project.ts';
import { groupBy, uniqueBy } from '../model/collections.ts';
import { UserError } from '../model/errors.ts';
import { isNotFound, isTypeKind } from '../model/kinds.ts';
import { stemOf } from '../model/paths.ts';
import { comparePlaces, locate } from '../queries/describe.ts';
import { declaredNames, obstacleTo, planRename, sitesOf, Speller } from '../queries/rename.ts';
import type { Left, RenamePlan, TextChange } from '../queries/rename.ts';
import { mentionAt } from '../queries/target.ts';
import { runTask } from '../scheduler/task.ts';
import type { BrokenSite } from './answers.ts';
import type { Context } from './sides.ts';

type Setting = Pick<Context, 'project' | 'signal'>;

const IDENTIFIER = /^#?[\p{ID_Start}_$][\p{ID_Continue}$]*[?!]?$/u;

function withChanges({ project, signal }: Setting, graph: Graph, changes: readonly TextChange[]): Promise<Graph> {
  const contents = Array.from(
    groupBy(changes, ({ file }) => file),
    ([file, own]): [string, Supplied] => {
      const source = file.facts.readText();
      const parts = own.map(({ start, text }, index) => source.slice(own[index - 1]?.end ?? 0, start) + text);
      const bytes = new TextEncoder().encode(parts.join('') + source.slice(own.at(-1)!.end));
      return [file.path, { size: bytes.length, read: async () => bytes }];
    },
  );
  return project.derive(graph, new Map(contents), signal);
}

/** Where an offset is once some changes to its file are made. */
const shifted = (own: readonly TextChange[], offset: number): number =>
  own.reduce((at, { start, end, text }) => (end <= offset ? at + text.length - (end - start) : at), offset);

function lostIn(graph: Graph, path: string): (Left & { name: string })[] {
  const lost = graph.unboundIn(path).filter(({ reason }) => isNotFound(reason));
  return lost.map(({ file, start, name }) => ({ ...locate(file, start), name, reason: `${name} no longer binds` }));
}

/** Throws if the new name would be read as something else. Returns the sites that would lose their target. */
function tried(before: Graph, after: Graph, { changes, left }: RenamePlan, former: string, name: string): Left[] {
  for (const [{ path, facts }, own] of groupBy(changes, ({ file }) => file)) {
    if ((after.file(path)?.facts.damage.length ?? Infinity) > facts.damage.length)
      throw new UserError(`${name} would be a syntax error in ${path}`);
    for (const { start, text } of own) {
      const { line } = facts.position(start);
      const offset = shifted(own, start) + (text.startsWith(`${name}:`) ? 0 : text.length - name.length);
      const isOurs = ({ name: now }: GraphSymbol) => now.endsWith(name);
      if (!mentionAt(after, path, offset)?.symbols.some(isOurs))
        throw new UserError(`${name} would mean something else at ${path}:${line}`);
    }
  }
  return after.changedSince(before).flatMap((path) => {
    const known = new Set(
      [...lostIn(before, path), ...left.filter(({ file }) => file === path)].map(({ line }) => line),
    );
    const lost = lostIn(after, path).filter(({ line }) => !known.has(line));
    // The declaration was a local's too, as a parameter that makes a field is.
    const local = lost.find((site) => site.name === former && changes.some(({ file }) => file.path === path));
    if (local) throw new UserError(`${former} would be left undefined at ${path}:${local.line}`);
    return lost;
  });
}

export async function rename(setting: Setting, graph: Graph, target: GraphSymbol, name: string): Promise<RenamePlan> {
  const obstacle = obstacleTo(graph, target);
  if (obstacle) throw new UserError(obstacle);
  if (!IDENTIFIER.test(name)) throw new UserError(`"${name}" is not a name`);
  if (name === target.name) return { changes: [], left: [] };
  const plan = await runTask(planRename(graph, target, name), setting.signal);
  const rivals = [...graph.members(graph.container(target.id) ?? ''), ...graph.keysIn(target.decl!.file.path)];
  const rival = rivals.find((each) => each.name === name && each.decl?.parent === target.decl!.parent);
  if (rival) throw new UserError(`${rival.qualifiedName} already exists`);
  const lost = tried(graph, await withChanges(setting, graph, plan.changes), plan, target.name, name);
  const { path } = target.decl!.file;
  const file =
    isTypeKind(target.kind) && stemOf(path) === target.name
      ? [{ file: path, line: 1, column: 1, reason: 'the file keeps its name' }]
      : [];
  return { ...plan, left: uniqueBy([...lost, ...plan.left, ...file], (at) => `${at.line} ${at.file}`) };
}

/**
 * The rest of a rename that was made at the declaration only. The old name is put back in a copy of the graph, where
 * the sites bind again, and is renamed there. `broken` adds the sites that not even this mends, which stand behind an
 * import that already has the new name.
 */
export async function finishRename(
  setting: Setting,
  graph: Graph,
  target: GraphSymbol,
  former: string,
  broken: readonly BrokenSite[],
): Promise<RenamePlan | undefined> {
  const { name } = target;
  const undone = declaredNames(graph, target)
    .map((place) => ({ ...place, end: place.start + name.length, text: former }))
    .toSorted(comparePlaces);
  const undoneIn = (path: string) => undone.filter(({ file }) => file.path === path);
  const [first] = undone;
  if (!first) return undefined;
  const before = await withChanges(setting, graph, undone);
  const symbol = mentionAt(before, first.file.path, first.start)?.symbols.find(({ kind }) => kind === target.kind);
  if (!symbol) return undefined;
  const plan = await runTask(planRename(before, symbol, name), setting.signal);

  const changes = plan.changes.flatMap((change) => {
    const own = undoneIn(change.file.path);
    const moved = own.map((each) => shifted(own, each.start));
    if (moved.includes(change.start)) return [];
    const by = moved.filter((start) => start < change.start).length * (name.length - former.length);
    return { ...change, file: graph.file(change.file.path)!, start: change.start + by, end: change.end + by };
  });
  const speller = new Speller(target, former, name);
  for (const [path, sites] of groupBy(broken, ({ file }) => file)) {
    const file = graph.file(path);
    const starts = new Set(sites.map(({ line, column }) => (file?.facts.lineStart(line) ?? NaN) + column - 1));
    for (const { start, name: spelled } of file ? sitesOf(file) : []) {
      if (spelled !== former || !starts.has(start) || mentionAt(before, path, shifted(undoneIn(path), start))) continue;
      const change = speller.change({ file: file!, start }, false);
      if (change) changes.push(change);
    }
  }
  const all = uniqueBy(changes, ({ file, start }) => `${start} ${file.path}`).toSorted(comparePlaces);
  const edited = new Set(all.map(({ file, start }) => `${file.facts.position(start).line} ${file.path}`));
  const isOpen = ({ file, line, reason }: Left) => !reason.endsWith('not found') || !edited.has(`${line} ${file}`);
  return { changes: all, left: plan.left.filter(isOpen) };
}
