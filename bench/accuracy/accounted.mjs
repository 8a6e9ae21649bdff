// The share of true uses that `usages` lists, as consumers or as possible, for every used symbol. See docs/accuracy.md.
//   node accounted.mjs [--corpus NAME]... [--misses N] KNOCKON.js
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { corpusOptions, environmentOf, layOut, selectCorpora } from './corpus.mjs';
import { LspClient } from './lsp-client.mjs';
import { loadTruth } from './truth.mjs';

const { values, positionals } = parseArgs({
  options: { ...corpusOptions, misses: { type: 'string', default: '0' } },
  allowPositionals: true,
});

const parse = (at) => {
  const [, file, line, character] = /^(.*):(\d+):(\d+)$/.exec(at);
  return { file, position: { line: Number(line), character: Number(character) } };
};
const placesOf = (sites) => new Set(sites.map(({ file, line, column }) => `${file}:${line - 1}:${column - 1}`));
const lineOf = (at) => at.replace(/:\d+$/, '');
const percent = (part, whole) => `${(Math.floor((1000 * part) / whole) / 10).toFixed(1)}%`;

/** The answer about a declaration. One that knockon has no symbol for lists nothing. */
async function usages(client, root, at) {
  const { file, position } = parse(at);
  const textDocument = { uri: pathToFileURL(path.join(root, file)).href };
  try {
    return await client.request('knockon/usages', { textDocument, position, limit: 1_000_000 });
  } catch (error) {
    if (!error.data?.code?.endsWith('-target')) throw error;
    return { consumers: [], possible: [], complete: false };
  }
}

for (const corpus of selectCorpora(values)) {
  const root = fs.realpathSync(layOut(corpus));
  const server = [path.resolve(positionals[0]), 'lsp', '--stdio', '--no-daemon', '--root', root];
  const env = { ...process.env, ...environmentOf(corpus) };
  const client = new LspClient(process.execPath, server, { cwd: root, env, timeout: 600_000 });
  await client.request('initialize', { processId: process.pid, rootUri: pathToFileURL(root).href, capabilities: {} });
  client.notify('initialized', {});
  const count = { uses: 0, consumers: 0, possible: 0, complete: 0, falselyComplete: 0 };
  const [sizes, misses] = [[], []];
  for (const symbol of loadTruth(corpus).symbols.filter(
    ({ uses, declarations }) => uses.length && declarations.length,
  )) {
    const answer = await usages(client, root, symbol.declarations[0]);
    const consumers = placesOf(answer.consumers);
    // A computed name has no place of its own, so `possible` is matched by line.
    const possible = new Set([...placesOf(answer.possible)].map(lineOf));
    const unbound = symbol.uses.filter(({ at }) => !consumers.has(at));
    const silent = unbound.filter(({ at }) => !possible.has(lineOf(at)));
    count.uses += symbol.uses.length;
    count.consumers += symbol.uses.length - unbound.length;
    count.possible += unbound.length - silent.length;
    count.complete += Number(answer.complete);
    count.falselyComplete += Number(answer.complete && silent.length > 0);
    sizes.push(answer.possible.length);
    if (silent.length > 0) misses.push({ symbol, silent });
  }
  await client.close();
  const { uses, consumers, possible, complete, falselyComplete } = count;
  console.log(
    `${corpus.name}: of ${uses} uses of ${sizes.length} symbols, ${percent(consumers, uses)} are consumers and ` +
      `${percent(consumers + possible, uses)} are consumers or possible; ${complete} answers are complete, ${falselyComplete} ` +
      `of them wrongly; the median answer has ${sizes.toSorted((a, b) => a - b)[sizes.length >> 1]} possible`,
  );
  for (const { symbol, silent } of misses
    .toSorted((a, b) => b.silent.length - a.silent.length)
    .slice(0, Number(values.misses))) {
    const { file, position } = parse(silent[0].at);
    const source = fs.readFileSync(path.join(root, file), 'utf8').split('\n')[position.line].trim().slice(0, 120);
    console.log(
      `  ${silent.length} of ${symbol.name} (${parse(symbol.declarations[0]).file}), as ${file}:${position.line + 1}: ${source}`,
    );
  }
}
