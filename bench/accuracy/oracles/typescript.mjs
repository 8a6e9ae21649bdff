import { isApplication } from '../corpus.mjs';
import { unpacked } from '../packages.mjs';
import { oracleFile, run } from './run.mjs';

export default (corpus, root) =>
  run(process.execPath, [
    oracleFile('tsc.mjs'),
    unpacked('npm:typescript@5.9.3'),
    root,
    ...(isApplication(corpus) ? ['application'] : []),
  ]);
