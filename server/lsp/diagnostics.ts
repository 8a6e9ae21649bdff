// Publishes what the editor's state breaks, compared with its base: in every file, open or not.
import { DiagnosticSeverity, type Connection, type Diagnostic, type Range } from 'vscode-languageserver';
import type { ConfigFault } from '../config/config.ts';
import type { BrokenSite, LiveFindings, Place } from '../gates/answers.ts';
import type { Interim } from '../gates/live.ts';
import { append, groupBy } from '../model/collections.ts';
import { messageOf, UserError } from '../model/errors.ts';
import { CONFIG_FILE } from '../model/paths.ts';
import type { Uris } from './common/uris.ts';
import { sendQuietly } from './common/wire.ts';
import type { Status } from './status.ts';
import { zeroBased } from './view.ts';

/** Long enough to pass over a burst of keys. */
const DEBOUNCE_MS = 100;
/** A commit or a push can clear findings without changing any file, so while some are shown they are looked at again. */
const RECHECK_MS = 2000;
/** Those rechecks take at most one part in this many of the time. */
const RECHECK_SHARE = 10;
const MAX_RELATED = 50;

const rangeOf = ({ line, column, endColumn }: Place): Range => ({
  start: zeroBased({ line, column }),
  end: zeroBased({ line, column: endColumn }),
});

function byFile(findings: LiveFindings, uris: Uris): Map<string, Diagnostic[]> {
  const found = new Map<string, Diagnostic[]>();
  const add = (file: string, diagnostic: Diagnostic) => append(found, file, { source: 'knockon', ...diagnostic });
  const related = (place: Place, message: string) => ({
    location: { uri: uris.uriOf(place.file), range: rangeOf(place) },
    message,
  });

  const summaries = groupBy(findings.summaries, ({ symbol }) => symbol);
  for (const site of findings.broken) {
    // The editor's own server shows the compiler's errors in an open file.
    if (site.code !== undefined && uris.isOpen(site.file)) continue;
    add(site.file, {
      range: rangeOf(site),
      severity: DiagnosticSeverity.Error,
      code: 'broken-site',
      message: site.message,
      relatedInformation: summaries.get(site.symbol)?.map((summary) => related(summary, 'changed here')),
    });
  }
  const sites = groupBy(findings.broken, ({ symbol }) => symbol);
  const unchecked = new Map(findings.unchecked.map((summary) => [summary.symbol, summary]));
  const doubtsOf = (symbol: string) =>
    (unchecked.get(symbol)?.possible ?? [])
      .slice(0, MAX_RELATED)
      .map((doubt) => related({ ...doubt, endColumn: doubt.column }, doubt.reason));
  for (const summary of findings.summaries) {
    const listed = sites.get(summary.symbol)!.slice(0, MAX_RELATED);
    const more = unchecked.get(summary.symbol)?.possible.length;
    add(summary.file, {
      range: rangeOf(summary),
      severity: DiagnosticSeverity.Warning,
      code: 'breaking-change',
      message: more ? `${summary.message}, and ${more} more could not be checked` : summary.message,
      relatedInformation: [...listed.map((site) => related(site, site.context)), ...doubtsOf(summary.symbol)].slice(
        0,
        MAX_RELATED,
      ),
    });
  }
  for (const summary of findings.unchecked.filter(({ symbol }) => !summaries.has(symbol))) {
    add(summary.file, {
      range: rangeOf(summary),
      severity: DiagnosticSeverity.Warning,
      code: 'unchecked-change',
      message: summary.message,
      relatedInformation: doubtsOf(summary.symbol),
    });
  }
  for (const violation of findings.violations) {
    add(violation.file, {
      range: rangeOf(violation),
      severity: violation.severity === 'error' ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
      code: violation.rule,
      message: violation.message,
    });
  }
  for (const { line, message } of findings.configFaults) {
    const range = { start: { line: Math.max(0, line - 1), character: 0 }, end: { line, character: 0 } };
    add(CONFIG_FILE, { range, severity: DiagnosticSeverity.Error, code: 'config', message });
  }
  return found;
}

type Finder = (signal: AbortSignal, interim: Interim) => Promise<LiveFindings>;

export class Diagnostics {
  /** What is shown. */
  findings?: LiveFindings;
  private enabled = false;
  private timer?: NodeJS.Timeout;
  private running?: AbortController;
  /** What the editor has, as JSON by URI. */
  private published = new Map<string, string>();
  /** The sites that a compiler found in the last whole round. */
  private compiled: BrokenSite[] = [];
  private lastFailure?: string;
  /** When the last key will have been followed by a pause. */
  private dueAt?: number;

  constructor(
    private readonly connection: Connection,
    private readonly uris: Uris,
    private readonly status: Status,
    private readonly find: Finder,
  ) {}

  /** Switching off clears what is shown. */
  enable(enabled: boolean): void {
    this.enabled = enabled;
    this.schedule();
    if (enabled) return;
    this.findings = undefined;
    this.publish(new Map());
  }

  typed(): void {
    this.dueAt = performance.now() + DEBOUNCE_MS;
    this.schedule();
  }

  /** An update that follows typing does not start the pause again. */
  updated(): void {
    this.schedule(this.dueAt === undefined ? DEBOUNCE_MS : Math.max(0, this.dueAt - performance.now()));
    this.dueAt = undefined;
  }

  /** Drops what is being worked out, whose positions may no longer be those of the buffers. */
  private schedule(delay = DEBOUNCE_MS): void {
    clearTimeout(this.timer);
    this.running?.abort();
    if (this.enabled) this.timer = setTimeout(() => void this.run(), delay);
  }

  /** Makes the next round publish a file again. An editor may drop a file's diagnostics along with its buffer. */
  resend(uri: string): void {
    if (this.published.has(uri)) this.published.set(uri, '');
  }

  /** An update failed. Looking for findings fails in the same way, and must not start itself again. */
  failed(error: unknown): void {
    if (messageOf(error) === this.lastFailure) return;
    this.lastFailure = messageOf(error);
    this.schedule();
  }

  private async run(): Promise<void> {
    const { signal } = (this.running = new AbortController());
    const started = performance.now();
    try {
      const show = (found: LiveFindings) => {
        if (signal.aborted) return;
        this.findings = found;
        this.publish(byFile(found, this.uris));
      };
      const findings = await this.find(signal, { former: this.compiled, show });
      if (signal.aborted) return;
      show(findings);
      this.compiled = findings.broken.filter(({ code }) => code !== undefined);
      this.lastFailure = undefined;
    } catch (error) {
      if (signal.aborted) return;
      const { faults = [] } = (error instanceof UserError && (error.data as { faults?: ConfigFault[] })) || {};
      this.publish(
        byFile({ broken: [], summaries: [], unchecked: [], violations: [], configFaults: faults }, this.uris),
      );
      // An empty list would pass for a clean one.
      if (faults.length === 0) this.status.failed(error);
    }
    if (this.published.size > 0) this.schedule(Math.max(RECHECK_MS, (performance.now() - started) * RECHECK_SHARE));
  }

  private publish(found: Map<string, Diagnostic[]>): void {
    const send = (uri: string, diagnostics: Diagnostic[]) =>
      sendQuietly(this.connection, 'textDocument/publishDiagnostics', { uri, diagnostics });
    const before = this.published;
    const byUri = new Map(Array.from(found, ([file, diagnostics]) => [this.uris.uriOf(file), diagnostics]));
    this.published = new Map(Array.from(byUri, ([uri, diagnostics]) => [uri, JSON.stringify(diagnostics)]));
    // Clearing comes first: a file that was just opened may be the same one under another spelling.
    for (const uri of before.keys()) if (!byUri.has(uri)) send(uri, []);
    for (const [uri, diagnostics] of byUri) if (this.published.get(uri) !== before.get(uri)) send(uri, diagnostics);
  }
}
