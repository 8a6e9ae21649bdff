// The checking of one file: what a language's `checks` are handed, and what they report to.
import { expand } from '../evaluator/generics.ts';
import type { Ruling, Holds, Range } from '../../graph/rulings.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import type { Demand } from '../../model/demand.ts';
import type { ExprId } from '../../model/expr.ts';
import type { Site } from '../../model/facts.ts';
import type { Evaluator } from '../evaluator/evaluator.ts';
import { innerTypes, isDeclared, type Type } from '../evaluator/types.ts';

/** A "no" accuses, so it is said only of types that are known for sure. So is a "yes", which clears. */
export interface Checks {
  /** The type of a value, with what `ev.type` leaves out of it, such as that it is a constant. */
  typeOf(ev: Evaluator, file: SourceFile, value: ExprId): Type;
  fits(ev: Evaluator, from: Type, to: Type, file: SourceFile): Holds;
  /** How a type is written, given its inner types; undefined for the usual way. */
  spell(type: Type, inner: readonly string[]): string | undefined;
  /** The 0-based numbers of the lines that the compiler may not look at, or is told to keep quiet about. */
  exempt(lines: readonly string[]): ReadonlySet<number>;
  demand(x: Inspection, demand: Demand): void;
  site(x: Inspection, site: Site): void;
  declaration(x: Inspection, decl: Decl): void;
}

const MAX_SPELLED_DEPTH = 4;

export const all = (verdicts: readonly Holds[]): Holds =>
  verdicts.includes('no') ? 'no' : verdicts.includes('maybe') ? 'maybe' : 'yes';

export const any = (verdicts: readonly Holds[]): Holds =>
  verdicts.includes('yes') ? 'yes' : verdicts.includes('maybe') ? 'maybe' : 'no';

/** For what rules a thing out when it fails, and proves nothing when it holds. */
export const unless = (isWrong: unknown): Holds => (isWrong ? 'no' : 'maybe');

export const nameRange = ({ nameStart, nameEnd }: Decl): Range => ({ start: nameStart, end: nameEnd });

export const qualified = ({ parent, qualifier, name }: Decl): string =>
  [qualifier || (parent?.kind === 'namespace' ? '' : parent?.qualifier || parent?.name), name]
    .filter(Boolean)
    .join('.');

/** The declarations that a type names. */
export const declsIn = (type: Type, depth = 0): Decl[] => [
  ...(isDeclared(type) ? [type.decl] : []),
  ...(depth < MAX_SPELLED_DEPTH ? innerTypes(type).flatMap((each) => declsIn(each, depth + 1)) : []),
];

export class Inspection {
  readonly rulings: Ruling[] = [];
  readonly ev: Evaluator;
  readonly file: SourceFile;
  readonly checks: Checks;

  constructor(ev: Evaluator, file: SourceFile, checks: Checks) {
    this.ev = ev;
    this.file = file;
    this.checks = checks;
  }

  typeOf(value: ExprId): Type {
    return this.checks.typeOf(this.ev, this.file, value);
  }

  fits(from: Type, to: Type): Holds {
    return this.checks.fits(this.ev, from, to, this.file);
  }

  /** The parts of a `tuple` expression. */
  parts(id: ExprId): readonly ExprId[] {
    const expr = this.file.facts.expr(id);
    return expr.op === 'tuple' ? expr.parts : [];
  }

  /** What is not known is `?`. */
  spell(type: Type, depth = 0): string {
    if (depth > MAX_SPELLED_DEPTH) return '…';
    if (type.kind === 'applied') type = expand(this.ev, type);
    const inner = innerTypes(type).map((each) => this.spell(each, depth + 1));
    const own = this.checks.spell(type, inner);
    if (own !== undefined) return own;
    if (type.kind === 'unknown' || type.kind === 'deferred') return '?';
    if (type.kind === 'function' || type.kind === 'overloads') return 'a function';
    if (type.kind === 'tuple') return `(${inner.join(', ')})`;
    if (type.kind === 'union' || type.kind === 'intersection') return inner.join(type.kind === 'union' ? ' | ' : ' & ');
    const name = isDeclared(type) || type.kind === 'parameter' ? type.decl.name : (type as { name: string }).name;
    return (name || '?') + (inner.length > 0 ? `<${inner.join(', ')}>` : '');
  }

  note({ start, end }: Range, ruling: Omit<Ruling, 'start' | 'end'>): void {
    this.rulings.push({ ...ruling, start, end });
  }

  /** Notes how two types stand to each other. */
  compare(at: Range, rule: string, holds: Holds, from: Type, to: Type | string): void {
    const [found, expected] = [this.spell(from), typeof to === 'string' ? to : this.spell(to)];
    const about = [...declsIn(from), ...(typeof to === 'string' ? [] : declsIn(to))];
    this.note(at, {
      rule,
      holds,
      cause: 'type',
      message: `expected ${expected}, found ${found}`,
      expected,
      found,
      about,
    });
  }

  /** Requires a value to fit a type. */
  expect(at: Range, rule: string, value: ExprId, wanted: Type): void {
    const type = this.typeOf(value);
    this.compare(at, rule, this.fits(type, wanted), type, wanted);
  }

  /** Notes whether a binary operator takes its operands. */
  operands({ start, end, rule }: Demand, holds: Holds, left: Type, right: Type): void {
    const [expected, found] = [this.spell(left), this.spell(right)];
    const message = `${rule} does not take ${expected} and ${found}`;
    const about = [...declsIn(left), ...declsIn(right)];
    this.note({ start, end }, { rule, holds, cause: 'type', message, expected, found, about });
  }

  count(at: Range, what: string, expected: number, found: number, about?: readonly Decl[]): void {
    this.note(at, {
      rule: `number of ${what}`,
      holds: expected === found ? 'yes' : 'no',
      cause: what === 'fields' && found < expected ? 'missing' : 'type',
      message: `expected ${expected} ${expected === 1 ? what.slice(0, -1) : what}, found ${found}`,
      expected: String(expected),
      found: String(found),
      about,
    });
  }

  /** Requires each of some members to be among the names that a literal or a match gives. */
  cover(at: Range, what: string, members: readonly Decl[], names: readonly string[]): void {
    for (const member of members.filter(({ name }) => !names.includes(name))) {
      const message = `this ${what} lacks ${qualified(member)}`;
      this.note(at, { rule: `lacks ${member.name}`, holds: 'no', cause: 'missing', message, about: [member] });
    }
  }

  hidden(site: Site, target: Decl, holds: Holds, level: string): void {
    const message = `${qualified(target)} is ${level}`;
    this.note(site, { rule: 'visibility', holds, cause: 'visibility', message, about: [target] });
  }
}
