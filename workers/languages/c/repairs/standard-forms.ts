// The forms of C23, C++20 and C++23, and of GNU C, that the grammars lack.
import { copyToken, isNumber, isString } from '../tokens.ts';
import { QUALIFIERS, TYPE_KEYWORDS } from '../words.ts';
import { BLANK, type Editor } from './editor.ts';

const MAX_TOKENS = 60;

/** Whether a `[` opens a lambda, and no subscript or array. */
function opensLambda(e: Editor, open: number): boolean {
  const before = e.text(open - 1);
  return e.isCpp && e.text(open) === '[' && (before === 'return' || /^[(,={;?:]$/.test(before));
}

/** Whether a `)` ends the parameters of a lambda. */
export function endsLambdaParameters(e: Editor, close: number): boolean {
  const before = e.partner(close) - 1;
  return e.text(close) === ')' && (e.text(before) === '>' || opensLambda(e, e.partner(before)));
}

function parenthesize(e: Editor, open: number): void {
  if (e.partner(open) < open) return;
  e.at(open).text = '(';
  e.at(e.partner(open)).text = ')';
}

/** Initializers that have no `=`: `.size{2}`, the capture `[a{b}]`, and `T &a(b);`. */
function addEquals(e: Editor, open: number): void {
  if (!e.isCpp || !e.isName(e.back()) || e.back() !== open - 1) return;
  const [before, earlier] = [e.text(open - 2), e.text(open - 3)];
  const isBrace = e.text(open) === '{';
  const isCapture = /^[[,&]$/.test(before) && opensLambda(e, e.level.brackets.at(-1) ?? -1);
  const isReference =
    /^&&?$/.test(before) &&
    e.level.place === 'code' &&
    e.level.brackets.length === 0 &&
    e.text(e.partner(open) + 1) === ';' &&
    (earlier === 'auto' || earlier === 'const' || (e.isName(open - 3) && e.text(open - 4) === 'const'));
  if (isCapture && isBrace) parenthesize(e, open);
  if (isCapture || isReference || (isBrace && before === '.' && /^[{,]$/.test(earlier))) e.insert(open, '=');
}

function bitField(e: Editor, colon: number): number | undefined {
  if (e.level.place !== 'class' || e.level.opens !== 'code' || e.level.brackets.length > 0) return undefined;
  if (!isNumber(e.at(colon + 1))) return undefined;
  if (/^[={]$/.test(e.text(colon + 2))) return e.drop(colon, colon + 2);
  const isUnnamed = e.before === ',' || TYPE_KEYWORDS.has(e.before) || /^[;{]$/.test(e.text(e.back(2)));
  if (isUnnamed) e.insert(colon, ` ${BLANK}`);
  return undefined;
}

/** In `for (; T *p = next(); )` the declaration moves to the first part. */
function declaringCondition(e: Editor, index: number): number | undefined {
  let name = index + 1;
  while (name < index + MAX_TOKENS && (e.at(name + 1).isWord || /^[*&]$/.test(e.text(name + 1)))) name++;
  if (!e.at(index + 1).isWord || name === index + 1 || !e.isName(name) || e.text(name + 1) !== '=') return undefined;
  let end = name;
  while (end < index + MAX_TOKENS && e.text(end) !== ';') end = Math.max(end, e.partner(end)) + 1;
  if (e.text(end) !== ';') return undefined;
  e.insert(end, ';');
  return e.drop(index);
}

export function standardPunctuation(e: Editor, index: number): number | undefined {
  const next = e.text(index + 1);
  switch (e.text(index)) {
    case '(':
    case '{':
      return void addEquals(e, index);
    case ']':
      // A lambda with no parameters may have what follows them.
      if (/^(?:->|mutable|constexpr|consteval|static|noexcept)$/.test(next) && opensLambda(e, e.partner(index)))
        e.insert(index + 1, '()');
      return undefined;
    case ':':
      if (next === '}' && e.level.place === 'code') e.insert(index + 1, ';');
      return bitField(e, index);
    case ';':
      return e.before === '(' && e.text(e.back(2)) === 'for' ? declaringCondition(e, index) : undefined;
    case '...':
      // `case 1 ... 9:`, and `using T::f...;`
      if (e.level.place === 'code' && e.level.brackets.length === 0 && e.text(e.back(2)) === 'case')
        return e.standIn(index, index + 1, '|');
      return next === ';' ? e.drop(index) : undefined;
    case '&&':
      // The address of a label.
      return /^[=({,]$/.test(e.before) && e.inCode && e.isName(index + 1)
        ? e.standIn(index, e.drop(index, index + 2), BLANK)
        : undefined;
    case '*':
      if (e.before === 'goto') e.drop(e.back());
      return undefined;
    case '~': {
      // `p->A::~A()` and `p->~A<T>()`
      if (e.before === '::' && /^(?:\.|->)$/.test(e.text(e.back(3)))) e.drop(e.back(2), index);
      else if (e.before === '.' || e.before === '->') e.setAside(index + 2, e.afterAngles(index + 2), 'loose');
      return undefined;
    }
    case '^':
      // The type of a block.
      return e.before === '(' && !e.inCode ? e.standIn(index, index + 1, '*') : undefined;
    default:
      return undefined;
  }
}

export function standardKeyword(e: Editor, index: number): number | undefined {
  const next = e.text(index + 1);
  switch (e.text(index)) {
    case 'auto':
      return !e.isCpp && e.isName(index + 1) && e.text(index + 2) === '='
        ? e.standIn(index, index + 1, BLANK)
        : undefined;
    case 'this':
      if (!e.isCpp || e.before !== '(' || !(e.isName(index + 1) || next === 'auto' || QUALIFIERS.has(next)))
        return undefined;
      e.out.objectParameters.add(e.at(index + 1).start);
      return e.drop(index);
    case 'consteval':
      if (/^(?:!|not)$/.test(e.before)) e.drop(e.back());
      if (next === '{' && !endsLambdaParameters(e, e.back())) return e.standIn(index, index + 1, '(1)');
      return e.before === ')' || e.before === ']' ? e.drop(index) : undefined;
    case 'static':
    case 'constexpr':
      // On a lambda, or in a compound literal.
      return e.inCode && (e.before === '(' || /^(?:\{|->|noexcept|mutable)$/.test(next)) && e.before !== 'if'
        ? e.drop(index)
        : undefined;
    case 'decltype': {
      // `decltype(a)(b)` makes a value.
      const end = e.afterCall(index);
      const makesValue = /^[({]$/.test(e.text(end)) && (e.inCode || e.level.past === ':') && e.before !== '->';
      return makesValue ? e.standIn(index, e.setAside(index, end, 'loose'), BLANK) : undefined;
    }
    case 'try':
      // Its handlers come from a macro.
      return next === '{' && e.inCode && e.isName(e.partner(index + 1) + 1) ? e.drop(index) : undefined;
    case 'extern':
      return isString(e.at(index + 1)) && e.text(index + 2) === 'typedef' ? e.drop(index, index + 2) : undefined;
    case 'delete':
      // With a reason.
      if (e.before === '=' && next === '(') e.drop(index + 1, e.afterCall(index));
      return undefined;
    case 'unsigned':
    case 'long':
    case 'short':
      // A cast, as in `unsigned(a)`.
      return e.inCode &&
        next === '(' &&
        !e.atStart &&
        !e.at(e.back()).isWord &&
        e.text(index + 2) !== '*' &&
        e.before !== '<'
        ? e.standIn(index, index + 1, 'int')
        : undefined;
    case 'void':
      // `typename F = void()`
      if (index < e.templateEnd && next === '(' && e.text(index + 2) === ')') e.drop(index + 1, index + 3);
      return undefined;
    case 'asm':
    case '__asm__':
      // The register of a variable.
      return e.text(e.afterCall(index)) === '=' && next === '(' ? e.drop(index, e.afterCall(index)) : undefined;
    case '_Atomic':
      if (next !== '(') return undefined;
      e.drop(e.partner(index + 1));
      return e.drop(index, index + 2);
    default:
      return undefined;
  }
}

/** `module a.b;` and `import a.b;` are read with the directives, and `export` changes nothing that is looked up. */
function moduleLine(e: Editor, index: number): number | undefined {
  if (!e.isCpp || e.level.place !== 'file' || !e.atStart) return undefined;
  const isExport = e.text(index) === 'export';
  const keyword = isExport ? index + 1 : index;
  if (isExport && e.text(keyword) === '{') e.drop(e.partner(keyword));
  if (!/^(?:module|import)$/.test(e.text(keyword))) return e.drop(index, e.text(keyword) === '{' ? index + 2 : keyword);
  let end = keyword + 1;
  const continues = () =>
    /^(?:\w+|[.:<>/+-]|".*")$/.test(e.text(end)) && !(end > keyword + 1 && e.at(end).isWord && e.at(end - 1).isWord);
  while (end < keyword + MAX_TOKENS && continues()) end++;
  if (e.text(end) !== ';') return undefined;
  const tokens = e.take(index, end);
  e.out.asides.push({ kind: 'module', tokens: isExport ? tokens : [copyToken(tokens[0]!, { text: '' }), ...tokens] });
  return e.drop(end);
}

/** The words that are keywords in some places, or only to some compilers. */
export function standardName(e: Editor, index: number, end: number): number | undefined {
  switch (e.text(index)) {
    case 'export':
    case 'module':
    case 'import':
      return moduleLine(e, index);
    case '__auto_type':
      return e.standIn(index, index + 1, BLANK);
    case '_BitInt':
      return e.standIn(index, e.setAside(index + 1, end, 'loose'), 'int');
    case '__builtin_available':
      return e.standIn(index, e.drop(index, end), BLANK);
    case 'offsetof': {
      // The grammar takes one name for the member, and no path.
      const comma = e.tokens.slice(index, Math.min(end, index + MAX_TOKENS)).findLastIndex(({ text }) => text === ',');
      if (comma > 0 && /^[.[]$/.test(e.text(index + comma + 2))) e.setAside(index + comma + 2, end - 1, 'loose');
      return undefined;
    }
    case '__label__':
      return e.drop(index, e.statementEnd(index));
    case '_Static_assert':
      return e.level.place === 'class' ? e.setAside(e.drop(index), end, 'loose') : undefined;
    default:
      return undefined;
  }
}
