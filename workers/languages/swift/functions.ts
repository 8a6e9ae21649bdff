// Functions, initializers, subscripts and macros, and the cases of enums.
import type { Annotation } from '../../../server/model/declaration.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, ParameterFlag, type DeclKind } from '../../../server/model/kinds.ts';
import { MODULE, type Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { place, sideOf } from './declarations.ts';
import { expression, given } from './expressions.ts';
import { attribute, attributesOf, flagsOf, UNAVAILABLE } from './modifiers.ts';
import { accessors } from './properties.ts';
import { body } from './statements.ts';
import { INIT, Meaning, Operator, SwiftField, SwiftFlag } from './terms.ts';
import { noteTest } from './testing.ts';
import { annotated, isType, typeIn, typeOf, typeParameters, whereClause } from './types.ts';

const squeezed = (text: string): string => text.replaceAll(/\s+/g, '');

/** Binds the parameters as locals. Without `areLabelled`, only a second name makes the first a label. */
function parameters(x: Context, node: Node, decl: Draft, areLabelled: boolean): void {
  const { b, tree } = x;
  const params: ExprId[] = [];
  const locals: [Node, ExprId][] = [];
  let [labels, spelled] = ['', ''];
  for (let each = tree.first(node); each; each = tree.next(each)) {
    if (tree.type(each) === 'attribute' && tree.start(each) > decl.nameStart) attribute(x, each);
    if (tree.type(each) !== 'parameter') continue;
    const first = tree.first(each);
    const hasTwo = tree.type(tree.next(first)) !== ':';
    const label = hasTwo || areLabelled ? x.text(first) : '_';
    if (hasTwo) b.inert.push(x.rangeOf(first));
    const own = annotated(x, each);
    const isDelayed = tree.slice(tree.end(first), tree.start(typeIn(x, each))).includes('@autoclosure');
    const type = isDelayed ? x.of(Operator.Result, own) : own;
    const isRest = tree.child(each, '...') !== 0 || tree.type(typeIn(x, each)) === 'type_pack_expansion';
    const hasDefault = tree.type(tree.next(each)) === '=';
    if (hasDefault) given(x, tree.next(tree.next(each)), type);
    params.push(
      b.parameter(
        label === '_' ? '' : label,
        type,
        isRest ? ParameterFlag.Rest : hasDefault ? ParameterFlag.Optional : 0,
      ),
    );
    locals.push([hasTwo ? tree.next(first) : first, isRest ? x.builtin('Array', own) : own]);
    labels += `${label}:`;
    spelled += `,${label}:${tree.text(typeIn(x, each))}${isRest ? '...' : ''}`;
  }
  for (const [name, type] of locals) x.declareLocal(name, type);
  decl.params = params;
  SwiftField.labels.set(decl, labels);
  decl.discriminator = `(${squeezed(spelled.slice(1))})`;
}

const isDisfavouring = ({ name, argument }: Annotation): boolean =>
  name === '_disfavoredOverload' || argument === UNAVAILABLE;

const KEYWORDS: Record<string, string> = {
  init_declaration: INIT,
  deinit_declaration: 'deinit',
  subscript_declaration: 'subscript',
};

export function functionDeclaration(x: Context, node: Node): void {
  const { b, tree } = x;
  const type = tree.type(node);
  const keyword = KEYWORDS[type];
  const isMacro = type === 'macro_declaration';
  const name = keyword ? tree.child(node, keyword) : tree.next(tree.child(node, isMacro ? 'macro' : 'func'));
  const code = tree.child(node, 'function_body') || tree.child(node, 'computed_property');
  const owner = b.decls[x.place.owner]!;
  const isLocal = (owner.flags & DeclFlag.Local) !== 0;
  const isSign = !keyword && tree.type(name) !== 'simple_identifier';
  let flags = isLocal ? DeclFlag.Local : flagsOf(x, node);
  if (
    isSign ||
    keyword === 'deinit' ||
    /^(callAsFunction|appendInterpolation|build(Block|Either|Optional|Array|Expression))$/.test(tree.text(name))
  )
    flags |= DeclFlag.Implicit;
  if (tree.child(node, 'async')) flags |= SwiftFlag.Async;
  if (keyword === INIT && tree.type(tree.next(name)) === '?') flags |= SwiftFlag.Failable;
  const kind: DeclKind = keyword === INIT ? 'constructor' : isLocal || owner.index === MODULE ? 'function' : 'method';
  const decl = x.declare({ kind, node, body: code, flags }, name);
  if (isMacro) decl.space |= Meaning.Type;
  place(x, decl);
  const returns = { expected: NO_EXPR, values: [] };
  x.within(
    () => {
      decl.annotations = attributesOf(x, node);
      if (decl.annotations.some(isDisfavouring)) decl.flags |= SwiftFlag.Disfavoured;
      typeParameters(x, node, decl);
      whereClause(x, node, decl);
      parameters(x, node, decl, !isSign && keyword !== 'subscript');
      returns.expected = annotated(x, node);
      decl.type = returns.expected || x.builtin('Void');
      noteTest(x, decl, owner);
      if (keyword === 'subscript') accessors(x, code, returns.expected);
      else body(x, code, returns);
    },
    { owner: decl.index, side: isLocal ? x.place.side : sideOf(flags), returns, shorthands: undefined },
  );
}

function payload(x: Context, list: Node, decl: Draft): void {
  const { b, tree } = x;
  const params: ExprId[] = [];
  let label = '';
  for (let each = tree.first(list); each; each = tree.next(each)) {
    if (tree.type(each) === 'wildcard_pattern') label = '_';
    else if (tree.type(tree.next(each)) === ':') {
      label ||= x.text(each);
      b.inert.push(x.rangeOf(each));
    } else if (isType(x, each)) {
      const type = typeOf(x, each);
      const hasDefault = tree.type(tree.next(each)) === '=';
      if (hasDefault) given(x, tree.next(tree.next(each)), type);
      params.push(b.parameter(label === '_' ? '' : label, type, hasDefault ? ParameterFlag.Optional : 0));
      label = '';
    }
  }
  decl.params = params;
}

export function enumCases(x: Context, node: Node): void {
  const { tree } = x;
  const flags = flagsOf(x, node) | DeclFlag.Static;
  const annotations = attributesOf(x, node);
  tree.fields(node, 'name').forEach((name, at) => {
    const next = tree.next(name);
    const list = tree.type(next) === 'enum_type_parameters' ? next : 0;
    const raw = tree.type(next) === '=' ? tree.next(next) : 0;
    const range = { start: tree.start(at === 0 ? node : name), end: tree.end(list || raw || name) };
    const decl = place(x, x.declare({ kind: 'enum-member', node: range, body: raw, flags }, name));
    decl.annotations = annotations;
    payload(x, list, decl);
    expression(x, raw);
  });
}
