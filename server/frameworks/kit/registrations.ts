// Recognises the places where a file registers a function under a route, a command or an event:
// `app.get('/users', list)`, `emitter.on('close', ...)`.
// It reads only facts, so it serves every language. A worker uses it to make symbols of inline
// handlers, and flows use it for named commands and events. Spelling is the only evidence, so a registration
// makes an entry point and never a call.
import { NO_EXPR, type ExprId } from '../../model/expr.ts';
import type { Site } from '../../model/facts.ts';
import { FRAMEWORKS, is, known } from './known.ts';
import { command, joinRoute, under, verbOf, type Registration } from './routes.ts';
import { Spelling, type Call, type FileSyntax, type Handler } from './syntax.ts';

const ROUTING = ['anyVerb', 'verbFirst', 'pathFirst', 'builders', 'targets', 'middleware', 'nests'] as const;
const isRouting = known(...ROUTING);
const isRegistering = known(...ROUTING, 'events', 'commands', 'actions');
const COMPUTED_PATH = '/…';

/** Rules out nearly every call by its name alone. */
const mayRegister = (name: string): boolean => isRegistering(name) || verbOf(name) !== undefined;

export class Registrations {
  private readonly file: FileSyntax;
  private readonly spelling: Spelling;
  /** Callbacks that register routes under a prefix, as in `r.Route("/users", func...)`. */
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
    return [...found, ...FRAMEWORKS.flatMap((each) => each.registrations?.(this.spelling) ?? [])];
  }

  private prefix(router: ExprId): string {
    const { spelling } = this;
    const pathOf = ({ callee, args }: Call): string => {
      const name = spelling.name(callee);
      // With more arguments, such a call registers a handler and returns the same router.
      const isPrefix = is('groups', name) || (args.length === 1 && is('prefixes', name));
      return (isPrefix && spelling.text(args[0])) || '';
    };
    return spelling.chain(router).map(pathOf).filter(Boolean).toReversed().join('/');
  }

  /** Of several functions, the others are middleware. */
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
    if (is('actions', name)) {
      const named = spelling.chain(spelling.receiver(call)).find(({ callee }) => is('commands', spelling.name(callee)));
      const title = spelling.text(named?.args[0]);
      return title ? under(command(title), this.handlersAmong(call.args)) : [];
    }
    const subject = is('events', name) || is('commands', name) ? spelling.text(call.args[0]) : undefined;
    if (!subject) return [];
    if (is('commands', name)) return under(command(subject), this.handlersAmong(rest));
    return under({ name: 'on', argument: subject }, this.handlersAmong(rest.slice(0, 1)));
  }

  private routes(site: Site, call: Call): Registration[] {
    const { spelling, groups } = this;
    const { name } = site;
    const receiver = spelling.receiver(call);
    const verb = receiver === NO_EXPR ? undefined : verbOf(name);
    if (!verb && !isRouting(name)) return [];

    while (groups.length > 0 && groups.at(-1)!.end <= site.start) groups.pop();
    const [handlerFirst, isBuilder] = [is('handlerFirst', name), is('builders', name)];
    const route = (method: string, path: string, args: readonly ExprId[]): Registration[] => {
      const outer = groups.filter(({ start }) => start <= site.start).map((group) => group.path);
      const argument = joinRoute(...outer, this.prefix(receiver), path);
      return under({ name: method, argument }, this.handlersAmong(args, handlerFirst));
    };
    const first = spelling.text(call.args[0]);
    const rest = call.args.slice(1);
    if (!first && !(first === '' && (handlerFirst || is('pathFirst', name)))) {
      const options = isBuilder ? spelling.shape(call.args[0]) : undefined;
      const url = options?.text('url') ?? options?.text('path');
      if (url) return route(verbOf(options!.text('method') ?? '') ?? 'ANY', url, call.args);
      if (verb && rest.length > 0 && is('routers', spelling.name(receiver))) return route(verb, COMPUTED_PATH, rest);
      // `router.route('/users').get(list)`, `resource("/users").route(get().to(list))`
      if (!(verb || isBuilder || is('targets', name)) || !this.prefix(receiver).startsWith('/')) return [];
      if (isBuilder) return this.verbChain(call.args[0]!).flatMap(([each, args]) => route(each, '', args));
      return route(verb ?? 'ANY', handlerFirst || first === '' ? COMPUTED_PATH : '', handlerFirst ? rest : call.args);
    }
    if (rest.length === 0) return [];

    const isPath = handlerFirst || /^([/*]|$)/.test(first);
    const group = isPath && is('nests', name) ? spelling.lambda(rest[0]!) : undefined;
    if (group) groups.push({ start: group.start, end: group.end, path: first });
    if (verb) return isPath ? route(verb, first, rest) : [];
    const second = spelling.text(rest[0]);
    if (is('verbFirst', name) && verbOf(first) && second?.startsWith('/')) return route(verbOf(first)!, second, rest);
    if (is('anyVerb', name)) {
      const [, method = 'ANY', path] = /^(?:([A-Z]+)\s+)?(\/.*)$/.exec(first) ?? [];
      return path === undefined ? [] : route(method, path, rest);
    }
    const inline = rest.filter((id) => spelling.lambda(id));
    if (is('middleware', name)) return isPath ? route('USE', first, inline) : [];
    if (!is('pathFirst', name) || (isBuilder && !isPath)) return [];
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
      else if (is('targets', name)) target = args;
    }
    return found.toReversed();
  }
}
