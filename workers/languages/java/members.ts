// Fields, methods, constructors and their parameters.
import type { Annotation } from '../../../server/model/declaration.ts';
import type { ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, ParameterFlag } from '../../../server/model/kinds.ts';
import { ARRAY, CONSTRUCTORS, JavaFlag, Meaning } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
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

function spell(c: Context, type: Node): string {
  const { tree } = c;
  switch (tree.type(type)) {
    case 'generic_type':
      return spell(c, tree.firstNamed(type));
    case 'scoped_type_identifier':
    case 'annotated_type':
      return spell(c, tree.children(type).at(-1)!);
    case 'array_type':
      return spell(c, tree.field(type, 'element')) + spell(c, tree.field(type, 'dimensions'));
    case 'dimensions':
      return c.text(type).replace(/[^[\]]/g, '');
    default:
      return c.text(type);
  }
}

export function readParameter(c: Context, node: Node): Written {
  const { tree } = c;
  if (tree.type(node) === 'spread_parameter') {
    const [item = 0] = unannotated(c, node);
    const name = tree.field(tree.child(node, 'variable_declarator'), 'name');
    return { name, type: c.b.applied(ARRAY, typeOf(c, item)), spelling: spell(c, item) + REST, annotations: [] };
  }
  return {
    name: tree.field(node, 'name'),
    type: declaredTypeOf(c, node),
    spelling: spell(c, tree.field(node, 'type')) + spell(c, tree.field(node, 'dimensions')),
    annotations: readModifiers(c, node).annotations,
  };
}

/** `T...` takes either an array or its items, so its type is the union of the two, in that order. */
export function parameter(c: Context, name: string, type: ExprId, spelling = ''): ExprId {
  const array = c.b.exprs[type]!;
  if (!spelling.endsWith(REST) || array.op !== 'applied') return c.b.add({ op: 'parameter', name, type, flags: 0 });
  const either = c.b.add({ op: 'union', parts: [type, array.args[0]!] });
  return c.b.add({ op: 'parameter', name, type: either, flags: ParameterFlag.Rest });
}

export const discriminatorOf = (spellings: readonly string[]): string => `(${spellings.join(',')})`;

function parameters(c: Context, list: Node, decl: Draft): void {
  const written = c.tree
    .children(list)
    .filter((each) => /^(formal|spread)_parameter$/.test(c.tree.type(each)))
    .map((each) => readParameter(c, each));
  for (const { name, type } of written) c.declareLocal(name, type);
  decl.params = written.map(({ name, type, spelling }) => parameter(c, c.text(name), type, spelling));
  decl.discriminator = discriminatorOf(written.map(({ spelling }) => spelling));
}

/** A compact constructor has the record's components as its parameters. */
function componentParameters(c: Context, components: readonly Draft[], decl: Draft): void {
  for (const { name, type } of components)
    c.locals.set(name, { value: c.b.add({ op: 'same', of: type }), declaredIn: c.place.inClass });
  decl.params = components.map(({ name, type, detail }) => parameter(c, name, type, detail));
  decl.discriminator = discriminatorOf(components.map(({ detail }) => detail));
}

const PLATFORM_CALLBACKS = new Set(
  'toString equals hashCode clone finalize compareTo compare run call close iterator hasNext next accept apply test get'.split(
    ' ',
  ),
);

/** Whether the platform or a container calls it, with no site in the repository. */
const isCallback = (decl: Draft): boolean =>
  hasAnnotation(decl, PLATFORM_CALLBACKS.has(decl.name) ? /^Override$/ : /^(Autowired|Inject)$/);

export function method(c: Context, node: Node, components?: readonly Draft[]): Draft {
  const { b, tree } = c;
  const { owner, inClass } = c.place;
  const modifiers = readModifiers(c, node);
  const body = tree.field(node, 'body');
  const isConstructor = tree.type(node).endsWith('constructor_declaration');
  const decl = b.declare({
    kind: isConstructor ? 'constructor' : 'method',
    parent: owner,
    node,
    nameNode: tree.field(node, 'name'),
    body,
    space: isConstructor ? Meaning.Constructor : Meaning.Method,
    flags: memberFlags(c, modifiers),
  });
  decl.annotations = modifiers.annotations;
  if (!isConstructor && !(decl.flags & (DeclFlag.Static | JavaFlag.Private))) decl.flags |= DeclFlag.Virtual;
  const hasDefault = tree.field(node, 'value') !== 0;
  if (!body && !hasDefault && !tree.child(tree.child(node, 'modifiers'), 'native')) decl.flags |= DeclFlag.Bodiless;
  if (isFixture(decl) || isCallback(decl)) decl.flags |= DeclFlag.Implicit;

  c.within(
    () => {
      typeParameters(c, node, decl);
      decl.type = declaredTypeOf(c, node);
      if (components) componentParameters(c, components, decl);
      else parameters(c, tree.field(node, 'parameters'), decl);
      decl.detail = decl.discriminator;
      if (isTest(c, decl)) decl.kind = 'test';
      typeArguments(c, tree.child(node, 'throws'));
      if (hasDefault) elementValue(c, tree.field(node, 'value'));
      if (isConstructor && inClass?.superName && !tree.child(body, 'explicit_constructor_invocation')) {
        const call = c.call(b.member(inClass.superclass, CONSTRUCTORS));
        c.implicitSite(decl.bodyStart, 'super', call, 'calls', decl.index);
      }
      c.place.returns = { expected: decl.type, values: [] };
      statement(c, body);
    },
    { owner: decl.index },
  );
  return decl;
}

export function field(c: Context, node: Node): Draft[] {
  const { b, tree } = c;
  const modifiers = readModifiers(c, node);
  const isConstant = tree.type(node) === 'constant_declaration';
  const type = typeOf(c, tree.field(node, 'type'));
  return tree.fields(node, 'declarator').map((each, index) => {
    const value = tree.field(each, 'value');
    const decl = b.declare({
      kind: 'field',
      parent: c.place.owner,
      node: { start: tree.start(index === 0 ? node : each), end: tree.end(each) },
      nameNode: tree.field(each, 'name'),
      body: value,
      space: Meaning.Variable,
      flags: memberFlags(c, modifiers) | (isConstant ? DeclFlag.Static : 0),
      type: withDimensions(c, type, tree.field(each, 'dimensions')),
    });
    decl.annotations = modifiers.annotations;
    if (value) c.within(() => expression(c, value, decl.type), { owner: decl.index });
    return decl;
  });
}
