// What Go's extractor and Go's rules agree on: flags, names of operators, and published keys.
import { DeclFlag } from '../../../server/model/kinds.ts';
import { textAt } from '../../../server/model/declaration.ts';

export const GoFlag = {
  /** A field that is named after its type, and promotes that type's members. */
  Embedded: DeclFlag.Language,
  /** An interface type, named or not. */
  Interface: DeclFlag.Language << 1,
  /** An import whose likely name the file never uses, so its package must be called something else. */
  Misnamed: DeclFlag.Language << 2,
  /** An interface that is one method and nothing else. */
  OneMethod: DeclFlag.Language << 3,
  /** A module with a syntax error. */
  Damaged: DeclFlag.Language,
  PointerReceiver: DeclFlag.Language << 4,
} as const;

export const GoField = {
  /** Of a module: its package's name, and its `//go:build` line. */
  package: textAt(0),
  constraint: textAt(1),
  /** Of an import. */
  alias: textAt(0),
};

/** The name of every import declaration: a keyword, so that it hides nothing. */
export const IMPORT = 'import';

/** The name of the blocks that list where a value is given a type, as calls and `(value, type)` tuples. */
export const CONVERSIONS = 'case';

/** The primitive that `nil` is. */
export const NIL = 'nil';

/** Type constructors, as the names of `applied` types. */
export const Form = { Pointer: '*', Slice: '[]', Array: '[n]', Map: 'map', Channel: 'chan' } as const;

export const Operator = {
  /** `*x`, where x may be a type. */
  Star: 'star',
  /** `x[a, b]`, where x may be generic. */
  Index: 'index',
  /** `T[A, B]` where only a type can stand. */
  Instantiate: 'instantiate',
  Slice: 'slice',
  /** One variable of a `range` clause; the text is its position. `<-x` is the first of them. */
  Range: 'range',
  Arithmetic: 'arithmetic',
  /** An identifier as a key in a literal. The arguments are its type, what the key means if it is no field, and the value. */
  Key: 'key',
  /** The type of a value in a literal of a type; the text is its key or position. */
  Slot: 'slot',
  /** The constraint of a receiver's type parameter; the text is its position. */
  Constraint: 'constraint',
} as const;

export const GoKey = {
  name: (pkg: string, name: string) => `${pkg}.${name}`,
  method: (pkg: string, type: string, name: string) => `${pkg}.${type}.${name}`,
  methods: (pkg: string, type: string) => `${pkg}.${type}.`,
  aliases: (pkg: string, type: string) => `${pkg}=${type}`,
  /** An interface publishes one of its methods, with the name of one type in that method's signature, or ''. */
  requires: (method: string, parameters: number, type: string) => `${method}/${parameters}/${type}`,
  /** It also publishes that type's name alone. */
  mentions: (type: string) => `~${type}`,
  /** An alias publishes the name behind its pointers and slices, or '' if there is none. */
  standsFor: (type: string) => `=${type}`,
  /** An interface with no method of its own, or a type declared as another, publishes the names that it builds on. */
  embeds: (type: string) => `+${type}`,
};

/** In too many signatures to tell interfaces apart, so no key mentions them. */
export const COMMON_TYPES: ReadonlySet<string> = new Set(['', 'error', 'Context']);

export const BASIC_TYPES: ReadonlyMap<string, string> = new Map([
  ...'bool string int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr float32 float64 complex64 complex128'
    .split(' ')
    .map((name) => [name, name] as const),
  ['byte', 'uint8'],
  ['rune', 'int32'],
]);

const UPPER_CASE = /^\p{Lu}/u;

export function isExportedName(name: string): boolean {
  const first = name.charCodeAt(0);
  return first < 128 ? first >= 65 && first <= 90 : UPPER_CASE.test(name);
}

/** What a package is conventionally called: `yaml` for `gopkg.in/yaml.v3`, `git` for `example.com/go-git/v5`. */
export function likelyPackageName(importPath: string): string {
  const last = importPath.replace(/\/v\d+$/, '').replace(/^.*\/|^/, '');
  return /^[\p{L}\p{N}_]*/u.exec(last.replace(/^go-/, ''))![0];
}

export const TEMPLATE_FILE = /^[^\s*]+\.(html?|tmpl|tpl|gohtml|gotmpl|txt)$/;
