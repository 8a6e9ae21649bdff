// An Angular template. Its names are its own variables, or else members of its component.
import { words } from '../../../../server/model/collections.ts';
import { NO_EXPR, type ExprId } from '../../../../server/model/expr.ts';
import { EdgeFlag } from '../../../../server/model/kinds.ts';
import { TemplateOp } from '../../../../server/model/template.ts';
import type { FactsBuilder, Range } from '../../../facts/builder.ts';
import { elementsOf, type Element } from '../../../templates/elements.ts';
import type { Attribute } from '../../../templates/markup.ts';
import { Reader } from '../../../templates/reader.ts';
import { AngularKey, AngularOp } from '../terms.ts';

const SYNTAX = {
  keywords: words('true false null undefined typeof void in $any'),
  hasFilters: true,
  checksCalls: true,
};
/** Between semicolons, and commas that start another clause. */
const CLAUSE = /(?:"[^"]*"|'[^']*'|,(?!\s*(?:let\s|\w+\s+as\s))|[^;,])+/g;
const ATTRIBUTE = /^(\[\(|[[(*#]|let-|)([\w.$-]+)/d;
/** No directive is looked for by these alone. */
const PLAIN =
  /^((class|style|attr)(\..*)?|(data|aria|i18n)(-.*)?|id|name|type|value|href|src|alt|title|role|for|width|height|target|rel|placeholder|disabled|click|ng[A-Z]\w*)$/;

type Variable = [name: string, value: ExprId];

const isBlock = ({ name }: Element): boolean => /^[@{]/.test(name);
/** Its content is rendered apart, and the references in it are not seen from outside. */
const isView = (element: Element): boolean => element.name === 'ng-template' || isBlock(element);

export class AngularTemplate extends Reader {
  private readonly directives = new Map<Element, ExprId[]>();

  constructor(b: FactsBuilder, component: ExprId) {
    super(b, SYNTAX);
    this.model = component;
    this.locals.set('this', component);
    this.locals.set('$event', NO_EXPR);
  }

  read(range: Range): void {
    this.view(elementsOf(this.b.text, range, 'blocks'), []);
  }

  private parts({ name }: Attribute): { sign: string; word: string; at: Range } {
    const [sign, at = name] = this.groups(name, ATTRIBUTE);
    return { sign: this.slice(sign), word: this.slice(at), at };
  }

  private structural({ tag }: Element): Attribute | undefined {
    return tag.attributes.find(({ name }) => this.b.text[name.start] === '*');
  }

  /** Leaves a site at each part of a tag that may select a directive. The first is that of its name. */
  private directivesOf(element: Element): ExprId[] {
    const known = this.directives.get(element);
    if (known) return known;
    const { name, tag } = element;
    const parts = tag.attributes.map((each) => ({ ...this.parts(each), value: this.slice(each.value) }));
    const attributes = parts.map(({ sign, word, value }) =>
      sign === '' && /^\w+$/.test(value) ? `${word}=${value}` : word,
    );
    const select = (at: Range, key: string) =>
      this.site(at, AngularOp.Directive, [], [key, name, ...attributes].join(' '), EdgeFlag.Implicit);
    const found = [
      name.includes('-') && !name.startsWith('ng-') ? select(tag.name, name) : NO_EXPR,
      ...parts.flatMap(({ sign, word, at }) =>
        sign === '#' || sign === 'let-' || PLAIN.test(word) ? [] : select(at, `[${word}]`),
      ),
    ];
    this.directives.set(element, found);
    return found;
  }

  /** `#name` is in scope in all of its view. */
  private declareReferences(nodes: Element['children'], own?: Element): void {
    for (const node of nodes) {
      if (!('tag' in node) || (node !== own && this.structural(node))) continue;
      for (const attribute of isBlock(node) ? [] : node.tag.attributes) {
        const { sign, word } = this.parts(attribute);
        if (sign === '#') this.locals.set(word, attribute.value ? NO_EXPR : this.directivesOf(node)[0]!);
      }
      if (!isView(node)) this.declareReferences(node.children);
    }
  }

  /** `own` is the element whose `*` makes the view. */
  private view(nodes: Element['children'], variables: readonly Variable[], own?: Element): void {
    this.locals.within(() => {
      for (const [name, value] of variables) this.locals.set(name, value);
      this.declareReferences(nodes, own);
      for (const node of nodes) this.node(node, own);
    });
  }

  private node(node: Element | Range, own?: Element): void {
    if (!('tag' in node)) return void this.expression(node);
    if (isBlock(node)) return this.block(node);
    const structural = node !== own && this.structural(node);
    if (structural) return this.view([node], this.clauses(structural.value, this.parts(structural).word), node);
    const directives = this.directivesOf(node).filter(Boolean);
    const variables = node.tag.attributes.flatMap((each) => this.attribute(each, directives));
    if (node.tag.attributes.some(({ name }) => this.slice(name) === 'ngNonBindable')) return;
    if (isView(node)) this.view(node.children, variables);
    else for (const child of node.children) this.node(child);
  }

  private attribute(attribute: Attribute, directives: ExprId[]): Variable[] {
    const { sign, word, at } = this.parts(attribute);
    if (sign === 'let-') return [[word, NO_EXPR]];
    if (sign === '#') return [];
    if (directives.length > 0 && !word.includes('.')) {
      const key = sign === '(' ? AngularKey.output(word) : AngularKey.input(word);
      this.site(at, AngularOp.Port, directives, key, sign === '(' ? EdgeFlag.Read : EdgeFlag.Write);
      if (sign === '[(')
        this.site(at, AngularOp.Port, directives, AngularKey.output(`${word}Change`), EdgeFlag.Implicit);
    }
    if (sign === '')
      for (const each of this.matches(attribute.value, /\{\{([^]{0,2000}?)\}\}/dg)) this.expression(each);
    else if (sign !== '*') this.expression(attribute.value);
    return [];
  }

  /** Reads the value of a `*` attribute or the parameters of a block, and returns the variables that it declares. */
  private clauses(range: Range | undefined, directive: string): Variable[] {
    const variables: Variable[] = [];
    this.locals.enter();
    let subject = NO_EXPR;
    const declare = (name: Range, value: ExprId) => {
      variables.push([this.slice(name), value]);
      this.locals.set(...variables.at(-1)!);
    };
    for (const [index, clause] of this.matches(range, CLAUSE).entries()) {
      const [item, list] = index === 0 ? this.groups(clause, /^\s*(?:let\s+)?([\w$]+)\s+of\s([^]+)/d) : [];
      const [rest = clause, alias] = this.groups(clause, /^([^]*\s|)as\s+([\w$]+)\s*$/d);
      const items = list && this.expression({ start: list.start, end: rest.end });
      if (item) declare(item, /for$/i.test(directive) ? this.item(items!) : NO_EXPR);
      else if (/^\s*let\s/.test(this.slice(clause)))
        for (const name of this.matches(clause, /(?:let\s|,)\s*([\w$]+)/dg)) declare(name, NO_EXPR);
      else if (index === 0) subject = this.expression(rest);
      else this.expression(this.groups(rest, /^\s*[\w$]+\s*:?([^]*)/d)[0]);
      const isSubject = /if$/i.test(directive) && (index === 0 || this.slice(rest).trim() === '');
      if (alias) declare(alias, isSubject ? subject : NO_EXPR);
    }
    this.locals.leave();
    return variables;
  }

  private block({ name, tag, children }: Element): void {
    const parameters = tag.attributes[0]?.value;
    if (name === '@let') {
      const [variable, value] = parameters ? this.groups(parameters, /^\s*([\w$]+)\s*=([^]*)/d) : [];
      this.locals.set(this.slice(variable), this.expression(value));
    } else if (name === '@defer') {
      for (const each of this.matches(parameters, /\bwhen\s([^;]+)/dg)) this.expression(each);
      this.view(children, []);
    } else this.view(children, /^@(placeholder|loading)$/.test(name) ? [] : this.clauses(parameters, name));
  }
}

export function readAngularTemplate(b: FactsBuilder): void {
  new AngularTemplate(b, b.operator(TemplateOp.Model, [])).read({ start: 0, end: b.text.length });
}
