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
  private readonly x: Context;
  private token: Node;

  constructor(x: Context, first: Node) {
    this.x = x;
    this.token = first;
  }

  run(last: Node): void {
    const { x } = this;
    const { tree } = x;
    for (let previous = ''; this.token && this.token <= last;) {
      const { token } = this;
      const form = tree.type(token);
      const isWord =
        /^(identifier|self|super|crate)$/.test(form) || (form === 'metavariable' && tree.text(token) === '$crate');
      if (form === '.' && this.peek() === 'identifier') this.members(NO_EXPR);
      else if (isWord && !NOT_A_START.test(previous)) this.members(this.start());
      else {
        const isGroup = form === 'token_tree' || form === 'token_repetition';
        if (isGroup && previous !== '#') readGroup(x, token);
        this.token = tree.next(token);
      }
      previous = form;
    }
  }

  private peek(): string {
    return this.x.tree.type(this.x.tree.next(this.token));
  }

  private isCalled(): boolean {
    const { tree } = this.x;
    return this.peek() === 'token_tree' && tree.source[tree.start(tree.next(this.token))] === '(';
  }

  private space(): number {
    if (this.peek() === '::') return Space.Type;
    if (this.peek() === '!') return Space.Macro;
    return this.isCalled() || !isCapitalised(this.x.name(this.token)) ? Space.Value : Space.Type | Space.Value;
  }

  /** Ends at the token after the word, or after its arguments. */
  private finish(name: Node, callee: ExprId, flags: number): ExprId {
    const { x } = this;
    const { tree, b } = x;
    const isCalled = this.isCalled();
    const expr = b.exprs[callee]!;
    const isField = expr.op === 'member' && expr.space === FIELD;
    const kind = isCalled || this.peek() === '!' ? 'calls' : isField ? 'accesses-property' : 'references';
    if (name) x.site(name, callee, kind, isField ? flags | EdgeFlag.Read : flags);
    this.token = tree.next(this.token);
    if (!isCalled) return callee;
    readGroup(x, this.token);
    this.token = tree.next(this.token);
    const args = [b.add({ op: 'spread', of: NO_EXPR })];
    return b.call(callee, args);
  }

  private start(): ExprId {
    const { x } = this;
    const { tree } = x;
    const name = x.name(this.token);
    const continues = this.peek() === '::' || this.peek() === '!';
    const local = continues ? undefined : x.locals.get(name);
    const isKey = this.peek() === ':' || this.peek() === '=';
    if (local || isKey || !(continues || this.isCalled() || isCapitalised(name)))
      return this.finish(0, local?.expr ?? NO_EXPR, 0);
    let path = pathStart(x, this.token, this.space());
    while (this.peek() === '::' && /^(identifier|super|default)$/.test(tree.type(tree.next(tree.next(this.token))))) {
      this.token = tree.next(tree.next(this.token));
      path = pathStep(x, withSite(x, path, 'references', EdgeFlag.Tentative), this.token, this.space());
    }
    return this.finish(path.last, path.expr, EdgeFlag.Tentative);
  }

  private members(start: ExprId): void {
    const { x } = this;
    const { tree } = x;
    let value = start;
    for (;;) {
      if (tree.type(this.token) === '?') {
        value = x.operator('try', [value]);
        this.token = tree.next(this.token);
      } else if (tree.type(this.token) === '.' && /^(identifier|integer_literal|await)$/.test(this.peek())) {
        const name = (this.token = tree.next(this.token));
        const member =
          tree.type(name) === 'await'
            ? x.operator('associated', [value], 'Output')
            : x.b.member(value, x.name(name), this.isCalled() ? METHOD : FIELD);
        value = this.finish(tree.type(name) === 'identifier' ? name : 0, member, 0);
      } else return;
    }
  }
}

export function readTokens(x: Context, first: Node, last: Node): void {
  new TokenReader(x, first).run(last);
}

export const readGroup = (x: Context, group: Node): void => readTokens(x, x.tree.first(group), x.tree.size);
