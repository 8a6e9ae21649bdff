// Renames or removes sampled declarations, one at a time, and compares the files in which `diff`
// reports a broken site with those in which the compiler reports a new error. Prints each disagreement.
//   node bench/gates/mutations.mjs --corpus rxjs --corpus go-git [--count 100] [--seed 1]
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { corpusOptions, layOut, selectCorpora } from '../accuracy/corpus.mjs';
import { COMPILERS } from './compilers.mjs';
import { percent, scratchRepo } from './support.mjs';

const { values: options } = parseArgs({
  options: { ...corpusOptions, count: { type: 'string', default: '100' }, seed: { type: 'string', default: '1' } },
});

const MUTATIONS = {
  rename: (text, { nameEnd }) => Buffer.concat([text.subarray(0, nameEnd), Buffer.from('Zq'), text.subarray(nameEnd)]),
  remove: (text, { start, end }) => Buffer.concat([text.subarray(0, start), text.subarray(end)]),
};

/** The compiler's declarations outside tests, in an order that depends on the seed alone. */
function shuffled(declarations) {
  const rank = ({ file, nameEnd }) => createHash('sha1').update(`${options.seed} ${file} ${nameEnd}`).digest('hex');
  const ranked = declarations.filter(({ file }) => !/[._]test\.\w+$/.test(file)).map((each) => [rank(each), each]);
  return ranked.toSorted(([a], [b]) => (a < b ? -1 : 1)).map(([, each]) => each);
}

/** From a file to its first new error. An old error may be reworded by a rename, so a file must also have more. */
function newErrors(before, after) {
  const count = (errors, file) => errors.filter(([each]) => each === file).length;
  const known = new Set(before.map(String));
  const fresh = after.filter((error) => !known.has(String(error)));
  const isReworded = ([file, message]) => known.has(String([file, message.replaceAll('Zq', '')]));
  return new Map(
    fresh.filter((error) => !isReworded(error) || count(after, error[0]) > count(before, error[0])).toReversed(),
  );
}

async function measure(corpus) {
  const repo = scratchRepo(layOut(corpus));
  const compiler = await COMPILERS[corpus.language](repo.root);
  const checked = new Set(compiler.files);
  const baseline = await compiler.errors();
  const total = { mutations: 0, breaking: 0, expected: 0, reported: 0, agreed: 0 };
  for (const declaration of shuffled(compiler.declarations)) {
    if (total.mutations === Number(options.count)) break;
    const how = total.mutations % 2 === 0 ? 'rename' : 'remove';
    const file = path.join(repo.root, declaration.file);
    const original = fs.readFileSync(file);
    fs.writeFileSync(file, MUTATIONS[how](original, declaration));
    const errors = await compiler.errors(declaration.file);
    const answer = errors && repo.knockon('diff');
    fs.writeFileSync(file, original);
    if (!errors) continue;

    const expected = newErrors(baseline, errors);
    const reported = new Map(answer.broken.filter((site) => checked.has(site.file)).map((site) => [site.file, site]));
    const label = `${how} ${declaration.kind} ${declaration.name} in ${declaration.file}`;
    for (const [each, message] of expected)
      if (!reported.has(each)) console.log(`missed\t${label}\t${each}\t${message}`);
    for (const [each, { line, message }] of reported) {
      if (expected.has(each)) total.agreed++;
      else console.log(`extra\t${label}\t${each}:${line}\t${message}`);
    }
    total.mutations++;
    total.breaking += Number(expected.size > 0);
    total.expected += expected.size;
    total.reported += reported.size;
  }
  compiler.close();
  console.log(`${corpus.name}: ${total.mutations} mutations, ${total.breaking} with a new error`);
  console.log(`  files with a new error that are reported: ${percent(total.agreed, total.expected)}`);
  console.log(`  files reported that have a new error: ${percent(total.agreed, total.reported)}`);
}

for (const corpus of selectCorpora(options)) if (COMPILERS[corpus.language]) await measure(corpus);
