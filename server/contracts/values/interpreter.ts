// Evaluates the terms of sketches, across files and through calls. It runs nothing: it only puts texts and records
// together. It takes no account of the order of statements, and whatever would cost too much is unknown.
import type { Term, TermId } from '../../model/sketch.ts';
import { is, isFrameworkPackage } from '../../frameworks/kit/known.ts';
import { concatenate, isTrue, operate } from './texts.ts';
import {
  alternatives,
  Call,
  either,
  isThing,
  listOf,
  NOTHING,
  plain,
  UNKNOWN,
  type Closure,
  type Frame,
  type Program,
  type Source,
  type Thing,
  type Unit,
  type Value,
} from '../../frameworks/kit/values.ts';

const MAX_DEPTH = 120;
/** For one statement. */
const MAX_STEPS = 20_000;

/** The receiver of a method, where no call has given it. */
const SELF: Thing = { ...UNKNOWN, name: 'self' };

type TermOf<Op extends Term['op']> = Term & { op: Op };

const termOf = ({ unit, id }: Source): Term => unit.sketch.terms[id]!;

export const keyOfParameter = ({ unit, id }: Source, index: number): string => `${unit.path}#${id}.${index}`;

export class Interpreter {
  readonly program: Program;
  readonly top: Frame = { isClosed: false, known: new Map() };
  private readonly closed: Frame = { isClosed: true, known: new Map() };
  private readonly running = new Set<Term>();
  private depth = 0;
  private steps = 0;

  constructor(program: Program) {
    this.program = program;
  }

  /** Each statement has steps of its own. */
  begin(): void {
    this.steps = 0;
  }

  get isSpent(): boolean {
    return this.steps > MAX_STEPS;
  }

  call(source: Source, frame = this.top): Call {
    return new Call(source, frame, (id) => this.value({ unit: source.unit, id }, frame));
  }

  value(source: Source, frame = this.top): Value {
    const term = termOf(source);
    let value = frame.known.get(term);
    if (value) return value;
    if (++this.steps > MAX_STEPS || this.depth > MAX_DEPTH) return UNKNOWN;
    frame.known.set(term, UNKNOWN);
    this.depth++;
    value = this.compute(source, term, frame);
    this.depth--;
    if (this.isSpent) frame.known.delete(term);
    else frame.known.set(term, value);
    return value;
  }

  /** Guards against recursion, which makes a new frame each time round. */
  once<T>(term: Term, otherwise: T, work: () => T): T {
    if (this.running.has(term)) return otherwise;
    this.running.add(term);
    const result = work();
    this.running.delete(term);
    return result;
  }

  private compute(source: Source, term: Term, frame: Frame): Value {
    const { unit } = source;
    const value = (id: TermId) => this.value({ unit, id }, frame);
    switch (term.op) {
      case 'text':
        return { is: 'text', pieces: [{ text: term.text, origin: term }] };
      case 'join':
        return concatenate(term.parts.map(value));
      case 'list':
        return listOf(term.parts.map(value));
      case 'either':
        return either(term.parts.map(value));
      case 'default': {
        const first = alternatives(value(term.parts[0]!));
        const kept = first.filter((one) => isTrue(one) !== false);
        return either(first.every(isTrue) ? first : [...kept, value(term.parts[1]!)]);
      }
      case 'choice': {
        const [condition, yes, no] = term.parts;
        const holds = isTrue(value(condition));
        return holds === undefined ? either([value(yes), value(no)]) : value(holds ? yes : no);
      }
      case 'name':
        if (term.of === undefined) return this.named(unit, term, undefined);
        return either(
          alternatives(value(term.of)).map((on) => this.member(unit, term, on === SELF ? this.selfAt(unit, term) : on)),
        );
      case 'parameter':
        return this.parameter(source, term, frame);
      case 'item':
        return this.bound(frame, term)?.argument!(0, '') ?? { ...UNKNOWN, name: term.name, open: source };
      case 'record':
        return this.record(source, term, value);
      case 'function':
        return { is: 'function', ...source, term, frame };
      case 'call':
        return this.result(this.call(source, frame));
      case 'self':
        for (let at: Frame | undefined = frame; at; at = at.parent) if (at.self) return at.self;
        return SELF;
      default:
        return term.op === 'nothing' ? NOTHING : UNKNOWN;
    }
  }

  private selfAt(unit: Unit, { at }: TermOf<'name'>): Thing {
    return { ...SELF, instanceOf: this.program.classAt(unit, at) };
  }

  private record({ unit, id }: Source, { keys, parts, of }: TermOf<'record'>, value: (id: TermId) => Value): Value {
    const key = `${unit.path}#${id}`;
    const search = (name: string): Value | undefined => {
      const maybe: Value[] = [];
      for (let index = keys.length - 1; index >= 0; index--) {
        if (keys[index] === name) return either([...maybe, value(parts[index]!)]);
        for (const spread of keys[index] === '' ? alternatives(value(parts[index]!)) : []) {
          const given = spread.is === 'record' ? spread.field(name) : undefined;
          if (given && !isThing(given)) return either([...maybe, given]);
          // What a caller may put in its place is left open. Any other unknown is taken to lack it.
          if (given || (isThing(spread) && spread.open))
            maybe.push(given ?? { ...(spread as Thing), name, on: spread });
        }
      }
      return maybe.length > 0 ? either(maybe) : undefined;
    };
    // A record may be spread into itself, or many times into another.
    const found = new Map<string, Value | undefined>();
    const field = (name: string): Value | undefined => {
      if (found.has(name)) return found.get(name);
      if (++this.steps > MAX_STEPS || this.depth > MAX_DEPTH) return UNKNOWN;
      this.depth++;
      found.set(name, undefined).set(name, search(name));
      this.depth--;
      return found.get(name);
    };
    return { is: 'record', key, keys, field, type: () => value(of) };
  }

  private member(unit: Unit, term: TermOf<'name'>, on: Value): Value {
    const { name } = term;
    if (on.is === 'text' && /^(?:href|pathname|Path)$/.test(name)) return on;
    if (on.is === 'list' && /^\d+$/.test(name)) return on.items[Number(name)] ?? NOTHING;
    const field = on.is === 'record' ? on.field(name) : undefined;
    if (field) return field;
    const value = this.named(unit, term, on);
    const isMethod = /^(?:method|function)$/.test(this.program.kindOf(value.symbol ?? '') ?? '');
    const isData = !isMethod && value.is !== 'function' && !(isThing(value) && value.call);
    if (on.is === 'nothing' || (on.is === 'record' && isData && !(isThing(value) && value.package))) return NOTHING;
    if (!isThing(on) || !on.open || !isData) return value;
    return isThing(value) && !value.call
      ? { ...value, on, open: on.open }
      : value.is === 'text' && this.program.kindOf(value.symbol ?? '') !== 'field'
        ? value
        : { ...UNKNOWN, name, key: `${on.key}.${name}`, on, open: on.open };
  }

  private named(unit: Unit, { name, at }: TermOf<'name'>, on: Value | undefined): Value {
    const referent = at < 0 ? { symbols: [] } : this.program.referent(unit, at);
    if (referent.symbols.length > 0) return either(referent.symbols.map((symbol) => this.symbol(symbol, name, on)));
    const outer = isThing(on) ? on : undefined;
    // Without its packages, the type of what a container injects is not known, though its class is written there.
    const member = outer?.symbol && this.program.classOf(outer.symbol)?.members.find((one) => one.name === name);
    if (member) return this.symbol(member.symbol, name, on);
    const key = outer?.key ? `${outer.key}.${name}` : `${unit.path}:${name}`;
    // The package that declares a member may be one of types, or that of a container which hands out another's.
    const from = isFrameworkPackage(outer?.package) ? outer!.package : (referent.package ?? outer?.package);
    return { is: 'thing', name, key, on, package: from };
  }

  symbol(symbol: string, name = '', on?: Value): Value {
    const own: Thing = { is: 'thing', name, key: symbol, symbol };
    const kind = this.program.kindOf(symbol);
    if (kind === 'class' || kind === 'struct') return own;
    const outer = isThing(on) ? on.frame : undefined;
    const type = isThing(on) ? on.instanceOf : undefined;
    const hasSelf = on?.is === 'record' || outer !== undefined || type !== undefined;
    const frame = hasSelf ? { parent: outer, self: on, isClosed: true, known: new Map() } : this.closed;
    const values = this.program.definitions(symbol, type).flatMap((source): readonly Value[] => {
      const term = termOf(source);
      if (term.op === 'function') return [{ is: 'function', ...source, term, frame, symbol }];
      const given = alternatives(this.once<Value>(term, NOTHING, () => this.value(source, frame)));
      return given.flatMap((one) => (one.is === 'nothing' ? [] : one.symbol && !one.call ? one : { ...one, symbol }));
    });
    const known = values.filter((one) => !isThing(one) || one.key !== '' || one.open);
    return known.length > 0 ? either(known) : own;
  }

  private bound(frame: Frame, owner: Term): Frame | undefined {
    let at: Frame | undefined = frame;
    while (at && at.owner !== owner) at = at.parent;
    return at;
  }

  private parameter({ unit }: Source, term: TermOf<'parameter'>, frame: Frame): Value {
    const { name, index, fallback } = term;
    const open = { unit, id: term.of };
    const given = (by: Frame) => {
      const value = by.argument!(index, name);
      if (!value || value === NOTHING) return fallback ? this.value({ unit, id: fallback }, frame) : NOTHING;
      return fallback
        ? either(alternatives(value).map((one) => (isThing(one) && !one.isOptional ? { ...one, isSet: true } : one)))
        : value;
    };
    const bound = this.bound(frame, termOf(open));
    if (bound) return given(bound);
    const own: Thing = { is: 'thing', name, key: keyOfParameter(open, index), open, isOptional: fallback !== 0 };
    if (!frame.isClosed) return own;
    const values = this.once(term, [], () => this.framesFor(open, this.closed).map(given));
    const vague = { ...own, open: undefined };
    const passed = values.filter((value) => value !== NOTHING).map((value) => (value === UNKNOWN ? vague : value));
    return passed.length > 0 ? either(passed) : vague;
  }

  /** A frame for each caller of a function, or for each item of a loop. */
  framesFor(open: Source, parent: Frame): Frame[] {
    const owner = termOf(open);
    const { isClosed } = parent;
    if (owner.op === 'item') {
      const list = this.value({ unit: open.unit, id: owner.of }, parent);
      const items = alternatives(list).flatMap((one) => (one.is === 'list' ? one.items : []));
      return items.map((item) => ({ parent, owner, argument: () => item, isClosed, known: new Map() }));
    }
    return this.program.callers(open).map((caller) => {
      const call = this.call(caller, parent);
      return { parent, owner, argument: (index, name) => call.arg(index, name), isClosed, known: new Map() };
    });
  }

  /** The frame in which a function's code runs for a call. */
  enter({ term, frame }: Closure, call: Call): Frame {
    const argument = (index: number, name: string) => call.arg(index, name);
    return { parent: frame, owner: term, argument, isClosed: true, known: new Map() };
  }

  /** The sketched calls that are written in a function. */
  callsIn({ unit, term: { at, end } }: Closure): Source[] {
    const { calls, terms } = unit.sketch;
    const startOf = (id: TermId) => (terms[id] as TermOf<'call'>).spans[0]!;
    let [low, high] = [0, calls.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (startOf(calls[middle]!) < at) low = middle + 1;
      else high = middle;
    }
    const found: Source[] = [];
    for (; low < calls.length && startOf(calls[low]!) < end; low++) found.push({ unit, id: calls[low]! });
    return found;
  }

  private result(call: Call): Value {
    const { callee, name } = call;
    const isOurs = callee.is === 'function' || (isThing(callee) && callee.symbol !== undefined);
    if (!isOurs) {
      const loaded = is('importers', name) && plain(call.arg(0)) !== undefined ? this.loaded(call) : undefined;
      const value = loaded ?? (is('transparent', name) ? call.arg(0) : operate(call));
      if (value?.is === 'function' && is('computing', name)) return this.resultOf(value, call);
      if (value) return value;
    }
    return either(alternatives(callee).map((one) => this.resultOf(one, call)));
  }

  private loaded(call: Call): Value | undefined {
    const { start } = call.span(0);
    const modules = [start, start + 1].flatMap((at) => this.program.referent(call.source.unit, at).symbols);
    return modules.length > 0 ? this.symbol(modules[0]!) : undefined;
  }

  resultOf(callee: Value, call: Call): Value {
    const made: Thing = { is: 'thing', name: call.name, key: call.key, call };
    if (callee.is === 'function') {
      const { unit, term } = callee;
      const result = this.once(term, UNKNOWN, () => this.value({ unit, id: term.result }, this.enter(callee, call)));
      // A factory that does nothing but make it gives another one each time.
      const isFresh =
        isThing(result) &&
        result.call?.source.id === term.result &&
        this.callsIn(callee).every(({ id }) => id === term.result);
      if (isFresh) return { ...result, key: call.key };
      return result === UNKNOWN ? made : result.is === 'function' ? { ...result, call } : result;
    }
    if (!isThing(callee)) return made;
    const [constructor] = callee.symbol && !callee.call ? this.program.definitions(callee.symbol) : [];
    const value = constructor && this.value(constructor, this.closed);
    const frame = value?.is === 'function' ? this.enter(value, call) : undefined;
    return {
      ...made,
      on: callee.call ? callee : callee.on,
      package: callee.package,
      frame,
      instanceOf: frame && callee.symbol,
    };
  }
}
