// Finds the site of the base that a site of the head is. A site is looked for first in the text of
// its own enclosing symbol, token by token, so it is found after its line was edited or its function
// moved. Code that left its symbol is recognised by its line.
import { EdgeFlag } from '../../model/kinds.ts';
import { isOwner } from '../../model/declaration.ts';
import { diffArrays } from 'diff';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { cached, flatMap, groupBy, NONE, unique } from '../../model/collections.ts';
import type { Site } from '../../model/facts.ts';
import { moduleId } from '../../model/ids.ts';
import { predecessorOf, type Comparison } from './comparison.ts';
import { textReader, TOKEN } from './likeness.ts';

export interface BaseSite {
  file: SourceFile;
  index: number;
}

type Candidate = Site & BaseSite;

interface Tokens {
  words: string[];
  offsets: number[];
}

/** Aligning takes time in the square of this. A symbol that differs by more is matched by its lines alone. */
const MAX_EDITS = 1500;

const unquoted = (name: string): string => name.replace(/^['"`]|['"`]$/g, '');

/** A shorthand property is two sites at one place. */
const formOf = ({ kind, flags }: Site): string => `${kind} ${flags & ~EdgeFlag.Shorthand}`;

function specifierOf({ facts }: SourceFile, { expr: id }: Site): string | undefined {
  const expr = facts.expr(id);
  return expr.op === 'module' ? expr.specifier : undefined;
}

/** Maps the index of each token of `after` that `before` has too. */
function alignWords(before: string[], after: string[]): Map<number, number> {
  const same = new Map<number, number>();
  let [from, to] = [0, 0];
  for (const { added, removed, count } of diffArrays(before, after, { maxEditLength: MAX_EDITS }) ?? []) {
    for (let step = 0; !added && !removed && step < count; step++) same.set(to + step, from + step);
    if (!added) from += count;
    if (!removed) to += count;
  }
  return same;
}

export class Aligner {
  private readonly comparison: Comparison;
  private readonly textOf = textReader();
  private readonly sitesByName = new Map<SourceFile, Map<string, Candidate[]>>();
  private readonly groups = new Map<readonly Candidate[], Map<string, Map<string, Candidate[]>>>();
  private readonly formers = new Map<Decl, readonly Decl[]>();
  private readonly alignments = new Map<Decl, Map<number, [SourceFile, number]>>();
  private readonly kept = new Map<Decl, Set<string>>();

  constructor(comparison: Comparison) {
    this.comparison = comparison;
  }

  /** The sites in a file of the base that spell what a site of the head does. */
  private namesakes(home: SourceFile, file: SourceFile, site: Site): readonly Candidate[] {
    const { facts } = home;
    const byName = cached(this.sitesByName, home, () => {
      const sites = Array.from({ length: facts.siteCount }, (_, index) => ({
        ...facts.site(index),
        file: home,
        index,
      }));
      return groupBy(sites, ({ name }) => unquoted(name));
    });
    const all = byName.get(unquoted(site.name)) ?? NONE;
    // Imports of two classes spell the same package.
    const specifier = specifierOf(file, site);
    return specifier === undefined
      ? all
      : this.among(all, 'from', (each) => specifierOf(home, each) ?? '\0', specifier);
  }

  /** The tokens of a declaration, less those of the symbols inside it. */
  private tokensOf(decl: Decl): Tokens {
    const text = this.textOf(decl.file);
    const inner = decl.file.childrenOf(decl).filter((each) => isOwner(each) && each.start > decl.start - +!decl.parent);
    const tokens: Tokens = { words: [], offsets: [] };
    let from = decl.start;
    for (const { start, end } of [...inner.toSorted((a, b) => a.start - b.start), { start: decl.end, end: 0 }]) {
      for (const match of text.slice(from, Math.min(start, decl.end)).matchAll(TOKEN)) {
        tokens.words.push(match[0] === '"' ? "'" : match[0]);
        tokens.offsets.push(from + match.index);
      }
      from = Math.max(from, end);
    }
    return tokens;
  }

  /** The declarations of the base that one of the head may have been, those of its own file first. */
  private formerDecls(decl: Decl): readonly Decl[] {
    return cached(this.formers, decl, () => this.findFormers(decl));
  }

  private findFormers(decl: Decl): readonly Decl[] {
    const { base, head } = this.comparison;
    const symbol = predecessorOf(this.comparison, head.idOf(decl));
    const decls = symbol ? base.declarations(symbol.id) : [];
    const here = decls.filter(({ file }) => file.path === decl.file.path);
    const twin = here.find(({ address }) => address === decl.address);
    return twin ? [twin] : here.length > 0 ? here : decls;
  }

  /** From the offset of a token in a declaration of the head to its file and offset in the base. */
  private alignmentOf(decl: Decl): Map<number, [SourceFile, number]> {
    let offsets = this.alignments.get(decl);
    if (offsets) return offsets;
    this.alignments.set(decl, (offsets = new Map()));
    const after = this.tokensOf(decl);
    for (const former of this.formerDecls(decl).toReversed()) {
      const before = this.tokensOf(former);
      for (const [to, from] of alignWords(before.words, after.words))
        offsets.set(after.offsets[to]!, [former.file, before.offsets[from]!]);
    }
    return offsets;
  }

  /** Whether a site of the base is still in its place in a declaration of the head. */
  private stays(owner: Decl, { file, start }: Candidate): boolean {
    const places = () => new Set(Array.from(this.alignmentOf(owner).values(), ([home, at]) => `${at} ${home.path}`));
    return cached(this.kept, owner, places).has(`${start} ${file.path}`);
  }

  /** Where the token at an offset in a declaration of the head was in the base. */
  formerPlace(owner: Decl, offset: number): [SourceFile, number] | undefined {
    return this.alignmentOf(owner).get(offset);
  }

  /** What stands on a site's line before it and after it, without layout. */
  private lineAround(file: SourceFile, { start, end }: Site): string {
    const text = this.textOf(file);
    const { line } = file.facts.position(start);
    const [from, to] = [file.facts.lineStart(line), file.facts.lineStart(line + 1)];
    return `${text.slice(from, start)}\0${text.slice(end, to)}`.replaceAll(/[\s;,'"]+/g, '');
  }

  /** The site with the names that lead up to it: `order.customer.email`. */
  private chainOf(file: SourceFile, { start }: Site): string {
    const before = this.textOf(file).slice(Math.max(0, start - 80), start);
    return /(?:[\p{L}\p{N}_$]+\s*(?:\??\.|->|::)\s*)*$/u.exec(before)![0].replaceAll(/[\s?]/g, '');
  }

  private hasReceiver(file: SourceFile, { start }: Site): boolean {
    return /(?:(?<!\.)\.|->)\s*$/.test(this.textOf(file).slice(Math.max(0, start - 80), start));
  }

  /** The files that a site may have come from. */
  private homesOf(file: SourceFile, { owner }: Site): SourceFile[] {
    const module = predecessorOf(this.comparison, moduleId(file.path))?.decl;
    return unique([...this.formerDecls(file.decls[owner]!), ...(module ? [module] : [])].map((decl) => decl.file));
  }

  /** The sites of the base that spell the same name, a list for each file that this site may have come from. */
  private candidates(file: SourceFile, site: Site): (readonly Candidate[])[] {
    return this.homesOf(file, site).map((home) => this.namesakes(home, file, site));
  }

  /** Returns whether any site of the base that one of the head could be passes a test. Each is tested once. */
  anyCandidate(passes: (site: BaseSite) => boolean): (file: SourceFile, index: number) => boolean {
    const known = new Map<readonly Candidate[], boolean>();
    return (file, index) =>
      this.candidates(file, file.facts.site(index)).some((list) => cached(known, list, () => list.some(passes)));
  }

  /** Those of a list that have a key. A generated file has thousands of sites of one name, and each asks. */
  private among(list: readonly Candidate[], by: string, keyOf: (each: Candidate) => string, key: string) {
    const tables = cached(this.groups, list, () => new Map<string, Map<string, Candidate[]>>());
    return cached(tables, by, () => groupBy(list, keyOf)).get(key) ?? NONE;
  }

  /** Undefined for a site that the change wrote. */
  find(file: SourceFile, index: number): BaseSite | undefined {
    const site = file.facts.site(index);
    const owner = file.decls[site.owner]!;
    const [home, start] = this.alignmentOf(owner).get(site.start) ?? [];
    const aligned = home
      ? this.among(this.namesakes(home, file, site), 'at', (each) => `${each.start}`, `${start}`)
      : [];
    const twin = aligned.find((each) => formOf(each) === formOf(site)) ?? aligned[0];
    // `option.value` that becomes `value` is another use.
    if (twin && this.hasReceiver(twin.file, twin) === this.hasReceiver(file, site)) return twin;

    const lists = this.candidates(file, site);
    const own = this.formerDecls(owner).map((decl) =>
      this.among(this.namesakes(decl.file, file, site), 'in', (each) => `${each.owner}`, `${decl.index}`),
    );
    const alike = (
      some: readonly (readonly Candidate[])[],
      by: string,
      around: (at: Site, of: SourceFile) => string,
    ) => {
      const keyOf = (each: Site, of: SourceFile) => `${formOf(each)} ${around(each, of)}`;
      const key = keyOf(site, file);
      return flatMap(some, (list) => this.among(list, by, (each) => keyOf(each, each.file), key)[0] ?? NONE)[0];
    };
    const line = (at: Site, of: SourceFile) => this.lineAround(of, at);
    const chain = (at: Site, of: SourceFile) => this.chainOf(of, at);
    const moved = alike(own, 'line', line) ?? alike(own, 'chain', chain) ?? alike(lists, 'line', line);
    // Beside an import that stays, another of the same name is of something else.
    return moved && site.kind === 'imports' && this.stays(owner, moved) ? undefined : moved;
  }
}
