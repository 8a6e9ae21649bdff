// What a path is to knockon, judged by the path alone.
import { Entry } from '../../graph/entry.ts';
import { formatOf, scriptExtension } from '../../graph/formats.ts';
import { SourceFile } from '../../graph/source-file.ts';
import { unique } from '../../model/collections.ts';
import { ASSET, type AssetInput, type Input, type TextInput } from '../../model/input.ts';
import { baseOf, CONFIG_FILE, isOnDemand } from '../../model/paths.ts';
import type { Resolution } from '../../model/resolution.ts';
import { templateExtension, templateLanguage } from '../../model/template.ts';
import { LANGUAGES, rulesOf } from '../../languages/index.ts';
import type { Family, Language, Paths, Prelude } from '../rules.ts';

export type Role = { kind: TextInput['kind']; dialect: string } | AssetInput;

const languageOf = (path: string): Paths | undefined =>
  LANGUAGES.find((language) => language.dialectOf(path) !== undefined);

/** Of a file that is source by its path. */
export const familyAt = (path: string): string | undefined => languageOf(path)?.family;

const filesOf = (language: Paths | undefined) => language && rulesOf(language.name).files;

export const isProgramAt = (path: string): boolean => filesOf(languageOf(path))?.isTestFile(path) === false;

export const hasGlance = (path: string): boolean => filesOf(languageOf(path))?.glance !== undefined;

/** The models of the languages that can answer early, as far as some paths are in those. */
export const modelsFor = (paths: readonly string[]): Prelude[] =>
  unique(paths.map(languageOf)).flatMap((language) => (filesOf(language)?.glance ? filesOf(language)!.preludes : []));

/** A path does not tell the language of a script with no extension. */
export const languageOfFile = (file: SourceFile): Language => rulesOf(file.language);

export function familyOf({ name, family }: Paths): Family {
  const others = LANGUAGES.filter((each) => each.name !== name && each.family === family);
  return { names: [name, ...others.map((each) => each.name)], rulesOf };
}

/** For when the thread would otherwise only wait for the parser. */
export const loadRulesFor = (dialect: string): void => void rulesOf(dialect.slice(0, dialect.indexOf('/')));

export const modelsOf = (language: string): string[] => rulesOf(language).files.preludes.map(({ path }) => path);

export function roleOf(path: string): Role {
  const language = languageOf(path);
  const dialect = language && `${language.name}/${language.dialectOf(path)}`;
  if (isOnDemand(path))
    return dialect ? { kind: 'source', dialect: `${dialect}/declarations` } : { kind: 'config', dialect: 'text/none' };
  if (dialect) return { kind: 'source', dialect };
  const { scanner } = formatOf(path);
  // These name every file or symbol, and use none.
  const isList = path === CONFIG_FILE || baseOf(path) === 'compile_commands.json';
  if (isList) return { kind: 'config', dialect: 'text/none' };
  if (LANGUAGES.some((each) => each.isConfig(path))) return { kind: 'config', dialect: `text/${scanner ?? 'none'}` };
  return scanner ? { kind: 'unread', dialect: `text/${scanner}` } : ASSET;
}

/** What a file is by its content too: a script with no extension, or a template. */
export function roleOfText(path: string, text: string): Role & { extension?: string } {
  const role = roleOf(path);
  if (role.kind !== 'unread') return role;
  const script = scriptExtension(path, text);
  if (script) return { ...roleOf(path + script), extension: script };
  const name = LANGUAGES.find((each) => each.isTemplate?.(path, text))?.name;
  return name ? { kind: 'source', dialect: `${name}/template`, extension: templateExtension(name) } : role;
}

/** The text of a model that an update wanted. */
export const modelText = (path: string): string =>
  rulesOf(languageOf(path)!.name).files.preludes.find((each) => each.path === path)!.text;

export function makeEntry(path: string, input: Input, resolution?: Resolution): Entry {
  if (input.kind === 'skipped' && !input.isFolder)
    return new Entry(path, { ...input, language: languageOf(path)?.family });
  if (input.kind !== 'source') return new Entry(path, input);
  const host = LANGUAGES.find(({ name }) => name === templateLanguage(input.extension ?? ''));
  const { name, family, files } = rulesOf((host ?? languageOf(path + (input.extension ?? ''))!).name);
  const isTest = !host && files.isTestFile(path);
  const traits = { language: name, family, isTest, isTemplate: !!host, exposure: files.exposure };
  const source = new SourceFile(path, input.facts, traits);
  return new Entry(path, input, source, resolution);
}
