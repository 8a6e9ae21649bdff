// The extension's entry point: ties commands, views and settings to the server.
import { commands, extensions, languages, window, workspace, type ExtensionContext } from 'vscode';
import { configuredPath } from './executable.ts';
import { SOURCE_FILES } from './languages.ts';
import { Results } from './results.ts';
import { Server } from './server.ts';
import { showStatus } from './status.ts';
import { ListingView } from './view.ts';

const MAX_DEPTH = 10;

let running: Server | undefined;

async function setDepth(): Promise<void> {
  const settings = workspace.getConfiguration('knockon');
  const depths = Array.from({ length: MAX_DEPTH }, (_, index) => String(index + 1));
  const depth = await window.showQuickPick(depths, { title: `Steps to follow (now ${settings.get('depth')})` });
  const isGlobal = settings.inspect('depth')?.workspaceValue === undefined;
  if (depth) await settings.update('depth', Number(depth), isGlobal);
}

export function activate({ subscriptions }: ExtensionContext): void {
  const server = (running = new Server());
  const results = new Results(server);
  /** The folder that the change and the flows are shown for: that of the last source file in sight. */
  let workspaceFolder: string | undefined;
  const change = new ListingView('knockon.change', (token) => server.list({ of: 'diff', workspaceFolder }, token));
  const flows = new ListingView('knockon.flows', (token) =>
    server.list({ of: 'flows', tree: true, workspaceFolder }, token),
  );
  const liveViews = [change, flows];
  const refreshLiveViews = () => liveViews.forEach((view) => view.refresh());

  function followEditor(): void {
    const document = window.activeTextEditor?.document;
    const isSource = document !== undefined && languages.match(SOURCE_FILES, document) > 0;
    void commands.executeCommand('setContext', 'knockon.isSourceFile', isSource);
    const folder = isSource ? workspace.getWorkspaceFolder(document.uri)?.uri.toString() : undefined;
    if (folder === undefined || folder === workspaceFolder) return;
    workspaceFolder = folder;
    refreshLiveViews();
  }

  // A commit changes what the current change is, and no source file.
  const commits = workspace.createFileSystemWatcher('**/.git/logs/HEAD');
  let path = configuredPath();
  function applySettings(): void {
    if (path === configuredPath()) return server.configure();
    path = configuredPath();
    void server.restart();
  }

  subscriptions.push(
    server.output,
    results,
    commits,
    ...liveViews,
    ...showStatus(server),
    commands.registerCommand('knockon.findConsumers', () => results.showAtCursor('usages')),
    commands.registerCommand('knockon.showBlastRadius', () => results.showAtCursor('radius')),
    commands.registerCommand('knockon.showPath', async () => {
      const to = await window.showInputBox({
        title: 'Path from the cursor to',
        placeHolder: 'A name, Container.member or a file',
      });
      if (to) await results.showAtCursor('path', { to });
    }),
    commands.registerCommand('knockon.findTests', () => results.showAtCursor('tests')),
    commands.registerCommand('knockon.showUsages', (params: object) => results.show({ ...params, of: 'usages' })),
    commands.registerCommand('knockon.setDepth', setDepth),
    commands.registerCommand('knockon.restart', () => server.restart()),
    commands.registerCommand('knockon.refresh', () => {
      refreshLiveViews();
      return results.refresh();
    }),
    server.onDidChange(() => {
      if ([...server.roots.values()].some(({ state }) => state === 'indexing')) return;
      change.refresh();
      // Flows are too many to draw again at each pause in typing.
      if (!window.activeTextEditor?.document.isDirty) flows.refresh();
    }),
    workspace.onDidSaveTextDocument(() => flows.refresh()),
    commits.onDidChange(refreshLiveViews),
    window.onDidChangeActiveTextEditor(followEditor),
    extensions.onDidChange(() => server.configure()),
    workspace.onDidGrantWorkspaceTrust(() => (server.isRunning ? applySettings() : server.restart())),
    workspace.onDidChangeWorkspaceFolders(() => {
      workspaceFolder = undefined;
      followEditor();
    }),
    workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration('knockon.depth')) void results.refresh();
      if (event.affectsConfiguration('knockon')) applySettings();
    }),
  );
  void server.restart();
  followEditor();
}

export const deactivate = (): Promise<void> | undefined => running?.stop();
