// Puts each route's whole path together from what all files provide.
import type { Mount, RouteDeclaration, Router, Setting, Use } from '../../frameworks/kit/declaring.ts';
import { FRAMEWORKS } from '../../frameworks/kit/known.ts';
import { joinRoute } from '../../frameworks/kit/routes.ts';
import type { Entry } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import { append, cached, groupBy, unique, uniqueBy } from '../../model/collections.ts';
import { compareText } from '../../model/hash.ts';
import { sharedTask } from '../../scheduler/shared-task.ts';
import type { Task } from '../../scheduler/task.ts';
import { Services, type Service } from '../services.ts';
import { ELLIPSIS, VERSION_MARK } from './paths.ts';
import { fileRoutes, mayRouteByPath, providedBy, type Provided } from './provides.ts';
import { transcodedRoutes, type Transcoded } from './transcoded.ts';

export interface Route extends Omit<RouteDeclaration, 'router' | 'unlessRouter'> {
  /** Where it is declared. */
  file: SourceFile;
  service: Service;
  /** The part of its path that a setting of the whole service gives. */
  base: string;
  /** Whether its router is mounted in a place that was not found, so that its path may have more before it. */
  isPartial: boolean;
  endsInSlash: boolean;
  /** What its name may be qualified with. */
  namespaces: string[];
}

export const labelOf = ({ method, path, key }: Route): string =>
  `${method} ${key === undefined ? path : path.slice(1).replaceAll('/', '.')}`;

/** One way from the outermost router to a path. */
interface Way {
  path: string;
  isPartial: boolean;
  middleware: string[];
  namespaces: string[];
}

/** A router may be mounted in this many places, and so deep. */
const MAX_WAYS = 32;
const MAX_DEPTH = 32;

const isUnder = (path: string, prefix: string): boolean => {
  const [whole, start] = [path, prefix.replace(/\/?(\*|\(\.\*\)|\{\*\w*\}).*/, '')].map((each) =>
    joinRoute(each).split('/').filter(Boolean),
  );
  return start!.every((part, at) => part === whole![at] || /\W/.test(part.replaceAll(/[-.]/g, '')));
};

class Mounting {
  private readonly mounts: Map<string, Mount[]>;
  private readonly uses: Map<string, Use[]>;
  private steps = 0;

  constructor(provided: readonly Provided[]) {
    const all = uniqueBy(
      provided.flatMap(({ mounts }) => mounts),
      ({ child, prefix, parent }) => `${child} ${prefix} ${parent.key} ${parent.prefix}`,
    );
    this.mounts = groupBy(all, ({ child }) => child);
    this.uses = groupBy(
      provided.flatMap(({ uses }) => uses),
      ({ router }) => router.key,
    );
  }

  ways(router: Router, path: string): Way[] {
    this.steps = 0;
    const ways = this.outward(router, { path, isPartial: false, middleware: [], namespaces: [] }, []);
    // A router that is also mounted under a setting is shown as it is without one.
    const known = ways.filter((way) => !way.path.includes(ELLIPSIS));
    return known.length > 0 ? known : ways;
  }

  private outward(router: Router, inner: Way, passed: readonly string[]): Way[] {
    const { key, home } = router;
    const path = joinRoute(router.prefix, inner.path);
    const used = (this.uses.get(key) ?? []).filter((use) => isUnder(path, joinRoute(use.router.prefix, use.path)));
    const middleware = [...inner.middleware, ...router.middleware, ...used.flatMap((use) => use.middleware)];
    const visited = [...passed, key];
    const mounts = (this.mounts.get(key) ?? []).filter(({ parent }) => !visited.includes(parent.key));
    const isSpent = passed.length > MAX_DEPTH || ++this.steps > MAX_WAYS * MAX_DEPTH;
    if (mounts.length === 0 && home !== undefined && !visited.includes(home))
      return this.outward(
        { ...router, key: home, prefix: '', middleware: [] },
        { ...inner, path, middleware },
        visited,
      );
    if (mounts.length === 0 || isSpent) return [{ ...inner, path, middleware, isPartial: router.isPartial || isSpent }];
    const ways = mounts.flatMap(({ parent, prefix, replaces, namespace }) => {
      const namespaces = namespace ? [...inner.namespaces, namespace] : inner.namespaces;
      return this.outward(
        parent,
        { ...inner, path: joinRoute(prefix, replaces ? inner.path : path), middleware, namespaces },
        visited,
      );
    });
    return ways.slice(0, MAX_WAYS);
  }
}

const VERSION = new RegExp(`/${VERSION_MARK}([^/]*)`);

function withSetting(written: string, { prefix = '', except = [], versionPrefix, defaultVersion }: Setting) {
  const path = written.replace(VERSION, (_, stated: string) => {
    const version = stated || defaultVersion;
    return versionPrefix !== undefined && version ? `/${versionPrefix}${version}` : '';
  });
  const bare = joinRoute(written.replace(VERSION, ''));
  const isExcepted = except.some((each) => (/[*(]/.test(each) ? isUnder(bare, each) : joinRoute(each) === bare));
  const base = isExcepted ? '' : prefix;
  return { path: joinRoute(base, path), base };
}

export class Routes {
  /** By file and position, and then those of rpcs. Without those that tests declare. */
  readonly all: Route[] = [];
  /** Those that a test sets up for itself. */
  readonly inTests: Route[] = [];
  readonly byHandler = new Map<string, Route[]>();

  constructor(
    readonly services: Services,
    readonly provided: readonly Provided[],
    byPath: readonly [SourceFile, RouteDeclaration[]][],
    transcoded: readonly Transcoded[],
  ) {
    const real = provided.filter(({ file }) => !file.isTest);
    const [mounting, withTests] = [new Mounting(real), new Mounting(provided)];
    const routers = new Set(
      provided.flatMap(({ routes, mounts }) => [
        ...routes.map(({ router }) => router.key),
        ...mounts.map(({ parent }) => parent.key),
      ]),
    );
    const stated = groupBy(
      real.filter(({ settings }) => settings.length > 0),
      ({ file }) => services.of(file),
    );
    const settings = new Map<Service, Setting>();
    const settingOf = (service: Service): Setting =>
      Object.assign(
        {},
        ...FRAMEWORKS.map((each) => each.configuration?.((path) => services.read(service, path))),
        ...(stated.get(service) ?? []).flatMap((each) => each.settings),
      );

    const declared = [...provided.map(({ file, routes }) => [file, routes] as const), ...byPath];
    for (const [file, routes] of declared.toSorted(([a], [b]) => compareText(a.path, b.path))) {
      const found = routes.flatMap(({ router, unlessRouter, ...route }): Route[] => {
        if (unlessRouter !== undefined && unlessRouter !== router.key && routers.has(unlessRouter)) return [];
        // A generated gateway registers the routes of its schema, by paths that are compiled.
        if (transcoded.length > 0 && file.generatedFrom !== '' && route.path.includes(ELLIPSIS)) return [];
        const service = services.of(file);
        const setting = route.key === undefined ? cached(settings, service, () => settingOf(service)) : {};
        return (file.isTest ? withTests : mounting).ways(router, route.path).map((way) => ({
          ...route,
          ...way,
          ...withSetting(way.path, setting),
          file,
          service,
          endsInSlash: /\/\$?$/.test(route.path),
          middleware: unique([...route.middleware, ...way.middleware]).filter((id) => id !== route.handler),
        }));
      });
      const distinct = uniqueBy(found, (route) => `${labelOf(route)} ${route.handler} ${route.start}`);
      for (const route of distinct.toSorted((a, b) => a.start - b.start))
        (file.isTest ? this.inTests : this.all).push(route);
    }
    const unmounted = { base: '', isPartial: false, endsInSlash: false, middleware: [], namespaces: [] };
    for (const { server, ...route } of transcoded)
      this.all.push({ ...route, ...unmounted, service: services.of(server) });
    for (const route of this.all) if (route.handler) append(this.byHandler, route.handler, route);
  }
}

const mayProvide = ({ source }: Entry) =>
  source?.isOurs && !source.isTemplate && (source.facts.hasActiveSketch || mayRouteByPath(source.path));

function* readRoutes(graph: Graph, withTests: boolean): Task<Routes> {
  graph.requireWhole();
  const services = new Services(graph);
  const provided: Provided[] = [];
  const byPath: [SourceFile, RouteDeclaration[]][] = [];
  for (const entry of graph.entries.where(mayProvide)) {
    const file = entry.source!;
    if (file.isTest && !withTests) continue;
    const routes = file.isTest ? [] : fileRoutes(entry, (name) => services.uses(file, name));
    if (routes.length > 0) byPath.push([file, routes]);
    if (file.facts.hasActiveSketch) provided.push(providedBy(graph, entry));
    if (!withTests && (routes.length > 0 || provided.at(-1)?.routes.length)) return yield* routesWithTests(graph);
    yield;
  }
  const transcoded = transcodedRoutes(graph);
  if (!withTests && transcoded.length > 0) return yield* routesWithTests(graph);
  return new Routes(services, provided, byPath, transcoded);
}

export const routesWithTests = sharedTask((graph: Graph): Task<Routes> => readRoutes(graph, true));

/** The same, but it reads no test of a repository that has no route. Most paths and URLs are in tests. */
export const routesOf = sharedTask((graph: Graph): Task<Routes> => readRoutes(graph, false));
