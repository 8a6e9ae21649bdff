// The declarations that merge into one type or namespace: within a file, across scripts, and by `declare module`.
import type { Decl } from '../../graph/source-file.ts';
import { flatMap, unique } from '../../model/collections.ts';
import { Published, REFERENCE, TsFlag } from '../../../workers/languages/typescript/terms.ts';
import { shared } from '../../resolve/database/memo.ts';
import { NAME_NOT_FOUND, type Binding } from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { exportOf, isVisible } from './scopes.ts';

const MERGING = new Set(['class', 'interface', 'namespace', 'enum']);

/** The module that a `declare module 'x'` adds to, unless it is itself the only declaration of x. */
function moduleOf(ev: Evaluator, block: Decl): Decl | undefined {
  const module = ev.bind(block.file, block.type).targets[0]?.decl;
  return module && (module.kind === 'module' || (module.file !== block.file && !module.file.isOurs))
    ? module
    : undefined;
}

export function augmented(ev: Evaluator, block: Decl, name: string, space: number): Binding {
  const module = moduleOf(ev, block);
  return module ? exportOf(ev, module, name, space) : NAME_NOT_FOUND;
}

/** The modules that an installed one brings in with `/// <reference path>`. */
export const referencesOf = shared([], (ev: Evaluator, module: Decl): Decl[] =>
  flatMap(
    ev.view.together(ev.view.child(module, REFERENCE), ({ file, type }) => ev.bind(file, type)),
    ({ targets }) => targets.map(({ decl }) => decl),
  ),
);

/** The blocks with which those add to it. No index covers what is installed, so other such blocks are not seen. */
export const additionsTo = shared([], (ev: Evaluator, module: Decl): Decl[] =>
  flatMap(referencesOf(ev, module), (each) =>
    ev.view
      .children(each)
      .filter((block) => block.kind === 'namespace' && !isVisible(block) && moduleOf(ev, block) === module),
  ),
);

/** The declaration that an interface in `declare module 'x'` adds to, if x has one. */
function mergeTarget(ev: Evaluator, decl: Decl): Decl | undefined {
  const { targets } = augmented(ev, decl.parent!, decl.name, decl.space);
  const isOriginal = (each: Decl) => isVisible(each.parent!) || (!each.file.isOurs && decl.file.isOurs);
  return targets.find((each) => MERGING.has(each.decl.kind) && isOriginal(each.decl))?.decl;
}

function globalParts(ev: Evaluator, decl: Decl): Decl[] {
  const published = ev.view.published(Published.global(decl.name));
  const own = decl.file.origin === 'dependency' ? ev.view.child(decl.parent!, decl.name) : [];
  // Two scripts that each define a class of one name are two programs.
  const merges = (each: Decl) =>
    each.file === decl.file || each.kind === 'interface' || each.kind === 'namespace' || each.file.isModel;
  return [...own, ...published.filter(merges)];
}

function moduleParts(ev: Evaluator, decl: Decl): Decl[] {
  const { name, parent, file } = decl;
  const owners = parent!.kind === 'namespace' && decl.flags & TsFlag.Public ? partsOf(ev, parent!) : [parent!];
  // A package that ends in `export =` has its types in a namespace.
  const isOffered = parent!.kind === 'module' || (!file.isOurs && parent!.parent?.kind === 'module');
  const home = isVisible(parent!) ? file.module : moduleOf(ev, parent!);
  const blocks = isOffered && home && !file.isOurs ? additionsTo(ev, home) : [];
  const additions = isOffered ? ev.view.published(Published.augmentation(name)) : [];
  const isAddition = (each: Decl) => MERGING.has(each.kind) && mergeTarget(ev, each)?.file === file;
  return unique([
    ...flatMap([...owners, ...blocks], (owner) => ev.view.child(owner, name)),
    ...additions.filter(isAddition),
  ]);
}

const mergedParts = shared([], (ev: Evaluator, decl: Decl): readonly Decl[] => {
  const original = isVisible(decl.parent!) ? undefined : mergeTarget(ev, decl);
  if (original) return partsOf(ev, original);
  const all = decl.published[0] === Published.global(decl.name) ? globalParts(ev, decl) : moduleParts(ev, decl);
  const isCompatible = ({ kind }: Decl) =>
    MERGING.has(kind) &&
    (decl.kind === 'class' || (kind === 'interface') === (decl.kind === 'interface') || kind === 'class');
  const parts = all.filter(isCompatible);
  return parts.length > 0 ? parts : [decl];
});

/** A package may spread its `declare module` over the files that its entry refers to. */
const installedBlocks = shared([], (ev: Evaluator, block: Decl): Decl[] => {
  const entry = ev.bind(block.file, block.type).targets[0]?.decl;
  const modules = entry?.kind === 'namespace' ? [entry.file.module, ...referencesOf(ev, entry.file.module)] : [];
  return flatMap(unique([block.parent!, ...modules]), (each) => ev.view.child(each, block.name));
});

export function partsOf(ev: Evaluator, decl: Decl): readonly Decl[] {
  if (!MERGING.has(decl.kind) || decl.name === '') return [decl];
  if (!isVisible(decl))
    return decl.file.isOurs ? ev.view.published(Published.module(decl.name)) : installedBlocks(ev, decl);
  const parts = mergedParts(ev, decl);
  return parts.length > 0 ? parts : [decl];
}

export const canMerge = ({ kind }: Decl): boolean => kind === 'interface' || kind === 'namespace' || kind === 'class';

/** An interface or a namespace that is declared in several files is the symbol of the first. */
export function canonical(ev: Evaluator, decl: Decl): Decl {
  if ((decl.kind !== 'interface' && decl.kind !== 'namespace') || !decl.file.isOurs) return decl;
  const isSame = ({ kind, file, key }: Decl) =>
    key !== '' && file.isOurs && (kind === decl.kind || (kind === 'class' && decl.kind === 'interface'));
  const parts = partsOf(ev, decl).filter(isSame);
  return parts.find(({ kind }) => kind === 'class') ?? parts[0] ?? decl;
}
