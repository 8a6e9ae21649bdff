// A file's facts at a path. It never changes, so every graph that has the file shares it.
import { append, groupBy } from '../model/collections.ts';
import type { DeclFacts } from '../model/declaration.ts';
import type { Facts } from '../model/facts.ts';
import { hashText, mix } from '../model/hash.ts';
import { symbolId } from '../model/ids.ts';
import { isBuiltinPath } from '../model/paths.ts';

export interface Decl extends Readonly<DeclFacts> {
  readonly file: SourceFile;
  readonly parent: Decl | undefined;
  /** Names the declaration within its file by its chain of containers, so it survives edits elsewhere in the file. */
  readonly address: number;
}

/** What the graph needs to know about a file's language. */
export interface FileTraits {
  /** Edges never join files of two languages. */
  language: string;
  isTest: boolean;
}

const NONE: readonly Decl[] = [];

export class SourceFile {
  readonly path: string;
  readonly pathHash: number;
  readonly facts: Facts;
  readonly language: string;
  readonly isTest: boolean;
  /** A model of a standard library. It takes part in resolution and is hidden from every answer. */
  readonly isBuiltin: boolean;
  private cachedDecls?: Decl[];
  private byParent?: Map<Decl | undefined, Decl[]>;
  private byName?: Map<Decl, Map<string, Decl[]>>;
  private byKey?: Map<string, Decl[]>;
  private byPublished?: Map<string, Decl[]>;

  constructor(path: string, facts: Facts, traits: FileTraits) {
    this.path = path;
    this.pathHash = hashText(path);
    this.facts = facts;
    this.language = traits.language;
    this.isTest = traits.isTest;
    this.isBuiltin = isBuiltinPath(path);
  }

  get decls(): readonly Decl[] {
    return (this.cachedDecls ??= this.readDecls());
  }

  get module(): Decl {
    return this.decls[0]!;
  }

  private readDecls(): Decl[] {
    const decls = this.facts.readDecls() as { -readonly [K in keyof Decl]: Decl[K] }[];
    const namesakes = new Map<number, number>();
    for (const decl of decls) {
      decl.file = this;
      decl.parent = decls[decl.parentIndex];
      const place = mix(mix(decl.parent?.address ?? 0, hashText(decl.name)), hashText(decl.kind + decl.qualifier));
      const ordinal = namesakes.get(place) ?? 0;
      namesakes.set(place, ordinal + 1);
      decl.address = mix(place, ordinal);
    }
    return decls;
  }

  // Resolution must not call the look-ups below: it goes through its `View`, which records them.

  /** The declarations written directly in another, in the order they were declared. */
  childrenOf(parent: Decl): readonly Decl[] {
    return (this.byParent ??= groupBy(this.decls, (decl) => decl.parent)).get(parent) ?? NONE;
  }

  childrenNamed(parent: Decl, name: string): readonly Decl[] {
    const children = this.childrenOf(parent);
    if (children.length === 0) return NONE;
    let named = (this.byName ??= new Map<Decl, Map<string, Decl[]>>()).get(parent);
    if (!named) this.byName.set(parent, (named = groupBy(children, (child) => child.name)));
    return named.get(name) ?? NONE;
  }

  publishedAs(key: string): readonly Decl[] {
    if (!this.byPublished) {
      this.byPublished = new Map();
      for (const decl of this.decls) for (const each of decl.published) append(this.byPublished, each, decl);
    }
    return this.byPublished.get(key) ?? NONE;
  }

  /** This file's declarations of the symbol with a key. */
  withKey(key: string): readonly Decl[] {
    if (key === '') return NONE;
    return (this.byKey ??= groupBy(this.decls, (decl) => decl.key)).get(key) ?? NONE;
  }
}

/** The id that a declaration has in its own file. The graph may merge it into another; see `Graph.idOf`. */
export const ownId = (decl: Decl): string => symbolId(decl.file.path, decl.key);

/** The nearest symbol that a declaration is written in; undefined for a module. */
export function enclosingSymbol(decl: Decl): Decl | undefined {
  let outer = decl.parent;
  while (outer && outer.key === '') outer = outer.parent;
  return outer;
}
