// Namespaces and imports. A file alone decides the full name of a class, so only the look-up is left for later.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import type { Site } from '../../../server/model/facts.ts';
import { EdgeFlag, type EdgeKind } from '../../../server/model/kinds.ts';
import { lastName, Meaning, PhpField, Published, qualify } from './terms.ts';
import { MODULE, type Range } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';

export const isName = (type: string): boolean =>
  type === 'name' || type === 'qualified_name' || type === 'relative_name' || type === 'relative_scope';

export const isRelative = (name: string): boolean => /^(self|static|parent)$/i.test(name);

const importKey = (name: string, meaning: number): string =>
  meaning === Meaning.Constant
    ? `=${name}`
    : meaning === Meaning.Function
      ? `(${name.toLowerCase()}`
      : name.toLowerCase();

/** Of a class, or of anything that is written with a backslash. */
export function fullName(x: Context, written: string): string {
  if (written[0] === '\\') return written.slice(1);
  const [first = ''] = written.split('\\', 1);
  if (first.toLowerCase() === 'namespace') return qualify(x.namespace, written.slice(first.length + 1));
  const imported = x.imports.get(first.toLowerCase());
  return imported ? imported.fullName + written.slice(first.length) : qualify(x.namespace, written);
}

/** What a name means here. A full name gets a backslash in front. */
export function nameExpr(x: Context, written: string, meaning: number, isNeeded = true): ExprId {
  const { b } = x;
  if (written.includes('\\')) return b.name(`\\${fullName(x, written)}`, MODULE, meaning);
  if (meaning & Meaning.AnyClass && isRelative(written)) {
    const { inClass } = x.place;
    if (!inClass) return NO_EXPR;
    if (written.toLowerCase() !== 'parent')
      return meaning === Meaning.Type ? inClass.self : b.declaration(inClass.decl.index, meaning);
    return inClass.parentName ? nameExpr(x, inClass.parentName, meaning) : NO_EXPR;
  }
  const imported = x.imports.get(importKey(written, meaning));
  if (!imported) return b.name(written, x.scope, meaning);
  imported.isNeeded ||= isNeeded;
  return b.name(imported.decl.name, imported.decl.index, meaning);
}

/** The last segment of a name. */
export function lastRange(x: Context, at: Node | Range): Range {
  const { start, end } = x.b.rangeOf(at);
  return { start: end - lastName(x.tree.slice(start, end)).length, end };
}

/** A class that the code names, with its site. */
export function className(x: Context, node: Node, kind: EdgeKind): ExprId {
  const written = x.text(node);
  const type = nameExpr(x, written, Meaning.Type);
  if (!isRelative(written)) x.b.site(lastRange(x, node), type, kind);
  return type;
}

/** An import of what does not exist fails only where it is used, and one may name a namespace. */
export function leaveNamespace(x: Context): void {
  for (const { sites, isNeeded } of x.imports.values())
    if (!isNeeded) for (const site of sites) site.flags |= EdgeFlag.Tentative;
}

export function enterNamespace(x: Context, name: string): void {
  leaveNamespace(x);
  x.imports = new Map();
  x.namespace = name;
  x.scope = MODULE;
  if (name === '') return;
  const scope = x.b.declare({ kind: 'block', parent: MODULE, node: { start: 0, end: 0 }, space: 0 });
  PhpField.namespace.set(scope, name);
  scope.published = [Published.namespace(name)];
  x.scope = scope.index;
}

function meaningOf({ tree }: Context, node: Node): number | undefined {
  const keyword = tree.text(tree.field(node, 'type')).toLowerCase();
  return keyword === 'function' ? Meaning.Function : keyword === 'const' ? Meaning.Constant : undefined;
}

export function useDeclaration(x: Context, node: Node): void {
  const { b, tree } = x;
  const group = tree.field(node, 'body');
  const prefix = group ? x.text(tree.child(node, 'namespace_name')) : '';
  const clauses = tree.childrenOfType(group || node, 'namespace_use_clause');
  const common = meaningOf(x, node) ?? (group ? undefined : meaningOf(x, clauses[0] ?? 0));
  for (const clause of clauses) {
    const [path, alias] = [tree.firstNamed(clause), tree.field(clause, 'alias')];
    const space = meaningOf(x, clause) ?? common ?? Meaning.AnyClass;
    const name = qualify(prefix, x.text(path)).replace(/^\\/, '');
    const type = b.name(`\\${name}`, MODULE, space);
    const last = lastRange(x, path);
    const decl = b.declare({ kind: 'import', parent: MODULE, node: clause, nameNode: alias || last, space, type });
    const sites: Site[] = [b.site(last, type, 'imports')];
    const flags = decl.name === lastName(name) ? 0 : EdgeFlag.NewName;
    if (alias) sites.push(b.site(alias, b.declaration(decl.index, space), 'imports', flags));
    x.imports.set(importKey(decl.name, space), { decl, fullName: name, sites, isNeeded: false });
  }
}
