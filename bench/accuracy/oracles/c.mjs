// Needs python3 on the PATH; libclang is fetched into the cache.
import { compileCommands } from '../compile-commands.mjs';
import { unpacked } from '../packages.mjs';
import { oracleFile, run } from './run.mjs';

const PACKAGES = ['python3-clang-16', 'libclang1-16', 'libllvm16', 'libclang-common-16-dev'];

export default function clang(corpus, root) {
  const [python, libclang, llvm, builtins] = PACKAGES.map((name) => unpacked(`deb:${name}`));
  return run('python3', ['-B', oracleFile('c_family.py'), root, `${builtins}/usr/lib/llvm-16/lib/clang/16`], {
    input: JSON.stringify(compileCommands(corpus, root)),
    env: {
      PYTHONPATH: `${python}/usr/lib/python3/dist-packages`,
      LD_LIBRARY_PATH: [libclang, llvm].map((dir) => `${dir}/usr/lib/x86_64-linux-gnu`).join(':'),
    },
  });
}
