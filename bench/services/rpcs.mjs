// Scores the links of rpcs against a file of labels, and then renames rpcs in the schemas, one at a time.
//   node bench/services/rpcs.mjs REPOSITORY LABELS [--renames 10]
// The labels are in bench/services/rpcs. Each line is a kind, an rpc, a file and its lines. The kind is `requests`,
// `implements`, `registers` for the key under which a handler is given to a server, `names` for a look-up by a string,
// or `gateway` for a request over HTTP, which counts as one of the `requests` but outlives a rename.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { percent, scratchRepo } from '../gates/support.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { renames: { type: 'string', default: '10' } },
});
if (positionals.length !== 2) throw new Error('usage: rpcs.mjs REPOSITORY LABELS [--renames N]');

const text = fs.readFileSync(positionals[1], 'utf8');
const labels = text.split('\n').flatMap((row) => {
  const [kind, rpc, file, ...lines] = row.startsWith('#') ? [] : row.split(' ');
  return lines.map((line) => ({ kind, rpc, at: `${file}:${line}` }));
});
const repo = scratchRepo(positionals[0]);
repo.git('checkout', '--quiet', /^# commit (\w+)/m.exec(text)[1]);

const schemas = repo.git('ls-files', '*.proto').split('\n');
const read = (file) => fs.readFileSync(path.join(repo.root, file), 'utf8');
const SERVICE = /^service (\w+)\s*\{[^]*?^\}/gm;
const homes = new Map();
for (const file of schemas) {
  for (const [body, service] of read(file).matchAll(SERVICE))
    for (const [, name] of body.matchAll(/^\s*rpc (\w+)/gm)) homes.set(`${service}.${name}`, file);
}

const placeOf = ({ file, line }) => `${file}:${line}`;
const answers = new Map(
  [...homes].map(([rpc, file]) => [rpc, repo.knockon('usages', rpc, '--file', file, '--limit', '10000')]),
);

for (const kind of ['requests', 'implements']) {
  const isOfKind = (each) => each.kind === kind || (each.kind === 'gateway' && kind === 'requests');
  const wanted = new Set(labels.filter(isOfKind).map(({ rpc, at }) => `${rpc} ${at}`));
  const keysOf = (list) =>
    [...answers].flatMap(([rpc, answer]) => list(answer).map((site) => `${rpc} ${placeOf(site)}`));
  const linked = new Set(keysOf(({ consumers }) => consumers.filter((each) => each.kind === kind)));
  const possible = new Set(keysOf((answer) => answer.possible));
  const right = [...linked].filter((key) => wanted.has(key)).length;
  console.log(`${kind}: linked ${percent(right, wanted.size)}, right ${percent(right, linked.size)}`);
  for (const key of wanted) if (!linked.has(key)) console.log(`  ${possible.has(key) ? 'possible' : 'missed'} ${key}`);
  for (const key of linked) if (!wanted.has(key)) console.log(`  wrong ${key}`);
}

const named = labels.filter(({ kind }) => kind === 'names');
const listed = named.filter(({ rpc, at }) => answers.get(rpc).consumers.some((site) => placeOf(site) === at));
if (named.length > 0) console.log(`names: linked ${percent(listed.length, named.length)}`);

const called = [...new Set(labels.filter(({ kind }) => kind === 'requests').map(({ rpc }) => rpc))].toSorted();
const count = Math.min(called.length, Number(options.renames));
let exact = 0;
for (let at = 0; at < count; at++) {
  const rpc = called[Math.floor((at * called.length) / count)];
  const [service, name] = rpc.split('.');
  const rename = (body, own) => (own === service ? body.replace(new RegExp(`rpc ${name}\\b`), '$&Again') : body);
  for (const file of schemas) fs.writeFileSync(path.join(repo.root, file), read(file).replace(SERVICE, rename));
  const broken = new Set(repo.knockon('diff').broken.map(placeOf));
  repo.git('checkout', '--quiet', '.');
  // A handler that keeps the old name is broken too, at its own name or at the key that it is given under.
  const own = labels.filter((each) => each.rpc === rpc && each.kind !== 'gateway');
  const missed = own.filter((each) => each.kind === 'requests' && !broken.has(each.at)).map((each) => each.at);
  const others = [...broken].filter((place) => !own.some((each) => each.at === place));
  if (missed.length + others.length === 0) exact++;
  else console.log(`  ${rpc}: missed [${missed}], others [${others}]`);
}
console.log(`renames that break its clients, its handlers and nothing else: ${percent(exact, count)}`);
