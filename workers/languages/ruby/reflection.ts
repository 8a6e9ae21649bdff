// Calls that take the name of a method, a variable or a constant, and code in strings.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import { Form } from '../../../server/model/spelling.ts';
import { store } from './assignments.ts';
import type { Call, Context } from './context.ts';
import { expression } from './expressions.ts';
import { Lookup, Op } from './terms.ts';

function sent(x: Context, { name, args, pairs }: Call, receiver: ExprId): ExprId | undefined {
  const { b, tree } = x;
  const [first = 0, ...rest] = args;
  const [word] = x.word(first) ? x.take(first) : [];
  if (!word) {
    if (tree.type(first).endsWith('_argument')) return undefined;
    b.computed(first, receiver, expression(x, first));
    x.taken.add(first);
    return undefined;
  }
  const isSetter = /\w=$/.test(word.text);
  const member = b.member(b.operator(Op.Sent, [receiver]), word.text);
  const isCounted = pairs.length === 0 && !rest.some((each) => tree.type(each).endsWith('_argument'));
  const expr = b.call(member, isCounted ? rest.map(() => NO_EXPR) : [b.add({ op: 'spread', of: NO_EXPR })]);
  const flags = (name === 'try' ? EdgeFlag.Tentative : 0) | (isSetter ? EdgeFlag.Write : 0);
  if (name === 'method' || name === 'public_method') return void b.site(word, member, 'references');
  b.site({ start: word.start, end: word.end - +isSetter }, expr, 'calls', flags);
  return expr;
}

/** The words of code in a string may name anything. */
function evaluated(x: Context, { args: [code = 0] }: Call): void {
  const { tree, b } = x;
  for (const piece of tree.children(tree.type(code) === 'heredoc_beginning' ? x.heredocOf(code) : code)) {
    if (!tree.type(piece).endsWith('_content')) continue;
    for (const { 0: text, index } of tree.text(piece).matchAll(/@?[\p{ID_Start}_]\p{ID_Continue}*[?!]?/gu)) {
      const start = tree.start(piece) + index;
      b.words.push({ start, end: start + text.length, text, form: Form.Name });
    }
  }
}

/** Gives the value of the call, if that is not simply what its method returns. */
export function reflection(x: Context, call: Call, receiver: ExprId): ExprId | undefined {
  const { b, frame } = x;
  const [first] = call.args;
  if (!first) return undefined;
  switch (call.name) {
    case 'send':
    case '__send__':
    case 'public_send':
    case 'try':
    case 'try!':
    case 'method':
    case 'public_method':
      return sent(x, call, receiver);
    case 'respond_to?':
      for (const word of x.take(first))
        x.mention(word, b.operator(Op.Sent, [receiver]), 'references', EdgeFlag.Tentative);
      return undefined;
    case 'const_get': {
      const word = x.word(first);
      if (!word || !/^[A-Z]\w*$/.test(word.text)) return undefined;
      x.take(first);
      return b.site(word, b.member(receiver, word.text, Lookup.Plain), 'references').expr;
    }
    case 'instance_variable_set': {
      const word = x.word(first);
      if (word && receiver === frame.self && frame.selfSide) store(x, word, word.text, frame.selfSide, NO_EXPR);
      return undefined;
    }
    case 'eval':
    case 'class_eval':
    case 'module_eval':
    case 'instance_eval':
      evaluated(x, call);
      return undefined;
    default:
      return undefined;
  }
}
