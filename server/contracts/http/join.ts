// Joins what files need to the routes that files provide.
import { parseConfigOrDefaults } from '../../config/config.ts';
import { is } from '../../frameworks/kit/known.ts';
import { joinRoute } from '../../frameworks/kit/routes.ts';
import { each, text, UNKNOWN } from '../../frameworks/kit/values.ts';
import type { Edge } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { append, groupBy, unique, uniqueBy } from '../../model/collections.ts';
import { EdgeFlag } from '../../model/kinds.ts';
import { CONFIG_FILE } from '../../model/paths.ts';
import { sharedTask } from '../../scheduler/shared-task.ts';
import type { Task } from '../../scheduler/task.ts';
import { ownerAt, unitOf } from '../reader.ts';
import { best, RouteTree, type Match } from './matching.ts';
import { needAt, neededBy, type Need, type Needed } from './needs.ts';
import { addressOf, ELLIPSIS, isLiteral, REST } from './paths.ts';
import { underBase } from './requests.ts';
import { routesOf, type Route, type Routes } from './routes.ts';

/** A need, and what became of it. */
export interface Link {
  need: Need;
  file: SourceFile;
  /** The symbol that it is written in. */
  from: string;
  /** Whether the routes are known to serve it. If not, each of them only may. */
  isSure: boolean;
  routes: Route[];
  /** Whether nothing is known of its path. */
  isVague: boolean;
}

export const describeNeed = ({ methods, name, address }: Need): string =>
  [methods.join('|'), name ?? address.label].filter(Boolean).join(' ');

const LOOPBACK = /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
/** What a proxy in front of a service may strip. */
const GATEWAY = /^(?:api|backend|v\d+)$/;

class Matcher {
  private readonly tree: RouteTree;
  /** Without the prefix of the whole service, which a test may start without. */
  private readonly bare: RouteTree;
  private readonly partial: Route[];
  private readonly named: Map<string | undefined, Route[]>;
  private readonly ownTrees: Map<SourceFile, RouteTree>;

  constructor(
    private readonly routes: Routes,
    private readonly hosts: readonly string[],
  ) {
    const { all, inTests } = routes;
    this.tree = new RouteTree(all);
    this.bare = new RouteTree(
      all.filter(({ base }) => base !== ''),
      ({ path, base }) => path.slice(joinRoute(base).length),
    );
    this.partial = all.filter(({ isPartial }) => isPartial);
    this.named = groupBy(all, ({ name }) => name);
    this.ownTrees = new Map(
      Array.from(
        groupBy(inTests, ({ file }) => file),
        ([file, own]) => [file, new RouteTree(own)],
      ),
    );
  }

  isForeign({ address: { host } }: Need, file: SourceFile): boolean {
    return !!host && !LOOPBACK.test(host) && !this.hosts.includes(host) && !(file.isTest && is('testHosts', host));
  }

  /** A test's own server answers it. */
  isMocked({ address }: Need, file: SourceFile): boolean {
    return (
      this.ownTrees
        .get(file)
        ?.matches(address.segments)
        .some(({ isSure }) => isSure) ?? false
    );
  }

  /** The matches in the requester's own service, if there are any. A name, a test and a relative URL all mean those. */
  private nearest<T extends { route: Route }>(matches: T[], file: SourceFile): T[] {
    const service = this.routes.services.of(file);
    const own = matches.filter(({ route }) => route.service === service);
    return own.length > 0 ? own : matches;
  }

  private byName({ name = '', methods }: Need, file: SourceFile): Pick<Link, 'routes' | 'isSure'> {
    const parts = name.split(/[:.]/);
    const all = this.named.get(name) ?? this.named.get(parts.at(-1)) ?? [];
    const qualifier = parts.at(-2) ?? '';
    const narrowings = [
      (route: Route) => route.namespaces.includes(qualifier),
      (route: Route) => route.file.path.split(/[/.]/).includes(qualifier),
      (route: Route) => qualifier === '' && route.namespaces.length === 0,
      (route: Route) => methods.includes(route.method),
      (route: Route) =>
        methods.length > 0 && route.method === 'ANY' && !all.some(({ method }) => methods.includes(method)),
    ];
    let routes = this.nearest(
      all.map((route) => ({ route })),
      file,
    ).map(({ route }) => route);
    for (const keeps of narrowings) if (routes.some(keeps)) routes = routes.filter(keeps);
    // One declaration may serve several verbs, and one handler several paths.
    const isOne = (key: (route: Route) => unknown) => unique(routes.map(key)).length === 1;
    return { routes, isSure: isOne(({ handler }) => handler) || isOne(({ path }) => path) };
  }

  private inTree(tree: RouteTree, segments: readonly string[], { methods, address }: Need): Match[][] {
    const found = tree.matches(segments);
    return (methods.length > 0 ? methods : [undefined]).map((method) => best(found, method, address));
  }

  /** The routes that match if a prefix is left out on one side, which is a guess. */
  private loosely(need: Need, file: SourceFile): Route[] {
    const { segments, host } = need.address;
    const tries = need.kind === 'text' && host !== undefined && !file.isTest ? [] : [[REST, ...segments]];
    const isAhead = (route: Route) => host === undefined || file.isTest || route.isPartial;
    const ahead = tries
      .flatMap((one) => this.inTree(this.tree, one, need).flat())
      .filter(({ route, rank }) => isAhead(route) && /^3*2*0/.test(rank));
    if (ahead.length > 0 || need.kind === 'text') return this.nearest(ahead, file).map(({ route }) => route);
    for (let skipped = 1; skipped < segments.length; skipped++) {
      const isProxied = segments.slice(0, skipped).every((segment) => GATEWAY.test(segment));
      if (!isProxied && this.partial.length === 0) break;
      const found = this.inTree(this.tree, segments.slice(skipped), need).flat();
      const behind = found.filter(({ route, rank }) => rank.includes('0') && (isProxied || route.isPartial));
      if (behind.length > 0) return behind.map(({ route }) => route);
    }
    return [];
  }

  match(need: Need, file: SourceFile): Pick<Link, 'routes' | 'isSure'> {
    if (need.name !== undefined) return this.byName(need, file);
    const { segments, host } = need.address;
    let lists = this.inTree(this.tree, segments, need);
    if (file.isTest && lists.flat().length === 0) lists = this.inTree(this.bare, segments, need);
    if (file.isTest || host === '') lists = lists.map((list) => this.nearest(list, file));
    const routes = unique(lists.flat().map(({ route }) => route));
    if (routes.length === 0)
      return { routes: segments.some(isLiteral) ? unique(this.loosely(need, file)) : [], isSure: false };
    const isSingle = (list: Match[]) =>
      list.every(
        ({ isSure, route }) => isSure && !route.path.includes(ELLIPSIS) && route.handler === list[0]!.route.handler,
      );
    // A server that requests a host which is not known is more likely to mean another's than its own.
    const mayBeForeign =
      host === undefined &&
      !file.isTest &&
      !need.isRelative &&
      routes.some(({ service }) => service === this.routes.services.of(file));
    return { routes, isSure: need.isSure && !mayBeForeign && lists.every(isSingle) };
  }

  /** What serves any path at all. */
  fallbacks({ address }: Need): Route[] {
    return this.tree.matches(address.segments).flatMap(({ route, isFallback }) => (isFallback ? route : []));
  }
}

/** Those of a file that count: no call in a wrapper, whose callers make the request, and no text that went into one. */
function* distinctNeeds({ provided, services }: Routes, needed: readonly Needed[]): Generator<[SourceFile, Need]> {
  const needs = needed.flatMap((one) => one.needs).filter(({ kind }) => kind !== 'text');
  const passed = new Set(needs.flatMap(({ through }) => through));
  const used = new Set([
    ...provided.flatMap(({ terms }) => [...terms]),
    ...needs.flatMap(({ literals }) => literals),
    ...needed.flatMap(({ literals }) => literals),
  ]);
  const bases = groupBy(
    needed.flatMap(({ file, bases: own }) => own.map(([library, base]) => ({ file, library, base }))),
    ({ file }) => services.of(file),
  );
  for (const [at, { file, needs: own }] of needed.entries()) {
    const { terms } = unitOf(file)!.sketch;
    for (const { call, path, method, client } of provided[at]!.stubs) {
      const base = each(client!.arg(-1, 'url')).find((one) => one.is === 'text') ?? UNKNOWN;
      yield [
        file,
        {
          ...needAt(call.span(0), 'request', underBase(base, text(path)), method === 'ANY' ? ['GET'] : [method]),
          isRelative: false,
        },
      ];
    }
    for (const need of own) {
      if (
        need.kind === 'text'
          ? need.literals.every((term) => used.has(term))
          : used.has(terms[Number(/\d+$/.exec(need.call))]!)
      )
        continue;
      if (passed.has(need.call) && (need.isOpen || need.kind === 'link')) continue;
      const [url, library] = need.defaults ?? [];
      const set =
        bases.get(services.of(file))?.filter((one) => one.library === library && (file.isTest || !one.file.isTest)) ??
        [];
      if (set.length === 0) yield [file, need];
      for (const { base } of set)
        for (const one of each(underBase(base, url!))) yield [file, { ...need, address: addressOf(one) }];
    }
  }
}

export class Links {
  /** By file, then position. */
  readonly all: Link[] = [];
  private readonly byHandler = new Map<string, Link[]>();
  private readonly byConsumer = new Map<string, Link[]>();
  private readonly byFile = new Map<string, Link[]>();

  /** `match` says what would serve a need, which may be another graph's. */
  constructor(readonly match: (need: Need, file: SourceFile) => Pick<Link, 'routes' | 'isSure'>) {}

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

export const linksOf = sharedTask(function* (graph: Graph): Task<Links> {
  const routes = yield* routesOf(graph);
  const needed: Needed[] = [];
  for (const { file } of routes.provided) {
    needed.push(neededBy(graph, graph.entries.get(file.path)!));
    yield;
  }
  const matcher = new Matcher(routes, parseConfigOrDefaults(graph.configText(CONFIG_FILE)).services.hosts);
  const links = new Links((need, file) => matcher.match(need, file));
  for (const [file, pairs] of groupBy(distinctNeeds(routes, needed), ([one]) => one)) {
    const needs = uniqueBy(
      pairs.map(([, need]) => need),
      (need) => `${need.start} ${describeNeed(need)}`,
    );
    for (const need of needs.toSorted((a, b) => a.start - b.start)) {
      if (matcher.isForeign(need, file) || (need.name === undefined && matcher.isMocked(need, file))) continue;
      const { segments } = need.address;
      const isVague =
        need.name === undefined && segments.length > 0 && !segments.some(isLiteral) && segments.join('').includes(REST);
      if (need.kind === 'text' && !segments.some(isLiteral)) continue;
      const found = isVague ? { routes: [], isSure: false } : matcher.match(need, file);
      if (found.routes.length === 0 && file.isTest && need.kind === 'request' && !isVague)
        found.routes = matcher.fallbacks(need);
      links.add({ ...found, need, file, from: graph.idOf(ownerAt(file, need.start)), isVague });
    }
    yield;
  }
  return links;
});
