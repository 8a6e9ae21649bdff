// What a file says of routes. A route is put together later, as its router may be mounted in other files.
import type { Call, Program, Source, Value } from './values.ts';

/** A router as one place sees it. */
export interface Router {
  /** The same for all views of one router. */
  key: string;
  /** What groups and options put before each path. */
  prefix: string;
  /** The key of the router that it belongs to unless it is mounted. */
  home?: string;
  /** Whether it serves nothing until it is mounted. */
  isPartial: boolean;
  middleware: string[];
}

export interface Place {
  start: number;
  end: number;
}

/** How a framework's routes behave. */
export interface Serving {
  /** Whether a call that is named as a verb registers a route. */
  hasVerbs?: boolean;
  /** Whether a path that ends in a slash also serves every path below it. */
  hasSubtrees?: boolean;
  ignoresCase?: boolean;
}

export interface RouteDeclaration extends Place {
  router: Router;
  /** In capitals, or `ANY`. */
  method: string;
  path: string;
  /** A symbol; '' if the code that serves it is not the repository's. */
  handler: string;
  /** What else runs when it is requested. */
  middleware: string[];
  /** What code may call it by, in place of its path. */
  name?: string | undefined;
  /** It is no route if this is the key of a router. */
  unlessRouter?: string | undefined;
  /** Whether it also serves every path below its own. */
  isSubtree?: boolean;
  ignoresCase?: boolean | undefined;
  /** Whether a request may add an extension such as `.json` to its path. */
  takesFormat?: boolean;
  /** Of a procedure, which has no URL: the key of a literal by which typed clients reach it. */
  key?: string;
}

export interface Mount {
  parent: Router;
  prefix: string;
  child: string;
  /** The prefix stands in place of the child's own. */
  replaces?: boolean;
  /** Qualifies the names of the child's routes. */
  namespace?: string | undefined;
}

export interface Use {
  router: Router;
  path: string;
  middleware: string[];
}

/** Holds for all routes of the service that states it, except under a test that starts only a part of the program. */
export interface Setting {
  prefix?: string | undefined;
  /** The routes that the prefix leaves out. */
  except?: string[];
  /** Put before the version that a controller states; without one, versions are no part of a path. */
  versionPrefix?: string;
  defaultVersion?: string | undefined;
}

/** What a framework's own rule reads values with, and adds its findings to. */
export interface Declaring {
  readonly program: Program;
  readonly routes: RouteDeclaration[];
  readonly mounts: Mount[];
  readonly uses: Use[];
  readonly settings: Setting[];
  call(source: Source): Call;
  /** The texts that a value may be. What is not known of one is `…`. */
  pathsOf(value: Value | undefined): string[];
  routersOf(value: Value | undefined): Router[];
  /** The keys of the routers that a value is or wraps. */
  mountable(value: Value | undefined): string[];
  /** The symbols that run when a value is used as a handler. */
  handlers(value: Value | undefined): string[];
  /** The project's own functions that a handler is wrapped in. */
  wrappers(value: Value | undefined): string[];
}

/** Returns false to leave the call to the roles. `isKnown` says that the callee is from one of the framework's packages. */
export type Rule = (call: Call, out: Declaring, isKnown: boolean) => boolean;

export const routerAt = (key: string, isPartial = false): Router => ({ key, prefix: '', isPartial, middleware: [] });

/** Stands for the router of a service that has only one, which nothing names. */
export const SOLE_ROUTER = routerAt('');
