// A scripted editor that talks to the real `knockon lsp`. Places are the markers of a fixture.
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { afterAll, vi } from 'vitest';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-jsonrpc/node';
import { parseFixture } from '../support/fixture.ts';
import { startKnockon, tempRepo } from '../support/process.ts';

const CAPABILITIES = {
  window: { workDoneProgress: true },
  workspace: { configuration: true, workspaceFolders: true, codeLens: { refreshSupport: true } },
  textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } },
};

const children = [];
afterAll(() => children.forEach((child) => child.kill()));

/** Retries an assertion about something that the server sends by itself. */
export const eventually = (assertion) => vi.waitFor(assertion, { timeout: 60_000, interval: 25 });

export const uriOf = (file) => pathToFileURL(file).href;

/** A temporary repository that also has the fixture's `files` and `markers`. */
export function fixtureRepo(fixture, options) {
  const parsed = parseFixture(fixture);
  return { ...tempRepo(parsed.files, options), ...parsed };
}

/** `root` is how the editor spells the repository. */
export async function startEditor(repo, { root = repo.root, folders = [root], args = [], initialize, cwd } = {}) {
  const child = startKnockon(repo, ['lsp', '--stdio', ...args], { cwd });
  children.push(child);
  child.stderr.pipe(process.stderr, { end: false });
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  const received = [];
  const uri = (file) => uriOf(path.resolve(root, file));
  let version = 0;

  const editor = {
    child,
    connection,
    uri,
    exited: once(child, 'exit').then(([code]) => code),
    /** The answer to `workspace/configuration`. */
    settings: {},
    request: (method, params = {}, ...token) => connection.sendRequest(method, params, ...token),
    notify: (method, params = {}) => connection.sendNotification(method, params),
    received: (method) => received.filter((message) => message.method === method).map(({ params }) => params),
    diagnostics: (file) =>
      editor.received('textDocument/publishDiagnostics').findLast((params) => params.uri === uri(file))?.diagnostics ??
      [],
    doc: (file) => ({ textDocument: { uri: uri(file) } }),
    /** The parameters for the first marker with a label. */
    at(label) {
      const marker = repo.markers.find((each) => each.label === label);
      return { ...editor.doc(marker.path), position: { line: marker.line - 1, character: marker.column - 1 } };
    },
    open: (file, text = fs.readFileSync(path.resolve(root, file), 'utf8')) =>
      editor.notify('textDocument/didOpen', {
        textDocument: { uri: uri(file), languageId: '', version: ++version, text },
      }),
    /** Replaces the whole text, or with `range` a part of it. */
    change: (file, text, range) =>
      editor.notify('textDocument/didChange', {
        textDocument: { uri: uri(file), version: ++version },
        contentChanges: [{ text, range }],
      }),
    close: (file) => editor.notify('textDocument/didClose', editor.doc(file)),
    /** `file:line:column`, 1-based like a marker. */
    place: ({ uri: each, range: { start } }) =>
      `${path.relative(root, fileURLToPath(each)).replaceAll(path.sep, '/')}:${start.line + 1}:${start.character + 1}`,
    places: async (method, params) => (await editor.request(method, params)).map(editor.place),
    references: (params, includeDeclaration = false) =>
      editor.places('textDocument/references', { ...params, context: { includeDeclaration } }),
    /** A hover may be null or partial on a busy machine, so this asks until it is whole. */
    hover: (params) =>
      eventually(async () => {
        const hover = await editor.request('textDocument/hover', params);
        if (!hover || /Still counting|not counted yet/.test(hover.contents.value)) throw new Error('no whole hover');
        return hover;
      }),
  };

  connection.onNotification((method, params) => void received.push({ method, params }));
  connection.onUnhandledProgress((params) => void received.push({ method: '$/progress', params }));
  connection.onRequest((method, params) => {
    received.push({ method, params });
    return method === 'workspace/configuration' ? [editor.settings] : null;
  });
  connection.listen();
  const { capabilities } = await editor.request('initialize', {
    processId: process.pid,
    rootUri: null,
    workspaceFolders: folders.map((folder) => ({ uri: uriOf(folder), name: path.basename(folder) })),
    capabilities: CAPABILITIES,
    ...initialize,
  });
  await editor.notify('initialized');
  return Object.assign(editor, { capabilities });
}

/** The places of the markers with any of the labels, in the order that references come in. */
export const marked = (repo, ...labels) =>
  repo.markers
    .filter(({ label }) => labels.includes(label))
    .toSorted((a, b) => (a.path === b.path ? a.offset - b.offset : a.path < b.path ? -1 : 1))
    .map(({ path: file, line, column }) => `${file}:${line}:${column}`);
