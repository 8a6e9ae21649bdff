// Macro definitions. A macro is never expanded, but its body is read once, like that of a generic
// function whose type parameters are the macro's. That gives the symbols it mentions, the type of
// what it expands to, the fields it declares, and which of its parameters name members.
import { flatMap } from '../../../server/model/collections.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, ParameterFlag, Space } from '../../../server/model/kinds.ts';
import { CField, CFlag, Published, TEXT_ONLY } from './terms.ts';
import { MODULE, type Draft } from '../../facts/builder.ts';
import { parseFragment, readAsides, readLoosely } from './asides.ts';
import { specifier } from './declarations.ts';
import { expression } from './expressions.ts';
import { item, items } from './statements.ts';
import { copyToken, hashTokens, nesting, splitArguments, type Token } from './tokens.ts';
import { ANY_VALUE, type Context } from './context.ts';
import {
  isKeyword,
  isNamespaceMacro,
  looksLikeMacro,
  PASTED,
  STATEMENT_KEYWORDS,
  TAG_KEYWORDS,
  TYPE_KEYWORDS,
} from './words.ts';

/** Joins what `##` pastes into one marked word, and turns what `#` quotes into a string. */
function withoutOperators(body: readonly Token[]): Token[] {
  const tokens: Token[] = [];
  for (let index = 0; index < body.length; index++) {
    const token = body[index]!;
    if (token.text === '#' && body[index + 1]?.isWord) {
      tokens.push(copyToken(token, { text: '""' }));
      index++;
    } else if (token.text !== '##') tokens.push(token);
    else if (tokens.length > 0 && tokens.at(-1)!.text !== ',') {
      tokens.push(copyToken(tokens.pop()!, { text: PASTED, isWord: true }));
      index++;
    }
  }
  return tokens;
}

/** The namespaces that a body opens and closes, as words: `a` opens one, `{` a block that adds no name, `}` closes. */
function namespaceSteps(body: readonly Token[]): string[] {
  return body.flatMap(({ text }, index) => {
    const at = (offset: number) => body[index + offset]?.text ?? '';
    if (text === '{')
      return at(-2) === 'namespace' && at(-3) !== 'inline' ? at(-1) : at(-2) === '::' ? `${at(-3)}::${at(-1)}` : text;
    return text === '}' ? text : isNamespaceMacro(text) && at(-1) !== 'namespace' ? `#${text}` : [];
  });
}

/** Whether a body reads as the members of a struct rather than as statements. */
function declaresMembers(body: readonly Token[]): boolean {
  let depth = 0;
  let isCall = false;
  const isCode = body.some(({ text }, index) => {
    const isStart = depth === 0 && (index === 0 || body[index - 1]!.text === ';');
    isCall ||=
      isStart &&
      body[index + 1]?.text === '(' &&
      !looksLikeMacro(text) &&
      !isKeyword(text) &&
      body[index + 2]?.text !== '*';
    depth += nesting(text);
    return depth === 0 && (STATEMENT_KEYWORDS.has(text) || /^(?:=|typedef|extern|\+|-|->|\.)$/.test(text));
  });
  if (isCode || isCall || body[0]!.text === '{' || (TAG_KEYWORDS.has(body[0]!.text) && body.at(-1)!.text === '}'))
    return false;
  const declares = (token: Token, index: number) =>
    token.text === ';' && /^[\w\]]|^\)$/.test(body[index - 1]?.text ?? '') && body[0]!.text !== '(';
  return (
    body.every(({ text }) => looksLikeMacro(text)) ||
    (body.some(declares) && body.some(({ text }, index) => isDeclarator(body, index, text)))
  );
}

const isDeclarator = (body: readonly Token[], index: number, text: string): boolean =>
  !!body[index]!.isWord &&
  text !== PASTED &&
  (!!body[index - 1]?.isWord || /^[*}>]$/.test(body[index - 1]?.text ?? '')) &&
  /^[;[,:)]$/.test(body[index + 1]?.text ?? '');

function readMembers(x: Context, body: readonly Token[]): boolean {
  const last = body.at(-1)!;
  const isOpen = last.text !== ';' && !looksLikeMacro(last.text);
  const [inner, list] = parseFragment(
    x,
    isOpen ? [...body, copyToken(last, { text: ';', start: last.end, isWord: false })] : body,
    'class',
  );
  if (inner.t.hasError) return false;
  items(inner, list);
  readAsides(inner, Infinity);
  return true;
}

/** Returns the type of the body if it is one expression or one type. */
function readCode(x: Context, body: readonly Token[]): ExprId {
  const [inner, block] = parseFragment(x, body, 'code');
  const { t } = inner;
  if (t.hasError) {
    readLoosely(x, body);
    return NO_EXPR;
  }
  const [first = 0, second] = t.children(block);
  let type = NO_EXPR;
  if (second) items(inner, block);
  else if (t.type(first) === 'expression_statement') type = expression(inner, t.firstNamed(first));
  else if (TAG_KEYWORDS.has(body[0]!.text) && t.type(first).endsWith('_specifier')) type = specifier(inner, first, {});
  else item(inner, first);
  readAsides(inner, Infinity);
  return type;
}

function readBody(x: Context, macro: Draft, body: readonly Token[]): void {
  const [first] = body;
  if (
    body.length === 1 &&
    first!.isWord &&
    !isKeyword(first!.text) &&
    !x.locals.get(first!.text) &&
    first!.text !== PASTED
  ) {
    macro.type = x.global(first!.text, ANY_VALUE | Space.Namespace);
    if (CField.steps.of(macro).length === 0) CField.steps.set(macro, [first!.text]);
    x.site(
      first!,
      macro.type,
      'references',
      EdgeFlag.Tentative | (macro.flags & CFlag.FunctionLike ? 0 : EdgeFlag.SecondName),
    );
  } else if (body.length === 1 && TYPE_KEYWORDS.has(first!.text)) macro.type = x.b.primitive(first!.text);
  else if (!body.some(({ isWord, text }) => isWord && !isKeyword(text))) {
    if (body.some(({ text }) => /^\d/.test(text))) macro.type = x.b.primitive('number');
    else if (first?.text.startsWith('"')) macro.type = x.b.primitive('string');
  } else if (!declaresMembers(body) || !readMembers(x, body)) {
    macro.type = x.within({ callable: { ...macro, flags: 0 } }, () => readCode(x, body));
  }
}

/** `tokens` are those after `#define`. */
export function defineMacro(x: Context, tokens: readonly Token[]): void {
  const { b } = x;
  const [name, next] = tokens;
  if (!name?.isWord) return;
  const isFunctionLike = next?.text === '(' && next.start === name.end;
  const bodyIndex = isFunctionLike ? tokens.findIndex(({ text }) => text === ')') + 1 || tokens.length : 1;
  const written = tokens.slice(bodyIndex);
  const body = withoutOperators(written);
  const macro = b.declare({
    kind: 'macro',
    parent: MODULE,
    node: { start: name.start, end: tokens.at(-1)!.end },
    nameNode: name,
    name: name.text,
    space: Space.Macro,
    flags: (x.unit.isHeader ? DeclFlag.Exported : 0) | (isFunctionLike ? CFlag.FunctionLike : 0),
  });
  macro.merges = true;
  macro.bodyStart = tokens[bodyIndex - 1]!.end;
  macro.signatureHash = hashTokens(tokens.slice(1, bodyIndex));
  macro.bodyHash = hashTokens(written);
  const steps = isNamespaceMacro(name.text) ? namespaceSteps(body) : [];
  CField.steps.set(macro, steps);
  macro.published = [
    name.text,
    ...flatMap(steps, (step) => (/^\w/.test(step) ? step.split('::').map(Published.opens) : [])),
  ];

  const list = isFunctionLike ? splitArguments(tokens.slice(2, bodyIndex - 1)).filter((each) => each.length > 0) : [];
  // A macro that is defined in a namespace is mostly used there.
  const around = b.decls[x.at.scope]!;
  const scope = around.kind === 'namespace' || around.kind === 'block' ? around.index : macro.index;
  const position = { parent: macro.index, scope, self: NO_EXPR, callable: undefined, isPrivate: false, macro };
  x.within(position, () => {
    const parameters = list.map((parts) => {
      const word = parts[0]!.isWord ? parts[0]!.text : '__VA_ARGS__';
      const { index } = b.declare({ kind: 'type-parameter', parent: macro.index, node: parts[0]!, space: Space.Any });
      const owners: ExprId[] = [];
      x.locals.set(word, { expr: b.declaration(index, Space.Type), isType: true, owners });
      const isCode = body.some(({ text }) => text === word) || !written.some(({ text }) => text === word);
      return {
        index,
        owners,
        flags: (parts.at(-1)!.text === '...' ? ParameterFlag.Rest : 0) | (isCode ? 0 : TEXT_ONLY),
      };
    });
    macro.typeParams = parameters.map(({ index }) => index);
    readBody(x, macro, body);
    // A parameter's type lists the types that its argument would be a member of.
    macro.params = parameters.map(({ owners, flags }) =>
      b.parameter('', owners.length > 0 ? b.tuple(owners) : NO_EXPR, flags),
    );
  });
}
