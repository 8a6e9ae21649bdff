// The tags of LuaLS annotations: what they declare, and what they say of the code that follows.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import type { Site } from '../../../server/model/facts.ts';
import { DeclFlag, EdgeFlag, Space } from '../../../server/model/kinds.ts';
import { MODULE, type Draft, type Range } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { loadModule } from './calls.ts';
import type { Context, Table, Word } from './context.ts';
import { TypeReader } from './doc-types.ts';
import { GENERIC, Key, LuaFlag, MAP } from './terms.ts';

export interface Doc {
  types: ExprId[];
  params: Map<string, { type: ExprId; isOptional: boolean }>;
  results: ExprId[];
  /** The last class, which the value that follows is the table of. */
  table?: Table;
  /** The alias that `@enum` makes of the table that follows. */
  enumeration?: Draft;
  generics?: ReadonlyMap<string, ExprId>;
  /** Those that belong to whatever it is about. */
  sites: Site[];
}

const emptyDoc = (): Doc => ({ types: [], params: new Map(), results: [], sites: [] });
export const NO_DOC = emptyDoc();

const MODIFIERS = /\([\w, ]*\)/y;

class DocReader {
  readonly doc = emptyDoc();
  private alias: Draft | undefined;
  private cases = new Set<ExprId>();

  constructor(private readonly x: Context) {}

  private declareType(kind: 'class' | 'type', line: Range, name: Word): Draft {
    const flags = DeclFlag.Exported | (kind === 'class' ? LuaFlag.Named : 0);
    const decl = this.x.b.declare({ kind, parent: MODULE, node: line, nameNode: name, flags, space: Space.Any });
    decl.published = [Key.type(name.text)];
    decl.merges = true;
    return decl;
  }

  private bringIn(names: Iterable<readonly [string, ExprId]>): void {
    this.x.generics = this.doc.generics = new Map([...this.x.generics, ...names]);
  }

  private parameters(reader: TypeReader): void {
    const names = reader.match(/<[^>]*>/y)?.text.match(/\w+/g);
    if (names) this.bringIn(names.map((name) => [name, NO_EXPR]));
  }

  private field(reader: TypeReader, line: Range, { decl: owner, members }: Table): void {
    const { x } = this;
    const { b } = x;
    reader.match(/(?:private|protected|public|package) +(?=[\w[])/y);
    const quoted = reader.match(/\[(["'])[^"']+\1\]/y);
    if (!quoted && reader.eat('[')) {
      const key = reader.type();
      reader.eat(']');
      owner.bases = [...owner.bases, b.applied(MAP, key, reader.type())];
      return;
    }
    const name = quoted ? { start: quoted.start + 2, end: quoted.end - 2 } : reader.name();
    if (!name) return;
    const flags =
      LuaFlag.Member |
      LuaFlag.Annotated |
      DeclFlag.Exported |
      DeclFlag.Virtual |
      (reader.eat('?') ? DeclFlag.Optional : 0);
    const decl = b.declare({ kind: 'field', parent: owner.index, node: line, nameNode: name, flags });
    decl.merges = true;
    const slot = x.slot(decl);
    slot.declared = reader.type();
    if (!members.has(decl.name)) members.set(decl.name, slot);
  }

  /** Returns whether the line declares something, which then owns its sites. */
  private declaration(tag: string, reader: TypeReader, line: Range): boolean {
    const { x, doc } = this;
    if (tag === 'field' && doc.table) this.field(reader, line, doc.table);
    else if (tag === '|' && this.alias) {
      reader.match(/[>+]/y);
      this.cases.add(reader.type());
      this.alias.type = x.union([...this.cases]);
    } else if (tag === 'class' || tag === 'alias' || tag === 'enum') {
      reader.match(MODIFIERS);
      const name = reader.name();
      if (!name) return false;
      const decl = this.declareType(tag === 'class' ? 'class' : 'type', line, name);
      this.parameters(reader);
      if (tag === 'enum') doc.enumeration = decl;
      else if (tag === 'alias') {
        decl.type = reader.match(/(?=[^\s#-])/y) ? reader.type() : x.nil;
        [this.alias, this.cases] = [decl, new Set([decl.type])];
      } else {
        doc.table = { decl, members: new Map() };
        if (reader.eat(':')) decl.bases = reader.list(() => reader.type('extends'));
      }
    } else return false;
    return true;
  }

  private description(tag: string, reader: TypeReader): void {
    const { x, doc } = this;
    if (tag === 'type' || tag === 'as') {
      doc.types = reader.list(() => reader.type());
      doc.table = undefined;
    } else if (tag === 'param') {
      const [name, isOptional] = [reader.name()?.text ?? '', reader.eat('?')];
      doc.params.set(name, { type: reader.type(), isOptional: isOptional || reader.isOptional });
    } else if (tag === 'return') {
      do doc.results.push(reader.type());
      while (reader.match(/(?:\w+ *)?,(?= *[\w.[\]|?]+(?: +\w+)? *(?:[,#]|$))/y));
    } else if (tag === 'generic') {
      reader.list(() => {
        const name = reader.name()?.text ?? '';
        if (reader.eat(':')) reader.type();
        this.bringIn([[name, x.b.primitive(GENERIC, name)]]);
      });
    } else if (tag === 'module') {
      const word = reader.match(/["']/y) && reader.match(/[^"']+/y);
      if (word) doc.types = [loadModule(x, word, EdgeFlag.TypeOnly)];
    } else if (tag === 'cast') {
      const slot = x.locals.get(reader.name()?.text ?? '');
      const isPartial = reader.match(/[+-]/y);
      const value = reader.type();
      if (slot && !isPartial) slot.current = { value, block: x.block };
    } else if (tag === 'overload' || tag === 'vararg') {
      const type = reader.type();
      if (doc.table) doc.table.decl.bases = [...doc.table.decl.bases, type];
    } else if (tag === 'operator' && doc.table && reader.match(/call(?:\(.*\))? *:/y)) {
      const { decl } = doc.table;
      const type = x.b.tuple([reader.type()]);
      const call = x.b.declare({ kind: 'function', parent: decl.index, node: decl, flags: DeclFlag.Local, type });
      decl.bases = [...decl.bases, x.b.declaration(call.index)];
    }
  }

  line(line: Range): void {
    const { x, doc } = this;
    const reader = new TypeReader(x, line, doc.table && x.b.declaration(doc.table.decl.index));
    const tag = reader.match(/--(?:-|\[=*\[)\s*(?:@\w*|\|)/y)?.text.replace(/^[^@|]*@?/, '') ?? '';
    const count = x.b.sites.length;
    if (tag !== '|') this.alias = undefined;
    if (this.declaration(tag, reader, line)) return;
    this.description(tag, reader);
    for (const site of x.b.sites.slice(count)) doc.sites.push(site);
  }
}

export function readDoc(x: Context, lines: readonly Range[]): Doc {
  if (lines.length === 0) return NO_DOC;
  const [reader, { generics }] = [new DocReader(x), x];
  for (const line of lines) reader.line(line);
  x.generics = generics;
  return reader.doc;
}

/** The annotations above a statement or a field, and at the end of its line. */
export function docOf(x: Context, node: Node): Doc {
  const { comments, tree } = x;
  if (comments.waiting.size === 0) return NO_DOC;
  const isOwn = (comment: Range) => !isAssertion(x, comment);
  return readDoc(x, [...comments.before(tree.start(node)), ...comments.after(tree.end(node), isOwn)]);
}

const isAssertion = ({ tree }: Context, { start, end }: Range): boolean =>
  /^[-[=\s]*@as\b/.test(tree.slice(start, end));

/** The type that `--[[@as T]]` gives the expression before it. */
export function assertedType(x: Context, node: Node): ExprId | undefined {
  if (x.comments.waiting.size === 0) return undefined;
  const lines = x.comments.after(x.tree.end(node), (comment) => isAssertion(x, comment));
  return readDoc(x, lines).types[0];
}
