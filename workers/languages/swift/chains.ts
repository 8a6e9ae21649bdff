// An operand with its prefixes, and the members, calls and subscripts that follow it.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import type { Node } from '../../syntax/tree.ts';
import { argumentsIn, finishCall, type Written } from './calls.ts';
import type { Context } from './context.ts';
import { expression, Part, signed, type Row } from './expressions.ts';
import { keyPathRoot, operand } from './operands.ts';
import { Hint, INIT, Meaning, Operator, SELF_TYPE, Shape, SUBSCRIPT, SwiftCall } from './terms.ts';
import { noteAssertion } from './testing.ts';
import { typesIn } from './types.ts';

const BRACKET = 91;
const BRACE = 123;
const DOLLAR = 36;
const UNDERSCORE = 95;

const isName = (type: string): boolean =>
  type === 'simple_identifier' || type === 'type_identifier' || type === '_expression';

const isGenericPart = (type: string): boolean => type === 'type_arguments' || type === '<';

const startsType = (name: string): boolean => /^_*[A-Z]/.test(name);

class Chain {
  value = NO_EXPR;
  isOptional = false;
  callFlags = 0;

  constructor(
    private readonly x: Context,
    private readonly row: Row,
    public at: number,
    private readonly end: number,
    private readonly expected: ExprId,
    private readonly access: number,
  ) {}

  /** The first character of the suffix at a place, if that has arguments. A repair may have added an empty one. */
  private opening(at: number): number {
    const { tree } = this.x;
    const node = at < this.end ? this.row[at + 1]! : 0;
    const type = tree.type(node);
    const isCall =
      (type === 'call_suffix' || type === 'constructor_suffix' || type === 'tuple_expression') &&
      tree.start(node) < tree.end(node);
    return isCall ? tree.source.charCodeAt(tree.start(node)) : 0;
  }

  private isCalled(): boolean {
    const isGeneric = this.at < this.end && isGenericPart(this.x.tree.type(this.row[this.at + 1]!));
    const opening = this.opening(isGeneric ? this.at + 2 : this.at);
    return opening !== 0 && opening !== BRACKET;
  }

  private call(callee: ExprId, id: ExprId, setsProperties = false): void {
    const { x, row } = this;
    const generic = isGenericPart(x.tree.type(row[this.at + 1]!)) ? row[(this.at += 2) - 1]! : 0;
    const typeArgs = generic ? (x.typeArguments.get(generic) ?? typesIn(x, generic)) : [];
    const written: Written[] = [];
    do argumentsIn(x, row[(this.at += 2) - 1]!, written);
    while (this.opening(this.at) === BRACE);
    const expected = this.at === this.end ? this.expected : NO_EXPR;
    this.value = finishCall(x, id, callee, written, expected, this.callFlags, typeArgs, setsProperties);
  }

  /** A name, or a member of a value. */
  named(node: Node, of?: ExprId): void {
    const { x } = this;
    const { b } = x;
    const name = x.text(node);
    const isCalled = this.isCalled();
    const meaning = isCalled ? Meaning.Value | Meaning.Called : Meaning.Value;
    const named = of === undefined ? x.name(name, meaning) : x.member(of, name, meaning);
    const id = isCalled ? b.reserve() : named;
    const flags = isCalled ? 0 : this.at === this.end ? this.access : EdgeFlag.Read;
    const kind = isCalled ? 'calls' : of === undefined ? 'references' : 'accesses-property';
    const range = x.rangeOf(node);
    // `$name` is what the wrapper of the property `name` offers.
    if (name.charCodeAt(0) === DOLLAR) range.start++;
    const site = b.site(range, id, kind, flags);
    if (name === SELF_TYPE && of === undefined) site.flags |= EdgeFlag.Implicit;
    if (of !== undefined && x.tree.type(this.row[this.at - 3]!) === 'super_expression')
      site.flags |= EdgeFlag.NamesBase;
    if (!isCalled) this.value = named;
    else {
      if (of === undefined) noteAssertion(x, name, x.tree.parent(node));
      this.call(named, id, name === INIT || startsType(name));
    }
  }

  head(node: Node): void {
    const { x } = this;
    const name = x.text(node);
    const first = name.charCodeAt(0);
    const local = x.locals.get(name) ?? (first === DOLLAR && x.locals.get(name.slice(1)) ? NO_EXPR : undefined);
    const type = local === undefined ? x.typeParameters.get(name) : undefined;
    const hidden = local && x.shadowed.size > 0 && x.shadowed.get(local);
    if (hidden) x.site(node, hidden, 'references', EdgeFlag.Read);
    if (local !== undefined) this.value = local;
    else if (type !== undefined) this.value = x.meta(type);
    else if (first === DOLLAR && /^\$\d\d?$/.test(name)) {
      const { shorthands } = x.place;
      if (shorthands) this.value = shorthands[Number(name.slice(1))] ??= x.b.reserve();
    } else if (name === 'defer' || name === 'fallthrough' || (first === UNDERSCORE && name.length === 1))
      x.b.inert.push(x.rangeOf(node));
    else this.named(node);
  }

  /** Whether the operand at hand is used as a type, as in `[Int]()`. */
  isType(): boolean {
    if (this.at === this.end) return false;
    return this.isCalled() || /^\.(self|init)$/.test(this.x.tree.text(this.row[this.at + 1]!));
  }

  private member(name: Node): void {
    const { x } = this;
    const text = x.tree.text(name);
    if (text === 'self') x.b.inert.push(x.rangeOf(name));
    else if (isName(x.tree.type(name))) this.named(name, this.value);
    else this.value = x.of(Operator.Part, this.value, `${text}/0`);
  }

  suffixes(): void {
    const { x, row } = this;
    const { b, tree } = x;
    while (this.at < this.end) {
      const node = row[this.at + 1]!;
      const opening = this.opening(this.at);
      if (opening === BRACKET && tree.source.startsWith('keyPath:', tree.start(node) + 1)) {
        const argument = tree.firstNamed(tree.first(node));
        b.inert.push(x.rangeOf(tree.first(argument)));
        const path = expression(x, tree.field(argument, 'value'), b.applied(Shape.Function, NO_EXPR, this.value));
        this.value = x.of(Operator.Result, path);
        this.at += 2;
        continue;
      }
      if (opening !== 0) {
        const id = b.reserve();
        const at = { start: tree.start(node), end: tree.start(node) + 1 };
        x.unnamedSite(at, opening === BRACKET ? SUBSCRIPT : 'callAsFunction', id);
        const isIndexed = opening === BRACKET;
        this.call(isIndexed ? x.member(this.value, SUBSCRIPT, Meaning.Value | Meaning.Called) : this.value, id);
        continue;
      }
      this.at += 2;
      const type = tree.type(node);
      if (type === 'navigation_suffix') this.member(tree.next(tree.first(node)));
      else if (isName(type)) this.member(node);
      else if (type === 'type_arguments') this.value = b.operator(Operator.Apply, [this.value, ...typesIn(x, node)]);
      else if (type === '...') this.value = x.builtin('PartialRangeFrom', this.value);
      else if (type === '?' || type === 'bang') {
        this.value = x.of(Operator.Unwrap, this.value);
        this.isOptional ||= type === '?';
      }
    }
  }
}

function prefixed(x: Context, prefix: Node, value: ExprId): ExprId {
  const sign = x.tree.text(prefix);
  if (sign === 'try?') return x.of(Operator.Wrap, value);
  if (sign === '!') return x.builtin('Bool');
  if (sign === '...' || sign === '..<')
    return x.builtin(sign === '...' ? 'PartialRangeThrough' : 'PartialRangeUpTo', value);
  return /^[\w&.]/.test(sign) || x.isLiteral(value) ? value : signed(x, prefix, [value]);
}

export function chain(x: Context, row: Row, from: number, to: number, expected: ExprId, access: number): ExprId {
  const { tree } = x;
  let at = from;
  let callFlags = 0;
  for (; at < to && row[at] === Part.Prefix; at += 2) {
    const type = tree.type(row[at + 1]!);
    if (type === 'await') callFlags = SwiftCall.Awaited;
    else if (type === '&') access = EdgeFlag.Read | EdgeFlag.Write;
  }
  const head = at < to && row[at] === Part.Operand ? row[at + 1]! : 0;
  const links = new Chain(x, row, head ? at + 2 : at, to, expected, access);
  links.callFlags = callFlags;
  const type = tree.type(head);
  const isImplicit = at > from && tree.type(row[at - 1]!) === '.';
  const isKeyPath = type === 'key_path_expression';
  const { leanings } = x;
  if (isImplicit) links.named(head, x.meta(expected));
  else if (isName(type)) links.head(head);
  else if (isKeyPath) links.value = keyPathRoot(x, head, expected);
  else links.value = operand(x, head, links.at === to ? expected : NO_EXPR, links.isType());
  const root = links.value;
  if (links.at < to) x.leanings = leanings;
  links.suffixes();

  let value = links.isOptional && access & EdgeFlag.Read ? x.of(Operator.Wrap, links.value) : links.value;
  if (isImplicit) x.lean(Hint.Member + x.text(head));
  else if (isKeyPath) {
    value = x.b.applied(Shape.Function, value, root);
    const [first, last] = [tree.start(head), tree.end(row[to - 1]!)];
    if (tree.source[first + 1] === '.')
      x.lean(Hint.KeyPath + (/^[\w.?!]{0,200}$/.exec(tree.slice(first + 1, last))?.[0] ?? ''));
  }
  for (at -= 2; at >= from; at -= 2) value = prefixed(x, row[at + 1]!, value);
  return value;
}
