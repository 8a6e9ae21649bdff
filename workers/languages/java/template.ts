// Thymeleaf's templates.
import { words } from '../../../server/model/collections.ts';
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import { TemplateOp } from '../../../server/model/template.ts';
import type { FactsBuilder, Range } from '../../facts/builder.ts';
import { elementsOf, type Element } from '../../templates/elements.ts';
import { Reader } from '../../templates/reader.ts';
import { declareRendering, giveVariables } from '../../templates/renderings.ts';
import { SETTER, templateOfView } from './terms.ts';

const SYNTAX = { keywords: words('and or not eq ne lt le gt ge div mod instanceof matches new true false null T') };
const EXPRESSION = /[$*]\{(?:[^{}]|\{[^{}]{0,500}\}){0,2000}\}/g;
const ASSIGNMENT = /(?:'[^']*'|\{[^{}]*\}|\([^()]*\)|[^,])+/g;
/** In the order in which they apply. */
const SCOPING = ['fragment', 'each', 'object', 'with'];
const MAX_PASSED = 40;

class Template extends Reader {
  /** For `*{name}`, which has no variables. */
  private readonly selection = new Reader(this.b, SYNTAX);
  private readonly names: string[] = [];

  private bind(name: string, value: ExprId): void {
    this.locals.set(name, value);
    this.names.push(name);
  }

  /** Reads the expressions in an attribute's value. It has a value itself if it is just one. */
  private value(range: Range | undefined): ExprId {
    const values = this.matches(range, EXPRESSION).map(({ start, end }) => {
      const inner = { start: start + 2, end: end - 1 };
      // `*{__${name}__}` is put together as it runs.
      if (/[$*]\{/.test(this.slice(inner))) return void this.value(inner);
      const value = (this.b.text[start] === '*' ? this.selection : this).expression(inner);
      return this.slice(range).trim().length === end - start ? value : NO_EXPR;
    });
    return values[0] ?? NO_EXPR;
  }

  private scope(attribute: string, range: Range): void {
    if (attribute === 'object') this.selection.model = this.value(range);
    else if (attribute === 'fragment') {
      // Whoever includes it selects the object.
      this.selection.model = NO_EXPR;
      for (const name of this.matches(range, /[(,]\s*(\w+)/dg)) this.bind(this.slice(name), NO_EXPR);
    } else if (attribute === 'each') {
      const [item, status, list] = this.groups(range, /^\s*(\w+)\s*(?:,\s*(\w+)\s*)?:([^]*)/d);
      this.bind(this.slice(item), this.item(this.value(list ?? range)));
      this.bind(status ? this.slice(status) : `${this.slice(item)}Stat`, NO_EXPR);
    } else {
      for (const each of this.matches(range, ASSIGNMENT)) {
        const [name, value] = this.groups(each, /^\s*(\w+)\s*=([^]*)/d);
        this.bind(this.slice(name), this.value(value ?? each));
      }
    }
  }

  private attribute(name: string, range: Range): void {
    const { b } = this;
    const last = b.exprs[this.value(range)]!;
    if (name === 'field' && last.op === 'operator' && last.name === TemplateOp.Property)
      this.site(b.sites.at(-1)!, SETTER, last.args, last.text, EdgeFlag.Write);
    const [path] = /^(replace|insert|include|decorate)$/.test(name)
      ? this.groups(range, /^\s*(?:~\{\s*)?([\w/.-]+)/d)
      : [];
    if (!path) return;
    const rendering = declareRendering(b, path, templateOfView(this.slice(path)), b.operator(TemplateOp.Inherited, []));
    const given = this.matches(range, /[(,]\s*(\w+)\s*=/dg).map((each) => [this.slice(each), NO_EXPR] as const);
    const own = this.names.slice(-MAX_PASSED).map((each) => [each, this.locals.get(each)!] as const);
    giveVariables(b, rendering, new Map([...own, ...given]));
  }

  read(nodes: Element['children']): void {
    this.selection.model ??= NO_EXPR;
    for (const node of nodes) {
      if (!('tag' in node)) {
        this.value(node);
        continue;
      }
      const attributes = node.tag.attributes.flatMap(({ name, value }) => {
        const own = /^(?:th:|data-th-|layout:)(.+)/.exec(this.slice(name))?.[1];
        return own && value ? { name: own, value } : [];
      });
      const object: ExprId | undefined = this.selection.model;
      const count: number = this.names.length;
      this.locals.within(() => {
        for (const each of SCOPING)
          for (const { name, value } of attributes) if (name === each) this.scope(name, value);
        for (const { name, value } of attributes) if (!SCOPING.includes(name)) this.attribute(name, value);
        this.read(node.children);
      });
      [this.selection.model, this.names.length] = [object, count];
    }
  }
}

export function readTemplate(b: FactsBuilder): void {
  new Template(b, SYNTAX).read(elementsOf(b.text, { start: 0, end: b.text.length }, 'brackets'));
}
