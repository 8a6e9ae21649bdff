// Prints every finding of `no-orphans` in a copy of a repository, so that it can be read. Beside each stand the other
// lines that spell its name, which is where a false finding usually shows.
//   node bench/gates/orphans.mjs REPOSITORY [--possible] [--knip REPORT.json]
// The report is that of `knip --reporter json` in the same repository.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { scratchRepo } from './support.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { possible: { type: 'boolean' }, knip: { type: 'string' } },
});
if (positionals.length !== 1) throw new Error('usage: orphans.mjs REPOSITORY [--possible] [--knip REPORT.json]');

const repo = scratchRepo(positionals[0]);
fs.writeFileSync(path.join(repo.root, 'knockon.toml'), '[[rule]]\nname = "dead"\nkind = "no-orphans"\n');
const [{ violations, possible }] = repo.knockon('check').rules;

const isExport = ({ message }) => message.includes('is exported');
function nameOf({ symbol, file }) {
  const name = symbol.split('::').at(-2).replace(/\(.*/, '').split('.').at(-1);
  return name === 'default' ? path.parse(file).name : name;
}

/** For an export, only those in other files. */
function spellingsOf(finding) {
  const { file, line } = finding;
  const args = ['-C', repo.root, 'grep', '-InwF', '-e', nameOf(finding), '--', ':!*.md', ':!*lock*'];
  const lines = spawnSync('git', args, { encoding: 'utf8', maxBuffer: 2 ** 30 }).stdout.split('\n');
  return lines.filter((each) => each && !each.startsWith(isExport(finding) ? `${file}:` : `${file}:${line}:`));
}

for (const finding of violations) {
  const others = spellingsOf(finding);
  console.log(`${finding.file}:${finding.line} ${finding.message}${others.length > 0 ? ` [${others.length}]` : ''}`);
  for (const each of others.slice(0, 3)) console.log(`    ${each.replaceAll(/\s+/g, ' ').slice(0, 170)}`);
}
if (options.possible) for (const { file, line, reason } of possible) console.log(`? ${file}:${line} ${reason}`);
const exports = violations.filter(isExport).length;
console.log(`${violations.length - exports} unused, ${exports} needlessly exported, ${possible.length} possible`);

if (options.knip) {
  const { files, issues } = JSON.parse(fs.readFileSync(options.knip, 'utf8'));
  const named = issues.flatMap(({ file, exports = [], types = [] }) =>
    [...exports, ...types].map(({ name, line }) => ({ file, name, line })),
  );
  const isSame = (finding, { file, name, line }) =>
    finding.file === file && (nameOf(finding) === name || finding.line === line);
  const onlyOurs = violations.filter((each) => !files.includes(each.file) && !named.some((it) => isSame(each, it)));
  const onlyNamed = named.filter((it) => !violations.some((each) => isSame(each, it)));
  const onlyFiles = files.filter((file) => !violations.some((each) => each.file === file));
  for (const { file, message } of onlyOurs) console.log(`only knockon: ${file} ${message}`);
  for (const { file, name } of onlyNamed) console.log(`only knip: ${file} ${name}`);
  for (const file of onlyFiles) console.log(`only knip: ${file}`);
  console.log(`knip has ${violations.length - onlyOurs.length} of knockon's ${violations.length} findings`);
  console.log(`knockon has ${named.length - onlyNamed.length} of knip's ${named.length} exports`);
  console.log(`knockon has a finding in ${files.length - onlyFiles.length} of knip's ${files.length} unused files`);
}
