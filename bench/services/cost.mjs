// What a cold `usages` spends on routes, requests and schemas: their share of the busy samples of all threads, with what
// they call. A profile tells 1% from 3%, which two timings do not.
//   node bench/services/cost.mjs DIRECTORY SYMBOL [--runs 3]
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { percent } from '../gates/support.mjs';
import { BIN, scratchDir, timed } from '../performance/measure.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '3' } },
});
if (positionals.length !== 2) throw new Error('usage: cost.mjs DIRECTORY SYMBOL [--runs N]');

const PARTS = {
  sketches: /\/sketch[/.]/,
  routes: /\/contracts\/|\/queries\/(wire|doubt\/requests)\.ts$/,
  schemas: /\/(schemas?|generated)[/.]/,
};

/** By the name of each declaration at the top of a source file. One that other code has too is left to its callers. */
const parts = new Map();
const home = path.resolve(BIN, '../..');
for (const dir of ['server', 'workers', 'clients']) {
  for (const file of fs.readdirSync(path.join(home, dir), { recursive: true }).filter((each) => each.endsWith('.ts'))) {
    const part = Object.keys(PARTS).find((each) => PARTS[each].test(`/${dir}/${file}`));
    const text = fs.readFileSync(path.join(home, dir, file), 'utf8');
    for (const [, name] of text.matchAll(/^(?:export )?(?:function\*?|const|class) (\w+)/gm))
      parts.set(name, parts.has(name) && !parts.get(name) ? undefined : part);
  }
}

const chunks = new Map();

/** Many functions have no name, so a frame goes by the declaration that it is in. The bundler numbers namesakes. */
function partOf({ url, lineNumber, columnNumber }) {
  const file = url.startsWith('file:') ? fileURLToPath(url) : url;
  if (path.dirname(file) !== path.dirname(BIN) || lineNumber + columnNumber <= 0) return undefined;
  if (!chunks.has(file)) chunks.set(file, fs.readFileSync(file, 'utf8').split('\n'));
  const lines = chunks.get(file);
  const before = [...lines.slice(0, lineNumber), lines[lineNumber].slice(0, columnNumber)].join('\n');
  const [, name] = /^[^]*\b(?:var\s|function[\s*])\s*(\w+?)\d*\b/.exec(before) ?? [];
  return parts.get(name);
}

const WAITING = new Set(['(idle)', 'spawnSync']);
const counts = { busy: 0, sketches: 0, routes: 0, schemas: 0 };

function count({ nodes }) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const pending = [[nodes[0]]];
  for (const [{ callFrame, hitCount, children = [] }, outer] of pending) {
    if (WAITING.has(callFrame.functionName)) continue;
    const part = outer ?? partOf(callFrame);
    counts.busy += hitCount;
    if (part) counts[part] += hitCount;
    for (const id of children) pending.push([byId.get(id), part]);
  }
}

/** The pool gives its threads none of Node's options. */
const PRELOAD = `const threads = require('node:worker_threads');
threads.Worker = class extends threads.Worker {
  constructor(file, options) { super(file, { ...options, execArgv: process.execArgv.slice(0, 2) }); }
};`;

for (let run = 0; run < Number(options.runs); run++) {
  const dir = scratchDir('cost');
  fs.writeFileSync(`${dir}/preload.cjs`, PRELOAD);
  const profiled = ['--cpu-prof', `--cpu-prof-dir=${dir}/profiles`, '--require', `${dir}/preload.cjs`, BIN];
  const env = { ...process.env, KNOCKON_CACHE_DIR: `${dir}/cache` };
  timed(process.execPath, [...profiled, 'usages', positionals[1], '--no-daemon'], { cwd: positionals[0], env });
  const profiles = fs.readdirSync(`${dir}/profiles`);
  if (profiles.length < 2) throw new Error('no worker left a profile');
  for (const name of profiles) count(JSON.parse(fs.readFileSync(`${dir}/profiles/${name}`, 'utf8')));
  fs.rmSync(dir, { recursive: true });
}
const { busy, ...spent } = counts;
for (const [part, samples] of Object.entries(spent)) console.log(`${part}: ${percent(samples, busy)}`);
console.log(`together: ${percent(spent.sketches + spent.routes + spent.schemas, busy)}`);
