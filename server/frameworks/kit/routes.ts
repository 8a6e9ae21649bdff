// Triggers: the route, command or event under which a function is registered.
import type { Annotation } from '../../model/declaration.ts';
import type { Handler } from './syntax.ts';
import { each, isThing, plain, type Value } from './values.ts';

export interface Registration {
  /** `GET` and a path, `command` and its name, or `on` and an event. */
  trigger: Annotation;
  handler: Handler;
}

const VERB = /^(?:Map)?(get|post|put|patch|delete|head|options|all|any)$/i;

export const isRoute = ({ name }: Annotation): boolean => /^[A-Z]+$/.test(name);

export const describeTrigger = ({ name, argument }: Annotation): string => `${name} ${argument}`.trim();

export function joinRoute(...parts: string[]): string {
  const path = parts.flatMap((part) => part.split('/').filter(Boolean)).join('/');
  return path === '*' ? path : `/${path}`;
}

/** A folder such as `(shop)` or `@modal` only groups files, and an index stands for its folder. */
export const routeOfFile = (path: string): string =>
  joinRoute(path.replaceAll(/(?<=^|\/)(?:\([^/]*\)|@[^/]*)(?=\/|$)|(?<=^|\/)index$/g, ''));

/** `GET` for `get` or `MapGet`, `ANY` for `all`; undefined for what is no HTTP method. */
export function verbOf(name: string): string | undefined {
  const verb = VERB.exec(name)?.[1]!.toUpperCase();
  return verb === 'ALL' ? 'ANY' : verb;
}

/** The verbs that a value lists, as texts or as constants such as `RequestMethod.POST`. */
export const verbsIn = (value: Value | undefined): string[] =>
  each(value).flatMap(
    (one) => verbOf(plain(one) ?? (isThing(one) && !one.open ? one.name.replace(/^(?:Method|HTTP_?)/, '') : '')) ?? [],
  );

export const command = (usage: string): Annotation => ({ name: 'command', argument: usage.trim().split(/\s/)[0]! });

export const under = (trigger: Annotation, handlers: readonly Handler[]): Registration[] =>
  handlers.map((handler) => ({ trigger, handler }));
