// The central pass. A clean build is an update of the empty graph, so there is one code path:
// put the new inputs in place, work out which look-ups they could answer differently, and resolve
// again the changed files and the files that made one of those look-ups.
import { Entry } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import { unique } from '../../model/collections.ts';
import { compareText } from '../../model/hash.ts';
import { sameInput, type Input } from '../../model/input.ts';
import type { Task } from '../../scheduler/task.ts';
import { Evaluator } from '../evaluator/evaluator.ts';
import { makeEntry, languageOf } from './inputs.ts';
import { resolveFile } from '../resolve-file.ts';
import { addChangedKeys } from './surface.ts';

export interface Update {
  graph: Graph;
  /** The paths that were resolved, sorted. */
  resolved: string[];
  /**
   * Paths that resolution needs and the graph lacks, sorted. The files that wait for them have no resolution yet,
   * so the graph is not to be asked until an update that adds them wants no more.
   */
  wanted: string[];
}

export interface UpdateOptions {
  onProgress?(done: number, total: number): void;
  /** The order to resolve in. It cannot change the result, and tests use it to show that. */
  order?(paths: string[]): string[];
}

/** Memoised values kept before starting afresh. It bounds memory, and cannot change the result. */
const MAX_SHARED_VALUES = 200_000;
const FILTER_MASK = 0xffff;

/** The files that made one of the look-ups, or are waiting. A scan of flat arrays needs no index to be kept or stored. */
function dependents(graph: Graph, keys: ReadonlySet<number>): string[] {
  const filter = new Uint8Array(FILTER_MASK + 1);
  for (const key of keys) filter[key & FILTER_MASK] = 1;
  const hasAny = (made: Int32Array): boolean => {
    for (let index = 0; index < made.length; index++) {
      if (filter[made[index]! & FILTER_MASK] !== 0 && keys.has(made[index]!)) return true;
    }
    return false;
  };
  const found: string[] = [];
  for (const { path, source, resolution } of graph.entries.values())
    if (resolution ? hasAny(resolution.dependencies) : source?.isOurs) found.push(path);
  return found;
}

const isLink = (entry: Entry | undefined): boolean => entry?.input.kind === 'link';

/** `undefined` deletes a path. Inputs that equal what the graph has are ignored. */
export function* updateGraph(
  before: Graph,
  inputs: ReadonlyMap<string, Input | undefined>,
  options: UpdateOptions = {},
): Task<Update> {
  const changed = new Map<string, Entry | undefined>();
  for (const [path, input] of inputs) {
    const old = before.entries.get(path);
    // The old resolution stands in until the new one is made, so the indexes change only by their difference.
    if (!sameInput(old?.input, input)) changed.set(path, input && makeEntry(path, input, old?.resolution));
  }
  if (changed.size === 0) return { graph: before, resolved: [], wanted: [] };

  const keys = new Set<number>();
  for (const [path, entry] of before.entries.size > 0 ? changed : []) {
    addChangedKeys(path, before.entries.get(path), entry, keys);
    yield;
  }
  const view = before.with(changed);
  yield* view.warm(['published']);
  // A link can redirect any look-up, and changes too seldom to be worth a key in each of them.
  const isRelinked = [...changed].some(([path, entry]) => isLink(entry) || isLink(before.entries.get(path)));
  const renewed = [...(isRelinked ? view.entries : changed)];
  const fresh = renewed.flatMap(([path, entry]) => (entry?.source?.isOurs ? path : []));
  const stale = unique([...fresh, ...(keys.size > 0 ? dependents(view, keys) : [])]).toSorted(compareText);

  const evaluators = new Map<string, Evaluator>();
  const resolved = new Map<string, Entry>();
  const wanted = new Set<string>();
  for (const path of options.order?.([...stale]) ?? stale) {
    const { input, source } = view.entries.get(path)!;
    let ev = evaluators.get(source!.language);
    if (!ev) {
      const missing = languageOf(path)!.files.preludes.filter((model) => !view.entries.has(model.path));
      for (const model of missing) wanted.add(model.path);
      if (missing.length > 0) continue;
    }
    if (!ev || ev.memo.size > MAX_SHARED_VALUES)
      evaluators.set(source!.language, (ev = new Evaluator(view, languageOf(path)!)));
    resolved.set(path, new Entry(path, input, source, yield* resolveFile(ev, source!)));
    options.onProgress?.(resolved.size, stale.length);
    yield;
  }
  return {
    graph: view.with(resolved),
    resolved: stale.filter((path) => resolved.has(path)),
    wanted: [...wanted].toSorted(compareText),
  };
}
