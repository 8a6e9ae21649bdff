// Reads tokens that have no known grammar: the body of a macro, or arguments such as those of `json!`.
// It picks out chains like `a::b(…).c`, and only where they start at a variable or look like a path.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { FIELD, isCapitalised, METHOD } from './terms.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';
import { pathStart, pathStep, withSite } from './paths.ts';

/** After these, a word is a member of something unknown or a new name. */
const NOT_A_START = /^(\.|::|'|\$|fn|struct|enum|trait|type|mod|let|const|static)$/;

class TokenReader {
  private readonly cx: Context;
  private token: Node;

  constructor(cx: Context, first: Node) {
    this.cx = cx;
    this.token = first;
  }

  run(last: Node): void {
    const { cx } = this;
    const { tree } = cx;
    for (let previous = ''; this.token && this.token <= last;) {
      const { token } = this;
      const form = tree.type(token);
      const isWord =
        /^(identifier|self|super|crate)$/.test(form) || (form === 'metavariable' && tree.text(token) === '$crate');
      if (form === '.' && this.peek() === 'identifier') this.members(NO_EXPR);
      else if (isWord && !NOT_A_START.test(previous)) this.members(this.start());
      else {
        const isGroup = form === 'token_tree' || form === 'token_repetition';
        if (isGroup && previous !== '#') readGroup(cx, token);
        this.token = tree.next(token);
      }
      previous = form;
    }
  }

  private peek(): string {
    return this.cx.tree.type(this.cx.tree.next(this.token));
  }

  private isCalled(): boolean {
    const { tree } = this.cx;
    return this.peek() === 'token_tree' && tree.source[tree.start(tree.next(this.token))] === '(';
  }

  private space(): number {
    if (this.peek() === '::') return Space.Type;
    if (this.peek() === '!') return Space.Macro;
    return this.isCalled() || !isCapitalised(this.cx.name(this.token)) ? Space.Value : Space.Type | Space.Value;
  }

  /** Ends at the token after the word, or after its arguments. */
  private finish(name: Node, callee: ExprId, flags: number): ExprId {
    const { cx } = this;
    const { tree, b } = cx;
    const isCalled = this.isCalled();
    const expr = b.exprs[callee]!;
    const isField = expr.op === 'member' && expr.space === FIELD;
    const kind = isCalled || this.peek() === '!' ? 'calls' : isField ? 'accesses-property' : 'references';
    if (name) cx.site(name, callee, kind, isField ? flags | EdgeFlag.Read : flags);
    this.token = tree.next(this.token);
    if (!isCalled) return callee;
    readGroup(cx, this.token);
    this.token = tree.next(this.token);
    const args = [b.add({ op: 'spread', of: NO_EXPR })];
    return b.add({ op: 'call', callee, args, typeArgs: [], expected: NO_EXPR, flags: 0 });
  }

  private start(): ExprId {
    const { cx } = this;
    const { tree } = cx;
    const name = cx.name(this.token);
    const continues = this.peek() === '::' || this.peek() === '!';
    const local = continues ? undefined : cx.locals.get(name);
    const isKey = this.peek() === ':' || this.peek() === '=';
    if (local || isKey || !(continues || this.isCalled() || isCapitalised(name)))
      return this.finish(0, local?.expr ?? NO_EXPR, 0);
    let path = pathStart(cx, this.token, this.space());
    while (this.peek() === '::' && /^(identifier|super|default)$/.test(tree.type(tree.next(tree.next(this.token))))) {
      this.token = tree.next(tree.next(this.token));
      path = pathStep(cx, withSite(cx, path, 'references', EdgeFlag.Tentative), this.token, this.space());
    }
    return this.finish(path.last, path.expr, EdgeFlag.Tentative);
  }

  private members(start: ExprId): void {
    const { cx } = this;
    const { tree } = cx;
    let value = start;
    for (;;) {
      if (tree.type(this.token) === '?') {
        value = cx.operator('try', [value]);
        this.token = tree.next(this.token);
      } else if (tree.type(this.token) === '.' && /^(identifier|integer_literal|await)$/.test(this.peek())) {
        const name = (this.token = tree.next(this.token));
        const member =
          tree.type(name) === 'await'
            ? cx.operator('associated', [value], 'Output')
            : cx.b.member(value, cx.name(name), this.isCalled() ? METHOD : FIELD);
        value = this.finish(tree.type(name) === 'identifier' ? name : 0, member, 0);
      } else return;
    }
  }
}

export function readTokens(cx: Context, first: Node, last: Node): void {
  new TokenReader(cx, first).run(last);
}

export const readGroup = (cx: Context, group: Node): void => readTokens(cx, cx.tree.first(group), cx.tree.size);
