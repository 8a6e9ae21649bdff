// An answer as an editor lists it: worded, ordered and located once, so that clients only have to draw it.
// The VS Code extension shares these types, so this file imports nothing.

export const LIST_REQUEST = 'knockon/list';

export const LISTS = ['usages', 'impact', 'path', 'radius', 'flows', 'tests', 'diff'] as const;
export type ListName = (typeof LISTS)[number];

interface Position {
  line: number;
  character: number;
}

export interface Row {
  /** The source line of a site, or the name of a symbol. */
  label: string;
  /** What sets the row apart, in words that need no section title. May be empty. */
  note: string;
  /** Relative to the root, for display. */
  file: string;
  uri: string;
  range: { start: Position; end: Position };
  /** For a site: the name that it spells. */
  name?: string;
  /** For a symbol: its kind. */
  kind?: string;
  children?: Row[];
}

export interface Section {
  role: 'renamed' | 'sites' | 'symbols' | 'broken' | 'doubt';
  title: string;
  rows: Row[];
}

export interface Listing {
  title: string;
  /** One line, with the totals and any doubt. */
  summary: string;
  /** The id of the symbol that it is about, if it is about one. */
  target?: string;
  /** None is empty. */
  sections: Section[];
}
