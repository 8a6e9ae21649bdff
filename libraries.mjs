// Reads the models of standard libraries, server/languages/*/library, for the build and the tests to bring in as text.
//
// A file whose name ends in `.in` is written in a short notation, since it would be far longer in full:
//
//   fn «min max»(self) -> Self;    A declaration stands once for each name. A later `«»` in it is that name again.
//   «each Rc Arc» ... «end»        The lines between stand once for each name, which is `«it»` in them.
import fs from 'node:fs';
import path from 'node:path';

const LANGUAGES = path.join(import.meta.dirname, 'server/languages');

/** With a list of names. It ends at a semicolon, or with a body that is on the same line. */
const DECLARATION = /(?<=^|[;{}])[^;{}«\n]*«(.+?)»[^;{}\n]*(?:;|\{[^{}\n]*\};?)/gm;

const repeat = (text, names, blank) =>
  names
    .split(' ')
    .map((name) => text.replaceAll(blank, () => name))
    .join('\n');

const expand = (text) =>
  text
    .replaceAll(/^ *«each (.+)»\n([^]*?)^ *«end»\n/gm, (_, names, lines) => repeat(lines, names, '«it»'))
    .replaceAll(DECLARATION, (declaration, names) => repeat(declaration, names, /«.*?»/g));

const texts = {};
for (const file of fs.readdirSync(LANGUAGES, { recursive: true }).toSorted()) {
  const [, language, name, isShort] = /^(\w+)\/library\/(\w.*?\.\w+)(\.in)?$/.exec(file.replaceAll('\\', '/')) ?? [];
  if (!language) continue;
  const text = fs.readFileSync(path.join(LANGUAGES, file), 'utf8').replaceAll('\r\n', '\n');
  texts[`${language}/${name}`] = isShort ? expand(text) : text;
}

/** For the `define` option of esbuild and of vitest. It is text, since every chunk would load an object. */
export const LIBRARIES = { KNOCKON_LIBRARIES: JSON.stringify(JSON.stringify(texts)) };
