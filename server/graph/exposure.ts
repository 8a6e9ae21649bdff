// Who could mean a declaration, where no edge says so. Each language answers for itself; what it leaves out is open.
import type { Decl, SourceFile } from './source-file.ts';

export interface Exposure {
  /** The only place whose code can name a declaration. A `unit` is a file with all that it includes. */
  confinedTo?(decl: Decl): 'file' | 'unit' | 'directory' | undefined;
  /** Whether a string or a template can name a declaration. Default true. */
  isReflected?(decl: Decl): boolean;
  /** Whether a type exists for the compiler alone. */
  isErased?(type: Decl): boolean;
  /** Whether a linker ties uses to it by name alone, so that those of a namesake may end up here. */
  isLinkedByName?(decl: Decl): boolean;
  /** Whether it is what one gets who loads its file by path. */
  isDefaultExport?(decl: Decl): boolean;
  /** Whether other files see what a file declares without depending on it. */
  isAmbient?(file: SourceFile): boolean;
  /** What templates and other languages call it besides its name, as `total` for `getTotal`. */
  propertyName?(decl: Decl): string | undefined;
  /** Whether nothing checks the types of a file before it runs. */
  isDynamic?(file: SourceFile): boolean;
  /** Whether whoever makes a value of a type may have to give each of its fields. */
  isMadeOfFields?(type: Decl): boolean;
  /** Whether the initializers of all files in a directory run before any test in it. */
  readonly isLoadedByDirectory?: boolean;
  /** Whether a type implements an interface by having its methods, with no clause that says so. */
  readonly hasImplicitInterfaces?: boolean;
  /** Whether what a module or a namespace holds is written after `::`, and never after a dot. */
  readonly hasPathMark?: boolean;
  /** Whether a value fits a type by having its members, so that types must agree without naming each other. */
  readonly isStructural?: boolean;
}
