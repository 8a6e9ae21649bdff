// Templates whose expressions are Ruby. A name may start with `@` and end in `?` or `!`, and a string may hold code.
import { Form } from '../../server/model/spelling.ts';
import type { Collector } from './collector.ts';

const TOKENS =
  /"[^"\n]{0,500}"|'[^'\n]{0,500}'|(?<![\p{ID_Continue}$])@?[\p{ID_Start}_]\p{ID_Continue}*(?:[?!](?!=))?/gu;

function scanCode(out: Collector, start: number, end: number, isCode = true): void {
  const { text } = out;
  const tokens = new RegExp(TOKENS);
  const code = text.slice(start, end);
  // Among prose, interpolations or escapes, what stands between two quotes may be code.
  const pairsQuotes = isCode && !/#\{|\\|%[qQwi]?[({[]/.test(code);
  for (let match = tokens.exec(code); match; match = tokens.exec(code)) {
    const [token, from] = [match[0], start + match.index];
    const to = from + token.length;
    if (token[0] === '"' || token[0] === "'") {
      out.phrase(from + 1, to - 1);
      if (!pairsQuotes) tokens.lastIndex = match.index + 1;
    } else if (text[to] === ':' && text[to + 1] !== ':') {
      // `{ total: }` reads `total`, and so does `a ? total: 0`.
      out.add(from, to, /^ *[,)}]/.test(text.slice(to + 1, to + 4)) ? Form.TemplateName : Form.Key);
    } else {
      const isMember =
        (text[from - 1] === '.' && text[from - 2] !== '.') || (text[from - 1] === ':' && text[from - 2] !== ':');
      out.add(from, to, isMember ? Form.TemplateMember : Form.TemplateName);
    }
  }
}

/** Code between `<%` and `%>`. */
export function scanTags(out: Collector): void {
  const { text } = out;
  for (let start = text.indexOf('<%'); start >= 0;) {
    const end = text.indexOf('%>', start) >>> 0;
    if (text[start + 2] !== '#') scanCode(out, start + 2, Math.min(end, text.length));
    start = text.indexOf('<%', end);
  }
}

/** Haml, Slim and builders, in which any line may be code. */
export function scanLines(out: Collector): void {
  for (const { 0: line, index } of out.text.matchAll(/^.+$/gm))
    if (!/^\s*(?:-?# |\/ )/.test(line)) scanCode(out, index, index + line.length, false);
}
