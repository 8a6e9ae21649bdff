// Scores a language server's references and definitions against compiler-derived truth. See docs/accuracy.md.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { corpusOptions, environmentOf, layOut, selectCorpora } from './corpus.mjs';
import { LspClient } from './lsp-client.mjs';
import { categories, loadTruth } from './truth.mjs';

const USAGE = `usage: node score.mjs [OPTIONS] -- SERVER COMMAND...
  --from DIR            where corpora/ and truth/ are (default: beside this script)
  --corpus NAME         only this corpus; may be repeated
  --symbols N           symbols sampled for references (400)
  --occurrences N       occurrences sampled for definition (3000)
  --seed TEXT           draws another sample (1)
  --all                 no sampling
  --misses N            print N missed and N false references and N wrong definitions per corpus
  --json                print the report as one line of JSON
  --min-recall X        exit 1 if any corpus's reference recall is below X (0 to 1)
  --min-precision X     the same for precision
  --open                send didOpen for every judged file first
  --settle SECONDS      before asking, wait until the server has been silent this long
  --init-options JSON   initializationOptions for the server
  --timeout SECONDS     limit of one request (120)`;

const WEIGHT_CAP = 20; // no symbol weighs more than this many occurrences
const CATEGORY_SHARE = 0.1; // a category rarer than this in a sample is topped up, for its own row only
const MAX_TIMEOUTS = 3;
const LANGUAGE_IDS = { '.ts': 'typescript', '.tsx': 'typescriptreact' };

function parseOptions(argv) {
  const split = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const numbers = {
    symbols: 400,
    occurrences: 3000,
    misses: 0,
    'min-recall': 0,
    'min-precision': 0,
    settle: 0,
    timeout: 120,
  };
  const declare = (type, names) => Object.fromEntries(names.map((name) => [name, { type }]));
  const { values } = parseArgs({
    args: argv.slice(0, split),
    options: {
      ...corpusOptions,
      ...declare('string', [...Object.keys(numbers), 'seed', 'init-options']),
      ...declare('boolean', ['all', 'json', 'open', 'help']),
    },
  });
  const options = { seed: '1', ...values };
  for (const [name, fallback] of Object.entries(numbers)) {
    options[name] = Number(values[name] ?? fallback);
    if (!(options[name] >= 0)) throw new Error(`--${name} takes a number`);
    if (name.startsWith('min-') && options[name] > 1) throw new Error(`--${name} takes a share from 0 to 1`);
  }
  if (options.all) options.symbols = options.occurrences = Infinity;
  // The server runs in the corpus, so relative paths to existing files are made absolute.
  options.command = argv
    .slice(split + 1)
    .map((word, i) =>
      (i > 0 || word.includes('/')) && fs.statSync(word, { throwIfNoEntry: false })?.isFile()
        ? path.resolve(word)
        : word,
    );
  return options;
}

function parsePosition(at) {
  const [, file, line, character] = /^(.*):(\d+):(\d+)$/.exec(at);
  return { file, line: Number(line), character: Number(character) };
}

/** Starts and initializes the server. `ask` resolves to the distinct positions of an answer. */
async function startServer(corpus, root, files, options) {
  const uriOf = (file) => pathToFileURL(path.join(root, file)).href;
  const client = new LspClient(options.command[0], options.command.slice(1), {
    cwd: root,
    env: { ...process.env, ...environmentOf(corpus) },
    timeout: options.timeout * 1000,
  });
  const errors = [];

  async function initialize() {
    await client.request('initialize', {
      processId: process.pid,
      rootUri: uriOf(''),
      workspaceFolders: [{ uri: uriOf(''), name: corpus.name }],
      initializationOptions: options['init-options'] && JSON.parse(options['init-options']),
      capabilities: {
        general: { positionEncodings: ['utf-16'] },
        window: { workDoneProgress: true },
        workspace: { configuration: true },
        textDocument: { references: {}, definition: { linkSupport: true }, publishDiagnostics: {} },
      },
    });
    client.notify('initialized', {});
    for (const file of options.open ? files : []) {
      const languageId = LANGUAGE_IDS[path.extname(file)] ?? corpus.language;
      const text = fs.readFileSync(path.join(root, file), 'utf8');
      client.notify('textDocument/didOpen', { textDocument: { uri: uriOf(file), languageId, version: 1, text } });
    }
    let lastHeard = Date.now();
    client.process.stdout.on('data', () => (lastHeard = Date.now()));
    while (Date.now() - lastHeard < options.settle * 1000) await sleep(100);
  }

  function positionOf(location) {
    const uri = location.targetUri ?? location.uri;
    const { line, character } = (location.targetSelectionRange ?? location.range).start;
    return `${uri.startsWith('file:') ? path.relative(root, fileURLToPath(uri)) : uri}:${line}:${character}`;
  }

  // A failed request counts as an empty answer; a dead or hanging server ends the run.
  async function ask(method, at, extra) {
    const { file, ...position } = parsePosition(at);
    try {
      const result = await client.request(method, { textDocument: { uri: uriOf(file) }, position, ...extra });
      return new Set([result ?? []].flat().map(positionOf));
    } catch (error) {
      errors.push(error);
      if (client.failure || errors.filter(({ code }) => code === 'ETIMEDOUT').length >= MAX_TIMEOUTS) throw error;
      return new Set();
    }
  }

  return { initialize, ask, errors, close: () => client.close() };
}

function shuffled(items, keyOf, seed) {
  const hash = (item) =>
    createHash('sha1')
      .update(`${seed}:${keyOf(item)}`)
      .digest()
      .readUIntBE(0, 6);
  return items
    .map((item) => [hash(item), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
}

/** Maps each sampled item to the rows of the report that it counts in. */
function sample(ordered, size, hasCategory) {
  const rows = new Map(ordered.slice(0, size).map((item) => [item, new Set(['all', ...categories])]));
  for (const category of categories) {
    for (const item of ordered.filter((each) => hasCategory(each, category)).slice(0, size * CATEGORY_SHARE)) {
      rows.set(item, (rows.get(item) ?? new Set()).add(category));
    }
  }
  return rows;
}

const ratio = (part, whole) => (whole ? part / whole : null);
const mapRows = (make) => Object.fromEntries(['all', ...categories].map((row) => [row, make(row)]));

async function scoreReferences(server, truth, options) {
  const askable = (symbol) => symbol.declarations.filter((at) => !truth.isAmbiguous(at));
  const used = truth.symbols.filter((symbol) => symbol.uses.length && askable(symbol).length);
  const symbols = shuffled(used, (symbol) => symbol.declarations[0], options.seed);
  const sampled = sample(symbols, options.symbols, ({ uses }, category) => uses.some(({ role }) => role === category));
  const tallies = mapRows(() => ({ found: 0, missed: 0, false: 0, recall: [0, 0], precision: [0, 0] }));
  const totals = { symbols: 0, exact: 0, tolerated: 0, unjudged: 0 };
  const mistakes = { missed: [], false: [] };

  for (const [symbol, rows] of sampled) {
    const [declaration] = shuffled(askable(symbol), String, options.seed);
    const answers = await server.ask('textDocument/references', declaration, {
      context: { includeDeclaration: false },
    });
    const uses = new Set(symbol.uses.map(({ at }) => at));
    const results = symbol.uses.map(({ at, role }) => ({
      at,
      category: role,
      outcome: answers.has(at) ? 'found' : 'missed',
    }));
    for (const at of [...answers].filter((each) => !uses.has(each))) {
      const verdict = truth.judgeExtra(symbol, at);
      if (categories.includes(verdict)) results.push({ at, category: verdict, outcome: 'false' });
      else if (rows.has('all')) totals[verdict]++;
    }

    const needed = results.filter(({ outcome }) => outcome !== 'false');
    const given = results.filter(({ outcome }) => outcome !== 'missed');
    const talliesOf = ({ category }) => ['all', category].filter((row) => rows.has(row)).map((row) => tallies[row]);
    for (const [measure, group] of [
      ['recall', needed],
      ['precision', given],
    ]) {
      const weight = Math.min(1, WEIGHT_CAP / group.length);
      for (const result of group) {
        for (const tally of talliesOf(result)) {
          if (result.outcome === 'found') tally[measure][0] += weight;
          tally[measure][1] += weight;
        }
      }
    }
    for (const result of results) for (const tally of talliesOf(result)) tally[result.outcome]++;
    for (const outcome of Object.keys(mistakes)) {
      const wrong = results.filter((result) => result.outcome === outcome);
      mistakes[outcome].push(wrong.map(({ at, category }) => ({ at, category, symbol: symbol.name, declaration })));
    }
    if (rows.has('all')) {
      totals.symbols++;
      if (results.every(({ outcome }) => outcome === 'found')) totals.exact++;
    }
  }

  const rows = mapRows((row) => ({
    ...tallies[row],
    recall: ratio(...tallies[row].recall),
    precision: ratio(...tallies[row].precision),
  }));
  // Every symbol's first mistake comes before any symbol's second, so that a short list shows many causes.
  const spread = (lists) =>
    lists
      .flatMap((list) => list.map((item, rank) => [rank, item]))
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  return [
    { ...totals, exact: ratio(totals.exact, totals.symbols), ...rows },
    spread(mistakes.missed),
    spread(mistakes.false),
  ];
}

async function scoreDefinitions(server, truth, options) {
  const occurrences = shuffled(
    truth.occurrences.filter(({ at }) => !truth.isAmbiguous(at)),
    ({ at }) => at,
    options.seed,
  );
  const sampled = sample(occurrences, options.occurrences, ({ role }, category) => role === category);
  const tallies = mapRows(() => ({ asked: 0, right: 0, strict: 0 }));
  const mistakes = [];

  // Asked file by file, which is kinder to servers that cache a few files.
  for (const [{ at, role, targets }, rows] of [...sampled].sort(([a], [b]) => (a.at < b.at ? -1 : 1))) {
    const answers = [...(await server.ask('textDocument/definition', at))];
    const expected = truth.definitionsOf(at);
    const right = answers.some((answer) => expected.has(answer));
    const symbols = targets.map((id) => truth.symbols[id]);
    const isFalse = (answer) =>
      !expected.has(answer) && symbols.every((symbol) => categories.includes(truth.judgeExtra(symbol, answer)));
    for (const row of ['all', role].filter((each) => rows.has(each))) {
      tallies[row].asked++;
      if (right) tallies[row].right++;
      if (right && !answers.some(isFalse)) tallies[row].strict++;
    }
    if (!right)
      mistakes.push({ at, category: role, symbol: symbols[0].name, declaration: symbols[0].declarations[0], answers });
  }

  const rows = mapRows((row) => {
    const { asked, right, strict } = tallies[row];
    return { asked, right: ratio(right, asked), strict: ratio(strict, asked) };
  });
  return [rows, shuffled(mistakes, ({ at }) => at, options.seed)];
}

/** Makes a mistake readable: 1-based positions, as editors show them, and the source line. */
function describeMistake(root, { at, declaration, answers, ...rest }) {
  const display = (position) =>
    position.replace(/(\d+):(\d+)$/, (_, line, column) => `${Number(line) + 1}:${Number(column) + 1}`);
  const { file, line } = parsePosition(at);
  const source = fs.readFileSync(path.join(root, file), 'utf8').split('\n')[line].trim();
  return { at: display(at), ...rest, declaration: display(declaration), answers: answers?.map(display), source };
}

async function scoreCorpus(corpus, options) {
  const truth = loadTruth(corpus);
  const root = fs.realpathSync(layOut(corpus));
  const started = Date.now();
  const server = await startServer(corpus, root, truth.files, options);
  try {
    await server.initialize();
    const [references, missed, falses] = await scoreReferences(server, truth, options);
    const [definition, wrong] = await scoreDefinitions(server, truth, options);
    const some = (mistakes) => mistakes.slice(0, options.misses).map((mistake) => describeMistake(root, mistake));
    return {
      corpus: corpus.name,
      language: corpus.language,
      seconds: (Date.now() - started) / 1000,
      failedRequests: server.errors.length,
      firstFailure: server.errors[0]?.message,
      references,
      definition,
      mistakes: { missed: some(missed), false: some(falses), definition: some(wrong) },
    };
  } finally {
    await server.close();
  }
}

// Rounded down, so that 100.0% means no mistake at all.
const percent = (share) => (share === null ? '-' : `${(Math.floor(share * 1000 + 1e-9) / 10).toFixed(1)}%`);

function printCorpus({ corpus, language, seconds, failedRequests, firstFailure, references, definition, mistakes }) {
  const printRow = (label, ...cells) =>
    console.log(`  ${label.padEnd(7)}${cells.map((cell) => String(cell).padStart(11)).join('')}`);
  console.log(`${corpus} (${language}, ${seconds.toFixed(1)} s)`);
  printRow('', 'recall', 'precision', 'found', 'missed', 'false', 'definition', 'strict', 'asked');
  for (const row of ['all', ...categories]) {
    const [r, d] = [references[row], definition[row]];
    if (r.found + r.missed + r.false + d.asked === 0) continue;
    printRow(
      row,
      percent(r.recall),
      percent(r.precision),
      r.found,
      r.missed,
      r.false,
      percent(d.right),
      percent(d.strict),
      d.asked,
    );
  }
  const { exact, symbols, tolerated, unjudged } = references;
  console.log(
    `  exact for ${percent(exact)} of ${symbols} symbols; not counted: ${tolerated} tolerated and ${unjudged} unjudged answers`,
  );
  if (failedRequests) console.log(`  ${failedRequests} requests failed, the first with: ${firstFailure}`);
  for (const [label, list] of Object.entries(mistakes)) {
    for (const { at, category, symbol, declaration, answers, source } of list) {
      const got = answers ? `, got ${answers.slice(0, 3).join(' ') || 'nothing'}` : '';
      console.log(
        `  ${label} ${at} [${category}] ${symbol} declared at ${declaration}${got}\n      ${source.slice(0, 160)}`,
      );
    }
  }
  console.log();
}

async function main(options) {
  if (options.help || options.command.length === 0) {
    console.log(USAGE);
    return options.help ? 0 : 2;
  }
  const corpora = [];
  for (const corpus of selectCorpora(options)) {
    corpora.push(await scoreCorpus(corpus, options));
    if (!options.json) printCorpus(corpora.at(-1));
  }
  const mean = (pick) => corpora.reduce((sum, corpus) => sum + (pick(corpus) ?? 0), 0) / corpora.length;
  const summary = {
    recall: mean(({ references }) => references.all.recall),
    precision: mean(({ references }) => references.all.precision),
    exact: mean(({ references }) => references.exact),
    definition: mean(({ definition }) => definition.all.right),
  };
  const below = corpora
    .filter(
      ({ references: { all } }) =>
        (all.recall ?? 0) < options['min-recall'] || (all.precision ?? 0) < options['min-precision'],
    )
    .map(({ corpus }) => corpus);
  const figures = Object.entries(summary)
    .map(([name, share]) => `${name} ${percent(share)}`)
    .join(', ');
  const subject = corpora.length === 1 ? corpora[0].corpus : `mean of ${corpora.length} corpora`;
  if (options.json) console.log(JSON.stringify({ summary, below, corpora }));
  else console.log(`${subject}: ${figures}${below.length ? `; below the minimum: ${below.join(', ')}` : ''}`);
  return below.length ? 1 : 0;
}

try {
  process.exitCode = await main(parseOptions(process.argv.slice(2)));
} catch (error) {
  console.error(`not scored: ${error.message}`);
  process.exitCode = 2;
}
