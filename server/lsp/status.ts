// Tells the editor what the index is doing, so that it can keep a status item, its views and its lenses current.
import { MessageType, type Connection } from 'vscode-languageserver';
import type { Graph } from '../graph/graph.ts';
import type { Progress } from '../indexing/project.ts';
import { messageOf } from '../model/errors.ts';
import { DID_UPDATE, type DidUpdateParams } from './common/protocol.ts';
import type { Uris } from './common/uris.ts';
import { sendQuietly } from './common/wire.ts';
import { ProgressBar } from './progress.ts';

/** An editor answers each of these by asking for things again, so updates this close together make one. */
const SETTLE_MS = 100;
/** Once there is a graph, work shorter than this is not shown: the bar would flicker at each save. */
const QUIET_MS = 300;

export class Status {
  refreshesLenses = false;
  private readonly bar: ProgressBar;
  private graph?: Graph;
  private busySince?: number;
  private isShown = false;
  private lastFailure?: string;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly connection: Connection,
    private readonly uris: Uris,
  ) {
    this.bar = new ProgressBar(connection);
  }

  progressed(progress: Progress | undefined): void {
    if (!progress) {
      if (this.isShown) this.announceSoon();
      this.busySince = undefined;
      this.isShown = false;
      return this.bar.show(undefined);
    }
    this.busySince ??= performance.now();
    const isFirstIndex = !this.graph && this.lastFailure === undefined;
    if (!isFirstIndex && !this.isShown && performance.now() - this.busySince < QUIET_MS) return;
    if (!this.isShown) this.send({ state: 'indexing' });
    this.isShown = true;
    this.bar.show(progress);
  }

  updated(graph: Graph): void {
    this.graph = graph;
    this.announceSoon();
  }

  /** Shown once, though every later attempt fails in the same way. */
  failed(error: unknown): void {
    const message = `knockon: ${messageOf(error)}`;
    this.progressed(undefined);
    if (!this.graph) this.send({ state: 'failed' });
    if (message === this.lastFailure) return;
    this.lastFailure = message;
    sendQuietly(this.connection, 'window/showMessage', { type: MessageType.Error, message });
  }

  refreshLenses(): void {
    // The editor may be leaving, and there is nothing to do about a refusal either.
    if (this.refreshesLenses) (async () => this.connection.sendRequest('workspace/codeLens/refresh'))().catch(() => {});
  }

  close(): void {
    clearTimeout(this.timer);
  }

  private announceSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (!this.graph || this.isShown) return;
      this.send({ state: 'ready', files: this.graph.filePaths().length });
      this.refreshLenses();
    }, SETTLE_MS);
  }

  private send(params: Omit<DidUpdateParams, 'root'>): void {
    sendQuietly(this.connection, DID_UPDATE, { root: this.uris.uriOf(''), ...params });
  }
}
