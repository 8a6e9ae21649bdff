// The conventions of RSpec, minitest, Rails's tests and FactoryBot.
import { camelize } from '../../../server/frameworks/kit/inflections.ts';
import { knownInTests } from '../../../server/frameworks/kit/known.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, type DeclKind } from '../../../server/model/kinds.ts';
import type { Draft } from '../../facts/builder.ts';
import { block } from './blocks.ts';
import { GUESSED, type Call, type Context } from './context.ts';
import { anyParameters, lastNameAt } from './definitions.ts';
import { constant } from './expressions.ts';
import { methodOfBlock, mixin, note } from './macros.ts';
import { Form, Key, Op, RbField, RbFlag, Side } from './terms.ts';

export const isAssertion = knownInTests('ruby', 'assertions');
const isCase = knownInTests('ruby', 'cases');
const isSuite = knownInTests('ruby', 'suites');
const isHook = knownInTests('ruby', 'fixtures');

const MAX_TITLE = 100;

export const isTestMethod = ({ dialect, frame }: Context, name: string): boolean =>
  dialect === 'test' &&
  name.startsWith('test_') &&
  frame.isBody &&
  frame.owner.kind === 'class' &&
  frame.defaults.visibility !== 'private';

/** `OrdersControllerTest` tests `OrdersController`, which it need never name. */
export function testedClass(x: Context, decl: Draft): void {
  const [, name] = /^(\w+(?:Controller|Helper|Mailer|Channel))Test$/.exec(decl.name) ?? [];
  const at = { start: decl.nameEnd, end: decl.nameEnd };
  const path = [...(decl.qualifier ? decl.qualifier.split('.') : []), name].join('::');
  if (!name) return;
  const tested = x.conventional(at, path, GUESSED);
  if (name.endsWith('Helper')) mixin(x, at, tested, name, 0);
  else x.tested.set(decl, tested);
}

function declareTitled(x: Context, kind: DeclKind, call: Call): Draft {
  const { tree, b } = x;
  const {
    node,
    args: [first = 0, ...tags],
    block: body,
  } = call;
  const word = x.word(first);
  const source = first || tree.field(body, 'body');
  const text =
    word?.text ?? tree.slice(tree.start(source), Math.min(tree.end(source), tree.start(source) + 2 * MAX_TITLE));
  const name =
    (word ? text : text.replace(/^["']|["']$/g, '').slice(0, MAX_TITLE)).replaceAll(/\s+/g, ' ').trim() || 'example';
  if (word) x.taken.add(first);
  const decl = b.declare({
    kind,
    parent: x.frame.owner.index,
    node,
    nameNode: word,
    name,
    body,
    flags: DeclFlag.TestCode,
  });
  const isTagged = (tag: string) =>
    tags.some((each) => x.word(each)?.text === tag) || !/^(|false)$/.test(tree.type(x.option(call, tag)));
  if (call.name.startsWith('x') || isTagged('skip') || isTagged('pending'))
    decl.annotations = [{ name: 'skip', argument: '' }];
  else if (/^f(it|describe|context)$/.test(call.name) || isTagged('focus'))
    decl.annotations = [{ name: 'only', argument: '' }];
  return decl;
}

function isInShared({ b, frame }: Context): boolean {
  for (let decl: Draft | undefined = frame.owner; decl; decl = b.decls[decl.parentIndex])
    if (decl.flags & RbFlag.Shared) return true;
  return false;
}

/** A group takes in the shared contexts that have one of its tags, each of which is written here with a colon. */
function tagsOf(x: Context, { args, pairs }: Call): string[] {
  const { tree } = x;
  const tags = args.slice(1).flatMap((node) => x.word(node)?.text ?? []);
  for (const pair of pairs) {
    const [key, value] = [x.word(tree.field(pair, 'key'))?.text, tree.field(pair, 'value')];
    tags.push(tree.type(value) === 'true' ? `${key}` : `${key} ${x.word(value)?.text}`);
  }
  return tags.map((tag) => `:${tag}`);
}

/** `config.include_context 'title', :tag` */
function configureContext(x: Context, call: Call): void {
  const [word] = x.take(call.args[0] ?? 0);
  if (!word) return;
  const shared = x.b.operator(Op.SharedGroup, [x.b.declaration(x.frame.owner.index)], word.text);
  x.b.site(word, shared, 'references');
  note(x, call.node, tagsOf(x, call).map(Key.shared), 0, shared);
}

function group(x: Context, call: Call, isShared: boolean): Draft {
  const { b } = x;
  const [first = 0] = call.args;
  const isInner = isInShared(x);
  const decl = declareTitled(x, 'namespace', call);
  decl.flags |= RbFlag.Group | (isShared ? RbFlag.Shared : 0);
  if (isShared) decl.published = [decl.name, ...tagsOf(x, call)].map(Key.shared);
  if (lastNameAt(x, first)) {
    RbField.owner.set(decl, constant(x, first));
    x.taken.add(first);
  }
  x.tested.set(decl, RbField.owner.of(decl) || (x.tested.get(x.frame.owner) ?? NO_EXPR));
  // The examples of a shared group run where it is used, so it has to lead to the groups inside it.
  if (isInner)
    Object.assign(
      b.site({ start: decl.start, end: decl.start }, b.declaration(decl.index), 'references', EdgeFlag.Implicit),
      { owner: decl.parentIndex, name: decl.name },
    );
  const frame = x.bodyOf(x.frame.lexical, decl);
  for (const tag of isShared ? [] : tagsOf(x, call)) {
    const contexts = b.operator(Op.SharedGroup, [b.declaration(decl.index)], tag);
    const at = { start: decl.nameEnd, end: decl.nameEnd };
    x.within(frame, () => note(x, at, [], 0, contexts));
    b.site(at, contexts, 'references', EdgeFlag.Implicit | EdgeFlag.Passed).name = tag;
  }
  block(x, call.block, frame);
  return decl;
}

/** `it_behaves_like` is a test of its own, in which the shared examples run. */
function sharing(x: Context, call: Call): void {
  const { b } = x;
  const { name, args, node } = call;
  const word = x.word(args[0] ?? 0);
  if (!word) return;
  const shared = b.operator(
    Op.SharedGroup,
    [b.declaration(x.frame.owner.index)],
    word.text.replaceAll(/\s+/g, ' ').trim(),
  );
  const site = b.site(word, shared, 'references');
  x.taken.add(args[0]!);
  if (name.startsWith('include_')) note(x, node, [], 0, shared);
  const inner = call.block && x.tree.type(call.block) !== 'block_argument' ? group(x, call, false) : undefined;
  if (inner) {
    Object.assign(inner, { nameStart: inner.start, nameEnd: inner.start });
    x.within({ ...x.frame, owner: inner }, () => note(x, node, [], 0, shared));
  }
  if (name === 'include_context' || isInShared(x)) return;
  const parent = (inner ?? x.frame.owner).index;
  site.owner = b.declare({ kind: 'test', parent, node: inner ? word : node, name: `behaves like ${word.text}` }).index;
}

function memoized(x: Context, { node, name, at, args, block: body }: Call): void {
  const own = { ...x.b.rangeOf(at), text: 'subject' };
  const [word = name.startsWith('subject') ? own : undefined] = x.take(args[0] ?? 0);
  if (!word) return;
  const decl = methodOfBlock(x, node, word, body, Side.Instance);
  decl.params = [];
  // `is_expected` calls the subject.
  if (name.endsWith('!') || name.startsWith('subject')) decl.flags |= DeclFlag.Implicit;
  if (word === own || !name.startsWith('subject')) return;
  // A subject with a name has both.
  x.b.declare({ kind: 'import', parent: decl.parentIndex, node, name: 'subject', type: x.b.declaration(decl.index) });
}

function factory(x: Context, call: Call): void {
  const { b, frame } = x;
  const [word] = x.take(call.args[0] ?? 0);
  if (!word) return;
  const decl = b.declare({
    kind: 'function',
    parent: frame.lexical.index,
    node: call.node,
    nameNode: word,
    body: call.block,
    flags: DeclFlag.TestCode,
  });
  decl.params = anyParameters(x);
  decl.published = [word, ...x.take(x.option(call, 'aliases'))].map(({ text }) => Key.factory(text));
  const [written, parent] = [x.option(call, 'class'), x.word(x.option(call, 'parent'))];
  const named = x.word(written);
  const outer = frame.method?.decl.published[0]?.startsWith(Key.factory('')) ? frame.method.decl : undefined;
  const inherited = parent ? b.operator(Op.Factory, [], parent.text) : outer ? b.declaration(outer.index) : NO_EXPR;
  if (inherited) b.site(parent ?? word, inherited, 'calls', parent ? 0 : EdgeFlag.Implicit);
  if (inherited && !written) decl.type = b.operator(Op.Made, [inherited]);
  else {
    const model =
      written && !named
        ? constant(x, written)
        : named && /^[A-Z:]/.test(named.text)
          ? x.constantIn(named)
          : x.conventional(named ?? word, camelize((named ?? word).text), GUESSED);
    decl.type = b.operator(Op.Instance, [model]);
  }
  x.taken.add(written).add(x.option(call, 'parent'));
  if (call.block)
    block(x, call.block, {
      ...frame,
      self: x.unknownSelf,
      selfSide: undefined,
      isBody: false,
      method: { decl, results: [] },
    });
}

/** The calls that make up a suite. */
export function testMacro(x: Context, call: Call): undefined {
  const { tree, frame } = x;
  const { name, receiverNode, block: body } = call;
  if (x.hasSuites && receiverNode && name === 'include_context') return void configureContext(x, call);
  if (!x.hasSuites || (receiverNode && lastNameAt(x, receiverNode) !== 'RSpec')) return undefined;
  if (name === 'factory') return void factory(x, call);
  // A block that is not known, around some examples, is taken for part of their group.
  if (frame.method || (!frame.isBody && frame.selfSide)) return undefined;
  const hasBlock = body !== 0 && tree.type(body) !== 'block_argument';
  const isInSuite = frame.owner.kind !== 'module';
  if (/^(it_behaves_like|it_should_behave_like|include_(examples|context))$/.test(name)) sharing(x, call);
  else if (!hasBlock) return undefined;
  else if (isSuite(name) || /^shared_(examples(_for)?|context)$/.test(name)) group(x, call, name.startsWith('shared'));
  else if (isInSuite && /^(let|subject|given|let_it_be\w*)!?$/.test(name)) memoized(x, call);
  else if (isInSuite && (isCase(name) || isHook(name))) {
    if (isCase(name) && !isInShared(x)) declareTitled(x, 'test', call);
    block(x, body, x.runningOn(Side.Instance));
  }
  return undefined;
}

/** `get :show` calls an action, and `create(:order)` a factory. Gives the value of the latter. */
export function testCall(x: Context, { name, receiverNode, args: [first = 0] }: Call): ExprId | undefined {
  const { b, tree } = x;
  if (x.dialect !== 'test' || tree.type(first) !== 'simple_symbol' || x.taken.has(first)) return undefined;
  const word = x.word(first)!;
  const tested = x.tested.get(x.frame.owner);
  if (tested && !receiverNode && /^(get|post|put|patch|delete|head|process)$/.test(name)) {
    x.mention(word, b.operator(Op.Instance, [tested]), 'calls', EdgeFlag.Tentative);
    x.taken.add(first);
  } else if (
    /^((create|build|build_stubbed)(_list|_pair)?|attributes_for|association)$/.test(name) &&
    (!receiverNode || /^Factory(Bot|Girl)$/.test(tree.text(receiverNode)))
  ) {
    const expr = b.operator(Op.Factory, [], word.text);
    b.site(word, expr, 'calls', EdgeFlag.Tentative);
    const made = b.operator(Op.Made, [expr]);
    return name === 'attributes_for' ? undefined : /_(list|pair)$/.test(name) ? b.applied(Form.List, made) : made;
  }
  return undefined;
}
