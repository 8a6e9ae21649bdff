// JSDoc types in JavaScript. They are TypeScript types, so they are copied into a blank text at their
// own offsets, each behind `let x:`, and parsed as TypeScript in one go.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, Space } from '../../../server/model/kinds.ts';
import type { Draft, Range } from '../../facts/builder.ts';
import type { Parse } from '../../syntax/parser.ts';
import { ROOT, type Node, type Tree } from '../../syntax/tree.ts';
import { importStatement, PUBLIC } from './modules.ts';
import { parseTypes } from './repairs.ts';
import { type, typeParameter } from './types.ts';
import type { Context } from './context.ts';

interface Tag extends Range {
  tag: string;
  /** Where the type is, without its braces. */
  type: Range | undefined;
  name: string;
  nameStart: number;
  isOptional: boolean;
}

interface Comment extends Range {
  tags: Tag[];
}

const SYNONYMS: Record<string, string> = {
  arg: 'param',
  argument: 'param',
  return: 'returns',
  prop: 'property',
  augments: 'extends',
};
const TAG =
  /@(param|arg|argument|returns?|type|typedef|callback|prop|property|template|this|extends|augments|implements|import|satisfies|enum|throws|exception|yields?)\b[ \t]*/g;
const NAME = /^[\s*]*?[ \t]*(\[?)([\w$.]+(?:, *[\w$]+)*)/;
const PREFIX = 'let x:';

function closingBrace(text: string, open: number): number {
  let depth = 0;
  for (let at = open; at < text.length && text[at] !== '@'; at++) {
    if (text[at] === '{') depth++;
    else if (text[at] === '}' && --depth === 0) return at;
    // A scoped package is the one place where `@` does not start the next tag.
    else if (/['"]/.test(text[at]!) && text[at + 1] === '@') at++;
  }
  return -1;
}

function tagsOf(text: string, base: number): Tag[] {
  return Array.from(text.matchAll(TAG), (match): Tag => {
    const tag = SYNONYMS[match[1]!] ?? match[1]!;
    const open = match.index + match[0].length;
    const close = text[open] === '{' && tag !== 'import' ? closingBrace(text, open) : -1;
    const after = close < 0 ? open : close + 1;
    const rest = text.slice(after, after + 400);
    const [whole = '', bracket = '', name = ''] = (tag === 'import' ? /^[^@'"]*['"][^'"]*['"]/ : NAME).exec(rest) ?? [];
    return {
      tag,
      start: base + match.index,
      end: base + after + whole.length,
      type: close < 0 ? undefined : { start: base + open + 1, end: base + close },
      name,
      nameStart: base + after + whole.length - name.length,
      isOptional: bracket !== '' || text[close - 1] === '=',
    };
  });
}

/** Blanks the margin of a comment and the notation that TypeScript lacks: `?T`, `T=`, `...T`, `Array.<T>`. */
const asTypeScript = (text: string): string =>
  text
    .replaceAll(/\n\s*\*|^\s*\.\.\.|=$|\.(?=<)|(?<=^|[<,|(:]\s?)[?!](?=[\w({])/g, (found) => ' '.repeat(found.length))
    .replaceAll(/\*|^\?$/g, '0')
    .replace(/^function\s*\(.*/s, (found) => 'Function'.padEnd(found.length));

function typeSource(source: string, tags: readonly Tag[]): string {
  let text = '';
  for (const { tag, start, end, type: range } of tags) {
    if (start < text.length) continue;
    if (tag === 'import')
      text = `${text.padEnd(start + 1)}${source.slice(start + 1, end).replaceAll(/\n\s*\*/g, (margin) => ' '.repeat(margin.length))};`;
    else if (range && range.start - PREFIX.length >= text.length) {
      text = `${text.padEnd(range.start - PREFIX.length)}${PREFIX}${asTypeScript(source.slice(range.start, range.end))};`;
    }
  }
  return text;
}

export class Docs {
  private readonly x: Context;
  private readonly comments: Comment[] = [];
  /** By the offset of the code that follows. */
  private readonly attached = new Map<number, Comment>();
  /** The statement that each type became, by the offset of the type. */
  private readonly nodes = new Map<number, Node>();
  private readonly read = new Set<Tag>();
  private readonly tree: Tree | undefined;

  constructor(x: Context, parse: Parse) {
    this.x = x;
    const { source, comments } = x.tree;
    const space = /\s*/y;
    for (let index = 0; index < comments.length; index += 2) {
      const start = comments[index]!;
      const end = comments[index + 1]!;
      const tags = source.startsWith('/**', start) ? tagsOf(source.slice(start, end), start) : [];
      if (tags.length === 0) continue;
      this.comments.push({ start, end, tags });
      space.lastIndex = end;
      space.test(source);
      if (!tags.some(({ tag }) => tag === 'typedef' || tag === 'callback'))
        this.attached.set(space.lastIndex, this.comments.at(-1)!);
    }
    const text = typeSource(
      source,
      this.comments.flatMap(({ tags }) => tags),
    );
    if (text === '') return;
    const tree = (this.tree = parseTypes(text, parse));
    for (const node of tree.children(ROOT)) this.nodes.set(tree.start(node) + PREFIX.length, node);
  }

  private reading<T>(read: (tree: Tree) => T): T {
    const { x } = this;
    const { tree, docs } = x;
    Object.assign(x, { tree: this.tree, docs: undefined });
    const result = read(x.tree);
    Object.assign(x, { tree, docs });
    return result;
  }

  private typeOf(tag: Tag | undefined, isNamed = false): ExprId {
    const node = tag?.type && this.nodes.get(tag.type.start);
    if (!node || /^(\*|\?|[oO]bject)=?$/.test(this.x.original.slice(tag.type!.start, tag.type!.end))) return NO_EXPR;
    this.read.add(tag);
    const { sites } = this.x.b;
    const first = sites.length;
    const expr = this.reading((tree) => type(this.x, tree.field(tree.firstNamed(node), 'type'), isNamed));
    // The comment stands in front of its declaration, so position would credit the wrong symbol.
    for (const site of sites.slice(first)) {
      site.owner = this.x.parent;
      // `array`, `function` and `int` are prose, not the names of types.
      if (/^[a-z]/.test(site.name) && site.kind === 'uses-type') site.flags |= EdgeFlag.Tentative;
      if (tag.tag === 'extends' || tag.tag === 'implements') site.kind = site === sites[first] ? tag.tag : site.kind;
    }
    return expr;
  }

  private tags(offset: number, name: string): Tag[] {
    return this.attached.get(offset)?.tags.filter(({ tag }) => tag === name) ?? [];
  }

  /** The type of a tag on the code at an offset. */
  tagged(offset: number, name: string): ExprId {
    return this.typeOf(this.tags(offset, name)[0]);
  }

  /** Lets the comment on a variable describe the function that initializes it. */
  lend(from: number, to: number): void {
    const comment = this.attached.get(from);
    if (comment) this.attached.set(to, comment);
  }

  /** A parameter with no name is a pattern, and goes by its position. */
  parameter(owner: Draft, name: string, index: number, isRest: boolean): ExprId {
    const all = this.tags(owner.start, 'param');
    const tag = name ? all.find((each) => each.name === name) : all.filter((each) => !each.name.includes('.'))[index];
    if (!tag) return NO_EXPR;
    const fields = all.filter((each) => each.name.startsWith(`${tag.name}.`));
    const expr = fields.length > 0 ? this.shape(tag, fields, DeclFlag.Local) : this.typeOf(tag);
    return isRest && this.x.original.startsWith('...', tag.type?.start) ? this.x.standard('Array', expr) : expr;
  }

  templates(owner: Draft, tags = this.tags(owner.start, 'template')): void {
    const { x } = this;
    for (const tag of tags) {
      for (const name of tag.name.split(/, */)) {
        const decl = typeParameter(x, x.declare('type-parameter', tag, 0, { name }));
        decl.type = this.typeOf(tag);
        owner.typeParams = [...owner.typeParams, decl.index];
      }
    }
  }

  private declare(kind: Draft['kind'], range: Range, tag: Tag, flags: number, space: number): Draft {
    const name = tag.name.slice(tag.name.lastIndexOf('.') + 1);
    const nameNode = { start: tag.end - name.length, end: tag.end };
    return this.x.declare(kind, range, 0, { name, nameNode, flags, space });
  }

  private shape(range: Range, fields: readonly Tag[], flags: number): ExprId {
    const { x } = this;
    const shape = x.declare('shape', range, 0, { flags: DeclFlag.Local, space: Space.Any });
    x.inside(shape, () => {
      for (const tag of fields) {
        const decl = this.declare('field', tag, tag, flags | (tag.isOptional ? DeclFlag.Optional : 0), Space.Value);
        decl.type = x.inside(decl, () => this.typeOf(tag));
      }
    });
    return x.b.declaration(shape.index, Space.Type);
  }

  private callback(range: Range, tags: readonly Tag[]): ExprId {
    const { x } = this;
    const decl = x.declare('function', range, 0, { flags: DeclFlag.Local });
    decl.params = tags
      .filter(({ tag }) => tag === 'param')
      .map((tag) => x.b.add({ op: 'parameter', name: tag.name, type: this.typeOf(tag), flags: 0 }));
    decl.type = this.typeOf(tags.find(({ tag }) => tag === 'returns'));
    return x.b.declaration(decl.index);
  }

  /** `tags` starts with the `@typedef` or `@callback`, and runs up to the next one. */
  private definition(comment: Comment, tags: readonly Tag[]): void {
    const { x } = this;
    const head = tags[0]!;
    const range = { start: head.start, end: tags.at(-1)!.end };
    const decl = this.declare('type', range, head, PUBLIC, Space.Type);
    x.inside(decl, () => {
      this.templates(
        decl,
        comment.tags.filter(({ tag }) => tag === 'template'),
      );
      const fields = tags.filter(({ tag, name }) => tag === 'property' && !name.includes('.'));
      if (head.tag === 'callback') decl.type = this.callback(range, tags);
      else decl.type = fields.length > 0 ? this.shape(range, fields, DeclFlag.Exported) : this.typeOf(head, true);
    });
  }

  /** Once the file is read: the types that nothing asked for, such as that of `@throws`, are uses all the same. */
  readRest(): void {
    const { sites } = this.x.b;
    const first = sites.length;
    for (const tag of this.comments.flatMap(({ tags }) => tags)) if (!this.read.has(tag)) this.typeOf(tag);
    for (const site of sites.slice(first)) Object.assign(site, { owner: -1, flags: site.flags | EdgeFlag.Tentative });
  }

  /** Declares the file's `@typedef`, `@callback` and `@import` tags. */
  declareAll(): void {
    const { x } = this;
    for (const comment of this.comments) {
      const groups: Tag[][] = [];
      for (const tag of comment.tags) {
        if ((tag.tag === 'typedef' || tag.tag === 'callback') && tag.name) groups.push([]);
        groups.at(-1)?.push(tag);
      }
      for (const group of groups) this.definition(comment, group);
    }
    if (!this.tree) return;
    this.reading((tree) => {
      for (const node of tree.children(ROOT)) {
        if (tree.type(node) === 'import_statement') importStatement(x, node, x.placement(node));
      }
    });
  }
}
