// What the content of a string in code can name.
import { Form, URL_WORD } from '../../server/model/spelling.ts';
import type { Collector } from './collector.ts';
import { scanTemplate } from './templates.ts';

const TEMPLATE = /\{[{%]|[$#]\{|<[%]|<[a-z][\w-]*\s/;
/** A field of a format string, as in `{parcel.weight}`. */
const FORMAT_FIELD = /\{\w*((?:\.\w+)+)/g;
/** An expression over beans and parameters, as in `@guard.allows(#order.owner)`. */
const BEAN_MEMBERS = /(?<![^\s(!+,])(?:@[a-z]\w*(?=\.\w+\()|#[a-z]\w*)((?:\.\w+)+)/g;
const QUERY =
  /^\s*(?:select\s[^]{0,2000}?\bfrom|from\s+\w+\s[^]{0,200}?\bwhere|update\s+\w+\s[^]{0,200}?\bset|delete\s+from)\s/i;
/** A struct tag, as in `validate:"eqfield=Password"`. */
const TAG = /^\w+:"/;

const URL = /^(?:\/(?![/*\s])|https?:\/\/(?:localhost|127\.0\.0\.1|testserver)\b)/;

/** A piece of a string, for which `isWhole` is false, is never exactly a name. */
export function scanString(out: Collector, start: number, end: number, isWhole = true): void {
  const content = out.text.slice(start, end);
  if (URL.test(content)) out.add(start, end, Form.Url, URL_WORD);
  if (/[@#]\w+\./.test(content)) {
    for (const { 0: whole, 1: members, index } of content.matchAll(BEAN_MEMBERS))
      out.expression(start + index + whole.length - members!.length, start + index + whole.length);
  }
  if (out.phrase(start, end, isWhole)) return;
  if (TEMPLATE.test(content)) scanTemplate(out, start, end);
  else if (QUERY.test(content)) {
    // A query language over entities says `p.name` and `from Pet`. Other words are its keywords, or columns.
    out.eachWord(start, end, (from, to) => {
      const isEntity = /\b(?:from|join|update|new)\s+$/i.test(out.text.slice(Math.max(start, from - 12), from));
      if (isEntity || out.text[from - 1] === '.') out.identifier(from, to, true);
    });
  } else if (TAG.test(content)) {
    for (const { 0: word, index } of content.matchAll(/(?<=[=:])[A-Z]\w*/g))
      out.add(start + index, start + index + word.length, Form.String);
  } else if (content.includes('{')) {
    for (const { 0: field, 1: members, index } of content.matchAll(FORMAT_FIELD))
      out.expression(start + index + field.length - members!.length, start + index + field.length);
  }
}
