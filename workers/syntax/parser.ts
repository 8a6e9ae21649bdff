// Loads a grammar on first use, with the fastest back end that works: our addon, node-tree-sitter, or wasm.
// Recovery from errors differs between versions of tree-sitter, so web-tree-sitter is pinned to the one that
// node-tree-sitter embeds.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import v8 from 'node:v8';
import { cached } from '../../server/model/collections.ts';
import { MAX_CHAIN, MAX_NESTING } from '../../server/model/limits.ts';
import { BUILD_ID } from '../../server/model/version.ts';
import { addonParser } from './addon.ts';
import { regroupChains } from './chains.ts';
import { flatten, Lexicon, type Cursor, type Root } from './flatten.ts';
import { reportsAllowed, tooDeep, tooTangled } from './refusals.ts';
import type { Tree } from './tree.ts';

export interface Grammar {
  package: string;
  /** The name in its wasm file, `tree-sitter-NAME.wasm`. A package of several grammars exports each under it. */
  name: string;
  /** Its package is listed in grammars/, and the build carries its binaries. It has no wasm. */
  isCarried?: boolean;
  /** An `identifier` of it may be a path, such as `A.B`. */
  hasDottedNames?: boolean;
}

export type Backend = 'addon' | 'native' | 'wasm';
export type Parse = (text: string) => Tree;
/** Undefined if the tree is deeper than `maxDepth`. */
type ParseWithin = (text: string, maxDepth: number) => Tree | undefined;

interface RawTree {
  rootNode: Root;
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

const requireCarried = (file: string): unknown =>
  BUILD_ID === 'source'
    ? createRequire(join(import.meta.dirname, '../../grammars/package.json'))(file)
    : require(`./grammars/${file}`);

const carriedGrammar = ({ package: name }: Grammar) =>
  requireCarried(`${name}/prebuilds/${process.platform}-${process.arch}/${name}.node`) as { language: unknown };

function nativeGrammar(grammar: Grammar): { language: unknown } {
  if (grammar.isCarried) return carriedGrammar(grammar);
  // The package's own entry point also reads a large node-types.json, which nothing here uses.
  const dir = packageDir(grammar.package);
  const load = createRequire(join(dir, 'package.json'))('node-gyp-build') as (dir: string) => Record<string, unknown>;
  const binding = load(dir);
  return (binding[grammar.name] ?? binding) as { language: unknown };
}

function nativeParser(grammar: Grammar): RawParser {
  const Parser = require('node-tree-sitter') as new () => RawParser;
  const parser = new Parser();
  parser.setLanguage(nativeGrammar(grammar));
  return parser;
}

/** Stands in for wasm where a grammar has none. */
function anyNativeParser(grammar: Grammar): RawParser {
  try {
    return nativeParser(grammar);
  } catch {
    // Only now, since the two versions cannot share a process.
    return olderParser(grammar);
  }
}

/** Unlike the pinned version's, its binaries load with an old C++ library. */
function olderParser(grammar: Grammar): RawParser {
  const parser = new (requireCarried('older-tree-sitter/index.js') as new () => RawParser)();
  parser.setLanguage(carriedGrammar(grammar));
  return parser;
}

let wasmRuntime: Promise<void> | undefined;

async function wasmParser(grammar: Grammar): Promise<RawParser> {
  // V8 can abort while it optimises a large wasm grammar.
  if (Number.parseInt(process.versions.node) >= 22) v8.setFlagsFromString('--liftoff-only');
  const { Language, Parser } = await import('web-tree-sitter');
  await (wasmRuntime ??= Parser.init());
  const parser = new Parser();
  parser.setLanguage(await Language.load(join(packageDir(grammar.package), `tree-sitter-${grammar.name}.wasm`)));
  return parser as RawParser;
}

// node-tree-sitter keeps each callback that it is given alive for good, so there is one, and it holds nothing.
let reportsLeft = 0;
const progressCallback = (): boolean => --reportsLeft < 0;

function parseWith(parser: RawParser, { hasDottedNames }: Grammar): ParseWithin {
  const lexicon = new Lexicon(hasDottedNames);
  return (text, maxDepth) => {
    reportsLeft = reportsAllowed(text);
    const raw = parser.parse(text, undefined, { progressCallback });
    if (!raw) {
      parser.reset();
      throw tooTangled();
    }
    const cursor = raw.walk();
    try {
      return flatten(cursor, raw.rootNode, text, lexicon, maxDepth);
    } finally {
      cursor.delete?.();
      raw.delete?.();
    }
  };
}

const shallow =
  (parse: ParseWithin): Parse =>
  (text) => {
    const tree = parse(text, MAX_NESTING);
    if (tree) return tree;
    const deep = parse(text, MAX_CHAIN);
    if (!deep) throw tooDeep();
    return regroupChains(deep);
  };

const BACKENDS: Record<Backend, (grammar: Grammar) => Promise<Parse>> = {
  addon: async (grammar) => shallow(addonParser(nativeGrammar(grammar).language)),
  native: async (grammar) => shallow(parseWith(nativeParser(grammar), grammar)),
  wasm: async (grammar) =>
    shallow(parseWith(grammar.isCarried ? anyNativeParser(grammar) : await wasmParser(grammar), grammar)),
};

const fastest = (grammar: Grammar): Promise<Parse> =>
  BACKENDS.addon(grammar)
    .catch(() => BACKENDS.native(grammar))
    .catch(() => BACKENDS.wasm(grammar));

const parsers = new Map<string, Promise<Parse>>();

/** With a `backend`, uses that one or fails. */
export function loadParser(grammar: Grammar, backend?: Backend): Promise<Parse> {
  return cached(parsers, `${grammar.name}:${backend}`, () => (backend ? BACKENDS[backend] : fastest)(grammar));
}
