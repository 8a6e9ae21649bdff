// Functions whose head is a macro: test cases, and the likes of `PHP_FUNCTION(strlen) { ... }`.
import { knownInTests } from '../../../server/frameworks/kit/known.ts';
import { NO_EXPR } from '../../../server/model/expr.ts';
import { DeclFlag, Space } from '../../../server/model/kinds.ts';
import type { Range } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { DeclField } from '../../../server/model/declaration.ts';
import { readLoosely } from './asides.ts';

import { item } from './statements.ts';
import { hashTokens, isString, splitArguments, type Token } from './tokens.ts';
import { ANY_TYPE, ANY_VALUE, type Context } from './context.ts';

const isTest = knownInTests('c', 'cases');
/** The first argument of these is a class that the test's body is a member of. */
const hasFixture = knownInTests('c', 'fixtures');
const BOOST_FIXTURE = 'BOOST_FIXTURE_TEST_CASE';

interface Title extends Range {
  name: string;
  suite: string;
}

/** A test is called by its description, or `Suite.Name`. */
function titleOf(macro: Token, args: readonly Token[][]): Title {
  const description = args.flat().find(isString);
  if (description && isTest(macro.text)) {
    return { start: description.start + 1, end: description.end - 1, name: description.text.slice(1, -1), suite: '' };
  }
  const words = args.flatMap((arg) => (arg.length === 1 && arg[0]!.isWord ? arg : []));
  if (!isTest(macro.text))
    return { ...(words[0] ?? macro), name: `${macro.text}(${words.map(({ text }) => text).join(',')})`, suite: '' };
  const hasSuite = words.length >= 2 && !macro.text.startsWith('BOOST_');
  const name = words[hasSuite ? 1 : 0] ?? macro;
  return { ...name, name: name.text, suite: hasSuite ? words[0]!.text : '' };
}

export function macroDefinedFunction(x: Context, node: Node, head: readonly Token[]): void {
  const { b } = x;
  const macro = head[0]!;
  const args = splitArguments(head.slice(2, -1));
  const { name, suite, start, end } = titleOf(macro, args);
  const body = x.t.field(node, 'body');
  const draft = b.declare({
    kind: isTest(macro.text) ? 'test' : x.inClass ? 'method' : 'function',
    parent: x.at.parent,
    node: x.range(node),
    nameNode: { start, end },
    name: name || macro.text,
    space: 0,
    flags: isTest(macro.text) ? 0 : DeclFlag.Implicit,
  });
  draft.qualifier = suite;
  draft.bodyStart = x.start(body);
  draft.signatureHash = hashTokens(head.filter((token) => token.end < start || token.start > end));
  x.site(macro, x.global(macro.text, ANY_VALUE), 'calls');

  const fixture = macro.text === BOOST_FIXTURE ? args[1] : hasFixture(macro.text) ? args[0] : undefined;
  if (fixture?.length === 1) {
    DeclField.owner.set(draft, x.global(fixture[0]!.text, ANY_TYPE));
    x.site(fixture[0]!, DeclField.owner.of(draft), 'uses-type');
  } else if (fixture) DeclField.owner.set(draft, readLoosely(x, fixture, Space.Type | Space.Namespace));
  const inside =
    DeclField.owner.of(draft) === NO_EXPR
      ? {}
      : { scope: draft.index, self: b.applied('instance', DeclField.owner.of(draft)) };
  x.within({ ...inside, parent: draft.index, callable: draft }, () => {
    // The macro may make parameters of its arguments.
    if (draft.kind !== 'test')
      for (const word of args.slice(1).map((arg) => arg.at(-1)))
        if (word?.isWord) x.locals.set(word.text, { expr: NO_EXPR });
    item(x, body);
  });
}
