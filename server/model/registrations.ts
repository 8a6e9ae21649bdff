// Recognises the places where a file registers a function under a route, a command or an event:
// `app.get('/users', list)`, `emitter.on('close', ...)`, `cobra.Command{Use: "serve", Run: ...}`.
// It reads only facts, so it serves every language. A worker uses it to make symbols of inline
// handlers, and flows use it to find named ones. Spelling is the only evidence, so a registration
// makes an entry point and never a call.
import type { Annotation, DeclFacts } from './declaration.ts';
import { NO_EXPR, type Expr, type ExprId, type ExprOf } from './expr.ts';
import type { Site } from './facts.ts';
import { DeclFlag } from './kinds.ts';

export interface FileSyntax {
  decls: readonly DeclFacts[];
  sites: readonly Site[];
  expr(id: ExprId): Expr;
}

export interface Registration {
  /** `GET` and a path, `command` and its name, or `on` and an event. */
  trigger: Annotation;
  /** A function literal, or an expression that names the handler or the function that makes it. */
  handler: ExprId;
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
const EVENTS = words('on once addListener prependListener addEventListener addHook subscribe');
const COMMANDS = words('command registerCommand');

/** How far chains of calls, variables and wrappers are followed. */
const MAX_HOPS = 64;
const MAX_WRAPPERS = 4;

type Call = ExprOf<'call'>;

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

export class Registrations {
  private readonly file: FileSyntax;
  private variables?: Map<string, ExprId>;
  /** Callbacks that register routes under a prefix, as in chi's `r.Route("/users", func...)`. */
  private readonly groups: { start: number; end: number; path: string }[] = [];

  constructor(file: FileSyntax) {
    this.file = file;
  }

  all(): Registration[] {
    const found: Registration[] = [];
    const calls = this.file.sites.filter(({ kind }) => kind === 'calls' || kind === 'instantiates');
    for (const site of calls.toSorted((a, b) => a.start - b.start)) {
      const call = this.file.expr(site.expr);
      if (call.op === 'call' && call.args.length > 0) found.push(...this.inCall(site, call));
    }
    return found;
  }

  /** The function literal that an expression is, if it is one. */
  lambda(id: ExprId): DeclFacts | undefined {
    const expr = this.file.expr(id);
    const decl = expr.op === 'declaration' ? this.file.decls[expr.decl] : undefined;
    return decl?.kind === 'function' && decl.flags & (DeclFlag.Local | DeclFlag.Handler) ? decl : undefined;
  }

  /** The path prefix of the router that a variable of this file holds. */
  prefixOfVariable(name: string): string {
    return this.prefix(this.initializer(name));
  }

  private initializer(name: string): ExprId {
    this.variables ??= new Map(
      this.file.decls
        .filter(({ kind }) => kind === 'variable' || kind === 'constant')
        .map((decl) => [decl.name, decl.type]),
    );
    return this.variables.get(name) ?? NO_EXPR;
  }

  /** Looks through variables. */
  private value(id: ExprId): Expr {
    let expr = this.file.expr(id);
    for (let hops = 0; hops < MAX_WRAPPERS; hops++) {
      if (expr.op === 'name') expr = this.file.expr(this.initializer(expr.name));
      else if (expr.op === 'same' || expr.op === 'element' || expr.op === 'named') expr = this.file.expr(expr.of);
      else break;
    }
    return expr;
  }

  private text(id: ExprId | undefined): string | undefined {
    const expr = this.value(id ?? NO_EXPR);
    return expr.op === 'primitive' && expr.name === 'string' ? expr.value : undefined;
  }

  private calleeName({ callee }: Call): string {
    const expr = this.file.expr(callee);
    return expr.op === 'member' || expr.op === 'name' ? expr.name : '';
  }

  private receiver({ callee }: Call): ExprId {
    const expr = this.file.expr(callee);
    return expr.op === 'member' ? expr.of : NO_EXPR;
  }

  /** The calls that an expression is a chain of, last first. */
  private chain(id: ExprId): Call[] {
    const calls: Call[] = [];
    for (let expr = this.value(id); expr.op === 'call' && calls.length < MAX_HOPS;) {
      calls.push(expr);
      expr = this.value(this.receiver(expr));
    }
    return calls;
  }

  private prefix(router: ExprId): string {
    const pathOf = (call: Call): string => {
      if (call.args.length === 1 || this.calleeName(call) === 'Group') {
        if (GROUPS.has(this.calleeName(call))) return this.text(call.args[0]) ?? '';
      }
      const keyword = call.args.find((id) => {
        const argument = this.file.expr(id);
        return argument.op === 'named' && PREFIX_KEYWORDS.has(argument.name);
      });
      return this.text(keyword) ?? '';
    };
    return this.chain(router).map(pathOf).filter(Boolean).toReversed().join('/');
  }

  /** Looks inside wrappers such as `catchErrors(handler)`. A call with nothing to unwrap makes the handler. */
  private unwrap(id: ExprId, depth = 0): ExprId[] {
    const expr = this.file.expr(id);
    if (this.lambda(id) || expr.op === 'name' || expr.op === 'member') return [id];
    if (depth === MAX_WRAPPERS) return [];
    if (expr.op === 'same' || expr.op === 'named') return this.unwrap(expr.of, depth + 1);
    if (expr.op !== 'call') return [];
    const inner = expr.args.flatMap((argument) => this.unwrap(argument, depth + 1));
    return inner.length > 0 ? inner : [id];
  }

  /** Of several functions, the others are middleware. Echo, whose verbs are in capitals, takes the handler first. */
  private register(trigger: Annotation, args: readonly ExprId[], handlerFirst = false): Registration[] {
    const candidates = args.filter((id) => this.unwrap(id).length > 0);
    const plain = handlerFirst ? candidates.find((id) => this.file.expr(id).op !== 'call') : undefined;
    const chosen = plain ?? candidates.at(-1);
    return chosen === undefined ? [] : this.unwrap(chosen).map((handler) => ({ trigger, handler }));
  }

  private inCall(site: Site, call: Call): Registration[] {
    const { name } = site;
    const first = this.text(call.args[0]);
    const rest = call.args.slice(1);
    const routes = this.routes(site, call, first);
    if (routes.length > 0) return routes;
    if (first && EVENTS.has(name)) return this.register({ name: 'on', argument: first }, rest.slice(0, 1));
    if (first && COMMANDS.has(name)) return this.register(command(first), rest);
    if (name !== 'action') return [];
    const named = this.chain(this.receiver(call)).find((each) => COMMANDS.has(this.calleeName(each)));
    const title = this.text(named?.args[0]);
    return title ? this.register(command(title), call.args) : [];
  }

  private routes(site: Site, call: Call, first: string | undefined): Registration[] {
    const { name } = site;
    const receiver = this.receiver(call);
    const rest = call.args.slice(1);
    const isCapitals = /^[A-Z]+$/.test(name);
    const route = (verb: string, path: string, args: readonly ExprId[]): Registration[] => {
      while (this.groups.length > 0 && this.groups.at(-1)!.end <= site.start) this.groups.pop();
      const outer = this.groups.filter(({ start }) => start <= site.start).map((group) => group.path);
      const argument = joinRoute(...outer, this.prefix(receiver), path);
      return this.register({ name: verb, argument }, args, isCapitals);
    };
    const verb = receiver === NO_EXPR ? undefined : verbOf(name);
    if (first === undefined) {
      // `router.route('/users').get(list)`, `resource("/users").route(get().to(list))`
      if (!(verb || name === 'route' || name === 'to') || !this.prefix(receiver).startsWith('/')) return [];
      if (name === 'route') return this.verbChain(call.args[0]!).flatMap(([each, args]) => route(each, '', args));
      return verb && isCapitals ? [] : route(verb ?? 'ANY', '', call.args);
    }
    if (rest.length === 0) return [];

    const isPath = /^[/*]/.test(first) || (first === '' && isCapitals);
    const group = isPath && name === 'Route' ? this.lambda(rest[0]!) : undefined;
    if (group) {
      while (this.groups.length > 0 && this.groups.at(-1)!.end <= site.start) this.groups.pop();
      this.groups.push({ start: group.start, end: group.end, path: first });
      return [];
    }
    if (verb && isPath) return route(verb, first, rest);
    const second = this.text(rest[0]);
    if (VERB_FIRST.has(name) && verbOf(first) && second?.startsWith('/')) return route(verbOf(first)!, second, rest);
    if (ANY_VERB.has(name)) {
      const [, method = 'ANY', path] = /^(?:([A-Z]+)\s+)?(\/.*)$/.exec(first) ?? [];
      return path === undefined ? [] : route(method, path, rest);
    }
    if (name === 'use' && isPath)
      return route(
        'USE',
        first,
        rest.filter((id) => this.lambda(id)),
      );
    if (!PATH_FIRST.has(name) || (name === 'route' && !isPath)) return [];
    const verbs = this.verbChain(rest[0]!);
    if (verbs.length > 0) return verbs.flatMap(([each, args]) => route(each, first, args));
    return route('ANY', first, rest);
  }

  /** The verbs and handlers of `get(list).post(create)` and `get().to(list)`. */
  private verbChain(id: ExprId): [string, ExprId[]][] {
    const found: [string, ExprId[]][] = [];
    let target: ExprId[] = [];
    for (const call of this.chain(id)) {
      const verb = verbOf(this.calleeName(call));
      if (verb) found.push([verb, call.args.length > 0 ? call.args : target]);
      else if (this.calleeName(call) === 'to') target = call.args;
    }
    return found.toReversed();
  }
}

const command = (usage: string): Annotation => ({ name: 'command', argument: usage.trim().split(/\s/)[0]! });
