// Finds the editors and the second language server, and runs an editor to its end.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';

export const CLIENTS = path.resolve(import.meta.dirname, '../../clients');

/** How long an editor waits for one condition. It only catches a hang. */
export const PATIENCE_MS = 120_000;

/** Where install.sh puts them, each in a directory of its own name. */
export const INSTALLED =
  process.env.KNOCKON_EDITORS_DIR ??
  path.join(process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), '.cache'), 'knockon-editors');

export function program(name) {
  const variable = `KNOCKON_TEST_${name.toUpperCase().replace('-', '_')}`;
  const directories = [path.join(INSTALLED, name, 'bin'), ...process.env.PATH.split(path.delimiter)];
  const candidates = process.env[variable] ? [process.env[variable]] : directories.map((each) => path.join(each, name));
  const found = candidates.find((file) => fs.existsSync(file));
  if (!found) throw new Error(`${name} was not found. Run test/editors/install.sh, or set ${variable} to its path.`);
  return found;
}

/** Runs an editor's script, which writes its result as JSON to the file that RESULT names. */
export async function runScript(repo, command, args) {
  const result = path.join(repo.scratch, 'result.json');
  fs.rmSync(result, { force: true });
  const env = { ...repo.env, RESULT: result, PATIENCE_MS };
  const running = promisify(execFile)(command, args, { cwd: repo.root, env, timeout: 2 * PATIENCE_MS });
  running.child.stdin.end();
  await running;
  return JSON.parse(fs.readFileSync(result, 'utf8'));
}
