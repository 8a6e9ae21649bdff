// Looks names up: in blocks and modules, through globs, among crates, and in the prelude.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { append } from '../../model/collections.ts';
import { DeclFlag, isCallableKind, Space } from '../../model/kinds.ts';
import { isCapitalised, Published, RustFlag, Specifier, STD } from '../../../workers/languages/rust/terms.ts';
import {
  bound,
  external,
  MEMBER_NOT_FOUND,
  MODULE_NOT_FOUND,
  NAME_NOT_FOUND,
  reachedBy,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import { bindDecls, forwarded, typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';
import type { Type } from '../../resolve/evaluator/types.ts';
import { plain } from './forms.ts';
import { externalItem, isStandard, lastSegment, preludeItem, standardItem } from './library.ts';
import { cratesOf, packageAround } from './manifest.ts';
import {
  bindTo,
  crateNamed,
  crateRoot,
  declarationOf,
  declaredFile,
  isModule,
  moduleAround,
  modulesAround,
  parentModule,
} from './modules.ts';

const isExported = ({ flags }: Decl): boolean => (flags & DeclFlag.Exported) !== 0;

const found = (binding: Binding): Binding | undefined => (binding === NAME_NOT_FOUND ? undefined : binding);

/** The module of a file answers to every space, but in Rust it is a type. */
function bindIn(ev: Evaluator, decls: readonly Decl[], space: number): Binding | undefined {
  if (decls.length === 0) return undefined;
  const binding = bindDecls(ev, decls, space);
  if (space & Space.Type || binding.targets.length === 0) return found(binding);
  const targets = binding.targets.filter(({ decl }) => !isModule(decl));
  return targets.length > 0 ? bound(targets) : undefined;
}

const globSource = (ev: Evaluator, glob: Decl): Type => plain(ev, typeOfBinding(ev, forwarded(ev, glob), Space.Type));

const isInside = (ev: Evaluator, glob: Decl, module: Decl): boolean =>
  modulesAround(ev, moduleAround(glob)).includes(module);

/** Up to this many globs are tried one by one, which depends on fewer declarations than an index does. */
const MAX_UNINDEXED_GLOBS = 16;

/** The globs of a scope by the names that their modules declare. Under `*` are those that may have any name. */
const globIndex = shared(undefined, (ev: Evaluator, scope: Decl): ReadonlyMap<string, readonly Decl[]> | undefined => {
  const index = new Map<string, Decl[]>();
  for (const glob of ev.view.child(scope, '*')) {
    const source = globSource(ev, glob);
    if (source.kind !== 'static' && source.kind !== 'named') append(index, '*', glob);
    else {
      const seesAll = source.kind === 'named' || isInside(ev, glob, source.decl);
      for (const decl of ev.view.children(source.decl)) if (seesAll || isExported(decl)) append(index, decl.name, glob);
    }
  }
  return index;
});

function globsFor(ev: Evaluator, scope: Decl, name: string): readonly Decl[] {
  const all = ev.view.child(scope, '*');
  const index = all.length > MAX_UNINDEXED_GLOBS ? globIndex(ev, scope) : undefined;
  return index ? [...(index.get(name) ?? []), ...(index.get('*') ?? [])] : all;
}

/** One look-up through globs. They may form cycles, and one from another crate may or may not have the name. */
class Search {
  /** The answer if nothing in the repository has the name. */
  elsewhere: Binding | undefined;
  private readonly seen = new Set<Decl>();
  private readonly ev: Evaluator;
  private readonly name: string;
  private readonly space: number;

  constructor(ev: Evaluator, name: string, space: number) {
    this.ev = ev;
    this.name = name;
    this.space = space;
  }

  own(scope: Decl): Binding | undefined {
    return bindIn(this.ev, this.ev.view.child(scope, this.name), this.space);
  }

  globs(scope: Decl, onlyPublic = false): Binding | undefined {
    for (const glob of globsFor(this.ev, scope, this.name)) {
      if (this.seen.has(glob) || (onlyPublic && !isExported(glob))) continue;
      this.seen.add(glob);
      const binding = this.ev.memo.nested(() => this.through(glob));
      if (!binding) continue;
      const hop = { file: glob.file.path, name: this.name };
      return reachedBy([hop], binding);
    }
    return undefined;
  }

  private through(glob: Decl): Binding | undefined {
    const { ev, name, space } = this;
    const source = globSource(ev, glob);
    if (source.kind === 'external') this.elsewhere ??= externalItem(ev, source, name, space);
    else if (isStandard(source)) this.elsewhere ??= standardItem(ev, lastSegment(source.value), name, space);
    if (source.kind !== 'static' && source.kind !== 'named') return undefined;
    const { decl } = source;
    const decls = ev.view.child(decl, name);
    if (!isModule(decl))
      return bindIn(
        ev,
        decls.filter(({ kind }) => kind === 'enum-member'),
        space,
      );
    const seesAll = isInside(ev, glob, decl);
    const visible = seesAll ? decls : decls.filter(isExported);
    return bindIn(ev, visible, space) ?? this.globs(decl, !seesAll);
  }
}

function macrosOf(ev: Evaluator, root: Decl, name: string, accepts: (macro: Decl) => boolean): Binding | undefined {
  const macros = ev.view.published(Published.macro(name));
  return bindIn(
    ev,
    macros.filter((each) => accepts(each) && crateRoot(ev, each.file) === root),
    Space.Macro,
  );
}

/** `module::name`. */
export function moduleItem(ev: Evaluator, module: Decl, name: string, space: number): Binding {
  if (name === 'super') return bindTo(parentModule(ev, module));
  const search = new Search(ev, name, space);
  const own = search.own(module) ?? search.globs(module);
  // `#[macro_export]` puts a macro at the root of its crate.
  const exported = own || !(space & Space.Macro) ? undefined : macrosOf(ev, module, name, isExported);
  return own ?? exported ?? search.elsewhere ?? MEMBER_NOT_FOUND;
}

const externCrates = shared([], (ev: Evaluator, root: Decl): readonly Decl[] =>
  ev.view.children(root).filter(({ flags }) => flags & RustFlag.ExternCrate),
);

/** A `macro_rules!` is in scope in inner modules, and after a module with `#[macro_use]`. */
function textualMacro(ev: Evaluator, module: Decl, name: string): Binding | undefined {
  const around = modulesAround(ev, module);
  const root = around.at(-1)!;
  for (const outer of around) {
    const defined = bindIn(
      ev,
      ev.view.child(outer, name).filter(({ kind }) => kind === 'macro'),
      Space.Macro,
    );
    if (defined) return defined;
  }
  const escapes = ({ parent, file }: Decl) =>
    isModule(parent!) && ((parent!.parent ? parent : declarationOf(ev, file))?.flags ?? 0) & RustFlag.MacroUse;
  return macrosOf(ev, root, name, (macro) => isExported(macro) || !!escapes(macro));
}

/** The macros of `#[macro_use] extern crate`. */
function importedMacro(ev: Evaluator, root: Decl, name: string): Binding | undefined {
  let elsewhere: Binding | undefined;
  for (const crate of externCrates(ev, root)) {
    const source = crate.flags & RustFlag.MacroUse ? globSource(ev, crate) : undefined;
    const local = source?.kind === 'static' ? macrosOf(ev, source.decl, name, isExported) : undefined;
    if (local) return local;
    if (source?.kind === 'external' && (!elsewhere || source.package === name))
      elsewhere = externalItem(ev, source, name, Space.Macro);
  }
  return elsewhere;
}

/** What a path can start with besides the names in scope: an `extern crate`, and in edition 2015 the root's items. */
function rootItem(ev: Evaluator, file: SourceFile, name: string, space: number): Binding | undefined {
  const root = crateRoot(ev, file);
  const owner = packageAround(ev, root.file.path);
  const decls = ev.view.child(root, name).filter(({ flags }) => owner?.is2015 || flags & RustFlag.ExternCrate);
  return bindIn(ev, decls, space) ?? unlistedCrate(ev, file, name, space);
}

/** Without a manifest, any other word before `::` is a crate. With one, a library may be named unlike its package. */
function unlistedCrate(ev: Evaluator, file: SourceFile, name: string, space: number): Binding | undefined {
  if (space !== Space.Type || isCapitalised(name)) return undefined;
  const owner = packageAround(ev, crateRoot(ev, file).file.path);
  if (!owner) return external(ev.types.external(name, ''));
  for (const crate of cratesOf(ev, owner).values()) {
    if (typeof crate === 'string' && crate.replace(/^rust-|-rs$|-/g, '') === name)
      return external(ev.types.external(crate, ''));
  }
  return undefined;
}

export function lookup(ev: Evaluator, start: Decl, name: string, space: number): Binding {
  const { file } = start;
  const module = moduleAround(start);
  if (name === 'self') return bindTo(module);
  if (name === 'super') return bindTo(parentModule(ev, module));
  if (name === 'crate') return bindTo(crateRoot(ev, file));

  const search = new Search(ev, name, space);
  const mayBeCrate = space & Space.Type && !isCapitalised(name);
  for (let scope = start; ; scope = scope.parent!) {
    const holdsItems = isModule(scope) || isCallableKind(scope.kind) || /^(constant|variable)$/.test(scope.kind);
    if (!holdsItems) continue;
    // Crates come before globs, whose own paths start with them.
    const binding =
      search.own(scope) ??
      (mayBeCrate && scope === module ? crateNamed(ev, file, name) : undefined) ??
      search.globs(scope);
    if (binding) return binding;
    if (scope === module) break;
  }
  if (file.isModel) return standardItem(ev, STD, name, space);
  const isMacro = (space & Space.Macro) !== 0;
  return (
    (isMacro ? textualMacro(ev, module, name) : undefined) ??
    preludeItem(ev, name, space) ??
    (space & Space.Type ? rootItem(ev, file, name, space) : undefined) ??
    (isMacro ? importedMacro(ev, crateRoot(ev, file), name) : undefined) ??
    search.elsewhere ??
    NAME_NOT_FOUND
  );
}

export function bindModule(ev: Evaluator, from: SourceFile, specifier: string): Binding {
  if (!specifier.startsWith(Specifier.Crate)) {
    return bindTo(declaredFile(ev, from, specifier)?.module);
  }
  const name = specifier.slice(1);
  if (name === 'self') return bindTo(crateRoot(ev, from));
  const items = ev.view.child(crateRoot(ev, from), name).filter(({ flags }) => !(flags & RustFlag.ExternCrate));
  return (
    crateNamed(ev, from, name) ??
    bindIn(ev, items, Space.Type | Space.Value) ??
    unlistedCrate(ev, from, name, Space.Type) ??
    MODULE_NOT_FOUND
  );
}

const importsOf = shared([], (_: Evaluator, file: SourceFile): readonly Decl[] =>
  file.decls.filter(({ kind }) => kind === 'import' || kind === 'export' || kind === 'wildcard'),
);

/** Whether any module of the file being resolved declares or imports a trait. */
export function seesTrait(ev: Evaluator, file: SourceFile, trait: Decl): boolean {
  if (trait.file === file || trait.file.isModel) return true;
  const isTrait = (binding?: Binding) => binding?.targets.some(({ decl }) => decl === trait);
  return importsOf(ev, file).some((decl) => {
    if (decl.kind !== 'wildcard') return isTrait(forwarded(ev, decl));
    const through = (name: string) => isTrait(new Search(ev, name, Space.Type).globs(decl.parent!));
    return through(trait.name) || through('_');
  });
}
