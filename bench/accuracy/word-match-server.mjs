// The naive baseline, a language server that answers like `rg -w NAME` over the source files.
// References are all the matches; the definition is the first match in the same file.
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { createMessageConnection } from 'vscode-jsonrpc/node';
import { listFiles } from './corpus.mjs';

const matches = new Map(); // word -> locations
const wordAt = new Map(); // "uri:line:character" -> word

for (const file of listFiles('.').filter((name) => /\.(tsx?|go|c|cc|cpp|h|hpp)$/.test(name))) {
  const uri = pathToFileURL(file).href;
  fs.readFileSync(file, 'utf8')
    .split('\n')
    .forEach((text, line) => {
      for (const { 0: word, index: character } of text.matchAll(/#?[\w$]+/g)) {
        if (!matches.has(word)) matches.set(word, []);
        matches
          .get(word)
          .push({ uri, range: { start: { line, character }, end: { line, character: character + word.length } } });
        wordAt.set(`${uri}:${line}:${character}`, word);
      }
    });
}

const search = ({ textDocument, position }) =>
  matches.get(wordAt.get(`${textDocument.uri}:${position.line}:${position.character}`)) ?? [];

const handlers = {
  initialize: () => ({ capabilities: { referencesProvider: true, definitionProvider: true } }),
  'textDocument/references': search,
  'textDocument/definition': (params) => search(params).find(({ uri }) => uri === params.textDocument.uri),
};

const connection = createMessageConnection(process.stdin, process.stdout);
connection.onRequest((method, params) => handlers[method]?.(params) ?? null);
connection.onNotification('exit', () => process.exit(0));
connection.listen();
