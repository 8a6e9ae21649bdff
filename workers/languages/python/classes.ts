// Classes, and the constructors that dataclasses and their like are given.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, ParameterFlag } from '../../../server/model/kinds.ts';
import { Op, PyField, PyFlag } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import { settleVariables } from './assignments.ts';
import { Frame, type Context } from './context.ts';
import { decorate, decoratorsOf } from './decorators.ts';
import { expression } from './expressions.ts';
import { define } from './functions.ts';
import { scanBindings } from './names.ts';
import { statements } from './statements.ts';
import { usedFixtures } from './testing.ts';
import { typeSyntax } from './type-syntax.ts';
import { headOf, typeOf, typeParameters } from './types.ts';

const ATTRS = /^(define|frozen|mutable|attrs|s)$/;

/** Reads the bases, and returns their names. */
function readBases(x: Context, frame: Frame, list: Node): string[] {
  const { tree } = x;
  const { decl } = frame;
  const bases: ExprId[] = [];
  const written = tree.children(list).flatMap((node) => {
    if (tree.type(node) !== 'keyword_argument') return typeSyntax(tree, node);
    const isMetaclass = tree.text(tree.first(node)) === 'metaclass';
    const value = expression(x, node);
    if (isMetaclass && x.spelling(tree.field(node, 'value')) !== 'ABCMeta') PyField.metaclass.set(decl, value);
    else if (isMetaclass) decl.flags |= PyFlag.AbstractBase;
    return [];
  });
  // `Generic[...]` decides the order of the type parameters, wherever it stands.
  const markers = written.filter((each) => /^(Generic|Protocol)$/.test(headOf(x, each)));
  for (const each of markers) typeOf(x, each, { generic: decl, listsVariables: each.kind === 'subscript' });
  for (const each of written) if (!markers.includes(each)) bases.push(typeOf(x, each, { generic: decl }, 'extends'));
  decl.bases = bases;
  return written.map((each) => headOf(x, each));
}

/** The annotated names of a class body, in order. */
function fieldParameters(x: Context, frame: Frame, body: Node): ExprId[] {
  const { tree } = x;
  return tree.children(body).flatMap((each) => {
    const node = tree.first(each);
    const type = tree.type(node) === 'assignment' ? tree.field(node, 'type') : 0;
    if (!type || /^(ClassVar|KW_ONLY)$/.test(headOf(x, typeSyntax(tree, type)))) return [];
    const name = tree.text(tree.first(node));
    const flags = tree.field(node, 'right') ? ParameterFlag.Optional : 0;
    return x.b.parameter(name, frame.variables.get(name)?.annotation ?? NO_EXPR, flags);
  });
}

/** Unless `isExact`, there may be more fields than these, inherited or declared in other ways. */
function generateConstructor(x: Context, frame: Frame, body: Node, isExact: boolean): void {
  const { index, start } = frame.decl;
  const options = { parent: index, node: { start, end: start }, name: '__init__', flags: DeclFlag.Local };
  const params = isExact ? fieldParameters(x, frame, body) : [x.b.parameter('', NO_EXPR, ParameterFlag.Rest)];
  x.b.declare({ kind: 'constructor', ...options }).params = params;
}

/** `whole` is the definition with its decorators. */
export function classDefinition(x: Context, node: Node, whole: Node): void {
  const { tree, b } = x;
  const body = tree.field(node, 'body');
  const decorators = decoratorsOf(x, whole);
  const nameNode = tree.field(node, 'name');
  const decl = b.declare({ kind: 'class', parent: x.frame.decl.index, node: whole, nameNode, body });
  decl.annotations = decorators.map((each) => each.annotation);
  const frame = new Frame('class', decl, x.frame);
  frame.instance = b.operator(Op.Instance, [b.declaration(decl.index)]);

  x.inside(decl, () => {
    decorate(x, decorators, b.declaration(decl.index));
    usedFixtures(x, decl, decorators);
    typeParameters(x, decl, tree.field(node, 'type_parameters'));
    const bases = readBases(x, frame, tree.field(node, 'superclasses'));
    frame.isEnum = bases.some((each) => /(Enum|^Flag|IntFlag|Choices)$/.test(each));
    if (bases.includes('Protocol')) decl.flags |= PyFlag.Protocol;
    define(x, decl);
    x.enter(frame, () => {
      const parts = tree.children(node).filter((part) => part === body || tree.type(part) === 'ERROR');
      for (const part of parts) scanBindings(x, part);
      for (const part of parts) statements(x, part);
      settleVariables(x, frame);
    });

    x.renderings.view(frame, bases);
    if (frame.variables.has('__init__')) return;
    const isDataclass = decorators.some(({ name }) => name === 'dataclass');
    if (bases.includes('NamedTuple')) generateConstructor(x, frame, body, true);
    else if (isDataclass || decorators.some(({ name }) => ATTRS.test(name)))
      generateConstructor(x, frame, body, isDataclass && decl.bases.length === 0);
  });
}
