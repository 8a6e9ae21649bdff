// What a path is to knockon, judged by the path alone.
import { Entry } from '../../graph/entry.ts';
import { formatOf, scriptExtension } from '../../graph/formats.ts';
import { SourceFile } from '../../graph/source-file.ts';
import { ASSET, type AssetInput, type Input, type TextInput } from '../../model/input.ts';
import { baseOf, CONFIG_FILE, isOnDemand } from '../../model/paths.ts';
import type { Resolution } from '../../model/resolution.ts';
import { templateExtension, templateLanguage } from '../../model/template.ts';
import { LANGUAGES } from '../../languages/index.ts';
import type { Language } from '../rules.ts';

export type Role = { kind: TextInput['kind']; dialect: string } | AssetInput;

const languageOf = (path: string): Language | undefined =>
  LANGUAGES.find(({ files }) => files.dialectOf(path) !== undefined);

/** A path does not tell the language of a script with no extension. */
export const languageOfFile = (file: SourceFile): Language => LANGUAGES.find(({ name }) => name === file.language)!;

/** A language, and then the others of its family. */
export const familyOf = (language: Language): Language[] => [
  language,
  ...LANGUAGES.filter((each) => each !== language && each.family === language.family),
];

export function roleOf(path: string): Role {
  const language = languageOf(path);
  const dialect = language && `${language.name}/${language.files.dialectOf(path)}`;
  if (isOnDemand(path))
    return dialect ? { kind: 'source', dialect: `${dialect}/declarations` } : { kind: 'config', dialect: 'text/none' };
  if (dialect) return { kind: 'source', dialect };
  const { scanner } = formatOf(path);
  // These name every file or symbol, and use none.
  const isList = path === CONFIG_FILE || baseOf(path) === 'compile_commands.json';
  if (isList) return { kind: 'config', dialect: 'text/none' };
  if (LANGUAGES.some(({ files }) => files.isConfig(path)))
    return { kind: 'config', dialect: `text/${scanner ?? 'none'}` };
  return scanner ? { kind: 'unread', dialect: `text/${scanner}` } : ASSET;
}

/** What a file is by its content too: a script with no extension, or a template. */
export function roleOfText(path: string, text: string): Role & { extension?: string } {
  const role = roleOf(path);
  if (role.kind !== 'unread') return role;
  const script = scriptExtension(path, text);
  if (script) return { ...roleOf(path + script), extension: script };
  const name = LANGUAGES.find(({ files }) => files.isTemplate?.(path, text))?.name;
  return name ? { kind: 'source', dialect: `${name}/template`, extension: templateExtension(name) } : role;
}

/** The text of a model that an update wanted. */
export const modelText = (path: string): string =>
  languageOf(path)!.files.preludes.find((each) => each.path === path)!.text;

export function makeEntry(path: string, input: Input, resolution?: Resolution): Entry {
  if (input.kind === 'skipped' && !input.isFolder)
    return new Entry(path, { ...input, language: languageOf(path)?.family });
  if (input.kind !== 'source') return new Entry(path, input);
  const host = LANGUAGES.find(({ name }) => name === templateLanguage(input.extension ?? ''));
  const { name, family, files } = host ?? languageOf(path + (input.extension ?? ''))!;
  const isTest = !host && files.isTestFile(path);
  const traits = { language: name, family, isTest, isTemplate: !!host, exposure: files.exposure };
  const source = new SourceFile(path, input.facts, traits);
  return new Entry(path, input, source, resolution);
}
