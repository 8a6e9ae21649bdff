// Type annotations, as expressions that denote types.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, Space } from '../../../server/model/kinds.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { DeclField } from '../../../server/model/declaration.ts';
import { EMPTY_TEXT } from './terms.ts';
import { expression } from './expressions.ts';
import { callable } from './functions.ts';
import { typeMembers } from './members.ts';
import { importedModule } from './modules.ts';
import type { Context } from './context.ts';

export const typeArguments = (x: Context, node: Node): ExprId[] =>
  x.tree.children(x.tree.field(node, 'type_arguments')).map((each) => type(x, each));

export function typeParameter(x: Context, decl: Draft): Draft {
  decl.space = Space.Type;
  x.types.set(decl.name, { expr: x.b.declaration(decl.index, Space.Type) });
  return decl;
}

/** Call it inside `owner`. */
export function typeParameters(x: Context, owner: Draft, node: Node): void {
  const { tree } = x;
  const nodes = tree.children(tree.field(node, 'type_parameters')).filter((each) => tree.field(each, 'name'));
  if (nodes.length === 0) return;
  const decls = nodes.map((each) => typeParameter(x, x.declare('type-parameter', each, tree.field(each, 'name'))));
  owner.typeParams = decls.map(({ index }) => index);
  nodes.forEach((each, index) => {
    decls[index]!.type = type(x, tree.field(each, 'constraint'));
    DeclField.default.set(decls[index]!, type(x, tree.field(each, 'value')));
  });
}

/** `A`, `a.b.C` or `import('x').C`, whichever node types the grammar chose for them. */
export function qualifiedName(x: Context, node: Node, space: number): ExprId {
  const { tree, b } = x;
  const module = importedModule(x, node);
  if (module) return b.operator('require', [module]);
  const kind = space === Space.Type ? 'uses-type' : 'references';
  const first = tree.firstNamed(node);
  if (first) {
    const last = tree.children(node).at(-1)!;
    const expr = b.member(qualifiedName(x, first, Space.Namespace), tree.text(last), space);
    x.site(last, expr, kind);
    return expr;
  }
  const name = tree.text(node);
  if (name === 'bigint' || name === 'undefined') {
    if (tree === b.tree) b.inert.push(b.rangeOf(node));
    return b.primitive(name);
  }
  const local = x.types.get(name);
  const expr = local?.expr ?? b.name(name, x.scope, space);
  if (!local || local.isSymbol) x.site(node, expr, kind);
  return expr;
}

/** The string literals of a type such as `'a' | 'b'` name members of `owner`. */
function keySites(x: Context, owner: ExprId, node: Node): void {
  const { tree } = x;
  if (tree.type(node) === 'union_type') for (const part of tree.children(node)) keySites(x, owner, part);
  const literal = tree.type(node) === 'literal_type' ? tree.first(node) : 0;
  if (!x.isString(literal)) return;
  x.site(literal, x.b.member(owner, x.nameOf(literal)), 'accesses-property', EdgeFlag.Key);
}

function genericType(x: Context, node: Node, kind?: 'extends' | 'implements'): ExprId {
  const { tree } = x;
  const name = tree.type(node) === 'generic_type' ? tree.field(node, 'name') : node;
  const of = qualifiedName(x, name, Space.Type);
  const site = kind && x.finalSite(name);
  if (site) site.kind = kind;
  if (name === node) return of;
  const args = typeArguments(x, node);
  const written = tree.children(tree.field(node, 'type_arguments'));
  const first = x.b.exprs[args[0] ?? NO_EXPR]!;
  const isSelection = /^(Distributive|Strict)?(Pick|Omit)$/.test(tree.text(name));
  const isFilter = /^(Exclude|Extract)$/.test(tree.text(name)) && first.op === 'applied' && first.name === 'keyof';
  if (args.length === 2 && (isSelection || isFilter)) keySites(x, isFilter ? first.args[0]! : args[0]!, written[1]!);
  return x.b.operator('instantiate', [of, ...args]);
}

export function heritage(x: Context, clause: Node, kind: 'extends' | 'implements'): ExprId[] {
  return x.tree.children(clause).map((node) => genericType(x, node, kind));
}

/** The grammar nests `A | B | C` to the left. */
function operands(x: Context, node: Node): Node[] {
  const { tree } = x;
  const found: Node[] = [];
  let left = node;
  while (tree.type(left) === tree.type(node)) {
    const [first = 0, ...rest] = tree.children(left);
    found.push(...rest.toReversed());
    left = first;
  }
  return [left, ...found.toReversed()];
}

/** Declares the type parameters of a mapped or conditional type, in scope while `visit` runs. */
function withParameters(x: Context, node: Node, names: Node[], visit: (parameters: ExprId[]) => ExprId[]): ExprId[] {
  if (names.length === 0) return visit([]);
  const holder = x.anonymous('block', node);
  return x.inside(holder, () => {
    const distinct = new Map(names.map((name) => [x.tree.text(name), name]));
    const decls = [...distinct.values()].map((name) => typeParameter(x, x.declare('type-parameter', name, name)));
    holder.typeParams = decls.map(({ index }) => index);
    return visit(decls.map(({ name }) => x.types.get(name)!.expr));
  });
}

function inferredNames(x: Context, node: Node): Node[] {
  const { tree } = x;
  if (tree.type(node) === 'infer_type') return [tree.firstNamed(node)];
  const nested = tree.type(node) === 'conditional_type' ? tree.field(node, 'right') : 0;
  return tree.children(node).flatMap((child) => (child === nested ? [] : inferredNames(x, child)));
}

/** Operands: the checked type, the one it must extend, the `infer` parameters, and the two branches. */
function conditionalType(x: Context, node: Node, isNamed: boolean): ExprId {
  const { tree, b } = x;
  const checked = type(x, tree.field(node, 'left'));
  const right = tree.field(node, 'right');
  const middle = withParameters(x, node, inferredNames(x, right), (parts) => [
    type(x, right),
    b.add({ op: 'tuple', parts }),
    type(x, tree.field(node, 'consequence'), isNamed),
  ]);
  const args = [checked, ...middle, type(x, tree.field(node, 'alternative'), isNamed)];
  return b.add({ op: 'deferred', name: 'conditional', scope: x.parent, args });
}

/** Operands: the key parameter, its range, the value, a mark for `?` or `-?`, and the `as` type if there is one. */
function mappedType(x: Context, signature: Node, clause: Node): ExprId {
  const { tree, b } = x;
  const keys = type(x, tree.field(clause, 'type'));
  const value = tree.field(signature, 'type');
  const alias = tree.field(clause, 'alias');
  const mark = b.primitive('string', tree.type(tree.first(value)).replace(/^\+|:$/g, ''));
  const args = withParameters(x, signature, [tree.field(clause, 'name')], ([key]) => {
    b.decls.at(-1)!.type = keys;
    return [key!, keys, type(x, value), mark, ...(alias ? [type(x, alias)] : [])];
  });
  return b.add({ op: 'deferred', name: 'mapped', scope: x.parent, args });
}

function objectType(x: Context, node: Node, isNamed: boolean): ExprId {
  const signature = x.tree.firstNamed(node);
  const clause = x.tree.child(signature, 'mapped_type_clause');
  if (clause) return mappedType(x, signature, clause);
  const shape = x.anonymous('shape', node);
  x.inside(shape, () => typeMembers(x, node, isNamed ? 0 : DeclFlag.Local));
  return x.b.declaration(shape.index, Space.Type);
}

export const templateParts = (x: Context, node: Node, read: (part: Node) => ExprId): ExprId[] =>
  x.tree
    .children(node)
    .map((part) =>
      x.tree.firstNamed(part) ? read(part) : x.b.primitive('string', x.tree.text(part).replaceAll('\r', '')),
    );

function tuplePart(x: Context, node: Node): ExprId {
  const { tree, b } = x;
  const kind = tree.type(node);
  const isLabelled = kind === 'required_parameter' || kind === 'optional_parameter';
  if (isLabelled && tree === b.tree) b.inert.push(b.rangeOf(tree.firstNamed(node)));
  const of = type(x, isLabelled ? tree.field(node, 'type') : node);
  if (kind === 'rest_type' || (isLabelled && tree.child(node, 'rest_pattern'))) return b.add({ op: 'spread', of });
  return kind.startsWith('optional_') ? x.union([of, b.primitive('undefined')]) : of;
}

/** `x is T` is `is` applied to T and to the position of the parameter, or `this`. */
function predicate(x: Context, node: Node): ExprId {
  const { tree, b } = x;
  const name = tree.text(tree.field(node, 'name'));
  let signature = node;
  while (signature && !tree.field(signature, 'parameters')) signature = tree.parent(signature);
  const names = tree
    .children(tree.field(signature, 'parameters'))
    .map((each) => tree.text(tree.field(each, 'pattern')));
  const position = name === 'this' ? name : String(names.filter((each) => each !== 'this').indexOf(name));
  return b.applied('is', type(x, tree.field(node, 'type')), b.primitive('string', position));
}

function signatureType(x: Context, node: Node): ExprId {
  if (x.tree.type(node) === 'function_type') {
    const decl = x.anonymous('function', node);
    callable(x, node, decl);
    return x.b.declaration(decl.index);
  }
  const shape = x.anonymous('shape', node);
  x.inside(shape, () => callable(x, node, x.declare('method', node, 0, { name: 'new()', flags: DeclFlag.Local })));
  return x.b.declaration(shape.index, Space.Type);
}

/** The receiver is not passed into a nested type, as in `(each: this) => void`. There it is the enclosing type. */
function thisType(x: Context): ExprId {
  const { decls } = x.b;
  const captured = x.types.get('this');
  if (captured) return captured.expr;
  let owner = decls[x.parent];
  if (owner?.name !== '') return x.b.primitive('self');
  while (owner && owner.kind !== 'class' && owner.kind !== 'interface') owner = decls[owner.parentIndex];
  return owner ? x.b.declaration(owner.index, Space.Type) : NO_EXPR;
}

/** The parts of these types are evaluated later, with only their type arguments. So the receiver is made one. */
function withThis(x: Context, node: Node, isNamed: boolean): ExprId | undefined {
  const { b, tree } = x;
  const isInMember = b.decls[x.parent]!.name !== '' && b.decls[x.parent]!.kind !== 'type';
  if (!x.isAmbient || !isInMember || x.types.get('this') || !/\bthis\b(?!:|\s+is\b)/.test(tree.text(node)))
    return undefined;
  const alias = x.anonymous('type', node);
  x.inside(alias, () => {
    alias.typeParams = [typeParameter(x, x.declare('type-parameter', node, 0, { name: 'this' })).index];
    alias.type = type(x, node, isNamed);
  });
  return b.operator('instantiate', [b.declaration(alias.index, Space.Type), b.primitive('self')]);
}

/** `isNamed`: it is the body of a named type, so the members of its object types are symbols. */
export function type(x: Context, node: Node, isNamed = false): ExprId {
  const { tree, b } = x;
  const kind = tree.type(node);
  switch (kind) {
    case '':
      return NO_EXPR;
    case 'predefined_type':
      // A unique symbol goes by the name that it has as a key.
      return tree.text(node).startsWith('unique')
        ? b.primitive('symbol', `[${b.decls[x.parent]!.name}]`)
        : b.primitive(tree.text(node));
    case 'this_type':
    case 'this':
      return thisType(x);
    case 'literal_type':
      return /^(''|"")$/.test(tree.text(node)) ? b.primitive('string', EMPTY_TEXT) : expression(x, tree.first(node));
    case 'type_identifier':
    case 'nested_type_identifier':
    case 'member_expression':
    case 'generic_type':
    case 'call_expression':
      return genericType(x, node);
    case 'union_type':
    case 'intersection_type': {
      const parts = operands(x, node).map((each) => type(x, each, isNamed));
      return b.add({ op: kind === 'union_type' ? 'union' : 'intersection', parts });
    }
    case 'array_type':
      return x.standard('Array', type(x, tree.firstNamed(node), isNamed));
    case 'tuple_type':
      return b.add({ op: 'tuple', parts: tree.children(node).map((each) => tuplePart(x, each)) });
    case 'object_type':
      return withThis(x, node, isNamed) ?? objectType(x, node, isNamed);
    case 'function_type':
    case 'constructor_type':
      return withThis(x, node, isNamed) ?? signatureType(x, node);
    case 'type_query': {
      const value = tree.firstNamed(node);
      const module = importedModule(x, value);
      return module ? b.operator('require', [module]) : expression(x, value);
    }
    case 'index_type_query':
      return b.applied('keyof', type(x, tree.firstNamed(node)));
    case 'lookup_type': {
      const [object = 0, key = 0] = tree.children(node);
      const owner = type(x, object);
      keySites(x, owner, key);
      return b.applied('index', owner, type(x, key));
    }
    case 'conditional_type':
      return withThis(x, node, isNamed) ?? conditionalType(x, node, isNamed);
    case 'infer_type': {
      const [name = 0, constraint = 0] = tree.children(node);
      const local = x.types.get(tree.text(name))?.expr ?? NO_EXPR;
      const declared = b.exprs[local]!;
      if (constraint && declared.op === 'declaration') b.decls[declared.decl]!.type = type(x, constraint);
      return local;
    }
    case 'type_predicate':
      return predicate(x, node);
    case 'asserts':
      return tree.child(node, 'type_predicate') ? type(x, tree.firstNamed(node)) : b.primitive('void');
    case 'template_literal_type':
      return b.applied('template', ...templateParts(x, node, (part) => type(x, part)));
    default: {
      // Annotations, parentheses, `readonly`, and what is damaged.
      const inner = tree.children(node).map((each) => type(x, each, isNamed));
      return inner.length === 1 ? inner[0]! : NO_EXPR;
    }
  }
}

/** Whether a node is only a name, so that what it initializes is a second name for the same thing. */
export function isPlainName(x: Context, node: Node): boolean {
  const kind = x.tree.type(node);
  if (kind === 'member_expression')
    return isPlainName(x, x.tree.first(node)) || x.tree.text(node).startsWith('import(');
  return kind === 'identifier' || kind === 'type_identifier' || kind === 'nested_type_identifier';
}
