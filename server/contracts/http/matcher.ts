// Decides which routes serve a need, and whether that is known or only possible.
import { is } from '../../frameworks/kit/known.ts';
import { joinRoute } from '../../frameworks/kit/routes.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { groupBy, unique } from '../../model/collections.ts';
import type { Need } from './needs.ts';
import { ELLIPSIS, hasHole, isLiteral, REST } from './paths.ts';
import type { Route, Routes } from './routes.ts';
import { best, RouteTree, type Match } from './tree.ts';

export interface Verdict {
  routes: Route[];
  /** Whether the routes are known to serve it. If not, each of them only may. */
  isSure: boolean;
  /** Whether they match only if a prefix is left out on one side. */
  isLoose?: boolean;
}

const LOOPBACK = /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
/** What a proxy in front of a service may strip. */
const GATEWAY = /^(?:api|backend|v\d+)$/;

/** One statement may give several handlers, of which one wraps the others. */
const isSame = (a: Route, b: Route): boolean =>
  a.handler === b.handler || (a.file === b.file && a.start === b.start && a.method === b.method && a.path === b.path);

export class Matcher {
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

  private byName({ name = '', methods }: Need, file: SourceFile): Verdict {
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
    const found = tree.matches(segments, !address.segments.every(hasHole));
    return (methods.length > 0 ? methods : [undefined]).map((method) => best(found, method, address));
  }

  /** The routes that match if a prefix is left out on one side, which is a guess. */
  private loosely(need: Need, file: SourceFile): Route[] {
    const { segments, host } = need.address;
    const tries = need.kind === 'text' && host !== undefined && !file.isTest ? [] : [[REST, ...segments]];
    const isAhead = (route: Route) =>
      host === undefined || file.isTest || route.isPartial || (host === '' && need.isSure && !!need.defaults);
    const ahead = tries
      .flatMap((one) => this.inTree(this.tree, one, need).flat())
      .filter(({ route, rank }) => isAhead(route) && /^3*2*0/.test(rank));
    const tail = ({ rank }: Match) => rank.replace(/^3*/, '');
    const [closest] = ahead.map(tail).toSorted();
    if (ahead.length > 0 || need.kind === 'text')
      return this.nearest(
        ahead.filter((match) => tail(match) === closest),
        file,
      ).map(({ route }) => route);
    for (let skipped = 1; skipped < segments.length; skipped++) {
      // A gateway may have the name of the service after its own prefix.
      const isProxied =
        GATEWAY.test(segments[0]!) && segments.slice(1, skipped - 1).every((segment) => GATEWAY.test(segment));
      if (!isProxied && this.partial.length === 0) break;
      const found = this.inTree(this.tree, segments.slice(skipped), need).flat();
      const behind = found.filter(({ route, rank }) => rank.includes('0') && (isProxied || route.isPartial));
      if (behind.length > 0) return behind.map(({ route }) => route);
    }
    return [];
  }

  match(need: Need, file: SourceFile): Verdict {
    if (need.name !== undefined) return this.byName(need, file);
    const { segments, host } = need.address;
    let lists = this.inTree(this.tree, segments, need);
    if (file.isTest && lists.flat().length === 0) lists = this.inTree(this.bare, segments, need);
    if (file.isTest || host === '') lists = lists.map((list) => this.nearest(list, file));
    const routes = unique(lists.flat().map(({ route }) => route));
    if (routes.length === 0)
      return { routes: segments.some(isLiteral) ? unique(this.loosely(need, file)) : [], isSure: false, isLoose: true };
    const isSingle = (list: Match[]) =>
      list.every(({ isSure, route }) => isSure && !route.path.includes(ELLIPSIS) && isSame(route, list[0]!.route));
    return { routes, isSure: need.isSure && lists.every(isSingle) };
  }

  /** A server that requests a host which is not known is more likely to mean another's than its own. */
  mayBeForeign({ address, isRelative }: Need, file: SourceFile, { routes }: Verdict): boolean {
    const own = this.routes.services.of(file);
    return address.host === undefined && !file.isTest && !isRelative && routes.some(({ service }) => service === own);
  }

  /** What serves any path at all. */
  fallbacks({ address }: Need): Route[] {
    return this.tree.matches(address.segments).flatMap(({ route, isFallback }) => (isFallback ? route : []));
  }
}
