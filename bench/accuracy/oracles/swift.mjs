// Compiles a corpus's `modules` in order with Debian 13's Swift, and reads the index that the compiler writes. The toolchain
// is unpacked, and runs on that release's C library. Needs `python3` and the system's C headers.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { listFiles } from '../corpus.mjs';
import { unpacked } from '../packages.mjs';
import { oracleFile, run } from './run.mjs';

const trixie = (name, dir) => path.join(unpacked(`deb:trixie/${name}`), dir);

/** A C target with no module map is given one, as SwiftPM does. */
function withModuleMap(dir, scratch) {
  if (fs.existsSync(path.join(dir, 'module.modulemap'))) return dir;
  const name = path.basename(path.dirname(dir));
  const copy = path.join(scratch, name);
  fs.cpSync(dir, copy, { recursive: true });
  fs.writeFileSync(path.join(copy, 'module.modulemap'), `module ${name} { umbrella header "${name}.h" export * }\n`);
  return copy;
}

export default function oracle({ modules, headers, sources }, root) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'swift-oracle-'));
  const [toolchain, store] = ['swift', 'index'].map((name) => path.join(scratch, name));
  const system = ['libc6', 'libstdc++6'].map((name) => trixie(name, 'usr/lib/x86_64-linux-gnu'));
  const loader = [path.join(system[0], 'ld-linux-x86-64.so.2'), '--library-path', system.join(':')];
  const includes = headers.flatMap((dir) => [
    '-I',
    withModuleMap(path.join(unpacked(sources[0].package), dir), scratch),
  ]);
  try {
    for (const name of ['swiftlang', 'libswiftlang'])
      execFileSync('cp', ['-a', trixie(`${name}=6.0.3-2`, 'usr/libexec/swift'), scratch]);
    for (const dir of modules) {
      const name = path.basename(dir);
      const files = listFiles(root, dir).flatMap((file) => (file.endsWith('.swift') ? path.join(root, file) : []));
      const options =
        `-frontend -emit-module -num-threads 1 -enable-testing -swift-version 5 -suppress-warnings -D SWIFT_PACKAGE
        -experimental-allow-module-with-compiler-errors -index-include-locals -index-ignore-clang-modules`.split(/\s+/);
      const paths = ['-resource-dir', `${toolchain}/lib/swift`, '-I', scratch, '-index-store-path', store];
      const output = ['-module-name', name, '-emit-module-path', path.join(scratch, `${name}.swiftmodule`)];
      for (const file of files) output.push('-o', path.join(scratch, `${name}-${path.basename(file)}.o`));
      const command = [`${toolchain}/bin/swift-frontend`, ...options, ...paths, ...includes, ...output, ...files];
      execFileSync(loader[0], [...loader.slice(1), ...command], { stdio: ['ignore', 2, 2] });
    }
    const python = execFileSync('python3', ['-c', 'import sys; print(sys.executable, end="")'], { encoding: 'utf8' });
    const reader = [python, oracleFile('index_store.py'), `${toolchain}/lib/libIndexStore.so`, store, root];
    return run(loader[0], [...loader.slice(1), ...reader]);
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}
