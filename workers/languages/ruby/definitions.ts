// Classes, modules, constants and methods.
import { is } from '../../../server/frameworks/kit/known.ts';
import { words } from '../../../server/model/collections.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { hashText } from '../../../server/model/hash.ts';
import { DeclFlag, EdgeFlag, ParameterFlag, Space, type DeclKind } from '../../../server/model/kinds.ts';
import type { Draft, Range } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { block, parameters } from './blocks.ts';
import { callOf } from './calls.ts';
import type { Call, Context, Frame, Word } from './context.ts';
import { constant, expression } from './expressions.ts';
import { union } from './locals.ts';
import { accessor, mixin } from './macros.ts';
import { isTestMethod, testedClass } from './testing.ts';
import { flagsOf, Key, lastName, Lookup, Op, RbField, RbFlag, Side } from './terms.ts';

/** The language or its library calls these with no name at the site. So it does operators. */
const UNNAMED =
  words(`to_s to_str to_a to_ary to_h to_hash to_proc to_int to_sym to_io to_path to_json inspect each hash
  eql? coerce succ deconstruct deconstruct_keys method_missing respond_to_missing? const_missing initialize_copy
  initialize_dup initialize_clone marshal_dump marshal_load encode_with init_with inherited included extended prepended
  method_added message`);

const MAKES_CLASS = /^(?:::)?(?:(Class|Module|Struct)\.new|Data\.define)$/;

export const lastNameAt = ({ tree }: Context, node: Node): string =>
  tree.type(node) === 'constant'
    ? tree.text(node)
    : tree.type(node) === 'scope_resolution'
      ? tree.text(tree.field(node, 'name'))
      : '';

/** Declares a class, a module or a constant under the path that its name and its place give it. */
function declareConstant(x: Context, kind: DeclKind, node: Node, name: Node, body: Node): Draft {
  const { tree, b } = x;
  const { lexical } = x.frame;
  const isCompact = tree.type(name) === 'scope_resolution';
  const scope = tree.field(name, 'scope');
  const owner = isCompact
    ? scope
      ? constant(x, scope, 'references', Lookup.Mixin)
      : b.operator(Op.Root, [])
    : NO_EXPR;
  const nameNode = isCompact ? tree.field(name, 'name') : name;
  const decl = b.declare({
    kind,
    parent: lexical.index,
    node,
    nameNode,
    body,
    space: Space.Any,
    flags: DeclFlag.Exported,
  });
  const written = tree.text(name);
  const isPlain = /^(::)?[\p{Lu}][\p{ID_Continue}:]*$/u.test(written);
  const isAbsolute = isPlain && (written.startsWith('::') || lexical.kind === 'module');
  const outer = RbField.path.of(lexical);
  const path = isAbsolute ? written.replace(/^::/, '') : outer && !isCompact ? `${outer}::${written}` : '';
  RbField.path.set(decl, path);
  RbField.owner.set(decl, owner);
  decl.merges = true;
  decl.published = [path ? Key.constant(path) : Key.unplaced(decl.name)];
  if (scope && isPlain) {
    const parts = tree.text(scope).replace(/^::/, '').split('::');
    decl.qualifier = parts.join('.');
    const above = isAbsolute ? [] : [outer];
    decl.published = [
      ...decl.published,
      ...parts.map((_, index) => Key.within([...above, ...parts.slice(0, index + 1)].join('::'))),
    ];
  }
  return decl;
}

function inherit(x: Context, decl: Draft, base: Node): void {
  const made = madeClass(x, base);
  if (made) return fillClass(x, decl, made);
  decl.bases = [constant(x, base, 'extends', Lookup.Head, decl)];
  // `ActiveRecord::Migration[7.1]`
  const name = lastNameAt(x, base);
  if (name) decl.published = [...decl.published, Key.heir(name)];
}

/** The call in `Struct.new(:a)`, `Class.new(Base)` and their like. */
function madeClass(x: Context, node: Node): Call | undefined {
  const { tree } = x;
  const at = tree.type(node) === 'call' ? tree.field(node, 'method') : 0;
  return at && tree.end(at) - tree.start(node) < 20 && MAKES_CLASS.test(tree.slice(tree.start(node), tree.end(at)))
    ? callOf(x, node)
    : undefined;
}

function fillClass(x: Context, decl: Draft, { receiverNode, at, args, pairs, block: body }: Call): void {
  const maker = lastNameAt(x, receiverNode);
  const frame = x.bodyOf(x.frame.lexical, decl);
  const base = constant(x, receiverNode);
  x.b.inert.push(x.b.rangeOf(at));
  if (maker === 'Class' && args[0]) inherit(x, decl, args[0]);
  else if (maker === 'Struct' || maker === 'Data') {
    decl.bases = [base];
    x.within(frame, () => x.take(...args).forEach((word) => accessor(x, word, true, maker === 'Struct')));
    for (const each of [...args, ...pairs]) expression(x, each);
  }
  if (body) block(x, body, frame);
}

/** `Class.new(Base) do` that is given no name. It goes by its text. */
export function anonymousClass(x: Context, node: Node): ExprId | undefined {
  const made = madeClass(x, node);
  if (!made || x.tree.type(made.block).replace('do_', '') !== 'block') return undefined;
  const kind = lastNameAt(x, made.receiverNode) === 'Module' ? 'namespace' : 'class';
  const decl = x.b.declare({ kind, parent: x.frame.owner.index, node, space: Space.Any });
  const path = `(${hashText(x.tree.text(node))})`;
  RbField.path.set(decl, path);
  // Nothing can name a module of this kind to include it.
  decl.published = [Key.constant(path), ...(kind === 'namespace' ? [Key.loose(path)] : [])];
  fillClass(x, decl, made);
  return x.b.declaration(decl.index, Lookup.Plain);
}

export function classBody(x: Context, node: Node): ExprId {
  const { tree } = x;
  const body = tree.field(node, 'body');
  const decl = declareConstant(
    x,
    tree.type(node) === 'class' ? 'class' : 'namespace',
    node,
    tree.field(node, 'name'),
    body,
  );
  decl.flags |= RbFlag.Lexical;
  const base = tree.firstNamed(tree.field(node, 'superclass'));
  if (base) inherit(x, decl, base);
  x.apart(x.bodyOf(decl, decl), () => {
    if (base && x.dialect === 'test') testedClass(x, decl);
    expression(x, body);
  });
  return NO_EXPR;
}

export function constantValue(x: Context, node: Node, name: Node, value: Node): ExprId {
  const made = madeClass(x, value);
  const kind = !made ? 'constant' : lastNameAt(x, made.receiverNode) === 'Module' ? 'namespace' : 'class';
  const decl = declareConstant(x, kind, node, name, value);
  if (made) fillClass(x, decl, made);
  else {
    decl.type = expression(x, value);
    decl.flags |= DeclFlag.Inferred;
    if (lastNameAt(x, value)) x.b.sites.at(-1)!.flags |= EdgeFlag.SecondName;
  }
  return x.b.declaration(decl.index, Lookup.Plain);
}

/** What holds the methods that are written for an object outside its own class. `object` may be unknown. */
export function openBlock(x: Context, node: Node, object: ExprId, spelled = ''): Draft {
  const decl = x.b.declare({ kind: 'block', parent: x.frame.owner.index, node });
  RbField.owner.set(decl, object);
  if (/^[\w:]+$/.test(spelled)) decl.qualifier = spelled.replace(/^::/, '').replaceAll('::', '.');
  return decl;
}

/** The owner and the side of the methods of `def object.name` and `class << object`. */
function singletonOf(x: Context, node: Node, object: Node): [Draft, Side] {
  const { tree, frame } = x;
  const isOwn = tree.type(object) === 'self' || tree.text(object) === frame.owner.name;
  const value = expression(x, object);
  if (isOwn && frame.selfSide && frame.selfSide !== Side.Instance) return [frame.owner, frame.selfSide];
  const isNamed = lastNameAt(x, object) !== '';
  return [openBlock(x, node, isNamed ? value : NO_EXPR, isNamed ? tree.text(object) : ''), Side.Class];
}

export function singletonBody(x: Context, node: Node): ExprId {
  const [owner, side] = singletonOf(x, node, x.tree.field(node, 'value'));
  const frame = { ...x.bodyOf(x.frame.lexical, owner, side, side), selfSide: undefined };
  x.apart(frame, () => expression(x, x.tree.field(node, 'body')));
  return NO_EXPR;
}

export function setVisibility(decl: Draft, visibility: string): void {
  decl.flags &= ~(DeclFlag.Exported | DeclFlag.Protected);
  if (visibility !== 'private') decl.flags |= visibility === 'protected' ? DeclFlag.Protected : DeclFlag.Exported;
}

/** Declares a method or a field of the current owner. `names` are those that it answers to. */
export function declareMember(
  x: Context,
  kind: DeclKind,
  node: Node | Range,
  name: Word,
  { owner, side, defaults }: Pick<Frame, 'owner' | 'side' | 'defaults'> = x.frame,
  names = [name.text],
): Draft {
  const flags = flagsOf(side) | DeclFlag.Virtual | DeclFlag.Inferred;
  const decl = x.b.declare({ kind, parent: owner.index, node, nameNode: name, name: name.text, flags });
  setVisibility(decl, defaults.visibility);
  decl.merges = true;
  if (/_(path|url)$/.test(name.text)) x.ownHelpers.add(name.text);
  // A group's are found through the groups around a site, so a change to one concerns its own file alone.
  if (!(owner.flags & RbFlag.Group)) decl.published = names.map(Key.method);
  x.methods.set(`${owner.index}${side}${name.text}`, decl);
  return decl;
}

/** A class method that has the name of an instance method is `Class.self.name`. */
export function separateSides(x: Context): void {
  for (const decl of x.b.decls) {
    const key = `${decl.parentIndex}${Side.Instance}${decl.name}`;
    if (decl.flags & DeclFlag.Static && (x.methods.has(key) || x.variables.has(key))) decl.qualifier = 'self';
  }
}

/** What takes any arguments. */
export const anyParameters = ({ b }: Context): ExprId[] => [b.parameter('args', NO_EXPR, ParameterFlag.Rest)];

export function method(x: Context, node: Node): Draft {
  const { tree, b, frame } = x;
  const [object, at, body] = [tree.field(node, 'object'), tree.field(node, 'name'), tree.field(node, 'body')];
  const [owner, side] = object
    ? singletonOf(x, node, object)
    : frame.isBody
      ? [frame.owner, frame.side]
      : [openBlock(x, node, NO_EXPR), Side.Instance];
  const text = tree.text(at);
  // A setter's sites spell it without the sign.
  const name = { ...b.rangeOf(tree.field(at, 'name') || at), text };
  const isConstructor = text === 'initialize' && side === Side.Instance;
  const kind = isConstructor
    ? 'constructor'
    : owner.kind === 'module'
      ? 'function'
      : !object && isTestMethod(x, text)
        ? 'test'
        : 'method';
  const decl = declareMember(x, kind, node, name, {
    owner,
    side,
    defaults: object ? { visibility: '' } : frame.defaults,
  });
  if (body) decl.bodyStart = tree.start(body);
  else decl.bodyStart = decl.end - 'end'.length;
  if (
    UNNAMED.has(text) ||
    tree.type(at) === 'operator' ||
    is('hooks', text) ||
    (x.dialect === 'test' && /^(\w+_)?(setup|teardown)$/.test(text))
  )
    decl.flags |= DeclFlag.Implicit;
  // A base may make the instances, as `raise` does those of an error.
  if (isConstructor && owner.bases.length > 0) decl.flags |= DeclFlag.Implicit;
  // Rails renders the template of an action that is not written.
  if (!body && owner.name.endsWith('Controller')) decl.flags |= RbFlag.Wraps;
  const own = { decl, results: [] as ExprId[] };
  x.apart({ ...x.bodyOf(frame.lexical, owner, side, side), isBody: false, method: own }, () => {
    decl.params = parameters(x, tree.field(node, 'parameters'));
    const first = tree.firstNamed(tree.field(node, 'parameters'));
    // What `included` is handed is each class that includes the module.
    if (side === Side.Class && /^(included|prepended)$/.test(text) && tree.type(first) === 'identifier')
      x.locals.assign(tree.text(first), x.selfOf(owner, Side.Includer));
    own.results.push(body ? expression(x, body) : x.nil);
  });
  decl.type = union(b, own.results);
  return decl;
}

export function alias(x: Context, node: Node, name?: Word, original?: Word): ExprId {
  const { frame, b } = x;
  if (!name || !original || name.text.startsWith('$')) return NO_EXPR;
  const self = frame.isBody ? x.selfOf(frame.owner, frame.side) : x.unknownSelf;
  // It keeps the method that has the name now, even if a later one takes that name.
  const target = x.mention(original, b.operator(Op.Sent, [self]), 'references', EdgeFlag.SecondName);
  const owner = frame.isBody ? frame.owner : openBlock(x, node, NO_EXPR);
  const decl = declareMember(x, 'method', node, name, { owner, side: frame.side, defaults: { visibility: '' } });
  decl.params = anyParameters(x);
  decl.type = b.call(target);
  decl.flags |= (x.methods.get(`${owner.index}${frame.side}${original.text}`)?.flags ?? 0) & RbFlag.Rebinds;
  return NO_EXPR;
}

/** `module_function` and `extend self` give a module its own instance methods. */
export function extendSelf(x: Context, node: Node): void {
  const { owner } = x.frame;
  mixin(x, node, x.selfOf(owner, Side.Class), lastName(owner.name), flagsOf(Side.Class));
}
