// What a path is to knockon, judged by the path alone.
import { Entry } from '../graph/entry.ts';
import type { Graph } from '../graph/graph.ts';
import { SourceFile } from '../graph/source-file.ts';
import type { Input } from '../model/input.ts';
import { CONFIG_FILE, extensionOf } from '../model/paths.ts';
import type { Resolution } from '../model/resolution.ts';
import { LANGUAGES } from './languages/index.ts';
import type { LanguageRules, Prelude } from './rules.ts';

export type Role = { kind: 'source'; dialect: string } | { kind: 'config' } | { kind: 'unread'; language: string };

/** Languages that knockon does not read. Their files are counted, so that silence is not taken for safety. */
const UNREAD = new Map(
  Object.entries({
    Assembly: '.s .S .asm',
    Clojure: '.clj .cljs .cljc',
    CoffeeScript: '.coffee',
    CUDA: '.cu .cuh',
    Cython: '.pyx .pxd',
    Dart: '.dart',
    Elixir: '.ex .exs',
    Erlang: '.erl',
    'F#': '.fs .fsx',
    Fortran: '.f90 .f95',
    Groovy: '.groovy',
    Haskell: '.hs',
    Julia: '.jl',
    Kotlin: '.kt .kts',
    Lisp: '.el .lisp',
    Lua: '.lua',
    MDX: '.mdx',
    'Objective-C': '.m .mm',
    OCaml: '.ml .mli',
    Perl: '.pl .pm',
    PHP: '.php',
    R: '.r .R',
    Razor: '.razor .cshtml',
    Ruby: '.rb',
    Scala: '.scala',
    Swift: '.swift',
    'Visual Basic': '.vb',
    Zig: '.zig',
  }).flatMap(([language, extensions]) => extensions.split(' ').map((extension) => [extension, language] as const)),
);

export const rulesFor = (path: string): LanguageRules | undefined =>
  LANGUAGES.find((rules) => rules.dialectOf(path) !== undefined);

/** Undefined for a file that is of no interest. */
export function roleOf(path: string): Role | undefined {
  const rules = rulesFor(path);
  if (rules) return { kind: 'source', dialect: `${rules.name}/${rules.dialectOf(path)}` };
  if (path === CONFIG_FILE || LANGUAGES.some((each) => each.isConfig(path))) return { kind: 'config' };
  const language = UNREAD.get(extensionOf(path));
  return language === undefined ? undefined : { kind: 'unread', language };
}

/** The models of standard libraries that these paths need and the graph lacks. Add them as source in the same update. */
export function missingPreludes(graph: Graph, paths: Iterable<string>): Prelude[] {
  const languages = new Set(Array.from(paths, rulesFor));
  return [...languages].flatMap((rules) => rules?.preludes ?? []).filter(({ path }) => !graph.entries.has(path));
}

export function makeEntry(path: string, input: Input, resolution?: Resolution): Entry {
  if (input.kind === 'skipped') return new Entry(path, { ...input, language: rulesFor(path)?.name });
  if (input.kind !== 'source') return new Entry(path, input);
  const rules = rulesFor(path)!;
  const source = new SourceFile(path, input.facts, { language: rules.name, isTest: rules.isTestFile(path) });
  return new Entry(path, input, source, resolution);
}
