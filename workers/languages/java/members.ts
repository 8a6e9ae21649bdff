// Fields, methods, constructors and their parameters.
import { known } from '../../../server/frameworks/kit/known.ts';
import { words } from '../../../server/model/collections.ts';
import type { Annotation } from '../../../server/model/declaration.ts';
import type { ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, ParameterFlag } from '../../../server/model/kinds.ts';
import { ARRAY, CONSTRUCTORS, JavaField, JavaFlag, Meaning } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { invokesConstructor } from './calls.ts';
import type { Context } from './context.ts';
import { given } from './expressions.ts';
import { elementValue, hasAnnotation, memberFlags, readModifiers } from './modifiers.ts';
import { statement } from './statements.ts';
import { isFixture, isTest } from './testing.ts';
import { declaredTypeOf, typeArguments, typeOf, typeParameters, unannotated, withDimensions } from './types.ts';

interface Written {
  name: Node;
  /** An array, for `T...`. */
  type: ExprId;
  /** The type without qualifiers and type arguments. */
  spelling: string;
  annotations: Annotation[];
}

const REST = '...';

function spell(x: Context, type: Node): string {
  const { tree } = x;
  switch (tree.type(type)) {
    case 'generic_type':
      return spell(x, tree.firstNamed(type));
    case 'scoped_type_identifier':
    case 'annotated_type':
      return spell(x, tree.children(type).at(-1)!);
    case 'array_type':
      return spell(x, tree.field(type, 'element')) + spell(x, tree.field(type, 'dimensions'));
    case 'dimensions':
      return x.text(type).replace(/[^[\]]/g, '');
    default:
      return x.text(type);
  }
}

export function readParameter(x: Context, node: Node): Written {
  const { tree } = x;
  if (tree.type(node) === 'spread_parameter') {
    const [item = 0] = unannotated(x, node);
    const name = tree.field(tree.child(node, 'variable_declarator'), 'name');
    return { name, type: x.b.applied(ARRAY, typeOf(x, item)), spelling: spell(x, item) + REST, annotations: [] };
  }
  return {
    name: tree.field(node, 'name'),
    type: declaredTypeOf(x, node),
    spelling: spell(x, tree.field(node, 'type')) + spell(x, tree.field(node, 'dimensions')),
    annotations: readModifiers(x, node).annotations,
  };
}

/** `T...` takes either an array or its items, so its type is the union of the two, in that order. */
export function parameter(x: Context, name: string, type: ExprId, spelling = ''): ExprId {
  const array = x.b.exprs[type]!;
  if (!spelling.endsWith(REST) || array.op !== 'applied') return x.b.parameter(name, type);
  const either = x.b.add({ op: 'union', parts: [type, array.args[0]!] });
  return x.b.parameter(name, either, ParameterFlag.Rest);
}

export const discriminatorOf = (spellings: readonly string[]): string => `(${spellings.join(',')})`;

function parameters(x: Context, list: Node, decl: Draft): void {
  const written = x.tree
    .children(list)
    .filter((each) => /^(formal|spread)_parameter$/.test(x.tree.type(each)))
    .map((each) => readParameter(x, each));
  for (const { name, type } of written) x.declareLocal(name, type);
  decl.params = written.map(({ name, type, spelling }) => parameter(x, x.text(name), type, spelling));
  const spellings = written.map(({ spelling }) => spelling);
  JavaField.parameters.set(decl, spellings);
}

/** A compact constructor has the record's components as its parameters. */
function componentParameters(x: Context, components: readonly Draft[], decl: Draft): void {
  for (const { name, type } of components)
    x.locals.set(name, { value: x.b.add({ op: 'same', of: type }), declaredIn: x.place.inClass });
  decl.params = components.map((each) => parameter(x, each.name, each.type, JavaField.spelling.of(each)));
  JavaField.parameters.set(decl, components.map(JavaField.spelling.of));
}

export const PLATFORM_CALLBACKS = words(`
  toString equals hashCode clone finalize compareTo compare run call close iterator hasNext next accept
  apply test get`);

const INJECTED = { test: known('injections') };

/** Whether the platform or a container calls it, with no site in the repository. */
const isCallback = (decl: Draft): boolean =>
  hasAnnotation(decl, PLATFORM_CALLBACKS.has(decl.name) ? /^Override$/ : INJECTED);

export function method(x: Context, node: Node, components?: readonly Draft[]): Draft {
  const { b, tree } = x;
  const { owner, inClass } = x.place;
  const modifiers = readModifiers(x, node);
  const body = tree.field(node, 'body');
  const isConstructor = tree.type(node).endsWith('constructor_declaration');
  const decl = b.declare({
    kind: isConstructor ? 'constructor' : 'method',
    parent: owner,
    node,
    nameNode: tree.field(node, 'name'),
    body,
    space: isConstructor ? Meaning.Constructor : Meaning.Method,
    flags: memberFlags(x, modifiers),
  });
  decl.annotations = modifiers.annotations;
  if (!isConstructor && !(decl.flags & (DeclFlag.Static | JavaFlag.Private))) decl.flags |= DeclFlag.Virtual;
  const hasDefault = tree.field(node, 'value') !== 0;
  if (!body && !hasDefault && !tree.child(tree.child(node, 'modifiers'), 'native')) decl.flags |= DeclFlag.Bodiless;
  const isOfObject = /^(equals|hashCode|toString|clone)$/.test(decl.name);
  if (tree.type(node) === 'method_declaration' && decl.flags & DeclFlag.Bodiless && !isOfObject)
    decl.flags |= DeclFlag.Abstract;
  if (isFixture(decl) || isCallback(decl)) decl.flags |= DeclFlag.Implicit;

  x.within(
    () => {
      typeParameters(x, node, decl);
      decl.type = declaredTypeOf(x, node);
      if (components) componentParameters(x, components, decl);
      else parameters(x, tree.field(node, 'parameters'), decl);
      decl.discriminator = discriminatorOf(JavaField.parameters.of(decl));
      if (isTest(x, decl)) decl.kind = 'test';
      typeArguments(x, tree.child(node, 'throws'));
      if (hasDefault) elementValue(x, tree.field(node, 'value'));
      if (isConstructor && inClass?.superName && !tree.children(body).some((each) => invokesConstructor(x, each))) {
        const call = x.b.call(b.member(inClass.superclass, CONSTRUCTORS));
        x.implicitSite(decl.bodyStart, 'super', call, 'calls', decl.index);
      }
      x.place.returns = { expected: decl.type, values: [] };
      statement(x, body);
    },
    { owner: decl.index },
  );
  return decl;
}

export function field(x: Context, node: Node): Draft[] {
  const { b, tree } = x;
  const modifiers = readModifiers(x, node);
  const isConstant = tree.type(node) === 'constant_declaration';
  const type = typeOf(x, tree.field(node, 'type'));
  return tree.fields(node, 'declarator').map((each, index) => {
    const value = tree.field(each, 'value');
    const decl = b.declare({
      kind: 'field',
      parent: x.place.owner,
      node: { start: tree.start(index === 0 ? node : each), end: tree.end(each) },
      nameNode: tree.field(each, 'name'),
      body: value,
      space: Meaning.Variable,
      flags: memberFlags(x, modifiers) | (isConstant ? DeclFlag.Static : 0),
      type: withDimensions(x, type, tree.field(each, 'dimensions')),
    });
    decl.annotations = modifiers.annotations;
    if (value) x.within(() => given(x, value, decl.type), { owner: decl.index });
    return decl;
  });
}
