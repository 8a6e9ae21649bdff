// The code that is changed in each language, and its compiler. `open(root)` gives `errors(path, word)`, which lists
// `[file, message]` pairs after the file at `path` was edited near `word`, or those of all files without arguments.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { corpusOptions, layOut, listFiles, selectCorpora } from '../../accuracy/corpus.mjs';
import { unpacked } from '../../accuracy/packages.mjs';
import { COMPILERS } from '../compilers.mjs';

const corpus = (name) => layOut(selectCorpora({ from: corpusOptions.from.default, corpus: [name] })[0]);

function run(cwd, command, ...args) {
  const { error, stdout, stderr } = spawnSync(command, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (error) throw error;
  return stdout + stderr;
}

const pairs = (output, pattern) => Array.from(output.matchAll(pattern), ([, file, message]) => [file, message]);
const filesIn = (root, pattern) => listFiles(root).filter((file) => pattern.test(file));
const beside = (root, name) => path.join(root, '..', name);

function javac(root) {
  const annotations = path.join(unpacked('deb:libjsr305-java'), 'usr/share/java/jsr305.jar');
  const quick = ['-J-XX:TieredStopAtLevel=1', '-J-XX:+UseSerialGC', '-XDshould-stop.ifNoError=FLOW'];
  const args = [...quick, '-proc:none', '-encoding', 'utf8', '-cp', annotations, '-d', beside(root, 'classes')];
  return { errors: () => pairs(run(root, 'javac', ...args, ...filesIn(root, /\.java$/)), /^(\S+):\d+: error: (.*)/gm) };
}

function csc(root) {
  const [, version, sdks] = /(\S+) \[(.*)\]\s*$/.exec(run(root, 'dotnet', '--list-sdks'));
  const packs = path.join(sdks, '../packs/Microsoft.NETCore.App.Ref');
  const references = filesIn(packs, /\/ref\/.*\.dll$/).map((file) => `-r:${path.join(packs, file)}`);
  const compiler = path.join(sdks, version, 'Roslyn/bincore/csc.dll');
  const args = ['-shared', '-keepalive:30', '-t:library', '-unsafe', '-warn:0', `-out:${beside(root, 'out.dll')}`];
  const output = () => run(root, 'dotnet', compiler, ...args, ...references, ...filesIn(root, /\.cs$/));
  return { errors: () => pairs(output(), /^(\S+)\(\d+,\d+\): error (.*)/gm) };
}

function rustc(root) {
  const args = ['--edition=2018', '--crate-type=lib', '--emit=metadata', '--cap-lints=allow', '--error-format=short'];
  const output = () => run(root, 'rustc', ...args, '-o', beside(root, 'out.rmeta'), 'src/lib.rs');
  return { errors: () => pairs(output(), /^(\S+):\d+:\d+: (error.*)/gm) };
}

/** Compiles the units that include the edited file, the likeliest first, up to the first that is rejected. */
const unitByUnit = (command, flags, pattern) => (root) => {
  const units = filesIn(root, pattern);
  const includes = new Map(units.map((unit) => [unit, run(root, command, ...flags, '-MM', unit)]));
  return {
    errors(edited = '', word = '') {
      const lacksWord = (unit) => Number(!fs.readFileSync(path.join(root, unit), 'utf8').includes(word));
      const reached = units.filter((unit) => includes.get(unit).includes(edited));
      for (const unit of reached.toSorted((a, b) => lacksWord(a) - lacksWord(b))) {
        const errors = pairs(
          run(root, command, ...flags, '-fsyntax-only', unit),
          /^(\S+):\d+:\d+: (?:fatal )?error: (.*)/gm,
        );
        if (errors.length > 0) return errors;
      }
      return [];
    },
  };
};

/** Most of its time goes into warming up, so it checks several edited copies in one run. */
function pyright(root) {
  const program = path.join(unpacked('npm:pyright@1.1.414'), 'index.js');
  const errorsIn = (output, dir) =>
    pairs(output, /^ +(\S+):\d+:\d+ - error: (.*)/gm).flatMap(([file, message]) =>
      file.startsWith(`${dir}/`) ? [[path.relative(dir, file), message]] : [],
    );
  function errorsOfEach(edits) {
    const all = fs.mkdtempSync(beside(root, 'copies-'));
    const copies = edits.map(({ file, text }, index) => {
      const copy = path.join(all, `copy${index}`);
      fs.cpSync(root, copy, { recursive: true });
      if (file) fs.writeFileSync(path.join(copy, file), text);
      return copy;
    });
    const output = run(all, process.execPath, program, '.');
    if (!/^\d+ errors?,/m.test(output)) throw new Error(`pyright failed: ${output.slice(-500)}`);
    return copies.map((copy) => errorsIn(output, copy));
  }
  // The unedited code is laid out in the same way, since that decides what its absolute imports find.
  return { errors: () => errorsOfEach([{}])[0], errorsOfEach };
}

const UNIX =
  'async|core|dl|fs|getaddrinfo|getnameinfo|loop|pipe|poll|process|signal|stream|tcp|thread|tty|udp|linux-\\w+';

/** `keeps` says which files of `source()` are taken. All of them are compiled. */
export const SUBJECTS = {
  go: {
    name: 'prometheus-client',
    source: () => corpus('prometheus-client'),
    keeps: /^(?!.*_(windows|js|other|go116|wasm)\w*\.go$)/,
    open: COMPILERS.go,
  },
  java: { name: 'jsoup', source: () => corpus('jsoup'), keeps: /^src\/main\//, open: javac },
  csharp: { name: 'protobuf-csharp', source: () => corpus('protobuf-csharp'), keeps: /./, open: csc },
  rust: {
    name: 'regex-syntax',
    source: () =>
      path.join(unpacked('deb:librust-regex-syntax-dev=0.6.27-1'), 'usr/share/cargo/registry/regex-syntax-0.6.27'),
    keeps: /^Cargo.toml$|^src\/(?!unicode_tables\/(?!mod))/,
    open: rustc,
  },
  c: {
    name: 'libuv',
    source: () => corpus('libuv'),
    keeps: new RegExp(
      `^include/(uv|uv/(errno|version|unix|linux|threadpool|tree))\\.h$|^src/([^/]+|unix/((${UNIX})\\.c|(internal|atomic-ops|spinlock|linux-syscalls)\\.h))$`,
    ),
    open: unitByUnit('gcc', ['-w', '-Iinclude', '-Isrc', '-D_GNU_SOURCE'], /\.c$/),
  },
  cpp: {
    name: 'leveldb',
    source: () => corpus('leveldb'),
    keeps: /^(?!.*(_test\.cc|testutil|windows|example))(db|include|port|table|util)\/.*\.(h|cc)$/,
    open: unitByUnit('g++', ['-w', '-std=c++11', '-I.', '-Iinclude', '-DLEVELDB_PLATFORM_POSIX'], /\.cc$/),
  },
  python: { name: 'click', source: () => path.join(corpus('httpx'), 'src'), keeps: /^click\//, open: pyright },
};
