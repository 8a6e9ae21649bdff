// What the tags of a docblock declare.
import type { Annotation } from '../../../server/model/declaration.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag } from '../../../server/model/kinds.ts';
import { Meaning, MIXIN, PhpFlag } from './terms.ts';
import type { Draft, Range } from '../../facts/builder.ts';
import type { Context } from './context.ts';
import { DocReader } from './doc-types.ts';
import type { Tag } from './docblocks.ts';
import { nameExpr } from './names.ts';

const textOf = (x: Context, at: Range | undefined): string => (at ? x.tree.slice(at.start, at.end) : '');

/** The types that the tags of one name give, by variable; under '' if one names none. */
export function typesIn(x: Context, tags: readonly Tag[], name: string): Map<string, ExprId> {
  const types = new Map<string, ExprId>();
  for (const tag of tags) {
    if (tag.name !== name) continue;
    const reader = new DocReader(x, tag);
    reader.isDetached = name !== 'return' && x.b.decls[x.place.owner]!.kind !== 'field';
    const first = name !== 'return' && reader.sees(/^&?(\.\.\.)?\$/) ? reader.variable() : undefined;
    // After `@param $name` comes prose.
    const type = first && name === 'param' ? NO_EXPR : reader.type();
    const variable = name === 'return' ? '' : textOf(x, first ?? reader.variable());
    if (type && (tag.isExact || !types.has(variable))) types.set(variable, type);
  }
  return types;
}

/** Declares the templates of a class or a function in the current scope. */
export function templates(x: Context, tags: readonly Tag[], owner: Draft): void {
  const declared: [Draft, DocReader][] = [];
  for (const tag of tags) {
    if (!/^template(-co(ntra)?variant)?$/.test(tag.name)) continue;
    const reader = new DocReader(x, tag);
    const at = reader.word();
    if (!at || x.docTypes.getOwn(textOf(x, at)) !== undefined) continue;
    const options = { parent: owner.index, node: at, nameNode: at, space: Meaning.Type };
    const decl = x.b.declare({ kind: 'type-parameter', ...options });
    x.docTypes.set(decl.name, decl.index);
    declared.push([decl, reader]);
  }
  if (declared.length > 0) owner.typeParams = declared.map(([decl]) => decl.index);
  for (const [decl, reader] of declared) if (reader.takes('of ') || reader.takes('as ')) decl.type = reader.type();
}

/** Declares the `@phpstan-type` and `@phpstan-import-type` of a class in the current scope. */
export function aliases(x: Context, tags: readonly Tag[], owner: Draft): void {
  for (const tag of tags) {
    if (!tag.isExact || (tag.name !== 'type' && tag.name !== 'import-type')) continue;
    const reader = new DocReader(x, tag);
    let at = reader.word();
    if (!at) continue;
    reader.takes('=');
    const isImport = reader.takes('from ');
    const type = isImport ? x.b.member(reader.type(), textOf(x, at), Meaning.Type) : reader.type();
    if (isImport && reader.takes('as ')) at = reader.word() ?? at;
    const options = { parent: owner.index, node: at, nameNode: at, space: Meaning.Type, flags: DeclFlag.Local, type };
    const decl = x.b.declare({ kind: 'type', ...options });
    x.docTypes.set(decl.name, decl.index);
  }
}

/** The bases that `@extends`, `@implements` and `@use` give type arguments, by the expression of their bare name. */
export function appliedBases(x: Context, tags: readonly Tag[]): Map<ExprId, ExprId> {
  const bases = new Map<ExprId, ExprId>();
  for (const tag of tags) {
    if (!/^(template-)?(extends|implements|use)$/.test(tag.name)) continue;
    const id = new DocReader(x, tag).type();
    const expr = x.b.exprs[id]!;
    if (expr.op === 'apply') bases.set(expr.of, id);
  }
  return bases;
}

const VIRTUAL = DeclFlag.Exported | DeclFlag.Bodiless | PhpFlag.Documented;

function virtualMethod(x: Context, reader: DocReader, parent: number): void {
  const isStatic = reader.sees(/^static\s+(?!\w+\()/) && reader.takes('static');
  const type = reader.sees(/^(?!callable|Closure)\w+\(/) ? NO_EXPR : reader.type();
  const at = reader.word();
  if (!at || !reader.takes('(')) return;
  const flags = VIRTUAL | (isStatic ? DeclFlag.Static : 0);
  x.b.declare({ kind: 'method', parent, node: at, nameNode: at, flags, type }).params = reader.parameters();
}

/** `@method`, `@property` and `@mixin`. */
export function virtualMembers(x: Context, tags: readonly Tag[], { index: parent }: Draft): void {
  const { b } = x;
  const properties = new Map<string, Draft>();
  for (const tag of tags) {
    if (tag.name === 'method') virtualMethod(x, new DocReader(x, tag), parent);
    else if (tag.name === 'mixin')
      b.declare({ kind: 'wildcard', parent, node: tag, name: MIXIN, space: 0, type: new DocReader(x, tag).type() });
    else if (/^property(-read|-write)?$/.test(tag.name)) {
      const reader = new DocReader(x, tag);
      const type = reader.sees(/^\$(?!this\b)/) ? NO_EXPR : reader.type();
      const at = reader.variable();
      const earlier = properties.get(textOf(x, at));
      if (earlier && tag.isExact) earlier.type = type;
      if (!at || earlier) continue;
      const options = { parent, node: at, nameNode: at, space: Meaning.Property, flags: VIRTUAL, type };
      properties.set(textOf(x, at), b.declare({ kind: 'field', ...options }));
    }
  }
}

/** Doctrine's annotations, as in `@Route("/a", methods={"GET"})`. */
export function annotationsIn(x: Context, tags: readonly Tag[]): Annotation[] {
  const found: Annotation[] = [];
  for (const tag of tags) {
    const isImported = /^[A-Z]/.test(tag.name) && x.imports.has(tag.name.split('\\', 1)[0]!.toLowerCase());
    if (!isImported) continue;
    const at = { start: tag.start - tag.name.length, end: tag.start };
    new DocReader(x, tag).mention(at, nameExpr(x, tag.name, Meaning.Type, false));
    const text = textOf(x, tag).slice(0, 1000);
    const options = Array.from(
      text.matchAll(/\b(\w+) ?= ?("[^"]*"|\{[^}]*\})/g),
      ([, key, value]) => [key!, value!] as const,
    );
    const argument = /^\([\s*]*(?:path ?= ?)?"([^"]*)"/.exec(text)?.[1] ?? '';
    found.push({ name: tag.name.replaceAll('\\', '.'), argument, options });
  }
  return found;
}
