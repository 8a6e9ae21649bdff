// Which symbols the patterns of a rule select.
import { anyOf, matchGlob } from '../../config/globs.ts';
import type { GraphSymbol } from '../../graph/graph.ts';
import { pathOfId } from '../../model/ids.ts';
import type { SymbolKind } from '../../model/kinds.ts';
import type { Subject } from './judge.ts';

type Test = (symbol: GraphSymbol) => boolean;

/** In a name, `*` is any run of characters and `?` is one. */
function matchName(pattern: string): Test {
  const source = pattern
    .replaceAll(/[\\^$.+()[\]|]/g, '\\$&')
    .replaceAll(/\*+/g, '.*')
    .replaceAll('?', '.');
  const choices = source.replaceAll(/\{([^{}]*)\}/g, (_, list: string) => `(?:${list.replaceAll(',', '|')})`);
  const regex = new RegExp(`^${choices.replaceAll(/[{}]/g, '\\$&')}$`, 's');
  return ({ name, qualifiedName, kind }) => kind !== 'module' && (regex.test(qualifiedName) || regex.test(name));
}

/**
 * A pattern is a glob of files, a name, or `files::name::kind` with the last part optional. One that
 * only gives files or leaves the name open selects the symbols that `isUsual` accepts.
 */
export function matchSymbol(pattern: string, isUsual: Test = () => true): Test {
  const [files = '', name, ...rest] = pattern.replace(/^!/, '').split('::');
  const inFiles = matchGlob(files || '**');
  const isInFiles: Test = ({ id }) => inFiles(pathOfId(id));
  const hasName = matchName(name ?? files);
  const isOpen = /^\**$/.test(name ?? files);
  if (name === undefined) return (symbol) => (isInFiles(symbol) ? isUsual(symbol) : hasName(symbol));
  const kind = rest.at(-1);
  if (kind !== undefined && kind !== '*')
    return (symbol) => symbol.kind === kind && isInFiles(symbol) && (isOpen || hasName(symbol));
  return (symbol) => isInFiles(symbol) && (symbol.kind === name || (isOpen ? isUsual(symbol) : hasName(symbol)));
}

export const matchSymbols = (patterns: readonly string[], isUsual?: Test): Test =>
  anyOf(patterns, (pattern) => matchSymbol(pattern, pattern.startsWith('!') ? undefined : isUsual));

interface Selection {
  patterns: readonly string[] | undefined;
  /** Takes the place of `isUsual`. */
  kinds: readonly SymbolKind[] | undefined;
  isUsual: Test;
}

/** Each symbol once, in the file that gives it its id. */
export function* selected(
  { graph, files }: Pick<Subject, 'graph' | 'files'>,
  { patterns = ['**'], kinds, isUsual }: Selection,
): Generator<GraphSymbol> {
  const matches = matchSymbols(patterns, kinds ? undefined : isUsual);
  for (const file of files) {
    for (const symbol of graph.symbolsIn(file.path)) {
      if (symbol.decl?.file === file && (kinds?.includes(symbol.kind) ?? true) && matches(symbol)) yield symbol;
    }
  }
}
