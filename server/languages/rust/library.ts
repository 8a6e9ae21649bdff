// Names from outside the repository. A few are modelled; any other is an opaque type that keeps its name.
import type { Decl } from '../../graph/source-file.ts';
import { words } from '../../model/collections.ts';
import { Space } from '../../model/kinds.ts';
import { isCapitalised, STD } from '../../../workers/languages/rust/terms.ts';
import { external, typed, type Binding } from '../../resolve/evaluator/binding.ts';
import { bindDecls } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { UNKNOWN, type ExternalType, type PrimitiveType, type Type } from '../../resolve/evaluator/types.ts';
import { libraryFile } from '../library.ts';
import { crateName } from './manifest.ts';

// The parts of the standard library that pass the repository's values on. References are left out of
// the signatures, as they are out of all types, and `Iter` stands for every iterator.
const STANDARD = libraryFile('rust/std.rs');
// Widely used wrappers of other crates, through which an application reaches its own types. Each module
// holds a crate's items at any depth, except where two of its modules use one name.
const CRATES = libraryFile('rust/crates.rs');
export const preludes = [STANDARD, CRATES];

/** The crates whose package is spelled with hyphens. */
const HYPHENATED = words('color_eyre crossbeam_channel actix_web rustc_hash');

const PRELUDE_NAMES = words(`
  Option Some None Result Ok Err Box Vec String ToString ToOwned Copy Clone Send Sync Sized Unpin Drop drop
  Fn FnMut FnOnce AsyncFn AsyncFnMut AsyncFnOnce AsRef AsMut From Into TryFrom TryInto Default Future IntoFuture
  Iterator IntoIterator DoubleEndedIterator ExactSizeIterator FromIterator Extend PartialEq PartialOrd Eq Ord
  size_of size_of_val align_of align_of_val`);

const PRELUDE_MACROS = words(`
  assert assert_eq assert_ne debug_assert debug_assert_eq debug_assert_ne panic todo unimplemented unreachable
  print println eprint eprintln format format_args write writeln dbg vec matches try thread_local cfg compile_error
  concat stringify env option_env file line column module_path include include_bytes include_str`);

/** A value of the standard library about which nothing else is known. */
export const opaque = (ev: Evaluator): Type => ev.types.primitive(STD);

export const isStandard = (type: Type): type is PrimitiveType & { name: typeof STD } =>
  type.kind === 'primitive' && type.name === STD;

export const lastSegment = (path: string): string => path.slice(path.lastIndexOf(':') + 1);

export const standardCrate = (ev: Evaluator): Binding => typed(ev.types.primitive(STD, STD), 'builtin');

const childOf = (ev: Evaluator, owner: Decl | undefined, name: string): Decl | undefined =>
  owner && ev.view.child(owner, name)[0];

export const modelOf = (ev: Evaluator, name: string): Decl | undefined =>
  childOf(ev, ev.view.file(STANDARD.path)?.module, name);

const crateModel = (ev: Evaluator, crate: string): Decl | undefined =>
  childOf(ev, ev.view.file(CRATES.path)?.module, crate);

/** A modelled type of the standard library, or `crate::Name`. */
export function modelledType(ev: Evaluator, path: string, args: readonly Type[]): Type {
  const [first = '', name] = path.split('::');
  const decl = name ? childOf(ev, crateModel(ev, first), name) : modelOf(ev, first);
  return decl ? ev.types.declared('named', decl, args) : UNKNOWN;
}

function modelled(ev: Evaluator, owner: Decl | undefined, name: string, space: number): Binding | undefined {
  const found = owner && bindDecls(ev, ev.view.child(owner, name), space);
  return found?.targets.length ? found : undefined;
}

/** `module::name`. The model is flat, except where two modules use one name. */
export function standardItem(ev: Evaluator, module: string, name: string, space: number): Binding {
  const own = modelOf(ev, module);
  const isItem = !isCapitalised(module) && (isCapitalised(name) || !(space & Space.Type) || space & Space.Value);
  const found =
    modelled(ev, own?.kind === 'namespace' ? own : undefined, name, space) ??
    (isItem && modelOf(ev, name)?.kind !== 'namespace'
      ? modelled(ev, ev.view.file(STANDARD.path)?.module, name, space)
      : undefined);
  return found || typed(ev.types.primitive(STD, `${module}::${name}`), 'builtin');
}

/** What every module has in scope. */
export function preludeItem(ev: Evaluator, name: string, space: number): Binding | undefined {
  const isKnown =
    (space & Space.Macro && PRELUDE_MACROS.has(name)) || (space !== Space.Macro && PRELUDE_NAMES.has(name));
  return isKnown ? standardItem(ev, STD, name, space) : undefined;
}

/** An item of another crate, at any depth. */
export function externalItem(ev: Evaluator, of: ExternalType, name: string, space: number): Binding {
  const crate = isCapitalised(of.name) ? undefined : crateModel(ev, crateName(of.package));
  const inner = childOf(ev, crate, of.name);
  const owner = inner?.kind === 'namespace' ? inner : crate;
  const isModule = childOf(ev, owner, name)?.kind === 'namespace';
  return (isModule ? undefined : modelled(ev, owner, name, space)) ?? external(ev.types.external(of.package, name));
}

export function packageOf(decl: Decl): string | undefined {
  if (decl.file.path !== CRATES.path) return undefined;
  while (decl.parent?.parent) decl = decl.parent;
  return HYPHENATED.has(decl.name) ? decl.name.replaceAll('_', '-') : decl.name;
}
