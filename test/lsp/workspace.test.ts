// Which root serves what, and how URIs are spelled.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { tempRepo } from '../support/process.ts';
import { eventually, fixtureRepo, marked, startEditor, uriOf } from './editor.ts';

const FIXTURE = `
  //- lib/café #1.ts
  export function «=brew»brew() {}
  //- app/main.ts
  import * as cafe from '../lib/café #1';
  cafe.«brew»brew();
`;
const args = ['--no-daemon'];
const repo = fixtureRepo(FIXTURE, { git: true });
const expectServed = async (editor) =>
  expect(await editor.references(editor.at('brew'), true)).toEqual(marked(repo, 'brew', '=brew'));

it('serves the whole repository from a folder inside it, in the spelling of a symbolic link', async () => {
  const root = path.join(path.dirname(repo.root), 'mes liens é');
  fs.symlinkSync(repo.root, root, 'junction');
  await expectServed(await startEditor(repo, { args, root, folders: [path.join(root, 'app')] }));
});

it('takes rootUri from a client that has no folders, and gives it a flat list of symbols', async () => {
  const editor = await startEditor(repo, {
    args,
    folders: [],
    initialize: { rootUri: uriOf(repo.root), capabilities: {} },
  });
  const symbols = await editor.request('textDocument/documentSymbol', editor.at('=brew'));
  expect(symbols.map(({ location }) => editor.place(location))).toEqual(marked(repo, '=brew'));
});

it("finds a document's repository when there is no folder at all", async () => {
  await expectServed(await startEditor(repo, { args, folders: [], cwd: tempRepo().root }));
});

it('answers with the URI that a document was opened by', async () => {
  const editor = await startEditor(repo, { args });
  const uri = editor.uri('lib/café #1.ts').replace('%C3%A9', '%c3%a9');
  const text = '\nexport function brew() {}';
  await editor.notify('textDocument/didOpen', { textDocument: { uri, languageId: 'typescript', version: 1, text } });
  expect(await editor.request('textDocument/definition', editor.at('brew'))).toMatchObject([
    { uri, range: { start: { line: 1 } } },
  ]);
});

it('gives a repository nested in a folder a root of its own', async () => {
  const outer = tempRepo({ 'a.ts': '' }, { git: true });
  fs.cpSync(repo.root, outer.path('vendor'), { recursive: true });
  await expectServed(await startEditor(repo, { args, root: outer.path('vendor'), folders: [outer.root] }));
});

describe('several folders', () => {
  const other = tempRepo({ 'tea.ts': 'export function brew() {}\nexport function steep() {}\n' });
  const folders = [{ uri: uriOf(other.root), name: 'other' }];
  const found = async (editor, query) => (await editor.request('workspace/symbol', { query })).map(({ name }) => name);

  it('are each served by their own root', async () => {
    const editor = await startEditor(repo, { args, folders: [repo.root, other.root] });
    await expectServed(editor);
    expect(await found(editor, 'brew')).toEqual(['brew', 'brew']);
    expect((await editor.request('knockon/usages', { target: 'steep' })).target.file).toBe('tea.ts');
    await expect(editor.request('knockon/usages', { target: 'brew' })).rejects.toThrow(/several workspace folders/);
    const chosen = await editor.request('knockon/usages', { target: 'brew', workspaceFolder: folders[0].uri });
    expect(chosen.target.file).toBe('tea.ts');
    expect(await editor.request('knockon/root', editor.doc(other.path('tea.ts')))).toEqual({ root: folders[0].uri });
  });

  it('come and go, and a new one gets the buffers that were already open', async () => {
    const editor = await startEditor(repo, { args });
    await editor.open(other.path('tea.ts'), 'export function pour() {}');
    expect(await found(editor, 'pour')).toEqual([]);
    await editor.notify('workspace/didChangeWorkspaceFolders', { event: { added: folders, removed: [] } });
    expect(await found(editor, 'pour')).toEqual(['pour']);
    await editor.notify('workspace/didChangeWorkspaceFolders', { event: { added: [], removed: folders } });
    expect(await found(editor, 'pour')).toEqual([]);
    await expect(editor.request('knockon/usages', editor.doc(other.path('tea.ts')))).rejects.toThrow(
      /no workspace folder/,
    );
  });
});

it('says why a folder cannot be served', async () => {
  const editor = await startEditor(repo, { args, folders: [repo.path('gone')] });
  await expect(editor.request('knockon/status')).rejects.toThrow(/no workspace folder/);
  await eventually(() => expect(editor.received('window/showMessage')[0].message).toMatch(/no such directory/));
});
