// Template literal types. One that is not a plain literal is a string whose text has marks for its open parts.
import { flatMap } from '../../model/collections.ts';
import { ANY_NUMBER, ANY_TEXT, EMPTY_TEXT } from '../../../workers/languages/typescript/terms.ts';
import { declaredType } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { apparent } from '../../resolve/evaluator/generics.ts';
import type { Inference } from '../../resolve/evaluator/inference.ts';
import { isPrimitive, type Type } from '../../resolve/evaluator/types.ts';
import { casesOf, isLiteral, primitiveIn } from './unions.ts';

const MAX_TEXTS = 400;
/** Stands for an `infer` while a text is matched. */
const INFERRED = '\u0003';
const MARK = new RegExp(`([${ANY_TEXT}${ANY_NUMBER}${INFERRED}])`);

const CHANGES_OF_CASE = new Map<string, (text: string) => string>([
  ['Uppercase', (text) => text.toUpperCase()],
  ['Lowercase', (text) => text.toLowerCase()],
  ['Capitalize', (text) => text.charAt(0).toUpperCase() + text.slice(1)],
  ['Uncapitalize', (text) => text.charAt(0).toLowerCase() + text.slice(1)],
]);

const stringOf = (ev: Evaluator, text: string): Type =>
  ev.types.primitive('string', text === '' ? EMPTY_TEXT : text === ANY_TEXT ? '' : text);

const isNumeric = (text: string): boolean =>
  text === ANY_NUMBER || (text.trim() !== '' && Number.isFinite(Number(text)));

function textsOf(type: Type): string[] {
  const { name = '', value = '' } = primitiveIn(type) ?? {};
  if (value !== '') return [value === EMPTY_TEXT ? '' : value];
  if (name === 'boolean') return ['true', 'false'];
  return [
    name === 'null' || name === 'undefined' ? name : name === 'number' || name === 'bigint' ? ANY_NUMBER : ANY_TEXT,
  ];
}

function combine(ev: Evaluator, parts: readonly (Type | string)[]): string[] {
  let texts = [''];
  for (const part of parts) {
    const all = typeof part === 'string' ? [part] : flatMap(casesOf(ev, apparent(ev, part)), textsOf);
    const ends = texts.length * all.length > MAX_TEXTS ? [ANY_TEXT] : all;
    texts = flatMap(texts, (text) => ends.map((end) => text + end));
    // A text can double at each turn of a recursive type.
    for (const text of texts) ev.memo.spend(1 + (text.length >> 4));
  }
  return texts;
}

export const template = (ev: Evaluator, parts: readonly Type[]): Type =>
  ev.types.union(combine(ev, parts).map((text) => stringOf(ev, text)));

/** What stands for each mark of a pattern. As for the compiler, each takes as little as it can. */
function split(text: string, pattern: string): string[] | undefined {
  const [first = '', ...rest] = pattern.split(MARK);
  if (rest.length === 0) return text === pattern ? [] : undefined;
  const end = text.length - rest.at(-1)!.length;
  if (end < first.length || !text.startsWith(first) || !text.endsWith(rest.at(-1)!)) return undefined;
  const found: string[] = [];
  for (let index = 0, at = first.length; index < rest.length; index += 2) {
    const next = rest[index + 1]!;
    const isLast = index + 2 === rest.length;
    const stop = isLast ? end : next === '' ? at + 1 : text.indexOf(next, at);
    if (stop < 0 || (!isLast && stop + next.length > end)) return undefined;
    const piece = text.slice(at, stop);
    if (rest[index] === ANY_NUMBER && !isNumeric(piece)) return undefined;
    if (rest[index] === INFERRED) found.push(piece);
    at = stop + next.length;
  }
  return found;
}

/** Takes the values of two string types. */
export const fitsPattern = (text: string, pattern: string): boolean =>
  text === pattern || (MARK.test(pattern) && split(text === EMPTY_TEXT ? '' : text, pattern) !== undefined);

export function inferFromText(inference: Inference, parts: readonly Type[], actual: Type): void {
  const { ev } = inference;
  const open = parts.filter((part) => inference.wants(part));
  const patterns = combine(
    ev,
    parts.map((part) => (open.includes(part) ? INFERRED : part)),
  );
  for (const each of casesOf(ev, apparent(ev, actual))) {
    const text = primitiveIn(each);
    if (text?.name !== 'string' || text.value === '') continue;
    const pieces = patterns.map((pattern) => split(textsOf(text)[0]!, pattern)).find(Boolean);
    pieces?.forEach((piece, index) => {
      const part = open[index]!;
      const isNumber = part.kind === 'parameter' && isPrimitive(declaredType(ev, part.decl), 'number');
      inference.match(
        part,
        isNumber ? ev.types.primitive('number', piece === ANY_NUMBER ? '' : piece) : stringOf(ev, piece),
      );
    });
  }
}

/** The model spells `Uppercase<S>` and its kin as `S['Uppercase']`. */
export function changeOfCase(ev: Evaluator, text: Type, name: Type): Type | undefined {
  const change = isLiteral(name) && CHANGES_OF_CASE.get(name.value);
  const cases = change ? casesOf(ev, apparent(ev, text)).map(primitiveIn) : [];
  if (!change || !cases.every((each) => each?.name === 'string')) return undefined;
  return ev.types.union(cases.map((each) => ev.types.primitive('string', change(each!.value))));
}
