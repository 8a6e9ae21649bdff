// Functions, methods, closures and the hooks of properties.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, ParameterFlag } from '../../../server/model/kinds.ts';
import { ANYTHING, CONSTRUCTOR, Meaning, PhpFlag, Published, qualify } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { Frame, type Context, type Sink } from './context.ts';
import type { Tag } from './docblocks.ts';
import { expression } from './expressions.ts';
import { annotationsOf, flagsOf } from './modifiers.ts';
import { returned, statement } from './statements.ts';
import { templates, typesIn } from './tags.ts';
import { markTest } from './testing.ts';
import { builtinClass, documented, isVague, refined, typeOf } from './types.ts';
import { setVariable, variable } from './variables.ts';

/** What PHP calls with no name at the site. */
const IMPLICIT =
  /^(?:__(?:destruct|call|callStatic|get|set|isset|unset|sleep|wakeup|(?:un)?serialize|toString|invoke|set_state|clone|debugInfo)|offset(?:Exists|Get|Set|Unset)|getIterator|jsonSerialize)$/;

function promote(x: Context, node: Node, constructor: Draft, type: ExprId): Draft {
  const { b, tree } = x;
  const field = b.declare({
    kind: 'field',
    parent: constructor.parentIndex,
    node,
    nameNode: x.nameOf(tree.field(node, 'name')),
    space: Meaning.Property,
    flags: flagsOf(x, node) | PhpFlag.Promoted | (tree.field(node, 'type') ? PhpFlag.Enforced : 0),
    type,
  });
  hooks(x, tree.child(node, 'property_hook_list'), field);
  return field;
}

/** `expected` is the type that is wanted of a closure. */
function parameters(x: Context, list: Node, decl: Draft, tags: readonly Tag[], expected: ExprId): ExprId[] {
  const { b, tree } = x;
  const docs = typesIn(x, tags, 'param');
  const nodes = tree.children(list).filter((node) => tree.type(node).endsWith('_parameter'));
  return nodes.map((node, index) => {
    const name = x.text(x.nameOf(tree.field(node, 'name')));
    const [typeNode, initial] = [tree.field(node, 'type'), tree.field(node, 'default_value')];
    const own = x.docblocks.take(node);
    const [inline] = own.length > 0 ? typesIn(x, own, 'var').values() : [];
    const doc = docs.get(name) ?? inline ?? NO_EXPR;
    const annotations = annotationsOf(x, node, own);
    let type = documented(x, doc, typeOf(x, typeNode));
    if (!doc && isVague(x, typeNode)) type = refined(x, type, decl, NO_EXPR, String(index));
    if (tree.type(node) === 'property_promotion_parameter') promote(x, node, decl, type).annotations = annotations;
    expression(x, initial);

    const isRest = tree.type(node) === 'variadic_parameter';
    const isContextual = !type && expected !== NO_EXPR && !isRest;
    if (isContextual) type = b.add({ op: 'parameter-of', of: expected, index });
    setVariable(x, name, isRest ? x.arrayOf(type) : type);
    const flags = (initial ? ParameterFlag.Optional : 0) | (isRest ? ParameterFlag.Rest : 0);
    if (isContextual) return b.parameter(name, type, flags | ParameterFlag.Contextual);
    return b.parameter(name, typeNode || !type ? type : x.union([type, b.primitive(ANYTHING)]), flags);
  });
}

function body(x: Context, node: Node): void {
  if (x.tree.type(node) === 'compound_statement') statement(x, node);
  else if (node) returned(x, node);
}

/** Reads the signature and the body in the current frame. */
function signatureAndBody(x: Context, node: Node, decl: Draft, tags: readonly Tag[], expected = NO_EXPR): void {
  const { tree } = x;
  templates(x, tags, decl);
  decl.params = parameters(x, tree.field(node, 'parameters'), decl, tags, expected);
  const typeNode = tree.field(node, 'return_type');
  const written = typeOf(x, typeNode);
  const doc = typesIn(x, tags, 'return').get('') ?? NO_EXPR;
  typesIn(x, tags, 'throws');
  const sink: Sink = (x.place.returns = { declared: written, values: [], yields: [] });
  body(x, tree.field(node, 'body'));

  decl.type = documented(x, doc, written);
  if (doc || decl.kind === 'constructor' || !(isVague(x, typeNode) || decl.name === 'getFacadeAccessor')) return;
  const yielded = sink.yields.length > 0 && builtinClass(x, 'Generator', NO_EXPR, x.union(sink.yields));
  const found = yielded || x.union(sink.values);
  decl.type = refined(x, written, decl, found === x.nothing ? NO_EXPR : found);
  if (!typeNode) decl.flags |= DeclFlag.Inferred;
}

/** A function is global wherever it is declared. */
export function namedFunction(x: Context, node: Node): void {
  const { b, tree } = x;
  const [nameNode, block] = [tree.field(node, 'name'), tree.field(node, 'body')];
  const inClass = tree.type(node) === 'method_declaration' ? x.place.inClass : undefined;
  const isConstructor = inClass && x.text(nameNode).toLowerCase() === CONSTRUCTOR;
  const decl = b.declare({
    kind: isConstructor ? 'constructor' : inClass ? 'method' : 'function',
    parent: x.place.owner,
    node,
    nameNode,
    body: block,
    flags: flagsOf(x, node) | (block ? 0 : DeclFlag.Bodiless | DeclFlag.Abstract),
  });
  if (!inClass) decl.published = [Published.function(qualify(x.namespace, decl.name))];
  if (decl.kind === 'method' && !(decl.flags & PhpFlag.Private)) decl.flags |= DeclFlag.Virtual;
  if (inClass && IMPLICIT.test(decl.name)) decl.flags |= DeclFlag.Implicit;
  const tags = x.docblocks.take(node);
  x.within({ owner: decl.index, inClass, frame: new Frame() }, () => {
    decl.annotations = annotationsOf(x, node, tags);
    signatureAndBody(x, node, decl, tags);
    if (inClass) markTest(x, node, decl, tags);
  });
}

export const isClosure = ({ tree }: Context, node: Node): boolean =>
  tree.type(node) === 'anonymous_function' || tree.type(node) === 'arrow_function';

/** `into` is a test whose body the closure is. */
export function closure(x: Context, node: Node, expected: ExprId, into?: Draft): ExprId {
  const { b, tree } = x;
  const options = { parent: x.place.owner, node, body: tree.field(node, 'body'), flags: DeclFlag.Local };
  const decl = into ?? b.declare({ kind: 'function', ...options });
  const read = () => {
    annotationsOf(x, node);
    signatureAndBody(x, node, decl, x.docblocks.take(node), expected);
  };
  if (tree.type(node) === 'arrow_function') x.within({ owner: decl.index }, () => x.flow.branch(read));
  else {
    const names = tree
      .children(tree.child(node, 'anonymous_function_use_clause'))
      .map((each) => x.text(x.nameOf(each)));
    const captured = ['this', ...names].map((name) => [name, variable(x, name)] as const);
    x.within({ owner: decl.index, frame: new Frame() }, () => {
      for (const [name, value] of captured) setVariable(x, name, value);
      read();
    });
  }
  return b.declaration(decl.index);
}

/** Their code belongs to the property. */
export function hooks(x: Context, list: Node, field: Draft): void {
  const { tree } = x;
  for (const hook of tree.childrenOfType(list, 'property_hook')) {
    x.b.inert.push(x.b.rangeOf(tree.child(hook, 'name')));
    x.within({ owner: field.index, frame: new Frame(), returns: undefined }, () => {
      annotationsOf(x, hook);
      setVariable(x, 'value', field.type);
      parameters(x, tree.field(hook, 'parameters'), field, [], NO_EXPR);
      body(x, tree.field(hook, 'body'));
    });
  }
}
