// Runs a compiler over each corpus and writes its truth to truth/NAME.json.gz.
//   node build-truth.mjs [--from DIR] [--corpus NAME]...
//
// The oracle of a language is the default export of oracles/LANGUAGE.mjs. Given a corpus, its directory
// and { dependencies, env } (the directory of its dependencies, and the variables to give the compiler),
// it returns { oracle, columns: 'bytes' | 'utf-16', symbols, bindings } where
//   symbols  = { id: { name, kind, group?, related?: [id] } }   symbols of one group are "merged"
//   bindings = [[file, line, column, role, [id]]]               roles as in the truth; repeats are fine
// A symbol without a 'declaration' binding is declared outside the corpus.
// For an application the oracle runs again, on a copy of the corpus and with that directory empty.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import {
  assemble,
  corpusOptions,
  dependenciesOf,
  environmentOf,
  isApplication,
  layOut,
  listFiles,
  selectCorpora,
} from './corpus.mjs';
import { cacheDir } from './packages.mjs';
import { categories, loadTruth } from './truth.mjs';

/** Turns an oracle's output into the truth format: numbered symbols, symmetric relations, sorted unique rows. */
function normalize(raw, root) {
  const declared = new Set(raw.bindings.flatMap(([, , , role, ids]) => (role === 'declaration' ? ids : [])));
  const related = new Map(Object.keys(raw.symbols).map((id) => [id, new Set()]));
  const groups = new Map();
  for (const [id, symbol] of Object.entries(raw.symbols)) {
    for (const other of symbol.related ?? []) {
      if (other === id || !(declared.has(id) || declared.has(other))) continue;
      related.get(id).add(other);
      related.get(other).add(id);
    }
    if (symbol.group && declared.has(id)) groups.set(symbol.group, [...(groups.get(symbol.group) ?? []), id]);
  }

  // An outside symbol is kept only if it is related to one inside: its uses are then tolerated.
  const positions = new Map();
  for (const [file, line, column, role, ids] of raw.bindings) {
    const at = `${file}:${line}:${column}`;
    if (!positions.has(at)) positions.set(at, { file, line, column, roles: {} });
    const add = (as, id) => (positions.get(at).roles[as] ??= new Set()).add(id);
    if (ids.length === 0) add(role);
    for (const id of ids) {
      if (declared.has(id)) add(role, id);
      else if (related.get(id).size) add('optional', id);
      else add(role);
    }
  }

  const numbers = new Map();
  const number = (id) => numbers.get(id) ?? numbers.set(id, numbers.size).get(id);
  const bindings = {};
  let lines;
  const inOrder = (a, b) => (a.file === b.file ? a.line - b.line || a.column - b.column : a.file < b.file ? -1 : 1);
  for (const { file, line, column, roles } of [...positions.values()].sort(inOrder)) {
    if (!bindings[file]) [bindings[file], lines] = [[], fs.readFileSync(path.join(root, file), 'latin1').split('\n')];
    const text = Buffer.from(lines[line], 'latin1');
    const utf16 = raw.columns === 'bytes' ? text.toString('utf8', 0, column).length : column;
    if (!/^[#$_\p{L}]/u.test(text.toString().slice(utf16))) continue; // implicit code, or Go's dot import
    for (const role of ['declaration', ...categories, 'optional'].filter((each) => roles[each])) {
      const ids = [...roles[role]].filter((id) => id && (role === 'declaration' || !roles.declaration?.has(id))).sort();
      const redundant =
        ids.length === 0 && (role === 'optional' ? Object.keys(roles).length > 1 : !roles[role].has(undefined));
      if (!redundant) bindings[file].push([line, utf16, role, ...ids.map(number)]);
    }
  }

  const symbols = [...numbers.keys()].map((id) => {
    const { name, kind, group } = raw.symbols[id];
    const list = (ids = []) => {
      const known = [...ids].filter((other) => other !== id && numbers.has(other));
      return known.length ? known.map(number).sort((a, b) => a - b) : undefined;
    };
    return { name, kind, merged: list(groups.get(group)), related: list(related.get(id)) };
  });
  return { oracle: raw.oracle, symbols, bindings };
}

function describe(corpus, root) {
  const { files, symbols, occurrences } = loadTruth(corpus);
  const sources = listFiles(root).filter((file) =>
    /\.(tsx?|go|c|cc|cpp|h|hpp|py|rs|java|kt|cs|lua|php|swift)$/.test(file),
  );
  const lines = sources.reduce(
    (sum, file) => sum + fs.readFileSync(path.join(root, file), 'latin1').split('\n').length - 1,
    0,
  );
  const counts = categories.map(
    (category) => `${occurrences.filter(({ role }) => role === category).length} ${category}`,
  );
  return (
    `${corpus.name}: ${sources.length} files (${files.length} judged), ${lines} lines, ` +
    `${symbols.filter(({ uses }) => uses.length).length} used symbols, ${occurrences.length} occurrences (${counts.join(', ')})`
  );
}

/** Gives the role `library` to each use that `bare`, the truth without the dependencies, binds otherwise or not at all. */
function markLibrary(truth, bare) {
  const rowsOf = ({ bindings }) => Object.entries(bindings).flatMap(([file, rows]) => rows.map((row) => [file, row]));
  // The two runs number their symbols apart, so a symbol goes by the places of its declarations.
  const placesIn = (run) => {
    const places = run.symbols.map(() => []);
    for (const [file, [line, column, role, ...ids]] of rowsOf(run))
      if (role === 'declaration') for (const id of ids) places[id].push(`${file}:${line}:${column}`);
    return (file, [line, column], id) => places[id].map((place) => `${file}:${line}:${column} ${place}`);
  };
  const [inTruth, inBare] = [placesIn(truth), placesIn(bare)];
  const known = new Set(rowsOf(bare).flatMap(([file, row]) => row.slice(3).flatMap((id) => inBare(file, row, id))));
  for (const [file, row] of rowsOf(truth)) {
    const isNew = (id) => !inTruth(file, row, id).some((binding) => known.has(binding));
    if (categories.includes(row[2]) && row.slice(3).some(isNew)) row[2] = 'library';
  }
}

async function runOracle(corpus, root, dependencies) {
  const { default: oracle } = await import(`./oracles/${corpus.language}.mjs`);
  const env = environmentOf(corpus, dependencies);
  return normalize(await oracle(corpus, root, { dependencies, env }), root);
}

/** Runs the oracle on a copy of the corpus, with an empty directory for its dependencies. */
async function runBare(corpus) {
  const scratch = fs.mkdtempSync(path.join(cacheDir, `${corpus.name}-bare-`));
  const [root, nothing] = ['corpus', 'dependencies'].map((name) => path.join(scratch, name));
  try {
    fs.mkdirSync(nothing);
    assemble(corpus, root);
    return await runOracle(corpus, root, nothing);
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

for (const corpus of selectCorpora(parseArgs({ options: corpusOptions }).values)) {
  const root = layOut(corpus);
  const truth = { checksum: corpus.checksum, ...(await runOracle(corpus, root, dependenciesOf(corpus))) };
  if (isApplication(corpus)) markLibrary(truth, await runBare(corpus));
  fs.mkdirSync(path.dirname(corpus.truthFile), { recursive: true });
  fs.writeFileSync(corpus.truthFile, gzipSync(JSON.stringify(truth), { level: 9 }));
  console.log(describe(corpus, root));
}
