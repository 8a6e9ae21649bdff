// Import cycles. Each tangle of files or directories that all reach one another is one violation,
// shown by one shortest walk around it.
import { matchGlobs } from '../../config/globs.ts';
import type { Edge } from '../../graph/entry.ts';
import { isPackageId, moduleId, pathOfId } from '../../model/ids.ts';
import { dirOf } from '../../model/paths.ts';
import { placeOf } from '../places.ts';
import type { Judge, Findings } from './judge.ts';
import { importsIn, lostImports, unreadFiles } from './links.ts';

/** From a node to the nodes that it imports, each with the first import that does. */
type Links = Map<string, Map<string, Edge>>;

/** The strongly connected components of more than one node, by Tarjan's algorithm with its own stack. */
function tangles(links: Links): string[][] {
  const found: string[][] = [];
  const order = new Map<string, number>();
  const open: string[] = [];
  const closed = new Set<string>();
  const enter = (node: string) => {
    order.set(node, order.size);
    return {
      node,
      low: order.size - 1,
      height: open.push(node) - 1,
      rest: (links.get(node) ?? new Map<string, Edge>()).keys(),
    };
  };
  for (const start of links.keys()) {
    const frames = order.has(start) ? [] : [enter(start)];
    for (let frame = frames.at(-1); frame; frame = frames.at(-1)) {
      const { value: next } = frame.rest.next();
      if (next === undefined) {
        frames.pop();
        if (frame.low < order.get(frame.node)!) frames.at(-1)!.low = Math.min(frames.at(-1)!.low, frame.low);
        else {
          const component = open.splice(frame.height);
          for (const node of component) closed.add(node);
          if (component.length > 1) found.push(component.toSorted());
        }
      } else if (!order.has(next)) frames.push(enter(next));
      else if (!closed.has(next)) frame.low = Math.min(frame.low, order.get(next)!);
    }
  }
  return found;
}

function shortestWalk(links: Links, from: string, to: string): string[] {
  const walks = new Map([[from, [from]]]);
  for (const [node, walk] of walks) {
    if (node === to) break;
    for (const next of links.get(node)?.keys() ?? []) if (!walks.has(next)) walks.set(next, [...walk, next]);
  }
  return walks.get(to)!;
}

export const noCycles: Judge<'no-cycles'> = function* ({ scope = ['**'], level }, { graph, isKnown }) {
  const isJudged = matchGlobs(scope);
  const paths = new Set(graph.files().flatMap(({ path }) => (isJudged(path) ? path : [])));
  const nodeOf = level === 'file' ? (path: string) => path : (path: string) => dirOf(path) || '.';
  const findings: Findings = { found: [], possible: yield* unreadFiles(graph, isJudged) };
  const links: Links = new Map();
  for (const path of paths) {
    const targets = links.get(nodeOf(path)) ?? new Map<string, Edge>();
    links.set(nodeOf(path), targets);
    for (const { edge, chain } of importsIn(graph, path)) {
      const target = isPackageId(chain[0]!) ? '' : pathOfId(chain[0]!);
      const node = nodeOf(target);
      if (paths.has(target) && node !== nodeOf(path) && !targets.has(node)) targets.set(node, edge);
    }
    findings.possible.push(...lostImports(graph, path));
    yield;
  }

  for (const nodes of tangles(links)) {
    const members = new Set(nodes);
    const steps = nodes.flatMap((from) =>
      [...links.get(from)!.keys()].filter((to) => members.has(to)).map((to) => [from, to] as const),
    );
    // A new import inside an old tangle closes a new cycle, so the walk goes through one if it can.
    const [from, to] = steps.find((step) => !isKnown(step.map(moduleId))) ?? steps[0]!;
    const cycle = [from, ...shortestWalk(links, to, from)];
    const others = nodes.length - cycle.length + 1;
    findings.found.push({
      ...placeOf(links.get(from)!.get(to)!),
      message: `import cycle: ${cycle.join(' → ')}${others > 0 ? ` (tangled with ${others} more)` : ''}`,
      cycle,
      key: [from, to].map(moduleId),
      covers: steps.map((step) => step.map(moduleId)),
    });
    yield;
  }
  return findings;
};
