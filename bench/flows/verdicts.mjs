// Breaks one function or file at a time and records which test files fail. None of it depends on what knockon selects.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

const GARBAGE = '{{{ "broken\n';
/** These are tried last. */
const PROSE = /\.(md|rst|png|jpe?g|gif|svg|ico)$|(^|\/)(\.github|docs?)\//;
const VENDORED = /(^|\/)(vendor|node_modules)\//;

/** Runs `work` while some edits stand. One with no `index` replaces its whole file. */
export function withEdits(root, edits, work) {
  const originals = new Map(edits.map(({ file }) => [file, fs.readFileSync(path.join(root, file))]));
  for (const [file, bytes] of originals) {
    let lines = bytes.toString().split('\n');
    for (const { index, text } of edits.filter((edit) => edit.file === file))
      lines = index === undefined ? [text] : lines.with(index, text);
    fs.writeFileSync(path.join(root, file), lines.join('\n'));
  }
  try {
    return work();
  } finally {
    for (const [file, bytes] of originals) fs.writeFileSync(path.join(root, file), bytes);
  }
}

export class Breaker {
  constructor({ runner, root, scratch, seed, args }) {
    Object.assign(this, { runner, root, scratch, seed, args });
    this.untracked = new Set(this.listed('--others', '--directory'));
    // Files that fail with nothing broken say nothing.
    this.suite = this.outcomes([]).passed.toSorted();
    if (this.suite.length === 0) throw new Error('no test file passes in this checkout');
  }

  shuffled(items, keyOf) {
    const rank = (item) =>
      createHash('sha1')
        .update(`${this.seed} ${keyOf(item)}`)
        .digest('hex');
    return items.toSorted((a, b) => (rank(a) < rank(b) ? -1 : 1));
  }

  git(...args) {
    return execFileSync('git', args, { cwd: this.root, encoding: 'utf8', maxBuffer: 2 ** 28 });
  }

  listed(...args) {
    return this.git('ls-files', '-z', ...args)
      .split('\0')
      .filter(Boolean);
  }

  outcomes(edits, only) {
    const outcomes = withEdits(this.root, edits, () => this.runner.outcomes(this, only));
    // What a broken suite leaves behind would fail the next run.
    for (const file of this.listed('--others', '--directory'))
      if (!this.untracked.has(file)) fs.rmSync(path.join(this.root, file), { recursive: true, force: true });
    this.git('checkout', '--quiet', '--', '.');
    return outcomes;
  }

  failing(edits, files) {
    const { passed } = this.outcomes(edits, files);
    return files.filter((file) => !passed.includes(file));
  }

  verdict(kind, name, edit, failed) {
    const related = withEdits(this.root, [edit], () => this.runner.related?.(this.root, edit.file));
    console.error(`${name}: ${failed.length} failed`);
    return { kind, name, edit, failed, related: related?.filter((file) => this.suite.includes(file)) };
  }

  editOf({ file, line }, statement) {
    const lines = fs.readFileSync(path.join(this.root, file), 'utf8').split('\n');
    const [index, text] = this.runner.insert(lines, line, statement) ?? [];
    return text === undefined ? undefined : { file, index, text };
  }

  /** Each test file runs alone with a probe in every function. A break can fail only the files that got to its probe. */
  *functions(symbols) {
    const { runner, suite } = this;
    const own = symbols.filter(({ file }) => runner.source.test(file) && !suite.includes(file) && !VENDORED.test(file));
    const candidates = this.shuffled(own, ({ id }) => id).filter((symbol) => this.editOf(symbol, ''));
    const probes = candidates.map((symbol, at) => this.editOf(symbol, runner.probe(`@${at}@`)));
    const marks = suite.map((file) => new Set(this.outcomes(probes, [file]).output.match(/@\d+@/g)));
    const executed = candidates
      .map((symbol, at) => ({ symbol, files: suite.filter((_, index) => marks[index].has(`@${at}@`)) }))
      .filter(({ files }) => files.length > 0);
    console.error(`the suite runs ${executed.length} of ${candidates.length} functions`);
    for (const { symbol, files } of executed) {
      const edit = this.editOf(symbol, runner.fault);
      const failed = this.failing([edit], files);
      if (failed.length > 0) yield this.verdict('function', symbol.id, edit, failed);
    }
  }

  /** Few files matter to any test, so they are broken many at a time, and a group that fails a test is halved. */
  *culprits(edits, files) {
    const failed = edits.length > 0 ? this.failing(edits, files) : [];
    if (failed.length === 0) return;
    if (edits.length === 1) return yield this.verdict('file', edits[0].file, edits[0], failed);
    const half = Math.ceil(edits.length / 2);
    yield* this.culprits(edits.slice(0, half), failed);
    yield* this.culprits(edits.slice(half), failed);
  }

  /** Data, templates and config, the config that is written as a script included. */
  files() {
    const isData = (file) => !this.runner.source.test(file) || /\.config\.\w+$/.test(file);
    const isPlain = (file) => fs.lstatSync(path.join(this.root, file), { throwIfNoEntry: false })?.isFile();
    const files = this.listed().filter((file) => isData(file) && !VENDORED.test(file) && isPlain(file));
    const order = this.shuffled(files, (file) => file).toSorted((a, b) => PROSE.test(a) - PROSE.test(b));
    return this.culprits(
      order.map((file) => ({ file, text: GARBAGE })),
      this.suite,
    );
  }
}
