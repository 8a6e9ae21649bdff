// The module tree: the file of a `mod` declaration, the declaration of a file, and other crates.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import type { ExprOf } from '../../model/expr.ts';
import { Published, Specifier } from '../../../workers/languages/rust/terms.ts';
import { ancestorsOf, baseOf, dirOf, joinPath } from '../../model/paths.ts';
import { bound, external, MODULE_NOT_FOUND, targetOf, type Binding } from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { shared } from '../../resolve/database/memo.ts';
import { standardCrate } from './library.ts';
import { cratesOf, isCrateRoot, packageAround } from './manifest.ts';

const STANDARD_CRATES = new Set(['std', 'core', 'alloc', 'proc_macro']);
/** Files may declare each other as modules. */
const MAX_MODULE_DEPTH = 64;

export const isModule = ({ kind }: Decl): boolean => kind === 'module' || kind === 'namespace';

export const bindTo = (decl: Decl | undefined): Binding => (decl ? bound([targetOf(decl)]) : MODULE_NOT_FOUND);

export function moduleAround(decl: Decl): Decl {
  while (!isModule(decl)) decl = decl.parent!;
  return decl;
}

/** Where the files of a file's modules are. */
function directoryOf(ev: Evaluator, { path }: SourceFile): string {
  const name = baseOf(path);
  const isPlain = name !== 'mod.rs' && !isCrateRoot(ev, path);
  const locating = isPlain ? ev.view.published(Published.located(name)) : [];
  // Only the name is compared: resolving those declarations could lead back here.
  const isLocated = locating.length > 0 && ev.view.pathsIn(path.slice(0, -3)).length === 0;
  return isPlain && !isLocated ? path.slice(0, -3) : dirOf(path);
}

export function declaredFile(ev: Evaluator, from: SourceFile, specifier: string): SourceFile | undefined {
  if (specifier.startsWith(Specifier.Located)) {
    const [inline, location = ''] = specifier.slice(1).split('\n');
    return ev.view.file(joinPath(inline ? joinPath(directoryOf(ev, from), inline) : dirOf(from.path), location));
  }
  const stem = joinPath(directoryOf(ev, from), specifier);
  return ev.view.file(`${stem}.rs`) ?? ev.view.file(`${stem}/mod.rs`);
}

/** The `mod` declaration that loads a file; the first, if several crates share the file. */
export const declarationOf = shared(undefined, (ev: Evaluator, file: SourceFile): Decl | undefined => {
  if (file.isModel) return undefined;
  const loads = (decl: Decl) =>
    declaredFile(ev, decl.file, (decl.file.facts.expr(decl.type) as ExprOf<'module'>).specifier) === file;
  const stem = file.path.replace(/(\/mod)?\.rs$/, '');
  for (const dir of ancestorsOf(stem)) {
    const found = ev.view.published(Published.module(baseOf(stem)), dir).find(loads);
    if (found) return found;
  }
  return ev.view.published(Published.located(baseOf(file.path))).find(loads);
});

export function parentModule(ev: Evaluator, module: Decl): Decl | undefined {
  const outer = module.parent ?? declarationOf(ev, module.file)?.parent;
  return outer && moduleAround(outer);
}

/** A module and those around it, ending with the root of its crate. */
export const modulesAround = shared([], (ev: Evaluator, module: Decl): readonly Decl[] => {
  const chain = [module];
  for (let outer = parentModule(ev, module); outer && chain.length < MAX_MODULE_DEPTH; outer = parentModule(ev, outer))
    chain.push(outer);
  const { path } = chain.at(-1)!.file;
  const owner = isCrateRoot(ev, path) ? undefined : packageAround(ev, path);
  // A macro may declare the file. It still belongs to the crate of its package.
  const root = owner && (ev.view.file(owner.libraryPath) ?? ev.view.file(joinPath(owner.dir, 'src/main.rs')));
  return root ? [...chain, root.module] : chain;
});

export const crateRoot = (ev: Evaluator, file: SourceFile): Decl => modulesAround(ev, file.module).at(-1)!;

/** The crate that a name stands for in a file; undefined if the file's package has no such dependency. */
export function crateNamed(ev: Evaluator, file: SourceFile, name: string): Binding | undefined {
  if (STANDARD_CRATES.has(name)) return standardCrate(ev);
  const owner = file.isModel ? undefined : packageAround(ev, crateRoot(ev, file).file.path);
  const crate = owner && cratesOf(ev, owner).get(name);
  if (crate === undefined) return undefined;
  if (typeof crate === 'string') return external(ev.types.external(crate, ''));
  const library = ev.view.file(crate.libraryPath);
  return crate === owner && (!library || library === crateRoot(ev, file).file) ? undefined : bindTo(library?.module);
}
