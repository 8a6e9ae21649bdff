// What every command shares: its options, the connection to the server, and how an answer is shown.
import fs from 'node:fs';
import path from 'node:path';
import { InvalidArgumentError } from 'commander';
import type { Client } from '../../server/daemon/client.ts';
import type { ParamsOf, RequestName, ResultOf } from '../../server/requests/index.ts';
import { findRoot, pathInside } from '../../server/workspace/root.ts';
import { printJson, printLines } from './output.ts';
import { progressBar } from './progress.ts';

/** Every action finds these among its options. */
export interface SharedOptions {
  root?: string;
  json?: boolean;
  daemon: boolean;
  limit?: number;
}

export const Exit = { Failed: 1, CouldNotRun: 2, Incomplete: 3 } as const;

const TERMINAL_LIMIT = 200;

/** Parses the value of a flag that takes a whole number. */
export function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

/** Only text on a terminal is cut unasked. */
export const limitOf = ({ limit, json }: SharedOptions): number | undefined =>
  limit ?? (!json && process.stdout.isTTY ? TERMINAL_LIMIT : undefined);

/** A path as the graph spells it. One that names nothing from the working directory is taken to start at the root. */
export function repoPath(root: string, given: string): string {
  if (!fs.existsSync(given)) return given;
  return (pathInside(root, fs.realpathSync(given)) ?? given) || '.';
}

/** The parameters for a TARGET argument and `--file`, with their paths made relative to the root. */
export function targetOf(root: string, target: string, file?: string): { target: string; file?: string } {
  const [, head = target, position = ''] = /^(.+?)(:\d+(?::\d+)?)$/s.exec(target) ?? [];
  const isFile = path.extname(head) !== '' && fs.existsSync(head) && fs.statSync(head).isFile();
  return { target: isFile ? repoPath(root, head) + position : target, file: file && repoPath(root, file) };
}

/** Runs `work` with a connection, showing progress meanwhile. */
export async function withClient<T>(
  options: SharedOptions,
  work: (client: Client, root: string) => Promise<T>,
): Promise<T> {
  const root = findRoot(options.root);
  const { connect } = await import('../../server/daemon/client.ts');
  const bar = progressBar();
  const client = await connect({ root, daemon: options.daemon, onProgress: bar });
  try {
    return await work(client, root);
  } finally {
    bar?.(undefined);
    await client.close();
  }
}

/** Makes one request. Parameters that hold paths are given as a function of the root. */
export function ask<Name extends RequestName>(
  options: SharedOptions,
  name: Name,
  params: ParamsOf<Name> | ((root: string) => ParamsOf<Name>),
): Promise<ResultOf<Name>> {
  return withClient(options, (client, root) =>
    client.request(name, typeof params === 'function' ? params(root) : params),
  );
}

/** Prints an answer as JSON, or as the lines that `render` makes of it. */
export async function show<Answer>(
  { json }: SharedOptions,
  answer: Answer,
  render: (answer: Answer) => string[] | Promise<string[]>,
): Promise<void> {
  await (json ? printJson(answer) : printLines(await render(answer)));
}
