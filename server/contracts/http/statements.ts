// Reads the calls that register a handler, or mount one router on another, by the roles that frameworks give to names.
import { routerAt, type Router, type Serving } from '../../frameworks/kit/declaring.ts';
import type { Role } from '../../frameworks/kit/framework.ts';
import { anyOf, FRAMEWORKS, frameworksOf, hasRole, is, known, matches } from '../../frameworks/kit/known.ts';
import { verbOf, verbsIn } from '../../frameworks/kit/routes.ts';
import {
  chainOf,
  each,
  fieldOf,
  isThing,
  plain,
  text,
  UNKNOWN,
  type Call,
  type Frame,
  type Source,
  type Value,
} from '../../frameworks/kit/values.ts';
import { canRun } from '../values/handlers.ts';
import { concatenate } from '../values/texts.ts';
import { PREFIX_KEYWORDS, roleOf, type Declarations } from './declarations.ts';
import { spell } from './paths.ts';

const MAX_FRAMES = 500;

class Statement {
  private readonly out: Declarations;
  private readonly call: Call;
  private readonly has: (role: Role) => boolean;
  /** Whether the callee is known to be a server framework's. If not, the call has to look the part. */
  private readonly isKnown: boolean;
  private readonly traits: Serving;

  constructor(out: Declarations, call: Call) {
    this.out = out;
    this.call = call;
    const { frameworks, isKnown } = frameworksOf(call);
    this.has = (role) => hasRole(frameworks, role, call.name);
    this.isKnown = isKnown;
    this.traits = isKnown ? frameworks.find(({ serves }) => serves)!.serves! : { hasVerbs: true };
  }

  private get routers(): Router[] {
    const { out, call } = this;
    const found = out.routersOf(call.receiver);
    return found.length > 0 ? found : [routerAt(call.key, true)];
  }

  /** Of several functions, the others are middleware. */
  private route(methods: readonly string[], at: number, path: Value | undefined, args: readonly Value[]): void {
    const { out, call, isKnown } = this;
    const { interpreter } = out;
    const given = args.flatMap((value) => each(fieldOf(value, 'handler') ?? value));
    const mayServe = (value: Value) =>
      isKnown
        ? value.is === 'thing' || value.is === 'function' || out.handlers(value).length > 0
        : out.handlers(value).some((id) => canRun(interpreter, id));
    const candidates = given.filter(mayServe);
    const isFirst = this.has('handlerFirst') && (isKnown || candidates.some(({ call: maker }) => !maker));
    const chosen = isFirst ? candidates.find(({ call: maker }) => isKnown || !maker) : candidates.at(-1);
    if (!chosen) return;
    const handlers = out.handlers(chosen);
    const hooks = args.flatMap((value) => each(fieldOf(value, 'preHandler', 'onRequest', 'preValidation')));
    const middleware = [...candidates, ...hooks].flatMap((value) => [...out.handlers(value), ...out.wrappers(value)]);
    const listed = call.sequel.flatMap((next) => (roleOf(next)('verbLists') ? next.args.flatMap(verbsIn) : []));
    const name = plain(call.option('name', 'endpoint'));
    const unlessRouter = out.mountable(chosen).at(-1);
    const { ignoresCase, hasSubtrees } = this.traits;
    for (const router of this.routers) {
      for (const written of path ? out.pathsOf(path) : ['']) {
        const [, verb, own = ''] = /^(?:([A-Z]+)\s+)?(.*)$/s.exec(written)!;
        const isSubtree =
          (hasSubtrees && own.endsWith('/')) ||
          chainOf(call.receiver).some((link) => link.call && roleOf(link.call)('subtrees') && !path);
        for (const method of verb ? [verb] : listed.length > 0 ? listed : methods)
          for (const handler of handlers.length > 0 ? handlers : [''])
            out.routes.push({
              ignoresCase,
              ...call.span(at),
              router,
              method,
              path: own,
              handler,
              middleware,
              name,
              unlessRouter,
              isSubtree,
            });
      }
    }
  }

  /** `get(list).post(create)` and `get().to(list)`. */
  private verbChain(at: number, path: Value | undefined, value: Value | undefined): boolean {
    let target: Value[] = [];
    const verbs = chainOf(value).flatMap(({ call }): [string, Value[]][] => {
      const verb = call && verbOf(call.name);
      if (call && roleOf(call)('targets')) target = call.args;
      return verb ? [[verb, call.args.length > 0 ? call.args : target]] : [];
    });
    for (const [verb, args] of verbs.toReversed()) this.route([verb], at, path, args);
    return verbs.length > 0;
  }

  private mount(path: Value | undefined, children: readonly Value[]): void {
    const { out, call } = this;
    const option = call.option(...PREFIX_KEYWORDS);
    const prefixes = out.pathsOf(path ?? option);
    const middleware = [...children, ...each(call.option('dependencies'))].flatMap((value) => out.handlers(value));
    for (const parent of this.routers) {
      for (const prefix of prefixes.length > 0 ? prefixes : ['']) {
        if (this.has('middleware') || call.option('dependencies'))
          out.uses.push({ router: parent, path: prefix, middleware });
        for (const value of children) {
          const replaces = option !== undefined && this.has('replacingMounts');
          for (const child of out.mountable(value)) out.mounts.push({ parent, prefix, child, replaces });
        }
      }
    }
  }

  /** Whether the receiver has the whole path, as in `router.route('/users').get(list)`. */
  private get hasPath(): boolean {
    const calls = chainOf(each(this.call.receiver)[0]).flatMap((link) => link.call ?? []);
    const maker = calls.find((call) => !verbOf(call.name) && !roleOf(call)('verbLists'));
    return maker !== undefined && roleOf(maker)('prefixes') && maker.args.length === 1;
  }

  private withPath(verb: string | undefined, first: Value, rest: readonly Value[]): void {
    const { call, has } = this;
    const handlers = [...rest, ...each(call.option('view_func', 'endpoint', 'view'))];
    if (verb) return this.route([verb], 0, first, handlers);
    if (has('statics') && this.isKnown) return this.route(['GET'], 0, concatenate([first, text('/*')]), [UNKNOWN]);
    if (has('pathFirst') && this.verbChain(0, first, rest[0])) return;
    if (!has('anyVerb') && !(has('pathFirst') && (this.isKnown || !has('mounts')))) return;
    const methods = verbsIn(call.option('method', 'methods'));
    const isClass = handlers.some((value) => is('binders', value.call?.name ?? ''));
    this.route(methods.length > 0 ? methods : [has('getByDefault') && !isClass ? 'GET' : 'ANY'], 0, first, handlers);
  }

  read(): void {
    const { call, has, isKnown, out } = this;
    const { args, receiver } = call;
    const [first, ...rest] = args;
    if (!first) return;
    const written = each(first).find((one) => one.is === 'text');
    const isPath = written !== undefined && (isKnown || /^(?:[A-Z]+\s+)?[/*…]|^$/.test(spell(written)));
    const isComputed =
      isThing(first) &&
      rest.length > 0 &&
      !out.handlers(first).some((id) => canRun(out.interpreter, id) && !first.call);
    const verb = receiver && this.traits.hasVerbs ? verbOf(call.name) : undefined;

    if (has('mounts') || has('middleware') || (has('nests') && args.at(-1)?.is === 'function')) {
      const hasPrefix = isPath || (isComputed && /url|path|prefix|base|route$|root/i.test(first.name));
      this.mount(hasPrefix ? first : undefined, hasPrefix ? rest : args);
    }
    const url = has('builders') && first.is === 'record' ? fieldOf(first, 'url', 'path') : undefined;
    const methods = verbsIn(
      url ? call.option('method', 'methods') : has('verbFirst') && rest.length > 1 ? first : undefined,
    );
    if (url) this.route(methods.length > 0 ? methods : ['ANY'], 0, url, args);
    else if (methods.length > 0) this.route(methods, 1, rest[0], rest.slice(1));
    else if (!isPath && this.hasPath && has('builders')) this.verbChain(-1, undefined, first);
    else if (!isPath && this.hasPath && (verb || has('targets'))) this.route([verb ?? 'ANY'], -1, undefined, args);
    else if (isPath || (isComputed && (isKnown || is('routers', chainOf(receiver)[0]?.name ?? ''))))
      this.withPath(verb, first, rest);
  }
}

const ROLES: Role[] = [
  'anyVerb',
  'verbFirst',
  'pathFirst',
  'builders',
  'targets',
  'middleware',
  'mounts',
  'nests',
  'statics',
];

const hasRule = anyOf(FRAMEWORKS.flatMap(({ declares = {} }) => Object.keys(declares)));
const hasRouting = known(...ROLES);
/** Rules most calls out before anything is evaluated. */
const mayDeclare = (name: string): boolean => verbOf(name) !== undefined || hasRouting(name) || hasRule(name);

/** The first function or loop that the texts among some values are open to. */
function openIn(values: readonly Value[]): Source | undefined {
  const pieces = values
    .flatMap(each)
    .flatMap((value) => (value.is === 'text' ? value.pieces : isThing(value) && !value.call ? [value] : []));
  return pieces.filter(isThing).find(({ open }) => open)?.open;
}

/** Reads a call once for each caller or item that its path depends on. */
export function declareBy(out: Declarations, call: Call, depth = 0): void {
  if (call.spelling !== undefined && !mayDeclare(call.spelling)) return;
  const { interpreter } = out;
  const { frameworks, isKnown } = frameworksOf(call);
  const rules = frameworks.flatMap(({ declares = {} }) =>
    Object.entries(declares).flatMap(([names, rule]) => (matches(names, call.name) ? rule : [])),
  );
  const isRouting = verbOf(call.name) !== undefined || ROLES.some((role) => hasRole(frameworks, role, call.name));
  if ((rules.length === 0 && !isRouting) || (isKnown && !frameworks.some(({ serves }) => serves))) return;
  if (each(call.callee).some((callee) => callee.is === 'function')) return;
  // A client may take a callback after its URL.
  if (frameworks.some(({ client }) => matches(client?.globals, chainOf(call.receiver)[0]?.name ?? ''))) return;

  const leading = hasRole(frameworks, 'verbFirst', call.name) ? call.args.slice(0, 2) : call.args.slice(0, 1);
  const open = depth < 3 ? openIn([...leading, ...each(call.option(...PREFIX_KEYWORDS))]) : undefined;
  const isRouterItself = open && call.args.length === 1 && open.unit.sketch.terms[open.id]!.op !== 'item';
  const frames: Frame[] = open && !isRouterItself ? interpreter.framesFor(open, call.frame).slice(0, MAX_FRAMES) : [];
  for (const frame of frames) declareBy(out, interpreter.call(call.source, frame), depth + 1);
  if (frames.length > 0 || rules.some((rule) => rule(call, out, isKnown))) return;
  if (isRouting) new Statement(out, call).read();
}
