// What a worker says about one declaration, and how that is stored.
import { NONE } from './collections.ts';
import type { DeclId, ExprId } from './expr.ts';
import { DECL_KINDS, DeclFlag, type DeclKind } from './kinds.ts';
import type { StringTable } from './packing.ts';

/** A decorator, annotation or attribute, or the registration that makes a function a handler. */
export interface Annotation {
  /** As spelled, qualifiers included: `Get`, `app.route`. */
  name: string;
  /** Its first string argument, such as a route's path; '' if there is none. */
  argument: string;
  /** Its arguments that have a name, each with its value as written. */
  options?: readonly (readonly [name: string, value: string])[];
}

/** The value of the first option that has one of the names; '' if there is none. */
export const optionOf = ({ annotations }: Pick<DeclFacts, 'annotations'>, ...names: string[]): string =>
  annotations.flatMap(({ options }) => options ?? []).find(([name]) => names.includes(name))?.[1] ?? '';

export interface DeclFacts {
  index: DeclId;
  /** '' for the module and for anonymous declarations. */
  name: string;
  kind: DeclKind;
  /** The declaration that this one is written in; -1 for the module. */
  parentIndex: DeclId;
  /** `DeclFlag` bits. */
  flags: number;
  /** `Space` bits. */
  space: number;
  /** The symbol's id less its path; '' if it is no symbol. Declarations of one symbol share a key. */
  key: string;
  /** The container that it belongs to but is not written in: a Go receiver, the `A.B` of C++ `A::B::f`. */
  qualifier: string;
  /** Read and written through a `Field`, like `extra`. */
  texts: readonly string[];
  /** A variable's type, a function's result, an alias's target, a type parameter's constraint. */
  type: ExprId;
  extra: ExprId;
  typeParams: readonly DeclId[];
  /** `parameter` expressions. */
  params: readonly ExprId[];
  /** The types that it inherits members from: superclasses, interfaces, embedded types, spreads. */
  bases: readonly ExprId[];
  /** Keys under which other files can find it without naming its file. */
  published: readonly string[];

  // Resolution of other files never reads what follows, so a change here re-resolves this file alone.
  annotations: readonly Annotation[];
  start: number;
  end: number;
  nameStart: number;
  nameEnd: number;
  /** Hashes of its own tokens outside and inside the body. Comments, layout, its name and nested symbols do not count. */
  signatureHash: number;
  bodyHash: number;
  /** How many test assertions it holds. */
  assertions: number;
  /** The sum of how much each of those pins down. */
  strictness: number;
}

/** Whether it is a symbol that the code within it belongs to. A key is a symbol that has only a name. */
export const isOwner = ({ key, flags }: Readonly<DeclFacts>): boolean => key !== '' && !(flags & DeclFlag.Key);

/** What only some declarations have. They share `texts` and `extra`, and each language names its own in its terms. */
export interface Field<T> {
  of(decl: Readonly<DeclFacts>): T;
  set(decl: DeclFacts, value: T): void;
}

export const EXPRESSION: Field<ExprId> = { of: ({ extra }) => extra, set: (decl, id) => (decl.extra = id) };
export const TEXTS: Field<readonly string[]> = { of: ({ texts }) => texts, set: (decl, texts) => (decl.texts = texts) };

/** One of a declaration's texts; '' if it was not set. They are set in order. */
export const textAt = (index: number): Field<string> => ({
  of: ({ texts }) => texts[index] ?? '',
  set: (decl, text) => (decl.texts = decl.texts.toSpliced(index, 1, text)),
});

/** The fields that mean the same in every language. */
export const DeclField = {
  /** Of a type parameter. */
  default: EXPRESSION,
  /** Of a member or a block that is written outside its type: that type. */
  owner: EXPRESSION,
  /** Of a literal's shape, if its members depend on it: the type that is expected. */
  expected: EXPRESSION,
};

const KIND_CODES = new Map(DECL_KINDS.map((kind, code) => [kind, code]));

export function encodeDecl(decl: DeclFacts, strings: StringTable, out: number[]): void {
  out.push(strings.add(decl.name), KIND_CODES.get(decl.kind)!, decl.parentIndex, decl.flags, decl.space);
  out.push(strings.add(decl.key), strings.add(decl.qualifier), decl.type, decl.extra);
  for (const list of [decl.typeParams, decl.params, decl.bases]) {
    out.push(list.length);
    for (const each of list) out.push(each);
  }
  for (const list of [decl.texts, decl.published]) {
    out.push(list.length);
    for (const each of list) out.push(strings.add(each));
  }
  out.push(decl.annotations.length);
  for (const { name, argument, options = NONE } of decl.annotations) {
    out.push(strings.add(name), strings.add(argument), options.length);
    for (const [key, value] of options) out.push(strings.add(key), strings.add(value));
  }
  out.push(decl.start, decl.end, decl.nameStart, decl.nameEnd, decl.signatureHash, decl.bodyHash);
  out.push(decl.assertions, decl.strictness);
}

/** A declaration of a file, with room for what `SourceFile` works out. Adding those later would double its cost. */
export interface StoredDecl<File> extends DeclFacts {
  file: File;
  parent: StoredDecl<File> | undefined;
  address: number;
  id: string | undefined;
  generics: readonly StoredDecl<File>[];
}

export function decodeDecls<File>(data: Int32Array, strings: readonly string[], file: File): StoredDecl<File>[] {
  let offset = 0;
  const int = () => data[offset++]!;
  const text = () => strings[int()]!;
  const option = () => [text(), text()] as const;
  const annotation = () => ({ name: text(), argument: text(), options: list(option) });
  const list = <T>(read: () => T): readonly T[] => {
    const length = int();
    if (length < 2) return length === 0 ? NONE : [read()];
    const items: T[] = [];
    while (items.length < length) items.push(read());
    // A copy has no spare room, and these stay in memory.
    return items.slice();
  };

  const decls: StoredDecl<File>[] = [];
  while (offset < data.length) {
    decls.push({
      index: decls.length,
      file,
      parent: undefined,
      address: 0,
      id: undefined,
      generics: NONE,
      name: text(),
      kind: DECL_KINDS[int()]!,
      parentIndex: int(),
      flags: int(),
      space: int(),
      key: text(),
      qualifier: text(),
      type: int(),
      extra: int(),
      typeParams: list(int),
      params: list(int),
      bases: list(int),
      texts: list(text),
      published: list(text),
      annotations: list(annotation),
      start: int(),
      end: int(),
      nameStart: int(),
      nameEnd: int(),
      signatureHash: int(),
      bodyHash: int(),
      assertions: int(),
      strictness: int(),
    });
  }
  return decls;
}
