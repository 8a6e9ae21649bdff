// Counts the source files of each directory that knockon reads as damaged, or gives up on.
//
//   node bench/syntax/census.mjs [--only REGEX] [--except REGEX] [--places N] DIRECTORY...
//
// `--only` and `--except` choose files by their path in the directory. `--places` prints where the damage is, in the
// first N files of each language. Files that are too large, minified or binary are left out, as the index leaves them.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { filesUnder, importSource } from './source.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, except: { type: 'string' }, places: { type: 'string', default: '0' } },
});
if (positionals.length === 0) throw new Error('name at least one directory');
const { decodeText, extract, Facts, isBinary, isMinified, MAX_FILE_BYTES, roleOf } = await importSource(
  'server/model/facts.ts',
  'server/model/limits.ts',
  'server/resolve/database/inputs.ts',
  'server/workspace/text.ts',
  'workers/extract.ts',
);

const isChosen = (file) => new RegExp(values.only ?? '').test(file) && !new RegExp(values.except ?? '^$').test(file);

/** Components are counted apart from the scripts beside them. */
const languageOf = (dialect) => /vue|svelte|astro/.exec(dialect)?.[0] ?? dialect.split('/')[0];

/** Why a file counts as damaged, or nothing. The smallest place says most about the cause. */
async function faultOf(dialect, text) {
  const { facts: bytes, skipped } = await extract(dialect, text);
  if (skipped) return ` ${skipped}`;
  const facts = new Facts(bytes);
  const [place] = facts.damage.toSorted((a, b) => a.end - a.start - (b.end - b.start));
  if (!place) return undefined;
  const { line, column } = facts.position(place.start);
  const around = text.slice(place.start - Math.min(column - 1, 60), place.start + 80).split(/[\r\n]/)[0];
  return `${line}:${column} (${place.end - place.start}) ${JSON.stringify(around.trim())}`;
}

for (const root of positionals) {
  const counts = new Map();
  for (const file of filesUnder(root).filter(isChosen)) {
    const { kind, dialect } = roleOf(file);
    if (kind !== 'source' || fs.statSync(path.join(root, file)).size > MAX_FILE_BYTES) continue;
    const text = decodeText(fs.readFileSync(path.join(root, file)));
    if (isBinary(text) || isMinified(text) || /\.min\.\w+$/.test(file)) continue;
    const language = languageOf(dialect);
    if (!counts.has(language)) counts.set(language, { files: 0, faults: [] });
    const count = counts.get(language);
    const fault = await faultOf(dialect, text);
    count.files++;
    if (fault) count.faults.push(`${file}:${fault}`);
  }
  for (const [language, { files, faults }] of counts) {
    const share = ((100 * faults.length) / files).toFixed(2);
    console.log(`${root} ${language}: ${faults.length} of ${files} files damaged (${share}%)`);
    for (const fault of faults.slice(0, Number(values.places))) console.log(`  ${fault}`);
  }
}
