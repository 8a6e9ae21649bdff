// What all frameworks say together. Their order decides nothing.
import * as list from '../index.ts';
import { cached, words } from '../../model/collections.ts';
import type { Framework, Pattern, Role, TestRole } from './framework.ts';
import { verbOf } from './routes.ts';
import { packageOf, type Call } from './values.ts';

export const FRAMEWORKS: readonly Framework[] = Object.values(list);

export type Matcher = (text: string) => boolean;

const escape = (text: string): string => text.replace(/\W/g, '\\$&');

/** Here a string is one name. */
export function matcher(patterns: readonly (string | RegExp)[]): Matcher {
  const names = patterns.filter((each) => typeof each === 'string');
  const plain = new Set(names.filter((name) => !name.includes('*')));
  const globs = names.filter((name) => !plain.has(name)).map((name) => name.split(/\*+/).map(escape).join('.*'));
  const all = patterns.filter((each) => typeof each !== 'string');
  if (globs.length > 0) all.push(new RegExp(`^(?:${globs.join('|')})$`));
  return (text) => text !== '' && (plain.has(text) || all.some((each) => each.test(text)));
}

export const anyOf = (patterns: readonly (Pattern | undefined)[]): Matcher =>
  matcher(
    patterns.flatMap((each = []): (string | RegExp)[] =>
      typeof each === 'string' ? each.split(/\s+/) : [each].flat(),
    ),
  );

/** Whether any framework gives a spelling one of the roles. */
export const known = (...roles: Role[]): Matcher =>
  anyOf(FRAMEWORKS.flatMap((each) => roles.map((role) => each[role])));

const byRole: Partial<Record<Role, Matcher>> = {};
export const is = (role: Role, text: string): boolean => (byRole[role] ??= known(role))(text);

const matchers = new Map<Pattern, Matcher>();
export const matches = (pattern: Pattern | undefined, text: string): boolean =>
  pattern !== undefined && cached(matchers, pattern, () => anyOf([pattern]))(text);

export const hasRole = (frameworks: readonly Framework[], role: Role, text: string): boolean =>
  frameworks.some((each) => matches(each[role], text));

export interface Candidates {
  frameworks: readonly Framework[];
  /** Whether they are the ones that the package belongs to. If not, they are all that the language has. */
  isKnown: boolean;
}

const candidates = new Map<string, Candidates>();

const isListed = anyOf(FRAMEWORKS.map(({ packages }) => packages));
export const isFrameworkPackage = (name: string | undefined): boolean => name !== undefined && isListed(name);

const byLanguage = new Map<string, Framework[]>();

export const frameworksIn = (language: string): Framework[] =>
  cached(byLanguage, language, () => FRAMEWORKS.filter(({ languages }) => matches(languages, language)));

/** The frameworks whose callee this may be. */
export function frameworksOf(call: Call): Candidates {
  const [{ language }, from = ''] = [call.source.unit, packageOf(call)];
  return cached(candidates, `${language} ${from}`, () => {
    const all = frameworksIn(language);
    const own = all.filter(({ packages }) => matches(packages, from));
    return { frameworks: own.length > 0 ? own : all, isKnown: own.length > 0 };
  });
}

const AFFIXES = new RegExp(FRAMEWORKS.flatMap(({ affixes }) => affixes?.source ?? []).join('|'), 'g');

/** `GetMapping`, `HttpGet` and `HttpGetAttribute` are all `Get`. */
export const routeWord = (annotation: string): string => annotation.replace(AFFIXES, '');

export const isRouteAnnotation = (name: string): boolean =>
  verbOf(routeWord(name)) !== undefined ||
  is('pathAnnotations', routeWord(name)) ||
  is('clientAnnotations', name) ||
  is('versionAnnotations', name) ||
  is('sketched', name);

const inTests = (language: string, role: TestRole): Pattern[] =>
  FRAMEWORKS.map(({ tests }) => (tests?.language === language && tests[role]) || []);

export const knownInTests = (language: string, role: TestRole): Matcher => anyOf(inTests(language, role));

export const namesInTests = (language: string, role: TestRole): string[] =>
  inTests(language, role).flatMap((each) => (typeof each === 'string' ? [...words(each)] : []));

const EXPORTS = FRAMEWORKS.flatMap(({ exports = [] }) =>
  exports.map((each) => [anyOf([each.from]), anyOf([each.names])]),
);

/** Undefined for a package whose names are not known. */
export const exportsOf = (library: string): Matcher | undefined => EXPORTS.find(([isIt]) => isIt!(library))?.[1];
