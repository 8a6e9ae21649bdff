// Django's and Jinja's templates, which are near enough to be read as one language.
import { words } from '../../../server/model/collections.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { TemplateOp } from '../../../server/model/template.ts';
import type { FactsBuilder, Range } from '../../facts/builder.ts';
import { Reader } from '../../templates/reader.ts';
import { declareRendering, giveVariables } from '../../templates/renderings.ts';
import { Op } from './terms.ts';

const SYNTAX = {
  keywords: words('and or not in is if else as with True False None true false none'),
  hasFilters: true,
};
const TAG = /\{\{[-+]?([^]{0,2000}?)-?\}\}|\{%[-+]?\s*(\w+)([^]{0,2000}?)[-+]?%\}|\{#[^]{0,2000}?#\}/dg;
/** `name=value`, where the value goes on to the next such pair. */
const PAIR = /(?<![\w.|:(])(\w+) ?=(?!=)\s*((?:"[^"]*"|'[^']*'|\([^()]*\)|[^\s,"'(])+)/dg;
const SCOPED = words('for with macro call blocktrans blocktranslate');
const UNREAD = words('comment verbatim raw');
/** Their words are names of their own. */
const NAMING = /^(end\w*|block|load|autoescape|templatetag|filter)$/;
const MAX_PASSED = 40;

class Template extends Reader {
  /** The open tags that scope variables, each with the names that it has bound. */
  private readonly open: { tag: string; names: string[] }[] = [{ tag: '', names: [] }];

  private bind(name: string, value: ExprId): void {
    // A variable may be set on one branch only.
    const earlier = this.locals.getOwn(name);
    this.locals.set(name, earlier === undefined ? value : this.b.add({ op: 'union', parts: [earlier, value] }));
    this.open.at(-1)!.names.push(name);
  }

  private pairs(range: Range): [string, ExprId][] {
    return Array.from(this.slice(range).matchAll(PAIR), ({ 1: name, indices }) => {
      const [start, end] = indices![2]!;
      return [name!, this.expression({ start: range.start + start, end: range.start + end })];
    });
  }

  private unknown = (names: Range | undefined): [string, ExprId][] =>
    Array.from(this.slice(names).matchAll(/\w+/g), ([name]) => [name, NO_EXPR]);

  private include(rest: Range): void {
    const [name, after] = this.groups(rest, /^\s*["']([^"']+)["']([^]*)/d);
    if (!name) return void this.expression(rest);
    const isAlone = /\b(only|without context)\s*$/.test(this.slice(after));
    const names = isAlone ? [] : this.open.slice(-MAX_PASSED).flatMap((each) => each.names.slice(-MAX_PASSED));
    const variables = new Map([...names.map((each) => [each, this.locals.get(each)!] as const), ...this.pairs(after!)]);
    const inherited = isAlone ? NO_EXPR : this.b.operator(TemplateOp.Inherited, []);
    giveVariables(this.b, declareRendering(this.b, name, this.slice(name), inherited), variables);
  }

  /** Reads a tag, and returns the variables that it binds. */
  private variablesOf(tag: Range, rest: Range): [string, ExprId][] {
    const name = this.slice(tag);
    if (name === 'for') {
      const [targets, list, filter] = this.groups(
        rest,
        /^([\w\s,()]+?)\sin\s([^]+?)(?:\s(?:reversed|recursive)\s*|\sif\s([^]+))?$/d,
      );
      const [names, item] = [this.unknown(targets), this.item(this.expression(list))];
      const bound = names.map(([each], at): [string, ExprId] => [
        each,
        names.length > 1 ? this.b.operator(Op.Unpack, [item], `${at}`) : item,
      ]);
      this.locals.within(() => {
        for (const [each, value] of bound) this.locals.set(each, value);
        this.expression(filter);
      });
      return bound;
    }
    if (name === 'macro' || name === 'call') return this.unknown(this.groups(rest, /\(([^]*)/d)[0]);
    if (name === 'from' || name === 'import') return this.unknown(this.groups(rest, /\s(?:import|as)\s([^]*)/d)[0]);
    if (name === 'set') {
      const [targets, value] = this.groups(rest, /^([\w\s,]+)(?:=([^]+))?/d);
      const [names, result] = [this.unknown(targets), this.expression(value)];
      return names.length === 1 ? [[names[0]![0], result]] : names;
    }
    const [value, alias] = this.groups(rest, /^([^]*)\sas\s+(\w+)\s*$/d);
    if (SCOPED.has(name) && !alias) return this.pairs(rest);
    if (!/^(if|elif|else|with)$/.test(name)) this.site(tag, TemplateOp.Filter, []);
    const result = this.expression(value ?? rest);
    return alias ? [[this.slice(alias), name === 'with' ? result : NO_EXPR]] : [];
  }

  tag(tag: Range, rest: Range): void {
    const name = this.slice(tag);
    if (name === `end${this.open.at(-1)!.tag}` && this.open.length > 1) {
      this.open.pop();
      this.locals.leave();
    }
    if (name === 'include' || name === 'extends') return this.include(rest);
    if (NAMING.test(name)) return;
    const variables = this.variablesOf(tag, rest);
    if (SCOPED.has(name)) {
      this.open.push({ tag: name, names: [] });
      this.locals.enter();
    }
    for (const [each, value] of variables) this.bind(each, value);
  }
}

export function readTemplate(b: FactsBuilder): void {
  const template = new Template(b, SYNTAX);
  let awaited = '';
  for (const { 2: name = '', indices } of b.text.matchAll(TAG)) {
    const [value, tag, rest] = indices!.slice(1).map((group) => group && { start: group[0], end: group[1] });
    if (awaited !== '') awaited = name === awaited ? '' : awaited;
    else if (UNREAD.has(name)) awaited = `end${name}`;
    else if (tag) template.tag(tag, rest!);
    else template.expression(value);
  }
}
