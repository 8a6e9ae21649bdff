// The installed .vsix in VS Code, against the real daemon. The tests share one window, and run in order.
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { eventually, startVsCode } from './code-server.ts';
import { editorRepo } from './project.ts';

// With no `knockon` on PATH, the extension starts on the server that it holds.
const repo = editorRepo({ command: 'installed-knockon' });
const trace = path.join(repo.scratch, 'workspace-executable-ran');
let code;

beforeAll(async () => {
  repo.write({ '.vscode/settings.json': JSON.stringify({ 'knockon.path': repo.path('chosen') }) });
  fs.writeFileSync(repo.path('chosen'), `#!/bin/sh\ntouch '${trace}'\nexec installed-knockon "$@"\n`, { mode: 0o755 });
  code = await startVsCode(repo);
});
afterEach(() => code?.page.keyboard.press('Escape'));
afterAll(() => code?.close());

const containing = (text) => expect.stringContaining(text);
const shows = (title, text) => eventually(async () => expect(await code.view(title)).toContainEqual(containing(text)));

/** Asks for a hover until it has all of the texts. */
const hover = (...texts) =>
  eventually(async () => {
    await code.page.keyboard.press('Escape');
    await code.command('Show or Focus Hover');
    const shown = code.page.locator('.monaco-editor .monaco-hover').filter({ visible: true });
    for (const text of texts) await shown.getByText(text).first().waitFor({ timeout: 3000 });
    return shown.innerText();
  });

it('indexes an untrusted workspace, but not with the executable that it names', async () => {
  await code.visit('src/user.ts', 1, 19);
  await code.page.locator('.statusbar-item [aria-label*="Source files indexed: 7"]').waitFor();
  await eventually(async () => expect(await code.texts('.statusbar-item')).toContain('Restricted Mode'));
  expect(fs.existsSync(trace)).toBe(false);
});

it('takes the workspace’s executable once it is trusted', async () => {
  await code.command('Manage Workspace Trust');
  await code.page
    .locator('.workspace-trust-editor')
    .getByRole('button', { name: /^Trust/ })
    .first()
    .click();
  await eventually(() => expect(fs.existsSync(trace)).toBe(true));
  await code.page.keyboard.press('Escape');
});

it('shows the summary in a hover, with that of the TypeScript server', async () => {
  await code.visit('src/user.ts', 1, 19);
  expect(await hover('sites in', 'interface User')).toMatch(/renamed, as Account/);
});

it('finds a consumer behind an alias, and goes to it', async () => {
  await code.visit('src/user.ts', 1, 19);
  await code.command('Find Consumers Including Aliases');
  await shows('Blast Radius', 'to: Account');
  // The view's message and its rows are drawn separately.
  await eventually(async () => {
    const [summary, first] = await code.view('Blast Radius');
    expect(summary).toMatch(/^Usages of User: \d consumers/);
    expect(first).toMatch(/^Under another name/);
  });
  await code.page.locator('.pane .monaco-list-row', { hasText: 'to: Account' }).click();
  await eventually(async () => expect(await code.texts('.statusbar-item')).toContain('Ln 4, Col 45 (7 selected)'));
});

it('shows the blast radius of a symbol or of the file, to the depth that is set', async () => {
  await code.visit('src/user.ts', 5, 18);
  await code.command('Show Blast Radius');
  await shows('Blast Radius', 'Depth 2');
  await code.command('Set Blast Radius Depth');
  await code.page.locator('.quick-input-list .monaco-list-row', { hasText: /^\s*1\s*$/ }).click();
  await shows('Blast Radius', 'More lies beyond depth 1');
  await code.visit('src/user.ts', 4, 1);
  await code.command('Show Blast Radius');
  await shows('Blast Radius', 'Blast radius of src/user.ts');
  await shows('Flows', '3 steps in 2 files');
});

it('shows the path from the cursor to a symbol', async () => {
  await code.visit('src/mail é.ts', 8, 18);
  await code.command('Show Path To');
  await code.page.getByPlaceholder('A name, Container.member').fill('greet');
  await code.page.keyboard.press('Enter');
  await shows('Blast Radius', 'main → send → greet');
});

it('has code lenses that list consumers', async () => {
  await code.visit('cart.go', 4, 6);
  await code.page.locator('.codelens-decoration a', { hasText: 'renamed' }).filter({ visible: true }).first().click();
  await shows('Blast Radius', 'Usages of Cart');
});

it('shows what an unsaved rename breaks in closed files, until it is told not to', async () => {
  await code.visit('src/user.ts', 5, 17);
  await code.page.keyboard.type('re');
  await code.command('Focus on Problems View');
  const listed = () => code.texts('.markers-panel .monaco-list-row');
  await eventually(async () => {
    const problems = await listed();
    expect(problems).toContainEqual(containing('user.test.ts'));
    expect(problems).toContainEqual(containing('greet was renamed to regreet'));
  });
  await shows('Current Change', '4 sites broken');
  await code.configure({ 'knockon.path': repo.path('chosen'), 'knockon.diagnostics': false });
  await eventually(async () => expect(await listed()).not.toContainEqual(containing('was renamed')));
  await code.visit('src/user.ts', 5, 17);
  await code.command('Revert File');
  await shows('Current Change', 'No symbol has changed');
  expect(fs.readFileSync(repo.path('src/user.ts'), 'utf8')).not.toContain('regreet');
});

it.each([
  ['alone in Go', 'pay.go', 3, 16, '3 results in 2 files'],
  ['beside the TypeScript server', 'src/twins.ts', 2, 23, '2 results in 1 file'],
])('lists each reference once, %s', async (_, file, line, column, totals) => {
  await eventually(async () => {
    await code.visit(file, line, column);
    await code.command('References: Find All References');
    await code.page.locator('.pane .message', { hasText: totals }).waitFor({ timeout: 5000 });
  });
  expect(await code.texts('.pane .message')).toContain(totals);
});

it('finishes a rename with the quick fix', async () => {
  await code.configure({ 'knockon.path': repo.path('chosen') });
  await code.visit('src/user.ts', 5, 17);
  await code.page.keyboard.type('re');
  await eventually(async () => {
    await code.page.keyboard.press('Escape');
    await code.page.keyboard.press('Control+.');
    await code.page.locator('.action-widget .focused', { hasText: 'Finish renaming' }).waitFor({ timeout: 5000 });
  });
  await code.page.keyboard.press('Enter');
  await eventually(async () => {
    await code.command('File: Save All');
    expect(fs.readFileSync(repo.path('src/mail é.ts'), 'utf8')).toContain('face + regreet(to)');
  });
});

it('says what to do about a missing server', async () => {
  await code.configure({ 'knockon.path': 'no-such-knockon' });
  await eventually(async () =>
    expect(await code.texts('.notification-list-item-message')).toContainEqual(containing('Correct knockon.path')),
  );
});
