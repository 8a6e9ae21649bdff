// Valid TypeScript and JavaScript that the grammars reject or misread.
import type { Range } from '../../facts/builder.ts';
import { findDamage } from '../../facts/damage.ts';
import type { Parse } from '../../syntax/parser.ts';
import { asName, atDamage, parseRepairing, rewrite, type Edit, type Repair } from '../../syntax/repair.ts';
import { ROOT, type Node, type Tree } from '../../syntax/tree.ts';

const IMPORT_CALL = /import\(\s*(['"])([^'"\n]{1,200})\1\s*(?:,\s*\{[^()]{0,200}\}\s*)?\)/;
const importBefore = (next: RegExp): Repair =>
  rewrite(new RegExp(String.raw`\b(${IMPORT_CALL.source.replace('\\1', '\\2')})(?=${next.source})`), asName);

/** The range of the specifier, if the node is an `import('x')` that the parser took for an identifier. */
export function maskedImport(tree: Tree, node: Node): Range | undefined {
  const at = tree.start(node);
  const match = tree.source.startsWith('import(', at) && IMPORT_CALL.exec(tree.text(node));
  if (!match) return undefined;
  const start = at + match[0].indexOf(match[1]!) + 1;
  return { start, end: start + match[2]!.length };
}

/** `` tag<T>`...` `` would be two comparisons. As `` tag<T>()`...` `` it keeps its type arguments. */
const taggedTemplates: Repair = (text) => {
  if (!text.includes('>`')) return [];
  const edits: Edit[] = [];
  const open: number[] = [];
  for (const { 0: mark, index } of text.matchAll(/=>|[<>]/g)) {
    if (mark === '<') open.push(index);
    const start = mark === '>' ? open.pop() : undefined;
    if (start && text[index + 1] === '`' && /[\w$)\]]/.test(text[start - 1]!))
      edits.push({ start: index + 1, end: index + 1, text: '()' });
  }
  return edits;
};

const MISREAD = [
  // As an expression in a type, it would take in what stands before it.
  importBefore(/\.(?!(?:then|catch|finally)\b)/),
  taggedTemplates,
  rewrite(/\b((?:await[ \t]+)?using)(?=[ \t]+[\w$]+\s*(?:[=:]|of\s+(?!of\b)[^\s)]))/, 'const'),
];

const CONTEXTUAL_KEYWORDS = [
  rewrite(
    /\b(using|abstract|accessor)\b(?![ \t]+(?!(?:in|of|as|instanceof|satisfies|extends)\s+[^\s=:])[\w$#['"*])/,
    asName,
  ),
  rewrite(/\b(type|get|set|async|module|namespace|declare|override|static|require)\s+extends\s/, asName),
  rewrite(/\b(any|boolean|never|number|object|string|symbol|unknown)\.[\w$]/, asName),
  rewrite(/\b(asserts)\s+is\s+(?!is\b)[\w${[(]/, asName),
  rewrite(/\btype\s+(as|satisfies)\s*[=<]|[{,]\s*(type)\s+as\s+(?!as\b)[\w$]+\s*[,}]/, asName, asName),
  // The labels of a tuple.
  atDamage(rewrite(/(?:\[|,(?!\s*this\b))\s*(?:\.\.\.)?([a-z]+)\??:/, asName)),
  // With no semicolon before it, such a member would continue the one above.
  rewrite(/^[ \t]*((?:in|instanceof)(?=[_$\d])|(?:in|instanceof|extends|is|as|satisfies)(?=\??:))/m, asName),
];

const MODIFIERS = [
  rewrite(/\bexport\s+(type)\s*\*/, ''),
  rewrite(/\bimport\s+(defer(?=\s*\*)|source(?=\s+[\w$]+\s+from\b))/, ''),
  rewrite(/\bimport(\.(?:defer|source))\(/, ''),
  rewrite(/\bfrom\s*['"][^'"\n]{1,200}['"][ \t]*((?:with|assert)\s*\{[^{}]{0,200}\})/, ''),
  rewrite(/\b((?:in\s+)?out)\s+(?!(?:extends|in|of|as|instanceof|satisfies)\b)[\w$]+\s*(?:[,>=]|extends\b)/, ''),
  rewrite(/(?:[<,]|\*\/)\s*(in)\s+[\w$]+\s*(?:[,>=]|extends\b)/, ''),
  rewrite(
    /\b(?:static|override|abstract|readonly|public|protected|private)[ \t]+(?=(accessor|declare)[ \t]+[#\w$])/,
    '',
  ),
  rewrite(/\b(?:declare|abstract)\s+(override)[ \t]+[#\w$]/, ''),
  rewrite(/\b(static)\s+(?:readonly\s+)?\[[\w$]+\s*:/, ''),
  rewrite(/\bdefault\s+(abstract)\s+class\s*(?:[{<]|extends\b|implements\b)/, ''),
  rewrite(/\bkeyof\s+(readonly)\s/, ''),
];

const FORMS = [
  importBefore(/\s*[<>,[\]|&]/),
  rewrite(/(?:^|[{};])[ \t]*()global\s*\{/m, 'declare '),
  rewrite(/\bexport\s+(import(?:\s+type)?)\s+[\w$]+\s*=\s*require\(/, 'const'),
  // A signature needs a name, and `default` is the one that it is exported by.
  atDamage(rewrite(/\bexport\s+()(default)\s+((?:async\s+)?function)\s*[(<]/, 'function ', asName, '')),
  // A pattern with a rest cannot be mistaken for an object type.
  atDamage(rewrite(/\(\s*\{()(?=[\w$\s,:]{1,400}\}(?:\??:|\s*\)\s*=>))/, '..._,')),
  atDamage(rewrite(/\]([-+]?\?\s+:)/, (mark) => mark.replaceAll(/\s/g, ''))),
  atDamage(rewrite(/\(\s*()infer\s+[\w$]+()\s+extends\s[^()?]{1,200}\?/, '(', ')')),
  atDamage(rewrite(/[\w$]<()<[\w$]+(?:\s+extends\b|>\()/, ' ')),
  // Escapes in a template type, and those that only a tagged template may have.
  atDamage(rewrite(/(\\.)/, asName)),
];

const STARTS_SIGNATURE = rewrite(/^[ \t]*()<\s*(?:const\s+)?[\w$]+\s*(?:extends\b|[,=]|>\()/m, ';');

/** A signature that starts a line with `<` would continue the type on the line before. */
const genericSignatures: Repair = (text, tree) => {
  const { comments } = tree!;
  const commentStarts = new Map<number, number>();
  for (let index = 0; index < comments.length; index += 2) commentStarts.set(comments[index + 1]!, comments[index]!);
  return STARTS_SIGNATURE(text).filter(({ start }) => {
    let end = start;
    while (commentStarts.has(end) || /\s/.test(text[end - 1] ?? '')) end = commentStarts.get(end) ?? end - 1;
    return /(?:[\w$\])}'"`]|[^=]>)$/.test(text.slice(Math.max(0, end - 2), end));
  });
};

/** JSX text and attribute strings may hold a bare `&`. A parse with `|` for every `&` shows which those are. */
const ampersands =
  (parse: Parse): Repair =>
  (text, damaged) => {
    const isSuspect = ({ start, end }: Range) => text.slice(Math.max(0, start - 1), end + 1).includes('&');
    if (!findDamage(damaged!, []).some(isSuspect)) return [];
    const tree = parse(text.replaceAll('&', '|'));
    const edits: Edit[] = [];
    for (let node = ROOT; node < tree.size; node++) {
      const isText =
        tree.type(node) === 'jsx_text' ||
        (tree.type(node) === 'string' && tree.type(tree.parent(node)) === 'jsx_attribute');
      const start = tree.start(node);
      for (const { index } of isText ? text.slice(start, tree.end(node)).matchAll(/&/g) : [])
        edits.push({ start: start + index, end: start + index + 1, text: '|' });
    }
    return edits;
  };

const REJECTED = [...MODIFIERS, ...FORMS, ...CONTEXTUAL_KEYWORDS, genericSignatures];

export const parseScript = (text: string, parse: Parse, hasJsx: boolean): Tree =>
  parseRepairing(text, parse, { always: MISREAD, onError: hasJsx ? [...REJECTED, ampersands(parse)] : REJECTED });

/** For a text that holds nothing but types, where every `import('x')` is one. */
export const parseTypes = (text: string, parse: Parse): Tree =>
  parseRepairing(text, parse, { always: [importBefore(/[^]/)], onError: [] });
