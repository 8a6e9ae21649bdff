// Feeds mutated pieces of real files to the extractors, their repairs and the readers of manifests.
//
//   node bench/syntax/fuzz.mjs [--seed N] [--inputs N] [--print INDEX] DIRECTORY...
//
// An input follows from the seed, its index and the directories, and `--print` shows one. The inputs run in a child
// process, so that a native crash, a hang or too much memory is reported with the index that caused it.
import { fork } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { mutate, randomFrom, sliceOf } from './mutations.mjs';
import { filesUnder, importSource } from './source.mjs';

const SECONDS_PER_INPUT = 60;
const MEGABYTES = 1024;
/** One source file in this many is resolved as well as extracted. A manifest always is. */
const RESOLVED_SHARE = 25;
const MAX_MANIFEST = 20_000;

/** For each manifest to be read, a file beside it must import something. */
const IMPORTERS = {
  'main.ts': "import 'a/b'; import '#c'; import './d';",
  'main.go': 'package main\nimport "example.com/a/b"',
  'main.py': 'import a.b',
  'src/lib.rs': 'use a::b;',
  'main.c': '#include "a.h"',
  'main.php': '<?php new A\\B;',
  'Sources/A/A.swift': 'import B\nlet a = B.b',
  'Main.cs': 'class A : B {}',
  'Main.java': 'import a.B; class Main extends B {}',
};

const { values, positionals: roots } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    inputs: { type: 'string', default: '100000' },
    print: { type: 'string' },
  },
});
if (roots.length === 0) throw new Error('name at least one directory');

function inputsFrom({ roleOf }) {
  const kinds = new Map();
  for (const file of roots.flatMap((root) => filesUnder(root).map((each) => path.join(root, each)))) {
    const name = path.basename(file);
    const role = roleOf(name);
    if (role.kind === 'asset') continue;
    const kind = role.kind === 'config' ? `manifest ${path.extname(name)}` : role.dialect;
    if (!kinds.has(kind)) kinds.set(kind, []);
    kinds.get(kind).push({ file, name, ...role });
  }
  const lists = [...kinds.values()];
  // Each dialect is as likely as any other, however few files it has.
  return (index) => {
    const random = randomFrom(Number(values.seed), index);
    const list = lists[random(lists.length)];
    const { file, ...role } = list[random(list.length)];
    const whole = fs.readFileSync(file, 'utf8');
    return {
      ...role,
      text: mutate(role.kind === 'config' ? whole.slice(0, MAX_MANIFEST) : sliceOf(whole, random), random),
    };
  };
}

async function runInputs() {
  const code = await importSource('server/resolve/database/inputs.ts', 'test/support/graph.ts', 'workers/extract.ts');
  const inputAt = inputsFrom(code);
  if (values.print) return void console.log(JSON.stringify(inputAt(Number(values.print))));
  const base = await code.graphOf(IMPORTERS);
  for (let index = 0; index < Number(values.inputs); index++) {
    await new Promise((resolve) => process.send({ index }, resolve));
    const { name, kind, dialect, text } = inputAt(index);
    try {
      if (kind === 'config' || index % RESOLVED_SHARE === 0) {
        const { graph, resolved } = await code.edit(base, { [name]: text });
        const problems = resolved.flatMap((file) => graph.entries.get(file).resolution.problems);
        const internal = problems.find(({ message }) => message.startsWith('internal error'));
        if (internal) throw new Error(internal.message);
      } else await code.extract(dialect, text);
    } catch (error) {
      process.send({ index, fault: `${name}: ${error.stack.split('\n', 3).join('')}` });
    }
    if (process.memoryUsage.rss() > 2 * MEGABYTES * 2 ** 20) throw new Error('too much memory');
  }
  process.disconnect();
}

function supervise() {
  const child = fork(import.meta.filename, process.argv.slice(2), { execArgv: [`--max-old-space-size=${MEGABYTES}`] });
  const watchdog = setTimeout(() => child.kill('SIGKILL'), SECONDS_PER_INPUT * 1000);
  let [latest, faults] = [-1, 0];
  child.on('message', ({ index, fault }) => {
    watchdog.refresh();
    latest = index;
    if (fault) console.log(`input ${index}: ${fault}`);
    if (fault) faults++;
  });
  child.on('close', (status, signal) => {
    clearTimeout(watchdog);
    if (status !== 0) console.log(`input ${latest}: ${child.killed ? 'no end' : `ended by ${signal ?? status}`}`);
    console.log(`${latest + 1} inputs, ${faults + Number(status !== 0)} faults`);
    process.exitCode = status === 0 && faults === 0 ? 0 : 1;
  });
}

if (process.send || values.print) await runInputs();
else supervise();
