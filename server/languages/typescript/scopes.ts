// Names: in scope, exported by a module, or global; and the declarations that merge into one type.
import type { Decl } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { DeclFlag, Space } from '../../model/kinds.ts';
import { EXPORT_ASSIGNMENT, Published, TsFlag } from '../../../workers/languages/typescript/terms.ts';
import { dirOf } from '../../model/paths.ts';
import type { Hop } from '../../model/resolution.ts';
import {
  external,
  MEMBER_NOT_FOUND,
  NAME_NOT_FOUND,
  reachedBy,
  RECEIVER_UNKNOWN,
  withTargets,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import { bindDecls, typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { findMember } from '../../resolve/kit/members.ts';
import { shared } from '../../resolve/database/memo.ts';
import { hostGlobal } from './additions.ts';
import { isHostGlobal, isTestGlobal } from './globals.ts';
import { packagesAround } from './packages.ts';

const NOT_IN_SCOPE = new Set(['export', 'type-parameter', 'field', 'method', 'constructor', 'test']);
const MERGING = new Set(['class', 'interface', 'namespace', 'enum']);

export const isVisible = ({ flags }: Decl): boolean => !(flags & TsFlag.Hidden);
export const isExport = (decl: Decl): boolean =>
  decl.kind === 'export' || (decl.flags & (TsFlag.Public | TsFlag.Hidden)) === TsFlag.Public;
const isInScope = (decl: Decl): boolean =>
  !NOT_IN_SCOPE.has(decl.kind) && !(decl.flags & (TsFlag.Hidden | TsFlag.Unscoped));
const isDeclarationFile = (decl: Decl): boolean => /\.d\.[cm]?ts$/.test(decl.file.path);

/** A namespace that shares its name with a value adds to it, so the value speaks first. */
function bind(ev: Evaluator, decls: readonly Decl[], space: number): Binding {
  const ordered =
    decls.length > 1
      ? decls.toSorted((a, b) => Number(a.kind === 'namespace') - Number(b.kind === 'namespace'))
      : decls;
  return bindDecls(ev, ordered, space);
}

/** The globals of a script are seen in its own package. Those that are declared as such are seen everywhere. */
function globalName(ev: Evaluator, from: Decl, name: string, space: number): Binding {
  const all = ev.view.published(Published.global(name)).filter((decl) => isVisible(decl) && decl.space & space);
  const builtin = all.filter(({ file }) => file.isModel);
  if (builtin.length > 0)
    return bindDecls(ev, [...builtin, ...all.filter((decl) => !decl.file.isModel && decl.kind === 'interface')], space);
  if (name === 'React') return external(ev.types.external('react', ''));
  if (isHostGlobal(name)) return hostGlobal(ev, name, space);
  const packageOf = ({ file }: Decl) => packagesAround(ev, dirOf(file.path))[0]?.dir;
  const isDeclared = (decl: Decl) =>
    decl.flags & TsFlag.Ambient || decl.parent!.flags & TsFlag.Global || isDeclarationFile(decl);
  const near = all.filter((decl) => packageOf(decl) === packageOf(from));
  const declared = (near.some(isDeclared) ? near : all).filter(isDeclared);
  if (isTestGlobal(name) && !declared.some(({ kind }) => kind !== 'namespace')) return hostGlobal(ev, name, space);
  if (declared.length > 0) return bind(ev, declared, space);
  // Scripts that define the same name are not loaded together, and nothing says which one is meant.
  const isOneSymbol = near.every(
    (decl) => decl.file === near[0]!.file || decl.kind === 'namespace' || decl.kind === 'interface',
  );
  return isOneSymbol ? bind(ev, near, space) : RECEIVER_UNKNOWN;
}

export function lookup(ev: Evaluator, start: Decl, name: string, space: number): Binding {
  for (let scope: Decl | undefined = start; scope; scope = scope.parent) {
    let decls = ev.view.child(scope, name).filter((decl) => isInScope(decl) && decl.space & space);
    if (decls.length === 0 && scope.kind === 'namespace') {
      decls = flatMap(partsOf(ev, scope), (part) =>
        ev.view.child(part, name).filter((decl) => decl.flags & TsFlag.Public && isInScope(decl)),
      );
    }
    const found = decls.length > 0 ? bind(ev, decls, space) : NAME_NOT_FOUND;
    if (found !== NAME_NOT_FOUND) return found;
    // An augmentation sees the exports of the module that it adds to.
    const inherited = scope.kind === 'namespace' && !isVisible(scope) && augmented(ev, scope, name, space);
    if (inherited && inherited.targets.length > 0) return inherited;
  }
  return globalName(ev, start, name, space);
}

function augmented(ev: Evaluator, block: Decl, name: string, space: number): Binding {
  const module = ev.bind(block.file, block.type).targets[0]?.decl;
  return module?.kind === 'module' ? exportOf(ev, module, name, space) : NAME_NOT_FOUND;
}

/** The declaration that an interface in `declare module 'x'` adds to, if x has one. */
function mergeTarget(ev: Evaluator, decl: Decl): Decl | undefined {
  const { targets } = augmented(ev, decl.parent!, decl.name, decl.space);
  return targets.find((each) => MERGING.has(each.decl.kind) && isVisible(each.decl.parent!))?.decl;
}

const mergedParts = shared([], (ev: Evaluator, decl: Decl): readonly Decl[] => {
  const { name, parent } = decl;
  const original = isVisible(parent!) ? undefined : mergeTarget(ev, decl);
  if (original) return partsOf(ev, original);
  let all: readonly Decl[];
  if (decl.published[0] === Published.global(name)) {
    // Two scripts that each define a class of one name are two programs.
    all = ev.view
      .published(Published.global(name))
      .filter(
        (each) =>
          each.file === decl.file || each.kind === 'interface' || each.kind === 'namespace' || each.file.isModel,
      );
  } else {
    const owners = parent!.kind === 'namespace' && decl.flags & TsFlag.Public ? partsOf(ev, parent!) : [parent!];
    const additions = parent!.kind === 'module' ? ev.view.published(Published.augmentation(name)) : [];
    const isAddition = (each: Decl) => MERGING.has(each.kind) && mergeTarget(ev, each)?.file === decl.file;
    all = [...flatMap(owners, (owner) => ev.view.child(owner, name)), ...additions.filter(isAddition)];
  }
  const isCompatible = ({ kind }: Decl) =>
    MERGING.has(kind) &&
    (decl.kind === 'class' || (kind === 'interface') === (decl.kind === 'interface') || kind === 'class');
  const parts = all.filter(isCompatible);
  return parts.length > 0 ? parts : [decl];
});

export function partsOf(ev: Evaluator, decl: Decl): readonly Decl[] {
  if (!MERGING.has(decl.kind) || decl.name === '') return [decl];
  if (!isVisible(decl)) return ev.view.published(Published.module(decl.name));
  const parts = mergedParts(ev, decl);
  return parts.length > 0 ? parts : [decl];
}

/** An interface or a namespace that is declared in several files is the symbol of the first. */
export function canonical(ev: Evaluator, decl: Decl): Decl {
  if ((decl.kind !== 'interface' && decl.kind !== 'namespace') || !decl.file.isOurs) return decl;
  const isSame = ({ kind, file, key }: Decl) =>
    key !== '' && file.isOurs && (kind === decl.kind || (kind === 'class' && decl.kind === 'interface'));
  const parts = partsOf(ev, decl).filter(isSame);
  return parts.find(({ kind }) => kind === 'class') ?? parts[0] ?? decl;
}

interface Stars {
  /** Each module that `export *` leads to, nearest first, with the barrels on the way. */
  modules: Map<Decl, { order: number; via: string[] }>;
  /** What the others lead to: external packages, values, and what could not be found. */
  rest: Binding[];
}

const starsOf = shared({ modules: new Map(), rest: [] }, (ev: Evaluator, start: Decl): Stars => {
  const stars: Stars = { modules: new Map(), rest: [] };
  const visit = (module: Decl, via: string[]): void => {
    for (const star of ev.view.child(module, '*')) {
      const found = ev.bind(star.file, star.type);
      const target = found.targets[0]?.decl;
      if (target?.kind !== 'module') stars.rest.push(found);
      else if (target !== start && !stars.modules.has(target)) {
        const route = [...via, module.file.path];
        stars.modules.set(target, { order: stars.modules.size, via: route });
        ev.memo.nested(() => visit(target, route));
      }
    }
  };
  visit(start, []);
  return stars;
});

/** Asks the index who exports the name, so that the cost does not grow with the size of a barrel. */
function starExport(ev: Evaluator, module: Decl, name: string, space: number): Binding {
  const { modules, rest } = starsOf(ev, module);
  const candidates = modules.size === 0 ? [] : ev.view.published(Published.export(name));
  const owners = new Set(candidates.map(({ parent }) => parent!).filter((owner) => modules.has(owner)));
  for (const owner of [...owners].toSorted((a, b) => modules.get(a)!.order - modules.get(b)!.order)) {
    const found = bind(
      ev,
      candidates.filter((decl) => decl.parent === owner && isExport(decl)),
      space,
    );
    if (found === NAME_NOT_FOUND) continue;
    const hops = modules.get(owner)!.via.map((file): Hop => ({ file, name }));
    return reachedBy(hops, found);
  }
  const others = rest.map((each) => findMember(ev, typeOfBinding(ev, each), name, space));
  return (
    others.find(({ targets }) => targets.length > 0) ??
    others.find((each) => each !== MEMBER_NOT_FOUND) ??
    NAME_NOT_FOUND
  );
}

/** What `export =` or `module.exports =` gave a module; undefined if it has neither. */
export function assignedExport(ev: Evaluator, module: Decl): Binding | undefined {
  const decls = ev.view.child(module, EXPORT_ASSIGNMENT);
  if (decls.length === 0) return undefined;
  const found = bindDecls(ev, decls, Space.Any);
  const named = ({ file, name }: Hop): Hop => ({ file, name: name === EXPORT_ASSIGNMENT ? 'default' : name });
  return withTargets(
    found,
    found.targets.map((each) => (each.route ? { ...each, route: each.route.map(named) } : each)),
  );
}

function declarationsBeside(ev: Evaluator, { file }: Decl): Decl | undefined {
  const path = file.path.replace(/\.([cm]?)js$/, '.d.$1ts');
  return path === file.path ? undefined : ev.view.file(path)?.module;
}

/** An export of a module or of a namespace. */
export function exportOf(ev: Evaluator, module: Decl, name: string, space: number): Binding {
  const parts = partsOf(ev, module);
  const isOffered = isDeclarationFile(module)
    ? (decl: Decl) => isExport(decl) || (isInScope(decl) && decl.kind !== 'import')
    : isExport;
  const own = bind(
    ev,
    flatMap(parts, (part) => ev.view.child(part, name).filter(isOffered)),
    space,
  );
  if (own !== NAME_NOT_FOUND) return own;
  const assigned = assignedExport(ev, module);
  if (name === 'default') {
    // A CommonJS module is its own default export. An ES module without one has none.
    const isCommonJs = /\.c?jsx?$|\.d\.ts$/.test(module.file.path) && !ev.view.children(module).some(isEsExport);
    return assigned ?? (isCommonJs ? bindDecls(ev, [module], Space.Any) : MEMBER_NOT_FOUND);
  }
  const starred = starExport(ev, module, name, space);
  if (starred !== NAME_NOT_FOUND) return starred;
  const found = assigned ? findMember(ev, typeOfBinding(ev, assigned), name, space) : MEMBER_NOT_FOUND;
  // The types of `a.js` may be in `a.d.ts`.
  const twin = module.kind === 'module' && found === MEMBER_NOT_FOUND ? declarationsBeside(ev, module) : undefined;
  return twin ? exportOf(ev, twin, name, space) : found;
}

const isEsExport = ({ flags }: Decl): boolean =>
  (flags & (TsFlag.Public | TsFlag.Unscoped | DeclFlag.Bodiless)) === TsFlag.Public;
