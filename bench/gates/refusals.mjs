// Runs the checks of `diff` over all of some code that compiles, where every "no" is false. Prints each of them.
//   node bench/gates/refusals.mjs [--corpus NAME]... [DIRECTORY]...
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { corpusOptions, layOut, listFiles, selectCorpora } from '../accuracy/corpus.mjs';
import { importSource } from '../syntax/source.mjs';

const { values: options, positionals } = parseArgs({ allowPositionals: true, options: corpusOptions });
const { graphOf, checkGraph, finish, roleOf } = await importSource(
  'test/support/graph.ts',
  'server/resolve/checks/run.ts',
  'server/resolve/database/inputs.ts',
  'server/scheduler/task.ts',
);

const corpora = positionals.length > 0 && options.corpus.length === 0 ? [] : selectCorpora(options);
const totals = {};
for (const root of [...corpora.filter(({ language }) => language !== 'typescript').map(layOut), ...positionals]) {
  const paths = listFiles(root).filter((file) => /^(source|config)$/.test(roleOf(file).kind));
  const graph = await graphOf(
    Object.fromEntries(paths.map((file) => [file, fs.readFileSync(path.join(root, file), 'utf8')])),
  );
  const total = (totals[path.basename(root)] = { yes: 0, maybe: 0, no: 0 });
  const whole = new Map(paths.map((file) => [file, [{ start: 0, end: Infinity }]]));
  for (const [file, rulings] of finish(checkGraph(graph, whole))) {
    const { facts } = graph.file(file);
    for (const { holds, needsPrecedent, start, message, rule } of rulings) {
      total[holds === 'no' && needsPrecedent ? 'maybe' : holds]++;
      if ((holds !== 'no' || needsPrecedent) && rule !== 'abandoned') continue;
      const { line } = facts.position(start);
      console.log([path.basename(root), `${file}:${line}`, message, facts.readLine(line).trim()].join('\t'));
    }
  }
}
console.table(totals);
