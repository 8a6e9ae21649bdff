// The templates of `text/template` and `html/template`.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { partKey, Rendering, TemplateOp } from '../../../server/model/template.ts';
import { MODULE, type FactsBuilder, type Range } from '../../facts/builder.ts';
import { Reader } from '../../templates/reader.ts';
import { declareNotice, declareRendering } from '../../templates/renderings.ts';
import { GoField, IMPORT } from './terms.ts';

const ACTION = /\{\{(?:-\s)?\s{0,80}(\/\*[^]{0,4000}?\*\/|[^]{0,2000}?)(?:\s-)?\}\}/dg;
const TOKEN = /"(?:[^"\\]|\\.)*"|`[^`]*`|[$.]?[\p{L}\p{N}_]+|\S/gu;
const HEAD = /^(?:(else)\b\s*)?(?:(if|range|with|define|block|template|end)\b\s*)?(?:"([^"]*)")?/d;
const VARIABLES = /^\s*(?:(\$\w*)\s*,\s*)?(\$\w*)\s*(:?=)/d;
/** What editors take as the type of the dot. */
const STATED_TYPE = /^\/\*\s*gotype:\s*(\S+)\.(\w+)/d;
const MAX_DEPTH = 40;

class Template extends Reader {
  private dot = this.b.operator(TemplateOp.Model, []);
  /** The dot outside each open block. */
  private readonly outer: ExprId[] = [];

  /** Leaves the sites of a pipeline. Its value is known if it is one chain, or a method with its arguments. */
  private pipeline(range: Range): ExprId {
    const tokens = this.matches(range, TOKEN);
    this.b.expressions.push(range);
    let at = 0;
    const read = (depth: number): ExprId => {
      const operands: ExprId[] = [];
      for (let previous = -1; at < tokens.length; previous = tokens[at - 1]!.end) {
        const token = tokens[at++]!;
        const text = this.slice(token);
        if (text === ')') break;
        if (text === '|') operands.length = 0;
        else if (text === '(') operands.push(depth < MAX_DEPTH ? read(depth + 1) : NO_EXPR);
        else if (/^\.\D/.test(text)) {
          const isLink = previous === token.start && operands.length > 0;
          operands.push(this.property(isLink ? operands.pop()! : this.dot, { start: token.start + 1, end: token.end }));
        } else operands.push(text === '.' ? this.dot : (this.locals.get(text) ?? NO_EXPR));
      }
      return operands[0] ?? NO_EXPR;
    };
    return read(0);
  }

  private enter(dot: ExprId): void {
    this.outer.push(this.dot);
    this.dot = dot;
  }

  private begin(dot: ExprId): void {
    this.dot = dot;
    this.locals.set('$', dot);
  }

  private part(word: string, name: Range, rest: Range): void {
    const { b } = this;
    if (word !== 'define') declareRendering(b, name, this.slice(name), this.pipeline(rest));
    if (word === 'template') return;
    Rendering.template.set(declareNotice(b, name, [partKey(this.slice(name))]), this.slice(name));
    this.locals.enter();
    this.enter(NO_EXPR);
    this.begin(b.operator(TemplateOp.Model, [], this.slice(name)));
  }

  private comment(range: Range): void {
    const { b } = this;
    const [path, name] = this.groups(range, STATED_TYPE);
    if (!name) return;
    const module = b.add({ op: 'module', specifier: this.slice(path) });
    const alias = this.slice(path);
    GoField.alias.set(b.declare({ kind: 'import', name: IMPORT, parent: MODULE, node: range, type: module }), alias);
    const type = b.member(b.name(alias, MODULE, Space.Namespace), this.slice(name), Space.Type);
    b.site(name, type, 'uses-type', EdgeFlag.Passed);
    this.begin(type);
  }

  private action(range: Range): void {
    if (this.b.text.startsWith('/*', range.start)) return this.comment(range);
    const [otherwise, keyword, name] = this.groups(range, HEAD);
    const word = this.slice(keyword);
    if (name && /^(define|block|template)$/.test(word))
      return this.part(word, name, { start: name.end + 1, end: range.end });
    if (word === 'end' && this.outer.length > 0) this.locals.leave();
    if (word === 'end' || otherwise) this.dot = this.outer.pop() ?? this.dot;
    else if (keyword) this.locals.enter();
    const rest = { start: (keyword ?? otherwise)?.end ?? range.start, end: range.end };
    const [key, variable, sign] = this.groups(rest, VARIABLES);
    const whole = this.pipeline({ start: sign?.end ?? rest.start, end: rest.end });
    const value = word === 'range' ? this.item(whole) : whole;
    if (key) this.locals.set(this.slice(key), NO_EXPR);
    if (variable) this.variable(this.slice(variable), value, this.slice(sign) === ':=');
    if (word !== 'end' && (keyword || otherwise)) this.enter(word === 'range' || word === 'with' ? value : this.dot);
  }

  /** An assignment adds to what a variable may hold, wherever it is read. */
  private variable(name: string, value: ExprId, isNew: boolean): void {
    const held = isNew ? undefined : this.b.exprs[this.locals.get(name) ?? NO_EXPR];
    if (held?.op === 'union') held.parts.push(value);
    else this.locals.set(name, this.b.add({ op: 'union', parts: [value] }));
  }

  read(): void {
    this.begin(this.dot);
    for (const each of this.matches({ start: 0, end: this.b.text.length }, ACTION)) this.action(each);
  }
}

export const readTemplate = (b: FactsBuilder): void => new Template(b, { keywords: new Set() }).read();
