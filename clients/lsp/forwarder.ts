// The language server that an editor starts. It holds no graph: it answers `initialize` itself, keeps the
// open documents, and passes everything else to the session of the root that it concerns.
import type { Duplex, Readable, Writable } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { ErrorCodes, ResponseError, type CancellationToken, type MessageConnection } from 'vscode-jsonrpc/node';
import {
  LSPErrorCodes,
  MessageType,
  type DidChangeConfigurationParams,
  type DidChangeTextDocumentParams,
  type DidChangeWorkspaceFoldersParams,
  type DidCloseTextDocumentParams,
  type DidOpenTextDocumentParams,
  type InitializeParams,
  type InitializeResult,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { DEFAULT_SETTINGS, initializeResult, withSettings } from '../../server/lsp/common/protocol.ts';
import { connectionOn, onCancel, sendQuietly } from '../../server/lsp/common/wire.ts';
import { messageOf } from '../../server/model/errors.ts';
import { Backend, type Editor } from './backend.ts';
import { isServed, route, type Routes } from './routing.ts';
import { Workspace } from './workspace.ts';

export interface ForwarderOptions {
  input: Readable;
  output: Writable;
  /** Overrides the root of every folder. */
  root: string | undefined;
  connect(root: string): Promise<Duplex>;
}

interface OpenDocument {
  document: TextDocument;
  /** The root whose session has it open. */
  root: string | undefined;
}

const EDITOR_POLL_MS = 1000;
/** Between two of the editor's notifications. Lenses that are always late must not be asked for without end. */
const MAX_LENS_RETRIES = 5;

/** Resolves to the exit code that LSP prescribes, once the editor has left. */
export const forward = (options: ForwarderOptions): Promise<number> =>
  new Promise((exit) => new Forwarder(options, exit).listen());

class Forwarder implements Editor, Routes {
  readonly connect: (root: string) => Promise<Duplex>;
  private readonly connection: MessageConnection;
  private readonly workspace: Workspace;
  private readonly backends = new Map<string, Backend>();
  private readonly open = new Map<string, OpenDocument>();
  private state: 'new' | 'running' | 'shut down' | 'exited' = 'new';
  private capabilities: InitializeParams['capabilities'] = {};
  private currentSettings = DEFAULT_SETTINGS;
  private lensRetries = 0;

  constructor(
    { input, output, root, connect }: ForwarderOptions,
    private readonly onExit: (code: number) => void,
  ) {
    this.connect = connect;
    this.workspace = new Workspace(root);
    this.connection = connectionOn(input, output);
    // What came just before the end, such as `shutdown` and `exit`, is still queued.
    input.on('end', () => setTimeout(() => this.exit(), 50));
    for (const stream of [input, output]) stream.on('error', () => this.exit());
  }

  listen(): void {
    this.connection.onRequest((method, params, token) => this.onRequest(method, params, token));
    this.connection.onNotification(async (method, params) => {
      try {
        if (method === 'exit') this.exit();
        else if (this.state === 'running') await this.onNotification(method, params);
      } catch (error) {
        this.notify('window/logMessage', { type: MessageType.Error, message: `${method}: ${messageOf(error)}` });
      }
    });
    this.connection.listen();
  }

  private onRequest(method: string, params: unknown, token: CancellationToken): unknown {
    if (this.state === 'new') {
      if (method === 'initialize') return this.initialize(params as InitializeParams);
      throw new ResponseError(ErrorCodes.ServerNotInitialized, 'initialize must come first');
    }
    if (this.state !== 'running' || method === 'initialize') {
      throw new ResponseError(ErrorCodes.InvalidRequest, `the server is already ${this.state}`);
    }
    if (method === 'shutdown') {
      this.state = 'shut down';
      this.closeBackends();
      return null;
    }
    if (!isServed(method)) throw new ResponseError(ErrorCodes.MethodNotFound, `unknown request: ${method}`);
    // The session hears of a cancellation too, but one that is still starting cannot answer it.
    return new Promise((resolve, reject) => {
      onCancel(token, () => reject(new ResponseError(LSPErrorCodes.RequestCancelled, 'cancelled')));
      if (!token.isCancellationRequested) route(this, method, params, token).then(resolve, reject);
    });
  }

  private initialize(params: InitializeParams): InitializeResult {
    this.state = 'running';
    this.capabilities = params.capabilities ?? {};
    this.currentSettings = withSettings(DEFAULT_SETTINGS, params.initializationOptions);
    if (params.processId) watchProcess(params.processId, () => this.exit());
    const folders = params.workspaceFolders?.map(({ uri }) => uri) ?? [];
    const single = params.rootUri ?? (params.rootPath && pathToFileURL(params.rootPath).href);
    this.changeFolders(folders.length === 0 && single ? [single] : folders, []);
    return initializeResult(params.initializationOptions);
  }

  private async onNotification(method: string, params: unknown): Promise<void> {
    this.lensRetries = 0;
    switch (method) {
      case 'textDocument/didOpen': {
        const { uri, languageId, version, text } = (params as DidOpenTextDocumentParams).textDocument;
        this.open.set(uri, { document: TextDocument.create(uri, languageId, version, text), root: undefined });
        this.workspace.adopt(uri);
        return this.assign([uri]);
      }
      case 'textDocument/didChange': {
        const { textDocument, contentChanges } = params as DidChangeTextDocumentParams;
        const open = this.open.get(textDocument.uri);
        if (!open) return;
        TextDocument.update(open.document, contentChanges, textDocument.version);
        return this.tell(open.root, method, params);
      }
      case 'textDocument/didClose': {
        const { uri } = (params as DidCloseTextDocumentParams).textDocument;
        this.tell(this.open.get(uri)?.root, method, params);
        this.open.delete(uri);
        return;
      }
      case 'workspace/didChangeWorkspaceFolders': {
        const { added, removed } = (params as DidChangeWorkspaceFoldersParams).event;
        return this.changeFolders(
          added.map(({ uri }) => uri),
          removed.map(({ uri }) => uri),
        );
      }
      case 'workspace/didChangeConfiguration':
        return this.configure((params as DidChangeConfigurationParams | undefined)?.settings);
    }
  }

  /** Some editors send the settings, and others only say that they changed. */
  private async configure(sent: { knockon?: unknown } | null | undefined): Promise<void> {
    let section = sent?.knockon;
    if (section === undefined && this.capabilities.workspace?.configuration) {
      const answer = await this.request('workspace/configuration', { items: [{ section: 'knockon' }] });
      section = (answer as unknown[] | null)?.[0];
    }
    this.currentSettings = withSettings(this.currentSettings, section ?? sent);
    for (const backend of this.backends.values()) {
      backend.notify('workspace/didChangeConfiguration', { settings: { knockon: this.currentSettings } });
    }
  }

  private changeFolders(added: string[], removed: string[]): void {
    for (const uri of removed) this.workspace.remove(uri);
    for (const uri of added) {
      try {
        this.workspace.add(uri);
      } catch (error) {
        this.notify('window/showMessage', { type: MessageType.Warning, message: `knockon: ${messageOf(error)}` });
      }
    }
    this.assign([...this.open.keys()]);
  }

  /** Gives each root a backend, and moves documents to the session that they now belong to. */
  private assign(uris: string[]): void {
    const roots = this.workspace.roots();
    for (const [root, backend] of this.backends) {
      if (roots.includes(root)) continue;
      backend.close();
      this.backends.delete(root);
    }
    for (const root of roots) if (!this.backends.has(root)) this.backends.set(root, new Backend(root, this));
    for (const uri of uris) {
      const open = this.open.get(uri)!;
      const root = this.workspace.rootOf(uri);
      if (root === open.root) continue;
      this.tell(open.root, 'textDocument/didClose', { textDocument: { uri } });
      this.tell(root, 'textDocument/didOpen', { textDocument: itemOf(open.document) });
      open.root = root;
    }
  }

  private tell(root: string | undefined, method: string, params: unknown): void {
    if (root !== undefined) this.backends.get(root)?.notify(method, params);
  }

  private closeBackends(): void {
    for (const backend of this.backends.values()) backend.close();
    this.backends.clear();
  }

  private exit(): void {
    if (this.state === 'exited') return;
    const code = this.state === 'shut down' ? 0 : 1;
    this.state = 'exited';
    this.closeBackends();
    this.connection.dispose();
    this.onExit(code);
  }

  backendOf(uri: string): Backend | undefined {
    this.workspace.adopt(uri);
    this.assign([]);
    return this.backends.get(this.workspace.rootOf(uri) ?? '');
  }

  allBackends(): Backend[] {
    this.workspace.adoptWorkingDirectory();
    this.assign([]);
    return [...this.backends.values()];
  }

  lensesCameLate(): void {
    const canRefresh = this.state === 'running' && this.capabilities.workspace?.codeLens?.refreshSupport;
    if (!canRefresh || ++this.lensRetries > MAX_LENS_RETRIES) return;
    this.request('workspace/codeLens/refresh', undefined).catch(() => {});
  }

  initializeParams(root: string): InitializeParams {
    const workspaceFolders = this.workspace.foldersOf(root).map((name) => ({ name, uri: pathToFileURL(name).href }));
    return { processId: null, rootUri: null, workspaceFolders, capabilities: this.capabilities };
  }

  settings() {
    return this.currentSettings;
  }

  documents(root: string) {
    return [...this.open.values()].filter((open) => open.root === root).map(({ document }) => itemOf(document));
  }

  notify(method: string, params: unknown): void {
    if (this.state === 'running') sendQuietly(this.connection, method, params);
  }

  request(method: string, params: unknown): Promise<unknown> {
    return params === undefined ? this.connection.sendRequest(method) : this.connection.sendRequest(method, params);
  }
}

function itemOf(document: TextDocument) {
  const { uri, languageId, version } = document;
  return { uri, languageId, version, text: document.getText() };
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** A pipe can outlive a killed editor, if one of its other children has inherited it. */
function watchProcess(pid: number, onEnd: () => void): void {
  // An editor outside this container has an id that means nothing here.
  if (!isAlive(pid)) return;
  setInterval(() => isAlive(pid) || onEnd(), EDITOR_POLL_MS).unref();
}
