// One editor's session with one root: its buffers, its settings, and the requests that it can make.
// It runs in the daemon or in the forwarder's process, and never ends either.
import { setMaxListeners } from 'node:events';
import type { Duplex } from 'node:stream';
import {
  createConnection,
  ErrorCodes,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  TextDocuments,
  type CancellationToken,
  type ClientCapabilities,
  type CodeActionParams,
  type CodeLensParams,
  type Connection,
  type DocumentSymbolParams,
  type HoverParams,
  type ProtocolConnection,
  type RenameParams,
  type TextDocumentIdentifier,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { BranchBase, liveFindings } from '../gates/live.ts';
import { contextAt, contextOf } from '../gates/sides.ts';
import type { Graph } from '../graph/graph.ts';
import type { Overlay, Project, Unsubscribe } from '../indexing/project.ts';
import { messageOf, UserError } from '../model/errors.ts';
import { afterQuestions, runTask, urgently, type Task } from '../scheduler/task.ts';
import { answer, REQUESTS } from '../requests/index.ts';
import { codeLenses, resolveLens } from './code-lens.ts';
import { LIST_REQUEST } from './common/listing.ts';
import { DEFAULT_SETTINGS, initializeResult, PREFIX, ROOT_REQUEST, withSettings } from './common/protocol.ts';
import { Uris } from './common/uris.ts';
import { connectionOn, onCancel, sendQuietly, within } from './common/wire.ts';
import { Diagnostics } from './diagnostics.ts';
import { incomingCalls, outgoingCalls, prepareCalls, prepareTypes, subtypes, supertypes } from './hierarchy.ts';
import { Hovers } from './hover.ts';
import { list, type ListParams } from './listing/list.ts';
import { findDefinition, findImplementation, findReferences } from './navigation.ts';
import { requestParams } from './parameters.ts';
import { prepareRename, quickFixes, renameAt, renamesAt } from './rename.ts';
import { Status } from './status.ts';
import { symbolList, symbolTree, workspaceSymbols } from './symbols.ts';
import { EditorView } from './view.ts';

/** Hover and code lens must be at the editor within 100 ms. */
const URGENT_MS = 70;
/** The part of that which may go to waiting for an update. */
const FRESHNESS_MS = 45;
/** And the part that may go to counting for lenses that may never scroll into view. */
const LENS_MS = 25;

/** A first index of more files than this will not end while a hover waits. */
const MAX_FILES_TO_WAIT_FOR = 200;

/** Resolves when the client has left, and everything held for it is released. */
export function serveLsp(stream: Duplex, project: Project): Promise<void> {
  return new Promise((resolve) => {
    const leave = () => void stream.destroy();
    // The function of this name in `vscode-languageserver/node` exits the process when its client leaves.
    const connection = createConnection(() => connectionOn(stream, stream) as ProtocolConnection, {
      shutdownReceived: false,
      initialize: () => {},
      exit: leave,
    });
    const session = new Session(connection, project);
    const end = () => {
      session.close();
      resolve();
    };
    if (stream.destroyed) return end();
    stream.on('end', leave).on('error', leave).once('close', end);
    session.listen();
    // A message reaches its handler only some turns after it is read.
    stream.on('data', () => void urgently(async () => {}));
    stream.resume();
  });
}

class Session {
  private readonly overlay: Overlay;
  private readonly uris: Uris;
  private readonly documents = new TextDocuments(TextDocument);
  private readonly closing = new AbortController();
  private readonly subscriptions: Unsubscribe[] = [];
  private readonly hovers = new Hovers();
  private readonly diagnostics: Diagnostics;
  private readonly status: Status;
  private readonly base: BranchBase;
  private capabilities: ClientCapabilities = {};
  private settings = DEFAULT_SETTINGS;

  constructor(
    private readonly connection: Connection,
    private readonly project: Project,
  ) {
    this.overlay = project.openOverlay();
    this.uris = new Uris(project.root);
    this.base = new BranchBase(project.root);
    this.status = new Status(connection, this.uris);
    this.diagnostics = new Diagnostics(connection, this.uris, this.status, async (signal, interim) => {
      // Starting git would delay a first answer.
      if (!this.overlay.latest()) await this.overlay.current(signal);
      const [graph, base] = await Promise.all([this.overlay.current(signal), this.base.find(this.settings.base)]);
      return liveFindings(project, graph, signal, interim, base);
    });
    // Each request in progress listens to it.
    setMaxListeners(0, this.closing.signal);
  }

  listen(): void {
    const { connection } = this;
    connection.onInitialize(({ capabilities, workspaceFolders, initializationOptions }) => {
      this.capabilities = capabilities;
      this.settings = withSettings(this.settings, initializationOptions);
      this.status.refreshesLenses = capabilities.workspace?.codeLens?.refreshSupport === true;
      for (const { uri } of workspaceFolders ?? []) this.uris.addFolder(uri);
      return initializeResult(initializationOptions);
    });
    connection.onInitialized(() => this.followProject());
    connection.onDidChangeConfiguration(({ settings }) => this.configure(settings?.knockon));
    this.followBuffers();
    this.serveSummaries();
    this.serveNavigation();
    this.serveRenames();
    this.serveRequests();
    connection.listen();
  }

  close(): void {
    this.closing.abort();
    for (const unsubscribe of this.subscriptions) unsubscribe();
    this.diagnostics.enable(false);
    this.hovers.stop();
    this.status.close();
    this.overlay.close();
    this.connection.dispose();
  }

  private configure(given: unknown): void {
    const before = this.settings;
    this.settings = withSettings(before, given);
    this.diagnostics.enable(this.settings.diagnostics);
    if (this.settings.codeLens !== before.codeLens) this.status.refreshLenses();
  }

  private followProject(): void {
    const { project, overlay, status, diagnostics } = this;
    const { signal } = this.closing;
    let seen: Graph | undefined;
    const updated = (graph: Graph) => {
      if (graph === seen || signal.aborted) return;
      seen = graph;
      status.updated(graph);
      diagnostics.updated();
      if (this.settings.hover) this.hovers.prepare(project, graph);
    };
    const failed = (error: unknown) => {
      if (signal.aborted) return;
      // Otherwise the diagnostics tell of it.
      if (!seen || !this.settings.diagnostics) status.failed(error);
      diagnostics.failed(error);
    };
    this.subscriptions.push(
      overlay.onUpdate(updated),
      project.onFailure(failed),
      project.onProgress((progress) => status.progressed(progress)),
    );
    diagnostics.enable(this.settings.diagnostics);
    if (!project.latest()) status.progressed(project.progress ?? { phase: 'scanning', done: 0, total: 0 });
    // A question that came with the first messages would have to look at the disk again after a scan that began before it.
    afterQuestions()
      .then(afterQuestions)
      .then(() => overlay.current(signal))
      .then(updated, failed);
  }

  private followBuffers(): void {
    // By the time a document closes, a link on the way to it may lead elsewhere.
    const paths = new Map<string, string | undefined>();
    const set = (uri: string, text: string | undefined) => {
      const path = paths.get(uri);
      if (path === undefined) return;
      this.uris.setOpened(path, text === undefined ? undefined : uri);
      this.overlay.setBuffer(path, text);
      this.diagnostics.typed();
    };
    this.documents.onDidOpen(({ document }) => {
      paths.set(document.uri, this.uris.pathOf(document.uri));
      this.diagnostics.resend(document.uri);
    });
    this.documents.onDidChangeContent(({ document }) => set(document.uri, document.getText()));
    this.documents.onDidClose(({ document }) => {
      set(document.uri, undefined);
      paths.delete(document.uri);
    });
    this.documents.listen(this.connection);
  }

  private serveSummaries(): void {
    this.serveAtOnce<HoverParams>('hover', (view, params, timing) => {
      const markdown = this.capabilities.textDocument?.hover?.contentFormat?.includes('markdown') ?? true;
      return this.hovers.hover(view, params, { ...timing, markdown, isFull: this.settings.fullHover });
    });
    this.serveAtOnce<CodeLensParams>('codeLens', (view, params, { deadline }) =>
      runTask(codeLenses(view, params, Math.min(deadline, performance.now() + LENS_MS))),
    );
    this.serveTask('codeLens/resolve', resolveLens);
  }

  /** Serves a request that cannot wait: from an older graph if its positions still hold, or else with null. */
  private serveAtOnce<Params extends { textDocument: TextDocumentIdentifier }>(
    feature: 'hover' | 'codeLens',
    handle: (view: EditorView, params: Params, timing: { deadline: number; isStale: boolean }) => Promise<unknown>,
  ): void {
    this.serve<Params>(`textDocument/${feature}`, async (params, signal) => {
      const isFarOff = !this.overlay.latest() && (this.project.progress?.total ?? 0) > MAX_FILES_TO_WAIT_FOR;
      if (!this.settings[feature] || isFarOff) return null;
      const deadline = performance.now() + URGENT_MS;
      const current = await within(FRESHNESS_MS, this.overlay.current(signal));
      const graph = current ?? this.overlay.latest();
      if (!graph) return null;
      const view = new EditorView(graph, this.uris);
      const buffer = this.documents.get(params.textDocument.uri);
      if (!current && buffer && view.file(buffer)?.facts.readText() !== buffer.getText()) return null;
      return handle(view, params, { deadline, isStale: !current });
    });
  }

  private serveNavigation(): void {
    const hasTree = () => this.capabilities.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport;
    this.serveEarly('textDocument/references', findReferences);
    this.serveTask('textDocument/implementation', findImplementation);
    this.serveTask('callHierarchy/incomingCalls', incomingCalls);
    this.serveTask('workspace/symbol', workspaceSymbols);
    this.serveEarly('textDocument/definition', findDefinition);
    this.serveView('textDocument/prepareCallHierarchy', prepareCalls);
    this.serveView('callHierarchy/outgoingCalls', outgoingCalls);
    this.serveView('textDocument/prepareTypeHierarchy', prepareTypes);
    this.serveView('typeHierarchy/supertypes', supertypes);
    this.serveView('typeHierarchy/subtypes', subtypes);
    this.serveView<DocumentSymbolParams>('textDocument/documentSymbol', (view, params) =>
      (hasTree() ? symbolTree : symbolList)(view, params),
    );
  }

  private serveRenames(): void {
    const { project, uris } = this;
    const warn = (message: string) =>
      sendQuietly(this.connection, 'window/showMessage', { type: MessageType.Warning, message });
    this.serveView('textDocument/prepareRename', prepareRename);
    this.serveView<RenameParams>('textDocument/rename', (view, params, signal) =>
      renameAt({ project, signal }, view, params, warn),
    );
    // Editors hold the main server's actions until these arrive, so only a line with a finding waits for the graph.
    this.serve<CodeActionParams>('textDocument/codeAction', async (params, signal) => {
      const renames = renamesAt(this.diagnostics.findings, uris.pathOf(params.textDocument.uri), params);
      if (renames.length === 0) return [];
      return quickFixes({ project, signal }, new EditorView(await this.overlay.current(signal), uris), renames);
    });
  }

  private serveRequests(): void {
    const { project, overlay, uris } = this;
    for (const name of Object.keys(REQUESTS)) {
      this.serve(PREFIX + name, (params, signal) =>
        answer(contextOf(project, overlay, signal), name, requestParams(uris, name, params)),
      );
    }
    this.serveView<ListParams>(LIST_REQUEST, async (view, params, signal) => {
      // The list of the current change agrees with the diagnostics.
      const base =
        params.of === 'diff' && !('base' in params) ? { base: await this.base.find(this.settings.base) } : {};
      return list(view, { ...params, ...base }, (name, given) =>
        answer(contextAt(project, view.graph, signal), name, requestParams(uris, name, given)),
      );
    });
    this.serve(ROOT_REQUEST, async () => ({ root: uris.uriOf('') }));
  }

  /** Need not wait for a first index. */
  private serveEarly<Params>(method: string, task: (view: EditorView, params: Params) => Task<unknown>): void {
    this.serve<Params>(method, (params, signal) =>
      this.overlay.ask((graph) => runTask(task(new EditorView(graph, this.uris), params), signal), signal),
    );
  }

  private serveTask<Params>(method: string, task: (view: EditorView, params: Params) => Task<unknown>): void {
    this.serveView<Params>(method, (view, params, signal) => runTask(task(view, params), signal));
  }

  /** Serves a request from a graph that has every change made before it. */
  private serveView<Params>(
    method: string,
    handle: (view: EditorView, params: Params, signal: AbortSignal) => unknown,
  ) {
    this.serve<Params>(method, async (params, signal) => {
      const { workspace, textDocument } = this.capabilities;
      const offered = (method === 'workspace/symbol' ? workspace?.symbol : textDocument?.documentSymbol)?.symbolKind;
      return handle(new EditorView(await this.overlay.current(signal), this.uris, offered?.valueSet), params, signal);
    });
  }

  private serve<Params>(method: string, handle: (params: Params, signal: AbortSignal) => Promise<unknown>): void {
    this.connection.onRequest(method, async (params: Params, token: CancellationToken) => {
      const request = new AbortController();
      const abort = () => request.abort();
      onCancel(token, abort);
      this.closing.signal.addEventListener('abort', abort);
      try {
        return (await urgently(() => handle(params, request.signal))) ?? null;
      } catch (error) {
        if (request.signal.aborted) throw new ResponseError(LSPErrorCodes.RequestCancelled, 'cancelled');
        if (error instanceof UserError) throw new ResponseError(LSPErrorCodes.RequestFailed, error.message, error.data);
        throw new ResponseError(ErrorCodes.InternalError, `${method} failed: ${messageOf(error)}`);
      } finally {
        this.closing.signal.removeEventListener('abort', abort);
      }
    });
  }
}
