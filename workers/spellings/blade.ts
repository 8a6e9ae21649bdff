// Blade templates, whose echoes and directives hold PHP.
import { Form } from '../../server/model/spelling.ts';
import type { Collector } from './collector.ts';

const CLOSERS: Record<string, string> = { '{{--': '--}}', '{{': '}}', '{!!': '!!}', '<?': '?>' };
/** Then come a directive with arguments, a block of code, and an attribute that is bound. */
const OPENERS = /\{\{(?:--)?|\{!!|<\?|(?<!\w)@\w+ ?(\()|(?<!\w)@(php)\b|(?<=\s)(?:wire)?:[\w.:-]{1,80}=(["'])/g;
const TOKENS = /'[^'\n]{0,500}'|\$?[\p{ID_Start}_]\p{ID_Continue}*/gu;
const REACH = 20_000;

function closingParenthesis(text: string): number {
  let depth = 1;
  for (const { 0: token, index } of text.matchAll(/'[^'\n]{0,500}'|"[^"\n]{0,500}"|[()]/g)) {
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
    if (depth === 0) return index;
  }
  return -1;
}

/** A variable may be a property of the component that the template belongs to. */
function scanCode(out: Collector, start: number, end: number): void {
  for (const { 0: token, index } of out.text.slice(start, end).matchAll(TOKENS)) {
    const [from, to] = [start + index, start + index + token.length];
    if (token[0] === "'") out.phrase(from + 1, to - 1);
    else if (token[0] === '$') out.add(from + 1, to, Form.TemplateName);
    else out.identifier(from, to);
  }
}

export function scanBlade(out: Collector): void {
  const { text } = out;
  const openers = new RegExp(OPENERS);
  for (let match; (match = openers.exec(text));) {
    const [opener, parenthesis, block, quote] = match;
    const from = openers.lastIndex;
    const rest = text.slice(from, from + REACH);
    const length = parenthesis ? closingParenthesis(rest) : rest.indexOf(quote ?? CLOSERS[opener] ?? `@end${block}`);
    // What is not closed is taken for code as far as was looked.
    openers.lastIndex = from + (length < 0 ? rest.length : length);
    if (quote && opener.startsWith('wire')) out.expression(from, openers.lastIndex);
    else if (opener !== '{{--' || length < 0) scanCode(out, from, openers.lastIndex);
  }
}
