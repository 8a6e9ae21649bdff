// Finds the server. The search is done here, since a system's own may look in the working directory.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { workspace } from 'vscode';
import type { Executable } from 'vscode-languageclient/node';

const IS_WINDOWS = process.platform === 'win32';

/** VS Code withholds an untrusted workspace's value: see `restrictedConfigurations` in package.json. */
export const configuredPath = (): string => workspace.getConfiguration('knockon').get<string>('path') || 'knockon';

function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

function candidates(name: string): string[] {
  if (/^~[/\\]/.test(name)) return [path.join(os.homedir(), name.slice(1))];
  if (path.isAbsolute(name)) return [name];
  if (path.basename(name) === name) {
    const directories = (process.env['PATH'] ?? '').split(path.delimiter).filter((each) => path.isAbsolute(each));
    return directories.map((directory) => path.join(directory, name));
  }
  const folder = workspace.isTrusted ? workspace.workspaceFolders?.[0] : undefined;
  return folder ? [path.join(folder.uri.fsPath, name)] : [];
}

/** The server that the extension holds, on the editor's own Node. */
const OWN_SERVER: Executable = {
  command: process.execPath,
  args: [path.join(__dirname, '../server/dist/knockon.js'), 'lsp', '--stdio'],
  options: { cwd: os.homedir(), env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } },
};

/** An installed command comes first, since two builds cannot share a daemon. */
export function findServer(): Executable | undefined {
  const file = candidates(configuredPath())
    .flatMap((each) => (IS_WINDOWS && !path.extname(each) ? [`${each}.exe`, `${each}.cmd`] : each))
    .find(isExecutable);
  if (!file) return configuredPath() === 'knockon' ? OWN_SERVER : undefined;
  // On Windows, npm installs a batch file, which only a shell can run.
  const shell = IS_WINDOWS && /\.(cmd|bat)$/i.test(file);
  // Away from the workspace, whose files could otherwise choose the `node` that runs it.
  return { command: shell ? `"${file}"` : file, args: ['lsp', '--stdio'], options: { shell, cwd: os.homedir() } };
}
