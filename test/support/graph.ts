// Builds graphs in this process from a map of paths to text: no disk, no pool, no cache.
import { createHash } from 'node:crypto';
import { Graph } from '../../server/graph/graph.ts';
import { Facts } from '../../server/model/facts.ts';
import { finish } from '../../server/scheduler/task.ts';
import { roleOf, wantedText } from '../../server/resolve/database/inputs.ts';
import { updateGraph } from '../../server/resolve/database/update.ts';
import { extract } from '../../workers/extract.ts';

const extractions = new Map();

export async function inputOf(path, text, backend) {
  const role = text === undefined ? undefined : roleOf(path);
  if (!role || role.kind === 'asset') return role;
  const hash = createHash('sha1').update(`${role.dialect}\0${text}`).digest('hex');
  const key = `${backend} ${hash}`;
  if (!extractions.has(key)) extractions.set(key, await extract(role.dialect, text, backend));
  const { facts, skipped } = extractions.get(key);
  return facts ? { kind: role.kind, hash, facts: new Facts(facts) } : { kind: 'skipped', reason: skipped };
}

/** Applies `{ path: text }` to a graph; `undefined` deletes. Returns `{ graph, resolved }`. */
export async function edit(graph, files, { backend, order } = {}) {
  const inputs = new Map();
  for (const [path, text] of Object.entries(files)) inputs.set(path, await inputOf(path, text, backend));
  const update = finish(updateGraph(graph, inputs, { order }));
  if (update.wanted.length === 0) return update;
  const more = Object.fromEntries(update.wanted.map((path) => [path, wantedText(path)]));
  const next = await edit(update.graph, more, { backend, order });
  return { graph: next.graph, resolved: [...new Set([...update.resolved, ...next.resolved])].toSorted() };
}

export async function graphOf(files, options) {
  return (await edit(Graph.of(), files, options)).graph;
}

export function where(file, offset) {
  const { line, column } = file.facts.position(offset);
  return `${file.path}:${line}:${column}`;
}

/** Everything that a graph says, as lines that two equal graphs share. */
export function dump(graph) {
  return graph
    .files()
    .flatMap((file) => [
      ...file.decls
        .filter((decl) => decl.key)
        .map((decl) => `${where(file, decl.nameStart)} ${graph.idOf(decl)} in ${graph.container(graph.idOf(decl))}`),
      ...graph
        .edgesIn(file.path)
        .map((e) => `${where(file, e.start)} ${e.from} ${e.kind} ${e.to} ${e.flags} ${JSON.stringify(e.route)}`),
      ...graph.unboundIn(file.path).map((site) => `${where(file, site.start)} ${site.name}: ${site.reason}`),
      ...graph.entries.get(file.path).resolution.problems.map((problem) => `${problem.file}: ${problem.message}`),
    ]);
}
