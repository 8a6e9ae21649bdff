// Razor's views and pages. Only the chains that start at the model, a service or a variable made from those are read.
import { words } from '../../../server/model/collections.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { Form } from '../../../server/model/spelling.ts';
import type { FactsBuilder, Range } from '../../facts/builder.ts';
import { scanSpellings } from '../../spellings/unread.ts';
import { Reader } from '../../templates/reader.ts';
import { declareNotice } from '../../templates/renderings.ts';
import { RazorField, withArity } from './terms.ts';

const SYNTAX = { keywords: words('true false null new is as await out ref') };
const COMMENT = /@\*[^]*?(?:\*@|$)/g;
const CHAIN = /^(\w+(?:[?!]?\.[A-Za-z_]\w*|\[[^\]\n]{0,200}\]|\((?:[^()\n]|\([^()\n]{0,200}\)){0,400}\))*)/d;
const DECLARATION = /^\w+\s*(=>|=(?![="'])|in\s)\s*/;
const REACH = 1000;

class Template extends Reader {
  private readonly all = { start: 0, end: this.b.text.length };

  private directives(name: string): Range[] {
    return this.matches(
      this.all,
      new RegExp(String.raw`^[ \t]*@${name}[ \t]+([\w.<>, ?[\]]{1,300}?)[ \t;]*\r?$`, 'dgm'),
    );
  }

  /** A name with dots, and at most one type argument. */
  private type(range: Range): ExprId {
    const { b } = this;
    const [name, argument, brackets] = this.groups(range, /^([\w.]+)(?:<([^,]+)>)?\??(\[\])?$/d);
    if (!name || brackets) return NO_EXPR;
    let type = NO_EXPR;
    for (const part of this.matches(name, /\w+/g)) {
      const isLast = part.end === name.end;
      const [text, space] = [
        withArity(this.slice(part), Number(isLast && !!argument)),
        isLast ? Space.Type : Space.Type | Space.Namespace,
      ];
      type = type ? b.member(type, text, space) : b.name(text, 0, space);
      if (isLast) b.site(part, type, 'uses-type', EdgeFlag.Passed);
    }
    return b.apply(type, argument ? [this.type(argument)] : []);
  }

  private from(start: number): Range {
    return { start, end: Math.min(start + REACH, this.all.end) };
  }

  /** Reads what starts at a name in code, and returns where that ends. */
  private name({ start, end }: Range): number {
    const name = this.slice({ start, end });
    const [head, sign] = DECLARATION.exec(this.slice(this.from(start))) ?? [];
    const [chain] = this.groups(this.from(start + (head?.length ?? 0)), CHAIN);
    const isKnown = chain && this.locals.get(/\w+/.exec(this.slice(chain))![0]);
    const before = this.b.text.slice(Math.max(0, start - 10), start);
    if (sign === '=>') this.locals.set(name, /For\(\s*$/.test(before) ? this.locals.get('Model')! : NO_EXPR);
    if (sign === '=>' || (!head && !isKnown)) return end;
    const value = isKnown ? this.expression(chain) : NO_EXPR;
    const isWhole = isKnown && /^\s*[;)]/.test(this.slice(this.from(chain.end)));
    if (head && name !== 'Model') this.locals.set(name, !isWhole ? NO_EXPR : sign === '=' ? value : this.item(value));
    return isKnown ? chain.end : end;
  }

  read(): void {
    const { b } = this;
    const imports = declareNotice(b, this.all, []);
    RazorField.names.set(imports, [
      this.slice(this.directives('namespace')[0]),
      ...this.directives('using').map((each) => this.slice(each)),
    ]);
    const [stated] = this.directives('model');
    const model = stated ? this.type(stated) : NO_EXPR;
    this.locals.set('Model', model);
    for (const each of this.directives('inject')) {
      const [type, name] = this.groups(each, /^(.+\S)\s+(\w+)$/d);
      if (type) this.locals.set(this.slice(name), this.type(type));
    }
    const paths = new Reader(b, SYNTAX);
    paths.model = model;
    const comments = this.matches(this.all, COMMENT);
    const isCode = ({ start }: Range) => !comments.some((each) => each.start <= start && start < each.end);
    for (const each of this.matches(this.all, /\sasp-(?:validation-)?for="(\w[^"@\n]{0,300})"/dg).filter(isCode))
      paths.expression(each);
    let done = 0;
    for (const each of scanSpellings('markup', b.text))
      if ((each.form === Form.Name || each.form === Form.TemplateName) && each.start >= done && isCode(each))
        done = this.name(each);
  }
}

export const readTemplate = (b: FactsBuilder): void => new Template(b, SYNTAX).read();
