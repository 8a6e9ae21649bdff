// A progress bar on standard error, drawn only on a terminal and only once the wait is noticeable.
import type { Progress } from '../../server/indexing/project.ts';
import { number } from './text/style.ts';

const DELAY_MS = 200;
const FRAME_MS = 80;
const WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';

/** Returns the function that draws it. `undefined` takes the bar away. */
export function progressBar(): ((progress: Progress | undefined) => void) | undefined {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === 'dumb') return undefined;
  let nextFrame = performance.now() + DELAY_MS;
  let drawn = false;
  return (progress) => {
    if (!progress) {
      if (drawn) stderr.write(CLEAR_LINE);
      drawn = false;
    } else if (performance.now() >= nextFrame) {
      const { phase, done, total } = progress;
      const filled = total > 0 ? Math.round(WIDTH * Math.min(1, done / total)) : 0;
      const bar = `${'█'.repeat(filled)}${'░'.repeat(WIDTH - filled)} ${number(done)}/${number(total)}`;
      const line = `${phase.padEnd(9)} ${total > 0 ? bar : ''}`;
      stderr.write(CLEAR_LINE + line.slice(0, (stderr.columns || 80) - 1));
      nextFrame = performance.now() + FRAME_MS;
      drawn = true;
    }
  };
}
