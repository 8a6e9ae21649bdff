// Finds the routes that a method and a path lead to. The most specific one serves a request, as in nearly every router.
import { append, cached } from '../../model/collections.ts';
import { hasHole, HOLE, NUMBER, REST, shapesOfRoute, SPAN, type Address } from './paths.ts';
import { labelOf, type Route } from './routes.ts';

export interface Match {
  route: Route;
  /** False if what is not known of the request would have to be just right. */
  isSure: boolean;
  /** A digit for each segment, lower for a more specific one. */
  rank: string;
  /** Whether the route takes any path at all, as the fallback of a single-page application does. */
  isFallback: boolean;
}

class Node {
  readonly literals = new Map<string, Node>();
  /** The segments that hold a parameter. */
  readonly patterns = new Map<string, Node>();
  readonly routes: Route[] = [];
  /** Its place in a walk of the tree. */
  order = 0;
  readonly depth: number;

  constructor(readonly parent?: Node) {
    this.depth = parent ? parent.depth + 1 : 0;
  }
}

/** Whether a text can be what a segment with holes stands for. Greedy, so that it takes linear time. */
function fits(pattern: string, text: string): boolean {
  const [first = '', ...parts] = pattern.replaceAll(REST, HOLE).split(HOLE);
  const last = parts.pop() ?? '';
  let at = text.startsWith(first) ? first.length : -1;
  for (const part of parts) at = at < 0 || !text.includes(part, at) ? -1 : text.indexOf(part, at) + part.length;
  return at >= 0 && text.length - last.length >= at && text.endsWith(last);
}

/** A request that takes more steps than this matches what has been found so far, and surely nothing. */
const MAX_STEPS = 50_000;

export class RouteTree {
  private readonly root = new Node();
  /** The nodes that have a literal as a child. */
  private readonly byLiteral = new Map<string, Node[]>();
  /** Whether a route has more segments after one that takes any number. */
  private readonly goesPastRest: boolean = false;
  private readonly ignoresCase: boolean;
  private readonly takesFormat: boolean;

  constructor(routes: readonly Route[], pathOf = (route: Route) => route.path) {
    this.ignoresCase = routes.some((route) => route.ignoresCase);
    this.takesFormat = routes.some((route) => route.takesFormat);
    for (const route of routes) {
      if (route.key !== undefined) continue;
      for (const shape of shapesOfRoute(route.ignoresCase ? pathOf(route).toLowerCase() : pathOf(route))) {
        let node = this.root;
        for (const segment of route.isSubtree ? [...shape, REST] : shape) {
          const parent = node;
          node = cached(hasHole(segment) ? node.patterns : node.literals, segment, () => new Node(parent));
        }
        node.routes.push(route);
      }
    }
    for (let order = 0, pending = [this.root], node; (node = pending.pop()); order++) {
      node.order = order;
      const rest = node.patterns.get(REST);
      if (rest && rest.literals.size + rest.patterns.size > 0) this.goesPastRest = true;
      for (const key of node.literals.keys()) append(this.byLiteral, key, node);
      for (const child of [...node.literals.values(), ...node.patterns.values()].toReversed()) pending.push(child);
    }
  }

  /** The nodes from which some segments can have a literal in common with a route. Undefined if their places are open. */
  private startsOf(segments: readonly string[]): Node[] | undefined {
    if (segments.slice(0, segments.findLastIndex((each) => !hasHole(each)) + 1).some((each) => each.includes(REST)))
      return undefined;
    const starts = new Set<Node>();
    for (const [at, segment] of segments.entries()) {
      for (const holder of this.byLiteral.get(segment) ?? []) {
        let start: Node | undefined = holder;
        for (let up = 0; up < at; up++) start = start?.parent;
        if (start) starts.add(start);
      }
    }
    return [...starts].toSorted((a, b) => a.order - b.order);
  }

  /** Of any method. A `REST` among the segments stands for any number of them. `needsWord` lets it leave out those with no literal in common. */
  matches(written: readonly string[], needsWord = false): Match[] {
    const segments = written.flatMap((segment) =>
      segment !== REST && segment.includes(REST) ? [segment, REST] : segment,
    );
    const found = this.search(segments, needsWord);
    const bare = segments.at(-1)?.replace(/(?<=.)\.[^.]+$/s, '');
    if (this.takesFormat && bare !== segments.at(-1))
      found.push(...this.search([...segments.slice(0, -1), bare!], needsWord).filter(({ route }) => route.takesFormat));
    const lower = segments.map((segment) => segment.toLowerCase());
    if (!this.ignoresCase || lower.join() === segments.join()) return found;
    return [
      ...found.filter(({ route }) => !route.ignoresCase),
      ...this.search(lower, needsWord).filter(({ route }) => route.ignoresCase),
    ];
  }

  private search(segments: readonly string[], needsWord: boolean): Match[] {
    const found: Match[] = [];
    let steps = 0;
    const visit = (node: Node, at: number, rank: string, isSure: boolean): void => {
      if (++steps > MAX_STEPS) return;
      const segment = segments[at];
      const rest = node.patterns.get(REST);
      for (let next = at; rest && next <= segments.length; next++)
        visit(rest, next, `${rank}4`, isSure && (next === segments.length || rank !== ''));
      if (segment === undefined) {
        for (const route of node.routes)
          found.push({ route, isSure, rank, isFallback: rank.includes('4') && !/[013]/.test(rank) });
        return;
      }
      if (segment.includes(REST)) {
        // What stands before it in the segment has to be there.
        const start = `${segment.slice(0, segment.indexOf(REST))}${HOLE}`;
        if (start === HOLE) visit(node, at + 1, rank, false);
        for (const [key, child] of [...node.literals, ...node.patterns]) {
          if (key === REST || !(hasHole(key) || fits(start, key))) continue;
          visit(child, start === HOLE ? at : at + 1, `${rank}3`, false);
        }
        return;
      }
      if (!hasHole(segment) && node.literals.has(segment))
        visit(node.literals.get(segment)!, at + 1, `${rank}0`, isSure);
      for (const [key, child] of hasHole(segment) ? node.literals : [])
        if (fits(segment, key)) visit(child, at + 1, `${rank}3`, false);
      for (const [key, child] of node.patterns) {
        if (key === REST) continue;
        if (key.includes(SPAN)) {
          if (segment === key.replace(SPAN, HOLE)) visit(child, at + 1, `${rank}3`, false);
        } else if (key === NUMBER) {
          if (segment === HOLE || /^-?\d+$/.test(segment))
            visit(child, at + 1, rank + (segment === HOLE ? 2 : 1), isSure);
        } else if (fits(key, segment)) visit(child, at + 1, rank + (key === HOLE ? 2 : 1), isSure);
        else if (hasHole(segment) && fits(segment, key)) visit(child, at + 1, `${rank}3`, false);
      }
    };
    const starts =
      needsWord && segments[0] === REST && !this.goesPastRest ? this.startsOf(segments.slice(1)) : undefined;
    for (const start of starts ?? []) visit(start, 1, '3'.repeat(start.depth), false);
    if (!starts) visit(this.root, 0, '', true);
    return steps > MAX_STEPS ? found.map((match) => ({ ...match, isSure: false })) : found;
  }
}

const serves = (route: Route, method: string): boolean =>
  route.method === method || route.method === 'ANY' || (method === 'HEAD' && route.method === 'GET');

/** The matches that would serve a request: the most specific of the sure ones in each service, or else all the others. */
export function best(
  matches: readonly Match[],
  method: string | undefined,
  { segments, endsInSlash, isWordy }: Omit<Address, 'host' | 'label'>,
): Match[] {
  const hasWords = segments.some((segment) => !hasHole(segment));
  const all = matches.filter(({ route }) => method === undefined || serves(route, method));
  const sure = all.filter(({ isSure, isFallback }) => isSure && !isFallback);
  const score = ({ rank, route }: Match) =>
    `${rank} ${+(method !== undefined && route.method !== method)}${+(route.endsInSlash !== endsInSlash)}`;
  const lowest = new Map<unknown, string>();
  for (const match of sure)
    if (score(match) < (lowest.get(match.route.service) ?? '9')) lowest.set(match.route.service, score(match));
  const chosen = sure.filter((match) => score(match) === lowest.get(match.route.service));
  // A route that takes whatever is left, as a proxy does, hides none that is written out.
  const exact = chosen.filter(({ rank }) => !rank.includes('4'));
  const others = all.filter(({ isSure, rank }) => !isSure && (rank.includes('0') || !(hasWords || rank.includes('4'))));
  return exact.length > 0 && !isWordy ? exact : [...chosen, ...others];
}

/** The routes that a user means by a text such as `GET /parcels/:id`. */
export function routesCalled(routes: readonly Route[], label: string): Route[] {
  const exact = routes.filter((route) => labelOf(route) === label);
  const [, method, path] = /^([A-Z]+) (\/\S*)$/.exec(label) ?? [];
  if (exact.length > 0 || path === undefined) return exact;
  const segments = shapesOfRoute(path)[0]!.map((segment) => (segment === NUMBER ? HOLE : segment));
  const matches = best(new RouteTree(routes).matches(segments), method, { segments, endsInSlash: path.endsWith('/') });
  return matches.flatMap(({ route, isSure }) => (isSure ? route : []));
}
