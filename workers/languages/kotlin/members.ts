// Functions, properties, constructors and their parameters.
import { known, knownInTests } from '../../../server/frameworks/kit/known.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { hashText } from '../../../server/model/hash.ts';
import { DeclFlag, ParameterFlag, type DeclKind } from '../../../server/model/kinds.ts';
import { discriminatorOf, PLATFORM_CALLBACKS } from '../java/members.ts';
import { hasAnnotation } from '../java/modifiers.ts';
import { JavaField, JavaFlag, Meaning, qualify } from '../java/terms.ts';
import { isFixture, TEST } from '../java/testing.ts';
import { MODULE, type Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { unnamedConstruction } from './calls.ts';
import { selfOf, withInitials, type Initials } from './classes.ts';
import type { Context, Local, Sink } from './context.ts';
import { expression, given } from './expressions.ts';
import { functionForJava, propertyForJava } from './generated.ts';
import { modifiersOf, readModifiers, type Modifiers } from './modifiers.ts';
import { statement } from './statements.ts';
import { KotlinFlag, NULLABLE_PARAMETER, Operator, publishedCallable, publishedExtension } from './terms.ts';
import { isNullable, isType, spell, typeIn, typeOf, typeParameters } from './types.ts';

const INJECTED = { test: known('injections') };
const isSuite = knownInTests('java', 'suites');
const ARRAYS = /^(Int|Long|Short|Byte|Char|Boolean|Float|Double)$/;

/** The type that stands before the name of an extension. */
const receiverIn = (x: Context, node: Node): Node => (x.tree.child(node, '.') ? typeIn(x, node) : 0);

interface Written {
  name: Node;
  /** As its body sees it: an array, for a `vararg`. */
  type: ExprId;
  parameter: ExprId;
  spelling: string;
}

function readParameter(x: Context, node: Node, { words }: Modifiers, hasDefault: boolean): Written {
  const [name, written] = [x.tree.child(node, 'identifier'), typeIn(x, node)];
  const [item, spelling, isRest] = [typeOf(x, written), spell(x, written), words.includes('vararg')];
  const flags = (isRest ? ParameterFlag.Rest : 0) | (hasDefault ? ParameterFlag.Optional : 0);
  const parameter = x.b.parameter(x.text(name), item, flags | (isNullable(x, item) ? NULLABLE_PARAMETER : 0));
  const type = !isRest ? item : ARRAYS.test(spelling) ? x.builtin(`${spelling}Array`) : x.builtin('Array', item);
  return { name, type, parameter, spelling: spelling + (isRest ? '...' : '') };
}

function setParameters(decl: Draft, written: readonly Pick<Written, 'parameter' | 'spelling'>[]): void {
  const spellings = written.map(({ spelling }) => spelling);
  decl.params = written.map(({ parameter }) => parameter);
  decl.discriminator = discriminatorOf(spellings);
  JavaField.parameters.set(decl, spellings);
}

/** Reads the receiver and the parameters, and leaves the walk in their scope. */
export function parameters(x: Context, node: Node, decl: Draft): void {
  const { tree } = x;
  const receiver = receiverIn(x, node);
  const written: Pick<Written, 'parameter' | 'spelling'>[] = [];
  if (receiver) {
    const parameter = x.b.parameter('', typeOf(x, receiver), ParameterFlag.Receiver);
    written.push({ parameter, spelling: spell(x, receiver) });
    decl.published = [...decl.published, publishedExtension(decl.name)];
    x.place = { ...x.place, scope: decl.index };
  }
  for (const [name, type] of x.contexts.splice(0)) x.declareLocal(name, type);
  let modifiers: Node = 0;
  for (const each of tree.children(tree.child(node, 'function_value_parameters'))) {
    if (tree.type(each) === 'parameter_modifiers') modifiers = each;
    if (tree.type(each) !== 'parameter') continue;
    const value = tree.type(tree.next(each)) === '=' ? tree.nextNamed(each) : 0;
    const one = readParameter(x, each, readModifiers(x, modifiers), value !== 0);
    if (value) given(x, value, one.type);
    x.declareLocal(one.name, one.type);
    written.push(one);
    modifiers = 0;
  }
  setParameters(decl, written);
}

/** Returns the type of a body that is an expression. */
function functionBody(x: Context, body: Node, label: string, expected: ExprId): ExprId {
  const { tree } = x;
  const returns: Sink = { label, isLambda: false, expected, values: [], outer: undefined };
  x.place = { ...x.place, returns };
  if (tree.child(body, '=')) return given(x, tree.firstNamed(body), expected);
  statement(x, tree.firstNamed(body));
  return x.b.primitive('void');
}

/** The parameters, result and body of a function, named or not. */
export function callable(x: Context, node: Node, decl: Draft): void {
  const body = x.tree.child(node, 'function_body');
  x.within(
    () => {
      typeParameters(x, node, decl);
      parameters(x, node, decl);
      const result = x.after(node, ':');
      const written = isType(x, result) ? typeOf(x, result) : NO_EXPR;
      const value = body ? functionBody(x, body, decl.name, written) : x.b.primitive('void');
      decl.type = isType(x, result) ? written : value;
      if (!isType(x, result) && x.tree.child(body, '=')) decl.flags |= DeclFlag.Inferred;
    },
    { owner: decl.index },
  );
}

const isMember = ({ place }: Context): boolean => place.owner === place.inClass?.index;

function memberFlags(x: Context, { flags, words }: Modifiers, hasBody: boolean): number {
  if (!isMember(x)) return flags | (x.place.owner === MODULE ? DeclFlag.Static : DeclFlag.Local);
  const owner = x.place.inClass!;
  if (owner.kind === 'interface' && !hasBody) flags |= DeclFlag.Abstract;
  if (flags & DeclFlag.Abstract) flags |= DeclFlag.Bodiless;
  const isOpen =
    owner.kind === 'interface' || flags & (DeclFlag.Abstract | KotlinFlag.Override) || words.includes('open');
  return flags | (isOpen && !(flags & JavaFlag.Private) && !words.includes('final') ? DeclFlag.Virtual : 0);
}

/** Publishes a top-level declaration, and brings a local function into scope. */
function expose(x: Context, decl: Draft, { annotations, words }: Modifiers): void {
  decl.annotations = annotations;
  const isStatic = words.includes('const') || hasAnnotation(decl, /^Jvm(Static|Field)$/);
  if (isStatic && isMember(x) && x.place.inClass!.flags & KotlinFlag.Singleton) decl.flags |= DeclFlag.Static;
  if (decl.parentIndex !== MODULE) x.place = { ...x.place, scope: decl.parentIndex };
  else if (!(decl.flags & JavaFlag.Private)) decl.published = [publishedCallable(qualify(x.packageName, decl.name))];
}

function isTest(x: Context, decl: Draft): boolean {
  if (hasAnnotation(decl, TEST)) return true;
  const base = x.b.exprs[x.place.inClass?.bases[0] ?? NO_EXPR]!;
  const name = base.op === 'operator' ? x.b.exprs[base.args[0]!]! : base;
  // JUnit 3 goes by name.
  return (
    isMember(x) && decl.name.startsWith('test') && decl.params.length === 0 && name.op === 'name' && isSuite(name.name)
  );
}

export function functionDeclaration(x: Context, node: Node): void {
  const { tree } = x;
  if (tree.source.startsWith('context', tree.start(node))) return contextParameters(x, node);
  const modifiers = modifiersOf(x, node);
  const body = tree.child(node, 'function_body');
  const flags = memberFlags(x, modifiers, body !== 0);
  const kind = isMember(x) ? 'method' : 'function';
  const decl = x.declare({ kind, node, body, space: Meaning.Method, flags }, tree.field(node, 'name'));
  expose(x, decl, modifiers);
  const isCallback = flags & KotlinFlag.Override && PLATFORM_CALLBACKS.has(decl.name);
  if (isCallback || isFixture(decl) || hasAnnotation(decl, INJECTED)) decl.flags |= DeclFlag.Implicit;
  callable(x, node, decl);
  if (isTest(x, decl)) decl.kind = 'test';
  else functionForJava(x, decl, receiverIn(x, node) !== 0);
}

/** A repair shows them as the parameters of a function. */
function contextParameters(x: Context, node: Node): void {
  const { tree } = x;
  x.b.inert.push(x.rangeOf(tree.field(node, 'name')));
  const written = tree.childrenOfType(tree.child(node, 'function_value_parameters'), 'parameter');
  x.contexts = written.map((each) => [tree.first(each), typeOf(x, typeIn(x, each))]);
}

/** The value of a property that is declared `by` another. */
export function delegated(x: Context, node: Node, isMutable: boolean): ExprId {
  const by = x.tree.first(node);
  const written = expression(x, x.tree.firstNamed(node));
  const provided = x.unnamedSite(by, 'provideDelegate', x.unnamedCall(written, 'provideDelegate', [NO_EXPR, NO_EXPR]));
  const delegate = x.b.operator(Operator.Provided, [provided, written]);
  if (isMutable) x.unnamedSite(by, 'setValue', x.unnamedCall(delegate, 'setValue', [NO_EXPR, NO_EXPR, NO_EXPR]));
  return x.unnamedSite(by, 'getValue', x.unnamedCall(delegate, 'getValue', [NO_EXPR, NO_EXPR]));
}

/** Returns the type that a getter gives. */
function accessor(x: Context, node: Node, decl: Draft, type: ExprId): ExprId {
  const { tree } = x;
  const { flags, annotations } = modifiersOf(x, node);
  decl.annotations = [...decl.annotations, ...annotations];
  if (flags & JavaFlag.Private && tree.type(node) === 'setter') {
    decl.flags |= KotlinFlag.PrivateSetter;
    // It is written in the body, and belongs to the signature.
    decl.signatureHash = 1;
  }
  const written = typeOf(x, typeIn(x, node)) || type;
  return x.within(() => {
    x.declareLocal('field', written);
    const isGetter = tree.type(node) === 'getter';
    if (tree.child(node, 'identifier')) x.declareLocal(tree.child(node, 'identifier'), written);
    const value = functionBody(x, tree.child(node, 'function_body'), '', isGetter ? written : NO_EXPR);
    return isGetter ? written || value : NO_EXPR;
  });
}

export function property(x: Context, node: Node, initials: Initials = []): void {
  const { tree } = x;
  const modifiers = modifiersOf(x, node);
  const variable = tree.child(node, 'variable_declaration');
  const [value, delegate] = [x.after(node, '='), tree.child(node, 'property_delegate')];
  const accessors = [tree.child(node, 'getter'), tree.child(node, 'setter')].filter(Boolean);
  const body = value || delegate || tree.child(accessors[0] ?? 0, 'function_body');
  const isMutable = tree.child(node, 'var') !== 0;
  // To Java, it is its accessors that are abstract.
  const flags = (memberFlags(x, modifiers, body !== 0) & ~DeclFlag.Abstract) | (isMutable ? 0 : JavaFlag.Final);
  const kind: DeclKind = isMember(x) ? 'field' : modifiers.words.includes('const') ? 'constant' : 'variable';
  const decl = x.declare({ kind, node, body, space: Meaning.Variable, flags }, tree.child(variable, 'identifier'));
  expose(x, decl, modifiers);
  x.within(
    () => {
      typeParameters(x, node, decl);
      parameters(x, node, decl);
      if (decl.params.length === 0) decl.discriminator = '';
      const written = typeOf(x, typeIn(x, variable));
      const initial = () => (delegate ? delegated(x, delegate, isMutable) : widened(x, given(x, value, written)));
      const held = value || delegate ? withInitials(x, initials, initial) : NO_EXPR;
      const [read = NO_EXPR] = accessors.map((each) => accessor(x, each, decl, written || held));
      decl.type = typeIn(x, variable) ? written : held || read;
      if (!typeIn(x, variable)) decl.flags |= DeclFlag.Inferred;
    },
    { owner: decl.index },
  );
  propertyForJava(x, decl, modifiers.words);
}

/** A variable that is given a literal is no literal itself. */
export function widened({ b }: Context, value: ExprId): ExprId {
  const expr = b.exprs[value]!;
  return expr.op === 'primitive' && expr.name === 'int' ? b.primitive('int') : value;
}

function parameterProperty(x: Context, node: Node, modifiers: Modifiers, { name, type }: Written): Draft {
  const body = x.after(node, '=');
  const isFinal = x.tree.child(node, 'val') ? JavaFlag.Final : 0;
  const flags = memberFlags(x, modifiers, true) | isFinal | KotlinFlag.OfProperties;
  const decl = x.declare({ kind: 'field', node, body, space: Meaning.Variable, flags, type }, name);
  decl.annotations = modifiers.annotations;
  propertyForJava(x, decl, modifiers.words);
  return decl;
}

export function primaryConstructor(x: Context, node: Node, owner: Draft): { initials: Initials; properties: Draft[] } {
  const { tree } = x;
  const initials: [string, Local][] = [];
  const properties: Draft[] = [];
  if (!node) return { initials, properties };
  const { flags, annotations } = modifiersOf(x, node);
  const decl = x.declare({ kind: 'constructor', node, name: owner.name, space: Meaning.Constructor, flags });
  decl.flags |= KotlinFlag.OfProperties;
  decl.annotations = annotations;
  if (hasAnnotation(decl, INJECTED)) decl.flags |= DeclFlag.Implicit;
  const nodes = tree.childrenOfType(tree.child(node, 'class_parameters'), 'class_parameter');
  const written = nodes.map((each) => {
    const modifiers = modifiersOf(x, each);
    const one = readParameter(x, each, modifiers, tree.child(each, '=') !== 0);
    const field =
      tree.child(each, 'val') || tree.child(each, 'var') ? parameterProperty(x, each, modifiers, one) : undefined;
    if (field) properties.push(field);
    const value = x.b.add({ op: 'same', of: one.type });
    initials.push([x.text(one.name), { value, property: field && x.b.declaration(field.index, Meaning.Variable) }]);
    return one;
  });
  setParameters(decl, written);
  // The tokens of a property are its own, but its name, place, type and default are in this signature too.
  const outline = nodes.map((each, at) => [initials[at]![0], tree.text(typeIn(x, each)), tree.child(each, '=') !== 0]);
  decl.signatureHash = hashText(String(outline).replaceAll(/\s/g, ''));
  if (nodes.some((each) => tree.child(each, '=')))
    x.within(() => {
      x.enterBlock(DeclFlag.Static);
      nodes.forEach((each, index) => {
        given(x, x.after(each, '='), written[index]!.type);
        x.locals.set(...initials[index]!);
      });
    });
  return { initials, properties };
}

export function secondaryConstructor(x: Context, node: Node, owner: Draft): void {
  const { tree } = x;
  const { flags, annotations } = modifiersOf(x, node);
  const call = tree.child(node, 'constructor_delegation_call');
  const body = tree.child(node, 'block');
  const options = { kind: 'constructor', node, name: owner.name, body: call || body, flags } as const;
  const decl = x.declare({ ...options, space: Meaning.Constructor }, tree.child(node, 'constructor'));
  decl.annotations = annotations;
  if (hasAnnotation(decl, INJECTED)) decl.flags |= DeclFlag.Implicit;
  x.within(
    () => {
      parameters(x, node, decl);
      const isOwn = tree.child(call, 'this') !== 0;
      const type = isOwn ? selfOf(x, owner) : x.b.operator(Operator.Super, [selfOf(x, owner)]);
      if (call) unnamedConstruction(x, tree.start(call), isOwn ? 'this' : 'super', type, tree.firstNamed(call));
      x.place = { ...x.place, returns: undefined };
      statement(x, body);
    },
    { owner: decl.index },
  );
}
