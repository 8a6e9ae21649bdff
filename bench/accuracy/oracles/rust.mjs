// What rust-analyzer binds each identifier to. Needs `rust-analyzer` and `rustc`, with the standard
// library's source, on the PATH. The corpus's crates see each other and no other dependency.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'smol-toml';
import { listFiles } from '../corpus.mjs';
import { assembleTruth, definitionsOf, identifiers } from './definitions.mjs';

const IDENTIFIERS = ['identifier', 'type_identifier', 'field_identifier', 'shorthand_field_identifier'];
const KINDS = {
  struct_item: 'type',
  enum_item: 'type',
  union_item: 'type',
  trait_item: 'type',
  type_item: 'type',
  associated_type: 'type',
  function_item: 'function',
  function_signature_item: 'function',
  const_item: 'variable',
  static_item: 'variable',
  enum_variant: 'field',
  field_declaration: 'field',
  macro_definition: 'macro',
};

const output = (command, ...args) => execFileSync(command, args, { encoding: 'utf8' }).trim();
const fills = (node, field) => node.parent.childForFieldName(field)?.id === node.id;

function project(root, files) {
  const packages = files
    .filter((file) => path.basename(file) === 'Cargo.toml')
    .map((file) => ({
      dir: path.join(root, path.dirname(file)),
      ...parse(fs.readFileSync(path.join(root, file), 'utf8')),
    }));
  const crates = packages.map(({ dir, package: { edition = '2015' }, features = {}, ...manifest }) => ({
    root_module: path.join(dir, 'src/lib.rs'),
    edition,
    cfg: ['test', 'unix', 'target_os="linux"', ...Object.keys(features).map((name) => `feature="${name}"`)],
    deps: packages.flatMap(({ package: { name } }, crate) =>
      manifest.dependencies?.[name] ? { crate, name: name.replaceAll('-', '_') } : [],
    ),
  }));
  const sysroot = output('rustc', '--print', 'sysroot');
  return { sysroot, sysroot_src: `${sysroot}/lib/rustlib/src/rust/library`, crates };
}

export default async function rustAnalyzer(corpus, root) {
  const files = listFiles(root);
  const sources = files.filter((file) => file.endsWith('.rs'));
  const names = identifiers(root, sources, 'tree-sitter-rust', IDENTIFIERS).filter(
    ({ node }) => node.text !== 'Self' && !node.closest(['macro_rule', 'lifetime']),
  );
  const definitions = await definitionsOf(names, root, {
    command: 'rust-analyzer',
    asks: (node) => (node.parent.type === 'function_item' && fills(node, 'name') ? 'declaration' : 'definition'),
    env: { ...process.env, CARGO_NET_OFFLINE: 'true' },
    options: { linkedProjects: [project(root, files)], checkOnSave: false, procMacro: { enable: false } },
    capabilities: { experimental: { serverStatusNotification: true } },
    ready: (client) =>
      new Promise((resolve) =>
        client.onNotification('experimental/serverStatus', ({ quiescent }) => quiescent && resolve()),
      ),
  });

  const declared = new Map();
  const implementers = new Map();
  for (const { node, at } of names) {
    const kind = fills(node, 'name') && KINDS[node.parent.type];
    // A declaration with no definition is in code that is not compiled.
    if (!kind || definitions.get(at).length === 0) continue;
    const isMethod = kind === 'function' && /^(impl|trait)_item$/.test(node.parent.parent.parent?.type);
    declared.set(at, { id: at, name: node.text, kind: isMethod ? 'method' : kind });
    // The answer for an item in a trait's `impl` is the trait's item.
    for (const place of definitions.get(at)) implementers.set(place, [...(implementers.get(place) ?? []), at]);
  }
  for (const [place, ids] of implementers) {
    if (declared.has(place)) for (const id of ids) declared.get(id).related = ids;
  }

  const roleOf = (node) => {
    if (node.parent.type === 'use_as_clause' && fills(node, 'alias')) return 'optional';
    return node.parent.type.endsWith('field_initializer') && node.parent.firstNamedChild.id === node.id
      ? 'key'
      : undefined;
  };
  return assembleTruth(output('rust-analyzer', '--version'), names, definitions, declared, roleOf);
}
