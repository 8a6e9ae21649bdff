// Cuts an installed file down to its declarations before it is parsed. What a function returns is then not inferred.

const TOKEN =
  /\/\*[^]*?(?:\*\/|$)|(?:\/\/|#(?!\[)).*|'(?:[^'\\]+|\\[^])*'?|"(?:[^"\\]+|\\[^])*"?|<<<\s*['"]?(\w+)|(?<![\w$>:])function\b|[{};]/g;

export function outline(text: string): string {
  let [kept, from, depth, isInHead] = ['', 0, 0, false];
  TOKEN.lastIndex = 0;
  for (let match; (match = TOKEN.exec(text));) {
    const { 0: token, 1: label, index } = match;
    if (label) {
      const end = new RegExp(String.raw`\n[ \t]*${label}\b`, 'g');
      end.lastIndex = index;
      TOKEN.lastIndex = end.test(text) ? end.lastIndex : text.length;
    } else if (token === '{' && (isInHead || depth > 0)) {
      if (depth++ === 0) kept += text.slice(from, index + 1);
      isInHead = false;
    } else if (token === '}' && depth > 0) {
      if (--depth === 0) from = index;
    } else if (depth === 0 && token === 'function')
      isInHead = !/\buse\s+$/.test(text.slice(Math.max(0, index - 8), index));
    else if (token === ';') isInHead = false;
  }
  return depth > 0 ? `${kept}}}` : kept + text.slice(from);
}
