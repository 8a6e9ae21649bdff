// Imports of files that are no source: style sheets, pictures, JSON.
import { groupBy } from '../../model/collections.ts';
import { moduleId } from '../../model/ids.ts';
import { contextOf } from '../../queries/describe.ts';
import { importersOf } from '../../queries/doubt/paths.ts';
import type { BrokenSite } from '../answers.ts';
import { placeOf } from '../places.ts';
import type { Comparison } from './comparison.ts';

/** The imports that are as they were, of a file that the change deleted. */
export function lostAssets({ base, head, edited }: Comparison): BrokenSite[] {
  const broken: BrokenSite[] = [];
  for (const path of edited.filter((each) => !head.entries.has(each))) {
    for (const [importer, imports] of groupBy(importersOf(base, path), ({ entry }) => entry.path)) {
      const after = head.entries.get(importer);
      const file = after?.source;
      if (!file) continue;
      const specifiers = new Set(imports.map(({ name }) => name));
      const found = new Set(after.resolution!.assets.map(([site]) => site));
      for (let index = 0; index < file.facts.siteCount; index++) {
        const { start, end, name, kind, owner } = file.facts.site(index);
        if (
          !specifiers.has(file.facts.readRange(start, end)) ||
          found.has(index) ||
          after.resolution!.outcome(index) === 'bound'
        )
          continue;
        const site = { file, start, end };
        broken.push({
          ...placeOf(site),
          symbol: moduleId(path),
          name,
          kind,
          consumer: after.idOf(file.decls[owner]!),
          cause: 'removed',
          message: `${path} was removed`,
          context: contextOf(site),
        });
      }
    }
  }
  return broken;
}
