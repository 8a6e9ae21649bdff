// One path of a graph: its input and, for source, what it resolved to. Entries never change, so
// two graphs differ exactly where their entries are not the same object.
import { append, NONE } from '../model/collections.ts';
import type { Facts } from '../model/facts.ts';
import { factsOf, type Input } from '../model/input.ts';
import { isFailure, type EdgeKind, type Failure, type Outcome } from '../model/kinds.ts';
import { Caveat, type Hop, type Resolution } from '../model/resolution.ts';
import { spansAround } from '../model/spans.ts';
import { wordOfSite } from '../model/spelling.ts';
import { ownId, type Decl, type SourceFile } from './source-file.ts';

interface Occurrence {
  /** The id of the nearest enclosing symbol. */
  from: string;
  kind: EdgeKind;
  /** `EdgeFlag` bits. */
  flags: number;
  file: SourceFile;
  /** The offsets of the identifier. */
  start: number;
  end: number;
  /** As spelled there. */
  name: string;
  /** The index of the site; -1 for a relation that stands at a declaration's name. */
  site: number;
}

export interface Edge extends Occurrence {
  to: string;
  /** The imports and exports passed on the way, from the site towards the target. */
  route: readonly Hop[];
}

/** A site that is not known to mean any one thing. */
export interface OpenSite extends Occurrence {
  outcome: Outcome;
  /** See `Caveat.Typed`. */
  isTyped: boolean;
}

export interface UnboundSite extends OpenSite {
  reason: Failure;
}

/**
 * Grouping a file's links by target costs about as much as searching them this often. Neither will do alone: grouping
 * makes a first question 15 times slower, and searching is quadratic in a file whose every symbol is asked about.
 */
const MAX_SEARCHES = 32;

export class Entry {
  private text?: string;
  private searches = 0;
  private probes = 0;
  private byOffset?: (offset: number) => { index: number }[];
  private byTarget?: Map<string, number[]>;
  private bySource?: Map<string, number[]>;
  private openByWord?: Map<string, number[]>;

  constructor(
    readonly path: string,
    readonly input: Input,
    /** Present when the input is source. */
    readonly source?: SourceFile,
    /** Present for source once it is resolved; never for a file that is not ours. */
    readonly resolution?: Resolution,
  ) {}

  /** Source or config, or what would be if it had not been skipped. Modules are looked for among these alone. */
  get isCode(): boolean {
    const { input } = this;
    if (this.source?.isTemplate) return false;
    return input.kind === 'skipped' ? !input.isFolder : input.kind === 'source' || input.kind === 'config';
  }

  get facts(): Facts | undefined {
    return factsOf(this.input);
  }

  get configText(): string | undefined {
    return this.input.kind === 'config' ? (this.text ??= this.input.facts.readText()) : undefined;
  }

  /** The id of the symbol that one of this file's declarations declares. */
  idOf(decl: Decl): string {
    return this.resolution?.merges.get(decl.index) ?? ownId(decl);
  }

  private edge(index: number): Edge {
    const file = this.source!;
    const { at, from, to, kind, flags, route } = this.resolution!.link(index);
    if (at < 0) {
      const decl = file.decls[~at]!;
      const { nameStart: start, nameEnd: end, name } = decl;
      return { from: from || this.idOf(decl), to, kind, flags, file, start, end, name, route, site: -1 };
    }
    const { start, end, name, owner } = file.facts.site(at);
    return { from: this.idOf(file.decls[owner]!), to, kind, flags, file, start, end, name, route, site: at };
  }

  private group(keyOf: (index: number) => string): Map<string, number[]> {
    const groups = new Map<string, number[]>();
    for (let index = 0; index < (this.resolution?.linkCount ?? 0); index++) append(groups, keyOf(index), index);
    return groups;
  }

  /** Those of sites first, in order of position; then the relations. */
  edges(): Edge[] {
    return Array.from({ length: this.resolution?.linkCount ?? 0 }, (_, index) => this.edge(index));
  }

  /** Those of the sites that hold an offset or end at it. */
  edgesAt(offset: number): Edge[] {
    if (++this.probes > MAX_SEARCHES) {
      const spans = () =>
        this.edges().flatMap(({ start, end, site }, index) => (site < 0 ? [] : { start, end: end + 1, index }));
      return (this.byOffset ??= spansAround(spans()))(offset).map(({ index }) => this.edge(index));
    }
    const found: Edge[] = [];
    for (let index = 0; index < (this.resolution?.linkCount ?? 0); index++) {
      const at = this.resolution!.origin(index);
      if (at >= 0 && this.source!.facts.siteTouches(at, offset)) found.push(this.edge(index));
    }
    return found;
  }

  edgesTo(id: string): Edge[] {
    if (++this.searches > MAX_SEARCHES) this.byTarget ??= this.group((index) => this.resolution!.target(index));
    const links = this.byTarget ? this.byTarget.get(id) : this.resolution?.linksTo(id);
    return (links ?? NONE).map((index) => this.edge(index));
  }

  /** Whether edges here can run from a symbol whose home is another file. */
  speaksFor(id: string): boolean {
    return this.resolution?.guests.has(id) ?? false;
  }

  edgesFrom(id: string): Edge[] {
    this.bySource ??= this.group((index) => this.edge(index).from);
    return (this.bySource.get(id) ?? NONE).map((index) => this.edge(index));
  }

  openSite(site: number): OpenSite {
    const file = this.source!;
    const { start, end, name, kind, flags, owner } = file.facts.site(site);
    const [outcome, isTyped] = [this.resolution!.outcome(site), this.resolution!.has(site, Caveat.Typed)];
    return { from: this.idOf(file.decls[owner]!), kind, flags, file, start, end, name, outcome, isTyped, site };
  }

  /** Those that failed, and those that are unsure. */
  openSites(): OpenSite[] {
    const { resolution } = this;
    const found: OpenSite[] = [];
    for (let site = 0; resolution && site < this.source!.facts.siteCount; site++) {
      if (isFailure(resolution.outcome(site)) || resolution.has(site, Caveat.Unsure)) found.push(this.openSite(site));
    }
    return found;
  }

  unbound(): UnboundSite[] {
    return this.openSites().flatMap((site) =>
      isFailure(site.outcome) ? Object.assign(site, { reason: site.outcome }) : [],
    );
  }

  /** Those that go by a word; see `wordOfSite`. */
  openSitesNamed(word: string): OpenSite[] {
    if (!this.openByWord) {
      this.openByWord = new Map();
      for (const each of this.openSites()) append(this.openByWord, wordOfSite(each.name), each.site);
    }
    return (this.openByWord.get(word) ?? NONE).map((site) => this.openSite(site));
  }
}
