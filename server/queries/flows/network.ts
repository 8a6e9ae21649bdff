// The graph as flows and test selection walk it: numbered nodes and flat arrays. Each file is
// outlined once for as long as its entry lives, so the network of the next graph costs the changed
// files plus a copy of integers.
import { parseConfigOrDefaults } from '../../config/config.ts';
import { isRoute } from '../../frameworks/kit/routes.ts';
import type { Entry } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import { append } from '../../model/collections.ts';
import type { Annotation } from '../../model/declaration.ts';
import { CONFIG_FILE } from '../../model/paths.ts';
import type { Task } from '../../scheduler/task.ts';
import { Adjacency } from './adjacency.ts';
import { Catalog } from './catalog.ts';
import { Outliner, Trait, type Outline, type LinkKind } from './outline.ts';
import { compilePatterns } from './patterns.ts';
import { outlineServed, type Served } from './served.ts';
import { sharedTask } from '../../scheduler/shared-task.ts';

type Direction = 'in' | 'out';

export class Network {
  readonly size: number;
  readonly traits: Int32Array;
  /** The module that holds each node's body. After a prototype, that need not be the file in its id. */
  readonly files: Int32Array;
  readonly triggers = new Map<number, Annotation[]>();
  private guesses?: Adjacency;
  private readonly adjacencies: Record<Direction, Partial<Record<LinkKind, Adjacency>>> = { in: {}, out: {} };

  constructor(
    readonly catalog: Catalog,
    private readonly outlines: readonly Outline[],
    private readonly served: Served,
  ) {
    this.size = catalog.keys.length;
    this.traits = new Int32Array(this.size);
    this.files = new Int32Array(this.size).fill(-1);
    for (const { module, bodies } of outlines) {
      for (const node of bodies) if (this.files[node]! < 0) this.files[node] = module;
    }
    for (const [node, trigger] of served.triggers) append(this.triggers, node, trigger);
    const routed = new Set(this.triggers.keys());
    for (const { module, traits, triggers } of outlines) {
      for (let at = 0; at < traits.length; at += 2) {
        const node = traits[at]!;
        this.traits[node]! |= traits[at + 1]!;
        if (this.files[node]! < 0) this.files[node] = module;
      }
      // An inline handler is named by its own part of the path.
      for (const [node, trigger] of triggers)
        if (!(routed.has(node) && isRoute(trigger))) append(this.triggers, node, trigger);
    }
  }

  id(node: number): string {
    return this.catalog.keys[node]!;
  }

  /** The nodes of those ids that are symbols of this graph. */
  nodes(ids: Iterable<string>): number[] {
    return [...ids].map((id) => this.catalog.find(id) ?? -1).filter((node) => this.is(node, Trait.Declared));
  }

  is(node: number, traits: number): boolean {
    return ((this.traits[node] ?? 0) & traits) !== 0;
  }

  /** The links of a relation, from their sources (`out`) or their targets (`in`). */
  links(direction: Direction, relation: LinkKind): Adjacency {
    return (this.adjacencies[direction][relation] ??= new Adjacency(
      this.size,
      [...this.outlines.map(({ links }) => links[relation]), this.served.links[relation] ?? new Int32Array()],
      direction === 'in',
    ));
  }

  /** The test code that may request a route, and so run any handler. */
  requesters(): number[] {
    return this.outlines.flatMap(({ requesters }) => requesters).filter((node) => this.is(node, Trait.Declared));
  }

  /** What may run a symbol by requesting its route. Undefined if it serves none. */
  mayRequest(node: number): number[] | undefined {
    if (!this.served.nodes.has(node)) return undefined;
    this.guesses ??= new Adjacency(this.size, [this.served.guesses], true);
    return [...this.guesses.of(node), ...this.served.strays];
  }

  /** Makes some `links` ahead of their use, each in a step of its own. */
  *prepare(direction: Direction, ...relations: LinkKind[]): Task<void> {
    for (const relation of relations) {
      this.links(direction, relation);
      yield;
    }
  }
}

interface Library {
  catalog: Catalog;
  outlines: WeakMap<Entry, Outline>;
  /** Past this many keys, most belong to symbols that are gone. */
  capacity: number;
}

/** By the entry of the config, whose patterns an outline depends on. */
class Libraries extends WeakMap<Entry | Libraries, Library> {}
const SLACK = 10_000;

function libraryFor(graph: Graph): Library {
  const libraries = graph.shared(Libraries);
  const config = graph.entries.get(CONFIG_FILE);
  let library = libraries.get(config ?? libraries);
  if (!library || library.catalog.keys.length > library.capacity) {
    // Requests report a faulty config. A hover, or the base of a comparison, makes do with the defaults.
    const catalog = new Catalog(compilePatterns(parseConfigOrDefaults(config?.configText).flows));
    libraries.set(config ?? libraries, (library = { catalog, outlines: new WeakMap(), capacity: Infinity }));
  }
  return library;
}

export const networkOf = sharedTask(function* (graph: Graph): Task<Network> {
  const library = libraryFor(graph);
  const outlines: Outline[] = [];
  for (const { path } of graph.filesAndTemplates()) {
    const entry = graph.entries.get(path)!;
    if (!library.outlines.has(entry)) library.outlines.set(entry, yield* new Outliner(entry, library.catalog).run());
    outlines.push(library.outlines.get(entry)!);
  }
  const served = yield* outlineServed(graph, library.catalog);
  library.capacity = Math.min(library.capacity, 2 * library.catalog.keys.length + SLACK);
  return new Network(library.catalog, outlines, served);
});
