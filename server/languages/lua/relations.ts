// What a table inherits from, and which of its members stand in for those of another.
import { LuaField, LuaFlag } from '../../../workers/languages/lua/terms.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, NONE } from '../../model/collections.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import type { Type } from '../../resolve/evaluator/types.ts';
import type { Relation } from '../../resolve/rules.ts';
import { basesOf, findIn, isMethod, leaderOf, lineOf, tablesHolding, tablesIn } from './members.ts';
import { tableOf } from './values.ts';

const namesakesIn = (ev: Evaluator, tables: readonly Type[], { name }: Decl): Decl[] =>
  flatMap(tables, (table) => leaderOf(findIn(ev, name, table)) ?? NONE);

/** Code that takes a table for an annotated type reads the table's own members by the names of the type's. */
function* conformance(ev: Evaluator, place: Decl): Iterable<Relation> {
  const { file } = place;
  const given = ev.type(file, LuaField.given.of(place));
  const expected = tablesIn(ev, ev.type(file, place.type)).filter(
    (each) => tableOf(each) && !lineOf(ev, given).includes(each),
  );
  for (const from of expected.length > 0 ? ev.view.children(tableOf(given)!) : NONE)
    for (const to of from.flags & LuaFlag.Member ? namesakesIn(ev, expected, from) : NONE)
      yield { at: place.parent!, from, kind: 'overrides', to };
}

export function* relations(ev: Evaluator, file: SourceFile): Iterable<Relation> {
  const basesOfType = (type: Type) => (tableOf(type) ? basesOf(ev, tableOf(type)!) : NONE);
  for (const decl of file.decls) {
    if (decl.kind === 'block') yield* conformance(ev, decl);
    if (decl.key === '') continue;
    if (decl.bases.length > 0 && !(decl.flags & LuaFlag.Named))
      for (const to of flatMap(basesOf(ev, decl), (base) => tableOf(base) ?? NONE))
        yield { at: decl, kind: 'extends', to };
    const bases = isMethod(decl) ? flatMap(tablesHolding(ev, decl), basesOfType) : NONE;
    for (const to of namesakesIn(ev, bases, decl)) yield { at: decl, kind: 'overrides', to };
  }
}
