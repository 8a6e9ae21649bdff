// The top of a file: its annotations, its package and its imports.
import { EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { isCapitalised, JavaField, Meaning, PACKAGE, Published, publishedPackage, qualify } from '../java/terms.ts';
import { MODULE } from '../../facts/builder.ts';
import { ROOT, type Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { annotationsIn } from './modifiers.ts';
import { statement } from './statements.ts';

const segmentsIn = ({ tree }: Context, node: Node): Node[] => tree.children(tree.child(node, 'qualified_identifier'));

function importDirective(x: Context, node: Node): void {
  const { b, tree } = x;
  const segments = segmentsIn(x, node);
  if (segments.length === 0) return;
  const names = segments.map((segment) => x.text(segment));
  const isWildcard = tree.child(node, '*') !== 0;
  // By convention the package ends at the first capital.
  const capital = names.findIndex(isCapitalised);
  const first = capital >= 0 ? capital : names.length - Number(!isWildcard);
  let target = b.primitive(PACKAGE, names.slice(0, first).join('.'));
  for (let index = first; index < names.length; index++) {
    target = b.member(target, names[index]!, index === names.length - 1 && !isWildcard ? Space.Any : Meaning.Qualifier);
    x.site(segments[index]!, target, 'imports');
  }
  if (first > 0) {
    const specifier = `${names.slice(0, first).join('.')}.${names[first] ?? '*'}`;
    const range = { start: tree.start(segments[0]!), end: tree.end(segments[first - 1]!) };
    b.site(range, b.add({ op: 'module', specifier }), 'imports', EdgeFlag.Implicit);
  }
  const alias = tree.child(node, 'identifier');
  if (alias) x.site(alias, target, 'imports', EdgeFlag.NewName);
  const options = { node, space: Space.Any, type: target };
  if (isWildcard) x.declare({ ...options, kind: 'wildcard', name: '*' });
  else x.declare({ ...options, kind: 'import' }, alias || segments.at(-1));
}

function topLevel(x: Context, root: Node): void {
  const module = x.b.decls[MODULE]!;
  for (const node of x.tree.children(root)) {
    const type = x.tree.type(node);
    if (type === 'file_annotation') module.annotations = [...module.annotations, ...annotationsIn(x, node)];
    else if (type === 'package_header') {
      const segments = segmentsIn(x, node);
      x.b.inert.push(...segments.map((each) => x.rangeOf(each)));
      x.packageName = segments.map((each) => x.text(each)).join('.');
    } else if (type === 'import') importDirective(x, node);
    else if (type === 'ERROR') topLevel(x, node);
    else statement(x, node);
  }
}

export function sourceFile(x: Context): void {
  topLevel(x, ROOT);
  const module = x.b.decls[MODULE]!;
  JavaField.package.set(module, x.packageName);
  // To Java, the file is a class that has its functions and properties.
  const facade = module.annotations.find(({ name }) => name.endsWith('JvmName'))?.argument;
  module.published = [
    ...publishedPackage(x.packageName),
    facade ? Published.type(qualify(x.packageName, facade)) : Published.facade(x.packageName),
  ];
}
