// Macros that only annotate. A declaration has room for one type and one name, so a word beyond
// those is one of them; where several could be, the spelling says which.
import {
  isNamespaceMacro,
  looksLikeMacro,
  mayBeAttribute,
  QUALIFIERS,
  soundsLikeAttribute,
  soundsLikePointerQualifier,
  SPECIFIERS,
  TAG_KEYWORDS,
  TYPE_KEYWORDS,
} from '../words.ts';
import type { TokenCursor } from './cursor.ts';
import type { Editor } from './editor.ts';
import { endsLambdaParameters } from './standard-forms.ts';

const AFTER_PARAMETERS = /^(?:const|override|final|noexcept|volatile)$/;

const startsType = (word: string): boolean => TYPE_KEYWORDS.has(word) || SPECIFIERS.has(word) || TAG_KEYWORDS.has(word);

/** `class EXPORT Foo {` */
function isInClassHead(c: TokenCursor, index: number, end: number): boolean {
  if (end > index + 1 || (c.text(end) === '[' && c.text(end + 1) === '[')) return true;
  if (!c.isName(end)) return false;
  const after = c.text(c.afterName(end));
  if (after === ';') return c.before === 'class';
  return after === '{' || after === ':' || after === 'final' || (mayBeAttribute(c.text(end)) && c.isName(end + 1));
}

/** After a whole declarator: `void f() LOCKS(mu);`, `int x GUARDED_BY(mu);`. */
function isTrailing(c: TokenCursor, index: number, end: number): boolean {
  const { before } = c;
  const next = c.text(end);
  if (before === ']') return !c.inCode || next === ';' || next === '=';
  if (before === ')') {
    // `f(a) DWORD a; {` declares its parameters the old way.
    const isType = next === '*' || (c.isName(end) && !mayBeAttribute(next));
    return !c.inCode && !isType && c.text(c.partner(c.back()) - 1) !== 'decltype';
  }
  const earlier = c.text(c.back(2));
  if (AFTER_PARAMETERS.test(before)) return !c.inCode && (earlier === ')' || AFTER_PARAMETERS.test(earlier));
  if (before === '}') return !c.inCode && next === ';' && /PACK|ALIGN|ATTR|^__/.test(c.text(index));
  if (!c.isName(c.back())) return false;
  if (TAG_KEYWORDS.has(earlier) && next === '{') return earlier === 'enum' || end === index + 1;
  const type = QUALIFIERS.has(earlier) && c.text(c.back(3)) === '*' ? c.back(3) : c.back(2);
  return (
    (/^[;=,){[]$/.test(next) || mayBeAttribute(next)) &&
    (c.endsType(type) ||
      earlier === '...' ||
      (earlier === '}' && c.back(2) === c.typeEnd) ||
      (earlier === '>' && end > index + 1))
  );
}

const annotatesEnumerator = (c: TokenCursor, index: number): boolean =>
  c.text(index + 1) === '(' && c.text(c.afterCall(index)) === '=';

const namesFunction = (c: TokenCursor, index: number): boolean =>
  c.isName(index) && !mayBeAttribute(c.text(index)) && c.text(index + 1) === '(';

/** `using A DEPRECATED = B;` */
const isInUsing = (c: TokenCursor, next: string): boolean =>
  c.isName(c.back()) && (next === '=' ? c.text(c.back(2)) === 'using' : next === ';' && c.level.isAlias);

/** One that stands for arguments and their comma, as in `f(LOOP_ a)` and `f(a EXTRA_ARG)`. */
function joinsArguments(c: TokenCursor, index: number, end: number): boolean {
  const open = c.level.brackets.at(-1) ?? -1;
  if (!c.inCode || end > index + 1 || !c.isName(open - 1) || c.text(open) !== '(') return false;
  return c.isName(c.back()) ? c.text(end) === ')' : c.text(index).endsWith('_') && /^\w/.test(c.text(end));
}

/** Whether a declaration that needs no other type starts here, after `word`. */
function startsDeclaration(c: TokenCursor, word: string, start: number): boolean {
  const first = c.text(start);
  const after = c.afterName(start);
  const third = c.text(after);
  if (third === '::') return c.text(after + 1) === '~' || (c.text(after + 1) === 'operator' && c.at(after + 2).isWord);
  if (third === '(') {
    const beyond = c.at(c.afterCall(start));
    if (looksLikeMacro(first) && (startsType(beyond.text) || (beyond.isWord && soundsLikeAttribute(word)))) return true;
    // A name in parentheses.
    if (c.text(c.partner(after) + 1) === '(') return true;
    // A constructor.
    const name = c.text(after - 1);
    return after === start + 1
      ? name === c.level.className
      : c.tokens.slice(start, after - 1).some(({ text }) => text === name);
  }
  if (/^(?:\*|&&?|operator)$/.test(third) || QUALIFIERS.has(third) || startsType(third)) return true;
  if (!c.isName(after)) return false;
  // Three words, of which one is too many.
  return (
    soundsLikeAttribute(word) ||
    startsType(c.text(after + 1)) ||
    !(mayBeAttribute(third) || (mayBeAttribute(first) && soundsLikeAttribute(first)))
  );
}

/** A macro that is a whole statement or a run of members: `Q_OBJECT`, `TRY {`. */
function standsAlone(c: TokenCursor, index: number, end: number): boolean {
  const word = c.text(index);
  const next = c.at(end);
  const inCode = c.level.place === 'code';
  if (!c.atStart || !looksLikeMacro(word)) return false;
  if (next.text === ';' || next.text === '') return !inCode;
  if (next.text === '}') return !inCode || c.before !== '{' || c.back() < index - 1 || c.text(c.back(2)).endsWith(')');
  if (next.text === '{') return inCode && c.text(c.partner(end) + 1) !== ',' && /_|TRY/.test(word);
  const after = c.at(c.afterCall(end));
  const isNextAlone = looksLikeMacro(next.text) && after.opensLine && after.text !== '{';
  return (
    next.opensLine &&
    (isNextAlone || isNamespaceMacro(word) || /_(?:END|PUSH|POP)$/.test(word) || (inCode && next.isWord))
  );
}

/** Before a whole declaration: `EXPORT int f();`. */
function isLeading(c: TokenCursor, index: number, end: number): boolean {
  let start = end;
  while (QUALIFIERS.has(c.text(start))) start++;
  const first = c.text(start);
  if (first === '~' || first === '[') return !c.inCode && c.atStart;
  if (first === 'operator') return c.at(start + 1).isWord && !/^(?:new|delete)$/.test(c.text(start + 1));
  if (first === '::')
    return !c.inCode && c.at(start).start > c.at(end - 1).end && startsDeclaration(c, c.text(index), start);
  if (!c.isName(start)) return c.at(start).isWord && !/^(?:and|or|override|final|noexcept)$/.test(first);
  return end > index + 1 || startsDeclaration(c, c.text(index), start);
}

/** Between a star and what it declares, as in `T *nonnull p`, or at the end of a type that declares nothing. */
function qualifiesPointer(c: TokenCursor, index: number): boolean {
  const isPointer = c.before === '*' || (QUALIFIERS.has(c.before) && c.text(c.back(2)) === '*');
  const sounds = soundsLikePointerQualifier(c.text(index));
  if (!isPointer && !sounds) return false;
  const at = QUALIFIERS.has(c.text(index + 1)) ? index + 2 : index + 1;
  const isNamed = c.text(at) === 'operator' || (c.isName(at) && !mayBeAttribute(c.text(at)));
  if (!sounds) return isNamed && !c.inCode && c.text(at + 1) !== ';';
  if (!isPointer)
    return isNamed && (c.endsType(c.back()) || c.before === '<' || c.level.isAlias || c.isName(c.afterName(at)));
  return isNamed || c.level.isAlias || /^[>*&]$/.test(c.text(at)) || (c.inCode && c.text(at) === ',');
}

/** Before a type that is whole without it: `force_inline constexpr int f()`, `my_const Byte *p`. */
function leadsType(c: TokenCursor, index: number): boolean {
  const next = c.text(index + 1);
  const isFirst = c.atStart || c.before === 'const' || (c.before === '(' && c.text(index + 3) === ')');
  if (!isFirst || c.at(index + 1).opensLine) return false;
  if (!c.inCode) {
    const isType = TYPE_KEYWORDS.has(c.text(index + 2)) || (c.isName(index + 2) && c.isName(index + 3));
    return isType && /^(?:static|inline|constexpr)$/.test(next);
  }
  return TYPE_KEYWORDS.has(next) ? next !== 'auto' : c.isName(index + 1) && c.text(index + 2) === '*';
}

/** Places where no word of the language could stand, however it is spelled. */
function isCertain(c: TokenCursor, index: number, end: number): boolean {
  if (c.inCode) return false;
  // `noinline int f()`
  if (end === index + 1 && TYPE_KEYWORDS.has(c.text(end))) return c.text(end) !== 'auto';
  if (c.level.past !== '' || c.level.brackets.length > 0) return false;
  // `noinline Node *f()`
  const isFirst = c.atStart || SPECIFIERS.has(c.before);
  if (isFirst && end === index + 1 && c.isName(end) && !mayBeAttribute(c.text(end))) {
    return (
      c.text(end + 1) === '*' ||
      (c.isName(end + 1) &&
        !mayBeAttribute(c.text(end + 1)) &&
        /^[(;=]$/.test(c.text(end + 2)) &&
        !(c.text(end + 2) === '(' && /^\d/.test(c.text(end + 3))))
    );
  }
  // `void printflike(1, 2) f(...)`
  if (end > index + 1 && c.isName(end) && c.text(end + 1) === '(' && /^\d/.test(c.text(index + 2))) return true;
  // `void f() noreturn;`
  return (
    c.before === ')' && c.text(end) === ';' && c.isName(c.partner(c.back()) - 1) && c.endsType(c.partner(c.back()) - 2)
  );
}

/** Whether the word here, with its arguments up to `end`, is more than the code around it has room for. */
export function isAnnotation(c: Editor, index: number, end: number): boolean {
  const word = c.text(index);
  if (end === index + 1 && qualifiesPointer(c, index)) return true;
  if (!mayBeAttribute(word)) return isCertain(c, index, end) || (end === index + 1 && leadsType(c, index));
  const { before } = c;
  const back = c.back();
  const next = c.text(end);
  if (c.level.place === 'enum')
    return (
      c.level.past === '' &&
      (c.isName(back) || (c.at(end).isWord && c.at(end).opensLine && !annotatesEnumerator(c, end)))
    );
  if (before === 'namespace') return false;
  if (TAG_KEYWORDS.has(before)) return isInClassHead(c, index, end);
  if (/^(?:\{|->)$/.test(next) && endsLambdaParameters(c, back)) return true;
  if (isTrailing(c, index, end) || isInUsing(c, next) || joinsArguments(c, index, end)) return true;
  if (end === index + 1 && next === '*') {
    // `(WINAPI *f)(int)`, and `char FAR *p`
    if (before === '(') return c.isName(end + 1) && c.text(end + 2) === ')' && c.text(end + 3) === '(';
    if (c.isName(back) || TYPE_KEYWORDS.has(before)) return true;
  }
  if (!c.endsType(back)) return standsAlone(c, index, end) || isLeading(c, index, end);
  // Between the type and the name, as in `int WINAPI f()`.
  if (end > index + 1)
    return isCertain(c, index, end) || (!c.inCode && namesFunction(c, mayBeAttribute(next) ? c.afterCall(end) : end));
  return next === 'operator' || (c.isName(end) && (!mayBeAttribute(next) || soundsLikeAttribute(word)));
}
