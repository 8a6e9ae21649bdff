// Works out which look-ups an edit could answer differently.
//
// A file's surface is its declarations and the expressions that they reach, with no positions. A
// body counts only as far as a declared type is inferred from it. Old and new are compared in step,
// and a difference spreads back to every declaration that reaches it.
import type { Entry } from '../../graph/entry.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { append, sameItems } from '../../model/collections.ts';
import { EXPR_FIELDS, type ExprId, type FieldKind } from '../../model/expr.ts';
import { baseOf, dirOf } from '../../model/paths.ts';
import { Key } from './keys.ts';

/** An old and a new declaration or expression that stand in the same place. */
interface Pair {
  readers: Pair[];
  differs: boolean;
}

const PLAIN_FIELDS = ['name', 'kind', 'flags', 'space', 'key', 'qualifier'] as const;

const FIELDS_OF = new Map(
  Object.entries(EXPR_FIELDS).map(([op, fields]) => [
    op,
    Object.entries<FieldKind>(fields).map(([field, kind]) => ({ field, kind })),
  ]),
);

/** What counts as differing even where both sides are written alike. */
export interface Altered {
  names: ReadonlySet<string>;
  addresses: ReadonlySet<number>;
}

class Comparison {
  private readonly declPairs = new Map<number, Pair>();
  private readonly exprPairs = new Map<number, Pair>();
  private readonly unvisited: [Pair, ExprId, ExprId][] = [];

  constructor(
    private readonly before: SourceFile,
    private readonly after: SourceFile,
    private readonly altered?: Altered,
  ) {}

  run(): Set<number> {
    const newer = new Map(this.after.decls.map((decl) => [decl.address, decl]));
    for (const { address } of this.before.decls) this.declPairs.set(address, { readers: [], differs: false });
    for (const decl of this.before.decls) {
      const pair = this.declPairs.get(decl.address)!;
      const other = newer.get(decl.address);
      if (!other || !this.matchDecls(pair, decl, other) || this.altered?.addresses.has(decl.address))
        pair.differs = true;
    }
    for (let next = this.unvisited.pop(); next; next = this.unvisited.pop()) {
      if (!this.matchExprs(...next)) next[0].differs = true;
    }

    const spreading = [...this.declPairs.values(), ...this.exprPairs.values()].filter((pair) => pair.differs);
    for (let pair = spreading.pop(); pair; pair = spreading.pop()) {
      for (const reader of pair.readers) {
        if (!reader.differs) spreading.push(reader);
        reader.differs = true;
      }
    }
    return new Set([...this.declPairs].filter(([, pair]) => pair.differs).map(([address]) => address));
  }

  private linkDecls(reader: Pair, a: number, b: number): boolean {
    const { address } = this.before.decls[a]!;
    this.declPairs.get(address)!.readers.push(reader);
    return address === this.after.decls[b]!.address;
  }

  /** Always true: whether the two differ is found later, and spreads to the reader. */
  private linkExpr(reader: Pair, a: ExprId, b: ExprId): boolean {
    const key = a * this.after.facts.exprCount + b;
    if (key === 0) return true;
    let pair = this.exprPairs.get(key);
    if (!pair) {
      this.exprPairs.set(key, (pair = { readers: [], differs: false }));
      this.unvisited.push([pair, a, b]);
    }
    pair.readers.push(reader);
    return true;
  }

  private linkExprs(reader: Pair, a: readonly ExprId[], b: readonly ExprId[]): boolean {
    return a.length === b.length && a.every((id, index) => this.linkExpr(reader, id, b[index]!));
  }

  private matchDecls(pair: Pair, a: Decl, b: Decl): boolean {
    return (
      PLAIN_FIELDS.every((field) => a[field] === b[field]) &&
      sameItems(a.texts, b.texts) &&
      sameItems(a.published, b.published) &&
      (!a.parent || this.linkDecls(pair, a.parentIndex, b.parentIndex)) &&
      a.typeParams.length === b.typeParams.length &&
      a.typeParams.every((id, index) => this.linkDecls(pair, id, b.typeParams[index]!)) &&
      this.linkExprs(pair, [a.type, a.extra, ...a.params], [b.type, b.extra, ...b.params]) &&
      this.linkExprs(pair, a.bases, b.bases)
    );
  }

  private matchExprs(pair: Pair, oldId: ExprId, newId: ExprId): boolean {
    const a = this.before.facts.expr(oldId);
    const b = this.after.facts.expr(newId);
    if (a.op !== b.op) return false;
    if ((a.op === 'name' || a.op === 'member') && this.altered?.names.has(a.name)) return false;
    for (const { field, kind } of FIELDS_OF.get(a.op)!) {
      const x = (a as Record<string, unknown>)[field];
      const y = (b as Record<string, unknown>)[field];
      let isSame = x === y;
      if (kind === 'decl') isSame = this.linkDecls(pair, x as number, y as number);
      else if (kind === 'expr') isSame = this.linkExpr(pair, x as number, y as number);
      else if (kind === 'exprs') isSame = this.linkExprs(pair, x as number[], y as number[]);
      if (!isSame) return false;
    }
    return true;
  }
}

/** The addresses of the declarations of `before` that differ in `after`, or are not there. */
export const differingAddresses = (before: SourceFile, after: SourceFile, altered?: Altered): Set<number> =>
  new Comparison(before, after, altered).run();

/** For each look-up that a file answers, the addresses of the answer in order. */
function answersOf(file: SourceFile | undefined): Map<number, number[]> {
  const answers = new Map<number, number[]>();
  for (const decl of file?.decls ?? []) {
    const { parent, address } = decl;
    if (parent) {
      append(answers, Key.child(parent, decl.name), address);
      append(answers, Key.children(parent), address);
    } else append(answers, Key.file(decl.file.path), address);
    for (const key of decl.published) {
      append(answers, Key.published(decl.file.family, key), address);
      append(answers, Key.publishedIn(dirOf(decl.file.path), key), address);
    }
  }
  return answers;
}

/** Adds the keys of the look-ups that replacing `before` with `after` could change. */
export function addChangedKeys(
  path: string,
  before: Entry | undefined,
  after: Entry | undefined,
  keys: Set<number>,
): void {
  if (before?.input.kind === 'config' || after?.input.kind === 'config') keys.add(Key.text(path));
  if ((before?.input.kind === 'config') !== (after?.input.kind === 'config')) keys.add(Key.configs(dirOf(path)));
  if (before?.facts !== after?.facts) keys.add(Key.anyText(path));
  if (before?.input.kind !== after?.input.kind || before?.isCode !== after?.isCode) keys.add(Key.file(path));
  if (!before?.isCode !== !after?.isCode) keys.add(Key.directory(dirOf(path))).add(Key.baseName(baseOf(path)));
  if (before?.source?.family !== after?.source?.family) keys.add(Key.baseName(baseOf(path)));

  const differing = before?.source && after?.source ? differingAddresses(before.source, after.source) : new Set();
  const answers = answersOf(after?.source);
  for (const [key, addresses] of answersOf(before?.source)) {
    if (!sameItems(addresses, answers.get(key) ?? []) || addresses.some((each) => differing.has(each))) keys.add(key);
    answers.delete(key);
  }
  for (const key of answers.keys()) keys.add(key);
}
