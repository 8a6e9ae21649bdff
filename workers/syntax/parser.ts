// Loads a grammar on first use: natively when the binding loads, else as wasm.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { LimitError, MAX_PARSE_STEPS_PER_CHAR } from '../../server/model/limits.ts';
import { flatten, Lexicon, type Cursor } from './flatten.ts';
import type { Tree } from './tree.ts';

export interface Grammar {
  package: string;
  /** The name in its wasm file, `tree-sitter-NAME.wasm`. A package of several grammars exports each under it. */
  name: string;
}

export type Backend = 'native' | 'wasm';
export type Parse = (text: string) => Tree;

interface RawTree {
  rootNode: { descendantCount: number; hasError: boolean };
  walk(): Cursor & { delete?(): void };
  delete?(): void;
}

interface RawParser {
  setLanguage(language: unknown): unknown;
  parse(text: string, old: undefined, options: { progressCallback: () => boolean }): RawTree | null | undefined;
  reset(): void;
}

const require = createRequire(import.meta.url);
const packageDir = (name: string): string => dirname(require.resolve(`${name}/package.json`));

function nativeParser(grammar: Grammar): RawParser {
  const Parser = require('node-tree-sitter') as new () => RawParser;
  // The package's own entry point also reads a large node-types.json, which nothing here uses.
  const dir = packageDir(grammar.package);
  const load = createRequire(join(dir, 'package.json'))('node-gyp-build') as (dir: string) => Record<string, unknown>;
  const binding = load(dir);
  const parser = new Parser();
  parser.setLanguage(binding[grammar.name] ?? binding);
  return parser;
}

let wasmRuntime: Promise<void> | undefined;

async function wasmParser(grammar: Grammar): Promise<RawParser> {
  const { Language, Parser } = await import('web-tree-sitter');
  await (wasmRuntime ??= Parser.init());
  const parser = new Parser();
  parser.setLanguage(await Language.load(join(packageDir(grammar.package), `tree-sitter-${grammar.name}.wasm`)));
  return parser as RawParser;
}

// The parser reports progress every 100 operations. The native binding keeps each callback that it
// is given alive for good, so there is one, and it holds nothing.
const STEPS_PER_REPORT = 100;
let reportsLeft = 0;
const progressCallback = (): boolean => --reportsLeft < 0;

function parseWith(parser: RawParser): Parse {
  const lexicon = new Lexicon();
  return (text) => {
    reportsLeft = 1000 + (text.length * MAX_PARSE_STEPS_PER_CHAR) / STEPS_PER_REPORT;
    const raw = parser.parse(text, undefined, { progressCallback });
    if (!raw) {
      parser.reset();
      throw new LimitError('too tangled to parse');
    }
    const cursor = raw.walk();
    try {
      const { descendantCount, hasError } = raw.rootNode;
      return flatten(cursor, descendantCount, text, lexicon, hasError);
    } finally {
      cursor.delete?.();
      raw.delete?.();
    }
  };
}

async function load(grammar: Grammar, backend: Backend | undefined): Promise<RawParser> {
  if (backend === 'wasm') return wasmParser(grammar);
  try {
    return nativeParser(grammar);
  } catch (error) {
    if (backend === 'native') throw error;
    return wasmParser(grammar);
  }
}

const parsers = new Map<string, Promise<Parse>>();

/** With a `backend`, uses that one or fails. */
export function loadParser(grammar: Grammar, backend?: Backend): Promise<Parse> {
  const key = `${grammar.name}:${backend}`;
  if (!parsers.has(key)) parsers.set(key, load(grammar, backend).then(parseWith));
  return parsers.get(key)!;
}
