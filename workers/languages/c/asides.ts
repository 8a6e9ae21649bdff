// Reads what the parser was not shown: directives, invocations of macros, and branches that were set aside.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { AS_TAG, CField, CFlag, Published, REGION, Wildcard } from './terms.ts';
import { MODULE } from '../../facts/builder.ts';
import { parseEdited } from '../../syntax/repair.ts';
import { ROOT, type Node } from '../../syntax/tree.ts';
import { expression } from './expressions.ts';
import { defineMacro } from './macros.ts';
import { includeFile, moduleLine } from './modules.ts';
import type { Aside } from './preprocessor.ts';
import { BLANK } from './repairs/editor.ts';
import { repair } from './repairs/index.ts';
import { copyToken, hashTokens, spell, type Token } from './tokens.ts';
import { ANY_VALUE, Context } from './context.ts';
import { isKeyword, isNamespaceMacro, PASTED, TAG_KEYWORDS } from './words.ts';

const LIST_HEAD = /^(?:S?LIST|S?TAILQ|SIMPLEQ|CIRCLEQ|RB|SPLAY)_HEAD$/;
const NO_NAME = /^(?:true|false|nullptr|\w+_cast)$/;
const MAX_REGION_NAME = 200;
const WRAPPERS = { code: ['void f(){', ';}'], class: ['struct s{', '};'] } as const;
/** Invocations inside invocations are parsed again at each level, so past this they are only skimmed. */
const MAX_FRAGMENT_DEPTH = 4;

/** Parses tokens as the body of a function or a struct. Returns a walk at the same position, and that body. */
export function parseFragment(x: Context, original: readonly Token[], place: 'code' | 'class'): [Context, Node] {
  const tokens = original.map((token) => copyToken(token));
  const repaired = repair(tokens, place, x.unit);
  const [before, after] = WRAPPERS[place];
  const { start } = tokens[0]!;
  const shift = start - before.length;
  const insertions = repaired.insertions.map((each) => ({ ...each, start: each.start - shift, end: each.end - shift }));
  const tree = parseEdited(before + spell(tokens, start) + after, insertions, x.unit.parse);
  const inner = new Context(x.unit, tree, repaired, shift);
  inner.at = x.at;
  inner.siteFlags = EdgeFlag.Tentative;
  inner.depth = x.depth + 1;
  return [inner, tree.field(tree.firstNamed(ROOT), 'body')];
}

/**
 * Mentions each word that is no local, following `a.b->c` and `a::b` as far as they go.
 * Returns the last one's expression.
 */
export function readLoosely(
  x: Context,
  tokens: readonly Token[],
  space: number = ANY_VALUE | Space.Namespace | Space.Tag,
): ExprId {
  const { b } = x;
  let last = NO_EXPR;
  tokens.forEach((token, index) => {
    const { text } = token;
    if (!token.isWord || text === BLANK || isKeyword(text) || NO_NAME.test(text) || text.includes(PASTED)) return;
    const before = tokens[index - 1]?.text;
    const isMember = before === '.' || before === '->' || before === '::';
    const local = x.locals.get(text);
    const of = tokens[index - 2]?.isWord ? last : NO_EXPR;
    const owner = before === '->' ? b.applied('->', of) : of;
    if (isMember ? of : TAG_KEYWORDS.has(before ?? '')) local?.owners?.push(isMember ? owner : b.primitive(AS_TAG));
    if (local && (!isMember || local.owners)) last = local.expr;
    else {
      last = isMember
        ? b.member(owner, text, space)
        : x.global(text, TAG_KEYWORDS.has(before ?? '') ? Space.Tag : space);
      const isCall = tokens[index + 1]?.text === '(' && space !== Space.Macro;
      x.site(token, last, isCall ? 'calls' : 'references', isMember ? 0 : EdgeFlag.Tentative);
    }
  });
  return last;
}

/** Returns the type of what the macro expands to. */
export function readInvocation(x: Context, tokens: readonly Token[]): ExprId {
  const [macro, , first, comma] = tokens;
  if (!LIST_HEAD.test(macro!.text) || x.at.callable || !comma) return readExpression(x, tokens);
  // The list's own name may be left out, and is a declaration, so the parser gets a blank for it.
  const name = first!.isWord ? first! : undefined;
  const blank = copyToken(first!, { text: name ? BLANK : `${BLANK},` });
  const type = readExpression(x, tokens.with(2, name || comma.start > blank.start + 1 ? blank : first!));
  if (name) declareListHead(x, name, type);
  return type;
}

function readExpression(x: Context, tokens: readonly Token[]): ExprId {
  if (tokens.length > 1 && x.depth < MAX_FRAGMENT_DEPTH) {
    const [inner, body] = parseFragment(x, tokens, 'code');
    const statement = inner.t.firstNamed(body);
    if (!inner.t.hasError && inner.t.type(statement) === 'expression_statement') {
      const type = expression(inner, inner.t.firstNamed(statement));
      readAsides(inner, Infinity);
      return type;
    }
  }
  return readLoosely(x, tokens, tokens.length > 1 ? undefined : ANY_VALUE);
}

function include(x: Context, tokens: readonly Token[]): void {
  const first = tokens[2];
  const last = tokens.at(-1)!;
  if (!first || first.isWord) return void readLoosely(x, tokens.slice(2), Space.Macro);
  const specifier = tokens
    .slice(2)
    .map(({ text }) => text)
    .join('')
    .replaceAll('\\', '/');
  if (/^(?:".+"|<.+>)$/.test(specifier)) includeFile(x, specifier, { start: first.start + 1, end: last.end - 1 });
}

function directive(x: Context, tokens: readonly Token[]): void {
  const name = tokens[1]?.text ?? '';
  if (name === 'define') return defineMacro(x, tokens.slice(2));
  if (name.startsWith('include') || name === 'import') include(x, tokens);
  else if (/^(?:if|elif|undef)/.test(name)) {
    const condition = tokens.slice(2).filter(({ isWord, text }) => isWord && text !== 'defined');
    for (const word of condition)
      x.site(word, x.b.name(word.text, MODULE, Space.Macro), 'references', EdgeFlag.Tentative);
  }
  creditTokens(x, tokens);
}

/** The shared hashing sees only the tree, so a change to these tokens would pass for no change. */
function creditTokens(x: Context, tokens: readonly Token[]): void {
  let owner = x.parent;
  while ((owner.name === '' || owner.kind === 'block') && owner.index !== MODULE) owner = x.b.decls[owner.parentIndex]!;
  owner.bodyHash = hashTokens(tokens, owner.bodyHash);
}

/** What follows a macro such as `BEGIN_NAMESPACE` is in whatever namespace the macro leaves open. */
function enterRegion(x: Context, macro: Token): void {
  const { b, parent } = x;
  const outer = parent.kind === 'block' ? parent.parentIndex : parent.index;
  const region = b.declare({
    kind: 'block',
    parent: outer,
    node: macro,
    name: REGION,
    space: 0,
  });
  CField.target.set(region, macro.text);

  region.published = [Published.region(macro.text)];
  const open = /END|CLOSE/.test(macro.text)
    ? x.at.region.replace(/ ?\w*$/, '')
    : `${x.at.region} ${macro.text}`.slice(-MAX_REGION_NAME);
  x.at = { ...x.at, parent: region.index, scope: region.index, region: open };
}

/** `TAILQ_HEAD(name, item);` and its kin from <sys/queue.h> and <sys/tree.h> declare `struct name`. */
function declareListHead(x: Context, name: Token, type: ExprId): void {
  const options = { parent: MODULE, node: name, nameNode: name, name: name.text, space: Space.Type | Space.Tag };
  const head = x.b.declare({ ...options, kind: 'struct', flags: DeclFlag.Exported | CFlag.TagOnly });
  head.bases = [type];
  head.published = [name.text];
}

/** The first argument of an entry in a list, which is an enumerator wherever an enum includes the list. */
function declareListed(x: Context, [, , name, next]: readonly Token[]): void {
  if (!name?.isWord || !/^[A-Z]/.test(name.text) || !/^[,)]$/.test(next?.text ?? '')) return;
  const flags = DeclFlag.Exported | DeclFlag.Implicit | CFlag.Listed;
  const draft = x.b.declare({ kind: 'constant', parent: MODULE, node: name, nameNode: name, name: name.text, flags });
  draft.merges = true;
  draft.published = [Published.listed(name.text)];
}

function invocation(x: Context, { tokens, standsAlone }: Aside): void {
  const macro = tokens[0]!;
  readInvocation(x, tokens);
  if (!standsAlone || x.at.callable) return;
  if (x.unit.isList) declareListed(x, tokens);
  if (x.inClass) x.wildcard(Wildcard.Members, x.b.name(macro.text, MODULE, Space.Macro), macro);
  else if (isNamespaceMacro(macro.text) && x.parent.kind !== 'enum') enterRegion(x, macro);
}

/** Reads those that start before an offset and have not been read. */
export function readAsides(x: Context, before: number): void {
  const { asides } = x.repaired;
  while (x.asidesRead < asides.length && asides[x.asidesRead]!.tokens[0]!.start < before) {
    const aside = asides[x.asidesRead++]!;
    if (aside.kind === 'directive') directive(x, aside.tokens);
    else if (aside.kind === 'module') moduleLine(x, aside.tokens);
    else {
      if (aside.kind === 'loose') readLoosely(x, aside.tokens);
      else invocation(x, aside);
      if (x.depth === 0 && (aside.tokens.length > 1 || x.inClass)) creditTokens(x, aside.tokens);
    }
  }
}
