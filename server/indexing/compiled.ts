// Loads a bundle with the bytecode that was compiled for it when it was built or installed, which saves a fifth of a
// restart. Node 20 has no such cache of its own. Under another Node, or other V8 settings, the source is compiled.
//
// The bytecode is kept beside the bundle and never in the cache directory, which a repository could supply.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import vm from 'node:vm';

const bytecodeOf = (bundle: string): string => `${bundle}.${process.version}-${process.arch}.bytecode`;

function scriptOf(bundle: string, cachedData?: Buffer): vm.Script {
  const source = `(function (exports, require, module, __filename, __dirname) {${fs.readFileSync(bundle, 'utf8')}\n})`;
  return new vm.Script(source, { filename: bundle, cachedData });
}

/** Like `require`. */
export function load(bundle: string): unknown {
  const bytecode = fs.existsSync(bytecodeOf(bundle)) ? fs.readFileSync(bytecodeOf(bundle)) : undefined;
  const run = scriptOf(bundle, bytecode).runInThisContext() as (...args: unknown[]) => void;
  const module = { exports: {} };
  run(module.exports, createRequire(bundle), module, bundle, path.dirname(bundle));
  return module.exports;
}

/** Compiles every function of the bundles in a directory. Run it in a process of its own, with no V8 option. */
export function compileAll(dir: string): void {
  const v8 = process.getBuiltinModule('node:v8');
  for (const name of fs.readdirSync(dir).filter((each) => each.endsWith('.bundle.js'))) {
    const bundle = path.join(dir, name);
    v8.setFlagsFromString('--no-lazy');
    const script = scriptOf(bundle);
    v8.setFlagsFromString('--lazy');
    // V8 trusts what it is given, so nobody may see a part of the file.
    const partial = `${bytecodeOf(bundle)}.${process.pid}`;
    fs.writeFileSync(partial, script.createCachedData());
    fs.renameSync(partial, bytecodeOf(bundle));
  }
}
