// The top of a file: its package, its imports and a module descriptor.
import { words } from '../../../server/model/collections.ts';
import { DeclFlag, EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { isCapitalised, JavaField, Meaning, PACKAGE, publishedPackage } from './terms.ts';
import { MODULE } from '../../facts/builder.ts';
import { ROOT, type Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { readModifiers } from './modifiers.ts';
import { statement } from './statements.ts';
import { segmentsOf, typeName } from './types.ts';

const nameIn = (x: Context, node: Node): Node[] =>
  segmentsOf(x, x.tree.child(node, 'scoped_identifier') || x.tree.child(node, 'identifier'));

function packageDeclaration(x: Context, node: Node): void {
  const module = x.b.decls[MODULE]!;
  x.packageName = nameIn(x, node)
    .map((segment) => x.text(segment))
    .join('.');
  JavaField.package.set(module, x.packageName);
  module.published = publishedPackage(x.packageName);
  readModifiers(x, node, node);
}

const BASE_PACKAGES = words(`
  java.io java.lang.annotation java.lang.ref java.lang.reflect java.math java.net java.nio.charset java.nio.file java.time
  java.util java.util.concurrent java.util.concurrent.atomic java.util.function java.util.regex java.util.stream`);

/** A module is by convention named after its main package. What else it exports is not known here. */
function moduleImport({ b }: Context, node: Node, module: string): void {
  for (const name of module === 'java.base' || module === 'java.se' ? BASE_PACKAGES : [module]) {
    const [space, type] = [Meaning.Type | Meaning.Qualifier, b.primitive(PACKAGE, name)];
    b.declare({ kind: 'wildcard', parent: MODULE, node, name: '*', space, type });
  }
}

function importDeclaration(x: Context, node: Node): void {
  const { b, tree } = x;
  const segments = nameIn(x, node);
  if (segments.length === 0) return;
  const names = segments.map((segment) => x.text(segment));
  if (tree.added.has(tree.child(node, 'asterisk'))) return moduleImport(x, node, names.join('.'));
  const isStatic = tree.child(node, 'static') !== 0;
  const isWildcard = tree.child(node, 'asterisk') !== 0;
  if (names[0] === 'lombok') x.usesLombok = true;

  // By convention the package ends at the first capital, and it has at least one name. The form of the import may end it sooner.
  const latestType = names.length - Number(isStatic) - Number(!isWildcard);
  const capital = names.findIndex((name, index) => index > 0 && isCapitalised(name));
  const firstType = Math.max(0, capital < 0 ? latestType : Math.min(capital, latestType));
  let target = b.primitive(PACKAGE, names.slice(0, firstType).join('.'));
  for (let index = firstType; index < names.length; index++) {
    const isLast = index === names.length - 1 && !isWildcard;
    target = b.member(target, names[index]!, !isLast ? Meaning.Qualifier : isStatic ? Space.Any : Meaning.Type);
    b.site(segments[index]!, target, 'imports');
  }
  if (firstType > 0) {
    const specifier = [...names, '*'].slice(0, latestType + 1).join('.');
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
function moduleDeclaration(x: Context, node: Node): void {
  const { tree } = x;
  for (const directive of tree.children(tree.field(node, 'body'))) {
    if (!/^(uses|provides)_/.test(tree.type(directive))) continue;
    for (const name of tree.children(directive)) typeName(x, name, 'uses-type', Meaning.Type);
  }
}

export function sourceFile(x: Context, root: Node = ROOT): void {
  for (const node of x.tree.children(root)) {
    const type = x.tree.type(node);
    if (type === 'package_declaration') packageDeclaration(x, node);
    else if (type === 'import_declaration') importDeclaration(x, node);
    else if (type === 'module_declaration') moduleDeclaration(x, node);
    else if (type === 'ERROR') sourceFile(x, node);
    else statement(x, node);
  }
}
