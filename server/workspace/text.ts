// Turns a file's bytes into text, and tells source that someone wrote from what only has its extension.
import { isUtf8 } from 'node:buffer';

/** UTF-16 by its byte order mark, else UTF-8 if it is valid, else Latin-1. The mark is dropped. */
export function decodeText(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  const start = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
  const body = Buffer.from(bytes.buffer, bytes.byteOffset + start, bytes.length - start);
  return body.toString(isUtf8(body) ? 'utf8' : 'latin1');
}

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
  for (const line of text.split(/[\r\n]/)) {
    if (line.length > LONG_LINE && line.split(/[;(]/).length > line.length / 100) dense += line.length;
  }
  return dense > text.length / 2;
}

/** What stands in a file's place where Git LFS has not fetched it. */
export const isLfsPointer = (text: string): boolean => text.startsWith('version https://git-lfs.github.com/spec/');
