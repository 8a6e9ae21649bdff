// Shows the project's indexing as work-done progress.
import type { Connection, WorkDoneProgressReporter } from 'vscode-languageserver';
import type { Progress } from '../indexing/project.ts';

/** Each phase's part of the bar, in percent. */
const SHARES = { scanning: [0, 5], parsing: [5, 65], resolving: [65, 100] } as const;

export class ProgressBar {
  private reporter?: Promise<WorkDoneProgressReporter | undefined>;
  private percentage = 0;
  private phase?: Progress['phase'];

  constructor(private readonly connection: Connection) {}

  /** `undefined` ends the bar. */
  show(progress: Progress | undefined): void {
    if (!progress) {
      void this.reporter?.then((reporter) => reporter?.done());
      this.reporter = this.phase = undefined;
      this.percentage = 0;
      return;
    }
    const { phase, done, total } = progress;
    const [from, to] = SHARES[phase];
    const percentage = Math.max(this.percentage, Math.floor(from + ((to - from) * done) / Math.max(total, done, 1)));
    if (percentage === this.percentage && phase === this.phase) return;
    this.percentage = percentage;
    this.phase = phase;
    const message = total > 0 ? `${phase} ${done}/${total}` : phase;
    if (this.reporter) void this.reporter.then((reporter) => reporter?.report(percentage, message));
    else this.reporter = this.begin(percentage, message).catch(() => undefined);
  }

  private async begin(percentage: number, message: string): Promise<WorkDoneProgressReporter> {
    const reporter = await this.connection.window.createWorkDoneProgress();
    reporter.begin('Indexing', percentage, message);
    return reporter;
  }
}
