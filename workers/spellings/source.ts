// The spellings of a parsed file: whatever its extractor made neither a site, a declaration nor a local of.
// This runs after every extractor, so syntax that one passes over is a doubt and never a silent miss.
import { EdgeFlag, isMemberKind } from '../../server/model/kinds.ts';
import { Form, type Spelling } from '../../server/model/spelling.ts';
import type { FactsBuilder, Range } from '../facts/builder.ts';
import { ROOT, type Node, type Tree } from '../syntax/tree.ts';
import { Collector } from './collector.ts';
import { scanPatterns } from './patterns.ts';
import { scanString } from './strings.ts';

enum Token {
  Other,
  Identifier,
  /** The text of a string, or a piece of it between escapes and interpolations. */
  Content,
  /** A string that the grammar does not take apart. */
  Quoted,
}

const tokenOf = (type: string): Token =>
  /^(?:|simple_|type_|field_|property_|private_property_|namespace_|shorthand_\w+_)identifier$|^name$/.test(type)
    ? Token.Identifier
    : /^(?:\w*string\w*_(?:fragment|content)|\w*line_str_text)$/.test(type)
      ? Token.Content
      : type === 'verbatim_string_literal'
        ? Token.Quoted
        : Token.Other;

const tables = new WeakMap<readonly string[], Uint8Array>();

function tokensOf({ typeNames }: Tree): Uint8Array {
  // One parser back end learns the names of the types as it meets them.
  if (tables.get(typeNames)?.length !== typeNames.length) tables.set(typeNames, Uint8Array.from(typeNames, tokenOf));
  return tables.get(typeNames)!;
}

/** They are in order of position, and are asked about in order too. */
class Ranges {
  private next = 0;

  constructor(private readonly ranges: readonly Range[]) {}

  overlap(start: number, end: number): boolean {
    const { ranges } = this;
    while (this.next < ranges.length && ranges[this.next]!.end <= start) this.next++;
    return this.next < ranges.length && ranges[this.next]!.start < end;
  }
}

/** Where a word labels something, and so names nothing that is declared elsewhere. */
const LABELLING = new Set([
  'labeled_statement',
  'break_statement',
  'continue_statement',
  'goto_statement',
  'label',
  'lifetime',
  'variable_name',
  'namespace_name',
  'index_signature',
  'jsx_opening_element',
  'jsx_closing_element',
  'jsx_self_closing_element',
]);
/** Where a name may be that of a parameter, or of a field that a library sets or looks up. */
const KEYWORDS = new Set(['keyword_argument', 'jsx_attribute', 'element_value_pair', 'argument', 'attribute_argument']);

function isKeyword(tree: Tree, node: Node): boolean {
  const parent = tree.parent(node);
  return tree.type(parent) === 'keyword_argument' && tree.first(parent) === node;
}

function scanIdentifier(out: Collector, { tree, localNames }: FactsBuilder, node: Node): void {
  const start = tree.start(node);
  const end = tree.end(node);
  const parent = tree.parent(node);
  const place = tree.type(parent);
  if (KEYWORDS.has(place) && tree.first(parent) === node && tree.next(node)) out.word(start, end, Form.Key);
  else if (!localNames.has(tree.text(node)) && !LABELLING.has(place)) out.identifier(start, end);
}

const COMPARISON = /^(?:binary_expression|comparison_operator)$/;
const HOLDS_NAME = /key|name|field|prop|attr|column|method|member|\b[kp]\b/i;

/** `status === 'error'` is about a value. `key === 'error'` may be about a name. */
function isComparedValue(tree: Tree, literal: Node): boolean {
  const parent = tree.parent(literal);
  if (!COMPARISON.test(tree.type(parent)) || tree.end(parent) !== tree.end(literal)) return false;
  const before = tree.source.slice(Math.max(tree.start(parent), tree.start(literal) - 80), tree.start(literal));
  return /[=!]=\s*$/.test(before) && !HOLDS_NAME.test(before);
}

function scanContent(out: Collector, tree: Tree, node: Node): void {
  const literal = tree.parent(node);
  // A string that stands alone is documentation or a directive.
  if (tree.type(tree.parent(literal)) === 'expression_statement') return;
  const opening = tree.first(literal);
  const isWhole = (opening === node || tree.next(opening) === node) && !tree.next(tree.next(node));
  scanString(out, tree.start(node), tree.end(node), isWhole && !isComparedValue(tree, literal));
}

function scanTokens(out: Collector, b: FactsBuilder, names: Ranges, sites: Ranges): void {
  const { tree } = b;
  const tokens = tokensOf(tree);
  for (let node = ROOT; node < tree.size; node++) {
    const token: Token = tokens[tree.typeCode(node)] ?? Token.Other;
    if (token === Token.Other) continue;
    const start = tree.start(node);
    const end = tree.end(node);
    if (start === end || names.overlap(start, end)) continue;
    // A keyword that is no parameter of a known callee fails nowhere, and one site binds only the start of a look-up.
    if (sites.overlap(start, end) && !isKeyword(tree, node)) continue;
    if (token === Token.Identifier) scanIdentifier(out, b, node);
    else if (token === Token.Content) scanContent(out, tree, node);
    else scanString(out, start + 2, end - 1, true);
  }
}

/** `b.sites` are in order of position, and symbols have their keys. */
export function findSpellings(b: FactsBuilder): Spelling[] {
  const { tree, decls, exprs, localNames } = b;
  const out = new Collector(tree.source);
  const names = [...b.inert];
  for (const { nameStart: start, nameEnd: end, key, kind, name } of decls) {
    if (start === end) continue;
    names.push({ start, end });
    if (key === '' && isMemberKind(kind)) out.add(start, end, Form.Declared, name);
    else if (key === '') localNames.add(name);
  }
  for (const expr of exprs) if (expr.op === 'parameter') localNames.add(expr.name);

  const sites = new Ranges(b.sites.filter(({ flags }) => !(flags & EdgeFlag.Passed)));
  scanTokens(out, b, new Ranges(names.toSorted((x, y) => x.start - y.start)), sites);
  for (const { start, end, form, text } of b.words) out.add(start, end, form, text);
  for (const { start, end } of b.commands) out.command(start, end);
  scanPatterns(out, tree);
  return out.found;
}

/** Adds the words of templates' expressions that a scan has missed, and puts all in order of position. */
export function withExpressions({ expressions, text }: FactsBuilder, found: readonly Spelling[]): Spelling[] {
  const out = new Collector(text);
  for (const { start, end } of expressions) out.expression(start, end);
  const known = new Set(expressions.length > 0 ? found.map(({ start }) => start) : []);
  const missed = out.found.filter(({ start }) => !known.has(start) && known.add(start));
  return [...found, ...missed].toSorted((x, y) => x.start - y.start);
}
