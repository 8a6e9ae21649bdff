// Recognises the places where a file registers a function under a route, a command or an event:
// `app.get('/users', list)`, `emitter.on('close', ...)`, `cobra.Command{Use: "serve", Run: ...}`.
// It reads only facts, so it serves every language. A worker uses it to make symbols of inline
// handlers, and flows use it to find named ones. Spelling is the only evidence, so a registration
// makes an entry point and never a call.
import type { Annotation } from './declaration.ts';
import { NO_EXPR, type ExprId } from './expr.ts';
import type { Site } from './facts.ts';
import { Spelling, type Call, type FileSyntax, type Handler, type Literal } from './registration-syntax.ts';

export interface Registration {
  /** `GET` and a path, `command` and its name, or `on` and an event. */
  trigger: Annotation;
  handler: Handler;
}

const words = (list: string): Set<string> => new Set(list.split(' '));

const VERB = /^(?:Map)?(get|post|put|patch|delete|head|options|all|any)$/i;
const ANY_VERB = words('Handle HandleFunc Map websocket ws');
/** The verb is the first argument and the path the second. */
const VERB_FIRST = words('Method MethodFunc Add Handle on');
/** The path, then a handler or a chain of verbs: axum and actix, Django, Flask. */
const PATH_FIRST = words('route path re_path add_url_rule add_api_route');
/** Calls whose result, or callback, stands for a path prefix. */
const GROUPS = words('Group Route MapGroup PathPrefix basePath route scope resource');
const PREFIX_KEYWORDS = words('prefix url_prefix');
/** On these, `get` registers a route even when its path is computed. */
const ROUTERS = /^(app|fastify|mux|\w*[rR]outer)$/;
const COMPUTED_PATH = '/…';
const EVENTS = words('on once addListener prependListener addEventListener addHook');
const COMMANDS = words('command registerCommand');
const COBRA_HOOKS = ['Run', 'PreRun', 'PostRun', 'PersistentPreRun', 'PersistentPostRun'].flatMap((key) => [
  key,
  `${key}E`,
]);

const REGISTERING = new Set([
  ...ANY_VERB,
  ...VERB_FIRST,
  ...PATH_FIRST,
  ...EVENTS,
  ...COMMANDS,
  ...words('action Route use to'),
]);

/** Rules out nearly every call by its name alone. */
const mayRegister = (name: string): boolean => REGISTERING.has(name) || VERB.test(name);

export const isRoute = ({ name }: Annotation): boolean => /^[A-Z]+$/.test(name);

export const describeTrigger = ({ name, argument }: Annotation): string => `${name} ${argument}`.trim();

export function joinRoute(...parts: string[]): string {
  const path = parts.flatMap((part) => part.split('/').filter(Boolean)).join('/');
  return path === '*' ? path : `/${path}`;
}

/** `GET` for `get` or `MapGet`, `ANY` for `all`; undefined for what is no HTTP method. */
export function verbOf(name: string): string | undefined {
  const verb = VERB.exec(name)?.[1]!.toUpperCase();
  return verb === 'ALL' ? 'ANY' : verb;
}

const command = (usage: string): Annotation => ({ name: 'command', argument: usage.trim().split(/\s/)[0]! });

const under = (trigger: Annotation, handlers: readonly Handler[]): Registration[] =>
  handlers.map((handler) => ({ trigger, handler }));

export class Registrations {
  private readonly file: FileSyntax;
  private readonly spelling: Spelling;
  /** Callbacks that register routes under a prefix, as in chi's `r.Route("/users", func...)`. */
  private readonly groups: { start: number; end: number; path: string }[] = [];

  constructor(file: FileSyntax) {
    this.file = file;
    this.spelling = new Spelling(file);
  }

  all(): Registration[] {
    const found: Registration[] = [];
    for (const site of this.file.sites) {
      const call = site.kind === 'calls' && mayRegister(site.name) ? this.file.expr(site.expr) : undefined;
      if (call?.op === 'call' && call.args.length > 0) found.push(...this.inCall(site, call));
    }
    return [...found, ...this.spelling.structsWith('Use').flatMap(cobraCommand)];
  }

  /** The path prefix of the router that a variable of this file holds. */
  prefixOfVariable(name: string): string {
    return this.prefix(this.spelling.initializer(name));
  }

  private prefix(router: ExprId): string {
    const { spelling } = this;
    const pathOf = ({ callee, args }: Call): string => {
      const name = spelling.name(callee);
      // With more arguments, `route` registers a handler and returns the same router.
      if (GROUPS.has(name) && (args.length === 1 || name === 'Group')) return spelling.text(args[0]) ?? '';
      const keyword = args.find((id) => {
        const argument = this.file.expr(id);
        return argument.op === 'named' && PREFIX_KEYWORDS.has(argument.name);
      });
      return spelling.text(keyword) ?? '';
    };
    return spelling.chain(router).map(pathOf).filter(Boolean).toReversed().join('/');
  }

  /** Of several functions, the others are middleware. Echo, whose verbs are in capitals, takes the handler first. */
  private handlersAmong(args: readonly ExprId[], handlerFirst = false): Handler[] {
    const { spelling } = this;
    const candidates = args.filter((id) => spelling.handlers(id).length > 0);
    const plain = handlerFirst ? candidates.find((id) => this.file.expr(id).op !== 'call') : undefined;
    const chosen = plain ?? candidates.at(-1);
    return chosen === undefined ? (spelling.shape(args.at(-1))?.handlers('handler') ?? []) : spelling.handlers(chosen);
  }

  private inCall(site: Site, call: Call): Registration[] {
    const { spelling } = this;
    const { name } = site;
    const rest = call.args.slice(1);
    const routes = this.routes(site, call);
    if (routes.length > 0) return routes;
    if (name === 'action') {
      const named = spelling.chain(spelling.receiver(call)).find(({ callee }) => COMMANDS.has(spelling.name(callee)));
      const title = spelling.text(named?.args[0]);
      return title ? under(command(title), this.handlersAmong(call.args)) : [];
    }
    const subject = EVENTS.has(name) || COMMANDS.has(name) ? spelling.text(call.args[0]) : undefined;
    if (!subject) return [];
    if (COMMANDS.has(name)) return under(command(subject), this.handlersAmong(rest));
    return under({ name: 'on', argument: subject }, this.handlersAmong(rest.slice(0, 1)));
  }

  private routes(site: Site, call: Call): Registration[] {
    const { spelling, groups } = this;
    const { name } = site;
    const receiver = spelling.receiver(call);
    const verb = receiver === NO_EXPR ? undefined : verbOf(name);
    const isKnown = ANY_VERB.has(name) || VERB_FIRST.has(name) || PATH_FIRST.has(name) || /^(Route|use|to)$/.test(name);
    if (!verb && !isKnown) return [];

    while (groups.length > 0 && groups.at(-1)!.end <= site.start) groups.pop();
    const isCapitals = /^[A-Z]+$/.test(name);
    const route = (method: string, path: string, args: readonly ExprId[]): Registration[] => {
      const outer = groups.filter(({ start }) => start <= site.start).map((group) => group.path);
      const argument = joinRoute(...outer, this.prefix(receiver), path);
      return under({ name: method, argument }, this.handlersAmong(args, isCapitals));
    };
    const first = spelling.text(call.args[0]);
    const rest = call.args.slice(1);
    if (!first && !(first === '' && (isCapitals || PATH_FIRST.has(name)))) {
      const options = name === 'route' ? spelling.shape(call.args[0]) : undefined;
      const url = options?.text('url') ?? options?.text('path');
      if (url) return route(verbOf(options!.text('method') ?? '') ?? 'ANY', url, call.args);
      if (verb && rest.length > 0 && ROUTERS.test(spelling.name(receiver))) return route(verb, COMPUTED_PATH, rest);
      // `router.route('/users').get(list)`, `resource("/users").route(get().to(list))`
      if (!(verb || name === 'route' || name === 'to') || !this.prefix(receiver).startsWith('/')) return [];
      if (name === 'route') return this.verbChain(call.args[0]!).flatMap(([each, args]) => route(each, '', args));
      return route(verb ?? 'ANY', isCapitals || first === '' ? COMPUTED_PATH : '', isCapitals ? rest : call.args);
    }
    if (rest.length === 0) return [];

    const isPath = /^([/*]|$)/.test(first);
    const group = isPath && name === 'Route' ? spelling.lambda(rest[0]!) : undefined;
    if (group) groups.push({ start: group.start, end: group.end, path: first });
    if (verb) return isPath ? route(verb, first, rest) : [];
    const second = spelling.text(rest[0]);
    if (VERB_FIRST.has(name) && verbOf(first) && second?.startsWith('/')) return route(verbOf(first)!, second, rest);
    if (ANY_VERB.has(name)) {
      const [, method = 'ANY', path] = /^(?:([A-Z]+)\s+)?(\/.*)$/.exec(first) ?? [];
      return path === undefined ? [] : route(method, path, rest);
    }
    const inline = rest.filter((id) => spelling.lambda(id));
    if (name === 'use') return isPath ? route('USE', first, inline) : [];
    if (!PATH_FIRST.has(name) || (name === 'route' && !isPath)) return [];
    const verbs = this.verbChain(rest[0]!);
    return verbs.length > 0 ? verbs.flatMap(([each, args]) => route(each, first, args)) : route('ANY', first, rest);
  }

  /** The verbs and handlers of `get(list).post(create)` and `get().to(list)`. */
  private verbChain(id: ExprId): [string, ExprId[]][] {
    const found: [string, ExprId[]][] = [];
    let target: ExprId[] = [];
    for (const { callee, args } of this.spelling.chain(id)) {
      const name = this.spelling.name(callee);
      const verb = verbOf(name);
      if (verb) found.push([verb, args.length > 0 ? args : target]);
      else if (name === 'to') target = args;
    }
    return found.toReversed();
  }
}

function cobraCommand(literal: Literal): Registration[] {
  const { name, argument } = command(literal.text('Use') ?? '');
  return COBRA_HOOKS.flatMap((key) =>
    under({ name, argument: key.startsWith('Run') ? argument : `${argument} ${key}` }, literal.handlers(key)),
  );
}
