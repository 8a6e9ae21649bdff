// Makes an oracle of a language server, by asking it for the definition of every identifier.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { LspClient } from '../lsp-client.mjs';

const require = createRequire(import.meta.url);
const BATCH = 100;
/** The answer of a server that is still loading files. */
const CONTENT_MODIFIED = -32801;

export const placeOf = (file, { startPosition }) => `${file}:${startPosition.row}:${startPosition.column}`;

/** The identifiers of some files, as `{ file, node, at }`. The grammar only finds them; it binds nothing. */
export function identifiers(root, files, grammar, types) {
  const parser = new (require('node-tree-sitter'))().setLanguage(
    typeof grammar === 'string' ? require(grammar) : grammar,
  );
  return files.flatMap((file) => {
    const tree = parser.parse(fs.readFileSync(path.join(root, file), 'utf8'));
    return tree.rootNode.descendantsOfType(types).map((node) => ({ file, node, at: placeOf(file, node) }));
  });
}

/** Returns a map from each identifier's place to the places of its definitions. */
export async function definitionsOf(
  names,
  root,
  { command, args = [], options, capabilities = {}, env, ready, openAs, asks },
) {
  const uri = (file) => pathToFileURL(path.join(root, file)).href;
  const client = new LspClient(command, args, { cwd: root, env, timeout: 600_000, stderr: 'ignore' });
  const isReady = ready?.(client);
  const folders = [{ uri: uri(''), name: 'corpus' }];
  await client.request('initialize', {
    rootUri: uri(''),
    workspaceFolders: folders,
    capabilities,
    initializationOptions: options,
  });
  client.notify('initialized', {});
  client.notify('workspace/didChangeConfiguration', { settings: {} });
  for (const file of openAs ? new Set(names.map((name) => name.file)) : []) {
    const text = fs.readFileSync(path.join(root, file), 'utf8');
    client.notify('textDocument/didOpen', { textDocument: { uri: uri(file), languageId: openAs, version: 1, text } });
  }
  await isReady;

  // A module is given as an empty range at the top of its file, where a declaration may start too.
  const place = ({ uri: target, range: { start, end } }) =>
    end.line === start.line && end.character > start.character
      ? `${path.relative(root, fileURLToPath(target))}:${start.line}:${start.character}`
      : 'module';
  const found = new Map();
  const ask = async ({ file, node, at }) => {
    const position = { line: node.startPosition.row, character: node.startPosition.column };
    const request = () =>
      client
        .request(`textDocument/${asks?.(node) ?? 'definition'}`, { textDocument: { uri: uri(file) }, position })
        .catch((error) => (error.code === CONTENT_MODIFIED ? request() : Promise.reject(error)));
    const answer = await request();
    found.set(at, [answer ?? []].flat().map(place));
  };
  for (let index = 0; index < names.length; index += BATCH)
    await Promise.all(names.slice(index, index + BATCH).map(ask));
  await client.close();
  return found;
}

/**
 * Turns definitions into an oracle's output. `declared` maps a place to its `{ id, name, kind, related? }`, and
 * `roleOf(node)` gives `key` or `optional` where the syntax calls for one.
 */
export function assembleTruth(oracle, names, definitions, declared, roleOf) {
  const symbols = {};
  const bindings = [];
  for (const { id, ...symbol } of declared.values()) symbols[id] ??= symbol;
  for (const { file, node, at } of names) {
    const emit = (role, ids) => bindings.push([file, node.startPosition.row, node.startPosition.column, role, ids]);
    const places = definitions.get(at) ?? [];
    if (declared.has(at)) emit('declaration', [declared.get(at).id]);
    if (declared.has(at) || places.length === 0) continue;
    const targets = places.flatMap((place) => declared.get(place) ?? []);
    const special = roleOf(node);
    const groups = new Map();
    for (const { id, name, kind } of targets) {
      const isMember = kind === 'field' || kind === 'method';
      const plain = isMember ? 'member' : name === node.text ? 'name' : 'alias';
      const role = special === 'optional' || (special === 'key' && isMember) ? special : plain;
      groups.set(role, [...(groups.get(role) ?? []), id]);
    }
    if (targets.length === 0) emit('name', []);
    for (const [role, ids] of groups) emit(role, ids);
  }
  return { oracle, columns: 'utf-16', symbols, bindings };
}
