// The forwarder's link to the session of one root. A session is disposable: everything it knows about
// the editor is kept on this side, so when the daemon dies a new session is started and told again.
import type { Duplex } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { ResponseError, type CancellationToken, type MessageConnection } from 'vscode-jsonrpc/node';
import {
  LSPErrorCodes,
  MessageType,
  type InitializeParams,
  type PublishDiagnosticsParams,
  type TextDocumentItem,
} from 'vscode-languageserver';
import { DID_UPDATE, type DidUpdateParams, type Settings } from '../../server/lsp/common/protocol.ts';
import { connectionOn, sendQuietly } from '../../server/lsp/common/wire.ts';
import { messageOf } from '../../server/model/errors.ts';

/** What a backend needs from the forwarder. */
export interface Editor {
  connect(root: string): Promise<Duplex>;
  initializeParams(root: string): InitializeParams;
  settings(): Settings;
  documents(root: string): TextDocumentItem[];
  notify(method: string, params: unknown): void;
  request(method: string, params: unknown): Promise<unknown>;
}

interface Session {
  connection: MessageConnection;
  stream: Duplex;
  lost: boolean;
}

/** A request that kills the daemon each time must not be sent for ever. */
const MAX_ATTEMPTS = 3;
/** With nothing being asked, a lost session is restarted after this long, for its diagnostics. Doubles with each failure. */
const RESTART_MS = 1000;
/** A session that lasted this long was healthy, and resets the delay. */
const HEALTHY_MS = 30_000;
const MAX_DOUBLINGS = 8;

export class Backend {
  private starting?: Promise<Session>;
  /** Set once the session has been told everything; from then on it must hear of each change. */
  private session?: Session;
  private restart?: NodeJS.Timeout;
  private failures = 0;
  private reported?: string;
  private closed = false;
  private rootUri: string;
  // What the editor shows on the session's behalf, and would go on showing after it is gone.
  private readonly diagnosed = new Set<string>();
  private readonly inProgress = new Set<string | number>();

  constructor(
    readonly root: string,
    private readonly editor: Editor,
  ) {
    this.rootUri = pathToFileURL(root).href;
    this.startInBackground();
  }

  /** Dropped when there is no session, since the next one starts from the editor's state as it is by then. */
  notify(method: string, params: unknown): void {
    if (this.session) sendQuietly(this.session.connection, method, params);
  }

  async request(method: string, params: unknown, token: CancellationToken): Promise<unknown> {
    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      const session = this.session ?? (await this.start());
      try {
        return await session.connection.sendRequest(method, params ?? {}, token);
      } catch (error) {
        if (!session.lost && !session.stream.destroyed) throw error;
        this.lose(session);
        if (this.closed || token.isCancellationRequested) throw failure(`${this.root} is no longer served`);
      }
    }
    throw failure(`the knockon daemon stopped ${MAX_ATTEMPTS} times while answering ${method}`);
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.restart);
    if (this.session) this.lose(this.session);
  }

  private startInBackground(): void {
    // The failure has been shown to the user by now.
    this.start().catch(() => {});
  }

  private start(): Promise<Session> {
    clearTimeout(this.restart);
    return (this.starting ??= this.open().catch((error: unknown) => {
      const message = `knockon cannot serve ${this.root}: ${messageOf(error)}`;
      if (message !== this.reported && !this.closed) {
        this.editor.notify('window/showMessage', { type: MessageType.Error, message });
      }
      this.reported = message;
      this.restartLater();
      throw failure(message);
    }));
  }

  private async open(): Promise<Session> {
    const stream = await this.editor.connect(this.root);
    if (this.closed || stream.destroyed) {
      stream.destroy();
      throw new Error('the connection was closed');
    }
    const connection = connectionOn(stream, stream);
    const session = { connection, stream, lost: false };
    const healthy = setTimeout(() => (this.failures = 0), HEALTHY_MS).unref();
    for (const event of ['end', 'close', 'error']) {
      stream.on(event, () => {
        clearTimeout(healthy);
        this.lose(session);
      });
    }
    this.relayToEditor(connection);
    connection.listen();

    // The session takes messages in order, so the rest need not wait for its answer, which the editor already has.
    const params = { ...this.editor.initializeParams(this.root), initializationOptions: this.editor.settings() };
    connection.sendRequest('initialize', params).catch(() => this.lose(session));
    for (const textDocument of this.editor.documents(this.root))
      sendQuietly(connection, 'textDocument/didOpen', { textDocument });
    sendQuietly(connection, 'initialized', {});
    this.reported = undefined;
    return (this.session = session);
  }

  private relayToEditor(connection: MessageConnection): void {
    connection.onRequest((method, params) => this.editor.request(method, params));
    connection.onNotification((method, params) => {
      if (method === 'textDocument/publishDiagnostics') {
        const { uri, diagnostics } = params as PublishDiagnosticsParams;
        if (diagnostics.length > 0) this.diagnosed.add(uri);
        else this.diagnosed.delete(uri);
      }
      if (method === DID_UPDATE) this.rootUri = (params as DidUpdateParams).root;
      this.editor.notify(method, params);
    });
    connection.onUnhandledProgress(({ token, value }) => {
      if (value.kind === 'end') this.inProgress.delete(token);
      else this.inProgress.add(token);
      this.editor.notify('$/progress', { token, value });
    });
  }

  private lose(session: Session): void {
    if (session.lost) return;
    session.lost = true;
    this.session = undefined;
    // Rejects what is pending, which `request` then sends again.
    session.connection.dispose();
    session.stream.destroy();

    for (const uri of this.diagnosed) this.editor.notify('textDocument/publishDiagnostics', { uri, diagnostics: [] });
    for (const token of this.inProgress) this.editor.notify('$/progress', { token, value: { kind: 'end' } });
    this.diagnosed.clear();
    this.inProgress.clear();
    this.editor.notify(DID_UPDATE, { root: this.rootUri, state: 'disconnected' } satisfies DidUpdateParams);
    this.restartLater();
  }

  private restartLater(): void {
    this.starting = undefined;
    if (this.closed) return;
    const delay = RESTART_MS * 2 ** Math.min(this.failures++, MAX_DOUBLINGS);
    this.restart = setTimeout(() => this.startInBackground(), delay).unref();
  }
}

export const failure = (message: string) => new ResponseError(LSPErrorCodes.RequestFailed, message);
