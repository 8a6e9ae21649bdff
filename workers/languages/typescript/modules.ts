// ES imports and exports, and the forms that TypeScript adds to them.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, Space, type EdgeKind } from '../../../server/model/kinds.ts';
import { EXPORT_ASSIGNMENT, Loader, Published, REFERENCE, TsFlag } from './terms.ts';
import { MODULE, type Draft, type Range } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { exportValue } from './commonjs.ts';
import { classDeclaration } from './declarations.ts';
import { promoteKeys } from './keys.ts';
import { maskedImport } from './repairs.ts';
import { statement } from './statements.ts';
import { qualifiedName } from './types.ts';
import { namedValue } from './variables.ts';
import type { Placement, Context } from './context.ts';

export const PUBLIC = DeclFlag.Exported | TsFlag.Public;

/** The module that the text of a specifier names, with its site. */
export function moduleAt(x: Context, range: Range, kind: EdgeKind = 'imports', flags = 0, loader = ''): ExprId {
  const text = x.original.slice(range.start, range.end);
  const expr = x.b.add({ op: 'module', specifier: text.startsWith('.') ? text : loader + text });
  if (range.end > range.start) x.b.site(range, expr, kind, flags | EdgeFlag.Implicit);
  return expr;
}

/** The module of `import('x')`, if that is what the node is. */
export function importedModule(x: Context, node: Node, loader = ''): ExprId {
  const { tree } = x;
  if (!tree.first(node)) {
    const masked = maskedImport(tree, node);
    return masked ? moduleAt(x, masked) : NO_EXPR;
  }
  if (tree.type(node) !== 'call_expression' || tree.type(tree.first(node)) !== 'import') return NO_EXPR;
  const specifier = tree.firstNamed(tree.field(node, 'arguments'));
  return x.isString(specifier) ? moduleAt(x, x.nameRange(specifier), 'imports', 0, loader) : NO_EXPR;
}

/** Declares a name for something that is declared elsewhere. */
export function forward(x: Context, kind: 'import' | 'export', name: Node, type: ExprId, flags = 0): Draft {
  return x.declare(kind, name, name, { parent: x.scope, space: Space.Any, type, flags });
}

/** Like `forward`, where the name is the importer's or exporter's own choice. */
export function rename(x: Context, kind: 'import' | 'export', name: Node, type: ExprId, siteFlags = 0): Draft {
  const decl = forward(x, kind, name, type);
  if (decl.name !== 'default') {
    const expr = x.b.declaration(decl.index, Space.Any);
    x.site(name, expr, kind === 'import' ? 'imports' : 're-exports', siteFlags | EdgeFlag.NewName);
  }
  return decl;
}

/** `A` or `A as B`, of a module or else of the scope. */
function specifier(x: Context, kind: 'import' | 'export', node: Node, module: ExprId, outerFlags: number): void {
  const { tree, b } = x;
  const name = tree.field(node, 'name');
  const alias = tree.field(node, 'alias');
  if (!name) return;
  const flags = outerFlags | (tree.child(node, 'type') ? EdgeFlag.TypeOnly : 0);
  const text = x.nameOf(name);
  const expr = module ? b.member(module, text, Space.Any) : b.name(text, x.scope, Space.Any);
  const unspelled = text === 'default' && alias && x.nameOf(alias) !== 'default';
  if (!unspelled) x.site(name, expr, kind === 'import' ? 'imports' : 're-exports', flags);
  if (alias) rename(x, kind, alias, expr, flags);
  else forward(x, kind, name, expr);
}

/** Whether a statement says `type`, even where a repair blanked the word. */
const typeOnly = (x: Context, node: Node): number =>
  /^\w+\s+type\s*[\s{*](?!\s*from\s*['"])/.test(x.original.slice(x.tree.start(node), x.tree.start(node) + 40))
    ? EdgeFlag.TypeOnly
    : 0;

export function importStatement(x: Context, node: Node, at: Placement): void {
  const { tree, b } = x;
  x.isModule ||= x.scope === MODULE;
  const required = tree.child(node, 'import_require_clause');
  const clause = tree.child(node, 'import_clause');
  const named = tree.children(tree.child(clause, 'named_imports'));
  const areTypes =
    named.length > 0 && tree.children(clause).length === 1 && named.every((each) => tree.child(each, 'type'));
  const flags = areTypes ? EdgeFlag.TypeOnly : typeOnly(x, node);
  const module = moduleAt(
    x,
    x.nameRange(tree.field(required || node, 'source')),
    'imports',
    flags,
    required ? Loader.Require : '',
  );
  if (required)
    rename(x, 'import', tree.firstNamed(required), b.operator('require', [module]), flags).flags |= at.flags;
  for (const part of tree.children(clause)) {
    const kind = tree.type(part);
    if (kind === 'identifier') rename(x, 'import', part, b.member(module, 'default', Space.Any), flags);
    else if (kind === 'namespace_import')
      rename(x, 'import', tree.firstNamed(part), b.operator('require', [module]), flags);
  }
  for (const each of named) specifier(x, 'import', each, module, flags);
}

/** `import A = B.C`. */
export function importAlias(x: Context, node: Node, at: Placement): void {
  const [name = 0, value = 0] = x.tree.children(node);
  rename(x, 'import', name, qualifiedName(x, value, Space.Any)).flags |= at.flags;
}

function defaultExport(x: Context, node: Node, at: Placement): void {
  const { tree, b } = x;
  const keyword = tree.child(node, 'default');
  const declaration = tree.field(node, 'declaration');
  const value = x.unwrap(tree.field(node, 'value'));
  if (declaration) {
    statement(x, declaration, { ...at, flags: DeclFlag.Exported }, true);
    const name = tree.text(tree.field(declaration, 'name'));
    forward(x, 'export', keyword, b.name(name, x.scope, Space.Any));
  } else if (tree.type(value) === 'identifier') {
    const expr = b.name(tree.text(value), x.scope, Space.Any);
    x.site(value, expr, 're-exports');
    forward(x, 'export', keyword, expr);
  } else if (tree.type(value) === 'class') classDeclaration(x, value, at, keyword);
  else namedValue(x, at, 'constant', node, keyword, value);
}

export function exportStatement(x: Context, node: Node): void {
  const { tree } = x;
  x.isModule ||= x.scope === MODULE;
  const at = { start: tree.start(node), flags: PUBLIC, decorators: tree.fields(node, 'decorator') };
  if (tree.child(node, 'default')) return defaultExport(x, node, at);
  if (tree.child(node, '=')) return exportValue(x, node, tree.child(node, 'export'), tree.firstNamed(node));
  const declaration = tree.field(node, 'declaration');
  if (declaration) return statement(x, declaration, at, true);

  const flags = typeOnly(x, node);
  const source = tree.field(node, 'source');
  const module = source ? moduleAt(x, x.nameRange(source), 're-exports', flags) : NO_EXPR;
  const namespace = tree.child(node, 'namespace_export');
  if (namespace) rename(x, 'export', tree.firstNamed(namespace) || tree.child(namespace, 'default'), module, flags);
  else if (tree.child(node, '*')) wildcard(x, node, module);
  for (const each of tree.children(tree.child(node, 'export_clause'))) specifier(x, 'export', each, module, flags);
}

export function wildcard(x: Context, node: Node, module: ExprId): void {
  x.declare('wildcard', node, 0, { parent: x.scope, name: '*', space: Space.Any, type: module });
}

export function references(x: Context): void {
  for (const [, path] of x.original.matchAll(/^\/\/\/\s*<reference\s+path\s*=\s*["']([^"']+)/gm)) {
    const type = x.b.add({ op: 'module', specifier: path!.replace(/^(?!\.\.?\/)/, './') });
    x.declare('wildcard', { start: 0, end: 0 }, 0, { name: REFERENCE, space: Space.Macro, type });
  }
}

/** Once the file is read: marks what its export lists name, and publishes what other files find by name. */
export function publish(x: Context): void {
  x.passings.addSites();
  promoteKeys(x.b);
  const { decls, exprs } = x.b;
  const listed = new Set<string>();
  for (const { kind, type } of decls) {
    const expr = exprs[type]!;
    if (kind === 'export' && expr.op === 'name') listed.add(`${expr.scope} ${expr.name}`);
  }
  for (const decl of decls) {
    const parent = decls[decl.parentIndex];
    if (!parent || decl.name === '' || decl.flags & DeclFlag.Local) continue;
    if (parent.kind !== 'module' && parent.kind !== 'namespace') continue;
    if (listed.has(`${parent.index} ${decl.name}`)) decl.flags |= DeclFlag.Exported;
    const isExport = decl.kind === 'export' || decl.flags & TsFlag.Public;
    if (parent.flags & TsFlag.Global || (parent.index === MODULE && !x.isModule)) {
      decl.published = [Published.global(decl.name)];
    } else if (isExport && parent.flags & TsFlag.Hidden) {
      decl.published = [Published.augmentation(decl.name === EXPORT_ASSIGNMENT ? 'default' : decl.name)];
    } else if (isExport && parent.index === MODULE && decl.name !== 'default' && decl.name !== EXPORT_ASSIGNMENT) {
      decl.published = [Published.export(decl.name)];
    }
  }
}
