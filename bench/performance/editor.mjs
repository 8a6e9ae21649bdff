// Plays an editor against a language server.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { LspClient } from '../accuracy/lsp-client.mjs';
import { BIN } from './measure.mjs';

export const knockonServer = (env) => ({ command: process.execPath, args: [BIN, 'lsp', '--stdio'], env });

export async function startEditor(root, { command, args, env, options }) {
  const client = new LspClient(command, args, { cwd: root, env, stderr: 'ignore', timeout: 600_000 });
  const uri = (file) => pathToFileURL(path.join(root, file)).href;
  const at = ({ file, position }) => ({ textDocument: { uri: uri(file) }, position });
  await client.request('initialize', {
    processId: process.pid,
    rootUri: uri(''),
    workspaceFolders: [{ uri: uri(''), name: 'corpus' }],
    initializationOptions: options,
    capabilities: {
      textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true }, publishDiagnostics: {} },
    },
  });
  client.notify('initialized', {});
  return {
    client,
    uri,
    /** A first `references` does not wait for the index, and this does. */
    indexed: () => client.request('workspace/symbol', { query: 'main' }),
    hover: (place) => client.request('textDocument/hover', at(place)),
    impact: (place) => client.request('knockon/impact', { ...at(place), depth: 3 }),
    references: (place) =>
      client.request('textDocument/references', { ...at(place), context: { includeDeclaration: false } }),
    open(file, languageId) {
      const text = fs.readFileSync(path.join(root, file), 'utf8');
      client.notify('textDocument/didOpen', { textDocument: { uri: uri(file), languageId, version: 1, text } });
    },
  };
}

const FUNCTION = 12;

/** One symbol from each of up to `count` files, evenly spread. */
export async function sampleSymbols(editor, files, count, accept = () => true) {
  const flatten = (symbols) => symbols.flatMap((symbol) => [symbol, ...flatten(symbol.children ?? [])]);
  const stride = Math.max(1, Math.floor(files.length / count));
  const sample = [];
  for (let index = 0; index < files.length && sample.length < count; index += stride) {
    const file = files[index];
    const all = await editor.client.request('textDocument/documentSymbol', { textDocument: { uri: editor.uri(file) } });
    const symbols = flatten(all ?? []).filter((symbol) => /^\w+$/.test(symbol.name) && accept(symbol));
    const symbol = symbols[index % symbols.length];
    if (symbol) sample.push({ file, name: symbol.name, position: symbol.selectionRange.start });
  }
  return sample;
}

export const isFunction = ({ kind, range }) => kind === FUNCTION && range.end.line > range.start.line + 2;
