// The graph that an early question reads. Whatever it says, the whole graph would say. For the rest it throws `Lacking`,
// which has the work to do before the question is asked again, or `NEEDS_ALL`.
import { FRAMEWORKS } from '../frameworks/kit/known.ts';
import { Entry, type Edge, type OpenSite } from '../graph/entry.ts';
import { Graph, type Differing, type IndexName } from '../graph/graph.ts';
import { PathTable } from '../graph/path-table.ts';
import type { Extent, Ruling } from '../graph/rulings.ts';
import { ownId, type Decl, type SourceFile } from '../graph/source-file.ts';
import { cached, NONE, unique } from '../model/collections.ts';
import { compareText, hashText } from '../model/hash.ts';
import { isPackageId, pathOfId } from '../model/ids.ts';
import { sameInput } from '../model/input.ts';
import { isMemberKind } from '../model/kinds.ts';
import { COMPUTED_NAME, LOST_IMPORT } from '../model/resolution.ts';
import { SCHEMA, SchemaKey } from '../model/schema.ts';
import { familyAt, hasGlance, languageOfFile } from '../resolve/database/inputs.ts';
import type { Sieve } from '../resolve/sieve.ts';
import { pathsAffected } from './differences.ts';
import { glanceOf, NEEDS_ALL, type Excerpt } from './excerpt.ts';
import { importsOf, isHeld, sitesNaming, sitesWhere, spelling, usesOf } from './search.ts';

export class Lacking extends Error {
  constructor(readonly fetch: () => Promise<unknown>) {
    super('not loaded yet');
  }
}

/** These names are in no text. */
const UNWRITTEN = new Set(['default', 'constructor']);

const LOADERS = FRAMEWORKS.flatMap(({ loaders = [] }) => loaders);

/** A word is written where it is spelled, but for those that patterns go by. */
function spellingSieve(word: string): Sieve {
  const loaders = LOADERS.filter(({ takes }) => word === `*${takes}`);
  if (loaders.length === 0) return ({ text }) => text.includes(word);
  return ({ path, text }) =>
    familyAt(path) !== undefined && loaders.some(({ after, beside = '' }) => text.includes(beside) && after.test(text));
}

/** Each of its parts is loaded when it is first read. */
class LazyEntry extends Entry {
  constructor(
    path: string,
    private readonly excerpt: Excerpt,
  ) {
    super(path, undefined as never);
    const parsed = () => this.parsed();
    Object.defineProperties(this, {
      input: { get: () => parsed().input },
      source: { get: () => parsed().source },
      resolution: { get: () => this.resolved().resolution },
    });
  }

  private parsed(): Entry {
    if (this.excerpt.has(this.path)) throw new Lacking(() => this.excerpt.parse([this.path]));
    return this.excerpt.entry(this.path);
  }

  private resolved(): Entry {
    const entry = this.parsed();
    if (entry.source && !entry.resolution) throw new Lacking(() => this.excerpt.resolve([entry.source!]));
    return entry;
  }

  private boundAt(sitesOf: (file: SourceFile) => readonly number[]): Entry {
    const entry = this.parsed();
    if (!entry.source || entry.resolution) return entry;
    const sites = sitesOf(entry.source);
    const part = this.excerpt.part(this.path, sites);
    if (!part) throw new Lacking(() => this.excerpt.bind(new Map([[entry.source!, sites]])));
    return part;
  }

  override get isCode(): boolean {
    return this.excerpt.entry(this.path).isCode;
  }

  override idOf(decl: Decl): string {
    return glanceOf(decl.file).canMerge(decl) ? this.boundAt(() => NONE).idOf(decl) : ownId(decl);
  }

  override edgesAt(offset: number): Edge[] {
    return this.boundAt((file) => sitesWhere(file, (site) => file.facts.siteTouches(site, offset))).edgesAt(offset);
  }

  override edgesTo(id: string): Edge[] {
    const found = this.excerpt.findings.get(`mention ${id}`) as readonly Entry[] | undefined;
    return found ? (found.find(({ path }) => path === this.path)?.edgesTo(id) ?? []) : this.resolved().edgesTo(id);
  }

  override openSite(site: number): OpenSite {
    return this.boundAt(() => [site]).openSite(site);
  }

  override openSitesNamed(word: string): OpenSite[] {
    return this.boundAt((file) => sitesNaming(file, [word])).openSitesNamed(word);
  }
}

const tables = new WeakMap<Excerpt, PathTable<Entry>>();

const lazyEntries = (excerpt: Excerpt): PathTable<Entry> =>
  cached(tables, excerpt, () => PathTable.of<Entry>(excerpt.paths.map((path) => [path, new LazyEntry(path, excerpt)])));

/** One serves one attempt at a question, since queries keep what they work out by their graph. */
export class EarlyGraph extends Graph {
  override readonly isWhole = false;

  constructor(private readonly excerpt: Excerpt) {
    super(lazyEntries(excerpt), PathTable.of());
  }

  override requireWhole(): never {
    throw NEEDS_ALL;
  }

  override revised(revision: object, differing: Differing): Graph {
    const { excerpt } = this;
    return new EarlyGraph(this.found(revision, async () => excerpt.revised(await differing(excerpt))));
  }

  /** It also has some files whose entries turn out to be alike. */
  override changedSince(other: Graph): string[] {
    const [base, head] = [(other as EarlyGraph).excerpt, this.excerpt];
    return this.found(base, async () => {
      const paths = unique([...base.revisedPaths, ...head.revisedPaths]);
      for (const side of [base, head]) await side.parse(paths);
      const inputs = (path: string) => [base, head].map(({ view }) => view.entries.get(path)?.input);
      const edited = paths.filter((path) => !sameInput(inputs(path)[0], inputs(path)[1]));
      return pathsAffected(base, head, edited);
    });
  }

  check(extent: Extent): Map<string, Ruling[]> {
    const places = Array.from(extent, ([path, ranges]) => [path, ranges.map(({ start, end }) => [start, end])]);
    return this.found(`check ${JSON.stringify(places)}`, () => this.excerpt.check(extent));
  }

  private found<T>(key: string | object, search: () => Promise<T>): T {
    const { findings } = this.excerpt;
    if (!findings.has(key)) throw new Lacking(async () => findings.set(key, await search()));
    return findings.get(key) as T;
  }

  private declOf(id: string): Decl {
    const decl = this.symbol(id)?.decl;
    if (!decl) throw NEEDS_ALL;
    return decl;
  }

  /** Parses the files that pass, and then asks an index of their facts. */
  private amongParsed(index: IndexName, key: string, sieve: Sieve): readonly string[] {
    const { excerpt } = this;
    return this.found(`${index} ${key}`, async () => {
      await excerpt.parse(excerpt.texts.flatMap((file) => (sieve(file) ? file.path : [])));
      if (index !== 'symbolName') return excerpt.view.candidatePaths(index, key);
      const files = excerpt.view.filesAndTemplates();
      return files.flatMap(({ path, facts }) => (facts.nameHashes.includes(hashText(key)) ? path : []));
    });
  }

  override candidatePaths(index: IndexName, key: string): readonly string[] {
    switch (index) {
      case 'directory':
      case 'baseName':
        return this.excerpt.view.candidatePaths(index, key);
      case 'spelling':
        return this.amongParsed(index, key, spellingSieve(key));
      case 'symbolName':
        if (UNWRITTEN.has(key)) throw NEEDS_ALL;
        // A language that has no glance may make up names, as of accessors.
        return this.amongParsed(index, key, ({ path, text }) =>
          familyAt(path) === undefined ? false : text.includes(key) || !hasGlance(path),
        );
      case 'published':
        if (key !== SchemaKey.services) throw NEEDS_ALL;
        return this.amongParsed(index, key, ({ path }) => familyAt(path) === SCHEMA);
      case 'unboundName':
        return this.unboundPaths(key);
      case 'mention':
        if (!isPackageId(key) && !this.symbol(key)) return NONE;
        return this.found(`mention ${key}`, this.mentions(this.declOf(key), key)).map(({ path }) => path);
      default:
        throw NEEDS_ALL;
    }
  }

  private mentions(decl: Decl, id: string): () => Promise<Entry[]> {
    if (decl.kind === 'test') return async () => [];
    if (decl.kind === 'module' && !this.mayHoldModule(decl.file)) return () => importsOf(this.excerpt, decl.file);
    if (!decl.file.exposure.isAlwaysNamed?.(decl)) throw NEEDS_ALL;
    return () => usesOf(this.excerpt, decl, id);
  }

  /** Only of the languages in which something has been looked for. A site of another cannot mean that. */
  private unboundPaths(word: string): readonly string[] {
    if (word === COMPUTED_NAME || word === LOST_IMPORT) throw NEEDS_ALL;
    const { excerpt } = this;
    const languages = excerpt.languages();
    return this.found(`unbound ${languages.map(({ name }) => name).join()} ${word}`, async () => {
      const files: SourceFile[] = [];
      for (const language of languages) files.push(...(await spelling(excerpt, language, word)));
      await excerpt.bind(new Map(files.map((file) => [file, sitesNaming(file, [word])])));
      const paths = files.flatMap(({ path }) => (excerpt.part(path)!.openSitesNamed(word).length > 0 ? path : []));
      return paths.toSorted(compareText);
    });
  }

  override isUsed(id: string): boolean {
    return this.entries.get(pathOfId(id))!.edgesTo(id).length > 0 || super.isUsed(id);
  }

  override naming(id: string): readonly Entry[] {
    const decl = this.declOf(id);
    return this.found(`naming ${id}`, () => usesOf(this.excerpt, decl, id));
  }

  override statedOverrides(id: string): Edge[] {
    const { excerpt } = this;
    const decl = this.declOf(id);
    const language = languageOfFile(decl.file);
    const entries = this.found(`overriding ${id}`, async () => {
      const named = (file: SourceFile) => file.decls.filter(({ name, key }) => key !== '' && name === decl.name);
      const files = await spelling(excerpt, language, decl.name);
      const namesakes = files.flatMap(named).filter(({ kind }) => isMemberKind(kind));
      const others = glanceOf(decl.file).overriding(decl, namesakes);
      if (others === undefined) throw NEEDS_ALL;
      if (others === 'none') return [];
      const all = unique([...namesakes.map(({ file }) => file), ...(await excerpt.sources(language, others))]);
      await excerpt.resolve(all);
      return all.map(({ path }) => excerpt.entry(path));
    });
    return entries.flatMap((entry) => entry.edges()).filter((edge) => Graph.isStatedOverride(edge, id));
  }

  protected override tiedTo(id: string, table: 'merges' | 'containers'): Decl[] {
    const { excerpt } = this;
    const decl = this.symbol(id)?.decl;
    if (table === 'containers' && decl?.file.exposure.isAlwaysNamed?.(decl)) return [];
    if (!decl || table === 'containers') throw NEEDS_ALL;
    if (!glanceOf(decl.file).canMerge(decl)) return [];
    // What adds to a default export may call it anything.
    if (decl.file.exposure.isDefaultExport?.(decl) && decl.kind !== 'class') throw NEEDS_ALL;
    return this.found(`merges ${id}`, async () => {
      const files = await spelling(excerpt, languageOfFile(decl.file), decl.name);
      const homes = files.filter((file) => file.decls.some(({ name, key }) => key !== '' && name === decl.name));
      await excerpt.bind(new Map(homes.map((file) => [file, NONE])));
      return homes.flatMap((file) =>
        [...excerpt.part(file.path)!.resolution!.merges].flatMap(([index, to]) =>
          to === id ? file.decls[index]! : [],
        ),
      );
    });
  }

  override mayHoldModule(file: SourceFile): boolean {
    return this.found(`held ${file.path}`, () => isHeld(this.excerpt, file));
  }

  /** A damaged file matters only if it spells what is sought, and has been parsed if it does. */
  override faultyEntries(): readonly Entry[] {
    const { excerpt } = this;
    const languages = excerpt.languages();
    for (const language of languages)
      if (this.found(`faults ${language.name}`, () => excerpt.hasFaultyConfig(language))) throw NEEDS_ALL;
    return excerpt.view.faultyEntries();
  }

  override filePathsUnder(dir: string): string[] {
    const paths = this.excerpt.paths.filter((path) => dir === '' || path.startsWith(`${dir}/`));
    this.found(`under ${dir}`, () => this.excerpt.parse(paths.filter((path) => familyAt(path) !== undefined)));
    return this.excerpt.view.filePathsUnder(dir);
  }

  override filePaths(): never {
    throw NEEDS_ALL;
  }

  override filesAndTemplates(): never {
    throw NEEDS_ALL;
  }
}
