// Renames routes that have clients, one at a time, and compares what `diff` calls broken with the requests of the routes
// that are gone. Those come from `routes`, so this tests `diff` only once the links themselves have been read.
//   node bench/services/renames.mjs REPOSITORY [--count 10]
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { scratchRepo } from '../gates/support.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { count: { type: 'string', default: '10' } },
});
if (positionals.length !== 1) throw new Error('usage: renames.mjs REPOSITORY [--count N]');

const repo = scratchRepo(positionals[0]);
const { routes } = repo.knockon('routes');
const at = ({ file, line }) => `${file}:${line}`;
const rank = ({ label }) => createHash('sha1').update(label).digest('hex');

/** Adds a segment to the path, if that is a plain literal where the route is declared. */
function rename({ file, line, column }) {
  const target = path.join(repo.root, file);
  const lines = fs.readFileSync(target, 'utf8').split('\n');
  const [before, written] = [lines[line - 1].slice(0, column - 1), lines[line - 1].slice(column - 1)];
  const renamed = written.replace(/^(["'])([^"']*?)\/?\1/, '$1$2/re/named$1');
  fs.writeFileSync(target, lines.with(line - 1, before + renamed).join('\n'));
  return renamed !== written;
}

const totals = { renames: 0, exact: 0, sites: 0, broken: 0, doubted: 0, others: 0 };
for (const route of routes
  .filter(({ callers }) => callers.length > 0)
  .toSorted((a, b) => rank(a).localeCompare(rank(b)))) {
  if (totals.renames === Number(options.count)) break;
  if (!rename(route)) continue;
  const left = new Set(repo.knockon('routes').routes.map(({ label }) => label));
  const clients = new Set(
    routes.flatMap(({ label, callers, tests }) => (left.has(label) ? [] : [...callers, ...tests].map(at))),
  );
  const answer = repo.knockon('diff');
  repo.git('checkout', '--', route.file);
  const [broken, possible] = [answer.broken, answer.possible].map((sites) => new Set(sites.map(at)));
  const missed = [...clients].filter((site) => !broken.has(site));
  const others = [...broken].filter((site) => !clients.has(site));
  for (const site of missed) console.log(`${route.label}: ${possible.has(site) ? 'only possible' : 'missed'} ${site}`);
  for (const site of others) console.log(`${route.label}: not a client ${site}`);
  totals.renames++;
  totals.exact += Number(missed.length + others.length === 0);
  totals.sites += clients.size;
  totals.broken += clients.size - missed.length;
  totals.doubted += missed.filter((site) => possible.has(site)).length;
  totals.others += others.length;
}
console.log(totals);
