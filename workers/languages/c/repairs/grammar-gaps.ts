// Valid code, and common extensions, that the grammars reject. Each is changed into something close that they accept.
import { compact, isNumber, isString } from '../tokens.ts';
import { EXTENSIONS, TYPE_KEYWORDS } from '../words.ts';
import { BLANK, type Editor } from './editor.ts';

const QT_SECTION = /^(?:slots|signals|Q_SLOTS|Q_SIGNALS)$/;

const MAX_OPERAND = 100;

const inParameters = (e: Editor): boolean => !e.inCode && e.level.brackets.length > 0;

export function repairPunctuation(e: Editor, index: number): number | undefined {
  const text = e.text(index);
  if (text === ')' || text === '}' || e.before === 'operator') return undefined;
  const next = e.text(index + 1);
  switch (text) {
    case '.':
    case '->':
      // `a->*b`
      return next === '*' ? e.drop(index) : undefined;
    case '*':
      // `new T*[n]`, and `f(T* = 0)`
      return (next === '[' && e.text(index + 2) !== ']') || (next === '=' && (inParameters(e) || index < e.templateEnd))
        ? e.drop(index)
        : undefined;
    case '[':
      // `[[attribute]]`, which may stand in more places than the grammars allow
      return next === '[' && e.partner(index) === e.partner(index + 1) + 1
        ? e.drop(index, e.partner(index) + 1)
        : undefined;
    case '(':
      // `int (f)(void)`, which keeps a macro named `f` from expanding
      if (e.inCode || !e.isName(index + 1) || e.text(index + 2) !== ')' || e.text(index + 3) !== '(') return undefined;
      if (!e.endsType(e.back())) return undefined;
      e.drop(index + 2);
      return e.drop(index);
    case '{':
      // `f(T a = {})`
      if (e.before !== '=' || !inParameters(e) || e.partner(index) < index) return undefined;
      return e.standIn(index, e.setAside(index, e.partner(index) + 1, 'loose'), BLANK);
    case ',':
      return isMisreadComma(e, index) ? e.standIn(index, index + 1, '|') : undefined;
    case '=':
      return next === 'delete' && (e.level.place === 'file' || e.before.startsWith('&') || e.level.isTemplate)
        ? e.drop(index, index + 2)
        : undefined;
    case ':': {
      // `enum : unsigned long {`
      let end = index + 1;
      while (e.level.opens === 'enum' && (TYPE_KEYWORDS.has(e.text(end)) || /^u?int\d+_t$|^size_t$/.test(e.text(end))))
        end++;
      return end > index + 1 ? e.drop(index, end) : undefined;
    }
    case ';':
      // An empty declaration, which is also what a removed invocation leaves.
      return e.atStart && !e.inCode && e.before !== '}' ? e.drop(index) : undefined;
    default:
      return undefined;
  }
}

/** The comma operator in `decltype(a, b)`, and in `(a = f(), b)`, which is taken for a fold. */
function isMisreadComma(e: Editor, index: number): boolean {
  const open = e.level.brackets.at(-1) ?? -1;
  if (e.text(open) !== '(' || open < index - MAX_OPERAND) return false;
  const isDecltype = e.text(open - 1) === 'decltype';
  if (!isDecltype && (!e.inCode || e.at(open - 1).isWord || /^[>)\]]$/.test(e.text(open - 1)))) return false;
  let assigns = false;
  for (let at = open + 1; at < index; at = Math.max(at, e.partner(at)) + 1) {
    if (e.afterAngles(at) > index) return false;
    assigns ||= e.text(at) === '=';
  }
  return isDecltype || assigns;
}

export function repairKeyword(e: Editor, index: number): number | undefined {
  const next = e.text(index + 1);
  switch (e.text(index)) {
    case 'extern':
    case 'template': {
      // An explicit instantiation, which declares nothing.
      const keyword = e.text(index) === 'extern' ? index + 1 : index;
      const isInstantiation = e.text(keyword) === 'template' && e.text(keyword + 1) !== '<' && !e.inCode && e.atStart;
      return isInstantiation ? e.setAside(index, e.statementEnd(keyword), 'loose') : undefined;
    }
    case 'typename': {
      // `using typename A::b`, and `typename A::b(x)` as an expression
      const isExpression = (e.inCode || e.before === '(') && /^[({]$/.test(e.text(e.afterName(index + 1)));
      return e.before === 'using' || isExpression ? e.drop(index) : undefined;
    }
    case 'throw':
      // as an operand
      return /^[(,?]$/.test(e.before) || (e.before === ':' && e.level.brackets.length > 0) ? e.drop(index) : undefined;
    case 'inline':
    case 'constexpr':
      return next === 'friend' ? e.drop(index) : undefined;
    case 'operator':
      if ((e.before === '.' || e.before === '->') && e.at(index + 1).isWord) return conversionCall(e, index);
      dropOperatorArguments(e, index);
      if (e.before === '::' && !e.inCode) return conversionOutside(e, index);
      return e.level.place === 'code' && e.level.opens === 'code' && e.before !== '::'
        ? operatorCall(e, index)
        : undefined;
    default:
      return undefined;
  }
}

/** `A::operator bool()` is read as a function `bool` that returns an `A::operator`, so it becomes `A::operator!()`. */
function conversionOutside(e: Editor, index: number): undefined {
  if (!e.at(index + 1).isWord || /^(?:new|delete)$/.test(e.text(index + 1))) return;
  let end = index + 1;
  while (end < index + MAX_OPERAND && e.text(end) !== '(') end++;
  const type = e.tokens.slice(index + 1, end).filter(({ text }) => !/^(?:const|\*|&)$/.test(text));
  e.out.conversions.set(e.at(index).start, compact(`operator ${type.map(({ text }) => text).join(' ')}`));
  e.setAside(index + 1, end, 'loose');
  e.at(index + 1).text = '!';
}

/** The template arguments in `operator<< <char>(c)`. */
function dropOperatorArguments(e: Editor, index: number): void {
  const end = e.at(index + 1).isWord ? index + 2 : e.afterAngles(index + 2);
  if (e.text(end) === '(') e.setAside(index + 2, end, 'loose');
}

/** `a.operator T()` */
function conversionCall(e: Editor, index: number): number {
  let end = index + 1;
  while (end < index + MAX_OPERAND && end < e.tokens.length && e.text(end) !== '(') end++;
  return e.standIn(index, e.setAside(e.drop(index), end, 'loose'), BLANK);
}

/** `operator++()`, called by name. */
function operatorCall(e: Editor, index: number): number | undefined {
  let end = e.text(index + 1) === '(' ? index + 3 : index + 1;
  while (end < index + 4 && /^(?:[^\w(;]+|new|delete)$/.test(e.text(end))) end++;
  while (end < e.tokens.length && e.text(end) === '') end++;
  return end > index + 1 && e.text(end) === '(' ? e.standIn(index, e.drop(index, end), BLANK) : undefined;
}

/** As in `"%" PRIu64 "\n"`. */
function joinsStrings(e: Editor, index: number, end: number): boolean {
  const before = e.at(e.back());
  const isPair =
    e.at(end).isWord &&
    e.inCode &&
    e.level.brackets.length > 0 &&
    e.isMacro(index) &&
    e.isMacro(end) &&
    (/^[,)]$/.test(e.text(end + 1)) || e.isMacro(end + 1));
  if (!isString(before)) return isPair || isString(e.at(end));
  return before.end < e.at(index).start && !/^(?:extern|operator)$/.test(e.text(e.back(2)));
}

export function repairName(e: Editor, index: number, end: number): number | undefined {
  const word = e.text(index);
  if (EXTENSIONS.has(word)) {
    if (/^_*cleanup/.test(e.text(index + 3)) && end > index + 4) e.setAside(index + 4, end, 'loose');
    return e.drop(index, /attribute|declspec|lignas|ragma/.test(word) ? end : index + 1);
  }
  if (e.level.place === 'class' && e.text(index + 1) === ':' && QT_SECTION.test(word)) {
    return e.drop(index, /^(?:public|protected|private)$/.test(e.before) ? index + 1 : index + 2);
  }
  if (
    e.level.place === 'class' &&
    e.text(index + 1) === ':' &&
    e.atStart &&
    e.isMacro(index) &&
    e.at(index + 2).opensLine
  ) {
    // A macro for an access specifier.
    return e.drop(e.setAside(index, index + 1));
  }
  // The text of `asm(HINT : "+r"(a))`.
  if (e.before === '(' && e.text(index + 1) === ':' && /asm|volatile/.test(e.text(e.back(2))))
    return e.standIn(index, e.setAside(index, end), word.length > 1 ? '""' : word);
  if (word === 'emit' && e.inCode && e.atStart && e.isName(index + 1)) return e.drop(index);
  // The suffix of a raw string.
  if (/^\w*R"/.test(e.before) && e.at(e.back()).end === e.at(index).start) return e.drop(index);
  // A unit, as in `10 MB`.
  if (joinsStrings(e, index, end) || ((e.inCode || e.level.place === 'class') && isNumber(e.at(e.back()))))
    return e.setAside(index, end);
  // `int A::*p`
  const after = e.afterName(index);
  return e.text(after) === '::' && e.text(after + 1) === '*' ? e.setAside(index, after + 1, 'loose') : undefined;
}
