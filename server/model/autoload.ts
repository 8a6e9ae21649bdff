// What the loader of classes in one folder of installed packages knows. Paths are from that folder.

/** The one file that such a folder is shown to have at its top. */
export const AUTOLOAD = 'autoload.json';

export interface Autoload {
  /** The folders of each namespace. */
  prefixes: Record<string, string[]>;
  /** The file of each class that no prefix leads to. */
  classes: Record<string, string>;
  /** Those that are always loaded. */
  files: string[];
  packages: string[];
}
