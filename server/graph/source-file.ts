// A file's facts at a path. It never changes, so every graph that has the file shares it.
import { append, groupBy, NONE } from '../model/collections.ts';
import { isOwner, type DeclFacts } from '../model/declaration.ts';
import type { ExprId, ExprOf } from '../model/expr.ts';
import type { Facts } from '../model/facts.ts';
import { hashText, mix } from '../model/hash.ts';
import { symbolId } from '../model/ids.ts';
import { DECL_KINDS, DeclFlag, type EdgeKind, type Outcome } from '../model/kinds.ts';
import { originOf, type Origin } from '../model/paths.ts';
import { spansAround } from '../model/spans.ts';
import type { Form } from '../model/spelling.ts';
import { schemaNameOf } from './generated.ts';

export interface Decl extends Readonly<DeclFacts> {
  readonly file: SourceFile;
  readonly parent: Decl | undefined;
  /** Names the declaration within its file by its chain of containers, so it survives edits elsewhere in the file. */
  readonly address: number;
  /** Kept by `ownId`. */
  id: string | undefined;
  /** The type parameters in scope, outermost first and ending with its own. */
  readonly generics: readonly Decl[];
}

export interface Parameter {
  readonly name: string;
  readonly flags: number;
  readonly index: number;
  readonly type: ExprId;
}

/** A site whose name is not where it was looked for. */
export interface Absence {
  file: SourceFile;
  name: string;
  kind: EdgeKind;
  outcome: Outcome;
  /** The symbol that it is in. */
  owner: Decl;
  /** For an imported name, the repository's file that was asked for it. */
  source?: SourceFile;
}

/** Who could mean a declaration, where no edge says so. Each language answers for itself; what it leaves out is open. */
export interface Exposure {
  /** The only place whose code can name a declaration. A `unit` is a file with all that it includes. */
  confinedTo?(decl: Decl): 'file' | 'unit' | 'directory' | undefined;
  /** Whether a string or a template can name a declaration. Default true. */
  isReflected?(decl: Decl): boolean;
  /** Whether code can look it up by a name only in its module, as there is no table of globals or of classes that has it. */
  isNamedOnlyByModule?(decl: Decl): boolean;
  /** Whether every edge to it stands at a site that spells its name, or one that an import gives it. */
  isAlwaysNamed?(decl: Decl): boolean;
  /** Whether a type exists for the compiler alone. */
  isErased?(type: Decl): boolean;
  /** Whether a linker ties uses to it by name alone, so that those of a namesake may end up here. */
  isLinkedByName?(decl: Decl): boolean;
  /** Whether syntax or a library calls a method of a value with no name at the site. Default: those that are `Implicit`. */
  isCalledUnnamed?(decl: Decl): boolean;
  /** Whether it is what one gets who loads its file by path. */
  isDefaultExport?(decl: Decl): boolean;
  /** Whether other files see what a file declares without depending on it. */
  isAmbient?(file: SourceFile): boolean;
  /** What templates and other languages call it besides its name, as `total` for `getTotal`. */
  propertyName?(decl: Decl): string | undefined;
  /** What code of the same language may call it besides its name, as `active` for `scopeActive`. */
  otherNames?(decl: Decl): readonly string[];
  /** What generated code may call a schema's declaration, in any language. */
  generatedNames?(decl: Decl): readonly string[];
  /** Whether nothing checks the types of a file before it runs. */
  isDynamic?(file: SourceFile): boolean;
  /** Whether it is called like a member of a type that it is no part of, and only where that has no such member. */
  isExtension?(decl: Decl): boolean;
  /** Whether a match over a type has to name all its subtypes. */
  isSealed?(type: Decl): boolean;
  /** Whether whoever makes a value of a type may have to give each of its fields. */
  isMadeOfFields?(type: Decl): boolean;
  /** Whether a name that was not found cannot come from a library, a macro or a generator either. */
  isSureOfAbsence?(site: Absence): boolean;
  /** Another family of languages whose symbols its code can name. No edge leads to those. */
  readonly callsInto?: string;
  /** Whether a module lists what other files may import, and may pass on what others export. */
  readonly exportsByName?: boolean;
  /** What its sites spell, where that is not simply its name: `total` for the setter `total=`. */
  writtenName?(decl: Decl): string;
  /** Whether a site that spells one of its names, and is not bound, could mean it. Default true. */
  canBeMeantAt?(decl: Decl, file: SourceFile, site: number): boolean;
  /** All that `canBeMeantAt` asks of a declaration. It gives one answer for those that are equal in this. */
  meantAs?(decl: Decl): string;
  /** The same as `canBeMeantAt` for a word that is no site. `file` is undefined if it is not in source. */
  canBeSpelled?(decl: Decl, file: SourceFile | undefined, form: Form, word: string): boolean;
  /** Whether a member may stand in front of one that a package's base type has too. */
  mayHide?(member: Decl, library: string): boolean;
  /** Whether the expressions of its templates are code of the language, which can name any type or constant. */
  readonly hasCodeTemplates?: boolean;
  /** Whether a type implements an interface by having its methods, with no clause that says so. */
  readonly hasImplicitInterfaces?: boolean;
  /** Whether a call of a base's member goes to whichever class comes next among the bases of a subclass. */
  readonly hasCooperativeBases?: boolean;
  /** Whether what a module or a namespace holds is written after `::`, and never after a dot. */
  readonly hasPathMark?: boolean;
  /** Whether the initializers of all files in a directory run before any test in it. */
  readonly isLoadedByDirectory?: boolean;
  /** The name, less its extension, of the file that stands for its directory. */
  readonly directoryFile?: string;
  /** Whether a value fits a type by having its members, so that types must agree without naming each other. */
  readonly isStructural?: boolean;
  /** An import may load another file on another platform. */
  readonly hasVariants?: boolean;
}

/** What the graph needs to know about a file's language. */
export interface FileTraits {
  language: string;
  /** Edges never join files of two families of languages. */
  family: string;
  isTest: boolean;
  /** Only some of its expressions are read, and it is no module that code can import. */
  isTemplate?: boolean;
  exposure: Exposure;
}

/** Children that are searched one by one, since a table of them would cost more than it saves. */
const MAX_SCANNED = 6;
/** The same for all declarations of a file, in what only questions ask. */
const MAX_UNINDEXED = 256;
const KIND_HASHES = new Map(DECL_KINDS.map((kind) => [kind, hashText(kind)]));

export class SourceFile {
  readonly pathHash: number;
  readonly language: string;
  readonly family: string;
  readonly isTest: boolean;
  readonly isTemplate: boolean;
  readonly exposure: Exposure;
  readonly origin: Origin;
  private cachedDecls?: Decl[];
  private schemaName?: string;
  /** These two are indexed by the parent. */
  private byParent?: (Decl[] | undefined)[];
  private byName?: (Map<string, Decl[]> | undefined)[];
  private parameters?: (readonly Parameter[] | undefined)[];
  private bySpelling?: Map<string, Decl[]>;
  private byOffset?: (offset: number) => Decl[];
  private byKey?: Map<string, Decl[]>;
  private byPublished?: Map<string, Decl[]>;

  constructor(
    readonly path: string,
    readonly facts: Facts,
    traits: FileTraits,
  ) {
    this.pathHash = hashText(path);
    this.language = traits.language;
    this.family = traits.family;
    this.isTest = traits.isTest;
    this.isTemplate = traits.isTemplate ?? false;
    this.exposure = traits.exposure;
    this.origin = originOf(path);
  }

  /** Any other file takes part in resolution, but has no symbols and is hidden from every answer. */
  get isOurs(): boolean {
    return this.origin === 'repository';
  }

  /** Whether what it declares changes with the repository. */
  get isOursOrDerived(): boolean {
    return this.isOurs || this.origin === 'derived';
  }

  /** The path of the schema that a file was generated from, as the compiler knew it; else ''. */
  get generatedFrom(): string {
    return (this.schemaName ??=
      this.isOurs || this.origin === 'dependency' ? schemaNameOf(this.path, this.module) : '');
  }

  /** What a model does not say may be so all the same. */
  get isModel(): boolean {
    return this.origin === 'model';
  }

  get decls(): readonly Decl[] {
    return (this.cachedDecls ??= this.readDecls());
  }

  get module(): Decl {
    return this.decls[0]!;
  }

  private readDecls(): Decl[] {
    const decls = this.facts.readDecls<SourceFile>(this);
    const namesakes = new Map<number, number>();
    for (const decl of decls) {
      if (decl.parentIndex >= 0) decl.parent = decls[decl.parentIndex];
      const outer = decl.parent?.generics ?? decl.generics;
      decl.generics = decl.typeParams.length === 0 ? outer : outer.concat(decl.typeParams.map((id) => decls[id]!));
      const place = mix(
        mix(decl.parent?.address ?? 0, hashText(decl.name)),
        mix(KIND_HASHES.get(decl.kind)!, hashText(decl.qualifier)),
      );
      const ordinal = namesakes.get(place) ?? 0;
      namesakes.set(place, ordinal + 1);
      decl.address = mix(place, ordinal);
    }
    return decls;
  }

  parametersOf({ index, params }: Decl): readonly Parameter[] {
    if (params.length === 0) return NONE;
    return ((this.parameters ??= Array(this.decls.length))[index] ??= params.map((id, position) => {
      const { name, flags, type } = this.facts.expr(id) as ExprOf<'parameter'>;
      return { name, flags, index: position, type };
    }));
  }

  // Resolution must not call the look-ups below: it goes through its `View`, which records them.

  /** The declarations written directly in another, in the order they were declared. */
  childrenOf(parent: Decl): readonly Decl[] {
    if (!this.byParent) {
      const lists = (this.byParent = Array<Decl[] | undefined>(this.decls.length));
      for (const decl of this.decls) {
        if (!decl.parent) continue;
        const siblings = lists[decl.parentIndex];
        if (siblings) siblings.push(decl);
        else lists[decl.parentIndex] = [decl];
      }
    }
    return this.byParent[parent.index] ?? NONE;
  }

  childrenNamed(parent: Decl, name: string): readonly Decl[] {
    const children = this.childrenOf(parent);
    if (children.length <= MAX_SCANNED) {
      let found: readonly Decl[] = NONE;
      for (const child of children) if (child.name === name) found = found === NONE ? [child] : [...found, child];
      return found;
    }
    const named = ((this.byName ??= Array(this.decls.length))[parent.index] ??= groupBy(
      children,
      (child) => child.name,
    ));
    return named.get(name) ?? NONE;
  }

  /** The declarations of a name, at any depth. */
  named(name: string): readonly Decl[] {
    if (this.decls.length <= MAX_UNINDEXED) return this.decls.filter((decl) => decl.name === name);
    return (this.bySpelling ??= groupBy(this.decls, (decl) => decl.name)).get(name) ?? NONE;
  }

  /** The declarations that hold an offset, in the order they were declared. */
  around(offset: number): Decl[] {
    return (this.byOffset ??= spansAround(this.decls))(offset);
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
export const ownId = (decl: Decl): string => (decl.id ??= symbolId(decl.file.path, decl.key));

/** The nearest symbol that a declaration is written in; undefined for a module. Only keys are in keys. */
export function enclosingSymbol(decl: Decl): Decl | undefined {
  let outer = decl.parent;
  while (outer && !(decl.flags & DeclFlag.Key ? outer.key : isOwner(outer))) outer = outer.parent;
  return outer;
}

/** Whether it may be a member of a type that it is not written in. */
export const isPlacedApart = ({ qualifier, parent }: Decl): boolean => qualifier !== '' || parent?.kind === 'block';
