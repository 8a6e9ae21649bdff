// Methods, properties, fields and the other members of a type; and local functions.
import { knownInTests } from '../../../server/frameworks/kit/known.ts';
import { unique } from '../../../server/model/collections.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, ParameterFlag, Space, type DeclKind } from '../../../server/model/kinds.ts';
import { CONSTRUCTOR, CsField, CsFlag, INDEXER, Published } from './terms.ts';
import { MODULE, type Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { construct } from './calls.ts';
import { expression, given } from './expressions.ts';
import { functionBody, initializerOf } from './statements.ts';
import { attributes, type, typeParameters } from './types.ts';
import type { Context } from './context.ts';

const MODIFIER_FLAGS: Record<string, number | undefined> = {
  public: DeclFlag.Exported,
  protected: DeclFlag.Exported,
  internal: DeclFlag.Exported,
  static: DeclFlag.Static,
  const: DeclFlag.Static,
  virtual: DeclFlag.Virtual,
  abstract: DeclFlag.Virtual | DeclFlag.Abstract,
  override: DeclFlag.Virtual | CsFlag.Override,
  partial: CsFlag.Partial,
};
const marksTest = knownInTests('csharp', 'cases');

/** Whether a member of an interface leaves its body, or those of its accessors, to the implementers. */
function isLeftOpen({ tree }: Context, node: Node): boolean {
  const bodies = [node, ...tree.children(tree.field(node, 'accessors'))].map(
    (each) => tree.field(each, 'body') || tree.field(each, 'value'),
  );
  return /^(method|property|indexer|event_field)_declaration$/.test(tree.type(node)) && !bodies.some(Boolean);
}

export function flagsOf(x: Context, node: Node): number {
  const words = x.modifiers(node);
  let flags = words.reduce((all, word) => all | (MODIFIER_FLAGS[word] ?? 0), 0);
  if (words.includes('protected') && !words.includes('internal')) flags |= DeclFlag.Protected;
  const { kind } = x.b.decls[x.parent]!;
  if (kind === 'interface' && !(flags & DeclFlag.Static) && isLeftOpen(x, node)) flags |= DeclFlag.Abstract;
  if (kind === 'interface') return flags | DeclFlag.Exported | DeclFlag.Virtual;
  if (kind === 'enum') return DeclFlag.Exported | DeclFlag.Static;
  return flags & DeclFlag.Exported || (kind !== 'class' && kind !== 'struct') ? flags : flags | CsFlag.Private;
}

/** Binds the names in the current scope. `expected` gives a lambda's parameters their types; with none written, it is their list. */
export function parameters(x: Context, list: Node, expected = NO_EXPR): ExprId[] {
  const { tree, b } = x;
  const isLambda = tree.type(list) === 'lambda_expression';
  const nodes = tree.childrenOfType(list, isLambda ? 'implicit_parameter' : 'parameter');
  // The grammar puts a `params` parameter in the list itself.
  if (!isLambda && tree.field(list, 'type')) nodes.push(list);
  return nodes.map((node, index) => {
    const [name, annotation] = [tree.field(node, 'name') || node, tree.field(node, 'type')];
    const modifiers = x.modifiers(node);
    const isRest = annotation && (node === list || modifiers.includes('params'));
    attributes(x, node);
    const declared = annotation ? type(x, annotation) : b.add({ op: 'parameter-of', of: expected, index });
    const fallback = tree.nextNamed(tree.child(node, '='));
    if (fallback) given(x, fallback, declared);
    x.bind(name, declared);
    let flags = annotation ? 0 : ParameterFlag.Contextual;
    if (fallback) flags |= ParameterFlag.Optional;
    if (isRest) flags |= ParameterFlag.Rest;
    if (modifiers.includes('this')) flags |= ParameterFlag.Receiver;
    return b.parameter(x.nameOf(name), isRest ? b.operator('item', [declared]) : declared, flags);
  });
}

/** `node` has the modifiers and attributes, and `extent` is what the symbol covers. */
export function declareMember(
  x: Context,
  kind: DeclKind,
  node: Node,
  extent: Node,
  nameNode: Node,
  body?: Node,
): Draft {
  const { tree, b } = x;
  const decl = b.declare({
    kind,
    parent: x.parent,
    node: extent,
    nameNode,
    name: x.nameOf(nameNode),
    body,
    flags: flagsOf(x, node),
  });
  const explicit = tree.firstNamed(tree.child(node, 'explicit_interface_specifier'));
  // The branches of a conditional directive may each declare it.
  decl.merges = !explicit && kind !== 'function';
  if (explicit) {
    decl.flags |= CsFlag.Explicit;
    CsField.interface.set(decl, type(x, explicit));
  }
  return decl;
}

function discriminatorOf(x: Context, node: Node, list: Node): string {
  const { tree } = x;
  const types = [...x.tree.childrenOfType(list, 'parameter'), list].flatMap((each) => {
    const text = tree.text(tree.field(each, 'type'));
    return text && (x.modifiers(each).some((word) => word === 'ref' || word === 'out') ? `&${text}` : text);
  });
  const generic = tree.text(tree.child(node, 'type_parameter_list'));
  // Conversions may differ in their result alone.
  const result = tree.type(node) === 'conversion_operator_declaration' ? tree.text(tree.field(node, 'type')) : '';
  return `${generic}(${types.filter(Boolean).join(',')})${result}`.replaceAll(/\s/g, '');
}

function accessors(x: Context, node: Node, declared: ExprId): void {
  const { tree } = x;
  const value = tree.field(node, 'value');
  if (value) functionBody(x, value, declared);
  for (const each of tree.children(tree.field(node, 'accessors'))) {
    attributes(x, each);
    x.values.within(() => {
      const local = { expr: x.b.add({ op: 'same', of: declared }) };
      if (!tree.child(each, 'get')) x.values.set('value', local);
      functionBody(x, tree.field(each, 'body'), declared);
    });
  }
}

/** `receiver` is the first parameter of a member of an `extension` block. */
export function callable(x: Context, node: Node, kind: DeclKind, name?: string, receiver?: ExprId): Draft {
  const { tree, b } = x;
  const [nameNode, list] = [tree.field(node, 'name'), tree.field(node, 'parameters')];
  const body = tree.field(node, 'body') || tree.field(node, 'accessors') || tree.field(node, 'value');
  const decl = declareMember(x, kind, node, node, nameNode, body);
  if (name) decl.name = name;
  if (!body) decl.flags |= DeclFlag.Bodiless;
  decl.discriminator = discriminatorOf(x, node, list);
  x.inside(decl, () => {
    typeParameters(x, node, decl)();
    decl.annotations = attributes(x, node);
    if (kind === 'method' && decl.annotations.some((each) => marksTest(each.name))) decl.kind = 'test';
    decl.type = type(x, tree.field(node, 'returns') || tree.field(node, 'type'));
    decl.params = [...(receiver ? [receiver] : []), ...parameters(x, list)];
    const first = b.exprs[decl.params[0] ?? NO_EXPR]!;
    if (first.op === 'parameter' && first.flags & ParameterFlag.Receiver) {
      // It is static, yet a call on an instance fills its first parameter.
      decl.flags &= ~DeclFlag.Static;
      decl.published = [Published.extension(decl.name)];
    }
    const initializer = tree.child(node, 'constructor_initializer');
    const keyword = tree.child(initializer, 'this') || tree.child(initializer, 'base');
    if (keyword) decl.flags |= CsFlag.Chained;
    if (keyword)
      construct(x, keyword, tree.type(keyword) === 'this' ? x.self : x.base, tree.child(initializer, 'argument_list'));
    const isAsync = x.modifiers(node).includes('async');
    if (name === INDEXER) accessors(x, node, decl.type);
    else functionBody(x, body, isAsync ? b.operator('await', [decl.type]) : decl.type);
  });
  return decl;
}

function property(x: Context, node: Node): Draft {
  const { tree, b } = x;
  const decl = declareMember(
    x,
    'field',
    node,
    node,
    tree.field(node, 'name'),
    tree.field(node, 'accessors') || tree.field(node, 'value'),
  );
  decl.annotations = attributes(x, node);
  decl.type = type(x, tree.field(node, 'type'));
  x.inside(decl, () => {
    // Code from before the keyword may have a member of that name.
    if (tree.text(node).includes('field')) {
      const meanings = [b.name('field', x.scope, Space.Value), b.add({ op: 'same', of: decl.type })];
      if (!x.values.get('field')) x.values.set('field', { expr: b.operator('either', meanings), isSymbol: true });
    }
    accessors(x, node, decl.type);
  });
  return decl;
}

function fields(x: Context, node: Node): void {
  const { tree } = x;
  const declaration = tree.child(node, 'variable_declaration');
  const annotations = attributes(x, node);
  const declared = type(x, tree.field(declaration, 'type'));
  const declarators = x.tree.childrenOfType(declaration, 'variable_declarator');
  for (const each of declarators) {
    const value = initializerOf(x, each);
    const decl = declareMember(
      x,
      'field',
      node,
      declarators.length === 1 ? node : each,
      tree.field(each, 'name'),
      value,
    );
    Object.assign(decl, { annotations, type: declared });
    x.inside(decl, () => given(x, value, declared));
  }
}

function extensionBlock(x: Context, node: Node): void {
  const { tree, b } = x;
  const block = b.declare({ kind: 'block', parent: x.parent, node });
  x.inside(block, () => {
    typeParameters(x, node, block)();
    const subject = tree.child(node, 'receiver_parameter');
    const declared = type(x, tree.field(subject, 'type'));
    x.bind(tree.field(subject, 'name'), declared);
    const receiver = b.parameter('', declared, ParameterFlag.Receiver);
    for (const each of tree.children(tree.child(node, 'extension_body'))) {
      if (tree.type(each) === 'method_declaration') callable(x, each, 'method', undefined, receiver);
      else if (tree.type(each) !== 'property_declaration') member(x, each);
      else {
        const decl = property(x, each);
        decl.params = [receiver];
        decl.published = [Published.extension(decl.name)];
      }
    }
  });
}

/** Returns false if the node is no member. */
export function member(x: Context, node: Node): boolean {
  const { tree, b } = x;
  const implicit = (name: string) => void (callable(x, node, 'method', name).flags |= DeclFlag.Implicit);
  const operator = (name: string) => {
    const module = b.decls[MODULE]!;
    module.published = unique([...module.published, Published.operator(name)]);
    implicit(name);
  };
  switch (tree.type(node)) {
    case 'method_declaration':
      callable(x, node, 'method');
      break;
    case 'constructor_declaration':
      if (x.modifiers(node).includes('static')) implicit('static constructor');
      else callable(x, node, 'constructor', CONSTRUCTOR);
      // Its name is the type's, and changes with it.
      b.site(tree.field(node, 'name'), b.declaration(x.scope, Space.Type), 'uses-type');
      break;
    case 'destructor_declaration':
      implicit('destructor');
      break;
    case 'operator_declaration':
      operator(`operator${tree.text(tree.field(node, 'operator'))}`);
      break;
    case 'conversion_operator_declaration':
      operator(`${tree.child(node, 'implicit') ? 'implicit' : 'explicit'} operator`);
      break;
    case 'indexer_declaration':
      callable(x, node, 'method', INDEXER);
      break;
    case 'property_declaration':
    case 'event_declaration':
      property(x, node);
      break;
    case 'field_declaration':
    case 'event_field_declaration':
      fields(x, node);
      break;
    case 'enum_member_declaration':
      declareMember(x, 'enum-member', node, node, tree.field(node, 'name')).annotations = attributes(x, node);
      expression(x, tree.field(node, 'value'));
      break;
    case 'extension_declaration':
      extensionBlock(x, node);
      break;
    default:
      return false;
  }
  return true;
}
