// `use`, `extern crate` and `mod`.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { IMPORTED, isCapitalised, Published, RustField, RustFlag, Specifier } from './terms.ts';
import { baseOf } from '../../../server/model/paths.ts';
import type { Node } from '../../syntax/tree.ts';
import { attributeNamed, declareItem, type Item } from './attributes.ts';
import type { Context } from './context.ts';
import { headName, readPath, withSite } from './paths.ts';
import { statements } from './statements.ts';

/** What the entries of a `use` list continue. */
interface Prefix {
  expr: ExprId;
  name: string;
}

/** Links the file to the module that a `use` takes names from. A capital means an enum. */
function importModule(x: Context, node: Node, expr: ExprId): void {
  const name = x.tree.field(node, 'name') || node;
  if (!isCapitalised(x.name(name))) x.site(name, expr, 'imports', EdgeFlag.Implicit);
}

function readPrefix(x: Context, node: Node, outer: Prefix): Prefix {
  if (!node) return outer;
  const expr = withSite(x, readPath(x, node, Space.Type, outer.expr), 'references');
  importModule(x, node, expr);
  return { expr, name: headName(x, node) };
}

function useName(x: Context, node: Node, alias: Node, prefix: Prefix, flags: number): void {
  const { tree, b } = x;
  const isSelf = tree.type(node) === 'self' && prefix.expr !== NO_EXPR;
  const original = isSelf ? prefix.name : headName(x, node);
  const kind = flags & DeclFlag.Exported ? 're-exports' : 'imports';
  const type = isSelf ? prefix.expr : withSite(x, readPath(x, node, IMPORTED, prefix.expr), kind);
  const [qualifier, target] = [tree.field(node, 'path'), b.exprs[type]!];
  if (qualifier && target.op === 'member') importModule(x, qualifier, target.of);

  const name = alias ? x.name(alias) : original;
  const decl = x.declare(node, alias || tree.field(node, 'name') || node, {
    kind: flags & DeclFlag.Exported ? 'export' : 'import',
    name,
    space: isSelf ? Space.Type : IMPORTED,
    flags,
    type,
  });
  if (name === original || name === '_') return;
  decl.published = [Published.alias(original)];
  x.site(alias, b.declaration(decl.index, IMPORTED), kind, EdgeFlag.NewName);
}

function useTree(x: Context, node: Node, prefix: Prefix, flags: number): void {
  const { tree } = x;
  switch (tree.type(node)) {
    case 'scoped_use_list':
      return useTree(x, tree.field(node, 'list'), readPrefix(x, tree.field(node, 'path'), prefix), flags);
    case 'use_list':
      return tree.children(node).forEach((each) => useTree(x, each, prefix, flags));
    case 'use_wildcard': {
      const type = readPrefix(x, tree.firstNamed(node), prefix).expr;
      x.declare(node, 0, { kind: 'wildcard', name: '*', space: IMPORTED, flags, type });
      return;
    }
    case 'use_as_clause':
      return useName(x, tree.field(node, 'path'), tree.field(node, 'alias'), prefix, flags);
    default:
      if (node && tree.type(node) !== 'ERROR') useName(x, node, 0, prefix, flags);
  }
}

export function useDeclaration(x: Context, { node }: Item): void {
  const flags = x.tree.child(node, 'visibility_modifier') ? DeclFlag.Exported : 0;
  useTree(x, x.tree.field(node, 'argument'), { expr: NO_EXPR, name: '' }, flags);
}

export function externCrate(x: Context, item: Item): void {
  const { tree, b } = x;
  const crate = tree.field(item.node, 'name');
  const name = x.name(tree.field(item.node, 'alias') || crate);
  const type = b.add({ op: 'module', specifier: Specifier.Crate + x.name(crate) });
  declareItem(x, item, { kind: 'import', name, space: Space.Type, flags: RustFlag.ExternCrate, type });
  x.site(crate, type, 'imports', EdgeFlag.Implicit);
}

/** The directories that the inline modules around the walk stand for. */
function inlineDirectory(x: Context): string {
  let dir = '';
  for (let decl = x.b.decls[x.parent]; decl; decl = x.b.decls[decl.parentIndex]) {
    if (decl.kind === 'namespace') dir = `${RustField.path.of(decl) || decl.name}/${dir}`;
  }
  return dir;
}

export function moduleItem(x: Context, item: Item): void {
  const { tree, b } = x;
  const body = tree.field(item.node, 'body');
  const location = attributeNamed(item, 'path')?.argument;
  const flags = attributeNamed(item, 'macro_use') ? RustFlag.MacroUse : 0;
  const decl = declareItem(x, item, { kind: body ? 'namespace' : 'import', space: Space.Type, flags, body });
  if (body) {
    RustField.path.set(decl, location ?? '');
    x.inside(decl, () => statements(x, body));
    return;
  }
  const dir = inlineDirectory(x);
  const specifier = location ? `${Specifier.Located}${dir}\n${location}` : Specifier.Declared + dir + decl.name;
  decl.type = b.add({ op: 'module', specifier });
  decl.published = [location ? Published.located(baseOf(location)) : Published.module(decl.name)];
  x.site(tree.field(item.node, 'name'), decl.type, 'imports', EdgeFlag.Implicit);
}
