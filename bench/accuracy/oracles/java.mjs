// Needs a JDK, 17 or later, on the PATH.
import { oracleFile, run } from './run.mjs';

export default (corpus, root) => run('java', [oracleFile('Javac.java'), root]);
