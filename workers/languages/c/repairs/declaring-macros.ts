// Invocations of macros that make a declaration, or hold one. Their place tells, however they are spelled.
import { QUALIFIERS, SPECIFIERS, TAG_KEYWORDS, TYPE_KEYWORDS } from '../words.ts';
import type { Editor } from './editor.ts';
import { typeMacro } from './invocations.ts';

const MAX_TYPE_WORDS = 8;

function unwrap(e: Editor, index: number, end: number): number {
  e.drop(index + 1);
  e.drop(end - 1);
  return e.setAside(index, index + 1);
}

/** `DEBUG_ONLY(const char *name = f());` */
function holdsVariable(e: Editor, index: number, end: number): boolean {
  const first = e.text(index + 2);
  if (!TYPE_KEYWORDS.has(first) && !QUALIFIERS.has(first) && !TAG_KEYWORDS.has(first)) return false;
  let at = index + 2;
  while (at < index + MAX_TYPE_WORDS && (e.at(at).isWord || e.text(at) === '*')) at++;
  const isOnly = at === end - 1 || e.text(at) === '=' || (e.text(at) === '[' && e.partner(at) === end - 2);
  return isOnly && e.isName(at - 1) && e.endsType(at - 2) && e.text(end) === ';';
}

/** `const Elf(Header) *header`, and `cast<Elf(Header) *>` */
function isType(e: Editor, index: number, end: number): boolean {
  if (end !== index + 4 || e.isMacro(index)) return false;
  const isPointer = e.text(end) === '*';
  const name = isPointer ? end + 1 : end;
  if (isPointer && (e.before === 'const' || e.text(name) === '>')) return true;
  if (!e.isName(name) || e.isMacro(name)) return false;
  if (e.before === 'const') return /^[=,)]$/.test(e.text(name + 1));
  if (e.atStart) return isPointer && (!e.inCode || e.text(name + 1) === '=');
  const [open, inner] = e.level.brackets;
  const inParameters = !e.inCode && e.level.past === '' && e.text(open ?? -1) === '(' && inner === undefined;
  return inParameters && index > e.templateEnd && /^[(,]$/.test(e.before);
}

/** Whether the old style declares a parameter here, as in `main(argc) int argc; {`. */
function declaresParameter(e: Editor, index: number, end: number): boolean {
  const next = e.tokens.slice(end, end + MAX_TYPE_WORDS).map(({ text }) => text);
  return next.slice(1, next.indexOf(';') + 1).includes(e.text(index + 2));
}

/** A word with arguments, which end before `end`. */
export function declaringMacro(e: Editor, index: number, end: number): number | undefined {
  const { place, brackets, className } = e.level;
  const next = e.at(end);
  if (isType(e, index, end)) return typeMacro(e, index, end);
  if (brackets.length > 0 || e.text(index) === className) return undefined;
  if (e.inCode)
    return e.atStart && e.isMacro(index) && holdsVariable(e, index, end) ? unwrap(e, index, end) : undefined;
  if (e.isMacro(index)) {
    // `void C_SYMBOL(wake)(int a);`
    if (end === index + 4 && e.isName(index + 2) && next.text === '(' && e.endsType(e.back()))
      return unwrap(e, index, end);
    // `static HANDLER(on_close) {`
    if (next.text !== '{' || place !== 'file' || !SPECIFIERS.has(e.before)) return undefined;
    e.out.heads.set(e.at(e.back()).start, e.take(index, end));
    return e.standIn(index, end, 'T f()');
  }
  // `define_list(items, item_t)`, with no semicolon
  const isWhole = place === 'file' && e.atStart && next.opensLine && (next.isWord || end === e.tokens.length);
  return isWhole && !declaresParameter(e, index, end) ? e.setAside(index, end) : undefined;
}
