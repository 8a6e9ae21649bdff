// The impact radius of some files: breadth-first from all their symbols, towards consumers,
// towards dependencies, or both at every step. As with impact, nothing is reached through an
// import line or a file's top-level code, and nothing through an external package.
import { requestsFrom } from '../../contracts/index.ts';
import type { Edge } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import { unique } from '../../model/collections.ts';
import { compareText } from '../../model/hash.ts';
import { isPackageId } from '../../model/ids.ts';
import type { Task } from '../../scheduler/task.ts';
import type { Diagnostic } from '../answers.ts';
import { directUses, dispatcher, isImportLine, isModuleId } from '../consumers.ts';
import { locate } from '../describe.ts';
import { blindSpotsByLanguage, describeDoubt, suspectsOf } from '../doubt/index.ts';
import { Subject } from '../doubt/subject.ts';
import type { Suspect } from '../doubt/suspect.ts';
import { DEFAULT_RADIUS, type Direction, type RadiusAnswer, type RadiusEdge, type RadiusNode } from './answers.ts';
import { placeOf } from './place.ts';

export interface RadiusOptions {
  depth?: number;
  direction?: Direction;
  limit?: number;
  /** An earlier graph. Consumers of the symbols that the files have lost since then are dependents too. */
  base?: Graph;
  /** What else changed, and could not be read. */
  unread?: Diagnostic[];
}

/** The symbols one step away, each with whether the walk may go on from it. */
type Neighbours = Map<string, boolean>;

class Radius {
  private readonly known = { in: new Map<string, Neighbours>(), out: new Map<string, Neighbours>() };
  private readonly targets: (edge: Edge) => string[];

  constructor(private readonly graph: Graph) {
    const targetsOf = dispatcher(graph);
    this.targets = (edge) => (isPackageId(edge.to) ? [] : targetsOf(edge));
  }

  private *outgoing(id: string): Task<Edge[]> {
    return [...this.graph.outgoing(id), ...(yield* requestsFrom(this.graph, id))];
  }

  *neighbours(id: string, side: 'in' | 'out'): Task<Neighbours> {
    let found = this.known[side].get(id);
    if (found) return found;
    this.known[side].set(id, (found = new Map()));
    const edges =
      side === 'out' ? yield* this.outgoing(id) : (yield* directUses(this.graph, id)).map((use) => use.edge);
    for (const edge of edges) {
      for (const other of side === 'out' ? this.targets(edge) : [edge.from]) {
        found.set(other, found.get(other) || (!isImportLine(edge) && !isModuleId(other)));
      }
    }
    yield;
    return found;
  }

  /** The depth of everything that is reached. `orphans` count as consumers of the seeds. */
  *walk(seeds: readonly string[], orphans: Neighbours, direction: Direction, most: number): Task<Map<string, number>> {
    const depths = new Map(seeds.map((id) => [id, 0]));
    const expanded = new Set(seeds);
    const sides = direction === 'both' ? (['in', 'out'] as const) : [direction];
    let frontier = seeds;
    for (let depth = 1; depth <= most; depth++) {
      const steps = depth === 1 && direction !== 'out' ? [orphans] : [];
      for (const id of frontier) for (const side of sides) steps.push(yield* this.neighbours(id, side));
      const next: string[] = [];
      for (const step of steps) {
        for (const [id, spreads] of step) {
          if (!depths.has(id)) depths.set(id, depth);
          if (spreads && !expanded.has(id) && expanded.add(id)) next.push(id);
        }
      }
      frontier = next;
    }
    return depths;
  }

  *edgesAmong(ids: ReadonlySet<string>): Task<RadiusEdge[]> {
    const found: RadiusEdge[] = [];
    for (const from of ids) {
      const own = new Map<string, RadiusEdge>();
      for (const edge of yield* this.outgoing(from)) {
        for (const to of this.targets(edge).filter((id) => ids.has(id))) {
          const key = `${edge.kind} ${to}`;
          const dispatch = to !== edge.to && { dispatch: true as const };
          if (!own.has(key))
            own.set(key, { from, to, kind: edge.kind, ...locate(edge.file, edge.start), sites: 0, ...dispatch });
          own.get(key)!.sites++;
        }
      }
      for (const edge of own.values()) found.push(edge);
      yield;
    }
    return found;
  }
}

const idsIn = (graph: Graph, files: readonly string[]): string[] =>
  unique(files.flatMap((path) => graph.symbolsIn(path).map(({ id }) => id)));

function* orphansOf(graph: Graph, base: Graph, files: readonly string[]): Task<Neighbours> {
  const before = new Radius(base);
  const orphans: Neighbours = new Map();
  for (const gone of idsIn(base, files).filter((id) => !graph.symbol(id))) {
    for (const [id, spreads] of yield* before.neighbours(gone, 'in')) {
      if (graph.symbol(id)) orphans.set(id, orphans.get(id) || spreads);
    }
  }
  return orphans;
}

export function* radius(graph: Graph, files: readonly string[], options: RadiusOptions = {}): Task<RadiusAnswer> {
  const { depth: most = DEFAULT_RADIUS, direction = 'both', limit, base, unread = [] } = options;
  const changedFiles = unique(files).toSorted(compareText);
  const seeds = idsIn(graph, changedFiles);
  const orphans = base ? yield* orphansOf(graph, base, changedFiles) : new Map();
  const walker = new Radius(graph);
  const depths = yield* walker.walk(seeds, orphans, direction, most);
  const dependents = direction === 'out' ? undefined : yield* walker.walk(seeds, orphans, 'in', most);
  const dependencies = direction === 'in' ? undefined : yield* walker.walk(seeds, orphans, 'out', most);

  const impacted: RadiusNode[] = [];
  for (const [id, depth] of depths) {
    if (depth === 0) continue;
    const [inward = Infinity, outward = Infinity] = [dependents?.get(id), dependencies?.get(id)];
    const relation = outward < inward ? 'dependency' : inward < Infinity ? 'dependent' : 'mixed';
    impacted.push({ ...placeOf(graph, id), depth, relation });
    yield;
  }
  impacted.sort(
    (a, b) => a.depth - b.depth || compareText(a.file, b.file) || a.line - b.line || compareText(a.id, b.id),
  );
  const shown = impacted.slice(0, limit);
  const changed = new Set(changedFiles);
  const spread = [...(dependents ?? [])].flatMap(([id, depth]) =>
    depth < most && (depth === 0 || !isModuleId(id)) ? id : [],
  );
  const subjects = spread.map((id) => new Subject(graph, graph.symbol(id)!));
  for (const id of base && dependents ? idsIn(base, changedFiles) : []) {
    if (!graph.symbol(id)) subjects.push(new Subject(base!, base!.symbol(id)!));
  }
  const lists: Suspect[][] = [];
  for (const subject of subjects) lists.push(yield* suspectsOf(graph, subject));
  const suspects = lists.flat().filter(({ from }) => !depths.has(from));
  const spots = unique([...(yield* blindSpotsByLanguage(graph, subjects)).values()].flat());
  return {
    changedFiles,
    changedNodes: seeds.map((id) => placeOf(graph, id)),
    impactedNodes: shown,
    impactedFiles: unique(impacted.map(({ file }) => file).filter((file) => !changed.has(file))).toSorted(compareText),
    edges: yield* walker.edgesAmong(new Set([...seeds, ...shown.map(({ id }) => id)])),
    total: impacted.length,
    ...describeDoubt(suspects, [...unread, ...spots], limit),
  };
}
