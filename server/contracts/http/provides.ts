// What one file provides: the routes that its calls and annotations declare, or that its path stands for.
import {
  SOLE_ROUTER,
  type Mount,
  type RouteDeclaration,
  type Setting,
  type Use,
} from '../../frameworks/kit/declaring.ts';
import { FRAMEWORKS, is } from '../../frameworks/kit/known.ts';
import { verbOf } from '../../frameworks/kit/routes.ts';
import { each, type Program, type Source } from '../../frameworks/kit/values.ts';
import type { Entry } from '../../graph/entry.ts';
import type { Graph } from '../../graph/graph.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { isOwner } from '../../model/declaration.ts';
import { isPackageId } from '../../model/ids.ts';
import { DeclFlag, isCallableKind, isTypeKind } from '../../model/kinds.ts';
import type { Term } from '../../model/sketch.ts';
import { perFile, type Reader } from '../reader.ts';
import { Services } from '../services.ts';
import { unitOf } from '../units.ts';
import { Interpreter } from '../values/interpreter.ts';
import { annotatedRoutes, type AnnotatedRoute } from './annotated.ts';
import { Declarations } from './declarations.ts';
import { declareBy } from './statements.ts';

export interface Provided {
  file: SourceFile;
  routes: RouteDeclaration[];
  mounts: Mount[];
  uses: Use[];
  settings: Setting[];
  /** The methods of a declared client, each of which stands for a request. */
  stubs: AnnotatedRoute[];
  /** The literals that went into all these, and the calls that declared a route. */
  terms: ReadonlySet<Term>;
}

function annotated(reader: Reader, entry: Entry, out: Declarations): AnnotatedRoute[] {
  const callsOn = ({ file, nameStart }: Decl) =>
    unitOf(file)
      ?.at('annotations', nameStart)
      .map((source: Source) => out.call(source)) ?? [];
  const stubs: AnnotatedRoute[] = [];
  for (const decl of entry.source!.decls) {
    const isInvoked =
      is('invokedAs', decl.name) && decl.file.childrenOf(decl.parent!).every((member) => callsOn(member).length === 0);
    const holder = isInvoked ? decl.parent! : decl;
    const calls = holder.annotations.length > 0 && decl.parent ? callsOn(holder) : [];
    // The annotations of a class are prefixes, unless it is handed to a router as a function would be.
    if (
      calls.length === 0 ||
      (isTypeKind(decl.kind)
        ? !calls.some(({ receiver }) => receiver)
        : !isCallableKind(decl.kind) && decl.kind !== 'field')
    )
      continue;
    out.interpreter.begin();
    const types = isTypeKind(decl.parent!.kind) && !isInvoked ? reader.lineage(entry.idOf(decl.parent!)).decls : [];
    const owners = types.map((type) => ({ name: type.name, calls: callsOn(type) }));
    // A function within a function is no symbol, so the outer one stands for it.
    const handler = entry.idOf(ownerOf(decl));
    for (const route of annotatedRoutes(out, { name: decl.name, calls, owners })) {
      const { call, client, ...rest } = route;
      const middleware = each(call.option('dependencies')).flatMap((value) => out.handlers(value));
      if (client) stubs.push(route);
      else out.routes.push({ ...rest, ...call.span(0), handler, middleware });
    }
  }
  return stubs;
}

const ownerOf = (decl: Decl): Decl => (decl.key === '' ? ownerOf(decl.parent!) : decl);

/** A class serves each verb by the method of that name, and any of its members may run. */
function byMethod(program: Program, route: RouteDeclaration): RouteDeclaration[] {
  const type = program.classOf(route.handler);
  if (!type) return [route];
  const verbs = type.members.filter(({ name }) => verbOf(name) && verbOf(name) !== 'ANY');
  const others = type.members.filter((member) => !verbs.includes(member));
  const middleware = [...route.middleware, route.handler, ...others.map(({ symbol }) => symbol)];
  const served = verbs.filter(({ name }) => route.method === 'ANY' || verbOf(name) === route.method);
  const routes = served.map(({ name, symbol }) => ({ ...route, method: verbOf(name)!, handler: symbol, middleware }));
  // A library's base may serve the other verbs, and call any of these.
  const isPlain = type.foreignBases.every((name) => is('plainViews', name));
  if (routes.length > 0 && (isPlain || route.method !== 'ANY')) return routes;
  const hook = others.find(({ name }) => is('hooks', name));
  return [...routes, { ...route, handler: hook?.symbol ?? route.handler, middleware }];
}

export const providedBy = perFile((reader, entry): Provided => {
  const file = entry.source!;
  const unit = unitOf(file)!;
  const out = new Declarations(new Interpreter(reader));
  const { routes, mounts, uses, settings, literals: terms } = out;
  for (const id of unit.sketch.calls) {
    const count = routes.length + mounts.length;
    out.interpreter.begin();
    declareBy(out, out.call({ unit, id }));
    if (routes.length + mounts.length > count) terms.add(unit.sketch.terms[id]!);
  }
  const stubs = unit.sketch.annotations.length > 0 ? annotated(reader, entry, out) : [];
  return { file, routes: routes.flatMap((route) => byMethod(reader, route)), mounts, uses, settings, stubs, terms };
});

const BY_PATH = FRAMEWORKS.flatMap(({ fileRoutes }) => fileRoutes ?? []);

/** Whether the path is a route's in a service that depends on every package. */
export const mayRouteByPath = (path: string): boolean => BY_PATH.some((read) => read(path, () => true));

export function isRoutedByPath(graph: Graph, file: SourceFile): boolean {
  const services = new Services(graph);
  return BY_PATH.some((read) => read(file.path, (name) => services.uses(file, name)));
}

/** `uses` asks whether the file's service depends on a package. */
export function fileRoutes(entry: Entry, uses: (name: string) => boolean): RouteDeclaration[] {
  const file = entry.source!;
  return BY_PATH.flatMap((read) => read(file.path, uses) ?? []).flatMap((routeOf) =>
    file.childrenOf(file.module).flatMap((exported) => {
      const route =
        exported.kind === 'export' || exported.flags & DeclFlag.Exported ? routeOf(exported.name) : undefined;
      if (!route) return [];
      const named = file.facts.expr(exported.type);
      const own = named.op === 'declaration' ? file.decls[named.decl] : undefined;
      const namesake = named.op === 'name' ? file.childrenNamed(file.module, named.name).find(isOwner) : undefined;
      const decl = exported.key === '' ? (own ?? namesake ?? exported) : exported;
      const isWithin = (start: number) => exported.start <= start && start < exported.end;
      const handler =
        decl.key === ''
          ? entry.edges().findLast(({ start, to }) => isWithin(start) && !isPackageId(to))?.to
          : entry.idOf(decl);
      const place = { start: decl.nameStart, end: decl.nameEnd };
      return {
        ...place,
        router: SOLE_ROUTER,
        method: route.name,
        path: route.argument,
        handler: handler ?? '',
        middleware: [entry.idOf(file.module)],
      };
    }),
  );
}
