// Valid TypeScript that the grammar rejects is rewritten to text of the same length that it accepts.
// Repairs are tried only on a file that failed to parse, and kept only if less of it is damaged.
import type { Range } from '../../facts/builder.ts';
import { damageOf } from '../../facts/damage.ts';
import { blank } from '../../syntax/blank.ts';
import type { Parse } from '../../syntax/parser.ts';
import { ROOT, type Tree } from '../../syntax/tree.ts';

export interface Parsed {
  tree: Tree;
  /** For each `import('x')` that became an identifier, the range of its specifier. */
  maskedImports: Map<number, Range>;
}

/** Each pattern matches only the text to blank. */
const BLANKED = [
  /(?<=\bexport\s{1,9})type(?=\s*\*)/g,
  /(?<=\bimport\s{1,9})(defer(?=\s*\*)|source(?=\s+\w+\s+from\b))/g,
  /(?<=[<,]\s{0,40})(in\s+out|in|out)(?=\s+[A-Z]\w*\s*([,>=]|extends\b))/g,
  /(?<=\b(static|override|abstract|readonly|public|protected|private)\s{1,9})accessor(?=\s+[#\w])/g,
  /(?<=\bfrom\s{0,9}['"][^'"\n]{1,200}['"][ \t]{0,9})(with|assert)\s*\{[^{}]{0,200}\}/g,
  /(?<=\bdeclare\s{1,9})override\b|(?<=\babstract\s{1,9})override\b/g,
];

const IMPORT_TYPE = /\bimport\(\s*(['"])([^'"\n]{1,200})\1\s*\)(?=(\.[\w$]+)+\s*[<[]|\s*[>,[\]|&]|\.[\w$.]+\s*[>,|&])/g;

/** A signature that starts a line with `<` would continue the type on the line before. */
const GENERIC_SIGNATURE =
  /(?<=[\w>\])}'"])([ \t]*(?:\/\/[^\n]*)?\r?\n(?:\s{0,200}(?:\/\/[^\n]*\n|\/\*(?:[^*]|\*(?!\/)){0,4000}\*\/)){0,20}\s{0,200})[ \t](?=<\s*(const\s+)?[A-Z]\w*\s*(extends\b|[,=]|>\())/g;

export function maskImports(text: string, masked: Map<number, Range>, pattern = IMPORT_TYPE): string {
  return text.replaceAll(pattern, (match: string, ...rest: unknown[]) => {
    const offset = rest.find((each) => typeof each === 'number')!;
    const start = offset + match.search(/['"]/) + 1;
    masked.set(offset, { start, end: start + (rest[1] as string).length });
    return match.replaceAll(/\W/g, '_');
  });
}

/** JSX text and attribute strings may hold a bare `&`. A parse with `|` for every `&` shows which those are. */
function maskAmpersands(text: string, parse: Parse): string {
  if (!text.includes('&')) return text;
  const tree = parse(text.replaceAll('&', '|'));
  let masked = '';
  for (let node = ROOT; node < tree.size; node++) {
    const isText =
      tree.type(node) === 'jsx_text' ||
      (tree.type(node) === 'string' && tree.type(tree.parent(node)) === 'jsx_attribute');
    if (isText) masked += text.slice(masked.length, tree.start(node)) + tree.text(node);
  }
  return masked + text.slice(masked.length);
}

export function parseRepairing(text: string, parse: Parse, hasJsx: boolean): Parsed {
  let best: Parsed = { tree: parse(text), maskedImports: new Map() };
  const attempt = (repair: (source: string, masked: Map<number, Range>) => string): void => {
    if (!best.tree.hasError) return;
    const maskedImports = new Map(best.maskedImports);
    const repaired = repair(best.tree.source, maskedImports);
    if (repaired === best.tree.source) return;
    const tree = parse(repaired);
    if (damageOf(tree) < damageOf(best.tree)) best = { tree, maskedImports };
  };
  attempt((source, masked) => BLANKED.reduce((all, each) => all.replaceAll(each, blank), maskImports(source, masked)));
  attempt((source) => source.replaceAll(GENERIC_SIGNATURE, '$1;'));
  if (hasJsx) attempt((source) => maskAmpersands(source, parse));
  return best;
}
