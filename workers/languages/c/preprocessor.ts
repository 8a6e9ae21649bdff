// Takes the directives out of a file. No condition is evaluated: the branches of a conditional are
// left one after the other wherever that still reads as code. Where it would not, as when each
// opens the same brace, one branch stays and the others are set aside.
import { nesting, type Token } from './tokens.ts';
import { looksLikeMacro } from './words.ts';

/** Tokens that the parser does not see with the rest, and that are read where the walk passes them. */
export interface Aside {
  /** `invocation`: a macro and its arguments. `loose`: code of which only the words are read. */
  kind: 'directive' | 'module' | 'invocation' | 'loose';
  tokens: Token[];
  /** An invocation that stands where a whole declaration or statement could. */
  standsAlone?: boolean;
}

interface Branch {
  /** Its first token's index in the code. */
  from: number;
  /** Open brackets at its start. */
  depth: number;
  /** `#if 0`, or for Windows alone. Only decides which branch stays when just one can. */
  isUnlikely: boolean;
  isDisabled: boolean;
}

const TERMINATORS = new Set([';', '}', '{', ',', ':', 'else']);
const WINDOWS = /^_*(?:WIN32|WIN64|MSC_VER)$/;

class Preprocessor {
  readonly code: Token[] = [];
  readonly asides: Aside[] = [];
  readonly macros = new Set<string>();
  private readonly open: Branch[][] = [];
  private depth = 0;

  add(token: Token): void {
    this.code.push(token);
    this.depth += nesting(token.text);
  }

  directive(tokens: Token[]): void {
    this.asides.push({ kind: 'directive', tokens });
    const [, name = '', ...condition] = tokens.map(({ text }) => text);
    if (name === 'define' && condition[1] === '(' && tokens[2]!.end === tokens[3]!.start)
      this.macros.add(condition[0]!);
    if (name === 'endif') return this.close();
    if (!/^(?:if|el)/.test(name)) return;
    if (name.startsWith('if')) this.open.push([]);
    const isDisabled = condition.length === 1 && condition[0] === '0';
    const isNegated = name.endsWith('ndef') || condition.includes('!');
    const isUnlikely = isDisabled || (!isNegated && condition.some((word) => WINDOWS.test(word)));
    this.open.at(-1)?.push({ from: this.code.length, depth: this.depth, isUnlikely, isDisabled });
  }

  /** Whether a range goes on from what is before it, as only one branch can: with an `else`, or as an item of a list. */
  private continues(from: number, to: number): boolean {
    const { code } = this;
    const first = code[from]!.text;
    if (first === 'else') return code[from + 1]?.text !== 'if';
    return first === '}'
      ? code[from + 1]?.text === 'else' && code[from + 2]?.text !== 'if'
      : first === '{' && code[to - 1]!.text === '}' && !code.slice(from, to).some(({ text }) => text === ';');
  }

  /** Whether other code can follow the tokens in this range. */
  private isWhole(from: number, to: number): boolean {
    const { code } = this;
    if (from < to && this.continues(from, to)) return false;
    if (from === to || TERMINATORS.has(code[to - 1]!.text) || /^(?:if|&&|\|\|?)$/.test(code[from]!.text)) return true;
    let line = to - 1;
    while (line > from && !code[line]!.opensLine) line--;
    return looksLikeMacro(code[line]!.text) && code[to - 1]!.text === ')';
  }

  private close(): void {
    const branches = this.open.pop();
    if (!branches || (branches.length === 1 && !branches[0]!.isDisabled)) return;
    const { code } = this;
    const after = (index: number) => branches[index + 1] ?? { from: code.length, depth: this.depth };
    const readsOn = ({ from, depth }: Branch, index: number) =>
      after(index).depth === depth && this.isWhole(from, after(index).from);
    const isLoneBody = branches[0]!.isDisabled && code[branches[0]!.from]?.text === '{';
    if (!isLoneBody && branches.every(readsOn)) return;

    const likely = branches.findIndex((branch) => !branch.isUnlikely);
    const kept = likely >= 0 ? likely : branches.findIndex((branch) => !branch.isDisabled);
    const parts = branches.map(({ from }, index) => code.slice(from, after(index).from));
    code.length = branches[0]!.from;
    this.depth = branches[0]!.depth;
    parts.forEach((tokens, index) => {
      if (index === kept) for (const token of tokens) this.add(token);
      else if (tokens.length > 0) this.asides.push({ kind: 'loose', tokens });
    });
  }
}

export function preprocess(tokens: readonly Token[]): Pick<Preprocessor, 'code' | 'asides' | 'macros'> {
  const preprocessor = new Preprocessor();
  for (let index = 0; index < tokens.length;) {
    const first = index++;
    if (tokens[first]!.text !== '#' || !tokens[first]!.opensLine) {
      preprocessor.add(tokens[first]!);
      continue;
    }
    while (index < tokens.length && !tokens[index]!.opensLine) index++;
    preprocessor.directive(tokens.slice(first, index));
  }
  return preprocessor;
}
