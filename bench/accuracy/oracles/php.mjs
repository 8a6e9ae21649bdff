// Names as PHP-Parser resolves them, and members as a run of the corpus's own tests reaches them. Needs PHP 8 with Debian's
// `phpunit`, `php-parser` and the packages that the corpus's `trace` loads. The run can start no process and open no socket.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { assemble, listFiles } from '../corpus.mjs';
import { oracleFile, run } from './run.mjs';

const DISABLED = `proc_open popen exec system passthru shell_exec pcntl_exec pcntl_fork posix_kill mail fsockopen pfsockopen
  stream_socket_client stream_socket_server get_headers gethostbyname gethostbynamel gethostbyaddr dns_get_record checkdnsrr`;
const EXTENSIONS = 'xml ctype dom iconv mbstring phar posix simplexml tokenizer xmlreader xmlwriter zip';
const SETTINGS = [
  '-n',
  ...EXTENSIONS.split(' ').map((name) => `-dextension=${name}`),
  `-ddisable_functions=${DISABLED.split(/\s+/).join()}`,
  '-dallow_url_fopen=0',
  '-dmemory_limit=2G',
];

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) (groups.get(keyOf(item)) ?? groups.set(keyOf(item), []).get(keyOf(item))).push(item);
  return groups;
}

/** Asks for the members that are named through a class, which needs no run. */
const STATICS = `foreach (json_decode(stream_get_contents(STDIN), true) as [$site, $class, $kind, $name])
  try { KnockonTrace::note($site, $class, $kind, $name, null); } catch (Throwable) {}`;

/** In place of Composer's: Debian's packages, and the corpus's own folders. */
const autoloader = (packages, namespaces, setUp) => String.raw`<?php
foreach (${JSON.stringify(packages)} as $each) require_once "$each/autoload.php";
require_once 'PHPUnit/Autoload.php';
spl_autoload_register(function ($class) {
  foreach (json_decode(<<<'JSON'
${JSON.stringify(namespaces)}
JSON, true) as $prefix => $dir) {
    $file = dirname(__DIR__) . "/$dir/" . strtr(substr($class, strlen($prefix)), '\\', '/') . '.php';
    if (str_starts_with($class, $prefix) && is_file($file)) return require $file;
  }
}, true, true);
${setUp}`;

/** Each site's number, with the declarations that it reached. One file of tests runs at a time, since one may die. */
function trace({ trace: { packages, namespaces, setUp, constants = {}, bootstrap, tests } }, root, members) {
  const defined = Object.entries(constants).map(([name, value]) => `const ${name} = ${value};`);
  const start = `<?php ${defined.join('')} require '${bootstrap}';`;
  const write = { 'vendor/autoload.php': autoloader(packages, namespaces, setUp), 'start.php': start };
  assemble({ sources: [], write }, root);
  const file = path.join(root, '.trace');
  const env = { PATH: process.env.PATH, HOME: root, TMPDIR: root, TRACE_ROOT: root, TRACE_FILE: file };
  const php = (args, input) =>
    spawnSync('php', [...SETTINGS, `-dauto_prepend_file=${oracleFile('Trace.php')}`, ...args], {
      cwd: root,
      env,
      input,
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
      timeout: 900_000,
    });
  fs.writeFileSync(path.join(root, 'statics.php'), `<?php require 'start.php'; ${STATICS} echo 'done';`);
  const statics = members.flatMap((each, site) => (each.class ? [[site, each.class, each.kind, each.name]] : []));
  const { stdout } = php(['statics.php'], JSON.stringify(statics));
  if (!stdout.endsWith('done')) throw new Error(`the classes could not be loaded: ${stdout.slice(-500)}`);
  const options = ['--no-configuration', '--do-not-cache-result', '--exclude-group', 'network,slow,selenium'];
  for (const test of listFiles(root, tests).filter((each) => each.endsWith('Test.php'))) {
    const { stdout, stderr } = php(['/usr/bin/phpunit', ...options, '--bootstrap', 'start.php', test]);
    console.error(`${test}: ${(stdout + stderr).trim().split('\n').at(-1).slice(0, 200)}`);
  }
  const lines = fs.readFileSync(file, 'utf8').trim().split('\n');
  return lines.map((line) => /^(\d+) ?(.*)/.exec(line).slice(1));
}

/** Relates the namesakes that one class declares or inherits, and those that a third is related to in that way. */
function relate(symbols, declarations, classes) {
  const byName = groupBy(classes, ({ name }) => name);
  const byOwner = groupBy(declarations, ({ owner }) => owner);
  for (const start of classes) {
    const lineage = new Set([start]);
    for (const { bases } of lineage)
      for (const base of bases.flatMap((name) => byName.get(name) ?? [])) lineage.add(base);
    const members = [...lineage].flatMap(({ id }) => byOwner.get(id) ?? []);
    for (const family of groupBy(members, ({ kind, name }) => `${kind} ${name}`).values())
      for (const { id } of family)
        symbols[id]?.related.push(...family.flatMap((each) => (symbols[each.id] ? each.id : [])));
  }
  const direct = new Map(Object.entries(symbols).map(([id, { related }]) => [id, [...new Set(related)]]));
  for (const [id, others] of direct) symbols[id].related = [...new Set(others.flatMap((other) => direct.get(other)))];
}

function observe(corpus, original) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), `${corpus.name}-traced-`)));
  try {
    assemble(corpus, root);
    const files = listFiles(original).filter((file) => file.endsWith('.php') && !file.includes('/vendor/'));
    const { declarations, names, members, classes } = run('php', [
      '-dmemory_limit=2G',
      oracleFile('Instrument.php'),
      root,
      ...files,
    ]);
    const symbols = {};
    const bindings = [];
    // Which of two classes of one name is meant depends on what is loaded.
    const byId = groupBy(declarations, ({ id }) => id);
    for (const [id, [{ at, name, kind }, twin]] of byId) {
      if (twin || name === '__construct') continue;
      symbols[id] = { name, kind, related: [] };
      bindings.push([...at, 'declaration', [id]]);
    }
    relate(symbols, declarations, classes);
    const bind = (at, role, id) =>
      (symbols[id] || !byId.has(id)) && bindings.push([...at, role, symbols[id] ? [id] : []]);
    for (const { at, word, ids } of names) {
      const id = ids.find((each) => byId.has(each));
      bind(at, symbols[id] && symbols[id].name.toLowerCase() !== word.toLowerCase() ? 'alias' : 'name', id);
    }
    for (const [site, id] of trace(corpus, root, members)) bind(members[site].at, 'member', id);
    const version = run('php', ['-r', 'echo json_encode(PHP_MAJOR_VERSION . "." . PHP_MINOR_VERSION);']);
    return { oracle: `PHP-Parser and a traced run on PHP ${version}`, columns: 'bytes', symbols, bindings };
  } finally {
    fs.rmSync(root, { recursive: true, force: true });
  }
}

const observed = new Map();

/** The run always has the system's packages, so the second one, which is meant to lack them, would be the same. */
export default function oracle(corpus, root) {
  if (!observed.has(corpus.name)) observed.set(corpus.name, observe(corpus, root));
  return observed.get(corpus.name);
}
