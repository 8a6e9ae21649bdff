// What a path is to knockon, judged by the path alone.
import { Entry } from '../../graph/entry.ts';
import { formatOf } from '../../graph/formats.ts';
import type { Graph } from '../../graph/graph.ts';
import { SourceFile } from '../../graph/source-file.ts';
import { ASSET, type AssetInput, type Input, type TextInput } from '../../model/input.ts';
import { baseOf, CONFIG_FILE } from '../../model/paths.ts';
import type { Resolution } from '../../model/resolution.ts';
import { LANGUAGES } from '../../languages/index.ts';
import type { LanguageRules, Prelude } from '../rules.ts';

export type Role = { kind: TextInput['kind']; dialect: string } | AssetInput;

export const rulesFor = (path: string): LanguageRules | undefined =>
  LANGUAGES.find((rules) => rules.dialectOf(path) !== undefined);

export function roleOf(path: string): Role {
  const rules = rulesFor(path);
  if (rules) return { kind: 'source', dialect: `${rules.name}/${rules.dialectOf(path)}` };
  const { scanner } = formatOf(path);
  // These name every file or symbol, and use none.
  const isList = path === CONFIG_FILE || baseOf(path) === 'compile_commands.json';
  if (isList) return { kind: 'config', dialect: 'text/none' };
  if (LANGUAGES.some((each) => each.isConfig(path))) return { kind: 'config', dialect: `text/${scanner ?? 'none'}` };
  return scanner ? { kind: 'unread', dialect: `text/${scanner}` } : ASSET;
}

/** The models of standard libraries that these paths need and the graph lacks. Add them as source in the same update. */
export function missingPreludes(graph: Graph, paths: Iterable<string>): Prelude[] {
  const languages = new Set(Array.from(paths, rulesFor));
  return [...languages].flatMap((rules) => rules?.preludes ?? []).filter(({ path }) => !graph.entries.has(path));
}

export function makeEntry(path: string, input: Input, resolution?: Resolution): Entry {
  if (input.kind === 'skipped' && !input.isFolder) return new Entry(path, { ...input, language: rulesFor(path)?.name });
  if (input.kind !== 'source') return new Entry(path, input);
  const rules = rulesFor(path)!;
  const traits = { language: rules.name, isTest: rules.isTestFile(path), exposure: rules.exposure };
  const source = new SourceFile(path, input.facts, traits);
  return new Entry(path, input, source, resolution);
}
