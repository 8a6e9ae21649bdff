// Finds the line of a key in valid TOML, which the parser does not keep.
import { parse } from 'smol-toml';

export type KeyPath = readonly PropertyKey[];

interface Statement {
  path: KeyPath;
  line: number;
  lines: string[];
}

const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);

/** The chain of single keys that one parsed statement spells, and the value at its end. */
function keysOf(value: unknown, keys: string[] = []): { keys: string[]; value: unknown } {
  const entries = isTable(value) ? Object.entries(value) : [];
  return entries.length === 1 ? keysOf(entries[0]![1], [...keys, entries[0]![0]]) : { keys, value };
}

function parseOrNothing(text: string): unknown {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

/** A statement is the fewest lines that parse on their own, so the parser itself tells where strings and arrays end. */
function statementsOf(text: string): Statement[] {
  const statements: Statement[] = [];
  const counts = new Map<string, number>();
  let table: KeyPath = [];
  let lines: string[] = [];
  text.split(/\r?\n/).forEach((line, index) => {
    lines.push(line);
    const parsed = lines.length === 1 || /[\]}'"]/.test(line) ? parseOrNothing(lines.join('\n')) : undefined;
    if (parsed === undefined) return;
    const { keys, value } = keysOf(parsed);
    const isHeader = lines[0]!.trimStart().startsWith('[');
    if (isHeader && Array.isArray(value)) {
      const count = counts.get(keys.join('.')) ?? 0;
      counts.set(keys.join('.'), count + 1);
      table = [...keys, count];
    } else if (isHeader) table = keys;
    const path = isHeader ? table : [...table, ...keys];
    if (keys.length > 0) statements.push({ path, line: index + 2 - lines.length, lines });
    lines = [];
  });
  return statements;
}

function sharedLength(a: KeyPath, b: KeyPath): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** The 1-based line of a key, else of the table that should hold it. `value` picks the line within a long array. */
export type LineOf = (path: KeyPath, value?: string) => number;

export function lineFinder(text: string): LineOf {
  let statements: Statement[] | undefined;
  return (path, value) => {
    let best: Statement | undefined;
    for (const statement of (statements ??= statementsOf(text))) {
      if (sharedLength(statement.path, path) > (best ? sharedLength(best.path, path) : 0)) best = statement;
    }
    if (!best) return 1;
    const spells = (line: string) => line.includes(`"${value}"`) || line.includes(`'${value}'`);
    return best.line + (value === undefined ? 0 : Math.max(0, best.lines.findIndex(spells)));
  };
}
