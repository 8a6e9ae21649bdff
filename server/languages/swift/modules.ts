// Which module a file is in, and what it can see of others.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, NONE } from '../../model/collections.ts';
import type { ExprOf } from '../../model/expr.ts';
import { dirOf, joinPath } from '../../model/paths.ts';
import { Published, SwiftFlag } from '../../../workers/languages/swift/terms.ts';
import { shared } from '../../resolve/database/memo.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { MANIFEST, targetsIn, USUAL_DIRS, type Target } from './manifest.ts';

export interface Module {
  /** As an import spells it. */
  name: string;
  dir: string;
}

/** The files that no manifest accounts for, such as an Xcode project's. They all see each other. */
const LOOSE: Module = { name: '', dir: '' };

const asIdentifier = (name: string): string => name.replaceAll(/[^\p{L}\p{N}_]/gu, '_');

const targetsAt = shared(undefined, (ev: Evaluator, dir: string): readonly Target[] | undefined => {
  const text = ev.view.text(joinPath(dir, MANIFEST));
  return text === undefined ? undefined : targetsIn(text);
});

const moduleAt = shared(LOOSE, (ev: Evaluator, dir: string): Module => {
  for (let root = dir; ; root = dirOf(root)) {
    const targets = targetsAt(ev, root);
    let best: Module | undefined;
    for (const { name, dirs } of targets ?? NONE) {
      const own = dirs
        .map((each) => joinPath(root, each))
        .find((each) => each === '' || `${dir}/`.startsWith(`${each}/`));
      if (own !== undefined && (!best || own.length > best.dir.length)) best = { name: asIdentifier(name), dir: own };
    }
    if (best) return best;
    // A manifest may compute its targets.
    const [top = '', name] = dir.slice(root === '' ? 0 : root.length + 1).split('/');
    if (targets && name && USUAL_DIRS.includes(top))
      return { name: asIdentifier(name), dir: joinPath(root, top, name) };
    if (root === '') return LOOSE;
  }
});

export const moduleOf = shared(LOOSE, (ev: Evaluator, file: SourceFile): Module => moduleAt(ev, dirOf(file.path)));

const importedBy = ({ file, type }: Decl): string => (file.facts.expr(type) as ExprOf<'module'>).specifier;

/** The modules that a file sees, each with whether it is `@testable`. An `@_exported` import passes one on. */
export const importsOf = shared(new Map(), (ev: Evaluator, file: SourceFile): ReadonlyMap<string, boolean> => {
  const found = new Map([[moduleOf(ev, file).name, false]]);
  for (const decl of ev.view.child(file.module, '*'))
    found.set(importedBy(decl), found.get(importedBy(decl)) || (decl.flags & SwiftFlag.Testable) !== 0);
  const passed = ev.view.published(Published.exported);
  for (const name of found.keys())
    for (const decl of passed)
      if (moduleOf(ev, decl.file).name === name && !found.has(importedBy(decl))) found.set(importedBy(decl), false);
  return found;
});

/** Whether a module of that name is the repository's. */
export const isOwnModule = shared(false, (ev: Evaluator, name: string): boolean =>
  flatMap(ev.view.pathsNamed(MANIFEST), (path) => targetsAt(ev, dirOf(path)) ?? NONE).some(
    (target) => asIdentifier(target.name) === name,
  ),
);

/** Whether a file imports a module from outside the repository. */
export const seesLibrary = (ev: Evaluator, file: SourceFile): boolean =>
  [...importsOf(ev, file).keys()].some((name) => name !== moduleOf(ev, file).name && !isOwnModule(ev, name));

/** How well a file sees a declaration. What is nearer hides a namesake. */
export enum Sight {
  None,
  /** Public, in a module that is not imported. Members are seen all the same. */
  Unimported,
  Standard,
  Imported,
  Module,
  File,
}

export function sightOf(ev: Evaluator, from: SourceFile, { file, flags }: Decl): Sight {
  if (file === from) return flags & SwiftFlag.Private ? Sight.File : Sight.Module;
  if (file.isModel) return Sight.Standard;
  if (flags & SwiftFlag.Private || from.isModel) return Sight.None;
  const [here, there] = [moduleOf(ev, from), moduleOf(ev, file)];
  if (here.dir === there.dir && here.name === there.name) return Sight.Module;
  const imports = importsOf(ev, from);
  const name = there === LOOSE ? file.path.split('/').find((each) => imports.has(asIdentifier(each))) : there.name;
  const isTestable = name === undefined ? undefined : imports.get(asIdentifier(name));
  if (!(flags & SwiftFlag.Public) && !isTestable) return Sight.None;
  return isTestable === undefined ? Sight.Unimported : Sight.Imported;
}

/** How many directories two files share. Of namesakes in copies of a module or in several apps, the nearest is meant. */
export function closeness(a: SourceFile, b: SourceFile): number {
  let count = 0;
  for (let at = 0; at < a.path.length && a.path[at] === b.path[at]; at++) if (a.path[at] === '/') count++;
  return count;
}
