// Timing helpers. Process figures come from GNU time and /proc, so the benchmark runs on Linux.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const BIN = path.resolve(import.meta.dirname, '../../dist/knockon.js');

export const scratchDir = (name) => fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), `knockon-${name}-`)));

export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

/** Runs a command, and returns its `stdout` and its wall time in `ms`. */
export function timed(command, args, options = {}) {
  const started = performance.now();
  const result = spawnSync(command, args, { encoding: 'utf8', maxBuffer: 2 ** 30, ...options });
  if (result.status !== 0)
    throw new Error(`${command} ${args.join(' ')} failed: ${result.error?.message ?? result.stderr}`);
  return { ms: performance.now() - started, stdout: result.stdout, stderr: result.stderr };
}

/** Wall and CPU seconds of a command and its children, and the peak memory in MB of the largest of them. */
export function resources(command, args, options) {
  const { stderr } = timed('time', ['-f', '\n%e %U %S %M', command, ...args], options);
  const [wall, user, system, kilobytes] = stderr.trim().split('\n').at(-1).split(' ').map(Number);
  return { wall, cpu: user + system, memory: kilobytes / 1024 };
}

export async function elapsed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** The CPU seconds that a running process has used. The kernel counts in hundredths. */
export function cpuOf(pid) {
  const fields = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

export const peakMemoryOf = (pid) =>
  Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
