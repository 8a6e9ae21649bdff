// Cuts an installed file down to what a type checker sees of it, before it is parsed. Most of its text is
// docstrings and bodies. What an unannotated function returns is not inferred, unless it is `self`.

interface Line {
  indent: string;
  /** One logical line, without comments. */
  code: string;
}

const TOKEN = /#.*|"""|'''|["'([{)\]}\n]|\\\r?\n/g;
const DOCSTRING = /^[ru]?("""|''')/i;
const DEFINITION = /^(async\s+)?def\s+(\w+)/;
const INLINE_RESULT = /\): *return (?!self$)[^]*/;
const STORE = /^(self\.\w+)\s*(?:=(?!=)|(:[^=]*))/;
const FOR_CHECKERS = /^if\s+(\w+\.)?TYPE_CHECKING\s*(:$|or\b)/;
const NOT_FOR_CHECKERS = /^if\s+not\s+(\w+\.)?TYPE_CHECKING\s*:$/;

/** Past the closing quote of a string whose content starts at `start`, or at the end of its line if there is none. */
function endOfString(text: string, start: number, quote: string): number {
  let at = start;
  for (; at < text.length && !text.startsWith(quote, at); at++) {
    if (text[at] === '\\') at += text[at + 1] === '\r' ? 2 : 1;
    else if (text[at] === '\n' && quote.length === 1) return at;
  }
  return at + quote.length;
}

function logicalLines(text: string): Line[] {
  const lines: Line[] = [];
  let [written, from, depth] = ['', 0, 0];
  const finish = (end: number) => {
    const whole = written + text.slice(from, end);
    const code = whole.trim();
    if (code !== '') lines.push({ indent: /^[ \t]*/.exec(whole)![0], code });
    [written, from] = ['', end + 1];
  };
  TOKEN.lastIndex = 0;
  for (let match; (match = TOKEN.exec(text));) {
    const { 0: token, index } = match;
    if (token[0] === '#') [written, from] = [written + text.slice(from, index), TOKEN.lastIndex];
    else if (token[0] === '"' || token[0] === "'") TOKEN.lastIndex = endOfString(text, TOKEN.lastIndex, token);
    else if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth = Math.max(0, depth - 1);
    else if (token === '\n' && depth === 0) finish(index);
  }
  finish(text.length);
  return lines;
}

/** What others can tell of a function from its body: the attributes that it sets, and how it ends. */
function summary(body: readonly Line[], isAsync: boolean): string[] {
  const stores = body.flatMap(({ code }) => {
    const [, target, annotation = ''] = STORE.exec(code) ?? [];
    return target ? `${target}${annotation} = ...` : [];
  });
  const returns = body.filter(({ code }) => /^return\b/.test(code));
  const isFluent = returns.length > 0 && returns.every(({ code }) => code === 'return self');
  const yields = isAsync && body.some(({ code }) => /\byield\b/.test(code));
  return [...new Set(stores), ...(yields ? ['yield ...'] : []), isFluent ? 'return self' : 'return ...'];
}

export function outline(text: string): string {
  const lines = logicalLines(text);
  const kept: string[] = [];
  /** The indentations at which an `elif` or an `else` is an alternative to `if TYPE_CHECKING`. */
  const settled = new Set<string>();
  for (let index = 0; index < lines.length;) {
    const { indent, code } = lines[index++]!;
    const [, isAsync, name] = DEFINITION.exec(code) ?? [];
    kept.push(indent + (DOCSTRING.test(code) ? '...' : name ? code.replace(INLINE_RESULT, '): ...') : code));
    const isAlternative = /^(elif|else)\b/.test(code);
    if (FOR_CHECKERS.test(code)) settled.add(indent);
    else if (!isAlternative) settled.delete(indent);
    const isHidden = isAlternative ? settled.has(indent) : NOT_FOR_CHECKERS.test(code);
    // A constructor's body gives the types of attributes.
    if (!code.endsWith(':') || !(isHidden || (name && name !== '__init__'))) continue;
    const first = index;
    while (index < lines.length && lines[index]!.indent.length > indent.length) index++;
    const body = isHidden ? ['...'] : summary(lines.slice(first, index), !!isAsync);
    for (const each of body) kept.push(`${indent} ${each}`);
  }
  return `${kept.join('\n')}\n`;
}
