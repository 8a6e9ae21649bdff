// What the central pass found for one file. Targets are symbol ids, never positions or indexes
// into another file, so a resolution stays valid while the bodies of other files change.
import { cached, groupBy, NONE } from './collections.ts';
import type { DeclId } from './expr.ts';
import { hashText } from './hash.ts';
import { isPackageId, pathOfId } from './ids.ts';
import { EDGE_KINDS, isFailure, OUTCOMES, type EdgeKind, type Outcome } from './kinds.ts';
import { wordOfSite } from './spelling.ts';
import { pack, Packed, StringTable } from './packing.ts';

/** One import or export on the way from a site to its target. */
export interface Hop {
  file: string;
  /** The name that the target goes by there. */
  name: string;
}

export interface Link {
  /** The index of the site, or `~decl` for a relation that stands at a declaration's name. */
  at: number;
  /** The symbol that the link runs from when that is not the site's owner, else ''. */
  from: string;
  to: string;
  kind: EdgeKind;
  flags: number;
  /** From the site towards the target. */
  route: readonly Hop[];
}

/** A fault in a config file that resolution had to read. */
export interface Problem {
  file: string;
  message: string;
}

/** The problem of a file in which a search for relations was given up. */
export const ABANDONED = 'too complex: some of what this file implements or overrides may be missing';

/** A declaration here uses a type as an interface, and the type lacks one of its members. */
export type Unmet = readonly [at: DeclId, type: string, interfaceName: string, memberName: string];

/** What is known of a site besides its outcome. The bits share a byte with it. */
export enum Caveat {
  /** It did not fail, and could still mean a symbol of the name that it spells. */
  Unsure = 0x80,
  /** It failed where the language's compiler would know the type, which must then be one that the file can see. */
  Typed = 0x40,
}
const OUTCOME_BITS = 0x3f;

/** A site that picks a member by a computed name, the symbol whose members those are ('' if unknown), and the names. */
export type Computed = readonly [site: number, container: string, names: readonly string[] | null];

/** What files with such sites are indexed under, among the names that they could not bind. */
export const COMPUTED_NAME = '[]';
/** And those with an import that is not known to lead anywhere. */
export const LOST_IMPORT = '?';

enum Section {
  Strings = 0,
  Links = 1,
  Outcomes = 2,
  Merges = 3,
  Mentions = 4,
  Unbound = 5,
  Dependencies = 6,
  Problems = 7,
  Containers = 8,
  Unmet = 9,
  Packages = 10,
  Computed = 11,
  Assets = 12,
  Waiting = 13,
}
const LINK_SIZE = 5;
export const NO_ROUTE: readonly Hop[] = [];

const EDGE_CODES = new Map(EDGE_KINDS.map((kind, code) => [kind, code]));
const OUTCOME_CODES = new Map(OUTCOMES.map((outcome, code) => [outcome, code]));

/** Collects what is found for one file. Symbols are named by the numbers that `symbol` gives. */
export class ResolutionWriter {
  /** The declarations here that declare a symbol whose home is elsewhere, with its id. */
  readonly merges: [DeclId, string][] = [];
  /** The declarations here that are members of a symbol they are not written in, with its id. */
  readonly containers: [DeclId, string][] = [];
  readonly unmet: Unmet[] = [];
  readonly computed: Computed[] = [];
  /** The imports of files that are no source, with the path of each. */
  readonly assets: [site: number, path: string][] = [];
  /** How many sites wait on each package that is not installed. */
  readonly waiting = new Map<string, number>();
  hasLostImport = false;
  private readonly strings = new StringTable();
  private readonly outcomes: Uint8Array;
  private readonly links: number[] = [];
  private readonly routes = new Map<readonly Hop[], number>();
  private readonly unboundNames = new Set<string>();

  constructor(siteCount: number) {
    this.outcomes = new Uint8Array(siteCount);
  }

  /** The same id always has the same number, and '' has 0. */
  symbol(id: string): number {
    return this.strings.add(id);
  }

  /** `name` is what the site spells, and `caveats` are `Caveat` bits. */
  outcome(site: number, name: string, outcome: Outcome, caveats = 0): void {
    this.outcomes[site] = OUTCOME_CODES.get(outcome)! | caveats;
    if (isFailure(outcome) || caveats & Caveat.Unsure) this.unboundNames.add(wordOfSite(name));
  }

  /** See `Link`. They may be written in any order of sites. */
  link(at: number, from: number, to: number, kind: EdgeKind, flags: number, route: readonly Hop[]): void {
    this.links.push(at, from, to, EDGE_CODES.get(kind)! | (flags << 8), route.length === 0 ? 0 : this.route(route));
  }

  /** A route is stored as the indexes of its files and names. */
  private route(hops: readonly Hop[]): number {
    const { strings, routes } = this;
    let index = routes.get(hops);
    if (index === undefined) {
      index = strings.add(hops.map(({ file, name }) => `${strings.add(file)} ${strings.add(name)}`).join());
      routes.set(hops, index);
    }
    return index;
  }

  /** Sites in order, then the relations. */
  private sortedLinks(): Int32Array {
    const { links } = this;
    const relations = this.outcomes.length;
    const starts = new Int32Array(relations + 2);
    for (let at = 0; at < links.length; at += LINK_SIZE)
      starts[(links[at]! < 0 ? relations : links[at]!) + 1]! += LINK_SIZE;
    for (let site = 1; site <= relations; site++) starts[site]! += starts[site - 1]!;
    const sorted = new Int32Array(links.length);
    for (let at = 0; at < links.length; at += LINK_SIZE) {
      const site = links[at]! < 0 ? relations : links[at]!;
      for (let field = 0; field < LINK_SIZE; field++) sorted[starts[site]!++] = links[at + field]!;
    }
    return sorted;
  }

  private mentioned(): string[] {
    const { links, strings } = this;
    const tied = this.merges.concat(this.containers).map(([, id]) => strings.add(id));
    const isMentioned = new Uint8Array(strings.list.length);
    for (const index of tied) isMentioned[index] = 1;
    for (let at = 0; at < links.length; at += LINK_SIZE) isMentioned[links[at + 1]!] = isMentioned[links[at + 2]!] = 1;
    return strings.list.filter((_, index) => index > 0 && isMentioned[index]);
  }

  /** `dependencies` are the keys of every look-up that was made, failed ones too. */
  finish(dependencies: Int32Array, problems: readonly Problem[]): Resolution {
    const mentioned = this.mentioned();
    if (this.hasLostImport) this.unboundNames.add(LOST_IMPORT);
    if (this.computed.length > 0) this.unboundNames.add(COMPUTED_NAME);
    const paths = new Set([...mentioned.map(pathOfId), ...this.assets.map(([, path]) => path)]);
    const bytes = pack([
      JSON.stringify(this.strings.list),
      this.sortedLinks(),
      this.outcomes,
      JSON.stringify(this.merges),
      new Int32Array([...mentioned, ...paths].map(hashText)),
      new Int32Array([...this.unboundNames].map(hashText)),
      dependencies,
      JSON.stringify(problems),
      JSON.stringify(this.containers),
      JSON.stringify(this.unmet),
      JSON.stringify(mentioned.filter(isPackageId)),
      JSON.stringify(this.computed),
      JSON.stringify(this.assets),
      JSON.stringify([...this.waiting]),
    ]);
    return new Resolution(bytes);
  }
}

export class Resolution extends Packed {
  private cachedStrings?: string[];
  private cachedMerges?: Map<DeclId, string>;
  private cachedContainers?: Map<DeclId, string>;
  private cachedTies?: Partial<Record<'merges' | 'containers', Map<string, DeclId[]>>>;
  private cachedRoutes?: Map<number, Hop[]>;
  private cachedGuests?: Set<string>;
  private readonly links = this.ints(Section.Links);
  private readonly outcomes = this.section(Section.Outcomes);
  readonly dependencies = this.ints(Section.Dependencies);

  private get strings(): string[] {
    return (this.cachedStrings ??= this.json<string[]>(Section.Strings));
  }

  get linkCount(): number {
    return this.links.length / LINK_SIZE;
  }

  link(index: number): Link {
    const { links, strings } = this;
    const at = index * LINK_SIZE;
    const route = links[at + 4]!;
    return {
      at: links[at]!,
      from: strings[links[at + 1]!]!,
      to: strings[links[at + 2]!]!,
      kind: EDGE_KINDS[links[at + 3]! & 0xff]!,
      flags: links[at + 3]! >> 8,
      route: route === 0 ? NO_ROUTE : this.route(route),
    };
  }

  /** The sites of one import share it, however long it is. */
  private route(index: number): readonly Hop[] {
    const decode = () => this.strings[index]!.split(',').map((hop) => this.hop(hop));
    return cached((this.cachedRoutes ??= new Map<number, Hop[]>()), index, decode);
  }

  private hop(spelled: string): Hop {
    const [file = '', name = ''] = spelled.split(' ').map((index) => this.strings[Number(index)]!);
    return { file, name };
  }

  /** The target of a link, without decoding the rest of it. */
  target(index: number): string {
    return this.strings[this.links[index * LINK_SIZE + 2]!]!;
  }

  /** The indexes of the links to a symbol. */
  linksTo(id: string): number[] {
    const { links } = this;
    const target = this.strings.indexOf(id);
    const found: number[] = [];
    for (let at = 2; target > 0 && at < links.length; at += LINK_SIZE)
      if (links[at] === target) found.push((at - 2) / LINK_SIZE);
    return found;
  }

  isLinked(site: number): boolean {
    let [low, high] = [0, this.linkCount];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.origin(middle) >= 0 && this.origin(middle) < site) low = middle + 1;
      else high = middle;
    }
    return this.origin(low) === site;
  }

  /** The `at` of a link. */
  origin(index: number): number {
    return this.links[index * LINK_SIZE]!;
  }

  outcome(site: number): Outcome {
    return OUTCOMES[this.outcomes[site]! & OUTCOME_BITS]!;
  }

  has(site: number, caveat: Caveat): boolean {
    return (this.outcomes[site]! & caveat) !== 0;
  }

  /** Leaves out those that no site has. */
  countOutcomes(): [Outcome, number][] {
    const counts = new Int32Array(OUTCOMES.length);
    for (let site = 0; site < this.outcomes.length; site++) counts[this.outcomes[site]! & OUTCOME_BITS]!++;
    return OUTCOMES.map((outcome, code): [Outcome, number] => [outcome, counts[code]!]).filter(
      ([, count]) => count > 0,
    );
  }

  get merges(): ReadonlyMap<DeclId, string> {
    return (this.cachedMerges ??= new Map(this.json<[DeclId, string][]>(Section.Merges)));
  }

  /** The symbols of other files that links here may run from. */
  get guests(): ReadonlySet<string> {
    if (!this.cachedGuests) {
      this.cachedGuests = new Set(this.merges.values());
      for (let at = 1; at < this.links.length; at += LINK_SIZE) {
        if (this.links[at] !== 0) this.cachedGuests.add(this.strings[this.links[at]!]!);
      }
    }
    return this.cachedGuests;
  }

  get containers(): ReadonlyMap<DeclId, string> {
    return (this.cachedContainers ??= new Map(this.json<[DeclId, string][]>(Section.Containers)));
  }

  /** The declarations here that one of those two tables ties to a symbol. */
  tiedTo(id: string, table: 'merges' | 'containers'): readonly DeclId[] {
    const ties = this[table];
    if (ties.size === 0) return NONE;
    return ((this.cachedTies ??= {})[table] ??= groupBy(ties.keys(), (decl) => ties.get(decl)!)).get(id) ?? NONE;
  }

  /** Hashes of the ids that its links, merges and containers name, of the files that hold those, and of its assets. */
  get mentionHashes(): Int32Array {
    return this.ints(Section.Mentions);
  }

  get unboundNameHashes(): Int32Array {
    return this.ints(Section.Unbound);
  }

  /** The ids of the external packages that its links lead to. */
  get packages(): string[] {
    return this.json(Section.Packages);
  }

  get computed(): Computed[] {
    return this.json(Section.Computed);
  }

  get assets(): [site: number, path: string][] {
    return this.json(Section.Assets);
  }

  get waiting(): [name: string, sites: number][] {
    return this.json(Section.Waiting);
  }

  get unmet(): Unmet[] {
    return this.json(Section.Unmet);
  }

  get problems(): Problem[] {
    return this.json(Section.Problems);
  }
}
