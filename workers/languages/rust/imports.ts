// `use`, `extern crate` and `mod`.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { IMPORTED, isCapitalised, Published, RustFlag, Specifier } from './terms.ts';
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
function importModule(cx: Context, node: Node, expr: ExprId): void {
  const name = cx.tree.field(node, 'name') || node;
  if (!isCapitalised(cx.name(name))) cx.site(name, expr, 'imports', EdgeFlag.Implicit);
}

function readPrefix(cx: Context, node: Node, outer: Prefix): Prefix {
  if (!node) return outer;
  const expr = withSite(cx, readPath(cx, node, Space.Type, outer.expr), 'references');
  importModule(cx, node, expr);
  return { expr, name: headName(cx, node) };
}

function useName(cx: Context, node: Node, alias: Node, prefix: Prefix, flags: number): void {
  const { tree, b } = cx;
  const isSelf = tree.type(node) === 'self' && prefix.expr !== NO_EXPR;
  const original = isSelf ? prefix.name : headName(cx, node);
  const kind = flags & DeclFlag.Exported ? 're-exports' : 'imports';
  const type = isSelf ? prefix.expr : withSite(cx, readPath(cx, node, IMPORTED, prefix.expr), kind);
  const [qualifier, target] = [tree.field(node, 'path'), b.exprs[type]!];
  if (qualifier && target.op === 'member') importModule(cx, qualifier, target.of);

  const name = alias ? cx.name(alias) : original;
  const decl = cx.declare(node, alias || tree.field(node, 'name') || node, {
    kind: flags & DeclFlag.Exported ? 'export' : 'import',
    name,
    space: isSelf ? Space.Type : IMPORTED,
    flags,
    type,
  });
  if (name === original || name === '_') return;
  decl.published = [Published.alias(original)];
  cx.site(alias, b.declaration(decl.index, IMPORTED), kind, EdgeFlag.NewName);
}

function useTree(cx: Context, node: Node, prefix: Prefix, flags: number): void {
  const { tree } = cx;
  switch (tree.type(node)) {
    case 'scoped_use_list':
      return useTree(cx, tree.field(node, 'list'), readPrefix(cx, tree.field(node, 'path'), prefix), flags);
    case 'use_list':
      return tree.children(node).forEach((each) => useTree(cx, each, prefix, flags));
    case 'use_wildcard': {
      const type = readPrefix(cx, tree.firstNamed(node), prefix).expr;
      cx.declare(node, 0, { kind: 'wildcard', name: '*', space: IMPORTED, flags, type });
      return;
    }
    case 'use_as_clause':
      return useName(cx, tree.field(node, 'path'), tree.field(node, 'alias'), prefix, flags);
    default:
      if (node && tree.type(node) !== 'ERROR') useName(cx, node, 0, prefix, flags);
  }
}

export function useDeclaration(cx: Context, { node }: Item): void {
  const flags = cx.tree.child(node, 'visibility_modifier') ? DeclFlag.Exported : 0;
  useTree(cx, cx.tree.field(node, 'argument'), { expr: NO_EXPR, name: '' }, flags);
}

export function externCrate(cx: Context, item: Item): void {
  const { tree, b } = cx;
  const crate = tree.field(item.node, 'name');
  const name = cx.name(tree.field(item.node, 'alias') || crate);
  const type = b.add({ op: 'module', specifier: Specifier.Crate + cx.name(crate) });
  declareItem(cx, item, { kind: 'import', name, space: Space.Type, flags: RustFlag.ExternCrate, type });
  cx.site(crate, type, 'imports', EdgeFlag.Implicit);
}

/** The directories that the inline modules around the walk stand for. */
function inlineDirectory(cx: Context): string {
  let dir = '';
  for (let decl = cx.b.decls[cx.parent]; decl; decl = cx.b.decls[decl.parentIndex]) {
    if (decl.kind === 'namespace') dir = `${decl.detail || decl.name}/${dir}`;
  }
  return dir;
}

export function moduleItem(cx: Context, item: Item): void {
  const { tree, b } = cx;
  const body = tree.field(item.node, 'body');
  const location = attributeNamed(item, 'path')?.argument;
  const flags = attributeNamed(item, 'macro_use') ? RustFlag.MacroUse : 0;
  const decl = declareItem(cx, item, { kind: body ? 'namespace' : 'import', space: Space.Type, flags, body });
  if (body) {
    decl.detail = location ?? '';
    cx.inside(decl, () => statements(cx, body));
    return;
  }
  const dir = inlineDirectory(cx);
  const specifier = location ? `${Specifier.Located}${dir}\n${location}` : Specifier.Declared + dir + decl.name;
  decl.type = b.add({ op: 'module', specifier });
  decl.published = [location ? Published.located(baseOf(location)) : Published.module(decl.name)];
  cx.site(tree.field(item.node, 'name'), decl.type, 'imports', EdgeFlag.Implicit);
}
