// Builds graphs in this process from a map of paths to text: no disk, no pool, no cache.
import { createHash } from 'node:crypto';
import { Graph } from '../../server/graph/graph.ts';
import { Facts } from '../../server/model/facts.ts';
import { ancestorsOf, installedPath, isInstalled } from '../../server/model/paths.ts';
import { finish } from '../../server/scheduler/task.ts';
import { roleOfText } from '../../server/resolve/database/inputs.ts';
import { updateGraph } from '../../server/resolve/database/update.ts';
import { extract } from '../../workers/extract.ts';

const extractions = new Map();

export async function inputOf(path, text, backend) {
  const role = text === undefined ? undefined : roleOfText(path, text);
  if (!role || role.kind === 'asset') return role;
  const hash = createHash('sha1').update(`${role.dialect}\0${text}`).digest('hex');
  const key = `${backend} ${hash}`;
  if (!extractions.has(key)) extractions.set(key, await extract(role.dialect, text, backend));
  const { facts, skipped } = extractions.get(key);
  return facts
    ? { kind: role.kind, hash, facts: new Facts(facts), extension: role.extension }
    : { kind: 'skipped', reason: skipped };
}

/** What is installed beside each graph, as text by path. */
const installations = new WeakMap();

/** A fixture installs a file by putting it in `node_modules`, or under `<installed>/ECOSYSTEM`. */
export const installedAs = (path) =>
  isInstalled(path) ? path : /(^|\/)node_modules\//.test(path) ? installedPath('npm', path) : undefined;

export function listingOf(installed, folder) {
  const below = [...installed.keys()].filter((path) => path.startsWith(folder));
  return {
    kind: 'folder',
    names: [...new Set(below.map((path) => /^[^/]*\/?/.exec(path.slice(folder.length))[0]))].toSorted(),
  };
}

/** Gives a waiting update all that it wants. */
export async function supply(update, installed = new Map(), backend = undefined) {
  const inputs = new Map();
  for (const path of update.wanted) {
    const text = isInstalled(path) ? installed.get(path) : update.textOf(path);
    inputs.set(path, path.endsWith('/') ? listingOf(installed, path) : await inputOf(path, text, backend));
  }
  return finish(update.goOn(inputs));
}

/** Applies `{ path: text }` to a graph; `undefined` deletes. Returns `{ graph, resolved }`. */
export async function edit(graph, files, { backend, order } = {}) {
  const inputs = new Map();
  const installed = new Map(installations.get(graph));
  for (const [path, text] of Object.entries(files)) {
    const place = installedAs(path);
    if (!place) inputs.set(path, await inputOf(path, text, backend));
    else {
      if (text === undefined) installed.delete(place);
      else installed.set(place, text);
      for (const stale of [place, ...ancestorsOf(place).map((dir) => `${dir}/`)]) inputs.set(stale, undefined);
    }
  }
  let update = finish(updateGraph(graph, inputs, { order }));
  while (update.wanted) update = await supply(update, installed, backend);
  installations.set(update.graph, installed);
  return update;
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
    .filesAndTemplates()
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
