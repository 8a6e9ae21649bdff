// Needs `kotlinc` and its JDK on the PATH.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { oracleFile, run } from './run.mjs';

export default function oracle(_, root) {
  const kotlinc = fs.realpathSync(execFileSync('which', ['kotlinc'], { encoding: 'utf8' }).trim());
  // A package manager keeps the distribution apart from its scripts.
  const lib = ['libexec/kotlin/lib', 'libexec/lib', 'lib']
    .map((dir) => path.join(kotlinc, '../..', dir))
    .find(fs.existsSync);
  const jars = ['kotlin-stdlib', 'kotlin-reflect', 'kotlin-test', 'kotlinx-coroutines-core-jvm', 'annotations-13.0'];
  const classPath = jars.map((name) => path.join(lib, `${name}.jar`));
  const options = [
    '-Xmx4g',
    '-Xss16m',
    '-XX:+UseSerialGC',
    '-XX:TieredStopAtLevel=1',
    '-cp',
    path.join(lib, 'kotlin-compiler.jar'),
  ];
  return run('java', [...options, oracleFile('Kotlinc.java'), root, ...classPath]);
}
