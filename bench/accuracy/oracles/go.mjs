// Needs Go 1.24 or later on the PATH.
import path from 'node:path';
import { cacheDir } from '../packages.mjs';
import { oracleFile, run } from './run.mjs';

export default (corpus, root, { dependencies }) =>
  run('go', ['run', oracleFile('golang.go'), root, dependencies ?? ''], {
    env: { GOPROXY: 'off', GOTOOLCHAIN: 'local', CGO_ENABLED: '0', GOCACHE: path.join(cacheDir, '.go-build') },
  });
