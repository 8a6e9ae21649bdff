// The part of a repository that the questions so far have needed: its files are parsed, and their sites bound, on demand.
// Resolution is the central pass's own. It sees every path, and waits for a file as it does for an installed one.
import { Entry } from '../graph/entry.ts';
import { Graph } from '../graph/graph.ts';
import type { Extent, Ruling } from '../graph/rulings.ts';
import type { SourceFile } from '../graph/source-file.ts';
import { cached, groupBy, NONE } from '../model/collections.ts';
import { compareText } from '../model/hash.ts';
import { ASSET, sameInput, type Input } from '../model/input.ts';
import { dirOf, isInstalled, isOnDemand } from '../model/paths.ts';
import { checkGraph } from '../resolve/checks/run.ts';
import { familyAt, familyOf, languageOfFile, makeEntry, modelsFor } from '../resolve/database/inputs.ts';
import { NOT_LOADED, TOO_COMPLEX } from '../resolve/database/memo.ts';
import { Arrivals, type Unparsed } from '../resolve/database/view.ts';
import { Evaluator } from '../resolve/evaluator/evaluator.ts';
import type { FileText, Sieve } from '../resolve/sieve.ts';
import { resolveSites, resolveFile } from '../resolve/resolve-file.ts';
import type { Glance, Language } from '../resolve/rules.ts';
import { runTask, type Task } from '../scheduler/task.ts';

/** Where inputs come from. */
export interface Supplier {
  parse(texts: ReadonlyMap<string, string>): Promise<ReadonlyMap<string, Input | undefined>>;
  installed(path: string): Promise<Input>;
}

/** Ends the attempt at an early answer. */
export const NEEDS_ALL = new Error('needs the whole graph');

/** Past these, the whole graph is about as near. They count for one question. */
const MAX_PARSED = 1000;
const MAX_RESOLVED = { files: 48, share: 0.05 };

/** What the excerpts of several revisions have in common. */
interface Stock {
  supplier: Supplier;
  /** The files that were left for later, and installed ones. Sharing them is what makes them the same on both sides. */
  loaded: Map<string, Entry>;
  spent: { parsed: number; resolved: number };
}

/** Stands at the path of a source file, so that modules are found as they will be later. */
class Placeholder extends Entry {
  override get isCode(): boolean {
    return true;
  }
}

export class Excerpt implements Unparsed {
  /** The repository's files that have text. */
  readonly texts: readonly FileText[];
  readonly paths: readonly string[];
  /** What is parsed so far, and no resolution. */
  view: Graph;
  /** What searches have found, by what was sought. */
  readonly findings = new Map<unknown, unknown>();
  private readonly unparsed = new Map<string, FileText>();
  private readonly byDirectory: Map<string, FileText[]>;
  private readonly byFamily: Map<string | undefined, FileText[]>;
  private readonly arrivals = new Arrivals(this);
  private readonly evaluators = new Map<string, Evaluator>();
  private readonly admitted = new Set<Language>();
  private readonly searched = new Set<string>();
  private readonly wholes = new Map<string, Entry>();
  private readonly parts = new Map<string, { entry: Entry; sites: ReadonlySet<number> }>();

  private constructor(
    private readonly given: readonly Entry[],
    private readonly later: readonly FileText[],
    private readonly stock: Stock,
    /** The paths at which it differs from the first excerpt. */
    readonly revisedPaths: readonly string[] = NONE,
  ) {
    this.paths = [...given, ...later].map(({ path }) => path);
    const waiting = [...later, ...modelsFor(this.paths)];
    for (const file of waiting) this.unparsed.set(file.path, file);
    this.texts = [...later, ...given.flatMap(({ path, facts }) => (facts ? { path, text: facts.readText() } : []))];
    this.byDirectory = groupBy(waiting, ({ path }) => dirOf(path));
    this.byFamily = groupBy(waiting, ({ path }) => familyAt(path));
    const placeholders = [...this.byFamily].flatMap(([family, files]) =>
      files.map(({ path }) => new (family === undefined ? Entry : Placeholder)(path, ASSET)),
    );
    this.view = Graph.of([...given, ...placeholders]);
  }

  /** `later` are the source files and other texts that are not among the `inputs`. */
  static of(inputs: ReadonlyMap<string, Input>, later: readonly FileText[], supplier: Supplier): Excerpt {
    const given = Array.from(inputs, ([path, input]) => makeEntry(path, input));
    return new Excerpt(given, later, { supplier, loaded: new Map(), spent: { parsed: 0, resolved: 0 } });
  }

  /** With other inputs at some paths; `undefined` deletes one. */
  async revised(inputs: ReadonlyMap<string, Input | undefined>): Promise<Excerpt> {
    await this.parse([...inputs.keys()]);
    const changes = new Map(
      [...inputs].filter(([path, input]) => !sameInput(this.view.entries.get(path)?.input, input)),
    );
    if (changes.size === 0) return this;
    const isKept = ({ path }: { path: string }) => !changes.has(path);
    const added = [...changes].flatMap(([path, input]) => (input ? makeEntry(path, input) : []));
    const paths = [...changes.keys()];
    return new Excerpt([...this.given.filter(isKept), ...added], this.later.filter(isKept), this.stock, paths);
  }

  private readonly inputOf = ({ path }: SourceFile): Input => this.view.entries.get(path)!.input;

  /** Those in which something has been looked for. */
  languages(): Language[] {
    return Array.from(this.evaluators.values(), ({ language }) => language);
  }

  /** Parses the files of a language that pass a test. */
  async sources(language: Language, test: Sieve): Promise<SourceFile[]> {
    await this.admit(language);
    const family = (path: string) => (this.has(path) ? familyAt(path) : this.view.file(path)?.family);
    const paths = this.texts.flatMap((each) => (test(each) && family(each.path) === language.family ? each.path : []));
    await this.parse(paths);
    return paths.toSorted(compareText).flatMap((path) => this.view.file(path) ?? []);
  }

  async hasFaultyConfig(language: Language): Promise<boolean> {
    const { glance } = language.files;
    const configs = this.paths.filter((path) => language.isConfig(path) && this.entry(path).input.kind === 'config');
    return this.evaluate(language, (ev) => {
      for (const path of configs) glance!.readConfig(ev, path);
      return ev.memo.endFile().problems.length > 0;
    });
  }

  beginQuestion(): void {
    this.stock.spent = { parsed: 0, resolved: 0 };
  }

  has(path: string): boolean {
    return this.unparsed.has(path);
  }

  /** Undefined once the file is parsed. */
  textLeft(path: string): string | undefined {
    return this.unparsed.get(path)?.text;
  }

  publishing(family: string, key: string, dir?: string): readonly string[] {
    const search = `${family}\0${key}\0${dir}`;
    if (this.searched.has(search)) return NONE;
    const files = (dir === undefined ? this.byFamily.get(family) : this.byDirectory.get(dir)) ?? NONE;
    const likely = this.evaluators.get(family)?.language.files.glance?.publishing(key, files) ?? files;
    const found = likely.filter(({ path }) => this.has(path) && familyAt(path) === family);
    if (found.length === 0) this.searched.add(search);
    return found.map(({ path }) => path);
  }

  /** With its resolution, if the whole file is resolved. */
  entry(path: string): Entry {
    return this.wholes.get(path) ?? this.view.entries.get(path)!;
  }

  /** An entry whose resolution is right for some sites and for the ids of all declarations, if there is one yet. */
  part(path: string, sites: readonly number[] = NONE): Entry | undefined {
    const part = this.parts.get(path);
    return this.wholes.get(path) ?? (part && sites.every((site) => part.sites.has(site)) ? part.entry : undefined);
  }

  async parse(paths: readonly string[]): Promise<void> {
    const { supplier, loaded, spent } = this.stock;
    const wanted = paths.filter((path) => this.has(path));
    if (wanted.length === 0) return;
    const texts = new Map(wanted.flatMap((path) => (loaded.has(path) ? [] : [[path, this.textLeft(path)!]])));
    if ((spent.parsed += texts.size) > MAX_PARSED) throw NEEDS_ALL;
    for (const [path, input] of texts.size > 0 ? await supplier.parse(texts) : [])
      loaded.set(path, makeEntry(path, input!));
    this.view = this.view.with(new Map(wanted.map((path) => [path, loaded.get(path)!])));
    for (const path of wanted) this.unparsed.delete(path);
    for (const ev of this.evaluators.values()) ev.turnTo(this.view, this.arrivals);
  }

  /** The ids of declarations come with any sites, so the lists may be empty. */
  async bind(sites: ReadonlyMap<SourceFile, readonly number[]>): Promise<void> {
    for (const file of sites.keys()) await this.admit(languageOfFile(file));
    const troubled: SourceFile[] = [];
    const files = [...sites.keys()].filter((file) => !this.part(file.path, sites.get(file)));
    const { parts, inputOf } = this;
    await this.untilLoaded(files, function* (ev, file) {
      const all = new Set([...(parts.get(file.path)?.sites ?? []), ...sites.get(file)!]);
      const outcome = yield* resolveSites(ev, file, all);
      if (outcome === 'waits') return false;
      if (outcome === 'needs all') troubled.push(file);
      else parts.set(file.path, { entry: new Entry(file.path, inputOf(file), file, outcome), sites: all });
      return true;
    });
    await this.resolve(troubled);
  }

  async resolve(wanted: readonly SourceFile[]): Promise<void> {
    const { wholes, inputOf } = this;
    const files = wanted.filter(({ path }) => !wholes.has(path));
    const most = Math.max(MAX_RESOLVED.files, MAX_RESOLVED.share * this.paths.length);
    if ((this.stock.spent.resolved += files.length) > most) throw NEEDS_ALL;
    for (const file of files) await this.admit(languageOfFile(file));
    // What another revision has needed will be needed here too.
    await this.parse([...this.stock.loaded.keys()]);
    const pauses = new Map<SourceFile, number>();
    await this.untilLoaded(files, function* (ev, file) {
      const outcome = yield* resolveFile(ev, file, pauses.get(file));
      if (typeof outcome === 'number') pauses.set(file, outcome);
      else wholes.set(file.path, new Entry(file.path, inputOf(file), file, outcome));
      return typeof outcome !== 'number';
    });
  }

  /** What the languages' own checks say. They load no package that resolution has not, and which those are is not known. */
  async check(extent: Extent): Promise<Map<string, Ruling[]>> {
    await this.parse([...extent.keys()]);
    await this.resolve([...extent.keys()].flatMap((path) => this.view.file(path) ?? []));
    for (;;) {
      const rulings = await runTask(checkGraph(this.view, extent, this.arrivals));
      const missed = this.arrivals.takeMissed();
      if (missed.length === 0) return rulings;
      if (missed.some(isOnDemand)) throw NEEDS_ALL;
      await this.parse(missed);
    }
  }

  /** Runs a rule outside the resolution of any file. */
  async evaluate<T>(language: Language, rule: (ev: Evaluator) => T): Promise<T> {
    const ev = this.evaluators.get(language.name)!;
    for (;;) {
      try {
        return rule(ev);
      } catch (error) {
        if (error !== NOT_LOADED) throw error === TOO_COMPLEX ? NEEDS_ALL : error;
      } finally {
        ev.memo.endFile();
      }
      await this.loadMissed();
    }
  }

  /** Gives up on a language whose text says too little. */
  private async admit(language: Language): Promise<void> {
    const { glance } = language.files;
    if (!glance) throw NEEDS_ALL;
    if (this.admitted.has(language)) return;
    cached(this.evaluators, language.name, () => Evaluator.of(this.view, familyOf(language), this.arrivals));
    if (!(await this.evaluate(language, glance.suits))) throw NEEDS_ALL;
    this.admitted.add(language);
  }

  /** `attempt` says whether it is done with a file. What the others wait for is loaded together. */
  private async untilLoaded(
    files: readonly SourceFile[],
    attempt: (ev: Evaluator, file: SourceFile) => Task<boolean>,
  ): Promise<void> {
    for (let left = files; left.length > 0;) {
      const waiting: SourceFile[] = [];
      for (const file of left)
        if (!(await runTask(attempt(this.evaluators.get(file.language)!, file)))) waiting.push(file);
      await this.loadMissed();
      left = waiting;
    }
  }

  private async loadMissed(): Promise<void> {
    const missed = this.arrivals.takeMissed();
    await Promise.all([this.parse(missed), ...missed.filter(isOnDemand).map((path) => this.fetch(path))]);
  }

  private async fetch(path: string): Promise<void> {
    const { entries, drafts } = this.arrivals;
    const { supplier, loaded } = this.stock;
    const draft = isInstalled(path) ? undefined : drafts.get(path)!;
    if (!loaded.has(path) || (draft && loaded.get(path)!.input.stamp !== draft.stamp)) {
      const input = draft
        ? { ...(await supplier.parse(new Map([[path, draft.text]]))).get(path)!, stamp: draft.stamp }
        : await supplier.installed(path);
      loaded.set(path, makeEntry(path, input));
    }
    entries.set(path, loaded.get(path)!);
  }
}

/** Gives up on a language that has none. */
export function glanceOf(file: SourceFile): Glance {
  const { glance } = languageOfFile(file).files;
  if (!glance) throw NEEDS_ALL;
  return glance;
}
