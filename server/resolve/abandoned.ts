// A site that is too complex says so in its outcome. A relation has no site, so its file says so.
import type { SourceFile } from '../graph/source-file.ts';
import { ABANDONED } from '../model/resolution.ts';
import type { Evaluator } from './evaluator/evaluator.ts';
import { TOO_COMPLEX } from './database/memo.ts';
import type { Relation } from './rules.ts';

/** For a `catch` around the search for one declaration's relations, so that the others keep theirs. */
export function abandonRelations(ev: Evaluator, file: SourceFile, error: unknown): void {
  if (error !== TOO_COMPLEX) throw error;
  ev.view.report(file.path, ABANDONED);
}

export function* relationsOfEach<T>(
  ev: Evaluator,
  file: SourceFile,
  items: Iterable<T>,
  search: (item: T) => Iterable<Relation>,
): Iterable<Relation> {
  for (const item of items) {
    try {
      yield* search(item);
    } catch (error) {
      abandonRelations(ev, file, error);
    }
  }
}
