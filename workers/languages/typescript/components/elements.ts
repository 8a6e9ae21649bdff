// What the three frameworks share: a component's tag is a call of it with its attributes as one literal.
import type { Range } from '../../../facts/builder.ts';
import { groupsIn } from '../../../templates/reader.ts';
import { camelCase } from '../terms.ts';
import type { Translation } from './translation.ts';

export interface Prop {
  /** Undefined for a spread. */
  name?: Range;
  value: (string | Range)[];
}

export const isName = (text: string): boolean => /^[\p{L}_$][\p{L}\p{N}_$]*(\.[\p{L}_$][\p{L}\p{N}_$]*)*$/u.test(text);

export const groupsOf = (out: Translation, range: Range, pattern: RegExp) => groupsIn(out.source, range, pattern);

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
