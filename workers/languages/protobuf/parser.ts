// The statements of proto2, proto3 and the editions. One that cannot be read is damage, and the next is read as usual.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, Space, type DeclKind, type EdgeKind } from '../../../server/model/kinds.ts';
import { LimitError } from '../../../server/model/limits.ts';
import { dotted, SCALARS, SchemaField, SchemaFlag, SchemaKey } from '../../../server/model/schema.ts';
import { MODULE, type Draft, type FactsBuilder } from '../../facts/builder.ts';
import { httpBindings } from './http-rule.ts';
import { Cursor, UNEXPECTED } from './tokens.ts';

/** The compiler refuses far fewer. */
const MAX_LEVELS = 100;
const MAX_SEGMENTS = 100;
const LARGEST_NUMBER = 2 ** 31 - 1;
const LABELS = new Map([
  ['repeated', SchemaFlag.Repeated],
  ['optional', SchemaFlag.Labelled],
  ['required', SchemaFlag.Labelled],
]);

interface Named {
  text: string;
  expr: ExprId;
}

export class Parser {
  private readonly c: Cursor;
  private readonly options = new Map<string, string>();
  private package = '';
  private level = 0;

  constructor(private readonly b: FactsBuilder) {
    this.c = new Cursor(b.tree);
  }

  file(): void {
    const { b, c, options } = this;
    const module = b.decls[MODULE]!;
    while (c.node) this.statement(() => this.topLevel(module));
    SchemaField.header.set(module, [this.package, ...Array.from(options, ([name, value]) => `${name}=${value}`)]);
    const scopes = [this.package, options.get('java_package'), options.get('csharp_namespace')].flatMap(
      (name) => name?.split('.', MAX_SEGMENTS).map((_, at, parts) => parts.slice(0, at + 1).join('.')) ?? [],
    );
    const path = options.get('go_package')?.replace(/^\.?\/|\/?(;.*)?$/g, '');
    module.published = [
      SchemaKey.any,
      ...new Set(scopes.map(SchemaKey.scope)),
      ...(path ? [SchemaKey.importPath(path)] : []),
    ];
    if (b.decls.some(({ kind }) => kind === 'interface')) module.published = [...module.published, SchemaKey.services];
    for (const decl of b.decls) {
      if (decl.parentIndex === MODULE && decl.space === Space.Type)
        decl.published = [SchemaKey.type(dotted(this.package, decl.name))];
    }
  }

  private statement(read: () => void): void {
    const { c } = this;
    const [first, start] = [c.node, c.start];
    try {
      if (!c.skip(';')) read();
    } catch (error) {
      if (error !== UNEXPECTED) throw error;
      for (let depth = 0; c.node && (depth > 0 || c.peek() !== '}' || c.node === first);) {
        const token = c.peek();
        c.passOver();
        depth += token === '{' ? 1 : token === '}' ? -1 : 0;
        if (depth <= 0 && (token === ';' || token === '}')) break;
      }
      this.b.damage({ start, end: Math.max(start, c.end) });
    }
  }

  /** The statements between braces, which are the body of `owner`. */
  private block(owner: Draft | undefined, read: () => void): void {
    const { c } = this;
    if (owner) owner.bodyStart = c.start;
    c.expect('{');
    if (++this.level > MAX_LEVELS) throw new LimitError(`nested more than ${MAX_LEVELS} levels deep`);
    while (c.node && c.peek() !== '}') this.statement(read);
    this.level--;
    if (owner) owner.end = c.end;
    c.expect('}');
    if (owner) owner.end = c.end;
  }

  /** Takes the name of a declaration that began at `start`. */
  private declare(kind: DeclKind, parent: Draft, start: number, space: number, flags = 0): Draft {
    const nameNode = this.c.take('word');
    const node = { start, end: this.c.end };
    return this.b.declare({ kind, parent: parent.index, node, nameNode, space, flags: flags | DeclFlag.Exported });
  }

  private close(decl: Draft): void {
    this.c.expect(';');
    decl.end = decl.bodyStart = this.c.end;
  }

  private topLevel(module: Draft): void {
    const { c } = this;
    const { start } = c;
    if (c.skip('syntax') || c.skip('edition')) {
      c.expect('=');
      this.options.set('syntax', c.string());
      c.expect(';');
    } else if (c.skip('package')) {
      const parts = [c.take('word')];
      while (c.skip('.')) parts.push(c.take('word'));
      this.package = parts.map((part) => c.tree.text(part)).join('.');
      c.expect(';');
    } else if (c.skip('import')) this.import(start);
    else if (c.skip('option')) {
      this.options.set(...this.option(module));
      c.expect(';');
    } else if (c.skip('service')) {
      const service = this.declare('interface', module, start, Space.Type);
      this.block(service, () => this.optionStatement(service) || this.rpc(service));
    } else if (!this.definition(module)) throw UNEXPECTED;
  }

  private import(start: number): void {
    const { b, c } = this;
    let flags = c.is('word') && c.tree.text(c.take()) === 'public' ? SchemaFlag.Public : 0;
    const from = c.start;
    const specifier = c.string();
    if (specifier.startsWith('google/protobuf/')) flags |= SchemaFlag.Standard;
    const type = b.add({ op: 'module', specifier });
    b.site({ start: from + 1, end: c.end - 1 }, type, 'imports', EdgeFlag.Implicit);
    const decl = b.declare({ kind: 'wildcard', name: '*', parent: MODULE, node: { start, end: c.end }, flags, type });
    SchemaField.specifier.set(decl, specifier);
    c.expect(';');
  }

  /** A keyword may also be the type or the name of a field, so what follows it decides. */
  private definition(parent: Draft): boolean {
    const { c } = this;
    const { start } = c;
    if (/^(export|local)$/.test(c.peek()) && c.peek(3) === '{') c.take();
    if (c.peek(2) === '{' && c.skip('message')) this.message(this.declare('struct', parent, start, Space.Type));
    else if (c.peek(2) === '{' && c.skip('enum')) {
      const decl = this.declare('enum', parent, start, Space.Type);
      this.block(
        decl,
        () => (c.peek(1) !== '=' && (this.optionStatement(decl) || this.reserved(decl))) || this.value(decl),
      );
    } else if (c.peek(2) !== '=' && c.skip('extend')) {
      this.name(parent, Space.Type, 'uses-type');
      this.block(undefined, () => this.field(parent, 'variable'));
    } else return false;
    return true;
  }

  private message(decl: Draft): void {
    const { c } = this;
    this.block(decl, () => {
      const { start } = c;
      if (this.definition(decl) || this.optionStatement(decl) || this.reserved(decl)) return;
      if (c.peek(2) === '{' && c.skip('oneof')) {
        const choice = this.declare('field', decl, start, Space.Value, SchemaFlag.Choice | DeclFlag.Optional);
        this.block(undefined, () => this.optionStatement(decl) || this.field(decl, 'field', choice.name));
      } else if (c.peek(2) !== '=' && c.skip('extensions')) {
        this.ranges();
        this.fieldOptions(decl);
        c.expect(';');
      } else this.field(decl, 'field');
    });
  }

  private ranges(): string[] {
    const { c } = this;
    const found: string[] = [];
    do {
      if (c.is('string') || c.is('word')) c.take();
      else {
        const first = c.integer();
        found.push(`${first}-${!c.skip('to') ? first : c.skip('max') ? LARGEST_NUMBER : c.integer()}`);
      }
    } while (c.skip(','));
    return found;
  }

  private reserved(type: Draft): boolean {
    if (this.c.peek(2) === '=' || !this.c.skip('reserved')) return false;
    const ranges = SchemaField.reserved.of(type).length > 0 ? (type.texts as string[]) : [];
    for (const range of this.ranges()) ranges.push(range);
    SchemaField.reserved.set(type, ranges);
    this.c.expect(';');
    return true;
  }

  private value(type: Draft): void {
    const decl = this.declare('enum-member', type, this.c.start, Space.Value);
    this.c.expect('=');
    SchemaField.number.set(decl, `${this.c.integer()}`);
    this.fieldOptions(type);
    this.close(decl);
  }

  /** An extension is a `variable`, since it is no member of the message that it is written in. */
  private field(parent: Draft, kind: 'field' | 'variable', choice = ''): void {
    const { b, c } = this;
    const { start } = c;
    const label = c.peek(2) === '=' ? undefined : LABELS.get(c.peek());
    if (label) c.take();
    const isGroup = c.peek(2) === '=' && /^[{[]$/.test(c.peek(4)) && /^[A-Z]/.test(c.peek(1)) && c.skip('group');
    let mapKey = '';
    if (c.peek(1) === '<' && c.skip('map')) {
      c.take();
      mapKey = c.tree.text(c.take('word'));
      c.expect(',');
    }
    const text = c.peek();
    const type = isGroup ? { text, expr: b.name(text, parent.index, Space.Type) } : this.type(parent);
    if (mapKey) c.expect('>');
    const decl = this.declare(kind, parent, start, Space.Value, (label ?? 0) | DeclFlag.Optional);
    decl.type = mapKey ? b.applied('map', b.primitive(mapKey), type.expr) : type.expr;
    if (label === SchemaFlag.Repeated) decl.type = b.applied('repeated', decl.type);
    c.expect('=');
    decl.texts = [`${c.integer()}`, type.text, mapKey, choice];
    this.fieldOptions(parent);
    if (!isGroup) return this.close(decl);
    // A group is a message, and a field that has its name in lower case.
    decl.name = text.toLowerCase();
    decl.end = decl.bodyStart = c.end;
    const node = { start: c.start, end: c.start };
    const flags = DeclFlag.Exported;
    this.message(b.declare({ kind: 'struct', name: text, parent: parent.index, node, space: Space.Type, flags }));
  }

  private rpc(service: Draft): void {
    const { b, c } = this;
    const { start } = c;
    c.expect('rpc');
    // A server need not have a handler for it.
    const decl = this.declare('method', service, start, Space.Value, DeclFlag.Bodiless | DeclFlag.Optional);
    const side = (flag: number): Named => {
      c.expect('(');
      if (c.peek(1) !== ')' && c.skip('stream')) decl.flags |= flag;
      const type = this.type(service);
      c.expect(')');
      return type;
    };
    const input = side(SchemaFlag.TakesStream);
    c.expect('returns');
    const output = side(SchemaFlag.GivesStream);
    decl.texts = [input.text, output.text];
    decl.params = [b.parameter('request', input.expr)];
    decl.type = output.expr;
    if (c.peek() !== '{') return this.close(decl);
    const bindings: string[] = [];
    this.block(decl, () => {
      const first = c.node;
      if (!this.optionStatement(service)) throw UNEXPECTED;
      for (const binding of httpBindings(c.tree, first, c.end)) bindings.push(binding);
    });
    decl.texts = decl.texts.concat(bindings);
  }

  private type(scope: Draft): Named {
    const text = this.c.peek();
    if (!SCALARS.has(text) || this.c.peek(1) === '.') return this.name(scope, Space.Type, 'uses-type');
    this.c.take();
    return { text, expr: this.b.primitive(text) };
  }

  /** Each segment of a dotted name is a site for the name up to there. Only a look-up tells a package from a message. */
  private name(scope: Draft, space: number, kind: EdgeKind): Named {
    const { b, c } = this;
    let [text, expr] = [c.skip('.') ? '.' : '', NO_EXPR];
    for (let count = 0; count < MAX_SEGMENTS; count++) {
      const segment = c.take('word');
      text += c.tree.text(segment);
      const isLast = !c.skip('.');
      expr = b.name(text, scope.index, isLast ? space : Space.Namespace);
      b.site(segment, expr, isLast ? kind : 'uses-type');
      if (isLast) return { text, expr };
      text += '.';
    }
    throw UNEXPECTED;
  }

  private optionStatement(scope: Draft): boolean {
    if (!this.c.skip('option')) return false;
    this.option(scope);
    this.c.expect(';');
    return true;
  }

  private fieldOptions(scope: Draft): void {
    if (!this.c.skip('[')) return;
    do this.option(scope);
    while (this.c.skip(','));
    this.c.expect(']');
  }

  /** Gives the name of a built-in option, with its value. The fields and values of a custom one stay spellings. */
  private option(scope: Draft): [name: string, value: string] {
    const { c } = this;
    const name = c.is('word') ? c.tree.text(c.take()) : '';
    while (!c.skip('=')) {
      if (c.skip('(')) {
        this.name(scope, Space.Value, 'references');
        c.expect(')');
      } else if (c.is('word')) c.passOver();
      else c.expect('.');
    }
    if (c.is('string')) return [name, c.string()];
    if (/^[-+]$/.test(c.peek())) c.take();
    const value = c.peek();
    if (value !== '{' && !c.is('word') && !c.is('number')) throw UNEXPECTED;
    let depth = 0;
    do {
      depth += c.peek() === '{' ? 1 : c.peek() === '}' ? -1 : 0;
      c.passOver();
    } while (depth > 0);
    return [name, value];
  }
}
