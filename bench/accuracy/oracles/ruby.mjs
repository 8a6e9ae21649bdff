// What Ruby finds at each call and constant while a corpus's own test suite runs. A copy of the corpus gets a probe at
// each, with its lines kept, and trace.rb asks the interpreter. The grammar only finds the places; it binds nothing.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { assemble, listFiles } from '../corpus.mjs';
import { cacheDir, ensureDir } from '../packages.mjs';
import { placeOf } from './definitions.mjs';
import { oracleFile, run } from './run.mjs';

const require = createRequire(import.meta.url);

/** These define a method for each symbol that they are given, */
const DEFINES_ALL = /^([cm]?attr(_reader|_writer|_accessor)?|class_attribute|delegate|def_delegators)$/;
/** and these for the first. */
const DEFINES_FIRST =
  /^(define_method|alias_method|scope|has_(one|many|and_belongs_to_many)|belongs_to|let!?|subject)$/;
/** Nothing in these is run as it is written. */
const UNPROBED = /^(alias|undef|left_assignment_list|exception_variable|setter|destructured_parameter|\w+_pattern)$/;

/** Prints those of the files on its input that do not compile. */
const REJECTED = `def valid?(file); RubyVM::InstructionSequence.compile_file(file); rescue SyntaxError; false; end
puts JSON.generate(STDIN.read.split("\\n").reject { valid?(File.join(ARGV[0], _1)) })`;

const field = (node, name) => node.childForFieldName(name);
const isSame = (a, b) => a?.id === b?.id;
/** The name in `:name`, as a place. */
const inSymbol = (file, { startPosition: { row, column }, text }) => `${file}:${row}:${column + +text.startsWith(':')}`;

/** Adds the probes of one file to `probes`, and what it defines to `written`. Returns its text with the probes in. */
function instrument(file, text, parser, probes, written) {
  const insertions = [];
  const probe = (node, role, name = node.text) => probes.push({ at: placeOf(file, node), role, name }) - 1;
  const around = (node, before, after, inside) => {
    insertions.push([node.startIndex, before]);
    inside?.();
    insertions.push([node.endIndex, after]);
  };
  // An assignment whose value is a call without parentheses is only a statement.
  const after = (node, first, inside) =>
    node.type.endsWith('assignment')
      ? around(node, `begin ${first};`, ' end', inside)
      : around(node, `(${first} and `, ')', inside);
  const define = (node, name, rest) => written.push({ file, name, at: inSymbol(file, node), ...rest });
  const visitAll = (node, ...except) => {
    for (const child of node.namedChildren) if (!except.some((each) => isSame(each, child))) visit(child);
  };

  function macro(node, method) {
    const symbols = field(node, 'arguments')?.namedChildren.filter(({ type }) => type === 'simple_symbol') ?? [];
    const id = probe(method, 'macro');
    for (const each of DEFINES_ALL.test(method.text) ? symbols : symbols.slice(0, 1))
      define(each, each.text.slice(1), { macro: id });
    after(node, `$kt.m(${id},self)`, () => visitAll(node, method));
  }

  /** `whole` is the call, or the assignment that it is the left side of. */
  function call(node, whole, suffix = '') {
    const [receiver, method] = [field(node, 'receiver'), field(node, 'method')];
    const inside = () => {
      visitAll(node, method, receiver);
      if (!isSame(whole, node)) visitAll(whole, node);
    };
    if (!/^(identifier|constant)$/.test(method?.type)) return visitAll(whole, ...(isSame(whole, node) ? [] : [node]));
    if (!receiver && (DEFINES_ALL.test(method.text) || DEFINES_FIRST.test(method.text)) && field(node, 'arguments'))
      return macro(node, method);
    const id = probe(method, 'member', method.text + suffix);
    if (!receiver || receiver.type === 'self') return after(whole, `$kt.s(${id},self)`, inside);
    around(receiver, `$kt.r(${id},(`, '))', () => visit(receiver));
    inside();
  }

  function visit(node) {
    const { type } = node;
    if (type === 'alias') define(field(node, 'name'), field(node, 'name').text.replace(':', ''), { isAlias: true });
    if (UNPROBED.test(type) || (type === 'unary' && node.firstChild.type === 'defined?')) return;
    const [name, left] = [field(node, 'name'), field(node, 'left')];
    if (type === 'method' || type === 'singleton_method') {
      define(name, name.text, { line: node.startPosition.row + 1 });
      visitAll(node, name, field(node, 'object'));
    } else if (type === 'class' || type === 'module') {
      if (field(name, 'scope')) visit(field(name, 'scope'));
      const superclass = field(node, 'superclass');
      if (superclass) visit(superclass);
      insertions.push([(superclass ?? name).endIndex, `;$kt.d(${probe(field(name, 'name') ?? name, 'type')},self)`]);
      visitAll(node, name, superclass);
    } else if (type.endsWith('parameters')) {
      for (const each of node.namedChildren) if (field(each, 'value')) visit(field(each, 'value'));
    } else if (type === 'for' || type === 'in_clause') visitAll(node, field(node, 'pattern'));
    else if (type === 'assignment' || type === 'operator_assignment') {
      if (left.type === 'call') call(left, node, type === 'assignment' ? '=' : '');
      else if (left.type === 'element_reference') visitAll(node);
      else if (left.type !== 'constant') visitAll(node, left);
      else after(node, `$kt.a(${probe(left, 'constant')},::Module.nesting)`, () => visitAll(node, left));
    } else if (type === 'call') call(node, node);
    else if (type === 'identifier') after(node, `$kt.s(${probe(node, 'member')},self,defined?(${node.text}))`);
    else if (type === 'constant') around(node, `$kt.c(${probe(node, 'name')},::Module.nesting,`, ')');
    else if (type === 'scope_resolution') {
      const [id, scope] = [probe(name, 'name'), field(node, 'scope')];
      if (scope) around(scope, `$kt.q(${id},`, ')', () => visit(scope));
      else around(node, `$kt.c(${id},[],`, ')');
    } else visitAll(node);
  }

  const { rootNode } = parser.parse(text);
  if (rootNode.hasError) return text;
  visit(rootNode);
  let [result, done] = ['', 0];
  for (const [offset, added] of insertions.toSorted(([a], [b]) => a - b))
    [result, done] = [result + text.slice(done, offset) + added, offset];
  return result + text.slice(done);
}

/** Runs the suite once, and keeps the copy with what it recorded. */
function trace(corpus, root) {
  const parser = new (require('node-tree-sitter'))().setLanguage(require('tree-sitter-ruby'));
  const [probes, written] = [[], []];
  const files = listFiles(root).filter((file) => file.endsWith('.rb'));
  const texts = files.map((file) =>
    instrument(file, fs.readFileSync(path.join(root, file), 'utf8'), parser, probes, written),
  );
  const copy = ensureDir(path.join(cacheDir, `${corpus.name}-traced`), (dir) => {
    assemble({ ...corpus, write: { ...corpus.write, ...corpus.suite.write } }, dir);
    files.forEach((file, index) => fs.writeFileSync(path.join(dir, file), texts[index]));
    for (const file of run('ruby', ['-W0', '-rjson', '-e', REJECTED, dir], { input: files.join('\n') })) {
      console.error(`${file} is not traced: Ruby rejects it with its probes`);
      fs.copyFileSync(path.join(root, file), path.join(dir, file));
    }
    fs.writeFileSync(path.join(dir, '.probes.json'), JSON.stringify(probes.map(({ name }) => name)));
    const TRACE_ROOT = fs.realpathSync(dir);
    const env = { ...process.env, ...corpus.suite.env, TRACE_ROOT, RUBYOPT: `-W0 -r${oracleFile('trace.rb')}` };
    // A test that fails has still run its calls.
    for (const command of corpus.suite.commands) spawnSync('sh', ['-c', command], { cwd: dir, env, stdio: 'inherit' });
  });
  const runs = fs.readdirSync(copy).filter((name) => name.startsWith('.trace-'));
  return { probes, written, runs: runs.map((name) => JSON.parse(fs.readFileSync(path.join(copy, name), 'utf8'))) };
}

/** Returns a function from a method of one run to where it is written: a list of one, none, or undefined for a doubt. */
function locator(written, { found }) {
  const table = new Map();
  const add = (key, definition) => table.set(key, [...(table.get(key) ?? []), definition]);
  for (const each of written) {
    if (each.line) add(`${each.file}:${each.line} ${each.name}`, each);
    else if (each.isAlias) add(`${each.file} ${each.name}`, each);
    else for (const { macro } of found[each.macro] ?? []) add(`${macro} ${each.name}`, each);
  }
  return ({ name, original, file, line, owners, generated }) => {
    const byMacro = (word) => owners.flatMap((owner) => table.get(`${owner} ${word}`) ?? []);
    const places = [
      table.get(name === original ? `${file}:${line} ${name}` : `${file} ${name}`) ?? [],
      byMacro(name),
      byMacro(name.replace(/=$/, '')),
    ].find(({ length }) => length > 0);
    if (places) return places.length === 1 ? places : undefined;
    return generated || (file && name !== original) ? undefined : [];
  };
}

export default function traced(corpus, root) {
  const { probes, written, runs } = trace(corpus, root);
  const [symbols, bindings] = [{}, []];
  const emit = (at, role, ids) => {
    const [, file, line, column] = /^(.*):(\d+):(\d+)$/.exec(at);
    bindings.push([file, +line, +column, role, ids]);
  };
  for (const { at, name } of written) {
    symbols[at] = { name, kind: 'method', related: [] };
    emit(at, 'declaration', [at]);
  }
  for (const run of runs) {
    const locate = locator(written, run);
    for (const [id, findings] of Object.entries(run.found)) {
      const { at, role, name } = probes[id];
      for (const finding of role === 'macro' ? [] : findings) {
        if (role === 'member') {
          const ids = locate(finding)?.map((each) => each.at);
          if (ids) emit(at, role, ids);
        } else if (finding.constant) {
          symbols[finding.constant] ??= { name, kind: role === 'constant' ? 'variable' : 'type' };
          emit(at, role === 'name' ? role : 'declaration', [finding.constant]);
        }
      }
    }
    // Methods are related if both override one method, or if one overrides the other.
    const families = new Map();
    for (const family of run.families) {
      const ids = family.flatMap((each) => locate(each)?.map(({ at }) => at) ?? []);
      families.set(ids.at(-1), new Set([...(families.get(ids.at(-1)) ?? []), ...ids]));
    }
    for (const ids of families.values()) for (const id of ids) symbols[id].related.push(...ids);
  }
  const version = spawnSync('ruby', ['-e', 'print RUBY_VERSION'], { encoding: 'utf8' }).stdout;
  return { oracle: `a traced run of its suite on Ruby ${version}`, columns: 'utf-16', symbols, bindings };
}
