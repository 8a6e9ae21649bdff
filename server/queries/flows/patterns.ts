// What marks an entry point: conventions that belong to no framework, those that do, and `[flows]` in knockon.toml.
import type { FlowsSection } from '../../config/flows.ts';
import { anyOf, is, matcher } from '../../frameworks/kit/known.ts';
import { securityMatcher } from './security.ts';

/** After `handle` and `on` a new word must follow: `onClick` and `handle_job`, not `once` or `handlers`. */
const CONVENTIONAL = /^(?:(?:[Mm]ain|[Hh]andler?)$|(?:[Hh]andle|[Oo]n)[A-Z_\d])/;

/** Members that a runtime or a standard library calls with no site in the repository. */
const isProtocol = anyOf([
  'toString toJSON valueOf then render [* __*__',
  'String Error Unwrap Marshal* Unmarshal* Len Less Swap Read Write Close',
  'equals hashCode compareTo iterator close Equals GetHashCode ToString CompareTo GetEnumerator Dispose',
  'fmt drop deref deref_mut eq cmp partial_cmp from try_from from_str into_iter next',
]);

export const isCalledImplicitly = (name: string): boolean => isProtocol(name) || is('hooks', name);

export const lastSegment = (name: string): string => name.slice(name.search(/[^.:]*$/));

export type Patterns = ReturnType<typeof compilePatterns>;

export function compilePatterns(extra: FlowsSection) {
  const [isNamed, isListed] = [matcher([CONVENTIONAL, ...extra.names]), matcher(extra.annotations)];
  const isAnnotation = (name: string) => is('annotations', name) || isListed(name);
  return {
    isConventional: (name: string) => isNamed(name) || is('entryNames', name) || is('hooks', name),
    isEntryAnnotation: (name: string) => isAnnotation(name) || isAnnotation(lastSegment(name)),
    /** Only those of the config. */
    isRegistration: matcher(extra.registrations.map(lastSegment)),
    hasSecurityWord: securityMatcher(extra.security_words),
  };
}
