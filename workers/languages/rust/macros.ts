// Macros are not expanded. The arguments of a call are read as items, as a pattern or as expressions if
// they parse as such, and otherwise token by token.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { isCapitalised, Published } from './terms.ts';
import { ROOT, type Node } from '../../syntax/tree.ts';
import { attributeNamed, declareItem, type Item } from './attributes.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
import { headName, path, readPath, withSite } from './paths.ts';
import { selectArms } from './select.ts';
import { statements } from './statements.ts';
import { readGroup } from './tokens.ts';

/** Their arguments are not code of this crate. */
const QUOTING = /^(stringify|cfg|quote|quote_spanned|parse_quote|parse_quote_spanned|is_\w+_feature_detected)$/;
const FORMATTING =
  /^(e?print(ln)?|format(_args)?|write(ln)?|panic|unreachable|todo|unimplemented|(debug_)?assert(_eq|_ne)?)$/;
const DIVERGING = /^(panic|unreachable|todo|unimplemented|bail)$/;
const STARTS_AN_ITEM = /^(#|pub|fn|struct|enum|impl|trait|mod|use|static|const|type|extern|unsafe|async|macro_rules)$/;
const SELECT = /^select(_biased)?$/;
const CAPTURE = /\{\{|\{([A-Z][A-Z\d_]*)[:}]/g;

export function macroDefinition(cx: Context, item: Item): void {
  const { tree } = cx;
  const rules = tree.children(item.node).filter((each) => tree.type(each) === 'macro_rule');
  const flags = attributeNamed(item, 'macro_export') ? DeclFlag.Exported : 0;
  const decl = declareItem(cx, item, {
    kind: 'macro',
    space: Space.Macro,
    flags,
    body: tree.field(rules[0] ?? 0, 'right'),
  });
  decl.published = [Published.macro(decl.name)];
  for (const rule of rules) readGroup(cx, tree.field(rule, 'right'));
}

/** The text between the brackets, with some of the tokens directly in it replaced. */
function innerText(cx: Context, tokens: Node, replace?: (token: string) => string | undefined): string {
  const { tree } = cx;
  let text = '';
  let from = tree.start(tokens) + 1;
  for (let token = tree.first(tokens); token && replace; token = tree.next(token)) {
    const replacement = replace(tree.type(token));
    if (replacement === undefined) continue;
    text += tree.source.slice(from, tree.start(token)) + replacement;
    from = tree.end(token);
  }
  return text + tree.source.slice(from, tree.end(tokens) - 1);
}

/** The constants that a format string names, as in `"{LIMIT}"`. */
function captures(cx: Context, literal: Node, named: readonly string[]): void {
  const { start } = cx.range(literal);
  for (const { 1: name, index } of cx.tree.text(literal).matchAll(CAPTURE)) {
    if (!name || named.includes(name) || cx.typeNames.get(name)) continue;
    const at = { start: start + index + 1, end: start + index + 1 + name.length };
    cx.b.site(at, cx.b.name(name, cx.parent, Space.Value), 'references', EdgeFlag.Tentative);
  }
}

function argumentList(cx: Context, name: string): ExprId[] {
  const { tree } = cx;
  const args = tree.children(tree.field(tree.firstNamed(tree.firstNamed(ROOT)), 'arguments'));
  const isFormatting = FORMATTING.test(name);
  const isNamed = (node: Node) => tree.type(node) === 'assignment_expression';
  const named = args.filter(isNamed).map((node) => tree.text(tree.field(node, 'left')));
  const format = isFormatting ? args.findLast((node) => tree.type(node) === 'string_literal') : undefined;
  if (format) captures(cx, format, named);
  return args.map((node) => {
    if (isNamed(node)) return expression(cx, tree.field(node, 'right'));
    const isBare = tree.type(node) === 'identifier' && !cx.locals.get(cx.name(node));
    if (isFormatting || name === 'vec' || !isBare) return expression(cx, node);
    // The macro may take the word for a type, a value or the name of something new.
    const space = isCapitalised(cx.name(node)) ? Space.Type | Space.Value : Space.Value;
    const { expr, last } = readPath(cx, node, space);
    return withSite(cx, { expr: cx.operator('word', [expr]), last }, 'references');
  });
}

function asItems(cx: Context, tokens: Node, name: string): ExprId[] | undefined {
  const first = cx.b.decls.length;
  const isThreadLocal = name === 'thread_local';
  return cx.reparsed(cx.tree.start(tokens) + 1, ['', innerText(cx, tokens), ';'], () => {
    statements(cx, ROOT);
    for (const decl of isThreadLocal ? cx.b.decls.slice(first) : []) {
      if (decl.kind === 'variable') decl.type = cx.operator('model', [decl.type], 'LocalKey');
    }
    return [];
  });
}

/** Each branch of `cfg_if!` holds the variants of items for some builds. */
function asBranches(cx: Context, tokens: Node): ExprId[] {
  const { tree, parent, conditional } = cx;
  const wasConditional = conditional.has(parent);
  conditional.add(parent);
  for (const branch of tree.children(tokens)) {
    if (tree.source[tree.start(branch)] === '{' && !asItems(cx, branch, '')) readGroup(cx, branch);
  }
  if (!wasConditional) conditional.delete(parent);
  return [];
}

function asMatch(cx: Context, tokens: Node): ExprId[] | undefined {
  let commas = 0;
  const inner = innerText(cx, tokens, (token) => (token !== ',' ? undefined : commas++ === 0 ? '{' : ' '));
  return cx.reparsed(cx.tree.start(tokens) + 1, ['match ', inner, '=>0}'], () => [statements(cx, ROOT)]);
}

function asExpressions(cx: Context, tokens: Node, name: string): ExprId[] | undefined {
  const inner = innerText(cx, tokens, (token) => (token === ';' ? ',' : token === '=>' ? ', ' : undefined));
  return cx.reparsed(cx.tree.start(tokens) + 1, ['f(', inner, ');'], () => argumentList(cx, name));
}

function readArguments(cx: Context, tokens: Node, name: string): ExprId[] {
  const { tree } = cx;
  if (QUOTING.test(name) || !tree.firstNamed(tokens)) return [];
  if (name === 'cfg_if') return asBranches(cx, tokens);
  const isItems = STARTS_AN_ITEM.test(tree.text(tree.next(tree.first(tokens)))) && !FORMATTING.test(name);
  const args =
    (SELECT.test(name) ? selectArms(cx, tokens) : undefined) ??
    (isItems ? asItems(cx, tokens, name) : undefined) ??
    (/(^|_)matches$/.test(name) ? asMatch(cx, tokens) : undefined) ??
    asExpressions(cx, tokens, name);
  if (!args) readGroup(cx, tokens);
  return args ?? [];
}

export function macroInvocation(cx: Context, node: Node): ExprId {
  const { tree, b } = cx;
  const macro = tree.field(node, 'macro');
  const name = headName(cx, macro);
  path(cx, macro, Space.Macro, 'calls');
  cx.macroCall(node, /^(prop_)?assert/.test(name));
  const args = readArguments(cx, tree.child(node, 'token_tree'), name);
  const [first = NO_EXPR] = args;
  if (SELECT.test(name)) return cx.either(args);
  switch (name) {
    case 'vec':
      return cx.operator('model', [first], 'Vec');
    case 'format':
      return cx.operator('model', [], 'String');
    case 'write':
    case 'writeln':
      return cx.operator('model', [cx.tuple([]), NO_EXPR], 'Result');
    case 'query_as':
      return cx.operator('model', [first], 'sqlx::QueryAs');
    case 'join':
      return cx.tuple(args.map((each) => cx.operator('associated', [each], 'Output')));
    case 'matches':
      return b.primitive('bool');
    case 'dbg':
    case 'pin':
      return first;
    case 'try':
      return cx.operator('try', [first]);
    case 'ready':
      return cx.operator('associated', [first], 'Ready');
    default:
      return DIVERGING.test(name) ? b.primitive('never') : NO_EXPR;
  }
}
