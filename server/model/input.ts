// What a view holds for one path. Two inputs of one kind with the same hash are the same input.
import type { Facts } from './facts.ts';

/**
 * `source` is parsed and resolved. `config` steers resolution or the queries: tsconfig.json, go.mod, knockon.toml.
 * `unread` is any other text that could name a symbol. The facts of those two hold only the text and its spellings.
 */
export interface TextInput {
  kind: 'source' | 'config' | 'unread';
  /** Of the dialect and the content. */
  hash: string;
  facts: Facts;
  /** Of a script with no extension: the one that its `#!` line stands for. */
  extension?: string;
}

/** A file that should have been read and was not, so it could hide consumers. */
export interface SkippedInput {
  kind: 'skipped';
  reason: string;
  /** It stands for any number of files, of any kind: a submodule, or a folder that cannot be listed. */
  isFolder?: boolean;
  /** The family of a source file. Its entry in a graph has this filled in. */
  language?: string;
  /** Present where the text was at hand, as for a minified file. The facts then say which words it has. */
  hash?: string;
  facts?: Facts;
}

/** A file whose content can name no symbol: a picture, a lock file, prose. Only its existence is known. */
export interface AssetInput {
  kind: 'asset';
}

/** A symbolic link that stays inside the root. A look-up through it finds the one real file. */
export interface LinkInput {
  kind: 'link';
  /** From the root. It may be a file, a folder, another link or nothing. */
  target: string;
}

/** The listing of an installed folder. Its path ends with a slash. */
export interface FolderInput {
  kind: 'folder';
  /** Sorted. Those of folders end with a slash. None if there is no such folder. */
  names: string[];
  /** Its path with no link in it, if that is another. It may be a folder of the repository. */
  real?: string;
}

/** What is installed has the `stamp` that it had when it was read. */
export type Input = (TextInput | SkippedInput | AssetInput | LinkInput | FolderInput) & { stamp?: string };

export const ASSET: AssetInput = { kind: 'asset' };

export const factsOf = (input: Input | undefined): Facts | undefined =>
  input && 'facts' in input ? input.facts : undefined;

export function sameInput(a: Input | undefined, b: Input | undefined): boolean {
  if (!a || !b || a.kind === 'folder') return a === b;
  if (a.kind === 'asset') return b.kind === 'asset';
  if (a.kind === 'link') return b.kind === 'link' && a.target === b.target;
  if (a.kind === 'skipped')
    return b.kind === 'skipped' && a.reason === b.reason && a.hash === b.hash && a.isFolder === b.isFolder;
  return b.kind === a.kind && a.hash === b.hash;
}
