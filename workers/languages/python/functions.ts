// Functions, methods, properties and lambdas.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, ParameterFlag, type DeclKind } from '../../../server/model/kinds.ts';
import { isDunder, Op, PyField, PyFlag, PyParameter } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { bindLocal } from './assignments.ts';
import { Frame, visibility, type Context } from './context.ts';
import { ACCESSORS, decorate, decoratorsOf } from './decorators.ts';
import { expression } from './expressions.ts';
import { methodOfReceiver, scanBindings } from './names.ts';
import { statements } from './statements.ts';
import { fixtureRequests, isTestCase, markFixture, usedFixtures } from './testing.ts';
import { annotation, typeParameters } from './types.ts';

/** Decorators that leave the way in which a function is called as it is. */
const TRANSPARENT =
  /^(staticmethod|classmethod|abstractmethod|overload|override|final|(async)?contextmanager|lru_cache|cache|deprecated)$/;
const IMPLICIT_CLASS_METHODS = new Set(['__new__', '__init_subclass__', '__class_getitem__']);

interface Parameter {
  name: Node;
  stars: number;
  /** `PyParameter` bits. */
  passing: number;
  /** Its annotation and its default, where it has them. */
  type: ExprId | undefined;
  initial: ExprId | undefined;
  /** The `TypedDict` of `**options: Unpack[Options]`. */
  keys?: ExprId;
}

function unpacked(x: Context, written: Node): ExprId | undefined {
  const { tree } = x;
  const [head = 0, argument = 0] = tree.children(tree.firstNamed(written));
  if (x.spelling(head) !== 'Unpack') return undefined;
  expression(x, head);
  return annotation(x, tree.type(argument) === 'type_parameter' ? tree.firstNamed(argument) : argument);
}

/** Annotations and defaults are read in the scope around the function. */
function readParameters(x: Context, list: Node, decl: Draft): Parameter[] {
  const { tree } = x;
  const slash = tree.child(list, 'positional_separator');
  let isAfterStar = false;
  return tree.children(list).flatMap((node) => {
    const head = /^(typed|default)_/.test(tree.type(node)) ? tree.first(node) : node;
    const stars = { list_splat_pattern: 1, dictionary_splat_pattern: 2 }[tree.type(head)] ?? 0;
    const name = stars ? tree.firstNamed(head) : head;
    const passing =
      stars === 2
        ? PyParameter.Keywords
        : isAfterStar
          ? PyParameter.KeywordOnly
          : node < slash
            ? PyParameter.PositionalOnly
            : 0;
    isAfterStar ||= stars === 1 || tree.type(node) === 'keyword_separator';
    if (tree.type(name) !== 'identifier') return [];
    const [written, value] = [tree.field(node, 'type'), tree.field(node, 'value')];
    const keys = stars === 2 ? unpacked(x, written) : undefined;
    if (keys) return { name, stars, passing, type: undefined, initial: undefined, keys };
    const type = written ? annotation(x, written, { generic: decl }) : undefined;
    const initial = value ? x.b.gives(value, expression(x, value, type), type ?? NO_EXPR) : undefined;
    return { name, stars, passing, type, initial };
  });
}

const flagsOf = ({ stars, initial }: Parameter): number =>
  stars ? ParameterFlag.Rest : initial === undefined ? 0 : ParameterFlag.Optional;

function bindParameter(x: Context, { name, stars, type, initial, keys }: Parameter, given?: ExprId): void {
  const text = x.tree.text(name);
  x.frame.variable(text).isParameter = true;
  if (stars === 1) bindLocal(x, text, x.standard('tuple', type ?? NO_EXPR));
  else if (stars === 2) bindLocal(x, text, keys ?? x.standard('dict', x.standard('str'), type ?? NO_EXPR));
  else if (type) bindLocal(x, text, NO_EXPR, type);
  // A default is only one of the values that callers pass.
  else bindLocal(x, text, given ?? x.union([initial ?? NO_EXPR, NO_EXPR]));
}

export function lambda(x: Context, node: Node, expected: ExprId): ExprId {
  const { tree, b } = x;
  const body = tree.field(node, 'body');
  const flags = DeclFlag.Local | DeclFlag.Inferred;
  const decl = b.declare({ kind: 'function', parent: x.parent.index, node, body, flags });
  x.inside(decl, () => {
    const parameters = readParameters(x, tree.field(node, 'parameters'), decl);
    x.enter(new Frame('function', decl, x.frame), () => {
      decl.params = parameters.map((each, index) => {
        const given = expected ? b.add({ op: 'parameter-of', of: expected, index }) : undefined;
        bindParameter(x, each, each.initial ?? given);
        return x.b.parameter(tree.text(each.name), given ?? NO_EXPR, flagsOf(each) | ParameterFlag.Contextual);
      });
      decl.type = expression(x, body);
    });
  });
  return b.declaration(decl.index);
}

/** `return self` and `return cls(...)` give the type of whatever the method is called on. */
export function returnStatement(x: Context, node: Node): void {
  const { tree, frame } = x;
  const value = node ? expression(x, node, frame.expected) : x.none;
  const isCall = tree.type(node) === 'call';
  const isSelf = methodOfReceiver(x, isCall ? tree.first(node) : node) === frame && frame.receiver!.isClass === isCall;
  if (node && !frame.yields.length) x.b.gives(node, value, frame.expected);
  frame.returns.push(isSelf ? x.b.primitive('self') : value);
}

function kindOf(x: Context, name: string, whole: Node, decorators: readonly string[]): DeclKind {
  const isMember = x.frame.kind === 'class';
  if (isMember && decorators.some((each) => each.endsWith('property') || ACCESSORS.has(each))) return 'field';
  if (!decorators.includes('fixture') && isTestCase(x, name, whole)) return 'test';
  return !isMember ? 'function' : name === '__init__' ? 'constructor' : 'method';
}

/** What a call gives, where `declared` is the annotation. */
function resultOf(x: Context, frame: Frame, node: Node, decorators: readonly string[], declared?: ExprId): ExprId {
  const { tree, b } = x;
  const mode = tree.child(node, 'async') ? 'async' : '';
  const isGenerator = frame.yields.length > 0;
  const result =
    declared ??
    (isGenerator ? x.standard(mode ? 'AsyncGenerator' : 'Generator', x.union(frame.yields)) : x.union(frame.returns));
  if (decorators.some((each) => each.endsWith('contextmanager')))
    return x.standard('ContextManager', b.operator(Op.Iterate, [result], mode));
  // Without a body to yield in, an annotation is all that marks an asynchronous generator.
  const yields = isGenerator || /^(\w+\.)?Async(Iterator|Generator)/.test(tree.text(tree.field(node, 'return_type')));
  return mode && !yields ? x.standard('Awaitable', result) : result;
}

/** Enters a definition into its scope. Repeats of a name, as overloads and accessors are, make one symbol. */
export function define(x: Context, decl: Draft): void {
  const variable = x.frame.variable(decl.name);
  decl.merges = true;
  if (x.frame.kind !== 'function') decl.flags |= visibility(decl.name);
  variable.decl ??= decl;
  variable.isDefined = true;
  if (variable.isParameter) bindLocal(x, decl.name, x.b.declaration(decl.index));
}

/** `whole` is the definition with its decorators. */
export function functionDefinition(x: Context, node: Node, whole: Node): void {
  const { tree, b, frame: outer } = x;
  const [nameNode, body] = [tree.field(node, 'name'), tree.field(node, 'body')];
  const name = tree.text(nameNode);
  const decorators = decoratorsOf(x, whole);
  const names = decorators.map((each) => each.name);
  const kind = kindOf(x, name, whole, names);
  const decl = b.declare({ kind, parent: outer.decl.index, node: whole, nameNode, body });
  decl.annotations = decorators.map((each) => each.annotation);

  const isMember = outer.kind === 'class';
  const takesClass = isMember && (names.includes('classmethod') || IMPLICIT_CLASS_METHODS.has(name));
  const isStatic = isMember && names.includes('staticmethod') && !takesClass;
  if (takesClass || isStatic) decl.flags |= DeclFlag.Static;
  if (isMember && kind !== 'constructor') decl.flags |= DeclFlag.Virtual;
  if (isDunder(name) && kind !== 'constructor') decl.flags |= DeclFlag.Implicit;
  if (names.includes('overload') || names.includes('abstractmethod')) decl.flags |= DeclFlag.Bodiless;
  if (names.includes('abstractmethod')) decl.flags |= DeclFlag.Abstract;
  const fixture = decorators.find((each) => each.name === 'fixture');
  if (fixture) markFixture(x, decl, fixture);

  x.inside(decl, () => {
    const decorated = decorate(x, decorators, b.declaration(decl.index));
    if (kind !== 'field' && names.some((each) => !TRANSPARENT.test(each))) {
      decl.flags |= PyFlag.Decorated;
      PyField.decorated.set(decl, decorated);
    }
    usedFixtures(x, decl, decorators);
    typeParameters(x, decl, tree.field(node, 'type_parameters'));
    const parameters = readParameters(x, tree.field(node, 'parameters'), decl);
    const written = tree.field(node, 'return_type');
    const declared = written ? annotation(x, written, { generic: decl, keepsSelf: true, isResult: true }) : undefined;
    const receiver = isMember && !isStatic && parameters[0]?.stars === 0 ? parameters[0] : undefined;
    const request = fixture || kind === 'test' ? fixtureRequests(x, decl, whole) : undefined;
    decl.params = parameters.map((each) => {
      // `__new__` is passed its class in so many words.
      const flags = each === receiver && name !== '__new__' ? ParameterFlag.Receiver : flagsOf(each);
      return x.b.parameter(tree.text(each.name), each.type ?? NO_EXPR, flags | each.passing);
    });
    define(x, decl);

    const mayOverride = kind === 'method' && outer.decl.bases.length > 0;
    const given = (each: Parameter): ExprId | undefined => {
      if (request) return flagsOf(each) === 0 ? request(each.name) : undefined;
      if (!mayOverride || each.type) return undefined;
      return x.union([
        b.operator(Op.Overridden, [b.declaration(decl.index)], tree.text(each.name)),
        each.initial ?? x.none,
      ]);
    };
    const frame = new Frame('function', decl, outer);
    frame.expected = declared ?? NO_EXPR;
    if (receiver) frame.receiver = { name: tree.text(receiver.name), isClass: takesClass };
    x.enter(frame, () => {
      for (const each of parameters) {
        if (each !== receiver) bindParameter(x, each, given(each));
        else
          bindParameter(x, { ...each, type: undefined }, takesClass ? b.declaration(outer.decl.index) : outer.instance);
      }
      const parts = tree.children(node).filter((part) => part === body || tree.type(part) === 'ERROR');
      for (const part of parts) scanBindings(x, part);
      for (const part of parts) statements(x, part);
    });
    if (!names.includes('setter') && !names.includes('deleter')) decl.type = resultOf(x, frame, node, names, declared);
    x.renderings.function(decl, decorators, frame.returns);
    if (declared === undefined) decl.flags |= DeclFlag.Inferred;
    if (frame.yields.length > 0) decl.flags |= PyFlag.Generator;
  });
}
