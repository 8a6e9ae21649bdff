import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { BIN, tempRepo } from '../support/process.ts';

const COMPILED = JSON.stringify(path.join(path.dirname(BIN), 'compiled.js'));
const BUNDLE = "exports.answer = () => require('node:path').basename(__filename) + ' says one';";

const run = (dir, script, ...options) =>
  execFileSync(process.execPath, [...options, '-p', `require(${COMPILED}).${script}`], { cwd: dir.root })
    .toString()
    .trim();
const answer = (dir, ...options) => run(dir, "load(path.resolve('a.bundle.js')).answer()", ...options);

function compiled() {
  const dir = tempRepo({ 'a.bundle.js': BUNDLE });
  run(dir, "compileAll('.')");
  // V8 compares only the length of the source, so this shows which of the two it ran.
  dir.write({ 'a.bundle.js': BUNDLE.replace('one', 'two') });
  return { dir, bytecode: dir.path(fs.readdirSync(dir.root).find((name) => name.endsWith('.bytecode'))) };
}

it('a bundle runs from its bytecode', () => {
  expect(answer(compiled().dir)).toBe('a.bundle.js says one');
});

it('a bundle runs from its source where the bytecode is for other settings, cut short or missing', () => {
  const { dir, bytecode } = compiled();
  expect(answer(dir, '--max-old-space-size=500')).toBe('a.bundle.js says two');
  fs.truncateSync(bytecode, fs.statSync(bytecode).size >> 1);
  expect(answer(dir)).toBe('a.bundle.js says two');
  fs.rmSync(bytecode);
  expect(answer(dir)).toBe('a.bundle.js says two');
});
