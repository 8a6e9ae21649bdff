// The status bar item, which tells what the index is doing.
import { StatusBarAlignment, window, type Disposable } from 'vscode';
import type { Server } from './server.ts';

const SHOW_VIEWS = 'workbench.view.extension.knockon';

function describe({ isRunning, roots }: Server) {
  const updates = [...roots.values()];
  if (!isRunning)
    return { text: '$(error) knockon', tooltip: 'Not running. Click to start', command: 'knockon.restart' };
  if (updates.some(({ state }) => state === 'failed')) {
    return { text: '$(warning) knockon', tooltip: 'Indexing failed. Click to try again', command: 'knockon.restart' };
  }
  if (updates.some(({ state }) => state === 'indexing')) {
    return { text: '$(sync~spin) knockon', tooltip: 'Indexing', command: SHOW_VIEWS };
  }
  if (updates.length === 0) return { text: 'knockon', tooltip: 'No folder is indexed', command: SHOW_VIEWS };
  const files = updates.reduce((sum, update) => sum + (update.files ?? 0), 0);
  return { text: '$(check) knockon', tooltip: `Source files indexed: ${files.toLocaleString()}`, command: SHOW_VIEWS };
}

export function showStatus(server: Server): Disposable[] {
  const item = window.createStatusBarItem('status', StatusBarAlignment.Left);
  item.name = 'knockon';
  item.show();
  return [item, server.onDidChange(() => Object.assign(item, describe(server)))];
}
