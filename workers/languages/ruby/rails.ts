// The macros of Rails: associations, scopes, callbacks, concerns and delegation, and the tables of `db/schema.rb`.
import { camelize, singularize } from '../../../server/frameworks/kit/inflections.ts';
import { words } from '../../../server/model/collections.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import { block, lambdaAt, lambdas } from './blocks.ts';
import { callOf } from './calls.ts';
import { GUESSED, type Call, type Context, type Word } from './context.ts';
import { alias, anyParameters, declareMember } from './definitions.ts';
import { accessor, delegate, forwarder, loosen, methodOfBlock, mixin, note, shareSite } from './macros.ts';
import { flagsOf, Form, Key, Op, RbField, RbFlag, Side } from './terms.ts';

const CALLBACK =
  /^(?:(?:prepend_|append_|skip_)?(?:before|after|around)_\w+|validate|helper_method|rescue_from|layout)$/;
/** The keys of these calls are attributes of a model, which the first set and the others read. */
const SETTING =
  words(`new create create! build update update! update_attributes assign_attributes update_columns update_all
  find_or_create_by find_or_create_by! find_or_initialize_by create_with`);
const READING = words('where not find_by find_by! exists? order rewhere destroy_by delete_by');

const instanceOf = (x: Context): ExprId => x.b.operator(Op.Sent, [x.selfOf(x.frame.owner, Side.Instance)]);
const classSide = ({ frame }: Context): Side => (frame.selfSide === Side.Includer ? Side.Includer : Side.Class);
const isOn = (x: Context, call: Call, name: string): boolean =>
  !/^(|false|nil)$/.test(x.tree.type(x.option(call, name)));

/** Symbols and lambdas that are called on an instance. They are no calls of the class's body, which runs when it is loaded. */
function callees(x: Context, nodes: readonly Node[]): void {
  const items = nodes.flatMap((node) => (x.tree.type(node) === 'array' ? x.tree.children(node) : node));
  const symbols = items.filter((node) => /^(simple_symbol|symbol_array)$/.test(x.tree.type(node)));
  for (const word of x.take(...symbols)) x.mention(word, instanceOf(x));
  lambdas(x, items, x.runningOn(Side.Instance));
}

function callback(x: Context, call: Call): void {
  const { name, args, block: body } = call;
  if (name.startsWith('validates'))
    for (const word of x.take(...args)) x.mention(word, instanceOf(x), 'references', EdgeFlag.Tentative);
  else callees(x, args);
  callees(
    x,
    ['if', 'unless', ...(name === 'rescue_from' ? ['with'] : [])].map((each) => x.option(call, each)),
  );
  // An action may be no more than a template.
  for (const word of x.take(x.option(call, 'only'), x.option(call, 'except')))
    x.mention(word, instanceOf(x), 'references', EdgeFlag.Tentative);
  if (body && x.tree.type(body) !== 'block_argument') block(x, body, x.runningOn(Side.Instance));
}

/** The class at the other end, with its site. */
function associated(x: Context, call: Call, word: Word, isMany: boolean): ExprId {
  const [named] = x.take(x.option(call, 'class_name'), x.option(call, 'source_type'));
  if (named) return named.text.includes(':') ? x.constantIn(named) : x.conventional(named, named.text, 0);
  if (['class_name', 'polymorphic', 'source', 'anonymous_class'].some((each) => isOn(x, call, each))) return NO_EXPR;
  const name = camelize(isMany ? singularize(word.text) : word.text);
  return x.conventional(word, name, x.option(call, 'through') ? GUESSED : EdgeFlag.Implicit);
}

function association(x: Context, call: Call): void {
  const { b } = x;
  const [word] = x.take(call.args[0] ?? 0);
  if (!word) return;
  const { text } = word;
  const isMany = call.name.endsWith('many');
  const made = isMany
    ? [`${singularize(text)}_ids`, `${singularize(text)}_ids=`]
    : [`build_${text}`, `create_${text}`, `create_${text}!`, `reload_${text}`];
  const decl = declareMember(x, 'field', call.node, word, { ...x.frame, defaults: { visibility: '' } }, [
    text,
    `${text}=`,
    ...made,
  ]);
  decl.flags |= RbFlag.Writable | RbFlag.Stored;
  const model = associated(x, call, word, isMany);
  const row = model && b.operator(Op.Instance, [model]);
  decl.type = isMany ? b.applied(Form.Query, row) : row;
  lambdas(x, call.args, {
    ...x.runningOn(Side.Class),
    selfSide: undefined,
    self: b.operator(Op.Sent, [b.applied(Form.Query, row)]),
  });
  loosen(x, x.option(call, 'extend'));
  const hooks = ['through', 'before_add', 'after_add', 'before_remove', 'after_remove', 'default'];
  callees(
    x,
    hooks.map((each) => x.option(call, each)),
  );
}

function scope(x: Context, { node, args: [first = 0, second = 0], block: body }: Call): void {
  const { tree } = x;
  const [word] = x.take(first);
  if (!word) return;
  let inner = second;
  while (tree.type(inner) === 'parenthesized_statements') inner = tree.firstNamed(inner);
  const lambda = lambdaAt(x, inner);
  const decl = methodOfBlock(x, node, word, lambda || (second ? 0 : body), classSide(x));
  if (lambda) {
    x.taken.add(second);
    if (lambda !== inner) x.b.inert.push({ start: tree.start(inner), end: tree.start(lambda) });
  }
  // Only a lambda counts its arguments.
  if (!/^(->|lambda)/.test(tree.text(inner))) decl.params = anyParameters(x);
  decl.flags = (decl.flags & ~DeclFlag.Protected) | RbFlag.Scope | DeclFlag.Exported;
}

function delegation(x: Context, call: Call): void {
  const target = x.option(call, 'to');
  if (!target) return;
  const count = x.b.sites.length;
  const to = delegate(x, target);
  const hasSite = x.b.sites.length > count;
  const prefix = isOn(x, call, 'prefix') ? `${(x.word(x.option(call, 'prefix')) ?? x.word(target))?.text}_` : '';
  const frame = { ...x.frame, defaults: { visibility: isOn(x, call, 'private') ? 'private' : '' } };
  const made = x.within(frame, () =>
    x.take(...call.args).map((word) => forwarder(x, { ...word, text: prefix + word.text }, word, to)),
  );
  if (hasSite) shareSite(x, count, made);
}

/** One field, which both the class and its instances can read and write. */
function classAttributes(x: Context, { name, args }: Call): void {
  for (const word of x.take(...args)) {
    const decl = accessor(x, word, !name.endsWith('writer'), !name.endsWith('reader'), classSide(x));
    decl.flags |= RbFlag.BothSides;
    if (name === 'class_attribute') decl.published = [...decl.published, Key.method(`${word.text}?`)];
  }
}

function concern(x: Context, { name, block: body }: Call): void {
  const { lexical, owner } = x.frame;
  const side = name === 'class_methods' ? Side.Includer : Side.Instance;
  if (body && x.tree.type(body) !== 'block_argument') block(x, body, x.bodyOf(lexical, owner, side, Side.Includer));
}

function helpers(x: Context, { args }: Call): void {
  for (const word of x.take(...args)) x.conventional(word, `${camelize(word.text)}Helper`, GUESSED);
}

const MACROS: Record<string, (x: Context, call: Call) => void> = {
  belongs_to: association,
  has_one: association,
  has_many: association,
  has_and_belongs_to_many: association,
  scope,
  default_scope(x, { args, block: body }) {
    lambdas(x, args, x.runningOn(classSide(x)));
    if (body && x.tree.type(body) !== 'block_argument') block(x, body, x.runningOn(classSide(x)));
  },
  delegate: delegation,
  delegate_missing_to: (x, { node }) => void mixin(x, node, NO_EXPR, '', flagsOf(x.frame.side)),
  alias_attribute(x, { node, args }) {
    const [name, original] = x.take(...args);
    alias(x, node, name, original);
  },
  included: concern,
  prepended: concern,
  class_methods: concern,
  helper: helpers,
};

/** Whether the call is one of them. */
export function railsMacro(x: Context, call: Call): boolean {
  const { name } = call;
  if (Object.hasOwn(MACROS, name)) MACROS[name]!(x, call);
  else if (/^(thread_)?[cm]attr_(reader|writer|accessor)$|^class_attribute$/.test(name)) classAttributes(x, call);
  else if (CALLBACK.test(name) || name.startsWith('validates')) callback(x, call);
  else return false;
  return true;
}

/** The sites of the keys in `Order.create(total: 1)` and `where(total: 1)`. They stay spellings too. */
export function attributeKeys(x: Context, { name, pairs }: Call, receiver: ExprId): void {
  const sets = SETTING.has(name);
  for (const pair of sets || READING.has(name) ? pairs : []) {
    const word = x.word(x.tree.field(pair, 'key'));
    if (!word || !/^\w+$/.test(word.text)) continue;
    const expr = x.b.operator(Op.Attribute, [receiver], word.text + (sets ? '=' : ''));
    x.b.site(word, expr, 'accesses-property', EdgeFlag.Key | EdgeFlag.Passed | (sets ? EdgeFlag.Write : EdgeFlag.Read));
  }
}

/** `self.table_name = 'people'` */
export function tableName(x: Context, node: Node, value: Node): void {
  const decl = note(x, node, [Key.tableName(x.frame.owner.name)]);
  RbField.path.set(decl, singularize(x.word(value)?.text ?? '?'));
}

/** Declares the table of a `create_table` in a schema, with a field for each column. Returns whether it is one. */
export function table(x: Context, { node, name, args, block: body }: Call): boolean {
  const { tree, b } = x;
  const word = name === 'create_table' && body ? x.word(args[0] ?? 0) : undefined;
  if (!word) return false;
  const decl = b.declare({
    kind: 'struct',
    parent: x.frame.lexical.index,
    node,
    nameNode: word,
    body,
    flags: DeclFlag.Exported,
  });
  decl.published = [Key.table(singularize(word.text))];
  b.inert.push(b.rangeOf(node));
  for (const line of tree.childrenOfType(tree.field(body, 'body'), 'call')) {
    const call = callOf(x, line);
    const column = /^(index|\w+_constraint)$/.test(call.name) ? undefined : x.word(call.args[0] ?? 0);
    const flags = DeclFlag.Exported | RbFlag.Writable | RbFlag.Stored;
    if (column) b.declare({ kind: 'field', parent: decl.index, node: line, nameNode: column, flags });
  }
  return true;
}
