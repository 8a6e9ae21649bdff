// Collects what one file says of routes, and reads the routers and paths among its values.
import {
  routerAt,
  type Declaring,
  type Mount,
  type RouteDeclaration,
  type Router,
  type Setting,
  type Use,
} from '../../frameworks/kit/declaring.ts';
import type { Role } from '../../frameworks/kit/framework.ts';
import { frameworksOf, hasRole } from '../../frameworks/kit/known.ts';
import { joinRoute } from '../../frameworks/kit/routes.ts';
import {
  chainOf,
  each,
  isThing,
  literalsOf,
  type Call,
  type Program,
  type Source,
  type Value,
} from '../../frameworks/kit/values.ts';
import type { Term } from '../../model/sketch.ts';
import { handlersOf } from '../values/handlers.ts';
import { keyOfParameter, type Interpreter } from '../values/interpreter.ts';
import { isAbsolute } from '../values/texts.ts';
import { ELLIPSIS, spell } from './paths.ts';

export const PREFIX_KEYWORDS = ['prefix', 'url_prefix'];
/** How deep wrappers are looked through, and at how many of their arguments. */
const MAX_WRAPPERS = 3;
const MAX_WRAPPED = 8;

export const roleOf =
  (call: Call) =>
  (role: Role): boolean =>
    hasRole(frameworksOf(call).frameworks, role, call.name);

export class Declarations implements Declaring {
  readonly routes: RouteDeclaration[] = [];
  readonly mounts: Mount[] = [];
  readonly uses: Use[] = [];
  readonly settings: Setting[] = [];
  /** The literals that were read as paths. */
  readonly literals = new Set<Term>();
  readonly program: Program;
  private readonly mounted = new Set<string>();

  constructor(readonly interpreter: Interpreter) {
    this.program = interpreter.program;
  }

  call(source: Source): Call {
    return this.interpreter.call(source);
  }

  handlers(value: Value | undefined): string[] {
    return handlersOf(this.interpreter, value);
  }

  wrappers(value: Value | undefined, depth = 0): string[] {
    return each(value).flatMap(({ call, symbol }) =>
      call && !symbol && depth < MAX_WRAPPERS
        ? [
            ...this.handlers(call.callee),
            ...call.args
              .slice(0, MAX_WRAPPED)
              .flatMap((part) => (part.is === 'list' ? this.handlers(part) : this.wrappers(part, depth + 1))),
          ]
        : [],
    );
  }

  pathsOf(value: Value | undefined): string[] {
    for (const literal of literalsOf(value)) this.literals.add(literal);
    const paths = each(value).flatMap((one) =>
      isAbsolute(one) ? ELLIPSIS : one.is === 'text' || one.is === 'thing' ? spell(one) : [],
    );
    // A setting that is not known is taken to have its default.
    const known = paths.filter((path) => !path.includes(ELLIPSIS));
    return known.length > 0 && value?.is === 'either' ? known : paths;
  }

  /** A chain of calls on a router gives the same one, perhaps under a prefix. */
  routersOf(value: Value | undefined): Router[] {
    return each(value).flatMap((one) => {
      const chain = chainOf(one);
      if (chain.length === 0) return [];
      const made = chain.findLastIndex(({ call }) => call);
      // Below its first call is a package or a class, unless that is itself a router which came from elsewhere.
      const below = chain[made + 1];
      const isOurs = below?.symbol !== undefined && this.program.kindOf(below.symbol) !== 'module';
      const root = made < 0 || isOurs || below?.open || below?.key.includes('#') ? below! : chain[made]!;
      const router = routerAt(root.key, root.open !== undefined);
      if (root.open) this.mountCallers(root.open, root.key);
      for (const link of chain.slice(0, made + 1).toReversed())
        if (link.call) this.extend(router, link.call, link === root);
      return router;
    });
  }

  private extend(router: Router, call: Call, isMaker: boolean): void {
    const has = roleOf(call);
    const isGroup = has('groups') || (has('prefixes') && call.args.length === 1);
    const prefix = isGroup ? call.arg(0) : isMaker ? call.option(...PREFIX_KEYWORDS) : undefined;
    if (prefix && prefix.is !== 'function') router.prefix = joinRoute(router.prefix, this.pathsOf(prefix)[0] ?? '');
    if (has('subrouters')) router.isPartial = true;
    const given = has('groups') || has('middleware') ? call.args : each(call.option('dependencies'));
    router.middleware.push(...given.flatMap((part) => this.handlers(part)));
  }

  /** A router that is a parameter is each of those that the callers pass. */
  private mountCallers(open: Source, key: string): void {
    const [, index, path] = /#\d+\.(\d+)((?:\.\w+)*)$/.exec(key) ?? [];
    if (index === undefined || path || this.mounted.has(key)) return;
    this.mounted.add(key);
    const { interpreter } = this;
    const parameter = open.unit.sketch.terms.find(
      (term) => term.op === 'parameter' && term.of === open.id && term.index === +index,
    );
    for (const frame of interpreter.framesFor(open, interpreter.top))
      for (const parent of this.routersOf(frame.argument!(+index, parameter?.op === 'parameter' ? parameter.name : '')))
        this.mounts.push({ parent, prefix: '', child: key });
  }

  /** A function stands for the router that it is given. */
  mountable(value: Value | undefined, depth = 0): string[] {
    return each(value).flatMap((one): string[] => {
      const isWrapper = one.call && depth < MAX_WRAPPERS && !(isThing(one) && chainOf(one.on).some(({ call }) => call));
      const wrapped = isWrapper
        ? one.call!.args.slice(0, MAX_WRAPPED).flatMap((part) => this.mountable(part, depth + 1))
        : [];
      const own = one.is === 'function' ? [keyOfParameter(one, 0)] : this.routersOf(one).map(({ key }) => key);
      return [...own, ...wrapped].filter(Boolean);
    });
  }
}
