// Compares the routes of an application with a list of them, such as the one that its framework prints. The list has
// `METHOD /path` on each line, or is an OpenAPI document. Parameters count as equal whatever their names.
//   node bench/services/routes.mjs REPOSITORY LIST [--paths-only]
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { percent, scratchRepo } from '../gates/support.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { 'paths-only': { type: 'boolean' } },
});
if (positionals.length !== 2) throw new Error('usage: routes.mjs REPOSITORY LIST [--paths-only]');

const PARAMETER = /\(\?P?<.*?>.*?\)|\[+[^\]]*\]+|\{[^}]*\}|<[^>]*>|[:*]\w+/g;

function normalised(label) {
  const [method, path] = label.split(' ');
  const segments = path.replaceAll(PARAMETER, '{}').split('/').filter(Boolean);
  return `${options['paths-only'] ? '' : method} /${segments.join('/')}`;
}

function listed(text) {
  if (!text.startsWith('{')) return text.split('\n').filter(Boolean);
  return Object.entries(JSON.parse(text).paths).flatMap(([path, verbs]) =>
    Object.keys(verbs).map((verb) => `${verb.toUpperCase()} ${path}`),
  );
}

const expected = new Set(listed(fs.readFileSync(positionals[1], 'utf8')).map(normalised));
const found = new Set(
  scratchRepo(positionals[0])
    .knockon('routes')
    .routes.map(({ label }) => normalised(label)),
);
const missed = [...expected].filter((route) => !found.has(route));
const extra = [...found].filter((route) => !expected.has(route));
for (const route of missed) console.log(`missed ${route}`);
for (const route of extra) console.log(`extra  ${route}`);
console.log(
  `${percent(expected.size - missed.length, expected.size + extra.length)} of the routes on either list are on both`,
);
