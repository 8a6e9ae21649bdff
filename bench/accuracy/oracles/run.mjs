import { execFileSync } from 'node:child_process';
import path from 'node:path';

export const oracleFile = (name) => path.join(import.meta.dirname, name);

/** Runs a program that prints an oracle's JSON. */
export function run(command, args, { env, input } = {}) {
  const options = { env: { ...process.env, ...env }, input, maxBuffer: 2 ** 30, stdio: ['pipe', 'pipe', 'inherit'] };
  return JSON.parse(execFileSync(command, args, options));
}
