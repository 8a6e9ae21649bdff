// A spelling is a word that could name a symbol and is no site: it is in a string, in a template, in a language that is
// not read, or in code that its extractor passed over. Comments and the words of a sentence are none.
import type { DeclId } from './expr.ts';

/** The order is part of the stored format. */
export enum Form {
  /** An identifier on its own. */
  Name,
  /** An identifier after `.`, `->` or `::`. */
  Member,
  /** A keyword argument, or a key in a file of settings. */
  Key,
  /** A string that is exactly the word. */
  String,
  /** One segment of a string such as `shop.models.Order`. */
  Dotted,
  /** One segment of a word such as `customer__email`. */
  Lookup,
  /** A string that looks like the path of a file. It goes by the last segment up to its first dot. */
  Path,
  /** A `Name` or a `Member` in an expression of a template or a query, which some library evaluates at run time. */
  TemplateName,
  TemplateMember,
  /** Declares a member of a type that has no name. Where types are structural, it may have to match a symbol. */
  Declared,
  /** A string that looks like what a test would request from the program. It goes by `URL_WORD`. */
  Url,
  /** The arguments of a call that loads many files, such as a glob. It goes by `*` and what the loader takes. */
  Pattern,
}

export const URL_WORD = '/';

export interface Spelling {
  start: number;
  end: number;
  form: Form;
  /** Of the word. */
  hash: number;
  /** The hashes of the segments on either side of a `Dotted` one; 0 where there is none. See also `scanRows`. */
  before: number;
  after: number;
  /** The nearest enclosing symbol; 0 in a file that is no source. */
  owner: DeclId;
}

export const SPELLING_SIZE = 7;

export function encodeSpellings(spellings: readonly Spelling[]): Int32Array {
  const data = new Int32Array(spellings.length * SPELLING_SIZE);
  let at = 0;
  for (const { hash, start, end, form, before, after, owner } of spellings) {
    data[at++] = hash;
    data[at++] = start;
    data[at++] = end;
    data[at++] = form;
    data[at++] = before;
    data[at++] = after;
    data[at++] = owner;
  }
  return data;
}

export const decodeSpelling = (data: Int32Array, at: number): Spelling => ({
  hash: data[at]!,
  start: data[at + 1]!,
  end: data[at + 2]!,
  form: data[at + 3]!,
  before: data[at + 4]!,
  after: data[at + 5]!,
  owner: data[at + 6]!,
});

/** The word that a path goes by: `crunch` for `./lib/crunch.worker.ts`, and `.env` for `.env.test`. */
export function pathWord(path: string): string {
  const base = path.slice(path.lastIndexOf('/') + 1);
  const dot = base.indexOf('.', 1);
  return dot < 0 ? base : base.slice(0, dot);
}

/** The word that a site goes by, which for a module's specifier is that of its path. */
export const wordOfSite = (name: string): string => (/.\/.|^\.+\//.test(name) ? pathWord(name) : name);
