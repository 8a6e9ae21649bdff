// The central pass. A clean build is an update of the empty graph, so there is one code path:
// put the new inputs in place, work out which look-ups they could answer differently, and resolve
// again the changed files and the files that made one of those look-ups.
//
// A file that needs something which is not loaded waits, and the update says what it wanted. A look-up of such a path
// has no answer at all, so nothing that the memo holds is outdated by its arrival, and a file's resolution is kept
// only from a pass that never had to wait. The result therefore does not depend on what was loaded before.
import { Entry } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import { cached, unique } from '../../model/collections.ts';
import { compareText } from '../../model/hash.ts';
import { sameInput, type Input } from '../../model/input.ts';
import { DERIVED_DIR, dirOf, isInstalled, isOnDemand } from '../../model/paths.ts';
import { SCHEMA } from '../../model/schema.ts';
import type { Task } from '../../scheduler/task.ts';
import { Evaluator } from '../evaluator/evaluator.ts';
import { resolveFile } from '../resolve-file.ts';
import { familyOf, makeEntry, languageOfFile, modelsOf, modelText } from './inputs.ts';
import { Key } from './keys.ts';
import { Lasting } from './lasting.ts';
import { isLink } from './links.ts';
import { addChangedKeys } from './surface.ts';
import { Arrivals } from './view.ts';

export interface Updated {
  graph: Graph;
  /** The paths that were resolved, sorted. */
  resolved: string[];
}

export interface Waiting {
  /** Models, derived files and installed paths, sorted. Each is wanted once. */
  wanted: string[];
  /** The text of one that is not installed. */
  textOf(path: string): string;
  /** Takes the inputs of one or more paths that were wanted, now or earlier. */
  goOn(inputs: ReadonlyMap<string, Input>): Task<Update>;
}

export type Update = Updated | Waiting;

export interface UpdateOptions {
  onProgress?(done: number, total: number): void;
  /** The order to resolve in. It cannot change the result, and tests use it to show that. */
  order?(paths: string[]): string[];
}

/** Memoised values kept before starting afresh. It bounds memory, and cannot change the result. */
const MAX_SHARED_VALUES = 200_000;
/** Enough to keep the parsers busy. A file that waits is resolved twice, and most wait for the same packages. */
const MAX_WAITING = 12;
/** After a larger update, the memo would hold more than the next edits are likely to need. */
const MAX_FILES_TO_LAST = 64;

const languageTests = new Map<string, (entry: Entry) => boolean>();

function hasCodeIn(graph: Graph, language: string): boolean {
  const test = cached(languageTests, language, () => (entry: Entry) => entry.source?.language === language);
  return graph.entries.pathsWhere(test).length > 0;
}

/** The evaluators that made a graph, by language. The next update of that graph takes them over. */
const lastingEvaluators = new WeakMap<Graph, Map<string, Evaluator>>();

/** A file that waits: its first site that had to, and for what. */
interface Pause {
  site: number;
  paths: string[];
}

class Pass {
  private view: Graph;
  private readonly stale: string[];
  private readonly pending: Iterator<string>;
  private readonly options: UpdateOptions;
  private readonly arrivals = new Arrivals();
  private readonly asked = new Set<string>();
  private readonly evaluators = new Map<string, Evaluator>();
  private readonly isLasting: boolean;
  private readonly paused = new Map<string, Pause>();
  private readonly resolved = new Map<string, Entry>();

  constructor(view: Graph, stale: string[], options: UpdateOptions, earlier: [string, Evaluator][]) {
    this.isLasting = stale.length <= MAX_FILES_TO_LAST;
    if (this.isLasting) this.evaluators = new Map(earlier);
    this.view = view;
    this.stale = stale;
    this.pending = (options.order?.([...stale]) ?? stale).values();
    this.options = options;
  }

  /** Models are found by what they publish, so they must be in the graph before anything is resolved. */
  *start(): Task<Update> {
    const languages = new Map(this.stale.map((path) => [this.view.file(path)!.language, path]));
    const isUsed = (name: string, family: string) =>
      name === family || languages.has(name) || hasCodeIn(this.view, name);
    const used = [...languages.values()].flatMap((path) => {
      const language = languageOfFile(this.view.file(path)!);
      return familyOf(language).names.filter((name) => isUsed(name, language.family));
    });
    const models = unique(used).flatMap(modelsOf);
    const missing = models.filter((path) => !this.view.entries.has(path));
    if (missing.length > 0) {
      // No key tells an earlier memo of a new model.
      this.evaluators.clear();
      return this.waitFor(missing, () => this.start());
    }
    yield* this.view.warm(['published']);
    for (const ev of this.evaluators.values()) ev.turnTo(this.view, this.arrivals);
    return yield* this.run();
  }

  private waitFor(paths: readonly string[], next: () => Task<Update>): Waiting {
    const wanted = paths.filter((path) => !this.asked.has(path) && this.asked.add(path)).toSorted(compareText);
    const { drafts } = this.arrivals;
    const goOn = (inputs: ReadonlyMap<string, Input>) => {
      const models = new Map<string, Entry>();
      for (const [path, input] of inputs) {
        const stamped = drafts.has(path) ? { ...input, stamp: drafts.get(path)!.stamp } : input;
        (isOnDemand(path) ? this.arrivals.entries : models).set(path, makeEntry(path, stamped));
      }
      this.view = this.view.with(models);
      return next();
    };
    return { wanted, goOn, textOf: (path) => drafts.get(path)?.text ?? modelText(path) };
  }

  private *run(): Task<Update> {
    const { paused, arrivals } = this;
    for (const [path, { site, paths }] of Array.from(paused))
      if (paths.every((each) => arrivals.entries.has(each))) yield* this.attempt(path, site);
    while (paused.size < MAX_WAITING) {
      const next = this.pending.next();
      if (next.done) break;
      yield* this.attempt(next.value, 0);
    }
    if (paused.size === 0) return this.finish();
    const lacking = [...paused.values()].flatMap(({ paths }) => paths.filter((each) => !arrivals.entries.has(each)));
    return this.waitFor(lacking, () => this.run());
  }

  private finish(): Updated {
    const graph = this.view.with(new Map([...this.arrivals.entries, ...this.resolved]));
    if (this.isLasting) {
      for (const ev of this.evaluators.values()) ev.turnTo(graph, new Arrivals());
      lastingEvaluators.set(graph, this.evaluators);
    }
    return { graph, resolved: this.stale };
  }

  private *attempt(path: string, firstSite: number): Task<void> {
    const { input, source } = this.view.entries.get(path)!;
    let ev = this.evaluators.get(source!.language);
    if (!ev || ev.memo.size > MAX_SHARED_VALUES)
      this.evaluators.set(
        source!.language,
        (ev = Evaluator.of(
          this.view,
          familyOf(languageOfFile(source!)),
          this.arrivals,
          this.isLasting ? new Lasting() : undefined,
        )),
      );
    const outcome = yield* resolveFile(ev, source!, firstSite);
    if (typeof outcome === 'number') this.paused.set(path, { site: outcome, paths: this.arrivals.takeMissed() });
    else {
      this.paused.delete(path);
      this.resolved.set(path, new Entry(path, input, source, outcome));
      this.options.onProgress?.(this.resolved.size, this.stale.length);
    }
    yield;
  }
}

/** The derived files of the schemas that are gone. */
function orphans(before: Graph, changed: ReadonlyMap<string, Entry | undefined>): [string, undefined][] {
  const gone = [...changed.keys()].filter((path) => !changed.get(path) && before.file(path)?.family === SCHEMA);
  const dirs = new Set(gone.map((path) => `${DERIVED_DIR}/${path}`));
  return dirs.size === 0
    ? []
    : before.installed
        .keys()
        .filter((path) => dirs.has(dirOf(path)))
        .map((path) => [path, undefined]);
}

/**
 * `undefined` deletes a path. Inputs that equal what the graph has are ignored.
 * An installed path that has changed is deleted, and is wanted again if it is still needed.
 */
export function* updateGraph(
  before: Graph,
  inputs: ReadonlyMap<string, Input | undefined>,
  options: UpdateOptions = {},
): Task<Update> {
  const changed = new Map<string, Entry | undefined>();
  for (const [path, input] of inputs) {
    const old = before.entries.get(path) ?? before.installed.get(path);
    // The old resolution stands in until the new one is made, so the indexes change only by their difference.
    if (!sameInput(old?.input, input)) changed.set(path, input && makeEntry(path, input, old?.resolution));
  }
  if (changed.size === 0) return { graph: before, resolved: [] };

  const keys = new Set<number>();
  for (const [path, entry] of before.entries.size > 0 ? changed : []) {
    if (isInstalled(path)) keys.add(Key.installed);
    else addChangedKeys(path, before.entries.get(path), entry, keys);
    yield;
  }
  const view = before.with(new Map([...changed, ...orphans(before, changed)]));
  // A link can redirect any look-up, and changes too seldom to be worth a key in each of them.
  const isRelinked = [...changed].some(([path, entry]) => isLink(entry) || isLink(before.entries.get(path)));
  const renewed = [...(isRelinked ? view.entries : changed)];
  const fresh = renewed.flatMap(([path, entry]) => (entry?.source?.isOurs ? path : []));
  const stale = unique([...fresh, ...view.dependents(keys)]).toSorted(compareText);
  const replaced = [...changed.keys()].flatMap((path) => before.file(path) ?? []);
  const earlier = [...(lastingEvaluators.get(before) ?? [])].filter(
    ([, ev]) => !isRelinked && ev.memo.lasting!.advance(keys, replaced),
  );
  lastingEvaluators.delete(before);
  return yield* new Pass(view, stale, options, earlier).start();
}
