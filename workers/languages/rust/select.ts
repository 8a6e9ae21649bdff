// The arms of `select!`: `pattern = future, if condition => body`.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { ROOT, type Node, type Tree } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
import { pattern } from './patterns.ts';
import { statements } from './statements.ts';
import { readTokens } from './tokens.ts';

type Span = [first: Node, last: Node];

/** Undefined if the tokens are no list of arms. */
function armsOf(tree: Tree, tokens: Node): { head: Span; body: Span }[] | undefined {
  const arms = [];
  const isEnd = (token: Node) => tree.next(token) === 0;
  let token = tree.next(tree.first(tokens));
  while (!isEnd(token)) {
    const head: Span = [token, token];
    for (; tree.type(token) !== '=>'; token = tree.next(token)) {
      if (isEnd(token)) return undefined;
      // After `biased;`
      if (tree.type(token) === ';') head[0] = tree.next(token);
      head[1] = token;
    }
    token = tree.next(token);
    const body: Span = [token, token];
    const isBlock = tree.source[tree.start(token)] === '{';
    for (; !isEnd(token) && tree.type(token) !== ',' && !(isBlock && token !== body[0]); token = tree.next(token))
      body[1] = token;
    if (tree.type(token) === ',') token = tree.next(token);
    arms.push({ head, body });
  }
  return arms;
}

function readHead(x: Context): true {
  const { tree } = x;
  const [, condition] = tree.children(ROOT);
  const binding = tree.firstNamed(ROOT);
  const future = expression(x, tree.field(binding, 'value'));
  expression(x, condition ?? 0);
  pattern(x, tree.field(binding, 'pattern'), x.operator('associated', [future], 'Output'));
  return true;
}

/** Returns the values of the arms; undefined if it is some other macro of that name. */
export function selectArms(x: Context, tokens: Node): ExprId[] | undefined {
  const { tree } = x;
  const textOf = ([first, last]: Span) => tree.source.slice(tree.start(first), tree.end(last));
  return armsOf(tree, tokens)?.map(({ head, body }) =>
    x.locals.within(() => {
      const binding = textOf(head).replace(/,(\s*)if\b/, ';$1  ');
      // `else`, `default` and `complete` bind nothing.
      if (head[0] !== head[1] && !x.reparsed(tree.start(head[0]), ['let ', binding, ';'], () => readHead(x)))
        readTokens(x, ...head);
      const value = x.reparsed(tree.start(body[0]), ['{', textOf(body), '}'], () => statements(x, ROOT));
      if (value === undefined) readTokens(x, ...body);
      return value ?? NO_EXPR;
    }),
  );
}
