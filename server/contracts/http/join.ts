// Joins what files need to the routes that files provide.
import { parseConfigOrDefaults } from '../../config/config.ts';
import type { Edge } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { append, groupBy, unique } from '../../model/collections.ts';
import { EdgeFlag } from '../../model/kinds.ts';
import { CONFIG_FILE } from '../../model/paths.ts';
import { sharedTask } from '../../scheduler/shared-task.ts';
import type { Task } from '../../scheduler/task.ts';
import { ownerAt } from '../units.ts';
import { gather } from './gather.ts';
import { Matcher, type Verdict } from './matcher.ts';
import { describeNeed, neededBy, type Need, type Needed } from './needs.ts';
import { isLiteral, REST } from './paths.ts';
import { routesWithTests } from './routes.ts';

/** A need, and what became of it. */
export interface Link extends Verdict {
  need: Need;
  file: SourceFile;
  /** The symbol that it is written in. */
  from: string;
  /** Whether nothing is known of its path. */
  isVague: boolean;
}

export class Links {
  /** By file, then position. */
  readonly all: Link[] = [];
  private readonly byHandler = new Map<string, Link[]>();
  private readonly byConsumer = new Map<string, Link[]>();
  private readonly byFile = new Map<string, Link[]>();

  /** `match` says what would serve a need, which may be another graph's. */
  constructor(readonly match: (need: Need, file: SourceFile) => Verdict) {}

  add(link: Link): void {
    this.all.push(link);
    for (const handler of unique(link.routes.map((route) => route.handler))) append(this.byHandler, handler, link);
    append(this.byConsumer, link.from, link);
    append(this.byFile, link.file.path, link);
  }

  to(handler: string): readonly Link[] {
    return this.byHandler.get(handler) ?? [];
  }

  from(symbol: string): readonly Link[] {
    return this.byConsumer.get(symbol) ?? [];
  }

  in(path: string): readonly Link[] {
    return this.byFile.get(path) ?? [];
  }
}

/** One for each handler that surely serves a link. */
export function edgesOf({ need, file, from, routes, isSure }: Link): Edge[] {
  const kind = need.kind === 'link' && !file.isTest ? 'references' : 'requests';
  const handlers = isSure ? unique(routes.map(({ handler }) => handler)).filter(Boolean) : [];
  const { start, end } = need;
  return handlers.map((to) => ({
    from,
    to,
    kind,
    flags: EdgeFlag.Implicit,
    file,
    start,
    end,
    name: describeNeed(need),
    site: -1,
    route: [],
  }));
}

function linkOf(graph: Graph, matcher: Matcher, file: SourceFile, need: Need): Link | undefined {
  const { segments } = need.address;
  const isByPath = need.name === undefined;
  const isBlank = isByPath && !segments.some(isLiteral);
  if (matcher.isForeign(need, file) || (isByPath && matcher.isMocked(need, file)) || (isBlank && need.kind === 'text'))
    return undefined;
  const isVague = isBlank && segments.join('').includes(REST);
  const found = isVague ? { routes: [], isSure: false } : matcher.match(need, file);
  if (found.routes.length === 0 && file.isTest && need.kind === 'request' && !isVague)
    found.routes = matcher.fallbacks(need);
  return { ...found, need, file, from: graph.idOf(ownerAt(file, need.start)), isVague };
}

/** A client that has this many paths in common with the repository's routes, and few others, is taken to be theirs. */
const ENOUGH_PATHS = 3;

/** Takes back what is sure of the requests that may go to another's host, unless their client is known by its paths. */
function doubtHosts(matcher: Matcher, links: readonly Link[]): void {
  const requests = links.filter(
    ({ need, isVague }) => need.kind === 'request' && !isVague && need.address.host === undefined,
  );
  for (const sent of groupBy(requests, ({ need, file }) => need.through.at(-1) ?? file).values()) {
    const count = (some: Link[]) => unique(some.map(({ need }) => need.address.segments.join('/'))).length;
    const matched = count(sent.filter(({ isSure }) => isSure));
    if (matched >= ENOUGH_PATHS && matched >= 0.8 * count(sent)) continue;
    for (const link of sent) if (matcher.mayBeForeign(link.need, link.file, link)) link.isSure = false;
  }
}

export const linksOf = sharedTask(function* (graph: Graph): Task<Links> {
  const routes = yield* routesWithTests(graph);
  const needed: Needed[] = [];
  for (const { file } of routes.provided) {
    needed.push(neededBy(graph, graph.entries.get(file.path)!));
    yield;
  }
  const matcher = new Matcher(routes, parseConfigOrDefaults(graph.configText(CONFIG_FILE)).services.hosts);
  const found: Link[] = [];
  for (const [file, needs] of gather(routes, needed)) {
    for (const need of needs) found.push(...[linkOf(graph, matcher, file, need) ?? []].flat());
    yield;
  }
  doubtHosts(matcher, found);
  const links = new Links((need, file) => matcher.match(need, file));
  for (const link of found) links.add(link);
  return links;
});
