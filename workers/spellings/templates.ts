// Templates and markup. Text and ordinary attributes are prose; expressions, bindings and scripts can name symbols.
import { Form } from '../../server/model/spelling.ts';
import type { Collector } from './collector.ts';

/** No pattern here looks further ahead than this, which keeps a scan linear. */
const REACH = 2000;

const CLOSERS: Record<string, string> = {
  '{{': '}}',
  '{%': '%}',
  '<%': '%>',
  '${': '}',
  '#{': '}',
  '*{': '}',
  '[[': ']]',
  '[(': ')]',
  '<#': '>',
  '{#': '#}',
  '<!--': '-->',
};
/** Then come Angular's blocks, Velocity's references, an attribute up to its quote, a script, and an element's text. */
const OPENERS =
  /\{[{%#]|<[%#]|[$#*]\{|\[[[(]|<!--|(@(?:if|else if|for|switch|case|let|defer)\b|\$!?(?=\w+\.\w))|(?<=\s)([\w:.@*#[\]()-]{1,80})\s?=\s?["']|<(script)\b|>(?=[\w./$-]{1,300}<\/)/g;
/** Attributes whose value is an expression, in Angular, Vue, Alpine, Knockout, Thymeleaf, Razor and HTML itself. */
const BINDING = /^(?:[[(*@:#]|(?:v|x|ng|data-ng|asp|hx-on)[-:]|th:|data-(?:bind|th-)|on[a-z]+$)/;
/** What marks a document as HTML, whose ordinary attributes are about looks and never about symbols. */
const HTML = /<(?:html|body|div|span|p|a|form|input|button|table|ul|li|h\d|img|link|meta|script|section|label)[\s>]/;

/** Scans a range as a template. */
export function scanTemplate(out: Collector, start: number, end: number): void {
  const text = out.text.slice(start, end);
  const isHtml = HTML.test(text);
  const until = (closer: string, from: number, reach = REACH): number => {
    const length = text.slice(from, from + reach).indexOf(closer);
    return length < 0 ? -1 : from + length;
  };
  const openers = new RegExp(OPENERS);
  let scriptEnd = 0;
  for (let match = openers.exec(text); match; match = openers.exec(text)) {
    const [opener, block, attribute, script] = match;
    const from = openers.lastIndex;
    if (script) {
      if (from < scriptEnd) continue;
      scriptEnd = text.indexOf('</script', from) >>> 0;
      const body = until('>', from) + 1;
      // The scan goes on inside it, since a server may fill in parts of a script.
      if (body > 0 && body < scriptEnd && scriptEnd <= text.length) scanScript(out, start + body, start + scriptEnd);
      continue;
    }
    const closer = block ? '\n' : attribute ? opener.at(-1)! : opener === '>' ? '<' : CLOSERS[opener]!;
    const to = block ? Math.min(until(closer, from) >>> 0, from + REACH, text.length) : until(closer, from);
    if (to < 0) continue;
    if (attribute && !BINDING.test(attribute)) {
      // XAML's `{Binding Total}`.
      if (!isHtml && /^\{\w/.test(text.slice(from, from + 2))) out.expression(start + from, start + to);
      else out.phrase(start + from, start + to, !isHtml);
    } else if (opener === '>') {
      if (!isHtml) out.phrase(start + from, start + to);
    } else {
      if (opener !== '{#' && opener !== '<!--') out.expression(start + from, start + to);
      openers.lastIndex = to;
    }
  }
}

/** A script in a page is code of another language than the template's own, so its words get the forms of code. */
function scanScript(out: Collector, start: number, end: number): void {
  for (const { 0: line, index } of out.text.slice(start, end).matchAll(/^.+$/gm)) {
    if (/^\s*(\/\/|\/?\*)/.test(line)) continue;
    const from = start + index;
    for (const path of line.matchAll(/(?<=["'])[./][\w./-]+(?=["'])/g))
      out.phrase(from + path.index, from + path.index + path[0].length);
    out.eachWord(from, from + line.length, (a, b) => out.identifier(a, b));
  }
}

/** Razor takes the values of `@onclick`, `asp-for="Order.Total"` and `OnClick="() => Save()"` for expressions. */
const isBound = (before: string, value: string): boolean =>
  /@[\w:-]+=$/.test(before) || /^"[A-Z][\w.]*"$|=>|\w\(/.test(value);

/**
 * Prose with code in it, as in MDX and Razor. A word is code if its line is a statement or a directive, or if it is
 * in braces, in a tag, or in an expression that starts with `@`.
 */
export function scanMarkup(out: Collector): void {
  const { text } = out;
  let [braces, isInTag, isFenced] = [0, false, false];
  for (const { 0: line, index } of text.matchAll(/^.+$/gm)) {
    if (/^\s*(```|~~~)/.test(line)) isFenced = !isFenced;
    if (isFenced) continue;
    let isCode = /^(?:import|export)\s/.test(line);
    for (const { 0: token, index: at } of line.matchAll(
      /`[^`]{0,300}`|[{}@>]|<(?=\w)|[\p{ID_Continue}$]+|"[^"@]{0,300}"|'[^' @]{0,300}'/gu,
    )) {
      const [from, to] = [index + at, index + at + token.length];
      if (token === '{') braces++;
      else if (token === '}') braces = Math.max(0, braces - 1);
      else if (token === '@') isCode = true;
      else if (token === '<' || token === '>') isInTag = token === '<';
      else if (!isCode && !isInTag && braces === 0) continue;
      else if (token[0] === '"' && isInTag && isBound(line.slice(Math.max(0, at - 40), at), token))
        out.expression(from + 1, to - 1);
      else if (token[0] === '"' || token[0] === "'") out.phrase(from + 1, to - 1, !isInTag);
      else if (token[0] !== '`') out.add(from, to, text[from - 1] === '.' ? Form.Member : Form.Name);
    }
  }
}
