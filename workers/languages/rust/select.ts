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

function readHead(cx: Context): true {
  const { tree } = cx;
  const [, condition] = tree.children(ROOT);
  const binding = tree.firstNamed(ROOT);
  const future = expression(cx, tree.field(binding, 'value'));
  expression(cx, condition ?? 0);
  pattern(cx, tree.field(binding, 'pattern'), cx.operator('associated', [future], 'Output'));
  return true;
}

/** Returns the values of the arms; undefined if it is some other macro of that name. */
export function selectArms(cx: Context, tokens: Node): ExprId[] | undefined {
  const { tree } = cx;
  const textOf = ([first, last]: Span) => tree.source.slice(tree.start(first), tree.end(last));
  return armsOf(tree, tokens)?.map(({ head, body }) =>
    cx.locals.within(() => {
      const binding = textOf(head).replace(/,(\s*)if\b/, ';$1  ');
      // `else`, `default` and `complete` bind nothing.
      if (head[0] !== head[1] && !cx.reparsed(tree.start(head[0]), ['let ', binding, ';'], () => readHead(cx)))
        readTokens(cx, ...head);
      const value = cx.reparsed(tree.start(body[0]), ['{', textOf(body), '}'], () => statements(cx, ROOT));
      if (value === undefined) readTokens(cx, ...body);
      return value ?? NO_EXPR;
    }),
  );
}
