// What the three frameworks share: a component's tag is a call of it with its attributes as one literal.
import type { Range } from '../../../facts/builder.ts';
import type { Translation } from './translation.ts';

export interface Prop {
  /** Undefined for a spread. */
  name?: Range;
  value: (string | Range)[];
}

export const camelCase = (name: string): string =>
  name.replaceAll(/-(\w)/g, (_, letter: string) => letter.toUpperCase());

export const isName = (text: string): boolean => /^[\p{L}_$][\p{L}\p{N}_$]*(\.[\p{L}_$][\p{L}\p{N}_$]*)*$/u.test(text);

/** The ranges of a pattern's groups within a range; undefined if it does not match. The pattern has the `d` flag. */
export function groupsOf(out: Translation, range: Range, pattern: RegExp): (Range | undefined)[] | undefined {
  const found = pattern.exec(out.slice(range))?.indices?.slice(1);
  return found?.map((group) => group && { start: range.start + group[0], end: range.start + group[1] });
}

/** The line break keeps a trailing comment from swallowing the glue. */
export const parenthesized = (range: Range): (string | Range)[] => ['(', range, '\n)'];

export function writeExpression(out: Translation, range: Range): void {
  if (!/^\s*(\/\*[^]*\*\/\s*)?$/.test(out.slice(range))) out.write(...parenthesized(range), ';');
}

/** `spelling` is the name that a script would call the component by. */
export function writeComponent(out: Translation, name: Range, spelling: string, props: readonly Prop[]): void {
  out.respell(name, spelling);
  out.write('({');
  for (const prop of props) {
    const key = prop.name && camelCase(out.slice(prop.name));
    if (key === undefined) out.write('...');
    else if (/^[\w$]+$/.test(key) && !/^\d/.test(key)) out.respell(prop.name!, key);
    else out.write('[0]');
    out.write(key === undefined ? '' : ':', ...prop.value, ',');
  }
  out.write('});');
}
