// What pyright binds each identifier to. Symbols are classes, functions, module variables and attributes.
// Every assignment to a variable or to `self.x` is one of its declarations, as it is for pyright.
import { listFiles } from '../corpus.mjs';
import { unpacked } from '../packages.mjs';
import { assembleTruth, definitionsOf, identifiers, placeOf } from './definitions.mjs';

const VERSION = '1.1.414';
const SCOPES = ['class_definition', 'function_definition', 'lambda', 'module'];
const PATTERNS = ['pattern_list', 'tuple_pattern', 'list_pattern'];

const fills = (node, field) => node.parent.childForFieldName(field)?.id === node.id;

function scopeOf(node) {
  let scope = node.parent;
  while (!SCOPES.includes(scope.type)) scope = scope.parent;
  return scope;
}

function isAssigned(node) {
  while (PATTERNS.includes(node.parent.type)) node = node.parent;
  return node.parent.type === 'assignment' && fills(node, 'left');
}

/** The scope that an identifier declares a symbol in, and its kind. */
function declarationAt(node) {
  const { parent } = node;
  if (parent.type.endsWith('_definition') && fills(node, 'name')) {
    const scope = scopeOf(parent);
    return [
      scope,
      parent.type === 'class_definition' ? 'type' : scope.type === 'class_definition' ? 'method' : 'function',
    ];
  }
  const scope = scopeOf(node);
  if (scope.type !== 'function_definition')
    return isAssigned(node) && [scope, scope.type === 'module' ? 'variable' : 'field'];
  const self = scope.childForFieldName('parameters').firstNamedChild?.text;
  const isOwn = parent.type === 'attribute' && fills(node, 'attribute') && parent.firstChild.text === self;
  return isOwn && isAssigned(parent) && scopeOf(scope).type === 'class_definition' && [scopeOf(scope), 'field'];
}

/** Relates namesake members of classes that share an ancestor which has the member. */
function relateOverrides(classes, definitions) {
  const basesOf = ({ file, scope }) =>
    (scope.childForFieldName('superclasses')?.namedChildren ?? []).flatMap((base) => {
      const plain = base.childForFieldName('value') ?? base;
      const places = definitions.get(placeOf(file, plain.childForFieldName('attribute') ?? plain)) ?? [];
      return places.flatMap((place) => classes.get(place) ?? []);
    });
  const families = new Map();
  for (const start of classes.values()) {
    const ancestors = new Set([start]);
    for (const each of ancestors) for (const base of basesOf(each)) ancestors.add(base);
    for (const [name, member] of start.members) {
      for (const top of [...ancestors].flatMap(({ members }) => members.get(name) ?? [])) {
        families.set(top, [...(families.get(top) ?? []), member]);
      }
    }
  }
  for (const family of families.values())
    for (const member of family) member.related.push(...family.map(({ id }) => id));
}

export default async function pyright(corpus, root) {
  const files = listFiles(root).filter((file) => file.endsWith('.py'));
  const names = identifiers(root, files, 'tree-sitter-python', ['identifier']);
  const definitions = await definitionsOf(names, root, {
    command: process.execPath,
    args: [`${unpacked(`npm:pyright@${VERSION}`)}/langserver.index.js`, '--stdio'],
    openAs: 'python',
  });

  const declared = new Map();
  const symbols = new Map();
  const classes = new Map();
  for (const { file, node, at } of names) {
    const [scope, kind] = declarationAt(node) || [];
    if (!scope) continue;
    const id = `${placeOf(file, scope)}:${scope.type}:${node.text}`;
    if (!symbols.has(id)) symbols.set(id, { id, name: node.text, kind, related: [] });
    declared.set(at, symbols.get(id));
    if (kind === 'type') classes.set(at, { file, scope: node.parent, members: new Map() });
    if (scope.type === 'class_definition') {
      classes.get(placeOf(file, scope.childForFieldName('name'))).members.set(node.text, symbols.get(id));
    }
  }
  relateOverrides(classes, definitions);

  const roleOf = (node) => {
    if (node.parent.type === 'aliased_import' && fills(node, 'alias')) return 'optional';
    return node.parent.type === 'keyword_argument' && fills(node, 'name') ? 'key' : undefined;
  };
  return assembleTruth(`pyright ${VERSION}`, names, definitions, declared, roleOf);
}
