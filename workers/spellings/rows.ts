// The values in SQL's rows that could name code, as those that seed a scheduler's jobs do.
import { hashText } from '../../server/model/hash.ts';
import { Form } from '../../server/model/spelling.ts';
import type { Collector } from './collector.ts';

/** A comment, a string, or the end of a row. */
const TOKENS = /--.*|'[^'\\]*(?:\\[^][^'\\]*){0,1000}'|;|\)\s{0,80},\s{0,80}\(/g;
/** A name or a dotted path, which may be called. */
const VALUE = /^'([A-Za-z_]\w{0,99}(?:\.[A-Za-z_]\w{0,99}){0,20})[(']/;
const LIKE_A_TYPE = /[a-z][A-Z]/;
const MAX_TYPES = 4;

/** A plain name counts only beside one that may be its type's, which is then its `before`. */
export function scanRows(out: Collector): void {
  let row: { name: string; start: number }[] = [];
  const endRow = () => {
    for (const type of row.filter(({ name }) => LIKE_A_TYPE.test(name)).slice(0, MAX_TYPES))
      for (const { name, start } of row)
        if (name !== type.name) out.add(start, start + name.length, Form.String).before = hashText(type.name);
    row = [];
  };
  for (const { 0: token, index } of out.text.matchAll(TOKENS)) {
    const [name, start] = [VALUE.exec(token)?.[1], index + 1];
    if (token[0] === ';' || token[0] === ')') endRow();
    else if (name?.includes('.')) out.segments(start, start + name.length);
    else if (name) row.push({ name, start });
  }
  endRow();
}
