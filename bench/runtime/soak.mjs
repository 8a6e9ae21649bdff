// Makes many edits under one live project, with a question after each, and prints its memory and cache size.
//   node --expose-gc bench/runtime/soak.mjs [--corpus prometheus-client] [--whole] [--edits 10000]
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { corpusOptions, selectCorpora } from '../accuracy/corpus.mjs';
import { editorOf } from './editor.mjs';
import { cacheDir, cleanBuilder, openLive } from './harness.mjs';
import { PARTS } from './parts.mjs';

const { values } = parseArgs({
  options: {
    ...corpusOptions,
    edits: { type: 'string', default: '10000' },
    whole: { type: 'boolean', default: false },
  },
});
if (!globalThis.gc) throw new Error('run this with node --expose-gc');

const SAMPLES = 10;
/** The cache is otherwise written every two seconds, and so would hold more of a run on a slower machine. */
const EDITS_PER_WRITE = 10;
/** How much the peak of the second half may exceed that of the first. */
const MAX_GROWTH = 1.2;

const [corpus] = selectCorpora({ ...values, corpus: values.corpus.length > 0 ? values.corpus : ['prometheus-client'] });
const { root, edit } = editorOf(corpus, 1, values.whole ? undefined : PARTS[corpus.name]);
const project = await openLive(root);
const megabytes = (bytes) => Number((bytes / 2 ** 20).toFixed(1));

async function sample() {
  // Dead buffers are freed in the background after a collection, so one alone would still count them.
  globalThis.gc();
  await sleep(500);
  globalThis.gc();
  const { rss, heapUsed, arrayBuffers } = process.memoryUsage();
  const files = fs.readdirSync(cacheDir, { recursive: true });
  const cache = files.reduce((size, file) => size + fs.statSync(path.join(cacheDir, file)).size, 0);
  return Object.fromEntries(
    Object.entries({ resident: rss, heap: heapUsed, buffers: arrayBuffers, cache }).map(([name, bytes]) => [
      name,
      megabytes(bytes),
    ]),
  );
}

console.log(`${corpus.name}, in MiB\nedits\tresident\theap\tbuffers\tcache`);
const samples = [];
const editsPerSample = Math.ceil(Number(values.edits) / SAMPLES);
for (let done = 1; done <= editsPerSample * SAMPLES; done++) {
  edit();
  const graph = await project.current();
  const files = graph.files();
  for (const { id } of graph.symbolsIn(files[done % files.length].path)) graph.incoming(id);
  if (done % EDITS_PER_WRITE === 0) await project.refresh();
  if (done % editsPerSample !== 0) continue;
  samples.push(await sample());
  console.log([done, ...Object.values(samples.at(-1))].join('\t'));
}

const peak = (some, name) => Math.max(...some.map((row) => row[name]));
const growing = Object.keys(samples[0]).filter(
  (name) => peak(samples.slice(SAMPLES / 2), name) > peak(samples.slice(0, SAMPLES / 2), name) * MAX_GROWTH,
);
const differing = await cleanBuilder(root)(await project.current());
console.log(
  `still growing: ${growing.join(', ') || 'nothing'}; files that differ from a clean build: ${differing.length}`,
);
if (growing.length + differing.length > 0) process.exitCode = 1;
await project.close();
