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
import { formatted } from './unnamed.ts';

/** Their arguments are not code of this crate. */
const QUOTING = /^(stringify|cfg|quote|quote_spanned|parse_quote|parse_quote_spanned|is_\w+_feature_detected)$/;
const FORMATTING =
  /^(e?print(ln)?|format(_args)?|write(ln)?|panic|unreachable|todo|unimplemented|(debug_)?assert(_eq|_ne)?)$/;
const DIVERGING = /^(panic|unreachable|todo|unimplemented|bail)$/;
const STARTS_AN_ITEM = /^(#|pub|fn|struct|enum|impl|trait|mod|use|static|const|type|extern|unsafe|async|macro_rules)$/;
const SELECT = /^select(_biased)?$/;
const CAPTURE = /\{\{|\{([A-Z][A-Z\d_]*)[:}]/g;

export function macroDefinition(x: Context, item: Item): void {
  const { tree } = x;
  const rules = tree.childrenOfType(item.node, 'macro_rule');
  const flags = attributeNamed(item, 'macro_export') ? DeclFlag.Exported : 0;
  const decl = declareItem(x, item, {
    kind: 'macro',
    space: Space.Macro,
    flags,
    body: tree.field(rules[0] ?? 0, 'right'),
  });
  decl.published = [Published.macro(decl.name)];
  for (const rule of rules) readGroup(x, tree.field(rule, 'right'));
}

/** The text between the brackets, with some of the tokens directly in it replaced. */
function innerText(x: Context, tokens: Node, replace?: (token: string) => string | undefined): string {
  const { tree } = x;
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
function captures(x: Context, literal: Node, named: readonly string[]): void {
  const { start } = x.range(literal);
  for (const { 1: name, index } of x.tree.text(literal).matchAll(CAPTURE)) {
    if (!name || named.includes(name) || x.typeNames.get(name)) continue;
    const at = { start: start + index + 1, end: start + index + 1 + name.length };
    x.b.site(at, x.b.name(name, x.parent, Space.Value), 'references', EdgeFlag.Tentative);
  }
}

function argumentList(x: Context, name: string): ExprId[] {
  const { tree } = x;
  const args = tree.children(tree.field(tree.firstNamed(tree.firstNamed(ROOT)), 'arguments'));
  const isFormatting = FORMATTING.test(name);
  const isNamed = (node: Node) => tree.type(node) === 'assignment_expression';
  const named = args.filter(isNamed).map((node) => tree.text(tree.field(node, 'left')));
  const at = /_(eq|ne)$/.test(name) ? 2 : /^write|assert/.test(name) ? 1 : 0;
  const format = isFormatting && tree.type(args[at] ?? 0).endsWith('string_literal') ? args[at]! : 0;
  if (format) captures(x, format, named);
  const values = args.map((node) => {
    if (isNamed(node)) return expression(x, tree.field(node, 'right'));
    const isBare = tree.type(node) === 'identifier' && !x.locals.get(x.name(node));
    if (isFormatting || name === 'vec' || !isBare) return expression(x, node);
    // The macro may take the word for a type, a value or the name of something new.
    const space = isCapitalised(x.name(node)) ? Space.Type | Space.Value : Space.Value;
    const { expr, last } = readPath(x, node, space);
    return withSite(x, { expr: x.operator('word', [expr]), last }, 'references');
  });
  const byName = new Map(named.map((each, index) => [each, values.at(index - named.length)!]));
  if (format) formatted(x, format, values.slice(at + 1), byName);
  return values;
}

function asItems(x: Context, tokens: Node, name: string): ExprId[] | undefined {
  const first = x.b.decls.length;
  const isThreadLocal = name === 'thread_local';
  return x.reparsed(x.tree.start(tokens) + 1, ['', innerText(x, tokens), ';'], () => {
    statements(x, ROOT);
    for (const decl of isThreadLocal ? x.b.decls.slice(first) : []) {
      if (decl.kind === 'variable') decl.type = x.operator('model', [decl.type], 'LocalKey');
    }
    return [];
  });
}

/** Each branch of `cfg_if!` holds the variants of items for some builds. */
function asBranches(x: Context, tokens: Node): ExprId[] {
  const { tree, parent, conditional } = x;
  const wasConditional = conditional.has(parent);
  conditional.add(parent);
  for (const branch of tree.children(tokens)) {
    if (tree.source[tree.start(branch)] === '{' && !asItems(x, branch, '')) readGroup(x, branch);
  }
  if (!wasConditional) conditional.delete(parent);
  return [];
}

function asMatch(x: Context, tokens: Node): ExprId[] | undefined {
  let commas = 0;
  const inner = innerText(x, tokens, (token) => (token !== ',' ? undefined : commas++ === 0 ? '{' : ' '));
  return x.reparsed(x.tree.start(tokens) + 1, ['match ', inner, '=>0}'], () => [statements(x, ROOT)]);
}

function asExpressions(x: Context, tokens: Node, name: string): ExprId[] | undefined {
  const inner = innerText(x, tokens, (token) => (token === ';' ? ',' : token === '=>' ? ', ' : undefined));
  return x.reparsed(x.tree.start(tokens) + 1, ['f(', inner, ');'], () => argumentList(x, name));
}

function readArguments(x: Context, tokens: Node, name: string): ExprId[] {
  const { tree } = x;
  if (QUOTING.test(name) || !tree.firstNamed(tokens)) return [];
  if (name === 'cfg_if') return asBranches(x, tokens);
  const isItems = STARTS_AN_ITEM.test(tree.text(tree.next(tree.first(tokens)))) && !FORMATTING.test(name);
  const args =
    (SELECT.test(name) ? selectArms(x, tokens) : undefined) ??
    (isItems ? asItems(x, tokens, name) : undefined) ??
    (/(^|_)matches$/.test(name) ? asMatch(x, tokens) : undefined) ??
    asExpressions(x, tokens, name);
  if (!args) readGroup(x, tokens);
  return args ?? [];
}

export function macroInvocation(x: Context, node: Node): ExprId {
  const { tree, b } = x;
  const macro = tree.field(node, 'macro');
  const name = headName(x, macro);
  path(x, macro, Space.Macro, 'calls');
  x.macroCall(node, /^(prop_)?assert/.test(name));
  const args = readArguments(x, tree.child(node, 'token_tree'), name);
  const [first = NO_EXPR] = args;
  if (SELECT.test(name)) return x.either(args);
  switch (name) {
    case 'vec':
      return x.operator('model', [first], 'Vec');
    case 'format':
      return x.operator('model', [], 'String');
    case 'write':
    case 'writeln':
      return x.operator('model', [x.b.tuple([]), NO_EXPR], 'Result');
    case 'query_as':
      return x.operator('model', [first], 'sqlx::QueryAs');
    case 'join':
      return x.b.tuple(args.map((each) => x.operator('associated', [each], 'Output')));
    case 'matches':
      return b.primitive('bool');
    case 'dbg':
    case 'pin':
      return first;
    case 'try':
      return x.operator('try', [first]);
    case 'ready':
      return x.operator('associated', [first], 'Ready');
    default:
      return DIVERGING.test(name) ? b.primitive('never') : NO_EXPR;
  }
}
