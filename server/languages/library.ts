// The models of standard libraries: the files of each language's library/ folder, which the build brings in as text.
import { BUILTIN_DIR } from '../model/paths.ts';
import type { Prelude } from '../resolve/rules.ts';

/** See libraries.mjs. */
declare const KNOCKON_LIBRARIES: string;

/** By language and path within the folder, as in `go/io/io.go`. */
const TEXTS = JSON.parse(KNOCKON_LIBRARIES) as Record<string, string>;

export function libraryFile(name: string): Prelude {
  const text = TEXTS[name];
  if (text === undefined) throw new Error(`no library file ${name}`);
  return { path: `${BUILTIN_DIR}/${name}`, text };
}

export const libraryOf = (language: string): Prelude[] =>
  Object.keys(TEXTS)
    .filter((name) => name.startsWith(`${language}/`))
    .map(libraryFile);
