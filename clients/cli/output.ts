// Writes to standard output. Nothing here exits early, so a slow reader still gets all of it.
import { once } from 'node:events';

/** Resolves when standard output can take more. */
export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

export const printLines = (lines: readonly string[]): Promise<void> => write(`${lines.join('\n')}\n`);

/** JSON leaves DEL, the C1 controls and the marks that reorder text as they are, and a terminal would obey them. */
const UNESCAPED = /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

export function printJson(value: unknown): Promise<void> {
  const json = JSON.stringify(value, undefined, process.stdout.isTTY ? 2 : undefined);
  return write(`${json.replace(UNESCAPED, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`);
}

/** A reader that has seen enough, such as `head`, is no failure. Any other write error is. */
export function exitWhenOutputCloses(): void {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') process.exit();
    process.stderr.write(`knockon: cannot write the output: ${error.message}\n`);
    process.exit(2);
  });
  process.stderr.on('error', () => {});
}
