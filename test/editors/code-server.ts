// Runs VS Code, as code-server on the loopback interface, with the packaged extension, and drives it in Chromium.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { promisify } from 'node:util';
import { vi } from 'vitest';
import { CLIENTS, PATIENCE_MS, program } from './programs.ts';

const EXTENSION = path.join(CLIENTS, 'vscode');
const run = promisify(execFile);

/** Nothing that covers the editor, saves a buffer or uses the network. */
const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.editor.enablePreview': false,
  'chat.disableAIFeatures': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'editor.quickSuggestions': { other: 'off' },
  'editor.autoClosingBrackets': 'never',
  'editor.autoSurround': 'never',
  'editor.minimap.enabled': false,
  'typescript.disableAutomaticTypeAcquisition': true,
  'security.workspace.trust.startupPrompt': 'never',
  'security.workspace.trust.banner': 'never',
};

export const eventually = (assertion) => vi.waitFor(assertion, { timeout: PATIENCE_MS, interval: 200 });

function playwright() {
  if (!fs.existsSync(path.join(EXTENSION, 'node_modules'))) {
    throw new Error('clients/vscode has no node_modules. Run test/editors/install.sh, or `npm ci` there.');
  }
  return createRequire(path.join(EXTENSION, 'package.json'))('playwright-core');
}

/** Opens the repository's folder, which VS Code does not trust. */
export async function startVsCode(repo, { settings = {}, viewport = { width: 1400, height: 1000 } } = {}) {
  const [codeServer, executablePath, { chromium }] = [program('code-server'), program('chromium'), playwright()];
  const data = path.join(repo.scratch, 'code-server');
  fs.mkdirSync(path.join(data, 'User'), { recursive: true });
  fs.writeFileSync(path.join(data, 'User/settings.json'), JSON.stringify({ ...SETTINGS, ...settings }));

  // Its launcher takes `node` from PATH, and needs the one that came with it.
  const PATH = path.dirname(codeServer) + path.delimiter + repo.env.PATH;
  // VSCODE_CLI keeps it from replacing PATH with a login shell's.
  const env = { ...repo.env, PATH, VSCODE_CLI: '1', EXTENSIONS_GALLERY: '{}', VSCODE_IPC_HOOK_CLI: undefined };
  const directories = ['--user-data-dir', data, '--extensions-dir', path.join(data, 'extensions')];
  await run('npm', ['run', 'package'], { cwd: EXTENSION });
  await run(codeServer, [...directories, '--install-extension', path.join(CLIENTS, '../knockon.vsix')], { env });

  const options = '--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check --disable-proxy';
  const server = spawn(codeServer, [...directories, ...options.split(' ')], { env, detached: true });
  let browser;
  async function close() {
    await browser?.close();
    if (server.exitCode !== null) return;
    // The whole group, for the extension host and what it started.
    process.kill(-server.pid, 'SIGKILL');
    await once(server, 'exit');
  }

  try {
    let log = '';
    for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (log += text));
    const address = await eventually(() => {
      const [, found] = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(log) ?? [];
      if (!found) throw new Error(`code-server has not started:\n${log}`);
      return found;
    });
    browser = await chromium.launch({ executablePath });
    const page = await browser.newPage({ viewport });
    page.setDefaultTimeout(PATIENCE_MS);
    await page.goto(`${address}/?folder=${encodeURIComponent(repo.root)}`);
    await page.locator('.explorer-folders-view .monaco-list-row').first().waitFor();
    return { ...workbench(page), page, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** What a user does and sees. A step that the workbench may swallow while it is busy is tried again. */
function workbench(page) {
  const BRIEFLY = { timeout: 5000 };
  const texts = async (selector) =>
    (await page.locator(selector).filter({ visible: true }).allInnerTexts()).map((text) =>
      text.replaceAll(/\s+/g, ' ').trim(),
    );

  const pick = (typed, label) =>
    eventually(async () => {
      await page.keyboard.press('F1');
      await page.locator('.quick-input-box input').fill(typed, BRIEFLY);
      await page.locator('.quick-input-list .monaco-list-row', { hasText: label }).first().click(BRIEFLY);
    });

  const code = {
    texts,
    command: (title) => pick(`>${title}`, title),
    /** Opens a file, with the cursor at a 1-based place. */
    visit: (file, line, column) =>
      eventually(async () => {
        const name = path.basename(file);
        await pick(`${file}:${line}:${column}`, name);
        await page.locator('.tab.active', { hasText: name }).waitFor(BRIEFLY);
        await page.locator('[id="status.editor.selection"]', { hasText: `Ln ${line}, Col ${column}` }).waitFor(BRIEFLY);
      }),
    /** Replaces the workspace's settings. In the editor, so that no file watcher is needed. */
    async configure(settings) {
      await code.visit('.vscode/settings.json', 1, 1);
      await page.keyboard.press('Control+A');
      await page.keyboard.insertText(JSON.stringify(settings));
      await page.locator('.tab.active.dirty').waitFor();
      await page.keyboard.press('Control+S');
      await page.locator('.tab.active:not(.dirty)').waitFor();
    },
    /** The rows and the message of one of the extension's views, by its title. */
    view: (title) => texts(`.pane:has(.pane-header[aria-label^="${title}"]) :is(.message, .monaco-list-row)`),
  };
  return code;
}
