// The uses of a changed declaration that the checks vouch for.
import { diffArrays } from 'diff';
import type { Decl } from '../../graph/source-file.ts';
import { groupBy } from '../../model/collections.ts';
import { isCallableKind } from '../../model/kinds.ts';
import { successorOf, type Comparison } from '../diff/comparison.ts';
import { TOKEN } from '../diff/likeness.ts';
import type { Unchecked } from '../diff/unchecked.ts';
import type { Paired } from './news.ts';

/** Up to the body or the initializer. */
function headerOf({ file, start, nameEnd, end }: Decl): string[] {
  const text = file.facts.readText();
  const body = text.slice(nameEnd, end).search(/\{\s*$|=>/m);
  return text.slice(start, body < 0 ? end : nameEnd + body).match(TOKEN) ?? [];
}

/** The tokens that a change put into a declaration's header, or took out; undefined if it has several declarations. */
function touchedTokens(comparison: Comparison, id: string): string[] | undefined {
  const was = comparison.base.declarations(id);
  const is = comparison.head.declarations(successorOf(comparison, id)?.id ?? '');
  if (was.length !== 1 || is.length !== 1) return undefined;
  return diffArrays(headerOf(was[0]!), headerOf(is[0]!)).flatMap(({ added, removed, value }) =>
    added || removed ? value : [],
  );
}

/**
 * Types leave out some of what a declaration says, such as a modifier or what it throws. So a "yes" clears a use only
 * if each token that the change touched is among those that were compared.
 */
export function clearing(comparison: Comparison, rulings: readonly Paired[]): (doubt: Unchecked) => boolean {
  const sure = rulings.filter(({ holds, former }) => holds === 'yes' && former?.holds !== 'maybe');
  const calls = groupBy(
    sure.filter(({ rule }) => rule === 'arguments'),
    ({ file, start }) => `${start} ${file.path}`,
  );
  const values = new Map<string, Paired>(
    sure.flatMap((each) => each.operands?.map((start) => [`${start} ${each.file.path}`, each] as const) ?? []),
  );
  const touched = new Map<string, string[] | undefined>();
  return ({ symbol, proof }) => {
    const key = proof?.needs === 'named' ? `${proof.start} ${proof.file.path}` : '';
    const [call, value] = [calls.get(key)?.[0], values.get(key)];
    const target = comparison.base.symbol(symbol);
    if (!target || !(isCallableKind(target.kind) ? call : value)) return false;
    const id = successorOf(comparison, symbol)?.id;
    if (call && !call.about!.some((decl) => decl.key !== '' && comparison.head.idOf(decl) === id)) return false;
    if (call && !value && (call.result !== call.former?.result || call.result!.includes('?'))) return false;
    if (!touched.has(symbol)) touched.set(symbol, touchedTokens(comparison, symbol));
    const compared = [call, call?.former].flatMap((each) => each?.parameters ?? []);
    for (const each of [value, value?.former]) if (each) compared.push(each.expected!, each.found!);
    const seen = new Set([',', ...(compared.join(' ').match(TOKEN) ?? [])]);
    seen.delete('?');
    return touched.get(symbol)?.every((token) => seen.has(token)) ?? false;
  };
}
