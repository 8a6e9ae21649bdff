// The facts of a file that is not parsed: its text and its spellings. `server/graph/formats.ts` picks the scanner.
import { encodeFacts } from '../../server/model/facts.ts';
import { Form, type Spelling } from '../../server/model/spelling.ts';
import { Collector } from './collector.ts';
import { scanBlade } from './blade.ts';
import { scanLines, scanTags } from './embedded.ts';
import { scanRows } from './rows.ts';
import { scanString } from './strings.ts';
import { scanMarkup, scanTemplate } from './templates.ts';

const STRING = String.raw`"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'`;
const WORD = String.raw`[\p{ID_Continue}]+`;
const CODE = new RegExp(String.raw`\/\/.*|\/\*[^]*?(?:\*\/|$)|${STRING}|${WORD}`, 'gu');
const SCRIPT = new RegExp(String.raw`#.*|${STRING}|${WORD}`, 'gu');

function scanCode(out: Collector, tokens: RegExp, text = out.text): void {
  for (const { 0: token, index } of text.matchAll(tokens)) {
    const end = index + token.length;
    if (token[0] === '"' || token[0] === "'") {
      // Most of these languages have expressions inside strings.
      if (/[$#]\{|\$\w|\\\(/.test(token) || text[index - 1] === 'f')
        out.eachWord(index, end, (from, to) => out.identifier(from, to));
      else scanString(out, index + 1, end - 1);
    } else if (!/^[\d/#]/.test(token)) out.identifier(index, end);
  }
}

/** The code cells of a notebook, read in place: all else is blanked, and JSON's escapes become plain characters. */
function scanNotebook(out: Collector): void {
  const { text } = out;
  let [code, isCode, isSource] = ['', false, false];
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\]+|\\.)*"(?:\s*:)?/g)) {
    if (token.endsWith(':')) {
      isSource = token.startsWith('"source"');
      if (token.startsWith('"cell_type"')) isCode = /^\s*"code"/.test(text.slice(index + token.length, index + 40));
    } else if (isCode && isSource) {
      const line = token.slice(1, -1).replaceAll(/\\./g, (escape) => ({ '\\n': '\n ', '\\"': '" ' })[escape] ?? '  ');
      code = `${code.padEnd(index + 1)}${line}\n`;
    }
  }
  scanCode(out, SCRIPT, code);
}

const SETTING = new RegExp(String.raw`(?<!\S)(?:#|\/\/ ).*|${STRING}|[^\s"',;=[\]{}]+`, 'g');

/** JSON, YAML, TOML, shell scripts and whatever is not known: values, paths, and words that are called. */
function scanSettings(out: Collector, takesKeys: boolean): void {
  const { text } = out;
  if (/\{[{%]/.test(text)) scanTemplate(out, 0, text.length);
  for (const { 0: token, index } of text.matchAll(SETTING)) {
    if (token[0] === '#' || token.startsWith('// ')) continue;
    const quote = token[0] === '"' || token[0] === "'" ? 1 : 0;
    const [start, end] = [index + quote, index + token.length - quote];
    const rest = text.slice(end + quote, end + quote + 8);
    if (token.endsWith(':') || /^ *[:=]/.test(rest)) {
      if (takesKeys) out.eachWord(start, end, (from, to) => out.add(from, to, Form.Key));
      out.phrase(start, token.endsWith(':') ? end - 1 : end, false);
    } else if (quote) {
      if (!out.phrase(start, end)) out.command(start, end);
    } else {
      const isValue = /[:=,[-] *$/.test(text.slice(Math.max(0, start - 8), start)) && /^ *(?:[,\]}#\r\n]|$)/.test(rest);
      if (token.includes('('))
        out.eachWord(start, end, (from, to) => void (text[to] === '(' && out.identifier(from, to, true)));
      else out.phrase(start, end, isValue);
    }
  }
}

/** Each word once, for source that is too dense to parse. */
function scanWords(out: Collector): void {
  const seen = new Set<string>();
  out.eachWord(0, out.text.length, (start, end) => {
    const word = out.text.slice(start, end);
    if (!seen.has(word)) out.add(start, end, Form.Name, word);
    seen.add(word);
  });
}

const SCANNERS: Record<string, (out: Collector) => void> = {
  code: (out) => scanCode(out, CODE),
  script: (out) => scanCode(out, SCRIPT),
  notebook: scanNotebook,
  template: (out) => scanTemplate(out, 0, out.text.length),
  markup: scanMarkup,
  blade: scanBlade,
  erb: scanTags,
  haml: scanLines,
  // A script with no extension may be in any language.
  settings: (out) =>
    /^#!.*\b(python|node|deno|bun|tsx?)/.test(out.text) ? scanCode(out, SCRIPT) : scanSettings(out, false),
  keyed: (out) => scanSettings(out, true),
  rows: scanRows,
  words: scanWords,
  none: () => {},
};

export function scanSpellings(scanner: string, text: string): Spelling[] {
  const out = new Collector(text);
  SCANNERS[scanner]!(out);
  return out.found;
}

export const scanUnread = (scanner: string, text: string): Uint8Array =>
  encodeFacts({ text, decls: [], exprs: [], sites: [], damage: [], spellings: scanSpellings(scanner, text) });
