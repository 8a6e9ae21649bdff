// A type with very many direct bases. Each of its members would be sought in all of them, to find what it overrides,
// so the bases are first sorted by the names that they declare.
import { append, flatMap, NONE, unique } from '../../model/collections.ts';
import { shared } from '../database/memo.ts';
import type { Evaluator } from '../evaluator/evaluator.ts';
import { CROWD, type DeclaredType, type Type } from '../evaluator/types.ts';
import { ancestorsOf, basesOf, MAX_ANCESTORS, partsOf } from './members.ts';

/** Stands for every name. */
const ANY = '';

/** In lower case, as some languages compare them so. Another language's members may go by other names. */
function namesIn(ev: Evaluator, base: Type, language: string): string[] {
  const ancestors = ancestorsOf(ev, base);
  if (ancestors.length > MAX_ANCESTORS) return [ANY];
  return flatMap(ancestors, (each) => {
    if (each.kind !== 'named' && each.kind !== 'static') return ANY;
    return flatMap(partsOf(ev, each.decl), (part) =>
      part.file.language === language ? ev.view.children(part).map(({ name }) => name.toLowerCase()) : ANY,
    );
  });
}

interface Sorted {
  readonly bases: readonly Type[];
  readonly byName: ReadonlyMap<string, readonly number[]>;
}

const sortedBases = shared({ bases: NONE, byName: new Map() }, (ev: Evaluator, type: DeclaredType): Sorted => {
  const bases = basesOf(ev, type);
  // The first always counts, for the root class that a language leaves unwritten.
  const byName = new Map([[ANY, [0]]]);
  for (const [index, base] of bases.entries())
    for (const name of namesIn(ev, base, type.decl.file.language)) append(byName, name, index);
  return { bases, byName };
});

/** The direct bases, in their order, but for some that cannot have a member of a name. */
export function basesThatMayHave(ev: Evaluator, type: DeclaredType, name: string): readonly Type[] {
  const count = partsOf(ev, type.decl).reduce((sum, part) => sum + part.bases.length, 0);
  if (count <= CROWD || type.decl.key === '') return basesOf(ev, type);
  const { bases, byName } = sortedBases(ev, type);
  const indexes = flatMap([ANY, name.toLowerCase()], (key): readonly number[] => byName.get(key) ?? NONE);
  return flatMap(
    unique(indexes).toSorted((a, b) => a - b),
    (index) => bases[index] ?? NONE,
  );
}
