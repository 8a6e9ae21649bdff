// Imports, and the lists of names that say what a module offers.
import type { ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag, Space, type EdgeKind } from '../../../server/model/kinds.ts';
import { Op, PyField, PyFlag } from './terms.ts';
import { MODULE } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { bindLocal } from './assignments.ts';
import type { Context } from './context.ts';

const pathOf = ({ tree }: Context, node: Node): string => tree.text(node).replace(/[\s\\]/g, '');

function moduleAt(x: Context, node: Node, kind: EdgeKind): ExprId {
  const module = x.b.add({ op: 'module', specifier: pathOf(x, node) });
  x.b.site(node, module, kind, EdgeFlag.Implicit | x.importFlags);
  return module;
}

function declareImport(x: Context, name: Node, type: ExprId, origin: { module: string; name: string }): ExprId {
  const text = x.tree.text(name);
  const home = x.frame.foreign.get(text) ?? x.frame;
  const decl = x.b.declare({ kind: 'import', parent: home.decl.index, node: name, nameNode: name, type });
  const variable = home.variable(text);
  variable.decl ??= decl;
  if (variable.isParameter) bindLocal(x, text, type);
  x.imports.set(text, origin);
  return x.b.declaration(decl.index);
}

export function importStatement(x: Context, node: Node): void {
  const { tree, b } = x;
  for (const each of tree.fields(node, 'name')) {
    const alias = tree.field(each, 'alias');
    const dotted = alias ? tree.first(each) : each;
    const path = pathOf(x, dotted);
    const module = moduleAt(x, dotted, 'imports');
    if (alias) {
      const renamed = declareImport(x, alias, module, { module: path, name: tree.text(alias) });
      b.site(alias, renamed, 'imports', EdgeFlag.NewName | x.importFlags);
    } else {
      const top = path.includes('.') ? b.operator(Op.TopPackage, [], path) : module;
      declareImport(x, tree.first(dotted), top, { module: path, name: tree.text(tree.first(dotted)) });
    }
  }
}

export function importFrom(x: Context, node: Node): void {
  const { tree, b } = x;
  const source = tree.field(node, 'module_name');
  const path = pathOf(x, source);
  const isBarrel = x.dialect === 'package' && x.frame === x.module && !x.importFlags;
  const kind = isBarrel ? 're-exports' : 'imports';
  const module = moduleAt(x, source, kind);
  if (tree.child(node, 'wildcard_import'))
    b.declare({ kind: 'wildcard', parent: MODULE, node, name: '*', type: module });
  for (const each of tree.fields(node, 'name')) {
    const alias = tree.field(each, 'alias');
    const original = alias ? tree.first(each) : each;
    const name = tree.text(original);
    const imported = b.operator(Op.Imported, [module], name);
    b.site(original, imported, kind, x.importFlags);
    const local = declareImport(x, alias || original, imported, { module: path, name });
    if (alias) b.site(alias, local, kind, x.importFlags | (tree.text(alias) === name ? 0 : EdgeFlag.NewName));
  }
}

/** Records the strings that a statement puts into `__all__` or `pytest_plugins`, and whether they are all there is. */
export function nameList(x: Context, target: Node, value: Node, isAssignment: boolean): void {
  const { tree, b } = x;
  const name = x.frame === x.module && tree.type(target) === 'identifier' ? tree.text(target) : '';
  const decl = name === '__all__' || name === 'pytest_plugins' ? x.module.variables.get(name)?.decl : undefined;
  if (!decl) return;
  if (isAssignment && decl.nameStart === tree.start(target)) decl.flags |= PyFlag.Listed;
  const pending = [value];
  const strings = [...PyField.strings.of(decl)];
  PyField.strings.set(decl, strings);
  for (const node of pending) {
    const content = x.stringContent(node);
    if (content) {
      const text = tree.text(content);
      strings.push(text);
      if (name !== '__all__') b.site(content, b.add({ op: 'module', specifier: text }), 'imports', EdgeFlag.Implicit);
      else b.site(content, x.member(b.declaration(MODULE, Space.Value), text), 're-exports').owner = MODULE;
    } else if (/^(list|tuple|expression_list|argument_list|binary_operator)$/.test(tree.type(node))) {
      for (const part of tree.children(node)) pending.push(part);
    } else decl.flags &= ~PyFlag.Listed;
  }
}
