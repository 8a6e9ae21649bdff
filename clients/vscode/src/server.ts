// The language client: starts the server, passes the settings on, and decides where it gives navigation.
import { setTimeout as sleep } from 'node:timers/promises';
import { commands, EventEmitter, languages, window, workspace, type CancellationToken } from 'vscode';
import { LanguageClient, State, type DynamicFeature } from 'vscode-languageclient/node';
import { LIST_REQUEST, type Listing, type ListName } from '../../../server/lsp/common/listing.ts';
import type { DidUpdateParams } from '../../../server/lsp/common/protocol.ts';
import { configuredPath, findServer } from './executable.ts';
import { navigatedFiles, SOURCE_FILES } from './languages.ts';

export interface Query {
  of: ListName;
  [parameter: string]: unknown;
}

const NAVIGATION = [
  'textDocument/references',
  'textDocument/definition',
  'textDocument/implementation',
  'textDocument/documentSymbol',
  'textDocument/prepareCallHierarchy',
  'textDocument/prepareTypeHierarchy',
  'textDocument/rename',
  'workspace/symbol',
];

/** The pauses before asking again for lenses that the server could not give at once. */
const LENS_RETRIES_MS = [100, 200, 400, 800, 1600];

function settings() {
  const { hover, fullHover, codeLens, diagnostics, base } = workspace.getConfiguration('knockon');
  return { hover, fullHover, codeLens, diagnostics, base };
}

export class Server {
  readonly output = window.createOutputChannel('knockon', { log: true });
  /** The last update of each root. */
  readonly roots = new Map<string, DidUpdateParams>();
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private client?: LanguageClient;
  private starting = Promise.resolve();

  get isRunning(): boolean {
    return this.client !== undefined && this.client.state !== State.Stopped;
  }

  restart(): Promise<void> {
    // The client itself shows why a start failed.
    this.starting = this.starting.then(() => this.start()).catch((error) => this.output.error(error));
    return this.starting;
  }

  async stop(): Promise<void> {
    const { client } = this;
    this.client = undefined;
    await client?.dispose().catch((error) => this.output.error(error));
  }

  async list(query: Query, token?: CancellationToken): Promise<Listing> {
    await this.starting;
    if (!this.client?.isRunning()) throw new Error('knockon is not running.');
    // An undefined token would be sent as a second parameter.
    return this.client.sendRequest<Listing>(LIST_REQUEST, query, ...(token ? [token] : []));
  }

  /** Applies every setting but the path. */
  configure(): void {
    if (!this.client?.isRunning()) return;
    void this.client.sendNotification('workspace/didChangeConfiguration', { settings: { knockon: settings() } });
    // The companion option would hold for every language, and a provider that answers nothing still hides
    // another's call hierarchy. So the server starts as a companion, and providers are added where they lack.
    const documentSelector = navigatedFiles();
    for (const method of NAVIGATION) {
      const feature = this.client.getFeature(method as never) as unknown as DynamicFeature<object>;
      feature.unregister(method);
      const registerOptions = { documentSelector, prepareProvider: true };
      if (documentSelector.length > 0) feature.register({ id: method, registerOptions });
    }
  }

  private async start(): Promise<void> {
    await this.stop();
    this.roots.clear();
    this.changed.fire();
    const executable = findServer();
    if (!executable) return void explainMissing();

    const client = (this.client = new LanguageClient('knockon', executable, {
      documentSelector: [...SOURCE_FILES, { scheme: 'file', pattern: '**/knockon.toml' }],
      initializationOptions: () => ({ ...settings(), companion: true }),
      outputChannel: this.output,
      middleware: {
        // Old lenses stay while VS Code waits. If it were told that there are none, the text would jump.
        async provideCodeLenses(document, token, next) {
          if (!settings().codeLens) return [];
          for (const pause of LENS_RETRIES_MS) {
            const lenses = await next(document, token);
            if (lenses || token.isCancellationRequested || !workspace.getWorkspaceFolder(document.uri)) return lenses;
            await sleep(pause);
          }
          return next(document, token);
        },
        // Workspace symbols have no document selector.
        async provideWorkspaceSymbols(query, token, next) {
          const selector = navigatedFiles();
          const isNavigated = (uri: unknown) => languages.match(selector, { uri, languageId: '' } as never) > 0;
          return (await next(query, token))?.filter(({ location }) => isNavigated(location.uri));
        },
      },
    }));
    client.onNotification('knockon/didUpdate', (update: DidUpdateParams) => {
      if (update.state === 'disconnected') this.roots.delete(update.root);
      else this.roots.set(update.root, update);
      this.changed.fire();
    });
    client.onDidChangeState(({ newState }) => {
      // The client also starts the server again by itself, after a crash.
      if (newState === State.Running) void client.start().then(() => this.configure());
      this.changed.fire();
    });
    await client.start();
  }
}

async function explainMissing(): Promise<void> {
  const choice = await window.showErrorMessage(
    `"${configuredPath()}" was not found. Correct knockon.path, or reset it to use the extension's own server.`,
    'Set Path',
    'Try Again',
  );
  if (choice === 'Set Path') await commands.executeCommand('workbench.action.openSettings', 'knockon.path');
  if (choice === 'Try Again') await commands.executeCommand('knockon.restart');
}
