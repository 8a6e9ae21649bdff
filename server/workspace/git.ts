// Runs git so that it only reads: no hook or file monitor from the repository's config, no index refresh, no fetch.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { devNull } from 'node:os';
import path from 'node:path';
import { UserError } from '../model/errors.ts';

const SETTINGS = ['core.fsmonitor=false', `core.hooksPath=${devNull}`, 'protocol.allow=never', 'core.quotePath=false'];

/** Git sets these for its hooks. A daemon started from one would go on reading a temporary index. */
const LOCATIONS = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_PREFIX', 'GIT_COMMON_DIR'];

function environment(dir: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !LOCATIONS.includes(name));
  return {
    ...Object.fromEntries(inherited),
    // Git would take a submodule with a damaged `.git` for a folder of the repository around it.
    ...(fs.existsSync(path.join(dir, '.git')) && { GIT_CEILING_DIRECTORIES: path.dirname(dir) }),
    GIT_OPTIONAL_LOCKS: '0',
    GIT_NO_LAZY_FETCH: '1',
    // Older versions fetch all the same, and the repository's config can allow single protocols.
    GIT_ALLOW_PROTOCOL: '',
    LC_ALL: 'C',
  };
}

interface GitOptions {
  input?: string | Uint8Array;
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** For the commands that exit with 1, and no message, when they find nothing. */
  mayFindNothing?: boolean;
}

/** Resolves to the standard output. Any failure is a `UserError` with git's own words. */
export function git(
  root: string,
  args: readonly string[],
  { input, env, signal, mayFindNothing }: GitOptions = {},
): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const settings = SETTINGS.flatMap((setting) => ['-c', setting]);
    // The root is not the working directory, since Windows would look there for git.exe.
    const child = spawn('git', ['-C', root, '--no-pager', ...settings, ...args], {
      cwd: import.meta.dirname,
      env: { ...environment(root), ...env },
      signal,
      windowsHide: true,
    });
    const output: Buffer[] = [];
    const errors: Buffer[] = [];
    child.on('error', (error) =>
      reject(signal?.aborted ? signal.reason : new UserError(`cannot run git: ${error.message}`)),
    );
    child.stdout.on('data', (chunk: Buffer) => output.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => errors.push(chunk));
    // Git may exit before it has read its input; the exit code tells why.
    child.stdin.on('error', () => {}).end(input);
    child.on('close', (code, killedBy) => {
      if (code === 0 || (mayFindNothing && code === 1 && errors.length === 0)) return resolve(Buffer.concat(output));
      const cause = Buffer.concat(errors).toString().trim() || `exit ${code ?? killedBy}`;
      reject(new UserError(`git ${args[0]} failed: ${cause}`));
    });
  });
}
