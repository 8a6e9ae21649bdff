// What lua-language-server, which must be on the PATH, binds each identifier and each type in an annotation to.
// Symbols are globals, the locals of a file's top level, the fields of tables, and what `@class`, `@alias` and `@field`
// declare. Every assignment to a field is one of its declarations, as it is for the server.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import grammar from '@tree-sitter-grammars/tree-sitter-lua/bindings/node/index.js';
import { listFiles } from '../corpus.mjs';
import { assembleTruth, definitionsOf, identifiers, placeOf } from './definitions.mjs';

const SERVER = 'lua-language-server';
/** A local that only stands for a module or for a field is an import. */
const IMPORT = /^(require\b|pcall\(require\b|[\w.,\s]+$)/;
const DECLARING = /^--- ?@(class|alias|field) +(?:\(\w+\) +|(?:private|protected|public|package) +)?([A-Za-z_][\w.]*)/;
const TYPED =
  /^--- ?@(?:(?:param|field|cast|alias) +(?!(?:private|protected|public|package) )\S+|return|type|class +[\w.]+ *:) +([A-Za-z_][\w.]*)/;

const fills = (node, field) => node.parent.childForFieldName(field)?.id === node.id;
const isSelected = (node) => fills(node, node.parent.type === 'method_index_expression' ? 'method' : 'field');
const isMember = (node) => /^(dot|method)_index/.test(node.parent.type) && isSelected(node);
const isKey = (node) => node.parent.type === 'field' && fills(node, 'name') && node.nextSibling.type === '=';

/** The kind of symbol that an identifier declares, if it declares one. */
function kindAt(node) {
  if (node.tag) return { class: 'type', alias: 'type', field: 'field' }[node.tag];
  if (isKey(node)) return 'field';
  const target = isMember(node) ? node.parent : node;
  const { parent } = target;
  if (parent.type === 'function_declaration') {
    if (target !== node) return 'method';
    return parent.firstChild.type !== 'local' || parent.parent.type === 'chunk' ? 'function' : undefined;
  }
  if (parent.type !== 'variable_list') return undefined;
  if (target !== node) return 'field';
  const statement = parent.parent.type === 'assignment_statement' ? parent.parent.parent : parent.parent;
  if (statement.type === 'chunk') return 'global';
  const isTopLocal = statement.type === 'variable_declaration' && statement.parent.type === 'chunk';
  return isTopLocal && !IMPORT.test(parent.nextNamedSibling?.text ?? '') ? 'variable' : undefined;
}

/** The name that an annotation declares, and the first type that it names, as if they were identifiers. */
function namesInComment({ file, node: { text, startPosition } }) {
  return [DECLARING, TYPED].flatMap((pattern) => {
    const match = pattern.exec(text);
    if (!match) return [];
    const name = match.at(-1);
    const node = {
      text: name,
      tag: pattern === DECLARING ? match[1] : 'use',
      startPosition: { row: startPosition.row, column: startPosition.column + match[0].length - name.length },
    };
    return { file, node, at: placeOf(file, node) };
  });
}

async function ask(names, root) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'lua-oracle-'));
  const config = path.join(scratch, 'config.json');
  const settings = {
    'diagnostics.enable': false,
    'runtime.version': 'LuaJIT',
    'runtime.path': ['?.lua', '?/init.lua'],
    'workspace.checkThirdParty': false,
  };
  fs.writeFileSync(config, JSON.stringify(settings));
  const args = [`--configpath=${config}`, `--logpath=${scratch}/log`, `--metapath=${scratch}/meta`];
  try {
    return await definitionsOf(names, root, { command: SERVER, args });
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

/** Relates the namesake members of a class and of the classes that its annotation says it inherits from. */
function relateOverrides(names, declared) {
  const classes = new Map();
  const tables = new Map();
  let last;
  for (const { file, node, at, kind } of names) {
    if (node.tag === 'class') {
      if (!classes.has(node.text)) classes.set(node.text, { members: [] });
      last = { file, row: node.startPosition.row, type: classes.get(node.text) };
    } else if (node.tag === 'use' && last?.file === file && last.row === node.startPosition.row)
      last.type.base = node.text;
    else if (node.tag === 'field') last?.type.members.push(declared.get(at));
    else if (kind === 'variable' && last?.file === file && !last.isTaken) {
      tables.set(`${file} ${node.text}`, last.type);
      last.isTaken = true;
    } else if (kind === 'method') tables.get(`${file} ${node.parent.firstChild.text}`)?.members.push(declared.get(at));
  }
  for (const type of classes.values()) {
    const line = new Set([type]);
    for (const { base } of line) if (classes.has(base)) line.add(classes.get(base));
    const inherited = [...line].slice(1).flatMap(({ members }) => members);
    for (const member of type.members)
      member.related = inherited.filter(({ name }) => name === member.name).map(({ id }) => id);
  }
}

export default async function luaLanguageServer(corpus, root) {
  const files = listFiles(root).filter((file) => file.endsWith('.lua'));
  const all = identifiers(root, files, grammar, ['identifier', 'comment'])
    .flatMap((each) => (each.node.type === 'comment' ? namesInComment(each) : each))
    .map((each) => ({ ...each, kind: kindAt(each.node) }));
  // Most identifiers are locals of functions. Only one that is spelled like a symbol in its reach is asked about.
  const scopeOf = ({ file, kind }) =>
    kind === 'variable' ? file : kind === 'global' || kind === 'function' ? '' : '.';
  const spelled = new Set(all.flatMap((each) => (each.kind ? `${scopeOf(each)} ${each.node.text}` : [])));
  const names = all.filter(({ file, node }) =>
    (node.tag || isMember(node) || isKey(node) ? ['.', ''] : [file, '']).some((scope) =>
      spelled.has(`${scope} ${node.text}`),
    ),
  );
  const definitions = await ask(names, root);

  const byPlace = new Map(names.map((each) => [each.at, each]));
  // An answer also has the places that the value came from, which go by other names or are other variables.
  const namesakes = ({ at, node }) => {
    const found = (definitions.get(at) ?? []).filter((place) => byPlace.get(place)?.node.text === node.text);
    const isPlain = (each) => !each.tag && !isMember(each) && !isKey(each);
    const alike = found.filter((place) => isPlain(byPlace.get(place).node) === isPlain(node));
    return alike.some((place) => byPlace.get(place).kind) ? alike : found;
  };
  const leaders = new Map();
  const leaderOf = (at) => (leaders.has(at) ? leaderOf(leaders.get(at)) : at);
  const declaring = names.filter(({ kind }) => kind);
  for (const each of declaring) {
    for (const place of namesakes(each).filter((other) => byPlace.get(other).kind)) {
      const [own, other] = [leaderOf(each.at), leaderOf(place)];
      if (own !== other) leaders.set(own, other);
    }
  }
  const symbolOf = ({ file, at, node: { text: name }, kind }) => ({
    id: leaderOf(at),
    name,
    kind: kind === 'global' ? 'variable' : kind,
    // A class and the variable of its name may be one symbol.
    group: kind === 'type' || kind === 'variable' ? `${file} ${name}` : undefined,
  });
  const declared = new Map(declaring.map((each) => [each.at, symbolOf(each)]));
  relateOverrides(names, declared);
  // The use of a local that stands for a field is left unjudged: the server gives the local.
  const judged = names.map((each) => [each.at, namesakes(each)]);
  const isLocal = (places) => places.some((place) => !declared.has(place));
  const answers = new Map(judged.filter(([, places]) => !isLocal(places)));
  const version = execFileSync(SERVER, ['--version'], { encoding: 'utf8' }).trim();
  return assembleTruth(`${SERVER} ${version}`, names, answers, declared, () => undefined);
}
