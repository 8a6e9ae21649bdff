// What a user feels once the daemon runs: hover, questions, edits and restarts.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isFunction, knockonServer, sampleSymbols, startEditor } from './editor.mjs';
import { BIN, cpuOf, elapsed, peakMemoryOf, quantile, timed } from './measure.mjs';

const SAMPLE = 100;
const IDLE_SECONDS = 10;

async function p95Of(items, work) {
  const times = [];
  for (const item of items) times.push(await elapsed(() => work(item)));
  return quantile(times, 0.95);
}

/** The slowest hover while the first index is being built. */
async function hoverWhileIndexing(editor, file) {
  const place = { file, position: { line: 0, character: 0 } };
  let indexed = false;
  const done = editor.indexed().finally(() => (indexed = true));
  let slowest = 0;
  do {
    slowest = Math.max(slowest, await elapsed(() => editor.hover(place)));
    await sleep(200);
  } while (!indexed);
  await done;
  return slowest;
}

/** Saves a call of each function into its own body, and times the references that must then have it. */
async function bodyEdits(editor, root, functions) {
  const times = [];
  for (const place of functions) {
    const file = path.join(root, place.file);
    const lines = fs.readFileSync(file, 'utf8').split('\n');
    const opening = place.position.line;
    if (!lines[opening].includes(`${place.name}(`) || !/\)[^=]*\{$/.test(lines[opening])) continue;
    // A Go method or `init` cannot be called by its bare name.
    if (/^func (\(|init\()/.test(lines[opening])) continue;
    const before = await editor.references(place);
    let after;
    times.push(
      await elapsed(async () => {
        fs.writeFileSync(file, lines.toSpliced(opening + 1, 0, `${place.name}();`).join('\n'));
        after = await editor.references(place);
      }),
    );
    if (after.length <= before.length) console.error(`  the edit of ${place.name} in ${place.file} added no reference`);
    fs.writeFileSync(file, lines.join('\n'));
    await editor.references(place);
    await sleep(100);
  }
  return quantile(times, 0.95);
}

async function usedElsewhere(editor, places) {
  for (const place of places) {
    if ((await editor.references(place)).some(({ uri }) => uri !== editor.uri(place.file))) return place;
  }
  throw new Error('no sampled function is used in another file');
}

export async function measureLive(corpus, env) {
  const { root, files } = corpus;
  const knockon = (...args) => timed(process.execPath, [BIN, ...args], { cwd: root, env });
  const median = (runs, run) => quantile(Array.from({ length: runs }, run), 0.5);
  const editor = await startEditor(root, knockonServer(env));
  try {
    const hoverIndexing = await hoverWhileIndexing(editor, files[0]);
    const symbols = await sampleSymbols(editor, files, SAMPLE);
    const functions = await sampleSymbols(editor, files, 2 * SAMPLE, isFunction);
    const target = await usedElsewhere(editor, functions);
    const position = `${target.file}:${target.position.line + 1}:${target.position.character + 1}`;
    // Warm means that the code has run once, not that these symbols have been asked about.
    for (const place of functions.slice(0, 20)) await Promise.all([editor.hover(place), editor.impact(place)]);
    await sleep(2000);
    const figures = {
      hoverIndexing,
      hover: await p95Of(symbols, editor.hover),
      references: await p95Of(symbols, editor.references),
      impact: await p95Of(symbols, editor.impact),
      ripgrep: await p95Of(symbols, ({ name }) => timed('rg', ['-w', '--no-ignore', name, '.'], { cwd: root })),
      command: median(15, () => knockon('usages', position).ms),
      node: median(15, () => timed(process.execPath, ['-e', '0']).ms),
      edit: await bodyEdits(editor, root, functions),
    };
    const { pid } = JSON.parse(knockon('daemon', 'status', '--json').stdout);
    await sleep(IDLE_SECONDS * 1000);
    const busy = cpuOf(pid);
    await sleep(IDLE_SECONDS * 1000);
    Object.assign(figures, { idle: cpuOf(pid) - busy, daemonMemory: peakMemoryOf(pid) });
    await editor.client.close();

    figures.restart = median(3, () => {
      knockon('daemon', 'stop');
      return knockon('usages', position).ms;
    });
    return figures;
  } finally {
    if (!editor.client.failure) await editor.client.close();
    knockon('daemon', 'stop');
  }
}
