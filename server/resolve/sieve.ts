// Tests of a file's text, by which a first question picks the files to parse.

export interface FileText {
  readonly path: string;
  readonly text: string;
}

export type Sieve = (file: FileText) => boolean;

export const EVERY_FILE: Sieve = () => true;

const isWordy = (text: string, at: number): boolean => /\w/.test(text.charAt(at));

export function hasWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0 && word !== ''; at = text.indexOf(word, at + 1))
    if (!isWordy(text, at - 1) && !isWordy(text, at + word.length)) return true;
  return false;
}
