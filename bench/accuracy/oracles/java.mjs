// Needs a JDK, 17 or later, on the PATH.
import path from 'node:path';
import { listFiles } from '../corpus.mjs';
import { oracleFile, run } from './run.mjs';

export default function oracle(corpus, root, { dependencies }) {
  const jars = dependencies ? listFiles(dependencies).filter((file) => file.endsWith('.jar')) : [];
  return run('java', [oracleFile('Javac.java'), root, ...jars.map((jar) => path.join(dependencies, jar))]);
}
