// What the central pass found for one file. Targets are symbol ids, never positions or indexes
// into another file, so a resolution stays valid while the bodies of other files change.
import type { DeclId } from './expr.ts';
import { hashText } from './hash.ts';
import { EDGE_KINDS, OUTCOMES, type EdgeKind, type Outcome } from './kinds.ts';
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

/** A declaration here uses a type as an interface, and the type lacks one of its members. */
export type Unmet = readonly [at: DeclId, type: string, interfaceName: string, memberName: string];

export interface ResolutionContent {
  /** One for each site. */
  outcomes: readonly Outcome[];
  links: readonly Link[];
  /** The declarations here that declare a symbol whose home is elsewhere, with its id. */
  merges: readonly (readonly [DeclId, string])[];
  /** The declarations here that are members of a symbol they are not written in, with its id. */
  containers: readonly (readonly [DeclId, string])[];
  /** The names spelled at the sites that failed to bind. */
  unboundNames: Iterable<string>;
  /** The keys of every look-up that was made, failed ones too. */
  dependencies: Iterable<number>;
  problems: readonly Problem[];
  unmet: readonly Unmet[];
}

const Section = {
  Strings: 0,
  Links: 1,
  Outcomes: 2,
  Merges: 3,
  Mentions: 4,
  Unbound: 5,
  Dependencies: 6,
  Problems: 7,
  Containers: 8,
  Unmet: 9,
};
const LINK_SIZE = 5;
export const NO_ROUTE: readonly Hop[] = [];

export function encodeResolution(content: ResolutionContent): Uint8Array {
  const strings = new StringTable();
  const mentioned = new Set<number>();
  const mention = (id: string): number => {
    const index = strings.add(id);
    mentioned.add(index);
    return index;
  };
  // A route is stored as the indexes of its files and names.
  const spell = (route: readonly Hop[]) =>
    route.map(({ file, name }) => `${strings.add(file)} ${strings.add(name)}`).join();
  const links = new Int32Array(content.links.length * LINK_SIZE);
  const routes = new Map<readonly Hop[], number>([[NO_ROUTE, 0]]);
  let offset = 0;
  for (const { at, from, to, kind, flags, route } of content.links) {
    links[offset++] = at;
    links[offset++] = from === '' ? 0 : mention(from);
    links[offset++] = mention(to);
    links[offset++] = EDGE_KINDS.indexOf(kind) | (flags << 8);
    if (!routes.has(route)) routes.set(route, strings.add(spell(route)));
    links[offset++] = routes.get(route)!;
  }
  for (const [, id] of [...content.merges, ...content.containers]) mention(id);
  return pack([
    JSON.stringify(strings.list),
    links,
    new Uint8Array(content.outcomes.map((outcome) => OUTCOMES.indexOf(outcome))),
    JSON.stringify(content.merges),
    new Int32Array([...mentioned].map((index) => hashText(strings.list[index]!))),
    new Int32Array([...content.unboundNames].map(hashText)),
    new Int32Array(content.dependencies),
    JSON.stringify(content.problems),
    JSON.stringify(content.containers),
    JSON.stringify(content.unmet),
  ]);
}

export class Resolution extends Packed {
  private cachedStrings?: string[];
  private cachedMerges?: Map<DeclId, string>;
  private cachedContainers?: Map<DeclId, string>;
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
      route: route === 0 ? NO_ROUTE : strings[route]!.split(',').map((hop) => this.hop(hop)),
    };
  }

  private hop(spelled: string): Hop {
    const [file = '', name = ''] = spelled.split(' ').map((index) => this.strings[Number(index)]!);
    return { file, name };
  }

  /** The target of a link, without decoding the rest of it. */
  target(index: number): string {
    return this.strings[this.links[index * LINK_SIZE + 2]!]!;
  }

  /** Likewise its `at`. */
  origin(index: number): number {
    return this.links[index * LINK_SIZE]!;
  }

  outcome(site: number): Outcome {
    return OUTCOMES[this.outcomes[site]!]!;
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

  /** Hashes of the ids that its links, merges and containers name. */
  get mentionHashes(): Int32Array {
    return this.ints(Section.Mentions);
  }

  get unboundNameHashes(): Int32Array {
    return this.ints(Section.Unbound);
  }

  get unmet(): Unmet[] {
    return this.json(Section.Unmet);
  }

  get problems(): Problem[] {
    return this.json(Section.Problems);
  }
}
