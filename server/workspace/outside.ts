// Where words are spelled in the part of a repository that lies outside the root, and so in no graph.
import path from 'node:path';
import { UserError } from '../model/errors.ts';
import { compareText } from '../model/hash.ts';
import { MAX_FILE_BYTES } from '../model/limits.ts';
import { pacer } from '../scheduler/task.ts';
import { git } from './git.ts';
import { readBlobs } from './revisions/objects.ts';
import { isCheckedOut } from './revisions/submodules.ts';
import { isRegular, listUntracked, Mode, readIndex } from './revisions/trees.ts';
import { enclosingRepository, pathFrom } from './root.ts';
import { readBytes, statOf } from './stamp.ts';
import { decodeText, isBinary } from './text.ts';

export interface OutsideSpelling {
  /** From the root, so it starts with `../`. */
  path: string;
  /** From 0. */
  line: number;
  /** From 0, in UTF-16 units. */
  character: number;
  word: string;
}

export interface OutsideSpellings {
  /** By path, then position. */
  found: OutsideSpelling[];
  /** There may be more: a limit was reached, or something is `unsearched`. */
  truncated: boolean;
  /** The submodules, sparse folders and files that could not be searched, from the root. */
  unsearched: string[];
}

const MAX_FOUND = 1000;
/** So that one file of data cannot crowd out the code. */
const MAX_IN_FILE = 20;

/** A file that may spell a word, by its absolute path, with its blob if it is not on the disk. */
type Candidates = Map<string, Buffer | undefined>;

interface Search {
  words: readonly string[];
  signal: AbortSignal | undefined;
  candidates: Candidates;
  unsearched: string[];
}

/** `except` is the folder to leave out. */
async function gather(search: Search, dir: string, except?: string): Promise<void> {
  const { words, signal, candidates, unsearched } = search;
  const isWanted = (file: string) => except === undefined || !file.startsWith(`${except}/`);
  const grep = async (...options: string[]) => {
    const fixed = ['-lzwFI', '--no-textconv', '--no-color', '--no-recurse-submodules', '-f', '-'];
    const paths = except === undefined ? [] : [`:(exclude,literal)${except}`];
    const run = { input: `${words.join('\n')}\n`, signal, mayFindNothing: true };
    return (await git(dir, ['grep', ...fixed, ...options, '--', ...paths], run)).toString().split('\0').slice(0, -1);
  };
  const [index, tracked, untracked] = await Promise.all([readIndex(dir), grep(), listUntracked(dir)]);
  const onDisk = [...tracked, ...untracked.filter(isWanted)];
  const absent = new Map<string, string>();
  for (const [file, item] of index) {
    if (!isWanted(file)) continue;
    const at = path.join(dir, file);
    if (item.mode === Mode.submodule) {
      if (isCheckedOut(at)) await gather(search, at).catch((error: unknown) => giveUp(search, error, [at]));
      else unsearched.push(at);
    } else if (item.isSparse && isRegular(item)) {
      if (statOf(at)) onDisk.push(file);
      else absent.set(file, item.id);
    }
  }
  for (const file of onDisk) candidates.set(path.join(dir, file), undefined);
  if (absent.size === 0) return;
  try {
    const files = (await grep('--cached')).filter((file) => absent.has(file));
    const blobs = await readBlobs(dir, [...new Set(files.map((file) => absent.get(file)!))]);
    for (const file of files) candidates.set(path.join(dir, file), blobs.get(absent.get(file)!));
  } catch (error) {
    giveUp(search, error, new Set(Array.from(absent.keys(), (file) => path.join(dir, file.split('/')[0]!))));
  }
}

function giveUp(search: Search, error: unknown, places: Iterable<string>): void {
  if (!(error instanceof UserError)) throw error;
  search.unsearched.push(...places);
}

/** '' for what is no text; undefined for text that cannot be read. */
function textAt(file: string): string | undefined {
  const stats = statOf(file);
  if (!stats?.isFile() || stats.size > MAX_FILE_BYTES) return '';
  try {
    const text = decodeText(readBytes(file));
    return isBinary(text) ? '' : text;
  } catch {
    return undefined;
  }
}

function* spellingsIn(file: string, text: string, pattern: RegExp): Generator<OutsideSpelling> {
  for (const [line, content] of text.split(/\r\n?|\n/).entries()) {
    for (const { 0: word, index } of content.matchAll(pattern)) yield { path: file, line, character: index, word };
  }
}

/** Searches the text files that git tracks or would offer to add. Starts no process when the root is the top. */
export async function spelledOutside(
  { root }: { readonly root: string },
  sought: Iterable<string>,
  signal?: AbortSignal,
): Promise<OutsideSpellings> {
  const top = enclosingRepository(root);
  const wanted = top === undefined || top === root ? [] : [...new Set(sought)];
  const words = wanted.filter((word) => /^[^\n\0]+$/.test(word)).toSorted((a, b) => b.length - a.length);
  if (top === undefined || words.length === 0) return { found: [], truncated: false, unsearched: [] };

  const search: Search = { words, signal, candidates: new Map(), unsearched: [] };
  await gather(search, top, pathFrom(top, root)).catch((error: unknown) => giveUp(search, error, [top]));
  const escaped = words.map((word) => word.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const pattern = new RegExp(`(?<!\\p{ID_Continue})(?:${escaped.join('|')})(?!\\p{ID_Continue})`, 'gu');
  const found: OutsideSpelling[] = [];
  let isCut = false;
  const pace = pacer();
  for (const [file, blob] of [...search.candidates].toSorted(([a], [b]) => compareText(a, b))) {
    await pace();
    signal?.throwIfAborted();
    const text = blob ? decodeText(blob) : textAt(file);
    if (text === undefined) search.unsearched.push(file);
    const limit = Math.min(MAX_FOUND, found.length + MAX_IN_FILE);
    for (const spelling of spellingsIn(pathFrom(root, file), text ?? '', pattern)) {
      isCut ||= found.length === limit;
      if (found.length === limit) break;
      found.push(spelling);
    }
    if (isCut && found.length === MAX_FOUND) break;
  }
  const unsearched = search.unsearched.map((each) => pathFrom(root, each)).toSorted(compareText);
  return { found, truncated: isCut || unsearched.length > 0, unsearched };
}
