// Headers that are nothing but a list of macro calls, such as `COLOUR(RED, 1)`. Included inside an enum, such a list
// declares its first arguments. Anywhere else those are names of something that is declared elsewhere.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { baseOf } from '../../model/paths.ts';
import { Published } from '../../../workers/languages/c/terms.ts';
import { bound, LOCAL, targetOf, type Binding } from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { visibleFrom } from './includes.ts';

/** For a name that nothing else declares. */
export function findListed(ev: Evaluator, file: SourceFile, name: string): Binding | undefined {
  const listed = ev.view.published(Published.listed(name));
  if (listed.some((decl) => decl.file === file)) return LOCAL;
  const isSeen = (decl: Decl) => visibleFrom(ev, file).has(decl.file);
  const isInEnum = (decl: Decl) => ev.view.published(Published.enumerators(baseOf(decl.file.path))).some(isSeen);
  const found = listed.filter((decl) => isSeen(decl) && isInEnum(decl));
  return found.length > 0 ? bound(found.map((decl) => targetOf(decl))) : undefined;
}
