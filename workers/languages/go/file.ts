// The top level of a file: its header, imports, functions and variables.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclField } from '../../../server/model/declaration.ts';
import { GoField, GoFlag, GoKey, IMPORT, likelyPackageName, Operator } from './terms.ts';
import { DeclFlag, EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { MODULE, type Draft } from '../../facts/builder.ts';
import { ROOT, type Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { value } from './expressions.ts';
import { functionBody, signature } from './functions.ts';
import { distribute, specsOf, statement } from './statements.ts';
import { isTest } from './testing.ts';
import { declareNamed, declareTypeParameter, markSecondName, type, typeParameters } from './types.ts';

/** Methods that the standard library calls through its own interfaces or by reflection. */
const CALLED_IMPLICITLY = new Set([
  ...'String GoString Format Error Unwrap Is As Len Less Swap Push Pop Read Write Seek Close RoundTrip Scan'.split(' '),
  ...['JSON', 'Text', 'Binary', 'XML', 'YAML'].flatMap((format) => [`Marshal${format}`, `Unmarshal${format}`]),
]);

/** From `//go:build`, or else from the older `// +build` lines, rewritten in the newer syntax. */
function buildConstraint(header: string): string {
  const modern = /^\/\/go:build[ \t]+(.*)/m.exec(header);
  if (modern) return modern[1]!.trim();
  const lines = Array.from(header.matchAll(/^\/\/ ?\+build[ \t]+(.*)/gm), (match) => match[1]!.trim());
  return lines.map((line) => `(${line.replace(/\s+/g, '||').replaceAll(',', '&&')})`).join('&&');
}

function header(x: Context): void {
  const { tree } = x;
  let clause = ROOT;
  while (clause < tree.size && tree.type(clause) !== 'package_clause') clause++;
  if (clause === tree.size) return;
  x.packageName = x.text(tree.firstNamed(clause));
  GoField.package.set(x.b.decls[MODULE]!, x.packageName);
  GoField.constraint.set(x.b.decls[MODULE]!, buildConstraint(tree.source.slice(0, tree.start(clause))).trim());
}

function importSpec(x: Context, node: Node): void {
  const { b, tree } = x;
  const path = tree.field(node, 'path');
  const specifier = x.text(path).slice(1, -1);
  if (specifier === '') return;
  const module = b.add({ op: 'module', specifier });
  const decl = b.declare({ kind: 'import', name: IMPORT, parent: MODULE, node, type: module });
  GoField.alias.set(decl, x.text(tree.field(node, 'name')));
  b.site({ start: tree.start(path) + 1, end: tree.end(path) - 1 }, module, 'imports', EdgeFlag.Implicit);
}

function markMisnamedImports({ b, qualifiers }: Context): void {
  for (const decl of b.decls) {
    const expr = b.exprs[decl.type]!;
    if (expr.op === 'module' && GoField.alias.of(decl) === '' && !qualifiers.has(likelyPackageName(expr.specifier)))
      decl.flags |= GoFlag.Misnamed;
  }
}

function receiver(x: Context, method: Draft, parameter: Node): void {
  const { b, tree } = x;
  const annotation = tree.field(parameter, 'type');
  let base = annotation;
  while (tree.type(base) === 'pointer_type' || tree.type(base) === 'parenthesized_type') base = tree.firstNamed(base);
  const names = tree.children(tree.field(base, 'type_arguments'));
  if (tree.type(base) === 'generic_type') base = tree.field(base, 'type');
  if (!base) return;

  method.qualifier = x.text(base);
  if (tree.type(annotation) === 'pointer_type') method.flags |= GoFlag.PointerReceiver;
  method.published = [
    GoKey.method(x.packageName, method.qualifier, method.name),
    GoKey.methods(x.packageName, method.qualifier),
  ];
  let owner = b.name(method.qualifier, MODULE, Space.Type);
  const parameters = names.map((name) => declareTypeParameter(x, name));
  if (parameters.length > 0) {
    method.typeParams = parameters.map(({ index }) => index);
    const args = parameters.map(({ index }) => b.declaration(index, Space.Type));
    owner = b.add({ op: 'apply', of: owner, args });
    parameters.forEach((each, index) => (each.type = b.operator(Operator.Constraint, [owner], `${index}`)));
  }
  DeclField.owner.set(method, owner);
  const receiverType = type(x, annotation);
  const name = tree.field(parameter, 'name');
  if (name) x.bind(name, receiverType, annotation);
}

function functionDeclaration(x: Context, node: Node): void {
  const { tree } = x;
  const receivers = tree.field(node, 'receiver');
  const body = tree.field(node, 'body');
  const kind = isTest(x, node) ? 'test' : receivers ? 'method' : 'function';
  const decl = declareNamed(x, kind, node, tree.field(node, 'name'), body);
  const { name } = decl;
  if (!body) decl.flags |= DeclFlag.Bodiless;
  if (receivers ? CALLED_IMPLICITLY.has(name) : name === 'init') decl.flags |= DeclFlag.Implicit;
  if (!receivers && name !== 'init' && name !== '_') decl.published = [GoKey.name(x.packageName, name)];
  x.inside(decl.index, () => {
    if (receivers) receiver(x, decl, tree.firstNamed(receivers));
    typeParameters(x, decl, node);
    functionBody(x, body, signature(x, decl, node));
  });
  x.flushConversions(decl.index, node);
}

/** In a group of constants, a line with no value repeats the line before it. Returns the types of the names. */
function variableSpec(x: Context, spec: Node, whole: Node, previous: readonly ExprId[]): ExprId[] {
  const { b, tree } = x;
  const kind = tree.type(spec) === 'const_spec' ? 'constant' : 'variable';
  const annotation = tree.field(spec, 'type');
  const list = tree.field(spec, 'value');
  const names = tree.fields(spec, 'name');
  const values = tree.children(list);
  const decls = names.map((name, index) => {
    // Only one of `a, b = x, y` can hold the values, so the others are just their names.
    const decl = declareNamed(x, kind, index === 0 ? whole : name, name, list);
    if (!annotation) decl.flags |= DeclFlag.Inferred;
    if (decl.name !== '_') decl.published = [GoKey.name(x.packageName, decl.name)];
    return decl;
  });
  if (decls.length === 0) return [];

  const declared = x.inside(decls[0]!.index, () => type(x, annotation));
  const given = values.map((node, index) => {
    const owner = decls[index] ?? decls[0]!;
    const first = b.sites.length;
    const id = x.inside(owner.index, () => value(x, node));
    if (index > 0) for (const site of b.sites.slice(first)) site.owner = owner.index;
    if (!annotation && owner.name !== '_') markSecondName(x, node);
    x.converts(id, declared);
    if (values.length === names.length) b.gives(node, id, declared);
    x.flushConversions(owner.index, spec);
    return id;
  });
  const types = list ? distribute(x, given, names.length) : previous;
  return decls.map((decl, index) => (decl.type = declared || (types[index] ?? NO_EXPR)));
}

function topLevel(x: Context, node: Node): void {
  const { tree } = x;
  switch (tree.type(node)) {
    case 'package_clause':
      return;
    case 'import_spec':
      return importSpec(x, node);
    case 'function_declaration':
    case 'method_declaration':
      return functionDeclaration(x, node);
    case 'const_declaration':
    case 'var_declaration': {
      let previous: ExprId[] = [];
      for (const [spec, whole] of specsOf(x, node)) {
        if (tree.type(spec) === 'ERROR') statement(x, spec);
        else previous = variableSpec(x, spec, whole, previous);
      }
      return;
    }
    case 'source_file':
    case 'import_declaration':
    case 'import_spec_list':
    case 'ERROR':
      for (const child of tree.children(node)) topLevel(x, child);
      return;
    default:
      statement(x, node);
      x.flushConversions(MODULE, node);
  }
}

export function sourceFile(x: Context): void {
  header(x);
  if (x.tree.hasError) x.b.decls[MODULE]!.flags |= GoFlag.Damaged;
  topLevel(x, ROOT);
  markMisnamedImports(x);
}
