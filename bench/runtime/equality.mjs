// Compares the live graph with a clean build after each of many real commits or random edits.
//   node bench/runtime/equality.mjs --repository DIR [--commits 200]
//   node bench/runtime/equality.mjs [--corpus NAME]... [--edits 2000] [--seed 1]
// The edits are shared among the corpora. Of one that `parts.mjs` lists, only that part is taken, unless `--whole`.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { corpusOptions, selectCorpora } from '../accuracy/corpus.mjs';
import { editorOf } from './editor.mjs';
import { cleanBuilder, openLive, scratch } from './harness.mjs';
import { PARTS } from './parts.mjs';

const { values } = parseArgs({
  options: {
    ...corpusOptions,
    repository: { type: 'string' },
    commits: { type: 'string', default: '200' },
    edits: { type: 'string', default: '2000' },
    whole: { type: 'boolean', default: false },
    seed: { type: 'string', default: '1' },
  },
});

const STEPS_PER_RESTART = 40;

/** `change` makes the next change on disk, and returns its description. */
async function compare(name, root, steps, change) {
  const differences = cleanBuilder(root);
  let project = await openLive(root);
  let graph = await project.current();
  let [resolved, differing] = [0, 0];
  for (let step = 1; step <= steps; step++) {
    if (step % STEPS_PER_RESTART === 0) await project.close();
    const description = change();
    if (step % STEPS_PER_RESTART === 0) project = await openLive(root);
    const stopCounting = project.onUpdate((_, work) => (resolved += work.resolved));
    graph = await project.current();
    stopCounting();
    const files = await differences(graph);
    if (files.length === 0) continue;
    differing++;
    process.exitCode = 1;
    console.log(`${name}, step ${step} (${description}) differs in ${files.slice(0, 5).join(', ')}`);
  }
  await project.close();
  const work = `${(resolved / steps).toFixed(1)} of ${graph.files().length} files resolved per step`;
  console.log(`${name}: ${steps} steps, ${differing} differing, ${work}`);
}

if (values.repository) {
  const root = path.join(scratch, 'checkout');
  const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' }).trim();
  execFileSync('git', ['clone', '--quiet', path.resolve(values.repository), root]);
  const commits = git('rev-list', '--first-parent', `-${Number(values.commits) + 1}`, 'HEAD').split('\n');
  const name = `${values.repository} up to ${commits[0].slice(0, 10)}`;
  const advance = () => {
    const commit = commits.pop();
    git('checkout', '--quiet', '--force', '--detach', commit);
    return commit;
  };
  advance();
  await compare(name, root, commits.length, advance);
} else {
  const corpora = selectCorpora({ ...values, corpus: values.corpus.length > 0 ? values.corpus : Object.keys(PARTS) });
  for (const corpus of corpora) {
    const { root, edit } = editorOf(corpus, Number(values.seed), values.whole ? undefined : PARTS[corpus.name]);
    await compare(corpus.name, root, Math.ceil(Number(values.edits) / corpora.length), edit);
  }
}
