// All that a change did to its consumers: the sites that it broke, and those of which that is not known.
import type { Task } from '../../scheduler/task.ts';
import type { BrokenSite, Change, Doubt } from '../answers.ts';
import { byLocation, locationKey } from '../places.ts';
import { lostAssets } from './assets.ts';
import { findBroken } from './broken.ts';
import { changesIn, type Comparison } from './comparison.ts';
import { schemaBreaks } from './schemas/index.ts';
import { lostRoutes } from './contracts.ts';
import { lostJsonNames } from './json-names.ts';
import { findUndefined } from './unbound.ts';
import { findUnchecked, type Unchecked } from './unchecked.ts';

export interface Breakage {
  changes: Change[];
  broken: BrokenSite[];
  /** Likeliest first. None is at a broken site. */
  unchecked: Unchecked[];
}

/** Puts both lists in order, and drops the doubts at broken sites. */
export function settled({ changes, broken, unchecked }: Breakage): Breakage {
  const places = new Set(broken.map(locationKey));
  return {
    changes,
    broken: broken.toSorted(byLocation),
    unchecked: unchecked
      .filter(({ doubt }) => !places.has(locationKey(doubt)))
      .toSorted((a, b) => a.likelihood - b.likelihood || byLocation(a.doubt, b.doubt)),
  };
}

/** What the two graphs say, with no compiler. */
export function* breakageOf(comparison: Comparison): Task<Breakage> {
  const changes = yield* changesIn(comparison);
  const found = yield* findBroken(comparison);
  const schemas = yield* schemaBreaks(comparison);
  const taken = new Set(schemas.broken.map(locationKey));
  const former = [
    ...schemas.broken,
    ...found.broken.filter((site) => !taken.has(locationKey(site))),
    ...lostAssets(comparison),
  ];
  const written = yield* findUndefined(comparison, changes, former);
  const requests = yield* lostRoutes(comparison);
  const fields = yield* lostJsonNames(comparison, changes);
  const broken = [...former, ...written.broken, ...requests.broken, ...fields.broken];
  const unchecked = [
    ...schemas.unchecked,
    ...found.unchecked,
    ...written.unchecked,
    ...requests.unchecked,
    ...fields.unchecked,
    ...(yield* findUnchecked(comparison, changes, broken)),
  ];
  return settled({ changes, broken, unchecked });
}

/** What a gate lists as possible: whole files first, then each site once, with its likeliest reason. */
export function doubtsOf({ unreadable }: Comparison, { unchecked }: Breakage, unseen: readonly Doubt[]): Doubt[] {
  const files = [...unreadable.values(), ...unseen.filter(({ file }) => !unreadable.has(file))];
  const places = new Set(files.map(locationKey));
  return [
    ...files,
    ...unchecked.flatMap(({ doubt }) =>
      places.has(locationKey(doubt)) ? [] : (places.add(locationKey(doubt)), doubt),
    ),
  ];
}
