// Names that are no locals: globals, and the types of annotations. Both are seen from every file.
import { Key, LuaFlag } from '../../../workers/languages/lua/terms.ts';
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { words } from '../../model/collections.ts';
import { Space } from '../../model/kinds.ts';
import { shared } from '../../resolve/database/memo.ts';
import { bound, NAME_NOT_FOUND, targetOf, typed, type Binding } from '../../resolve/evaluator/binding.ts';
import { typeOfTarget } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { LIBRARY, unionOf } from './values.ts';

/** Those of Lua 5.1 to 5.4, LuaJIT, Neovim, LÖVE and OpenResty. */
const STANDARD = words(`_VERSION assert collectgarbage dofile error getfenv getmetatable ipairs load loadfile loadstring
  module newproxy next pairs pcall print rawequal rawget rawlen rawset require select setfenv setmetatable tonumber
  tostring type unpack warn xpcall arg bit bit32 coroutine debug io jit math os package string table utf8 vim love ngx`);
const IN_TESTS = words(`describe context insulate expose it spec test pending before_each after_each setup teardown
  lazy_setup lazy_teardown strict_setup strict_teardown finally spy stub mock match`);

export const published = shared([], (ev: Evaluator, key: string): readonly Decl[] => ev.view.published(key));

/** What tests declare is for tests alone. */
export const seenBy = (file: SourceFile, decls: readonly Decl[]): readonly Decl[] =>
  file.isTest ? decls : decls.filter((decl) => !decl.file.isTest);

export const typeOfDecls = (ev: Evaluator, decls: readonly Decl[], more: readonly Type[] = []): Type =>
  unionOf(ev, [...decls.map((decl) => typeOfTarget(ev, targetOf(decl))), ...more]);

export function lookupType(ev: Evaluator, name: string): Binding {
  const [first] = published(ev, Key.type(name));
  if (first) return bound([targetOf(first)]);
  return /^(vim|uv|lsp|love|ffi)\.|^(file\*|TS[A-Z]\w+)$/.test(name) ? typed(UNKNOWN, 'builtin') : NAME_NOT_FOUND;
}

export function lookup(ev: Evaluator, { file }: Decl, name: string, space: number): Binding {
  if (space === Space.Type) return lookupType(ev, name);
  if (name === '_G' || name === '_ENV') return typed(UNKNOWN, 'builtin');
  const all = seenBy(file, published(ev, Key.global(name)));
  const isStandard = STANDARD.has(name) || (file.isTest && IN_TESTS.has(name));
  const library = isStandard ? [ev.types.primitive(LIBRARY, name)] : [];
  if (all.length === 0) return isStandard ? typed(library[0]!, 'builtin') : NAME_NOT_FOUND;
  // Scripts that each define a function of one name mean their own.
  const own = all.filter((decl) => decl.file === file && decl.kind === 'function');
  const decls = own.length > 0 ? own : all;
  return bound(
    decls.map((decl) => targetOf(decl)),
    () => typeOfDecls(ev, decls, library),
  );
}

/** A variable that several files assign is one, and so is a class that several describe. */
export function homeOfName(ev: Evaluator, decl: Decl): Decl {
  const isPart = decl.flags & LuaFlag.Named || (decl.flags & LuaFlag.Global && decl.kind !== 'function');
  const parts = isPart ? published(ev, decl.published[0]!).filter(({ kind }) => kind === decl.kind) : [];
  return parts.find(({ file }) => !file.isTest) ?? parts[0] ?? decl;
}
