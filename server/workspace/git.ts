// Runs git so that it only reads: no hook or file monitor from the repository's config, no index refresh, no fetch.
import { spawn } from 'node:child_process';
import { devNull } from 'node:os';
import { UserError } from '../model/errors.ts';

const SETTINGS = ['core.fsmonitor=false', `core.hooksPath=${devNull}`, 'protocol.allow=never', 'core.quotePath=false'];

/** Git sets these for its hooks. A daemon started from one would go on reading a temporary index. */
const LOCATIONS = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_PREFIX', 'GIT_COMMON_DIR'];

function environment(): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !LOCATIONS.includes(name));
  return { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', LC_ALL: 'C' };
}

/** Resolves to the standard output. Any failure is a `UserError` with git's own words. */
export function git(
  root: string,
  args: readonly string[],
  { input, env }: { input?: string | Uint8Array; env?: NodeJS.ProcessEnv } = {},
): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const settings = SETTINGS.flatMap((setting) => ['-c', setting]);
    // The root is not the working directory, since Windows would look there for git.exe.
    const child = spawn('git', ['-C', root, '--no-pager', ...settings, ...args], {
      cwd: import.meta.dirname,
      env: { ...environment(), ...env },
      windowsHide: true,
    });
    const output: Buffer[] = [];
    const errors: Buffer[] = [];
    child.on('error', (error) => reject(new UserError(`cannot run git: ${error.message}`)));
    child.stdout.on('data', (chunk: Buffer) => output.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => errors.push(chunk));
    // Git may exit before it has read its input; the exit code tells why.
    child.stdin.on('error', () => {}).end(input);
    child.on('close', (code, signal) => {
      if (code === 0) return resolve(Buffer.concat(output));
      const cause = Buffer.concat(errors).toString().trim() || `exit ${code ?? signal}`;
      reject(new UserError(`git ${args[0]} failed: ${cause}`));
    });
  });
}
