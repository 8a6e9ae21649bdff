// Turns a file's bytes into text, and tells source that someone wrote from what only has its extension.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** The Encoding Standard's "decode": UTF-8, or what a byte order mark says. A stray byte becomes U+FFFD. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes);

const SAMPLE_LENGTH = 8000;

/** A stray control character in a string does not make a file binary; one in a hundred does. */
export function isBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  // oxlint-disable-next-line no-control-regex
  const controls = sample.match(/[\0-\x08\x0e-\x1a\x1c-\x1f]/g)?.length ?? 0;
  return controls > 2 + sample.length / 100;
}

const LONG_LINE = 2000;
const MIN_MINIFIED_LENGTH = 20_000;

/** Mostly very long lines that are dense with code. A long string or list of data is not that. */
export function isMinified(text: string): boolean {
  if (text.length < MIN_MINIFIED_LENGTH) return false;
  let dense = 0;
  for (const line of text.split(text.includes('\r') ? /[\r\n]/ : '\n')) {
    if (line.length > LONG_LINE && line.split(/[;(]/).length > line.length / 100) dense += line.length;
  }
  return dense > text.length / 2;
}

/** What stands in a file's place where Git LFS has not fetched it. */
export const isLfsPointer = (text: string): boolean => text.startsWith('version https://git-lfs.github.com/spec/');
