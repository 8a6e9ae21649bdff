// The top of a file: its package, its imports and a module descriptor.
import { DeclFlag, EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { isCapitalised, Meaning, PACKAGE, Published, qualify } from './terms.ts';
import { MODULE } from '../../facts/builder.ts';
import { ROOT, type Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { readModifiers } from './modifiers.ts';
import { statement } from './statements.ts';
import { segmentsOf, typeName } from './types.ts';

const nameIn = (c: Context, node: Node): Node[] =>
  segmentsOf(c, c.tree.child(node, 'scoped_identifier') || c.tree.child(node, 'identifier'));

function packageDeclaration(c: Context, node: Node): void {
  const module = c.b.decls[MODULE]!;
  const keys: string[] = [];
  let name = '';
  for (const segment of nameIn(c, node)) {
    const isUnusual = name === '' || isCapitalised(c.text(segment));
    name = qualify(name, c.text(segment));
    if (isUnusual) keys.push(Published.prefix(name));
  }
  module.detail = c.packageName = name;
  module.published = [Published.package(name), ...keys];
  readModifiers(c, node, node);
}

function importDeclaration(c: Context, node: Node): void {
  const { b, tree } = c;
  const segments = nameIn(c, node);
  if (segments.length === 0) return;
  const names = segments.map((segment) => c.text(segment));
  const isStatic = tree.child(node, 'static') !== 0;
  const isWildcard = tree.child(node, 'asterisk') !== 0;
  if (names[0] === 'lombok') c.usesLombok = true;

  // By convention the package ends at the first capital. The form of the import may end it sooner.
  const latestType = names.length - Number(isStatic) - Number(!isWildcard);
  const capital = names.findIndex(isCapitalised);
  const firstType = Math.max(0, capital < 0 ? latestType : Math.min(capital, latestType));
  let target = b.primitive(PACKAGE, names.slice(0, firstType).join('.'));
  for (let index = firstType; index < names.length; index++) {
    const isLast = index === names.length - 1 && !isWildcard;
    target = b.member(target, names[index]!, !isLast ? Meaning.Qualifier : isStatic ? Space.Any : Meaning.Type);
    b.site(segments[index]!, target, 'imports');
  }
  if (firstType > 0) {
    const specifier = `${names.slice(0, firstType).join('.')}.${names[firstType] ?? '*'}`;
    const range = { start: tree.start(segments[0]!), end: tree.end(segments[firstType - 1]!) };
    b.site(range, b.add({ op: 'module', specifier }), 'imports', EdgeFlag.Implicit);
  }
  b.declare({
    kind: isWildcard ? 'wildcard' : 'import',
    parent: MODULE,
    node,
    nameNode: isWildcard ? undefined : segments.at(-1),
    name: isWildcard ? '*' : names.at(-1),
    space: isStatic ? Space.Any : Meaning.Type | Meaning.Qualifier,
    flags: isStatic ? DeclFlag.Static : 0,
    type: target,
  });
}

/** Only `uses` and `provides` name types. */
function moduleDeclaration(c: Context, node: Node): void {
  const { tree } = c;
  for (const directive of tree.children(tree.field(node, 'body'))) {
    if (!/^(uses|provides)_/.test(tree.type(directive))) continue;
    for (const name of tree.children(directive)) typeName(c, name, 'uses-type', Meaning.Type);
  }
}

export function sourceFile(c: Context, root: Node = ROOT): void {
  for (const node of c.tree.children(root)) {
    const type = c.tree.type(node);
    if (type === 'package_declaration') packageDeclaration(c, node);
    else if (type === 'import_declaration') importDeclaration(c, node);
    else if (type === 'module_declaration') moduleDeclaration(c, node);
    else if (type === 'ERROR') sourceFile(c, node);
    else statement(c, node);
  }
}
