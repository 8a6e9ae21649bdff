// Laravel's routes. A group gives its attributes to the routes that are written in its closure, or in a file that it loads.
import { cached } from '../model/collections.ts';
import { dirOf, joinPath } from '../model/paths.ts';
import type { Sketch, TermId } from '../model/sketch.ts';
import { callable, classNamedBy, methodOf } from './kit/callables.ts';
import { routerAt, type Declaring, type Router, type Rule } from './kit/declaring.ts';
import { joinRoute, verbOf, verbsIn } from './kit/routes.ts';
import { chainOf, each, fieldOf, plain, type Call, type Value } from './kit/values.ts';

const routesIn = (path: string): string => `${path} routes`;

/** The folder of the application that a file belongs to. */
const applicationOf = (path: string): string => /^(.*?)\/?(?:(?<=^|\/)(?:app|bootstrap|routes)\/.*)?$/.exec(path)![1]!;

const isOnRouter = ({ receiver }: Call): boolean => /^(?:Route|\$router)$/.test(chainOf(receiver).at(-1)?.name ?? '');

interface Group {
  id: TermId;
  start: number;
  end: number;
}

const groups = new WeakMap<Sketch, Group[]>();

const groupsIn = (sketch: Sketch): Group[] =>
  cached(groups, sketch, () =>
    sketch.calls.flatMap((id) => {
      const call = sketch.terms[id]!;
      const [callee, body] =
        call.op === 'call' ? [call.of, call.parts.at(-1) ?? 0].map((part) => sketch.terms[part]!) : [];
      return callee?.op === 'name' && callee.name === 'group' && body?.op === 'function'
        ? { id, start: body.at, end: body.end }
        : [];
    }),
  );

/** What a call, the calls before it and the groups around it say, outermost first. */
class Attributes {
  private readonly calls: Call[];

  constructor(out: Declaring, call: Call) {
    const { unit } = call.source;
    const { start } = call.span();
    const around = groupsIn(unit.sketch).filter((group) => group.start <= start && start < group.end);
    this.calls = [...around.map(({ id }) => out.call({ unit, id })), call].flatMap((last) => [
      ...chainOf(last.receiver)
        .flatMap((link) => link.call ?? [])
        .toReversed(),
      last,
    ]);
    this.calls.push(...call.sequel);
  }

  /** As a method of the chain, or as a key of a group's array. */
  all(...names: string[]): Value[] {
    return this.calls.flatMap((call) =>
      call.name === 'group' ? (fieldOf(call.arg(0), ...names) ?? []) : names.includes(call.name) ? call.args : [],
    );
  }
}

function routerOf(out: Declaring, call: Call, attributes: Attributes): Router {
  const prefix = joinRoute(...attributes.all('prefix').map((value) => out.pathsOf(value)[0] ?? ''));
  const classes = attributes.all('middleware').flatMap(each);
  const middleware = classes.flatMap((value) => methodOf(out, classNamedBy(out, value), 'handle') ?? []);
  return { ...routerAt(routesIn(call.source.unit.path)), prefix, middleware };
}

/** Besides the method, a request runs the constructor. */
const partsOf = (out: Declaring, type: string | undefined): string[] =>
  type ? [methodOf(out, type, '__construct') ?? []].flat() : [];

function handlerOf(
  out: Declaring,
  call: Call,
  at: number,
  attributes: Attributes,
): [handler: string, type?: string | undefined] {
  const given = call.arg(at, 'action');
  const action = fieldOf(given, 'uses') ?? given;
  const written = plain(action);
  if (written === undefined)
    return [callable(out, action), classNamedBy(out, action?.is === 'list' ? action.items[0] : action)];
  const [, method] = written.split('@');
  const type = classNamedBy(out, attributes.all('controller').at(-1));
  if (method === undefined) return [methodOf(out, type, written) ?? '', type];
  return [out.program.referent(call.source.unit, call.span(at).end - 1 - method.length).symbols[0] ?? ''];
}

/** `where('path', '.*')` lets a parameter take slashes. */
function widened(path: string, call: Call): string {
  const wide = call.sequel.flatMap((next) =>
    next.name === 'where' && /^\(?\.[*+]\??\)?$/.test(plain(next.arg(1)) ?? '') ? plain(next.arg(0)) : [],
  );
  return path.replaceAll(/\{(\w+)(\??)\}/g, (whole, name: string, optional: string) =>
    wide.includes(name) ? `{*${name}${optional}}` : whole,
  );
}

const route: Rule = (call, out) => {
  if (!isOnRouter(call)) return false;
  const attributes = new Attributes(out, call);
  const at = call.name === 'match' ? 1 : 0;
  const isFixed = call.name === 'view' || /redirect/i.test(call.name);
  const methods = at === 1 ? verbsIn(call.arg(0)) : [verbOf(call.name) ?? (call.name === 'view' ? 'GET' : 'ANY')];
  const [handler, type] = isFixed ? [''] : handlerOf(out, call, at + 1, attributes);
  const inArray = each(fieldOf(call.arg(at + 1), 'as'));
  const isNamed = inArray.length > 0 || [...call.sequel, ...chainOf(call.receiver)].some(({ name }) => name === 'name');
  const name = isNamed ? [...attributes.all('name', 'as'), ...inArray].map(plain).join('') : undefined;
  const router = routerOf(out, call, attributes);
  for (const path of out.pathsOf(call.arg(at, 'uri')))
    for (const method of methods)
      out.routes.push({
        ...call.span(at),
        router,
        method,
        path: widened(path, call),
        handler,
        name,
        middleware: partsOf(out, type),
      });
  return true;
};

/** Each with its verbs, whether it is of one object, and what follows in the path. */
const ACTIONS = [
  ['index', 'GET', false, ''],
  ['create', 'GET', false, 'create'],
  ['store', 'POST', false, ''],
  ['show', 'GET', true, ''],
  ['edit', 'GET', true, 'edit'],
  ['update', 'PUT PATCH', true, ''],
  ['destroy', 'DELETE', true, ''],
] as const;

const parameterOf = (plural: string): string =>
  `{${plural
    .replace(/.*\//, '')
    .replace(/ies$/, 'y')
    .replace(/(?<=ss|x|ch|sh)es$|(?<!s)s$/, '')
    .replaceAll('-', '_')}}`;

function addResource(out: Declaring, call: Call, title: string, controller: Value | undefined): void {
  const attributes = new Attributes(out, call);
  const listed = (name: string) =>
    [...attributes.all(name), ...each(fieldOf(call.arg(2), name))].flatMap(each).map(plain);
  const [only, except] = [listed('only'), listed('except')];
  const type = classNamedBy(out, controller);
  const router = routerOf(out, call, attributes);
  const steps = title.split('.');
  const isShallow = call.sequel.some(({ name }) => name === 'shallow');
  const parents = steps.slice(0, -1).map((step) => `${step}/${parameterOf(step)}`);
  const prefix = attributes.all('name', 'as').map(plain).join('');
  for (const [action, verbs, isOne, suffix] of ACTIONS) {
    if (
      except.includes(action) ||
      (only.length > 0 && !only.includes(action)) ||
      (call.name.startsWith('api') && suffix)
    )
      continue;
    const isAlone = isShallow && isOne;
    const path = joinRoute(...(isAlone ? [] : parents), steps.at(-1)!, isOne ? parameterOf(steps.at(-1)!) : '', suffix);
    const name = `${prefix}${(isAlone ? steps.at(-1)! : title).replace(/.*\//, '')}.${action}`;
    const handler = methodOf(out, type, action);
    // A controller that lacks the method serves nothing there.
    if (
      handler === undefined &&
      type &&
      out.program.classOf(type)!.foreignBases.every((base) => base.endsWith('Controller'))
    )
      continue;
    for (const method of verbs.split(' '))
      out.routes.push({
        ...call.span(0),
        router,
        method,
        path,
        handler: handler ?? '',
        name,
        middleware: partsOf(out, type),
      });
  }
}

const resource: Rule = (call, out) => {
  if (!isOnRouter(call)) return false;
  const first = call.arg(0, 'name');
  if (first?.is === 'record') for (const key of first.keys) addResource(out, call, key, first.field(key));
  else for (const title of out.pathsOf(first)) addResource(out, call, title, call.arg(1, 'controller'));
  return true;
};

/** The file of `base_path('routes/a.php')` or `__DIR__ . '/a.php'`. */
function fileOf(out: Declaring, { source: { unit } }: Call, value: Value | undefined): string | undefined {
  const isFromBase = value?.call?.name === 'base_path';
  const [path] = out.pathsOf(isFromBase ? value.call!.arg(0) : value);
  return path?.endsWith('.php')
    ? joinPath(isFromBase ? applicationOf(unit.path) : dirOf(unit.path), path.replace(/^…/, ''))
    : undefined;
}

function mount(out: Declaring, call: Call, file: string | undefined, prefix = ''): void {
  if (file) out.mounts.push({ parent: routerOf(out, call, new Attributes(out, call)), prefix, child: routesIn(file) });
}

/** It loads the files that it is given, and those whose paths are written directly in its closure. */
const group: Rule = (call, out) => {
  if (!isOnRouter(call)) return false;
  const { unit, id } = call.source;
  const { terms, paths } = unit.sketch;
  for (const value of each(call.args.at(-1))) mount(out, call, fileOf(out, call, value));
  const isInside = (at: number) =>
    groupsIn(unit.sketch).findLast(({ start, end }) => start <= at && at < end)?.id === id;
  const loads = terms.flatMap((term, at) =>
    term.op === 'call' && isInside(term.spans[0]!) ? out.call({ unit, id: at }) : [],
  );
  const given = loads.flatMap((inner) => (inner.name === 'group' ? inner.span(inner.args.length - 1) : []));
  const isOwn = (at: number) => isInside(at) && !given.some(({ start, end }) => start <= at && at < end);
  for (const inner of loads)
    if (inner.name === 'base_path' && isOwn(inner.span().start))
      mount(
        out,
        call,
        plain(inner.arg(0))?.endsWith('.php') ? joinPath(applicationOf(unit.path), plain(inner.arg(0))!) : undefined,
      );
  for (const [start, , path] of paths) {
    const whole = terms[path]!;
    const term = whole.op === 'join' ? terms[whole.parts.at(-1)!]! : whole;
    if (term.op === 'text' && term.text.endsWith('.php') && isOwn(start))
      mount(out, call, joinPath(dirOf(unit.path), term.text));
  }
  return true;
};

const withRouting: Rule = (call, out) => {
  for (const value of each(call.arg(2, 'api')))
    mount(out, call, fileOf(out, call, value), plain(call.arg(-1, 'apiPrefix')) ?? 'api');
  return true;
};

export const ROUTE_RULES: Record<string, Rule> = {
  'get post put patch delete options any match view redirect permanentRedirect': route,
  'resource resources apiResource apiResources': resource,
  group,
  withRouting,
};
