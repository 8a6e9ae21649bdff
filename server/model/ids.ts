// Spells and parses symbol ids: `relative/path.ts::Container.name::kind`.
// The part after the path is the symbol's key, which a worker can spell without knowing the path.
import { SYMBOL_KINDS, type SymbolKind } from './kinds.ts';

const SEPARATOR = '::';
const EXTERNAL = '<external>';

/** `qualifiedName` ends in the discriminator of an overload, if there is one. */
export const symbolKey = (qualifiedName: string, kind: SymbolKind): string => qualifiedName + SEPARATOR + kind;

// Names may contain the separator, so the path must not; nor may its last colon run into it.
const escapePath = (path: string): string =>
  path.includes(':')
    ? path.replaceAll('%', '%25').replaceAll(':', '%3A')
    : path.includes('%')
      ? path.replace(/%(?=3A|25)/g, '%25')
      : path;

const unescapePath = (path: string): string =>
  path.includes('%') ? path.replace(/%3A|%25/g, (code) => (code === '%3A' ? ':' : '%')) : path;

export const symbolId = (path: string, key: string): string => escapePath(path) + SEPARATOR + key;

export const MODULE_KEY = symbolKey('', 'module');

export const moduleId = (path: string): string => symbolId(path, MODULE_KEY);

export const packageId = (name: string): string => symbolId(EXTERNAL, symbolKey(name, 'package'));

export const isPackageId = (id: string): boolean => id.startsWith(EXTERNAL + SEPARATOR);

export const pathOfId = (id: string): string => unescapePath(id.slice(0, Math.max(0, id.indexOf(SEPARATOR))));

export interface ParsedId {
  path: string;
  key: string;
  qualifiedName: string;
  kind: SymbolKind;
}

export function parseId(id: string): ParsedId | undefined {
  const first = id.indexOf(SEPARATOR);
  const last = id.lastIndexOf(SEPARATOR);
  const kind = SYMBOL_KINDS.find((known) => known === id.slice(last + SEPARATOR.length));
  if (first < 1 || last < first + SEPARATOR.length || !kind) return undefined;
  const keyStart = first + SEPARATOR.length;
  return { path: pathOfId(id), key: id.slice(keyStart), qualifiedName: id.slice(keyStart, last), kind };
}
