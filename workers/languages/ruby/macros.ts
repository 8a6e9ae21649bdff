// The calls in the body of a class that define methods, mix modules in or change who may call what.
// A macro takes the nodes that it understands, and its call is then walked like any other.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import type { Draft, Range } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { block } from './blocks.ts';
import type { Call, Context, Word } from './context.ts';
import {
  alias,
  anyParameters,
  declareMember,
  extendSelf,
  lastNameAt,
  method,
  openBlock,
  setVisibility,
} from './definitions.ts';
import { constant } from './expressions.ts';
import { union } from './locals.ts';
import { railsMacro } from './rails.ts';
import { EVERY_GROUP, flagsOf, Key, Lookup, Op, RbField, RbFlag, Side } from './terms.ts';

/** Something for other files to find by a key, which is no symbol. */
export function note(x: Context, node: Node | Range, keys: string[], flags = 0, type = NO_EXPR): Draft {
  const decl = x.b.declare({ kind: 'wildcard', parent: x.frame.owner.index, node, name: '*', flags, type });
  decl.published = keys;
  return decl;
}

const ownerName = ({ frame: { owner } }: Context): string =>
  owner.name || RbField.path.of(owner) || owner.qualifier.replace(/.*\./, '') || 'Object';

/** Mixes a module into the current owner. With no `module`, the owner has methods that cannot be listed. */
export function mixin(x: Context, node: Node | Range, module: ExprId, name: string, flags: number): Draft {
  const { owner } = x.frame;
  const isKnown = owner.kind === 'block' ? RbField.owner.of(owner) !== NO_EXPR : !(owner.flags & RbFlag.Group);
  const keys = isKnown ? [Key.mixin(ownerName(x)), Key.heir(name)] : [Key.loose(name)];
  return note(x, node, name ? keys : keys.slice(0, +isKnown), flags, module);
}

/** Notes that a module is mixed into objects that are not known. */
export function loosen(x: Context, module: Node): void {
  const name = lastNameAt(x, module);
  if (name) note(x, module, [Key.loose(name)]);
}

function mixins(x: Context, { name: method, args, receiverNode }: Call, receiver: ExprId): void {
  const { tree, frame } = x;
  const isSent = method.includes('send');
  const name = isSent ? x.word(args[0] ?? 0)?.text : method;
  if (name !== 'include' && name !== 'extend' && name !== 'prepend') return;
  const isIncluder = receiver === x.selfOf(frame.owner, Side.Includer);
  const isOwn = isIncluder || (receiver === frame.self && frame.isBody);
  const target = lastNameAt(x, receiverNode);
  const isForGroups = x.hasSuites && name === 'include' && /^(c|conf|config|rspec)$/.test(tree.text(receiverNode));
  const extended = isIncluder ? Side.Includer : Side.Class;
  const flags =
    flagsOf(name === 'extend' ? extended : isOwn && !isIncluder ? frame.side : Side.Instance) |
    (name === 'prepend' ? RbFlag.Prepended : 0);
  // Of several in one call, the first comes first. Of several calls, the last does.
  for (const node of args.slice(+isSent).toReversed()) {
    const last = lastNameAt(x, node);
    if (tree.type(node) === 'self' && isOwn) extendSelf(x, node);
    else if (!last && isOwn) mixin(x, node, NO_EXPR, '', flags);
    if (!last) continue;
    const module = constant(x, node, isOwn ? 'extends' : 'references', isOwn || target ? Lookup.Mixin : Lookup.Plain);
    x.taken.add(node);
    if (isOwn) mixin(x, node, module, last, flags);
    else if (target) RbField.owner.set(note(x, node, [Key.mixin(target), Key.heir(last)], flags, module), receiver);
    else if (isForGroups) note(x, node, [Key.mixin(EVERY_GROUP), Key.loose(last)], 0, module);
    else loosen(x, node);
  }
}

/** A field with a reader, a writer or both. */
export function accessor(x: Context, word: Word, reads: boolean, writes: boolean, side = x.frame.side): Draft {
  const names = [...(reads ? [word.text] : []), ...(writes ? [`${word.text}=`] : [])];
  const decl = declareMember(x, 'field', word, word, { ...x.frame, side }, names);
  if (writes) decl.flags |= RbFlag.Writable;
  return decl;
}

function attributes(x: Context, { name, args }: Call): void {
  const { b, frame } = x;
  for (const word of x.take(...args)) {
    const writes = name === 'attr_writer' || name === 'attr_accessor';
    const decl = accessor(x, word, name !== 'attr_writer', writes);
    const variable = b.member(x.selfOf(frame.owner, frame.side), `@${word.text}`);
    decl.type = writes ? NO_EXPR : variable;
    if (writes) note(x, word, [Key.method(`@${word.text}`)], flagsOf(frame.side));
    const site = b.site(word, variable, 'accesses-property', EdgeFlag.Implicit | EdgeFlag.Tentative);
    site.name = `@${word.text}`;
  }
}

/** A method that calls `called` on `to`. */
export function forwarder(x: Context, name: Word, called: Word, to: ExprId): Draft {
  const decl = declareMember(
    x,
    'method',
    { start: Math.min(name.start, called.start), end: Math.max(name.end, called.end) },
    name,
  );
  decl.params = anyParameters(x);
  decl.type = x.b.call(x.mention(called, to, 'calls'));
  return decl;
}

/** What `:customer`, `:@customer` or a constant stands for as the target of a delegation. */
export function delegate(x: Context, node: Node): ExprId {
  const { b, frame } = x;
  const self = b.operator(Op.Sent, [x.selfOf(frame.owner, frame.side)]);
  const word = x.word(node);
  if (word ? !/^[@\w:]+$/.test(word.text) : !lastNameAt(x, node)) return NO_EXPR;
  const value = !word
    ? constant(x, node)
    : /^[A-Z:]/.test(word.text)
      ? x.constantIn(word)
      : x.mention(word, self, 'calls', word.text[0] === '@' ? EdgeFlag.Tentative : 0);
  x.taken.add(node);
  return word && /^[a-z_]/.test(word.text) ? b.call(value) : value;
}

/** Each of some methods that were made by one call depends on the site of its target. */
export function shareSite(x: Context, index: number, owners: readonly Draft[]): void {
  const site = x.b.sites[index];
  if (site)
    for (const owner of owners) x.b.sites.push({ ...site, owner: owner.index, flags: site.flags | EdgeFlag.Implicit });
}

function forwardable(x: Context, { name, args: [target = 0, ...rest] }: Call): void {
  const count = x.b.sites.length;
  const to = delegate(x, target);
  const hasSite = x.b.sites.length > count;
  const names = x.take(...rest);
  const made = name.endsWith('s')
    ? names.map((word) => forwarder(x, word, word, to))
    : names.slice(0, 1).map((word) => forwarder(x, names[1] ?? word, word, to));
  if (hasSite) shareSite(x, count, made);
}

function visibility(x: Context, { name, args, node }: Call): void {
  const { frame, tree } = x;
  const isForClass = name.endsWith('_class_method');
  const level = name === 'module_function' ? '' : name.replace('_class_method', '');
  if (name === 'module_function') extendSelf(x, node);
  if (args.length === 0 && !isForClass) frame.defaults.visibility = level;
  const side = isForClass ? Side.Class : frame.side;
  for (const each of args.filter((one) => tree.type(one).endsWith('method'))) {
    setVisibility(method(x, each), level);
    x.taken.add(each);
  }
  for (const word of x.take(...args)) {
    x.mention(word, x.b.operator(Op.Sent, [x.selfOf(frame.owner, side)]));
    const decl = x.methods.get(`${frame.owner.index}${side}${word.text}`);
    if (decl) setVisibility(decl, level);
  }
}

/** A method whose body is a block, or a lambda. */
export function methodOfBlock(x: Context, node: Node, name: Word, body: Node, side: Side): Draft {
  const decl = declareMember(x, 'method', node, name, { ...x.frame, side });
  decl.params = anyParameters(x);
  if (!body || x.tree.type(body) === 'block_argument') return decl;
  const own = { decl, results: [] as ExprId[] };
  const { value, params } = block(x, body, { ...x.runningOn(side), method: own });
  decl.bodyStart = x.tree.start(x.tree.field(body, 'body') || body);
  decl.params = params;
  decl.type = union(x.b, [value, ...own.results]);
  return decl;
}

function defineMethod(x: Context, { node, name, args: [first = 0], block: body }: Call): void {
  const side = name === 'define_method' ? x.frame.side : Side.Class;
  const [word] = x.take(first);
  if (word) return void methodOfBlock(x, node, word, body, side);
  mixin(x, node, NO_EXPR, '', flagsOf(side));
  if (body && x.tree.type(body) !== 'block_argument') block(x, body, x.runningOn(side));
}

const DEFINING = /^([cm]?attr_(reader|writer|accessor)|class_attribute|has_(one|many)|belongs_to|define_method)$/;

const MACROS: Record<string, (x: Context, call: Call) => void> = {
  attr: attributes,
  attr_reader: attributes,
  attr_writer: attributes,
  attr_accessor: attributes,
  private: visibility,
  protected: visibility,
  public: visibility,
  module_function: visibility,
  private_class_method: visibility,
  public_class_method: visibility,
  def_delegator: forwardable,
  def_delegators: forwardable,
  def_instance_delegator: forwardable,
  def_instance_delegators: forwardable,
  define_method: defineMethod,
  define_singleton_method: defineMethod,
  alias_method(x, { node, args }) {
    if (args.every((each) => x.word(each))) alias(x, node, ...x.take(...args));
    else mixin(x, node, NO_EXPR, '', flagsOf(x.frame.side));
  },
  private_constant: (x, { args }) => x.take(...args).forEach((word) => x.constantIn(word)),
  class_eval(x, { node, args }) {
    if (args.length > 0) for (const side of [Side.Instance, Side.Class]) mixin(x, node, NO_EXPR, '', flagsOf(side));
  },
};

export function macro(x: Context, call: Call, receiver: ExprId): undefined {
  const { frame } = x;
  const { name, args } = call;
  if (args.length > 0) mixins(x, call, receiver);
  if (name === 'extending') for (const each of args) loosen(x, each);
  if (!frame.isBody && !call.receiverNode && DEFINING.test(name) && x.tree.type(args[0] ?? 0) === 'simple_symbol') {
    // A method that is itself a macro defines these in whichever class calls it.
    const body = x.bodyOf(frame.lexical, openBlock(x, call.node, NO_EXPR));
    return x.within(body, () => macro(x, call, body.self));
  }
  if (!frame.isBody || receiver !== frame.self) return undefined;
  const own = name === 'module_eval' ? 'class_eval' : name;
  if (Object.hasOwn(MACROS, own)) MACROS[own]!(x, call);
  else if (frame.owner.kind !== 'module' && !(frame.owner.flags & RbFlag.Group) && !railsMacro(x, call)) {
    const symbols = args.filter((each) => x.tree.type(each) === 'simple_symbol');
    if (symbols.length > 0)
      note(
        x,
        call.node,
        symbols.map((each) => Key.mentioned(x.word(each)!.text)),
      );
  }
  return undefined;
}
