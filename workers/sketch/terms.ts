// Turns expressions into the terms of a sketch.
import type { CallTerm, FunctionTerm, Term, TermId } from '../../server/model/sketch.ts';
import type { Node } from '../syntax/tree.ts';
import type { Local, Locals } from './locals.ts';
import { Shape, type Reading } from './syntax.ts';

/** What is nested deeper, or is longer, is unknown. */
const MAX_DEPTH = 100;
const MAX_TEXT = 300;
const MAX_PARTS = 500;

const DEFAULTING = new Set(['||', '??', '?:', 'or']);
const COMPARING = new Set(['==', '===', '!=', '!==', '%']);
/** Methods that call a function with each item of their receiver. */
const ITERATING = /^(?:forEach|ForEach|map|flatMap)$/;

export class Terms {
  readonly list: Term[] = [{ op: 'unknown' }];
  private readonly byNode = new Map<Node, TermId>();
  private readonly byLocal = new Map<Local, TermId>();
  private readonly r: Reading;
  private readonly locals: Locals;
  private depth = 0;

  constructor(r: Reading, locals: Locals) {
    this.r = r;
    this.locals = locals;
  }

  add(term: Term): TermId {
    return this.list.push(term) - 1;
  }

  of(wrapped: Node): TermId {
    const node = this.r.unwrap(wrapped);
    let id = this.byNode.get(node);
    if (id !== undefined || !node || this.depth > MAX_DEPTH) return id ?? 0;
    this.byNode.set(node, 0);
    this.depth++;
    this.byNode.set(node, (id = this.read(node)));
    this.depth--;
    return id;
  }

  private read(node: Node): TermId {
    const { r } = this;
    const { tree } = r;
    switch (r.shape(node)) {
      case Shape.Name:
        return this.name(node);
      case Shape.Self:
        return this.add({ op: 'self' });
      case Shape.Nothing:
        return this.add({ op: 'nothing' });
      case Shape.Literal:
        return this.text(tree.text(node));
      case Shape.String:
        return this.string(node);
      case Shape.Member:
        return this.member(this.of(r.part(node, 1)), r.nameNode(node) || r.unwrap(r.part(node, 2)));
      case Shape.Call:
      case Shape.Annotation:
        return this.call(node);
      case Shape.Binary:
        return this.binary(node);
      case Shape.Choice: {
        const [first = 0, second = 0, third = 0] = tree.children(node);
        const [condition, yes] = tree.field(node, 'condition') ? [first, second] : [second, first];
        return this.add({ op: 'choice', parts: [this.condition(condition), this.of(yes), this.of(third)] });
      }
      case Shape.Collection:
        return this.collection(node);
      case Shape.Function:
        return this.function(node);
      case Shape.Spread:
        return this.of(tree.firstNamed(node));
      case Shape.Pair:
        return this.of(r.sides(node)[1]);
      default:
        return 0;
    }
  }

  private text(text: string): TermId {
    return text.length > MAX_TEXT ? 0 : this.add({ op: 'text', text });
  }

  private operator(sign: string, parts: TermId[]): TermId {
    const of = this.add({ op: 'name', name: sign, at: -1 });
    return this.add({ op: 'call', of, parts, keys: parts.map(() => ''), spans: [], next: 0 });
  }

  private condition(wrapped: Node): TermId {
    const { tree } = this.r;
    let node = wrapped;
    while (tree.type(node).startsWith('parenthesized')) node = tree.firstNamed(node);
    const isNegated = /^(?:!|not)$/.test(tree.type(tree.first(node)));
    return isNegated ? this.operator('!', [this.condition(this.r.last(node))]) : this.of(node);
  }

  private string(node: Node): TermId {
    const { r } = this;
    const { tree } = r;
    if (!tree.firstNamed(node)) return this.text(tree.text(node).replace(/^[^"'`]*["'`]|["'`]$/g, ''));
    const parts = tree.children(node).flatMap((child) => {
      const type = tree.type(child);
      if (/content|fragment/.test(type)) return this.text(tree.text(child));
      if (type === 'escape_sequence') return this.text(tree.text(child).slice(1));
      if (r.shape(child) !== Shape.Other || type.endsWith('_expression')) return this.of(child);
      if (!/^interpolation$|substitution/.test(type)) return [];
      return this.of(tree.children(child).find((each) => !tree.type(each).endsWith('brace')) ?? 0);
    });
    if (parts.length === 0) return this.text('');
    return parts.length === 1 && parts[0] !== 0 ? parts[0]! : this.add({ op: 'join', parts });
  }

  /** Whether a binding is a declaration with no value. */
  private isBare({ by }: Pick<Local, 'by'>): boolean {
    return this.r.shape(by) === Shape.Declaration && !this.r.sides(by)[1];
  }

  private name(node: Node): TermId {
    const { tree } = this.r;
    const [earliest, ...later] = this.locals.at(node).toReversed();
    if (!earliest) return this.add({ op: 'name', name: tree.text(node), at: tree.start(node) });
    // What is declared and then used with no assignment was filled in some other way, as by `decode(&reply)`.
    if (later.length === 0 && this.isBare(earliest)) return this.add({ op: 'name', name: tree.text(node), at: -1 });
    const after = (before: TermId, local: Local) =>
      this.add({ op: 'choice', parts: [this.guardOf(local.by, node), this.local(local), before] });
    return later.reduce(after, this.local(earliest));
  }

  /** The condition under which a statement runs, if it is directly in one `if` that a later use is not in. */
  private guardOf(statement: Node, use: Node): TermId {
    const { r } = this;
    const { tree } = r;
    const isBranching = (each: Node) =>
      r.contains(each, use) || /^(?:if|el|for|while|switch|try|match)/.test(tree.type(each));
    const branch = r.above(statement, isBranching);
    const isPlain =
      r.contains(tree.field(branch, 'consequence'), statement) && r.contains(r.above(branch, isBranching), use);
    return isPlain && !r.contains(branch, use) ? this.condition(tree.field(branch, 'condition')) : 0;
  }

  /** The value that one binding gives a name. */
  local(local: Local): TermId {
    if (!this.byLocal.has(local)) {
      this.byLocal.set(local, 0);
      let id = this.bound(local);
      const at = this.r.tree.start(local.name);
      for (const [position, step] of local.steps.entries())
        id = this.add({ op: 'name', name: String(step), at: position === local.steps.length - 1 ? at : -1, of: id });
      if (local.steps.length > 0 && local.fallback)
        id = this.add({ op: 'default', parts: [id, this.of(local.fallback)] });
      this.byLocal.set(local, id);
    }
    return this.byLocal.get(local)!;
  }

  private bound({ by, name: node, value, index, fallback = 0, steps }: Local): TermId {
    const { r } = this;
    const { tree } = r;
    const name = tree.text(node);
    if (index === -1) return this.add({ op: 'self' });
    if (index !== undefined) {
      const call = r.above(by, (each) => !/argument/.test(tree.type(each)));
      if (index === 0 && r.shape(call) === Shape.Call && ITERATING.test(r.nameOf(call)) && r.receiver(call))
        return this.item(name, by, r.receiver(call));
      const otherwise = steps.length > 0 ? 0 : this.of(fallback);
      return this.add({ op: 'parameter', name, of: this.function(by), index, fallback: otherwise });
    }
    if (r.shape(by) === Shape.Loop) return this.item(name, by, value);
    if (!value) return this.isBare({ by }) ? this.add({ op: 'nothing' }) : 0;
    const isAdded = tree.children(by).length > 0 && tree.child(by, '+=') !== 0;
    return isAdded ? this.add({ op: 'join', parts: [this.name(node), this.of(value)] }) : this.of(value);
  }

  /** One for each loop, so that the parts of a pattern are of the same item. */
  private item(name: string, loop: Node, list: Node): TermId {
    if (!this.byNode.has(-loop)) this.byNode.set(-loop, this.add({ op: 'item', name, of: this.of(list) }));
    return this.byNode.get(-loop)!;
  }

  private member(of: TermId, name: Node): TermId {
    const { tree } = this.r;
    return this.add({ op: 'name', name: tree.text(name).replace(/^["']|["']$/g, ''), at: tree.start(name), of });
  }

  private binary(node: Node): TermId {
    const { tree } = this.r;
    const [left = 0, right = 0] = [tree.firstNamed(node), this.r.last(node)];
    const written = tree.type(tree.next(left));
    const sign = written === this.r.syntax.joinsWith ? '+' : written;
    if (sign !== '+' && !DEFAULTING.has(sign) && !COMPARING.has(sign)) return 0;
    const parts = [this.of(left), this.of(right)];
    return COMPARING.has(sign)
      ? this.operator(sign, parts)
      : this.add({ op: sign === '+' ? 'join' : 'default', parts });
  }

  /** The key of an item or an argument: '' if it has none. */
  private entry(node: Node): [key: string, value: Node] {
    const { r } = this;
    const { tree } = r;
    const shape = r.shape(node);
    if (tree.type(node) === 'shorthand_property_identifier') return [tree.text(node), node];
    if (shape === Shape.Function && tree.type(node).startsWith('method'))
      return [tree.text(tree.field(node, 'name')), node];
    if (shape !== Shape.Pair && shape !== Shape.Assignment) return ['', node];
    const [key, value] = r.sides(node);
    return key ? [tree.text(r.nameNode(key) || key).replace(/^["']|["']$/g, ''), value] : this.entry(value);
  }

  /** Among mere tokens, as in the arguments of a macro, a keyword is a name before `=`. */
  private entries(nodes: readonly Node[]): [key: string, value: Node][] {
    const { tree } = this.r;
    const isKeyword = (node: Node | undefined) => !!node && tree.type(tree.next(node)) === '=';
    return nodes.flatMap((node, at): [string, Node][] => {
      if (isKeyword(node)) return [];
      return [isKeyword(nodes[at - 1]) ? [tree.text(nodes[at - 1]!), node] : this.entry(node)];
    });
  }

  private collection(node: Node): TermId {
    const { r } = this;
    const items = r.tree.children(r.part(node, 1) || node);
    if (items.length > MAX_PARTS) return 0;
    const entries = items.map((item) => this.entry(item));
    const keys = entries.map(([key]) => key);
    const parts = entries.map(([, value]) => this.of(value));
    const isRecord =
      keys.some(Boolean) || /object|dictionary/.test(r.tree.type(node)) || (r.part(node, 2) && items.length === 0);
    return this.add(isRecord ? { op: 'record', keys, parts, of: this.of(r.part(node, 2)) } : { op: 'list', parts });
  }

  private call(node: Node): TermId {
    const { r } = this;
    const { tree } = r;
    const callee = r.callee(node);
    if (r.shape(node) === Shape.Annotation && r.shape(callee) === Shape.Call) return this.of(callee);
    const receiver = r.part(node, 3);
    const of = receiver ? this.member(this.of(receiver), callee) : this.of(callee);
    const entries = this.entries(r.arguments(node).slice(0, MAX_PARTS));
    const spans = [r.nameNode(node) || callee || node, ...entries.map(([, value]) => value)];
    const term: CallTerm = {
      op: 'call',
      of,
      parts: entries.map(([, value]) => this.of(value)),
      keys: entries.map(
        ([key, value]) =>
          key || (r.shape(value) !== Shape.Spread ? '' : /dictionary/.test(tree.type(value)) ? '**' : '*'),
      ),
      spans: spans.flatMap((each) => [tree.start(each), tree.end(each)]),
      next: 0,
    };
    const id = this.add(term);
    const previous = r.shape(r.receiver(node)) === Shape.Call ? this.list[this.of(r.receiver(node))] : undefined;
    if (previous?.op === 'call') previous.next = id;
    return id;
  }

  /** Its parameters name it, so it has its id before its result is read. */
  private function(node: Node): TermId {
    const known = this.functions.get(node);
    if (known !== undefined) return known;
    const { tree } = this.r;
    const term: FunctionTerm = { op: 'function', at: tree.start(node), end: tree.end(node), result: 0 };
    this.functions.set(node, this.add(term));
    this.unfinished.push([node, term]);
    return this.functions.get(node)!;
  }

  private readonly functions = new Map<Node, TermId>();
  private readonly unfinished: [Node, FunctionTerm][] = [];

  /** Reads the results of the functions that were met. */
  finish(): void {
    for (const [node, term] of this.unfinished) term.result = this.resultOf(node);
  }

  private resultOf(node: Node): TermId {
    const { r } = this;
    const { tree } = r;
    const body = tree.field(node, 'body');
    const isBlock = /block|constructor_body|compound/.test(tree.type(body));
    let result = this.of(isBlock ? (r.syntax.returnsTail ? r.last(body) : 0) : body);
    for (const statement of this.locals.returns.get(node)?.slice(-8).toReversed() ?? []) {
      const value = this.of(tree.firstNamed(statement));
      const branch = r.above(statement, (each) => each === node || /^if_|^el/.test(tree.type(each)));
      const isGuarded = branch !== node && r.contains(tree.field(branch, 'consequence'), statement);
      const condition = isGuarded ? this.condition(tree.field(branch, 'condition')) : 0;
      result = result === 0 && !isGuarded ? value : this.add({ op: 'choice', parts: [condition, value, result] });
    }
    return result;
  }
}
