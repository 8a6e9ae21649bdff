// Whether an edited declaration still offers its users what it did. This compares how the two are written, and
// evaluates no type, so it errs towards "no". A name that the change renamed counts as the same name.
import { isOwner } from '../../model/declaration.ts';
import type { Decl, Parameter, SourceFile } from '../../graph/source-file.ts';
import { EXPR_FIELDS, type ExprId, type FieldKind } from '../../model/expr.ts';
import { DeclFlag, isCallableKind, ParameterFlag } from '../../model/kinds.ts';
import type { Comparison } from './comparison.ts';
import { textReader, TOKEN } from './likeness.ts';

/** `wider` takes every call that it took, and more. */
export type Likeness = 'same' | 'wider' | 'other';

interface Head {
  /** Up to the list of parameters. */
  before: string[];
  parameters: string[][];
  /** From there to the body. */
  after: string[];
}

const OPENING = new Set('([{<');
const CLOSING = new Set(')]}>');
const PUBLISHING = new Set(['export', 'pub', 'public']);
const BODY = /\{|=>|;|:[ \t]*(#.*)?$/m;
const MAX_DEPTH = 64;

/** The comma-separated parts of a bracket that opens before `from`, and the offset where it closes. */
export function split(text: string, from: number): { parts: string[][]; end: number } | undefined {
  const parts: string[][] = [[]];
  let depth = 0;
  for (const { 0: token, index } of text.slice(from).matchAll(TOKEN)) {
    const isArrow = token === '>' && '=-'.includes(text[from + index - 1]!);
    if (token === ')' && depth === 0) return { parts: parts.filter((part) => part.length > 0), end: from + index + 1 };
    if (token === ',' && depth === 0) parts.push([]);
    else parts.at(-1)!.push(token);
    if (OPENING.has(token)) depth++;
    else if (CLOSING.has(token) && !isArrow) depth--;
  }
  return undefined;
}

/** What callers depend on: not the default value, nor the pattern that takes an annotated parameter apart. */
function demandOf(parameter: readonly string[]): string[] {
  const kept: string[] = [];
  let depth = 0;
  for (const [at, token] of parameter.entries()) {
    if (depth === 0 && token === '=' && parameter[at + 1] !== '>') return [...kept, token];
    if (depth === 0 && token === ':' && '{['.includes(parameter[0]!)) kept.length = 0;
    kept.push(token);
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth--;
  }
  return kept;
}

export class Shapes {
  private readonly renames = new Map<string, Set<string>>();
  private readonly textOf = textReader();

  constructor({ base, head, forward }: Comparison) {
    for (const [from, to] of forward) {
      const [was, is] = [base.symbol(from)!.name, head.symbol(to)!.name];
      if (was !== is) this.renames.set(was, (this.renames.get(was) ?? new Set()).add(is));
    }
  }

  private sameWord(was: string, is: string): boolean {
    const unquoted = (word: string) => (word === '"' ? "'" : word);
    return unquoted(was) === unquoted(is) || (this.renames.get(was)?.has(is) ?? false);
  }

  private sameWords(was: readonly string[], is: readonly string[]): boolean {
    const added = (word: string) => PUBLISHING.has(word) && !was.includes(word);
    const now = is.filter((word) => !added(word));
    return was.length === now.length && was.every((word, at) => this.sameWord(word, now[at]!));
  }

  private tokens(file: SourceFile, start: number, end: number): string[] {
    return this.textOf(file).slice(start, end).match(TOKEN) ?? [];
  }

  /** Less the symbols inside it, which are compared for themselves. */
  private ownTokens(decl: Decl): string[] {
    const { file } = decl;
    const inner = file.childrenOf(decl).filter((each) => isOwner(each) && each.start > decl.nameStart);
    const lists: string[][] = [];
    let from = decl.start;
    for (const { start, end } of inner.toSorted((a, b) => a.start - b.start)) {
      lists.push(this.tokens(file, from, start));
      from = Math.max(from, end);
    }
    return [...lists, this.tokens(file, from, decl.end)].flat().filter((token) => !';,'.includes(token));
  }

  private headOf(decl: Decl): Head | undefined {
    const { file, start, end, nameEnd } = decl;
    const text = this.textOf(file).slice(0, end);
    const open = text.indexOf('(', nameEnd);
    const list = open < 0 ? undefined : split(text, open + 1);
    if (!list) return undefined;
    const listed = file.parametersOf(decl);
    const counts = [listed.length, listed.filter(({ flags }) => !(flags & ParameterFlag.Receiver)).length];
    const parameters = list.parts.filter((part) => part.length > 1 || !'*/'.includes(part[0]!));
    if (!counts.includes(parameters.length)) return undefined;
    const rest = text.slice(list.end).search(BODY);
    return {
      before: this.tokens(file, start, open),
      parameters: list.parts.map(demandOf),
      after: this.tokens(file, list.end, rest < 0 ? end : list.end + rest),
    };
  }

  /** Whether the type that one expression stands for can be used as the other's was. */
  private covers(before: Decl, after: Decl, byValue = false): boolean {
    const known = new Map<string, boolean>();
    const decls = (was: Decl, is: Decl, depth: number): boolean => {
      if (isOwner(was) && was !== before) return this.sameWord(was.name, is.name);
      const members = was.kind === 'shape' ? was.file.childrenOf(was).filter((each) => !isOwner(each)) : [];
      const isKept = (member: Decl) =>
        is.file.childrenOf(is).some((each) => this.sameWord(member.name, each.name) && decls(member, each, depth));
      const isOptional = ({ flags }: Decl) => flags & DeclFlag.Optional;
      return (
        isOptional(was) === isOptional(is) &&
        exprs(was.type, is.type, depth) &&
        lists(was.bases, is.bases, depth) &&
        (was === before || lists(was.params, is.params, depth)) &&
        members.every(isKept)
      );
    };
    const lists = (was: readonly ExprId[], is: readonly ExprId[], depth: number): boolean =>
      was.length === is.length && was.every((each, at) => exprs(each, is[at]!, depth));
    const compare = (wasId: ExprId, isId: ExprId, depth: number): boolean => {
      const [was, is] = [before.file.facts.expr(wasId), after.file.facts.expr(isId)];
      if (was.op === 'same') return exprs(was.of, isId, depth);
      if (is.op === 'same') return exprs(wasId, is.of, depth);
      if (is.op === 'union') return is.parts.every((part) => exprs(wasId, part, depth));
      if (was.op === 'union') return was.parts.some((part) => exprs(part, isId, depth));
      if (was.op !== is.op) return false;
      return (Object.entries(EXPR_FIELDS[was.op]) as [string, FieldKind][]).every(([field, kind]) => {
        const [a, b] = [Reflect.get(was, field), Reflect.get(is, field)];
        // Another value of the same type is behaviour, which is for the tests to judge.
        if (field === 'scope' || field === 'expected') return true;
        if (field === 'value') return !byValue || a === b;
        if (kind === 'decl') return decls(before.file.decls[a]!, after.file.decls[b]!, depth);
        if (kind === 'text') return this.sameWord(a, b);
        return kind === 'number' ? a === b : kind === 'expr' ? exprs(a, b, depth) : lists(a, b, depth);
      });
    };
    const exprs = (was: ExprId, is: ExprId, depth: number): boolean => {
      const key = `${was} ${is}`;
      if (!known.has(key)) {
        known.set(key, true);
        known.set(key, depth < MAX_DEPTH && compare(was, is, depth + 1));
      }
      return known.get(key)!;
    };
    return decls(before, after, 0);
  }

  /** Whether a type that a compiler infers from the body is what it was. */
  keepsInferredType(before: Decl, after: Decl): boolean {
    const isInferred = (before.flags | after.flags) & DeclFlag.Inferred;
    return !isInferred || (after.file.exposure.isDynamic?.(after.file) ?? false) || this.covers(before, after);
  }

  /** The same, to a compiler that takes each of several results, or the value of a constant, for a type of its own. */
  keepsLiteralType(before: Decl, after: Decl): boolean {
    if (!((before.flags | after.flags) & DeclFlag.Inferred)) return true;
    const isWidened = isCallableKind(after.kind) && after.file.facts.op(after.type) !== 'union';
    return this.covers(before, after, !isWidened);
  }

  /** Whether its old parameters are as they were, which is all that an unchanged body depends on. */
  keepsParameters(before: Decl, after: Decl): boolean {
    const [was, is] = [this.headOf(before), this.headOf(after)];
    if (!was || !is || !this.sameWords(was.after, is.after)) return false;
    const isKept = (old: string[]) => is.parameters.some((each) => this.sameWords(old, each));
    return was.parameters.every(isKept) && (after.flags & DeclFlag.Inferred ? true : this.covers(before, after));
  }

  /** Whether a function's parameters and declared result are written as they were, but for new optional parameters. */
  takesSameCalls(before: Decl, after: Decl): boolean {
    const [was, is] = [this.headOf(before), this.headOf(after)];
    if (!was || !is) return !was && !is;
    const isKept = was.parameters.every((old, at) => this.sameWords(old, is.parameters[at] ?? []));
    const added = after.file.parametersOf(after).slice(before.params.length);
    const isOptional = ({ flags }: Parameter) => flags & (ParameterFlag.Optional | ParameterFlag.Rest);
    return (
      isKept && this.sameWords(was.before, is.before) && this.sameWords(was.after, is.after) && added.every(isOptional)
    );
  }

  countWord({ file, start, end }: Decl, word: string): number {
    return this.tokens(file, start, end).filter((token) => token === word).length;
  }

  compare(before: Decl, after: Decl): Likeness {
    const lost = before.flags & ~after.flags & DeclFlag.Exported;
    if (lost || (before.flags ^ after.flags) & (DeclFlag.Static | DeclFlag.Optional)) return 'other';
    if (this.sameWords(this.ownTokens(before), this.ownTokens(after))) return 'same';
    if (!isCallableKind(after.kind) || !this.takesSameCalls(before, after)) return 'other';
    if (!this.keepsParameters(before, after) || !this.keepsInferredType(before, after)) return 'other';
    if (after.params.length > before.params.length) return 'wider';
    // Python's `*` is no parameter, and changes how the others are passed.
    return this.headOf(before)!.parameters.length === this.headOf(after)!.parameters.length ? 'same' : 'other';
  }
}
