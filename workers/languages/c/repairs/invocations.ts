// Invocations of macros that stand for something other than an expression: a type, members, a
// statement, the head of a loop or of a function. And arguments that are no expressions.
import type { Token } from '../tokens.ts';
import { looksLikeMacro, QUALIFIERS, SPECIFIERS, TAG_KEYWORDS, TYPE_KEYWORDS } from '../words.ts';
import { BLANK, type Editor } from './editor.ts';

const OPERATOR = /^[-+*/%^~<>=!&|]+$/;
const HALF_A_NUMBER = /^(?!0[bx]|\d+(?:e\d+)?f?$)\d+[a-f][\da-f]*$/i;
/** The most tokens in a type that is reduced to its name. */
const MAX_TYPE_TOKENS = 6;

/** Leaves a name where the type was. */
export function typeMacro(e: Editor, index: number, end: number): number {
  e.out.typeMacros.set(e.at(index).start, e.take(index, end));
  return e.standIn(index, end, 'T');
}

/** `UNUSED(static void f(int a))`, or `int f PROTO((int a))`. */
function wrapsDeclaration(e: Editor, index: number, end: number): boolean {
  const open = e.text(end - 2) === ')' ? e.partner(end - 2) : -1;
  if (open === index + 2) {
    return (e.isName(e.back()) && e.endsType(e.back(2))) || (e.before === ')' && e.text(e.back(3)) === '*');
  }
  if (open < index + 4 || open > index + 12 || !e.atStart || !e.isName(open - 1)) return false;
  return e.tokens.slice(index + 2, open).every(({ isWord, text }) => isWord || text === '*');
}

/** Whether a declarator with no type of its own starts here. */
function declares(e: Editor, start: number): boolean {
  // On the next line, only a function's.
  if (e.at(start).opensLine && (e.level.place !== 'file' || e.text(start + 1) !== '(' || e.isMacro(start)))
    return false;
  let index = start;
  while (e.text(index) === '*' || (e.text(index) === '&' && !e.inCode)) index++;
  if (!e.isName(index)) return false;
  const next = e.text(index + 1);
  if (next === '(') return !e.inCode && e.text(index) !== e.level.className;
  return /^[;,[)]$/.test(next) || (next === '=' && (!e.inCode || index > start));
}

function repairInCode(e: Editor, index: number, end: number): number | undefined {
  const { text, isWord } = e.at(end);
  const isHead = text === '{' || (isWord && text !== 'and' && text !== 'or') || (text === '}' && e.isMacro(index));
  if (!isHead) return undefined;
  // As the body of an `if`, a statement must stay one.
  const isBody = (e.before === ')' || e.before === 'else') && (text === 'else' || text === '}');
  e.setAside(index, end);
  return isBody ? e.standIn(index, end, ';') : end;
}

/** An invocation where a declaration or a statement starts. */
function repairAtStart(e: Editor, index: number, end: number): number | undefined {
  const { place } = e.level;
  const next = e.text(end);
  if (place === 'code') return repairInCode(e, index, end);
  if (place === 'enum') return e.drop(e.setAside(index, end), next === ',' ? end + 1 : end);
  // The head of a template goes with the declaration that the macro makes.
  if (e.isMacro(index) && next === ';' && e.templateEnd === e.back() && e.templateEnd >= 0)
    return e.standIn(index, e.setAside(index, end), `int ${BLANK}`);
  if (!e.isMacro(index) && (place === 'class' || next !== ';')) return undefined;
  if (next === '->' || next === '.') return e.setAside(index, e.statementEnd(end));
  // `TEST(A, B) SLOW {`
  const isAnnotated = e.isMacro(end) && !e.at(end).opensLine && e.text(end + 1) === '{';
  if (next !== '{' && !isAnnotated) return e.setAside(index, end);
  if (isAnnotated) e.setAside(end, end + 1);
  e.out.heads.set(e.at(index).start, e.take(index, end));
  return e.standIn(index, end, 'T f()');
}

/** Reduces a type such as `struct a *` to its name. Returns whether it was one. */
function reduceType(e: Editor, tokens: readonly Token[]): boolean {
  const last = tokens.findLastIndex(({ text }) => text !== '*' && text !== '&');
  const name = tokens[last];
  const before = tokens[last - 1]?.text ?? '';
  const isPrefix = ({ text }: Token) => TAG_KEYWORDS.has(text) || TYPE_KEYWORDS.has(text) || QUALIFIERS.has(text);
  if (!name?.isWord || !tokens.slice(0, last).every(isPrefix)) return false;
  const isBuiltin = TYPE_KEYWORDS.has(name.text);
  // `(int x)` is the parameter of a prototype.
  if (!isBuiltin && (tokens.length === 1 || TYPE_KEYWORDS.has(before))) return false;
  const pointers = tokens.filter(({ text }) => text === '*').length;
  e.out.typeArguments.set(name.start, { isTag: TAG_KEYWORDS.has(before), pointers });
  for (const token of tokens) if (token !== name) token.text = '';
  if (isBuiltin) name.text = BLANK;
  return true;
}

function declaresVariable(e: Editor, start: number, end: number): boolean {
  if (TYPE_KEYWORDS.has(e.text(start)) || QUALIFIERS.has(e.text(start))) return e.isName(end - 1);
  const name = e.afterName(start);
  return name > start && name < end && e.isName(name) && !e.isMacro(start) && !e.isMacro(name);
}

function holdsStatements(e: Editor, start: number, end: number): boolean {
  let index = start;
  while (index < end && e.text(index) !== ';') index = Math.max(index, e.partner(index)) + 1;
  return index < end || /^(?:if|for|while|try)$/.test(e.text(start));
}

function repairArgument(e: Editor, start: number, end: number, isMacro: boolean): void {
  // Digits for the macro to paste after `0x`.
  if (end === start + 1 && HALF_A_NUMBER.test(e.text(start))) e.at(start).text = '0';
  // Most arguments are one name or literal, which is no type to reduce and no declaration.
  if (end === start + 1 && /^[\w"']/.test(e.text(start)) && !TYPE_KEYWORDS.has(e.text(start))) return;
  const tokens = end - start <= MAX_TYPE_TOKENS ? e.tokens.slice(start, end) : [];
  if (tokens.length > 0 && tokens.every(({ text }) => OPERATOR.test(text))) e.drop(start, end);
  else if (holdsStatements(e, start, end)) e.setAside(start, end, 'loose');
  else if (reduceType(e, tokens) || !isMacro) return;
  else {
    // A longer type, or a declaration as in `EXPECT_THROW(Reader r(path), Error)`.
    if (!/^[*&;]$/.test(e.text(end - 1)) && !declaresVariable(e, start, end)) return;
    e.setAside(start, end, 'loose');
  }
  e.at(start).text = BLANK;
}

function repairArguments(e: Editor, callee: number, close: number): void {
  const isMacro = e.isMacro(callee);
  let isPastFirst = false;
  for (let index = callee + 2, start = index; index <= close; index++) {
    if (index < close && e.text(index) !== ',') {
      index = Math.max(index, e.partner(index));
      continue;
    }
    if (start < index) repairArgument(e, start, index, isMacro);
    // An empty argument goes with one of the commas beside it.
    else if (isPastFirst || index < close) e.drop(isPastFirst ? index - 1 : index);
    isPastFirst ||= start < index;
    start = index + 1;
  }
}

/** A word with arguments, which end before `end`. */
export function repairInvocation(e: Editor, index: number, end: number): number | undefined {
  if (e.isMacro(index)) {
    if (!e.inCode && wrapsDeclaration(e, index, end)) {
      e.drop(index + 1);
      e.drop(end - 1);
      return e.setAside(index, index + 1);
    }
    // A template parameter, such as `ENABLE_IF(x)`.
    if (index < e.templateEnd && /^[<,]$/.test(e.before)) return e.standIn(index, e.setAside(index, end), 'int');
    const mayBeType =
      e.atStart || (e.before === '(' && !e.inCode) || SPECIFIERS.has(e.before) || QUALIFIERS.has(e.before);
    if (mayBeType && (!e.inCode || looksLikeMacro(e.text(index))) && declares(e, end)) return typeMacro(e, index, end);
  }
  // `link_of(node) next;`
  const isField = e.level.place === 'class' && e.atStart && !e.isCpp && e.isName(end) && e.text(end + 1) === ';';
  if (isField) return typeMacro(e, index, end);
  const next = e.atStart ? repairAtStart(e, index, end) : undefined;
  if (next === undefined && e.inCode) repairArguments(e, index, end - 1);
  return next;
}
