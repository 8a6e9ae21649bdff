// Cuts an installed file down to its declarations before it is parsed. Most of its text is comments, bodies and tables.

/** Comments, literals that could hold a brace, and braces. Only those of a struct or an interface hold declarations. */
const TOKEN = /\/\/.*|\/\*[^]*?(?:\*\/|$)|`[^`]*`?|["']|\b(?:struct|interface)\s*\{|[{}]|\bpackage\b/g;

/** Past the quote that closes the one at `start`, or at the end of its line. */
function endOfQuoted(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== text[start] && text[at] !== '\n') at += text[at] === '\\' ? 2 : 1;
  return at + 1;
}

export function outline(text: string): string {
  const kept: string[] = [];
  let from = 0;
  /** How many braces are open, from the one whose content is dropped. */
  let depth = 0;
  let isPastHeader = false;
  TOKEN.lastIndex = 0;
  for (let match; (match = TOKEN.exec(text));) {
    const { 0: token, index } = match;
    if (token === '"' || token === "'") TOKEN.lastIndex = endOfQuoted(text, index);
    else if (token === 'package') isPastHeader = true;
    else if (token[0] === '/') {
      // The header has the build constraint.
      if (depth > 0 || !isPastHeader) continue;
      kept.push(text.slice(from, index), token.includes('\n') ? '\n' : ' ');
      from = TOKEN.lastIndex;
    } else if (token[0] === '`') continue;
    else if (token === '}') {
      if (depth > 0 && --depth === 0) from = index;
    } else if (depth > 0) depth++;
    else if (token === '{') {
      kept.push(text.slice(from, index + 1));
      depth = 1;
    }
  }
  return kept.join('') + (depth > 0 ? '' : text.slice(from));
}
