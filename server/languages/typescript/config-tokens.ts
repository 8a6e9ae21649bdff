// The literals of a config that is a program, which is never run.
export type Tokens = readonly string[];

const MAX_CONFIG_LENGTH = 100_000;
const TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|`(?:[^`\\]|\\[^])*`?|\/(?<=[(,:=[]\s{0,40}\/)(?:[^/\\\n]|\\.)+\/?|[\w$]+|\S/g;

export const tokensOf = (text: string): Tokens =>
  (text.slice(0, MAX_CONFIG_LENGTH).match(TOKEN) ?? []).filter((token) => !/^\/[/*]/.test(token));

export const stringOf = (token = ''): string | undefined =>
  /^["'`]/.test(token) ? token.slice(1, -1).replaceAll(/\\(.)/g, '$1') : undefined;

/** What the commas separate in the bracket that opens at `start`. */
export function itemsAt(tokens: Tokens, start: number): Tokens[] {
  const items: string[][] = [[]];
  for (let at = start + 1, depth = 0; at < tokens.length; at++) {
    const token = tokens[at]!;
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token) && depth-- === 0) break;
    if (token === ',' && depth === 0) items.push([]);
    else items.at(-1)!.push(token);
  }
  return items;
}

export const propertiesOf = (items: readonly Tokens[]): [string, Tokens][] =>
  items.flatMap(([key = '', colon, ...value]) => (colon === ':' ? [[stringOf(key) ?? key, value]] : []));
